//! Finds the first thing in which a game differs from the naive one, and says what caused it.

use super::fault::{DifferentField, Mistake};
use crate::content::Cell;
use crate::measure::{Counter, Sample};
use crate::pose::{self, Pose};
use crate::sandbox::Sandbox;
use crate::sim::{Id, MAX_STEPS, Slot, Steps, World};

/// In the order of a tick's stages, because a wrong route also moves a mob, and changes what it sees.
pub fn first_difference(naive: &Sandbox, other: &Sandbox) -> Option<Mistake> {
    let slots = || naive.world.mobs.slots().take(other.world.mobs.len());
    slots()
        .find_map(|slot| route_difference(naive, other, slot))
        .or_else(|| slots().find_map(|slot| sight_difference(&naive.world, &other.world, slot)))
        .or_else(|| slots().find_map(|slot| mob_difference(&naive.world, &other.world, slot)))
        .or_else(|| world_difference(&naive.world, &other.world))
        .or_else(|| hover_difference(naive, other))
}

/// The game cannot see a cache, so its limit is checked through the counters of one tick.
pub fn cache_mistake(naive: &Sample, other: &Sample, capacity: usize) -> Option<Mistake> {
    let held = other.counters[Counter::CacheEntries];
    if held > capacity as u64 {
        return Some(Mistake::new(format!(
            "It holds {held} masks, and the last call of `resize` allowed {capacity}. Drop a mask \
             before you load one too many, and when the limit falls."
        )));
    }
    if other.counters[Counter::CacheForced] > 0 && held < capacity as u64 {
        return Some(Mistake::new(format!(
            "It has evicted a mask that this map needs, but holds only {held} of the {capacity} \
             that it may. Evict no more than you must."
        )));
    }
    let sources = [Counter::Readbacks, Counter::CacheHits, Counter::CacheLoads];
    let has_source = sources.iter().any(|&source| other.counters[source] > 0);
    (naive.counters[Counter::Readbacks] > 0 && !has_source).then(|| {
        Mistake::new(
            "`is_hit` answered for a graphic without its mask, and without asking the GPU.",
        )
    })
}

fn route_difference(naive: &Sandbox, other: &Sandbox, slot: Slot) -> Option<Mistake> {
    let (right, yours) = (Walk::of(naive, slot), Walk::of(other, slot));
    if right == yours {
        return None;
    }
    let [right_cells, mut your_cells] = [&right, &yours].map(Walk::cells);
    // The game stops a walker whose first step is not next to it. The rest is still there.
    let was_refused = your_cells.is_empty() && !other.stored_steps(slot).is_empty();
    if was_refused {
        your_cells = other.stored_steps(slot).to_vec();
    }
    let refusal = if was_refused { "(a step that it cannot take), then " } else { "" };
    let walker = name(&naive.world, slot);
    let at = cell_text(&naive.world.mobs.position[slot].cell());
    let [under_naive, under_mode] = [&right_cells, &your_cells].map(|cells| route_text(cells));
    let cause = if right_cells == your_cells {
        format!("`plan` returned a wrong `Plan` for {walker}. Return the one from `astar::search`.")
    } else {
        format!(
            "The route of {walker}, at {at}, is wrong. {}\n  right: {under_naive}\n  yours: {refusal}{under_mode}",
            route_clue(&right_cells, &your_cells)
        )
    };
    let field = Some(Box::new(DifferentField { name: "route", under_naive, under_mode }));
    Some(Mistake { field, mobs: vec![naive.world.mobs.id[slot]], ..Mistake::new(cause) })
}

#[derive(PartialEq)]
struct Walk {
    goal: Option<Cell>,
    /// The step in progress.
    step: Option<Cell>,
    rest: Steps,
}

impl Walk {
    fn of(game: &Sandbox, slot: Slot) -> Self {
        let mobs = &game.world.mobs;
        let step = mobs.is_walking(slot).then(|| mobs.motion[slot].to.cell());
        Self { goal: mobs.mind[slot].goal, step, rest: game.route(slot) }
    }

    fn cells(&self) -> Vec<Cell> {
        self.step.iter().chain(&self.rest).copied().collect()
    }
}

fn route_clue(right: &[Cell], yours: &[Cell]) -> String {
    if yours.is_empty() {
        "It has no steps. Is an index left over from an earlier route, or a cell from an earlier search?".to_owned()
    } else if right.starts_with(yours) {
        "It ends too soon.".to_owned()
    } else if yours.starts_with(right) {
        "It goes on after its end. Are steps left over from an older route?".to_owned()
    } else if right.len() > 1 && yours.last() == right.first() {
        "It is backwards.".to_owned()
    } else if right.ends_with(yours) {
        "Its first steps are missing. Is an index left over from an earlier route?".to_owned()
    } else if right.len() == MAX_STEPS {
        format!("Of a long route, keep the first {MAX_STEPS} steps.")
    } else {
        "Is something left over from an earlier search, or an earlier route?".to_owned()
    }
}

fn route_text(cells: &[Cell]) -> String {
    let cells: Vec<String> = cells.iter().map(cell_text).collect();
    if cells.is_empty() { "no steps".to_owned() } else { cells.join(" ") }
}

fn cell_text(cell: &Cell) -> String {
    format!("({},{})", cell.x, cell.y)
}

fn sight_difference(naive: &World, other: &World, slot: Slot) -> Option<Mistake> {
    let (right, yours) = (naive.mobs.sees[slot], other.mobs.sees[slot]);
    if right == yours {
        return None;
    }
    let [under_naive, under_mode] = [right, yours]
        .map(|seen| text_or_none(seen.and_then(|seen| Some(naive.mobs.id.get(seen.index())?.0))));
    let mut mobs = vec![naive.mobs.id[slot]];
    let cause = match right {
        Some(missed) => {
            mobs.push(naive.mobs.id[missed]);
            let [here, there] = [slot, missed].map(|slot| naive.mobs.position[slot]);
            format!(
                "For {}, at ({:.2}, {:.2}), you did not offer {}, at ({:.2}, {:.2}). It is {:.2} \
                 cells away, and the range is {:.2}.",
                name(naive, slot),
                here.x,
                here.y,
                name(naive, missed),
                there.x,
                there.y,
                here.distance_squared(there).sqrt(),
                naive.scene().range(slot)
            )
        }
        None => "A mob still sees an old target. Call `sight.gaze` in every tick.".to_owned(),
    };
    let field = Some(Box::new(DifferentField { name: "sees", under_naive, under_mode }));
    Some(Mistake { field, mobs, ..Mistake::new(cause) })
}

fn mob_difference(naive: &World, other: &World, slot: Slot) -> Option<Mistake> {
    let mut pairs = naive.entity_fields(slot).into_iter().zip(other.entity_fields(slot));
    let ((field, right), (_, yours)) = pairs.find(|(right, yours)| right != yours)?;
    let cause = format!("The game has changed the `{field}` of {}.", name(naive, slot));
    let [under_naive, under_mode] = [right, yours].map(text_or_none);
    let field = Some(Box::new(DifferentField { name: field, under_naive, under_mode }));
    Some(Mistake { field, mobs: vec![naive.mobs.id[slot]], ..Mistake::new(cause) })
}

fn world_difference(naive: &World, other: &World) -> Option<Mistake> {
    let mut pairs = naive.fields().into_iter().zip(other.fields());
    let ((name, right), (_, yours)) = pairs.find(|(right, yours)| right != yours)?;
    let [under_naive, under_mode] = [right, yours].map(|value| value.to_string());
    let field = Some(Box::new(DifferentField { name, under_naive, under_mode }));
    Some(Mistake { field, ..Mistake::new(format!("The game has changed the world's `{name}`.")) })
}

fn hover_difference(naive: &Sandbox, other: &Sandbox) -> Option<Mistake> {
    if naive.hovered == other.hovered {
        return None;
    }
    // The mobs are asked from the top down, so the answers first differed for the upper one.
    let world = &naive.world;
    let both = [naive.hovered, other.hovered].into_iter().filter_map(|id| world.mobs.find(id?));
    let slot = both.max_by_key(|&slot| (pose::depth(Pose::of(world, slot, 1.0).foot), slot))?;
    let id = world.mobs.id[slot];
    let pose = Pose::of(world, slot, 1.0);
    let (x, y) = pose.texel_at(naive.cursor?)?;
    let truth = if pose.graphic.blank {
        "false, but the graphic is blank, so all of its rectangle counts"
    } else if naive.hovered == Some(id) {
        "false, but that pixel is opaque"
    } else {
        "true, but that pixel is transparent"
    };
    let cause =
        format!("For pixel ({x}, {y}) of {}, `is_hit` returned {truth}.", name(world, slot));
    let [under_naive, under_mode] =
        [naive, other].map(|game| text_or_none(game.hovered.map(|Id(id)| id)));
    let field = Some(Box::new(DifferentField { name: "hover", under_naive, under_mode }));
    Some(Mistake { field, mobs: vec![id], ..Mistake::new(cause) })
}

fn name(world: &World, slot: Slot) -> String {
    let kind = if world.mobs.is_player(slot) { "player" } else { &world.species(slot).name };
    format!("the {kind} in slot {}", slot.index())
}

fn text_or_none(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => "none".to_owned(),
    }
}
