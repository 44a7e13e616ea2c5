//! Finds the number of mobs at which each mode misses 60 ticks a second, and the number at which a
//! mode visibly stutters.

use super::curve::CostCurve;
use super::lane::Entrant;
use super::race::{Race, RaceRules};
use super::script::Script;
use super::trial::{Trial, TrialLength};
use crate::content::{TICKS_PER_SECOND, limits, ticks};
use crate::lab::{Forecast, Replay, available_megabytes};
use crate::measure::clock;
use crate::sandbox::{Sandbox, Snapshot};
use crate::sim::{Command, Setup};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use std::fmt;

/// The time that one tick has.
pub const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;
/// With ticks this long anyone can see the game stutter, but the window is still usable.
const STUTTER_MS: f64 = 42.0;
const FIRST_CROWD: u32 = 500;
/// A trial within this factor of [`TICK_MS`] ends the search, and the answer is estimated from it.
const CLOSE_FACTOR: f64 = 1.6;
/// A crowd is at most this many times the one before, so that a wrong guess is not a long freeze.
const LARGEST_GROWTH: f64 = 8.0;
/// A crowd that is still far too small is multiplied by this. It is less than [`LARGEST_GROWTH`],
/// so that the trial before the last one stays cheap.
const CAREFUL_GROWTH: f64 = 4.0;
/// In a smaller crowd the slowest tick is mostly noise, and a race of a larger one takes minutes.
const FIRST_RACED_CROWD: u32 = 4000;
const LARGEST_RACED_CROWD: u32 = 400_000;
const MOST_TRIALS: usize = 7;
/// How far one trial moves a mode's share of the progress bar.
const PROGRESS_PER_TRIAL: f32 = 0.12;

/// The number of mobs at which a mode visibly stutters on this machine. It comes from a forecast,
/// so it is known in a fraction of a second.
pub fn stutter_crowd(setup: &Setup, mode: Mode, settings: Settings) -> u32 {
    let forecast = Forecast::measure(setup, mode, settings);
    let mobs = forecast.most_within(STUTTER_MS).min(largest_crowd());
    two_figures(mobs.into())
}

/// Half of the free memory is left for other programs.
fn largest_crowd() -> u32 {
    limits::MOBS.min(Forecast::most_in(available_megabytes() / 2.0))
}

/// Rounds to two significant figures. No timing is more exact than that.
pub fn two_figures(mobs: f64) -> u32 {
    let unit = 10_f64.powf((mobs.log10().floor() - 1.0).max(0.0));
    let rounded = (mobs / unit).round() * unit;
    (rounded as u32).max(1)
}

/// The experiment. It works in short slices, so that a window can draw between them.
pub struct Limit {
    setup: Setup,
    settings: Settings,
    /// One for each mode.
    finders: Vec<LimitFinder>,
    playing: Option<CrowdTrial>,
    /// The length of each race, if the slowest tick must fit.
    race_seconds: Option<f64>,
    /// It is found last, when the weakest mode is known.
    stress: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// In the order of the modes. It is empty if the level has no spawners to scale.
    pub each: Vec<ModeLimit>,
    /// A crowd at which the weakest mode stutters. It is smaller if the next mode would be too
    /// slow for that crowd.
    pub stress: Option<u32>,
}

/// How many mobs a mode can run at 60 ticks a second, without drawing.
#[derive(Clone, Copy, Debug)]
pub struct ModeLimit {
    pub mode: Mode,
    pub mobs: u32,
    /// This crowd was fast enough, and no larger one was tried.
    pub more_than: bool,
    /// The search that was used after the mode's own search passed its memory budget.
    pub fell_back_to: Option<&'static str>,
}

/// Finds the limit of one mode. Each crowd is chosen from the times of the last two.
struct LimitFinder {
    tried: Vec<TimedCrowd>,
    /// The crowd to try next. When the finder is done, it is the answer.
    limit: ModeLimit,
    /// No larger crowd is tried.
    largest: u32,
    is_done: bool,
}

#[derive(Clone, Copy)]
struct TimedCrowd {
    mobs: f64,
    tick_ms: f64,
}

enum CrowdTrial {
    /// The replay asks for the crowd in the first tick.
    UsualTick(Box<Trial>, Replay),
    /// A race plays each tick several times, so another program cannot fake a spike.
    SlowestTick(Box<Race>),
}

impl Limit {
    pub fn new(setup: &Setup, modes: &[Mode], settings: Settings) -> Self {
        let modes = if setup.level.can_scale() { modes } else { &[] };
        Self {
            setup: Setup { mobs: Some(0), ..setup.clone() },
            settings,
            finders: modes.iter().copied().map(LimitFinder::new).collect(),
            playing: None,
            race_seconds: None,
            stress: None,
        }
    }

    /// Looks for the crowd with no stutter at all. Each crowd then takes about `seconds`.
    pub fn judge_by_slowest_tick(&mut self, seconds: f64) {
        self.race_seconds = Some(seconds);
        for finder in &mut self.finders {
            finder.limit.mobs = FIRST_RACED_CROWD;
        }
        self.stop_at(LARGEST_RACED_CROWD);
    }

    /// Tries no crowd above this.
    pub fn stop_at(&mut self, mobs: u32) {
        for finder in &mut self.finders {
            finder.largest = finder.largest.min(mobs.max(1));
            finder.limit.mobs = finder.limit.mobs.min(finder.largest);
        }
    }

    /// Works for about `budget_ms`, and for at least one tick.
    pub fn advance(&mut self, budget_ms: f64) {
        let start = clock::now();
        while !self.is_done() {
            match self.finders.iter().position(|finder| !finder.is_done) {
                Some(finder) => self.play_tick(finder),
                None => self.stress = self.find_stress(),
            }
            if clock::ms_since(start) >= budget_ms {
                break;
            }
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_done() {
            return 1.0;
        }
        let done: f32 = self.finders.iter().map(LimitFinder::progress).sum();
        // The stress count is one more step.
        done / (self.finders.len() + 1) as f32
    }

    pub fn result(&self) -> Option<Limits> {
        self.is_done().then(|| Limits { each: self.mode_limits(), stress: self.stress })
    }

    fn is_done(&self) -> bool {
        self.finders.is_empty() || self.stress.is_some()
    }

    fn mode_limits(&self) -> Vec<ModeLimit> {
        self.finders.iter().map(|finder| finder.limit).collect()
    }

    fn play_tick(&mut self, finder: usize) {
        let finder = &mut self.finders[finder];
        let trial = self.playing.get_or_insert_with(|| match self.race_seconds {
            Some(seconds) => finder.next_race(&self.setup, self.settings, seconds),
            None => finder.next_trial(&self.setup, self.settings),
        });
        if let Some((played, ms)) = trial.play_tick() {
            finder.note_fallback(played);
            finder.choose_next_crowd(ms);
            self.playing = None;
        }
    }

    fn find_stress(&self) -> Option<u32> {
        let limits = self.mode_limits();
        let weakest = limits.iter().min_by_key(|limit| limit.mobs)?;
        // The limit was measured, so it overrules a forecast that is below it.
        let mut mobs = stutter_crowd(&self.setup, weakest.mode, self.settings).max(weakest.mobs);
        for limit in &limits {
            let still_smooth = limit.mobs * 9 / 10;
            // No crowd shows a difference between two modes whose limits are almost equal.
            let is_clearly_stronger = still_smooth > weakest.mobs * 5 / 4;
            if is_clearly_stronger {
                mobs = mobs.min(still_smooth);
            }
        }
        Some(two_figures(mobs.into()))
    }
}

impl CrowdTrial {
    /// At its end, returns the mode that was played, and the time that must fit.
    fn play_tick(&mut self) -> Option<(Mode, f64)> {
        match self {
            Self::UsualTick(trial, replay) => {
                trial.step(replay).then(|| (trial.sandbox.mode(), trial.tick_ms().median))
            }
            Self::SlowestTick(race) => {
                race.advance(0.0);
                let times = race.times()?[0];
                Some((times.ended_as, times.spikes()[0].ms))
            }
        }
    }
}

impl LimitFinder {
    fn new(mode: Mode) -> Self {
        let limit = ModeLimit { mode, mobs: FIRST_CROWD, more_than: false, fell_back_to: None };
        Self { tried: Vec::new(), limit, largest: largest_crowd(), is_done: false }
    }

    fn progress(&self) -> f32 {
        if self.is_done { 1.0 } else { PROGRESS_PER_TRIAL * self.tried.len() as f32 }
    }

    /// The crowd spawns over several ticks, as in the game, so that no single tick has to index
    /// all of it. Mobs need a second or two to spread out and meet, and cost less until then.
    fn next_trial(&self, setup: &Setup, settings: Settings) -> CrowdTrial {
        let warm_up = TrialLength { ticks: ticks(2.0), ms: 1500.0 };
        let timed = TrialLength { ticks: 20, ms: 350.0 };
        let sandbox = Sandbox::headless(setup, self.limit.mode, settings);
        let replay = Replay::of([(0, Command::Mobs(self.limit.mobs).into())]);
        CrowdTrial::UsualTick(Box::new(Trial::new(sandbox, warm_up, timed)), replay)
    }

    fn next_race(&self, setup: &Setup, settings: Settings, seconds: f64) -> CrowdTrial {
        let mode = self.limit.mode;
        let setup = Setup { mobs: Some(self.limit.mobs), ..setup.clone() };
        let origin = Snapshot::start(&setup, mode, settings);
        let entrants = [Entrant { mode, settings }];
        let race = Race::steady(origin, &entrants, Script::Play, RaceRules::lasting(seconds));
        CrowdTrial::SlowestTick(Box::new(race))
    }

    fn note_fallback(&mut self, played: Mode) {
        let search = played.name(Technique::Search);
        let fell_back = search != self.limit.mode.name(Technique::Search);
        self.limit.fell_back_to = fell_back.then_some(search);
    }

    fn choose_next_crowd(&mut self, tick_ms: f64) {
        let mobs = f64::from(self.limit.mobs);
        let latest = TimedCrowd { mobs, tick_ms };
        let estimate = estimate_limit(self.tried.last(), latest).min(mobs * LARGEST_GROWTH);
        self.tried.push(latest);

        let largest = self.largest;
        let is_close = (1.0 / CLOSE_FACTOR..=CLOSE_FACTOR).contains(&(tick_ms / TICK_MS));
        let must_stop = self.limit.mobs >= largest || self.tried.len() >= MOST_TRIALS;
        self.is_done = is_close || must_stop;

        if must_stop && !is_close && tick_ms < TICK_MS {
            self.limit.more_than = true;
        } else if self.is_done {
            // An estimate beyond the largest crowd would outrank a faster mode that was stopped there.
            let most = largest.max(self.limit.mobs);
            self.limit.more_than = two_figures(estimate) >= most;
            self.limit.mobs = two_figures(estimate).min(most);
        } else if estimate == mobs * LARGEST_GROWTH {
            let at_least = f64::from(2 * FIRST_CROWD);
            self.limit.mobs = two_figures((mobs * CAREFUL_GROWTH).max(at_least)).min(largest);
        } else {
            self.limit.mobs = two_figures(estimate).min(largest);
        }
    }
}

/// Assumes that a tick costs the crowd to some power, and reads that power from two trials. It is
/// kept between linear and quadratic, so that noise cannot move the estimate far.
fn estimate_limit(earlier: Option<&TimedCrowd>, latest: TimedCrowd) -> f64 {
    const LINEAR: f64 = 1.0;
    const QUADRATIC: f64 = 2.0;
    let first = earlier.unwrap_or(&latest);
    let mut curve = CostCurve::through((first.mobs, first.tick_ms), (latest.mobs, latest.tick_ms));
    // One crowd alone gives no power.
    curve.power =
        if curve.power.is_finite() { curve.power.clamp(LINEAR, QUADRATIC) } else { QUADRATIC };
    curve.most_within(TICK_MS).into()
}

/// Such as `naive misses 60 ticks a second at about 4100 mobs`.
impl fmt::Display for ModeLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, mobs, .. } = self;
        if self.more_than {
            write!(f, "{mode} keeps 60 ticks a second with more than {mobs} mobs")?;
        } else {
            write!(f, "{mode} misses 60 ticks a second at about {mobs} mobs")?;
        }
        if let Some(fallback) = self.fell_back_to {
            let own_search = mode.name(Technique::Search);
            write!(f, " (with search={fallback}: {own_search} passed its memory budget)")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit of a mode whose tick takes a microsecond for each mob.
    fn limit_up_to(largest: u32) -> (u32, bool) {
        let mut finder = LimitFinder { largest, ..LimitFinder::new(Mode::MANAGED) };
        while !finder.is_done {
            finder.choose_next_crowd(f64::from(finder.limit.mobs) / 1000.0);
        }
        (finder.limit.mobs, finder.limit.more_than)
    }

    #[test]
    fn the_limit_is_where_a_tick_fills_a_frame() {
        assert_eq!(limit_up_to(400_000), (17_000, false));
        assert_eq!(limit_up_to(5555), (5555, true));
    }
}
