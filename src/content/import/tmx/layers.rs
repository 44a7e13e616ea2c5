//! A Tiled map's layers, taken out of their groups, and the block of cells that they cover.

use super::{Notes, names, xml::too_many_cells};
use crate::content::{Point, limits};
use tiled::{ChunkData, LayerTile, LayerType, TileLayer};

pub struct Layers<'a> {
    pub map: &'a tiled::Map,
    /// The lowest first.
    pub all: Vec<Layer<'a>>,
    /// Tiled's cell that becomes (0, 0). An infinite map reaches in all directions.
    first: (i32, i32),
    pub width: i32,
    pub height: i32,
    /// In pixels.
    pub cell: Point,
}

pub struct Layer<'a> {
    pub own: tiled::Layer<'a>,
    pub style: Style,
}

/// What a layer inherits from its groups.
#[derive(Clone, Copy)]
pub struct Style {
    pub visible: bool,
    pub solid: Option<bool>,
    /// In pixels.
    pub offset: Point,
    pub tint: [f32; 4],
}

impl<'a> Layers<'a> {
    pub fn of(map: &'a tiled::Map, notes: &mut Notes) -> Result<Self, String> {
        names::note_unread(&map.properties, &[], notes);
        let mut all = Vec::new();
        let plain = Style { visible: true, solid: None, offset: Point::default(), tint: [1.0; 4] };
        map.layers().for_each(|layer| flatten(layer, plain, &mut all, notes));
        let tile_layers = Vec::from_iter(all.iter().filter_map(|layer| layer.own.as_tile_layer()));
        let declared = [0, 0, map.width.max(1) as i32 - 1, map.height.max(1) as i32 - 1];
        let [left, top, right, bottom] = tile_layers
            .iter()
            .flat_map(extents)
            .chain((!map.infinite()).then_some(declared))
            .reduce(union)
            .unwrap_or(declared);
        let (width, height, limit) = (right - left + 1, bottom - top + 1, limits::MAP_SIDE);
        if width.max(height) as u32 > limit {
            return Err(format!("the map is {width}x{height}, and the limit is {limit} a side"));
        } else if (width * height) as u64 * tile_layers.len() as u64 > limits::LAYER_CELLS {
            return Err(too_many_cells());
        } else if (left, top) != (0, 0) {
            notes.add("the level's cell (0, 0) is this one in Tiled", format!("({left}, {top})"));
        }
        let cell = Point::new(map.tile_width as f32, map.tile_height as f32);
        Ok(Self { map, all, first: (left, top), width, height, cell })
    }

    pub fn row(
        &self,
        layer: &TileLayer<'a>,
        y: i32,
    ) -> impl Iterator<Item = Option<LayerTile<'a>>> {
        (0..self.width).map(move |x| layer.get_tile(self.first.0 + x, self.first.1 + y))
    }

    /// What to add to a position on `layer` to get the level's pixels.
    pub fn shift(&self, layer: &Layer) -> Point {
        let (x, y) = self.first;
        layer.style.offset - Point::new(x as f32 * self.cell.x, y as f32 * self.cell.y)
    }

    pub fn in_cells(&self, pixels: Point) -> Point {
        Point::new(pixels.x / self.cell.x, pixels.y / self.cell.y)
    }
}

fn flatten<'a>(own: tiled::Layer<'a>, group: Style, all: &mut Vec<Layer<'a>>, notes: &mut Notes) {
    names::note_unread(&own.properties, &[], notes);
    if (own.parallax_x, own.parallax_y) != (1.0, 1.0) {
        notes.add("layers that lose their parallax", format!("{:?}", own.name));
    }
    if own.blend_mode != "normal" {
        notes.add("layers that lose their blend mode", format!("{:?}", own.name));
    }
    let colour = own.tint_color.map_or([255; 4], |it| [it.red, it.green, it.blue, it.alpha]);
    let mut tint: [f32; 4] = std::array::from_fn(|i| group.tint[i] * f32::from(colour[i]) / 255.0);
    tint[3] *= own.opacity.clamp(0.0, 1.0);
    let style = Style {
        visible: group.visible && own.visible,
        solid: names::solidity(&own.properties, &[&own.name, &own.user_type]).or(group.solid),
        offset: group.offset + Point::new(own.offset_x, own.offset_y),
        tint,
    };
    match own.layer_type() {
        LayerType::Group(inner) => inner.layers().for_each(|it| flatten(it, style, all, notes)),
        _ => all.push(Layer { own, style }),
    }
}

/// Left, top, right and bottom of blocks that together hold all the layer's tiles.
fn extents(layer: &TileLayer) -> Vec<[i32; 4]> {
    const SIDE: i32 = ChunkData::WIDTH as i32;
    match layer {
        TileLayer::Finite(layer) if layer.width() == 0 => Vec::new(),
        TileLayer::Finite(layer) => {
            vec![[0, 0, layer.width() as i32 - 1, layer.height() as i32 - 1]]
        }
        TileLayer::Infinite(layer) => {
            Vec::from_iter(layer.chunks().filter_map(|((x, y), chunk)| {
                let cells = (0..SIDE * SIDE).map(|i| (i % SIDE, i / SIDE));
                let used = cells.filter(|&(x, y)| chunk.get_tile(x, y).is_some());
                used.map(|(dx, dy)| (x * SIDE + dx, y * SIDE + dy))
                    .map(|(x, y)| [x, y, x, y])
                    .reduce(union)
            }))
        }
    }
}

fn union(a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}
