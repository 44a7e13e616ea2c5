//! All file access: the embedded pack, and the disk.

#[cfg(not(target_arch = "wasm32"))]
pub use super::saving::Batch;
pub use super::saving::{Existing, save, unwritable};

use super::{Problem, limits};
use include_dir::{Dir, include_dir};
use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::{borrow::Cow, fs};

static BUILT_IN: [(&str, Dir); 3] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("lessons", include_dir!("$CARGO_MANIFEST_DIR/lessons")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
];

/// Where a file or folder is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// Inside the binary, such as `levels/meadow.ron`.
    BuiltIn(PathBuf),
    Disk(PathBuf),
}

impl Place {
    pub fn path(&self) -> &Path {
        let (Self::BuiltIn(path) | Self::Disk(path)) = self;
        path
    }

    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        self.with_path(self.path().join(name))
    }

    /// The file that this one means by `written`. A pack made on Windows plays anywhere: either
    /// kind of slash will do, and so will another case.
    pub fn sibling(&self, written: &str) -> Self {
        let folder = self.path().parent().unwrap_or(Path::new(""));
        let path = folder.join(written.replace('\\', "/"));
        match self {
            Self::BuiltIn(_) => Self::BuiltIn(path),
            Self::Disk(_) => Self::Disk(in_any_case(&path).unwrap_or(path)),
        }
    }

    /// One spelling for each file, however it was reached.
    pub fn resolved(&self) -> Self {
        match self {
            Self::BuiltIn(path) => Self::BuiltIn(without_dots(path)),
            Self::Disk(path) => Self::Disk(fs::canonicalize(path).unwrap_or_else(|_| path.clone())),
        }
    }

    pub fn read(&self) -> io::Result<Cow<'static, [u8]>> {
        match self {
            Self::BuiltIn(path) => embedded(&without_dots(path))
                .and_then(|(folder, rest)| folder.get_file(rest))
                .map(|file| Cow::Borrowed(file.contents()))
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
            Self::Disk(path) => read_limited(path).map(Cow::Owned),
        }
    }

    /// The file as text. A byte-order mark says which Unicode it is; without one it is UTF-8.
    /// Lines end in `\n`, however they were saved.
    pub fn read_text(&self) -> Result<String, Problem> {
        let bytes = self.read().map_err(|error| self.unreadable(&error))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        match text.find(['\u{fffd}', '\0']).filter(|&at| malformed || text[at..].starts_with('\0'))
        {
            None if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
            None => Ok(text.into_owned()),
            Some(at) => Err(Problem::in_file(
                self,
                "this is not UTF-8 text: a legacy code page, or another encoding?",
            )
            .at(&text, &text[at..at])
            .help("save the file as UTF-8".to_owned())),
        }
    }

    pub fn unreadable(&self, error: &io::Error) -> Problem {
        Problem::in_file(self, format!("cannot be read: {error}"))
    }

    /// The files directly in this folder, sorted. A missing folder is an empty one.
    pub fn files(&self) -> Vec<Self> {
        let mut paths: Vec<PathBuf> = match self {
            Self::BuiltIn(path) => embedded(path)
                .into_iter()
                .flat_map(|(folder, _)| folder.files().map(|file| path.join(file.path())))
                .collect(),
            Self::Disk(path) => entries(path).filter(|entry| !entry.is_dir()).collect(),
        };
        paths.sort();
        paths.into_iter().map(|path| self.with_path(path)).collect()
    }

    /// The RON files in this folder, without the hidden ones that editors and archivers leave.
    pub fn ron_files(&self) -> Vec<Self> {
        let wanted =
            |file: &Self| has_extension(file.path(), "ron") && !file.stem().starts_with('.');
        self.files().into_iter().filter(wanted).collect()
    }

    fn with_path(&self, path: PathBuf) -> Self {
        match self {
            Self::BuiltIn(_) => Self::BuiltIn(path),
            Self::Disk(_) => Self::Disk(path),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(path) => write!(f, "(built in) {}", path.display()),
            Self::Disk(path) => path.display().fmt(f),
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(if folder == "" { Path::new(".") } else { folder });
    entries.into_iter().flatten().flatten().map(|entry| folder.join(entry.file_name()))
}

/// `path` if it is there, or else the only one that differs from it in case alone.
pub fn in_any_case(path: &Path) -> Option<PathBuf> {
    if path == "" || path.exists() {
        return Some(path.to_owned());
    }
    let lower = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    let folder = in_any_case(path.parent()?)?;
    let mut alike = entries(&folder).filter(|entry| lower(entry) == lower(path));
    alike.next().filter(|_| alike.next().is_none())
}

fn embedded(path: &Path) -> Option<(&'static Dir<'static>, PathBuf)> {
    BUILT_IN.iter().find_map(|(name, folder)| Some((folder, path.strip_prefix(name).ok()?.into())))
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            _ => path.push(part),
        }
        path
    })
}

/// Refuses a size that is over the limit for a file.
pub fn fits(bytes: u64) -> io::Result<()> {
    let limit = limits::FILE_BYTES;
    let too_large = || format!("it is larger than the limit of {} MB", limit >> 20);
    if bytes > limit { Err(io::Error::other(too_large())) } else { Ok(()) }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    fits(size)?;
    // A pipe or a device claims a size of 0, and may never end.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    fits(bytes.len() as u64).map(|()| bytes)
}
