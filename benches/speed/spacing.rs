//! Times the rule that keeps mobs apart, beside kiddo finding the same overlapping pairs.

use crate::games::{SETTLING_TICKS, settled_game};
use crate::table::figure;
use crate::targets::Targets;
use crate::timing::{ROUNDS, fastest_seconds, seconds};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use throng::internals::{Sandbox, Threads};

pub fn run(targets: &mut Targets) {
    let growth = pile_seconds(100_000) / pile_seconds(10_000);
    targets.at_most("spacing on one point: 100,000 mobs ÷ 10,000", 12.0, growth);
}

/// kiddo's time divided by ours, each on one thread. Ours also finds the pushes, and moves the mobs.
pub fn lead_over_kiddo(game: &mut Sandbox) -> f64 {
    let mut ours = f64::MAX;
    for _ in 0..ROUNDS {
        game.step(&[]);
        ours = ours.min(seconds(|| game.world.keep_mobs_apart(Threads::ONE)));
    }
    let mut pairs = 0;
    let theirs = fastest_seconds(ROUNDS, || pairs = kiddo_pairs(game));
    let [ours_ms, theirs_ms] = [ours, theirs].map(|seconds| figure(seconds * 1000.0));
    let pairs = figure(pairs);
    println!("\nkiddo finds {pairs} pairs in {theirs_ms} ms. Our spacing takes {ours_ms} ms.");
    theirs / ours
}

fn kiddo_pairs(game: &Sandbox) -> u32 {
    let mobs = &game.world.mobs;
    let living = mobs.slots().filter(|&slot| mobs.is_alive(slot));
    let points: Vec<[f32; 2]> =
        living.map(|slot| [mobs.position[slot].x, mobs.position[slot].y]).collect();
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points).unwrap();
    let limit = game.world.level.spacing.powi(2);
    let mut pairs = 0;
    for (index, point) in points.iter().enumerate() {
        let near = tree.query(point).within::<SquaredEuclidean<f32>>(limit);
        near.unsorted().visit(|found| pairs += u32::from(found.item as usize > index));
    }
    pairs
}

fn pile_seconds(mobs: u32) -> f64 {
    let mut world = settled_game("steppe", mobs, SETTLING_TICKS).world;
    let point = *world.mobs.position.last().expect("it has mobs");
    fastest_seconds(ROUNDS, || {
        world.mobs.position.fill(point);
        world.keep_mobs_apart(Threads::ONE);
    })
}
