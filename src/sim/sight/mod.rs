//! Whom does a mob see? The rule is in `gaze.rs`. A [`Search`](search::Search) chooses whom to
//! apply it to.

pub mod checks;
pub mod gaze;
pub mod scene;
pub mod search;
