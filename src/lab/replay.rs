//! Replays: a game's inputs, never its outputs, so that one plays the same under any mode.

use super::WorldChoice;
use crate::content::files::{self, Place};
use crate::content::schema::{Number, whole};
use crate::content::*;
use crate::sandbox::Input;
use crate::sim::{Command, Scope, Setup};
use crate::techniques::mode::Registry;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, fs::File, num::NonZeroUsize};

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    version: Option<Number>,
    pack: Option<String>,
    level: Option<String>,
    seed: Option<ron::Value>,
    mobs: Option<Number>,
    scope: Option<Scope>,
    /// Each is read on its own, so that all the bad ones are reported.
    #[serde(default)]
    commands: Vec<(Number, Box<RawValue>)>,
    ticks: Option<Number>,
}

/// The inputs that are not game commands, as they are written.
#[derive(Deserialize, Serialize)]
enum Setting {
    Mode(String),
    Cursor(f32, f32),
    NoCursor,
    Cache(#[serde(with = "whole")] u32),
}

#[derive(Clone, Default)]
pub struct Replay {
    /// The ticks of `inputs`, in rising order.
    when: Vec<Tick>,
    inputs: Vec<Input>,
    /// How long the recording was, if it says.
    pub ticks: Option<Tick>,
}

impl Replay {
    /// Reads a replay and opens its world; `flags` override its head.
    pub fn open(
        path: &Path,
        flags: &WorldChoice,
        registry: &Registry,
    ) -> Result<(Setup, Self), Problems> {
        let document = Document::read(&Place::Disk(path.to_owned()))?;
        let (file, spot): (ReplayFile, Spot) = (document.parse()?, document.root());
        spot.version(file.version);
        let mut problems = Problems::default();
        let setup = problems.keep(flags.clone().or(&head(&file, &spot)).open());
        if setup.is_none() && flags.level.is_none() && file.level.is_some() {
            spot.at("level").error("this level cannot be played");
        }
        let replay = Self::read(&file, &spot, setup.as_ref(), registry, &mut problems);
        problems.0.extend(document.problems().0);
        problems.or(setup)?.map(|setup| (setup, replay)).ok_or_else(Problems::default)
    }

    /// Checks what can be checked of a replay without knowing its level.
    pub fn without_level(document: &Document, registry: &Registry) -> Result<Self, Problems> {
        let (file, spot): (ReplayFile, Spot) = (document.parse()?, document.root());
        spot.version(file.version);
        head(&file, &spot);
        let replay = Self::read(&file, &spot, None, registry, &mut Problems::default());
        document.problems().or(replay)
    }

    fn read(
        file: &ReplayFile,
        spot: &Spot,
        setup: Option<&Setup>,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Self {
        let mut timed = Vec::new();
        for (index, (tick, text)) in file.commands.iter().enumerate() {
            let spot = spot.at("commands").at(index);
            let tick = spot.at(0).called("a tick").whole(*tick, 0..=limits::REPLAY_TICKS);
            timed.extend(read_input(text, registry, &spot.at(1)).map(|input| (tick, input, index)));
        }
        if let Some(setup) = setup {
            let commands = timed.iter().filter_map(|(_, input, i)| Some((*i, input.command()?)));
            check_names(commands, setup, spot, problems);
        }
        Self {
            ticks: file.ticks.map(|ticks| spot.at("ticks").whole(ticks, 0..=limits::REPLAY_TICKS)),
            ..Self::of(timed.into_iter().map(|(tick, input, _)| (tick, input)))
        }
    }

    /// Inputs of one tick keep their order.
    pub fn of(timed: impl IntoIterator<Item = (Tick, Input)>) -> Self {
        let mut timed = Vec::from_iter(timed);
        timed.sort_by_key(|(tick, _)| *tick);
        let (when, inputs) = timed.into_iter().unzip();
        Self { when, inputs, ticks: None }
    }

    pub fn at(&self, tick: Tick) -> &[Input] {
        &self.inputs[self.when.partition_point(|&when| when < tick)
            ..self.when.partition_point(|&when| when <= tick)]
    }

    /// How many ticks to play unless told: all of it, and at least ten seconds.
    pub fn length(&self) -> Tick {
        self.ticks.unwrap_or(self.when.last().map_or(0, |last| last + 1).max(ticks(10.0)))
    }

    pub fn has(&self, test: impl Fn(&Input) -> bool) -> bool {
        self.inputs.iter().any(test)
    }

    /// For an experiment that chooses the modes itself.
    pub fn without_modes(&self) -> Self {
        let timed = self.when.iter().copied().zip(self.inputs.iter().cloned());
        Self {
            ticks: self.ticks,
            ..Self::of(timed.filter(|(_, input)| !matches!(input, Input::Mode(_))))
        }
    }
}

/// A pack or level file is looked for beside the replay first.
fn head(file: &ReplayFile, spot: &Spot) -> WorldChoice {
    let located = |written: &String| {
        let beside = spot.file().sibling(written).path().to_owned();
        if beside.exists() { beside } else { PathBuf::from(written.replace('\\', "/")) }
    };
    let is_file = |level: &String| files::has_extension(Path::new(level), "ron");
    // Not every large seed is an `f64`, so those are taken as they are.
    let seed = |seed: &ron::Value| match seed {
        ron::Value::Number(ron::Number::U64(seed)) => *seed,
        ron::Value::Number(small) => {
            spot.at("seed").whole(Number(small.into_f64()), 0..=u32::MAX).into()
        }
        _ => spot.at("seed").whole(Number(f64::NAN), 0..=u32::MAX).into(),
    };
    WorldChoice {
        pack: file.pack.as_ref().map(located),
        level: file.level.as_ref().map(|level| {
            if is_file(level) { located(level).display().to_string() } else { level.clone() }
        }),
        mobs: file.mobs.map(|mobs| spot.at("mobs").whole(mobs, 0..=limits::MOBS)),
        seed: file.seed.as_ref().map(seed),
        scope: file.scope,
    }
}

fn read_input(text: &RawValue, registry: &Registry, spot: &Spot) -> Option<Input> {
    let text = text.get_ron();
    let input = match ron_options().from_str::<Setting>(text).map_err(|error| error.code) {
        Ok(setting) => setting.into_input(registry).map_err(|message| (message, None)),
        Err(ron::Error::NoSuchEnumVariant { expected: settings, .. }) => {
            ron_options().from_str(text).map(Input::Game).map_err(|error| match error.code {
                ron::Error::NoSuchEnumVariant { expected, found, outer }
                    if outer.as_deref() == Some("Command") =>
                {
                    (
                        format!("no command is named `{found}`"),
                        suggestion(&found, expected.iter().chain(settings)),
                    )
                }
                other => describe(&other),
            })
        }
        Err(other) => Err(describe(&other)),
    };
    let input = input.and_then(|input| within_limits(input).map_err(|message| (message, None)));
    input.map_err(|(message, help)| spot.report(|| spot.problem(message).help(help))).ok()
}

fn within_limits(input: Input) -> Result<Input, String> {
    match input.command() {
        Some(&(Command::Spawn(.., count) | Command::Mobs(count))) if count > limits::MOBS => {
            Err(format!("the limit is {} mobs", limits::MOBS))
        }
        Some(Command::SpawnerDistance(Some(cells))) if !(0.0..f32::INFINITY).contains(cells) => {
            Err("a distance must be a finite number, 0 or more".to_owned())
        }
        _ => Ok(input),
    }
}

/// Names are checked against every level that the replay could be on.
fn check_names<'a>(
    commands: impl Iterator<Item = (usize, &'a Command)> + Clone,
    setup: &Setup,
    spot: &Spot,
    problems: &mut Problems,
) {
    let spot = |index: usize| spot.at("commands").at(index).at(1);
    let mut levels = setup.pack.reachable(&setup.level).unwrap_or_default();
    for (index, command) in commands.clone() {
        match command {
            Command::Warp(name) if levels.iter().any(|level| level.key == *name) => {}
            Command::Warp(name) if setup.pack.find(name).is_none() => {
                spot(index).unknown("level", name, setup.pack.level_names())
            }
            Command::Warp(name) => {
                levels.extend(
                    problems
                        .keep(setup.pack.level(name).and_then(|level| setup.pack.reachable(&level)))
                        .into_iter()
                        .flatten(),
                );
            }
            _ => {}
        }
    }
    let species: BTreeSet<&String> =
        levels.iter().flat_map(|level| &level.species).map(|species| &species.key).collect();
    let factions: BTreeSet<&String> = levels.iter().flat_map(|level| &level.factions).collect();
    for (index, command) in commands {
        match command {
            Command::Spawn(name, ..) if !species.contains(name) => {
                spot(index).unknown("species", name, &species)
            }
            Command::Stance(a, b, _) => {
                [a, b]
                    .into_iter()
                    .filter(|name| !factions.contains(name))
                    .for_each(|name| spot(index).unknown("faction", name, &factions));
            }
            _ => {}
        }
    }
}

impl Setting {
    fn into_input(self, registry: &Registry) -> Result<Input, String> {
        match self {
            Self::Mode(text) => registry.parse(&text).map(Input::Mode),
            Self::Cursor(x, y) if x.is_finite() && y.is_finite() => {
                Ok(Input::Cursor(Some(Point::new(x, y))))
            }
            Self::Cursor(..) => Err("a position must be two finite numbers".to_owned()),
            Self::NoCursor => Ok(Input::Cursor(None)),
            Self::Cache(size) => NonZeroUsize::new(size as usize)
                .map(Input::Cache)
                .ok_or("a cache holds at least 1".to_owned()),
        }
    }
}

fn write_input(input: &Input) -> String {
    let setting = match *input {
        Input::Game(ref command) => return to_ron(command),
        Input::Mode(mode) => Setting::Mode(mode.to_string()),
        Input::Cursor(Some(Point { x, y })) => Setting::Cursor(x, y),
        Input::Cursor(None) => Setting::NoCursor,
        Input::Cache(size) => Setting::Cache(size.get() as u32),
    };
    to_ron(&setting)
}

fn to_ron(value: &impl Serialize) -> String {
    ron::to_string(value).expect("an input is plain data")
}

/// Writes down a game as it is played.
pub struct Recorder {
    /// Everything but the closing lines.
    text: String,
    /// The file, and how much of the text is in it.
    file: Option<(PathBuf, File, usize)>,
}

impl Recorder {
    /// Starts a recording in memory.
    pub fn new(setup: &Setup) -> Self {
        let absolute = |path: &Path| {
            to_ron(&std::path::absolute(path).unwrap_or(path.to_owned()).to_string_lossy())
        };
        let in_pack = setup.pack.files("levels").remove(&setup.level.key).map(|it| it.resolved());
        let level = match &setup.level.place {
            place @ Place::Disk(path) if in_pack != Some(place.resolved()) => absolute(path),
            _ => to_ron(&setup.level.key),
        };
        let fields = [
            ("version", Some(limits::VERSION.to_string())),
            ("pack", setup.pack.folder.as_deref().map(absolute)),
            ("level", Some(level)),
            ("seed", Some(setup.seed.to_string())),
            ("mobs", setup.mobs.map(|mobs| mobs.to_string())),
            ("scope", Some(to_ron(&setup.scope))),
        ];
        let head: String = fields
            .into_iter()
            .filter_map(|(field, value)| Some(format!("    {field}: {},\n", value?)))
            .collect();
        Self { text: format!("Replay(\n{head}    commands: [\n"), file: None }
    }

    /// From now on [`Self::flush`] also keeps the recording in this file.
    pub fn write_to(&mut self, path: &Path) -> Result<(), Problem> {
        // What lies in the recording's folder is named from there, so that both can be moved.
        if let Some(folder) = std::path::absolute(path).ok().as_deref().and_then(Path::parent) {
            let quoted = to_ron(&folder.join("").to_string_lossy());
            self.text = self.text.replace(&quoted[..quoted.len() - 1], "\"");
        }
        files::save(path, self.finished(0).as_bytes(), files::Existing::Replace)?;
        let file = File::options()
            .write(true)
            .open(path)
            .map_err(|error| files::unwritable(path, &error))?;
        self.file = Some((path.to_owned(), file, self.text.len()));
        Ok(())
    }

    pub fn is_writing(&self) -> bool {
        self.file.is_some()
    }

    pub fn record(&mut self, tick: Tick, input: &Input) {
        self.text += &format!("        ({tick}, {}),\n", write_input(input));
    }

    pub fn finished(&self, ticks: Tick) -> String {
        self.text.clone() + &closing(ticks)
    }

    /// Writes the new lines and the closing ones over the old closing lines, in one go: whenever
    /// the game dies, the file is a whole replay. After a failure the file is left whole, too.
    pub fn flush(&mut self, ticks: Tick) -> Result<(), Problem> {
        let Some((path, mut file, written)) = self.file.take() else { return Ok(()) };
        let mut write_tail = |tail: String| -> io::Result<()> {
            file.seek(io::SeekFrom::Start(written as u64))?;
            file.write_all(tail.as_bytes())?;
            file.set_len((written + tail.len()) as u64)
        };
        if let Err(error) = write_tail(self.text[written..].to_owned() + &closing(ticks)) {
            // This is shorter than what stood there, so it needs no new space.
            write_tail("])\n".to_owned()).ok();
            return Err(files::unwritable(&path, &error).help("the recording ends here".to_owned()));
        }
        self.file = Some((path, file, self.text.len()));
        Ok(())
    }
}

fn closing(ticks: Tick) -> String {
    format!("    ],\n    ticks: {ticks},\n)\n")
}
