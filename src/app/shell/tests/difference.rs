//! "See the difference" has two stutters, and its card agrees with the bars.

use super::screen::Screen;
use crate::app::model::Action;
use crate::measure::{Phase, Sample};
use crate::sim::Command;
use crate::techniques::mode::Mode;
use crate::tests::scene::level;

impl Screen {
    fn wait_for(&mut self, part: &str) {
        for _ in 0..100 {
            if self.shows(part) {
                return;
            }
            self.settle();
        }
        panic!("{part:?} never showed");
    }

    fn mode(&self) -> Mode {
        self.app.model.game.sandbox.mode()
    }
}

#[test]
fn the_freeze_from_garbage_is_cured_by_reuse_and_leads_back_to_the_game() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::SeeDifference);
    screen.click("See a freeze from garbage");
    screen.perform(Command::Mobs(500));
    screen.wait_for("500 mobs, with a garbage collector");
    assert_eq!(screen.mode(), Mode::MANAGED);
    assert!(screen.shows("Objects on the heap") && screen.find("naive").is_none());
    assert_eq!(screen.faults(), [""; 0]);

    screen.click("Reuse the objects");
    screen.wait_for("and now takes");
    assert_eq!(screen.mode(), Mode::OPTIMIZED);
    screen.perform(Action::FlipMode);
    assert_eq!(screen.mode(), Mode::MANAGED);

    screen.click("Back to the game");
    assert_eq!(screen.app.model.game.sandbox.world.level.key, "groups");
    assert_eq!(screen.app.model.modes_on_switch(), [Mode::NAIVE, Mode::OPTIMIZED]);
}

#[test]
fn the_bar_and_the_card_agree_on_a_slow_read_of_a_pixel() {
    for is_software in [false, true] {
        let mut screen = Screen::new(level("groups", None));
        screen.is_software = is_software;
        screen.perform(Action::SeeDifference);
        screen.perform(Command::Mobs(100));
        // Far longer than any real time in this test.
        let mut slow = Sample::of_one_tick(Phase::Search, 1e5);
        slow += &Sample::of_one_tick(Phase::Hover, 1e7);
        while !screen.shows("so the game stutters") || !screen.shows("100 creatures") {
            screen.app.model.end_frame(16.0, &slow);
            screen.settle();
        }
        screen.perform(Action::FlipMode);
        screen.wait_for("saved the most");

        // The HUD has a line for each technique. The bar names only its large parts.
        let is_in_bar = |name: &str| screen.texts.iter().filter(|it| it.text == name).count() > 1;
        assert_eq!(is_in_bar("hover"), !is_software);
        let winner = if is_software { "search" } else { "hover" };
        assert!(is_in_bar(winner) && screen.shows(&format!("The {winner} saved the most")));
    }
}
