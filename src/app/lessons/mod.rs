//! Lessons: steps that each set a whole scene, so that any can be reached from any other.

mod claim;
mod course;
mod crowds;
mod excerpt;
mod figures;
mod file;
mod ladder;
mod lesson;
mod plot;
mod progress;
mod rehearsal;
#[cfg(test)]
mod tests;
mod text;

pub use course::Course;
pub use crowds::Crowds;
pub use excerpt::{CodeLine, CodeSide, CodeSlide};
pub use ladder::{gain, limit_in_words};
pub use lesson::{HistoryChart, Lesson, Listing, Stage, Step};
pub use plot::Measurement;
pub use progress::OpenLesson;
pub use rehearsal::rehearse;
#[cfg(target_arch = "wasm32")]
pub use rehearsal::rehearse_forward;
pub use text::Emphasis;
