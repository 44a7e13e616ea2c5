//! What happens in the world while a sweep times it.

use crate::content::{Tick, ticks};
use crate::lab::Replay;
use crate::measure::Sample;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, State, World};

/// Mobs take this long to spread out and meet, and cost less until then.
const SPREAD_OUT: Tick = ticks(2.0);
/// Every mob has set out on a stroll by then.
const ROAMED: Tick = ticks(4.0);
/// The longest of those strolls has ended by then.
const AT_REST: Tick = ticks(16.0);
/// How long the player takes to cross the article's spawner.
const CROSSING: Tick = ticks(4.0);

pub enum Script {
    /// The level as it plays, with these inputs.
    Play(Replay),
    /// The article's first scene.
    Rest,
    /// The article's second scene.
    Run,
}

impl Script {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Play(_) => "in play",
            Self::Rest => "mobs at rest",
            Self::Run => "player running",
        }
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::Play(_) => "The level as it plays, from two seconds after its start.",
            Self::Rest => "The mobs have roamed and now stand still. The player is out of sight.",
            Self::Run => {
                "The player runs to and fro through the resting mobs, and those that notice give \
                 chase."
            }
        }
    }

    /// The tick from which the scene is what it says.
    pub fn settled(&self) -> Tick {
        match self {
            Self::Play(_) => SPREAD_OUT,
            Self::Rest => AT_REST,
            Self::Run => AT_REST + CROSSING / 2,
        }
    }

    pub fn step(&self, sandbox: &mut Sandbox) -> Sample {
        if let Self::Play(replay) = self {
            return sandbox.step(replay.at(sandbox.now()));
        }
        if sandbox.now() >= ROAMED {
            prolong_pauses(&mut sandbox.world);
        }
        let inputs = if let Self::Run = self { to_and_fro(&sandbox.world) } else { None };
        sandbox.step(&inputs.unwrap_or_default())
    }
}

/// Left to itself a mob strolls again after a few seconds. Now only an enemy in sight wakes it.
fn prolong_pauses(world: &mut World) {
    for slot in world.mobs.slots().filter(|&slot| world.mobs.mind[slot].state == State::Idle) {
        world.mobs.wake[slot] = Tick::MAX;
    }
}

fn to_and_fro(world: &World) -> Option<Vec<Input>> {
    let since = world.tick.checked_sub(AT_REST).filter(|since| since.is_multiple_of(CROSSING))?;
    let spawner = world.level.spawners.first()?;
    let way = if (since / CROSSING).is_multiple_of(2) { 1 } else { -1 };
    let [from, to] = [-way, way].map(|side| spawner.at.step(side * spawner.radius as i16, 0));
    let start = (since == 0).then_some(Command::Teleport(from.x, from.y));
    Some(start.into_iter().chain([Command::Walk(to.x, to.y)]).map(Input::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::techniques::mode::Mode;
    use crate::tests::scene::{game, level};

    /// Over twenty seconds of the article's level: the most mobs that walk at once, the most that
    /// see someone, and how many ticks the player walks.
    fn watch(script: &Script) -> (usize, usize, usize) {
        let mut game = game(&level("article", None), Mode::TUNED);
        let born = game.world.mobs.position.clone();
        (0..script.settled()).for_each(|_| _ = script.step(&mut game));
        let moved = born.iter().zip(&game.world.mobs.position).filter(|(a, b)| a != b).count();
        assert!(moved > 100, "only {moved} of 120 have roamed");
        let mut most = (0, 0, 0);
        for _ in 0..ticks(20.0) {
            script.step(&mut game);
            let mobs = &game.world.mobs;
            let walking = mobs.slots().skip(1).filter(|&slot| mobs.is_walking(slot)).count();
            most.0 = most.0.max(walking);
            most.1 = most.1.max(mobs.sees.iter().flatten().count());
            most.2 += usize::from(mobs.is_walking(game.slot(0)));
        }
        most
    }

    #[test]
    fn at_rest_nobody_walks_and_nobody_is_seen() {
        assert_eq!(watch(&Script::Rest), (0, 0, 0));
    }

    #[test]
    fn the_running_player_keeps_running_and_is_chased() {
        let (walking, seeing, player_ticks) = watch(&Script::Run);
        assert!(
            walking > 30 && seeing > 30 && player_ticks > 1100,
            "{walking} {seeing} {player_ticks}"
        );
    }
}
