//! Each packet is decoded into a new heap object, with its own strings.

use crate::sim::{Malformed, Packet, Packets, Reader};

#[derive(Default)]
pub struct Naive {
    latest: Option<Box<Packet>>,
}

impl Packets for Naive {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.byte()?;
        let packet = self.latest.insert(Box::new(Packet::blank(kind, 0)?));
        packet.read(reader)?;
        Ok(packet)
    }
}
