//! A graphic's alpha at one bit a pixel, for every frame and facing.

use crate::content::{Graphic, Texels};

pub struct Mask {
    /// The part of the image that the frames lie in.
    bounds: Texels,
    bits: Vec<u64>,
    pub blank: bool,
}

impl Mask {
    /// Decodes the PNG again: the pixels were dropped once they were on the GPU.
    pub fn of(graphic: &Graphic) -> Self {
        let bitmap = graphic.image.decode();
        let bounds = graphic.all_frames().fold(graphic.portrait(), Texels::union);
        let bits = vec![0; (bounds.width * bounds.height).div_ceil(64) as usize];
        let mut mask = Self { bounds, bits, blank: graphic.blank };
        for (index, (x, y)) in bounds.points().enumerate() {
            mask.bits[index / 64] |= u64::from(bitmap.get(x, y)[3] > 0) << (index % 64);
        }
        mask
    }

    pub fn is_opaque(&self, x: u32, y: u32) -> bool {
        let index = ((y - self.bounds.y) * self.bounds.width + (x - self.bounds.x)) as usize;
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.bits.as_slice()) as u64
    }
}
