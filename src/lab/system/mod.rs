//! What the operating system tells: the machine, its memory, and Ctrl+C.

pub mod interrupt;
pub mod machine;
pub mod memory;
