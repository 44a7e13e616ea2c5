//! Plays one line at one mob count, and makes a point of its times.

use super::SweepScript;
use crate::content::Tick;
use crate::lab::TICK_MS;
use crate::lab::timing::comparison::{counter_value, per_tick};
use crate::lab::timing::tick_times::{TickTimes, TimedTick, costliest_phase};
use crate::measure::{Counter, Phase, Sample, statistics::Summary};
use crate::sandbox::Sandbox;
use crate::sim::Digest;
use crate::techniques::mode::Mode;
use serde::Serialize;
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

/// One line at one count. All figures are for one tick.
#[derive(Serialize)]
pub struct SweepPoint {
    /// As asked for.
    pub mobs: u32,
    /// In the world at the end. A replay, or a spawner far from the player, makes the two differ.
    pub present: usize,
    /// The ticks of the game that were timed.
    pub ticks: u32,
    /// From the median round. So it leaves out the machine's stalls, and spikes that few rounds have.
    pub ms: f64,
    /// A tick that was played several times counts with its shortest time.
    pub tick_ms: Summary,
    /// From the median round.
    pub phase_ms: BTreeMap<&'static str, f64>,
    /// From all rounds. A phase that is costly in only a few of them shows here.
    pub phase_mean_ms: BTreeMap<&'static str, f64>,
    pub spike_phase: Phase,
    pub allocations: f64,
    pub counters: BTreeMap<&'static str, f64>,
    pub digest: Digest,
    #[serde(skip)]
    pub rounds: Vec<f64>,
}

impl SweepPoint {
    /// The time that must fit into a 60th of a second: the usual tick, and the spikes too.
    pub fn judged_ms(&self) -> f64 {
        self.ms.max(self.tick_ms.p99)
    }

    pub fn only_spikes_miss_60_hz(&self) -> bool {
        self.ms <= TICK_MS && self.tick_ms.p99 > TICK_MS
    }

    /// The part of a tick that this phase takes, from 0 to 1.
    pub fn share(&self, phase: Phase) -> f64 {
        let total: f64 = self.phase_mean_ms.values().sum();
        if total > 0.0 { self.phase_mean_ms[phase.key()] / total } else { 0.0 }
    }

    pub fn costliest_phase(&self) -> Phase {
        costliest_phase(|phase| self.share(phase))
    }
}

pub struct LineTimer {
    pub mode: Mode,
    pub sandbox: Sandbox,
    /// The round in progress.
    round: Sample,
    rounds: Vec<Sample>,
    tick_times: TickTimes,
}

impl LineTimer {
    pub fn new(sandbox: Sandbox) -> Self {
        Self {
            mode: sandbox.mode(),
            sandbox,
            round: Sample::default(),
            rounds: Vec::new(),
            tick_times: TickTimes::default(),
        }
    }

    /// A sandbox changes its own mode only when the search passes its memory budget.
    pub fn is_over_budget(&self) -> bool {
        self.sandbox.mode() != self.mode
    }

    /// Plays a tick that does not count.
    pub fn step(&mut self, script: &SweepScript) -> Sample {
        if self.is_over_budget() { Sample::default() } else { script.step(&mut self.sandbox) }
    }

    /// Plays ticks that count for the round in progress.
    pub fn play(&mut self, script: &SweepScript, length: Tick) {
        for _ in 0..length {
            let tick = self.sandbox.now();
            let sample = self.step(script);
            self.tick_times.add(TimedTick::new(tick, |phase| sample[phase].ms));
            self.round += &sample;
        }
    }

    pub fn end_round(&mut self) {
        self.rounds.push(std::mem::take(&mut self.round));
    }

    /// `None` if the search has passed its memory budget.
    pub fn point(&self, mobs: u32) -> Option<SweepPoint> {
        if self.is_over_budget() {
            return None;
        }
        let mut total = Sample::default();
        for round in &self.rounds {
            total += round;
        }
        let mut phase_ms = BTreeMap::new();
        let mut phase_mean_ms = BTreeMap::new();
        for &phase in Phase::TICK {
            let times = self.ms_per_tick(|round| round[phase].ms);
            phase_ms.insert(phase.key(), Summary::of(times).median);
            phase_mean_ms.insert(phase.key(), total[phase].ms / f64::from(total.ticks));
        }
        let counters = Counter::iter()
            .map(|counter| (counter.key(), counter_value(counter, &total)))
            .collect();
        let rounds = self.ms_per_tick(|round| round.tick_cost().ms);
        Some(SweepPoint {
            mobs,
            present: self.sandbox.world.mob_count(),
            ticks: self.tick_times.count(),
            ms: Summary::of(rounds.iter().copied()).median,
            tick_ms: self.tick_times.summary(),
            phase_ms,
            phase_mean_ms,
            spike_phase: self.tick_times.spike_phase(),
            allocations: per_tick(total.tick_cost().allocations, &total),
            counters,
            digest: self.sandbox.world.digest(),
            rounds,
        })
    }

    /// One value for each finished round.
    fn ms_per_tick(&self, ms: impl Fn(&Sample) -> f64) -> Vec<f64> {
        self.rounds.iter().map(|round| ms(round) / f64::from(round.ticks)).collect()
    }
}
