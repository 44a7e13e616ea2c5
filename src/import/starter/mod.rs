//! Writes a small pack for a user to start from.

mod layout;

use crate::content::files::{NewFiles, Place};
use crate::content::schema::Layout;
use crate::content::{Bitmap, Facing, Image, Pack, PixelSize, Problem, Problems};
pub(super) use layout::LayoutGuess;
use std::path::{Path, PathBuf};

const LEVEL: &str = include_str!("home.ron");
const ASSETS_TEMPLATE: &str = include_str!("species.ron");
/// The hero's sheet, if the user gives none.
const KNIGHT: &str = "assets/creatures/knight.png";
/// The scale of the built-in art.
const STANDARD_PIXELS_PER_CELL: u32 = 16;

/// Writes the whole pack or nothing. Returns its files, and notes for the user.
///
/// `frame` is the width and height of one frame of `sheet`.
pub fn create(
    folder: &Path,
    sheet: Option<&Path>,
    frame: Option<(u32, u32)>,
) -> Result<(Vec<PathBuf>, Vec<String>), Problems> {
    let place = match sheet {
        Some(path) => Place::Disk(path.to_owned()),
        None => Place::BuiltIn(KNIGHT.into()),
    };
    let in_sheet = |cause: String| Problem::in_file(&place, cause);
    let png = place.read().map_err(|error| place.unreadable(&error))?;
    let (_, bitmap) = Image::new(&place, png.clone()).map_err(in_sheet)?;
    let frame = frame.map(|(width, height)| PixelSize { width, height });
    let hero = match sheet {
        Some(_) => StarterGraphic::guess(&bitmap, frame).map_err(in_sheet)?,
        None => StarterGraphic::knight(&bitmap),
    };

    let mut new_files = NewFiles::default();
    new_files.add_file(&folder.join("levels").join("home.ron"), LEVEL.as_bytes())?;
    new_files
        .add_file(&folder.join("assets").join("species.ron"), hero.assets_file().as_bytes())?;
    let copy = folder.join("assets").join("hero.png");
    if Place::Disk(copy.clone()).resolved() != place.resolved() {
        new_files.add_file(&copy, &png)?;
    }
    // The new files may conflict with what was in the folder before, so the pack is loaded once.
    Pack::open(Some(folder))?.level("home")?;
    Ok((new_files.commit(), hero.notes))
}

/// How the hero's sheet is cut into frames.
struct StarterGraphic {
    frame: PixelSize,
    layout: LayoutGuess,
    pixels_per_cell: u32,
    /// What was guessed, for the user to check.
    notes: Vec<String>,
}

impl StarterGraphic {
    fn knight(sheet: &Bitmap) -> Self {
        const COLUMNS: u32 = 8;
        const ROWS: u32 = 3;
        let facings = Layout::Rows(vec![Facing::South, Facing::North, Facing::East]);
        Self {
            frame: PixelSize { width: sheet.width / COLUMNS, height: sheet.height / ROWS },
            layout: LayoutGuess { facings, walk: vec![2, 3, 4, 5] },
            pixels_per_cell: STANDARD_PIXELS_PER_CELL,
            notes: Vec::new(),
        }
    }

    fn guess(sheet: &Bitmap, given_frame: Option<PixelSize>) -> Result<Self, String> {
        let size = PixelSize { width: sheet.width, height: sheet.height };
        let frame = given_frame.unwrap_or(size);
        if frame.width > size.width || frame.height > size.height {
            return Err(format!("a {frame} frame does not fit in the {size} sheet"));
        }
        let mut notes = Vec::new();
        if !size.width.is_multiple_of(frame.width) || !size.height.is_multiple_of(frame.height) {
            notes.push(format!(
                "{frame} frames do not fill the {size} sheet; \
                 if it has a margin or gaps, set `origin` and `spacing`"
            ));
        }
        let layout = LayoutGuess::of(sheet, frame);
        if given_frame.is_some() {
            let LayoutGuess { facings, walk } = &layout;
            notes.push(format!(
                "took the sheet to be {facings:?}, with the walk in frames {walk:?}; \
                 if not, edit assets/species.ron"
            ));
        } else {
            notes.push("took the whole image as one frame; for a sheet, give --frame".to_owned());
        }
        // A large frame is drawn one and a half cells long.
        let pixels_per_cell = (frame.longest_side() * 2 / 3).max(STANDARD_PIXELS_PER_CELL);
        Ok(Self { frame, layout, pixels_per_cell, notes })
    }

    fn assets_file(&self) -> String {
        ASSETS_TEMPLATE
            .replace("$FRAME", &format!("({}, {})", self.frame.width, self.frame.height))
            .replace("$FACINGS", &format!("{:?}", self.layout.facings))
            .replace("$WALK", &format!("{:?}", self.layout.walk))
            .replace("$SCALE", &self.pixels_per_cell.to_string())
    }
}
