//! The game as a game: it can be won in about ten minutes, lost by carelessness, and stealth pays.

use super::bot::{Bot, Style};
use super::scene::*;
use crate::content::{Tick, ticks};
use crate::lab::Recorder;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Event, Id};
use crate::techniques::mode::Mode;

const MINUTE: Tick = ticks(60.0);

struct Playthrough {
    game: Sandbox,
    recorder: Recorder,
    wounds: f32,
}

/// From the meadow, until the game is won or the time is up.
fn play(style: Style, time: Tick) -> Playthrough {
    let setup = level("meadow", None);
    let (mut game, mut recorder) = (game(&setup, Mode::TUNED), Recorder::new(&setup));
    let (mut bot, mut wounds) = (Bot::new(style), 0.0);
    while game.world.quest.won.is_none() && game.now() < time {
        let inputs = bot.decide(&game);
        inputs.iter().for_each(|input| recorder.record(game.now(), input));
        game.step(&inputs);
        for event in &game.world.events {
            if let Event::Hurt { victim: Id::PLAYER, damage, .. } = event {
                wounds += damage;
            }
        }
    }
    Playthrough { game, recorder, wounds }
}

#[test]
fn the_player_beats_any_one_foe_and_any_three_ordinary_ones() {
    let pack = drawn(&["@"], "").level;
    let player = pack.species[0].faction;
    for species in pack.species.iter().filter(|it| pack.stances.hostile(player, it.faction)) {
        let (key, count) = (&species.key, if species.health <= 25.0 { 3 } else { 1 });
        let spawner = format!(
            "(species: {key:?}, at: (5, 5), count: {count}, radius: 1, facing: West, respawn: 99)"
        );
        let setup = text(&format!(
            "Level(map: {}, player: (2, 5), spawners: [{spawner}])",
            open_map(11, 11)
        ));
        let mut game = game(&setup, Mode::OPTIMIZED);
        for id in 1..=count {
            game.run(ticks(0.5));
            game.with(Command::Attack(id));
            game.run_until(ticks(15.0), |game| !game.is_alive(id));
        }
        assert!(game.world.quest.deaths == 0 && game.health_of(0) > 50.0, "{key}");
    }
}

#[test]
fn a_player_who_takes_on_every_crowd_dies() {
    assert!(play(Style::Careless, 3 * MINUTE).game.world.quest.deaths >= 2);
}

#[test]
fn a_newcomer_needs_about_ten_minutes_and_fares_better_by_sneaking() {
    let [fighter, sneak] = [Style::Fighter, Style::Sneak].map(|style| play(style, 30 * MINUTE));
    let (fought, sneaked) = (&fighter.game.world.quest, &sneak.game.world.quest);
    for Playthrough { game, wounds, .. } in [&fighter, &sneak] {
        let (seconds, quest) = (game.now() / ticks(1.0), &game.world.quest);
        println!(
            "{seconds} s, score {}, {wounds:.0} damage, {} deaths",
            quest.score(),
            quest.deaths
        );
    }
    assert!(fought.won.is_some());
    assert!(sneaked.won.is_some_and(|tick| (6 * MINUTE..14 * MINUTE).contains(&tick)));
    assert!(sneak.wounds < fighter.wounds / 2.0);
    assert!(sneaked.rewards > fought.rewards);
}

#[test]
fn the_playthrough_wins_by_ordinary_commands_with_the_same_score_in_both_modes() {
    let file = case("playthrough.ron");
    if std::env::var_os("THRONG_RECORD").is_some() {
        let Playthrough { game, recorder, .. } = play(Style::Sneak, 20 * MINUTE);
        let head = "// The whole game, won by the bot in src/tests/bot.rs. To record it again:\n\
            // THRONG_RECORD=1 cargo test --lib playthrough\n";
        std::fs::write(&file, head.to_owned() + &recorder.finished(game.now())).unwrap();
    }
    let (setup, replay) = open_replay(&file);
    assert!(!replay.has(|input| {
        use Command::*;
        !matches!(input, Input::Cursor(_) | Input::Game(Walk(..) | Attack(_) | Stealth(_)))
    }));
    let [optimized, naive] = [Mode::OPTIMIZED, Mode::NAIVE].map(|mode| {
        let mut game = game(&setup, mode);
        for tick in 0..replay.length() {
            game.step(replay.at(tick));
        }
        assert!(game.world.quest.won.is_some(), "if the rules have changed, see {file:?}");
        (game.world.quest.score(), game.world.digest())
    });
    assert_eq!(optimized, naive);
}
