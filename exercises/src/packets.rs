//! Packets: decode every order into an object that you already have.
//!
//! Each order reaches its mob as a few bytes: a packet. The code below reads each one into a new
//! object on the heap, with its own strings.
//!
//! Keep one packet of each kind, and overwrite its fields. When the game has warmed up, decoding must
//! not allocate. Nothing may be left over from the packet before.
//!
//! - `PacketKind::ALL` has the seven kinds, and `kind as usize` is the index of one.
//! - `Packet::blank(kind)` makes an empty packet.
//! - `reader.text()` borrows from the bytes. No text is longer than `Packet::LONGEST_TEXT`.
//! - Each method of `reader` takes one field off the bytes, so the order of the calls matters.

use throng::{Malformed, Packet, PacketKind, Packets, Reader};

#[derive(Default)]
pub struct ReusedPackets {
    /// Kept only so that the caller can borrow it. The next packet frees it.
    latest: Option<Box<Packet>>,
}

impl Packets for ReusedPackets {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.kind()?;
        let packet = Box::new(read_new(kind, reader)?);
        Ok(self.latest.insert(packet))
    }
}

/// The fields are read in the order in which they are written here.
fn read_new(kind: PacketKind, reader: &mut Reader) -> Result<Packet, Malformed> {
    Ok(match kind {
        PacketKind::Move => Packet::Move {
            mob: reader.id()?,
            from: reader.cell()?,
            to: reader.cell()?,
            start: reader.integer()?,
        },
        PacketKind::Stop => Packet::Stop { mob: reader.id()?, facing: reader.optional_facing()? },
        PacketKind::Attack => {
            Packet::Attack { mob: reader.id()?, target: reader.id()?, damage: reader.float()? }
        }
        PacketKind::Say => Packet::Say { mob: reader.id()?, text: reader.text()?.to_owned() },
        PacketKind::Spawn => Packet::Spawn {
            spawner: reader.integer()?,
            at: reader.point()?,
            facing: reader.facing()?,
            species: reader.text()?.to_owned(),
        },
        PacketKind::Revive => {
            Packet::Revive { mob: reader.id()?, at: reader.point()?, facing: reader.facing()? }
        }
        PacketKind::Vanish => Packet::Vanish { mob: reader.id()? },
    })
}
