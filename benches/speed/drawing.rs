//! The processor's time for 50,000 visible mobs. It needs a display.

use crate::moment::settled;
use crate::table::{Targets, figure, head, row};
use throng::internals::{Summary, race_drawing};

/// The first few frames fill buffers, and are left out.
const FRAMES: (usize, usize) = (5, 30);

pub fn run(targets: &mut Targets) {
    // More than 50,000, because the dead are not drawn.
    match race_drawing(settled("crowd", 56_000, 200), FRAMES.0 + FRAMES.1) {
        Err(problem) => println!("\nDrawing was not measured.\n{problem}"),
        Ok((frames, mobs)) => {
            let [ours, plain] = [0, 1]
                .map(|side| Summary::of(frames[FRAMES.0..].iter().map(|frame| frame[side])).median);
            head(&format!("Drawing {} visible mobs", figure(mobs as f64)), &["way", "ms a frame"]);
            row("counted into order, and instanced", [figure(ours)]);
            row("sorted, and `draw_texture_ex` for each", [figure(plain)]);
            targets.at_most("drawing, as a share of the obvious way's time", 0.5, ours / plain);
        }
    }
}
