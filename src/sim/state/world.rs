//! The whole state of the game, as plain data.

use super::mobs::{Mind, Mob, Motion};
use crate::content::{
    Cell, Facing, FactionId, Level, Map, Pack, Point, Regions, Species, SpeciesId, Stances, Tick,
    ticks,
};
use crate::sim::commands::tools::Lure;
use crate::sim::commands::walls::Ring;
use crate::sim::old_rules::OldSpacing;
use crate::sim::player::control::PlayerState;
use crate::sim::player::quest::Quest;
use crate::sim::spawning::spawner_list::SpawnerList;
use crate::sim::thinking::chat::Bubble;
use crate::sim::thinking::decide::Thoughts;
use crate::sim::tuned::spacing::Spacing;
use crate::sim::waves::flow::FlowField;
use crate::sim::{Changes, Event, Id, Mobs, Plan, Random, Scope, Slot, Status, Trip};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// New mobs first think at different times, so that they do not all ask for a route at once.
const FIRST_SLEEP: Range<Tick> = 0..ticks(3.0);

/// What a game starts from.
#[derive(Clone)]
pub struct Setup {
    pub pack: Arc<Pack>,
    pub level: Arc<Level>,
    pub seed: u64,
    /// `None` for the level's own count.
    pub mobs: Option<u32>,
    pub scope: Scope,
}

#[derive(Clone)]
pub struct World {
    pub setup: Setup,
    pub level: Arc<Level>,
    pub map: Arc<Map>,
    /// The ticks played so far; during a tick, that tick's number.
    pub tick: Tick,
    pub mobs: Mobs,
    pub spawners: SpawnerList,
    /// At least this many mobs can still be painted. It saves counting them for each command.
    pub(crate) paint_left: u32,
    pub player: PlayerState,
    pub quest: Quest,
    /// Oldest first.
    pub bubbles: VecDeque<Bubble>,
    pub lure: Option<Lure>,
    pub(crate) ring: Ring,
    pub(crate) flow_field: FlowField,
    /// It covers the whole map. Copies of the world share it, as they do the map.
    pub(crate) far_flow_field: Arc<FlowField>,
    /// Of the map as it is now. They are found when a mob next appears.
    pub(crate) regions: Arc<OnceLock<Regions>>,
    /// When a tool last changed the walls or the mobs of this map. No rule depends on it.
    pub edited_at: Option<Tick>,
    /// The level behind the portal that the player has just stepped on.
    pub next_level: Option<Arc<Level>>,

    pub stances: Stances,
    pub scope: Scope,
    /// When set, it replaces the `max_player_distance` of every spawner.
    pub spawner_distance: Option<f32>,
    /// The mob count, as a multiple of the level's own. It carries over from map to map.
    pub scale: f64,

    /// The species that have appeared on this map, in order.
    pub spawned_species: Vec<SpeciesId>,
    /// For each species of the level, whether it is in that list.
    pub(crate) has_spawned: Vec<bool>,
    /// Stands for the map's walls in the digest; it changes whenever they do.
    pub(crate) walls_hash: u64,
    pub(crate) random: Random,
    pub(crate) next_id: u32,
    /// The slot of the first mob that had to wait for a route in the last tick.
    pub(crate) first_waiting: u32,

    // What passes from one stage of a tick to a later one.
    /// Packets, as bytes.
    pub orders: Vec<u8>,
    pub events: Vec<Event>,
    pub changes: Changes,
    /// The mobs that think in this tick.
    pub(crate) awake: Vec<Slot>,
    pub(crate) thoughts: Vec<Thoughts>,
    /// The routes that are to be planned, and for whom.
    pub(crate) trips: Vec<(Slot, Trip)>,
    pub(crate) plans: Vec<Plan>,
    /// The walkers that have a goal, and have just got a route or finished a step. In rising order.
    pub(crate) needs_step: Vec<Slot>,
    /// For each of those, the next cell of its route.
    pub(crate) next_cells: Vec<Option<Cell>>,
    pub(crate) spacing: Spacing,
    pub(crate) old_spacing: OldSpacing,
}

impl World {
    pub fn new(setup: &Setup) -> Self {
        let mut world = Self {
            setup: setup.clone(),
            level: setup.level.clone(),
            map: setup.level.map.clone(),
            tick: 0,
            mobs: Mobs::default(),
            spawners: SpawnerList::default(),
            paint_left: 0,
            player: PlayerState::default(),
            quest: Quest::default(),
            bubbles: VecDeque::new(),
            lure: None,
            ring: Ring::default(),
            flow_field: FlowField::default(),
            far_flow_field: Arc::default(),
            regions: Arc::default(),
            edited_at: None,
            next_level: None,
            stances: setup.level.stances.clone(),
            scope: setup.scope,
            spawner_distance: None,
            scale: 1.0,
            spawned_species: Vec::new(),
            has_spawned: Vec::new(),
            walls_hash: 0,
            random: Random(0),
            next_id: 1,
            first_waiting: 0,
            orders: Vec::new(),
            events: Vec::new(),
            changes: Changes::default(),
            awake: Vec::new(),
            thoughts: Vec::new(),
            trips: Vec::new(),
            plans: Vec::new(),
            needs_step: Vec::new(),
            next_cells: Vec::new(),
            spacing: Spacing::default(),
            old_spacing: OldSpacing::default(),
        };
        world.restart();
        world
    }

    pub(crate) fn add_entity(
        &mut self,
        id: Id,
        species: SpeciesId,
        spawner_index: u32,
        at: Point,
        facing: Facing,
    ) {
        let slot = Slot::new(self.mobs.len());
        let home = at.cell();
        let offset = at - home.centre();
        self.mobs.push(Mob {
            id,
            species,
            faction: self.level.species(species).faction,
            position: at,
            previous_position: at,
            facing,
            status: Status::Exposed,
            sees: None,
            wake_at: self.tick + self.random.within(FIRST_SLEEP),
            wakes_on_sight: true,
            motion: Motion::default(),
            ticks_left: 0.0,
            spawner: spawner_index,
            mind: Mind { home, offset, ..Mind::default() },
        });
        self.mobs.mind[slot].health = self.full_health(slot);

        if id != Id::PLAYER && !self.has_spawned[usize::from(species.0)] {
            self.has_spawned[usize::from(species.0)] = true;
            self.spawned_species.push(species);
            self.events.push(Event::FirstOfSpecies(species));
        }
    }

    pub(crate) fn begin_tick(&mut self) {
        // The events and changes of the set-up are kept, as a part of the first tick.
        if self.tick > 0 {
            self.clear_tick_output();
        }
        self.expire_bubbles();
        self.lure.take_if(|lure| lure.until <= self.tick);
        self.expire_ring();
        // A keyframe has none. They get their values when the mobs walk.
        self.mobs.previous_position.resize(self.mobs.len(), Point::default());
    }

    pub(crate) fn clear_tick_output(&mut self) {
        self.orders.clear();
        self.events.clear();
        self.changes.clear();
    }

    /// Reserves memory for a busy tick with this many entities. Otherwise a later stage would
    /// allocate when a list grows, and the measurements would blame that stage's technique.
    pub(crate) fn reserve_for(&mut self, entities: usize) {
        const ORDER_BYTES_PER_ENTITY: usize = 16;
        // A small world can have a very busy tick for its size.
        const SPARE_ORDER_BYTES: usize = 4096;
        const SPARE_EVENTS: usize = 256;
        const SPARE_CHANGES: usize = 16;

        self.mobs.reserve(entities - self.mobs.len());
        self.bubbles.reserve(Self::max_bubbles(entities).saturating_sub(self.bubbles.len()));
        let busy = Self::most_busy(entities);
        reserve_total(&mut self.orders, ORDER_BYTES_PER_ENTITY * busy + SPARE_ORDER_BYTES);
        reserve_total(&mut self.events, busy + SPARE_EVENTS);
        reserve_total(&mut self.trips, Trip::most_per_tick(entities));
        reserve_total(&mut self.plans, Trip::most_per_tick(entities));
        reserve_total(&mut self.awake, entities);
        self.reserve_thoughts(entities);
        reserve_total(&mut self.needs_step, busy);
        reserve_total(&mut self.next_cells, busy);
        reserve_total(&mut self.changes.left_bucket, busy + SPARE_CHANGES);
        reserve_total(&mut self.changes.status, busy + SPARE_CHANGES);
        reserve_total(&mut self.changes.removed, busy);
    }

    /// How many entities do something in the same busy tick. In a small world that can be all of
    /// them, but a large one evens out. If more do, a list grows once.
    pub fn most_busy(entities: usize) -> usize {
        const SMALL_WORLD: usize = 100_000;
        const ENTITIES_PER_BUSY_ONE: usize = 4;
        entities.min(SMALL_WORLD).max(entities / ENTITIES_PER_BUSY_ONE)
    }

    #[inline]
    pub fn species(&self, slot: Slot) -> &Species {
        self.level.species(self.mobs.species[slot])
    }

    /// The entities other than the player, the dead included.
    pub fn mob_count(&self) -> usize {
        self.mobs.len() - usize::from(self.mobs.player().is_some())
    }

    /// The factions on this map, in the level's order.
    pub fn factions(&self) -> Vec<FactionId> {
        let mut is_present = vec![false; self.level.factions.len()];
        for active in self.spawners.iter() {
            let faction = self.level.species(active.config.species).faction;
            is_present[usize::from(faction.0)] = true;
        }
        if let Some(player) = self.mobs.player() {
            is_present[usize::from(self.mobs.faction[player].0)] = true;
        }
        let indexes = (0..is_present.len()).filter(|&index| is_present[index]);
        indexes.map(|index| FactionId(index as u16)).collect()
    }

    /// The hostile pairs among the factions on this map. A faction can be hostile to itself.
    pub fn hostile_pairs(&self) -> Vec<(FactionId, FactionId)> {
        let factions = self.factions();
        let mut pairs = Vec::new();
        for (index, &a) in factions.iter().enumerate() {
            for &b in &factions[index..] {
                if self.stances.hostile(a, b) {
                    pairs.push((a, b));
                }
            }
        }
        pairs
    }

    pub(crate) fn nearest_open_cell(&self, cell: Cell) -> Option<Cell> {
        self.map.open_near(cell, |_| true)
    }

    pub(crate) fn has_portal_at(&self, cell: Cell) -> bool {
        self.level.portals.iter().any(|portal| portal.at == cell)
    }

    /// Stops an entity, and puts it somewhere at once.
    pub(crate) fn teleport(&mut self, slot: Slot, to: Point) {
        self.halt(slot);
        self.mobs.position[slot] = to;
        self.changes.left_bucket.push(slot);
    }

    pub(crate) fn set_status(&mut self, slot: Slot, status: Status) {
        if self.mobs.status[slot] != status {
            self.mobs.status[slot] = status;
            self.changes.status.push(slot);
        }
    }
}

/// Makes room for `total` items, counting those that the list already has.
pub fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
