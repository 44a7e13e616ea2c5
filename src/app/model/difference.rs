//! "See the difference": a crowd that makes the game stutter, and the way back from it.
//! Both trips are made of inputs, so the score stays and a recording goes on.

use super::{Departure, Dialog, Model, Stutter, restart};
use crate::app::game::{Game, News};
use crate::content::Cell;
use crate::sandbox::Input;
use crate::sim::{Command, Scope, Setup, World};
use crate::techniques::mode::Mode;

impl Model {
    /// The two halves of the mode switch, which are also the two budget bars.
    pub fn modes_on_switch(&self) -> [Mode; 2] {
        match self.view.dialogs.stutter() {
            Some(Stutter::Garbage) => [Mode::MANAGED, Mode::OPTIMIZED],
            _ => [Mode::NAIVE, self.game.other_mode],
        }
    }
}

pub fn begin(model: &mut Model, stutter: Stutter) {
    if !model.confirm_loss(Departure::SeeDifference) {
        return;
    }
    let Model { game, view, .. } = model;
    let setup = &game.sandbox.world.setup;
    let level = match setup.pack.level(stutter.level()) {
        Ok(level) => level,
        Err(problems) => return view.tell(News::warning(problems)),
    };
    let setup = Setup { level, scope: Scope::Everyone, ..setup.clone() };
    let mobs = stutter.crowd(&setup, game.sandbox.settings());
    let way_back = view.dialogs.take_way_back().unwrap_or_else(|| way_back(game));

    for command in [
        // A map begins with the old one's proportion of mobs, so that is set to none first.
        Command::Mobs(0),
        Command::Warp(stutter.level().to_owned()),
        Command::Mobs(mobs),
        Command::Scope(Scope::Everyone),
        Command::SpawnerDistance(None),
        Command::Watch(true),
    ] {
        game.apply(command.into());
    }
    game.detours.push(game.sandbox.now());
    game.apply(Input::Mode(stutter.mode()));
    game.other_mode = Mode::OPTIMIZED;
    game.pace.run_normally();
    view.reset();
    view.camera.hold(stutter.framing());
    view.dialogs.open(Dialog::Difference { stutter, way_back });
}

pub fn end(model: &mut Model) {
    let Some(way_back) = model.view.dialogs.take_way_back() else { return };
    for input in way_back {
        model.game.apply(input);
    }
    model.game.detours.push(model.game.sandbox.now());
    model.view.camera.reset();
    model.weigh_load();
}

/// What brings the game back to its present map, place, rules and mode. A run begins again.
fn way_back(game: &Game) -> Vec<Input> {
    let world = &game.sandbox.world;
    let commands = if world.level.has_waves() {
        restart::new_game(world, &world.level.key)
    } else {
        return_to_place(world)
    };
    let mut inputs: Vec<Input> = commands.into_iter().map(Input::from).collect();
    inputs.push(Input::Mode(game.other_mode));
    inputs.push(Input::Mode(game.sandbox.mode()));
    inputs
}

fn return_to_place(world: &World) -> Vec<Command> {
    let mut commands = vec![
        Command::Mobs(0),
        Command::Warp(world.level.key.clone()),
        Command::Mobs(world.mobs_on(&world.level)),
        Command::Scope(world.scope),
        Command::SpawnerDistance(world.spawner_distance),
        Command::Watch(world.player.watching),
    ];
    if let Some(player) = world.mobs.player() {
        let Cell { x, y } = world.mobs.position[player].cell();
        commands.push(Command::Teleport(x, y));
    }
    commands
}
