//! Reads files and returns checked data. All that leaves this room is valid, so the other rooms
//! never check it again.

mod audio;
mod clip;
mod document;
pub mod files;
mod geometry;
mod graphic;
pub mod image;
mod image_cache;
mod level;
pub mod library;
pub mod limits;
mod map;
mod media;
mod names;
mod pack;
mod pack_warnings;
mod packing;
mod plain_text;
mod problem;
mod regions;
mod scenery;
pub mod schema;
mod species;
mod stances;
mod tile;
mod upgrade;
mod used_files;
mod watch;

pub use clip::{Clip, Cue};
pub use document::{Document, ValueLocation, describe, ron_options};
pub use geometry::{Area, Cell, Facing, PixelSize, Point, Texels};
pub use graphic::{Animation, Graphic, GraphicKey};
pub use image::{Bitmap, Image};
pub use level::{Bounty, Level, Role, Spawner};
pub use map::Map;
pub use pack::{Edition, Pack};
pub use pack_warnings::WarningContext;
pub use packing::Packing;
pub use plain_text::{one_line, plain_lines};
#[cfg(any(target_arch = "wasm32", test))]
pub use problem::did_you_mean;
pub use problem::{Problem, Problems, byte_offset, suggestion};
pub use regions::{Region, Regions};
#[cfg(test)]
pub use scenery::Piece;
pub use scenery::{Scenery, SceneryHeight};
pub use species::{Eyes, Species, SpeciesId};
pub use stances::{FactionId, Stances};
pub use tile::{LegendTile, Tile, TileKind};
pub use upgrade::{Power, Rank, Upgrade};
pub use used_files::{Checksum, UsedFile};

pub const TICKS_PER_SECOND: u32 = 60;

/// A count of ticks: a moment of the game, or a length of time.
pub type Tick = u32;

/// The nearest whole number of ticks.
pub const fn ticks(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick
}
