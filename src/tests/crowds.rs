//! How a crowd looks under today's spacing, beside that of version 2.

use super::old_rules::recorded;
use crate::content::{Point, ticks};
use crate::sandbox::Sandbox;

const WALL: usize = 20;

/// 400 harmless foes have marched at the player for so long, through a door if there is a wall.
fn after(seconds: f32, version: u32, has_wall: bool) -> Sandbox {
    let mut map = vec![".".repeat(50); 40];
    for (y, row) in map.iter_mut().enumerate() {
        if has_wall && !(19..=20).contains(&y) {
            row.replace_range(WALL..=WALL, "#");
        }
    }
    let level = format!(
        r#"Level(player: (10, 20), map: {map:?}, hostile: [("player", "foe")],
        species: {{"foe": (speed: 4, damage: 0, health: 1000000, view_distance: 0)}},
        waves: [(name: "One", seconds: 60,
            spawners: [(species: "foe", at: (36, 20), count: 400, radius: 10)])])"#
    );
    let mut game = recorded(version, &level);
    for _ in 0..ticks(seconds) {
        game.step(&[]);
    }
    game
}

fn foes(game: &Sandbox) -> Vec<Point> {
    game.world.mobs.position.iter().skip(1).copied().collect()
}

#[test]
fn as_many_pass_a_doorway() {
    let passed = |version| {
        let foes = foes(&after(30.0, version, true));
        foes.iter().filter(|foe| foe.x < WALL as f32).count()
    };
    let [before, today] = [2, 3].map(passed);
    assert!(today >= before && today > 300, "{before} and {today}");
}

#[test]
fn foes_surround_their_target_and_then_hardly_move() {
    let mut game = after(40.0, 3, false);
    let player = Point::new(10.5, 20.5);
    let before = foes(&game);
    for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
        let side = player + Point::new(x, y);
        assert!(before.iter().any(|foe| foe.distance_squared(side) < 0.5), "{side:?}");
    }
    game.step(&[]);
    let moved: f32 = before.iter().zip(foes(&game)).map(|(&old, new)| (new - old).length()).sum();
    // Half a pixel of the art.
    assert!(moved / 400.0 < 1.0 / 32.0, "{moved}");
}
