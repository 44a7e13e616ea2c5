//! Tests that run the built program, as a user does. They are one program, so that they link once.

mod bundles;
mod cli;
mod data;
mod gate;
mod import;
mod interrupt;
mod lab;
mod limits;
mod outputs;
mod packs;
mod process;
mod user;
mod window;
