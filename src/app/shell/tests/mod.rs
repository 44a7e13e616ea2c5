//! The whole interface, panels included, on a screen that has no window.

mod controls;
mod crash;
mod difference;
mod garbage;
mod horde;
mod layout;
mod phone;
mod screen;
mod timeline;
mod touch;
mod vsync;
