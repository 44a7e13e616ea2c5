//! Packet reuse: how does an order reach a mob? The trait and the packets are in `sim/orders/`.

mod collected;
mod naive;
mod reused;

pub use naive::NaivePackets;
pub use reused::ReusedPackets;

use super::ActiveVariants;
use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use super::settings::Settings;
use crate::measure::{Counter, Phase};
use crate::sim::{Packet, Packets, Reader};

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "packets",
    phase: Phase::Packets,
    counters: &[
        CounterInfo::new(
            Counter::Decoded,
            "decoded",
            "packets",
            Per::Second,
            "The orders that are read from bytes.",
        ),
        CounterInfo::new(
            Counter::PacketBytes,
            "packet bytes",
            "bytes",
            Per::Second,
            "The size of those orders.",
        ),
    ],
    headline: Headline::Allocations,
    variants: &[&NAIVE, &REUSED, &COLLECTED],
    naive: &NAIVE,
    optimized: &REUSED,
    tuned: &REUSED,
    shared_sources: source_files!["../../sim/orders/packet.rs"],
    overlays: &["Packets"],
    explain: |_, _, _| {},
};

const NAIVE: Variant = Variant {
    name: "naive",
    summary: "makes a new object for each order",
    sources: source_files!["naive.rs"],
    install: install::<NaivePackets>,
};

const REUSED: Variant = Variant {
    name: "reused",
    summary: "reuses one object for each kind of order",
    sources: source_files!["reused.rs"],
    install: install::<ReusedPackets>,
};

pub const COLLECTED: Variant = Variant {
    name: "collected",
    summary: "makes a new object for each order, and leaves it to a garbage collector",
    sources: source_files!["collected.rs"],
    install: |active, _| {
        active.packets = Box::new(collected::CollectedPackets { heap: active.heap(), copy: None })
    },
};

pub fn install<P: Packets + Default + 'static>(active: &mut ActiveVariants, _: Settings) {
    active.packets = Box::new(P::default());
}

impl Default for Box<dyn Packets> {
    fn default() -> Self {
        Box::new(NaivePackets::default())
    }
}

/// All the packets in one tick's orders, for an overlay.
pub fn decode_all(orders: &[u8]) -> Vec<Packet> {
    let mut reader = Reader(orders);
    let mut decoder = NaivePackets::default();
    let mut packets = Vec::new();
    while let Ok(packet) = decoder.decode(&mut reader) {
        packets.push(packet.clone());
    }
    packets
}
