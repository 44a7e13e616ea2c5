//! Times the whole `tuned` tick on `field` and on `steppe`, up to a million mobs.

use crate::games::{SETTLING_TICKS, mode, settled_game};
use crate::kd_trees;
use crate::race::{phase_micros, race_with_passes_of, tick_micros};
use crate::spacing::lead_over_kiddo;
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use crate::timing::MICROS_PER_MS;
use throng::internals::{Counter, Mode, Phase, Sandbox, Times, allocations};

const PHASES: [Phase; 6] =
    [Phase::Search, Phase::Decide, Phase::Packets, Phase::Paths, Phase::Walk, Phase::Sound];
const COUNTED_TICKS: usize = 200;
/// Long enough for a hundred ticks of a million mobs.
const PASS_SECONDS: f64 = 3.0;

pub fn run(targets: &mut Targets) {
    let small = Crowd::measure("field", 10_000);
    let mut large = Crowd::measure("field", 100_000);
    print_table("The `tuned` tick on `field`: ms", &[&small, &large]);

    let tick = tick_micros(&large.alone);
    let growth = tick.mean / tick_micros(&small.alone).mean;
    targets.at_most("`tuned` tick: 100,000 mobs ÷ 10,000", 15.0, growth);
    targets.at_most("field 100,000: `tuned` tick, p99 ÷ median", 1.5, tick.p99 / tick.median);
    targets.at_least("field 100,000: `tuned` tick, one thread ÷ two", 1.3, large.gain_of_threads());
    targets.at_most("field 100,000: bytes a mob", 1000.0, large.bytes_per_mob);
    let what = "field 100,000: allocations in 200 `tuned` ticks, but for new sounds";
    targets.at_most(what, 0.0, allocations_without_new_sounds(&mut large.game) as f64);
}

pub fn run_million(targets: &mut Targets) {
    let tenth = Crowd::measure("field", 100_000);
    let mut million = Crowd::measure("field", 1_000_000);
    print_table("The `tuned` tick on `field`, with a million mobs: ms", &[&tenth, &million]);

    let kiddo = &race_with_passes_of(0.0, &million.game, &[kd_trees::mode()])[0];
    let kiddo_micros = phase_micros(kiddo, Phase::Search);
    println!("\nkiddo's search alone takes {} ms.", figure(kiddo_micros / MICROS_PER_MS));

    let tick = tick_micros(&million.shared);
    let lead = kiddo_micros / tick.mean;
    let gain = million.gain_of_threads();
    let growth = tick_micros(&million.alone).mean / tick_micros(&tenth.alone).mean;
    targets.at_least("field 1,000,000: kiddo's search ÷ whole tick on two threads", 20.0, lead);
    targets.at_least("field 1,000,000: `tuned` tick, one thread ÷ two", 1.7, gain);
    targets.at_most("`tuned` tick on one thread: 1,000,000 mobs ÷ 100,000", 11.0, growth);
    targets.at_most("field 1,000,000: `tuned` tick, p99 ÷ median", 1.25, tick.p99 / tick.median);
    targets.at_most("field 1,000,000: bytes a mob", 400.0, million.bytes_per_mob);
    let what = "field 1,000,000: allocations in 200 `tuned` ticks, but for new sounds";
    targets.at_most(what, 0.0, allocations_without_new_sounds(&mut million.game) as f64);
    drop([tenth, million]);
    run_steppe(targets, tick.mean);
}

fn run_steppe(targets: &mut Targets, field_micros: f64) {
    let tenth = Crowd::measure("steppe", 100_000);
    let mut million = Crowd::measure("steppe", 1_000_000);
    print_table("The `tuned` tick on `steppe`, where mobs keep apart: ms", &[&tenth, &million]);

    let price = tick_micros(&million.shared).mean / field_micros;
    let growth = tick_micros(&million.alone).mean / tick_micros(&tenth.alone).mean;
    targets.at_most("1,000,000 on two threads: `steppe` ÷ `field`", 2.0, price);
    targets.at_most("steppe on one thread: 1,000,000 mobs ÷ 100,000", 12.0, growth);
    targets.at_least("steppe 1,000,000: one thread ÷ two", 1.7, million.gain_of_threads());
    targets.at_most("steppe 1,000,000: bytes a mob", 400.0, million.bytes_per_mob);
    let what = "steppe 1,000,000: allocations in 200 `tuned` ticks, but for new sounds";
    targets.at_most(what, 0.0, allocations_without_new_sounds(&mut million.game) as f64);
    let lead = lead_over_kiddo(&mut million.game);
    targets.at_least("steppe 1,000,000: kiddo's pairs ÷ our spacing", 10.0, lead);
}

/// A `tuned` game, and its times on one thread and on two.
struct Crowd {
    game: Sandbox,
    bytes_per_mob: f64,
    alone: Times,
    shared: Times,
}

impl Crowd {
    fn measure(level: &str, mobs: u32) -> Self {
        let before = allocations::so_far();
        let game = settled_game(level, mobs, SETTLING_TICKS);
        let bytes_per_mob = (allocations::so_far() - before).in_use() as f64 / f64::from(mobs);
        let modes = [mode("tuned,threads=off"), Mode::TUNED];
        let mut times = race_with_passes_of(PASS_SECONDS, &game, &modes);
        Self { game, bytes_per_mob, alone: times.remove(0), shared: times.remove(0) }
    }

    fn gain_of_threads(&self) -> f64 {
        tick_micros(&self.alone).mean / tick_micros(&self.shared).mean
    }
}

fn print_table(title: &str, crowds: &[&Crowd]) {
    let mut columns = vec!["mobs", "threads"];
    columns.extend(PHASES.map(Phase::key));
    columns.extend(["mean", "median", "p99", "bytes a mob"]);
    print_header(title, &columns);

    for crowd in crowds {
        for (threads, times) in [(1, &crowd.alone), (2, &crowd.shared)] {
            let mut cells = vec![figure(threads)];
            for phase in PHASES {
                cells.push(figure(phase_micros(times, phase) / MICROS_PER_MS));
            }
            let tick = tick_micros(times);
            for micros in [tick.mean, tick.median, tick.p99] {
                cells.push(figure(micros / MICROS_PER_MS));
            }
            cells.push(figure(crowd.bytes_per_mob));
            print_row(figure(crowd.game.world.mob_count() as u32), cells);
        }
    }
}

/// Plays on, and counts allocations. A tick that creates a sound may allocate for it.
fn allocations_without_new_sounds(game: &mut Sandbox) -> u64 {
    let mut total = 0;
    for _ in 0..COUNTED_TICKS {
        let sample = game.step(&[]);
        total += sample.tick_cost().allocations;
        if sample.counters[Counter::Created] > 0 {
            total -= sample[Phase::Sound].allocations;
        }
    }
    total
}
