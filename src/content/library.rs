//! Everything that a level can name. Layers go on in turn (built in, the user's pack, the level
//! itself), and a later definition of a name replaces an earlier one.

use super::files::Place;
use super::schema::{AssetsFile, SpeciesEntry};
use super::watch::Watch;
use super::{Bitmap, Clip, Graphic, Image, Species, Spot, Tile, limits, suggestion};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// A graphic, tile or clip that failed to load is `None`: known by name, so that its one fault is
/// not reported again at every use.
#[derive(Clone, Default)]
pub struct Library {
    pub graphics: BTreeMap<String, Option<Arc<Graphic>>>,
    pub tiles: BTreeMap<String, Option<Arc<Tile>>>,
    pub clips: BTreeMap<String, Option<Arc<Clip>>>,
    pub species: BTreeMap<String, Arc<SpeciesEntry>>,
    /// Pairs of factions and whether they are hostile; the last word on a pair counts.
    pub stances: Vec<(String, String, bool)>,
    pub watch: Arc<Watch>,
    /// A file of it could not be read at all.
    pub is_partial: bool,
}

/// The player's species, and by default its faction.
pub const PLAYER: &str = "player";

impl Library {
    /// Lays on files that may name each other's definitions.
    pub fn add_layer(&mut self, files: &[(Spot, &AssetsFile)]) {
        let mut sheets = self.sheets();
        for (spot, file) in files {
            if self.is_partial {
                spot.excuse_unknown_names();
            }
            spot.version(file.version);
            self.define(file, &mut sheets, spot);
        }
        for (spot, file) in files {
            self.check_names(file, spot);
        }
        for (index, (spot, file)) in files.iter().enumerate() {
            for (earlier, other) in &files[..index] {
                for (table, name) in names(file).intersection(&names(other)) {
                    spot.at(table)
                        .at(name)
                        .error(format!("duplicate key {name:?}: {} has it too", earlier.file()));
                }
            }
        }
    }

    pub fn sheets(&self) -> Sheets {
        Sheets { watch: self.watch.clone(), ..Sheets::default() }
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

    fn define(&mut self, file: &AssetsFile, sheets: &mut Sheets, spot: &Spot) {
        for (name, entry) in &file.graphics.0 {
            let spot = spot.at("graphics").at(name);
            let sheet = sheets.load(&entry.image, &spot.at("image"));
            let graphic =
                sheet.and_then(|(image, bitmap)| Graphic::new(entry, image, bitmap, &spot));
            self.graphics.insert(name.clone(), graphic.map(Arc::new));
        }
        for (name, entry) in &file.tiles.0 {
            let spot = spot.at("tiles").at(name);
            let tile = match &entry.image {
                Some(path) => sheets
                    .load(path, &spot.at("image"))
                    .map(|sheet| Tile::new(entry, Some(sheet), &spot)),
                None => Some(Tile::new(entry, None, &spot)),
            };
            self.tiles.insert(name.clone(), tile.map(Arc::new));
        }
        for (name, path) in &file.clips.0 {
            let clip = load(path, &spot.at("clips").at(name), &self.watch, |_, bytes| {
                Clip::new(name, &bytes)
            });
            self.clips.insert(name.clone(), clip.map(Arc::new));
        }
        for (name, entry) in &file.species.0 {
            self.species.insert(name.clone(), Arc::new(entry.clone()));
        }
    }

    fn check_names(&mut self, file: &AssetsFile, spot: &Spot) {
        for (name, entry) in &file.species.0 {
            let spot = spot.at("species").at(name);
            spot.text(name);
            Species::check(entry, self, &spot);
        }
        for (name, entry) in &file.tiles.0 {
            if let Some(on) = entry.on.as_ref().filter(|on| !self.tiles.contains_key(*on)) {
                spot.at("tiles").at(name).at("on").unknown("tile", on, self.tiles.keys());
            }
        }
        let factions: BTreeSet<&str> = self
            .species
            .iter()
            .map(|(key, entry)| Self::faction_of(key, entry))
            .chain([PLAYER])
            .collect();
        for (what, count, limit) in [
            ("species", self.species.len(), limits::SPECIES),
            ("factions", factions.len(), limits::FACTIONS),
        ] {
            if count > limit && !file.species.0.is_empty() {
                spot.at("species")
                    .error(format!("there are {count} {what}, and the limit is {limit}"));
            }
        }
        for (field, pairs) in [("hostile", &file.hostile), ("neutral", &file.neutral)] {
            for (index, (a, b)) in pairs.iter().enumerate() {
                for (side, name) in [a, b].into_iter().enumerate() {
                    if !factions.contains(name.as_str()) {
                        spot.at(field).at(index).at(side).unknown("faction", name, &factions);
                    }
                }
                self.stances.push((a.clone(), b.clone(), field == "hostile"));
            }
        }
    }
}

/// Each name that a file defines, with its table.
fn names(file: &AssetsFile) -> BTreeSet<(&'static str, &String)> {
    (file.graphics.0.keys().map(|name| ("graphics", name)))
        .chain(file.tiles.0.keys().map(|name| ("tiles", name)))
        .chain(file.clips.0.keys().map(|name| ("clips", name)))
        .chain(file.species.0.keys().map(|name| ("species", name)))
        .collect()
}

/// The images of one layer, decoded once however many graphics share them, and then let go.
#[derive(Default)]
pub struct Sheets {
    loaded: HashMap<Place, Option<(Arc<Image>, Bitmap)>>,
    /// The file that each path leads to, since finding that out asks the disk.
    resolved: HashMap<Place, Place>,
    pixels: u64,
    watch: Arc<Watch>,
}

impl Sheets {
    pub fn load(&mut self, written: &str, spot: &Spot) -> Option<(Arc<Image>, &Bitmap)> {
        let place = self.resolved.entry(spot.file().sibling(written));
        let place = place.or_insert_with_key(Place::resolved).clone();
        let sheet = self.loaded.entry(place).or_insert_with(|| {
            let (image, bitmap) = load(written, spot, &self.watch, |place, bytes| {
                if self.pixels > u64::from(limits::ATLAS_SIDE).pow(2) {
                    return Err("the images before it already overflow the atlas".to_owned());
                }
                Image::new(place, bytes)
            })?;
            self.pixels += bitmap.pixels.len() as u64;
            Some((Arc::new(image), bitmap))
        });
        sheet.as_ref().map(|(image, bitmap)| (image.clone(), bitmap))
    }
}

/// Reads and decodes the file that `spot` names, and reports a failure there.
fn load<T>(
    written: &str,
    spot: &Spot,
    watch: &Watch,
    decode: impl FnOnce(&Place, Cow<'static, [u8]>) -> Result<T, String>,
) -> Option<T> {
    let place = spot.file().sibling(written);
    watch.add(&place);
    let name =
        |place: &Place| place.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (cause, help) = match place.read().map(|bytes| decode(&place, bytes)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(cause)) => (cause, None),
        Err(error) => {
            let near = suggestion(&name(&place), place.sibling("").files().iter().map(name));
            (format!("cannot be read: {error}"), near.filter(|near| near.starts_with("did")))
        }
    };
    spot.report(|| spot.problem(format!("{place}: {cause}")).help(help));
    None
}
