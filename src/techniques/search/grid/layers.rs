//! Who goes into which layer of the grid. A faction has a layer that holds only its enemies, so
//! that no check is spent on a friend.

use super::layer::{GridLayer, LayerView};
use super::tags::Tags;
use crate::content::FactionId;
use crate::sim::{Mobs, Scene, Status};
use crate::techniques::search::bounds::Bounds;
use crate::threads::Threads;
use fearless_simd::{Level, dispatch};

/// One for each bit of a tag. When more factions have enemies, they all share a single layer.
const MAX_LAYERS: usize = 8;

#[derive(Default)]
pub struct GridLayers {
    layers: [GridLayer; MAX_LAYERS],
    /// How many of the layers are in use.
    used: usize,
    factions: Vec<FactionLayers>,
    /// For each entity, the layer that it searches: its faction's, unless it does not look.
    pub searches: Tags,
    /// For each entity, the layers that it is in: its faction's, unless it is dead or hidden.
    member_of: Tags,
}

/// A faction's two sets of layers, with a bit for each layer.
#[derive(Clone, Copy, Default)]
struct FactionLayers {
    /// One layer, or none if the faction has no enemy on the map.
    searches: u8,
    member_of: u8,
    is_on_map: bool,
    /// It has been given its layer, or needs none.
    is_done: bool,
}

impl GridLayers {
    /// Fills the layers again, and returns how many entries they hold.
    pub fn rebuild(&mut self, scene: Scene, vectors: Level, threads: &Threads) -> u64 {
        self.assign_layers(scene);
        self.tag_entities(scene.mobs);

        let tags = &self.member_of;
        let positions = &scene.mobs.position;
        let bounds = dispatch!(vectors, _ => Bounds::around(positions.iter().copied()));
        // It is grown so that its size is never zero.
        let area = bounds.area().grown(0.5);
        threads.sum_over_chunks(&mut self.layers[..self.used], |_, layers| {
            let mut entries = 0;
            for layer in layers {
                entries += dispatch!(vectors, simd => layer.sort(simd, tags, positions, area));
            }
            entries as u64
        })
    }

    #[inline(always)]
    pub fn in_use(&self) -> impl Iterator<Item = LayerView<'_>> {
        self.layers[..self.used].iter().map(GridLayer::view)
    }

    /// Gives a layer to each faction that has an enemy on the map.
    fn assign_layers(&mut self, scene: Scene) {
        // A faction has a stance towards every faction, so any row has one entry for each.
        let faction_count = scene.stances.enemies_of(FactionId(0)).len();
        self.factions.clear();
        self.factions.resize(faction_count, FactionLayers::default());
        self.used = 0;

        let player_faction = scene.mobs.player().map(|player| scene.mobs.faction[player]);
        for faction in factions_of_mobs(scene).chain(player_faction) {
            self.factions[usize::from(faction.0)].is_on_map = true;
        }

        for faction in factions_of_mobs(scene) {
            let layers = &mut self.factions[usize::from(faction.0)];
            let was_done = std::mem::replace(&mut layers.is_done, true);
            if was_done || !self.has_enemy_on_map(faction, scene) {
                continue;
            }
            if self.used == MAX_LAYERS {
                self.share_one_layer();
                return;
            }
            self.add_layer_for(faction, scene);
        }
    }

    fn has_enemy_on_map(&self, faction: FactionId, scene: Scene) -> bool {
        let mut others = self.factions.iter().zip(scene.stances.enemies_of(faction));
        others.any(|(other, &is_enemy)| is_enemy && other.is_on_map)
    }

    fn add_layer_for(&mut self, faction: FactionId, scene: Scene) {
        let bit = 1 << self.used;
        self.layers[self.used].bit = bit;
        self.layers[self.used].is_shared = false;
        self.used += 1;

        self.factions[usize::from(faction.0)].searches = bit;
        for (other, &is_enemy) in self.factions.iter_mut().zip(scene.stances.enemies_of(faction)) {
            if is_enemy {
                other.member_of |= bit;
            }
        }
    }

    fn share_one_layer(&mut self) {
        let bit = self.layers[0].bit;
        self.factions.fill(FactionLayers { searches: bit, member_of: bit, ..Default::default() });
        self.layers[0].is_shared = true;
        self.used = 1;
    }

    /// Both loops multiply by 0 or 1. The processor would often guess an `if` wrong.
    fn tag_entities(&mut self, mobs: &Mobs) {
        let factions = &self.factions[..];
        let entities = mobs.faction.iter().zip(&mobs.status);

        self.searches.replace(entities.clone().map(|(faction, &status)| {
            factions[usize::from(faction.0)].searches * u8::from(status != Status::Dead)
        }));
        self.member_of.replace(entities.map(|(faction, &status)| {
            factions[usize::from(faction.0)].member_of * u8::from(status == Status::Exposed)
        }));
        if let Some(player) = mobs.player() {
            self.searches.clear(player);
        }
    }
}

/// The faction of each species on the map, so a faction may come more than once.
fn factions_of_mobs(scene: Scene) -> impl Iterator<Item = FactionId> {
    scene.spawned_species.iter().map(move |species| scene.species[usize::from(species.0)].faction)
}
