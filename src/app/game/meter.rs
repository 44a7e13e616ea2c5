//! Steady figures from the history, and the last ones of every mode that came before.

use super::{FrameRecord, History, Pauses};
use crate::content::TICKS_PER_SECOND;
use crate::measure::{Counter, Counters, Phase, Sample, clock};
use crate::sandbox::Sandbox;
use crate::sim::{Scope, World};
use crate::techniques::mode::Mode;
use crate::techniques::{Per, Technique, counter_info};

/// A reading is the mean of this many seconds.
const SPAN: f64 = 2.0;
/// It is renewed this often, in seconds.
const REFRESH: f64 = 0.25;
/// The ticks just after a change fill lists and plan routes. For this many seconds, none is a spike.
const SETTLING: f64 = 1.0;
/// Waves change the mob count in every tick. Counts within this share then pass as the same.
const WAVES_TOLERANCE: f64 = 0.1;

#[derive(Default)]
pub struct Meter {
    pub history: History,
    pub now: Option<Reading>,
    /// The last reading of each mode that was left, oldest first.
    earlier: Vec<Reading>,
    period: Option<Period>,
    refreshed_at: f64,
    /// Each counter since its variant began; loads and evictions are too rare for a rate.
    totals: Counters,
    /// Of the frame in progress.
    slowest_tick_ms: f64,
}

/// A stretch of play in which neither the mode nor the conditions have changed.
struct Period {
    mode: Mode,
    conditions: Conditions,
    began_at: f64,
    awaits_first_tick: bool,
}

/// Two readings can be compared only if these are the same.
#[derive(Clone)]
struct Conditions {
    level: String,
    has_waves: bool,
    mobs: usize,
    scope: Scope,
}

/// A figure that needs a tick is NaN until there has been one.
#[derive(Clone)]
pub struct Reading {
    pub mode: Mode,
    /// When it was taken, in seconds of play.
    pub at: f64,
    /// Spikes are rare, so these two are of all the history, and not only of the frames read.
    pub worst_tick_ms: f64,
    pub pauses: Pauses,
    conditions: Conditions,
    /// The sum of the frames read.
    total: Sample,
    frames: f64,
    seconds: f64,
    ticks_due: f64,
    /// The same as `total`, but kept through a pause.
    ticked: Sample,
    totals: Counters,
}

/// What one tick costs, or one frame.
#[derive(Clone, Copy, Default)]
pub struct MeanCost {
    pub ms: f64,
    pub allocations: f64,
}

impl Meter {
    pub(super) fn note_tick(&mut self, tick: &Sample) {
        self.slowest_tick_ms = self.slowest_tick_ms.max(tick.ms_without_hover());
    }

    pub(super) fn add(&mut self, sandbox: &Sandbox, ms: f64, ticks_due: f64, sample: Sample) {
        let world = &sandbox.world;
        let mode = sandbox.mode();
        let at = self.history.now() + ms / 1000.0;
        self.add_to_totals(mode, &sample.counters);
        let is_rebuild = self.follow_period(mode, world, &sample, at);
        let mobs = world.mob_count();
        let slowest_tick_ms = std::mem::take(&mut self.slowest_tick_ms);
        self.history.push(FrameRecord {
            at,
            ms,
            ticks_due,
            mode,
            mobs,
            sample,
            slowest_tick_ms,
            is_rebuild,
        });

        let has_steady_frames = self.period.as_ref().is_some_and(|period| period.began_at < at);
        if has_steady_frames && at >= self.refreshed_at + REFRESH {
            self.refresh(at);
        }
    }

    /// A frame that pays for a change is left out of the steady figures. Returns whether this one
    /// paid for a rebuild.
    fn follow_period(&mut self, mode: Mode, world: &World, sample: &Sample, at: f64) -> bool {
        let has_ticked = sample.ticks > 0;
        let is_new_game = has_ticked && world.tick == sample.ticks;
        let is_new =
            |period: &Period| period.mode != mode || period.conditions.level != world.level.key;
        let starts_rebuild = is_new_game || self.period.as_ref().is_none_or(is_new);
        // Some variants build their data on their first tick, which a pause can delay.
        let was_waiting = self.period.as_ref().is_some_and(|period| period.awaits_first_tick);
        let is_rebuild = starts_rebuild || (was_waiting && has_ticked);
        let is_unchanged = self.period.as_ref().is_some_and(|period| period.conditions.hold(world));
        if is_rebuild || !is_unchanged {
            let conditions = Conditions::of(world);
            self.period =
                Some(Period { mode, conditions, began_at: at, awaits_first_tick: !has_ticked });
            self.switch_readings(mode);
        }
        is_rebuild
    }

    fn add_to_totals(&mut self, mode: Mode, counters: &Counters) {
        if let Some(period) = &self.period {
            for technique in period.mode.differences(mode) {
                for counter in technique.counters() {
                    self.totals[counter] = 0;
                }
            }
        }
        self.totals += counters;
    }

    /// Puts the old mode's reading aside. The new mode's last one shows until it has a fresh one.
    fn switch_readings(&mut self, mode: Mode) {
        if let Some(left) = self.now.take_if(|reading| reading.mode != mode)
            && left.has_ticks()
        {
            self.earlier.retain(|reading| reading.mode != left.mode);
            self.earlier.push(left);
        }
        if self.now.is_none() {
            self.now = self.latest(mode).cloned();
            self.earlier.retain(|reading| reading.mode != mode);
        }
    }

    fn refresh(&mut self, at: f64) {
        let Some(period) = &self.period else { return };
        let settled =
            self.history.since(period.began_at + SETTLING).filter(|frame| frame.sample.ticks > 0);
        let mut reading = Reading {
            mode: period.mode,
            at,
            worst_tick_ms: settled
                .clone()
                .map(|frame| frame.slowest_tick_ms)
                .fold(f64::NAN, f64::max),
            pauses: Pauses::of(settled.map(|frame| &frame.sample)),
            conditions: period.conditions.clone(),
            total: Sample::default(),
            frames: 0.0,
            seconds: 0.0,
            ticks_due: 0.0,
            ticked: Sample::default(),
            totals: self.totals,
        };
        for frame in self.history.since(period.began_at.max(at - SPAN)) {
            reading.total += &frame.sample;
            reading.frames += 1.0;
            reading.seconds += frame.ms / 1000.0;
            reading.ticks_due += frame.ticks_due;
        }
        let has_ticked = self.history.since(self.refreshed_at).any(|frame| frame.sample.ticks > 0);
        reading.ticked = reading.total;
        if let Some(last) = self.now.as_ref().filter(|_| !has_ticked) {
            reading.ticked = last.ticked;
            reading.worst_tick_ms = last.worst_tick_ms;
            reading.pauses = last.pauses;
        }
        self.now = Some(reading);
        self.refreshed_at = at;
    }

    /// The last reading of `mode` that holds for the present map, mob count and scope. While the
    /// mode runs, its reading always counts, since a new one is never far away.
    pub fn latest(&self, mode: Mode) -> Option<&Reading> {
        let earlier = self.earlier.iter().filter(|reading| self.is_current(reading));
        self.now.iter().chain(earlier).find(|reading| reading.mode == mode && reading.has_ticks())
    }

    /// The last reading of the mode before this one.
    pub fn before(&self) -> Option<&Reading> {
        self.earlier.last()
    }

    /// The last reading in which `technique` had another variant than in `mode`.
    pub fn other(&self, mode: Mode, technique: Technique) -> Option<&Reading> {
        self.earlier.iter().rfind(|reading| reading.mode.differs(mode, technique))
    }

    /// Whether the map, the mob count and the scope are still those of `reading`.
    pub fn is_current(&self, reading: &Reading) -> bool {
        self.period.as_ref().is_some_and(|period| period.conditions.match_with(&reading.conditions))
    }
}

impl Conditions {
    fn of(world: &World) -> Self {
        Self {
            level: world.level.key.clone(),
            has_waves: world.level.has_waves(),
            mobs: world.mob_count(),
            scope: world.scope,
        }
    }

    fn hold(&self, world: &World) -> bool {
        self.level == world.level.key && self.allow(world.mob_count()) && self.scope == world.scope
    }

    fn match_with(&self, other: &Self) -> bool {
        self.level == other.level && self.allow(other.mobs) && self.scope == other.scope
    }

    fn allow(&self, mobs: usize) -> bool {
        let tolerance = if self.has_waves { WAVES_TOLERANCE } else { 0.0 };
        self.mobs.abs_diff(mobs) as f64 <= tolerance * self.mobs as f64
    }
}

impl Reading {
    fn has_ticks(&self) -> bool {
        self.ticked.ticks > 0
    }

    /// The smallest change that its times can show.
    pub fn step_ms(&self) -> f64 {
        clock::step_ms() / self.frames.min(self.ticked.ticks.max(1).into())
    }

    pub fn frame_ms(&self) -> f64 {
        1000.0 * self.seconds / self.frames
    }

    pub fn ticks_a_second(&self) -> f64 {
        f64::from(self.total.ticks) / self.seconds
    }

    /// The share of the ticks due that were played, if it is clearly not all.
    pub fn shortfall(&self) -> Option<f64> {
        let share = f64::from(self.total.ticks) / self.ticks_due;
        (share < 0.85 && self.ticks_due > 20.0).then_some(share)
    }

    pub fn has_counted(&self, counter: Counter) -> bool {
        self.totals[counter] > 0 || self.ticked.counters[counter] > 0
    }

    /// A whole tick. Hover is not in it, because it belongs to the frame.
    pub fn tick(&self) -> MeanCost {
        let mut tick = MeanCost::default();
        for &phase in Phase::TICK {
            if !Self::is_per_frame(phase) {
                tick.ms += self.phase(phase).ms;
                tick.allocations += self.phase(phase).allocations;
            }
        }
        tick
    }

    /// For one tick, or for one frame if [`Self::is_per_frame`].
    pub fn phase(&self, phase: Phase) -> MeanCost {
        let is_per_frame = Self::is_per_frame(phase);
        let total = if is_per_frame { self.total[phase] } else { self.ticked[phase] };
        let times = if is_per_frame { self.frames } else { self.ticked.ticks.into() };
        if times == 0.0 {
            return MeanCost { ms: f64::NAN, allocations: f64::NAN };
        }
        MeanCost { ms: total.ms / times, allocations: total.allocations as f64 / times }
    }

    pub fn is_per_frame(phase: Phase) -> bool {
        matches!(phase, Phase::Hover | Phase::Draw | Phase::Panels)
    }

    /// In the counter's [`Self::unit`]. A second is one of game time.
    pub fn counter(&self, counter: Counter) -> f64 {
        let per_tick = self.ticked.counters[counter] as f64 / f64::from(self.ticked.ticks);
        match counter_info(counter).per {
            Per::Tick => per_tick,
            Per::Frame => self.total.counters[counter] as f64 / self.frames,
            Per::Second => per_tick * f64::from(TICKS_PER_SECOND),
            Per::Total | Per::Now => self.totals[counter] as f64,
        }
    }

    pub fn unit(counter: Counter) -> &'static str {
        match counter_info(counter).per {
            Per::Tick => "a tick",
            Per::Frame => "a frame",
            Per::Second => "a second",
            Per::Total => "in all",
            Per::Now => "now",
        }
    }
}
