//! Describes a Tiled map's layers, and takes them out of their groups.

use super::objects::ObjectReader;
use super::schema::{TagSpan, TileData, TiledLayer};
use super::tile_data;
use super::tiles::{TileNumbering, UsedTiles};
use super::tileset::source_image;
use crate::content::{Area, PixelSize, Point, Problem, Texels, limits};
use crate::import::description::{PlacedTile, SourceLayer, SourcePicture, SourceStamp, SourceTile};
use crate::import::source_file::{Bounded, SourceFile, too_many_cells};
use crate::import::{ImportNotes, names};

pub struct LayerReader<'a> {
    pub file: &'a SourceFile,
    pub is_infinite: bool,
    pub numbering: &'a TileNumbering,
    pub tiles: &'a mut UsedTiles,
    pub objects: ObjectReader<'a>,
    pub notes: &'a mut ImportNotes,
}

/// A rectangle of tiles: a whole layer, or a chunk of an infinite one.
struct TileBlock<'a> {
    left: i32,
    top: i32,
    width: Bounded,
    height: Bounded,
    data: &'a TileData,
    span: &'a TagSpan,
}

impl LayerReader<'_> {
    /// The lowest first.
    pub fn read_all(mut self, layers: &[TiledLayer]) -> Result<Vec<SourceLayer>, Problem> {
        self.count_cells(layers, &mut 0)?;
        let mut all = Vec::new();
        self.read_group(layers, &SourceLayer::new(""), &mut all)?;
        Ok(all)
    }

    /// Checks the limits before any tiles are unpacked.
    fn count_cells(&self, layers: &[TiledLayer], total: &mut u64) -> Result<(), Problem> {
        for layer in layers {
            for block in self.blocks_of(layer) {
                let problem = |cause| self.problem_in(layer, &block, cause);
                *total += block.cells().map_err(problem)? as u64;
                if *total > limits::LAYER_CELLS {
                    return Err(problem(too_many_cells()));
                }
            }
            self.count_cells(&layer.layers, total)?;
        }
        Ok(())
    }

    fn read_group(
        &mut self,
        layers: &[TiledLayer],
        group: &SourceLayer,
        all: &mut Vec<SourceLayer>,
    ) -> Result<(), Problem> {
        for written in layers {
            let mut layer = self.empty_layer(written, group);
            match written.kind.as_str() {
                "group" => {
                    self.read_group(&written.layers, &layer, all)?;
                    continue;
                }
                "tilelayer" => self.add_tiles(written, &mut layer)?,
                "objectgroup" => self.add_objects(written, &mut layer)?,
                "imagelayer" => self.add_image(written, &mut layer),
                other => {
                    let cause =
                        format!("the layer {}: no `type` is named {other:?}", layer.label());
                    return Err(self.file.problem(cause));
                }
            }
            all.push(layer);
        }
        Ok(())
    }

    /// A layer's own settings, combined with those of the group that it is in.
    fn empty_layer(&mut self, written: &TiledLayer, group: &SourceLayer) -> SourceLayer {
        let properties = self.tiles.types.resolve(&written.class, &written.properties);
        let own_names = [written.name.as_str(), written.class.as_str()];
        let layer = SourceLayer {
            visible: group.visible && written.visible.unwrap_or(true),
            solid: names::solidity(&properties, &own_names).or(group.solid),
            above: names::is_above(&properties, &own_names).or(group.above),
            offset: group.offset + offset_of(written),
            tint: tint_of(written, group.tint),
            ..SourceLayer::new(&written.name)
        };
        names::note_unused_layer_properties(&properties, self.notes);
        if [written.parallaxx, written.parallaxy].iter().flatten().any(|factor| factor.0 != 1.0) {
            self.notes.add("layers that lose their parallax", layer.label());
        }
        if written.mode.as_ref().is_some_and(|mode| mode != "normal") {
            self.notes.add("layers that lose their blend mode", layer.label());
        }
        layer
    }

    fn add_tiles(&mut self, written: &TiledLayer, layer: &mut SourceLayer) -> Result<(), Problem> {
        for block in self.blocks_of(written) {
            self.add_block(&block, written, layer)
                .map_err(|cause| self.problem_in(written, &block, cause))?;
        }
        Ok(())
    }

    fn add_block(
        &mut self,
        block: &TileBlock,
        written: &TiledLayer,
        layer: &mut SourceLayer,
    ) -> Result<(), String> {
        let gids = tile_data::decode(block.data, written, block.cells()?)?;
        for (y, row) in (block.top..).zip(gids.chunks(block.width.count() as usize)) {
            let mut x = block.left;
            for run in row.chunk_by(|a, b| a == b) {
                let end = x + run.len() as i32;
                if let Some(tile) = self.tiles.find(run[0], self.numbering)? {
                    for x in x..end {
                        layer.place(x, y, tile.placed);
                    }
                }
                x = end;
            }
        }
        Ok(())
    }

    fn add_objects(
        &mut self,
        written: &TiledLayer,
        layer: &mut SourceLayer,
    ) -> Result<(), Problem> {
        layer.draws_top_down = written.draworder != "index";
        for object in &written.objects {
            layer.objects.push(self.objects.describe(object, self.tiles, self.notes)?);
        }
        Ok(())
    }

    fn add_image(&mut self, written: &TiledLayer, layer: &mut SourceLayer) {
        if written.image.is_empty() {
            return;
        }
        let image = source_image(&self.file.place, &written.image, written.transparentcolor);
        // An image without a size is reported when it is copied.
        let PixelSize { width, height } = image.size().unwrap_or(PixelSize { width: 0, height: 0 });
        let picture =
            SourcePicture { image, texels: Texels { x: 0, y: 0, width, height }, gaps: None };
        let tile = SourceTile::plain(layer.label(), picture);
        let area = Area { corner: Point::default(), size: tile.size };
        layer.stamps.push(SourceStamp { tile: PlacedTile::unflipped(self.tiles.add(tile)), area });
        layer.repeats_across = written.repeatx;
        layer.repeats_down = written.repeaty;
        // An image is no wall, whatever its layer is called.
        layer.solid = Some(false);
    }

    fn blocks_of<'layer>(&self, layer: &'layer TiledLayer) -> Vec<TileBlock<'layer>> {
        let mut blocks = Vec::new();
        for chunk in &layer.chunks {
            blocks.push(TileBlock {
                left: chunk.x.0 as i32,
                top: chunk.y.0 as i32,
                width: chunk.width,
                height: chunk.height,
                data: &chunk.data,
                span: &chunk.span,
            });
        }
        if let Some(data) = &layer.data
            && blocks.is_empty()
        {
            // An infinite layer without chunks is written with an empty `<data>`.
            let is_blank = matches!(data, TileData::Text(text) if text.trim().is_empty());
            if !(self.is_infinite && is_blank) {
                let TiledLayer { width, height, ref span, .. } = *layer;
                blocks.push(TileBlock { left: 0, top: 0, width, height, data, span });
            }
        }
        blocks
    }

    fn problem_in(&self, layer: &TiledLayer, block: &TileBlock, cause: String) -> Problem {
        self.file.problem_at(block.span.clone(), format!("the layer {:?}: {cause}", layer.name))
    }
}

impl TileBlock<'_> {
    fn cells(&self) -> Result<usize, String> {
        Ok((self.width.side("width")? * self.height.side("height")?) as usize)
    }
}

/// Before Tiled 0.15, an image layer had its offset in `x` and `y`.
fn offset_of(layer: &TiledLayer) -> Point {
    if layer.kind == "imagelayer" && layer.offsetx.is_none() && layer.offsety.is_none() {
        return Point::new(layer.x.0, layer.y.0);
    }
    Point::new(layer.offsetx.unwrap_or_default().0, layer.offsety.unwrap_or_default().0)
}

fn tint_of(layer: &TiledLayer, group_tint: [f32; 4]) -> [f32; 4] {
    let own_tint = layer.tintcolor.0.unwrap_or([255; 4]);
    let [red, green, blue, alpha] =
        std::array::from_fn(|channel| group_tint[channel] * f32::from(own_tint[channel]) / 255.0);
    let opacity = layer.opacity.map_or(1.0, |share| share.0.clamp(0.0, 1.0));
    [red, green, blue, alpha * opacity]
}
