use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::techniques::hover::install;
use crate::{Graphic, GraphicKey, Hover, Images, Mask};
use std::sync::Arc;

/// It loads a mask only when the cursor needs it.
#[derive(Default)]
pub struct LazyList {
    /// The least recently used comes first.
    masks: Vec<(GraphicKey, Mask)>,
    needed: Vec<GraphicKey>,
    capacity: usize,
}

impl LazyList {
    fn evict_down_to(&mut self, size: usize) {
        while self.masks.len() > size && !makes("never evicts") {
            let unneeded = self.masks.iter().position(|(key, _)| !self.needed.contains(key));
            match unneeded.filter(|_| !makes("ignores the map")) {
                None if makes("keeps what the map needs") => return,
                None if makes("empties a full cache") => return self.masks.clear(),
                index => self.masks.remove(index.unwrap_or(0)),
            };
        }
    }
}

impl Hover for LazyList {
    fn is_hit(&mut self, graphic: &Arc<Graphic>, x: u32, y: u32, images: &mut Images) -> bool {
        if makes("tests the rectangle") || (graphic.blank && !makes("forgets blank graphics")) {
            return true;
        }
        let entry = match self.masks.iter().position(|(key, _)| *key == graphic.key) {
            Some(index) => self.masks.remove(index),
            None => {
                if makes("asks the GPU after a miss") {
                    images.read_alpha_from_gpu(graphic, x, y);
                }
                self.evict_down_to(self.capacity - usize::from(!makes("holds one too many")));
                (graphic.key, images.load_mask(graphic))
            }
        };
        let is_hit = entry.1.is_opaque(x, y) != makes("inverts the mask");
        self.masks.push(entry);
        is_hit
    }

    fn change_map(&mut self, graphics: &[GraphicKey]) {
        self.needed = graphics.to_vec();
        if makes("empties at each portal") {
            self.masks.clear();
        }
    }

    fn resize(&mut self, capacity: usize) {
        self.capacity = capacity;
        if !makes("does not shrink") {
            self.evict_down_to(capacity);
        }
    }
}

#[test]
fn a_list_that_loads_late_reaches_the_marks() {
    assert_cheap("hover", install::<LazyList>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "hover",
        install::<LazyList>,
        &[
            ("tests the rectangle", "without its mask"),
            ("inverts the mask", "but that pixel is"),
            ("forgets blank graphics", "the graphic is blank"),
            ("never evicts", "`resize` allowed 32"),
            ("holds one too many", "It holds 33 masks"),
            ("keeps what the map needs", "more graphics than the cache has room for"),
            ("empties a full cache", "Evict no more than you must"),
            ("empties at each portal", "Evict no more than you must"),
            ("does not shrink", "when the limit falls"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful(
        "hover",
        install::<LazyList>,
        &[("asks the GPU after a miss", "GPU reads"), ("ignores the map", "evicted while needed")],
    );
}
