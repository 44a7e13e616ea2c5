//! Times two modes on the same ticks, from the same moment.
//!
//! The two sides take *turns*: one plays about a millisecond of ticks, and then the other plays the
//! same ticks. Which side goes first is random. A *round* is all the turns in a fixed length of
//! time, and gives the statistics one pair of times. A *pass* ends with the replay, and then both
//! sides are forked from the start again.
//!
//! In a duel that covers a stretch of ticks, a round is made of whole passes. So every tick is in
//! every round, and counts by what it costs.

use crate::content::{Tick, ticks};
use crate::lab::{
    Comparison, Replay, timing::duel_record::DuelRecord, timing::tick_times::TimedTick,
};
use crate::measure::{Sample, clock, statistics::Ratio};
use crate::sandbox::{Devices, Sandbox, Snapshot};
use crate::sim::Random;
use crate::techniques::mode::Mode;
use std::{num::NonZeroUsize, ops::Range};

const ROUNDS: usize = 24;
/// A turn is short, so that both sides meet the same disturbances.
const TURN_MS: f64 = 1.0;
const LONGEST_TURN: Tick = ticks(1.0);
/// The first ticks after a fork are not timed: they build indexes and fill pools.
const WARM_UP: Tick = ticks(1.0);
/// The share of the duel that one warm-up may take.
const WARM_UP_SHARE: f64 = 0.2;
/// The forks play at least this long before they start again.
const SHORTEST_PLAY: Tick = ticks(10.0);
/// While the interval is wide, as on a busy machine, a duel may take this many times its duration.
const OVERTIME: f64 = 3.0;

pub struct Duel {
    origin: Snapshot,
    /// A's and then B's, like every pair in this file.
    modes: [Mode; 2],
    /// The sizes of hover's cache.
    caches: [NonZeroUsize; 2],
    replay: Replay,
    /// The tick at which the forks start again.
    end: Tick,
    duration_ms: f64,
    random: Random,
    forks: Option<ForkPair>,
    /// The time spent inside [`Self::advance`]. The pauses between its calls do not count.
    spent_ms: f64,
    /// Its time is up, but the interval is still too wide.
    is_in_overtime: bool,
    round: DuelRound,
    record: DuelRecord,
    result: Option<Comparison>,
}

/// The round in progress.
#[derive(Default)]
struct DuelRound {
    costs: [Sample; 2],
    spent_ms: f64,
}

struct ForkPair {
    sides: [Sandbox; 2],
    played_ms: f64,
    is_warm: bool,
    /// The side that goes first in this turn.
    first: usize,
    turn_end: Tick,
    turn_costs: [Sample; 2],
}

impl Duel {
    pub const SECONDS: f64 = 3.0;

    /// Copies this moment of `sandbox`, which may then play on or be dropped. The replay's ticks
    /// are numbered like the sandbox's. Its `Mode` inputs are left out.
    pub fn new(sandbox: &Sandbox, modes: [Mode; 2], replay: &Replay) -> Self {
        Self {
            origin: sandbox.snapshot(),
            modes,
            caches: [sandbox.settings().cache; 2],
            replay: replay.without_modes(),
            end: replay.length().max(sandbox.now() + SHORTEST_PLAY),
            duration_ms: Self::SECONDS * 1000.0,
            random: Random(clock::now().to_bits()),
            forks: None,
            spent_ms: 0.0,
            is_in_overtime: false,
            round: DuelRound::default(),
            record: DuelRecord::default(),
            result: None,
        }
    }

    /// Sets the duration. A duel with too few rounds, or with noisy times, takes longer.
    pub fn lasting(self, seconds: f64) -> Self {
        Self { duration_ms: seconds * 1000.0, ..self }
    }

    /// Times all of these ticks and no others, however long that takes. The ticks before them are
    /// the warm-up. The stretch is moved up to the sandbox's tick, and holds at least one tick.
    pub fn covering(mut self, stretch: Range<Tick>) -> Self {
        let start = stretch.start.max(self.origin.world.tick);
        self.end = stretch.end.max(start + 1);
        self.record.stretch = Some(start..self.end);
        self
    }

    pub fn with_caches(self, caches: [NonZeroUsize; 2]) -> Self {
        Self { caches, ..self }
    }

    /// Works for about `budget_ms`, and for at least one tick of one side.
    pub fn advance(&mut self, budget_ms: f64) {
        let until = self.spent_ms + budget_ms;
        while self.result.is_none() {
            self.step();
            if self.spent_ms >= until {
                break;
            }
        }
    }

    /// From 0 to 1. It falls back once, if a stretch turns out to need more passes.
    pub fn progress(&self) -> f32 {
        if self.result.is_some() {
            return 1.0;
        }
        let mut durations = self.spent_ms / self.duration_ms;
        let mut rounds = self.record.rounds.len() as f64;
        let mut rounds_needed = self.fewest_rounds();
        if self.record.stretch.is_some() {
            rounds += self.share_of_the_pass();
            if self.is_in_overtime {
                durations /= OVERTIME;
                rounds_needed = Ratio::FEWEST_ROUNDS;
            }
        }
        durations.min(rounds / rounds_needed as f64).min(0.99) as f32
    }

    pub fn result(&self) -> Option<Comparison> {
        self.result.clone()
    }

    fn share_of_the_pass(&self) -> f64 {
        let start = self.origin.world.tick;
        let played = self.forks.as_ref().map_or(0, |forks| forks.now() - start);
        f64::from(played) / f64::from(self.end - start)
    }

    fn step(&mut self) {
        let start = clock::now();
        let mut forks = self.forks.take().unwrap_or_else(|| self.fork_both());
        let turn_is_over = forks.play_tick(&self.replay, &mut self.record);
        self.count_time(&mut forks, clock::ms_since(start));
        if !turn_is_over {
            self.forks = Some(forks);
            return;
        }
        self.end_turn(&mut forks);
        let pass_is_over = forks.now() == self.end;
        let may_stop = pass_is_over || self.record.stretch.is_none();
        if may_stop {
            self.end_round_if_due();
            self.is_in_overtime = self.has_played_its_time();
        }
        if may_stop && self.has_measured_enough() {
            self.record.add_ending(forks.sides);
            self.result = Comparison::new(&self.origin.world, self.modes, &self.record);
        } else if pass_is_over {
            self.record.add_ending(forks.sides);
        } else {
            self.forks = Some(forks);
        }
    }

    fn count_time(&mut self, forks: &mut ForkPair, ms: f64) {
        self.spent_ms += ms;
        forks.played_ms += ms;
        // The warm-up before a stretch may be much longer than the stretch.
        if forks.is_warm || self.record.stretch.is_some() {
            self.round.spent_ms += ms;
        }
    }

    fn fewest_rounds(&self) -> usize {
        if self.record.stretch.is_some() { Ratio::FEWEST_TOTALS } else { Ratio::FEWEST_ROUNDS }
    }

    fn has_played_its_time(&self) -> bool {
        self.record.rounds.len() >= self.fewest_rounds() && self.spent_ms >= self.duration_ms
    }

    /// This must not depend on the verdict. A test that stops as soon as it finds a difference
    /// would often report noise as a difference.
    fn has_measured_enough(&self) -> bool {
        if !self.has_played_its_time() {
            return false;
        }
        let overtime_is_up = self.record.rounds.len() >= Ratio::FEWEST_ROUNDS
            && self.spent_ms >= self.duration_ms * OVERTIME;
        overtime_is_up || !self.record.ratio(&Sample::tick_cost).is_vague()
    }

    /// The side that is forked first may get a better place in memory, so the order is random.
    fn fork_both(&mut self) -> ForkPair {
        let first = self.random_side();
        let second = 1 - first;
        let mut sides = [self.fork(first), self.fork(second)];
        if first != 0 {
            sides.reverse();
        }
        ForkPair {
            sides,
            played_ms: 0.0,
            is_warm: self.is_warm_at(self.origin.world.tick, 0.0),
            first,
            turn_end: self.origin.world.tick + 1,
            turn_costs: [Sample::default(); 2],
        }
    }

    fn random_side(&mut self) -> usize {
        self.random.within(0..2) as usize
    }

    fn fork(&self, side: usize) -> Sandbox {
        let mut snapshot = self.origin.clone();
        snapshot.mode = self.modes[side];
        snapshot.settings.cache = self.caches[side];
        Sandbox::resume(snapshot, Devices::headless())
    }

    fn end_turn(&mut self, forks: &mut ForkPair) {
        let costs = std::mem::take(&mut forks.turn_costs);
        if forks.is_warm {
            self.round.costs[0] += &costs[0];
            self.round.costs[1] += &costs[1];
        } else {
            forks.is_warm = self.is_warm_at(forks.now(), forks.played_ms);
        }
        let latest_end = match &self.record.stretch {
            Some(stretch) if !forks.is_warm => stretch.start,
            _ => self.end,
        };
        forks.turn_end = latest_end.min(forks.now() + next_turn_length(&costs));
        forks.first = self.random_side();
    }

    fn is_warm_at(&self, tick: Tick, played_ms: f64) -> bool {
        if let Some(stretch) = &self.record.stretch {
            return tick >= stretch.start;
        }
        tick - self.origin.world.tick >= WARM_UP || played_ms >= self.duration_ms * WARM_UP_SHARE
    }

    fn end_round_if_due(&mut self) {
        if self.round.spent_ms >= self.duration_ms / ROUNDS as f64 {
            self.record.rounds.push(self.round.costs);
            self.round = DuelRound::default();
        }
    }
}

/// The number of ticks that the slower side plays in [`TURN_MS`], judging by the last turn.
fn next_turn_length([a, b]: &[Sample; 2]) -> Tick {
    let slower_ms = a.tick_cost().ms.max(b.tick_cost().ms);
    let length = (TURN_MS / slower_ms * f64::from(a.ticks)) as Tick;
    length.clamp(1, LONGEST_TURN)
}

impl ForkPair {
    /// Between turns, both sides are at this tick.
    fn now(&self) -> Tick {
        self.sides[0].now()
    }

    /// Plays one tick of one side, and says whether that ended the turn.
    fn play_tick(&mut self, replay: &Replay, record: &mut DuelRecord) -> bool {
        let second = 1 - self.first;
        let side = if self.sides[self.first].now() < self.turn_end { self.first } else { second };
        let sandbox = &mut self.sides[side];
        let tick = sandbox.now();
        let sample = sandbox.step(replay.at(tick));
        self.turn_costs[side] += &sample;
        if self.is_warm {
            record.tick_times[side].add(TimedTick::new(tick, |phase| sample[phase].ms));
            record.most_mobs = record.most_mobs.max(sandbox.world.mob_count());
        }
        self.sides[second].now() == self.turn_end
    }
}
