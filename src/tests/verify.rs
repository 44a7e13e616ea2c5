//! What a verification reports. The mistakes that it catches are in `course/`.

use super::scene::*;
use crate::lab::{HardScene, Replay, Verification, WorldChoice};
use crate::sim::*;
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::{Technique, search};

/// Overlooks whoever is at the very edge of the view.
#[derive(Default)]
struct ShortSighted;

impl Search for ShortSighted {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        sight.gaze(|gaze| {
            let range = gaze.range() - 0.1;
            for other in scene.slots() {
                if scene.position(other).within(range, gaze.position()) {
                    gaze.consider(other);
                }
            }
        });
        Ok(())
    }
}

#[test]
fn a_wrong_search_is_named_with_its_first_tick_mob_field_and_values() {
    let setup = level(case("sentry.ron").to_str().unwrap(), None);
    let mut registry = Registry::default();
    registry.add(Technique::Search, "wrong", "", search::install_added::<ShortSighted>);
    let replay = Replay::of([(80, Command::Teleport(18, 2).into())]);
    let mut all = Verification::new(&setup, &replay, &[], Settings::default(), &registry);
    let message = (0..100).find_map(|_| all.step().err()).unwrap().to_string();
    let (head, cause) = message.split_once('\n').unwrap();
    assert_eq!(
        head,
        "DIFFERENT at tick 80: mob 1, field `sees`: 0 under naive, none under optimized,search=wrong"
    );
    assert!(
        cause.contains(
            "you did not offer the player in slot 0, at (18.50, 2.50). It is 8.00 cells away"
        ),
        "{cause}"
    );
}

#[test]
fn the_replay_of_a_fault_repeats_it() {
    let mut registry = Registry::default();
    let variant =
        registry.add(Technique::Search, "wrong", "", search::install_added::<ShortSighted>);
    let mode = Mode::OPTIMIZED.with(Technique::Search, variant);
    let mut verification =
        HardScene::named("teleports").unwrap().begin(3, &[mode], Settings::default(), &registry);
    let fault = (0..200).find_map(|_| verification.step().err()).unwrap();
    let [looker, missed] = fault.mistake.mobs[..] else { panic!("{fault}") };
    assert_eq!(
        fault.play_flags(),
        format!("--seek {} --mark {} --mark {}", fault.tick + 1, looker.0, missed.0)
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, verification.replay_of(&fault)).unwrap();
    let (setup, replay) = Replay::open(file.path(), &WorldChoice::default(), &registry).unwrap();
    let mut game = game(&setup, Mode::NAIVE);
    for tick in 0..=fault.tick {
        game.step(replay.at(tick));
    }
    assert_eq!(game.world.digest(), verification.tested_modes[0].sandbox.world.digest());
    assert_ne!(game.seen_by(looker.0), Some(missed.0));
}

#[test]
fn a_search_that_never_ran_has_failed() {
    let mut registry = Registry::default();
    registry.add(Technique::Search, "wrong", "", search::install_added::<ShortSighted>);
    let setup = Setup { scope: Scope::Player, ..level("meadow", Some(30)) };
    let mut all =
        Verification::new(&setup, &Replay::default(), &[], Settings::default(), &registry);
    for _ in 0..10 {
        all.step().unwrap();
    }
    assert!(all.check_that_all_ran().unwrap_err().to_string().contains("search=wrong never ran"));
}
