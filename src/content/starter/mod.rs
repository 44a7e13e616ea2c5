//! The small pack that a user's own begins as.

mod layout;

use super::files::{Batch, Place};
use super::{Image, Pack, Problem, Problems};
use layout::Guess;
use std::path::{Path, PathBuf};

const LEVEL: &str = include_str!("home.ron");
const ASSETS: &str = include_str!("species.ron");

/// Writes the pack, whole or not at all. Returns its files, and what the user should know.
pub fn create(
    folder: &Path,
    sheet: Option<&Path>,
    frame: Option<(u32, u32)>,
) -> Result<(Vec<PathBuf>, Vec<String>), Problems> {
    let place = sheet.map_or(Place::BuiltIn("assets/creatures/knight.png".into()), |path| {
        Place::Disk(path.to_owned())
    });
    let wrong = |cause: String| Problem::in_file(&place, cause);
    let png = place.read().map_err(|error| place.unreadable(&error))?;
    let (_, bitmap) = Image::new(&place, png.clone()).map_err(wrong)?;
    let size = (bitmap.width, bitmap.height);
    let mut notes = Vec::new();
    let ((width, height), guess, scale) = if sheet.is_some() {
        let (width, height) = frame.unwrap_or(size);
        let sheet = format!("the {}x{} sheet", size.0, size.1);
        if width > size.0 || height > size.1 {
            return Err(wrong(format!("a {width}x{height} frame does not fit in {sheet}")).into());
        } else if size.0 % width != 0 || size.1 % height != 0 {
            notes.push(format!("{width}x{height} frames do not fill {sheet}; if it has a margin or gaps, set `origin` and `spacing`"));
        }
        let guess = Guess::of(&bitmap, (width, height));
        notes.push(match frame {
            Some(_) => format!("took the sheet to be {}, with the walk in frames {:?}; if not, edit assets/species.ron", guess.facings, guess.walk),
            None => "took the whole image as one frame; for a sheet, give --frame".to_owned(),
        });
        ((width, height), guess, (width.max(height) * 2 / 3).max(16))
    } else {
        let facings = "Rows([South, North, East])".to_owned();
        ((size.0 / 8, size.1 / 3), Guess { facings, walk: vec![2, 3, 4, 5] }, 16)
    };
    let assets = ASSETS
        .replace("$FRAME", &format!("({width}, {height})"))
        .replace("$FACINGS", &guess.facings)
        .replace("$WALK", &format!("{:?}", guess.walk))
        .replace("$SCALE", &scale.to_string());

    let mut batch = Batch::default();
    batch.add_file(&folder.join("levels").join("home.ron"), LEVEL.as_bytes())?;
    batch.add_file(&folder.join("assets").join("species.ron"), assets.as_bytes())?;
    let copy = folder.join("assets").join("hero.png");
    if Place::Disk(copy.clone()).resolved() != place.resolved() {
        batch.add_file(&copy, &png)?;
    }
    // What was in the folder already may clash with it.
    Pack::open(Some(folder))?.level("home")?;
    Ok((batch.keep(), notes))
}
