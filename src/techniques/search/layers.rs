//! Who goes into which layer of the grid. A faction has a layer that holds only its enemies, so
//! that no check is spent on a friend.

use super::{layer::Layer, threads::Threads};
use crate::content::{Area, FactionId, Point};
use crate::sim::{Scene, Slot};

/// Each layer costs a pass over everyone. With more factions at war, all share a single layer.
const MOST_LAYERS: usize = 8;

#[derive(Default)]
pub struct Layers {
    layers: Vec<Layer>,
    /// For each faction, the layer that it searches; none if no enemy of it is on the map.
    index: Vec<Option<u8>>,
    is_present: Vec<bool>,
    present: Vec<FactionId>,
}

impl Layers {
    /// Fills the layers anew, and returns how many entries that took.
    pub fn sort(&mut self, scene: Scene, threads: &Threads) -> u64 {
        let (used, area) = (self.assign(scene), bounds(&scene.mobs.position));
        threads.share(&mut self.layers[..used], |_, layers| {
            layers.iter_mut().map(|layer| layer.sort(scene, area) as u64).sum()
        })
    }

    #[inline(always)]
    pub fn searched_by(&self, slot: Slot, scene: Scene) -> Option<&Layer> {
        let index = (*self.index.get(usize::from(scene.mobs.faction[slot].0))?)?;
        scene.looks(slot).then(|| &self.layers[usize::from(index)])
    }

    /// Gives each faction at war its layer, and returns how many there are.
    fn assign(&mut self, scene: Scene) -> usize {
        self.take_roll(scene);
        self.layers.resize_with(MOST_LAYERS, Layer::default);
        self.index.clear();
        self.index.resize(self.is_present.len(), None);
        let player = scene.mobs.player().map(|player| &scene.mobs.faction[player]);
        let at_war = |&a: &FactionId| {
            self.present.iter().chain(player).any(|&b| scene.stances.hostile(a, b))
        };
        let mut used = 0;
        for faction in self.present.iter().copied().filter(at_war) {
            if used == MOST_LAYERS {
                self.layers[0].enemies_of = None;
                self.index.fill(Some(0));
                return 1;
            }
            self.layers[used].enemies_of = Some(faction);
            self.index[usize::from(faction.0)] = Some(used as u8);
            used += 1;
        }
        used
    }

    /// Lists the factions that have a mob on the map. The player is none, and needs no layer.
    fn take_roll(&mut self, scene: Scene) {
        let factions = scene.stances.enemies_of(FactionId(0)).len();
        self.is_present.clear();
        self.is_present.resize(factions, false);
        let is_present = &mut self.is_present[..];
        for faction in &scene.mobs.faction[usize::from(scene.mobs.player().is_some())..] {
            is_present[usize::from(faction.0)] = true;
        }
        self.present.clear();
        self.present.reserve(factions);
        self.present.extend((0..).map(FactionId).zip(is_present).filter(|f| *f.1).map(|f| f.0));
    }
}

/// The smallest area round all these points and at least a cell in size.
fn bounds(points: &[Point]) -> Area {
    // No position is negative, so their bits order as they do, and whole numbers compare faster.
    let (mut low, mut high) = ([i32::MAX; 2], [0; 2]);
    for point in points {
        let [x, y] = [point.x, point.y].map(|part| part.to_bits() as i32);
        (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
    }
    let point =
        |bits: [i32; 2]| Point::new(f32::from_bits(bits[0] as u32), f32::from_bits(bits[1] as u32));
    Area { corner: point(low), size: point(high) - point(low) }.grown(0.5)
}
