//! The one timer. It times several modes on the same ticks, from the same moment.
//!
//! The modes take *turns*: one plays about a millisecond of ticks, and then the others play the same
//! ticks, in a random order. So other programs disturb them all alike. A *pass* is all the ticks that
//! are timed. Each pass starts from new copies of the world, and gives the statistics one total for
//! each mode. So every tick counts by what it costs, the spikes too.

use super::lane::{Entrant, Lane, Starts};
use super::script::Script;
use super::times::Times;
use crate::content::{Tick, ticks};
use crate::measure::{clock, statistics::Ratio};
use crate::sandbox::{Devices, Sandbox, Snapshot};
use crate::sim::Random;
use crate::techniques::mode::Mode;
use std::ops::Range;

/// The first ticks after a fork are not timed: they build indexes and fill pools.
const WARM_UP: Tick = ticks(1.0);
const LONGEST_TURN: Tick = ticks(1.0);
/// Fewer could miss what happens only now and then, such as a sound.
const FEWEST_TICKS: Tick = ticks(0.5);
/// A pass that has taken this long may have fewer.
const LONG_PASS_MS: f64 = 500.0;
const MOST_PASSES: usize = 200;
/// While an interval is wide, as on a busy machine, a race may take this many times its duration.
const OVERTIME: f64 = 3.0;
/// A slow mode may end its passes early. All that are not this many times as fast end with it.
const FAR_AHEAD: f64 = 3.0;
const PROGRESS_EVERY_MS: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct RaceRules {
    /// About how long it takes. The fewest passes, or noisy times, can take longer.
    pub seconds: f64,
    pub fewest_passes: usize,
    /// The ticks of a pass, for a mode that is fast enough.
    pub most_ticks: Tick,
    pub turn_ms: f64,
}

impl RaceRules {
    pub const fn lasting(seconds: f64) -> Self {
        Self { seconds, fewest_passes: Ratio::FEWEST_TOTALS, most_ticks: ticks(10.0), turn_ms: 1.0 }
    }
}

pub struct Race {
    rules: RaceRules,
    script: Script,
    timed: Range<Tick>,
    /// Every mode must play all of those ticks, however slow it is.
    is_whole: bool,
    /// The game on its way to the timed ticks. Every mode plays the same, so the fastest does it.
    opening: Option<Sandbox>,
    starts: Starts,
    lanes: Vec<Lane>,
    /// The order of the lanes in this turn, and where it ends.
    order: Vec<usize>,
    turn: Range<Tick>,
    random: Random,
    passes: usize,
    /// The time spent inside [`Self::advance`]. The pauses between its calls do not count.
    spent_ms: f64,
    is_over: bool,
}

impl Race {
    /// Times all of a replay, or else the steady state.
    pub fn of_script(
        origin: Snapshot,
        entrants: &[Entrant],
        script: Script,
        rules: RaceRules,
    ) -> Self {
        match &script {
            Script::Replay(replay) => {
                Self::covering(0..replay.length(), origin, entrants, script, rules)
            }
            _ => Self::steady(origin, entrants, script, rules),
        }
    }

    /// Times the steady state: the ticks that come when the game has settled, and the modes are warm.
    pub fn steady(
        origin: Snapshot,
        entrants: &[Entrant],
        script: Script,
        rules: RaceRules,
    ) -> Self {
        let start = script.settled().max(origin.world.tick + WARM_UP);
        let mut race =
            Self::covering(start..start + rules.most_ticks, origin, entrants, script, rules);
        let fastest = Snapshot { mode: Mode::TUNED, ..race.starts.early.clone() };
        race.opening = Some(Sandbox::resume(fastest, Devices::headless()));
        race.is_whole = false;
        race
    }

    /// Times all of `stretch` and nothing else, however long that takes. The ticks before it are the
    /// warm-up. It is moved up to the origin's tick, and holds at least one tick.
    pub fn covering(
        stretch: Range<Tick>,
        origin: Snapshot,
        entrants: &[Entrant],
        script: Script,
        rules: RaceRules,
    ) -> Self {
        let start = stretch.start.max(origin.world.tick);
        Self {
            rules,
            script,
            timed: start..stretch.end.max(start + 1),
            is_whole: true,
            opening: None,
            starts: Starts { early: origin, late: None },
            lanes: entrants.iter().map(|&entrant| Lane::new(entrant)).collect(),
            order: (0..entrants.len()).collect(),
            turn: start..start + 1,
            random: Random(clock::now().to_bits()),
            passes: 0,
            spent_ms: 0.0,
            is_over: entrants.is_empty(),
        }
    }

    /// Works for about `budget_ms`, and for at least one tick.
    pub fn advance(&mut self, budget_ms: f64) {
        let until = self.spent_ms + budget_ms;
        while !self.is_over {
            let start = clock::now();
            self.step();
            self.spent_ms += clock::ms_since(start);
            if self.spent_ms >= until {
                break;
            }
        }
    }

    /// Runs to the end. Several times a second, `progress` is called with the share that is done.
    pub fn finish(&mut self, mut progress: impl FnMut(f32)) -> Vec<&Times> {
        while !self.is_over {
            progress(self.progress());
            self.advance(PROGRESS_EVERY_MS);
        }
        self.lanes.iter().map(|lane| &lane.times).collect()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_over {
            return 1.0;
        }
        let share_of_pass = f64::from(self.turn.start - self.timed.start) / self.timed.len() as f64;
        let passes = self.passes as f64 + share_of_pass;
        let by_time = (self.spent_ms / self.duration_ms()).max(passes / MOST_PASSES as f64);
        by_time.min(passes / self.rules.fewest_passes as f64).min(0.99) as f32
    }

    /// One for each entrant, once the race is over.
    pub fn times(&self) -> Option<Vec<&Times>> {
        self.is_over.then(|| self.lanes.iter().map(|lane| &lane.times).collect())
    }

    /// The game shortly before the timed ticks.
    pub fn start(&self) -> &Snapshot {
        &self.starts.early
    }

    /// The ticks that it was told to cover, if any.
    pub fn stretch(&self) -> Option<Range<Tick>> {
        self.is_whole.then(|| self.timed.clone())
    }

    fn duration_ms(&self) -> f64 {
        self.rules.seconds * 1000.0
    }

    /// Plays one tick of one game, or ends a turn.
    fn step(&mut self) {
        if self.opening.is_some() {
            return self.play_opening();
        }
        let Self { lanes, starts, script, timed, turn, .. } = self;
        if let Some(&cold) = self.order.iter().find(|&&lane| lanes[lane].is_before(timed.start)) {
            lanes[cold].warm_up(starts, timed.start, script);
        } else if let Some(&next) = self.order.iter().find(|&&lane| lanes[lane].is_before(turn.end))
        {
            lanes[next].play_timed_tick(script);
        } else {
            self.end_turn();
        }
    }

    fn play_opening(&mut self) {
        let Some(game) = &mut self.opening else { return };
        if game.now() == self.timed.start - WARM_UP {
            self.starts.early = game.snapshot();
        }
        if game.now() == self.timed.start - 1 {
            self.starts.late = Some(game.snapshot());
            self.opening = None;
        } else {
            self.script.step(game);
        }
    }

    fn end_turn(&mut self) {
        let now = self.turn.end;
        let slowest_ms = self.running_lanes().map(|lane| lane.pass_ms()).fold(0.0, f64::max);
        if self.passes == 0 {
            self.choose_ends(now, slowest_ms);
        }
        for lane in &mut self.lanes {
            lane.end_pass_if_due();
        }
        if self.running_lanes().next().is_none() {
            return self.end_pass();
        }

        let tick_ms = slowest_ms / f64::from(now - self.timed.start);
        let length = ((self.rules.turn_ms / tick_ms) as Tick).clamp(1, LONGEST_TURN);
        let first_end = self.running_lanes().filter_map(|lane| lane.end).min();
        self.turn = now..(now + length).min(first_end.unwrap_or(self.timed.end));
        // Turning the order by a random amount is enough to favour nobody.
        let shift = self.random.within(0..self.order.len() as u32);
        self.order.rotate_left(shift as usize);
    }

    /// In the first pass, a slow mode ends when it has used its share of the time.
    fn choose_ends(&mut self, now: Tick, slowest_ms: f64) {
        let share_ms = self.duration_ms() / (self.rules.fewest_passes * self.lanes.len()) as f64;
        let may_end = !self.is_whole
            && (now >= self.timed.start + FEWEST_TICKS || slowest_ms >= LONG_PASS_MS)
            && self.running_lanes().all(Lane::has_met_its_collector);
        let is_time_up = may_end && slowest_ms >= share_ms;
        if !is_time_up && now < self.timed.end {
            return;
        }
        for lane in self.lanes.iter_mut().filter(|lane| lane.is_running()) {
            lane.note_digest();
            if now == self.timed.end || lane.pass_ms() * FAR_AHEAD >= slowest_ms {
                lane.end = Some(now);
            }
        }
    }

    fn end_pass(&mut self) {
        self.passes += 1;
        self.is_over = self.has_measured_enough();
        self.turn = self.timed.start..self.timed.start + 1;
        for lane in &mut self.lanes {
            lane.get_ready();
        }
    }

    fn running_lanes(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| lane.is_running())
    }

    /// This must not depend on a verdict. A test that stops as soon as it finds a difference would
    /// often report noise as a difference.
    fn has_measured_enough(&self) -> bool {
        let has_time_left = self.spent_ms < self.duration_ms() && self.passes < MOST_PASSES;
        if self.passes < self.rules.fewest_passes || has_time_left {
            return false;
        }
        let overtime_is_up =
            self.passes >= Ratio::FEWEST_ROUNDS && self.spent_ms >= self.duration_ms() * OVERTIME;
        let first = &self.lanes[0].times;
        // Against a mode that is far ahead or behind, even a wide interval hides nothing.
        let is_unclear = |lane: &Lane| {
            let ratio = first.ratio(&lane.times, &|sample| sample.tick_cost().ms);
            ratio.is_vague()
                && (ratio.interval[0] < FAR_AHEAD && ratio.interval[1] > 1.0 / FAR_AHEAD)
        };
        overtime_is_up || self.passes >= MOST_PASSES || !self.lanes.iter().any(is_unclear)
    }
}
