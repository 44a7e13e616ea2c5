//! One moment of a game, with all that is needed to continue from it. A fork, a reset and a rewind
//! all use this.

use super::{Devices, Sandbox};
use crate::content::{Cell, Point};
use crate::sim::{Mobs, RouteStore, Setup, Slot, World};
use crate::techniques::mode::{Mode, Settings};

/// Enough room for the routes of most crowds, in steps for each mob.
const USUAL_STEPS: usize = 2;

/// It holds no index, cache or pool. The variants build those again from the world.
#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub routes: SavedRoutes,
    pub mode: Mode,
    pub settings: Settings,
    pub cursor: Option<Point>,
    pub listener: Option<Point>,
}

impl Snapshot {
    /// A new game, before its first tick.
    pub fn start(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        Self {
            world: World::new(setup),
            routes: SavedRoutes::default(),
            mode,
            settings,
            cursor: None,
            listener: None,
        }
    }

    /// Of a keyframe, without the map.
    pub fn bytes(&self) -> u64 {
        let routes = size_of_val(&self.routes.steps[..]) + self.routes.lengths.len();
        (size_of::<Self>() + self.world.keyframe_bytes() + routes) as u64
    }
}

impl Sandbox {
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(self.world.clone())
    }

    /// A smaller snapshot, whose mobs are copied into `memory`. See [`World::keyframe`].
    pub fn keyframe(&self, memory: Mobs) -> Snapshot {
        self.snapshot_with(self.world.keyframe(memory))
    }

    fn snapshot_with(&self, world: World) -> Snapshot {
        Snapshot {
            world,
            routes: SavedRoutes::of(&*self.active.paths, &self.world),
            mode: self.mode,
            settings: self.settings,
            cursor: self.cursor,
            listener: self.listener,
        }
    }

    /// Goes to the moment of `snapshot`. The devices, the notices and the watched mob stay.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let mut devices = std::mem::replace(&mut self.devices, Devices::headless());
        devices.speaker.silence();
        devices.speaker.free_all();

        let mut restored = Self::new(snapshot, devices);
        restored.notices = std::mem::take(&mut self.notices);
        restored.watched = self.watched;
        *self = restored;
    }

    /// A copy of this moment that continues with `mode`.
    pub fn fork(&self, mode: Mode, devices: Devices) -> Self {
        let mut snapshot = self.snapshot();
        snapshot.mode = mode;
        Self::resume(snapshot, devices)
    }
}

/// The routes in progress. They are game state, but the paths variant holds them, not the world.
#[derive(Clone, Default)]
pub struct SavedRoutes {
    /// The steps of all routes, one route after the other.
    steps: Vec<Cell>,
    /// How many of those steps belong to each slot.
    lengths: Vec<u8>,
}

impl SavedRoutes {
    fn of(paths: &dyn RouteStore, world: &World) -> Self {
        let mut routes = Self {
            steps: Vec::with_capacity(USUAL_STEPS * world.mobs.len()),
            lengths: vec![0; world.mobs.len()],
        };
        for slot in world.mobs.slots() {
            let route = paths.remaining(slot);
            routes.steps.extend_from_slice(&route);
            routes.lengths[slot] = route.len() as u8;
        }
        routes.steps.shrink_to_fit();
        routes
    }

    pub(super) fn restore_into(&self, paths: &mut dyn RouteStore) {
        let mut start = 0;
        for (index, &length) in self.lengths.iter().enumerate() {
            let end = start + usize::from(length);
            paths.set(Slot::new(index), &self.steps[start..end]);
            start = end;
        }
    }
}
