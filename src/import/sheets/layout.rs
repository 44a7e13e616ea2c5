//! Guesses how a sprite sheet is laid out. The clue is that West is a mirror image of East.

use crate::content::Facing::{East, North, South, West};
use crate::content::image::ALPHA;
use crate::content::schema::Layout;
use crate::content::{Bitmap, Facing, PixelSize, Texels};

const FACING_COUNT: u32 = 4;
const LONGEST_WALK_IN_ROW: u32 = 12;
/// Below the walk in a column there are usually other animations.
const LONGEST_WALK_IN_COLUMN: u32 = 4;
/// How many frames of West are compared with East.
const STEPS_COMPARED: u32 = 4;
/// More than this share of the pixels must match in a mirror image.
const MIRROR_THRESHOLD: f32 = 0.7;

/// An order in which sheets often list their facings.
#[derive(Clone, Copy)]
struct FacingOrder {
    facings: &'static [Facing],
    west: u32,
    east: u32,
}

const NORTH_SECOND: FacingOrder =
    FacingOrder { facings: &[South, North, West, East], west: 2, east: 3 };
const NORTH_LAST: FacingOrder =
    FacingOrder { facings: &[South, West, East, North], west: 1, east: 2 };
const NORTH_FIRST: FacingOrder =
    FacingOrder { facings: &[North, West, South, East], west: 1, east: 3 };

/// Whether each facing has a row of the sheet, or a column.
#[derive(Clone, Copy)]
enum FacingAxis {
    Rows,
    Columns,
}

#[derive(Clone, Copy)]
struct FacingArrangement {
    axis: FacingAxis,
    facings: &'static [Facing],
}

pub struct LayoutGuess {
    pub facings: Layout,
    /// The frame numbers of the walk.
    pub walk: Vec<u32>,
}

impl LayoutGuess {
    pub fn of(sheet: &Bitmap, frame: PixelSize) -> Self {
        let columns = sheet.width / frame.width;
        let rows = sheet.height / frame.height;
        let grid = CutSheet { sheet, frame, columns, rows };
        let FacingArrangement { axis, facings } =
            grid.arrangement_by_mirror().unwrap_or_else(|| grid.arrangement_by_shape());
        let facings = match axis {
            FacingAxis::Rows => Layout::Rows(facings.to_vec()),
            FacingAxis::Columns => Layout::Columns(facings.to_vec()),
        };
        Self { facings, walk: grid.walk(axis) }
    }
}

/// A sheet that is cut into frames.
struct CutSheet<'a> {
    sheet: &'a Bitmap,
    frame: PixelSize,
    columns: u32,
    rows: u32,
}

impl CutSheet<'_> {
    /// The arrangement in which West mirrors East best, if it does in any.
    fn arrangement_by_mirror(&self) -> Option<FacingArrangement> {
        let mut best = None;
        let mut best_similarity = 0.0;
        for axis in [FacingAxis::Rows, FacingAxis::Columns] {
            if self.facings(axis) < FACING_COUNT {
                continue;
            }
            for order in [NORTH_SECOND, NORTH_LAST, NORTH_FIRST] {
                let plain = self.similarity(axis, order, false);
                let mirrored = self.similarity(axis, order, true);
                // Two frames that face the viewer mirror each other too, but they are also alike
                // without a mirror. So the mirror must remove more than half of the difference.
                let is_mirror = mirrored > MIRROR_THRESHOLD && 1.0 - mirrored < (1.0 - plain) / 2.0;
                if is_mirror && mirrored >= best_similarity {
                    best = Some(FacingArrangement { axis, facings: order.facings });
                    best_similarity = mirrored;
                }
            }
        }
        best
    }

    /// What sheets with this many columns and rows usually have.
    fn arrangement_by_shape(&self) -> FacingArrangement {
        if self.columns == FACING_COUNT && self.rows > FACING_COUNT {
            FacingArrangement { axis: FacingAxis::Columns, facings: NORTH_SECOND.facings }
        } else if self.columns == 3 && self.rows == FACING_COUNT {
            FacingArrangement { axis: FacingAxis::Rows, facings: NORTH_LAST.facings }
        } else {
            FacingArrangement { axis: FacingAxis::Rows, facings: &[East] }
        }
    }

    /// The walk ends before the first empty frame.
    fn walk(&self, axis: FacingAxis) -> Vec<u32> {
        let is_drawn = |step| self.sheet.visible_part(self.texels(axis, 0, step)).is_some();
        (0..self.steps(axis)).take_while(|&step| step == 0 || is_drawn(step)).collect()
    }

    /// Of the pixels that are visible in West or in East, the share that are the same in both.
    fn similarity(&self, axis: FacingAxis, order: FacingOrder, mirrored: bool) -> f32 {
        let mut visible = 0_u32;
        let mut same = 0_u32;
        for step in 0..self.steps(axis).min(STEPS_COMPARED) {
            let west = self.texels(axis, order.west, step);
            let east = self.texels(axis, order.east, step);
            for (x, y) in (Texels { x: 0, y: 0, ..west }).points() {
                let east_x = if mirrored { east.width - 1 - x } else { x };
                let west_pixel = self.sheet.get(west.x + x, west.y + y);
                let east_pixel = self.sheet.get(east.x + east_x, east.y + y);
                if west_pixel[ALPHA] == 0 && east_pixel[ALPHA] == 0 {
                    continue;
                }
                visible += 1;
                if west_pixel == east_pixel {
                    same += 1;
                }
            }
        }
        same as f32 / visible.max(1) as f32
    }

    /// How many facings there is room for.
    fn facings(&self, axis: FacingAxis) -> u32 {
        match axis {
            FacingAxis::Rows => self.rows,
            FacingAxis::Columns => self.columns,
        }
    }

    /// How many frames the walk may have.
    fn steps(&self, axis: FacingAxis) -> u32 {
        match axis {
            FacingAxis::Rows => self.columns.min(LONGEST_WALK_IN_ROW),
            FacingAxis::Columns => self.rows.min(LONGEST_WALK_IN_COLUMN),
        }
    }

    fn texels(&self, axis: FacingAxis, facing: u32, step: u32) -> Texels {
        let PixelSize { width, height } = self.frame;
        match axis {
            FacingAxis::Rows => Texels { x: step * width, y: facing * height, width, height },
            FacingAxis::Columns => Texels { x: facing * width, y: step * height, width, height },
        }
    }
}
