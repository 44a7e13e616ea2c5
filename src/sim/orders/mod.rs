//! A decision travels as an order: it is written as bytes, read back, and carried out.

pub mod act;
pub mod packet;
pub mod wire;
pub mod writing;
