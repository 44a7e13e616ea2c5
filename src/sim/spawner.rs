//! Spawners at work: how many mobs each should have, and the orders that make it so.

use super::{Id, Packet, Slot, State, World};
use crate::content::{Cell, Facing, Level, Point, Role, Spawner, limits};
use std::sync::Arc;

/// The most that appear in one tick, so that a horde arrives over several and the window answers.
const SPAWNS_A_TICK: u32 = 2048;
/// How far off a cell's centre a mob may stand.
const SPREAD: f32 = 0.3;

/// A spawner in a running world.
#[derive(Clone, Debug)]
pub struct Nest {
    pub spawner: Spawner,
    /// How many mobs it has while the player is near enough.
    pub wanted: u32,
    /// How many it has now, the dead included.
    pub present: u32,
}

impl World {
    /// The second stage of a tick.
    pub fn run_spawners(&mut self) {
        let mut budget = SPAWNS_A_TICK;
        let mut too_many = false;
        for index in 0..self.nests.len() {
            let (due, present) = (self.due(index), self.nests[index].present);
            too_many |= present > due;
            for _ in 0..due.saturating_sub(present).min(budget) {
                let (at, facing) = self.birthplace(index);
                let nest = &mut self.nests[index];
                let species = self.level.species(nest.spawner.species).key.as_str();
                Packet::Spawn { nest: index as u32, at, facing, species }.write(&mut self.orders);
                nest.present += 1;
                budget -= 1;
            }
        }
        if too_many {
            self.dismiss_surplus();
        }
        self.make_room(self.mobs.len() + (SPAWNS_A_TICK - budget) as usize);
    }

    /// Fills every spawner at once: a map's mobs exist from its first tick.
    pub(super) fn populate(&mut self) {
        self.make_room(self.mobs.len() + self.mobs_due() as usize);
        for index in 0..self.nests.len() {
            self.nests[index].present = self.due(index);
            for _ in 0..self.nests[index].present {
                let (at, facing) = self.birthplace(index);
                let id = self.new_id();
                self.add(id, self.nests[index].spawner.species, index as u32, at, facing);
            }
        }
    }

    pub(super) fn new_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    /// How many mobs there will be once all spawners have caught up.
    pub fn mobs_due(&self) -> u32 {
        (0..self.nests.len()).map(|index| self.due(index)).sum()
    }

    /// How many mobs `level` has at the present scale.
    pub fn mobs_on(&self, level: &Level) -> u32 {
        ((f64::from(level.mobs) * self.scale).round() as u32).min(limits::MOBS)
    }

    #[inline(always)]
    fn due(&self, index: usize) -> u32 {
        let Nest { spawner, wanted, .. } = &self.nests[index];
        let limit = self.spawner_distance.or(spawner.max_player_distance);
        let too_far = limit.zip(self.mobs.player()).is_some_and(|(limit, player)| {
            !matches!(spawner.role, Role::Bounty(_))
                && !self.mobs.position[player].within(limit, spawner.at.centre())
        });
        if too_far { 0 } else { *wanted }
    }

    /// The newest go first.
    fn dismiss_surplus(&mut self) {
        for slot in self.mobs.slots().rev() {
            let index = self.mobs.mind[slot].nest as usize;
            if self.nests.get(index).is_some_and(|nest| nest.present > self.due(index)) {
                self.dismiss(slot);
            }
        }
    }

    pub(super) fn dismiss(&mut self, slot: Slot) {
        if self.mobs.mind[slot].state != State::Leaving {
            self.mobs.mind[slot].state = State::Leaving;
            self.nests[self.mobs.mind[slot].nest as usize].present -= 1;
            Packet::<&str>::Vanish { mob: self.mobs.id[slot] }.write(&mut self.orders);
        }
    }

    pub(super) fn birthplace(&mut self, index: usize) -> (Point, Facing) {
        let Spawner { at, radius, facing, .. } = self.nests[index].spawner;
        if radius == 0.0 {
            return (self.spot_near(at, 0.0).centre(), facing.unwrap_or_default());
        }
        let offset = Point::new(self.random.signed(), self.random.signed()) * SPREAD;
        let place = self.spot_near(at, radius).centre() + offset;
        (place, facing.unwrap_or(Facing::ALL[self.random.within(0..4) as usize]))
    }

    /// A random open cell whose centre is within `radius`; failing that, the nearest open one.
    pub(super) fn spot_near(&mut self, centre: Cell, radius: f32) -> Cell {
        let radius = radius.min(f32::from(self.map.width) + f32::from(self.map.height));
        let fits =
            |cell: &Cell| self.map.is_open(*cell) && cell.centre().within(radius, centre.centre());
        let mut tries = (0..64).map(|_| (centre.centre() + self.random.in_disc(radius)).cell());
        tries.find(fits).or_else(|| self.map.open_near(centre, |_| true)).unwrap_or(centre)
    }

    pub(super) fn scale_to(&mut self, mobs: u32) {
        let level = self.leaving.as_ref().unwrap_or(&self.level);
        let copies = self.copies();
        self.scale = f64::from(mobs) / f64::from(level.mobs.max(1));
        if self.copies() == copies {
            self.share_out();
        } else if self.leaving.is_none() {
            self.lay_out();
            self.add_player(self.hero.start);
        }
    }

    /// How often the map is laid out across and down, and how many of those copies have mobs. A
    /// level that grows keeps its density.
    fn copies(&self) -> (i16, i16, u32) {
        let level = &self.level;
        let listed: u32 = level.spawners.iter().map(|spawner| spawner.count).sum();
        let wanted =
            if level.source.grow { (self.mobs_on(level) + listed / 2) / listed.max(1) } else { 1 };
        let most = |side: i16| limits::MAP_SIDE / side as u32;
        let across = (wanted.saturating_sub(1).isqrt() + 1).min(most(level.map.width));
        let down = wanted.div_ceil(across).clamp(1, most(level.map.height));
        (across as i16, down as i16, wanted.clamp(1, across * down))
    }

    pub(super) fn build_nests(&mut self) {
        let level = self.level.clone();
        let (across, down, filled) = self.copies();
        let in_copy =
            |cell: Cell, x: i16, y: i16| cell.step(x * level.map.width, y * level.map.height);
        self.map = if filled == 1 {
            level.map.clone()
        } else {
            Arc::new(level.map.repeated(across, down))
        };
        self.hero.start = level.start.map(|start| in_copy(start, (across - 1) / 2, (down - 1) / 2));
        self.nests.clear();
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))).take(filled as usize)
        {
            for spawner in &level.spawners {
                let wanted = match spawner.role {
                    Role::Bounty(_) if (x, y) != (0, 0) => continue,
                    Role::Bounty(index) => u32::from(!self.quest.is_claimed(&level, index)),
                    _ => 0,
                };
                let spawner = Spawner { at: in_copy(spawner.at, x, y), ..*spawner };
                self.nests.push(Nest { spawner, wanted, present: 0 });
            }
        }
        self.share_out();
    }

    /// Divides the mob count among the crowd's spawners, in the level's own proportions. Rounding
    /// the running total, not each share, makes them add up exactly.
    fn share_out(&mut self) {
        let crowd =
            u64::from(self.mobs_on(&self.level)).saturating_sub(self.level.bounties.len() as u64);
        let is_crowd = |nest: &Nest| nest.spawner.role == Role::Crowd;
        let listed: u64 = self
            .nests
            .iter()
            .filter(|nest| is_crowd(nest))
            .map(|nest| u64::from(nest.spawner.count))
            .sum();
        let (mut weight, mut given) = (0, 0);
        for nest in self.nests.iter_mut().filter(|nest| is_crowd(nest)) {
            weight += u64::from(nest.spawner.count);
            nest.wanted = ((weight * crowd + listed / 2) / listed.max(1) - given) as u32;
            given += u64::from(nest.wanted);
        }
    }
}
