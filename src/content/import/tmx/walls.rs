//! Which cells of a Tiled map can be walked on.

use super::layers::{Layer, Layers};
use super::objects::{Cast, Part, Role};
use super::shape::{self, Placed};
use super::{Notes, VOID, names};
use crate::content::{Area, Cell, Point};
use std::collections::HashMap;
use tiled::{LayerType, TileLayer};

/// How far the shapes of a tile may reach from its cell.
const REACH: f32 = 64.0;

struct Plan<'a> {
    layers: &'a Layers<'a>,
    solid: Vec<bool>,
    drawn: Vec<bool>,
}

/// The level's `map`.
pub fn rows(layers: &Layers, cast: &Cast, notes: &mut Notes) -> Vec<String> {
    let cells = (layers.width * layers.height) as usize;
    let mut plan = Plan { layers, solid: vec![false; cells], drawn: vec![false; cells] };
    for layer in &layers.all {
        match layer.own.layer_type() {
            LayerType::Tiles(tiles) => plan.add_tiles(layer, &tiles, notes),
            LayerType::Image(image) if layer.style.visible && image.image.is_some() => {
                plan.drawn.fill(true)
            }
            _ => {}
        }
    }
    cast.parts.iter().for_each(|part| plan.add_object(part));
    if !plan.solid.contains(&true) {
        let ways = "name a layer \"collision\", or give tiles the property `solid`";
        notes.add("the map marks no walls, so all of it is open", ways);
    }
    let has_art = plan.drawn.contains(&true);
    let glyph = |(&solid, &drawn): (&bool, &bool)| match (solid, drawn || !has_art) {
        (true, _) => '#',
        (false, true) => '.',
        (false, false) => VOID,
    };
    let rows =
        plan.solid.chunks(layers.width as usize).zip(plan.drawn.chunks(layers.width as usize));
    rows.map(|(solid, drawn)| solid.iter().zip(drawn).map(glyph).collect()).collect()
}

impl<'a> Plan<'a> {
    fn add_tiles(&mut self, layer: &Layer, tiles: &TileLayer<'a>, notes: &mut Notes) {
        let layers = self.layers;
        let nudge = (layers.in_cells(layer.style.offset) + Point::new(0.5, 0.5)).cell();
        let mut footprints = HashMap::new();
        for y in 0..layers.height {
            for (x, tile) in (0..).zip(layers.row(tiles, y)) {
                let Some(tile) = tile.map(Placed::in_layer) else { continue };
                self.drawn[(y * layers.width + x) as usize] |= layer.style.visible;
                let cell = Cell::new(x as i16, y as i16).step(nudge.x, nudge.y);
                let footprint =
                    footprints.entry(tile.key()).or_insert_with(|| match layer.style.solid {
                        Some(true) => vec![Cell::default()],
                        Some(false) => Vec::new(),
                        None => footprint(tile, layers, notes),
                    });
                footprint.iter().for_each(|step| self.block(cell.step(step.x, step.y)));
            }
        }
    }

    fn add_object(&mut self, part: &Part) {
        let polygons = match (&part.role, part.tile) {
            (Role::Wall, _) => vec![part.outline.clone()],
            (Role::Scenery, Some(tile)) if part.solid.is_none() => {
                let (area, shift) = (tile.area_of(&part.object), self.layers.shift(part.layer));
                shapes(tile, area, |at| {
                    self.layers.in_cells(shape::rotated(at, &part.object) + shift)
                })
            }
            _ => return,
        };
        let size = Point::new(self.layers.width as f32, self.layers.height as f32);
        let map = Area { corner: Point::default(), size };
        let mut cells = covered(&polygons, map);
        if cells.is_empty() && part.role == Role::Wall {
            cells = traced(&part.outline);
        }
        cells.into_iter().for_each(|cell| self.block(cell));
    }

    fn block(&mut self, cell: Cell) {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        if (0..self.layers.width).contains(&x) && (0..self.layers.height).contains(&y) {
            self.solid[(y * self.layers.width + x) as usize] = true;
        }
    }
}

/// The cells that a tile blocks, counted from its own.
fn footprint(tile: Placed, layers: &Layers, notes: &mut Notes) -> Vec<Cell> {
    let Some(data) = tile.data() else { return Vec::new() };
    names::note_unread(&data.properties, &[], notes);
    if let Some(solid) = names::solidity(&data.properties, &[&data.user_type]) {
        return Vec::from_iter(solid.then(Cell::default));
    }
    let Point { x, y } = tile.size_in(layers.cell);
    let size = if tile.flips[2] { Point::new(y, x) } else { Point::new(x, y) };
    let area = Area { corner: Point::new(0.0, layers.cell.y - size.y) + tile.offset(), size };
    let polygons = shapes(tile, area, |at| layers.in_cells(at));
    let cells = covered(&polygons, Area::around(Point::default(), REACH));
    if cells.is_empty() && !polygons.is_empty() {
        notes.add("collision shapes under half a cell, which block nothing", tile.name());
    }
    cells
}

/// The collision shapes of a tile that is drawn over `area`.
fn shapes(tile: Placed, area: Area, to_cells: impl Fn(Point) -> Point) -> Vec<Vec<Point>> {
    let data = tile.data();
    let objects = data.iter().flat_map(|data| &data.collision).flat_map(|it| it.object_data());
    let place = |pixel: Point| to_cells(tile.project(pixel, area));
    objects.map(|object| shape::outline(object).into_iter().map(place).collect()).collect()
}

/// The cells of `within` that are at least half covered.
fn covered(polygons: &[Vec<Point>], within: Area) -> Vec<Cell> {
    let bounds = shape::bounds(polygons.iter().flatten());
    let (first, last) = (bounds.corner.cell(), bounds.far_corner().cell());
    let (least, most) = (within.corner.cell(), within.far_corner().cell());
    let is_covered = |cell: &Cell| {
        let samples = (0..16_u8).map(|i| Point::new((i % 4).into(), (i / 4).into()));
        let samples = samples.map(|step| cell.centre() + (step - Point::new(1.5, 1.5)) * 0.25);
        samples.filter(|&at| polygons.iter().any(|it| shape::encloses(it, at))).nth(7).is_some()
    };
    let row = |y| (first.x.max(least.x)..=last.x.min(most.x)).map(move |x| Cell::new(x, y));
    (first.y.max(least.y)..=last.y.min(most.y)).flat_map(row).filter(is_covered).collect()
}

/// The cells along a line, or a wall too thin to cover any.
fn traced(outline: &[Point]) -> Vec<Cell> {
    let centre = shape::bounds(outline).centre();
    Vec::from_iter(shape::edges(outline).flat_map(|(a, b)| {
        let steps = (a.distance_squared(b).sqrt() * 4.0).clamp(1.0, 1e5) as u32;
        let along = (0..=steps).map(move |step| a + (b - a) * (step as f32 / steps as f32));
        // An edge on the border between two cells belongs to the inner one.
        along.map(move |Point { x, y }| {
            Point::new(x + (centre.x - x).clamp(-0.01, 0.01), y + (centre.y - y).clamp(-0.01, 0.01))
                .cell()
        })
    }))
}
