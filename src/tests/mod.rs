//! Tests of the game from inside, one file for each subject. Those that drive the binary are in
//! the top-level `tests/`.

mod allocations;
mod aseprite;
mod balance;
mod bot;
mod cache;
mod chaos;
mod collector;
mod course;
mod crowds;
mod descriptors;
mod explain;
mod golden;
mod grid;
mod growth;
mod horde;
mod horde_bot;
mod hover;
mod importing;
mod ldtk;
mod levels;
#[path = "../../benches/speed/lopsided.rs"]
mod lopsided;
#[path = "../../benches/speed/many.rs"]
mod many;
mod maps;
mod media;
mod mutation;
mod old_rules;
mod packets;
mod paths;
mod placing;
mod playable;
mod player;
mod race;
mod recording;
mod rooms;
mod rules;
pub mod scene;
mod search;
mod search_copies;
mod sheets;
mod shortlists;
mod snapshot;
mod sound;
mod spawners;
mod threads;
mod tiled;
mod tiled_cases;
mod tiled_json;
mod tools;
mod verify;
mod waves;
