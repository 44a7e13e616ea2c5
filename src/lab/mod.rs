//! Experiments on a sandbox, with or without a window.

mod advice;
mod judge;
mod replays;
mod reports;
mod soak;
mod sweep;
mod system;
mod timeline;
mod timing;

pub use advice::Adviser;
pub use judge::exercise::EXERCISES;
pub use judge::fault::Fault;
pub use judge::marking::{Attempt, Counted, MarkRow, SceneFault};
pub use judge::scenes::{HARD_SCENES, HardScene};
pub use judge::verify::Verification;
pub use judge::watchdog;
#[cfg(not(target_arch = "wasm32"))]
pub use replays::bundle::bundle_pack;
pub use replays::bundle::{bundle_game, find_replay, replays_in};
pub use replays::recorder::Recorder;
pub use replays::replay::Replay;
pub use replays::world_choice::WorldChoice;
pub use reports::csv::csv_text;
pub use reports::profile::Profile;
pub use reports::report::{Report, ReportBuilder};
pub use reports::state::state;
pub use reports::trace::Trace;
pub use soak::random_play::RandomPlay;
pub use soak::test::{SoakTest, rise};
pub use sweep::{Sweep, SweepLine};
pub use system::interrupt;
pub use system::machine::Machine;
pub use system::memory::{available_megabytes, resident_megabytes};
pub use timeline::{Mark, Spike, Suspect, TickCost, Timeline, work_counter};
pub use timing::comparison::{Comparison, Costs};
pub use timing::forecast::Forecast;
pub use timing::lane::Entrant;
pub use timing::limit::{Limit, Limits, ModeLimit, TICK_MS, stutter_crowd, two_figures};
pub use timing::race::{Race, RaceRules};
pub use timing::script::Script;
pub use timing::times::{TimedTick, Times};
pub use timing::trial::{Trial, TrialLength};
