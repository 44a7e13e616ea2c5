//! Reads a sheet that Aseprite has exported: a PNG image, and JSON that says where its frames are.
//!
//! Its frames may be trimmed and lie anywhere, so they are copied to a plain grid.

use super::frame_grid::FrameGrid;
use super::frame_names::series_of;
use super::packed_frame::{FrameRect, PackedFrame};
use super::tag_ranges::{AsepriteTag, find_tags};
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
    slices: Vec<AsepriteSlice>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
struct AsepriteLayer {
    name: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
struct AsepriteSlice {
    name: String,
    /// Where it is, from some frame on.
    #[serde(default)]
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
struct SliceKey {
    bounds: FrameRect,
}

pub fn read_aseprite(file: &SourceFile, notes: &mut ImportNotes) -> Result<SpriteSheet, Problem> {
    let AsepriteSheet { frames, meta } = file.parse_json("Aseprite sheet")?;
    let mut frames: Vec<PackedFrame> =
        frames.0.into_iter().map(|(key, frame)| frame.tidied(key)).collect();
    if let Some(layer) = first_split_layer(&meta, &frames) {
        frames.retain(|frame| frame.filename.contains(&layer));
        let reason = "sheets that show only one layer; export them without Split Layers";
        notes.add(reason, file.place.file_name());
    }
    if let Some(sliced) = frames_from_slices(&meta, &frames) {
        frames = sliced;
        notes.add("sheets whose slices became their frames", file.place.file_name());
    } else if !meta.slices.is_empty() {
        notes.add("sheets whose slices mean nothing here", file.place.file_name());
    }
    let tags = tags_of(&meta, &frames, notes).map_err(|cause| file.problem(cause))?;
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

/// After Split Layers, each layer has frames of its own, such as `hero (body) 0.aseprite`.
fn first_split_layer(meta: &AsepriteMeta, frames: &[PackedFrame]) -> Option<String> {
    let first = frames.first().filter(|_| meta.layers.len() > 1)?;
    let mut marks = meta.layers.iter().map(|layer| format!("({})", layer.name));
    marks.find(|mark| first.filename.contains(mark))
}

/// Some artists draw all frames on one canvas, and mark each with a slice. Slices that overlap
/// mark something else, such as where a blow lands.
fn frames_from_slices(meta: &AsepriteMeta, frames: &[PackedFrame]) -> Option<Vec<PackedFrame>> {
    let [canvas] = frames else { return None };
    let mut slices = Vec::new();
    for slice in &meta.slices {
        slices.push((&slice.name, slice.keys.first()?.bounds));
    }
    let overlap = slices.windows(2).any(|pair| pair[0].1.overlaps(pair[1].1));
    if slices.len() < 2 || overlap || !meta.frame_tags.is_empty() {
        return None;
    }
    Some(slices.into_iter().map(|(name, bounds)| canvas.part(name, bounds)).collect())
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
    let names: Vec<&str> = frames.iter().map(|frame| frame.filename.as_str()).collect();
    let mut tags = Vec::new();
    if meta.frame_tags.is_empty() {
        tags = tags_from_frame_names(&names);
    } else {
        for found in find_tags(&meta.frame_tags, &names, MOST_FRAMES_IN_TAG + 1)? {
            if found.frames.is_empty() {
                notes.add("tags that have no frames in their sheet", format!("{:?}", found.name));
            } else {
                let frames = in_playing_order(found.frames, &found.tag.direction);
                tags.push(SheetTag { name: found.name, frames });
            }
        }
    }
    if tags.is_empty() {
        return Err("none of its tags has a frame in this sheet".to_owned());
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
fn tags_from_frame_names(names: &[&str]) -> Vec<SheetTag> {
    let mut indexes_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for series in series_of(names, |_| false) {
        let indexes = indexes_by_name.entry(names::words_of(&series.stem).join(" ")).or_default();
        indexes.extend(series.frames.iter().map(|frame| frame.index));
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

fn in_playing_order(mut frames: Vec<usize>, direction: &str) -> Vec<usize> {
    if direction.ends_with("reverse") {
        frames.reverse();
    }
    if direction.starts_with("pingpong") && frames.len() > 2 {
        let way_back: Vec<usize> = frames[1..frames.len() - 1].iter().rev().copied().collect();
        frames.extend(way_back);
    }
    frames
}
