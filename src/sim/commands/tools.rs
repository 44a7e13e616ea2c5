//! The sandbox tools: paint, erase, the lure and the shockwave. Walls are in `walls.rs`.

use super::Refusal;
use crate::content::{Cell, Cue, Point, Role, Spawner, SpeciesId, Tick, limits, ticks};
use crate::sim::combat::blows::DamageSource;
use crate::sim::spawning::placing::random_cell_near;
use crate::sim::state::mobs::Motion;
use crate::sim::{Event, Slot, State, World};

/// The radius of a painted crowd is this many cells times the square root of its count.
const PAINT_SPACING: f32 = 0.6;

pub const ERASER_RADIUS: f32 = 2.0;

pub const LURE_RADIUS: f32 = 14.0;
const LURE_TIME: Tick = ticks(12.0);
/// Lured mobs gather within this many cells of the lure.
const LURE_GATHER_RADIUS: f32 = 2.5;

pub const SHOCKWAVE_RADIUS: f32 = 6.0;
const KNOCKBACK_TICKS: f32 = 12.0;
/// The path of a knockback is checked for walls in steps of this many cells.
const KNOCKBACK_STEP: f32 = 0.25;
/// A little randomness gives a direction even to a mob at the very centre of the shockwave.
const KNOCKBACK_JITTER: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Lure {
    pub at: Cell,
    pub until: Tick,
    /// It attracts the mobs that are this near.
    pub radius: f32,
    /// Those mobs also leave the player alone, except bounties.
    pub charms: bool,
}

impl Lure {
    pub(crate) fn of_tool(at: Cell, now: Tick) -> Self {
        Self { at, until: now + LURE_TIME, radius: LURE_RADIUS, charms: false }
    }
}

/// The strength of a shockwave.
#[derive(Clone, Copy)]
pub(crate) struct Blast {
    pub radius: f32,
    pub damage: f32,
    pub stun: Tick,
    pub source: DamageSource,
}

impl Blast {
    pub const OF_TOOL: Self = Self {
        radius: SHOCKWAVE_RADIUS,
        damage: 6.0,
        stun: ticks(1.5),
        source: DamageSource::Other,
    };
}

impl World {
    /// Painted mobs get a spawner of their own, so that they roam, respawn and can be saved.
    pub(crate) fn paint(
        &mut self,
        species: SpeciesId,
        at: Cell,
        count: u32,
    ) -> Result<(), Refusal> {
        if count > self.paint_left {
            self.paint_left = limits::MOBS.saturating_sub(self.mobs_due());
        }
        self.paint_left =
            self.paint_left.checked_sub(count).ok_or("that would pass the limit of mobs")?;
        let radius = if count == 1 { 0.0 } else { ((count as f32).sqrt() * PAINT_SPACING).ceil() };
        let config = Spawner {
            species,
            at,
            count,
            radius,
            facing: None,
            respawn: Spawner::RESPAWN,
            max_player_distance: None,
            role: Role::Painted,
        };
        self.spawners.add(config, count);
        Ok(())
    }

    /// The mobs within `radius` of `centre`, dead or alive.
    fn mobs_around(&self, centre: Point, radius: f32) -> Vec<Slot> {
        let mut found = Vec::new();
        for slot in self.mobs.slots() {
            if self.mobs.position[slot].within(radius, centre)
                && !self.mobs.is_player(slot)
                && self.mobs.mind[slot].state != State::Leaving
            {
                found.push(slot);
            }
        }
        found
    }

    pub(crate) fn erase(&mut self, centre: Point) {
        for slot in self.mobs_around(centre, ERASER_RADIUS) {
            if self.bounty(slot).is_none() {
                self.remove_for_good(slot);
            }
        }
    }

    pub(crate) fn drop_lure(&mut self, lure: Lure) {
        self.lure = Some(lure);
        self.events.push(Event::Cue(Cue::Lure, lure.at.centre()));
        for slot in self.mobs_around(lure.at.centre(), lure.radius) {
            if !self.mobs.is_alive(slot) || !self.can_move(slot) {
                continue;
            }
            self.halt(slot);
            if self.marches(slot) {
                // The flow field now leads to the lure.
                self.set_state(slot, State::Marching, 0);
            } else {
                self.set_state(slot, State::Lured, 0);
                self.mobs.mind[slot].goal = Some(random_cell_near(
                    &self.map,
                    &mut self.random,
                    lure.at,
                    LURE_GATHER_RADIUS,
                ));
            }
        }
    }

    /// Whether the lure has made this mob forget the player.
    pub(crate) fn is_charmed(&self, slot: Slot) -> bool {
        let Some(lure) = self.lure else { return false };
        lure.charms
            && self.mobs.position[slot].within(lure.radius, lure.at.centre())
            && self.bounty(slot).is_none()
    }

    pub(crate) fn shockwave(&mut self, centre: Point, blast: Blast) {
        self.events.push(Event::Cue(Cue::Shockwave, centre));
        self.events.push(Event::Shockwave { at: centre, radius: blast.radius });
        for slot in self.mobs_around(centre, blast.radius) {
            let spares_friend = blast.source == DamageSource::Player && !self.is_player_enemy(slot);
            if self.mobs.is_alive(slot)
                && !spares_friend
                && self.has_clear_shot(centre, self.mobs.position[slot])
            {
                self.knock_back(slot, centre, blast.radius);
                self.set_state(slot, State::Stunned, blast.stun);
                self.hurt(slot, blast.damage, blast.source);
            }
        }
    }

    /// Throws a mob away from `centre`, as far as the edge of the shockwave or the first wall.
    fn knock_back(&mut self, slot: Slot, centre: Point, radius: f32) {
        self.halt(slot);
        let from = self.mobs.position[slot];
        let away = (from - centre + self.random.in_disc(KNOCKBACK_JITTER)).unit();
        let step = away * KNOCKBACK_STEP;

        let mut to = from;
        if self.can_move(slot) && step != Point::default() {
            while to.within(radius, centre) && self.map.can_step(to.cell(), (to + step).cell()) {
                to = to + step;
            }
        }
        let velocity = (to - from) * (1.0 / KNOCKBACK_TICKS);
        self.mobs.motion[slot] = Motion { to, velocity };
        self.mobs.ticks_left[slot] = KNOCKBACK_TICKS;
    }
}
