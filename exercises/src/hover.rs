//! Hover: answer from a cache, and never wait for the graphics card.
//!
//! A mob's name shows while the cursor is on one of its pixels. The code below reads that pixel back
//! from the graphics card (GPU) in every frame.
//!
//! Keep a mask for each graphic instead. The cache has a hard limit. When it is full, evict a mask
//! that the present map does not need. If there is none, evict the least recently used one.
//!
//! - `images.load_mask(graphic)` makes a `Mask`, slowly. `mask.is_opaque(x, y)` is fast. To evict a
//!   mask, drop it.
//! - `graphic.key` is a `GraphicKey`, which is the same for equal graphics on every map.
//! - `resize` gives the limit, at the start and whenever it changes. It is at least 1.
//! - `change_map` names the graphics that a new map needs.
//! - `appear` lets you load a mask before the cursor gets there. You may leave it empty.
//! - You may use the crate `lru`. A `Vec` in the order of use will do too.

use std::sync::Arc;
use throng::{Graphic, GraphicKey, Hover, Images};

#[derive(Default)]
pub struct MaskCache {}

impl Hover for MaskCache {
    fn is_hit(&mut self, graphic: &Arc<Graphic>, x: u32, y: u32, images: &mut Images) -> bool {
        if graphic.blank {
            return true;
        }
        images.read_alpha_from_gpu(graphic, x, y) > 0
    }

    fn appear(&mut self, _graphic: &Arc<Graphic>, _images: &mut Images) {}

    fn change_map(&mut self, _graphics: &[GraphicKey]) {}

    fn resize(&mut self, _capacity: usize) {}
}
