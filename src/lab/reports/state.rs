//! The world as JSON, for `--state`.

use crate::pose::Pose;
use crate::sim::{Id, Slot, Status, World};
use serde_json::{Value, json};

/// Each entity is on a line of its own, so that two states are easy to compare with `diff`.
pub fn state(world: &World) -> String {
    let level = &world.level;
    let hostile: Value = world
        .hostile_pairs()
        .into_iter()
        .map(|(a, b)| json!([level.faction(a), level.faction(b)]))
        .collect();
    let entities: Vec<String> =
        world.mobs.slots().map(|slot| entity(world, slot).to_string()).collect();
    let entities = entities.join(",\n");
    format!("{{\"hostile\": {hostile}, \"entities\": [\n{entities}\n]}}\n")
}

fn entity(world: &World, slot: Slot) -> Value {
    let mobs = &world.mobs;
    let species = world.species(slot);
    let pose = Pose::of(world, slot, 1.0);
    let facing = mobs.facing[slot].vector();
    json!({
        "id": mobs.id[slot],
        "player": mobs.id[slot] == Id::PLAYER,
        "species": species.key,
        "name": world.name(slot),
        "faction": world.level.faction(species.faction),
        "x": mobs.position[slot].x,
        "y": mobs.position[slot].y,
        "facing": [facing.x, facing.y],
        "alive": mobs.is_alive(slot),
        "stealth": mobs.status[slot] == Status::Hidden,
        "health": mobs.mind[slot].health,
        "bounty": world.bounty(slot).is_some(),
        "view_distance": species.eyes.view_distance,
        "view_angle": species.eyes.view_angle,
        "auto_aggro": species.eyes.auto_aggro,
        "sees": mobs.sees[slot].map(|seen| mobs.id[seen]),
        "rect": [pose.area.corner.x, pose.area.corner.y, pose.area.size.x, pose.area.size.y],
        "mirrored": pose.mirrored,
    })
}
