//! Turns a level's file into a [`Level`].
//!
//! Every check runs even if an earlier one failed, so that the user sees all problems at once.

use super::legend::{LegendMap, read_map};
use super::placement::{Placements, read_placements};
use super::roster::{Roster, named_species, stances};
use super::{Level, Role};
use crate::content::files::Place;
use crate::content::library::{AssetSource, Library};
use crate::content::schema::{LevelFile, Number};
use crate::content::{
    Clip, Cue, Document, Image, Map, Pack, Power, Problem, Problems, Scenery, SpeciesId, Stances,
    Tick, Upgrade, ValueLocation, limits, ticks,
};
use enum_map::EnumMap;
use std::collections::BTreeMap;
use std::sync::Arc;

const LONGEST_STEALTH_SECONDS: f64 = 3600.0;
/// These two are in cells.
const DEFAULT_SPACING: f32 = 0.5;
const WIDEST_SPACING: f64 = 1.0;

impl Level {
    /// Checks the whole file, and returns a [preview](Pack::preview).
    pub fn load(document: &Document, pack: &Pack) -> Result<Self, Problems> {
        let mut file: LevelFile = document.parse()?;
        // Version 1 had no `spacing`, and its authors saw their mobs walk through each other.
        if document.root().version(file.version) == 1 {
            file.spacing.get_or_insert(Number(0.0));
        }
        let mut library = pack.library.clone();
        library.add_layer(&[AssetSource { file: &file.assets(), location: document.root() }]);
        let level = Self::build(file, &library, pack, &document.root());
        let problems = document.problems();
        match problems.into_result(level)? {
            Some(mut level) if !library.is_partial => {
                (pack.edition.adapt)(&mut level, pack.edition.version);
                Ok(level)
            }
            _ => Err(broken_assets(&document.place)),
        }
    }

    /// Adds to a preview all that grows with the pack.
    pub(in crate::content) fn complete(&self) -> Result<Self, Problems> {
        let library = &self.library;
        let roster =
            Roster::whole(&self.source, library).ok_or_else(|| broken_assets(&self.place))?;
        let mut species_ids = BTreeMap::new();
        for (id, species) in (0..).zip(&roster.species) {
            species_ids.insert(species.key.clone(), SpeciesId(id));
        }
        Ok(Self {
            stances: stances(&roster.factions, library),
            species: roster.species,
            species_ids,
            factions: roster.factions,
            effects: library
                .effects()
                .map(|(name, effect)| (name.clone(), effect.clone()))
                .collect(),
            images: library.images(&scenery_images(self.scenery.as_deref())),
            ..self.clone()
        })
    }

    fn build(
        mut file: LevelFile,
        library: &Library,
        pack: &Pack,
        location: &ValueLocation,
    ) -> Option<Self> {
        // The rows are taken out, because a level keeps its file and a map's text can be huge.
        let legend_map = read_map(std::mem::take(&mut file.map), &file, library, location);
        let map = legend_map.as_ref().map(|read| &read.map);
        let scenery = read_scenery(&file, map, library, location);
        let species_keys = named_species(&file, library);
        let placements = read_placements(&file, map, &species_keys, library, pack, location);
        let mobs = read_mob_count(&file, &placements, location);
        let stealth_limit = read_stealth_limit(&file, location);
        let spacing =
            location.at("spacing").number_or(file.spacing, 0.0..=WIDEST_SPACING, DEFAULT_SPACING);
        let key = location.file().stem();
        let title = location.at("name").text(file.name.as_deref().unwrap_or(&key));

        let roster = Roster::new(&species_keys, library)?;
        let LegendMap { map, legend } = legend_map?;
        let cues = find_cues(library)?;
        check_atlas(library, scenery.as_ref(), location);
        Some(Self {
            key,
            place: location.file().clone(),
            title,
            rules: limits::VERSION,
            map: Arc::new(map),
            legend,
            scenery: scenery.map(Arc::new),
            start: placements.start,
            species: roster.species,
            factions: roster.factions,
            stances: Stances::all_neutral(0),
            spawners: placements.spawners,
            bounties: placements.bounties,
            portals: placements.portals,
            waves: placements.waves,
            upgrades: upgrades_for_sale(stealth_limit, library),
            spacing,
            mobs,
            stealth_limit,
            effects: BTreeMap::new(),
            images: Vec::new(),
            source: Arc::new(file),
            species_ids: BTreeMap::new(),
            library: library.clone(),
            cues,
        })
    }
}

fn broken_assets(level: &Place) -> Problems {
    Problem::in_file(level, "it uses assets that have errors").into()
}

fn read_scenery(
    file: &LevelFile,
    map: Option<&Map>,
    library: &Library,
    location: &ValueLocation,
) -> Option<Scenery> {
    let entry = file.scenery.as_ref()?;
    let scenery = match map {
        Some(map) => Scenery::read(entry, map, library.image_loader(), &location.at("scenery")),
        None => None,
    };
    if file.grow {
        location.at("grow").error("a level with scenery cannot grow");
    }
    scenery
}

/// Without a `mobs` field, a level has as many as its spawners list. Waves do not count.
fn read_mob_count(file: &LevelFile, placements: &Placements, location: &ValueLocation) -> u32 {
    let limit = limits::MOBS;
    let listed: u64 = placements.spawners.iter().map(|spawner| u64::from(spawner.count)).sum();
    if listed > u64::from(limit) {
        location
            .at("spawners")
            .error(format!("these make {listed} mobs, and the limit is {limit}"));
    }
    let in_waves =
        placements.spawners.iter().filter(|spawner| matches!(spawner.role, Role::Wave(_)));
    let in_waves: u64 = in_waves.map(|spawner| u64::from(spawner.count)).sum();
    location.at("mobs").whole_number_or(file.mobs, 0..=limit, (listed - in_waves) as u32)
}

fn read_stealth_limit(file: &LevelFile, location: &ValueLocation) -> Option<Tick> {
    let written = file.stealth_limit?;
    let seconds = location.at("stealth_limit").number(written, 0.0..=LONGEST_STEALTH_SECONDS);
    Some(ticks(seconds as f32))
}

fn upgrades_for_sale(
    stealth_limit: Option<Tick>,
    library: &Library,
) -> EnumMap<Power, Arc<Upgrade>> {
    let mut upgrades = library.upgrades.clone();
    // Stealth that lasts for ever cannot last longer.
    if stealth_limit.is_none() {
        upgrades[Power::Stealth] = Arc::default();
    }
    upgrades
}

/// `None` if the clip of any cue failed to load.
fn find_cues(library: &Library) -> Option<EnumMap<Cue, Arc<Clip>>> {
    EnumMap::try_from_fn(|cue: Cue| library.clip(cue.clip_name()).ok_or(cue)).ok()
}

fn scenery_images(scenery: Option<&Scenery>) -> Vec<Arc<Image>> {
    scenery.into_iter().flat_map(Scenery::images).cloned().collect()
}

fn check_atlas(library: &Library, scenery: Option<&Scenery>, location: &ValueLocation) {
    if !library.images_fit(&scenery_images(scenery)) {
        let side = limits::ATLAS_SIDE;
        location
            .error(format!("its images, with the pack's, do not fit in one {side}x{side} atlas"));
    }
}
