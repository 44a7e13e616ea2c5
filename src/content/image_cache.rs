//! The images that a pack has loaded. A thousand levels may share a tileset, and it is then read,
//! decoded and kept only once.

use super::files::Place;
use super::{Bitmap, Checksum, Image, limits};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub const ATLAS_PIXELS: u64 = (limits::ATLAS_SIDE as u64).pow(2);

/// An image with its decoded pixels.
#[derive(Clone)]
pub struct LoadedImage {
    pub image: Arc<Image>,
    pub bitmap: Arc<Bitmap>,
    pub checksum: Checksum,
}

/// Each file must be given by its [resolved](Place::resolved) place.
#[derive(Default)]
pub struct ImageCache(Mutex<CachedImages>);

#[derive(Default)]
struct CachedImages {
    files: HashMap<Place, (Arc<Image>, Checksum)>,
    /// By the keys of their images. Pixels are large, so no more are kept than one level may use.
    bitmaps: HashMap<u64, Arc<Bitmap>>,
    pixel_count: u64,
}

impl ImageCache {
    pub fn pixel_count(&self, file: &Place) -> Option<u64> {
        self.lock().files.get(file).map(|(image, _)| (image.width * image.height).into())
    }

    pub fn get(&self, file: &Place) -> Option<LoadedImage> {
        let mut cached = self.lock();
        let (image, checksum) = cached.files.get(file)?.clone();
        let bitmap = match cached.bitmaps.get(&image.key) {
            Some(bitmap) => bitmap.clone(),
            None => cached.keep_pixels(&image, image.decode()),
        };
        Some(LoadedImage { image, bitmap, checksum })
    }

    pub fn add(
        &self,
        file: Place,
        image: Image,
        bitmap: Bitmap,
        checksum: Checksum,
    ) -> LoadedImage {
        let mut cached = self.lock();
        let bitmap = cached.keep_pixels(&image, bitmap);
        let image = Arc::new(image);
        cached.files.insert(file, (image.clone(), checksum));
        LoadedImage { image, bitmap, checksum }
    }

    /// For when no more levels are about to load.
    pub fn free_pixels(&self) {
        self.lock().free_pixels();
    }

    fn lock(&self) -> MutexGuard<'_, CachedImages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CachedImages {
    fn keep_pixels(&mut self, image: &Image, bitmap: Bitmap) -> Arc<Bitmap> {
        let count = bitmap.pixels.len() as u64;
        if self.pixel_count + count > ATLAS_PIXELS {
            self.free_pixels();
        }
        self.pixel_count += count;
        let bitmap = Arc::new(bitmap);
        self.bitmaps.insert(image.key, bitmap.clone());
        bitmap
    }

    fn free_pixels(&mut self) {
        self.bitmaps.clear();
        self.pixel_count = 0;
    }
}
