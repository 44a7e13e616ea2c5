//! Each packet is decoded into a new heap object, with its own strings.

use throng::{Malformed, Packet, PacketKind, Packets, Reader};

#[derive(Default)]
pub struct NaivePackets {
    /// Kept only so that the caller can borrow it. The next packet frees it.
    latest: Option<Box<Packet>>,
}

impl Packets for NaivePackets {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.kind()?;
        let packet = Box::new(read_new(kind, reader)?);
        Ok(self.latest.insert(packet))
    }
}

/// The fields are read in the order in which they are written here.
pub fn read_new(kind: PacketKind, reader: &mut Reader) -> Result<Packet, Malformed> {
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
