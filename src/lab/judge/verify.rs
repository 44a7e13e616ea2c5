//! Checks that a variant changes the cost and never the game. One world is played under the naive
//! mode and under other modes, and they are compared after every tick.

use super::difference::{cache_mistake, first_difference};
use super::fault::{Fault, Mistake};
use super::listener::Listener;
use super::watchdog::Turn;
use super::{decoding, watchdog};
use crate::content::{Point, Tick};
use crate::lab::{Recorder, Replay};
use crate::measure::{Counter, Sample, allocations};
use crate::pose::Pose;
use crate::sandbox::{Devices, Input, Notice, Sandbox, Snapshot};
use crate::sim::{Packets, Random, Scope, Setup};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::{ActiveVariants, Technique};
use strum::IntoEnumIterator;

/// On average.
const SWITCH_EVERY: Tick = 5;
const RESTART_EVERY: Tick = 25;
/// The cursor lands up to this many cells from a sprite's centre, so it also misses.
const CURSOR_SCATTER: f32 = 0.6;
/// A mode is stopped when it has taken this long, and this many times the reference's time as well.
const PATIENCE_MS: f64 = 10_000.0;
const PATIENCE_FACTOR: f64 = 30.0;

pub struct Verification {
    /// It starts under the naive mode.
    pub reference: Sandbox,
    pub tested_modes: Vec<TestedMode>,
    /// The name of the hard scene, if it is one.
    pub scene: Option<&'static str>,
    /// Now and then each tested mode gets new variants, as after a switch or a seek.
    pub restarts: bool,
    setup: Setup,
    replay: Replay,
    /// If the replay has no cursor, one jumps from mob to mob, so that hover is checked too.
    moves_cursor: bool,
    /// All the inputs so far, but for the modes.
    pub played: Replay,
    /// The sum of the reference's ticks in which mobs looked for everyone.
    searched: Sample,
    total: Sample,
    random: Random,
}

pub struct TestedMode {
    pub name: String,
    pub sandbox: Sandbox,
    pub listener: Listener,
    /// The sum of its ticks.
    pub total: Sample,
    /// How many more bytes its whole game holds than at the start.
    pub bytes_held: i64,
    mode: Mode,
    /// With these variants, it switches at random.
    choices: Option<Registry>,
    switches: Replay,
    /// A second instance of its packets variant.
    decoder: Option<Box<dyn Packets>>,
    ms_left: f64,
}

impl Verification {
    /// Checks `modes`. Without any, it checks each variant of `registry`, and random switching.
    pub fn new(
        setup: &Setup,
        replay: &Replay,
        modes: &[Mode],
        settings: Settings,
        registry: &Registry,
    ) -> Self {
        let tested = |mode| TestedMode::new(setup, mode, settings);
        let mut tested_modes: Vec<TestedMode> = modes.iter().copied().map(tested).collect();
        if modes.is_empty() {
            tested_modes.extend(a_mode_for_each_variant(registry).into_iter().map(tested));
            let name = "random switching".to_owned();
            let choices = Some(registry.clone());
            tested_modes.push(TestedMode { name, choices, ..tested(Mode::OPTIMIZED) });
        }
        Self {
            reference: Sandbox::headless(setup, Mode::NAIVE, settings),
            tested_modes,
            scene: None,
            restarts: false,
            setup: setup.clone(),
            replay: replay.without_modes(),
            moves_cursor: !replay.has(|input| matches!(input, Input::Cursor(_))),
            played: Replay::default(),
            searched: Sample::default(),
            total: Sample::default(),
            random: Random(setup.seed),
        }
    }

    /// Plays one tick in every sandbox.
    pub fn step(&mut self) -> Result<(), Fault> {
        let tick = self.reference.now();
        let mut inputs = self.replay.at(tick).to_vec();
        if self.moves_cursor {
            inputs.push(Input::Cursor(self.point_at_someone()));
        }
        for input in &inputs {
            self.played.push(tick, input.clone());
        }
        let sample = self.reference.step(&inputs);
        self.total += &sample;
        if self.reference.world.scope == Scope::Everyone {
            self.searched += &sample;
        }

        let is_restart = self.restarts && self.random.one_in(RESTART_EVERY);
        for tested in &mut self.tested_modes {
            tested.choose_switches(tick, is_restart, &mut self.random);
            let ms_left = tested.ms_left + PATIENCE_FACTOR * sample.tick_cost().ms;
            let mut turn = Turn {
                scene: self.scene,
                tick,
                mode: tested.mode,
                ms_left,
                bytes_held: tested.bytes_held,
            };
            let outcome =
                watchdog::guard(&mut turn, || tested.step(&inputs, &self.reference, &sample));
            tested.ms_left = turn.ms_left;
            if let Err(mistake) = outcome.flatten() {
                return Err(Fault { tick, mode: tested.description(), mistake });
            }
        }
        Ok(())
    }

    /// Call it at the end. A variant of your own that had nothing to do has proved nothing.
    pub fn check_that_all_ran(&self) -> Result<(), Fault> {
        for tested in &self.tested_modes {
            for technique in Technique::iter() {
                if tested.mode.is_added(technique) && !self.has_used(technique) {
                    let part = format!("{}={}", technique.key(), tested.mode.name(technique));
                    let mistake =
                        Mistake::new(format!("{part} never ran: this game does not use it."));
                    return Err(Fault {
                        tick: self.reference.now() - 1,
                        mode: tested.description(),
                        mistake,
                    });
                }
            }
        }
        Ok(())
    }

    /// The text of a replay that repeats a fault of this verification.
    pub fn replay_of(&self, fault: &Fault) -> String {
        let failed = self.tested_modes.iter().find(|tested| tested.description() == fault.mode);
        let mut recorder = Recorder::new(&self.setup);
        for tick in 0..=fault.tick {
            let switches = failed.map_or(&[][..], |tested| tested.switches.at(tick));
            for input in switches.iter().chain(self.played.at(tick)) {
                recorder.record(tick, input);
            }
        }
        recorder.finished(fault.tick + 1)
    }

    fn has_used(&self, technique: Technique) -> bool {
        let work = match technique {
            Technique::Search => self.searched.counters[Counter::Checks],
            Technique::Hover => self.total.counters[Counter::Readbacks],
            Technique::Sound => self.total.counters[Counter::Requested],
            Technique::Paths => self.total.counters[Counter::Searches],
            Technique::Packets => self.total.counters[Counter::Decoded],
            Technique::Collector => self.total.counters[Counter::Collections],
        };
        work > 0
    }

    fn point_at_someone(&mut self) -> Option<Point> {
        let world = &self.reference.world;
        let id = *self.random.pick(&world.mobs.id)?;
        let slot = world.mobs.find(id)?;
        Some(Pose::of(world, slot, 1.0).area.centre() + self.random.in_disc(CURSOR_SCATTER))
    }
}

/// The optimized mode, every mode that differs from it in one variant, both collectors, and `tuned`.
fn a_mode_for_each_variant(registry: &Registry) -> Vec<Mode> {
    let mut modes = Vec::new();
    for technique in Technique::iter() {
        for mode in registry.choices(Mode::OPTIMIZED, technique) {
            if !modes.contains(&mode) {
                modes.push(mode);
            }
        }
    }
    modes.extend(registry.choices(Mode::MANAGED, Technique::Collector));
    modes.push(Mode::TUNED);
    modes
}

impl TestedMode {
    /// It switches to `mode` in its first tick, where the watchdog guards the constructors too.
    fn new(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        let listener = Listener::default();
        let devices = Devices { speaker: listener.speaker(), ..Devices::headless() };
        Self {
            name: mode.to_string(),
            sandbox: Sandbox::resume(Snapshot::start(setup, Mode::NAIVE, settings), devices),
            listener,
            total: Sample::default(),
            bytes_held: 0,
            mode,
            choices: None,
            switches: Replay::of([(0, Input::Mode(mode))]),
            decoder: None,
            ms_left: PATIENCE_MS,
        }
    }

    fn choose_switches(&mut self, tick: Tick, is_restart: bool, random: &mut Random) {
        let techniques: Vec<Technique> = Technique::with_collector().collect();
        if let Some(registry) = &self.choices
            && random.one_in(SWITCH_EVERY)
            && let Some(&technique) = random.pick(&techniques)
            && let Some(&mode) = random.pick(&registry.choices(self.mode, technique))
        {
            self.mode = mode;
            self.switches.push(tick, Input::Mode(mode));
        } else if is_restart {
            self.switches.push(tick, Input::Mode(Mode::NAIVE));
            self.switches.push(tick, Input::Mode(self.mode));
        }
    }

    /// `naive` has played this tick already, and `naive_sample` is what that cost.
    fn step(
        &mut self,
        inputs: &[Input],
        naive: &Sandbox,
        naive_sample: &Sample,
    ) -> Result<(), Mistake> {
        let settings = self.sandbox.settings();
        let decoder =
            self.decoder.get_or_insert_with(|| ActiveVariants::new(self.mode, settings).packets);
        decoding::check(&mut **decoder, &naive.world.orders)?;

        let before = allocations::so_far();
        for switch in self.switches.at(self.sandbox.now()) {
            self.sandbox.adjust(switch);
        }
        let sample = self.sandbox.step(inputs);
        self.bytes_held += (allocations::so_far() - before).in_use();
        self.total += &sample;

        let capacity = self.sandbox.settings().cache.get();
        let heard = self.listener.hear(&self.sandbox);
        // Naive sound has limits of its own, against a freeze. It is the measure, and not measured.
        let sound_mistake = heard.err().filter(|_| !self.mode.is_naive(Technique::Sound));
        let mistake = self
            .giving_up()
            .or_else(|| first_difference(naive, &self.sandbox))
            .or_else(|| cache_mistake(naive_sample, &sample, capacity))
            .or(sound_mistake);
        mistake.map_or(Ok(()), Err)
    }

    fn giving_up(&mut self) -> Option<Mistake> {
        if self.choices.is_some() {
            self.mode = self.sandbox.mode();
            return None;
        }
        self.sandbox.notices.iter().find_map(|notice| match notice {
            Notice::OverBudget { search, mobs, .. } => Some(Mistake::new(format!(
                "search={search} gave up: `look` returned `OverBudget`, with {mobs} mobs."
            ))),
            Notice::Refused { .. } => None,
        })
    }

    fn description(&self) -> String {
        match self.choices {
            Some(_) => format!("{} (by then {})", self.name, self.mode),
            None => self.name.clone(),
        }
    }
}
