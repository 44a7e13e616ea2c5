//! Loads the images and clips that a RON file names, and reports those that fail.

use super::files::Place;
use super::image_cache::{ATLAS_PIXELS, ImageCache};
use super::watch::Watch;
use super::{Checksum, Clip, Image, ValueLocation, problem};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use super::image_cache::LoadedImage;

/// Loads the images of one layer of assets, or of one scenery. Together they must fit in the atlas.
pub struct ImageLoader {
    /// `None` for an image that failed, so that it is reported only once.
    loaded: HashMap<Place, Option<LoadedImage>>,
    /// The file that each path leads to. Finding that out needs the disk, so it is remembered.
    resolved: HashMap<Place, Place>,
    /// How many more pixels may be decoded.
    pixels_left: u64,
    /// It has been reported that the images are too large together.
    has_overflowed: bool,
    watch: Arc<Watch>,
    cache: Arc<ImageCache>,
}

impl ImageLoader {
    pub fn new(watch: Arc<Watch>, cache: Arc<ImageCache>) -> Self {
        Self {
            loaded: HashMap::new(),
            resolved: HashMap::new(),
            pixels_left: ATLAS_PIXELS,
            has_overflowed: false,
            watch,
            cache,
        }
    }

    /// Reads only the sizes of all images that will be loaded, so that too many are refused before
    /// any is decoded. The last one may pass the limit, because a level need not draw them all.
    pub fn admit<'a>(&mut self, paths: impl Iterator<Item = (&'a str, ValueLocation<'a>)>) {
        let mut sized = HashSet::new();
        let mut pixels = 0;
        for (path, location) in paths {
            let place = location.file().sibling(path);
            if self.resolved.contains_key(&place) {
                continue;
            }
            let resolved = place.resolved();
            self.resolved.insert(place.clone(), resolved.clone());
            if sized.insert(resolved.clone()) {
                if pixels > ATLAS_PIXELS {
                    return self.report_overflow(&place, &location);
                }
                let from_header = || place.read().map_or(0, |png| Image::pixel_count(&png));
                pixels += self.cache.pixel_count(&resolved).unwrap_or_else(from_header);
            }
        }
        self.pixels_left = u64::MAX;
    }

    fn report_overflow(&mut self, place: &Place, location: &ValueLocation) {
        location.error(format!("{place}: with the images before it, it overflows the atlas"));
        self.has_overflowed = true;
    }

    /// `path` is relative to the file of `location`.
    pub fn load(&mut self, path: &str, location: &ValueLocation) -> Option<&LoadedImage> {
        let place = location.file().sibling(path);
        let resolved = self.resolved.entry(place.clone()).or_insert_with(|| place.resolved());
        let resolved = resolved.clone();
        if !self.loaded.contains_key(&resolved) {
            let image = self.fetch(&place, &resolved, location);
            self.loaded.insert(resolved.clone(), image);
        }
        let image = self.loaded[&resolved].as_ref()?;
        self.watch.used.add_media(location.file(), path, &place, image.checksum);
        Some(image)
    }

    /// Whether there is room for this many more pixels.
    fn take_room(&mut self, pixels: u64, place: &Place, location: &ValueLocation) -> bool {
        if !self.has_overflowed && pixels > self.pixels_left {
            self.report_overflow(place, location);
        }
        self.pixels_left = self.pixels_left.saturating_sub(pixels);
        !self.has_overflowed
    }

    fn fetch(
        &mut self,
        place: &Place,
        resolved: &Place,
        location: &ValueLocation,
    ) -> Option<LoadedImage> {
        if let Some(pixels) = self.cache.pixel_count(resolved) {
            self.watch.add(place);
            return self.take_room(pixels, place, location).then(|| self.cache.get(resolved))?;
        }
        let bytes = read(place, &self.watch, location)?;
        if !self.take_room(Image::pixel_count(&bytes), place, location) {
            return None;
        }
        let checksum = Checksum::of(&bytes);
        match Image::new(place, bytes) {
            Ok((image, bitmap)) => Some(self.cache.add(resolved.clone(), image, bitmap, checksum)),
            Err(cause) => {
                location.error(format!("{place}: {cause}"));
                None
            }
        }
    }
}

/// `path` is relative to the file of `location`.
pub fn load_clip(name: &str, path: &str, watch: &Watch, location: &ValueLocation) -> Option<Clip> {
    let place = location.file().sibling(path);
    let bytes = read(&place, watch, location)?;
    watch.used.add_media(location.file(), path, &place, Checksum::of(&bytes));
    match Clip::new(name, &bytes) {
        Ok(clip) => Some(clip),
        Err(cause) => {
            location.error(format!("{place}: {cause}"));
            None
        }
    }
}

fn read(place: &Place, watch: &Watch, location: &ValueLocation) -> Option<Cow<'static, [u8]>> {
    watch.add(place);
    match place.read() {
        Ok(bytes) => Some(bytes),
        Err(error) => {
            let message = format!("{place}: cannot be read: {error}");
            location.report(|| location.problem(message).help(suggest_file(place)));
            None
        }
    }
}

/// Names a file in the same folder that the user may have meant.
fn suggest_file(missing: &Place) -> Option<String> {
    let names: Vec<String> = missing.folder().files().iter().map(Place::file_name).collect();
    problem::did_you_mean(&missing.file_name(), &names)
}
