//! Other programs' maps, turned into levels.

mod movingai;
mod populate;

use super::Problem;
use super::files::{self, Existing, Place};
use std::path::{Path, PathBuf};

/// Writes `into/levels/<stem>.ron`, and returns that path.
pub fn import(file: &Path, into: &Path, existing: Existing) -> Result<PathBuf, Problem> {
    let place = Place::Disk(file.to_owned());
    let mut level = movingai::read(&place, &place.read_text()?)?;
    populate::populate(&mut level).map_err(|cause| Problem::in_file(&place, cause))?;
    let path = into.join("levels").join(format!("{}.ron", place.stem()));
    files::save(&path, level.to_ron().as_bytes(), existing)?;
    Ok(path)
}
