//! What is legal in a level, but probably not what its author meant.

use super::{Cell, Document, Level, Problems, Role, Spot};

impl Level {
    /// Warnings, for an alpha cache that holds `cache` graphics.
    pub fn suspicions(&self, cache: usize) -> Problems {
        let document = match Document::read(&self.place) {
            Ok(document) => document,
            Err(problem) => return problem.into(),
        };
        let spot = document.root();
        self.suspect_places(&spot);
        if self.source.mobs.is_some() && !self.can_scale() {
            warn(&spot.at("mobs"), "there is no spawner to scale to this count", "add a spawner");
        }
        let graphics = self.graphics().iter().filter(|graphic| !graphic.blank).count();
        if graphics > cache {
            warn(
                &spot.at("spawners"),
                &format!("these use {graphics} graphics, and the alpha cache holds {cache}"),
                &format!("hovering will load them over and over; play with --cache {graphics}"),
            );
        }
        document.problems()
    }

    fn suspect_places(&self, spot: &Spot) {
        let Some(start) = self.start else {
            if !self.portals.is_empty() || !self.bounties.is_empty() {
                let field = if self.portals.is_empty() { "bounties" } else { "portals" };
                warn(
                    &spot.at(field),
                    "these cannot be reached without a player",
                    "add `player: (x, y)`",
                );
            }
            return;
        };
        if self.portals.is_empty() && self.bounties.is_empty() {
            return;
        }
        let mut reached = vec![false; self.map.tiles.len()];
        self.map
            .reachable(start)
            .filter_map(|cell| self.map.index(cell))
            .for_each(|i| reached[i] = true);
        let suspect = |cell: Cell, what: &str, spot: Spot| {
            if self.map.index(cell).is_some_and(|index| !reached[index]) {
                let help =
                    format!("walls part it from the player's start at ({}, {})", start.x, start.y);
                warn(&spot.at("at"), &format!("this {what} cannot be reached"), &help);
            }
        };
        for (index, portal) in self.portals.iter().enumerate() {
            suspect(portal.at, "portal", spot.at("portals").at(index));
            if self.portals[..index].iter().any(|other| other.at == portal.at) {
                warn(
                    &spot.at("portals").at(index),
                    "an earlier portal is on the same cell",
                    "move one",
                );
            }
        }
        for spawner in &self.spawners {
            if let Role::Bounty(index) = spawner.role {
                suspect(spawner.at, "bounty", spot.at("bounties").at(index));
            }
        }
    }
}

fn warn(spot: &Spot, message: &str, help: &str) {
    spot.report(|| spot.problem(message).help(help.to_owned()).warning());
}
