//! One point of a sweep's charts.

use crate::lab::TICK_MS;
use crate::lab::timing::times::{Times, costliest_phase, counter_value, per_tick};
use crate::measure::{Counter, Phase, Sample, statistics::Summary};
use crate::sim::Digest;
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
    /// The mean, in the median pass. So it has the game's spikes, but not the machine's stalls.
    pub ms: f64,
    /// A tick that was played several times counts with its shortest time.
    pub tick_ms: Summary,
    /// From the median pass.
    pub phase_ms: BTreeMap<&'static str, f64>,
    /// From all passes.
    pub phase_mean_ms: BTreeMap<&'static str, f64>,
    /// The longest tick in which a garbage collection ended. They can be too rare for the p99.
    pub pause_ms: f64,
    pub spike_phase: Phase,
    pub allocations: f64,
    pub counters: BTreeMap<&'static str, f64>,
    /// Where the slowest line ended.
    pub digest: Digest,
    #[serde(skip)]
    pub passes: Vec<f64>,
}

impl SweepPoint {
    /// A phase that is timed on one line only must decide nothing. So hover is left out of the whole
    /// tick if any line `reads_back`.
    pub fn new(mobs: u32, times: &Times, reads_back: bool) -> Self {
        let total = times.total();
        let tick_ms = |sample: &Sample| {
            if reads_back { sample.ms_without_hover() } else { sample.tick_cost().ms }
        };
        let pause_ms = |sample: &Sample| {
            if sample.counters[Counter::Collections] > 0 { tick_ms(sample) } else { 0.0 }
        };
        let mut phase_ms = BTreeMap::new();
        let mut phase_mean_ms = BTreeMap::new();
        for &phase in Phase::TICK {
            phase_ms.insert(phase.key(), times.ms(&|sample| sample[phase].ms));
            phase_mean_ms.insert(phase.key(), total[phase].ms / f64::from(total.ticks.max(1)));
        }
        let counters =
            Counter::iter().map(|counter| (counter.key(), counter_value(counter, &total)));
        Self {
            mobs,
            present: times.last_mobs,
            ticks: times.tick_count(),
            ms: times.ms(&tick_ms),
            tick_ms: times.summary(&tick_ms),
            phase_ms,
            phase_mean_ms,
            pause_ms: times.summary(&pause_ms).max,
            spike_phase: times.spike_phase(),
            allocations: per_tick(total.tick_cost().allocations, &total),
            counters: counters.collect(),
            digest: times.digests[0].1,
            passes: times.ms_in_each_pass(&tick_ms),
        }
    }

    /// The time that must fit into a 60th of a second: the usual tick, and the spikes too.
    pub fn judged_ms(&self) -> f64 {
        self.ms.max(self.spike_ms())
    }

    pub fn spike_ms(&self) -> f64 {
        self.tick_ms.p99.max(self.pause_ms)
    }

    pub fn only_spikes_miss_60_hz(&self) -> bool {
        self.ms <= TICK_MS && self.spike_ms() > TICK_MS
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
