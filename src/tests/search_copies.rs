//! Runs searches on a world by hand, and compares them with the naive one.

use super::scene::every_kind_of_vector;
use crate::measure::{Counter, Counters};
use crate::sim::{Search, Slot, World};
use crate::techniques::search::NaiveSearch;
use crate::threads::Threads;
use fearless_simd::Level;
use std::num::NonZeroUsize;

/// Copies of one search that differ in their vectors and threads, each with its name.
pub type SearchCopies = Vec<(String, Threads, Box<dyn Search>)>;

pub fn copies_of<S: Search>(with_vectors: impl Fn(Level) -> S) -> SearchCopies {
    let mut pool = Threads::new(NonZeroUsize::new(7));
    pool.is_eager = true;
    let mut copies = SearchCopies::new();
    for threads in [7, 2, 1] {
        for vectors in every_kind_of_vector() {
            let name = format!("{vectors:?}, {threads} threads");
            copies.push((name, pool.at_most(threads), Box::new(with_vectors(vectors))));
        }
    }
    copies
}

pub struct SearchAnswer {
    /// Whom each mob saw.
    pub sees: Vec<Option<Slot>>,
    pub checks: u64,
    pub upkeep: u64,
}

pub fn run_search(world: &mut World, search: &mut dyn Search) -> SearchAnswer {
    run_on_threads(world, search, Threads::ONE)
}

fn run_on_threads(world: &mut World, search: &mut dyn Search, threads: Threads) -> SearchAnswer {
    let mut counters = Counters::default();
    // An answer that the search failed to write must not pass for a right one.
    world.mobs.sees.fill(Some(Slot::new(usize::from(u16::MAX))));
    world.look(search, threads, &mut counters).unwrap();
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
        for (name, threads, search) in copies {
            let found = run_on_threads(world, &mut **search, *threads);
            let wrong = expected.iter().zip(&found.sees).position(|(a, b)| a != b);
            assert_eq!(wrong, None, "{name} is wrong about this slot at tick {tick}");
            let checks = *first_checks.get_or_insert(found.checks);
            assert_eq!(found.checks, checks, "{name} counts differently at tick {tick}");
        }
    }
    expected.iter().flatten().count()
}
