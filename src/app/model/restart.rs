//! The ways to start again: a new game, a reset, a prepared scenario, and the return from one.

use super::{Departure, Dialog, Model, Purpose, Scenario, games};
use crate::app::game::{News, Seek, Start, reopen};
use crate::content::limits;
use crate::lab::Replay;
use crate::sandbox::Input;
use crate::sim::{Command, Scope, Setup, World};
use crate::techniques::mode::Mode;

/// A run begins in the naive mode, so that its player comes to need the switch.
pub fn play(model: &mut Model, name: String) {
    let Some(level) = model.load_level(&name) else { return };
    if !model.confirm_loss(Departure::Play(name)) {
        return;
    }
    if level.has_waves() {
        begin_game(model, &level.key, Mode::NAIVE);
        // The other presets are not made for so dense a crowd.
        model.game.other_mode = Mode::TUNED;
    } else {
        begin_game(model, &level.key, model.start.mode);
    }
}

/// The same game again, in the present mode.
pub fn play_again(model: &mut Model) {
    let name = model.game.first_level().to_owned();
    begin_game(model, &name, model.game.sandbox.mode());
}

/// Only an old recording plays by old rules. A new game after it does not.
fn leave_old_rules(model: &mut Model) {
    if model.start.setup.pack.edition.version == limits::VERSION {
        return;
    }
    match reopen(&model.start.setup, limits::VERSION) {
        Ok(setup) => model.start.setup = setup,
        Err(problems) => return model.view.tell(News::warning(problems)),
    }
    model.game.begin(&Start { mode: model.game.sandbox.mode(), ..model.start.clone() });
}

/// It is made of inputs where it can be, so that a recording goes on.
fn begin_game(model: &mut Model, name: &str, mode: Mode) {
    leave_old_rules(model);
    let Some(level) = model.load_level(name) else { return };
    let Model { game, start, .. } = model;
    let Setup { pack, level: first, .. } = &game.sandbox.world.setup;
    // A trip from one map to another keeps the goal, unless one of them has waves.
    let gets_its_goal = first.has_waves() || level.has_waves();
    if first.key == level.key || (gets_its_goal && pack.find(name).is_some()) {
        game.apply(Input::Mode(mode));
        for command in new_game(&game.sandbox.world, name) {
            game.apply(command.into());
        }
    } else {
        let level = level.clone();
        start.setup = Setup { level, mobs: None, scope: Scope::Everyone, ..start.setup.clone() };
        game.begin(&Start { mode, ..start.clone() });
    }
    model.game.pace.run_normally();
    let has_goal = games::has_goal(&model.start.setup.pack, &level);
    model.purpose = if has_goal { Purpose::Game } else { Purpose::Sandbox };
    model.view.reset();
    model.weigh_load();
}

/// What begins a game on `level`, and undoes all that tools have done.
pub fn new_game(world: &World, level: &str) -> Vec<Command> {
    let Setup { level: first, mobs, .. } = &world.setup;
    let mut commands = vec![Command::Restart];
    if first.key != level {
        if mobs.is_some() {
            // The user's mob count was for the first map.
            commands.push(Command::Mobs(first.mobs));
        }
        commands.push(Command::Warp(level.to_owned()));
    }
    commands
}

/// A reset is made of inputs, so that a recording goes on.
pub fn reset(model: &mut Model) {
    if model.game.is_only_watching() {
        model.game.seek(Seek::To(0));
        model.game.pace.run_normally();
        return model.view.note("The replay starts again.");
    }
    if model.game.is_replaying() {
        return model.view.dialogs.open(Dialog::PlayOn);
    }
    if !model.confirm_loss(Departure::Reset) {
        return;
    }
    let Setup { pack, level: first, .. } = &model.game.sandbox.world.setup;
    let began_elsewhere = pack
        .preview(model.game.first_level())
        .is_ok_and(|level| level.key != first.key && games::has_goal(pack, &level));
    if model.game.sandbox.world.level.has_waves() || began_elsewhere {
        return play_again(model);
    }
    reset_view(model);
    // The mode goes first, since the guard weighs the first map under it.
    let mode_before = model.game.sandbox.mode();
    let Start { mode, settings, .. } = model.start;
    model.game.apply(Input::Mode(mode));
    model.game.apply(Input::Cache(settings.cache));
    if let Err(held) = model.game.request(Command::Restart) {
        model.game.apply(Input::Mode(mode_before));
        model.show_held(held);
        model.weigh_load();
    }
}

pub fn begin(model: &mut Model, scenario: &Scenario) {
    leave_old_rules(model);
    let Model { game, view, start, .. } = model;
    let pack = start.setup.pack.clone();
    let level = match pack.level(&scenario.level) {
        Ok(level) => level,
        Err(problems) => return view.tell(News::warning(problems)),
    };
    let setup =
        Setup { pack, level, seed: Scenario::SEED, mobs: scenario.mobs, scope: Scope::Everyone };
    let settings = scenario.settings(start.settings);
    game.begin(&Start { setup, mode: scenario.mode, settings, ..*start });
    game.replay = Replay::of(scenario.commands.iter().cloned());
    game.pace.run_normally();
    game.sandbox.listener = scenario.centre;

    view.reset();
    view.open.clear();
    view.hints.dismiss();
    view.focus = scenario.find_focus(&game.sandbox.world);

    model.purpose = Purpose::Scenario;
    model.weigh_load();
    if !model.view.dialogs.stops_game() {
        // One tick, so that the scene is set before a fork makes it stand still.
        model.game.tick();
        model.hover(None, true);
    }
}

pub fn return_to_start(model: &mut Model) {
    model.game.begin(&model.start);
    model.purpose = Purpose::Sandbox;
    reset_view(model);
    model.weigh_load();
}

fn reset_view(Model { game, view, .. }: &mut Model) {
    game.pace.run_normally();
    view.reset();
    view.note("Everything is as it began.");
}
