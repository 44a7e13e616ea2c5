//! Copies images into the pack, so that the pack can be moved and shared.

use super::ImportNotes;
use super::description::{SourceImage, SourcePicture};
use super::targets::MediaFolders;
use crate::content::files::{Place, StagedFiles, has_extension};
use crate::content::{Bitmap, Image, PixelSize, Problem};
use std::collections::HashMap;

const WHITE: [u8; 4] = [255; 4];
const TRANSPARENT: [u8; 4] = [0; 4];

#[derive(Clone)]
pub struct CopiedImage {
    /// Relative to a level's file.
    pub path: String,
    pub size: PixelSize,
}

/// The copies that have been made, so that all maps of an import share them.
pub type ImageCopies = HashMap<SourceImage, Option<CopiedImage>>;

/// Copies the images of one map.
pub struct ImageCopier<'a> {
    pub map_file: &'a Place,
    /// In the pack's `assets/`.
    pub folder: &'static str,
    pub media: &'a mut MediaFolders,
    pub staged: &'a mut StagedFiles,
    pub copies: &'a mut ImageCopies,
}

impl ImageCopier<'_> {
    /// Copies the image that holds a picture. Returns `None`, with a note, if it cannot be drawn.
    pub fn copy(
        &mut self,
        picture: Option<&SourcePicture>,
        label: &str,
        notes: &mut ImportNotes,
    ) -> Result<Option<CopiedImage>, Problem> {
        if let Some(SourcePicture { image, texels, .. }) = picture {
            let Some(copy) = self.copy_once(image)? else {
                notes.add("images that are not drawn; save them as PNG", &image.place);
                return Ok(None);
            };
            let right = texels.x.saturating_add(texels.width);
            let bottom = texels.y.saturating_add(texels.height);
            let is_empty = texels.width == 0 || texels.height == 0;
            if right <= copy.size.width && bottom <= copy.size.height && !is_empty {
                return Ok(Some(copy));
            }
        }
        notes.add("tiles that are in no image, and are not drawn", label);
        Ok(None)
    }

    /// Adds an image of a single white pixel, for a layer to tint, and returns its path.
    pub fn add_white_pixel(&mut self) -> String {
        self.store("white", Bitmap { width: 1, height: 1, pixels: vec![WHITE] }.to_png())
    }

    fn copy_once(&mut self, source: &SourceImage) -> Result<Option<CopiedImage>, Problem> {
        if !self.copies.contains_key(source) {
            let is_png = has_extension(source.place.path(), "png");
            let copy = if is_png { Some(self.copy_png(source)?) } else { None };
            self.copies.insert(source.clone(), copy);
        }
        Ok(self.copies[source].clone())
    }

    fn copy_png(&mut self, source: &SourceImage) -> Result<CopiedImage, Problem> {
        let place = &source.place;
        let (mut png, mut bitmap) = read_png(place).map_err(|cause| {
            Problem::in_file(self.map_file, format!("its image {place}: {cause}"))
        })?;
        if let Some(colour) = source.transparent_colour {
            make_transparent(&mut bitmap, colour);
            png = bitmap.to_png();
        }
        Ok(CopiedImage { path: self.store(&place.stem(), png), size: bitmap.size() })
    }

    fn store(&mut self, stem: &str, png: Vec<u8>) -> String {
        let path = self.media.store(self.folder, stem, "png", png, self.staged);
        format!("../assets/{path}")
    }
}

/// The file's bytes, and its pixels.
pub fn read_png(place: &Place) -> Result<(Vec<u8>, Bitmap), String> {
    let png = place.read().map_err(|error| format!("cannot be read: {error}"))?;
    let (_, bitmap) = Image::new(place, png.clone())?;
    Ok((png.into_owned(), bitmap))
}

fn make_transparent(bitmap: &mut Bitmap, rgb: [u8; 3]) {
    for pixel in &mut bitmap.pixels {
        if pixel.starts_with(&rgb) {
            *pixel = TRANSPARENT;
        }
    }
}
