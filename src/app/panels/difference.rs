//! The card of "See the difference". All that it says follows from what was measured.

use super::budget;
use super::frame_charts::FrameCharts;
use crate::app::game::numbers::count;
use crate::app::game::timing::{Conclusion, Contrast, Timing};
use crate::app::game::{Budget, Origin, Reading};
use crate::app::model::{Action, LessonAction, Stutter};
use crate::app::widgets::{Chart, Context, button, switch, theme};
use crate::lab::TICK_MS;
use crate::measure::clock;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use egui::{RichText, Ui};

/// A smaller change of time than by this factor is not called one.
const CLEAR_CHANGE: f64 = 1.25;
const CHART_HEIGHT: f32 = 64.0;

struct Narration {
    title: String,
    text: String,
    /// The lesson on what saved the most.
    lesson: Option<&'static str>,
}

/// What a mode's ticks cost, for the freeze.
#[derive(Clone, Copy)]
struct Ticks {
    mean: Timing,
    worst: Timing,
    pause: Timing,
}

pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, stutter: Stutter) {
    let game = context.game();
    let mode = game.sandbox.mode();
    let has_some_off = stutter.flipped(mode) != stutter.mode();
    let narration = narrate(context, stutter, has_some_off);
    let colour = if mode == stutter.mode() { theme::NAIVE } else { theme::OPTIMIZED };
    let size = if context.is_small() { 16.0 } else { 19.0 };
    ui.label(RichText::new(&narration.title).size(1.25 * size).color(colour));
    // A line must not break between a number and its unit.
    ui.label(RichText::new(narration.text.replace(" ms", "\u{a0}ms")).size(size));
    if stutter == Stutter::Garbage && !context.is_small() {
        let charts = FrameCharts::new(&game.meter.history, CHART_HEIGHT, Chart::TEXT_SIZE);
        ui.columns_const(|[left, right]| {
            charts.slowest_frames(left, true);
            charts.heap(right);
        });
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        if game.pace.paused {
            ui.label(RichText::new("Paused.").size(size).color(theme::GOLD));
            switch(ui, actions, "Go on", Action::Pause, true);
        }
        let (on, off, see_other, other) = match stutter {
            Stutter::Search => {
                ("Switch them on", "Switch them off", "See a freeze from garbage", Stutter::Garbage)
            }
            Stutter::Garbage => {
                ("Reuse the objects", "Make garbage again", "See a steady stutter", Stutter::Search)
            }
        };
        switch(ui, actions, if has_some_off { on } else { off }, Action::FlipMode, has_some_off);
        let lessons = context.course.listings(context.model);
        if let Some(name) = narration.lesson
            && lessons.iter().any(|lesson| lesson.name == name)
        {
            let open = Action::Lesson(LessonAction::Open(name.to_owned()));
            button(ui, actions, &format!("Learn about {name}"), open);
        }
        button(ui, actions, see_other, Action::SeeStutter(other));
        button(ui, actions, "Back to the game", Action::Back);
    });
}

fn narrate(context: &Context, stutter: Stutter, has_some_off: bool) -> Narration {
    let meter = &context.game().meter;
    let world = context.world();
    let has_arrived = world.mob_count() >= world.mobs_due() as usize
        && meter.now.as_ref().is_some_and(|now| meter.is_current(now));
    let mobs = count(world.mobs_due());
    let (narration, cure) = match stutter {
        Stutter::Search => {
            (of_search(context, &mobs, has_some_off), "switch all the optimizations on")
        }
        Stutter::Garbage => (of_garbage(context, &mobs), "reuse the objects"),
    };
    let Some(mut narration) = narration.filter(|_| has_arrived) else {
        return plain(format!("{mobs} mobs"), "Measuring…");
    };
    if has_some_off {
        let how = if context.is_touch() { "Now" } else { "Press Tab to" };
        narration.text += &format!(" {how} {cure}.");
    }
    narration
}

fn of_search(context: &Context, mobs: &str, has_some_off: bool) -> Option<Narration> {
    let game = context.game();
    let measured = |mode| budget::shown(context, mode).filter(|it| it.origin != Origin::Estimated);
    if game.sandbox.mode() == Mode::NAIVE {
        return Some(invite(&measured(Mode::NAIVE)?, mobs));
    }
    let other = measured(game.other_mode)?;
    Some(match measured(Mode::NAIVE) {
        _ if has_some_off => plain(
            format!("{mobs} mobs, with only some optimizations on"),
            format!("The work for a frame takes {} ms.", time(&other)),
        ),
        Some(naive) => explain(&naive, &other, context.graphics.is_software),
        None => {
            plain(format!("{mobs} mobs, with the optimizations on"), "Switch them off to compare.")
        }
    })
}

fn of_garbage(context: &Context, mobs: &str) -> Option<Narration> {
    let measured = |mode| Ticks::of(context.game().meter.latest(mode)?);
    let mode = context.sandbox().mode();
    let now = measured(mode)?;
    Some(match measured(Mode::MANAGED) {
        _ if mode.has_heap() => describe_pauses(now, mobs),
        Some(managed) => explain_reuse(managed, now),
        None => plain(
            format!("{mobs} mobs, with no garbage"),
            format!("The slowest tick took {} ms. Make garbage again to compare.", now.worst),
        ),
    })
}

impl Ticks {
    fn of(reading: &Reading) -> Option<Self> {
        reading.worst_tick_ms.is_finite().then(|| Self {
            mean: Timing::new(reading.tick().ms, reading.step_ms()),
            worst: Timing::new(reading.worst_tick_ms, clock::step_ms()),
            pause: Timing::new(reading.pauses.longest_ms, clock::step_ms()),
        })
    }
}

fn describe_pauses(Ticks { mean, pause, .. }: Ticks, mobs: &str) -> Narration {
    let effect = if pause.ms > TICK_MS {
        "A frame has only 16.7 ms, so the game freezes"
    } else {
        "That still fits into a frame"
    };
    let text = format!(
        "The average tick takes {mean} ms. But old routes and packets become garbage, and the \
         collector has stopped the game for up to {pause} ms to free it. {effect}."
    );
    plain(format!("{mobs} mobs, with a garbage collector"), text)
}

fn explain_reuse(managed: Ticks, reused: Ticks) -> Narration {
    let (before, after) = (managed.worst, reused.worst);
    let mut text = format!(
        "The same objects are used again, so the collector has no work. The slowest tick took \
         {before} ms, and now takes {after} ms."
    );
    if after.ms > TICK_MS {
        text += " That still does not fit into a frame.";
    }
    let title = if before.ms < CLEAR_CHANGE * after.ms {
        "Here reuse does not help the slowest tick"
    } else {
        "The same mobs play the same game, with no garbage"
    };
    Narration { title: title.to_owned(), text, lesson: Some("garbage") }
}

fn plain(title: String, text: impl Into<String>) -> Narration {
    Narration { title, text: text.into(), lesson: None }
}

fn time(budget: &Budget) -> Timing {
    Timing::new(budget.shares.total(), budget.step_ms)
}

fn invite(naive: &Budget, mobs: &str) -> Narration {
    let work = time(naive);
    let effect = if work.ms > TICK_MS {
        "Only 16.7 ms fit into one, so the game stutters"
    } else {
        "That still fits into one on this machine"
    };
    let text = format!("The work for a frame takes {work} ms. {effect}.");
    plain(format!("{mobs} creatures, or mobs, with all optimizations off"), text)
}

fn explain(naive: &Budget, other: &Budget, is_software: bool) -> Narration {
    let before = time(naive);
    let after = time(other);
    if before.ms < CLEAR_CHANGE * after.ms {
        let text = format!("The work for a frame took {before} ms, and now takes {after} ms.");
        return plain("Here the optimizations save nothing".to_owned(), text);
    }
    let winner = naive.largest_saving(other);
    let contrast = Contrast { a: before, b: after, conclusion: Conclusion::Faster };
    let mut text =
        format!("The work for a frame fell from {before} ms to {after} ms: it is {contrast}.");
    if let Some(winner) = winner {
        text += &format!(
            " The {} saved the most: the naive one {}, but this one {}.",
            winner.key(),
            naive.mode.variant(winner).summary,
            other.mode.variant(winner).summary
        );
    }
    if is_software {
        text += " Without a graphics card, drawing takes the rest of the frame.";
    }
    let title = "The same mobs play the same game, for less work".to_owned();
    Narration { title, text, lesson: winner.map(Technique::key) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::game::Shares;

    fn budget(mode: Mode, search_ms: f64, hover_ms: f64) -> Budget {
        let mut shares = Shares::default();
        shares.techniques[Technique::Search] = search_ms;
        shares.techniques[Technique::Hover] = hover_ms;
        Budget { mode, shares, origin: Origin::Running, step_ms: 0.0 }
    }

    #[test]
    fn the_card_says_only_what_was_measured() {
        let naive = budget(Mode::NAIVE, 40.0, 50.0);
        let quick = budget(Mode::OPTIMIZED, 1.0, 0.0);
        assert!(
            explain(&naive, &quick, false)
                .text
                .contains("to 1.00 ms: it is 90.0 times as fast. The hover")
        );

        let slow = explain(&naive, &budget(Mode::OPTIMIZED, 95.0, 0.0), false);
        assert!(slow.title.contains("save nothing") && slow.lesson.is_none());

        assert!(invite(&naive, "7").text.contains("stutters"));
        assert!(!invite(&budget(Mode::NAIVE, 9.0, 0.0), "7").text.contains("stutters"));
    }

    #[test]
    fn the_card_speaks_of_a_freeze_and_of_its_cure_only_if_they_were_measured() {
        let ticks = |ms: [f64; 3]| {
            let [mean, worst, pause] = ms.map(|ms| Timing::new(ms, 0.0));
            Ticks { mean, worst, pause }
        };
        let freezing = ticks([5.0, 45.0, 40.0]);
        assert!(describe_pauses(freezing, "7").text.ends_with("the game freezes."));
        // Another program has stalled this one, and not the collector.
        assert!(!describe_pauses(ticks([5.0, 45.0, 4.0]), "7").text.contains("freezes"));
        assert!(explain_reuse(freezing, ticks([4.0, 6.0, 0.0])).title.contains("no garbage"));
        assert!(explain_reuse(freezing, ticks([4.0, 50.0, 0.0])).title.contains("does not help"));
    }
}
