//! A graphic's alpha with one bit for each pixel, for every frame and facing.

use super::pixels::ALPHA;
use crate::content::{Graphic, Texels};
use std::rc::Rc;
use std::sync::Arc;

const BITS_PER_WORD: usize = u64::BITS as usize;

/// Which pixels of a graphic are visible. To evict a mask, drop it: the game notices that.
#[expect(
    clippy::redundant_allocation,
    reason = "the `Rc` is the variant's alone; overlays share the `Arc`"
)]
pub struct Mask(pub(super) Rc<Arc<AlphaBits>>);

impl Mask {
    /// Whether the alpha of this pixel is above 0.
    pub fn is_opaque(&self, x: u32, y: u32) -> bool {
        self.0.is_opaque(x, y)
    }
}

pub struct AlphaBits {
    /// The part of the image that the frames lie in.
    bounds: Texels,
    /// One bit for each pixel in `bounds`, row by row. It is set if the pixel's alpha is above 0.
    bits: Vec<u64>,
}

impl AlphaBits {
    /// Decodes the PNG again, because the pixels were freed once they were on the GPU.
    pub fn of(graphic: &Graphic) -> Self {
        let bitmap = graphic.image.decode();
        let bounds = graphic.all_frames().fold(graphic.portrait(), Texels::union);
        let pixel_count = (bounds.width * bounds.height) as usize;

        let mut bits = vec![0; pixel_count.div_ceil(BITS_PER_WORD)];
        for (index, (x, y)) in bounds.points().enumerate() {
            let is_opaque = bitmap.get(x, y)[ALPHA] > 0;
            bits[index / BITS_PER_WORD] |= u64::from(is_opaque) << (index % BITS_PER_WORD);
        }
        Self { bounds, bits }
    }

    pub fn is_opaque(&self, x: u32, y: u32) -> bool {
        let row = y - self.bounds.y;
        let column = x - self.bounds.x;
        let index = (row * self.bounds.width + column) as usize;
        let word = self.bits[index / BITS_PER_WORD];
        let bit = 1 << (index % BITS_PER_WORD);
        word & bit != 0
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.bits.as_slice()) as u64
    }
}
