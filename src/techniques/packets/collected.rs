//! The naive packets, in a language with a garbage collector. Each packet is a new object, with its own
//! strings. It is garbage as soon as it has been carried out.

use super::naive::read_new;
use crate::sim::{Malformed, Packet, Packets, Reader};
use crate::techniques::collector::Heap;
use gc_arena::Gc;

pub struct CollectedPackets {
    pub heap: Heap,
    /// The rest of the game cannot point into the collected heap, so it gets a copy.
    pub copy: Option<Packet>,
}

impl Packets for CollectedPackets {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let kind = reader.kind()?;
        let copy = self.heap.with(|heap, mobs| {
            let packet = Gc::new_static(heap, read_new(kind, reader)?);
            if let Packet::Say { mob, text } = &*packet
                && let Ok(speaker) = mobs.binary_search_by_key(mob, |object| object.borrow().id)
            {
                mobs[speaker].borrow_mut(heap).words = Some(Gc::new(heap, text.clone()));
            }
            Ok(Packet::clone(&packet))
        })?;
        Ok(self.copy.insert(copy))
    }
}
