//! Everything that a level can name: graphics, tiles, clips, species, stances and upgrades.
//!
//! It is built in layers: the built-in assets, then the user's pack, then the level itself. A later
//! definition of a name replaces an earlier one. A level shares the layers below it, so its cost does
//! not grow with the pack.

use super::image_cache::ImageCache;
use super::media::{ImageLoader, load_clip};
use super::names::{NameCounts, Names};
use super::schema::{AssetsFile, GraphicEntry, SpeciesEntry, TileEntry};
use super::watch::Watch;
use super::{Clip, Graphic, Image, Packing, Power, Species, Tile, Upgrade, ValueLocation, limits};
use enum_map::EnumMap;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;
use strum::VariantNames;

/// The player's species, and by default its faction.
pub const PLAYER: &str = "player";
/// A graphic whose name begins with this is an effect.
const EFFECT_PREFIX: &str = "fx.";

/// A graphic, tile or clip that failed to load is `None`. Its name is still known, so that its
/// problem is not reported again at every use.
#[derive(Clone, Default)]
pub struct Library {
    pub graphics: Names<Option<Arc<Graphic>>>,
    pub tiles: Names<Option<Arc<Tile>>>,
    pub clips: Names<Option<Arc<Clip>>>,
    pub species: Names<Arc<SpeciesEntry>>,
    /// How many species each faction has.
    pub factions: NameCounts,
    /// How many species use each graphic.
    pub species_graphics: NameCounts,
    /// Whether the images of the shared layers fit in the atlas.
    pub shared_images_fit: bool,
    /// A list for each layer. Of several rules for one pair of factions, the last one counts.
    pub stance_rules: Vec<Arc<Vec<StanceRule>>>,
    pub upgrades: EnumMap<Power, Arc<Upgrade>>,
    pub watch: Arc<Watch>,
    pub image_cache: Arc<ImageCache>,
    /// One of its files could not be read at all.
    pub is_partial: bool,
}

/// Says whether two factions are hostile to each other.
#[derive(Clone)]
pub struct StanceRule {
    pub first: String,
    pub second: String,
    pub hostile: bool,
}

/// A parsed file of assets, and where to report its problems.
pub struct AssetSource<'a> {
    pub file: &'a AssetsFile,
    pub location: ValueLocation<'a>,
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Library")
    }
}

impl Library {
    pub fn empty() -> Self {
        let mut library = Self::default();
        // The player's faction is there even if no species belongs to it.
        library.factions.add(PLAYER);
        library
    }

    /// Adds files that may use each other's names. So all are defined before any is checked.
    pub fn add_layer(&mut self, sources: &[AssetSource]) {
        let mut images = self.image_loader();
        images.admit(sources.iter().flat_map(image_paths));
        let mut stance_rules = Vec::new();
        for AssetSource { file, location } in sources {
            if self.is_partial {
                location.allow_unknown_names();
            }
            self.define(file, &mut images, location);
            add_stance_rules(file, &mut stance_rules);
        }
        self.stance_rules.push(Arc::new(stance_rules));
        for AssetSource { file, location } in sources {
            self.check_species(file, location);
            self.check_tiles(file, location);
            check_stances(file, &self.factions, location);
        }
        // All files that add species share the blame for too many, so only the last is named.
        if let Some(last) = sources.iter().rfind(|source| !source.file.species.0.is_empty()) {
            self.check_counts(&last.location);
        }
        check_duplicates(sources);
    }

    /// Makes clones cheap: they share the layers that have been added so far.
    pub fn share(&mut self) {
        self.shared_images_fit = self.images_fit(&[]);
        self.image_cache.free_pixels();
        self.graphics.share();
        self.tiles.share();
        self.clips.share();
        self.species.share();
        self.factions.share();
        self.species_graphics.share();
    }

    /// Whether `entry` is this library's species itself, and not another of the same name.
    pub fn has_own(&self, key: &str, entry: &Arc<SpeciesEntry>) -> bool {
        self.species.get(key).is_some_and(|own| Arc::ptr_eq(own, entry))
    }

    pub fn image_loader(&self) -> ImageLoader {
        ImageLoader::new(self.watch.clone(), self.image_cache.clone())
    }

    pub fn graphic(&self, name: &str) -> Option<Arc<Graphic>> {
        self.graphics.get(name).cloned().flatten()
    }

    pub fn clip(&self, name: &str) -> Option<Arc<Clip>> {
        self.clips.get(name).cloned().flatten()
    }

    /// A species without a faction is a faction of its own.
    pub fn faction_of<'a>(key: &'a str, entry: &'a SpeciesEntry) -> &'a str {
        entry.faction.as_deref().unwrap_or(key)
    }

    pub fn all_stance_rules(&self) -> impl Iterator<Item = &StanceRule> {
        self.stance_rules.iter().flat_map(|layer| layer.iter())
    }

    pub fn effects(&self) -> impl Iterator<Item = (&String, &Arc<Graphic>)> {
        let effects = self.graphics.iter().filter(|(name, _)| name.starts_with(EFFECT_PREFIX));
        effects.filter_map(|(name, graphic)| Some((name, graphic.as_ref()?)))
    }

    /// Each image that a level with these images in its scenery may draw, once. All species and
    /// tiles of the pack are included, so that one atlas serves all its maps.
    pub fn images(&self, scenery: &[Arc<Image>]) -> Vec<Arc<Image>> {
        let mut images = Vec::new();
        for name in self.species_graphics.iter() {
            images.extend(self.graphic(name).map(|graphic| graphic.image.clone()));
        }
        images.extend(self.effects().map(|(_, effect)| effect.image.clone()));
        images.extend(self.tiles.iter().filter_map(|(_, tile)| tile.as_ref()?.image.clone()));
        images.extend_from_slice(scenery);
        let mut seen = BTreeSet::new();
        images.retain(|image| seen.insert(image.key));
        images
    }

    pub fn images_fit(&self, scenery: &[Arc<Image>]) -> bool {
        let has_own = self.graphics.has_own() || self.tiles.has_own() || self.species.has_own();
        if !has_own && scenery.is_empty() {
            return self.shared_images_fit;
        }
        Packing::of(&self.images(scenery), limits::ATLAS_SIDE).is_some()
    }

    fn define_species(&mut self, key: &str, entry: Arc<SpeciesEntry>) {
        if let Some(replaced) = self.species.get(key) {
            self.factions.remove(Self::faction_of(key, replaced));
            for graphic in Species::graphic_names(key, replaced) {
                self.species_graphics.remove(graphic);
            }
        }
        self.factions.add(Self::faction_of(key, &entry));
        for graphic in Species::graphic_names(key, &entry) {
            self.species_graphics.add(graphic);
        }
        self.species.insert(key.to_owned(), entry);
    }

    fn define(&mut self, file: &AssetsFile, images: &mut ImageLoader, location: &ValueLocation) {
        for (name, entry) in &file.graphics.0 {
            let graphic = load_graphic(entry, images, &location.at("graphics").at(name));
            self.graphics.insert(name.clone(), graphic.map(Arc::new));
        }
        for (name, entry) in &file.tiles.0 {
            let tile = load_tile(entry, images, &location.at("tiles").at(name));
            self.tiles.insert(name.clone(), tile.map(Arc::new));
        }
        for (name, path) in &file.clips.0 {
            let clip = load_clip(name, path, &self.watch, &location.at("clips").at(name));
            self.clips.insert(name.clone(), clip.map(Arc::new));
        }
        for (name, entry) in &file.species.0 {
            self.define_species(name, Arc::new(entry.clone()));
        }
        for (name, entry) in &file.upgrades.0 {
            let location = location.at("upgrades").at(name);
            match name.parse() {
                Ok(power) => {
                    self.upgrades[power] = Arc::new(Upgrade::read(power, entry, &location))
                }
                Err(_) => location.unknown("power", name, Power::VARIANTS),
            }
        }
    }

    fn check_species(&self, file: &AssetsFile, location: &ValueLocation) {
        for (name, entry) in &file.species.0 {
            let location = location.at("species").at(name);
            location.text(name);
            Species::check(entry, self, &location);
        }
    }

    fn check_tiles(&self, file: &AssetsFile, location: &ValueLocation) {
        for (name, entry) in &file.tiles.0 {
            if let Some(ground) = &entry.on
                && !self.tiles.contains_key(ground)
            {
                location.at("tiles").at(name).at("on").unknown("tile", ground, self.tiles.keys());
            }
        }
    }

    fn check_counts(&self, location: &ValueLocation) {
        let check = |what: &str, count: usize, limit: usize| {
            if count > limit {
                let message = format!("there are {count} {what}, and the limit is {limit}");
                location.at("species").error(message);
            }
        };
        check("species", self.species.len(), limits::SPECIES);
        check("factions", self.factions.len(), limits::FACTIONS);
    }
}

fn add_stance_rules(file: &AssetsFile, rules: &mut Vec<StanceRule>) {
    for (pairs, hostile) in [(&file.hostile, true), (&file.neutral, false)] {
        for (first, second) in pairs.iter().cloned() {
            rules.push(StanceRule { first, second, hostile });
        }
    }
}

/// In the order in which they are loaded.
fn image_paths<'a>(source: &AssetSource<'a>) -> Vec<(&'a str, ValueLocation<'a>)> {
    let AssetSource { file, location } = source;
    let mut paths = Vec::new();
    for (name, entry) in &file.graphics.0 {
        paths.push((entry.image.as_str(), location.at("graphics").at(name).at("image")));
    }
    for (name, entry) in &file.tiles.0 {
        if let Some(path) = &entry.image {
            paths.push((path.as_str(), location.at("tiles").at(name).at("image")));
        }
    }
    paths
}

fn load_graphic(
    entry: &GraphicEntry,
    images: &mut ImageLoader,
    location: &ValueLocation,
) -> Option<Graphic> {
    let sheet = images.load(&entry.image, &location.at("image"))?;
    Graphic::new(entry, sheet, location)
}

fn load_tile(
    entry: &TileEntry,
    images: &mut ImageLoader,
    location: &ValueLocation,
) -> Option<Tile> {
    let Some(path) = &entry.image else { return Some(Tile::new(entry, None, location)) };
    let sheet = images.load(path, &location.at("image"))?;
    Some(Tile::new(entry, Some(sheet), location))
}

fn check_stances(file: &AssetsFile, factions: &NameCounts, location: &ValueLocation) {
    for (field, pairs) in [("hostile", &file.hostile), ("neutral", &file.neutral)] {
        for (index, (first, second)) in pairs.iter().enumerate() {
            for (side, name) in [first, second].into_iter().enumerate() {
                if !factions.contains(name) {
                    location.at(field).at(index).at(side).unknown("faction", name, factions.iter());
                }
            }
        }
    }
}

/// Two files of one layer must not define the same name, because neither is meant to win.
fn check_duplicates(sources: &[AssetSource]) {
    let mut first_files = HashMap::new();
    for AssetSource { file, location } in sources {
        for (table, names) in [
            ("graphics", Vec::from_iter(file.graphics.0.keys())),
            ("tiles", Vec::from_iter(file.tiles.0.keys())),
            ("clips", Vec::from_iter(file.clips.0.keys())),
            ("species", Vec::from_iter(file.species.0.keys())),
            ("upgrades", Vec::from_iter(file.upgrades.0.keys())),
        ] {
            for name in names {
                let first = *first_files.entry((table, name)).or_insert(location.file());
                if first != location.file() {
                    let message = format!("duplicate key {name:?}: {first} has it too");
                    location.at(table).at(name).error(message);
                }
            }
        }
    }
}
