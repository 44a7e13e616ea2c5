//! Where the drawn pixels live. The window has them on the GPU; a headless run has a stand-in.

use crate::content::{Bitmap, Image, Level};
use std::collections::HashMap;

pub trait Pixels {
    /// Makes sure that everything this level draws is there.
    fn prepare(&mut self, level: &Level);
    /// Reads one pixel back.
    fn alpha(&mut self, image: &Image, x: u32, y: u32) -> u8;
}

/// The stand-in. It gives the GPU's answers but not its delay, so its reads are counted and never
/// timed. An image is decoded at its first read, since most runs have no cursor.
#[derive(Default)]
pub struct Decoded(HashMap<u64, Bitmap>);

impl Pixels for Decoded {
    fn prepare(&mut self, _: &Level) {}

    fn alpha(&mut self, image: &Image, x: u32, y: u32) -> u8 {
        self.0.entry(image.key).or_insert_with(|| image.decode()).get(x, y)[3]
    }
}
