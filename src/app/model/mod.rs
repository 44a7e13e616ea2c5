//! The game, and what the user has chosen about it. Every wish is an [`Action`], and [`perform`]
//! is the one function that carries it out. Nothing here needs a window.

mod action;
mod camera;
mod departure;
mod dialogs;
mod difference;
#[cfg(test)]
mod edit_tests;
mod ending;
mod frame;
mod game_file;
pub mod games;
pub mod goals;
mod hints;
mod menu;
mod overlay;
mod perform;
mod pointer;
mod preferences;
#[cfg(test)]
mod record_tests;
mod records;
mod restart;
#[cfg(test)]
pub mod run_tests;
mod save_form;
pub mod saving;
mod scenario;
mod shop;
mod source_view;
mod state;
mod storage;
mod stutter;
#[cfg(test)]
pub mod tests;
#[cfg(test)]
mod time_tests;
mod toolbox;
mod view;

pub use action::{Action, LessonAction};
pub use camera::{Camera, Framing};
pub use departure::{Departure, Loss};
pub use dialogs::{Dialog, Ending, GameListing};
pub use game_file::FileAction;
pub use menu::Menu;
pub use overlay::OverlayId;
pub use perform::perform;
pub use save_form::{SaveFailure, SaveForm};
pub use scenario::Scenario;
pub use source_view::{SourceSide, SourceView};
pub use state::{Model, Purpose};
pub use storage::Storage;
pub use stutter::Stutter;
pub use toolbox::{PORTAL_MIDDLE, Tool};
pub use view::{Drawer, Marks, Panel, Triumph, View, WindowState};
