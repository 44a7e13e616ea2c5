//! The goal of the game and its points. The goal is to claim every bounty on the maps that portals
//! lead to, and to outlast the waves if there are any.

use crate::content::{Bounty, Cue, Level, Pack, Point, Power, Role, Tick};
use crate::sim::old_rules::OldRule;
use crate::sim::{Event, Slot, World};
use enum_map::EnumMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Mobs respawn for ever, so a kill is worth much less than a bounty.
const POINTS_PER_KILL: u32 = 1;
const POINTS_LOST_PER_DEATH: u32 = 50;

#[derive(Clone, Debug, Default)]
pub struct Quest {
    /// The keys of the bounties that must be claimed to win.
    required: Arc<BTreeSet<Arc<str>>>,
    claimed: BTreeSet<Arc<str>>,
    /// How many of the claimed bounties are required ones.
    required_claimed: usize,
    /// The points from bounties.
    pub rewards: u32,
    pub kills: u32,
    pub deaths: u32,
    /// The points that deaths have cost.
    penalties: u32,
    /// The points that upgrades have cost. They still count for the score.
    pub(crate) spent: u32,
    /// How many ranks of each upgrade the player has bought.
    pub ranks: EnumMap<Power, u32>,
    /// A tool has changed the game, so its score is no record.
    pub used_tools: bool,
    pub began: Tick,
    pub won: Option<Tick>,
    /// Only a level with waves can be lost.
    pub lost: Option<Tick>,
}

impl Quest {
    pub(crate) fn new(pack: &Pack, start: &Arc<Level>, began: Tick) -> Self {
        let mut required = BTreeSet::new();
        for level in pack.reachable(start).unwrap_or_default() {
            required.extend(level.bounties.iter().map(|bounty| bounty.key.clone()));
        }
        Self { required: Arc::new(required), began, ..Self::default() }
    }

    pub fn is_claimed(&self, level: &Level, bounty: u32) -> bool {
        self.claimed.contains(&level.bounties[bounty as usize].key)
    }

    /// How many of the required bounties are claimed, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.required_claimed, self.required.len())
    }

    /// The tick at which it was won or lost.
    pub fn ended(&self) -> Option<Tick> {
        self.won.or(self.lost)
    }

    pub fn score(&self) -> u32 {
        let for_kills = self.kills.saturating_mul(POINTS_PER_KILL);
        self.rewards.saturating_add(for_kills).saturating_sub(self.penalties)
    }

    /// The points that are left to spend.
    pub fn points(&self) -> u32 {
        self.score().saturating_sub(self.spent)
    }
}

impl World {
    /// Which of the level's bounties this mob is, if any.
    pub fn bounty(&self, slot: Slot) -> Option<u32> {
        // A shortcut that saves two memory reads on most levels.
        if self.level.bounties.is_empty() {
            return None;
        }
        let active = self.spawners.get(self.spawner_index(slot))?;
        match active.config.role {
            Role::Bounty(index) => Some(index),
            _ => None,
        }
    }

    pub(crate) fn bounty_of(&self, slot: Slot) -> Option<&Bounty> {
        Some(&self.level.bounties[self.bounty(slot)? as usize])
    }

    /// What the label over this mob says.
    pub fn name(&self, slot: Slot) -> &str {
        match self.bounty_of(slot) {
            Some(bounty) => &bounty.name,
            None => &self.species(slot).name,
        }
    }

    /// A bounty that was ambushed pays 50% more.
    pub(crate) fn claim_bounty(&mut self, slot: Slot, bounty: u32) {
        let Bounty { reward, key, .. } = &self.level.bounties[bounty as usize];
        let ambushed = self.mobs.mind[slot].ambushed;
        let bonus = if ambushed { reward / 2 } else { 0 };
        let points = reward + bonus;
        self.quest.rewards = self.quest.rewards.saturating_add(points);
        if self.quest.claimed.insert(key.clone()) && self.quest.required.contains(key) {
            self.quest.required_claimed += 1;
        }

        let at = self.mobs.position[slot];
        self.events.push(Event::Claimed { bounty, points, ambushed, at });
        if self.is_victory_due() {
            self.win(at);
        } else {
            self.events.push(Event::Cue(Cue::Bounty, at));
        }
    }

    pub(crate) fn is_victory_due(&self) -> bool {
        let (claimed, required) = self.quest.progress();
        let has_goal = required > 0 || self.level.has_waves();
        has_goal && claimed == required && self.wave().is_none() && self.quest.ended().is_none()
    }

    pub(crate) fn win(&mut self, at: Point) {
        self.quest.won = Some(self.tick);
        self.events.push(Event::Cue(Cue::Victory, at));
    }

    pub(crate) fn count_death(&mut self) {
        let makes_debt = self.keeps(OldRule::DeathMakesDebt);
        let quest = &mut self.quest;
        quest.deaths += 1;
        if self.level.has_waves() && quest.ended().is_none() {
            quest.lost = Some(self.tick);
        } else if makes_debt {
            quest.penalties = quest.penalties.saturating_add(POINTS_LOST_PER_DEATH);
        } else {
            quest.penalties += POINTS_LOST_PER_DEATH.min(quest.score());
            quest.spent = quest.spent.min(quest.score());
        }
    }
}
