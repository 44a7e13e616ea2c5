//! Maps of the Tiled editor. `docs/own-content.md` has the convention for walls and objects.

mod images;
mod layers;
mod look;
mod names;
mod objects;
mod shape;
mod walls;
mod xml;

use super::Notes;
use super::populate::VOID;
use crate::content::files::Batch;
use crate::content::schema::{LevelFile, Number};
use crate::content::{Pack, Problem, limits};
use {images::Images, layers::Layers, look::Look, objects::Cast, std::path::Path};

/// Reads the map in `file`, and copies its images to the pack in `folder`.
pub fn read(
    file: &Path,
    pack: &Pack,
    folder: &Path,
    batch: &mut Batch,
    notes: &mut Notes,
) -> Result<LevelFile, Problem> {
    let map = xml::load(file)?;
    let layers =
        Layers::of(&map, notes).map_err(|cause| Problem::in_file(file.display(), cause))?;
    let cast = Cast::of(&layers, pack, notes);
    let mut look = Look::new(&layers, Images::new(file, folder, batch));
    let mut level = LevelFile {
        version: Some(Number(limits::VERSION.into())),
        map: walls::rows(&layers, &cast, notes),
        ..LevelFile::default()
    };
    if level.map.iter().any(|row| row.contains(VOID)) {
        level.legend.0.insert(VOID, "grass".to_owned());
    }
    cast.place(&mut level, &mut look, notes)?;
    level.scenery = look.scenery(&cast, notes)?;
    Ok(level)
}
