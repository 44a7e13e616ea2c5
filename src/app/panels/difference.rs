//! The card of "See the difference". All that it says follows from what was measured.

use crate::app::game::numbers::count;
use crate::app::game::timing::{Conclusion, Contrast, Timing};
use crate::app::game::{Budget, Origin};
use crate::app::model::{Action, LessonAction, difference};
use crate::app::widgets::{Context, button, switch, theme};
use crate::lab::TICK_MS;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use egui::{RichText, Ui};

/// A smaller change of time than by this factor is not called one.
const CLEAR_CHANGE: f64 = 1.25;

struct Narration {
    title: String,
    text: String,
    /// The technique that saved the most.
    winner: Option<Technique>,
}

pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let game = context.game();
    let world = context.world();
    let has_arrived = world.mob_count() >= world.mobs_due() as usize
        && game.meter.now.as_ref().is_some_and(|now| game.meter.is_current(now));
    let measured = |mode: Mode| game.budget(mode).filter(|it| it.origin != Origin::Estimated);
    let is_naive = game.sandbox.mode() == Mode::NAIVE;
    let has_some_off = difference::flipped(game.sandbox.mode()) != Mode::NAIVE;
    let mobs = count(world.mobs_due());
    let mut narration = match (measured(Mode::NAIVE), measured(game.other_mode)) {
        (Some(naive), _) if has_arrived && is_naive => invite(&naive, &mobs),
        (_, Some(mix)) if has_arrived && has_some_off => plain(
            format!("{mobs} mobs, with only some optimizations on"),
            format!("The work for a frame takes {} ms.", time(&mix)),
        ),
        (Some(naive), Some(other)) if has_arrived => {
            explain(&naive, &other, context.graphics.is_software)
        }
        (None, Some(_)) if has_arrived && !is_naive => {
            plain(format!("{mobs} mobs, with the optimizations on"), "Switch them off to compare.")
        }
        _ => plain(format!("{mobs} mobs"), "Measuring…"),
    };
    if has_some_off && has_arrived {
        let how = if context.is_touch() { "Now" } else { "Press Tab to" };
        narration.text += &format!(" {how} switch all the optimizations on.");
    }
    let colour = if is_naive { theme::NAIVE } else { theme::OPTIMIZED };
    let size = if context.is_small() { 16.0 } else { 19.0 };
    ui.label(RichText::new(narration.title).size(1.25 * size).color(colour));
    ui.label(RichText::new(narration.text).size(size));
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        if game.pace.paused {
            ui.label(RichText::new("Paused.").size(size).color(theme::GOLD));
            switch(ui, actions, "Go on", Action::Pause, true);
        }
        let label = if has_some_off { "Switch them on" } else { "Switch them off" };
        switch(ui, actions, label, Action::FlipMode, has_some_off);
        let lessons = context.course.listings(context.model);
        if let Some(winner) = narration.winner
            && lessons.iter().any(|lesson| lesson.name == winner.key())
        {
            let open = Action::Lesson(LessonAction::Open(winner.key().to_owned()));
            button(ui, actions, &format!("Learn how {} works", winner.key()), open);
        }
        button(ui, actions, "Back to the game", Action::Back);
    });
}

fn plain(title: String, text: impl Into<String>) -> Narration {
    Narration { title, text: text.into(), winner: None }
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
    // Without a graphics card, the cache only moves the drawing's time out of hover.
    let is_real = |technique: Technique| technique != Technique::Hover || !is_software;
    let winner = naive.largest_saving(other, is_real);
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
    Narration { title: "The same mobs play the same game, for less work".to_owned(), text, winner }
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
        assert_eq!(explain(&naive, &quick, true).winner, Some(Technique::Search));

        let slow = explain(&naive, &budget(Mode::OPTIMIZED, 95.0, 0.0), false);
        assert!(slow.title.contains("save nothing") && slow.winner.is_none());

        assert!(invite(&naive, "7").text.contains("stutters"));
        assert!(!invite(&budget(Mode::NAIVE, 9.0, 0.0), "7").text.contains("stutters"));
    }
}
