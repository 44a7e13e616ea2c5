//! Times the whole tick at the peak of the horde's winning run.

use crate::games::{mode, with_threads};
use crate::race::{phase_micros, race, tick_micros};
use crate::spacing::lead_over_kiddo;
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use crate::timing::MICROS_PER_MS;
use std::path::Path;
use throng::internals::{Mode, Phase, Registry, Replay, Sandbox, WorldChoice};

const PHASES: [Phase; 4] = [Phase::Search, Phase::Decide, Phase::Paths, Phase::Walk];
/// Twenty seconds before the end, the last wave is at its full size and has reached the player.
const TICKS_BEFORE_END: u32 = 1200;

pub fn run(targets: &mut Targets) {
    let mut peak = game_at_peak();
    let modes = [mode("optimized,search=rtree"), mode("tuned,threads=off"), Mode::TUNED];
    let results = race(&peak, &modes);

    let mobs = &peak.world.mobs;
    let alive = mobs.slots().filter(|&slot| mobs.is_alive(slot)).count();
    let mut columns = vec!["mode"];
    columns.extend(PHASES.map(Phase::key));
    columns.push("whole tick");
    print_header(&format!("The horde with {} mobs alive: mean ms", figure(alive as f64)), &columns);
    for (mode, ticks) in modes.iter().zip(&results) {
        let mut micros = PHASES.map(|phase| phase_micros(ticks, phase)).to_vec();
        micros.push(tick_micros(ticks).mean);
        print_row(mode, micros.into_iter().map(|micros| figure(micros / MICROS_PER_MS)));
    }

    let share = tick_micros(&results[1]).mean / tick_micros(&results[0]).mean;
    targets.at_most("horde's peak: whole tick, `tuned` ÷ `optimized,search=rtree`", 0.25, share);
    let walk = phase_micros(&results[1], Phase::Walk) / phase_micros(&results[1], Phase::Search);
    targets.at_most("horde's peak, one thread: the walk ÷ the search", 0.5, walk);
    let gain = tick_micros(&results[1]).mean / tick_micros(&results[2]).mean;
    targets.at_least("horde's peak: one thread ÷ two", 1.5, gain);
    targets.at_least("horde's peak: kiddo's pairs ÷ our spacing", 10.0, lead_over_kiddo(&mut peak));
}

fn game_at_peak() -> Sandbox {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/replays/horde.ron");
    let (setup, replay) = Replay::open(&path, &WorldChoice::default(), &Registry::default())
        .unwrap_or_else(|problems| panic!("{problems}"));
    let mut game = Sandbox::headless(&setup, Mode::TUNED, with_threads(2));
    for tick in 0..replay.length() - TICKS_BEFORE_END {
        game.step(replay.at(tick));
    }
    game
}
