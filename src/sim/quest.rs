//! The goal: claim every bounty on the maps that portals lead to.

use super::{Event, Setup, Slot, World};
use crate::content::{Cue, Level, Role, Tick};

/// Mobs respawn for ever, so a kill is worth little beside a bounty.
const POINTS_A_KILL: u32 = 1;
const POINTS_A_DEATH: u32 = 50;

#[derive(Clone, Debug, Default)]
pub struct Quest {
    /// Every bounty of the game: its level's key, and its index there.
    wanted: Vec<(String, u32)>,
    claimed: Vec<(String, u32)>,
    pub rewards: u32,
    pub kills: u32,
    pub deaths: u32,
    pub began: Tick,
    pub won: Option<Tick>,
}

impl Quest {
    pub(super) fn new(setup: &Setup, began: Tick) -> Self {
        let levels = setup.pack.reachable(&setup.level).unwrap_or_default();
        let bounties = levels
            .iter()
            .flat_map(|level| (0..level.bounties.len() as u32).map(|i| (level.key.clone(), i)));
        Self { wanted: bounties.collect(), began, ..Self::default() }
    }

    pub fn is_claimed(&self, level: &Level, bounty: u32) -> bool {
        self.claimed.iter().any(|(key, index)| *key == level.key && *index == bounty)
    }

    /// The bounties claimed, and all there are.
    pub fn progress(&self) -> (usize, usize) {
        (
            self.wanted.iter().filter(|bounty| self.claimed.contains(bounty)).count(),
            self.wanted.len(),
        )
    }

    pub fn score(&self) -> u32 {
        let earned = self.rewards.saturating_add(self.kills.saturating_mul(POINTS_A_KILL));
        earned.saturating_sub(self.deaths.saturating_mul(POINTS_A_DEATH))
    }
}

impl World {
    /// Which of the level's bounties this mob is, if any.
    pub fn bounty(&self, slot: Slot) -> Option<u32> {
        if self.level.bounties.is_empty() {
            return None;
        }
        match self.nests.get(self.mobs.mind[slot].nest as usize)?.spawner.role {
            Role::Bounty(index) => Some(index),
            _ => None,
        }
    }

    /// What the label over this mob says.
    pub fn name(&self, slot: Slot) -> &str {
        self.bounty(slot)
            .map_or(&self.species(slot).name, |index| &self.level.bounties[index as usize].name)
    }

    /// A bounty that was taken unawares pays half as much again.
    pub(super) fn claim(&mut self, slot: Slot, bounty: u32) {
        let (reward, ambushed) =
            (self.level.bounties[bounty as usize].reward, self.mobs.mind[slot].ambushed);
        let points = reward + if ambushed { reward / 2 } else { 0 };
        self.quest.rewards = self.quest.rewards.saturating_add(points);
        self.quest.claimed.push((self.level.key.clone(), bounty));
        let (claimed, all) = self.quest.progress();
        let victory = claimed == all && all > 0 && self.quest.won.is_none();
        self.quest.won = self.quest.won.or(victory.then_some(self.tick));
        self.events.push(Event::Claimed { bounty, points, ambushed });
        self.events.push(Event::Cue(
            if victory { Cue::Victory } else { Cue::Bounty },
            self.mobs.position[slot],
        ));
    }
}
