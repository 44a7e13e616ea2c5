//! The game's side of a hover variant. It counts what the variant asks for, and watches which masks
//! it holds. So a variant reports nothing itself, and any cache can be drawn.

use super::mask::{AlphaBits, Mask};
use super::pixels::Pixels;
use crate::content::{Graphic, GraphicKey};
use crate::measure::{Counter, Counters};
use crate::techniques::sketch::{Fact, Meaning, Sketch};
use std::num::NonZeroUsize;
use std::rc::{Rc, Weak};
use std::sync::Arc;

/// Answers one question: is this pixel of this graphic part of the mob?
pub trait Hover {
    /// Yes if its alpha is above 0, or if the whole graphic is blank: an invisible mob.
    fn is_hit(&mut self, graphic: &Arc<Graphic>, x: u32, y: u32, images: &mut Images) -> bool;

    /// The first mob with this graphic has appeared on this map.
    fn appear(&mut self, _graphic: &Arc<Graphic>, _images: &mut Images) {}

    /// A map has begun whose spawners use these graphics.
    fn change_map(&mut self, _graphics: &[GraphicKey]) {}

    /// From now on, hold no more masks than this. It is at least 1. This is the first call of all.
    fn resize(&mut self, _capacity: usize) {}
}

/// The two ways to learn about a graphic's pixels. Both are slow, and the game counts them.
pub struct Images<'a> {
    pixels: &'a mut dyn Pixels,
    counters: &'a mut Counters,
    held: &'a mut Vec<HeldMask>,
}

impl Images<'_> {
    /// One pixel's alpha. It waits until the GPU has finished all that it was given.
    pub fn read_alpha_from_gpu(&mut self, graphic: &Graphic, x: u32, y: u32) -> u8 {
        self.counters[Counter::Readbacks] += 1;
        self.pixels.alpha(&graphic.image, x, y)
    }

    /// Decodes the graphic's image again, and keeps one bit of each pixel.
    pub fn load_mask(&mut self, graphic: &Arc<Graphic>) -> Mask {
        self.counters[Counter::CacheLoads] += 1;
        let bits = Rc::new(Arc::new(AlphaBits::of(graphic)));
        let graphic = graphic.clone();
        self.held.push(HeldMask { graphic, bits: Rc::downgrade(&bits), is_current: true });
        Mask(bits)
    }
}

pub struct RunningHover {
    variant: Box<dyn Hover>,
    /// The least recently used comes first.
    held: Vec<HeldMask>,
    capacity: usize,
}

struct HeldMask {
    graphic: Arc<Graphic>,
    /// It is gone when the variant has dropped its mask.
    bits: Weak<Arc<AlphaBits>>,
    /// The present map uses it.
    is_current: bool,
}

impl RunningHover {
    pub fn new(mut variant: Box<dyn Hover>, capacity: NonZeroUsize) -> Self {
        variant.resize(capacity.get());
        Self { variant, held: Vec::new(), capacity: capacity.get() }
    }

    pub fn is_hit(
        &mut self,
        graphic: &Arc<Graphic>,
        (x, y): (u32, u32),
        pixels: &mut dyn Pixels,
        counters: &mut Counters,
    ) -> bool {
        let is_its_mask = |mask: &HeldMask| mask.graphic.key == graphic.key;
        if let Some(index) = self.held.iter().rposition(is_its_mask) {
            counters[Counter::CacheHits] += 1;
            self.held[index..].rotate_left(1);
        }
        let held_before = self.held.len();
        let is_hit = self.variant.is_hit(
            graphic,
            x,
            y,
            &mut Images { pixels, counters, held: &mut self.held },
        );
        if self.held.len() > held_before {
            self.note_evictions(counters);
        }
        is_hit
    }

    pub fn appear(
        &mut self,
        graphic: &Arc<Graphic>,
        pixels: &mut dyn Pixels,
        counters: &mut Counters,
    ) {
        for mask in &mut self.held {
            mask.is_current |= mask.graphic.key == graphic.key;
        }
        self.variant.appear(graphic, &mut Images { pixels, counters, held: &mut self.held });
        self.note_evictions(counters);
    }

    pub fn change_map(&mut self, graphics: &[&Arc<Graphic>]) {
        let graphics: Vec<GraphicKey> = graphics.iter().map(|graphic| graphic.key).collect();
        for mask in &mut self.held {
            mask.is_current = graphics.contains(&mask.graphic.key);
        }
        self.variant.change_map(&graphics);
    }

    pub fn resize(&mut self, capacity: NonZeroUsize, counters: &mut Counters) {
        self.capacity = capacity.get();
        self.variant.resize(self.capacity);
        self.note_evictions(counters);
    }

    /// Sets the counters that say how much the variant holds now.
    pub fn report(&mut self, counters: &mut Counters) {
        self.note_evictions(counters);
        counters[Counter::CacheEntries] = self.held.len() as u64;
        counters[Counter::CacheBytes] =
            self.held.iter().filter_map(|mask| Some(mask.bits.upgrade()?.bytes())).sum();
    }

    pub fn explain(&self, sketch: &mut dyn Sketch) {
        sketch.fact(Fact::CacheCapacity, self.capacity as u64);
        for mask in self.held.iter().rev() {
            let Some(bits) = mask.bits.upgrade() else { continue };
            let meaning = if mask.is_current { Meaning::Current } else { Meaning::Reclaimable };
            sketch.cached(&mask.graphic, &bits, meaning);
        }
    }

    fn note_evictions(&mut self, counters: &mut Counters) {
        for evicted in self.held.extract_if(.., |mask| mask.bits.strong_count() == 0) {
            counters[Counter::CacheEvictions] += 1;
            counters[Counter::CacheForced] += u64::from(evicted.is_current);
        }
    }
}
