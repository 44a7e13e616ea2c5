//! Times every search on the same worlds, on one thread. The time includes the upkeep of an index.

use crate::games::{SETTLING_TICKS, mode, settled_game};
use crate::kd_trees;
use crate::race::{phase_micros, race, tick_micros};
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use throng::internals::{Area, Mode, Phase, Sandbox, Summary, Times};

/// With more mobs, one naive tick takes seconds.
const MAX_NAIVE_MOBS: u32 = 10_000;

pub fn run(targets: &mut Targets) {
    let columns = [
        "world",
        "in view",
        "naive",
        "rtree",
        "kiddo",
        "tracker",
        "grid",
        "patches",
        "shortlists",
        "only walking",
    ];
    print_header("Search: mean µs a tick", &columns);

    let tiny = measure_and_print("field", 20);
    targets.at_most(&tiny.label("shortlists ÷ naive"), 1.5, tiny.shortlists / tiny.naive.unwrap());

    measure_and_print("field", 120);
    measure_and_print("field", 1000);
    add_main_targets(&measure_and_print("field", 10_000), targets);

    let huge = measure_and_print("field", 100_000);
    let ratio = huge.kiddo / huge.tuned_tick.mean;
    targets.at_least(&huge.label("kiddo's search ÷ whole `tuned` tick"), 3.0, ratio);

    let crowd = measure_and_print("crowd", 10_000);
    targets.at_least(&crowd.label("kiddo ÷ shortlists"), 30.0, crowd.kiddo / crowd.shortlists);
}

fn add_main_targets(times: &SearchTimes, targets: &mut Targets) {
    let naive = times.naive.unwrap();
    targets.at_least(&times.label("naive ÷ tracker"), 60.0, naive / times.tracker);
    targets.at_least(&times.label("rtree ÷ tracker"), 5.0, times.rtree / times.tracker);
    let spikes = times.optimized_tick.p99 / times.optimized_tick.median;
    targets.at_most(&times.label("`optimized` tick, p99 ÷ median"), 2.0, spikes);
    targets.at_least(&times.label("naive ÷ patches"), 200.0, naive / times.patches);
    targets.at_least(&times.label("rtree ÷ patches"), 20.0, times.rtree / times.patches);
    targets.at_least(&times.label("kiddo ÷ patches"), 7.0, times.kiddo / times.patches);
    targets.at_least(&times.label("kiddo ÷ shortlists"), 12.0, times.kiddo / times.shortlists);
}

/// What was measured in one world, in microseconds a tick.
struct SearchTimes {
    world: String,
    /// `None` if the world has too many mobs for it.
    naive: Option<f64>,
    rtree: f64,
    kiddo: f64,
    tracker: f64,
    grid: f64,
    patches: f64,
    shortlists: f64,
    walking: f64,
    optimized_tick: Summary,
    tuned_tick: Summary,
}

impl SearchTimes {
    fn measure(world: String, game: &Sandbox, with_naive: bool) -> Self {
        let mut modes = Vec::new();
        if with_naive {
            modes.push(search_mode("naive"));
        }
        modes.push(search_mode("rtree"));
        modes.push(kd_trees::mode());
        modes.push(search_mode("tracker"));
        modes.push(search_mode("grid"));
        modes.push(search_mode("patches"));
        modes.push(search_mode("shortlists"));

        let results = race(game, &modes);
        let [naive @ .., rtree, kiddo, tracker, grid, patches, shortlists] = &results[..] else {
            unreachable!("there is one result for each mode");
        };
        let search_time = |times: &Times| phase_micros(times, Phase::Search);
        Self {
            world,
            naive: naive.first().map(search_time),
            rtree: search_time(rtree),
            kiddo: search_time(kiddo),
            tracker: search_time(tracker),
            grid: search_time(grid),
            patches: search_time(patches),
            shortlists: search_time(shortlists),
            walking: phase_micros(shortlists, Phase::Walk),
            optimized_tick: tick_micros(tracker),
            tuned_tick: tick_micros(shortlists),
        }
    }

    fn label(&self, ratio: &str) -> String {
        format!("{}: {ratio}", self.world)
    }
}

pub fn search_mode(search: &str) -> Mode {
    mode(&format!("search={search}"))
}

fn measure_and_print(level: &str, mobs: u32) -> SearchTimes {
    let game = settled_game(level, mobs, SETTLING_TICKS);
    let world = format!("{level} {}", figure(mobs));
    let times = SearchTimes::measure(world, &game, mobs <= MAX_NAIVE_MOBS);
    let cells = [
        figure(mean_in_view(&game)),
        times.naive.map_or("–".to_owned(), figure),
        figure(times.rtree),
        figure(times.kiddo),
        figure(times.tracker),
        figure(times.grid),
        figure(times.patches),
        figure(times.shortlists),
        figure(times.walking),
    ];
    print_row(&times.world, cells);
    times
}

/// How many living mobs are within the view distance of a living mob, on average.
fn mean_in_view(game: &Sandbox) -> f64 {
    let mobs = &game.world.mobs;
    let mut counts = Vec::new();
    for slot in mobs.slots().filter(|&slot| mobs.is_alive(slot)) {
        let position = mobs.position[slot];
        let view = game.world.species(slot).eyes.view_distance;
        let mut count = 0.0;
        for other in game.nearby.around(Area::around(position, view)) {
            let is_in_view = mobs.position[other].distance_squared(position) <= view * view;
            if other != slot && mobs.is_alive(other) && is_in_view {
                count += 1.0;
            }
        }
        counts.push(count);
    }
    Summary::of(counts).mean
}
