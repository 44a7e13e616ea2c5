//! Plays at random for hours of game time, to find leaks and rare differences between modes.
//!
//! The memory that a game holds depends on its map and mode. So the soak is cut into periods. Each
//! ends by reloading the pack and returning to the first map and mode, and then memory is read.

use crate::content::{Clip, Image, Level, Problems, TICKS_PER_SECOND, Tick, limits, ticks};
use crate::lab::{RandomPlay, WorldChoice};
use crate::measure::allocations;
use crate::sandbox::{Devices, Input, Sandbox, Snapshot};
use crate::sim::{Command, Event};
use crate::techniques::hover::{Decoded, Pixels};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::sound::{Request, Silent, SoundId, Speaker};
use serde::Serialize;
use std::{cell::Cell, fmt, rc::Rc};

const PERIODS: usize = 24;
/// A fork begins this often, and is compared on every tick of its life.
const FORK_EVERY: Tick = ticks(10.0);
const FORK_LIFE: Tick = ticks(1.0);
const PROGRESS_EVERY: Tick = ticks(5.0);
/// The readings may rise by this much in every quarter of the soak, and still count as flat.
const ALLOWED_BYTES: i64 = 32 * 1024;
const ALLOWED_SOUNDS: i64 = 16;

pub struct SoakTest {
    choice: WorldChoice,
    /// The mode and settings that each period begins with.
    first_mode: Mode,
    settings: Settings,
    period: Tick,
    play: RandomPlay,
    sandbox: Sandbox,
    fork: Option<Sandbox>,
    live_sounds: Rc<Cell<usize>>,
    most_sounds: usize,
    log: SoakLog,
}

#[derive(Default, Serialize)]
pub struct SoakLog {
    version: u32,
    seed: u64,
    ticks: Tick,
    map_changes: u32,
    switches: u32,
    forks: u32,
    reloads: u32,
    readings: Vec<SoakReading>,
    /// It is empty if the soak passed.
    pub faults: Vec<String>,
}

#[derive(Serialize)]
struct SoakReading {
    tick: Tick,
    /// On the heap, back on the first map.
    bytes_held: i64,
    /// The most sound objects that the speaker held at once since the last reading.
    most_sounds: i64,
}

impl SoakTest {
    pub fn new(
        choice: &WorldChoice,
        mode: Mode,
        settings: Settings,
        registry: &Registry,
        length: Tick,
    ) -> Result<Self, Problems> {
        let setup = choice.open()?;
        // The soak may warp to any level, so a broken one is reported before it starts.
        for name in setup.pack.level_names() {
            setup.pack.level(name)?;
        }
        let live_sounds = Rc::new(Cell::new(0));
        let speaker = CountingSpeaker { silent: Silent::default(), live: live_sounds.clone() };
        let devices =
            Devices { pixels: Box::new(OneMapPixels::default()), speaker: Box::new(speaker) };
        // With all its capacity from the start, this list does not look like a leak.
        let readings = Vec::with_capacity(PERIODS);
        Ok(Self {
            choice: choice.clone(),
            first_mode: mode,
            settings,
            period: length.div_ceil(PERIODS as Tick),
            play: RandomPlay::new(setup.seed, registry),
            sandbox: Sandbox::resume(Snapshot::start(&setup, mode, settings), devices),
            fork: None,
            live_sounds,
            most_sounds: 0,
            log: SoakLog {
                version: limits::REPORT_VERSION,
                seed: setup.seed,
                readings,
                ..SoakLog::default()
            },
        })
    }

    /// Plays to the end, or to the first fault. `progress` is called with the share that is done.
    pub fn run(mut self, progress: &mut dyn FnMut(f32)) -> Result<SoakLog, Problems> {
        while self.log.readings.len() < PERIODS && self.log.faults.is_empty() {
            let now = self.sandbox.now();
            if now.is_multiple_of(PROGRESS_EVERY) {
                progress(now as f32 / (self.period as f32 * PERIODS as f32));
            }
            let mut inputs = self.play.inputs(&self.sandbox);
            if (now + 1).is_multiple_of(self.period) {
                self.return_to_start(&mut inputs)?;
                self.tick(inputs);
                self.take_reading();
            } else {
                self.start_or_end_fork();
                self.tick(inputs);
            }
        }
        if self.log.faults.is_empty() {
            self.log.check_for_leaks();
        }
        Ok(self.log)
    }

    fn start_or_end_fork(&mut self) {
        match self.sandbox.now() % FORK_EVERY {
            0 => {
                let mode = self.play.another_mode(self.sandbox.mode()).unwrap_or(Mode::NAIVE);
                self.fork = Some(self.sandbox.fork(mode, Devices::headless()));
                self.log.forks += 1;
            }
            FORK_LIFE => self.fork = None,
            _ => {}
        }
    }

    fn tick(&mut self, inputs: Vec<Input>) {
        let now = self.sandbox.now();
        let mode_before = self.sandbox.mode();
        self.sandbox.step(&inputs);
        self.sandbox.notices.clear();

        self.log.ticks += 1;
        let entered = self.sandbox.world.events.iter().any(|event| matches!(event, Event::Entered));
        if entered && now > 0 {
            self.log.map_changes += 1;
        }
        if self.sandbox.mode() != mode_before {
            self.log.switches += 1;
        }
        self.check_sounds(now);
        self.check_fork(now, inputs);
    }

    fn check_sounds(&mut self, now: Tick) {
        let live = self.live_sounds.get();
        let voices = self.sandbox.voices().len();
        self.most_sounds = self.most_sounds.max(live);
        if live != voices {
            self.log
                .faults
                .push(format!("tick {now}: {live} sounds are alive for {voices} voices"));
        }
    }

    /// The fork plays the same inputs in its own mode, and must reach the same world.
    fn check_fork(&mut self, now: Tick, mut inputs: Vec<Input>) {
        let Some(fork) = &mut self.fork else { return };
        inputs.retain(|input| !matches!(input, Input::Mode(_)));
        fork.step(&inputs);
        let sandbox = &self.sandbox;
        if fork.world.digest() != sandbox.world.digest() || fork.hovered != sandbox.hovered {
            self.log.faults.push(format!(
                "tick {now}, on {}: a fork under {} disagrees with {}",
                sandbox.world.level.key,
                fork.mode(),
                sandbox.mode()
            ));
        }
    }

    /// The sandbox is kept. Dropping it would also free what it has leaked, and hide the leak.
    fn return_to_start(&mut self, inputs: &mut Vec<Input>) -> Result<(), Problems> {
        self.fork = None;
        self.sandbox.world.setup = self.choice.open()?;
        self.log.reloads += 1;
        inputs.extend([
            // These two modes share no variant, so every technique is built again.
            Input::Mode(Mode::NAIVE),
            Input::Mode(Mode::TUNED),
            Input::Mode(self.first_mode),
            Input::Cursor(None),
            Input::Cache(self.settings.cache),
            Command::Restart.into(),
        ]);
        Ok(())
    }

    fn take_reading(&mut self) {
        self.log.readings.push(SoakReading {
            tick: self.sandbox.now(),
            bytes_held: allocations::so_far().in_use(),
            most_sounds: std::mem::take(&mut self.most_sounds) as i64,
        });
    }
}

impl SoakLog {
    fn rise_of(&self, value: fn(&SoakReading) -> i64) -> i64 {
        let values: Vec<i64> = self.readings.iter().map(value).collect();
        rise(&values)
    }

    fn check_for_leaks(&mut self) {
        let bytes = self.rise_of(|reading| reading.bytes_held);
        if bytes > ALLOWED_BYTES {
            self.faults.push(format!(
                "the memory held is not flat: it rose by {} kB or more in every quarter",
                bytes / 1024
            ));
        }
        let sounds = self.rise_of(|reading| reading.most_sounds);
        if sounds > ALLOWED_SOUNDS {
            self.faults.push(format!(
                "the live sounds are not flat: they rose by {sounds} or more in every quarter"
            ));
        }
    }
}

/// Takes the lowest reading of each quarter, and returns the smallest step from one to the next.
/// A leak rises at every step. Noise does not, and nor does a buffer that grew once.
pub fn rise(readings: &[i64]) -> i64 {
    let quarters = readings.chunks(readings.len() / 4);
    let lowest: Vec<&i64> = quarters.filter_map(|quarter| quarter.iter().min()).collect();
    lowest.array_windows().map(|&[earlier, later]| later - earlier).min().unwrap_or(0)
}

impl fmt::Display for SoakLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:>10}{:>12}{:>14}", "game time", "kB held", "most sounds")?;
        for SoakReading { tick, bytes_held, most_sounds } in &self.readings {
            let seconds = tick / TICKS_PER_SECOND;
            let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            writeln!(f, "{time:>10}{:>12}{most_sounds:>14}", bytes_held.div_euclid(1024))?;
        }
        let Self { seed, ticks, map_changes, switches, forks, reloads, .. } = self;
        write!(
            f,
            "\nseed {seed}: {ticks} ticks, {map_changes} map changes, {switches} switches, \
             {forks} forks, {reloads} reloads"
        )?;
        if self.faults.is_empty() {
            write!(f, "\nMemory and live sounds are flat, and every fork agreed.")?;
        }
        for fault in &self.faults {
            write!(f, "\nFAILED: {fault}")?;
        }
        Ok(())
    }
}

/// Replaces the GPU. It forgets its images at each new map, so that they do not look like a leak.
#[derive(Default)]
struct OneMapPixels(Decoded);

impl Pixels for OneMapPixels {
    fn prepare(&mut self, _: &Level) {
        self.0 = Decoded::default();
    }

    fn alpha(&mut self, image: &Image, x: u32, y: u32) -> u8 {
        self.0.alpha(image, x, y)
    }
}

/// Replaces the mixer, and counts the sounds that it holds.
struct CountingSpeaker {
    silent: Silent,
    live: Rc<Cell<usize>>,
}

impl Speaker for CountingSpeaker {
    fn create(&mut self, clip: &Clip) -> SoundId {
        self.live.update(|live| live + 1);
        self.silent.create(clip)
    }

    fn play(&mut self, sound: SoundId, request: &Request) {
        self.silent.play(sound, request);
    }

    fn free(&mut self, sound: SoundId) {
        self.live.update(|live| live.wrapping_sub(1));
        self.silent.free(sound);
    }

    fn free_all(&mut self) {
        self.live.set(0);
        self.silent.free_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{OverBudget, Search, Sight};
    use crate::techniques::search::{NaiveSearch, SearchVariant};
    use crate::techniques::{ActiveVariants, Technique, Variant};

    /// Soaks a small crowd for half a minute, with this search on offer and in the first mode.
    fn faults_with(install: fn(&mut ActiveVariants, Settings)) -> Vec<String> {
        let search =
            Box::leak(Box::new(Variant { name: "faulty", summary: "", sources: &[], install }));
        let choice = WorldChoice { mobs: Some(40), ..WorldChoice::default() };
        let mode = Mode::OPTIMIZED.with(Technique::Search, search);
        let soak =
            SoakTest::new(&choice, mode, Settings::default(), &Registry::default(), ticks(30.0))
                .unwrap();
        soak.run(&mut |_| ()).unwrap().faults
    }

    #[test]
    fn a_search_that_leaks_is_found() {
        let faults = faults_with(|active, _| {
            std::hint::black_box(vec![1_u8; 40_000].leak());
            active.search = Box::new(NaiveSearch);
        });
        assert!(faults.len() == 1 && faults[0].contains("memory held is not flat"), "{faults:?}");
    }

    #[test]
    fn a_search_that_overlooks_half_the_crowd_is_found_by_a_fork() {
        struct SkipsHalf;
        impl SearchVariant for SkipsHalf {}
        impl Search for SkipsHalf {
            fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
                let scene = sight.scene();
                sight.gaze(|gaze| {
                    for other in scene.slots().step_by(2) {
                        gaze.consider(other);
                    }
                });
                Ok(())
            }
        }
        let faults = faults_with(|active, _| active.search = Box::new(SkipsHalf));
        assert!(faults.len() == 1 && faults[0].contains("disagrees"), "{faults:?}");
    }

    #[test]
    fn only_a_steady_increase_counts_as_a_rise() {
        assert_eq!(rise(&[1, 1, 1, 1, 1, 1, 90, 90]), 0);
        assert_eq!(rise(&[5, 9, 4, 6, 5, 30, 40, 6]), -1);
        assert_eq!(rise(&[1, 20, 3, 4, 50, 5, 7, 8]), 2);
    }
}
