//! Tiled maps that are easy to misread, or to refuse by mistake.

use super::importing::{case, case_file, drawn_pieces, spawners, walls};
use super::tiled::{imported, layer, map, workshop};
use crate::content::{Cell, Clip};

#[test]
fn a_tilesets_offset_grows_with_a_scaled_object() {
    let (level, _) = case("scaled-offset.tmx");
    assert_eq!(drawn_pieces(&level).last().unwrap(), "16,0>4,2 4x4");
    for (y, row) in walls(&level).iter().enumerate() {
        assert_eq!(row, if (2..=5).contains(&y) { "....####.." } else { ".........." });
    }
}

#[test]
fn the_members_of_a_class_get_their_defaults_from_the_project() {
    let (level, notes) = case("class-defaults/m.tmx");
    assert!(!level.map.is_open(Cell::new(4, 2)));
    let [spawner] = level.spawners[..] else { panic!("{:?}", level.spawners) };
    assert_eq!((&*level.species(spawner.species).key, spawner.count), ("goblin", 12));
    assert!(notes.contains("game.tiled-project"), "{notes}");
}

#[test]
fn cells_that_are_not_square_get_a_note() {
    let (_, notes) = case("flat-cells.tmx");
    assert!(notes.contains("stretched") && notes.contains("16x8"), "{notes}");
}

#[test]
fn an_infinite_map_takes_in_a_wall_past_its_tiles() {
    let (level, _) = case("beyond.tmx");
    let rows = walls(&level);
    // The object is in Tiled's cell (2, -2), and the player in (-6, -4).
    let start = level.start.unwrap();
    assert_eq!(rows[0].len() as i16, start.x + 9);
    assert!(!level.map.is_open(start.step(8, 2)), "{rows:#?}");
}

#[test]
fn a_wall_outside_a_finite_map_gets_a_note() {
    let wall =
        r#"<objectgroup><object id="4" type="wall" x="80" width="8" height="8"/></objectgroup>"#;
    assert!(imported("", wall).1.contains("outside the map: object 4"));
}

#[test]
fn what_an_import_does_not_need_cannot_stop_it() {
    for unneeded in [
        r#"<properties><property name="fog" type="color" value=""/></properties>"#,
        r#"<tileset firstgid="7" name="empty" tilewidth="0" tileheight="0" tilecount="0" columns="0"/>"#,
        r##"<tileset firstgid="7" tilewidth="8" tileheight="8"><image source="art &amp; more.png"/>
            <wangsets><wangset name="old" tile="-1"><wangcornercolor name="" color="#ff0000" tile="-1"/>
            <wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets></tileset>"##,
    ] {
        let (level, _) = imported("", &format!("{unneeded}{}", layer("", "1,0,0,0, 0,0,0,0")));
        assert_eq!(drawn_pieces(&level), ["1,1>0,0 1x1"], "{unneeded}");
    }
}

#[test]
fn an_image_of_a_collection_that_has_grown_is_drawn_whole() {
    let tileset = r#"<tileset firstgid="7" tilewidth="8" tileheight="8">
        <tile id="0"><image source="art &amp; more.png" width="8" height="8"/></tile></tileset>"#;
    let (level, _) = imported("", &format!("{tileset}{}", layer("", "0,0,0,0, 7,0,0,0")));
    assert_eq!(drawn_pieces(&level), ["0,0>0,-0.5 3.75x2.5"]);
}

#[test]
fn an_old_image_layer_has_its_offset_in_x_and_y() {
    let image = r#"<imagelayer x="8" y="4"><image source="art &amp; more.png"/></imagelayer>"#;
    assert_eq!(drawn_pieces(&imported("", image).0), ["0,0>1,0.5 3.75x2.5"]);
}

#[test]
fn the_flag_of_hexagonal_maps_does_not_pick_another_tileset() {
    let second = r#"<tileset firstgid="7" tilewidth="4" tileheight="4"><image source="art &amp; more.png"/></tileset>"#;
    let tiles = layer("", &format!("{},0,0,0, 0,0,0,0", 0x1000_0006));
    assert_eq!(drawn_pieces(&imported("", &format!("{second}{tiles}")).0), ["21,11>0,0 1x1"]);
}

#[test]
fn a_recording_whose_sizes_were_left_at_zero_loads() {
    let unfinished = std::fs::read(case_file("zero-sizes.wav")).unwrap();
    let mut finished = unfinished.clone();
    finished[40..44].copy_from_slice(&800_u32.to_le_bytes());
    let [read, expected] = [&unfinished, &finished].map(|bytes| Clip::new("", bytes).unwrap());
    assert_eq!((read.length, read.peak), (expected.length, expected.peak));

    let only_a_comment = [&unfinished[..44], b"LIST\x04\0\0\0INFO"].concat();
    assert_eq!(Clip::new("", &only_a_comment).unwrap_err(), "it holds no sound");
}

#[test]
fn only_a_false_value_removes_walls() {
    for name in ["tiled/layerint.tmj", "tiled/enumwall.tmj"] {
        assert_eq!(walls(&case(name).0)[1], "####..", "{name}");
    }
    for (name, key, value, first_row) in [
        ("Walls", "solid", "None", "...."),
        ("Walls", "solid", "0", "...."),
        ("Walls", "solid", "", "#..."),
        ("Walls", "collision_layer", "0", "#..."),
        ("Walls", "collision", "OneWay", "#..."),
        ("Grass", "collision", "OneWay", "...."),
        ("Grass", "collision_layer", "2", "...."),
        ("Grass", "collision", "Full", "#..."),
        ("Grass", "solid", "2", "#..."),
    ] {
        let property = format!("<property name=\"{key}\" value=\"{value}\"/>");
        let attributes = format!("name=\"{name}\"><properties>{property}</properties");
        let (level, notes) = imported("", &layer(&attributes, "1,0,0,0, 0,0,0,0"));
        assert_eq!(walls(&level)[0], first_row, "{name} {key} {value}");
        assert!(value != "OneWay" || notes.contains("mean nothing here: \"collision\""), "{notes}");
    }
}

#[test]
fn what_is_hidden_is_left_out_unless_it_is_on_a_layer_of_walls() {
    let (level, notes) = case("tiled/hidden.tmj");
    assert_eq!(walls(&level), ["......"; 4]);
    assert!(spawners(&level).iter().all(|&(species, _)| species != "goblin"));
    assert!(notes.contains("left out: \"old draft\", \"things\""), "{notes}");

    let objects = r#"<objectgroup name="walls" visible="0"><object x="0" width="8" height="8"/>
            <object type="Enemy" x="12" y="4"/></objectgroup>
        <objectgroup><object type="wall" x="16" width="8" height="8" visible="0"/>
            <object gid="4" x="24" y="8" visible="0"/><object type="bat" visible="0"/>
            <object type="wolf" y="12"/></objectgroup>"#;
    let (level, _) = imported("", objects);
    assert_eq!(walls(&level), ["#...", "...."]);
    assert_eq!(spawners(&level), [("wolf", 1)]);
}

#[test]
fn the_class_of_an_object_counts_before_that_of_its_tile() {
    assert_eq!(spawners(&case("tiled/class-order/m.tmj").0), [("wolf", 8)]);
}

#[test]
fn an_enum_that_is_saved_as_a_number_gives_its_name() {
    assert_eq!(spawners(&case("tiled/number-enum/m.tmj").0), [("goblin", 1)]);

    let shop = workshop();
    let property = r#"<property name="species" type="int" propertytype="Kind" value="2"/>"#;
    let objects =
        format!("<object><properties>{property}</properties></object><object type='Den'/>");
    shop.write("a.tmx", map("", &format!("<objectgroup>{objects}</objectgroup>")));
    assert!(shop.import(&["a.tmx"]).contains("foes of the player: \"Kind 2\""));
    for (as_flags, first, second) in [(false, "wolf", "bat"), (true, "bat", "rat")] {
        let member = serde_json::json!({"name": "species", "type": "int", "propertyType": "Kind", "value": 1});
        let project = serde_json::json!({"propertyTypes": [
            {"name": "Kind", "values": ["rat", "bat", "wolf"], "valuesAsFlags": as_flags},
            {"name": "Den", "members": [member]},
        ]});
        shop.write("g.tiled-project", project.to_string());
        shop.import(&["a.tmx"]);
        assert_eq!(spawners(&shop.level("a")), [(first, 1), (second, 1)]);
    }
}

#[test]
fn the_properties_of_a_tileset_get_a_note() {
    let (level, notes) = case("tiled/tsprop.tmj");
    assert_eq!(walls(&level), ["......"; 4]);
    assert!(notes.contains("\"foo\" of \"t\", \"solid\" of \"t\""), "{notes}");
}

#[test]
fn a_capsule_has_round_ends() {
    assert_eq!(walls(&case("tiled/capsule.tmj").0)[1], "######");
    let shop = workshop();
    let capsule = r#"<object type="wall" width="64" height="48"><capsule/></object>"#;
    let size = r#"width="8" height="6" tilewidth="8" tileheight="8""#;
    shop.write("a.tmx", format!("<map {size}><objectgroup>{capsule}</objectgroup></map>"));
    shop.import(&["a.tmx"]);
    assert_eq!(walls(&shop.level("a"))[..3], [".######.", "########", "########"]);
}
