//! The strip of tick costs over a whole game. Each column shows the slowest of its ticks, because
//! a mean would hide a spike.

use crate::app::game::Seek;
use crate::app::model::Action;
use crate::app::widgets::{Chart, Context, Part, Plot, Scale, theme};
use crate::content::{Tick, ticks};
use crate::lab::{Mark, TICK_MS, TickCost, Timeline};
use egui::{Sense, Ui};
use std::ops::Range;

const HEIGHT: f32 = 56.0;
const COLUMN_WIDTH: f32 = 3.0;
/// A shorter game fills only a part of the strip.
const LEAST_LENGTH: Tick = ticks(10.0);
/// A pointer this near to a spike means that spike, in points.
const SNAP_DISTANCE: f32 = 6.0;

/// Returns the tick that the pointer is at.
pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) -> Option<Tick> {
    let game = context.game();
    let length = game.end().max(LEAST_LENGTH);
    let ticks_a_column = length.div_ceil((ui.available_width() / COLUMN_WIDTH).max(1.0) as Tick);
    let times = 0.0..length.into();
    let sense = Sense::click_and_drag();
    let mut plot = Chart { times, scale: Scale::Budget, height: HEIGHT, sense }.show(ui);

    let firsts = (0..length).step_by(ticks_a_column as usize);
    plot.columns(firsts.filter_map(|first| column(&game.timeline, first..first + ticks_a_column)));
    plot.level(TICK_MS, "", theme::SOFT);
    if let Some(worst) = game.worst_tick() {
        plot.mark(worst.into(), "worst", theme::RED);
    }
    draw_marks(&mut plot, &game.timeline);
    plot.moment(game.sandbox.now().into(), (2.0, theme::GOLD));

    let pointer = plot.response.interact_pointer_pos().or(plot.response.hover_pos())?;
    let tick = tick_at(&game.timeline, &plot, pointer.x).min(game.end().saturating_sub(1));
    if plot.response.clicked() || plot.response.dragged() {
        actions.push(Action::Seek(Seek::To(tick + 1)));
    }
    Some(tick)
}

fn column(timeline: &Timeline, ticks: Range<Tick>) -> Option<(Range<f64>, Vec<Part>)> {
    let TickCost { phases, .. } = timeline.costs.get(timeline.costs.worst(ticks.clone())?)?;
    let parts = Part::of_phases(|phase| phases[phase].into());
    Some((ticks.start.into()..ticks.end.into(), parts))
}

/// One tick is too narrow to hit, so a spike or a mark draws the pointer to itself.
fn tick_at(timeline: &Timeline, plot: &Plot, x: f32) -> Tick {
    let spikes = timeline.spikes.all().iter();
    let marked = timeline.marks.iter().map(|(tick, _)| *tick);
    let mut candidates = spikes.map(|spike| spike.tick).chain(marked);
    let near = candidates.find(|&tick| (plot.x(tick.into()) - x).abs() <= SNAP_DISTANCE);
    near.unwrap_or(plot.time_at(x) as Tick)
}

fn draw_marks(plot: &mut Plot, timeline: &Timeline) {
    for (tick, mark) in &timeline.marks {
        let (word, colour) = match mark {
            Mark::Switch(_) => ("switch", theme::OPTIMIZED),
            Mark::Death => ("death", theme::TEXT),
            Mark::Map(_) => ("map", theme::GOLD),
        };
        plot.mark((*tick).into(), word, colour);
    }
    for spike in timeline.spikes.all() {
        plot.mark(spike.tick.into(), "!", theme::RED);
    }
}
