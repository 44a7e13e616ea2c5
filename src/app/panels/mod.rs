//! The panels, one to a file. Each reads a context, and returns the actions that the user has
//! asked for. `layout.rs` says which show, and where.

mod banners;
mod bar;
mod bounties;
mod budget;
mod charts;
mod counters;
mod dialogs;
mod difference;
mod ending;
mod fork_bars;
mod frame_charts;
mod freezes;
mod games;
mod growth_plot;
mod hud;
mod inspector;
mod labels;
mod ladder_bars;
mod layout;
mod lesson;
mod messages;
mod minimap;
mod pause;
mod powers;
mod rules;
mod run_chart;
mod shop;
mod slide;
mod source;
mod status;
mod strip;
mod swing;
mod tick_story;
mod timeline;
mod tools;
mod verdict;
mod welcome;

pub use layout::show;
