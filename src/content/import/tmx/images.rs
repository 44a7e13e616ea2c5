//! Copies a Tiled map's images into the pack, so that the pack can be moved and shared.

use super::Notes;
use crate::content::files::{Batch, Place, has_extension, in_any_case};
use crate::content::{Bitmap, Image, Problem};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Images<'a> {
    map: &'a Path,
    folder: PathBuf,
    batch: &'a mut Batch,
    copies: HashMap<(PathBuf, Option<[u8; 3]>), Option<Copied>>,
}

#[derive(Clone)]
pub struct Copied {
    /// As the level writes it.
    pub path: String,
    pub width: u32,
    pub height: u32,
}

impl<'a> Images<'a> {
    pub fn new(map: &'a Path, pack: &Path, batch: &'a mut Batch) -> Self {
        Self { map, folder: pack.join("assets").join("tiled"), batch, copies: HashMap::new() }
    }

    /// There is no copy of an image that is not a PNG.
    pub fn copy(
        &mut self,
        image: &tiled::Image,
        notes: &mut Notes,
    ) -> Result<Option<Copied>, Problem> {
        let clear = image.transparent_colour.map(|it| [it.red, it.green, it.blue]);
        let key = (image.source.clone(), clear);
        if !self.copies.contains_key(&key) {
            let copy = self.read(&image.source, clear, notes)?;
            self.copies.insert(key.clone(), copy);
        }
        Ok(self.copies[&key].clone())
    }

    /// A single white pixel, for a layer to tint.
    pub fn white(&mut self) -> Result<String, Problem> {
        self.store("white", &Bitmap { width: 1, height: 1, pixels: vec![[255; 4]] }.to_png())
    }

    fn read(
        &mut self,
        path: &Path,
        clear: Option<[u8; 3]>,
        notes: &mut Notes,
    ) -> Result<Option<Copied>, Problem> {
        if !has_extension(path, "png") {
            notes.add("images that are not drawn; save them as PNG", path.display());
            return Ok(None);
        }
        let place = Place::Disk(in_any_case(path).unwrap_or(path.to_owned()));
        let wrong =
            |cause| Problem::in_file(self.map.display(), format!("its image {place}: {cause}"));
        let mut png = place.read().map_err(|error| wrong(format!("cannot be read: {error}")))?;
        let (_, mut bitmap) = Image::new(&place, png.clone()).map_err(wrong)?;
        if let Some(clear) = clear {
            bitmap
                .pixels
                .iter_mut()
                .filter(|pixel| pixel[..3] == clear)
                .for_each(|it| *it = [0; 4]);
            png = bitmap.to_png().into();
        }
        let path = self.store(&place.stem(), &png)?;
        Ok(Some(Copied { path, width: bitmap.width, height: bitmap.height }))
    }

    /// Maps share a copy with the same bytes. A different one keeps its name, and is never touched.
    fn store(&mut self, stem: &str, png: &[u8]) -> Result<String, Problem> {
        let (mut name, mut number) = (format!("{stem}.png"), 1);
        while let Some(taken) = in_any_case(&self.folder.join(&name)) {
            if Place::Disk(taken).read().is_ok_and(|bytes| bytes == png) {
                return Ok(format!("../assets/tiled/{name}"));
            }
            number += 1;
            name = format!("{stem}-{number}.png");
        }
        self.batch.add_file(&self.folder.join(&name), png)?;
        Ok(format!("../assets/tiled/{name}"))
    }
}
