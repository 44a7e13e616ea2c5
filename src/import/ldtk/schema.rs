//! The parts of an LDtk project that an import needs, as LDtk's JSON schema names them.
//!
//! Crates for LDtk follow one version of the schema, and refuse files that lack any of its fields.

use crate::content::schema::whole;
use crate::import::source_file::{Bounded, Whole};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkProject {
    pub defs: LdtkDefinitions,
    pub default_grid_size: Option<Bounded>,
    // A project has either levels and their layout, or worlds that do.
    #[serde(default)]
    pub levels: Vec<LdtkLevel>,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub worlds: Vec<LdtkWorld>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub struct LdtkWorld {
    pub identifier: String,
    pub levels: Vec<LdtkLevel>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
pub struct LdtkDefinitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(with = "whole")]
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    /// The point of a cell on which a tile hangs, as a share of the cell's size.
    pub tile_pivot_x: Bounded,
    pub tile_pivot_y: Bounded,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct IntGridValue {
    #[serde(with = "whole")]
    pub value: u32,
    pub identifier: Option<String>,
    #[serde(with = "whole")]
    pub group_uid: i64,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub struct IntGridGroup {
    #[serde(with = "whole")]
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
pub struct TilesetDefinition {
    pub identifier: String,
    #[serde(with = "whole")]
    pub uid: i64,
    /// `None` for the icons that are built into LDtk.
    pub rel_path: Option<String>,
    pub tile_grid_size: Bounded,
    pub padding: Bounded,
    pub spacing: Bounded,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an enum tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub struct EntityDefinition {
    #[serde(with = "whole")]
    pub uid: i64,
    pub tile_render_mode: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct LdtkLevel {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    pub px_wid: Bounded,
    pub px_hei: Bounded,
    #[serde(default)]
    pub world_x: Bounded,
    #[serde(default)]
    pub world_y: Bounded,
    #[serde(default, with = "whole")]
    pub world_depth: i64,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_position: Option<BackgroundPosition>,
    #[serde(default)]
    pub field_instances: Vec<LdtkField>,
    /// The highest first. `None` if the level is in the file at `external_rel_path`.
    pub layer_instances: Option<Vec<LdtkLayer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a background's position")]
pub struct BackgroundPosition {
    pub top_left_px: [Bounded; 2],
    pub scale: [Bounded; 2],
    /// Left, top, width and height.
    pub crop_rect: [Bounded; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(with = "whole")]
    pub layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: Bounded,
    #[serde(rename = "__cHei")]
    pub rows: Bounded,
    #[serde(rename = "__gridSize")]
    pub grid_size: Bounded,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Bounded>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: Bounded,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: Bounded,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Whole>,
    pub visible: Option<bool>,
    /// Row by row. 0 is an empty cell.
    pub int_grid_csv: Vec<Whole>,
    // Both have the lowest tile first.
    pub grid_tiles: Vec<LdtkTile>,
    pub auto_layer_tiles: Vec<LdtkTile>,
    pub entity_instances: Vec<LdtkEntity>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct LdtkTile {
    /// Its top left corner in the layer, and in the tileset's image.
    pub px: [Bounded; 2],
    pub src: [Bounded; 2],
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    #[serde(rename = "f", default, with = "whole")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: Option<Whole>,
    #[serde(rename = "a")]
    pub alpha: Option<Bounded>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity")]
pub struct LdtkEntity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(with = "whole")]
    pub def_uid: i64,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    /// The point of the entity that lies at `px`, as a share of its size.
    #[serde(rename = "__pivot")]
    pub pivot: [Bounded; 2],
    pub px: [Bounded; 2],
    pub width: Bounded,
    pub height: Bounded,
    #[serde(rename = "__tile")]
    pub tile: Option<TilesetRect>,
    pub field_instances: Vec<LdtkField>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a rectangle of a tileset")]
pub struct TilesetRect {
    #[serde(with = "whole")]
    pub tileset_uid: i64,
    pub x: Bounded,
    pub y: Bounded,
    pub w: Bounded,
    pub h: Bounded,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct LdtkField {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
