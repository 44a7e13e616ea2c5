//! A world, the chosen variants and the measurements. The window, the command line, the tests and
//! the benchmarks all play the same tick, which is here.
//!
//! | file | job |
//! | --- | --- |
//! | `tick` | plays a tick, and times its phases |
//! | `input` | applies the inputs that are not game commands, such as a switch of mode |
//! | `snapshot` | saves a moment, and continues from it |
//! | `notice` | what a tick has to tell the user |
//! | `inspect` | looks inside, for reports and overlays |

mod input;
mod inspect;
mod notice;
mod snapshot;
mod tick;

pub use input::Input;
pub use notice::Notice;
pub use snapshot::Snapshot;

use crate::content::Point;
use crate::measure::Sample;
use crate::sim::{Id, Nearby, Setup, Slot, World};
use crate::techniques::ActiveVariants;
use crate::techniques::hover::{Decoded, Pixels};
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::sound::{Request, Silent, Speaker};
use crate::threads::Threads;

/// The GPU and the sound device, or their stand-ins.
pub struct Devices {
    pub pixels: Box<dyn Pixels>,
    pub speaker: Box<dyn Speaker>,
}

impl Devices {
    pub fn headless() -> Self {
        Self { pixels: Box::new(Decoded::default()), speaker: Box::new(Silent::default()) }
    }
}

pub struct Sandbox {
    pub world: World,
    pub nearby: Nearby,
    pub cursor: Option<Point>,
    /// Where sounds are heard from. By default that is the player, or else the map's centre.
    pub listener: Option<Point>,
    /// The mob under the cursor, whether or not its label may show.
    pub hovered: Option<Id>,
    /// Messages for the user. The code that shows them also removes them.
    pub notices: Vec<Notice>,
    mode: Mode,
    settings: Settings,
    devices: Devices,
    active: ActiveVariants,
    /// Those that a mode with threads may use.
    pub(crate) threads: Threads,
    /// False from when a search is built until its first tick. It has nothing to explain then.
    search_has_run: bool,
    /// The mob whose checks an added search records.
    watched: Option<Id>,
    /// All that was measured since it was last taken.
    sample: Sample,
    /// The sounds that the last tick asked for.
    requests: Vec<Request>,
    /// Working memory for finding the mob under the cursor.
    hover_candidates: Vec<(i32, Slot)>,
}

impl Sandbox {
    /// Continues from a copy of `snapshot`.
    pub fn new(snapshot: &Snapshot, devices: Devices) -> Self {
        Self::resume(snapshot.clone(), devices)
    }

    /// Like [`Self::new`], but it takes the snapshot, so the world is not copied.
    pub fn resume(snapshot: Snapshot, mut devices: Devices) -> Self {
        let Snapshot { world, routes, mode, settings, cursor, listener } = snapshot;
        devices.pixels.prepare(&world.level);
        let mut active = ActiveVariants::new(mode, settings);
        active.fit_to(&world);
        routes.restore_into(&mut *active.paths);
        let threads = Threads::new(settings.threads).at_most(settings.most_threads);

        let mut sandbox = Self {
            nearby: Nearby::of(&world),
            world,
            cursor,
            listener,
            hovered: None,
            notices: Vec::new(),
            mode,
            settings,
            devices,
            active,
            threads,
            search_has_run: false,
            watched: None,
            sample: Sample::default(),
            requests: Vec::new(),
            hover_candidates: Vec::new(),
        };
        sandbox.show_species_to_hover();
        sandbox.show_clips_to_sound();
        sandbox
    }

    pub fn headless(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        Self::resume(Snapshot::start(setup, mode, settings), Devices::headless())
    }

    fn show_clips_to_sound(&mut self) {
        self.active.sound.change_map(
            &self.world,
            &mut *self.devices.speaker,
            &mut self.sample.counters,
        );
    }

    /// Tells a new hover variant which species have appeared on this map.
    fn show_species_to_hover(&mut self) {
        // Before the first tick, the world's events will tell it.
        if self.world.tick == 0 {
            return;
        }
        for &species in &self.world.spawned_species {
            let graphic = &self.world.level.species(species).graphic;
            self.active.hover.appear(graphic, &mut *self.devices.pixels, &mut self.sample.counters);
        }
    }
}
