//! A sprite sheet: which part of an image shows each frame of each animation and facing.

mod strips;

use super::media::LoadedImage;
use super::schema::{GraphicEntry, Number};
use super::{Bitmap, Facing, Image, Point, Texels, ValueLocation, limits};
use enum_map::{Enum, EnumMap, enum_map};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use strips::{Strip, find_strip, read_strips};

const DEFAULT_FPS: f32 = 8.0;
const SLOWEST_FPS: f64 = 0.1;
const LAST_FRAME_NUMBER: u32 = 65_535;
/// Without a scale, pixel art gets the scale of the terrain.
const DEFAULT_PIXELS_PER_CELL: f32 = 16.0;
/// Without a scale, a large picture is shrunk to span this many cells.
const DEFAULT_LARGEST_SPAN: f32 = 4.0;
/// Without a `foot`, a mob stands this share of its frame above the bottom edge.
const DEFAULT_FOOT_SHARE: f32 = 1.0 / 8.0;

/// A graphic is its file and its layout, not its name: two names for the same one share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GraphicKey(u64);

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Animation {
    Idle,
    Walk,
    Attack,
}

/// The pictures of one kind of mob: every frame, in every facing.
#[derive(Debug)]
pub struct Graphic {
    /// Equal for equal graphics, on every map.
    pub key: GraphicKey,
    pub(crate) image: Arc<Image>,
    /// Every frame is wholly transparent: an invisible mob.
    pub blank: bool,
    pub(crate) fps: f32,
    /// How far above a frame's bottom edge the mob stands, in pixels.
    pub(crate) foot: f32,
    pub(crate) pixels_per_cell: f32,
    /// No part of any frame is drawn farther than this from where the mob stands, in cells.
    pub(crate) reach: f32,
    /// The width of its visible pixels, and their height above where it stands, in cells.
    pub(crate) body_size: Point,
    facings: EnumMap<Facing, FacingFrames>,
}

/// The frames of one facing, for each animation.
#[derive(Debug, Hash)]
struct FacingFrames {
    mirrored: bool,
    animations: EnumMap<Animation, Vec<Texels>>,
}

impl Graphic {
    pub(super) fn new(
        entry: &GraphicEntry,
        sheet: &LoadedImage,
        location: &ValueLocation,
    ) -> Option<Self> {
        let facings = read_facings(entry, &sheet.image, location);
        let frames: Vec<Texels> = all_frames(&facings).collect();
        if let Some(frame) = frames.iter().find(|&&frame| !sheet.image.contains(frame)) {
            report_outside(*frame, &sheet.image, location);
            return None;
        }
        let longest_side = frames.iter().map(|frame| frame.size().longest_side()).max();
        let longest_side = longest_side.unwrap_or(1) as f32;
        let pixels_per_cell = read_scale(entry, longest_side, location);
        let foot = read_foot(entry, longest_side, location);
        let fps_range = SLOWEST_FPS..=limits::ANIMATION_FPS;
        let portrait = facings[Facing::South].animations[Animation::Idle][0];
        Some(Self {
            key: GraphicKey::new(&sheet.image, &facings),
            image: sheet.image.clone(),
            blank: are_blank(&frames, &sheet.bitmap),
            fps: location.at("fps").number_or(entry.fps, fps_range, DEFAULT_FPS),
            foot,
            pixels_per_cell,
            reach: longest_side / pixels_per_cell,
            body_size: body_in_pixels(portrait, foot, &sheet.bitmap) * (1.0 / pixels_per_cell),
            facings,
        })
    }

    /// An animation's frames. There is always at least one.
    pub(crate) fn frames(&self, animation: Animation, facing: Facing) -> &[Texels] {
        &self.facings[facing].animations[animation]
    }

    pub(crate) fn is_mirrored(&self, facing: Facing) -> bool {
        self.facings[facing].mirrored
    }

    /// Every frame of every animation and facing.
    pub(crate) fn all_frames(&self) -> impl Iterator<Item = Texels> {
        all_frames(&self.facings)
    }

    /// The frame that stands for the whole graphic, in a list or a thumbnail.
    pub(crate) fn portrait(&self) -> Texels {
        self.frames(Animation::Idle, Facing::South)[0]
    }
}

impl GraphicKey {
    #[expect(clippy::disallowed_methods, reason = "a key is only compared within one run")]
    fn new(image: &Image, facings: &EnumMap<Facing, FacingFrames>) -> Self {
        let mut hasher = DefaultHasher::new();
        image.key.hash(&mut hasher);
        facings.hash(&mut hasher);
        Self(hasher.finish())
    }
}

fn all_frames(facings: &EnumMap<Facing, FacingFrames>) -> impl Iterator<Item = Texels> {
    facings.values().flat_map(|facing| facing.animations.values().flatten().copied())
}

fn read_facings(
    entry: &GraphicEntry,
    image: &Image,
    location: &ValueLocation,
) -> EnumMap<Facing, FacingFrames> {
    let strips = read_strips(entry, image.size(), location);
    let numbers = read_animations(entry, location);
    let frames_in = |strip: Strip| EnumMap::from_fn(|animation| strip.frames(&numbers[animation]));
    EnumMap::from_fn(|facing| {
        if let Some(own) = find_strip(&strips, facing) {
            return FacingFrames { mirrored: false, animations: frames_in(own) };
        }
        // A missing East or West is the other one mirrored. Any other missing facing is the first.
        let is_sideways = matches!(facing, Facing::East | Facing::West);
        if is_sideways && let Some(opposite) = find_strip(&strips, facing.opposite()) {
            let mirrored = entry.mirror.unwrap_or(true);
            return FacingFrames { mirrored, animations: frames_in(opposite) };
        }
        FacingFrames { mirrored: false, animations: frames_in(strips[0]) }
    })
}

/// The frame numbers of each animation. A missing idle is the first frame of the walk, and a
/// missing walk or attack is the idle.
fn read_animations(entry: &GraphicEntry, location: &ValueLocation) -> EnumMap<Animation, Vec<u32>> {
    let walk = read_frame_numbers(&entry.walk, &location.at("walk"));
    let mut idle = read_frame_numbers(&entry.idle, &location.at("idle"));
    let attack = read_frame_numbers(&entry.attack, &location.at("attack"));
    if idle.is_empty() {
        idle.push(walk.first().copied().unwrap_or(0));
    }
    let or_idle =
        |numbers: &[u32]| if numbers.is_empty() { idle.clone() } else { numbers.to_vec() };
    enum_map! {
        Animation::Idle => idle.clone(),
        Animation::Walk => or_idle(&walk),
        Animation::Attack => or_idle(&attack),
    }
}

fn read_frame_numbers(written: &[Number], location: &ValueLocation) -> Vec<u32> {
    let mut numbers = Vec::new();
    for (index, &number) in written.iter().enumerate() {
        numbers.push(location.at(index).whole_number(number, 0..=LAST_FRAME_NUMBER));
    }
    numbers
}

fn report_outside(frame: Texels, image: &Image, location: &ValueLocation) {
    let Texels { x, y, .. } = frame;
    let frame_size = frame.size();
    let image_size = image.size();
    location
        .error(format!("a {frame_size} frame at ({x}, {y}) lies outside the {image_size} image"));
}

/// In pixels a cell.
fn read_scale(entry: &GraphicEntry, longest_side: f32, location: &ValueLocation) -> f32 {
    let default = DEFAULT_PIXELS_PER_CELL.max(longest_side / DEFAULT_LARGEST_SPAN);
    let range = 1.0..=limits::PIXELS_PER_CELL;
    let scale = location.at("pixels_per_cell").number_or(entry.pixels_per_cell, range, default);
    if longest_side / scale > limits::FRAME_CELLS {
        location.error(format!("a frame may span at most {} cells", limits::FRAME_CELLS));
    }
    scale
}

fn read_foot(entry: &GraphicEntry, longest_side: f32, location: &ValueLocation) -> f32 {
    let default = (longest_side * DEFAULT_FOOT_SHARE).floor();
    location.at("foot").number_or(entry.foot, 0.0..=f64::from(longest_side), default)
}

fn are_blank(frames: &[Texels], bitmap: &Bitmap) -> bool {
    // Animations and facings often share frames, and each needs to be read only once.
    let distinct: HashSet<&Texels> = frames.iter().collect();
    distinct.into_iter().all(|&frame| bitmap.visible_part(frame).is_none())
}

/// The width of the visible pixels of `frame`, and their height above the foot.
fn body_in_pixels(frame: Texels, foot: f32, bitmap: &Bitmap) -> Point {
    let body = bitmap.visible_part(frame).unwrap_or(frame);
    let frame_bottom = frame.y + frame.height;
    Point::new(body.width as f32, (frame_bottom - body.y) as f32 - foot)
}
