//! One instance for each kind of packet is decoded into, again and again.
//!
//! That is safe only because `read` overwrites every field, the optional ones too.

use crate::content::limits::TEXT_BYTES;
use crate::sim::{Malformed, Packet, Packets, Reader};

pub struct Reused {
    instances: Vec<Packet>,
}

impl Packets for Reused {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.byte()?;
        let packet = self.instances.get_mut(usize::from(kind)).ok_or(Malformed)?;
        packet.read(reader)?;
        Ok(packet)
    }
}

impl Reused {
    pub fn new() -> Self {
        Self {
            instances: (0..Packet::KINDS)
                .flat_map(|kind| Packet::blank(kind, TEXT_BYTES))
                .collect(),
        }
    }
}
