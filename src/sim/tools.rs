//! The sandbox tools: paint, erase, walls, the lure and the shockwave.

use super::{Event, Id, Random, Slot, State, World, mobs::Stride, spawner::Nest};
use crate::content::*;
use std::sync::Arc;

pub const ERASER_RADIUS: f32 = 2.0;
pub const LURE_RADIUS: f32 = 14.0;
pub const SHOCKWAVE_RADIUS: f32 = 6.0;
const LURE_TIME: Tick = ticks(12.0);
const SHOVE_TICKS: f32 = 12.0;

impl World {
    /// Painted mobs get a spawner of their own, so that they roam, respawn and can be saved.
    pub(super) fn paint(
        &mut self,
        species: SpeciesId,
        at: Cell,
        count: u32,
    ) -> Result<(), &'static str> {
        if count > limits::MOBS.saturating_sub(self.mobs_due()) {
            return Err("that would pass the limit of mobs");
        }
        let radius = if count == 1 { 0.0 } else { ((count as f32).sqrt() * 0.6).ceil() };
        let spawner = Spawner {
            species,
            at,
            count,
            radius,
            facing: None,
            respawn: Spawner::RESPAWN,
            max_player_distance: None,
            role: Role::Painted,
        };
        self.nests.push(Nest { spawner, wanted: count, present: 0 });
        Ok(())
    }

    /// The mobs within `radius` of `centre`, dead or alive.
    fn mobs_around(&self, centre: Point, radius: f32) -> Vec<Slot> {
        let near = |&slot: &Slot| {
            self.mobs.position[slot].within(radius, centre) && self.mobs.id[slot] != Id::PLAYER
        };
        self.mobs
            .slots()
            .filter(near)
            .filter(|&slot| self.mobs.mind[slot].state != State::Leaving)
            .collect()
    }

    pub(super) fn erase(&mut self, centre: Point) {
        for slot in self.mobs_around(centre, ERASER_RADIUS) {
            if self.bounty(slot).is_none() {
                let nest = &mut self.nests[self.mobs.mind[slot].nest as usize];
                nest.wanted = nest.wanted.saturating_sub(1);
                self.dismiss(slot);
            }
        }
    }

    pub(super) fn set_wall(&mut self, cell: Cell, solid: bool) -> Result<(), &'static str> {
        let index = self.map.index(cell).ok_or("that is outside the map")?;
        if self.map.is_open(cell) != solid {
            return Ok(());
        }
        let refuge = self.map.open_near(cell, |other| other != cell).unwrap_or(cell);
        if solid && (refuge == cell || self.level.portals.iter().any(|portal| portal.at == cell)) {
            return Err("a wall cannot stand there");
        }
        // Taking a wall away bares the ground that it stood on.
        let ground = &self.level.legend[usize::from(self.map.tiles[index])].ground;
        let bare = self
            .level
            .legend
            .iter()
            .position(|paving| Arc::ptr_eq(&paving.tile, ground) && !ground.solid);
        Arc::make_mut(&mut self.map).tiles[index] =
            if solid { Map::WALL } else { bare.map_or(Map::GROUND, |i| i as u8) };
        self.terrain = Random::scramble(self.terrain ^ (index as u64 + 1));
        self.events.push(Event::Cue(Cue::Build, cell.centre()));
        for slot in self.mobs.slots().filter(|_| solid) {
            // A step is short, but a shockwave's throw is one stride too.
            let Stride { velocity, left, .. } = self.mobs.stride[slot];
            let to_go = (velocity * left).distance_squared(Point::default()).sqrt();
            let reach = 1.5 + to_go;
            if self.mobs.position[slot].within(reach, cell.centre()) {
                self.make_way(slot, cell, refuge);
            }
        }
        Ok(())
    }

    /// Whoever is in a new wall is put beside it, and whoever is stepping past it plans again.
    fn make_way(&mut self, slot: Slot, wall: Cell, refuge: Cell) {
        let (goal, here) = (self.mobs.mind[slot].goal, self.mobs.position[slot]);
        self.place(
            slot,
            if here.cell() == wall { refuge.centre() + self.mobs.mind[slot].offset } else { here },
        );
        self.mobs.mind[slot].goal = goal;
        if goal.is_some() {
            self.mobs.wake[slot] = self.tick;
        }
    }

    pub(super) fn drop_lure(&mut self, at: Cell) {
        self.lure = Some((at, self.tick + LURE_TIME));
        self.events.push(Event::Cue(Cue::Lure, at.centre()));
        for slot in self.mobs_around(at.centre(), LURE_RADIUS) {
            if self.mobs.is_alive(slot) && self.species(slot).speed > 0.0 {
                self.halt(slot);
                self.turn_to(slot, State::Lured, 0);
                self.mobs.mind[slot].goal = Some(self.spot_near(at, 2.5));
            }
        }
    }

    pub(super) fn shockwave(&mut self, centre: Point) {
        self.events.push(Event::Cue(Cue::Shockwave, centre));
        for slot in self.mobs_around(centre, SHOCKWAVE_RADIUS) {
            if self.mobs.is_alive(slot) {
                self.shove(slot, centre);
                self.turn_to(slot, State::Stunned, ticks(1.5));
                self.hurt(slot, 6.0, false, false);
            }
        }
    }

    /// Throws a mob away from `centre`, as far as the wave's edge or the first wall.
    fn shove(&mut self, slot: Slot, centre: Point) {
        self.halt(slot);
        let from = self.mobs.position[slot];
        let inch = (from - centre + self.random.in_disc(0.1)).unit() * 0.25;
        let mut to = from;
        while self.species(slot).speed > 0.0
            && inch != Point::default()
            && to.within(SHOCKWAVE_RADIUS, centre)
            && self.map.can_step(to.cell(), (to + inch).cell())
        {
            to = to + inch;
        }
        self.mobs.stride[slot] =
            Stride { to, velocity: (to - from) * (1.0 / SHOVE_TICKS), left: SHOVE_TICKS };
    }
}
