//! Turns sprite sheets into graphics and species.

mod aseprite;
mod frame_grid;
mod frame_names;
mod frame_size;
mod layout;
mod packed_frame;
mod plain;
mod tag_ranges;
mod tags;

pub use aseprite::read_aseprite;
pub use plain::read_plain_sheet;

use super::ImportNotes;
use super::targets::name_of;
use crate::content::files::Place;
use crate::content::library::PLAYER;
use crate::content::schema::{AssetsFile, GraphicEntry, Number, SpeciesEntry};
use crate::content::{Bitmap, Pack, Texels, limits};

/// The scale of the built-in art.
pub const STANDARD_PIXELS_PER_CELL: u32 = 16;
/// A frame is never drawn longer than this many cells, however small the figure in it is.
const LONGEST_FRAME: u32 = 16;

pub struct SpriteSheet {
    /// The image that it was read from.
    pub source_image: Place,
    pub png: Vec<u8>,
    /// All but its `image`.
    pub graphic: GraphicEntry,
}

/// A size in the file's name, as in `bat_32x32`, is no part of its species' name.
pub fn species_name(sheet: &Place) -> String {
    let stem = name_of(sheet);
    let name = frame_size::without_size(&stem);
    if name.eq_ignore_ascii_case(PLAYER) {
        return PLAYER.to_owned();
    }
    if name.is_empty() { stem } else { name }
}

/// The file that defines a sheet's graphic and its species.
pub fn assets_file(
    name: &str,
    graphic: GraphicEntry,
    built_in: &Pack,
    notes: &mut ImportNotes,
) -> AssetsFile {
    let mut file =
        AssetsFile { version: Some(Number(limits::VERSION.into())), ..Default::default() };
    let mut species = SpeciesEntry::default();
    if let Some(entry) = built_in.library.species.get(name) {
        species = SpeciesEntry::clone(entry);
        notes.add("built-in species that now wear your sheet", format!("{name:?}"));
    } else {
        file.hostile.push((name.to_owned(), PLAYER.to_owned()));
        notes.add("new species, which are foes of the player", format!("{name:?}"));
    }
    species.graphic = Some(name.to_owned());
    file.graphics.0.insert(name.to_owned(), graphic);
    file.species.0.insert(name.to_owned(), species);
    file
}

/// Sets the scale and the foot from the figure in `frame`. Many sheets leave room around it.
fn fit_to_figure(graphic: &mut GraphicEntry, sheet: &Bitmap, frame: Texels) {
    let figure = sheet.visible_part(frame).unwrap_or(frame);
    // A large figure is drawn one and a half cells long.
    let for_figure = figure.size().longest_side() * 2 / 3;
    let for_frame = frame.size().longest_side() / LONGEST_FRAME;
    let pixels_per_cell = STANDARD_PIXELS_PER_CELL.max(for_figure).max(for_frame);
    let room_below = (frame.y + frame.height) - (figure.y + figure.height);
    graphic.pixels_per_cell = Some(Number(pixels_per_cell.into()));
    graphic.foot = Some(Number((room_below + figure.height / 8).into()));
}

fn frame_numbers(numbers: impl IntoIterator<Item = u32>) -> Vec<Number> {
    numbers.into_iter().map(|number| Number(number.into())).collect()
}
