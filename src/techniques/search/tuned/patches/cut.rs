//! Cuts the mobs into patches. A region is halved until it is small and evenly filled, as in a
//! k-d tree. Then each of its sides becomes a patch.

use super::sides::Sides;
use crate::content::{Area, Eyes, FactionId, Point};
use crate::sim::{Scene, Slot};
use crate::techniques::search::tuned::bounds::Bounds;
use std::ops::Range;

/// Few enough entities that a region's work stays in the processor's second cache.
pub const MOST_IN_REGION: usize = 8192;
/// To judge a region, it is divided into this many bins along each axis.
const BINS: usize = 8;
/// A region is uneven if an entity shares its bin with this many times the average, and with
/// [`FEW`] more.
const UNEVEN: usize = 3;
/// So few entities that they may as well all check each other.
const FEW: usize = 16;
/// A mob asks each hostile patch around it in turn. With more sides in a region than this, it is
/// quicker to mix the small ones in one patch.
const MOST_SIDES: usize = 5;
/// With fewer entities, setting up several patches costs more than it saves.
const SMALL_REGION: usize = 32;
/// A new cut costs about this much effort for each entity.
const CUT_EFFORT: u64 = 16;

#[derive(Default)]
pub struct Cut {
    pub patches: Vec<Patch>,
    /// The slots in all the patches. Within each patch they rise.
    pub members: Vec<u32>,
    /// For each entity, its index in `members`, or the number of entities if it is in no patch.
    pub places: Vec<u32>,
    sides: Sides,
    /// The effort of the first tick after the cut, and how much has been wasted since.
    first_effort: Option<u64>,
    wasted_effort: u64,
    /// How many entities each side has in the region that is being cut.
    side_sizes: Vec<u32>,
}

pub struct Patch {
    pub members: Range<usize>,
    /// A faction that stands for all the members, or `None` if they are of several sides.
    pub leader: Option<FactionId>,
}

/// False if the members of two patches, with these leaders, cannot be enemies. If either patch mixes
/// several sides, no one stance holds for all.
#[inline(always)]
pub fn may_be_enemies(a: Option<FactionId>, b: Option<FactionId>, scene: Scene) -> bool {
    a.zip(b).is_none_or(|(a, b)| scene.stances.hostile(a, b))
}

impl Cut {
    /// A cut is right as long as no entity comes or goes, and no stance changes.
    /// But it gets slow when the patches mix. It is renewed when that has cost as much as a new cut does.
    pub fn is_good_for(&self, scene: Scene) -> bool {
        self.first_effort.is_some()
            && !scene.changes.stances
            && scene.changes.removed.is_empty()
            && self.places.len() == scene.mobs.len()
            && self.wasted_effort <= CUT_EFFORT * self.places.len() as u64
    }

    /// The effort always varies a little, so only what is over by a quarter counts as waste.
    pub fn note_effort(&mut self, effort: u64) {
        let first = *self.first_effort.get_or_insert(effort);
        self.wasted_effort += effort.saturating_sub(first + first / 4);
    }

    pub fn members_of(&self, patch: usize) -> &[u32] {
        &self.members[self.patches[patch].members.clone()]
    }

    /// The patch that holds this index into `members`.
    pub fn patch_at(&self, place: usize) -> Option<usize> {
        self.patches.iter().position(|patch| patch.members.contains(&place))
    }

    #[inline(always)]
    pub fn slot_at(&self, place: usize) -> Slot {
        Slot::new(self.members[place] as usize)
    }

    /// Returns the number of entities that it has put in patches.
    pub fn renew(&mut self, scene: Scene) -> u64 {
        let entities = scene.mobs.len();
        self.first_effort = None;
        self.wasted_effort = 0;
        self.sides.update(scene);
        self.patches.clear();
        self.patches.reserve(self.most_patches(entities));

        // Until the end, `places` is only spare room.
        self.places.resize(entities, 0);
        self.members.clear();
        self.members.extend(0..entities as u32);
        let has_side = |slot: usize| self.sides.of(scene.mobs.faction[slot]).is_some();
        let count = move_to_front(&mut self.members, &mut self.places, has_side);
        self.members.truncate(count);
        self.cut_region(0..count, scene);

        self.places.fill(entities as u32);
        for (place, &slot) in self.members.iter().enumerate() {
            self.places[slot as usize] = place as u32;
        }
        count as u64
    }

    /// Memory for this many is reserved, so that a later cut does not allocate.
    pub fn most_patches(&self, entities: usize) -> usize {
        self.patches.len().max(entities / 64 + 64)
    }

    fn cut_region(&mut self, region: Range<usize>, scene: Scene) {
        let positions = &scene.mobs.position[..];
        let members = &mut self.members[region.clone()];
        let points = members.iter().map(|&slot| positions[slot as usize]);
        let area = Bounds::around(points.clone()).area();
        let is_one_spot = area.size.x.max(area.size.y) < Eyes::ROUNDING;
        if is_one_spot || (region.len() <= MOST_IN_REGION && is_even(points, area)) {
            self.cut_by_side(region, scene);
            return;
        }

        let centre = area.centre();
        let in_first_half = if area.size.x > area.size.y {
            move_to_front(members, &mut self.places, |slot| positions[slot].x < centre.x)
        } else {
            move_to_front(members, &mut self.places, |slot| positions[slot].y < centre.y)
        };
        let middle = region.start + in_first_half;
        self.cut_region(region.start..middle, scene);
        self.cut_region(middle..region.end, scene);
    }

    fn cut_by_side(&mut self, region: Range<usize>, scene: Scene) {
        let side_of = |slot: usize| self.sides.of(scene.mobs.faction[slot]);
        self.side_sizes.clear();
        self.side_sizes.resize(self.sides.count(), 0);
        for side in self.members[region.clone()].iter().filter_map(|&slot| side_of(slot as usize)) {
            self.side_sizes[side] += 1;
        }
        let sides = self.side_sizes.iter().filter(|&&size| size > 0).count();
        let keeps_all_apart = sides <= MOST_SIDES && region.len() >= SMALL_REGION;
        let smallest_alone =
            if keeps_all_apart { 1 } else { SMALL_REGION.max(region.len() / MOST_SIDES) };

        let mut rest = region;
        for (side, &size) in self.side_sizes.iter().enumerate() {
            if size as usize >= smallest_alone {
                let members = &mut self.members[rest.clone()];
                let count =
                    move_to_front(members, &mut self.places, |slot| side_of(slot) == Some(side));
                let members = rest.start..rest.start + count;
                rest.start = members.end;
                self.patches.push(Patch { members, leader: Some(self.sides.leader(side)) });
            }
        }
        if !rest.is_empty() {
            self.patches.push(Patch { members: rest, leader: None });
        }
    }
}

/// Whether one size of cell suits all these points, which lie in `area`.
fn is_even(points: impl Iterator<Item = Point>, area: Area) -> bool {
    let Area { corner, size } = area.grown(Eyes::ROUNDING);
    let scale = Point::new(BINS as f32 / size.x, BINS as f32 / size.y);
    let mut bins = [[0; BINS]; BINS];
    for point in points {
        let column = ((point.x - corner.x) * scale.x) as u8;
        let row = ((point.y - corner.y) * scale.y) as u8;
        bins[usize::from(row).min(BINS - 1)][usize::from(column).min(BINS - 1)] += 1;
    }
    let bins = bins.as_flattened();
    let count: usize = bins.iter().sum();
    let pairs: usize = bins.iter().map(|in_bin| in_bin * in_bin).sum();
    pairs <= count * (UNEVEN * count / bins.len() + FEW)
}

/// Moves the slots that pass `test` to the front, and returns their number. Both parts keep their
/// order.
fn move_to_front(slots: &mut [u32], spare: &mut [u32], test: impl Fn(usize) -> bool) -> usize {
    let mut passed = 0;
    for index in 0..slots.len() {
        // The processor would often guess an `if` wrong. So both lists get the slot, and one of
        // them overwrites it later.
        let slot = slots[index];
        slots[passed] = slot;
        spare[index - passed] = slot;
        passed += usize::from(test(slot as usize));
    }
    let failed = slots.len() - passed;
    slots[passed..].copy_from_slice(&spare[..failed]);
    passed
}
