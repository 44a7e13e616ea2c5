//! The collector shows wherever the techniques do, and only while there is a heap.

use super::screen::Screen;
use crate::app::model::{Action, Drawer, Panel};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use crate::tests::scene::{level, mode};

#[test]
fn the_collector_takes_no_room_until_its_key_brings_a_heap() {
    for panel in [Action::Toggle(Panel::Charts), Action::ToggleDrawer(Drawer::Counters)] {
        let mut screen = Screen::new(level("field", Some(200)));
        screen.size.y = 1100.0;
        screen.perform(panel.clone());
        screen.finish_measuring();
        assert!(!screen.shows("collect") && !screen.shows("heap"));

        screen.perform(Action::NextVariant(Technique::Collector));
        screen.finish_measuring();
        assert_eq!(screen.app.model.game.sandbox.mode(), Mode::MANAGED);
        assert!(screen.shows("objects on the heap"));
        if panel == Action::Toggle(Panel::Charts) {
            assert!(screen.shows("Objects on the heap") && screen.shows("  collect"));
        } else {
            assert!(screen.find("collections").is_some());
        }
        screen.click("full");
        if screen.app.model.view.dialogs.menu().is_some() {
            screen.click("incremental");
        }
        assert_eq!(screen.app.model.game.sandbox.mode(), mode("managed,collector=incremental"));
        assert_eq!(screen.faults(), [""; 0]);
    }
}
