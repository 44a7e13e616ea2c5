//! The end of a game: its card, and its record.

use super::{Dialog, Ending, Model, records};
use crate::app::game::News;
use crate::sim::Scope;

/// `is_live` says that the user has played the last tick, and not watched it.
pub fn end_game(model: &mut Model, is_live: bool) {
    let has_waves = model.game.sandbox.world.level.has_waves();
    let run = has_waves.then(|| model.game.run_report());
    let no_record = why_no_record(model, is_live);
    let Model { game, view, storage, start, .. } = model;
    let world = &game.sandbox.world;
    let score = world.quest.score();
    let first = world.setup.pack.preview(game.first_level()).unwrap_or(world.level.clone());
    let best_before = match no_record {
        None => records::enter(storage, &start.setup, &first, score),
        Some(_) => records::best(storage, &start.setup, &first),
    };
    let best_before = best_before.unwrap_or_else(|problem| {
        view.tell(News::warning(problem));
        None
    });
    view.dialogs.open(Dialog::Ending(Ending {
        score,
        kills: world.quest.kills,
        best_before,
        no_record,
        run,
    }));
}

fn why_no_record(Model { game, .. }: &Model, is_live: bool) -> Option<&'static str> {
    let world = &game.sandbox.world;
    // A tool's work may be older than the run.
    let has_other_rules = world.player.watching
        || world.scope != Scope::Everyone
        || world.mobs_on(&world.level) != world.level.mobs;
    if !is_live || (game.has_replay() && game.replay.length() > world.quest.began) {
        Some("A replay sets no record.")
    } else if game.taken_over_at.is_some_and(|tick| tick > world.quest.began) {
        Some("A game that was rewound or taken over sets no record.")
    } else if game.has_used_tools() || has_other_rules {
        Some("A game with tools or other rules sets no record.")
    } else {
        None
    }
}
