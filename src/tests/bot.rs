//! A player for the tests. It reads the bounty board, walks, hovers, attacks and hides, at a
//! newcomer's pace. It knows where foes stand, but learns a mob's name only from its label.

use crate::content::{Cell, Level, Point, Role, Spawner, Tick, ticks};
use crate::pose::Pose;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Id, Random, Slot, World};
use pathfinding::prelude::dijkstra;

/// The time between two decisions.
const REACTION: Tick = ticks(0.5);
/// The time to read a hint and find its place on the map.
const READING: Tick = ticks(6.0);
/// The time to put the cursor on a moving mob and read its name.
const POINTING: Tick = ticks(1.5);
/// How far the screen shows, in cells.
const SCREEN: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Never hides, and fights whoever attacks, to the death.
    Careless,
    /// Never hides, but walks round crowds and runs away when hurt.
    Fighter,
    /// As careful, and also hides when foes are near and strikes from stealth.
    Sneak,
}

pub struct Bot {
    style: Style,
    random: Random,
    busy_until: Tick,
    /// The bounties claimed when it last read the board.
    board_read: Option<usize>,
    /// The places that it will click on, last first.
    way: Vec<Cell>,
    /// Where it means to stand while it reads names.
    lookout: Option<Cell>,
    /// The mobs whose names it has read in this search.
    ruled_out: Vec<Id>,
    /// The cursor has just been put on a suspect.
    pointing: bool,
    quarry: Option<Id>,
    retreating: bool,
    /// Where it last was with no foe near.
    refuge: Cell,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            random: Random(1),
            busy_until: 0,
            board_read: None,
            way: Vec::new(),
            lookout: None,
            ruled_out: Vec::new(),
            pointing: false,
            quarry: None,
            retreating: false,
            refuge: Cell::default(),
        }
    }

    /// The inputs for the next tick.
    pub fn decide(&mut self, game: &Sandbox) -> Vec<Input> {
        let (world, me) = (&game.world, game.slot(0));
        if std::mem::take(&mut self.pointing) {
            self.read_label(game);
        }
        if !world.tick.is_multiple_of(REACTION) || !world.mobs.is_alive(me) {
            return Vec::new();
        }
        let mut inputs = Vec::from_iter(self.sneak(world, me).map(Input::Game));
        let health = world.mobs.mind[me].health / world.full_health(me);
        self.retreating =
            self.style != Style::Careless && health < if self.retreating { 0.9 } else { 0.4 };
        let here = world.mobs.position[me].cell();
        if !within(world, me, 8.0).any(|other| world.is_foe(other)) {
            self.refuge = here;
        }
        let input = if self.retreating {
            walk(world, me, if world.hero.sneaking { here } else { self.refuge })
        } else if let Some(attacker) = self.worth_fighting(world, me) {
            attack(world, attacker)
        } else if world.tick >= self.busy_until {
            self.hunt(world, me)
        } else {
            None
        };
        inputs.extend(input);
        inputs
    }

    fn read_label(&mut self, game: &Sandbox) {
        match game.labelled().map(|slot| (game.world.mobs.id[slot], game.world.bounty(slot))) {
            Some((id, Some(_))) => self.quarry = Some(id),
            Some((id, None)) => self.ruled_out.push(id),
            None => {}
        }
    }

    fn sneak(&self, world: &World, me: Slot) -> Option<Command> {
        let (hero, limit) = (&world.hero, world.level.stealth_limit.unwrap_or(Tick::MAX));
        let danger = within(world, me, 8.0).any(|other| world.is_foe(other));
        let has_breath = hero.sneaking || hero.stealth_spent < limit * 3 / 4;
        let hide = self.style == Style::Sneak && danger && has_breath;
        (hide != hero.sneaking).then_some(Command::Stealth(hide))
    }

    /// The nearest mob that is after the player. Only the careless stop for one on their way.
    fn worth_fighting(&self, world: &World, me: Slot) -> Option<Slot> {
        let has_arrived = match self.quarry.and_then(|id| world.mobs.find(id)) {
            Some(quarry) => (2.0..10.0).contains(&apart(world, me, quarry)),
            None => self.lookout.is_some_and(|at| world.mobs.position[me].within(5.0, at.centre())),
        };
        if self.style != Style::Careless && !has_arrived {
            return None;
        }
        let after_me = |&other: &Slot| world.mobs.mind[other].target == Some(me);
        let attackers = within(world, me, 5.5).filter(after_me).filter(|_| !world.hero.sneaking);
        attackers.min_by_key(|&other| apart(world, me, other).to_bits())
    }

    fn hunt(&mut self, world: &World, me: Slot) -> Option<Input> {
        let claimed = world.quest.progress().0;
        if self.board_read.replace(claimed) != Some(claimed) {
            (self.busy_until, self.lookout, self.quarry) = (world.tick + READING, None, None);
            return None;
        }
        let here = world.mobs.position[me];
        let Some(hint) = wanted(world, &world.level).next() else {
            let leads_on =
                |to: &str| wanted(world, &world.setup.pack.level(to).unwrap()).next().is_some();
            let portal = world.level.portals.iter().find(|portal| leads_on(&portal.to))?;
            return self.travel(world, me, portal.at);
        };
        if let Some(quarry) = self.quarry.and_then(|id| world.mobs.find(id)) {
            return attack(world, quarry);
        }
        let lookout = *self.lookout.get_or_insert_with(|| lookout(world, me, hint));
        if !here.within(3.0, lookout.centre()) {
            return self.travel(world, me, lookout);
        }
        self.point_at_a_suspect(world, me, hint)
    }

    fn travel(&mut self, world: &World, me: Slot, to: Cell) -> Option<Input> {
        let here = world.mobs.position[me];
        let within = |distance: f32, cell: &Cell| here.within(distance, cell.centre());
        if self.style == Style::Careless {
            return walk(world, me, to);
        } else if self.way.first() != Some(&to) || !within(12.0, self.way.last()?) {
            self.way = detour(world, here.cell(), to);
        }
        while self.way.pop_if(|next| *next != to && within(3.0, next)).is_some() {}
        walk(world, me, *self.way.last()?)
    }

    /// Any mob at the hint's place that looks like the bounty, and whose name it has not read.
    fn point_at_a_suspect(&mut self, world: &World, me: Slot, hint: &Spawner) -> Option<Input> {
        let suspects = Vec::from_iter(within(world, me, 2.0 * SCREEN).filter(|&other| {
            world.mobs.species[other] == hint.species
                && world.mobs.position[other].within(hint.radius + 6.0, hint.at.centre())
                && !self.ruled_out.contains(&world.mobs.id[other])
        }));
        let Some(&suspect) = self.random.pick(&suspects) else {
            self.ruled_out.clear();
            return None;
        };
        (self.pointing, self.busy_until) = (true, world.tick + POINTING);
        Some(Input::Cursor(Some(self.aim_at(Pose::of(world, suspect, 1.0)))))
    }

    /// A pixel that shows, since a ring has none in its middle.
    fn aim_at(&mut self, pose: Pose) -> Point {
        let (bitmap, middle) = (pose.graphic.image.decode(), pose.area.centre());
        let shows =
            |&spot: &Point| pose.texel_at(spot).is_some_and(|(x, y)| bitmap.get(x, y)[3] > 0);
        let spot = (0..50).map(|_| middle + self.random.in_disc(0.5)).find(shows).unwrap_or(middle);
        // Two decimals keep a recording readable.
        Point::new((spot.x * 100.0).round() / 100.0, (spot.y * 100.0).round() / 100.0)
    }
}

/// The spawners of a level's bounties that are still at large.
fn wanted<'a>(world: &'a World, level: &'a Level) -> impl Iterator<Item = &'a Spawner> {
    level.spawners.iter().filter(move |spawner| {
        matches!(spawner.role, Role::Bounty(index) if !world.quest.is_claimed(level, index))
    })
}

/// For each cell of the map, the foes that are near enough to notice someone there.
fn crowding(world: &World) -> impl Fn(Cell) -> u32 {
    let mut counts = vec![0; world.map.tiles.len()];
    for foe in world.mobs.slots().filter(|&other| world.is_foe(other)) {
        let at = world.mobs.position[foe];
        let square = (-7..=7).flat_map(|dx| (-7..=7).map(move |dy| at.cell().step(dx, dy)));
        let near = square.filter(|cell| cell.centre().within(7.0, at));
        near.filter_map(|cell| world.map.index(cell)).for_each(|index| counts[index] += 1);
    }
    move |cell| world.map.index(cell).map_or(0, |index| counts[index])
}

/// The nearest of the quietest cells from which the place of a hint is on the screen.
fn lookout(world: &World, me: Slot, hint: &Spawner) -> Cell {
    let (cells, crowding) = (world.map.reachable(world.mobs.position[me].cell()), crowding(world));
    let in_sight = cells.filter(|cell| cell.centre().within(SCREEN, hint.at.centre()));
    in_sight.min_by_key(|&cell| crowding(cell)).unwrap()
}

/// Places to click on, last first, that lead round the crowds where there is a way.
fn detour(world: &World, from: Cell, to: Cell) -> Vec<Cell> {
    let crowding = crowding(world);
    let is_portal = |cell| world.level.portals.iter().any(|portal| portal.at == cell);
    let onwards = |cell: &Cell| {
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.step(dx, dy));
        let open = steps
            .into_iter()
            .filter(|&next| world.map.is_open(next) && (next == from || !is_portal(next)));
        open.map(|next| (next, 2 + crowding(next)))
    };
    let (cells, _) = dijkstra(&to, onwards, |&cell| cell == from).unwrap();
    cells.into_iter().step_by(8).collect()
}

fn apart(world: &World, a: Slot, b: Slot) -> f32 {
    world.mobs.position[a].distance_squared(world.mobs.position[b]).sqrt()
}

/// The living within `distance` of the player.
fn within(world: &World, me: Slot, distance: f32) -> impl Iterator<Item = Slot> {
    let others = world.mobs.slots().filter(move |&other| other != me && world.mobs.is_alive(other));
    others.filter(move |&other| apart(world, me, other) <= distance)
}

/// Nothing if the player is there, or on the way.
fn walk(world: &World, me: Slot, to: Cell) -> Option<Input> {
    let heading_for = world.mobs.mind[me].goal.unwrap_or(world.mobs.position[me].cell());
    (heading_for != to || world.hero.prey.is_some()).then(|| Command::Walk(to.x, to.y).into())
}

fn attack(world: &World, foe: Slot) -> Option<Input> {
    let id = world.mobs.id[foe];
    (world.hero.prey != Some(id)).then(|| Command::Attack(id.0).into())
}
