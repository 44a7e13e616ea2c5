//! Lays a sheet's frames out as a graphic needs them: all of one size, and a row for each facing.

use super::frame_numbers;
use super::packed_frame::PackedFrame;
use super::tags::FacingRow;
use crate::content::schema::{GraphicEntry, Layout, pair};
use crate::content::{Animation, Bitmap, PixelSize, Texels, limits};
use enum_map::EnumMap;

pub struct FrameGrid {
    pub frame: PixelSize,
    columns: u32,
    /// The index of the frame in each place, row by row.
    places: Vec<usize>,
    /// Each animation's frames, counted along a facing's row.
    animations: EnumMap<Animation, Vec<u32>>,
}

impl FrameGrid {
    pub fn new(rows: &[FacingRow], frames: &[PackedFrame]) -> Result<Self, String> {
        // A column has a frame for each facing. Animations share the columns that are the same.
        let mut columns: Vec<Vec<usize>> = Vec::new();
        let mut animations: EnumMap<Animation, Vec<u32>> = EnumMap::default();
        for (animation, numbers) in &mut animations {
            for column in columns_of(rows, animation) {
                let known = columns.iter().position(|other| *other == column);
                numbers.push(known.unwrap_or(columns.len()) as u32);
                if known.is_none() {
                    columns.push(column);
                }
            }
        }
        let row_of = |row: usize| columns.iter().map(move |column| column[row]);
        let places: Vec<usize> = (0..rows.len()).flat_map(row_of).collect();

        let sizes = || places.iter().map(|&index| frames[index].whole_size());
        let width = sizes().map(|size| size.width).max().unwrap_or(1);
        let height = sizes().map(|size| size.height).max().unwrap_or(1);
        let mut columns = columns.len() as u32;
        if rows.len() == 1 {
            columns = columns.min(limits::IMAGE_SIDE / width).max(1);
        }
        let grid = Self { frame: PixelSize { width, height }, columns, places, animations };
        let limit = limits::IMAGE_SIDE;
        if width.saturating_mul(columns).max(height.saturating_mul(grid.rows())) > limit {
            return Err(format!(
                "its {} frames do not fit in the limit of {limit} pixels a side",
                grid.frame
            ));
        }
        Ok(grid)
    }

    fn rows(&self) -> u32 {
        (self.places.len() as u32).div_ceil(self.columns)
    }

    pub fn fill(&self, frames: &[PackedFrame], source: &Bitmap) -> Result<Bitmap, String> {
        let PixelSize { width, height } = self.frame;
        let mut bitmap = Bitmap {
            width: width * self.columns,
            height: height * self.rows(),
            pixels: Vec::new(),
        };
        bitmap.pixels.resize((bitmap.width * bitmap.height) as usize, [0; 4]);
        for (place, &index) in (0..).zip(&self.places) {
            let x = place % self.columns * width;
            let y = place / self.columns * height;
            frames[index].draw(source, &mut bitmap, Texels { x, y, width, height })?;
        }
        Ok(bitmap)
    }

    pub fn graphic(&self, rows: &[FacingRow]) -> GraphicEntry {
        let facings: Vec<_> = rows.iter().map(|row| row.facing).collect();
        let numbers = |animation| frame_numbers(self.animations[animation].iter().copied());
        GraphicEntry {
            frame: Some(pair(self.frame.width, self.frame.height)),
            // Without `facings`, frames are counted over several rows.
            facings: (self.rows() as usize == rows.len()).then_some(Layout::Rows(facings)),
            idle: numbers(Animation::Idle),
            walk: numbers(Animation::Walk),
            attack: numbers(Animation::Attack),
            ..GraphicEntry::default()
        }
    }
}

/// All facings need the same number of frames, so a shorter animation shows some frames twice.
fn columns_of(rows: &[FacingRow], animation: Animation) -> Vec<Vec<usize>> {
    let longest = rows.iter().map(|row| row.animations[animation].len()).max().unwrap_or(1);
    let frame_at = |row: &FacingRow, step: usize| {
        let frames = &row.animations[animation];
        frames[step * frames.len() / longest]
    };
    (0..longest).map(|step| rows.iter().map(|row| frame_at(row, step)).collect()).collect()
}
