//! The naive paths, in a language with a garbage collector. Each route is a new list of new cell
//! objects. A step that was walked, and a route that was replaced, become garbage.

use super::naive::{CellList, NaivePaths};
use super::table::plan_in_little_memory;
use crate::content::{Cell, Map};
use crate::sim::{Id, Plan, RouteStore, Slot, Steps, Trip};
use crate::techniques::collector::Heap;
use crate::threads::Threads;
use gc_arena::{Gc, RefLock};

pub struct CollectedPaths {
    pub heap: Heap,
}

impl RouteStore for CollectedPaths {
    fn plan(&mut self, map: &Map, trips: &[(Slot, Trip)], plans: &mut Vec<Plan>, _: &Threads) {
        for &(walker, trip) in trips {
            let mut found = CellList::default();
            plans.push(plan_in_little_memory(&mut NaivePaths, map, trip, &mut found));
            self.set(walker, &found.cells);
        }
    }

    fn set(&mut self, walker: Slot, steps: &[Cell]) {
        self.heap.with(|heap, mobs| {
            let cells = steps.iter().map(|&cell| Gc::new_static(heap, cell)).collect();
            let route = Gc::new(heap, RefLock::new(cells));
            mobs[walker].borrow_mut(heap).route = Some(route);
        });
    }

    fn next(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], _: &Threads) {
        self.heap.with(|heap, mobs| {
            for (&walker, step) in walkers.iter().zip(steps) {
                let route = mobs[walker].borrow().route.filter(|route| !route.borrow().is_empty());
                *step = route.map(|route| *route.borrow_mut(heap).remove(0));
            }
        });
    }

    fn remaining(&self, walker: Slot) -> Steps {
        self.heap.with(|_, mobs| match mobs[walker].borrow().route {
            Some(route) => route.borrow().iter().map(|cell| **cell).collect(),
            None => Steps::new(),
        })
    }

    fn fit(&mut self, _removed: &[Slot], walkers: usize) {
        // For walkers that belong to no world, as in `throng route`.
        self.heap.grow_to(walkers, |_| Id::default());
    }
}
