//! Waits until the heap has doubled. Then it stops the game, walks every live object, and frees all
//! the rest, in one go.

use gc_arena::metrics::Pacing;

pub const PACING: Pacing = Pacing::STOP_THE_WORLD;
