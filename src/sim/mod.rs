//! The game's rules. The same level, seed and commands give the same world on any machine: there
//! is no clock here, no hash-map order and no engine type.
//!
//! A tick runs these stages of the [`World`], in this order:
//!
//! | stage | job | the rule is in |
//! | --- | --- | --- |
//! | [`World::apply_commands`] | applies the user's commands | `commands/` |
//! | [`World::run_spawners`] | runs the waves, and orders mobs to appear and to vanish | `waves/`, `spawning/` |
//! | [`World::decide`] | lets the player and the mobs write orders | `player/`, `thinking/`, `combat/fight.rs` |
//! | [`World::act`] | reads the orders, and carries them out | `orders/`, `combat/blows.rs` |
//! | [`World::plan_routes`] | finds the routes that the orders asked for | `walking/routes.rs` |
//! | [`World::walk`] | pushes mobs apart, and moves the walkers | `walking/spacing.rs`, `walking/steps.rs` |
//! | [`World::follow_routes`] | starts their next steps | `walking/steps.rs` |
//! | [`World::look`] | finds the enemy that each mob sees | `sight/gaze.rs` |
//!
//! You can skip `tuned/`, which makes the stages fast, and `old_rules/`.

mod combat;
mod commands;
pub mod old_rules;
mod orders;
mod player;
mod sight;
mod spawning;
mod state;
mod thinking;
pub mod tuned;
mod walking;
mod waves;

pub use combat::blows::DYING_TIME;
pub use commands::command::{Command, Scope, Stance};
pub use commands::tools::{ERASER_RADIUS, LURE_RADIUS, SHOCKWAVE_RADIUS};
pub use orders::packet::{Malformed, Packet, PacketKind, Packets};
pub use orders::wire::Reader;
pub use sight::checks::CheckLog;
pub use sight::gaze::Gaze;
pub use sight::scene::Scene;
pub use sight::search::{OverBudget, Search, Sight};
pub use state::digest::Digest;
pub use state::event::{Changes, Event};
pub use state::mobs::{Id, Mobs, Slot, State, Status, remove_slots};
pub use state::nearby::Nearby;
pub use state::random::Random;
pub use state::world::{Setup, World, reserve_total};
pub use tuned::routes::RouteStore;
pub use walking::routes::{MAX_STEPS, Plan, Steps, Trip};
