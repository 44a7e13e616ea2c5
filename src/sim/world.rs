//! The whole state of the game, as plain data, and how a map begins.

use super::mobs::{Mind, Mob, Stride};
use super::{Changes, Event, Id, Mobs, Random, Scope, Slot, Status, Trip};
use super::{digest, player::Hero, quest::Quest, spawner::Nest};
use crate::content::*;
use arrayvec::ArrayString;
use std::{collections::VecDeque, sync::Arc};

/// What a game starts from.
#[derive(Clone)]
pub struct Setup {
    pub pack: Arc<Pack>,
    pub level: Arc<Level>,
    pub seed: u64,
    /// Without it, the level's own count.
    pub mobs: Option<u32>,
    pub scope: Scope,
}

#[derive(Clone, Debug)]
pub struct Bubble {
    pub speaker: Id,
    pub until: Tick,
    pub text: ArrayString<{ limits::TEXT_BYTES }>,
}

#[derive(Clone)]
pub struct World {
    pub setup: Setup,
    pub level: Arc<Level>,
    pub map: Arc<Map>,
    /// The ticks played so far; during a tick, that tick's number.
    pub tick: Tick,
    pub mobs: Mobs,
    pub nests: Vec<Nest>,
    pub hero: Hero,
    pub quest: Quest,
    /// Oldest first.
    pub bubbles: VecDeque<Bubble>,
    /// Where a lure lies, and until when.
    pub lure: Option<(Cell, Tick)>,
    /// The level behind the portal that the player has just stepped on.
    pub leaving: Option<Arc<Level>>,

    pub stances: Stances,
    pub scope: Scope,
    pub spawner_distance: Option<f32>,
    /// The mob count, as a multiple of the level's own. It carries over from map to map.
    pub scale: f64,

    /// The species that have appeared on this map, in order.
    pub cast: Vec<SpeciesId>,
    /// Stands for the map's walls in the digest; it changes whenever they do.
    pub terrain: u64,
    pub(super) random: Random,
    pub(super) next_id: u32,
    /// The first mob that last tick's budget of routes left waiting.
    pub(super) first_in_line: u32,

    // What passes from one stage of a tick to a later one.
    pub orders: Vec<u8>,
    pub events: Vec<Event>,
    pub changes: Changes,
    pub(super) awake: Vec<Slot>,
    pub(super) trips: Vec<(Slot, Trip)>,
    pub(super) arrived: Vec<Slot>,
}

impl World {
    pub fn new(setup: &Setup) -> Self {
        let mut world = Self {
            setup: setup.clone(),
            level: setup.level.clone(),
            map: setup.level.map.clone(),
            tick: 0,
            mobs: Mobs::default(),
            nests: Vec::new(),
            hero: Hero::default(),
            quest: Quest::default(),
            bubbles: VecDeque::new(),
            lure: None,
            leaving: None,
            stances: setup.level.stances.clone(),
            scope: setup.scope,
            spawner_distance: None,
            scale: 1.0,
            cast: Vec::new(),
            terrain: 0,
            random: Random(0),
            next_id: 1,
            first_in_line: 0,
            orders: Vec::new(),
            events: Vec::new(),
            changes: Changes::default(),
            awake: Vec::new(),
            trips: Vec::new(),
            arrived: Vec::new(),
        };
        world.restart();
        world
    }

    pub(super) fn restart(&mut self) {
        let Setup { level, seed, mobs, scope, .. } = self.setup.clone();
        (self.random, self.scope, self.spawner_distance) = (Random(seed), scope, None);
        self.scale = mobs.map_or(1.0, |mobs| f64::from(mobs) / f64::from(level.mobs.max(1)));
        self.quest = Quest::new(&self.setup, self.tick);
        self.hero = Hero::default();
        self.level = level.clone();
        self.enter(level);
    }

    /// Begins a map with all its mobs. The player arrives beside the portal that leads back.
    pub(super) fn enter(&mut self, level: Arc<Level>) {
        let from = std::mem::replace(&mut self.level, level.clone());
        self.stances = level.stances.clone();
        self.lay_out();
        let way_back =
            level.portals.iter().find(|portal| portal.to == from.key && from.key != level.key);
        let no_portal = |cell: Cell| level.portals.iter().all(|portal| portal.at != cell);
        let beside =
            way_back.and_then(|portal| self.map.open_near(portal.at.step(0, 1), no_portal));
        self.add_player(beside.filter(|_| level.start.is_some()).or(self.hero.start));
        self.populate();
        self.events.push(Event::Entered);
    }

    /// Empties the world, and lays out the level's map and spawners for the present mob count.
    pub(super) fn lay_out(&mut self) {
        (self.mobs, self.lure, self.leaving) = (Mobs::default(), None, None);
        self.terrain = digest::of_map(&self.level.map);
        self.bubbles.clear();
        self.cast.clear();
        self.orders.clear();
        self.events.clear();
        self.changes.clear();
        self.changes.reset = true;
        self.build_nests();
    }

    pub(super) fn add_player(&mut self, at: Option<Cell>) {
        if let Some(at) = at {
            self.add(Id::PLAYER, Level::PLAYER_SPECIES, u32::MAX, at.centre(), Facing::South);
            self.hero.arrive(at);
            self.refresh_player_status();
        }
    }

    pub(super) fn add(&mut self, id: Id, species: SpeciesId, nest: u32, at: Point, facing: Facing) {
        let home = at.cell();
        self.mobs.push(Mob {
            position: at,
            before: at,
            status: Status::Exposed,
            faction: self.level.species(species).faction,
            sees: None,
            wake: self.tick + self.random.within(0..ticks(3.0)),
            watchful: true,
            stride: Stride::default(),
            mind: Mind { nest, home, offset: at - home.centre(), ..Mind::default() },
            id,
            species,
            facing,
        });
        let slot = Slot::new(self.mobs.len() - 1);
        self.mobs.mind[slot].health = self.full_health(slot);
        if id != Id::PLAYER && !self.cast.contains(&species) {
            self.cast.push(species);
            self.events.push(Event::Debut(species));
        }
    }

    pub(super) fn begin_tick(&mut self) {
        // What the set-up left behind belongs to the first tick.
        if self.tick > 0 {
            self.orders.clear();
            self.events.clear();
            self.changes.clear();
        }
        while self.bubbles.pop_front_if(|bubble| bubble.until <= self.tick).is_some() {}
        self.lure = self.lure.filter(|&(_, until)| until > self.tick);
        self.mobs.before.copy_from_slice(&self.mobs.position);
    }

    /// Makes room, ahead of need, for a busy tick of this many entities, so that no later stage
    /// is charged for the world's own growth.
    pub(super) fn make_room(&mut self, entities: usize) {
        fn hold<T>(list: &mut Vec<T>, items: usize) {
            list.reserve(items.saturating_sub(list.len()));
        }
        self.mobs.reserve(entities - self.mobs.len());
        self.bubbles.reserve(Self::most_bubbles(entities).saturating_sub(self.bubbles.len()));
        hold(&mut self.orders, 16 * entities + 4096);
        hold(&mut self.events, entities + 256);
        hold(&mut self.trips, Self::route_budget(entities) + 1);
        hold(&mut self.awake, entities);
        hold(&mut self.arrived, entities);
        hold(&mut self.changes.moved, 2 * entities);
        hold(&mut self.changes.status, entities + 16);
        hold(&mut self.changes.removed, entities);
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
        let species = self.nests.iter().map(|nest| nest.spawner.species);
        let player = self.mobs.player().map(|_| Level::PLAYER_SPECIES);
        let mut present = vec![false; self.level.factions.len()];
        species
            .chain(player)
            .for_each(|id| present[usize::from(self.level.species(id).faction.0)] = true);
        (0..).zip(present).filter_map(|(id, present)| present.then_some(FactionId(id))).collect()
    }

    /// The hostile pairs among the factions on this map.
    pub fn feuds(&self) -> Vec<(FactionId, FactionId)> {
        let factions = self.factions();
        let pairs = factions
            .iter()
            .enumerate()
            .flat_map(|(i, &a)| factions[i..].iter().map(move |&b| (a, b)));
        pairs.filter(|&(a, b)| self.stances.hostile(a, b)).collect()
    }

    /// Puts an entity somewhere at once.
    pub(super) fn place(&mut self, slot: Slot, at: Point) {
        self.halt(slot);
        (self.mobs.position[slot], self.mobs.before[slot]) = (at, at);
        self.changes.moved.push(slot);
    }

    pub(super) fn set_status(&mut self, slot: Slot, status: Status) {
        if std::mem::replace(&mut self.mobs.status[slot], status) != status {
            self.changes.status.push(slot);
        }
    }
}
