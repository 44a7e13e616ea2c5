//! Compares each packet that a variant decodes with the naive one's. The game does not use every
//! field of every packet, so its state alone would hide some mistakes.

use super::fault::Mistake;
use crate::sim::{Packet, Packets, Reader};
use crate::techniques::packets::NaivePackets;

/// `orders` are the bytes of one tick.
pub fn check(variant: &mut dyn Packets, orders: &[u8]) -> Result<(), Mistake> {
    let mut naive = NaivePackets::default();
    let mut reader = Reader(orders);
    loop {
        let start = reader.0;
        let Ok(right) = naive.decode(&mut reader) else { return Ok(()) };
        let length = start.len() - reader.0.len();
        check_whole(variant, start, right, length)?;

        if variant.decode(&mut Reader(&start[..length - 1])).is_ok() {
            let kind = right.kind();
            return Err(Mistake::new(format!(
                "A {kind} packet lacked its last byte, and `decode` did not return `Malformed`."
            )));
        }
    }
}

fn check_whole(
    variant: &mut dyn Packets,
    bytes: &[u8],
    right: &Packet,
    length: usize,
) -> Result<(), Mistake> {
    let mut reader = Reader(bytes);
    let decoded = variant.decode(&mut reader);
    let bytes_read = bytes.len() - reader.0.len();
    let cause = match decoded {
        Err(_) => format!("`decode` returned `Malformed` for a good packet: {right:?}"),
        Ok(_) if bytes_read != length => format!(
            "A {} packet has {length} bytes, and `decode` read {bytes_read}. Read each of its \
             fields once.",
            right.kind()
        ),
        Ok(packet) if packet != right => format!(
            "`decode` returned a wrong packet. Is a field left over from an earlier packet, or \
             read out of order?\n  right: {right:?}\n  yours: {packet:?}"
        ),
        Ok(_) => return Ok(()),
    };
    Err(Mistake::new(cause))
}
