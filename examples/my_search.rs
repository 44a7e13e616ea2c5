//! A target search of your own, with the whole game and command line round it.
//!
//! This one is sort and sweep: sort everyone from west to east, and let each mob sweep only the
//! strip that its view spans. Change it, then have it judged:
//!
//! ```text
//! cargo run --release --example my_search -- verify --mode optimized,search=mine
//! cargo run --release --example my_search -- compare --b optimized,search=mine --a optimized
//! cargo run --release --example my_search -- play --mode optimized,search=mine
//! ```

use throng::{OverBudget, Point, Search, Sight, Slot, Throng};

#[derive(Default)]
struct SortAndSweep {
    /// Everyone, from west to east. It is a field so that its memory is reused from tick to tick.
    sorted: Vec<(Point, Slot)>,
}

impl Search for SortAndSweep {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        // Slots change as mobs come and go, so last tick's list is of no use as it stands.
        let scene = sight.scene();
        self.sorted.clear();
        self.sorted.extend(scene.slots().map(|slot| (scene.position(slot), slot)));
        self.sorted.sort_unstable_by(|(a, _), (b, _)| a.x.total_cmp(&b.x));
        sight.count_upkeep(self.sorted.len());

        sight.gaze(|gaze| {
            let (here, range) = (gaze.position(), gaze.range());
            let west = self.sorted.partition_point(|(there, _)| there.x < here.x - range);
            let strip =
                self.sorted[west..].iter().take_while(|(there, _)| there.x <= here.x + range);
            // `consider` applies the game's rule, so offering too many only costs time.
            // Offering too few changes the game, and `verify` says on which tick.
            strip.for_each(|&(_, other)| gaze.consider(other));
        });
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    Throng::new().with_search::<SortAndSweep>("mine", include_str!("my_search.rs")).run()
}
