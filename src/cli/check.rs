//! `throng check`: report every problem in packs, bundles, levels, replays, images and clips.

use super::output::{eprint, print};
use super::{Failure, Outcome};
use crate::app;
use crate::content::files::{self, Place, has_extension};
use crate::content::{
    Clip, Document, Image, Pack, Problem, Problems, TICKS_PER_SECOND, WarningContext, one_line,
};
use crate::lab::{self, Replay, WorldChoice};
use crate::techniques::mode::{Registry, Settings};
use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Packs, bundles, levels, replays, lessons, images and clips, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The pack that the levels and replays are played with
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// The level that the replays are played on
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<String>,
    /// Warn of a map with more graphics than this
    #[arg(long, value_name = "N", default_value_t = Settings::default().cache)]
    cache: NonZeroUsize,
}

impl CheckArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mut reported = HashSet::new();
        for path in self.paths.iter().flat_map(|path| paths_to_check(path)) {
            let mut problems = Problems::default();
            let result = self.check(&path, registry, &mut problems);
            let summary = problems.ok_or_record(result);
            let has_no_errors = problems.0.iter().all(|problem| problem.is_warning);
            // The levels of one pack share its problems, and each is printed only once.
            for problem in problems.0 {
                if !reported.contains(&problem) {
                    eprint(&problem);
                    reported.insert(problem);
                }
            }
            if has_no_errors && let Some(summary) = summary {
                // A closed pipe must not stop the check, because the exit code is its result.
                print(one_line(format_args!("ok: {}: {summary}", path.display()))).ok();
            }
        }
        let warnings = reported.iter().filter(|problem| problem.is_warning).count();
        let errors = reported.len() - warnings;
        if !reported.is_empty() {
            eprint(format_args!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
        }
        if errors == 0 { Ok(()) } else { Err(Failure::Check) }
    }

    /// Describes what is at `path`. A problem that ends the check is returned, and the others are
    /// added to `problems`.
    fn check(
        &self,
        path: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        if path.is_dir() {
            return self.check_pack(path, registry, problems);
        }
        let place = Place::Disk(path.to_owned());
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "zip" if path.exists() => self.check_bundle(path, registry, problems),
            "png" => check_image(&place, problems),
            "wav" | "ogg" => check_clip(&place, problems),
            _ if files::is_for_import(path) && path.exists() => {
                Err(files::must_be_imported(path).into())
            }
            "ron" | "txt" | "" => self.check_ron(path, registry, problems),
            _ if !path.exists() => self.check_ron(path, registry, problems),
            _ => {
                let message = "not a pack, a bundle, a RON file, a PNG image, or a WAV or OGG clip";
                Err(Problem::in_file(&place, message).into())
            }
        }
    }

    fn check_bundle(
        &self,
        bundle: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        files::open_bundle(bundle)?;
        let replays = lab::replays_in(bundle);
        let mut parts = Vec::new();
        if Pack::is_in(bundle) || replays.is_empty() {
            parts.push(self.check_pack(bundle, registry, problems)?);
        }
        for replay in replays {
            parts.push(self.check_replay(&Document::read(&replay)?, registry, problems)?);
        }
        Ok(format!("a bundle of {}", parts.join(", and ")))
    }

    /// A file that does not name its kind is recognized by its fields or by its folder.
    fn check_ron(
        &self,
        path: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        let place = Place::Disk(path.to_owned());
        let document = Document::read(&place)?;
        let in_assets = folder_above(path, 1).is_some_and(|folder| folder.ends_with("assets"));
        match document.kind() {
            Some("Lesson") => self.check_lesson(&place, registry),
            _ if document.is_replay() => self.check_replay(&document, registry, problems),
            Some("Assets") | None if in_assets => {
                self.check_pack(&pack_of_asset(path), registry, problems)
            }
            Some("Assets") => {
                Err(Problem::in_file(&place, "this belongs in the assets/ folder of a pack").into())
            }
            _ => self.check_level(path, problems),
        }
    }

    fn check_lesson(&self, lesson: &Place, registry: &Registry) -> Result<String, Problems> {
        let own_pack = folder_above(lesson.path(), 2).filter(|folder| Pack::is_in(folder));
        let folder = self.pack.clone().or(own_pack);
        let pack = Arc::new(Pack::open(folder.as_deref())?);
        app::rehearse(lesson, &pack, registry)?;
        Ok("a lesson whose claims hold".to_owned())
    }

    fn check_pack(
        &self,
        folder: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        let (pack, mut found) = Pack::open_leniently(Some(folder))?;
        let levels = Pack::own_levels(folder);
        let warnings = self.warning_context()?;
        found.0.extend(warnings.pack_warnings(folder).0);
        for name in &levels {
            if let Some(level) = found.ok_or_record(pack.preview(name)) {
                found.0.extend(level.warnings(&pack, &warnings).0);
            }
        }
        if levels.is_empty() {
            found.0.push(Problem::in_file(folder.display(), "levels/ has no .ron file").warning());
        }
        let pack = Arc::new(pack);
        for lesson in Place::Disk(folder.join("lessons")).ron_files() {
            found.ok_or_record(app::rehearse(&lesson, &pack, registry));
        }
        problems.0.extend(found.0);
        let species = pack.own_species().count();
        Ok(format!("a pack with {} and {species} species", counted(levels.len(), "level")))
    }

    fn check_level(&self, path: &Path, problems: &mut Problems) -> Result<String, Problems> {
        let folder = self.pack.clone().or_else(|| Pack::folder_of(path));
        let (mut pack, found) = Pack::open_leniently(folder.as_deref())?;
        problems.0.extend(found.0);
        let name = pack.add_file(path);
        let level = pack.level(&name)?;
        problems.0.extend(level.warnings(&pack, &self.warning_context()?).0);
        pack.reachable(&level)?;
        let mobs = counted(level.mobs as usize, "mob");
        Ok(format!("a {}x{} level with {mobs}", level.map.width, level.map.height))
    }

    fn warning_context(&self) -> Result<WarningContext, Problems> {
        let font = app::GameFont::load();
        Ok(WarningContext {
            cache_size: self.cache.get(),
            can_show: Box::new(move |character| font.can_show(character)),
            built_in: Pack::open(None)?,
            last_circle: RefCell::default(),
        })
    }

    fn check_replay(
        &self,
        document: &Document,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        let is_bundled = files::bundle_of(document.place.path()).is_some();
        if self.level.is_none() && !document.has_field("level") && !is_bundled {
            let ticks = Replay::without_level(&document.place, registry)?.length();
            return Ok(format!("a replay of {ticks} ticks; give --level to check its names too"));
        }
        let mut pack = self.pack.as_ref();
        if pack.is_none() && !document.has_field("pack") && !is_bundled {
            // A replay that names no pack is played with one that is checked along with it.
            pack = self.paths.iter().find(|path| Pack::is_in(path));
        }
        let flags = WorldChoice {
            pack: pack.cloned(),
            level: self.level.clone(),
            ..WorldChoice::default()
        };
        let (setup, replay) = Replay::open(document.place.path(), &flags, registry)?;
        if let Some(warning) = replay.media_warning(&setup.pack) {
            problems.0.push(Problem::in_file(&document.place, warning).warning());
        }
        if let Some(difference) = replay.check(&setup) {
            return Err(Problem::in_file(&document.place, difference).into());
        }
        Ok(format!("a replay of {} ticks on {}", replay.length(), setup.level.key))
    }
}

/// The files in a folder that is not a pack. If it has none that can be checked, or for any other
/// path, the path itself.
fn paths_to_check(path: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for file in Place::Disk(path.to_owned()).files() {
        let is_known =
            ["ron", "zip", "png", "wav", "ogg"].iter().any(|kind| has_extension(file.path(), kind));
        let is_hidden = file.stem().starts_with('.');
        if is_known && !is_hidden {
            paths.push(file.path().to_owned());
        }
    }
    if paths.is_empty() || path.is_file() || Pack::is_in(path) {
        vec![path.to_owned()]
    } else {
        paths
    }
}

/// One step up is the folder that the file is in.
fn folder_above(file: &Path, steps: usize) -> Option<PathBuf> {
    let file = file.canonicalize().ok()?;
    file.ancestors().nth(steps).map(Path::to_owned)
}

/// The pack of a file in `assets/`. The path stays as the user wrote it, because errors show it.
fn pack_of_asset(file: &Path) -> PathBuf {
    let assets = file.parent().unwrap_or(file);
    match assets.parent() {
        Some(pack) if assets.ends_with("assets") && pack != "" => pack.to_owned(),
        _ => assets.join(".."),
    }
}

fn check_image(place: &Place, problems: &mut Problems) -> Result<String, Problems> {
    let png = place.read_bytes()?;
    let (image, bitmap) = Image::new(place, png).map_err(|cause| Problem::in_file(place, cause))?;
    if bitmap.pixels.iter().all(|&[.., alpha]| alpha == 0) {
        let message = "every pixel is transparent, so a mob that wears it is invisible";
        problems.0.push(Problem::in_file(place, message).warning());
    }
    Ok(format!("a {}x{} image", image.width, image.height))
}

fn check_clip(place: &Place, problems: &mut Problems) -> Result<String, Problems> {
    let bytes = place.read_bytes()?;
    let clip = Clip::new(&place.stem(), &bytes).map_err(|cause| Problem::in_file(place, cause))?;
    if clip.peak == 0.0 {
        problems.0.push(Problem::in_file(place, "it is silent").warning());
    }
    let seconds = f64::from(clip.length) / f64::from(TICKS_PER_SECOND);
    Ok(format!("a clip of {seconds:.1} s"))
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
