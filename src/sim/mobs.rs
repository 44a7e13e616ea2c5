//! All entities, as one dense array for each field, so that a stage reads only what it needs.
//!
//! The arrays stay in order of [`Id`]: a new mob goes to the end, and a removal closes the gap.
//! So "the lowest id wins" is "the lowest slot wins", and an id is found by binary search.

use crate::content::{Cell, Facing, FactionId, Point, SpeciesId, Tick};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// Names an entity for as long as it exists, and is never given to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Id(pub u32);

impl Id {
    pub const PLAYER: Self = Self(0);
}

/// An entity's place in the arrays, which can change from one tick to the next.
// Stored plus one, so that an `Option<Slot>` takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(NonZeroU32);

impl Slot {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// None for `u32::MAX`, which stands for nobody. It compiles to one addition.
    #[inline]
    pub(crate) fn checked(index: u32) -> Option<Self> {
        NonZeroU32::new(index.wrapping_add(1)).map(Self)
    }

    /// From 0 to one less than the number of entities.
    #[inline]
    pub fn index(self) -> usize {
        (self.0.get() - 1) as usize
    }

    /// Where this slot's entity is after the slots `removed`, in rising order, were closed up.
    pub(crate) fn after_removing(self, removed: &[Slot]) -> Option<Self> {
        removed.binary_search(&self).err().map(|below| Self::new(self.index() - below))
    }
}

impl<T> Index<Slot> for Vec<T> {
    type Output = T;
    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self[slot.index()]
    }
}

impl<T> IndexMut<Slot> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self[slot.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// Alive and not in stealth: the only kind that can be seen.
    Exposed,
    Hidden,
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Idle,
    Roaming,
    Lured,
    Chasing,
    Attacking,
    Fleeing,
    GoingHome,
    Stunned,
    Dead,
    /// Told to vanish; it is removed before this tick ends.
    Leaving,
}

impl State {
    pub fn is_fighting(self) -> bool {
        matches!(self, Self::Chasing | Self::Attacking)
    }
}

/// The step in progress. The walker is at `to - velocity * left`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub to: Point,
    pub velocity: Point,
    /// Ticks to go. What a step overshoots by is left here, below zero, for the next.
    pub left: f32,
}

/// The fields that most ticks do not touch.
#[derive(Clone, Debug, Default)]
pub struct Mind {
    pub state: State,
    pub target: Option<Slot>,
    /// The end of the walk in progress.
    pub goal: Option<Cell>,
    /// Its spawner's index in the world.
    pub nest: u32,
    pub home: Cell,
    /// Where it stands within a cell, so that a crowd does not stack on the centres.
    pub offset: Point,
    pub health: f32,
    /// When it gives up a chase that has come to nothing.
    pub patience: Tick,
    pub attacked_at: Option<Tick>,
    pub hurt_at: Option<Tick>,
    pub talks_until: Tick,
    /// The player's first blow took it unawares.
    pub ambushed: bool,
}

/// Declares the arrays, and the two operations that must treat all of them alike.
macro_rules! arrays {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Mobs { $($(#[$doc])* pub $field: Vec<$type>,)* }

        /// One entity, across all the arrays.
        pub struct Mob { $(pub $field: $type,)* }

        impl Mobs {
            pub fn push(&mut self, mob: Mob) { $(self.$field.push(mob.$field);)* }

            pub fn reserve(&mut self, more: usize) { $(self.$field.reserve(more);)* }

            /// Closes up the slots `removed`, which are in rising order.
            pub fn remove(&mut self, removed: &[Slot]) { $(Self::close_up(&mut self.$field, removed);)* }
        }
    };
}

arrays! {
    position: Point,
    /// The position a tick ago; drawing interpolates between the two.
    before: Point,
    facing: Facing,
    status: Status,
    species: SpeciesId,
    faction: FactionId,
    sees: Option<Slot>,
    /// The tick at which it next thinks.
    wake: Tick,
    /// Seeing an enemy would wake it early.
    watchful: bool,
    stride: Stride,
    id: Id,
    mind: Mind,
}

impl Mobs {
    #[inline]
    pub fn len(&self) -> usize {
        self.id.len()
    }

    #[inline]
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = Slot> + use<> {
        (0..self.position.len() as u32).map(|index| Slot::new(index as usize))
    }

    pub fn find(&self, id: Id) -> Option<Slot> {
        // Unless someone has left, ids count up to the last without a gap.
        let guess = self.len().checked_sub(1 + self.id.last()?.0.checked_sub(id.0)? as usize);
        guess
            .filter(|&index| self.id[index] == id)
            .or_else(|| self.id.binary_search(&id).ok())
            .map(Slot::new)
    }

    #[inline]
    pub fn player(&self) -> Option<Slot> {
        (self.id.first() == Some(&Id::PLAYER)).then(|| Slot::new(0))
    }

    #[inline]
    /// The nearest to `point` of those that pass `test`; among equals, the lowest slot.
    pub fn nearest(&self, point: Point, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        // A square is never negative, so its bits order as it does.
        let apart = |&slot: &Slot| self.position[slot].distance_squared(point).to_bits();
        self.slots().filter(|&slot| test(slot)).min_by_key(apart)
    }

    pub fn is_alive(&self, slot: Slot) -> bool {
        self.status[slot] != Status::Dead
    }

    #[inline]
    pub fn is_walking(&self, slot: Slot) -> bool {
        self.stride[slot].left > 0.0
    }

    /// Adds to `list` the slots whose `tests` are true, from slot 0 on.
    ///
    /// An `if` for each mob would often be guessed wrong, and each wrong guess costs some 20
    /// cycles. So every slot is written, and the end moves on only past one that passed.
    #[inline]
    pub fn pick(list: &mut Vec<Slot>, tests: impl ExactSizeIterator<Item = bool>) {
        let mut end = list.len();
        list.resize(end + tests.len(), Slot::new(0));
        let room = &mut list[..];
        for (slot, passed) in (0..tests.len() as u32).zip(tests) {
            room[end] = Slot::new(slot as usize);
            end += usize::from(passed);
        }
        list.truncate(end);
    }

    /// Reads something of each item, only to have it in the cache. A long loop would wait for each
    /// piece of memory in turn; in one this short, the processor fetches many at once.
    #[inline]
    pub fn read_ahead<T, R>(items: &[T], read: impl Fn(&T) -> R) {
        for item in items {
            std::hint::black_box(read(item));
        }
    }

    /// Removes the slots `removed`, in rising order, from any array that runs parallel to these.
    pub fn close_up<T>(array: &mut Vec<T>, removed: &[Slot]) {
        if removed.is_empty() {
            return;
        }
        let mut removed = removed.iter().map(|slot| slot.index()).peekable();
        let mut index = 0;
        array.retain(|_| {
            index += 1;
            removed.next_if_eq(&(index - 1)).is_none()
        });
    }
}
