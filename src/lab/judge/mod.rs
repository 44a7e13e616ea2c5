//! Finds out whether a variant is right, and marks the exercises.
//!
//! | file | job |
//! | --- | --- |
//! | `verify` | plays one game under the naive mode and under others, side by side |
//! | `scenes` | the hard scenes that it plays |
//! | `difference`, `decoding`, `listener` | find the first thing that is wrong, and put it into words |
//! | `fault` | what was found |
//! | `watchdog` | stops a panic, an endless loop and a huge allocation |
//! | `exercise` | the counts that each exercise must reach |
//! | `marking` | asks whether an answer is right, does less work, and is fast |

mod decoding;
mod difference;
pub mod exercise;
pub mod fault;
mod listener;
pub mod marking;
pub mod scenes;
pub mod verify;
pub mod watchdog;
