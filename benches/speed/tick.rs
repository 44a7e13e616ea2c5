//! Times the whole `tuned` tick on `field`, up to a million mobs.

use crate::games::{SETTLING_TICKS, open_level, with_threads};
use crate::kd_trees;
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use crate::timing::{MICROS_PER_MS, ROUNDS, TickSamples};
use throng::internals::{Counter, Devices, Digest, Mode, Phase, Sandbox, allocations};

const PHASES: [Phase; 6] =
    [Phase::Search, Phase::Decide, Phase::Packets, Phase::Paths, Phase::Walk, Phase::Sound];
/// A fork's first ticks touch its memory for the first time, and make the search's lists.
const WARM_UP_TICKS: usize = 30;
const TIMED_TICKS: usize = 200;
/// A million mobs take long, so they play less.
const MILLION_ROUNDS: usize = 4;
const MILLION_TIMED_TICKS: usize = 100;
const MILLION_KIDDO_TICKS: usize = 3;

pub fn run(targets: &mut Targets) {
    let mut small = TimedGame::new(10_000, 1, SETTLING_TICKS);
    let mut large = TimedGame::new(100_000, 1, SETTLING_TICKS);
    let mut parallel = TimedGame::new(100_000, 2, SETTLING_TICKS);
    for _ in 0..ROUNDS {
        small.play_round(TIMED_TICKS);
        let large_digest = large.play_round(TIMED_TICKS);
        let parallel_digest = parallel.play_round(TIMED_TICKS);
        assert_eq!(large_digest, parallel_digest, "a second thread changed the game");
    }
    print_table("The `tuned` tick on `field`: ms", &[&small, &large, &parallel]);

    let large_tick = large.fastest.tick_micros();
    let growth = large_tick.mean / small.fastest.tick_micros().mean;
    let spikes = large_tick.p99 / large_tick.median;
    let speed_up = large_tick.mean / parallel.fastest.tick_micros().mean;
    targets.at_most("`tuned` tick: 100,000 mobs ÷ 10,000", 15.0, growth);
    targets.at_most("field 100,000: `tuned` tick, p99 ÷ median", 1.5, spikes);
    targets.at_least("field 100,000: `tuned` tick, one thread ÷ two", 1.3, speed_up);
    targets.at_most("field 100,000: bytes a mob", 1000.0, large.bytes_per_mob);

    let what = "field 100,000: allocations in 200 `tuned` ticks, but for new sounds";
    targets.at_most(what, 0.0, allocations_without_new_sounds(&mut large.start) as f64);
}

pub fn run_million(targets: &mut Targets) {
    let mut single = TimedGame::new(1_000_000, 1, SETTLING_TICKS);
    let mut parallel = TimedGame::new(1_000_000, 2, SETTLING_TICKS);
    let mut tenth = TimedGame::new(100_000, 1, SETTLING_TICKS);
    let mut kiddo = TickSamples::default();
    for _ in 0..MILLION_ROUNDS {
        let single_digest = single.play_round(MILLION_TIMED_TICKS);
        let parallel_digest = parallel.play_round(MILLION_TIMED_TICKS);
        assert_eq!(single_digest, parallel_digest, "a second thread changed the game");
        tenth.play_round(MILLION_TIMED_TICKS);
        let mut game = single.start.fork(kd_trees::mode(), Devices::headless());
        kiddo.keep_faster(TickSamples::play(&mut game, MILLION_KIDDO_TICKS));
    }
    print_table(
        "The `tuned` tick on `field`, with a million mobs: ms",
        &[&tenth, &single, &parallel],
    );

    let tick = parallel.fastest.tick_micros();
    let kiddo_micros = kiddo.mean_phase_micros(Phase::Search);
    println!("\nkiddo's search alone takes {} ms.", figure(kiddo_micros / MICROS_PER_MS));
    let lead = kiddo_micros / tick.mean;
    let speed_up = single.fastest.tick_micros().mean / tick.mean;
    targets.at_least("field 1,000,000: kiddo's search ÷ whole tick on two threads", 20.0, lead);
    targets.at_least("field 1,000,000: `tuned` tick, one thread ÷ two", 1.7, speed_up);
    let growth = single.fastest.tick_micros().mean / tenth.fastest.tick_micros().mean;
    targets.at_most("`tuned` tick on one thread: 1,000,000 mobs ÷ 100,000", 11.0, growth);
    targets.at_most("field 1,000,000: `tuned` tick, p99 ÷ median", 1.25, tick.p99 / tick.median);
    targets.at_most("field 1,000,000: bytes a mob", 400.0, parallel.bytes_per_mob);
    let what = "field 1,000,000: allocations in 200 `tuned` ticks, but for new sounds";
    targets.at_most(what, 0.0, allocations_without_new_sounds(&mut parallel.start) as f64);
}

/// A `tuned` game that is timed several times from the same start.
struct TimedGame {
    start: Sandbox,
    threads: usize,
    bytes_per_mob: f64,
    fastest: TickSamples,
}

impl TimedGame {
    fn new(mobs: u32, threads: usize, settling_ticks: u32) -> Self {
        let setup = open_level("field", mobs);
        let before = allocations::so_far();
        let mut start = Sandbox::headless(&setup, Mode::TUNED, with_threads(threads));
        for _ in 0..settling_ticks {
            start.tick(&[]);
        }
        let bytes_per_mob = (allocations::so_far() - before).in_use() as f64 / f64::from(mobs);
        Self { start, threads, bytes_per_mob, fastest: TickSamples::default() }
    }

    fn play_round(&mut self, ticks: usize) -> Digest {
        let mut game = self.start.fork(Mode::TUNED, Devices::headless());
        TickSamples::play(&mut game, WARM_UP_TICKS);
        self.fastest.keep_faster(TickSamples::play(&mut game, ticks));
        game.world.digest()
    }
}

fn print_table(title: &str, games: &[&TimedGame]) {
    let mut columns = vec!["mobs", "threads"];
    columns.extend(PHASES.map(Phase::key));
    columns.extend(["mean", "median", "p99", "bytes a mob"]);
    print_header(title, &columns);

    for game in games {
        let mut cells = vec![figure(game.threads as f64)];
        for phase in PHASES {
            cells.push(figure(game.fastest.mean_phase_micros(phase) / MICROS_PER_MS));
        }
        let tick = game.fastest.tick_micros();
        for micros in [tick.mean, tick.median, tick.p99] {
            cells.push(figure(micros / MICROS_PER_MS));
        }
        cells.push(figure(game.bytes_per_mob));
        print_row(figure(game.start.world.mob_count() as u32), cells);
    }
}

/// Plays on, and counts allocations. A tick that creates a sound may allocate for it.
fn allocations_without_new_sounds(game: &mut Sandbox) -> u64 {
    // The cost of the earlier ticks must not count in the first sample.
    game.take_sample();
    let mut total = 0;
    for sample in TickSamples::play(game, TIMED_TICKS).samples {
        total += sample.tick_cost().allocations;
        if sample.counters[Counter::Created] > 0 {
            total -= sample[Phase::Sound].allocations;
        }
    }
    total
}
