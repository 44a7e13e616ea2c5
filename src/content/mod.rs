//! Files in, checked data out. Whatever leaves this room is valid, so the rest never checks again.

// Parts of this room serve only the importers and the starter pack, which the web build leaves out.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod audio;
mod clip;
mod document;
pub mod files;
mod geometry;
mod graphic;
mod image;
#[cfg(not(target_arch = "wasm32"))]
pub mod import;
mod legend;
mod level;
mod library;
pub mod limits;
mod map;
mod pack;
mod packing;
mod problem;
mod saving;
mod scenery;
pub mod schema;
mod species;
#[cfg(not(target_arch = "wasm32"))]
pub mod starter;
mod suspicions;
mod syntax;
mod tile;
mod watch;

pub use clip::{Clip, Cue};
pub use document::{Document, Spot};
pub use geometry::{Area, Cell, Facing, Point, Texels};
pub use graphic::{Animation, Graphic, GraphicKey};
pub use image::{Bitmap, Image};
pub use level::{Level, Role, Spawner};
pub use map::Map;
pub use pack::Pack;
pub use packing::Packing;
pub use problem::{Problem, Problems, suggestion};
#[cfg(test)]
pub use scenery::Piece;
pub use scenery::Scenery;
pub use species::{Eyes, FactionId, Species, SpeciesId, Stances};
pub use syntax::{describe, ron_options};
pub use tile::{Paving, Tile, TileKind};

pub const TICKS_PER_SECOND: u32 = 60;

/// A count of ticks: a moment of the game, or a length of time.
pub type Tick = u32;

/// The nearest whole number of ticks.
pub const fn ticks(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick
}
