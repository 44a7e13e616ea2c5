//! Every speed target beside its measured value, from one run: `cargo bench --features bench`.
//! Words after `--` choose parts. `docs/performance.md` explains the method.

mod browser;
mod drawing;
mod games;
mod growth;
mod horde;
mod kd_trees;
mod loading;
mod lopsided;
mod many;
mod modes;
mod paths;
mod probes;
mod race;
mod search;
mod shapes;
mod spacing;
mod table;
mod targets;
mod tick;
mod timeline;
mod timing;
mod trips;

use targets::Targets;
use throng::internals::Machine;

struct Benchmark {
    name: &'static str,
    run: fn(&mut Targets),
}

const BENCHMARKS: [Benchmark; 14] = [
    Benchmark { name: "search", run: search::run },
    Benchmark { name: "shapes", run: shapes::run },
    Benchmark { name: "tick", run: tick::run },
    Benchmark { name: "million", run: tick::run_million },
    Benchmark { name: "modes", run: modes::run },
    Benchmark { name: "horde", run: horde::run },
    Benchmark { name: "pile", run: spacing::run },
    Benchmark { name: "probes", run: probes::run },
    Benchmark { name: "paths", run: paths::run },
    Benchmark { name: "timeline", run: timeline::run },
    Benchmark { name: "loading", run: loading::run },
    Benchmark { name: "growth", run: growth::run },
    Benchmark { name: "browser", run: browser::run },
    Benchmark { name: "drawing", run: drawing::run },
];

fn main() {
    let chosen = chosen_names();
    println!("{}", Machine::this());
    let mut targets = Targets::default();
    for benchmark in BENCHMARKS {
        if chosen.is_empty() || chosen.iter().any(|name| name == benchmark.name) {
            (benchmark.run)(&mut targets);
        }
    }
    targets.print();
}

/// The names on the command line. An unknown name ends the program.
fn chosen_names() -> Vec<String> {
    // Flags are skipped, because Cargo adds `--bench`.
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = BENCHMARKS.map(|benchmark| benchmark.name);
    for word in &words {
        if !names.contains(&word.as_str()) {
            eprintln!("error: no part is named {word:?}; the parts are {}", names.join(", "));
            std::process::exit(2);
        }
    }
    words
}
