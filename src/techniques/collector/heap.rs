//! A heap with a tracing garbage collector, as in C#, JavaScript, Lua or Go.
//!
//! Nothing here is freed when it is no longer needed. It stays as *garbage*, until the collector has
//! walked every *live* object, starting from the mobs, and has freed all the others.

use crate::content::Cell;
use crate::measure::{Counter, Counters};
use crate::sim::{Id, World, remove_slots};
use gc_arena::arena::CollectionPhase;
use gc_arena::metrics::Pacing;
use gc_arena::{Arena, Collect, Gc, Mutation, RefLock, Rootable};
use std::cell::RefCell;
use std::rc::Rc;

/// An object on this heap that can be changed.
pub type Object<'gc, T> = Gc<'gc, RefLock<T>>;

#[derive(Collect)]
#[collect(no_drop)]
pub struct MobObject<'gc> {
    #[collect(require_static)]
    pub id: Id,
    /// A list of cell objects.
    pub route: Option<Object<'gc, Vec<Gc<'gc, Cell>>>>,
    /// The last thing that it said.
    pub words: Option<Gc<'gc, String>>,
}

/// In order of slot.
type Mobs<'gc> = Vec<Object<'gc, MobObject<'gc>>>;

/// A handle. The collected variants of one game share one heap.
#[derive(Clone)]
pub struct Heap(Rc<RefCell<Inner>>);

struct Inner {
    arena: Arena<Rootable![Mobs<'_>]>,
    /// The objects that were left when the last collection ended.
    live: usize,
}

impl Default for Heap {
    fn default() -> Self {
        Self(Rc::new(RefCell::new(Inner { arena: Arena::new(|_| Vec::new()), live: 0 })))
    }
}

impl Heap {
    /// Lets `work` make objects, and reach the mobs.
    pub fn with<T>(&self, work: impl for<'gc> FnOnce(&Mutation<'gc>, &Mobs<'gc>) -> T) -> T {
        self.0.borrow().arena.mutate(|heap, mobs| work(heap, mobs))
    }

    /// Keeps one object for each of the world's mobs. Call it once in each tick.
    pub fn follow(&self, world: &World) {
        let changes = &world.changes;
        if changes.reset || !changes.removed.is_empty() {
            self.0.borrow_mut().arena.mutate_root(|heap, mobs| {
                if changes.reset {
                    mobs.truncate(world.mobs.len());
                    for (mob, &id) in mobs.iter().zip(&world.mobs.id) {
                        *mob.borrow_mut(heap) = MobObject { id, route: None, words: None };
                    }
                } else if !mobs.is_empty() {
                    remove_slots(mobs, &changes.removed);
                }
            });
        }
        self.add_new_mobs(world);
    }

    pub fn add_new_mobs(&self, world: &World) {
        self.grow_to(world.mobs.len(), |index| world.mobs.id[index]);
    }

    /// Adds objects for mobs, until there are `count`.
    pub fn grow_to(&self, count: usize, id_at: impl Fn(usize) -> Id) {
        // The collector must look at a changed list again, so an unchanged one is left alone.
        if self.with(|_, mobs| mobs.len()) < count {
            self.0.borrow_mut().arena.mutate_root(|heap, mobs| {
                for index in mobs.len()..count {
                    let mob = MobObject { id: id_at(index), route: None, words: None };
                    mobs.push(Gc::new(heap, RefLock::new(mob)));
                }
            });
        }
    }

    /// Gives the collector its turn. It decides by `pacing` whether to work, and how much.
    pub fn collect(&self, pacing: Pacing, counters: &mut Counters) {
        let Inner { arena, live } = &mut *self.0.borrow_mut();
        arena.metrics().set_pacing(pacing);
        let objects_before = arena.metrics().total_gc_count();
        let has_work = arena.metrics().allocation_debt() > 0.0;
        arena.cycle_debt();

        let objects = arena.metrics().total_gc_count();
        if has_work && arena.collection_phase() == CollectionPhase::Sleeping {
            counters[Counter::Collections] += 1;
            counters[Counter::LiveObjects] = objects as u64;
            *live = objects;
        }
        counters[Counter::Garbage] += (objects_before - objects) as u64;
    }

    /// Sets the counters that say how much it holds now.
    pub fn report(&self, counters: &mut Counters) {
        let Inner { arena, live } = &*self.0.borrow();
        counters[Counter::HeapObjects] = arena.metrics().total_gc_count() as u64;
        counters[Counter::LiveObjects] = *live as u64;
    }
}
