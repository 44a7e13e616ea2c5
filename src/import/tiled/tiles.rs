//! Finds the tile that a number stands for, and describes each tile that a map uses once.

use super::project::ProjectTypes;
use super::schema::{TagSpan, TiledTileset};
use super::tileset::LoadedTileset;
use super::xml::{self, read_record};
use crate::content::files::Place;
use crate::content::{Point, Problem};
use crate::import::description::{PlacedTile, SourceTile, TileFlips};
use crate::import::source_file::SourceFile;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

// The highest bits of a tile's number are flags. Only hexagonal maps use the fourth one.
const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const WITHOUT_FLAGS: u32 = (1 << 28) - 1;

pub struct UsedTiles {
    pub described: Vec<SourceTile>,
    pub types: Rc<ProjectTypes>,
    cell_size: Point,
    pub tilesets: Vec<LoadedTileset>,
    /// The index of each tileset that has a file of its own.
    tilesets_by_file: HashMap<Place, usize>,
    /// For a tileset's index and an id in it, the tile's index in `described`.
    indexes: HashMap<(usize, u32), u32>,
}

/// A map or a template numbers tiles in its own way. This has each tileset's index, by the number
/// of its first tile.
pub type TileNumbering = BTreeMap<u32, usize>;

/// A tile, the index of its tileset, and its id there.
#[derive(Clone, Copy)]
pub struct FoundTile {
    pub placed: PlacedTile,
    pub tileset: usize,
    pub id: u32,
}

impl UsedTiles {
    pub fn new(cell_size: Point, types: Rc<ProjectTypes>) -> Self {
        Self {
            described: Vec::new(),
            types,
            cell_size,
            tilesets: Vec::new(),
            tilesets_by_file: HashMap::new(),
            indexes: HashMap::new(),
        }
    }

    /// Loads the tilesets that `file` lists.
    pub fn load(
        &mut self,
        tilesets: impl IntoIterator<Item = TiledTileset>,
        file: &SourceFile,
    ) -> Result<TileNumbering, Problem> {
        let mut numbering = TileNumbering::new();
        for tileset in tilesets {
            let first_number = tileset.firstgid.max(1);
            let index = match &tileset.source {
                Some(path) => self.load_file(path, file, tileset.span)?,
                None => self.add_tileset(LoadedTileset::new(tileset, file)?),
            };
            numbering.insert(first_number, index);
        }
        Ok(numbering)
    }

    pub fn tileset(&self, tile: FoundTile) -> &LoadedTileset {
        &self.tilesets[tile.tileset]
    }

    /// `Ok(None)` for an empty cell.
    pub fn find(
        &mut self,
        gid: u32,
        numbering: &TileNumbering,
    ) -> Result<Option<FoundTile>, String> {
        let number = gid & WITHOUT_FLAGS;
        if number == 0 {
            return Ok(None);
        }
        let Some((&first_number, &tileset)) = numbering.range(..=number).next_back() else {
            return Err(format!("no tileset has the tile {number}"));
        };
        let id = number - first_number;
        let index = self.index_of(tileset, id);
        let flips = TileFlips {
            horizontal: gid & FLIPPED_HORIZONTALLY != 0,
            vertical: gid & FLIPPED_VERTICALLY != 0,
            diagonal: gid & FLIPPED_DIAGONALLY != 0,
        };
        Ok(Some(FoundTile { placed: PlacedTile { index, flips }, tileset, id }))
    }

    /// Adds a tile that is in no tileset.
    pub fn add(&mut self, tile: SourceTile) -> u32 {
        self.described.push(tile);
        self.described.len() as u32 - 1
    }

    fn index_of(&mut self, tileset: usize, id: u32) -> u32 {
        if let Some(&index) = self.indexes.get(&(tileset, id)) {
            return index;
        }
        let index = self.add(self.tilesets[tileset].describe(id, self.cell_size, &self.types));
        self.indexes.insert((tileset, id), index);
        index
    }

    fn load_file(
        &mut self,
        path: &str,
        from: &SourceFile,
        span: TagSpan,
    ) -> Result<usize, Problem> {
        let key = from.place.sibling(path).resolved();
        if let Some(&index) = self.tilesets_by_file.get(&key) {
            return Ok(index);
        }
        let file = from.read_beside(path, span)?;
        let written = read_record(&file, "tileset", xml::tileset)?;
        let index = self.add_tileset(LoadedTileset::new(written, &file)?);
        self.tilesets_by_file.insert(key, index);
        Ok(index)
    }

    fn add_tileset(&mut self, tileset: LoadedTileset) -> usize {
        self.tilesets.push(tileset);
        self.tilesets.len() - 1
    }
}
