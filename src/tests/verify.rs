//! Verifying must catch a wrong variant of any technique that can be wrong, and say where.

use super::scene::*;
use crate::content::{Graphic, Map};
use crate::lab::{Replay, Verification};
use crate::sandbox::Input;
use crate::sim::*;
use crate::techniques::hover::{self, Hover, Images};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::paths::{self, NaivePaths, Paths, Route};
use crate::techniques::{ActiveVariants, Technique, Variant, packets, search};
use std::sync::Arc;

/// `optimized` with a wrong variant of `technique`.
fn wrong(technique: Technique, install: fn(&mut ActiveVariants, Settings)) -> Mode {
    let variant =
        Box::leak(Box::new(Variant { name: "wrong", summary: "", sources: &[], install }));
    Mode::OPTIMIZED.with(technique, variant)
}

fn verdict(
    setup: &Setup,
    inputs: Vec<(u32, Input)>,
    mode: Option<Mode>,
    with: &Registry,
) -> String {
    let mut all = Verification::new(setup, &Replay::of(inputs), mode, Settings::default(), with);
    for _ in 0..600 {
        if let Err(difference) = all.step() {
            return difference.to_string();
        }
    }
    panic!("the wrong variant was not caught");
}

fn verdict_on_meadow(mode: Mode) -> String {
    verdict(&level("meadow", Some(300)), Vec::new(), Some(mode), &Registry::default())
}

/// Overlooks whoever is at the very edge of the view.
#[derive(Default)]
struct ShortSighted;

impl Search for ShortSighted {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        sight.gaze(|gaze| {
            let range = gaze.range() - 0.1;
            for other in scene.slots() {
                if scene.position(other).within(range, gaze.position()) {
                    gaze.consider(other);
                }
            }
        });
        Ok(())
    }
}

#[test]
fn a_wrong_search_is_named_with_its_first_tick_mob_field_and_values() {
    let setup = level(case("sentry.ron").to_str().unwrap(), None);
    let mut registry = Registry::default();
    registry.add(Technique::Search, "wrong", "", search::install_added::<ShortSighted>);
    assert_eq!(
        verdict(&setup, vec![(80, Command::Teleport(18, 2).into())], None, &registry),
        "DIFFERENT at tick 80: mob 1, field `sees`: 0 under naive, none under optimized,search=wrong"
    );
}

/// Tests the rectangle and not the pixel.
#[derive(Default)]
struct WholeRectangle;

impl Hover for WholeRectangle {
    fn is_hit(&mut self, _: &Arc<Graphic>, _: u32, _: u32, _: &mut Images) -> bool {
        true
    }
}

#[test]
fn a_wrong_hover_is_caught_though_it_leaves_the_digest_alone() {
    let verdict = verdict_on_meadow(wrong(Technique::Hover, hover::install::<WholeRectangle>));
    assert!(verdict.contains("field `hover`"), "{verdict}");
}

/// Leaves the tail of a longer chat line behind a shorter one.
#[derive(Default)]
struct StaleText {
    packet: Option<Packet>,
    last_text: String,
}

impl Packets for StaleText {
    fn decode(&mut self, reader: &mut Reader) -> Result<&Packet, Malformed> {
        let packet = self.packet.insert(packets::NaivePackets::default().decode(reader)?.clone());
        if let Packet::Say { text, .. } = packet {
            text.push_str(self.last_text.get(text.len()..).unwrap_or_default());
            self.last_text.clone_from(text);
        }
        Ok(packet)
    }
}

#[test]
fn text_that_survives_from_the_packet_before_is_caught() {
    let mode = wrong(Technique::Packets, packets::install::<StaleText>);
    let verdict = verdict_on_meadow(mode);
    assert!(verdict.contains("the world, field `chat`"), "{verdict}");
}

/// Keeps only five steps of a route.
#[derive(Default)]
struct ShortRoutes;

impl Paths for ShortRoutes {
    type Route = <NaivePaths as Paths>::Route;

    fn plan(&mut self, map: &Map, trip: Trip, route: &mut Self::Route) -> Plan {
        let plan = NaivePaths.plan(map, trip, route);
        let steps: Vec<_> = (0..5).filter_map(|_| route.take_step()).collect();
        route.set(&steps);
        plan
    }
}

#[test]
fn a_wrong_route_is_caught_when_it_is_planned_before_anyone_has_walked_it() {
    let mode = wrong(Technique::Paths, paths::install::<ShortRoutes>);
    let inputs = vec![(3, Command::Walk(9, 0).into())];
    let verdict = verdict(&drawn(&["@........."], ""), inputs, Some(mode), &Registry::default());
    assert!(verdict.starts_with("DIFFERENT at tick 3: mob 0, field `route`"), "{verdict}");
}
