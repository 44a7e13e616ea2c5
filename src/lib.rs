//! Throng: a sandbox game that switches five optimizations on and off while it runs.
//!
//! As a library it offers one thing: add a target search of your own, and get the whole game and
//! command line with it. See [`Throng`], [`Search`] and `examples/my_search.rs`.
//!
//! # The map of the crate
//!
//! Each room imports only those above it in this list, and a test holds that order.
//!
//! | room | job |
//! | --- | --- |
//! | `measure` | counters, allocation counting, timing, statistics |
//! | `content` | files to checked data: levels, species, graphics, clips, packs, importers |
//! | `sim` | the game's rules, deterministic and without engine types |
//! | `pose` | a mob's frame, rectangle and depth, for hover and drawing alike |
//! | `techniques` | the five techniques, one file for each variant |
//! | `sandbox` | a world, its variants and the probes: the tick |
//! | `lab` | replays, reports, verifying, comparing, sweeping |
//! | `app` | the window: the only room that knows macroquad, egui and quad-snd |
//! | `cli` | one file for each command |

#![warn(missing_docs)]

mod cli;
mod content;
mod lab;
mod measure;
mod pose;
mod sandbox;
mod sim;
mod techniques;
#[cfg(test)]
mod tests;

pub use content::Point;
pub use sim::{Gaze, OverBudget, Scene, Search, Sight, Slot};

use techniques::mode::{Registry, Variant};

/// The game and its command line.
#[derive(Default)]
pub struct Throng(Registry);

impl Throng {
    /// With the built-in variants only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a search, to be chosen with `--mode optimized,search=NAME` or in the window.
    /// `source` is the text that the side-by-side view shows for it.
    pub fn with_search<S: Search + Default>(
        mut self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.0.added.push(Variant { name, source, make: |_| Box::new(S::default()) });
        self
    }

    /// Does what the program's arguments say.
    pub fn run(self) -> std::process::ExitCode {
        cli::main(self.0)
    }
}
