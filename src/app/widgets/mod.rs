//! What all panels and overlays share: the context that they read, the theme and small controls.

mod buttons;
mod canvas;
mod cards;
mod chart;
mod context;
mod font;
mod key_names;
mod portrait;
mod text;
pub mod theme;

pub use buttons::{button, marked_button, menu, menu_item, switch, wide_button};
pub use canvas::{Canvas, PlateColours};
pub use cards::{anchored, dialog, scroll, sheet, shrink_to_fit, side_panel};
pub use chart::{Chart, Part, Plot, Scale};
pub use context::{Context, Graphics};
pub use font::GameFont;
pub use key_names::{key_name, set_keyboard, with_key_names};
pub use portrait::{paint_portrait, portrait};
pub use text::{
    ALLOCATIONS_MEANING, Row, error_text, heading, highlighted, legend, name_of_mode, phrases,
    section, share_bar, soft, tip, title_bar, write,
};
