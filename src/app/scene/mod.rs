//! The world as a picture: terrain, mobs and effects, or from far away a map with dots.

mod crowd;
mod depth;
mod dots;
mod effects;
mod markers;
mod overview;
mod painter;
mod shot;
mod terrain;

pub use effects::{EffectKind, Effects};
pub use painter::{Painter, shows_detail};
pub use shot::Shot;
