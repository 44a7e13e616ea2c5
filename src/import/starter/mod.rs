//! Writes a small pack for a user to start from.

use super::ImportNotes;
use super::sheets::{STANDARD_PIXELS_PER_CELL, SpriteSheet, read_plain_sheet};
use crate::content::files::{Existing, Place, StagedFiles};
use crate::content::schema::{AssetsFile, GraphicEntry, Number};
use crate::content::{Document, Pack, PixelSize, Problems, ron_options};
use serde::Serialize;
use std::path::{Path, PathBuf};

const LEVEL: &str = include_str!("home.ron");
const ASSETS_TEMPLATE: &str = include_str!("species.ron");

/// Writes the whole pack or nothing. Returns its files, and notes for the user.
///
/// `frame` is the size of one frame of `sheet`.
pub fn create(
    folder: &Path,
    sheet: Option<&Path>,
    frame: Option<PixelSize>,
) -> Result<(Vec<PathBuf>, ImportNotes), Problems> {
    let mut notes = ImportNotes::default();
    let hero = match sheet {
        Some(path) => read_plain_sheet(&Place::Disk(path.to_owned()), frame, &mut notes)?,
        None => knight()?,
    };

    let mut staged = StagedFiles::default();
    let assets = folder.join("assets");
    let copy = assets.join("hero.png");
    if Place::Disk(copy.clone()).resolved() != hero.source_image.resolved() {
        staged.add(&copy, hero.png, Existing::Keep);
    }
    staged.add(&assets.join("species.ron"), assets_file(&hero.graphic).into(), Existing::Keep);
    staged.add(&folder.join("levels").join("home.ron"), LEVEL.into(), Existing::Keep);
    // The new files may conflict with what was in the folder before, so the pack is loaded once.
    Pack::open(Some(folder))?.level("home")?;
    let written = staged.write(&folder.join("levels"), || false)?;
    Ok((written.unwrap_or_default(), notes))
}

/// The hero, if the user gives no sheet.
fn knight() -> Result<SpriteSheet, Problems> {
    let place = Place::BuiltIn("assets/graphics.ron".into());
    let mut built_in: AssetsFile = Document::read(&place)?.parse()?;
    let mut graphic = built_in.graphics.0.remove("knight").expect("the game has a knight");
    graphic.pixels_per_cell = Some(Number(STANDARD_PIXELS_PER_CELL.into()));
    let source_image = place.sibling(&graphic.image);
    Ok(SpriteSheet { png: source_image.read_bytes()?.into_owned(), source_image, graphic })
}

fn assets_file(hero: &GraphicEntry) -> String {
    ASSETS_TEMPLATE
        .replace("$FRAME", &as_ron(&hero.frame))
        .replace("$FACINGS", &as_ron(&hero.facings))
        .replace("$WALK", &as_ron(&hero.walk))
        .replace("$FOOT", &as_ron(&hero.foot))
        .replace("$SCALE", &as_ron(&hero.pixels_per_cell))
}

fn as_ron(value: &impl Serialize) -> String {
    ron_options().to_string(value).expect("it is plain data").replace(',', ", ")
}
