//! Turns a sound file into a clip of the pack.

use super::ImportNotes;
use crate::content::files::Place;
use crate::content::schema::{AssetsFile, Number};
use crate::content::{Clip, Pack, limits};

/// The file's bytes, if the game can play them.
pub fn read_clip(place: &Place) -> Result<Vec<u8>, String> {
    let bytes = place.read().map_err(|error| format!("cannot be read: {error}"))?;
    Clip::new("", &bytes)?;
    Ok(bytes.into_owned())
}

/// The file that defines the clip at `path`.
pub fn assets_file(
    name: &str,
    path: String,
    built_in: &Pack,
    notes: &mut ImportNotes,
) -> AssetsFile {
    if built_in.library.clips.contains_key(name) {
        notes.add("built-in sounds that your clips replace", format!("{name:?}"));
    } else {
        notes.add(
            "new clips, which play once a species names them in `sounds`",
            format!("{name:?}"),
        );
    }
    let mut file =
        AssetsFile { version: Some(Number(limits::VERSION.into())), ..Default::default() };
    file.clips.0.insert(name.to_owned(), path);
    file
}
