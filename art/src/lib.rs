//! The sources of everything in `assets/` that is not written directly: sheets and clips.
//!
//! `cargo run -p throng-art --example generate` writes the files; a test checks that the
//! committed ones match. The generator is an example, not a binary, so that installing the
//! repository yields the game alone.

mod canvas;
mod creatures;
mod palette;
mod sounds;
mod terrain;

/// One generated file.
pub struct Asset {
    /// Relative to `assets/`.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Every generated file, the same on every machine.
pub fn assets() -> Vec<Asset> {
    [creatures::assets(), terrain::assets(), sounds::assets()].into_iter().flatten().collect()
}
