//! What an event leaves on the screen for a moment. None of it is part of the game.

use super::shot::{Shot, SpriteLists};
use crate::app::platform::gpu::Sprite;
use crate::content::{Animation, Area, Cue, Facing, Graphic, Point, SpeciesId, Tick, ticks};
use crate::pose;
use crate::sim::{Event, Id, Slot, World};
use std::f32::consts::TAU;

// More than these at once would only hide the battle.
const MOST_OF_OTHERS: usize = 200;
const MOST_OF_PLAYER: usize = 500;
const MOST_ALERTS: usize = 8;
/// If the player hits more mobs than this at once, only a bounty's damage is written out.
const MOST_NUMBERS: usize = 3;
/// From the feet to where blows land.
const CHEST: Point = Point::new(0.0, 0.5);
/// How far and how high a body flies, in cells.
const FLIGHT: f32 = 4.0;
const FLIGHT_HEIGHT: f32 = 1.5;
const TRIUMPH_STARS: u32 = 16;

/// The player's own fight keeps its effects, however large the battle around it.
#[derive(Default)]
pub struct Effects {
    of_others: Vec<Effect>,
    of_player: Vec<Effect>,
}

#[derive(Clone, Copy)]
pub struct Effect {
    pub kind: EffectKind,
    pub at: Point,
    born: Tick,
}

#[derive(Clone, Copy)]
pub enum EffectKind {
    Puff,
    Spark,
    Missile {
        species: SpeciesId,
        to: Point,
    },
    Alert(Id),
    /// A foe that the player has killed flies away.
    Body {
        species: SpeciesId,
        flight: Point,
    },
    Star {
        flight: Point,
    },
    // These are text and lines, which the labels draw.
    Swing {
        towards: Point,
        reach: f32,
    },
    Damage {
        amount: f32,
        to_player: bool,
        ambush: bool,
    },
    /// How many foes one blow has killed.
    Tally(u32),
    Shockwave {
        radius: f32,
    },
    Triumph,
}

impl Effects {
    /// Takes up the events of the tick just played that happened in `visible`.
    pub fn observe(&mut self, world: &World, visible: Area) {
        for effects in [&mut self.of_others, &mut self.of_player] {
            effects.retain(|effect| effect.is_live(world.tick) && !world.changes.reset);
        }
        self.observe_others(world, visible);
        if let Some(player) = world.mobs.player() {
            self.observe_player(world, player);
        }
    }

    fn observe_others(&mut self, world: &World, visible: Area) {
        let is_alert = |effect: &&Effect| matches!(effect.kind, EffectKind::Alert(_));
        let mut alerts = self.of_others.iter().filter(is_alert).count();
        for event in &world.events {
            let (kind, at) = match *event {
                Event::SpawnedOrDespawned(at) | Event::Died { at, .. } => (EffectKind::Puff, at),
                Event::Attacked { species, from, to, .. }
                    if world.level.species(species).missile.is_some() =>
                {
                    (EffectKind::Missile { species, to }, from)
                }
                Event::Hurt { at, by_player: false, .. } => (EffectKind::Spark, at),
                // Every mob of a wave is after the player, so that is no news.
                Event::Alerted(id) if !world.level.has_waves() && alerts < MOST_ALERTS => {
                    alerts += 1;
                    (EffectKind::Alert(id), visible.centre())
                }
                _ => continue,
            };
            if self.of_others.len() < MOST_OF_OTHERS && visible.grown(2.0).contains(at) {
                self.of_others.push(Effect { kind, at, born: world.tick });
            }
        }
    }

    fn observe_player(&mut self, world: &World, player: Slot) {
        let here = world.mobs.position[player];
        let is_hit = |event: &&Event| matches!(event, Event::Hurt { by_player: true, .. });
        let has_few_hits = world.events.iter().filter(is_hit).count() <= MOST_NUMBERS;
        let mut kills = 0;
        let mut sum_of_places = Point::default();
        let mut add = |kind: EffectKind, at: Point| {
            let is_one_of_many = matches!(kind, EffectKind::Body { .. } | EffectKind::Spark);
            if !is_one_of_many || self.of_player.len() < MOST_OF_PLAYER {
                self.of_player.push(Effect { kind, at, born: world.tick });
            }
        };
        for event in &world.events {
            match *event {
                Event::Attacked { attacker: Id::PLAYER, from, to, .. } => {
                    let reach = world.player_reach(player);
                    add(EffectKind::Swing { towards: (to - from).unit(), reach }, from);
                }
                Event::Hurt { victim: Id::PLAYER, at, damage, .. } => {
                    add(EffectKind::Damage { amount: damage, to_player: true, ambush: false }, at);
                }
                Event::Hurt { victim, at, damage, by_player: true, ambush } => {
                    let Some(slot) = world.mobs.find(victim) else { continue };
                    if world.mobs.is_alive(slot) {
                        add(EffectKind::Spark, at);
                    } else {
                        kills += 1;
                        sum_of_places = sum_of_places + at;
                        // The id varies the distance, so that a crowd flies apart.
                        let distance = FLIGHT * (0.5 + (victim.0 % 8) as f32 / 8.0);
                        let flight = (at - here).unit() * distance;
                        add(EffectKind::Body { species: world.mobs.species[slot], flight }, at);
                    }
                    if (has_few_hits && !world.level.has_waves()) || world.bounty(slot).is_some() {
                        add(EffectKind::Damage { amount: damage, to_player: false, ambush }, at);
                    }
                }
                Event::Claimed { at, .. } => {
                    add(EffectKind::Triumph, at);
                    for star in 0..TRIUMPH_STARS {
                        let (y, x) = (TAU * star as f32 / TRIUMPH_STARS as f32).sin_cos();
                        add(EffectKind::Star { flight: Point::new(x, y) * FLIGHT }, at);
                    }
                }
                Event::Cue(Cue::Revive, at) => add(EffectKind::Puff, at),
                Event::Shockwave { at, radius } => add(EffectKind::Shockwave { radius }, at),
                _ => {}
            }
        }
        if kills > 0 && world.level.has_waves() {
            // Beyond the swing, so that it never covers the player.
            let side = (sum_of_places * (1.0 / kills as f32) - here).unit();
            add(EffectKind::Tally(kills), here + side * (world.player_reach(player) + 1.0));
        }
    }

    pub fn live(&self, now: Tick) -> impl Iterator<Item = &Effect> {
        self.of_others.iter().chain(&self.of_player).filter(move |effect| effect.is_live(now))
    }

    pub(super) fn add_to(&self, sprites: &mut SpriteLists, shot: Shot) {
        let live = self.live(shot.sandbox.now());
        sprites.sky.extend(live.filter_map(|effect| effect.sprite(shot)));
    }
}

impl Effect {
    fn lifetime(&self) -> Tick {
        ticks(match self.kind {
            EffectKind::Spark | EffectKind::Missile { .. } => 0.2,
            EffectKind::Swing { .. } => 0.25,
            EffectKind::Body { .. } | EffectKind::Tally(_) => 0.6,
            EffectKind::Puff | EffectKind::Shockwave { .. } => 0.4,
            EffectKind::Alert(_) | EffectKind::Damage { .. } => 0.9,
            EffectKind::Star { .. } | EffectKind::Triumph => 1.2,
        })
    }

    /// One that was born after `now` belongs to a game that has been replaced.
    fn is_live(&self, now: Tick) -> bool {
        (self.born..self.born + self.lifetime()).contains(&now)
    }

    /// How much of its life has passed, from 0 to just under 1.
    pub fn progress(&self, now: Tick, blend: f32) -> f32 {
        let age = now.saturating_sub(self.born) as f32 + blend;
        (age / self.lifetime() as f32).min(0.999)
    }

    fn sprite(&self, shot: Shot) -> Option<Sprite> {
        let world = &shot.sandbox.world;
        let progress = self.progress(world.tick, shot.blend);
        let chest = self.at - CHEST;
        let named = |name: &str, centre: Point| {
            Some(centred(shot, world.level.effects.get(name)?, progress, centre))
        };
        match self.kind {
            // In a large fight, hundreds of these flicker and spin at once.
            EffectKind::Puff | EffectKind::Spark | EffectKind::Body { .. } if shot.is_calm => None,
            EffectKind::Puff => named("fx.puff", chest),
            EffectKind::Spark => named("fx.spark", chest),
            EffectKind::Swing { towards, .. } => {
                Some(named("fx.slash", chest + towards * 0.7)?.pointing(towards))
            }
            EffectKind::Body { species, flight } => {
                let graphic = &world.level.species(species).graphic;
                let rise = Point::new(0.0, 4.0 * FLIGHT_HEIGHT * progress * (1.0 - progress));
                let (y, x) = (progress * TAU * flight.x.signum()).sin_cos();
                let mut body = centred(shot, graphic, 0.0, chest + flight * progress - rise);
                // Pale, so that nobody takes it for one of the living.
                body.flash = (255.0 * (1.0 - 0.7 * progress)) as u8;
                body.tint[3] = (3.0 * 255.0 * (1.0 - progress)) as u8;
                Some(body.pointing(Point::new(x, y)))
            }
            EffectKind::Star { flight } => named("fx.star", chest + flight * progress.sqrt()),
            EffectKind::Missile { species, to } => {
                let missile = world.level.species(species).missile.as_ref()?;
                let flight = to - self.at;
                Some(centred(shot, missile, progress, chest + flight * progress).pointing(flight))
            }
            EffectKind::Alert(id) => {
                let slot = world.mobs.find(id).filter(|&slot| world.mobs.is_alive(slot))?;
                let rise = 0.3 + (progress * 3.0).min(0.3);
                let above = Point::new(0.0, world.species(slot).graphic.body_size.y + rise);
                named("fx.alert", pose::foot(world, slot, shot.blend) - above)
            }
            EffectKind::Damage { .. }
            | EffectKind::Tally(_)
            | EffectKind::Shockwave { .. }
            | EffectKind::Triumph => None,
        }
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
    let area = Area { corner: centre - size * 0.5, size };
    Sprite::new(area, shot.atlas.locate(&graphic.image, frame))
}
