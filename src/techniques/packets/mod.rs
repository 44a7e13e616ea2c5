//! Packet reuse: how does an order reach a mob? The packets themselves are in `sim::packet`.

mod naive;
mod reused;

pub use naive::Naive;
pub use reused::Reused;
