//! What the optimized variants promise the allocator, against what the naive ones ask of it.

use super::scene::*;
use crate::content::Point;
use crate::measure::{Counter, Phase, Sample};
use crate::sandbox::Input;
use crate::sim::Command;
use crate::techniques::mode::Mode;

/// Twenty seconds after one of warm-up, with the cursor on a different mob each tick and the
/// player on a long walk.
fn busy(name: &str, mode: Mode) -> Sample {
    let mut game = game(&level(name, None), mode);
    // The player's first search makes room for the whole map.
    game.with(Command::Walk(36, 30));
    game.run(60);
    let mut total = game.with(Command::Walk(60, 10));
    for tick in 0..1200 {
        let positions = &game.world.mobs.position;
        let cursor = positions[tick % positions.len()] - Point::new(0.0, 0.3);
        total += &game.with(Input::Cursor(Some(cursor)));
    }
    total
}

#[test]
fn after_warm_up_cached_hover_reused_paths_and_reused_packets_allocate_nothing() {
    for name in ["meadow", "crypt"] {
        let sample = busy(name, Mode::OPTIMIZED);
        for (phase, work) in [
            (Phase::Hover, Counter::CacheHits),
            (Phase::Paths, Counter::Searches),
            (Phase::Packets, Counter::Decoded),
        ] {
            assert!(sample.counters[work] > 1000, "{work:?} on {name}");
            assert_eq!(sample[phase].allocations, 0, "{phase:?} on {name}");
        }
    }
}

#[test]
fn the_naive_variants_allocate_for_each_route_packet_and_sound() {
    let sample = busy("meadow", mode("naive,search=tracker"));
    for (phase, work) in [
        (Phase::Sound, Counter::Played),
        (Phase::Paths, Counter::Searches),
        (Phase::Packets, Counter::Decoded),
    ] {
        assert!(sample[phase].allocations >= sample.counters[work].max(100), "{phase:?}");
    }
}
