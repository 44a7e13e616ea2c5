use crate::app::model::tests::{model, play};
use crate::app::model::{Action, perform};
use crate::app::shell::launch::crash_report;
use crate::lab::{Replay, WorldChoice};
use crate::sandbox::{Input, Sandbox};
use crate::sim::{OverBudget, Search, Sight};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::{Technique, search};
use crate::tests::scene::level;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_panic_leaves_a_replay_that_repeats_it() {
    #[derive(Default)]
    struct Fragile;
    impl Search for Fragile {
        fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
            assert!(sight.scene().slots().count() < 25, "too many");
            Ok(())
        }
    }
    let mut registry = Registry::default();
    registry.add(Technique::Search, "fragile", "", search::install_added::<Fragile>);
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    play(&mut model, 3);
    perform(&mut model, Action::Send(Input::Mode(registry.parse("search=fragile").unwrap())));
    play(&mut model, 4);
    perform(&mut model, Action::DoubleMobs);
    assert!(catch_unwind(AssertUnwindSafe(|| play(&mut model, 9))).is_err());

    let folder = tempfile::tempdir().unwrap();
    let said = crash_report(&model.game, folder.path()).to_string();
    assert!(said.contains("crashed at tick 7") && said.contains("throng-crash-1.ron"), "{said}");
    let path = folder.path().join("throng-crash-1.ron");
    let (setup, replay) = Replay::open(&path, &WorldChoice::default(), &registry).unwrap();
    let mut again = Sandbox::headless(&setup, Mode::OPTIMIZED, Settings::default());
    let play_replay = || {
        for tick in 0..replay.length() {
            again.tick(replay.at(tick));
        }
    };
    assert!(catch_unwind(AssertUnwindSafe(play_replay)).is_err());
    assert_eq!(again.now(), 7);
}
