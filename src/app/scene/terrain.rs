//! The map's tiles as sprites. They are made for a region round the view, and kept until the view
//! leaves it.

use super::{Layers, Shot};
use crate::app::gpu::{Atlas, Batch, Sprite};
use crate::content::{Area, Cell, Paving, Point, Tile, TileKind};
use crate::pose;
use crate::sim::{Random, World};
use std::sync::Arc;

/// How far the view may move before the sprites are made again, in cells.
const SLACK: f32 = 4.0;

#[derive(Default)]
pub struct Terrain {
    pub ground: Batch,
    /// Walls and props, with their depths: mobs pass before and behind them.
    standing: Vec<(i32, Sprite)>,
    /// The view for which both were made.
    region: Option<Area>,
}

impl Terrain {
    pub fn forget(&mut self) {
        self.region = None;
    }

    pub(super) fn add_to(&mut self, layers: &mut Layers, shot: Shot) {
        let visible = shot.camera.visible();
        let serves = |region: &Area| {
            let too_wide = region.size.x > visible.size.x + 3.0 * SLACK;
            region.contains(visible.corner) && region.contains(visible.far_corner()) && !too_wide
        };
        if !self.region.as_ref().is_some_and(serves) {
            self.build(visible.grown(SLACK), &shot.sandbox.world, shot.atlas);
        }
        self.standing.iter().for_each(|&(depth, sprite)| layers.standing.push(depth, sprite));
    }

    fn build(&mut self, region: Area, world: &World, atlas: &Atlas) {
        let corners = |margin: f32| {
            let area = region.grown(margin);
            (world.map.clamp(area.corner.cell()), world.map.clamp(area.far_corner().cell()))
        };
        let cells = |(first, last): (Cell, Cell)| {
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
        };
        let mut ground = Vec::new();
        self.standing.clear();
        if let Some(scenery) = &world.level.scenery {
            let (first, last) = corners(scenery.reach());
            ground.extend(scenery.pieces(first, last).map(|piece| {
                let mut sprite = Sprite::new(piece.area, atlas.locate(piece.image, piece.texels));
                sprite.tint = piece.tint;
                sprite.flipped(piece.flip_x, piece.flip_y, piece.transposed)
            }));
        } else {
            let (first, last) = corners(0.0);
            cells((first, last.step(1, 1)))
                .for_each(|corner| pave(world, corner, atlas, &mut ground));
        }
        let size = |tile: &Tile| tile.frame.0.max(tile.frame.1) as f32 / tile.pixels_per_cell;
        let reach = world.level.legend.iter().map(|paving| size(&paving.tile)).fold(0.0, f32::max);
        // Scenery has its own walls; only those built while playing are missing from it.
        let is_own = |cell: &Cell| {
            world.level.scenery.is_none() || world.map.tile(*cell) != world.level.map.tile(*cell)
        };
        self.standing.extend(
            cells(corners(reach))
                .filter(is_own)
                .filter_map(|cell| Some((pose::depth(cell.centre()), raise(world, cell, atlas)?))),
        );
        self.ground.upload(&ground);
        self.region = Some(region);
    }
}

fn paving(world: &World, cell: Cell) -> &Paving {
    let tile = world.map.tile(world.map.clamp(cell)).unwrap_or_default();
    &world.level.legend[usize::from(tile)]
}

/// Picks one of `choices` for a cell, the same one each time.
fn variant(cell: Cell, choices: u32) -> u32 {
    (Random::scramble((cell.x as u64) << 32 ^ cell.y as u16 as u64) % u64::from(choices)) as u32
}

/// Ground is drawn round the corners of cells, so that one sprite shows how four of them meet:
/// the lowest kind whole, and each higher one over the corners that it has.
fn pave(world: &World, corner: Cell, atlas: &Atlas, sprites: &mut Vec<Sprite>) {
    let around = [corner.step(-1, -1), corner.step(0, -1), corner.step(-1, 0), corner];
    let grounds = around.map(|cell| &paving(world, cell).ground);
    let mut kinds = grounds;
    kinds.sort_by_key(|tile| (tile.layer, tile.image.as_ref().map(|image| image.key)));
    let sprite = |tile: &Tile, column: u32, corner: Point| {
        let texels = atlas.locate(tile.image.as_ref()?, tile.texels(column, 0));
        let area = Area { corner, size: Point::new(1.0, 1.0) };
        Some(Sprite::new(area, texels).animated(tile.rows, tile.fps))
    };
    // A plain tile has no edges, and lies on its own cell; the last of its corners draws it.
    let edged = kinds.iter().enumerate().filter(|(_, tile)| tile.has_masks());
    for (index, tile) in edged.filter(|&(i, tile)| i == 0 || !Arc::ptr_eq(kinds[i - 1], tile)) {
        let covers =
            |ground: &Arc<Tile>| kinds[index..].iter().any(|kind| Arc::ptr_eq(kind, ground));
        let mask: u32 = (0..4).map(|bit| u32::from(covers(grounds[bit])) << bit).sum();
        let full = Tile::MASKS - 1;
        let column = if mask == full { full + variant(corner, tile.columns - full) } else { mask };
        sprites.extend(sprite(tile, column, around[0].centre()));
    }
    if !grounds[0].has_masks() && world.map.index(around[0]).is_some() {
        let column = variant(corner, grounds[0].columns);
        sprites.extend(sprite(grounds[0], column, around[0].centre() - Point::new(0.5, 0.5)));
    }
}

/// The wall or prop on a cell, standing on the middle of its lower edge.
fn raise(world: &World, cell: Cell, atlas: &Atlas) -> Option<Sprite> {
    let tile = &paving(world, cell).tile;
    let (column, row, frames) = match tile.kind {
        TileKind::Ground => return None,
        TileKind::Wall if tile.has_masks() => {
            let joins = |(dx, dy): (i16, i16)| {
                let next = cell.step(dx, dy);
                world.map.index(next).is_some() && Arc::ptr_eq(&paving(world, next).tile, tile)
            };
            let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(joins);
            ((0..4).map(|bit| u32::from(sides[bit]) << bit).sum(), variant(cell, tile.rows), 1)
        }
        TileKind::Wall => (variant(cell, tile.columns), variant(cell, tile.rows), 1),
        TileKind::Prop => (variant(cell, tile.columns), 0, tile.rows),
    };
    let size = Point::new(tile.frame.0 as f32, tile.frame.1 as f32) * (1.0 / tile.pixels_per_cell);
    let corner = cell.centre() + Point::new(-size.x / 2.0, 0.5 - size.y);
    let texels = atlas.locate(tile.image.as_ref()?, tile.texels(column, row));
    Some(Sprite::new(Area { corner, size }, texels).animated(frames, tile.fps))
}
