//! Runs searches on a world by hand, and compares them with the naive one.

use crate::measure::{Counter, Counters};
use crate::sim::{Search, Slot, World};
use crate::techniques::search::NaiveSearch;
use fearless_simd::Level;

/// This processor's widest vectors, and the narrower ones of its family.
pub fn kinds_of_vector() -> Vec<Level> {
    let narrower = [Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let narrower = narrower.chain(Level::new().as_avx2().map(Level::Avx2));
    narrower.chain([Level::new()]).collect()
}

/// Copies of one search that differ in their vectors and threads, each with its name.
pub type SearchCopies = Vec<(String, Box<dyn Search>)>;

pub struct SearchAnswer {
    /// Whom each mob saw.
    pub sees: Vec<Option<Slot>>,
    pub checks: u64,
    pub upkeep: u64,
}

pub fn run_search(world: &mut World, search: &mut dyn Search) -> SearchAnswer {
    let mut counters = Counters::default();
    // An answer that the search failed to write must not pass for a right one.
    world.mobs.sees.fill(Some(Slot::new(usize::from(u16::MAX))));
    world.look(search, &mut counters).unwrap();
    SearchAnswer {
        sees: world.mobs.sees.clone(),
        checks: counters[Counter::Checks],
        upkeep: counters[Counter::Upkeep],
    }
}

/// Checks each search against the naive one. Returns how many mobs see someone.
pub fn compare_in(world: &mut World, searches: &mut [SearchCopies]) -> usize {
    let tick = world.tick;
    let expected = run_search(world, &mut NaiveSearch).sees;
    for copies in searches {
        let mut first_checks = None;
        for (name, search) in copies {
            let found = run_search(world, &mut **search);
            let wrong = expected.iter().zip(&found.sees).position(|(a, b)| a != b);
            assert_eq!(wrong, None, "{name} is wrong about this slot at tick {tick}");
            let checks = *first_checks.get_or_insert(found.checks);
            assert_eq!(found.checks, checks, "{name} counts differently at tick {tick}");
        }
    }
    expected.iter().flatten().count()
}
