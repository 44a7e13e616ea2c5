//! `throng check`: report every problem in packs, levels, replays, images and clips.

use super::{Failure, Outcome, print, tell};
use crate::app;
use crate::content::files::{Place, has_extension};
use crate::content::{Clip, Document, Image, Pack, Problem, Problems};
use crate::lab::{Replay, WorldChoice};
use crate::techniques::mode::{Registry, Settings};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Check {
    /// Packs, levels, replays, lessons, images and clips, or folders of them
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

impl Check {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mut told: Vec<Problem> = Vec::new();
        for path in self.paths.iter().flat_map(|path| expand(path)) {
            let mut problems = Problems::default();
            let found = self.check(&path, registry, &mut problems);
            let summary = problems.keep(found);
            let is_fine = problems.0.iter().all(|problem| problem.is_warning);
            // The levels of one pack share its problems.
            for problem in problems.0 {
                if !told.contains(&problem) {
                    tell(&problem);
                    told.push(problem);
                }
            }
            if let Some(summary) = summary.filter(|_| is_fine) {
                // The exit status is the verdict, whether or not anybody reads this.
                print(format_args!("ok: {}: {summary}", path.display())).ok();
            }
        }
        let warnings = told.iter().filter(|problem| problem.is_warning).count();
        let errors = told.len() - warnings;
        if !told.is_empty() {
            tell(format_args!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
        }
        if errors == 0 { Ok(()) } else { Err(Failure::Check) }
    }

    /// Says what is at `path`. What is wrong with it is returned, or added to `problems`.
    fn check(
        &self,
        path: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        let place = Place::Disk(path.to_owned());
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            _ if path.is_dir() => self.check_pack(path, registry, problems),
            "png" => check_image(&place, problems),
            "wav" | "ogg" => check_clip(&place, problems),
            "map" | "tmx" => Err(Problem::in_file(&place, "this is another program's map")
                .help("turn it into a level with `throng import`".to_owned())
                .into()),
            _ if path.exists() && !["ron", "txt", ""].contains(&extension.as_str()) => {
                Err(Problem::in_file(
                    &place,
                    "not a pack, a RON file, a PNG image, or a WAV or OGG clip",
                )
                .into())
            }
            _ => {
                let document = Document::read(&place)?;
                let folder =
                    path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
                let in_assets = folder.is_some_and(|folder| folder.ends_with("assets"));
                match document.kind() {
                    Some("Lesson") => {
                        let above = path
                            .canonicalize()
                            .ok()
                            .and_then(|path| Some(path.ancestors().nth(2)?.to_owned()));
                        let folder = self
                            .pack
                            .clone()
                            .or(above.filter(|above| above.join("levels").is_dir()));
                        app::rehearse(&place, &Arc::new(Pack::open(folder.as_deref())?), registry)?;
                        Ok("a lesson whose claims hold".to_owned())
                    }
                    Some("Replay") => self.check_replay(&document, registry),
                    None if document.has_field("commands") => {
                        self.check_replay(&document, registry)
                    }
                    Some("Assets") | None if in_assets => {
                        self.check_pack(&pack_above(path), registry, problems)
                    }
                    Some("Assets") => Err(Problem::in_file(
                        &place,
                        "this belongs in the assets/ folder of a pack",
                    )
                    .into()),
                    _ => self.check_level(path, problems),
                }
            }
        }
    }

    fn check_pack(
        &self,
        folder: &Path,
        registry: &Registry,
        problems: &mut Problems,
    ) -> Result<String, Problems> {
        let (pack, mut found) = Pack::open_leniently(Some(folder))?;
        let levels = Pack::own_levels(folder);
        for name in &levels {
            if let Some(level) = found.keep(pack.level(name)) {
                found.0.extend(level.suspicions(self.cache.get()).0);
            }
        }
        if levels.is_empty() {
            found.0.push(Problem::in_file(folder.display(), "levels/ has no .ron file").warning());
        }
        let pack = Arc::new(pack);
        for lesson in Place::Disk(folder.join("lessons")).ron_files() {
            found.keep(app::rehearse(&lesson, &pack, registry));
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
        problems.0.extend(level.suspicions(self.cache.get()).0);
        pack.reachable(&level)?;
        let mobs = counted(level.mobs as usize, "mob");
        Ok(format!("a {}x{} level with {mobs}", level.map.width, level.map.height))
    }

    fn check_replay(&self, document: &Document, registry: &Registry) -> Result<String, Problems> {
        if self.level.is_none() && !document.has_field("level") {
            let ticks = Replay::without_level(document, registry)?.length();
            return Ok(format!("a replay of {ticks} ticks; give --level to check its names too"));
        }
        let checked_too = self.paths.iter().find(|path| path.join("levels").is_dir());
        let pack = self.pack.as_ref().or(checked_too.filter(|_| !document.has_field("pack")));
        let flags = WorldChoice {
            pack: pack.cloned(),
            level: self.level.clone(),
            ..WorldChoice::default()
        };
        let (setup, replay) = Replay::open(document.place.path(), &flags, registry)?;
        Ok(format!("a replay of {} ticks on {}", replay.length(), setup.level.key))
    }
}

/// A folder that is no pack stands for the files in it, if any is ours.
fn expand(path: &Path) -> Vec<PathBuf> {
    let is_ours = |file: &Place| {
        let known =
            ["ron", "png", "wav", "ogg"].iter().any(|kind| has_extension(file.path(), kind));
        known && !file.stem().starts_with('.')
    };
    let files = Place::Disk(path.to_owned()).files().into_iter().filter(is_ours);
    let files = Vec::from_iter(files.map(|file| file.path().to_owned()));
    if files.is_empty() || path.join("levels").is_dir() { vec![path.to_owned()] } else { files }
}

fn pack_above(file: &Path) -> PathBuf {
    let assets = file.parent().unwrap_or(file);
    match assets.parent().filter(|_| assets.ends_with("assets")) {
        Some(pack) if pack != "" => pack.to_owned(),
        _ => assets.join(".."),
    }
}

fn check_image(place: &Place, problems: &mut Problems) -> Result<String, Problems> {
    let png = place.read().map_err(|error| place.unreadable(&error))?;
    let (image, bitmap) = Image::new(place, png).map_err(|cause| Problem::in_file(place, cause))?;
    if bitmap.pixels.iter().all(|pixel| pixel[3] == 0) {
        let message = "every pixel is transparent, so a mob that wears it is invisible";
        problems.0.push(Problem::in_file(place, message).warning());
    }
    Ok(format!("a {}x{} image", image.width, image.height))
}

fn check_clip(place: &Place, problems: &mut Problems) -> Result<String, Problems> {
    let bytes = place.read().map_err(|error| place.unreadable(&error))?;
    let clip = Clip::new(&place.stem(), &bytes).map_err(|cause| Problem::in_file(place, cause))?;
    if clip.peak == 0.0 {
        problems.0.push(Problem::in_file(place, "it is silent").warning());
    }
    let seconds = f64::from(clip.length) / f64::from(crate::content::TICKS_PER_SECOND);
    Ok(format!("a clip of {seconds:.1} s"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
