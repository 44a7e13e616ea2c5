//! Where each image goes in the one atlas.

use super::Image;
use std::collections::HashMap;
use std::sync::Arc;

/// The narrowest atlas that is tried, in pixels.
const SMALLEST_SIDE: u32 = 1024;

#[derive(Debug, Default)]
pub struct Packing {
    pub width: u32,
    pub height: u32,
    /// The x and y of each image's top left corner, by the image's key.
    corners: HashMap<u64, (u32, u32)>,
}

impl Packing {
    /// Fills shelves, tallest images first, in the narrowest atlas that holds them all.
    pub fn of(images: &[Arc<Image>], longest_side: u32) -> Option<Self> {
        let mut tallest_first: Vec<&Image> = images.iter().map(Arc::as_ref).collect();
        tallest_first.sort_by_key(|image| std::cmp::Reverse(image.height));
        let mut side = SMALLEST_SIDE;
        while side <= longest_side {
            if let Some(packing) = Self::fill_shelves(&tallest_first, side) {
                return Some(packing);
            }
            side *= 2;
        }
        None
    }

    /// Puts the images side by side, and starts a new shelf when one is full.
    fn fill_shelves(images: &[&Image], side: u32) -> Option<Self> {
        let mut packing = Self { width: side, ..Self::default() };
        let mut x = 0;
        let mut y = 0;
        for image in images {
            if x + image.width > side {
                x = 0;
                y = packing.height;
            }
            packing.corners.insert(image.key, (x, y));
            packing.height = packing.height.max(y + image.height);
            x += image.width;
            if x.max(packing.height) > side {
                return None;
            }
        }
        Some(packing)
    }

    pub fn corner(&self, image: &Image) -> Option<(u32, u32)> {
        self.corners.get(&image.key).copied()
    }
}
