//! The grid of one patch.

use super::cells::Cells;
use crate::content::FactionId;
use crate::techniques::search::tuned::bounds::Bounds;
use std::ops::Range;

/// So many entries are checked at once. A grid has room for as many after its last.
pub const LANES: usize = 8;

pub struct PatchGrid {
    /// The box around the members.
    pub bounds: Bounds,
    pub cells: Cells,
    pub leader: Option<FactionId>,
    pub members: usize,
    /// Some members are left out, because they stand in a pile.
    pub is_thinned: bool,
    /// Its parts of the arrays that all grids share.
    pub entries: Range<usize>,
    pub starts: Range<usize>,
}

/// The members of one patch that can be seen, sorted by cell.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub slots: &'a [u32],
    /// Where each cell begins in those three arrays. A cell ends where the next one begins.
    pub starts: &'a [u32],
}
