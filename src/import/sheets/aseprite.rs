//! Reads a sheet that Aseprite has exported: a PNG image, and JSON that says where its frames are.
//!
//! Its frames may be trimmed and lie anywhere, so they are copied to a plain grid.

use super::frame_grid::FrameGrid;
use super::packed_frame::PackedFrame;
use super::tags::{SheetTag, TagChooser};
use super::{SpriteSheet, fit_to_figure};
use crate::content::files::{self, Place};
use crate::content::schema::Number;
use crate::content::{Animation, PixelSize, Problem, Texels, limits};
use crate::import::images::read_png;
use crate::import::source_file::{ListOrTable, SourceFile};
use crate::import::{ImportNotes, names};
use serde::Deserialize;
use std::collections::BTreeMap;

const SLOWEST_FPS: f64 = 0.1;
/// A longer tag is cut, since each of its frames takes room in the atlas.
const MOST_FRAMES_IN_TAG: usize = 256;

#[derive(Deserialize)]
struct AsepriteSheet {
    /// The "hash" form has each frame's name as its key, and the "array" form as its `filename`.
    frames: ListOrTable<PackedFrame>,
    #[serde(default)]
    meta: AsepriteMeta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
struct AsepriteMeta {
    image: String,
    frame_tags: Vec<AsepriteTag>,
    layers: Vec<AsepriteLayer>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
struct AsepriteLayer {
    name: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
struct AsepriteTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

pub fn read_aseprite(file: &SourceFile, notes: &mut ImportNotes) -> Result<SpriteSheet, Problem> {
    let AsepriteSheet { frames, meta } = file.parse_json("Aseprite sheet")?;
    let frames = in_playing_order(frames);
    let tags = tags_of(&meta, &frames, notes).map_err(|cause| file.problem(cause))?;
    if has_split_layers(&meta, &frames) {
        let reason = "sheets that show only one layer; export them without Split Layers";
        notes.add(reason, file.place.file_name());
    }
    let mut chooser = TagChooser::new(&tags);
    let rows = chooser.rows();
    for name in chooser.unused() {
        let reason = "tags left out, since a mob has one idle, walk and attack for each facing";
        notes.add(reason, format!("{name:?} of {}", file.place.file_name()));
    }

    let source_image = image_of(&file.place, &meta.image);
    let (_, source) = read_png(&source_image)
        .map_err(|cause| file.problem(format!("its image {source_image}: {cause}")))?;
    let grid = FrameGrid::new(&rows, &frames).map_err(|cause| file.problem(cause))?;
    let bitmap = grid.fill(&frames, &source).map_err(|cause| file.problem(cause))?;

    let walk: Vec<&PackedFrame> =
        rows[0].animations[Animation::Walk].iter().map(|&index| &frames[index]).collect();
    if walk.iter().any(|frame| frame.duration != walk[0].duration) {
        notes.add("walks whose frames now all last equally long", file.place.file_name());
    }
    let mut graphic = grid.graphic(&rows);
    graphic.fps = fps_of(&walk);
    let PixelSize { width, height } = grid.frame;
    fit_to_figure(&mut graphic, &bitmap, Texels { x: 0, y: 0, width, height });
    Ok(SpriteSheet { source_image, png: bitmap.to_png(), graphic })
}

fn in_playing_order(frames: ListOrTable<PackedFrame>) -> Vec<PackedFrame> {
    let mut named = Vec::new();
    for (key, mut frame) in frames.0 {
        if let Some(name) = key {
            frame.filename = name;
        }
        named.push(frame);
    }
    // A tool may have sorted the keys, so that 10 is before 2. Names that only count are trusted.
    let letters = |frame: &PackedFrame| names::words_of(&frame.filename);
    let mut numbers: Vec<Option<usize>> = named.iter().map(frame_number).collect();
    numbers.sort();
    let count_from_zero = numbers.into_iter().eq((0..named.len()).map(Some));
    if count_from_zero && named.iter().all(|frame| letters(frame) == letters(&named[0])) {
        named.sort_by_key(frame_number);
    }
    named
}

/// The last number in its name.
fn frame_number(frame: &PackedFrame) -> Option<usize> {
    let mut numbers = frame.filename.split(|c: char| !c.is_ascii_digit());
    numbers.rfind(|digits| !digits.is_empty())?.parse().ok()
}

/// Such a sheet has frames for each layer, with names like `hero (body) 0.aseprite`.
fn has_split_layers(meta: &AsepriteMeta, frames: &[PackedFrame]) -> bool {
    let Some(first) = frames.first() else { return false };
    let is_named = |layer: &AsepriteLayer| first.filename.contains(&format!("({})", layer.name));
    meta.layers.len() > 1 && meta.layers.iter().any(is_named)
}

/// Old versions write the path on the artist's machine, and files get renamed. So an image beside
/// the JSON counts too.
fn image_of(json: &Place, written: &str) -> Place {
    let file_name = written.rsplit(['/', '\\']).next().unwrap_or_default();
    let same_stem = format!("{}.png", json.stem());
    let paths = [written, file_name, &same_stem].into_iter().filter(|path| !path.is_empty());
    let mut places: Vec<Place> = paths.map(|path| json.sibling(path)).collect();
    let found = places.iter().position(|place| files::is_file(place.path()));
    places.swap_remove(found.unwrap_or(0))
}

fn tags_of(
    meta: &AsepriteMeta,
    frames: &[PackedFrame],
    notes: &mut ImportNotes,
) -> Result<Vec<SheetTag>, String> {
    if frames.is_empty() {
        return Err("this sheet has no frames".to_owned());
    }
    let mut tags = Vec::new();
    for tag in &meta.frame_tags {
        tags.push(SheetTag { name: tag.name.clone(), frames: tag.frames(frames.len())? });
    }
    if tags.is_empty() {
        tags = tags_from_frame_names(frames);
    }
    for tag in tags.iter_mut().filter(|tag| tag.frames.len() > MOST_FRAMES_IN_TAG) {
        tag.frames.truncate(MOST_FRAMES_IN_TAG);
        notes.add(
            "tags that are cut short",
            format!("{:?} to {MOST_FRAMES_IN_TAG} frames", tag.name),
        );
    }
    Ok(tags)
}

/// Frames whose names differ only in their numbers belong together.
fn tags_from_frame_names(frames: &[PackedFrame]) -> Vec<SheetTag> {
    let mut indexes_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, frame) in frames.iter().enumerate() {
        let mut words = names::words_of(&frame.filename);
        words.retain(|word| !["png", "ase", "aseprite"].contains(&word.as_str()));
        indexes_by_name.entry(words.join(" ")).or_default().push(index);
    }
    indexes_by_name.into_iter().map(|(name, frames)| SheetTag { name, frames }).collect()
}

fn fps_of(frames: &[&PackedFrame]) -> Option<Number> {
    let milliseconds: f64 = frames.iter().map(|frame| f64::from(frame.duration.0)).sum();
    if milliseconds <= 0.0 {
        return None;
    }
    let fps =
        (frames.len() as f64 * 1000.0 / milliseconds).clamp(SLOWEST_FPS, limits::ANIMATION_FPS);
    Some(Number((fps * 10.0).round() / 10.0))
}

impl AsepriteTag {
    /// In the order in which they play.
    fn frames(&self, frame_count: usize) -> Result<Vec<usize>, String> {
        let Self { name, from, to, direction } = self;
        if from > to || *to >= frame_count {
            let last = frame_count - 1;
            return Err(format!(
                "the tag {name:?} has frames {from} to {to}, and the sheet has 0 to {last}"
            ));
        }
        let mut frames: Vec<usize> = (*from..=*to).take(MOST_FRAMES_IN_TAG + 1).collect();
        if direction.ends_with("reverse") {
            frames.reverse();
        }
        if direction.starts_with("pingpong") && frames.len() > 2 {
            let way_back: Vec<usize> = frames[1..frames.len() - 1].iter().rev().copied().collect();
            frames.extend(way_back);
        }
        Ok(frames)
    }
}
