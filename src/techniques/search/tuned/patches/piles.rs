//! No cell is small enough to separate entities that stand on the very same point. But they are
//! all equally near, and the lowest slot wins a tie. So most of such a pile can be left out.

use crate::content::{FactionId, Point};

/// A patch is searched for piles only if one of its cells holds more entities than this.
pub const CROWDED_CELL: u32 = 32;
/// The lowest slot, and the next one for when the lowest itself looks.
const KEPT_OF_PILE: u32 = 2;
const TABLE_BITS: u32 = 10;

/// A small hash table of the points that were met last. A new point pushes an old one out, which
/// only means that more of the old pile is kept.
pub struct Piles([Pile; 1 << TABLE_BITS]);

#[derive(Clone, Copy, Default)]
struct Pile {
    position: Point,
    faction: u16,
    height: u32,
}

impl Piles {
    pub fn new() -> Self {
        Self([Pile::default(); _])
    }

    /// Returns whether this entity must be kept. Entities must come in order of slot.
    pub fn add(&mut self, position: Point, faction: FactionId) -> bool {
        let FactionId(faction) = faction;
        let pile = &mut self.0[hash(position, faction)];
        if pile.position != position || pile.faction != faction {
            *pile = Pile { position, faction, height: 0 };
        }
        pile.height += 1;
        pile.height <= KEPT_OF_PILE
    }
}

/// Fibonacci hashing: the highest bits of the product depend on all the bits of the key.
fn hash(position: Point, faction: u16) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let point = u64::from(position.x.to_bits()) << u32::BITS | u64::from(position.y.to_bits());
    let key = point + u64::from(faction);
    (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - TABLE_BITS)) as usize
}
