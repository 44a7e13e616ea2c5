//! Runs of waves and the bounty maps' upgrades, played through actions.

use super::tests::{model, play};
use super::{Action, Dialog, Drawer, Ending, Menu, Model, perform};
use crate::app::game::Seek;
use crate::content::{Power, ticks};
use crate::lab::Replay;
use crate::sim::{Command, Setup, World};
use crate::techniques::mode::Mode;
use crate::tests::scene::{self, level};

/// Two short waves of harmless foes, which the player wins by standing still.
pub fn short_run() -> Setup {
    let text = r#"Level(player: (2, 1), map: [".....", ".....", "....."],
        hostile: [("player", "straw")],
        species: {"doll": (faction: "straw", health: 1, damage: 0, speed: 0)},
        waves: [
            (name: "First", seconds: 2, about: "A few.",
             spawners: [(species: "doll", at: (3, 1), count: 30, respawn: 0.1)]),
            (name: "Last", seconds: 1, spawners: [(species: "doll", at: (3, 1), count: 5)]),
        ])"#;
    scene::text(text)
}

pub fn world(model: &Model) -> &World {
    &model.game.sandbox.world
}

fn play_until_card(model: &mut Model) {
    for _ in 0..ticks(15.0) {
        play(model, 1);
        if model.view.dialogs.top_card().is_some() {
            return;
        }
    }
    panic!("no card has opened");
}

pub fn play_to_the_end(model: &mut Model) -> &Ending {
    play_until_card(model);
    if model.view.dialogs.is_shopping() {
        perform(model, Action::Back);
        play_until_card(model);
    }
    match model.view.dialogs.top_card() {
        Some(Dialog::Ending(ending)) => ending,
        _ => panic!("the game has not ended"),
    }
}

pub fn is_asking(model: &Model) -> bool {
    matches!(model.view.dialogs.top_card(), Some(Dialog::ConfirmLoss(_)))
}

#[test]
fn play_begins_the_horde_in_the_naive_mode_without_what_tools_have_changed() {
    let mut model = model(level("meadow", Some(900)), Mode::OPTIMIZED);
    perform(&mut model, Command::Watch(true).into());
    perform(&mut model, Action::Play("horde".to_owned()));
    play(&mut model, 1);
    let world = world(&model);
    assert_eq!(world.level.key, "horde");
    assert!(!world.quest.used_tools && !world.player.watching);
    assert_eq!(world.mobs_on(&world.level), world.level.mobs);
    assert_eq!((model.game.sandbox.mode(), model.game.flipped_mode()), (Mode::NAIVE, Mode::TUNED));
}

#[test]
fn every_way_out_of_a_run_asks_first_and_the_run_waits_for_the_answer() {
    let meadow = || "meadow".to_owned();
    for way in
        [Action::Reset, Action::Play(meadow()), Action::Travel(meadow()), Action::SeeDifference]
    {
        let mut model = model(level("horde", None), Mode::TUNED);
        model.game.sandbox.world.quest.kills = 5;
        perform(&mut model, way.clone());
        play(&mut model, 5);
        assert!(is_asking(&model), "{way:?}");
        assert_eq!((world(&model).tick, world(&model).quest.score()), (0, 5));
        perform(&mut model, Action::Confirm);
        play(&mut model, 1);
        assert_eq!(world(&model).quest.score(), 0, "{way:?}");
        assert_eq!(world(&model).level.has_waves(), way == Action::Reset);
    }
}

#[test]
fn the_game_waits_after_a_wave_and_enter_buys_until_the_points_run_out() {
    let mut model = model(short_run(), Mode::TUNED);
    let price = |model: &Model, power| world(model).next_rank(power).unwrap().cost;
    play_until_card(&mut model);
    let tick = world(&model).tick;
    let points = price(&model, Power::Shockwave).max(price(&model, Power::Reach));
    model.game.sandbox.world.quest.kills = points;
    perform(&mut model, Action::Back);
    perform(&mut model, Action::NextUpgrade);
    play(&mut model, 600);
    assert_eq!(world(&model).tick, tick);

    // The second press comes before the first has had its tick.
    for action in [Action::NextUpgrade, Action::Confirm, Action::Buy(Power::Reach)] {
        perform(&mut model, action);
    }
    play(&mut model, 5);
    assert_eq!(world(&model).quest.ranks.values().sum::<u32>(), 1);
    assert!(world(&model).rank(Power::Shockwave).is_some());
    assert_eq!(world(&model).tick, tick + 1);
    for _ in 0..5 {
        perform(&mut model, Action::Confirm);
        play(&mut model, 1);
    }
    assert!(model.view.dialogs.is_empty());

    perform(&mut model, Action::UsePower(Power::Shockwave));
    play(&mut model, 1);
    assert!(world(&model).power_ready_in(Power::Shockwave) > 0);
    perform(&mut model, Action::UsePower(Power::Shockwave));
    play(&mut model, 1);
    assert_eq!(model.game.news, []);
}

#[test]
fn a_win_sets_a_record_which_a_loss_then_shows_and_one_key_starts_again() {
    let mut model = model(short_run(), Mode::NAIVE);
    let ending = play_to_the_end(&mut model);
    let score = ending.score;
    assert!(score > 0 && ending.best_before.is_none() && ending.no_record.is_none());
    let samples = &ending.run.as_ref().unwrap().samples;
    assert!(samples.len() >= 20 && samples.iter().all(|sample| sample.is_naive));
    assert!(samples.iter().any(|sample| sample.alive > 0));

    perform(&mut model, Action::Reset);
    play(&mut model, 40);
    assert_eq!((world(&model).quest.ended(), world(&model).run_time()), (None, 40));
    perform(&mut model, Command::Kill(0).into());
    let ending = play_to_the_end(&mut model);
    assert_eq!((ending.best_before, ending.run.as_ref().unwrap().samples.len()), (Some(score), 1));
    assert!(world(&model).quest.lost.is_some());
    perform(&mut model, Action::Confirm);
    play(&mut model, 1);
    assert!(model.view.dialogs.is_empty() && world(&model).quest.lost.is_none());
}

#[test]
fn a_replay_a_tool_or_a_rewind_sets_no_record_and_a_replay_opens_no_shop() {
    let replay = |model: &mut Model| {
        model.game.load_replay(Replay::of([(ticks(20.0), Command::Strike.into())]));
        play_until_card(model);
        assert!(!model.view.dialogs.is_shopping());
    };
    let frames = |model: &mut Model| {
        model.game.pace.lockstep = true;
        play_until_card(model);
        assert!(!model.view.dialogs.is_shopping());
    };
    let tool = |model: &mut Model| perform(model, Command::Shockwave(0, 0).into());
    let rewind = |model: &mut Model| {
        play(model, 50);
        perform(model, Action::Seek(Seek::To(10)));
        while model.game.is_seeking() {
            play(model, 1);
        }
        perform(model, Action::PlayOnFromHere);
    };
    for prepare in [replay, frames, tool, rewind] {
        let mut model = model(short_run(), Mode::TUNED);
        prepare(&mut model);
        assert!(play_to_the_end(&mut model).no_record.is_some());
        assert!(matches!(&model.storage, super::Storage::Memory(kept) if kept.is_empty()));
    }
}

#[test]
fn the_waves_alone_decide_the_mob_count_and_the_meter_keeps_up_with_them() {
    let mut model = model(level("horde", None), Mode::TUNED);
    for action in [Action::DoubleMobs, Action::HalveMobs, Action::Stress] {
        perform(&mut model, action);
    }
    play(&mut model, 30);
    assert!(model.view.dialogs.is_empty() && !world(&model).quest.used_tools);

    // A wave that grows in every tick.
    let text = r#"Level(player: (0, 0), map: [".#....", ".#...."], waves: [(name: "Many",
        seconds: 10, spawners: [(species: "hen", at: (4, 1), count: 600, radius: 1)])])"#;
    let mut model = super::tests::model(scene::text(text), Mode::NAIVE);
    play(&mut model, ticks(7.0));
    let meter = &model.game.meter;
    assert!(meter.history.now() - meter.now.as_ref().unwrap().at < 0.5);
}

#[test]
fn the_hint_about_portals_waits_until_no_bounty_is_left_on_the_map() {
    let mut model = model(level("meadow", None), Mode::TUNED);
    let hints = |model: &mut Model| {
        let mut texts = String::new();
        for _ in 0..200 {
            model.view.hints.advance(&model.game, None, 1.0);
            texts += model.view.hints.text().unwrap_or_default();
        }
        texts
    };
    let before = hints(&mut model);
    assert!(before.contains("bounties hide") && !before.contains("portal"));
    perform(&mut model, Command::Watch(true).into());
    loop {
        let world = world(&model);
        let is_bounty = |&slot: &_| world.bounty(slot).is_some() && world.mobs.is_alive(slot);
        let Some(bounty) = world.mobs.slots().find(is_bounty) else { break };
        let cell = world.mobs.position[bounty].cell();
        let commands =
            [Command::Teleport(cell.x, cell.y), Command::Attack(world.mobs.id[bounty].0)];
        model.game.sandbox.world.mobs.mind[bounty].health = 0.1;
        for command in commands {
            perform(&mut model, command.into());
        }
        play(&mut model, 30);
    }
    assert!(model.view.marks.triumph.is_some());
    let after = hints(&mut model);
    assert!(after.contains("portal") && after.contains("upgrade"), "{after}");
}

#[test]
fn a_new_game_after_an_old_recording_plays_by_todays_rules() {
    let choice = crate::lab::WorldChoice { rules: Some(1), ..Default::default() };
    let mut model = model(choice.open().unwrap(), Mode::OPTIMIZED);
    assert_eq!(world(&model).level.rules, 1);
    perform(&mut model, Action::Play("horde".to_owned()));
    play(&mut model, 1);
    assert_eq!((world(&model).level.key.as_str(), world(&model).level.rules), ("horde", 3));
}

fn choose(model: &mut Model, title: &str) {
    perform(model, Action::ShowGames);
    let Some(Dialog::Games(games)) = model.view.dialogs.top_card() else { panic!("no card") };
    let level = games.iter().find(|game| game.title == title).unwrap().level.clone();
    perform(model, Action::Play(level));
    play(model, 1);
}

#[test]
fn the_bounty_hunt_begins_from_any_level_and_backspace_begins_it_again() {
    for first in ["meadow", "horde", "field", "groups"] {
        let mut model = model(level(first, None), Mode::TUNED);
        perform(&mut model, Command::Watch(true).into());
        play(&mut model, 3);
        choose(&mut model, "Bounty hunt");
        for _ in 0..2 {
            let hunt = world(&model);
            assert_eq!((hunt.level.key.as_str(), hunt.quest.progress()), ("meadow", (0, 10)));
            assert!(hunt.run_time() == 1 && !model.game.has_used_tools(), "{first}");

            model.game.sandbox.world.quest.kills = 1;
            perform(&mut model, Action::Reset);
            assert!(is_asking(&model));
            perform(&mut model, Action::Confirm);
            play(&mut model, 1);
        }
    }
}

#[test]
fn a_game_can_be_chosen_while_a_replay_plays() {
    let mut model = model(level("meadow", None), Mode::TUNED);
    model.game.load_replay(Replay::of([(ticks(20.0), Command::Strike.into())]));
    play(&mut model, 3);
    choose(&mut model, "The Horde");
    assert!(world(&model).level.has_waves() && !model.game.has_replay());
}

#[test]
fn both_games_wait_whenever_the_player_cannot_play() {
    let ways = [
        Action::ToggleMenu(Menu::Main),
        Action::ToggleDrawer(Drawer::Bounties),
        Action::OpenSave,
        Action::LoseFocus,
        Action::Back,
    ];
    for title in ["The Horde", "Bounty hunt"] {
        let mut model = model(level("meadow", None), Mode::TUNED);
        choose(&mut model, title);
        for way in &ways {
            let tick = world(&model).tick;
            perform(&mut model, way.clone());
            play(&mut model, 5);
            assert_eq!(world(&model).tick, tick, "{title}: {way:?}");
            perform(&mut model, Action::Back);
            play(&mut model, 5);
            assert_eq!(world(&model).tick, tick + 5, "{title}: {way:?}");
        }
    }
}

#[test]
fn a_scene_with_nothing_to_lose_goes_on_beside_an_editor() {
    let mut model = model(level("meadow", None), Mode::TUNED);
    perform(&mut model, Action::LoseFocus);
    play(&mut model, 5);
    assert_eq!(world(&model).tick, 5);
}

#[test]
fn the_worst_tick_of_a_run_is_not_one_from_before_it() {
    let mut model = model(level("meadow", Some(3000)), Mode::NAIVE);
    play(&mut model, 4);
    choose(&mut model, "The Horde");
    play(&mut model, 10);
    perform(&mut model, Action::Seek(Seek::Worst));
    while model.game.is_seeking() {
        play(&mut model, 1);
    }
    assert!(world(&model).level.has_waves() && world(&model).run_time() > 1);
}

#[test]
fn tab_switches_all_optimizations_in_the_difference_whatever_was_mixed() {
    let mut model = model(level("meadow", None), Mode::TUNED);
    perform(&mut model, Action::SeeDifference);
    for presses in [1, 2] {
        for _ in 0..presses {
            perform(&mut model, Action::NextVariant(crate::techniques::Technique::Sound));
        }
        for expected in [Mode::OPTIMIZED, Mode::NAIVE] {
            perform(&mut model, Action::FlipMode);
            assert_eq!(model.game.sandbox.mode(), expected);
        }
    }
}
