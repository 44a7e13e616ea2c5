//! The lists of all the patches, and when each is renewed.
//!
//! Eight members of a patch are a *group*, and their lists stand side by side like the columns of a
//! table. A *row* holds one entry of each list, so one vector checks it. A group has as many rows
//! as its longest list needs.

use super::limits::LIFETIME;
use crate::content::Eyes;
use crate::sim::reserve_total;
use crate::techniques::search::patches::cut::Cut;
use crate::techniques::search::patches::lanes::LANES;
use crate::threads::take_front;
use std::iter::successors;

/// On average over a patch. With longer lists, it is as quick to look into the grids.
const ROWS_PER_GROUP: usize = 10;
/// Adding to a list takes as long as the list is.
const LONGEST_LIST: usize = 40;
/// While mobs keep arriving, each tick has a new cut, and lists would be made in vain.
const TICKS_BEFORE_FIRST_LISTS: u32 = 4;
/// A patch whose lists were too long waits this many ticks before it tries again.
const TICKS_BEFORE_RETRY: u32 = 16 * LIFETIME;
/// Stands where a row's index would, after a group's last row.
const NO_ROW: u32 = u32::MAX;
/// The squared view distance of one that does not look.
const BLIND: f32 = -1.0;

/// The patches share two long arrays, in which each has its own part.
#[derive(Default)]
pub struct Lists {
    states: Vec<State>,
    groups: Vec<Group>,
    rows: Vec<Row>,
}

struct State {
    groups: usize,
    rows_used: u32,
    entries: u64,
    /// Whether the lists hold everyone that they must.
    is_complete: bool,
    ticks_to_renewal: u32,
}

/// The lists of one patch. A *member* is an index into the patch.
pub struct PatchLists<'a> {
    pub patch: usize,
    pub groups: &'a mut [Group],
    rows: &'a mut [Row],
    state: &'a mut State,
}

/// The eyes of eight mobs, with squared distances.
#[derive(Clone, Copy)]
pub struct Group {
    pub view: [f32; LANES],
    pub aggro: [f32; LANES],
    pub cone: [f32; LANES],
    first_row: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub places: [u32; LANES],
    next: u32,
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
            let turn = u64::from(LIFETIME) * patch.members.start as u64 / cut.members.len() as u64;
            self.states.push(State {
                groups: patch.members.len().div_ceil(LANES),
                rows_used: 0,
                entries: 0,
                is_complete: false,
                ticks_to_renewal: TICKS_BEFORE_FIRST_LISTS + turn as u32,
            });
        }
        // The last group of each patch may be only partly filled.
        let groups = entities / LANES + most_patches;
        self.groups.resize(groups, Group::EMPTY);
        self.rows.resize(groups * ROWS_PER_GROUP, Row::default());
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
        let mut groups = &mut self.groups[..];
        let mut rows = &mut self.rows[..];
        self.states.iter_mut().enumerate().map(move |(patch, state)| PatchLists {
            patch,
            groups: take_front(&mut groups, state.groups),
            rows: take_front(&mut rows, state.groups * ROWS_PER_GROUP),
            state,
        })
    }

    /// One member's list with its empty places, or `None` if its patch has no lists.
    pub fn list(&self, patch: usize, member: usize) -> Option<impl Iterator<Item = u32>> {
        if !self.states[patch].is_complete {
            return None;
        }
        let first_group: usize = self.states[..patch].iter().map(|state| state.groups).sum();
        let group = &self.groups[first_group + member / LANES];
        let rows = group.rows(&self.rows[first_group * ROWS_PER_GROUP..]);
        Some(rows.map(move |row| row.places[member % LANES]))
    }
}

impl PatchLists<'_> {
    pub fn are_complete(&self) -> bool {
        self.state.is_complete
    }

    pub fn are_due(&self) -> bool {
        self.state.ticks_to_renewal == 0
    }

    pub fn entries(&self) -> u64 {
        self.state.entries
    }

    /// Empties the lists, and makes every member blind. The caller must fill them or give up.
    pub fn begin_renewal(&mut self) {
        self.groups.fill(Group::EMPTY);
        self.state.rows_used = 0;
        self.state.entries = 0;
        self.state.is_complete = true;
        self.state.ticks_to_renewal = LIFETIME;
    }

    pub fn give_up(&mut self) {
        self.state.is_complete = false;
        self.state.ticks_to_renewal = TICKS_BEFORE_RETRY;
    }

    #[inline(always)]
    pub fn set_eyes(&mut self, member: usize, eyes: &Eyes) {
        let group = &mut self.groups[member / LANES];
        let lane = member % LANES;
        group.view[lane] = eyes.view_distance * eyes.view_distance;
        group.aggro[lane] = eyes.auto_aggro * eyes.auto_aggro;
        group.cone[lane] = eyes.cone;
    }

    #[inline(always)]
    pub fn rows_of(&self, group: &Group) -> impl Iterator<Item = &Row> {
        group.rows(self.rows)
    }

    /// Puts `place` on a member's list, unless it is there already.
    #[inline(always)]
    pub fn add(&mut self, member: usize, place: u32, nobody: u32) -> Result<(), TooLong> {
        let group = member / LANES;
        if self.groups[group].first_row == NO_ROW {
            self.groups[group].first_row = self.new_row(nobody)?;
        }
        let mut row = self.groups[group].first_row as usize;
        for _ in 0..LONGEST_LIST {
            let entry = &mut self.rows[row].places[member % LANES];
            if *entry == nobody || *entry == place {
                self.state.entries += u64::from(*entry == nobody);
                *entry = place;
                return Ok(());
            }
            if self.rows[row].next == NO_ROW {
                self.rows[row].next = self.new_row(nobody)?;
            }
            row = self.rows[row].next as usize;
        }
        Err(TooLong)
    }

    #[inline(always)]
    fn new_row(&mut self, nobody: u32) -> Result<u32, TooLong> {
        let index = self.state.rows_used;
        let row = self.rows.get_mut(index as usize).ok_or(TooLong)?;
        *row = Row { places: [nobody; _], next: NO_ROW };
        self.state.rows_used += 1;
        Ok(index)
    }
}

impl Group {
    const EMPTY: Self =
        Self { view: [BLIND; _], aggro: [0.0; _], cone: [0.0; _], first_row: NO_ROW };

    #[inline(always)]
    fn rows<'a>(&self, rows: &'a [Row]) -> impl Iterator<Item = &'a Row> + use<'a> {
        successors(rows.get(self.first_row as usize), |row| rows.get(row.next as usize))
    }
}
