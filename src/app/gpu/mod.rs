//! The graphics card: one atlas, one instanced shader, and the few calls that macroquad lacks.

mod atlas;
mod driver;
mod renderer;
mod sprite;
mod texture;

pub use atlas::{Atlas, SharedAtlas};
pub use driver::{is_software, screenshot, set_vsync};
pub use renderer::{Batch, Renderer};
pub use sprite::Sprite;
pub use texture::Texture;

use macroquad::miniquad::RenderingBackend;

/// Lends the graphics context. Calls must not nest.
pub fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: there is one thread, and the reference ends with `work`, which asks for no other.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}
