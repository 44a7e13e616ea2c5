//! Grows each thing that a file can hold many of by ten times, and prints what that costs.

use crate::games::with_threads;
use crate::many::{CASES, PackDraft};
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use crate::timing::{ROUNDS, fastest_seconds};
use throng::internals::{
    Existing, Import, ImportOptions, Mode, Registry, Replay, Sandbox, WorldChoice, allocations,
};

const MOST_GROWTH: f64 = 15.0;

struct GameCost {
    ms: f64,
    mb_allocated: f64,
}

pub fn run(targets: &mut Targets) {
    let columns = ["many", "count", "ms", "MB allocated", "time ratio", "bytes ratio"];
    print_header("Loading and playing a pack in `tuned`, against a tenth of the count", &columns);
    let mut worst_time: f64 = 0.0;
    let mut worst_bytes: f64 = 0.0;
    for case in CASES {
        let few = measure(&(case.draft)(case.count / 10));
        let many = measure(&(case.draft)(case.count));
        let time = many.ms / few.ms;
        let bytes = many.mb_allocated / few.mb_allocated;
        let figures = [case.count.into(), many.ms, many.mb_allocated, time, bytes];
        print_row(case.name, figures.map(figure));
        worst_time = worst_time.max(time);
        worst_bytes = worst_bytes.max(bytes);
    }
    targets.at_most("10× of any one thing: time", MOST_GROWTH, worst_time);
    targets.at_most("10× of any one thing: bytes allocated", MOST_GROWTH, worst_bytes);
}

fn measure(draft: &PackDraft) -> GameCost {
    let folder = tempfile::tempdir().unwrap();
    let ticks = draft.write(folder.path());
    let choice = WorldChoice { pack: Some(folder.path().to_owned()), ..WorldChoice::default() };
    let path = folder.path().join("replay.ron");
    let into = folder.path().to_owned();
    let options = ImportOptions { into, existing: Existing::Keep, walls: None, frame: None };
    let mut bytes = 0;
    let seconds = fastest_seconds(ROUNDS, || {
        let before = allocations::so_far();
        // Its files can be read from memory while it lives, so the disk's speed does not count.
        let _import = draft
            .file_to_import(folder.path())
            .map(|file| Import::prepare(&[file], &options).unwrap());
        let (setup, replay) = Replay::open(&path, &choice, &Registry::default()).unwrap();
        let mut game = Sandbox::headless(&setup, Mode::TUNED, with_threads(1));
        for tick in 0..ticks {
            game.tick(replay.at(tick));
        }
        bytes = (allocations::so_far() - before).bytes;
    });
    GameCost { ms: seconds * 1000.0, mb_allocated: bytes as f64 / 1e6 }
}
