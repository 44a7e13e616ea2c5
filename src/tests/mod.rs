//! Tests of the game from inside, one file for each subject. Those that drive the binary are in
//! the top-level `tests/`.

mod scene;
