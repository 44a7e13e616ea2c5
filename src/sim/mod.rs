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

mod act;
mod behaviour;
mod blocks;
mod budget;
mod chat;
mod combat;
mod command;
mod decide;
mod digest;
mod event;
mod fight;
mod flow;
mod keyframe;
mod march;
mod mobs;
mod nearby;
pub mod old_rules;
mod orders;
mod packet;
mod part;
mod player;
mod powers;
mod prefetch;
mod quest;
mod random;
mod routes;
mod save;
mod scaling;
mod scatter;
mod sight;
mod spacing;
mod spawner;
mod spawner_list;
mod start;
mod steps;
mod targets;
mod think;
mod thinker;
mod tools;
mod vectors;
mod walk;
mod walls;
mod waves;
mod wire;
mod world;

pub use combat::DYING_TIME;
pub use command::{Command, Scope, Stance};
pub use digest::Digest;
pub use event::{Changes, Event};
pub use mobs::{Id, Mobs, Slot, State, Status};
pub use nearby::Nearby;
pub use packet::{Malformed, Packet, PacketKind, Packets};
pub use part::Part;
pub use prefetch::{AHEAD, prefetch, prefetch_range, prefetch_tiles_around};
pub use random::Random;
pub use routes::{MAX_STEPS, Paths, Plan, Route, Trip};
pub use sight::{CheckLog, Gaze, OverBudget, Scene, Search, Sight};
pub use tools::{ERASER_RADIUS, LURE_RADIUS, SHOCKWAVE_RADIUS};
pub use vectors::WIDEST;
pub use wire::Reader;
pub use world::{Setup, World, reserve_total};
