//! The games that "Play" offers.

use super::{Dialog, GameListing, Model, records};
use crate::app::game::News;
use crate::content::{Level, Pack, ticks};
use std::sync::Arc;

/// Where the two built-in games begin.
const HORDE: &str = "horde";
const FIRST_BOUNTY_MAP: &str = "meadow";

/// Whether a game that begins on this level can be won.
pub fn has_goal(pack: &Pack, level: &Arc<Level>) -> bool {
    let maps = pack.reachable(level).unwrap_or_default();
    level.has_waves() || maps.iter().any(|map| !map.bounties.is_empty())
}

/// A run and a hunt. The user's own first level takes the place of the built-in one of its kind.
pub fn offer(model: &mut Model) {
    let setup = &model.start.setup;
    let mut listings = Vec::new();
    for (built_in, is_run) in [(HORDE, true), (FIRST_BOUNTY_MAP, false)] {
        let fits = |level: &Arc<Level>| level.has_waves() == is_run && has_goal(&setup.pack, level);
        let own = Some(setup.level.clone()).filter(fits);
        let Some(level) = own.or_else(|| setup.pack.preview(built_in).ok().filter(fits)) else {
            continue;
        };
        let best = records::best(&model.storage, setup, &level).unwrap_or_else(|problem| {
            model.view.tell(News::warning(problem));
            None
        });
        listings.push(listing(&level, best));
    }
    model.view.dialogs.open(Dialog::Games(listings));
}

fn listing(level: &Level, best: Option<u32>) -> GameListing {
    let (title, about) = match level.waves.last() {
        Some(last) => {
            let minutes = last.ends.div_ceil(ticks(60.0));
            let about = format!("{} About {minutes} min, with one life.", level.source.about);
            (level.title.clone(), about)
        }
        None => {
            let about = "Explore the maps at your own pace, and find the named foes.";
            ("Bounty hunt".to_owned(), about.to_owned())
        }
    };
    GameListing { level: level.key.clone(), title, about, best }
}
