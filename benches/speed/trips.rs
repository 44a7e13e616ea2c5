//! Records the trips that mobs ask for in play, so that path searches are timed on real work.

use std::cell::RefCell;
use throng::internals::{Devices, Mode, ReusedPaths, Sandbox, Technique, Variant, install_paths};
use throng::{Map, Paths, Plan, Trip};

/// The next `count` trips that this game's mobs take.
pub fn next_trips(game: &Sandbox, count: usize) -> Vec<Trip> {
    let mut game = game.fork(Mode::TUNED.with(Technique::Paths, &RECORDING), Devices::headless());
    while RECORDED.with_borrow(Vec::len) < count {
        game.tick(&[]);
    }
    let mut trips = RECORDED.take();
    trips.truncate(count);
    trips
}

// A variant is installed by a plain function, which cannot capture a list to write to.
thread_local! {
    static RECORDED: RefCell<Vec<Trip>> = const { RefCell::new(Vec::new()) };
}

const RECORDING: Variant = Variant {
    name: "recording",
    summary: "",
    sources: &[],
    install: install_paths::<TripRecorder>,
};

/// A variant that records each trip in `RECORDED`, and leaves the work to another.
#[derive(Default)]
struct TripRecorder(ReusedPaths);

impl Paths for TripRecorder {
    type Route = <ReusedPaths as Paths>::Route;

    fn plan(&mut self, map: &Map, trip: Trip, route: &mut Self::Route) -> Plan {
        RECORDED.with_borrow_mut(|trips| trips.push(trip));
        self.0.plan(map, trip, route)
    }
}
