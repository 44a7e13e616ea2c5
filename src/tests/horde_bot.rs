//! A bot that plays a run of waves. It decides four times a second, and uses only the commands that
//! a person has. It knows where every foe stands, and which one is the champion.

use crate::content::{Cell, Point, Power, Tick, ticks};
use crate::sim::{Command, Slot, World};
use strum::IntoEnumIterator;

const REACTION: Tick = ticks(0.25);
/// It judges a direction by the foes around the place that lies this many cells ahead.
const LOOK_AHEAD: f32 = 4.0;
/// It stands and fights while it has more than this share of its health.
const STEADY_HEALTH: f32 = 0.8;
/// It hunts a champion while it has more than this share of its health.
const BOLD_HEALTH: f32 = 0.6;
/// Below this share of its health, it uses a power to get a rest.
const REST_HEALTH: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HordeStyle {
    /// Does nothing at all.
    Still,
    /// Buys whatever is cheapest, walks at the nearest foe, and uses only the shockwave.
    Careless,
    /// Keeps out of the crowd, rests when hurt, and hunts the champions.
    Good,
    /// As good, but buys only this upgrade.
    Only(Power),
}

pub fn decide(style: HordeStyle, world: &World) -> Vec<Command> {
    let me = world.mobs.player().unwrap();
    if style == HordeStyle::Still || !world.tick.is_multiple_of(REACTION) {
        return Vec::new();
    }
    let foes: Vec<Slot> = world.mobs.slots().filter(|&slot| world.is_player_enemy(slot)).collect();
    let bot = HordeBot { style, world, me, here: world.mobs.position[me], foes };
    let choices = if style == HordeStyle::Careless {
        [bot.buy(), bot.shockwave(), bot.charge()]
    } else {
        [bot.buy(), bot.rest().or(bot.shockwave()), bot.hunt().unwrap_or_else(|| bot.dodge())]
    };
    choices.into_iter().flatten().collect()
}

struct HordeBot<'a> {
    style: HordeStyle,
    world: &'a World,
    me: Slot,
    here: Point,
    foes: Vec<Slot>,
}

impl HordeBot<'_> {
    fn buy(&self) -> Option<Command> {
        let wants = |&power: &Power| match self.style {
            HordeStyle::Only(only) => power == only,
            _ => true,
        };
        let powers = Power::iter().filter(wants);
        let offers = powers.filter_map(|power| Some((self.world.check_buy(power).ok()?, power)));
        offers.min().map(|(_, power)| Command::Buy(power))
    }

    fn health(&self) -> f32 {
        self.world.mobs.mind[self.me].health / self.world.full_health(self.me)
    }

    fn foes_within(&self, radius: f32, centre: Point) -> usize {
        let is_near = |&&foe: &&Slot| self.world.mobs.position[foe].within(radius, centre);
        self.foes.iter().filter(is_near).count()
    }

    fn is_safe(&self) -> bool {
        let is_walled_in = self.world.map.reachable(self.here.cell()).nth(50).is_none();
        self.world.player.sneaking || self.world.lure.is_some() || is_walled_in
    }

    fn shockwave(&self) -> Option<Command> {
        let rank = self.world.check_use(Power::Shockwave).ok()?;
        let is_worth_it = self.foes_within(rank.radius * 0.6, self.here) >= 6;
        (is_worth_it && !self.world.player.sneaking).then_some(Command::Use(Power::Shockwave))
    }

    fn rest(&self) -> Option<Command> {
        if self.health() > REST_HEALTH || self.foes_within(6.0, self.here) == 0 || self.is_safe() {
            return None;
        }
        for power in [Power::Walls, Power::Lure] {
            if self.world.check_use(power).is_ok() {
                return Some(Command::Use(power));
            }
        }
        (self.world.player.stealth_spent == 0).then_some(Command::Stealth(true))
    }

    fn charge(&self) -> Option<Command> {
        let is_foe = |slot| {
            self.world.is_player_enemy(slot)
                && self.world.mobs.position[slot].within(12.0, self.here)
        };
        self.attack(self.world.mobs.nearest(self.here, is_foe)?)
    }

    fn attack(&self, foe: Slot) -> Option<Command> {
        let id = self.world.mobs.id[foe];
        (self.world.player.attack_target != Some(id)).then_some(Command::Attack(id.0))
    }

    /// `None` if it is no time to hunt, and `Some(None)` if it is already on its way.
    fn hunt(&self) -> Option<Option<Command>> {
        let champion = *self.foes.iter().find(|&&foe| self.world.bounty(foe).is_some())?;
        let is_on_its_way = self.world.player.attack_target.is_some();
        let needed = if is_on_its_way { REST_HEALTH } else { BOLD_HEALTH };
        (self.health() > needed).then(|| self.attack(champion))
    }

    /// Stays while it is well, or nothing hurts it. Otherwise it walks to where the fewest foes are.
    fn dodge(&self) -> Option<Command> {
        let world = self.world;
        let hurt_at = world.mobs.mind[self.me].hurt_at.tick();
        let was_just_hurt = hurt_at.is_some_and(|tick| world.tick < tick + ticks(1.0));
        let mut goal = self.here.cell();
        if was_just_hurt && self.health() < STEADY_HEALTH && !self.is_safe() {
            goal = self.places_ahead().min_by_key(|&cell| self.danger_at(cell))?;
        } else if world.player.attack_target.is_none() {
            return None;
        }
        Some(Command::Walk(goal.x, goal.y))
    }

    fn places_ahead(&self) -> impl Iterator<Item = Cell> {
        let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let place = |(x, y): (i16, i16)| {
            (self.here + Point::new(x.into(), y.into()).unit() * LOOK_AHEAD).cell()
        };
        directions.into_iter().map(place).filter(|&cell| self.world.map.is_open(cell))
    }

    /// The edge of the map is a trap, so nearer the middle is a little better.
    fn danger_at(&self, cell: Cell) -> usize {
        let from_middle = (cell.centre() - self.world.map.area().centre()).length();
        self.foes_within(LOOK_AHEAD, cell.centre()) + (from_middle / 4.0) as usize
    }
}
