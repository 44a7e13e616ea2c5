//! Stays a few orders ahead of the stage that acts, and asks for the memory of the mobs that they name.

use super::prefetch::{AHEAD, prefetch_item};
use crate::content::{Cell, Facing, Point, Tick};
use crate::sim::{Id, Malformed, Mobs, PacketKind, Reader};

pub struct Scout<'a>(Reader<'a>);

impl<'a> Scout<'a> {
    pub fn new(orders: &'a [u8], mobs: &Mobs) -> Self {
        let mut scout = Self(Reader(orders));
        for _ in 0..AHEAD {
            scout.go_on(mobs);
        }
        scout
    }

    #[inline]
    pub fn go_on(&mut self, mobs: &Mobs) {
        let Ok((mob, target)) = skim(&mut self.0) else { return };
        for id in [Some(mob), target].into_iter().flatten() {
            let index = mobs.likely_index(id);
            prefetch_item(&mobs.id, index);
            prefetch_item(&mobs.status, index);
            // An attack reads much more than the other orders.
            if target.is_some() {
                prefetch_item(&mobs.position, index);
                prefetch_item(&mobs.species, index);
                prefetch_item(&mobs.wakes_on_sight, index);
                prefetch_item(&mobs.mind, index);
            }
        }
    }
}

/// Passes over a packet without decoding it. Returns the id in its first field, and its target.
pub fn skim(reader: &mut Reader) -> Result<(Id, Option<Id>), Malformed> {
    let kind = reader.kind()?;
    let mob = reader.id()?;
    let target = if kind == PacketKind::Attack { Some(reader.id()?) } else { None };
    let bytes_left = match kind {
        PacketKind::Move => 2 * size_of::<Cell>() + size_of::<Tick>(),
        PacketKind::Stop | PacketKind::Say => reader.byte()?.into(),
        PacketKind::Attack => size_of::<f32>(),
        PacketKind::Spawn => {
            reader.skip(size_of::<Point>() + size_of::<Facing>())?;
            reader.byte()?.into()
        }
        PacketKind::Revive => size_of::<Point>() + size_of::<Facing>(),
        PacketKind::Vanish => 0,
    };
    reader.skip(bytes_left)?;
    Ok((mob, target))
}
