//! The lists of all the patches, and when each is renewed.
//!
//! A mob's list is not stored on its own. A patch has one long row of *pairs*, in no order: one of
//! its members, and an enemy on that member's list. So one loop checks them all, and a pair can be
//! added at any time.

use super::limits::LIFETIME;
use crate::sim::reserve_total;
use crate::techniques::search::patches::cut::{Cut, MOST_IN_REGION};
use crate::techniques::search::patches::lanes::LANES;
use crate::threads::take_front;

/// With longer lists than this on average, it is as quick to look into the grids.
const PAIRS_PER_MEMBER: usize = 8;
/// While mobs keep arriving, each tick has a new cut, and lists would be made in vain.
const TICKS_BEFORE_FIRST_LISTS: u32 = 4;
/// A patch whose lists were too long waits this many ticks before it tries again.
const TICKS_BEFORE_RETRY: u32 = 16 * LIFETIME;
/// Only a pile on one spot is a larger patch than this. It gets no lists.
pub const MOST_MEMBERS: usize = MOST_IN_REGION;

/// The patches share two long arrays, in which each has its own part.
#[derive(Default)]
pub struct Lists {
    states: Vec<State>,
    lookers: Vec<u16>,
    enemies: Vec<u32>,
}

struct State {
    room: usize,
    pairs: usize,
    /// Whether the lists hold everyone that they must.
    is_complete: bool,
    ticks_to_renewal: u32,
}

/// The lists of one patch.
pub struct PatchLists<'a> {
    pub patch: usize,
    /// Indexes into the patch's members.
    lookers: &'a mut [u16],
    /// Places in [`super::Bodies`].
    enemies: &'a mut [u32],
    state: &'a mut State,
}

/// The lists are so long that they do not pay.
pub struct TooLong;

impl Lists {
    /// Drops all lists. The patches get their turns in order, so that those of one tick are near
    /// each other and need the same grids.
    pub fn start_over(&mut self, cut: &Cut, entities: usize) {
        let most_patches = cut.patches.len().max(Cut::usual_most_patches(entities));
        self.states.clear();
        reserve_total(&mut self.states, most_patches);
        for patch in &cut.patches {
            let members = patch.members.len();
            let turn = u64::from(LIFETIME) * patch.members.start as u64 / cut.members.len() as u64;
            self.states.push(State {
                room: if members <= MOST_MEMBERS { room_for(1, members) } else { 0 },
                pairs: 0,
                is_complete: false,
                ticks_to_renewal: TICKS_BEFORE_FIRST_LISTS + turn as u32,
            });
        }
        self.lookers.resize(room_for(most_patches, entities), 0);
        self.enemies.resize(room_for(most_patches, entities), 0);
    }

    pub fn begin_tick(&mut self) {
        for state in &mut self.states {
            state.ticks_to_renewal -= 1;
            state.is_complete &= state.ticks_to_renewal > 0;
        }
    }

    /// Whether any patch has lists, or makes them in this tick.
    pub fn are_in_use(&self) -> bool {
        self.states.iter().any(|state| state.is_complete || state.ticks_to_renewal == 0)
    }

    pub fn of_each_patch(&mut self) -> impl Iterator<Item = PatchLists<'_>> {
        let mut lookers = &mut self.lookers[..];
        let mut enemies = &mut self.enemies[..];
        self.states.iter_mut().enumerate().map(move |(patch, state)| PatchLists {
            patch,
            lookers: take_front(&mut lookers, state.room),
            enemies: take_front(&mut enemies, state.room),
            state,
        })
    }

    /// The places on one member's list, or `None` if its patch has no lists.
    pub fn list(&self, patch: usize, member: usize) -> Option<Vec<u32>> {
        let state = &self.states[patch];
        if !state.is_complete {
            return None;
        }
        let first: usize = self.states[..patch].iter().map(|state| state.room).sum();
        let pairs = first..first + state.pairs;
        let own_pairs = pairs.filter(|&pair| usize::from(self.lookers[pair]) == member);
        Some(own_pairs.map(|pair| self.enemies[pair]).collect())
    }
}

impl PatchLists<'_> {
    pub fn are_complete(&self) -> bool {
        self.state.is_complete
    }

    pub fn are_due(&self) -> bool {
        self.state.ticks_to_renewal == 0
    }

    /// The looker and the enemy of each pair.
    #[inline(always)]
    pub fn pairs(&self) -> (&[u16], &[u32]) {
        (&self.lookers[..self.state.pairs], &self.enemies[..self.state.pairs])
    }

    /// Empties the lists. The caller must fill them, or give up.
    pub fn begin_renewal(&mut self) -> Result<(), TooLong> {
        self.state.pairs = 0;
        self.state.is_complete = true;
        self.state.ticks_to_renewal = LIFETIME;
        if self.state.room == 0 { Err(TooLong) } else { Ok(()) }
    }

    pub fn give_up(&mut self) {
        self.state.is_complete = false;
        self.state.ticks_to_renewal = TICKS_BEFORE_RETRY;
    }

    pub fn add(&mut self, member: usize, enemy: u32) -> Result<(), TooLong> {
        self.add_some(member, [enemy; _], 1)
    }

    /// Adds the first `count` of `enemies`. It is quicker to write all of them, and to let the
    /// next pairs overwrite the rest.
    #[inline(always)]
    pub fn add_some(
        &mut self,
        member: usize,
        enemies: [u32; LANES],
        count: usize,
    ) -> Result<(), TooLong> {
        let pairs = self.state.pairs..self.state.pairs + LANES;
        self.lookers.get_mut(pairs.clone()).ok_or(TooLong)?.fill(member as u16);
        self.enemies[pairs].copy_from_slice(&enemies);
        self.state.pairs += count;
        Ok(())
    }

    /// Gives each pair the enemy that `change` returns, and removes those for which it also
    /// returns false.
    #[inline(always)]
    pub fn change_pairs(&mut self, change: impl Fn(usize, u32) -> (u32, bool)) {
        let mut kept = 0;
        for pair in 0..self.state.pairs {
            let looker = self.lookers[pair];
            let (enemy, is_kept) = change(looker.into(), self.enemies[pair]);
            self.lookers[kept] = looker;
            self.enemies[kept] = enemy;
            kept += usize::from(is_kept);
        }
        self.state.pairs = kept;
    }
}

/// Each patch has room to write a whole vector after its last pair.
fn room_for(patches: usize, members: usize) -> usize {
    members * PAIRS_PER_MEMBER + patches * LANES
}
