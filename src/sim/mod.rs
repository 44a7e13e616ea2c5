//! The game's rules. The same level, seed and commands give the same world on any machine: there
//! is no clock here, no hash-map order and no engine type.
//!
//! A tick runs these stages of the [`World`], in this order:
//!
//! | stage | file | job |
//! | --- | --- | --- |
//! | [`World::apply_commands`] | `command.rs` | applies the user's commands |
//! | [`World::run_spawners`] | `spawner.rs` | runs the waves, and orders mobs to appear and to vanish |
//! | [`World::decide`] | `decide.rs` | lets the player and the mobs write orders |
//! | [`World::act`] | `act.rs` | reads the orders, and carries them out |
//! | [`World::plan_routes`] | `routes.rs` | finds the routes that the orders asked for |
//! | [`World::walk`] | `walk.rs` | pushes mobs apart, and moves the walkers |
//! | [`World::follow_routes`] | `routes.rs` | starts their next steps |
//! | [`World::look`] | `sight.rs` | finds the enemy that each mob sees |
//!
//! Three traits let a technique choose how a stage does its work: [`Packets`], [`Paths`] and
//! [`Search`].

mod combat;
mod commands;
pub mod old_rules;
mod orders;
mod player;
mod sight;
mod spawning;
mod state;
mod thinking;
mod tuned;
mod walking;
mod waves;

pub use combat::blows::DYING_TIME;
pub use commands::command::{Command, Scope, Stance};
pub use commands::tools::{ERASER_RADIUS, LURE_RADIUS, SHOCKWAVE_RADIUS};
pub use orders::packet::{Malformed, Packet, PacketKind, Packets};
pub use orders::wire::Reader;
pub use sight::gaze::{CheckLog, Gaze, OverBudget, Scene, Search, Sight};
pub use state::digest::Digest;
pub use state::event::{Changes, Event};
pub use state::mobs::{Id, Mobs, Slot, State, Status};
pub use state::nearby::Nearby;
pub use state::random::Random;
pub use state::world::{Setup, World, reserve_total};
pub use tuned::part::Part;
pub use tuned::prefetch::{AHEAD, prefetch, prefetch_range, prefetch_tiles_around};
pub use tuned::vectors::WIDEST;
pub use walking::routes::{MAX_STEPS, Paths, Plan, Route, Trip};
