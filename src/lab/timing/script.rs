//! What happens in the world while it is timed.

use crate::content::{Level, Tick, ticks};
use crate::lab::Replay;
use crate::measure::Sample;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, State, World};

/// Mobs take this long to spread out and meet, and cost less until then.
const SPREAD_OUT: Tick = ticks(4.0);
/// By this tick every mob has started a walk.
const ROAMED: Tick = ticks(4.0);
/// By this tick the longest of those walks has ended.
const AT_REST: Tick = ticks(16.0);
/// How long the player takes to cross the spawner of the `article` level.
const CROSSING: Tick = ticks(4.0);

#[derive(Clone)]
pub enum Script {
    /// The level as it plays.
    Play,
    /// The same with these inputs.
    Replay(Replay),
    /// The target-search article's first scene: the mobs stand still.
    Rest,
    /// Its second scene: the player runs through them.
    Run,
}

impl Script {
    /// The race chooses the modes, so the replay's own switches are left out.
    pub fn of(replay: &Replay) -> Self {
        Self::Replay(replay.without_modes())
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Play | Self::Replay(_) => "in play",
            Self::Rest => "mobs at rest",
            Self::Run => "player running",
        }
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::Play => "The level as it plays, from four seconds after its start.",
            Self::Replay(_) => "Every tick of the replay. The mobs are those that it starts with.",
            Self::Rest => "The mobs have roamed and now stand still. The player is out of sight.",
            Self::Run => {
                "The player runs back and forth through the resting mobs. Those that see the \
                 player chase them."
            }
        }
    }

    /// A warning, if its ticks say nothing about most of this level.
    pub fn leaves_out(&self, level: &Level) -> Option<&'static str> {
        let is_replay = matches!(self, Self::Replay(_));
        (level.has_waves() && !is_replay).then_some(
            "The waves were not measured: these are only the level's first seconds. \
             Record a run, and give it with --replay.",
        )
    }

    /// The tick from which the scene matches its description, and can be timed.
    pub fn settled(&self) -> Tick {
        match self {
            Self::Play | Self::Replay(_) => SPREAD_OUT,
            Self::Rest => AT_REST,
            Self::Run => AT_REST + CROSSING / 2,
        }
    }

    pub fn step(&self, sandbox: &mut Sandbox) -> Sample {
        match self {
            Self::Play => sandbox.step(&[]),
            Self::Replay(replay) => sandbox.step(replay.at(sandbox.now())),
            Self::Rest => {
                keep_idle_mobs_asleep(&mut sandbox.world);
                sandbox.step(&[])
            }
            Self::Run => {
                keep_idle_mobs_asleep(&mut sandbox.world);
                sandbox.step(&run_back_and_forth(&sandbox.world))
            }
        }
    }
}

/// An idle mob usually walks again after a few seconds. Once all have roamed, it only wakes when it
/// sees an enemy.
fn keep_idle_mobs_asleep(world: &mut World) {
    if world.tick < ROAMED {
        return;
    }
    for slot in world.mobs.slots() {
        if world.mobs.mind[slot].state == State::Idle {
            world.mobs.wake_at[slot] = Tick::MAX;
        }
    }
}

/// At the start of each crossing, sends the player to the other side of the first spawner.
fn run_back_and_forth(world: &World) -> Vec<Input> {
    let mut inputs = Vec::new();
    if let Some(running_for) = world.tick.checked_sub(AT_REST)
        && running_for.is_multiple_of(CROSSING)
        && let Some(spawner) = world.level.spawners.first()
    {
        let left = spawner.at.step(-(spawner.radius as i16), 0);
        let right = spawner.at.step(spawner.radius as i16, 0);
        let crossings_done = running_for / CROSSING;
        if crossings_done == 0 {
            inputs.push(Command::Teleport(left.x, left.y).into());
        }
        let goal = if crossings_done.is_multiple_of(2) { right } else { left };
        inputs.push(Command::Walk(goal.x, goal.y).into());
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::techniques::mode::Mode;
    use crate::tests::scene::{game, level};

    #[derive(Debug, Default, PartialEq)]
    struct SceneActivity {
        most_walking: usize,
        most_seeing: usize,
        player_walking_ticks: usize,
    }

    /// Plays twenty seconds of the `article` level, after the script has settled.
    fn watch(script: &Script) -> SceneActivity {
        let mut game = game(&level("article", None), Mode::TUNED);
        let born = game.world.mobs.position.clone();
        for _ in 0..script.settled() {
            script.step(&mut game);
        }
        let moved = born.iter().zip(&game.world.mobs.position).filter(|(a, b)| a != b).count();
        assert!(moved > 80, "only {moved} of 120 have roamed");
        let mut activity = SceneActivity::default();
        for _ in 0..ticks(20.0) {
            script.step(&mut game);
            let mobs = &game.world.mobs;
            let walking = mobs.slots().skip(1).filter(|&slot| mobs.is_walking(slot)).count();
            activity.most_walking = activity.most_walking.max(walking);
            activity.most_seeing = activity.most_seeing.max(mobs.sees.iter().flatten().count());
            activity.player_walking_ticks += usize::from(mobs.is_walking(game.slot(0)));
        }
        activity
    }

    #[test]
    fn at_rest_nobody_walks_and_nobody_is_seen() {
        assert_eq!(watch(&Script::Rest), SceneActivity::default());
    }

    #[test]
    fn the_running_player_keeps_running_and_is_chased() {
        let activity = watch(&Script::Run);
        assert!(activity.most_walking > 30, "{activity:?}");
        assert!(activity.most_seeing > 30, "{activity:?}");
        assert!(activity.player_walking_ticks > 1100, "{activity:?}");
    }
}
