//! A world, the chosen variants and the probes: the one tick that the window, the command line,
//! the tests and the benchmarks all play.

use crate::content::{Cell, Point, Tick};
use crate::measure::{Counter, Phase, Sample, Stopwatch};
use crate::pose;
use crate::sim::*;
use crate::techniques::hover::{self, Cached, Decoded, Hover, Pixels};
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::search::Insight;
use crate::techniques::sound::{self, Request, Silent, Sound, Speaker, Voice};
use std::{any::Any, num::NonZeroUsize};

/// A game command, or something that only the sandbox needs and that the digest never sees.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Game(Command),
    Mode(Mode),
    Cursor(Option<Point>),
    Cache(NonZeroUsize),
}

pub struct Devices {
    pub pixels: Box<dyn Pixels>,
    pub speaker: Box<dyn Speaker>,
}

impl Devices {
    pub fn headless() -> Self {
        Self { pixels: Box::new(Decoded::default()), speaker: Box::new(Silent::default()) }
    }
}

pub struct Sandbox {
    pub world: World,
    pub nearby: Nearby,
    pub cursor: Option<Point>,
    /// Without one, the player listens, or else the map's centre.
    pub listener: Option<Point>,
    /// The mob under the cursor, whether or not its label may show.
    pub hovered: Option<Id>,
    /// What the user should be told. Whoever shows them takes them.
    pub notices: Vec<String>,
    mode: Mode,
    settings: Settings,
    devices: Devices,
    search: Box<dyn Search>,
    hover: Box<dyn Hover>,
    sound: Box<dyn Sound>,
    paths: Box<dyn Paths>,
    packets: Box<dyn Packets>,
    /// All that was measured since it was last taken.
    sample: Sample,
    requests: Vec<Request>,
    candidates: Vec<(i32, Slot)>,
}

impl Sandbox {
    pub fn new(world: World, mode: Mode, settings: Settings, mut devices: Devices) -> Self {
        devices.pixels.prepare(&world.level);
        let mut sandbox = Self {
            nearby: Nearby::of(&world),
            cursor: None,
            listener: None,
            hovered: None,
            notices: Vec::new(),
            search: (mode.search.make)(settings),
            hover: (mode.hover.make)(settings),
            sound: (mode.sound.make)(settings),
            paths: (mode.paths.make)(settings),
            packets: (mode.packets.make)(settings),
            sample: Sample::default(),
            requests: Vec::new(),
            candidates: Vec::new(),
            world,
            mode,
            settings,
            devices,
        };
        sandbox.paths.fit(&[], sandbox.world.mobs.len(), &sandbox.world.map);
        sandbox
    }

    pub fn headless(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        Self::new(World::new(setup), mode, settings, Devices::headless())
    }

    /// A copy of this very moment that plays on under `mode`.
    pub fn fork(&self, mode: Mode, devices: Devices) -> Self {
        let mut fork = Self::new(self.world.clone(), mode, self.settings, devices);
        (fork.cursor, fork.listener) = (self.cursor, self.listener);
        hand_over_routes(&*self.paths, &mut *fork.paths, &self.world);
        fork.introduce_cast();
        fork
    }

    pub fn tick(&mut self, inputs: &[Input]) {
        inputs.iter().for_each(|input| self.adjust(input));
        let (scope, world, sample) = (self.world.scope, &mut self.world, &mut self.sample);
        let mut watch = Stopwatch::start();

        world.obey(inputs.iter().filter_map(Input::command));
        world.run_spawners();
        world.decide();
        watch.lap(Phase::Decide, sample);
        world.act(&mut *self.packets, &mut sample.counters);
        watch.lap(Phase::Packets, sample);
        world.plan_routes(&mut *self.paths, &mut sample.counters);
        watch.lap(Phase::Paths, sample);
        world.walk();
        self.nearby.update(world);
        self.candidates.reserve(world.mobs.len().saturating_sub(self.candidates.len()));
        self.requests.reserve(world.events.capacity().saturating_sub(self.requests.len()));
        watch.lap(Phase::Walk, sample);
        world.follow_routes(&mut *self.paths);
        watch.lap(Phase::Paths, sample);
        self.look(scope);
        watch.lap(Phase::Search, &mut self.sample);
        self.make_sound();
        watch.lap(Phase::Sound, &mut self.sample);
        self.pass_on_news();

        self.world.tick += 1;
        self.sample.ticks += 1;
    }

    /// Finds the mob under the cursor, as drawn at `blend` of the way between the last two ticks.
    /// The window asks once a frame, even while paused.
    pub fn point(&mut self, blend: f32) {
        let Some(cursor) = self.cursor else {
            self.hovered = None;
            return;
        };
        let mut watch = Stopwatch::start();
        let (pixels, counters) = (&mut *self.devices.pixels, &mut self.sample.counters);
        let slot = hover::mob_under(
            &self.world,
            &self.nearby,
            (cursor, blend),
            &mut self.candidates,
            |graphic, texel| self.hover.is_hit(graphic, texel, pixels, counters),
        );
        self.hovered = slot.map(|slot| self.world.mobs.id[slot]);
        watch.lap(Phase::Hover, &mut self.sample);
    }

    /// What a headless run does for each tick.
    pub fn step(&mut self, inputs: &[Input]) -> Sample {
        self.tick(inputs);
        self.point(1.0);
        self.take_sample()
    }

    pub fn take_sample(&mut self) -> Sample {
        self.hover.report(&mut self.sample.counters);
        self.sample.counters[Counter::Voices] = self.sound.voices().len() as u64;
        std::mem::take(&mut self.sample)
    }

    /// Applies an input that needs no tick; a game command is left for [`Self::tick`].
    pub fn adjust(&mut self, input: &Input) {
        match *input {
            Input::Game(_) => {}
            Input::Mode(mode) => self.switch(mode),
            Input::Cursor(cursor) => self.cursor = cursor,
            Input::Cache(capacity) => {
                self.settings.cache = capacity;
                if let Some(cache) = (&mut *self.hover as &mut dyn Any).downcast_mut::<Cached>() {
                    cache.resize(capacity, &mut self.sample.counters);
                }
            }
        }
    }

    /// Builds each variant that differs from the world as it is, and charges it for that.
    fn switch(&mut self, mode: Mode) {
        use crate::measure::Technique::*;
        for technique in std::mem::replace(&mut self.mode, mode).differences(mode) {
            let mut watch = Stopwatch::start();
            match technique {
                Search => self.search = (mode.search.make)(self.settings),
                Packets => self.packets = (mode.packets.make)(self.settings),
                Hover => {
                    self.hover = (mode.hover.make)(self.settings);
                    self.introduce_cast();
                }
                Sound => {
                    self.devices.speaker.free_all();
                    self.sound = (mode.sound.make)(self.settings);
                }
                Paths => {
                    let old = std::mem::replace(&mut self.paths, (mode.paths.make)(self.settings));
                    hand_over_routes(&*old, &mut *self.paths, &self.world);
                }
            }
            watch.lap(technique.phase(), &mut self.sample);
        }
    }

    fn look(&mut self, scope_before: Scope) {
        // Under another scope the search is not called, and misses events.
        if self.world.changes.reset || self.world.scope != scope_before {
            self.search = (self.mode.search.make)(self.settings);
        }
        while let Err(OverBudget { megabytes }) =
            self.world.look(&mut *self.search, &mut self.sample.counters)
        {
            let (name, fallback, mobs) =
                (self.mode.search.name, Mode::FALLBACK_SEARCH, self.world.mob_count());
            self.notices.push(format!(
                "search={name} would pass its memory budget of {megabytes} MB with {mobs} mobs this close together; \
                 switched to search={}. The game is the same.",
                fallback.name
            ));
            self.mode.search = fallback;
            self.search = (fallback.make)(self.settings);
        }
    }

    fn make_sound(&mut self) {
        let (world, speaker) = (&self.world, &mut *self.devices.speaker);
        if world.changes.reset {
            speaker.silence();
        }
        let player = world.mobs.player().map(|player| world.mobs.position[player]);
        sound::gather(
            world,
            self.listener.or(player).unwrap_or(world.map.area().centre()),
            &mut self.requests,
        );
        self.sample.counters[Counter::Requested] += self.requests.len() as u64;
        self.sound.play(&self.requests, world.tick, speaker, &mut self.sample.counters);
        speaker.flush();
    }

    /// Passes on the rare events: a new map, a first appearance, a refused command.
    fn pass_on_news(&mut self) {
        let world = &self.world;
        if world.changes.reset {
            self.devices.pixels.prepare(&world.level);
            self.hover.change_map(&world.level.graphics());
        }
        for event in &world.events {
            match *event {
                Event::Debut(species) => {
                    let mut watch = Stopwatch::start();
                    self.hover
                        .appear(&world.level.species(species).graphic, &mut self.sample.counters);
                    watch.lap(Phase::Hover, &mut self.sample);
                }
                Event::Refused(reason) => self
                    .notices
                    .push(format!("tick {}: a command was refused: {reason}", world.tick)),
                _ => {}
            }
        }
    }

    /// Tells a new hover variant who is here. Before the first tick, the events will.
    fn introduce_cast(&mut self) {
        for &species in self.world.cast.iter().filter(|_| self.world.tick > 0) {
            self.hover
                .appear(&self.world.level.species(species).graphic, &mut self.sample.counters);
        }
    }
}

/// Looking inside, for reports, the inspector and the overlays.
impl Sandbox {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn now(&self) -> Tick {
        self.world.tick
    }

    /// The mob whose label shows.
    pub fn labelled(&self) -> Option<Slot> {
        self.world.mobs.find(self.hovered?).filter(|&slot| pose::may_show_label(&self.world, slot))
    }

    /// The steps that a walker has still to take after the one in progress.
    pub fn route(&self, slot: Slot) -> &[Cell] {
        if self.world.mobs.mind[slot].goal.is_some() && self.world.mobs.is_walking(slot) {
            self.paths.remaining(slot)
        } else {
            &[]
        }
    }

    pub fn insight(&self) -> Insight<'_> {
        Insight::new(&*self.search, self.world.scene())
    }

    pub fn cache(&self) -> Option<&Cached> {
        (&*self.hover as &dyn Any).downcast_ref()
    }

    pub fn paths(&self) -> &dyn Paths {
        &*self.paths
    }

    pub fn voices(&self) -> &[Voice] {
        self.sound.voices()
    }

    /// The sounds that the last tick asked for.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}

impl Input {
    pub fn command(&self) -> Option<&Command> {
        if let Self::Game(command) = self { Some(command) } else { None }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

fn hand_over_routes(from: &dyn Paths, to: &mut dyn Paths, world: &World) {
    to.fit(&[], world.mobs.len(), &world.map);
    world.mobs.slots().for_each(|slot| to.adopt(slot, from.remaining(slot)));
}
