//! Every speed target beside its measured value, from one run: `cargo bench --features bench`.
//! Words after `--` choose parts. `docs/performance.md` explains the method.

mod drawing;
mod kd_trees;
mod loading;
mod moment;
mod paths;
mod search;
mod table;
mod tick;

use table::Targets;
use throng::internals::Machine;

type Part = fn(&mut Targets);

const PARTS: [(&str, Part); 8] = [
    ("search", search::run),
    ("tick", tick::run),
    ("million", tick::million),
    ("modes", tick::modes),
    ("probes", tick::probes),
    ("paths", paths::run),
    ("loading", loading::run),
    ("drawing", drawing::run),
];

fn main() {
    // Cargo adds `--bench`.
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let names = PARTS.map(|(name, _)| name);
    if let Some(word) = words.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("error: no part is named {word:?}; the parts are {}", names.join(", "));
        std::process::exit(2);
    }
    println!("{}", Machine::this());
    let mut targets = Targets::default();
    for (name, run) in PARTS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            run(&mut targets);
        }
    }
    targets.print();
}
