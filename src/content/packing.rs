//! Where each image goes in the one atlas.

use super::{Image, limits};
use std::{collections::HashMap, sync::Arc};

#[derive(Debug, Default)]
pub struct Packing {
    pub width: u32,
    pub height: u32,
    corners: HashMap<u64, (u32, u32)>,
}

impl Packing {
    /// Fills shelves, tallest images first, in the narrowest atlas that holds them all.
    pub fn of(images: &[Arc<Image>]) -> Option<Self> {
        let mut tallest_first: Vec<&Image> = images.iter().map(Arc::as_ref).collect();
        tallest_first.sort_by_key(|image| std::cmp::Reverse(image.height));
        let sides = (10..=limits::ATLAS_SIDE.ilog2()).map(|power| 1 << power);
        sides.into_iter().find_map(|side| Self::shelve(&tallest_first, side))
    }

    fn shelve(images: &[&Image], side: u32) -> Option<Self> {
        let mut packing = Self { width: side, ..Self::default() };
        let (mut x, mut y) = (0, 0);
        for image in images {
            if x + image.width > side {
                (x, y) = (0, packing.height);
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
