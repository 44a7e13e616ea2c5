//! What an event leaves on the screen for a moment. None of it is part of the game.

use super::{Layers, Shot};
use crate::app::gpu::Sprite;
use crate::content::{Animation, Area, Cue, Facing, Graphic, Point, SpeciesId, Tick, ticks};
use crate::pose;
use crate::sim::{Event, Id, World};

/// More than this at once would only hide the battle.
const MOST: usize = 300;
/// From the feet to where blows land.
const CHEST: Point = Point::new(0.0, 0.5);

#[derive(Default)]
pub struct Effects(Vec<Effect>);

#[derive(Clone, Copy)]
struct Effect {
    kind: Kind,
    at: Point,
    born: Tick,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Puff,
    Spark,
    Slash { towards: Point },
    Missile { species: SpeciesId, to: Point },
    Alert(Id),
    // These are text and lines, which the labels draw.
    Damage { amount: f32, to_player: bool, ambush: bool },
    Shockwave,
}

impl Kind {
    fn lifetime(self) -> Tick {
        ticks(match self {
            Self::Spark | Self::Slash { .. } | Self::Missile { .. } => 0.2,
            Self::Puff | Self::Shockwave => 0.4,
            Self::Alert(_) | Self::Damage { .. } => 0.9,
        })
    }
}

impl Effects {
    /// Takes up the events of the tick just played that happened in `visible`.
    pub fn observe(&mut self, world: &World, visible: Area) {
        let is_live =
            |effect: &Effect| world.tick.wrapping_sub(effect.born) < effect.kind.lifetime();
        self.0.retain(|effect| is_live(effect) && !world.changes.reset);
        let player = world.mobs.player().map_or(visible.centre(), |slot| world.mobs.position[slot]);
        for event in &world.events {
            let mut add = |kind: Kind, at: Point| {
                // The player's own fight keeps its effects, however large the battle round it.
                let room = if at.within(3.0, player) { 2 * MOST } else { MOST };
                if self.0.len() < room && visible.grown(2.0).contains(at) {
                    self.0.push(Effect { kind, at, born: world.tick });
                }
            };
            match *event {
                Event::Popped(at) | Event::Died { at, .. } | Event::Cue(Cue::Revive, at) => {
                    add(Kind::Puff, at)
                }
                Event::Attacked { attacker: Id::PLAYER, from, to, .. } => {
                    add(Kind::Slash { towards: (to - from).unit() }, from);
                }
                Event::Attacked { species, from, to, .. }
                    if world.level.species(species).missile.is_some() =>
                {
                    add(Kind::Missile { species, to }, from);
                }
                Event::Hurt { victim, at, damage, by_player, ambush } => {
                    add(Kind::Spark, at);
                    let to_player = victim == Id::PLAYER;
                    if to_player || by_player {
                        add(Kind::Damage { amount: damage, to_player, ambush }, at);
                    }
                }
                Event::Alerted(id) => add(Kind::Alert(id), player),
                Event::Cue(Cue::Shockwave, at) => add(Kind::Shockwave, at),
                _ => {}
            }
        }
    }

    /// Each with its place, and how much of its life has passed, from 0 to 1.
    pub fn live(&self, now: Tick, blend: f32) -> impl Iterator<Item = (Kind, Point, f32)> {
        self.0.iter().map(move |&Effect { kind, at, born }| {
            (
                kind,
                at,
                ((now.saturating_sub(born) as f32 + blend) / kind.lifetime() as f32).min(0.999),
            )
        })
    }

    pub(super) fn add_to(&self, layers: &mut Layers, shot: Shot) {
        let world = &shot.sandbox.world;
        layers.sky.extend(self.live(world.tick, shot.blend).filter_map(|(kind, at, age)| {
            let named = |name: &str| world.level.effects.get(name);
            let (graphic, centre, heading) = match kind {
                Kind::Puff => (named("fx.puff")?, at - CHEST, None),
                Kind::Spark => (named("fx.spark")?, at - CHEST, None),
                Kind::Slash { towards } => {
                    (named("fx.slash")?, at - CHEST + towards * 0.7, Some(towards))
                }
                Kind::Missile { species, to } => {
                    let missile = world.level.species(species).missile.as_ref()?;
                    (missile, at - CHEST + (to - at) * age, Some(to - at))
                }
                Kind::Alert(id) => {
                    let slot = world.mobs.find(id).filter(|&slot| world.mobs.is_alive(slot))?;
                    let height = world.species(slot).graphic.stature.y + 0.3 + (age * 3.0).min(0.3);
                    (
                        named("fx.alert")?,
                        pose::foot(world, slot, shot.blend) - Point::new(0.0, height),
                        None,
                    )
                }
                Kind::Damage { .. } | Kind::Shockwave => return None,
            };
            let mut sprite = centred(shot, graphic, age, centre);
            sprite.turn = heading.map_or(0.0, |heading| heading.y.atan2(heading.x));
            Some(sprite)
        }));
    }
}

/// An effect that plays over and over.
pub fn looping(shot: Shot, name: &str, centre: Point) -> Option<Sprite> {
    let world = &shot.sandbox.world;
    let graphic = world.level.effects.get(name)?;
    let frames = graphic.frames(Animation::Idle, Facing::East).len() as f32;
    let period = ticks(frames / graphic.fps).max(1);
    Some(centred(shot, graphic, (world.tick % period) as f32 / period as f32, centre))
}

/// The frame at `progress`, from 0 to just under 1.
fn centred(shot: Shot, graphic: &Graphic, progress: f32, centre: Point) -> Sprite {
    let frames = graphic.frames(Animation::Idle, Facing::East);
    let frame = frames[(progress * frames.len() as f32) as usize];
    let size =
        Point::new(frame.width as f32, frame.height as f32) * (1.0 / graphic.pixels_per_cell);
    Sprite::new(
        Area { corner: centre - size * 0.5, size },
        shot.atlas.locate(&graphic.image, frame),
    )
}
