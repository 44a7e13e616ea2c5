//! Which cells of a map can be walked to from which.
//!
//! Each row is cut into runs of open cells, and runs that touch are joined by union-find. A number
//! for each cell would be simpler, but the largest map has 67 million of them.

use super::{Cell, Map};
use std::ops::Range;

/// A part of the map. One can walk from any cell of it to any other, and to no more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region(pub u32);

pub struct Regions {
    /// Row by row, from left to right.
    runs: Vec<Run>,
    /// For each row, the indexes of its runs.
    rows: Vec<Range<usize>>,
}

/// Open cells that follow each other in a row.
#[derive(Clone, Copy)]
struct Run {
    first: i16,
    last: i16,
    /// An earlier run of the same region, or else this run. In the end, the region's first run.
    parent: u32,
}

impl Regions {
    pub fn of(map: &Map) -> Self {
        let mut regions = Self { runs: Vec::new(), rows: Vec::new() };
        let mut above = 0..0;
        for tiles in map.tiles.chunks(map.width as usize) {
            let row = regions.add_row(tiles, map);
            regions.join_rows(above, row.clone());
            above = row;
        }
        // A parent comes before its run, so it has its final value by then.
        for index in 0..regions.runs.len() {
            let parent = regions.runs[index].parent as usize;
            regions.runs[index].parent = regions.runs[parent].parent;
        }
        regions
    }

    /// `None` in a wall, and outside the map.
    pub fn at(&self, cell: Cell) -> Option<Region> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        let runs = &self.runs[row.clone()];
        let run = runs.get(runs.partition_point(|run| run.last < cell.x))?;
        (run.first <= cell.x).then_some(Region(run.parent))
    }

    fn add_row(&mut self, tiles: &[u8], map: &Map) -> Range<usize> {
        let start = self.runs.len();
        let mut first = 0;
        for open_tiles in tiles.split(|&tile| !map.open[usize::from(tile)]) {
            let length = open_tiles.len() as i16;
            if length > 0 {
                let parent = self.runs.len() as u32;
                self.runs.push(Run { first, last: first + length - 1, parent });
            }
            first += length + 1;
        }
        self.rows.push(start..self.runs.len());
        start..self.runs.len()
    }

    fn join_rows(&mut self, mut above: Range<usize>, mut below: Range<usize>) {
        while !above.is_empty() && !below.is_empty() {
            let upper = self.runs[above.start];
            let lower = self.runs[below.start];
            if upper.first <= lower.last && lower.first <= upper.last {
                self.join(above.start, below.start);
            }
            if upper.last < lower.last {
                above.start += 1;
            } else {
                below.start += 1;
            }
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let root_a = self.root(a);
        let root_b = self.root(b);
        self.runs[root_a.max(root_b)].parent = root_a.min(root_b) as u32;
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.runs[index].parent as usize != index {
            // Skipping a generation keeps the chains short.
            let grandparent = self.runs[self.runs[index].parent as usize].parent;
            self.runs[index].parent = grandparent;
            index = grandparent as usize;
        }
        index
    }
}
