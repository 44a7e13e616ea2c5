//! There is one instance for each kind of packet, and every packet is decoded into it.
//!
//! To use it in another game, nobody may keep a packet after its handler has returned. And decoding
//! must overwrite every field, the optional ones too.
//!
//! It pays little without a garbage collector, because an allocation then costs a few nanoseconds.

use throng::{Malformed, Packet, PacketKind, Packets, Reader};

pub struct ReusedPackets {
    /// The number of a kind is its index here.
    instances: [Packet; PacketKind::ALL.len()],
}

impl Packets for ReusedPackets {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.kind()?;
        let packet = &mut self.instances[kind as usize];
        overwrite(packet, reader)?;
        Ok(packet)
    }
}

/// No pattern has a `..`, so the compiler warns of a forgotten field.
fn overwrite(packet: &mut Packet, reader: &mut Reader) -> Result<(), Malformed> {
    match packet {
        Packet::Move { mob, from, to, start } => {
            *mob = reader.id()?;
            *from = reader.cell()?;
            *to = reader.cell()?;
            *start = reader.integer()?;
        }
        Packet::Stop { mob, facing } => {
            *mob = reader.id()?;
            *facing = reader.optional_facing()?;
        }
        Packet::Attack { mob, target, damage } => {
            *mob = reader.id()?;
            *target = reader.id()?;
            *damage = reader.float()?;
        }
        Packet::Say { mob, text } => {
            *mob = reader.id()?;
            overwrite_text(text, reader.text()?);
        }
        Packet::Spawn { spawner, at, facing, species } => {
            *spawner = reader.integer()?;
            *at = reader.point()?;
            *facing = reader.facing()?;
            overwrite_text(species, reader.text()?);
        }
        Packet::Revive { mob, at, facing } => {
            *mob = reader.id()?;
            *at = reader.point()?;
            *facing = reader.facing()?;
        }
        Packet::Vanish { mob } => *mob = reader.id()?,
    }
    Ok(())
}

/// Emptying a string keeps its memory.
fn overwrite_text(text: &mut String, new_text: &str) {
    text.clear();
    text.push_str(new_text);
}

impl Default for ReusedPackets {
    /// Each string has room for the longest text, so decoding never allocates.
    fn default() -> Self {
        let mut instances = PacketKind::ALL.map(Packet::blank);
        for packet in &mut instances {
            if let Packet::Say { text, .. } | Packet::Spawn { species: text, .. } = packet {
                text.reserve(Packet::LONGEST_TEXT);
            }
        }
        Self { instances }
    }
}
