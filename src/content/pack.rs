//! A pack: the built-in levels and assets, together with a user's folder of the same shape.
//! What the user's folder defines replaces what is built in.

use super::files::{self, Place, has_extension};
use super::library::{AssetSource, Library, PLAYER};
use super::schema::{AssetsFile, SpeciesEntry};
use super::{Document, Level, Problem, Problems, UsedFile, limits, suggestion};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

/// The built-in assets are decoded once, and shared by all packs.
static BUILT_IN: LazyLock<Result<Library, Problems>> = LazyLock::new(|| {
    let mut library = Library::empty();
    let problems = add_assets(&mut library, &Place::BUILT_IN_ROOT.join("assets"));
    problems.into_result(library)
});

/// The built-in levels that the first release lacked, each with the version that brought it.
const LATER_LEVELS: [(&str, u32); 4] = [("steppe", 3), ("fair", 2), ("horde", 2), ("trials", 3)];

pub struct Pack {
    /// The user's folder or bundle, if there is one.
    pub folder: Option<PathBuf>,
    pub edition: Edition,
    pub library: Library,
    levels: BTreeMap<String, Place>,
    /// If a level was given as a file, the files beside it. Its portals may lead to them.
    neighbours: Option<BTreeMap<String, Place>>,
    /// Levels load when first asked for, so that a broken one does not stop the others.
    loaded: Mutex<BTreeMap<String, LoadedLevel>>,
}

/// The rules that a pack's levels play by. They are today's, unless an old recording is played.
#[derive(Clone, Copy)]
pub struct Edition {
    pub version: u32,
    /// Makes a level that has just been loaded as it was under that version.
    pub adapt: fn(&mut Level, u32),
}

impl Edition {
    const TODAY: Self = Self { version: limits::VERSION, adapt: |_, _| {} };
}

struct LoadedLevel {
    preview: Arc<Level>,
    /// It holds every species of the pack, so it lives only as long as it is in use.
    complete: Weak<Level>,
}

impl Pack {
    /// Opens the pack in `folder`, or the built-in one alone.
    pub fn open(folder: Option<&Path>) -> Result<Self, Problems> {
        let (pack, problems) = Self::open_leniently(folder)?;
        problems.into_result(pack)
    }

    /// Opens as much as can be opened, so that the levels' problems can be found too.
    pub fn open_leniently(folder: Option<&Path>) -> Result<(Self, Problems), Problems> {
        let mut pack = Self {
            folder: folder.map(Path::to_owned),
            edition: Edition::TODAY,
            // Each pack watches and keeps its own files.
            library: Library {
                watch: Arc::default(),
                image_cache: Arc::default(),
                ..BUILT_IN.clone()?
            },
            levels: BTreeMap::new(),
            neighbours: None,
            loaded: Mutex::default(),
        };
        let problems = match folder {
            Some(folder) => pack.add_folder(folder)?,
            None => Problems::default(),
        };
        pack.levels = pack.files("levels");
        Ok((pack, problems))
    }

    /// Adds the user's assets, and returns their problems. Fails if `folder` is not a pack.
    fn add_folder(&mut self, folder: &Path) -> Result<Problems, Problem> {
        files::open_bundle(folder)?;
        if !Self::is_in(folder) {
            let cause = if files::exists(folder) {
                "it has no levels/ folder"
            } else if has_extension(folder, "zip") {
                "no such file"
            } else {
                "no such folder"
            };
            return Err(Problem::in_file(folder.display(), format!("not a pack: {cause}")));
        }
        let root = Place::Disk(folder.to_owned());
        for subfolder in files::PACK_FOLDERS {
            self.library.watch.add(&root.join(subfolder));
        }
        Ok(add_assets(&mut self.library, &root.join("assets")))
    }

    /// Whether a folder or an open bundle is a pack. A bundle keeps no empty `levels/` folder.
    pub fn is_in(folder: &Path) -> bool {
        let has = |subfolder| files::is_folder(&folder.join(subfolder));
        let is_bundle = files::bundle_of(folder) == Some(folder);
        has("levels") || (is_bundle && files::PACK_FOLDERS.into_iter().any(has))
    }

    /// Opens the pack for `level`, a name or a file, and loads that level.
    pub fn open_level(folder: Option<&Path>, level: &str) -> Result<(Self, Arc<Level>), Problems> {
        let path = Path::new(level);
        if files::bundle_of(path) == Some(path) {
            let problem = Problem::in_file(level, "this is a bundle, and not a level");
            return Err(problem.help("open it with --pack or --replay".to_owned()).into());
        }
        if files::is_for_import(path) && files::is_file(path) {
            return Err(files::must_be_imported(path).into());
        }
        files::open_bundle(path)?;
        let looks_like_path = has_extension(path, "ron") || path.components().count() > 1;
        let own_folder = if looks_like_path { Self::folder_of(path) } else { None };
        let mut pack = Self::open(folder.or(own_folder.as_deref()))?;
        // A bare word is a file only if no level has that name.
        let is_file = looks_like_path || (!pack.levels.contains_key(level) && files::is_file(path));
        let key = if is_file { pack.add_file(path) } else { level.to_owned() };
        let level = pack.level(&key)?;
        pack.uncover_neighbours(&level);
        // A saved copy takes its original's place, so that portals lead back to the copy.
        if let Some(original) = &level.source.stands_for {
            pack.levels.insert(original.clone(), level.place.clone());
        }
        Ok((pack, level))
    }

    /// A built-in level must not hide a file that `level` could lead to when it was written.
    fn uncover_neighbours(&mut self, level: &Level) {
        let written_for = level.source.version.map_or(1, |version| version.0 as u32);
        for (name, since) in LATER_LEVELS {
            if written_for < since
                && matches!(self.levels.get(name), Some(Place::BuiltIn(_)))
                && let Some(neighbour) = self.find_beside_single_file(name)
            {
                self.levels.insert(name.to_owned(), neighbour);
            }
        }
    }

    /// From now on, its levels load as `edition` has them, and `files` replace the built-in ones.
    pub fn go_back_to(&mut self, edition: Edition, files: Vec<Place>) {
        self.edition = edition;
        self.lock_loaded().clear();
        for file in files {
            if let Some(place @ Place::BuiltIn(_)) = self.levels.get_mut(&file.stem()) {
                *place = file;
            }
        }
    }

    /// 0 while the user's files are as the pack read them, and a new value whenever one is saved,
    /// added or removed. It is cheap enough to ask twice a second.
    pub fn change_stamp(&self) -> u64 {
        self.library.watch.change_stamp()
    }

    /// Whether it is more than the built-in pack.
    pub fn has_own_files(&self) -> bool {
        self.folder.is_some() || self.neighbours.is_some()
    }

    /// The user's files that it has read so far, sorted by name.
    pub fn used_files(&self) -> Vec<UsedFile> {
        self.library.watch.used.list()
    }

    /// The pack that a file belongs to: the one whose `levels/` it is in.
    pub fn folder_of(file: &Path) -> Option<PathBuf> {
        let levels = match file.parent() {
            Some(parent) if is_named_levels(parent) => parent.to_owned(),
            // The path may be a link, or relative to a working directory inside `levels/`.
            _ => files::real_path(file)?.parent()?.to_owned(),
        };
        if !is_named_levels(&levels) || !files::is_folder(&levels) {
            return None;
        }
        Some(files::dot_if_empty(levels.parent()?).to_owned())
    }

    /// Makes a level file part of the pack, and returns its name.
    pub fn add_file(&mut self, path: &Path) -> String {
        let place = Place::Disk(path.to_owned());
        let name = place.stem();
        self.levels.insert(name.clone(), place.clone());
        let neighbours = place.folder().ron_files().into_iter().rev();
        self.neighbours = Some(neighbours.map(|file| (file.stem(), file)).collect());
        name
    }

    /// The RON files of a subfolder by stem. The user's files replace the built-in ones.
    pub fn files(&self, subfolder: &str) -> BTreeMap<String, Place> {
        let mut roots = vec![Place::BUILT_IN_ROOT];
        if let Some(folder) = &self.folder {
            roots.push(Place::Disk(folder.clone()));
        }
        let mut by_stem = BTreeMap::new();
        for root in roots {
            for file in root.join(subfolder).ron_files() {
                by_stem.insert(file.stem(), file);
            }
        }
        by_stem
    }

    /// The names of the levels in a user's folder.
    pub fn own_levels(folder: &Path) -> Vec<String> {
        Place::Disk(folder.join("levels")).ron_files().iter().map(Place::stem).collect()
    }

    /// Loads all levels in the user's folder, so that [`Self::used_files`] has all that they use.
    pub fn load_own_levels(&self) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for name in self.folder.as_deref().map(Self::own_levels).unwrap_or_default() {
            problems.ok_or_record(self.preview(&name));
        }
        problems.into_result(())
    }

    /// The species that the user's folder defines, except the player's.
    pub fn own_species(&self) -> impl Iterator<Item = &str> {
        self.library
            .species
            .iter()
            .filter(|(key, entry)| *key != PLAYER && !is_built_in(key, entry))
            .map(|(key, _)| key.as_str())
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

    /// The file of the level with this name.
    pub fn find(&self, name: &str) -> Option<Place> {
        let name = files::composed(name);
        self.levels.get(&*name).cloned().or_else(|| self.find_beside_single_file(&name))
    }

    fn find_beside_single_file(&self, name: &str) -> Option<Place> {
        self.neighbours.as_ref()?.get(name).cloned()
    }

    /// The species that every level has, and their factions.
    pub fn shared_names(&self) -> (Vec<&String>, Vec<&String>) {
        (self.library.species.keys().collect(), self.library.factions.iter().collect())
    }

    /// A level that is ready to play.
    pub fn level(&self, name: &str) -> Result<Arc<Level>, Problems> {
        let preview = self.preview(name)?;
        let mut loaded = self.lock_loaded();
        if let Some(level) = loaded[name].complete.upgrade() {
            return Ok(level);
        }
        let level = Arc::new(preview.complete()?);
        loaded.insert(name.to_owned(), LoadedLevel { preview, complete: Arc::downgrade(&level) });
        Ok(level)
    }

    /// A level that is checked, and can be looked at but not played. It lacks what grows with the
    /// pack: stances, effects, images, and the species that its file does not name.
    pub fn preview(&self, name: &str) -> Result<Arc<Level>, Problems> {
        let mut loaded = self.lock_loaded();
        if let Some(level) = loaded.get(name) {
            return Ok(level.preview.clone());
        }
        let Some(place) = self.find(name) else {
            let help = suggestion(name, self.level_names());
            return Err(Problem::new(format!("no level is named {name:?}")).help(help).into());
        };
        self.library.watch.add(&place);
        let document = self.library.watch.used.read("levels", &place)?;
        let preview = Arc::new(Level::load(&document, self)?);
        loaded.insert(
            name.to_owned(),
            LoadedLevel { preview: preview.clone(), complete: Weak::new() },
        );
        Ok(preview)
    }

    /// `start`, and a preview of every level that portals lead to from it, nearest first.
    pub fn reachable(&self, start: &Arc<Level>) -> Result<Vec<Arc<Level>>, Problems> {
        let mut levels = vec![start.clone()];
        let mut seen = BTreeSet::from([start.key.clone()]);
        let mut next = 0;
        while let Some(level) = levels.get(next).cloned() {
            for portal in &level.portals {
                if seen.insert(portal.to.clone()) {
                    levels.push(self.preview(&portal.to)?);
                }
            }
            next += 1;
        }
        self.library.image_cache.free_pixels();
        Ok(levels)
    }

    /// Loads a level from any text, and does not add it to the pack.
    #[cfg(test)]
    pub fn level_from(&self, document: &Document) -> Result<Arc<Level>, Problems> {
        Level::load(document, self)?.complete().map(Arc::new)
    }

    fn lock_loaded(&self) -> MutexGuard<'_, BTreeMap<String, LoadedLevel>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_named_levels(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name == "levels")
}

/// Whether `entry` is the built-in species itself, and not the user's species of the same name.
fn is_built_in(key: &str, entry: &Arc<SpeciesEntry>) -> bool {
    BUILT_IN.as_ref().is_ok_and(|library| library.has_own(key, entry))
}

/// Adds the files in `folder` as one layer.
fn add_assets(library: &mut Library, folder: &Place) -> Problems {
    let mut problems = Problems::default();
    let mut parsed_files = Vec::new();
    for place in folder.ron_files() {
        if let Some(parsed) = problems.ok_or_record(ParsedAssets::read(&place, library)) {
            parsed_files.push(parsed);
        }
    }
    library.is_partial = !problems.0.is_empty();
    let sources: Vec<AssetSource> = parsed_files.iter().map(ParsedAssets::source).collect();
    library.add_layer(&sources);
    library.share();
    for parsed in &parsed_files {
        problems.0.extend(parsed.document.problems().0);
    }
    problems
}

struct ParsedAssets {
    file: AssetsFile,
    document: Document,
}

impl ParsedAssets {
    fn read(place: &Place, library: &Library) -> Result<Self, Problems> {
        let document = library.watch.used.read("assets", place)?;
        let file: AssetsFile = document.parse()?;
        document.root().version(file.version);
        Ok(Self { file, document })
    }

    fn source(&self) -> AssetSource<'_> {
        AssetSource { file: &self.file, location: self.document.root() }
    }
}
