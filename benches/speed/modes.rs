//! Measures what each technique saves, at a size that `naive` can still play.

use crate::games::{SETTLING_TICKS, mode, settled_game};
use crate::race::race;
use crate::table::{print_header, print_row, time_and_allocations};
use crate::targets::Targets;
use crate::timing::MICROS_PER_MS;
use throng::internals::{Cost, Devices, Mode, Phase, Sample, Times};

const PHASES: [Phase; 4] = [Phase::Search, Phase::Paths, Phase::Packets, Phase::Sound];
const WARM_UP_TICKS: usize = 600;
const COUNTED_TICKS: usize = 300;

pub fn run(targets: &mut Targets) {
    let naive_but_search = mode("naive,search=shortlists");
    print_table(&[Mode::NAIVE, Mode::OPTIMIZED, naive_but_search, Mode::TUNED]);

    // The naive search allocates nothing, so the tuned one can take its place to save time.
    let saving = allocations_per_tick(naive_but_search) / allocations_per_tick(Mode::OPTIMIZED);
    targets.at_least("field 10,000: allocations, `naive` ÷ `optimized`", 10.0, saving);
}

fn print_table(modes: &[Mode]) {
    let mut columns = vec!["mode"];
    columns.extend(PHASES.map(Phase::key));
    columns.push("whole tick");
    print_header("Modes on `field` with 1,000 mobs: mean µs a tick (allocations a tick)", &columns);

    let results = race(&settled_game("field", 1000, SETTLING_TICKS), modes);
    for (mode, ticks) in modes.iter().zip(&results) {
        let mut cells = Vec::new();
        for phase in PHASES {
            cells.push(mean_cost_text(ticks, |sample| sample[phase]));
        }
        cells.push(mean_cost_text(ticks, Sample::tick_cost));
        print_row(mode, cells);
    }
}

fn mean_cost_text(ticks: &Times, cost: impl Fn(&Sample) -> Cost) -> String {
    let micros = ticks.summary(&|sample| cost(sample).ms * MICROS_PER_MS).mean;
    let allocations = ticks.summary(&|sample| cost(sample).allocations as f64).mean;
    time_and_allocations(micros, allocations)
}

fn allocations_per_tick(mode: Mode) -> f64 {
    let mut game = settled_game("field", 10_000, SETTLING_TICKS).fork(mode, Devices::headless());
    let mut allocations = 0;
    for tick in 0..WARM_UP_TICKS + COUNTED_TICKS {
        let sample = game.step(&[]);
        if tick >= WARM_UP_TICKS {
            allocations += sample.tick_cost().allocations;
        }
    }
    allocations as f64 / COUNTED_TICKS as f64
}
