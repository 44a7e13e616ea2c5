//! Reads and writes files: those built into the program, those on the disk, and those in a bundle.

mod bundle;
mod disk;
mod embedded;
mod encoding;
mod memory;
mod names;
mod saving;
mod spelling;
#[cfg(not(target_arch = "wasm32"))]
mod staging;
mod zip;

pub use bundle::{PACK_FOLDERS, make_bundle, open_bundle};
pub use disk::{
    bundle_of, check_size, dot_if_empty, exists, file_state, folders_in, is_file, is_folder,
    real_path,
};
#[cfg(target_arch = "wasm32")]
pub use memory::keep_in_memory;
pub use names::{OUTSIDE, name_in_bundle};
pub use saving::{Existing, check_writable, save, unwritable};
pub use spelling::composed;
#[cfg(not(target_arch = "wasm32"))]
pub use spelling::loose_name;
#[cfg(not(target_arch = "wasm32"))]
pub use staging::StagedFiles;
pub use zip::ZipEntries;

use super::Problem;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// Where a file or folder is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// Inside the binary, such as `levels/meadow.ron`.
    BuiltIn(PathBuf),
    /// A file of the user's. It may be in a bundle, such as `game.zip/levels/home.ron`.
    Disk(PathBuf),
}

impl Place {
    /// The folder of the built-in pack.
    pub const BUILT_IN_ROOT: Self = Self::BuiltIn(PathBuf::new());

    pub fn path(&self) -> &Path {
        let (Self::BuiltIn(path) | Self::Disk(path)) = self;
        path
    }

    pub fn file_name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file's name without its extension, as a user would type it.
    pub fn stem(&self) -> String {
        composed(&self.path().file_stem().unwrap_or_default().to_string_lossy()).into_owned()
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        self.with_path(self.path().join(name))
    }

    /// The folder that this file is in.
    pub fn folder(&self) -> Self {
        self.sibling("")
    }

    /// The file at the path `written`, which is relative to this file. Both kinds of slash are
    /// accepted, and any spelling, so that a pack made on Windows or macOS plays anywhere.
    /// From a file in a bundle, no path leads out of that bundle.
    pub fn sibling(&self, written: &str) -> Self {
        let folder = self.path().parent().unwrap_or(Path::new(""));
        let path = match bundle_of(folder) {
            Some(bundle) => {
                let inner_folder = folder.strip_prefix(bundle).unwrap_or(folder).to_string_lossy();
                bundle.join(name_in_bundle(&inner_folder.replace('\\', "/"), written))
            }
            None => folder.join(written.replace('\\', "/")),
        };
        match self {
            Self::BuiltIn(_) => Self::BuiltIn(path),
            Self::Disk(_) => Self::Disk(disk::find_in_any_spelling(&path).unwrap_or(path)),
        }
    }

    /// One spelling for each file, however it was reached.
    pub fn resolved(&self) -> Self {
        match self {
            Self::BuiltIn(path) => Self::BuiltIn(embedded::without_dots(path)),
            Self::Disk(path) => Self::Disk(real_path(path).unwrap_or_else(|| path.clone())),
        }
    }

    pub fn read(&self) -> io::Result<Cow<'static, [u8]>> {
        match self {
            Self::BuiltIn(path) => embedded::read(path),
            Self::Disk(path) => disk::read(path).map(Cow::Owned),
        }
    }

    /// Like [`Self::read`], with an error that names the file.
    pub fn read_bytes(&self) -> Result<Cow<'static, [u8]>, Problem> {
        self.read().map_err(|error| self.unreadable(&error))
    }

    /// The file as text. Lines end in `\n`, however they were saved.
    pub fn read_text(&self) -> Result<String, Problem> {
        let bytes = self.read_bytes()?;
        let (text, is_malformed) = encoding::decode(&bytes);
        // A zero is legal UTF-8, but it is a sign of UTF-16 without a byte-order mark.
        if is_malformed || text.contains('\0') {
            let at = text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(text.len());
            let message = "this is not UTF-8 text: a legacy code page, or another encoding?";
            let help = "save the file as UTF-8".to_owned();
            return Err(Problem::in_file(self, message).at(&text, &text[at..at]).help(help));
        }
        if text.contains('\r') {
            return Ok(text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        Ok(text.into_owned())
    }

    pub fn unreadable(&self, error: &io::Error) -> Problem {
        Problem::in_file(self, format!("cannot be read: {error}"))
    }

    /// The files directly in this folder, sorted. A missing folder is an empty one.
    pub fn files(&self) -> Vec<Self> {
        let mut paths = match self {
            Self::BuiltIn(path) => embedded::files_in(path),
            Self::Disk(path) => disk::files_in(path),
        };
        paths.sort();
        paths.into_iter().map(|path| self.with_path(path)).collect()
    }

    /// The RON files in this folder, without the hidden ones that editors and archivers leave.
    pub fn ron_files(&self) -> Vec<Self> {
        let mut files = self.files();
        files.retain(|file| has_extension(file.path(), "ron") && !file.stem().starts_with('.'));
        files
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

/// Whether the path names an image or a clip.
pub fn is_media(path: &Path) -> bool {
    ["png", "wav", "ogg"].iter().any(|extension| has_extension(path, extension))
}

/// Whether the path names another program's map or sheet, which must be imported first.
pub fn is_for_import(path: &Path) -> bool {
    let extensions = ["map", "tmx", "tmj", "json", "world", "ldtk"];
    extensions.iter().any(|extension| has_extension(path, extension))
}

/// What to say of such a file, if it is given where a level belongs.
pub fn must_be_imported(path: &Path) -> Problem {
    let help = "import it first: throng import FILE --into mygame";
    Problem::in_file(path.display(), "this is another program's file, and not a level")
        .help(help.to_owned())
}
