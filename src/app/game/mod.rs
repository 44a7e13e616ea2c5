//! A sandbox played in real time: its pace, its inputs, and all that is measured and written down.
//! Nothing here needs a window, so tests play it too.

mod budget;
mod edits;
mod estimate;
mod experiment;
mod guard;
mod history;
mod hover_duel;
mod journal;
mod meter;
mod news;
pub mod numbers;
mod pace;
mod pauses;
mod reload;
mod requests;
mod rewind;
mod run;
mod start;
mod state;
mod ticks;
pub mod timing;

pub use budget::{Budget, Origin};
pub use estimate::Shares;
pub use experiment::{Experiment, ExperimentResult, ForkResult, ReplayedSpike, TimedPart};
pub use guard::{HARMLESS_MOBS, Held};
pub use history::{FrameRecord, History};
pub use journal::Journal;
pub use meter::{MeanCost, Meter, Reading};
pub use news::News;
pub use pace::{FrameClock, Pace};
pub use pauses::{Pauses, freezing_crowd, with_memory_of};
pub use reload::{Reloader, reopen};
pub use run::{NaiveLimit, RunReport, current_wave, mobs_alive, wave_size};
pub use start::Start;
pub use state::{Game, RunSample, Seek};
