//! The lists of all the patches.
//!
//! A mob's list is not stored on its own. A patch has one long row of *pairs*, in no order: one of
//! its members, and an enemy on that member's list. So one loop checks them all, and a pair can be
//! added at any time.

use super::turn::Turn;
use crate::sim::reserve_total;
use crate::techniques::search::tuned::patches::cut::{Cut, MOST_IN_REGION};
use crate::techniques::search::tuned::patches::grid::LANES;
use crate::threads::take_front;

/// With longer lists than this on average, it is as quick to look into the grids.
const PAIRS_PER_MEMBER: usize = 8;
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
    members: usize,
    /// For how many pairs the patch has room, and how many it has.
    room: usize,
    pairs: usize,
    turn: Turn,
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
    /// Drops all lists.
    pub fn start_over(&mut self, cut: &Cut, entities: usize) {
        let most_patches = cut.most_patches(entities);
        self.states.clear();
        reserve_total(&mut self.states, most_patches);
        for patch in &cut.patches {
            let members = patch.members.len();
            self.states.push(State {
                members,
                room: if members <= MOST_MEMBERS { room_for(1, members) } else { 0 },
                pairs: 0,
                turn: Turn::first(patch.members.start, cut.members.len()),
            });
        }
        self.lookers.resize(room_for(most_patches, entities), 0);
        self.enemies.resize(room_for(most_patches, entities), 0);
    }

    pub fn begin_tick(&mut self) {
        // Lists need a copy of every body in every tick. That does not pay for only a few of them.
        let all: usize = self.states.iter().map(|state| state.members).sum();
        let failed = self.states.iter().filter(|state| state.turn.has_failed());
        let have_most_failed = 2 * failed.map(|state| state.members).sum::<usize>() > all;
        for state in &mut self.states {
            if have_most_failed {
                state.turn.pause();
            }
            state.turn.begin_tick();
        }
    }

    /// Whether any patch has lists, or makes them in this tick.
    pub fn are_in_use(&self) -> bool {
        self.states.iter().any(|state| state.turn.has_lists() || state.turn.is_due())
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
        if !state.turn.has_lists() {
            return None;
        }
        let first: usize = self.states[..patch].iter().map(|state| state.room).sum();
        let pairs = first..first + state.pairs;
        let own_pairs = pairs.filter(|&pair| usize::from(self.lookers[pair]) == member);
        Some(own_pairs.map(|pair| self.enemies[pair]).collect())
    }
}

impl PatchLists<'_> {
    /// Whether they hold everyone that they must.
    pub fn are_complete(&self) -> bool {
        self.state.turn.has_lists()
    }

    pub fn are_due(&self) -> bool {
        self.state.turn.is_due()
    }

    /// The looker and the enemy of each pair.
    #[inline(always)]
    pub fn pairs(&self) -> (&[u16], &[u32]) {
        (&self.lookers[..self.state.pairs], &self.enemies[..self.state.pairs])
    }

    /// Empties the lists. The caller must fill them, or give up.
    pub fn begin_renewal(&mut self) -> Result<(), TooLong> {
        self.state.pairs = 0;
        self.state.turn.renew();
        if self.state.room == 0 { Err(TooLong) } else { Ok(()) }
    }

    pub fn give_up(&mut self) {
        self.state.turn.fail();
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
