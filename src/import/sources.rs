//! Finds the files that an import is given, also in folders and worlds, and says what each one is.

use super::clips::read_clip;
use super::description::WorldPosition;
use super::source_file::SourceFile;
use super::{ImportNotes, tiled};
use crate::content::files::{self, Place};
use crate::content::{Problem, Problems};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Source {
    pub place: Place,
    pub kind: SourceKind,
    pub world_position: Option<WorldPosition>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SourceKind {
    MovingAiMap,
    TiledMap,
    TiledWorld,
    LdtkProject,
    AsepriteSheet,
    PlainSheet,
    Clip,
    /// A file that a map or a project reads by itself, such as a tileset.
    Part,
    /// It cannot be imported. The text says what to do.
    Unknown(&'static str),
}

/// The fields that tell one kind of JSON file from another.
#[derive(Deserialize)]
struct JsonOutline {
    defs: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<IgnoredAny>,
    frames: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    object: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
}

const UNKNOWN_JSON: &str = "this JSON is no Tiled map or world, LDtk project or Aseprite sheet";
const UNKNOWN_FILE: &str = "this is no map, world, project, sheet or clip that can be imported";
const ASEPRITE_FILE: &str = "in Aseprite, use File > Export Sprite Sheet, and tick JSON Data";
const OTHER_IMAGE: &str = "only PNG images can be imported";
const OTHER_SOUND: &str = "only WAV and OGG Vorbis sounds can be imported";

struct SourceList<'a> {
    sources: Vec<Source>,
    /// By the real path of each, so that a file that is reached twice counts once.
    indexes: HashMap<Place, usize>,
    notes: &'a mut ImportNotes,
}

/// Each map, project and sheet once.
pub fn find_sources(paths: &[PathBuf], notes: &mut ImportNotes) -> Result<Vec<Source>, Problems> {
    let mut list = SourceList { sources: Vec::new(), indexes: HashMap::new(), notes };
    let mut problems = Problems::default();
    for path in paths {
        let place = Place::Disk(path.clone());
        if files::is_folder(path) {
            problems.ok_or_record(list.add_folder(&place));
        } else {
            problems.ok_or_record(list.add_file(place));
        }
    }
    if list.sources.is_empty() && problems.0.is_empty() {
        let cause = "this is only a part of a map or a project; import the file that uses it";
        problems.0.extend(paths.iter().map(|path| Problem::in_file(path.display(), cause)));
    }
    problems.into_result(list.sources)
}

impl SourceList<'_> {
    fn add_file(&mut self, place: Place) -> Result<(), Problem> {
        let kind = match kind_of(&place)? {
            // A Moving AI map may have any extension, and its reader says what a map looks like.
            SourceKind::Unknown(UNKNOWN_FILE) if place.read_text().is_ok() => {
                SourceKind::MovingAiMap
            }
            SourceKind::Unknown(cause) => return Err(Problem::in_file(&place, cause)),
            kind => kind,
        };
        self.add(Source { place, kind, world_position: None })
    }

    fn add_folder(&mut self, folder: &Place) -> Result<(), Problem> {
        let mut found = Vec::new();
        for place in folder.files().into_iter().filter(|file| !file.file_name().starts_with('.')) {
            let kind = kind_in_folder(&place)?;
            found.push(Source { place, kind, world_position: None });
        }
        let has_maps = found.iter().any(|source| source.kind.has_tiles());
        let mut is_empty = true;
        for source in found {
            match source.kind {
                SourceKind::Part => {}
                SourceKind::Unknown(_) => {
                    self.notes.add("files that cannot be imported", &source.place)
                }
                SourceKind::PlainSheet if has_maps => {
                    let reason = "images beside maps, which become species only if you name them";
                    self.notes.add(reason, &source.place);
                }
                // A game's folder may hold its music too, which is too long for a clip.
                SourceKind::Clip if let Err(cause) = read_clip(&source.place) => {
                    let subject = format!("{} ({cause})", source.place);
                    self.notes.add("files that cannot be imported", subject);
                }
                _ => {
                    is_empty = false;
                    self.add(source)?;
                }
            }
        }
        if is_empty {
            let cause = "this folder has nothing to import; subfolders are not read";
            return Err(Problem::in_file(folder, cause));
        }
        for subfolder in files::folders_in(folder.path()) {
            self.notes.add("subfolders, which are not searched", subfolder.display());
        }
        Ok(())
    }

    fn add(&mut self, source: Source) -> Result<(), Problem> {
        if source.kind == SourceKind::TiledWorld {
            let file = SourceFile::read(&source.place)?;
            for (place, position) in tiled::maps_of_world(&file, self.notes)? {
                let kind = SourceKind::TiledMap;
                self.add(Source { place, kind, world_position: Some(position) })?;
            }
            return Ok(());
        }
        if source.kind == SourceKind::Part {
            return Ok(());
        }
        // Many projects keep a map as XML, and beside it the same map exported as JSON.
        let mut key = source.place.resolved();
        if source.kind == SourceKind::TiledMap {
            key = Place::Disk(key.path().with_extension("tmx"));
        }
        let Some(&index) = self.indexes.get(&key) else {
            self.indexes.insert(key, self.sources.len());
            self.sources.push(source);
            return Ok(());
        };
        let known = &mut self.sources[index];
        if known.place.resolved() != source.place.resolved() {
            let subject = format!("{} for {}", source.place, known.place);
            self.notes.add("maps left out for another of the same name", subject);
        }
        known.world_position = known.world_position.take().or(source.world_position);
        Ok(())
    }
}

impl SourceKind {
    fn has_tiles(self) -> bool {
        matches!(self, Self::TiledMap | Self::TiledWorld | Self::LdtkProject)
    }
}

/// A folder holds files of all kinds, so only those with a known extension are opened.
fn kind_in_folder(place: &Place) -> Result<SourceKind, Problem> {
    if ["json", "xml"].contains(&extension_of(place).as_str()) {
        // Other programs leave empty files, and JSON with a comment on top.
        if place.read_text()?.trim_start().starts_with(['{', '<']) {
            return kind_of(place);
        }
    } else if files::is_for_import(place.path()) {
        return kind_of(place);
    }
    Ok(kind_by_extension(place).unwrap_or(SourceKind::Unknown(UNKNOWN_FILE)))
}

fn kind_of(place: &Place) -> Result<SourceKind, Problem> {
    if !files::exists(place.path()) {
        place.read_bytes()?;
    }
    if let Some(kind) = kind_by_extension(place) {
        return Ok(kind);
    }
    let file = match SourceFile::read(place) {
        Ok(file) => file,
        // The advice to save it as UTF-8 would be wrong for a file that is not meant to be text.
        Err(_) if !files::is_for_import(place.path()) && place.read().is_ok() => {
            return Ok(SourceKind::Unknown(UNKNOWN_FILE));
        }
        Err(problem) => return Err(problem),
    };
    if file.is_json() {
        return Ok(file.parse_json::<JsonOutline>("JSON file")?.kind());
    }
    let text = file.text.trim_start();
    Ok(if text.starts_with('<') && text.contains("<map") {
        SourceKind::TiledMap
    } else if text.starts_with('<') && text.contains("<tileset") {
        SourceKind::Part
    } else if extension_of(place) == "map" {
        SourceKind::MovingAiMap
    } else if extension_of(place) == "json" {
        SourceKind::Unknown(UNKNOWN_JSON)
    } else {
        SourceKind::Unknown(UNKNOWN_FILE)
    })
}

fn kind_by_extension(place: &Place) -> Option<SourceKind> {
    match extension_of(place).as_str() {
        "tmx" | "tmj" => Some(SourceKind::TiledMap),
        "world" => Some(SourceKind::TiledWorld),
        "ldtk" => Some(SourceKind::LdtkProject),
        "png" => Some(SourceKind::PlainSheet),
        "wav" | "ogg" => Some(SourceKind::Clip),
        "mp3" | "flac" | "m4a" | "aac" | "aiff" | "opus" => Some(SourceKind::Unknown(OTHER_SOUND)),
        "tsx" | "tsj" | "tx" | "tj" | "tiled-project" | "tiled-session" | "ldtkl" => {
            Some(SourceKind::Part)
        }
        "ase" | "aseprite" => Some(SourceKind::Unknown(ASEPRITE_FILE)),
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" => Some(SourceKind::Unknown(OTHER_IMAGE)),
        _ => None,
    }
}

pub fn extension_of(place: &Place) -> String {
    place.path().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl JsonOutline {
    fn kind(&self) -> SourceKind {
        if self.defs.is_some() {
            SourceKind::LdtkProject
        } else if self.frames.is_some() {
            SourceKind::AsepriteSheet
        } else if self.layers.is_some() && self.tilewidth.is_some() {
            SourceKind::TiledMap
        } else if self.maps.is_some() || self.patterns.is_some() {
            SourceKind::TiledWorld
        } else if self.tilewidth.is_some()
            || self.object.is_some()
            || self.layer_instances.is_some()
        {
            SourceKind::Part
        } else {
            SourceKind::Unknown(UNKNOWN_JSON)
        }
    }
}
