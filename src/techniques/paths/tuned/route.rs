//! A whole route in 16 bytes: its next cell, and then three bits for each later step.

use crate::content::Cell;
use crate::sim::{MAX_STEPS, Steps};

const CELL_BITS: u32 = 32;
const Y_SHIFT: u32 = 16;
const STEP_BITS: u32 = 3;
const STEP_MASK: u128 = (1 << STEP_BITS) - 1;
/// Stands above the last step, and so tells how many there are.
const END_MARK: u128 = 1;
const _: () = assert!(CELL_BITS + STEP_BITS * (MAX_STEPS as u32 - 1) < u128::BITS);

/// The eight neighbours, row by row.
const STEPS: [(i16, i16); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// For each of the nine cells of that square, its index in `STEPS`. The middle one has none.
const STEP_INDEXES: [[u8; 3]; 3] = [[0, 1, 2], [3, 0, 4], [5, 6, 7]];

/// From the lowest bits up: the next cell, the later steps, and the end mark. Without a mark, the
/// route is empty.
#[derive(Clone, Copy, Default)]
pub struct PackedRoute(u128);

impl PackedRoute {
    /// Each of `cells` is a neighbour of the one before it.
    pub fn of(cells: &[Cell]) -> Self {
        let Some(&next) = cells.first() else { return Self::default() };
        let mut steps = END_MARK;
        for pair in cells.windows(2).rev() {
            let row = (pair[1].y - pair[0].y + 1) as usize;
            let column = (pair[1].x - pair[0].x + 1) as usize;
            steps = (steps << STEP_BITS) | u128::from(STEP_INDEXES[row][column]);
        }
        Self::new(next, steps)
    }

    #[inline]
    fn new(next: Cell, steps: u128) -> Self {
        let cell = u128::from(next.x as u16) | (u128::from(next.y as u16) << Y_SHIFT);
        Self(cell | (steps << CELL_BITS))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0 >> CELL_BITS == 0
    }

    /// Takes the next cell off the route.
    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        let was_empty = self.is_empty();
        let next = Cell::new(self.0 as i16, (self.0 >> Y_SHIFT) as i16);
        let steps = self.0 >> CELL_BITS;
        let (dx, dy) = STEPS[(steps & STEP_MASK) as usize];
        // After the last cell, this shifts the end mark out.
        *self = Self::new(next.step(dx, dy), steps >> STEP_BITS);
        if was_empty { None } else { Some(next) }
    }

    pub fn unpack(mut self) -> Steps {
        let mut route = Steps::new();
        while let Some(cell) = self.pop() {
            route.push(cell);
        }
        route
    }
}
