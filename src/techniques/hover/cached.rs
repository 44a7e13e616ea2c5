//! Looks the pixel up in one LRU cache of alpha masks, shared by all mobs.
//!
//! To use it in another game, you need a way to decode a graphic's pixels again, a key that is the
//! same for equal graphics, and the list of the graphics that a new map uses.
//!
//! It does not pay if your game keeps its images in ordinary memory anyway, or if a rectangle is
//! exact enough. With one bit for each pixel, a small game needs no eviction: keep all masks.

use lru::LruCache;
use std::sync::Arc;
use throng::{Graphic, GraphicKey, Hover, Images, Mask};

pub struct MaskCache {
    /// It is unbounded, and this file evicts: `LruCache` does not know what is reclaimable.
    entries: LruCache<GraphicKey, Entry>,
    capacity: usize,
}

struct Entry {
    mask: Mask,
    /// The present map does not use it. It stays until its room is needed.
    reclaimable: bool,
}

impl Hover for MaskCache {
    fn is_hit(&mut self, graphic: &Arc<Graphic>, x: u32, y: u32, images: &mut Images) -> bool {
        if !self.entries.contains(&graphic.key) {
            self.load(graphic, images);
        }
        // `get` also marks the entry as the most recently used.
        let Some(entry) = self.entries.get(&graphic.key) else { return false };
        graphic.blank || entry.mask.is_opaque(x, y)
    }

    fn appear(&mut self, graphic: &Arc<Graphic>, images: &mut Images) {
        match self.entries.peek_mut(&graphic.key) {
            Some(entry) => entry.reclaimable = false,
            None => self.load(graphic, images),
        }
    }

    fn change_map(&mut self, graphics: &[GraphicKey]) {
        for (key, entry) in &mut self.entries {
            entry.reclaimable = !graphics.contains(key);
        }
    }

    fn resize(&mut self, capacity: usize) {
        self.capacity = capacity;
        self.evict_down_to(capacity);
    }
}

impl MaskCache {
    fn load(&mut self, graphic: &Arc<Graphic>, images: &mut Images) {
        self.evict_down_to(self.capacity - 1);
        let mask = images.load_mask(graphic);
        self.entries.put(graphic.key, Entry { mask, reclaimable: false });
    }

    /// Evicts the least recently used reclaimable entries. The limit is hard: when no entry is
    /// reclaimable, the least recently used of all is evicted.
    fn evict_down_to(&mut self, size: usize) {
        while self.entries.len() > size {
            let mut oldest_first = self.entries.iter().rev();
            if let Some((&key, _)) = oldest_first.find(|(_, entry)| entry.reclaimable) {
                self.entries.demote(&key); // Makes it the one that `pop_lru` takes.
            }
            self.entries.pop_lru();
        }
    }
}

impl Default for MaskCache {
    fn default() -> Self {
        Self { entries: LruCache::unbounded(), capacity: 1 }
    }
}
