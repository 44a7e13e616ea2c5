//! Reads a PNG sheet that comes with no description.

use super::layout::LayoutGuess;
use super::{SpriteSheet, fit_to_figure, frame_numbers, frame_size};
use crate::content::files::Place;
use crate::content::schema::{GraphicEntry, pair};
use crate::content::{PixelSize, Problem, Texels};
use crate::import::ImportNotes;
use crate::import::images::read_png;

/// Without `frame`, the size of a frame is guessed.
pub fn read_plain_sheet(
    place: &Place,
    frame: Option<PixelSize>,
    notes: &mut ImportNotes,
) -> Result<SpriteSheet, Problem> {
    let (png, bitmap) = read_png(place).map_err(|cause| Problem::in_file(place, cause))?;
    let size = bitmap.size();
    let frame = frame.unwrap_or_else(|| frame_size::guess(&bitmap, &place.stem()));
    if frame.width > size.width || frame.height > size.height {
        let cause = format!("a {frame} frame does not fit in the {size} sheet");
        return Err(Problem::in_file(place, cause));
    }
    if !size.width.is_multiple_of(frame.width) || !size.height.is_multiple_of(frame.height) {
        let reason = "sheets that their frames do not fill; for gaps, set `origin` and `spacing`";
        notes.add(reason, place.file_name());
    }

    let LayoutGuess { facings, walk } = LayoutGuess::of(&bitmap, frame);
    let guess = format!("{} as {frame} frames in {facings:?}", place.file_name());
    notes.add("sheets whose layout was guessed (--frame corrects the size)", guess);
    let mut graphic = GraphicEntry {
        frame: Some(pair(frame.width, frame.height)),
        facings: Some(facings),
        walk: frame_numbers(walk),
        ..GraphicEntry::default()
    };
    let first_frame = Texels { x: 0, y: 0, width: frame.width, height: frame.height };
    fit_to_figure(&mut graphic, &bitmap, first_frame);
    Ok(SpriteSheet { source_image: place.clone(), png, graphic })
}
