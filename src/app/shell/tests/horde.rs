//! The screen of a run and its cards, on a desktop and on phones.

use super::phone;
use super::screen::Screen;
use crate::app::model::run_tests::short_run;
use crate::app::model::{Action, Dialog};
use crate::content::Power;
use crate::sim::{Command, World};
use crate::tests::scene::level;
use egui::{Rect, Vec2, vec2};

fn world(screen: &mut Screen) -> &mut World {
    &mut screen.app.model.game.sandbox.world
}

fn wait_for_card(screen: &mut Screen) {
    while screen.app.model.view.dialogs.top_card().is_none() {
        screen.app.play(0.1);
    }
    screen.settle();
}

#[test]
fn the_pointer_alone_begins_the_horde_and_leaves_it() {
    let mut screen = Screen::new(level("meadow", None));
    screen.app.model.view.dialogs.open(Dialog::Welcome);
    screen.settle();
    screen.click("Play");
    screen.click(&level("horde", None).level.title);
    assert!(screen.shows("Wave 1 of") && screen.shows("Wave 1: "));
    assert!(screen.find("Bounties").is_none());
    for label in ["Menu", "Choose a game", "Bounty hunt"] {
        screen.click(label);
    }
    assert_eq!(world(&mut screen).level.key, "meadow");
}

#[test]
fn the_pointer_alone_buys_a_power_uses_it_and_starts_again() {
    let mut screen = Screen::new(short_run());
    let shockwave = world(&mut screen).level.upgrades[Power::Shockwave].clone();
    world(&mut screen).quest.kills = shockwave.ranks[0].cost;
    wait_for_card(&mut screen);
    screen.click(&format!("Buy: {}", shockwave.ranks[0].cost));
    screen.click("Next wave: Last");
    screen.click(&shockwave.name);
    assert!(world(&mut screen).power_ready_in(Power::Shockwave) > 0);
    wait_for_card(&mut screen);
    assert!(screen.shows("Your first record!") && screen.shows("(estimated)"));
    screen.click("Play again");
    assert!(screen.shows("Wave 1 of 2"));
}

#[test]
fn a_bounty_map_offers_upgrades_only_when_one_can_be_bought() {
    let mut screen = Screen::new(level("meadow", None));
    assert!(screen.find("Upgrades").is_none());
    let price = world(&mut screen).next_rank(Power::Reach).unwrap().cost;
    world(&mut screen).quest.kills = price;
    screen.settle();
    screen.click("Upgrades");
    screen.click(&format!("Buy: {price}"));
    screen.click("Back to the game");
    assert!(world(&mut screen).rank(Power::Reach).is_some() && screen.find("Upgrades").is_none());
}

#[test]
fn nothing_of_a_run_is_cut_off_or_covered_on_a_desktop_or_a_phone() {
    let desktops = [vec2(1280.0, 720.0), vec2(854.0, 480.0)].map(|size| (size, false));
    let mut found = Vec::new();
    for (size, is_touch) in desktops.into_iter().chain(phone::SCREENS.map(|size| (size, true))) {
        let mut screen = Screen::new(level("horde", None));
        screen.size = size;
        screen.is_touch = is_touch;
        world(&mut screen).quest.kills = 12_345;
        for (name, action) in [
            ("the start", Action::FollowPlayer),
            ("the shop", Action::NextUpgrade),
            ("a purchase", Action::Buy(Power::Shockwave)),
            ("the break", Action::Back),
            ("the question", Action::Reset),
            ("the run", Action::Back),
            ("the end", Command::Kill(0).into()),
        ] {
            screen.perform(action);
            screen.finish_measuring();
            let is_card = screen.app.model.view.dialogs.top_card().is_some();
            let scrolls = is_card && size.min_elem() < 700.0 && is_touch;
            for fault in screen.faults() {
                // A card that scrolls is cut off at its lower edge.
                if !(scrolls && fault.ends_with("cut off")) {
                    found.push(format!("{name} at {size}: {fault}"));
                }
            }
            for text in screen.panel_texts().iter().filter(|text| text.rect.right() > size.x - 4.0)
            {
                found.push(format!("{name} at {size}: {:?} is too wide", text.text));
            }
            if name == "the end" && screen.find("Play again").is_none() {
                found.push(format!("{name} at {size}: no way on is in view"));
            }
            if is_touch {
                found.extend(phone::faults(&screen, name));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn neither_a_tap_that_was_meant_for_walking_nor_a_double_click_buys_a_rank() {
    let mut screen = Screen::new(short_run());
    world(&mut screen).quest.kills = 100_000;
    let ranks = |screen: &mut Screen| world(screen).quest.ranks.values().sum::<u32>();
    let label = format!("Buy: {}", world(&mut screen).next_rank(Power::Reach).unwrap().cost);
    wait_for_card(&mut screen);
    let button = screen.find(&label).unwrap().center();
    screen.click_at(button);
    assert_eq!(ranks(&mut screen), 0);
    screen.click(&label);
    screen.click_at(button);
    assert_eq!(ranks(&mut screen), 1);
}

#[test]
fn the_score_has_a_label_and_one_point_is_singular() {
    let mut screen = Screen::new(level("meadow", None));
    let price = world(&mut screen).next_rank(Power::Reach).unwrap().cost;
    world(&mut screen).quest.kills = price + 1;
    screen.perform(Action::NextUpgrade);
    screen.perform(Action::Buy(Power::Reach));
    assert!(screen.shows("You have 1 point."));
    screen.perform(Action::Back);
    for text in ["Score", &(price + 1).to_string(), "1 point to spend"] {
        assert!(screen.find(text).is_some(), "{text}");
    }
}

#[test]
fn a_low_phone_leaves_the_ground_around_the_player_free() {
    let mut screen = Screen::new(level("horde", None));
    screen.size = vec2(740.0, 320.0);
    screen.is_touch = true;
    while crate::app::game::mobs_alive(world(&mut screen)) == 0 || screen.shows("Wave 1: ") {
        screen.settle();
    }
    let view = screen.app.model.view.camera.viewport;
    let around = Rect::from_center_size(view.center(), vec2(240.0, 80.0));
    let cards: Vec<Rect> = screen.egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers.filter(|layer| layer.order != egui::Order::Background);
        floating.filter_map(|layer| memory.area_rect(layer.id)).collect()
    });
    assert!(view.height() > 250.0 && cards.len() >= 3);
    assert!(!cards.iter().any(|card| card.intersects(around)), "{cards:?}");
    let above = around.translate(Vec2::UP * 80.0);
    assert!(!cards.iter().any(|card| card.intersects(above)), "{cards:?}");
}

#[test]
fn a_phone_shows_the_hint_for_a_bounty_and_a_button_to_sneak() {
    for size in phone::SCREENS {
        let mut screen = Screen::new(level("meadow", None));
        screen.size = size;
        screen.is_touch = true;
        screen.perform(Action::Play("meadow".to_owned()));
        let hint = world(&mut screen).level.bounties[0].hint.clone();
        assert!(screen.find(&hint).is_some(), "{size}");
        assert_eq!(screen.faults(), [""; 0], "{size}");
        screen.click("Sneak");
        assert!(world(&mut screen).player.sneaking);
    }
}
