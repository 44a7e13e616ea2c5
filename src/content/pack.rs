//! A pack: the built-in levels and assets, with a user's folder of the same shape laid over them.

use super::files::{Place, has_extension};
use super::library::{Library, PLAYER};
use super::schema::{AssetsFile, SpeciesEntry};
use super::{Document, Level, Problem, Problems, suggestion};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

static BUILT_IN: OnceLock<Result<Library, Problems>> = OnceLock::new();

pub struct Pack {
    /// The user's folder, if there is one.
    pub folder: Option<PathBuf>,
    pub(super) library: Library,
    levels: BTreeMap<String, Place>,
    /// A level given as a file. Its portals may lead to the files beside it.
    loose: Option<Place>,
    /// Levels load when first asked for, so that a broken one stops only those who need it.
    loaded: Mutex<BTreeMap<String, Arc<Level>>>,
}

impl Pack {
    /// Opens the pack in `folder`, or the built-in one alone.
    pub fn open(folder: Option<&Path>) -> Result<Self, Problems> {
        let (pack, problems) = Self::open_leniently(folder)?;
        problems.or(pack)
    }

    /// Opens as much as can be opened, so that the levels' problems can be found too.
    pub fn open_leniently(folder: Option<&Path>) -> Result<(Self, Problems), Problems> {
        let built_in = Place::BuiltIn(PathBuf::new());
        let library = BUILT_IN.get_or_init(|| {
            let mut library = Library::default();
            add_assets(&mut library, &built_in).or(library)
        });
        let mut pack = Self {
            folder: folder.map(Path::to_owned),
            library: Library { watch: Arc::default(), ..library.clone()? },
            levels: BTreeMap::new(),
            loose: None,
            loaded: Mutex::default(),
        };
        let mut problems = Problems::default();
        if let Some(folder) = folder {
            if !folder.join("levels").is_dir() {
                let cause =
                    if folder.exists() { "it has no levels/ folder" } else { "no such folder" };
                return Err(
                    Problem::in_file(folder.display(), format!("not a pack: {cause}")).into()
                );
            }
            let root = Place::Disk(folder.to_owned());
            for subfolder in ["assets", "lessons", "levels"] {
                pack.library.watch.add(&root.join(subfolder));
            }
            problems = add_assets(&mut pack.library, &root);
        }
        pack.levels = pack.files("levels");
        Ok((pack, problems))
    }

    /// Opens the pack for `level`, a name or a file, and loads that level.
    pub fn open_level(
        folder: Option<&Path>,
        level: &str,
    ) -> Result<(Arc<Self>, Arc<Level>), Problems> {
        let path = Path::new(level);
        let is_file = has_extension(path, "ron") || path.components().count() > 1;
        let home = Self::folder_of(path).filter(|_| is_file);
        let mut pack = Self::open(folder.or(home.as_deref()))?;
        let by_name = !is_file && (pack.levels.contains_key(level) || !path.is_file());
        let key = if by_name { level.to_owned() } else { pack.add_file(path) };
        let level = pack.level(&key)?;
        Ok((Arc::new(pack), level))
    }

    /// 0 while the user's files are as the pack read them, and a new value whenever one is saved,
    /// added or removed. It is cheap enough to ask twice a second.
    pub fn stamp(&self) -> u64 {
        self.library.watch.stamp()
    }

    /// The pack that a file belongs to: the one whose `levels/` it is in.
    pub fn folder_of(file: &Path) -> Option<PathBuf> {
        let named = |folder: &Path| folder.file_name().is_some_and(|name| name == "levels");
        let as_given = file.parent().filter(|folder| named(folder)).map(Path::to_owned);
        let levels = as_given.or_else(|| Some(file.canonicalize().ok()?.parent()?.to_owned()))?;
        let folder = levels.parent().filter(|_| named(&levels) && levels.is_dir())?;
        Some(if folder == "" { PathBuf::from(".") } else { folder.to_owned() })
    }

    /// Makes a level file part of the pack, and returns its name.
    pub fn add_file(&mut self, path: &Path) -> String {
        let place = Place::Disk(path.to_owned());
        self.levels.insert(place.stem(), place.clone());
        self.loose.insert(place).stem()
    }

    /// The RON files of a subfolder by stem, the user's replacing the built-in ones.
    pub fn files(&self, subfolder: &str) -> BTreeMap<String, Place> {
        let roots = [Place::BuiltIn(PathBuf::new())]
            .into_iter()
            .chain(self.folder.clone().map(Place::Disk));
        roots
            .flat_map(|root| root.join(subfolder).ron_files())
            .map(|file| (file.stem(), file))
            .collect()
    }

    /// The names of the levels in a user's folder.
    pub fn own_levels(folder: &Path) -> Vec<String> {
        Place::Disk(folder.join("levels")).ron_files().iter().map(Place::stem).collect()
    }

    /// The species that the user's folder defines, but for the player's.
    pub fn own_species(&self) -> impl Iterator<Item = &str> {
        let built_in = BUILT_IN.get().and_then(|library| library.as_ref().ok());
        let is_own = move |(key, entry): &(&String, &Arc<SpeciesEntry>)| {
            let same = built_in.and_then(|library| library.species.get(*key));
            *key != PLAYER && !same.is_some_and(|same| Arc::ptr_eq(same, entry))
        };
        self.library.species.iter().filter(is_own).map(|(key, _)| key.as_str())
    }

    pub fn level_names(&self) -> impl Iterator<Item = &String> {
        self.levels.keys()
    }

    pub fn species_names(&self) -> impl Iterator<Item = &str> {
        self.library.species.keys().map(String::as_str)
    }

    pub fn tile_names(&self) -> impl Iterator<Item = &str> {
        self.library.tiles.keys().map(String::as_str)
    }

    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.library.clips.keys().map(String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<Place> {
        let beside = || {
            self.loose
                .as_ref()?
                .sibling("")
                .ron_files()
                .into_iter()
                .find(|file| file.stem() == name)
        };
        self.levels.get(name).cloned().or_else(beside)
    }

    pub fn level(&self, name: &str) -> Result<Arc<Level>, Problems> {
        let mut loaded = self.loaded.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(level) = loaded.get(name) {
            return Ok(level.clone());
        }
        let place = self.find(name).ok_or_else(|| {
            Problem::new(format!("no level is named {name:?}"))
                .help(suggestion(name, self.level_names()))
        })?;
        self.library.watch.add(&place);
        let level = Arc::new(Level::load(&Document::read(&place)?, self)?);
        loaded.insert(name.to_owned(), level.clone());
        Ok(level)
    }

    /// `start` and every level that portals lead to from it, nearest first.
    pub fn reachable(&self, start: &Arc<Level>) -> Result<Vec<Arc<Level>>, Problems> {
        let mut levels = vec![start.clone()];
        let mut next = 0;
        while let Some(level) = levels.get(next).cloned() {
            for portal in &level.portals {
                if levels.iter().all(|known| known.key != portal.to) {
                    levels.push(self.level(&portal.to)?);
                }
            }
            next += 1;
        }
        Ok(levels)
    }

    /// Checks a level that is not in a file.
    pub fn level_from(&self, document: &Document) -> Result<Arc<Level>, Problems> {
        Level::load(document, self).map(Arc::new)
    }
}

fn add_assets(library: &mut Library, root: &Place) -> Problems {
    let mut problems = Problems::default();
    let read = |place: &Place| -> Result<(AssetsFile, Document), Problems> {
        let document = Document::read(place)?;
        Ok((document.parse()?, document))
    };
    let files: Vec<_> = root
        .join("assets")
        .ron_files()
        .iter()
        .filter_map(|place| problems.keep(read(place)))
        .collect();
    library.is_partial = !problems.0.is_empty();
    library
        .add_layer(&Vec::from_iter(files.iter().map(|(file, document)| (document.root(), file))));
    problems.0.extend(files.iter().flat_map(|(_, document)| document.problems().0));
    problems
}
