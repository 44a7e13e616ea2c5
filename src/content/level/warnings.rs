//! Finds what is legal in a level, but probably not what its author meant.

use super::{Level, Role, roster};
use crate::content::files::Place;
use crate::content::pack_warnings::warn;
use crate::content::schema::Number;
use crate::content::{Cell, Document, Pack, Problems, Regions, ValueLocation, WarningContext};
use std::collections::{HashMap, HashSet};

impl Level {
    pub fn warnings(&self, pack: &Pack, context: &WarningContext) -> Problems {
        let document = match Document::read(&self.place) {
            Ok(document) => document,
            Err(problem) => return problem.into(),
        };
        let location = document.root();
        self.check_destinations(&location);
        self.check_waves(&location);
        self.check_mob_count(&location);
        self.check_cache_size(context.cache_size, &location);
        self.check_ways_back(pack, context, &location);
        self.check_texts(context, &location);
        context.check_species(&self.source.assets(), &location);
        document.problems()
    }

    /// The player must be able to walk to every portal and bounty.
    fn check_destinations(&self, location: &ValueLocation) {
        if self.portals.is_empty() && self.bounties.is_empty() {
            return;
        }
        let Some(start) = self.start else {
            let field = if self.portals.is_empty() { "bounties" } else { "portals" };
            let message = "these cannot be reached without a player";
            warn(&location.at(field), message, "add `player: (x, y)`");
            return;
        };
        let reachable = ReachableCells { regions: Regions::of(&self.map), start };
        let mut portal_cells = HashSet::new();
        for (index, portal) in self.portals.iter().enumerate() {
            let location = location.at("portals").at(index);
            reachable.check(portal.at, "portal", &location);
            if !portal_cells.insert(portal.at) {
                warn(&location, "an earlier portal is on the same cell", "move one");
            }
        }
        for spawner in &self.spawners {
            if let Role::Bounty(index) = spawner.role {
                reachable.check(spawner.at, "bounty", &location.at("bounties").at(index));
            }
        }
    }

    /// A wave's mobs should be able to come to the player, and want to fight them.
    fn check_waves(&self, location: &ValueLocation) {
        let Some(start) = self.start.filter(|_| self.has_waves()) else { return };
        let reachable = ReachableCells { regions: Regions::of(&self.map), start };
        let player = self.species(Self::PLAYER_SPECIES).faction;
        // This may be a preview, which has no stances yet.
        let stances = roster::stances(&self.factions, &self.library);
        let mut spawners_seen = vec![0; self.waves.len()];
        for spawner in &self.spawners {
            let Role::Wave(wave) = spawner.role else { continue };
            let index = &mut spawners_seen[wave as usize];
            let location = location.at("waves").at(wave).at("spawners").at(*index);
            *index += 1;
            reachable.check(spawner.at, "spawner", &location);
            let faction = self.species(spawner.species).faction;
            if !stances.hostile(player, faction) {
                let help = format!(
                    "add ({:?}, {:?}) to `hostile`",
                    self.faction(player),
                    self.faction(faction)
                );
                warn(&location.at("species"), "these mobs will not attack the player", &help);
            }
        }
    }

    /// A portal to another of the user's levels should have a way back, by any number of portals.
    fn check_ways_back(&self, pack: &Pack, context: &WarningContext, location: &ValueLocation) {
        // In version 1, a portal with no way back was a usual thing to write.
        if self.source.version == Some(Number(1.0)) {
            return;
        }
        let mut circle = context.last_circle.borrow_mut();
        if !circle.contains(&self.key) {
            *circle = circle_of(pack, &self.key);
        }
        for (index, portal) in self.portals.iter().enumerate() {
            let is_own = matches!(pack.find(&portal.to), Some(Place::Disk(_)));
            if is_own && !circle.contains(&portal.to) {
                let message = format!("no portal leads back from {:?}", portal.to);
                let help = "if both are imported maps, import them together";
                warn(&location.at("portals").at(index), &message, help);
            }
        }
    }

    fn check_texts(&self, context: &WarningContext, location: &ValueLocation) {
        context.check_text(&self.title, &location.at("name"));
        context.check_text(&self.source.about, &location.at("about"));
        for (index, bounty) in self.bounties.iter().enumerate() {
            let location = location.at("bounties").at(index);
            context.check_text(&bounty.name, &location.at("name"));
            context.check_text(&bounty.hint, &location.at("hint"));
        }
    }

    fn check_mob_count(&self, location: &ValueLocation) {
        if self.source.mobs.is_some() && !self.can_scale() {
            let message = "there is no spawner to scale to this count";
            warn(&location.at("mobs"), message, "add a spawner");
        }
    }

    fn check_cache_size(&self, cache_size: usize, location: &ValueLocation) {
        let graphics = self.graphics().iter().filter(|graphic| !graphic.blank).count();
        if graphics > cache_size {
            warn(
                &location.at("spawners"),
                &format!("these use {graphics} graphics, and the alpha cache holds {cache_size}"),
                &format!("hovering will load them over and over; play with --cache {graphics}"),
            );
        }
    }
}

/// The cells that the player can walk to.
struct ReachableCells {
    regions: Regions,
    start: Cell,
}

impl ReachableCells {
    fn check(&self, cell: Cell, what: &str, location: &ValueLocation) {
        if self.regions.at(cell) != self.regions.at(self.start) {
            let Cell { x, y } = self.start;
            let help = format!("walls separate it from the player's start at ({x}, {y})");
            warn(&location.at("at"), &format!("this {what} cannot be reached"), &help);
        }
    }
}

/// `start`, and the levels that portals lead to from it and back.
fn circle_of(pack: &Pack, start: &str) -> HashSet<String> {
    // For each level that can be reached, those with a portal to it.
    let mut sources = HashMap::from([(start.to_owned(), Vec::new())]);
    let mut to_visit = vec![start.to_owned()];
    while let Some(name) = to_visit.pop() {
        let targets = match pack.preview(&name) {
            Ok(level) => level.portals.iter().map(|portal| portal.to.clone()).collect(),
            // A level that does not load might lead anywhere, and has been reported already.
            Err(_) => vec![start.to_owned()],
        };
        for target in targets {
            if !sources.contains_key(&target) {
                to_visit.push(target.clone());
            }
            sources.entry(target).or_default().push(name.clone());
        }
    }

    let mut circle = HashSet::new();
    to_visit.push(start.to_owned());
    while let Some(name) = to_visit.pop() {
        if let Some(earlier) = sources.remove(&name) {
            to_visit.extend(earlier);
            circle.insert(name);
        }
    }
    circle
}
