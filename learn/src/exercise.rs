//! The exercises and their files. Their marks are in `src/lab/judge/exercise.rs`.

use crate::Outcome;
use clap::ValueEnum;
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Exercise {
    Buckets,
    Tracker,
    Hover,
    Sound,
    Paths,
    Packets,
}

pub struct Details {
    pub technique: &'static str,
    /// The type that the student's file must have.
    pub type_name: &'static str,
    /// The built-in variant that is the model answer.
    model: &'static str,
    /// Where the technique is busy.
    pub level: &'static str,
}

impl Exercise {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub fn details(self) -> Details {
        let (technique, type_name, model, level) = match self {
            Self::Buckets => ("search", "Grid", "grid", "fair"),
            Self::Tracker => ("search", "Tracker", "tracker", "fair"),
            Self::Hover => ("hover", "MaskCache", "cached", "meadow"),
            Self::Sound => ("sound", "SoundPool", "pooled", "siege"),
            Self::Paths => ("paths", "ReusedPaths", "reused", "fair"),
            Self::Packets => ("packets", "ReusedPackets", "reused", "fair"),
        };
        Details { technique, type_name, model, level }
    }

    /// From the project's root.
    pub fn file(self) -> String {
        format!("exercises/src/{self}.rs")
    }

    pub fn answer(self) -> Outcome<Vec<u8>> {
        read(&root().join(self.file()))
    }

    pub fn model_answer(self) -> Outcome<String> {
        let Details { technique, model, .. } = self.details();
        read_text(&format!("src/techniques/{technique}/{model}.rs"))
    }

    pub fn hints(self) -> Outcome<Vec<String>> {
        let text = read_text(&format!("exercises/hints/{self}.md"))?;
        Ok(text.split("## ").skip(1).map(|hint| hint.trim_end().to_owned()).collect())
    }

    /// The comment at the top of its file.
    pub fn task(self) -> Outcome<String> {
        let text = read_text(&self.file())?;
        let lines =
            text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix("//!"));
        Ok(lines.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect())
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// Cargo names the package's folder when it runs the program, so the project can be moved.
pub fn root() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).with_file_name("")
}

pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path).map_err(|error| format!("{}: cannot be read: {error}", path.display()))
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}

fn read_text(file: &str) -> Outcome<String> {
    Ok(String::from_utf8_lossy(&read(&root().join(file))?).into_owned())
}
