//! Other programs' maps, turned into levels.

mod movingai;
mod notes;
mod populate;
mod tmx;

use super::files::{self, Batch, Existing, Place, has_extension};
use super::{Document, Pack, Problem, Problems};
use notes::Notes;
use std::path::{Path, PathBuf};

pub struct Imported {
    pub level: PathBuf,
    /// The copies that were made for it.
    pub images: Vec<PathBuf>,
    pub notes: Notes,
}

/// Writes `into/levels/<stem>.ron` and the images that it needs: all of it, or nothing.
pub fn import(file: &Path, into: &Path, existing: Existing) -> Result<Imported, Problems> {
    let source = Place::Disk(file.to_owned());
    let text = source.read_text()?;
    let name = source.stem().trim_start_matches('.').to_owned();
    let levels = Place::Disk(into.join("levels"));
    let namesake = levels.ron_files().into_iter().find(|level| level.stem() == name);
    if let Some(level) = namesake.as_ref().filter(|_| existing == Existing::Keep) {
        let problem = Problem::in_file(level, "already exists, and was left as it is");
        return Err(problem.help("add --force to replace it".to_owned()).into());
    }
    let place = namesake.unwrap_or(levels.join(format!("{name}.ron")));

    let (mut batch, mut notes) = (Batch::default(), Notes::default());
    batch.add_folder(levels.path())?;
    let mut pack = Pack::open(Some(into))?;
    pack.add_file(place.path());
    let mut level = match text.trim_start().chars().next() {
        Some('{') => {
            let help = "if it is a Tiled map, use File > Save As, and choose .tmx".to_owned();
            return Err(Problem::in_file(&source, "JSON cannot be imported").help(help).into());
        }
        first if first == Some('<') || has_extension(file, "tmx") => {
            tmx::read(file, &pack, into, &mut batch, &mut notes)?
        }
        _ => movingai::read(&source, &text)?,
    };
    populate::populate(&mut level, &pack, &mut notes)
        .map_err(|cause| Problem::in_file(&source, cause))?;

    let text = level.to_ron();
    if let Err(mut problems) = check(&pack, &place, &text) {
        problems.0.push(Problem::in_file(&source, "not imported, since its level would not load"));
        return Err(problems);
    }
    files::save(place.path(), text.as_bytes(), existing)?;
    Ok(Imported { level: place.path().to_owned(), images: batch.keep(), notes })
}

fn check(pack: &Pack, place: &Place, text: &str) -> Result<(), Problems> {
    files::fits(text.len() as u64).map_err(|error| Problem::in_file(place, error))?;
    pack.level_from(&Document::new(place.clone(), text.to_owned())).map(drop)
}
