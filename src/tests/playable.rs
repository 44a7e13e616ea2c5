//! The player can reach all that an import adds to a level, and does not start among its mobs.

use super::importing::{Workshop, case, case_file, import, imported_case, portals};
use super::scene::for_any;
use crate::content::{Cell, Level, Regions};
use proptest::collection::vec;
use serde_json::json;

/// For a level whose spawners and portals were all added.
fn assert_playable(level: &Level) {
    let start = level.start.unwrap();
    let regions = Regions::of(&level.map);
    let mut arrivals = vec![start];
    for portal in &level.portals {
        assert_eq!(regions.at(portal.at), regions.at(start), "{portal:?} of {}", level.key);
        assert!(!arrivals[1..].contains(&portal.at), "{portal:?} of {}", level.key);
        arrivals.push(portal.at);
    }
    for spawner in &level.spawners {
        assert_eq!(regions.at(spawner.at), regions.at(start));
        for arrival in &arrivals {
            assert!(!arrival.centre().within(spawner.radius, spawner.at.centre()), "{spawner:?}");
        }
    }
}

/// `#` is a wall, and `@` the player.
fn map_of(rows: &[impl AsRef<str>], mut objects: Vec<serde_json::Value>) -> String {
    let (width, height) = (rows[0].as_ref().len(), rows.len());
    let glyphs: Vec<char> = rows.iter().flat_map(|row| row.as_ref().chars()).collect();
    if let Some(index) = glyphs.iter().position(|&glyph| glyph == '@') {
        objects.push(json!({"name": "player", "x": index % width, "y": index / width}));
    }
    let data = Vec::from_iter(glyphs.iter().map(|&glyph| u8::from(glyph == '#')));
    let walls = json!({"type": "tilelayer", "name": "walls", "visible": false, "width": width, "height": height, "data": data});
    json!({
        "width": width, "height": height, "tilewidth": 1, "tileheight": 1, "tilesets": [{"firstgid": 1}],
        "layers": [walls, {"type": "objectgroup", "objects": objects}],
    })
    .to_string()
}

/// Imports maps that are named `m0`, `m1` and so on, each with its corner.
fn import_world(maps: &[(i32, i32, String)]) -> (Workshop, String) {
    let shop = Workshop::new();
    let mut listed = Vec::new();
    for (index, (x, y, map)) in maps.iter().enumerate() {
        shop.write(&format!("m{index}.tmj"), map);
        listed.push(json!({"fileName": format!("m{index}.tmj"), "x": x, "y": y}));
    }
    shop.write("a.world", json!({"maps": listed}).to_string());
    let notes = shop.import(&["a.world"]);
    (shop, notes)
}

#[test]
fn a_portal_goes_where_the_player_can_reach_it() {
    let (shop, _) = imported_case("portal-outside-the-walls/halls.world");
    assert_eq!(portals(&shop.level("west")), ["15,4>east"]);
    assert_eq!(portals(&shop.level("east")), ["0,4>west"]);
}

#[test]
fn a_map_without_a_start_gets_it_in_the_room_that_the_player_comes_to() {
    let west = map_of(&["@..", "###", "..."], Vec::new());
    let east = map_of(&["...#", "####", "...."], Vec::new());
    let (shop, _) = import_world(&[(3, 0, east), (0, 0, west)]);
    assert_eq!(portals(&shop.level("m0")), ["0,0>m1"]);
    assert_playable(&shop.level("m0"));
}

#[test]
fn a_map_that_touches_others_only_behind_walls_is_not_lost() {
    let [west, east] = [["@.#."], ["..@."]].map(|rows| map_of(&rows, Vec::new()));
    let (shop, notes) = import_world(&[(0, 0, west.clone()), (4, 0, east.clone())]);
    assert_eq!(portals(&shop.level("m0")), ["1,0>m1"]);
    assert_eq!(portals(&shop.level("m1")), ["0,0>m0"]);
    assert!(notes.contains("behind walls: m0 and m1"), "{notes}");
    shop.import(&["m0.tmj"]);
    assert_eq!(portals(&shop.level("m0")), ["1,0>m1"]);

    // With a way around, the wall stays a wall.
    let south = map_of(&["@......."], Vec::new());
    let (shop, _) = import_world(&[(0, 0, west), (4, 0, east), (0, 1, south)]);
    assert_eq!(portals(&shop.level("m0")), ["1,0>m2"]);
}

#[test]
fn any_world_of_four_maps_is_playable() {
    for_any(60, vec(vec(0..4_u8, 36), 4), |dice| {
        let mut maps = Vec::new();
        for (index, dice) in (0..).zip(dice) {
            let mut glyphs =
                Vec::from_iter(dice.iter().map(|&die| if die == 0 { '#' } else { '.' }));
            glyphs[14] = if index == 2 { '@' } else { '.' };
            let rows = Vec::from_iter(glyphs.chunks(6).map(String::from_iter));
            maps.push((index % 2 * 6, index / 2 * 6, map_of(&rows, Vec::new())));
        }
        let (shop, _) = import_world(&maps);
        for name in ["m0", "m1", "m2", "m3"] {
            let level = shop.level(name);
            assert_playable(&level);
            for portal in &level.portals {
                assert!(shop.level(&portal.to).portals.iter().any(|back| back.to == name));
            }
        }
    });
}

#[test]
fn an_added_start_is_in_the_large_field_with_its_enemies_but_not_among_them() {
    let (level, _) = case("start-sealed-in/park.tmx");
    let regions = Regions::of(&level.map);
    let start = level.start.unwrap();
    assert_eq!(regions.at(start), regions.at(Cell::new(10, 10)));
    for spawner in &level.spawners {
        assert_eq!(regions.at(spawner.at), regions.at(start));
        assert!(!start.centre().within(spawner.radius, spawner.at.centre()));
    }
}

#[test]
fn added_spawners_keep_away_from_the_start_and_the_portals() {
    let (shop, _) = imported_case("start-among-added-foes/fields.world");
    for name in ["near", "far"] {
        let level = shop.level(name);
        assert!(level.spawners.len() > 1 && level.portals.len() == 1);
        assert_playable(&level);
    }
}

#[test]
fn a_small_room_still_gets_spawners_that_fight() {
    let (shop, _) = import_world(&[(0, 0, map_of(&["..............."; 9], Vec::new()))]);
    let level = shop.level("m0");
    assert!(level.spawners.len() > 1, "{:?}", level.spawners);
    assert_playable(&level);
}

#[test]
fn a_door_in_a_wall_opens_to_the_side_of_the_player() {
    let door = json!({"x": 1, "y": 0, "properties": [{"name": "to", "value": "crypt"}]});
    let (shop, _) = import_world(&[(0, 0, map_of(&[".##..@"], vec![door.clone(), door]))]);
    assert_eq!(portals(&shop.level("m0")), ["3,0>crypt", "4,0>crypt"]);
}

#[test]
fn a_map_that_is_imported_again_alone_keeps_the_portals_to_its_neighbours() {
    let (shop, _) = imported_case("world-again/a.world");
    let before = shop.read("pack/levels/m0.ron");
    assert!(before.contains("to: \"m1\""));
    let notes = import(&[case_file("world-again/m0.tmj")], &shop.options()).unwrap();
    assert_eq!(shop.read("pack/levels/m0.ron"), before);
    assert!(notes.contains("portals kept"), "{notes}");
    import(&["m0", "m1"].map(|it| case_file(&format!("world-again/{it}.tmj"))), &shop.options())
        .unwrap();
    assert_eq!(shop.read("pack/levels/m0.ron"), before);

    let [west, east] = [["@.."], ["..@"]].map(|rows| map_of(&rows, Vec::new()));
    let (shop, _) = import_world(&[(0, 0, west), (3, 0, east)]);
    shop.write("m0.tmj", map_of(&["@.#"], Vec::new()));
    shop.import(&["m0.tmj"]);
    assert_eq!(portals(&shop.level("m0")), ["1,0>m1"]);
}
