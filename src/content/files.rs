//! All file access: the embedded pack, the disk, and saving without harming what is there.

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

    /// The file that this one means by `written`, which may use either kind of slash.
    pub fn sibling(&self, written: &str) -> Self {
        let folder = self.path().parent().unwrap_or(Path::new(""));
        self.with_path(folder.join(written.replace('\\', "/")))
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
    pub fn read_text(&self) -> Result<String, Problem> {
        let bytes = self.read().map_err(|error| self.unreadable(&error))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        match text.find(['\u{fffd}', '\0']).filter(|&at| malformed || text[at..].starts_with('\0'))
        {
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
            Self::Disk(path) => {
                let folder = if path.as_os_str().is_empty() { Path::new(".") } else { path };
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                entries.map(|entry| path.join(entry.file_name())).filter(|p| !p.is_dir()).collect()
            }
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

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let limit = limits::FILE_BYTES;
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20));
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe or a device claims a size of 0, and may never end.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// What saving does about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

pub fn unwritable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => {
            Problem::in_file(path.display(), "already exists, and was left as it is")
        }
        _ => Problem::in_file(path.display(), format!("cannot be written: {error}")),
    }
}

/// Writes the whole file or nothing: a full disk never harms the file that was there.
pub fn save(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Problem> {
    write_aside_then_rename(path, bytes, existing).map_err(|error| unwritable(path, &error))
}

#[cfg(not(target_arch = "wasm32"))]
fn write_aside_then_rename(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    use io::Write;
    // A link, a pipe or a device such as /dev/stdout is written through, not replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if existing == Existing::Replace && path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut aside = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    aside.write_all(bytes)?;
    match existing {
        Existing::Keep => aside.persist_noclobber(path)?,
        Existing::Replace => aside.persist(path)?,
    };
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn write_aside_then_rename(_: &Path, _: &[u8], _: Existing) -> io::Result<()> {
    Err(io::Error::other("a web page has no files; use the installed game"))
}
