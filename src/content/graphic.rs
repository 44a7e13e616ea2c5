//! A sprite sheet: which part of an image shows each frame of each animation and facing.

use super::schema::{GraphicEntry, Layout, Number, Pair};
use super::{Bitmap, Facing, Image, Point, Spot, Texels, limits};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// A graphic is its file and its layout, not its name: two names for the same one share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphicKey(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Animation {
    Idle,
    Walk,
    Attack,
}

#[derive(Debug)]
pub struct Graphic {
    pub key: GraphicKey,
    pub image: Arc<Image>,
    /// Every frame is wholly transparent: an invisible mob.
    pub blank: bool,
    pub fps: f32,
    /// How far above a frame's bottom edge the mob stands, in pixels.
    pub foot: f32,
    pub pixels_per_cell: f32,
    /// No part of any frame is drawn farther than this from where the mob stands, in cells.
    pub reach: f32,
    /// How far above where it stands its visible pixels end, and how wide they are, in cells.
    pub stature: Point,
    sides: [Side; 4],
}

/// The frames of one facing, for each animation.
#[derive(Debug, Hash)]
struct Side {
    mirrored: bool,
    animations: [Vec<Texels>; 3],
}

/// Frames of one size, laid out in a grid and counted in reading order.
#[derive(Clone, Copy)]
struct Strip {
    facing: Facing,
    first: Texels,
    columns: u32,
    spacing: u32,
}

impl Strip {
    fn frame(self, index: u32) -> Texels {
        let Texels { x, y, width, height } = self.first;
        let x = x + index % self.columns * (width + self.spacing);
        let y = y + index / self.columns * (height + self.spacing);
        Texels { x, y, width, height }
    }
}

impl Graphic {
    pub fn new(
        entry: &GraphicEntry,
        image: Arc<Image>,
        bitmap: &Bitmap,
        spot: &Spot,
    ) -> Option<Self> {
        let strips = strips(entry, &image, spot);
        let animations = animations(entry, spot);
        let sides = Facing::ALL.map(|facing| {
            let (strip, mirrored) = strip_for(facing, &strips, entry.mirror.unwrap_or(true));
            let frames = |indexes: &Vec<u32>| indexes.iter().map(|&i| strip.frame(i)).collect();
            Side { mirrored, animations: animations.each_ref().map(frames) }
        });
        let frames = || sides.iter().flat_map(|side| side.animations.iter().flatten().copied());
        if let Some(Texels { x, y, width, height }) = frames().find(|&frame| !image.holds(frame)) {
            let size = format!("{}x{}", image.width, image.height);
            spot.error(format!(
                "a {width}x{height} frame at ({x}, {y}) lies outside the {size} image"
            ));
            return None;
        }
        let number = |field: &str, value: Option<Number>, default: f32, low: f64, high: f64| {
            value.map_or(default, |value| spot.at(field).number(value, low..=high) as f32)
        };
        let side = frames().map(|frame| frame.width.max(frame.height)).max().unwrap_or(1) as f32;
        // Without a scale, pixel art keeps the terrain's, and a large picture spans four cells.
        let fitting = 16.0_f32.max(side / 4.0);
        let pixels_per_cell =
            number("pixels_per_cell", entry.pixels_per_cell, fitting, 1.0, 8192.0);
        if side / pixels_per_cell > limits::FRAME_CELLS {
            spot.error(format!("a frame may span at most {} cells", limits::FRAME_CELLS));
        }
        let foot = number("foot", entry.foot, (side / 8.0).floor(), 0.0, f64::from(side));
        let portrait = sides[0].animations[0][0];
        let body = bitmap.visible_part(portrait).unwrap_or(portrait);
        let height = (portrait.y + portrait.height - body.y) as f32 - foot;
        let mut hasher = DefaultHasher::new();
        (image.key, &sides).hash(&mut hasher);
        Some(Self {
            key: GraphicKey(hasher.finish()),
            blank: frames()
                .collect::<HashSet<_>>()
                .into_iter()
                .all(|frame| bitmap.visible_part(frame).is_none()),
            fps: number("fps", entry.fps, 8.0, 0.1, 60.0),
            stature: Point::new(body.width as f32, height) * (1.0 / pixels_per_cell),
            foot,
            reach: side / pixels_per_cell,
            pixels_per_cell,
            image,
            sides,
        })
    }

    /// An animation's frames; never none.
    pub fn frames(&self, animation: Animation, facing: Facing) -> &[Texels] {
        &self.sides[facing as usize].animations[animation as usize]
    }

    pub fn is_mirrored(&self, facing: Facing) -> bool {
        self.sides[facing as usize].mirrored
    }

    /// Every frame of every animation and facing.
    pub fn all_frames(&self) -> impl Iterator<Item = Texels> {
        self.sides.iter().flat_map(|side| side.animations.iter().flatten().copied())
    }

    /// The frame that stands for the whole graphic, in a list or a thumbnail.
    pub fn portrait(&self) -> Texels {
        self.frames(Animation::Idle, Facing::South)[0]
    }
}

/// The frame numbers of each animation. Idle falls back on the walk's first, the others on idle.
fn animations(entry: &GraphicEntry, spot: &Spot) -> [Vec<u32>; 3] {
    let listed = |field: &str, numbers: &[Number]| -> Option<Vec<u32>> {
        let index = |(i, &n): (usize, &Number)| spot.at(field).at(i).whole(n, 0..=65_535);
        (!numbers.is_empty()).then(|| numbers.iter().enumerate().map(index).collect())
    };
    let walk = listed("walk", &entry.walk);
    let idle = listed("idle", &entry.idle).unwrap_or(vec![walk.as_ref().map_or(0, |walk| walk[0])]);
    let attack = listed("attack", &entry.attack);
    [idle.clone(), walk.unwrap_or(idle.clone()), attack.unwrap_or(idle)]
}

/// One strip for each facing that the sheet has; never none.
fn strips(entry: &GraphicEntry, image: &Image, spot: &Spot) -> Vec<Strip> {
    let pixels = |spot: Spot, (x, y): Pair, least: u32| -> (u32, u32) {
        let range = || least..=limits::IMAGE_SIDE;
        (spot.at(0).whole(x, range()), spot.at(1).whole(y, range()))
    };
    let (x, y) = entry.origin.map_or((0, 0), |origin| pixels(spot.at("origin"), origin, 0));
    let rest = (image.width.saturating_sub(x).max(1), image.height.saturating_sub(y).max(1));
    let (width, height) = entry.frame.map_or(rest, |frame| pixels(spot.at("frame"), frame, 1));
    let spacing =
        entry.spacing.map_or(0, |gap| spot.at("spacing").whole(gap, 0..=limits::IMAGE_SIDE));
    let first = Texels { x, y, width, height };
    let row = Strip { facing: Facing::East, first, columns: u32::MAX, spacing };
    let column = Strip { columns: 1, ..row };
    let across = |facings: &[Facing], step: Strip, along: Strip| -> Vec<Strip> {
        let strip = |(i, &facing)| Strip { facing, first: step.frame(i), ..along };
        (0..=u32::from(u16::MAX)).zip(facings).map(strip).collect()
    };
    let whole_sheet = Strip { columns: ((rest.0 + spacing) / (width + spacing)).max(1), ..row };
    let strips = match &entry.facings {
        None => vec![whole_sheet],
        Some(Layout::Rows(facings)) => across(facings, column, row),
        Some(Layout::Columns(facings)) => across(facings, row, column),
        Some(Layout::Strips(strips)) => Vec::from_iter(strips.iter().map(|strip| {
            let (x, y) = pixels(spot.at("facings"), strip.origin, 0);
            let (width, height) = pixels(spot.at("facings"), strip.frame, 1);
            Strip { facing: strip.facing, first: Texels { x, y, width, height }, ..row }
        })),
    };
    let distinct: HashSet<Facing> = strips.iter().map(|strip| strip.facing).collect();
    if strips.is_empty() || distinct.len() < strips.len() {
        spot.at("facings").error("list at least one facing, and none twice");
        return vec![whole_sheet];
    }
    strips
}

/// A missing East or West is the other one mirrored; any other missing facing is the first.
fn strip_for(facing: Facing, strips: &[Strip], mirror: bool) -> (Strip, bool) {
    let find = |facing: Facing| strips.iter().find(|strip| strip.facing == facing).copied();
    let sideways = matches!(facing, Facing::East | Facing::West);
    match (find(facing), find(facing.opposite())) {
        (Some(strip), _) => (strip, false),
        (None, Some(strip)) if sideways => (strip, mirror),
        _ => (strips[0], false),
    }
}
