//! A run of waves. The level's timetable says which wave it is, and that wave's spawners fill up.

use crate::content::{Cue, Role, Tick};
use crate::sim::{Event, Slot, World};

/// A wave's spawners fill evenly, over this share of its time.
const BUILD_UP: f32 = 0.3;
/// After a victory, this many mobs of the waves fall in each tick.
const FALLS_PER_TICK: usize = 100;

/// Where a run is in its timetable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaveTime {
    /// The wave that is being fought or, in a break, the next one.
    pub index: usize,
    pub is_break: bool,
    /// Until the break or the wave ends.
    pub ticks_left: Tick,
}

impl World {
    /// `None` on a level without waves, and after the last one. It stands still once a run is lost.
    pub fn wave(&self) -> Option<WaveTime> {
        let now = self.run_time();
        let index = self.level.waves.partition_point(|wave| wave.ends <= now);
        let wave = self.level.waves.get(index)?;
        let is_break = now < wave.starts;
        let until = if is_break { wave.starts } else { wave.ends };
        Some(WaveTime { index, is_break, ticks_left: until - now })
    }

    /// How long the game has lasted.
    pub fn run_time(&self) -> Tick {
        self.quest.ended().unwrap_or(self.tick) - self.quest.began
    }

    /// The wave that a mob came with, if any.
    pub(crate) fn wave_of(&self, slot: Slot) -> Option<usize> {
        // A shortcut that saves two memory reads on most levels.
        if !self.level.has_waves() {
            return None;
        }
        match self.spawners.get(self.spawner_index(slot))?.config.role {
            Role::Wave(index) => Some(index as usize),
            _ => None,
        }
    }

    pub(crate) fn is_wave_on(&self, index: usize) -> bool {
        let is_this_wave = |wave: WaveTime| wave.index == index && !wave.is_break;
        self.quest.ended().is_none() && self.wave().is_some_and(is_this_wave)
    }

    pub(crate) fn run_waves(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        if self.quest.won.is_some() {
            self.rout_waves();
        }
        if self.quest.ended().is_some() {
            return;
        }

        let now = self.run_time();
        if let Ok(index) = self.level.waves.binary_search_by_key(&now, |wave| wave.ends) {
            self.end_wave(index, player);
        }
        if let Some(WaveTime { index, is_break: false, .. }) = self.wave() {
            if now == self.level.waves[index].starts {
                self.begin_wave(index, player);
            }
            self.build_up_wave(index, now);
        }
    }

    fn begin_wave(&mut self, index: usize, player: Slot) {
        self.events.push(Event::WaveBegan(index));
        self.events.push(Event::Cue(Cue::Portal, self.mobs.position[player]));
        for active in self.spawners.edit() {
            if let Role::Bounty(bounty) = active.config.role
                && self.level.bounties[bounty as usize].wave == Some(index as u32)
            {
                active.wanted = 1;
            }
        }
    }

    fn build_up_wave(&mut self, index: usize, now: Tick) {
        let wave = &self.level.waves[index];
        let build_up_time = ((wave.ends - wave.starts) as f32 * BUILD_UP) as Tick;
        let time = now - wave.starts;
        if time > build_up_time {
            return;
        }
        for active in self.spawners.edit() {
            if active.config.role == Role::Wave(index as u32) {
                let count = u64::from(active.config.count) * u64::from(time);
                active.wanted = count.div_ceil(build_up_time.into()) as u32;
            }
        }
    }

    /// Its survivors stay, but its dead no longer come back.
    fn end_wave(&mut self, index: usize, player: Slot) {
        self.events.push(Event::WaveEnded(index));
        self.mobs.mind[player].health = self.full_health(player);
        if self.is_victory_due() {
            self.win(self.mobs.position[player]);
        }
    }

    fn rout_waves(&mut self) {
        let mut fallen = 0;
        for slot in self.mobs.slots() {
            if fallen < FALLS_PER_TICK && self.mobs.is_alive(slot) && self.wave_of(slot).is_some() {
                self.kill(slot);
                fallen += 1;
            }
        }
    }
}
