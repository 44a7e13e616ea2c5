//! Reads the one pixel under the cursor back from the GPU, every frame.
//!
//! The read itself is tiny. But it has to wait until the GPU has finished all that it was given.

use std::sync::Arc;
use throng::{Graphic, Hover, Images};

#[derive(Default)]
pub struct NaiveHover;

impl Hover for NaiveHover {
    fn is_hit(&mut self, graphic: &Arc<Graphic>, x: u32, y: u32, images: &mut Images) -> bool {
        if graphic.blank {
            return true;
        }
        images.read_alpha_from_gpu(graphic, x, y) > 0
    }
}
