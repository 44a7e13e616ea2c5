//! How large content may be. Each limit is tested before anything of that size is allocated.

/// The newest version of levels, assets, lessons and replays, and of the rules.
pub const VERSION: u32 = 3;
/// The format of reports.
pub const REPORT_VERSION: u32 = 1;

pub const MEGABYTE: u64 = 1 << 20;
pub const FILE_BYTES: u64 = 128 * MEGABYTE;
/// All files of a bundle together, unpacked.
pub const BUNDLE_BYTES: u64 = 256 * MEGABYTE;
/// The files and folders in a bundle.
pub const BUNDLE_ENTRIES: usize = 10_000;
pub const MAP_SIDE: u32 = 8192;
pub const MOBS: u32 = 2_000_000;
pub const SPECIES: usize = 10_000;
pub const FACTIONS: usize = 1000;
/// A cell stores its legend entry in one byte.
pub const LEGEND: usize = 256;
/// The layers of a level's scenery.
pub const LAYERS: usize = 1000;
/// The cells in all tile layers of an imported map together.
pub const LAYER_CELLS: u64 = 1 << 26;
/// How deeply the XML or JSON of an imported file may be nested.
pub const IMPORT_DEPTH: usize = 64;
/// The XML elements or JSON objects in an imported file.
pub const IMPORT_ELEMENTS: usize = 2_000_000;
/// How long one frame of an animated scenery tile may last.
pub const TILE_FRAME_SECONDS: f64 = 3600.0;
pub const IMAGE_SIDE: u32 = 8192;
pub const ATLAS_SIDE: u32 = 8192;
/// The longest side of a frame as drawn, in cells.
pub const FRAME_CELLS: f32 = 64.0;
pub const PIXELS_PER_CELL: f64 = 8192.0;
/// Frames a second, in the animation of a graphic or a tile.
pub const ANIMATION_FPS: f64 = 60.0;
pub const CLIP_SECONDS: u32 = 60;
pub const VIEW_DISTANCE: f64 = 1000.0;
/// Cells a second.
pub const SPEED: f64 = 60.0;
/// Names and chat lines are sent in packets, where their length is one byte.
pub const TEXT_BYTES: usize = 255;
/// Thirty days.
pub const REPLAY_TICKS: u32 = 30 * 24 * 3600 * super::TICKS_PER_SECOND;
/// Problems reported for one file; finding the place of each means reading the file again.
pub const PROBLEMS: usize = 100;
