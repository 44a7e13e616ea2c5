//! Writes a game down as a replay while it is played.

use super::replay::SandboxInput;
use crate::content::files::{self, Place};
use crate::content::{Pack, Problem, TICKS_PER_SECOND, Tick, limits};
use crate::sandbox::Input;
use crate::sim::{Scope, Setup, World};
use serde::Serialize;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A digest costs about as much as two fast ticks. So the digests are a second apart for each
/// this many mobs, and a large crowd pays no more for them than a small one.
const MOBS_PER_DIGEST_SECOND: usize = 1000;

pub struct Recorder {
    head: ReplayHead,
    pack: Arc<Pack>,
    lines: Vec<RecordedLine>,
    /// The latest moment that the game has reached. It may have been rewound since.
    length: Tick,
    /// 0 before the first digest.
    last_digest_tick: Tick,
    destination: Destination,
}

/// An input, or a digest.
struct RecordedLine {
    tick: Tick,
    is_digest: bool,
    text: String,
}

#[derive(Default)]
enum Destination {
    #[default]
    MemoryOnly,
    /// A file that holds lines which have been cut since.
    Outdated(PathBuf),
    Open(RecordingFile),
}

/// The world that a recording starts from. Its paths are absolute.
struct ReplayHead {
    pack: Option<PathBuf>,
    level: RecordedLevel,
    seed: u64,
    mobs: Option<u32>,
    scope: Scope,
    rules: u32,
}

enum RecordedLevel {
    InPack(String),
    File(PathBuf),
}

struct RecordingFile {
    path: PathBuf,
    file: File,
    /// How many of [`Recorder::lines`] are in the file.
    lines_written: usize,
    /// Where the closing lines start, in bytes.
    end_start: usize,
    end_length: usize,
}

impl Recorder {
    /// Starts a recording in memory.
    pub fn new(setup: &Setup) -> Self {
        Self {
            head: ReplayHead::of(setup),
            pack: setup.pack.clone(),
            lines: Vec::new(),
            length: 0,
            last_digest_tick: 0,
            destination: Destination::MemoryOnly,
        }
    }

    /// From now on [`Self::flush`] also keeps the recording in this file.
    pub fn write_to(&mut self, path: &Path) -> Result<(), Problem> {
        self.destination = Destination::Open(self.start_file(path, 0)?);
        Ok(())
    }

    pub fn is_writing(&self) -> bool {
        !matches!(self.destination, Destination::MemoryOnly)
    }

    pub fn record(&mut self, tick: Tick, input: &Input) {
        self.lines.push(RecordedLine { tick, is_digest: false, text: input_text(input) });
    }

    /// Call it after every tick. It keeps a digest of the first, and then one now and then.
    pub fn note_digest(&mut self, world: &World) {
        self.length = world.tick;
        let second = world.tick / TICKS_PER_SECOND;
        let seconds_apart = (world.mob_count() / MOBS_PER_DIGEST_SECOND).max(1) as u32;
        let is_due = second >= self.last_digest_tick / TICKS_PER_SECOND + seconds_apart;
        if is_due || self.last_digest_tick == 0 {
            self.note_last_digest(world);
        }
    }

    /// Call it before the recording is saved, so that its last ticks are checked too.
    pub fn note_last_digest(&mut self, world: &World) {
        if world.tick > self.last_digest_tick {
            let text = to_ron(&SandboxInput::Digest(world.digest().to_string()));
            self.lines.push(RecordedLine { tick: world.tick, is_digest: true, text });
            self.last_digest_tick = world.tick;
        }
    }

    /// Forgets what came after the start of `tick`, so that the game can go another way from there.
    pub fn cut(&mut self, tick: Tick) {
        self.length = tick;
        let count_before = self.lines.len();
        self.lines.retain(|line| line.tick < tick || (line.is_digest && line.tick == tick));
        let last_digest = self.lines.iter().rfind(|line| line.is_digest);
        self.last_digest_tick = last_digest.map_or(0, |line| line.tick);
        if self.lines.len() < count_before
            && let Destination::Open(file) = &self.destination
        {
            self.destination = Destination::Outdated(file.path.clone());
        }
    }

    /// The whole replay. Its paths are absolute, so it can be saved in any folder.
    pub fn finished(&self, ticks: Tick) -> String {
        self.head.text(None) + &lines_text(&self.lines) + &self.closing_lines(ticks)
    }

    /// Brings the file up to date. After a failure, the recording goes on in memory only.
    pub fn flush(&mut self, ticks: Tick) -> Result<(), Problem> {
        self.destination = match std::mem::take(&mut self.destination) {
            Destination::Outdated(path) => Destination::Open(self.start_file(&path, ticks)?),
            Destination::Open(mut file) => {
                file.catch_up(&self.lines, &self.closing_lines(ticks))?;
                Destination::Open(file)
            }
            Destination::MemoryOnly => Destination::MemoryOnly,
        };
        Ok(())
    }

    /// The flush with which a recording ends.
    pub fn finish(&mut self, world: &World) -> Result<(), Problem> {
        if self.is_writing() {
            self.note_last_digest(world);
        }
        self.flush(world.tick)
    }

    /// Saves all that has been recorded so far, and keeps the file open for more.
    fn start_file(&self, path: &Path, ticks: Tick) -> Result<RecordingFile, Problem> {
        let start = self.head.text(absolute(path).parent()) + &lines_text(&self.lines);
        let end = self.closing_lines(ticks);
        files::save(path, format!("{start}{end}").as_bytes(), files::Existing::Replace)?;
        let file = File::options().write(true).open(path);
        Ok(RecordingFile {
            path: path.to_owned(),
            file: file.map_err(|error| files::unwritable(path, &error))?,
            lines_written: self.lines.len(),
            end_start: start.len(),
            end_length: end.len(),
        })
    }

    /// The files are listed last, because a change of map may add to them.
    fn closing_lines(&self, ticks: Tick) -> String {
        let mut text = format!("    ],\n    ticks: {},\n", ticks.max(self.length));
        let mut used = self.pack.used_files();
        used.dedup_by(|a, b| a.name == b.name);
        if !used.is_empty() {
            text += "    files: {\n";
            for file in used {
                text += &format!("        {}: \"{:08x}\",\n", to_ron(&file.name), file.checksum.0);
            }
            text += "    },\n";
        }
        text + ")\n"
    }
}

impl RecordingFile {
    /// Writes the new lines and the closing lines over the old closing lines, in one write. So the
    /// file is a whole replay whenever the game stops, and also after a write has failed.
    fn catch_up(&mut self, lines: &[RecordedLine], closing_lines: &str) -> Result<(), Problem> {
        let new_lines = lines_text(&lines[self.lines_written..]);
        if let Err(error) = self.replace_end(&format!("{new_lines}{closing_lines}")) {
            // This is shorter than the old closing lines, so it fits even on a full disk.
            self.replace_end("])\n").ok();
            let problem = files::unwritable(&self.path, &error);
            return Err(problem.help("the recording ends here".to_owned()));
        }
        self.lines_written = lines.len();
        self.end_start += new_lines.len();
        self.end_length = closing_lines.len();
        Ok(())
    }

    /// Replaces all that follows the last written line.
    fn replace_end(&mut self, end: &str) -> io::Result<()> {
        // Spaces cover the rest of a longer end, until the file has been shortened.
        let padding = " ".repeat(self.end_length.saturating_sub(end.len()));
        self.file.seek(io::SeekFrom::Start(self.end_start as u64))?;
        self.file.write_all(format!("{end}{padding}").as_bytes())?;
        self.file.set_len((self.end_start + end.len()) as u64)
    }
}

impl ReplayHead {
    fn of(setup: &Setup) -> Self {
        Self {
            pack: setup.pack.folder.as_deref().map(absolute),
            level: RecordedLevel::of(setup),
            seed: setup.seed,
            mobs: setup.mobs,
            scope: setup.scope,
            rules: setup.pack.edition.version,
        }
    }

    /// The lines before the first command. A path inside `folder` is written relative to it, so
    /// that the folder can be moved with the recording in it.
    fn text(&self, folder: Option<&Path>) -> String {
        let level = match &self.level {
            RecordedLevel::InPack(name) => to_ron(name),
            RecordedLevel::File(path) => path_text(path, folder),
        };
        let mut text = format!("Replay(\n    version: {},\n", limits::VERSION);
        text += &format!("    rules: {},\n", self.rules);
        if let Some(pack) = &self.pack {
            text += &format!("    pack: {},\n", path_text(pack, folder));
        }
        text += &format!("    level: {level},\n");
        text += &format!("    seed: {},\n", self.seed);
        if let Some(mobs) = self.mobs {
            text += &format!("    mobs: {mobs},\n");
        }
        text += &format!("    scope: {},\n", to_ron(&self.scope));
        text + "    commands: [\n"
    }
}

impl RecordedLevel {
    fn of(setup: &Setup) -> Self {
        let level = &setup.level;
        let pack_levels = setup.pack.files("levels");
        let is_in_pack = pack_levels
            .get(&level.key)
            .is_some_and(|place| place.resolved() == level.place.resolved());
        match &level.place {
            Place::Disk(path) if !is_in_pack => Self::File(absolute(path)),
            _ => Self::InPack(level.key.clone()),
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn path_text(path: &Path, folder: Option<&Path>) -> String {
    let relative = folder.and_then(|folder| path.strip_prefix(folder).ok());
    let written = match relative {
        Some(relative) if !relative.as_os_str().is_empty() => relative,
        _ => path,
    };
    to_ron(&written.to_string_lossy())
}

fn input_text(input: &Input) -> String {
    match input {
        Input::Game(command) => to_ron(command),
        Input::Mode(mode) => to_ron(&SandboxInput::Mode(mode.to_string())),
        Input::Cursor(Some(point)) => to_ron(&SandboxInput::Cursor(point.x, point.y)),
        Input::Cursor(None) => to_ron(&SandboxInput::NoCursor),
        Input::Cache(size) => to_ron(&SandboxInput::Cache(size.get() as u32)),
    }
}

fn to_ron(value: &impl Serialize) -> String {
    ron::to_string(value).expect("an input is plain data")
}

fn lines_text(lines: &[RecordedLine]) -> String {
    let mut text = String::new();
    for line in lines {
        text += &format!("        ({}, {}),\n", line.tick, line.text);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{Replay, WorldChoice};
    use crate::techniques::mode::Registry;

    #[test]
    fn a_copy_saved_in_another_folder_still_finds_a_pack_beside_the_recording() {
        let folder = tempfile::tempdir().unwrap();
        let pack = folder.path().join("pack");
        std::fs::create_dir_all(pack.join("levels")).unwrap();
        let world = WorldChoice { pack: Some(pack.clone()), ..WorldChoice::default() };
        let mut recorder = Recorder::new(&world.open().unwrap());

        let recording = folder.path().join("game.ron");
        recorder.write_to(&recording).unwrap();
        assert!(std::fs::read_to_string(&recording).unwrap().contains("pack: \"pack\","));

        let other_folder = tempfile::tempdir().unwrap();
        let copy = other_folder.path().join("crash.ron");
        std::fs::write(&copy, recorder.finished(0)).unwrap();
        let (setup, _) =
            Replay::open(&copy, &WorldChoice::default(), &Registry::default()).unwrap();
        assert_eq!(setup.pack.folder, Some(pack));
    }
}
