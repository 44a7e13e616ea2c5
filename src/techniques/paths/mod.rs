//! Path reuse: where does a mob walk?
//!
//! Both variants run the one A* in [`astar`], so they pick the same route among equals. They
//! differ only in where its notes, and the finished route, are kept.

mod astar;
mod naive;
mod open;
mod reused;
mod scratch;

pub use naive::Naive;
pub use reused::Reused;
