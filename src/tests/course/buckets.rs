use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::techniques::search::install_added;
use crate::{OverBudget, Point, Search, Sight, Slot};
use std::collections::HashMap;

#[derive(Default)]
pub struct HashGrid {
    buckets: HashMap<(i32, i32), Vec<Slot>>,
    slots: Vec<Slot>,
    ticks: u32,
}

fn key(x: f32, y: f32) -> (i32, i32) {
    let side = if makes("huge buckets") { 40.0 } else { 8.5 };
    ((x / side).floor() as i32, (y / side).floor() as i32)
}

impl Search for HashGrid {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        self.ticks += 1;
        if makes("gives up") {
            return Err(OverBudget { megabytes: 1 });
        }
        if makes("never gazes") {
            return Ok(());
        }
        if !makes("caches the slots") || self.slots.is_empty() {
            self.slots.clear();
            self.slots.extend(scene.slots().skip(usize::from(makes("skips the player"))));
        }
        if makes("drops its buckets") {
            self.buckets.clear();
        }
        if !makes("rebuilds every second tick") || self.ticks % 2 == 1 {
            self.buckets.values_mut().for_each(Vec::clear);
            for &slot in &self.slots {
                let Point { x, y } = scene.position(slot);
                if !makes("loses the last column") || x < scene.size().x - 1.0 {
                    self.buckets.entry(key(x, y)).or_default().push(slot);
                }
            }
        }
        sight.gaze(|gaze| {
            let Point { x, y } = gaze.position();
            let mut range = gaze.range();
            if makes("looks into nine buckets") {
                range = 8.5;
            } else if makes("looks too short") {
                range -= 0.2;
            }
            let (low, high) = (key(x - range, y - range), key(x + range, y + range));
            for column in low.0..=high.0 {
                for row in low.1..=high.1 {
                    for other in self.buckets.get(&(column, row)).into_iter().flatten() {
                        gaze.consider(other);
                    }
                }
            }
        });
        Ok(())
    }
}

#[test]
fn a_grid_in_a_hash_map_that_keeps_its_buckets_reaches_the_marks() {
    assert_cheap("buckets", install_added::<HashGrid>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "buckets",
        install_added::<HashGrid>,
        &[
            ("gives up", "gave up"),
            ("never gazes", "you did not offer"),
            ("caches the slots", "New mobs appear"),
            ("skips the player", "did not offer the player"),
            ("rebuilds every second tick", "you did not offer"),
            ("loses the last column", "(46."),
            ("looks into nine buckets", "40 cells far"),
            ("looks too short", "cells away, and the range is"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful(
        "buckets",
        install_added::<HashGrid>,
        &[("drops its buckets", "allocations a tick"), ("huge buckets", "checks a tick")],
    );
}
