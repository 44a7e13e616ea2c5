//! The alpha cache's eviction rules, one by one and on the built-in maps.

use super::scene::*;
use crate::content::{Graphic, Level};
use crate::measure::{Counter, Counters};
use crate::sandbox::Input;
use crate::sim::Command;
use crate::techniques::ActiveVariants;
use crate::techniques::Technique;
use crate::techniques::hover::{Decoded, RunningHover};
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::sketch::Drawing;
use std::sync::Arc;

/// A cache on its own. Graphics are named by the built-in species that have them.
struct TestCache {
    cached: RunningHover,
    counters: Counters,
    level: Arc<Level>,
}

impl TestCache {
    fn new(capacity: usize) -> Self {
        let settings = Settings { cache: capacity.try_into().unwrap(), ..Settings::default() };
        let cached = ActiveVariants::hover_alone(Mode::OPTIMIZED, settings);
        Self { cached, counters: Counters::default(), level: drawn(&["."], "").level }
    }

    fn graphic(&self, species: &str) -> Arc<Graphic> {
        self.level.species(self.level.species_named(species).unwrap()).graphic.clone()
    }

    fn enter_map(&mut self, species_names: &[&str]) {
        let graphics: Vec<Arc<Graphic>> =
            species_names.iter().map(|name| self.graphic(name)).collect();
        let on_map: Vec<&Arc<Graphic>> = graphics.iter().collect();
        self.cached.change_map(&on_map);
        for graphic in &graphics {
            self.cached.appear(graphic, &mut Decoded::default(), &mut self.counters);
        }
    }

    fn hover(&mut self, species: &str) {
        let graphic = self.graphic(species);
        self.cached.is_hit(&graphic, (0, 0), &mut Decoded::default(), &mut self.counters);
    }

    /// What it holds, in alphabetical order.
    fn held(&self) -> Vec<&'static str> {
        let all = ["bat", "fox", "hen", "pig", "rat"].into_iter();
        let mut drawing = Drawing::default();
        self.cached.explain(&mut drawing);
        let keys: Vec<_> = drawing.cached.iter().map(|entry| entry.graphic.key).collect();
        all.filter(|species| keys.contains(&self.graphic(species).key)).collect()
    }

    fn traffic(&self) -> CacheTraffic {
        CacheTraffic::of(&self.counters)
    }
}

#[derive(Debug, PartialEq)]
struct CacheTraffic {
    loads: u64,
    evictions: u64,
    forced: u64,
}

impl CacheTraffic {
    fn of(counters: &Counters) -> Self {
        Self {
            loads: counters[Counter::CacheLoads],
            evictions: counters[Counter::CacheEvictions],
            forced: counters[Counter::CacheForced],
        }
    }
}

#[test]
fn nothing_is_dropped_until_room_is_needed() {
    let mut cache = TestCache::new(4);
    cache.enter_map(&["bat", "fox"]);
    cache.enter_map(&["hen", "pig"]);
    cache.enter_map(&["bat", "fox"]);
    assert_eq!(cache.held(), ["bat", "fox", "hen", "pig"]);
    assert_eq!(cache.traffic(), CacheTraffic { loads: 4, evictions: 0, forced: 0 });
}

#[test]
fn a_graphic_on_both_maps_stays_though_it_is_the_oldest_and_appears_last() {
    let mut cache = TestCache::new(3);
    cache.enter_map(&["bat", "fox", "hen"]);
    cache.enter_map(&["pig", "rat", "bat"]);
    assert_eq!(cache.held(), ["bat", "pig", "rat"]);
    assert_eq!(cache.traffic(), CacheTraffic { loads: 5, evictions: 2, forced: 0 });
}

#[test]
fn the_least_recently_used_reclaimable_entry_goes_and_a_hit_is_a_use() {
    let mut cache = TestCache::new(3);
    cache.enter_map(&["bat", "fox", "hen"]);
    cache.hover("bat");
    cache.enter_map(&["pig"]);
    assert_eq!(cache.held(), ["bat", "hen", "pig"]);
}

#[test]
fn a_graphic_stops_being_reclaimable_when_its_map_returns() {
    let mut cache = TestCache::new(2);
    cache.enter_map(&["bat"]);
    cache.enter_map(&["fox"]);
    cache.enter_map(&["hen", "bat"]);
    assert_eq!(cache.held(), ["bat", "hen"]);
    assert_eq!(cache.traffic(), CacheTraffic { loads: 3, evictions: 1, forced: 0 });
}

#[test]
fn with_nothing_reclaimable_the_least_recently_used_entry_is_forced_out() {
    let mut cache = TestCache::new(2);
    cache.enter_map(&["bat", "fox", "hen"]);
    assert_eq!(cache.held(), ["fox", "hen"]);
    cache.hover("fox");
    cache.hover("bat");
    assert_eq!(cache.held(), ["bat", "fox"]);
    assert_eq!(cache.traffic(), CacheTraffic { loads: 4, evictions: 2, forced: 2 });
}

#[test]
fn two_names_for_one_file_and_layout_share_an_entry_and_another_layout_does_not() {
    let image = format!("{:?}", case("../../assets/creatures/bat.png"));
    let fields = format!(
        r#"graphics: {{"a": (image: {image}), "b": (image: {image}), "c": (image: {image}, frame: (8, 8))}},
        species: {{"a": (graphic: "a"), "b": (graphic: "b"), "c": (graphic: "c")}}"#
    );
    let mut game = game(&drawn(&["aaabbc"], &fields), Mode::OPTIMIZED);
    assert_eq!(
        CacheTraffic::of(&game.run(1).counters),
        CacheTraffic { loads: 2, evictions: 0, forced: 0 }
    );
}

#[test]
fn lowering_the_capacity_evicts_at_once_and_gives_the_bytes_back() {
    let mut game = game(&level("meadow", None), Mode::OPTIMIZED);
    let before = game.run(1).counters;
    let after = game.with(Input::Cache(1.try_into().unwrap())).counters;
    assert_eq!(after[Counter::CacheEntries], 1);
    assert_eq!(after[Counter::CacheEvictions], before[Counter::CacheEntries] - 1);
    let kept = &game.explain(Technique::Hover, None, game.world.map.area()).cached[0];
    assert_eq!(after[Counter::CacheBytes], kept.mask.bytes());
}

#[test]
fn the_very_first_portal_makes_the_cache_evict_and_reloads_nothing_shared() {
    let mut game = game(&level("meadow", None), Mode::OPTIMIZED);
    let meadow = game.world.level.clone();
    let portal = meadow.portals[0].at;
    let start = game.with(Command::Walk(portal.x, portal.y)).counters;
    assert_eq!(
        CacheTraffic::of(&start),
        CacheTraffic { loads: meadow.graphics().len() as u64, evictions: 0, forced: 0 }
    );

    let CacheTraffic { loads, evictions, forced } = CacheTraffic::of(&game.run(200).counters);
    assert_eq!(game.world.level.key, "crypt");
    let crypt = game.world.level.graphics();
    let is_new = |new: &&&Arc<Graphic>| meadow.graphics().iter().all(|old| old.key != new.key);
    assert_eq!(loads, crypt.iter().filter(is_new).count() as u64);
    assert!(loads < crypt.len() as u64 && evictions > 0 && forced == 0);
}

#[test]
fn the_bazaar_forces_evictions_and_its_labels_stay_right() {
    let setup = level("bazaar", None);
    let mut naive = game(&setup, Mode::NAIVE);
    let mut cached = game(&setup, Mode::OPTIMIZED);
    naive.run(1);
    assert!(cached.run(1).counters[Counter::CacheForced] > 0);
    let mut labels = 0;
    for position in naive.world.mobs.position.clone() {
        for game in [&mut naive, &mut cached] {
            game.cursor = Some(position + crate::Point::new(0.0, -0.3));
            game.point(1.0);
        }
        assert_eq!(cached.hovered, naive.hovered);
        let entries = cached.explain(Technique::Hover, None, cached.world.map.area()).cached;
        assert!((1..=Settings::default().cache.get()).contains(&entries.len()));
        labels += usize::from(naive.hovered.is_some());
    }
    assert!(labels > 200 && cached.take_sample().counters[Counter::CacheLoads] > 0);
}
