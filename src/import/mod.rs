//! Turns the maps and sheets of other programs into a pack's levels and species.
//!
//! ```text
//! tiled, ldtk ─> description ─> convert ─┐
//! movingai ──────────────────────────────┴─> homes ─> links ─> populate ─> levels/
//! sheets, clips ─────────────────────────────────────────────────────────> assets/
//! ```

mod borders;
mod clips;
mod convert;
mod description;
mod ground;
mod homes;
mod images;
mod ldtk;
mod links;
mod movingai;
mod names;
mod new_level;
mod notes;
mod populate;
mod shape;
mod sheets;
mod source_file;
mod sources;
mod species;
pub mod starter;
mod targets;
mod tiled;

use crate::content::files::{self, Existing, Place, StagedFiles};
use crate::content::{Document, Level, Pack, PixelSize, Problem, Problems};
use description::MapDescription;
use images::{ImageCopier, ImageCopies};
use new_level::NewLevel;
use notes::ImportNotes;
use source_file::SourceFile;
use sources::{Source, SourceKind};
use species::PackSpecies;
use std::collections::BTreeSet;
use std::path::PathBuf;
use targets::{MediaFolders, TargetFolder, name_of};
use tiled::TiledProjects;

// The folders in a pack's `assets/` that sheets and sounds are copied to.
const SHEET_FOLDER: &str = "sheets";
const CLIP_FOLDER: &str = "clips";

pub struct ImportOptions {
    /// The pack's folder.
    pub into: PathBuf,
    pub existing: Existing,
    /// The IntGrid values of LDtk that are walls. They are guessed if there is no list.
    pub walls: Option<Vec<String>>,
    /// The size of a frame in each PNG sheet.
    pub frame: Option<PixelSize>,
}

/// An import whose files are known to load. Nothing is on the disk until [`Self::write`].
pub struct Import<'a> {
    pub notes: ImportNotes,
    /// The level to play first.
    pub first_level: Option<PathBuf>,
    options: &'a ImportOptions,
    staged: StagedFiles,
    media: MediaFolders,
    copies: ImageCopies,
}

/// What the readers have made of the sources.
#[derive(Default)]
struct SourceMaps {
    described: Vec<MapDescription>,
    /// These need no converting.
    levels: Vec<NewLevel>,
    projects: TiledProjects,
}

impl<'a> Import<'a> {
    pub fn prepare(paths: &[PathBuf], options: &'a ImportOptions) -> Result<Self, Problems> {
        let mut import = Self {
            notes: ImportNotes::default(),
            first_level: None,
            options,
            staged: StagedFiles::default(),
            media: MediaFolders::new(options.into.join("assets")),
            copies: ImageCopies::new(),
        };
        import.add_all(paths).map_err(Problems::without_repeats)?;
        Ok(import)
    }

    /// Writes all files or none, and lists them. Returns `None` if `must_stop` said so.
    pub fn write(self, must_stop: impl Fn() -> bool) -> Result<Option<Vec<PathBuf>>, Problem> {
        self.staged.write(&self.options.into.join("levels"), must_stop)
    }

    fn add_all(&mut self, paths: &[PathBuf]) -> Result<(), Problems> {
        self.begin_pack()?;
        let sources = sources::find_sources(paths, &mut self.notes)?;
        self.note_unused_flags(&sources);
        let maps = self.read_maps(&sources)?;
        let mut targets = self.target_folder("assets");
        self.add_sheets(&sources, &maps.described, &mut targets)?;
        self.add_clips(&sources, &mut targets)?;

        let pack = self.open_pack()?;
        let species = PackSpecies::of(&pack);
        let mut levels = self.convert(maps, &species)?;
        // The game should begin where a map has put the player.
        levels.sort_by_key(|level| level.file.player.is_none());
        self.make_playable(&mut levels, &pack, &species);
        self.add_levels(levels)
    }

    fn target_folder(&self, name: &str) -> TargetFolder {
        TargetFolder::new(self.options.into.join(name), self.options.existing)
    }

    fn begin_pack(&mut self) -> Result<(), Problem> {
        let into = &self.options.into;
        if let Some(file) = into.ancestors().find(|folder| folder.is_file()) {
            return Err(Problem::in_file(file.display(), "is a file, and not a folder"));
        }
        if !Pack::is_in(into) {
            self.notes.add("this starts a new pack", into.display());
            // A pack needs this folder, and a folder in memory needs a file.
            self.staged.pretend(&into.join("levels").join(".new"), Vec::new());
        }
        Ok(())
    }

    fn open_pack(&self) -> Result<Pack, Problems> {
        Pack::open(Some(&self.options.into))
    }

    fn note_unused_flags(&mut self, sources: &[Source]) {
        let has = |kind| sources.iter().any(|source| source.kind == kind);
        if self.options.walls.is_some() && !has(SourceKind::LdtkProject) {
            self.notes.add("flags that changed nothing", "--walls is for LDtk projects");
        }
        if self.options.frame.is_some() && !has(SourceKind::PlainSheet) {
            self.notes.add("flags that changed nothing", "--frame is for PNG sheets");
        }
    }

    fn read_maps(&mut self, sources: &[Source]) -> Result<SourceMaps, Problems> {
        let mut maps = SourceMaps::default();
        let mut problems = Problems::default();
        for source in sources {
            problems.ok_or_record(self.read_map(source, &mut maps));
            self.notes.end_level();
        }
        problems.into_result(maps)
    }

    fn read_map(&mut self, source: &Source, maps: &mut SourceMaps) -> Result<(), Problem> {
        let place = &source.place;
        let name = name_of(place);
        match source.kind {
            SourceKind::MovingAiMap => {
                let file = movingai::read(place, &SourceFile::read(place)?.text)?;
                maps.levels.push(NewLevel::new(name, place.clone(), file));
            }
            SourceKind::TiledMap => {
                self.notes.begin_level(&name);
                let file = SourceFile::read(place)?;
                let mut map = tiled::read_map(&file, name, &mut maps.projects, &mut self.notes)?;
                map.world_position = source.world_position.clone();
                maps.described.push(map);
            }
            SourceKind::LdtkProject => {
                let walls = self.options.walls.as_deref();
                let file = SourceFile::read(place)?;
                maps.described.extend(ldtk::read_project(&file, walls, &mut self.notes)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// A PNG file is a sheet of its own only if no map and no Aseprite sheet uses it.
    fn add_sheets(
        &mut self,
        sources: &[Source],
        maps: &[MapDescription],
        targets: &mut TargetFolder,
    ) -> Result<(), Problems> {
        let pictures =
            maps.iter().flat_map(|map| &map.tiles).filter_map(|tile| tile.picture.as_ref());
        let map_images: BTreeSet<&Place> = pictures.map(|picture| &picture.image.place).collect();
        let mut used_images: BTreeSet<Place> =
            map_images.into_iter().map(Place::resolved).collect();

        let mut problems = Problems::default();
        let mut found = Vec::new();
        let of_kind = |kind| sources.iter().filter(move |it| it.kind == kind).map(|it| &it.place);
        for place in of_kind(SourceKind::AsepriteSheet) {
            let sheet = SourceFile::read(place)
                .and_then(|file| sheets::read_aseprite(&file, &mut self.notes));
            if let Some(sheet) = problems.ok_or_record(sheet) {
                used_images.insert(sheet.source_image.resolved());
                found.push((place, sheet));
            }
        }
        for place in
            of_kind(SourceKind::PlainSheet).filter(|it| !used_images.contains(&it.resolved()))
        {
            let sheet = sheets::read_plain_sheet(place, self.options.frame, &mut self.notes);
            found.extend(problems.ok_or_record(sheet).map(|sheet| (place, sheet)));
        }

        let built_in = Pack::open(None)?;
        for (place, mut sheet) in found {
            let name = sheets::species_name(place);
            let Some(target) = problems.ok_or_record(targets.claim(&name, place)) else { continue };
            sheet.graphic.image =
                self.media.store(SHEET_FOLDER, &name, "png", sheet.png, &mut self.staged);
            let file = sheets::assets_file(&name, sheet.graphic, &built_in, &mut self.notes);
            self.staged.add(target.path(), file.to_ron().into_bytes(), self.options.existing);
        }
        problems.into_result(())
    }

    fn add_clips(
        &mut self,
        sources: &[Source],
        targets: &mut TargetFolder,
    ) -> Result<(), Problems> {
        let built_in = Pack::open(None)?;
        let mut problems = Problems::default();
        for source in sources.iter().filter(|source| source.kind == SourceKind::Clip) {
            problems.ok_or_record(self.add_clip(&source.place, &built_in, targets));
        }
        problems.into_result(())
    }

    fn add_clip(
        &mut self,
        place: &Place,
        built_in: &Pack,
        targets: &mut TargetFolder,
    ) -> Result<(), Problem> {
        let bytes = clips::read_clip(place).map_err(|cause| Problem::in_file(place, cause))?;
        let name = name_of(place);
        // A sheet may have the same name.
        let target = targets.claim(&format!("{name}.clip"), place)?;
        let extension = sources::extension_of(place);
        let path = self.media.store(CLIP_FOLDER, &name, &extension, bytes, &mut self.staged);
        let file = clips::assets_file(&name, path, built_in, &mut self.notes);
        self.staged.add(target.path(), file.to_ron().into_bytes(), self.options.existing);
        Ok(())
    }

    fn convert(
        &mut self,
        maps: SourceMaps,
        species: &PackSpecies,
    ) -> Result<Vec<NewLevel>, Problems> {
        let mut levels = maps.levels;
        for map in maps.described {
            self.notes.begin_level(&map.name);
            let images = ImageCopier {
                map_file: &map.file.clone(),
                media: &mut self.media,
                folder: map.image_folder,
                staged: &mut self.staged,
                copies: &mut self.copies,
            };
            levels.push(convert::convert(map, species, images, &mut self.notes)?);
        }
        self.notes.end_level();
        self.without_solid_levels(levels)
    }

    /// A world may have a map that is all walls, and that should not stop the others.
    fn without_solid_levels(&mut self, levels: Vec<NewLevel>) -> Result<Vec<NewLevel>, Problems> {
        let (open, solid): (Vec<_>, Vec<_>) =
            levels.into_iter().partition(|level| level.ground.largest.is_some());
        for level in solid {
            if open.is_empty() {
                return Err(Problem::in_file(&level.source, "the map has no open ground").into());
            }
            self.notes.add("maps left out, having no open ground", level.name);
        }
        Ok(open)
    }

    /// `pack` does not have the new levels yet.
    fn make_playable(&mut self, levels: &mut [NewLevel], pack: &Pack, species: &PackSpecies) {
        links::add_own_portals(levels, pack, &mut self.notes);
        links::find_old_portals(levels, pack);
        let borders = borders::borders_of(levels);
        let homes = homes::choose_homes(levels, &borders);
        links::link_neighbours(levels, &borders, &homes, &mut self.notes);

        for (level, home) in levels.iter_mut().zip(homes) {
            self.notes.begin_level(&level.name);
            links::keep_old_portals(level, home, &mut self.notes);
            populate::populate(level, home, species, &mut self.notes);
        }
        self.notes.end_level();
    }

    fn add_levels(&mut self, levels: Vec<NewLevel>) -> Result<(), Problems> {
        let mut targets = self.target_folder("levels");
        let mut problems = Problems::default();
        let mut added = Vec::new();
        for NewLevel { name, source, file, .. } in levels {
            let Some(target) = problems.ok_or_record(targets.claim(&name, &source)) else {
                continue;
            };
            let text = file.to_ron();
            files::check_size(text.len() as u64)
                .map_err(|error| Problem::in_file(&target, error))?;
            self.staged.add(target.path(), text.into_bytes(), self.options.existing);
            self.first_level.get_or_insert_with(|| target.path().to_owned());
            added.push((source, target));
        }
        problems.into_result(())?;

        // Only now does the pack have every level that a portal may lead to.
        let pack = self.open_pack()?;
        for (source, target) in added {
            Level::load(&Document::read(&target)?, &pack).map_err(|mut problems| {
                let cause = "not imported, since its level would not load";
                problems.0.push(Problem::in_file(&source, cause));
                problems
            })?;
        }
        Ok(())
    }
}
