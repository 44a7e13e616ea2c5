//! The files and texts that a run writes.

pub mod csv;
pub mod profile;
pub mod report;
pub mod state;
pub mod streamed_file;
pub mod trace;
