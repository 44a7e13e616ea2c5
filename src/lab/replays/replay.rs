//! Reads and checks replays. A replay is played from its inputs, so it is the same in any mode.

use super::expectation::Expectation;
use crate::content::files::{self, Place};
use crate::content::schema::{Number, whole};
use crate::content::{
    Checksum, Document, Level, Pack, Point, Problems, Tick, ValueLocation, describe, limits,
    ron_options, suggestion, ticks,
};
use crate::lab::{WorldChoice, find_replay};
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Digest, Scope, Setup, World};
use crate::techniques::mode::{Mode, Registry, Settings};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{num::NonZeroUsize, sync::Arc};

/// The length of a replay that does not give one is at least this.
const SHORTEST_LENGTH: Tick = ticks(10.0);

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    version: Option<Number>,
    rules: Option<Number>,
    pack: Option<String>,
    level: Option<String>,
    seed: Option<ron::Value>,
    mobs: Option<Number>,
    scope: Option<Scope>,
    /// Each is read on its own, so that all the bad ones are reported.
    #[serde(default)]
    commands: Vec<(Number, Box<RawValue>)>,
    ticks: Option<Number>,
    /// The checksum of each file.
    #[serde(default)]
    files: BTreeMap<String, String>,
}

/// The lines that are not game commands, as they are written.
#[derive(Deserialize, Serialize)]
pub(crate) enum SandboxInput {
    Mode(String),
    Cursor(f32, f32),
    NoCursor,
    Cache(#[serde(with = "whole")] u32),
    Digest(String),
}

enum ReplayLine {
    Input(Input),
    Digest(Digest),
}

#[derive(Clone, Default)]
pub struct Replay {
    /// The tick of each of `inputs`, in rising order. The two lists are separate so that
    /// [`Self::at`] can return a slice.
    input_ticks: Vec<Tick>,
    inputs: Vec<Input>,
    /// How long the recording was, if it says.
    pub ticks: Option<Tick>,
    expectation: Expectation,
}

#[derive(Default)]
struct ReplayLines {
    entries: Vec<ReplayEntry>,
    digests: BTreeMap<Tick, Digest>,
}

/// An input from a file. It knows its place there, so that an error can point at it.
struct ReplayEntry {
    tick: Tick,
    input: Input,
    /// Its position in the list of commands.
    index: usize,
}

struct BadReplayInput {
    message: String,
    help: Option<String>,
}

impl Replay {
    /// Reads a replay or a bundle, and opens its world. `flags` override the world that it names.
    pub fn open(
        path: &Path,
        flags: &WorldChoice,
        registry: &Registry,
    ) -> Result<(Setup, Self), Problems> {
        let document = Document::read(&find_replay(path)?)?;
        let file: ReplayFile = document.parse()?;
        let root = document.root();

        let mut problems = Problems::default();
        let recorded = file.world_choice(&root);
        let setup = problems.ok_or_record(flags.clone().or(&recorded).open());
        if setup.is_none() && flags.level.is_none() && file.level.is_some() {
            root.at("level").error("this level cannot be played");
        }
        let lines = file.lines(&root, registry);
        if let Some(setup) = &setup {
            check_names(&lines.entries, setup, &root, &mut problems);
        }
        let mut replay = file.replay(lines, &root);
        if flags.overrides(&recorded) {
            replay.stop_checking();
        }

        problems.0.extend(document.problems().0);
        match setup {
            Some(setup) => problems.into_result((setup, replay)),
            None => Err(problems),
        }
    }

    /// Checks what can be checked of a replay without knowing its level.
    pub fn without_level(place: &Place, registry: &Registry) -> Result<Self, Problems> {
        let document = Document::read(place)?;
        let file: ReplayFile = document.parse()?;
        let root = document.root();
        // The choice is not needed, but reading it reports a bad version, seed or mob count.
        file.world_choice(&root);
        let replay = file.replay(file.lines(&root, registry), &root);
        document.problems().into_result(replay)
    }

    /// Inputs of one tick keep their order.
    pub fn of(timed: impl IntoIterator<Item = (Tick, Input)>) -> Self {
        let mut timed: Vec<(Tick, Input)> = timed.into_iter().collect();
        timed.sort_by_key(|(tick, _)| *tick);
        let (input_ticks, inputs) = timed.into_iter().unzip();
        Self { input_ticks, inputs, ..Self::default() }
    }

    /// `tick` is no earlier than that of the last input.
    pub fn push(&mut self, tick: Tick, input: Input) {
        self.input_ticks.push(tick);
        self.inputs.push(input);
    }

    /// Forgets the inputs from `tick` on.
    pub fn cut(&mut self, tick: Tick) {
        let kept = self.input_ticks.partition_point(|&other| other < tick);
        self.input_ticks.truncate(kept);
        self.inputs.truncate(kept);
    }

    pub fn at(&self, tick: Tick) -> &[Input] {
        let start = self.input_ticks.partition_point(|&other| other < tick);
        let end = self.input_ticks.partition_point(|&other| other <= tick);
        &self.inputs[start..end]
    }

    /// Every input with its tick, in the order of play.
    pub fn inputs(&self) -> impl Iterator<Item = (Tick, &Input)> {
        self.input_ticks.iter().copied().zip(&self.inputs)
    }

    /// What to tell the user if the replay has a digest for this tick, and `world` has another.
    /// It costs next to nothing on the other ticks.
    pub fn difference(&self, world: &World) -> Option<String> {
        self.expectation.difference(world)
    }

    /// Plays as far as it has digests, in the fastest mode, and returns the first difference.
    pub fn check(&self, setup: &Setup) -> Option<String> {
        let last_tick = self.last_checked_tick()?.min(self.length());
        let replay = self.without_modes();
        let mut sandbox = Sandbox::headless(setup, Mode::TUNED, Settings::default());
        for tick in 0..last_tick {
            sandbox.step(replay.at(tick));
            if let Some(difference) = replay.difference(&sandbox.world) {
                return Some(difference);
            }
        }
        None
    }

    /// The last tick for which [`Self::difference`] has a digest.
    fn last_checked_tick(&self) -> Option<Tick> {
        self.expectation.digests.keys().next_back().copied()
    }

    /// For a game that has left its recording, on purpose or not.
    pub fn stop_checking(&mut self) {
        self.expectation = Expectation::default();
    }

    /// What to tell the user if an image or a clip is not as it was recorded.
    pub fn media_warning(&self, pack: &Pack) -> Option<String> {
        self.expectation.media_warning(pack)
    }

    /// How many ticks to play if the user does not say.
    pub fn length(&self) -> Tick {
        let after_last_input = self.input_ticks.last().map_or(0, |last| last + 1);
        let last_line = after_last_input.max(self.last_checked_tick().unwrap_or(0));
        self.ticks.unwrap_or(last_line.max(SHORTEST_LENGTH))
    }

    pub fn has(&self, test: impl Fn(&Input) -> bool) -> bool {
        self.inputs.iter().any(test)
    }

    /// For an experiment that chooses the modes itself.
    pub fn without_modes(&self) -> Self {
        let kept = self.inputs().filter(|(_, input)| !matches!(input, Input::Mode(_)));
        let timed = kept.map(|(tick, input)| (tick, input.clone()));
        Self { ticks: self.ticks, expectation: self.expectation.clone(), ..Self::of(timed) }
    }
}

/// Each of these reports what is wrong to the document that `root` belongs to.
impl ReplayFile {
    /// The version of the rules that it was played by. By default that is its own version.
    fn rules(&self, root: &ValueLocation) -> u32 {
        let version = root.version(self.version);
        let location = root.at("rules");
        let rules = location.whole_number_or(self.rules, 1..=u32::MAX, version);
        if rules > limits::VERSION {
            let message = format!("this Throng does not know rules {rules}");
            location
                .report(|| location.problem(message).help("it needs a newer Throng".to_owned()));
        }
        rules
    }

    fn world_choice(&self, root: &ValueLocation) -> WorldChoice {
        WorldChoice {
            pack: locate_pack(self.pack.as_deref(), root.file()),
            level: self.level.as_ref().map(|level| locate_level(level, root.file())),
            mobs: self.mobs.map(|mobs| root.at("mobs").whole_number(mobs, 0..=limits::MOBS)),
            seed: self.seed.as_ref().map(|seed| read_seed(seed, &root.at("seed"))),
            scope: self.scope,
            rules: Some(self.rules(root)),
        }
    }

    fn lines(&self, root: &ValueLocation, registry: &Registry) -> ReplayLines {
        let mut lines = ReplayLines::default();
        for (index, (tick, text)) in self.commands.iter().enumerate() {
            let location = root.at("commands").at(index);
            let tick =
                location.at(0).called("a tick").whole_number(*tick, 0..=limits::REPLAY_TICKS);
            match read_line(text.get_ron(), registry) {
                Ok(ReplayLine::Input(input)) => {
                    lines.entries.push(ReplayEntry { tick, input, index })
                }
                Ok(ReplayLine::Digest(digest)) => {
                    lines.digests.insert(tick, digest);
                }
                Err(BadReplayInput { message, help }) => {
                    let location = location.at(1);
                    location.report(|| location.problem(message).help(help));
                }
            }
        }
        lines
    }

    fn replay(&self, lines: ReplayLines, root: &ValueLocation) -> Replay {
        let lengths = 0..=limits::REPLAY_TICKS;
        let timed = lines.entries.into_iter().map(|entry| (entry.tick, entry.input));
        Replay {
            ticks: self.ticks.map(|ticks| root.at("ticks").whole_number(ticks, lengths)),
            expectation: Expectation { digests: lines.digests, files: self.checksums(root) },
            ..Replay::of(timed)
        }
    }

    fn checksums(&self, root: &ValueLocation) -> BTreeMap<String, Checksum> {
        let mut checksums = BTreeMap::new();
        for (name, text) in &self.files {
            if let Ok(checksum) = u32::from_str_radix(text, 16) {
                checksums.insert(name.clone(), Checksum(checksum));
            } else {
                root.at("files").at(name).error("a checksum is 8 hexadecimal digits");
            }
        }
        checksums
    }
}

/// A path is looked for beside the replay first, and then in the working folder.
fn locate(written: &str, replay: &Place) -> PathBuf {
    let beside = replay.sibling(written).path().to_owned();
    let is_there = files::exists(&beside) || files::bundle_of(&beside).is_some();
    if is_there { beside } else { PathBuf::from(written.replace('\\', "/")) }
}

/// A replay in a bundle plays on that bundle's pack, wherever the pack was when it was recorded.
fn locate_pack(written: Option<&str>, replay: &Place) -> Option<PathBuf> {
    match files::bundle_of(replay.path()) {
        Some(bundle) => Pack::is_in(bundle).then(|| bundle.to_owned()),
        None => Some(locate(written?, replay)),
    }
}

fn locate_level(written: &str, replay: &Place) -> String {
    let is_file = files::has_extension(Path::new(written), "ron");
    if files::bundle_of(replay.path()).is_some() && (is_file || written.contains('/')) {
        let beside = replay.sibling(written);
        return if files::is_file(beside.path()) { beside.to_string() } else { beside.stem() };
    }
    if is_file { locate(written, replay).display().to_string() } else { written.to_owned() }
}

fn read_seed(seed: &ron::Value, location: &ValueLocation) -> u64 {
    let number = match seed {
        // An `f64` cannot hold every large seed exactly.
        ron::Value::Number(ron::Number::U64(large)) => return *large,
        ron::Value::Number(small) => small.into_f64(),
        _ => f64::NAN,
    };
    location.whole_number(Number(number), 0..=u32::MAX).into()
}

fn read_line(text: &str, registry: &Registry) -> Result<ReplayLine, BadReplayInput> {
    match ron_options().from_str::<SandboxInput>(text).map_err(|error| error.code) {
        Ok(input) => input.into_line(registry),
        Err(ron::Error::NoSuchEnumVariant { expected, .. }) => {
            let command = read_command(text, expected)?;
            check_limits(&command)?;
            Ok(ReplayLine::Input(Input::Game(command)))
        }
        Err(other) => Err(BadReplayInput::of(&other)),
    }
}

/// A misspelled name may be meant as one of `sandbox_inputs`, so those are suggested too.
fn read_command(text: &str, sandbox_inputs: &[&str]) -> Result<Command, BadReplayInput> {
    ron_options().from_str(text).map_err(|error| match error.code {
        ron::Error::NoSuchEnumVariant { expected, found, outer }
            if outer.as_deref() == Some("Command") =>
        {
            BadReplayInput {
                message: format!("no command is named `{found}`"),
                help: suggestion(&found, expected.iter().chain(sandbox_inputs)),
            }
        }
        other => BadReplayInput::of(&other),
    })
}

fn check_limits(command: &Command) -> Result<(), BadReplayInput> {
    match *command {
        Command::Spawn(.., count) | Command::Mobs(count) if count > limits::MOBS => {
            Err(BadReplayInput::new(format!("the limit is {} mobs", limits::MOBS)))
        }
        Command::SpawnerDistance(Some(cells)) if !(0.0..f32::INFINITY).contains(&cells) => {
            Err(BadReplayInput::new("a distance must be a finite number, 0 or more"))
        }
        _ => Ok(()),
    }
}

/// Names are checked against every level that the replay could be on.
fn check_names(
    entries: &[ReplayEntry],
    setup: &Setup,
    root: &ValueLocation,
    problems: &mut Problems,
) {
    let levels = possible_levels(entries, setup, root, problems);
    let mut species = BTreeSet::new();
    let mut factions = BTreeSet::new();
    for level in &levels {
        species.extend(level.species.iter().map(|species| &species.key));
        factions.extend(&level.factions);
    }
    let (shared_species, shared_factions) = setup.pack.shared_names();
    species.extend(shared_species);
    factions.extend(shared_factions);
    for entry in entries {
        match entry.input.command() {
            Some(Command::Spawn(name, ..)) if !species.contains(name) => {
                entry.location(root).unknown("species", name, &species);
            }
            Some(Command::Stance(a, b, _)) => {
                for name in [a, b] {
                    if !factions.contains(name) {
                        entry.location(root).unknown("faction", name, &factions);
                    }
                }
            }
            _ => {}
        }
    }
}

/// The first level, the levels that the replay warps to, and all that their portals lead to.
fn possible_levels(
    entries: &[ReplayEntry],
    setup: &Setup,
    root: &ValueLocation,
    problems: &mut Problems,
) -> Vec<Arc<Level>> {
    let pack = &setup.pack;
    let mut levels = pack.reachable(&setup.level).unwrap_or_default();
    let mut known: BTreeSet<String> = levels.iter().map(|level| level.key.clone()).collect();
    for entry in entries {
        let Some(Command::Warp(name)) = entry.input.command() else { continue };
        if known.contains(name) {
            continue;
        }
        if pack.find(name).is_none() {
            entry.location(root).unknown("level", name, pack.level_names());
            continue;
        }
        let reachable = pack.preview(name).and_then(|level| pack.reachable(&level));
        if let Some(reachable) = problems.ok_or_record(reachable) {
            levels.extend(reachable.into_iter().filter(|level| known.insert(level.key.clone())));
        }
    }
    levels
}

impl ReplayEntry {
    /// Where its input is written.
    fn location<'a>(&self, root: &ValueLocation<'a>) -> ValueLocation<'a> {
        root.at("commands").at(self.index).at(1)
    }
}

impl BadReplayInput {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    fn of(error: &ron::Error) -> Self {
        let (message, help) = describe(error);
        Self { message, help }
    }
}

impl SandboxInput {
    fn into_line(self, registry: &Registry) -> Result<ReplayLine, BadReplayInput> {
        let input = match self {
            Self::Mode(text) => Input::Mode(registry.parse(&text).map_err(BadReplayInput::new)?),
            Self::Cursor(x, y) if x.is_finite() && y.is_finite() => {
                Input::Cursor(Some(Point::new(x, y)))
            }
            Self::Cursor(..) => {
                return Err(BadReplayInput::new("a position must be two finite numbers"));
            }
            Self::NoCursor => Input::Cursor(None),
            Self::Cache(size) => match NonZeroUsize::new(size as usize) {
                Some(size) => Input::Cache(size),
                None => return Err(BadReplayInput::new("a cache holds at least 1")),
            },
            Self::Digest(text) => return read_digest(&text).map(ReplayLine::Digest),
        };
        Ok(ReplayLine::Input(input))
    }
}

fn read_digest(text: &str) -> Result<Digest, BadReplayInput> {
    match u64::from_str_radix(text, 16) {
        Ok(digest) => Ok(Digest(digest)),
        Err(_) => Err(BadReplayInput::new("a digest is 16 hexadecimal digits")),
    }
}
