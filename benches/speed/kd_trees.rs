//! A search to compare ours with, made from the k-d trees of the `kiddo` crate.
//!
//! In each tick it builds one tree for each faction, which holds only that faction's enemies.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use throng::internals::{
    FactionId, Mobs, Mode, OverBudget, Search, SearchVariant, Sight, Slot, Stances, Status,
    Technique, Variant, behind,
};

const KIDDO: Variant = Variant {
    name: "kiddo",
    summary: "",
    sources: &[],
    install: |active, _| active.search = Box::new(KdTrees),
};

pub fn mode() -> Mode {
    Mode::OPTIMIZED.with(Technique::Search, &KIDDO)
}

struct KdTrees;

impl SearchVariant for KdTrees {
    fn is_stateless(&self) -> bool {
        true
    }
}

impl Search for KdTrees {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let (mobs, stances) = behind(sight.scene());
        let trees = build_trees(mobs, stances);
        sight.gaze(|gaze| {
            let faction = mobs.faction[gaze.slot()];
            let Some(enemies) = &trees[usize::from(faction.0)] else { return };
            let centre = [gaze.position().x, gaze.position().y];
            let range_squared = gaze.range() * gaze.range();
            let near = enemies.tree.query(&centre).within::<SquaredEuclidean<f32>>(range_squared);
            near.unsorted().visit(|found| gaze.consider(enemies.slots[found.item as usize]));
        });
        Ok(())
    }
}

/// One entry for each faction. A faction without mobs or without enemies needs no tree.
fn build_trees(mobs: &Mobs, stances: &Stances) -> Vec<Option<EnemyTree>> {
    let faction_count = stances.enemies_of(FactionId(0)).len();
    // The player is in the first slot, and does not search.
    let first_mob = usize::from(mobs.player().is_some());
    let mut has_mobs = vec![false; faction_count];
    for faction in &mobs.faction[first_mob..] {
        has_mobs[usize::from(faction.0)] = true;
    }

    let mut trees = Vec::with_capacity(faction_count);
    for (faction, has_mobs) in has_mobs.into_iter().enumerate() {
        let is_enemy = stances.enemies_of(FactionId(faction as u16));
        if has_mobs && is_enemy.contains(&true) {
            trees.push(EnemyTree::build(mobs, is_enemy));
        } else {
            trees.push(None);
        }
    }
    trees
}

/// The visible enemies of one faction.
struct EnemyTree {
    tree: ImmutableKdTree<f32, 2>,
    /// The mob of each item in the tree.
    slots: Vec<Slot>,
}

impl EnemyTree {
    /// `is_enemy` has one entry for each faction.
    fn build(mobs: &Mobs, is_enemy: &[bool]) -> Option<Self> {
        let is_target = |&slot: &Slot| {
            is_enemy[usize::from(mobs.faction[slot].0)] && mobs.status[slot] == Status::Exposed
        };
        let slots: Vec<Slot> = mobs.slots().filter(is_target).collect();
        if slots.is_empty() {
            return None;
        }
        let points: Vec<[f32; 2]> =
            slots.iter().map(|&slot| [mobs.position[slot].x, mobs.position[slot].y]).collect();
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points).unwrap();
        Some(Self { tree, slots })
    }
}
