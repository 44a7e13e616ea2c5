//! All entities, as one dense array for each field, so that a stage reads only what it needs.
//!
//! The arrays stay in order of [`Id`]: a new mob goes to the end, and a removal closes the gap.
//! So "the lowest id wins" is "the lowest slot wins", and an id is found without a table.

use crate::content::{Cell, Facing, FactionId, Point, Species, SpeciesId, Tick};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// Names an entity for as long as it exists, and is never given to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Id(pub u32);

impl Id {
    /// The lowest.
    pub const PLAYER: Self = Self(0);
}

/// An entity's place in the arrays, which can change from one tick to the next.
// Stored plus one, so that an `Option<Slot>` takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// This entity's slot after the slots `removed` are gone, or `None` if it is one of them.
    /// `removed` is in rising order.
    pub fn after_removing(self, removed: &[Slot]) -> Option<Self> {
        match removed.binary_search(&self) {
            Ok(_) => None,
            Err(removed_before) => Some(Self::new(self.index() - removed_before)),
        }
    }

    /// Becomes [`Self::after_removing`]. Returns false if this entity is one of the removed.
    pub fn renumber(&mut self, removed: &[Slot]) -> bool {
        let Some(new_slot) = self.after_removing(removed) else { return false };
        *self = new_slot;
        true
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

/// What other entities can tell about an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// Alive and not in stealth: the only kind that can be seen.
    Exposed,
    Hidden,
    Dead,
}

/// What a mob is doing: the states of its state machine.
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
    /// On its way to the player, with its wave.
    Marching,
}

impl State {
    /// Whether an enemy would interrupt it.
    pub fn is_calm(self) -> bool {
        matches!(self, Self::Idle | Self::Roaming | Self::Lured | Self::Marching)
    }

    pub fn is_fighting(self) -> bool {
        matches!(self, Self::Chasing | Self::Attacking)
    }
}

/// The step or knockback in progress. The entity is at `to - velocity * ticks_left`.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Motion {
    pub to: Point,
    pub velocity: Point,
}

/// When something last happened. It takes half the memory of an `Option<Tick>`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastTime(Option<NonZeroU32>);

impl LastTime {
    pub const NEVER: Self = Self(None);

    pub fn at(tick: Tick) -> Self {
        Self(Some(NonZeroU32::MIN.saturating_add(tick)))
    }

    #[inline]
    pub fn tick(self) -> Option<Tick> {
        self.0.map(|plus_one| plus_one.get() - 1)
    }
}

/// The fields that most ticks do not touch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mind {
    pub state: State,
    pub target: Option<Slot>,
    /// The end of the walk in progress.
    pub goal: Option<Cell>,
    /// Where it spawned.
    pub home: Cell,
    /// Where it stands within a cell, so that a crowd does not stack on the centres.
    pub offset: Point,
    pub health: f32,
    /// When it gives up a chase without a hit.
    pub gives_up_at: Tick,
    /// It has given up on an enemy behind a wall. Until this tick, it checks each one that it sees.
    pub doubts_until: Tick,
    pub attacked_at: LastTime,
    pub hurt_at: LastTime,
    pub talks_until: Tick,
    /// It had not noticed the player before their first hit.
    pub ambushed: bool,
}

impl Mind {
    /// The ticks before it may attack again.
    pub(crate) fn cooldown_left(&self, species: &Species, now: Tick) -> Tick {
        let Some(attacked_at) = self.attacked_at.tick() else { return 0 };
        (attacked_at + species.cooldown).saturating_sub(now)
    }
}

/// Declares the arrays, and the operations that must treat all of them alike. With a macro, a new
/// array cannot be forgotten in one of them.
macro_rules! arrays {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Mobs { $($(#[$doc])* pub $field: Vec<$type>,)* }

        /// One entity, across all the arrays.
        pub struct Mob { $(pub $field: $type,)* }

        impl Mobs {
            pub fn push(&mut self, mob: Mob) { $(self.$field.push(mob.$field);)* }

            pub fn reserve(&mut self, more: usize) { $(self.$field.reserve(more);)* }

            pub fn bytes(&self) -> usize { 0 $(+ size_of_val(&self.$field[..]))* }

            /// Becomes a copy of `other`, in the memory that it has.
            pub fn copy_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field); self.$field.shrink_to_fit();)*
            }

            /// Copies up to `count` more entities, until it has as many as `other`.
            pub fn grow_towards(&mut self, other: &Self, count: usize) {
                let more = self.len().min(other.len())..other.len().min(self.len() + count);
                $(self.$field.reserve_exact(other.len() - more.start);
                  self.$field.extend_from_slice(&other.$field[more.clone()]);)*
            }

            /// Removes the slots `removed`, which are in rising order.
            pub fn remove(&mut self, removed: &[Slot]) { $(remove_slots(&mut self.$field, removed);)* }
        }
    };
}

arrays! {
    position: Point,
    /// The position a tick ago; drawing interpolates between the two.
    previous_position: Point,
    facing: Facing,
    status: Status,
    species: SpeciesId,
    faction: FactionId,
    /// The nearest enemy in its view, as the search found at the end of the last tick.
    sees: Option<Slot>,
    /// The tick at which it next thinks.
    wake_at: Tick,
    /// Seeing an enemy would wake it early.
    wakes_on_sight: bool,
    motion: Motion,
    /// Of its motion. Below zero if a step ended partway through a tick: the next step gets that time.
    ticks_left: f32,
    id: Id,
    /// Its spawner's index in the world.
    spawner: u32,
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
        let guess = self.likely_index(id);
        let later = self.id.get(guess..)?;
        if later.first() == Some(&id) {
            return Some(Slot::new(guess));
        }
        // An exponential search stays near the guess. A binary one would wait for far memory.
        let mut count = 2;
        while count < later.len() && later[count - 1] < id {
            count *= 2;
        }
        let offset = later[..count.min(later.len())].binary_search(&id).ok()?;
        Some(Slot::new(guess + offset))
    }

    /// The index that this id has if no newer mob has been removed. Each removed one makes the real
    /// index higher by one.
    #[inline]
    pub(crate) fn likely_index(&self, id: Id) -> usize {
        let last_id = self.id.last().copied().unwrap_or_default();
        let newer_ids = last_id.0.saturating_sub(id.0) as usize;
        self.len().saturating_sub(1).saturating_sub(newer_ids)
    }

    /// The player has the lowest id, and so the first slot.
    #[inline]
    pub fn player(&self) -> Option<Slot> {
        if self.id.first() == Some(&Id::PLAYER) { Some(Slot::new(0)) } else { None }
    }

    #[inline]
    pub(crate) fn is_player(&self, slot: Slot) -> bool {
        self.player() == Some(slot)
    }

    /// The nearest to `point` of those that pass `test`; among equals, the lowest slot.
    #[inline]
    pub fn nearest(&self, point: Point, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        // `min_by_key` cannot order floats. The bits of a float that is not negative sort as it does.
        let distance = |&slot: &Slot| self.position[slot].distance_squared(point).to_bits();
        self.slots().filter(|&slot| test(slot)).min_by_key(distance)
    }

    pub fn is_alive(&self, slot: Slot) -> bool {
        self.status[slot] != Status::Dead
    }

    #[inline]
    pub fn is_walking(&self, slot: Slot) -> bool {
        self.ticks_left[slot] > 0.0
    }
}

/// Removes the slots `removed`, in rising order, from any array that is indexed by slot.
pub fn remove_slots<T>(array: &mut Vec<T>, removed: &[Slot]) {
    if removed.is_empty() {
        return;
    }
    let mut to_remove = removed.iter().map(|slot| slot.index()).peekable();
    let mut index = 0;
    array.retain(|_| {
        let is_removed = to_remove.next_if_eq(&index).is_some();
        index += 1;
        !is_removed
    });
}
