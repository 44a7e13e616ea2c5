//! Small Tiled maps, imported: their walls, objects and look.

use super::importing::{Workshop, drawn_pieces, encodings, walls};
use crate::content::{Bitmap, Cell, Level, SceneryHeight};
use std::sync::Arc;

/// Its image has 3×2 tiles of 8 pixels, with a margin of 1 and gaps of 2.
const TILESET: &str = r#"<tileset name="art" tilewidth="8" tileheight="8" margin="1" spacing="2" tilecount="6" columns="3">
    <image source="..\Art &amp; more.png" trans="ff00ff"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2" class="Wall"/>
    <tile id="3"><objectgroup><object x="0" y="0" width="8" height="6"/></objectgroup></tile>
    <tile id="4"><objectgroup><object x="0" y="0" width="2" height="2"/></objectgroup>
        <animation><frame tileid="4" duration="9"/></animation></tile>
</tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="art.tsx"/>
    <object class="Enemy" name="Imp" gid="6" width="8" height="8">
        <properties><property name="count" type="int" value="3"/></properties></object></template>"#;

pub fn map(attributes: &str, inside: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"4\" height=\"2\" tilewidth=\"8\" tileheight=\"8\" {attributes}>\
         <tileset firstgid=\"1\" source=\"sets/art.tsx\"/>\n{inside}</map>"
    )
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(
        "<layer width=\"4\" height=\"2\" {attributes}><data encoding=\"csv\">{csv}</data></layer>"
    )
}

/// A folder with the files that the maps here use.
pub fn workshop() -> Workshop {
    let shop = Workshop::new();
    let mut art = Bitmap { width: 30, height: 20, pixels: vec![[9, 9, 9, 255]; 600] };
    art.pixels[0] = [255, 0, 255, 255];
    shop.write("art & more.png", art.to_png());
    shop.write("sets/art.tsx", TILESET);
    shop.write("sets/imp.tx", TEMPLATE);
    shop.write("sets/loop.tx", "<template><object template=\"loop.tx\"/></template>");
    shop
}

/// The level and the notes, or the error.
pub fn try_import(text: &str) -> Result<(Arc<Level>, String), String> {
    let shop = workshop();
    shop.write("a.tmx", text);
    let notes = shop.try_import(&["a.tmx"])?;
    Ok((shop.level("a"), notes))
}

pub fn imported(attributes: &str, inside: &str) -> (Arc<Level>, String) {
    try_import(&map(attributes, inside)).unwrap_or_else(|message| panic!("{message}"))
}

#[test]
fn every_encoding_gives_the_same_tiles_margins_spacing_and_flips() {
    let gids = [1, 0, 0x8000_0006, 0, 0, 0x6000_0005_u32, 0, 0];
    let mut forms = vec![
        format!("<data encoding=\"csv\">\n{}\n", gids.map(|gid| gid.to_string()).join(",\n")),
        format!(
            "<data>{}",
            gids.map(|gid| format!("<tile gid=\"{gid}\"/>\n")).concat().replace(" gid=\"0\"", "")
        ),
    ];
    for (how, text) in encodings(&gids) {
        let (first, rest) = text.split_at(8);
        forms
            .push(format!("<data encoding=\"base64\" compression=\"{how}\">\n {first}\n {rest}\n"));
    }
    for data in forms {
        let (level, _) =
            imported("", &format!("<layer width=\"4\" height=\"2\">{data}</data></layer>"));
        assert_eq!(
            drawn_pieces(&level),
            ["1,1>0,0 1x1", "21,11>2,0 1x1x", "11,11>1,1 1x1yd"],
            "{data}"
        );
    }
}

#[test]
fn a_tile_is_a_wall_by_its_property_its_class_or_its_shapes() {
    let (level, notes) = imported("", &layer("", "1,2,3,4, 5,6,0,1"));
    assert_eq!(walls(&level), [".###", "...."]);
    assert!(notes.contains("block nothing: tile 4 of \"art\""), "{notes}");
    let passable =
        "><properties><property name=\"solid\" type=\"bool\" value=\"false\"/></properties";
    assert_eq!(walls(&imported("", &layer(passable, "1,2,3,4, 5,6,0,1")).0), ["....", "...."]);
}

#[test]
fn a_collision_layer_makes_walls_even_hidden_in_a_group() {
    let hidden = layer("visible=\"0\"", "1,0,0,0, 0,0,0,1");
    let ground = layer("name=\"Wall decorations\"", "0,1,0,0, 0,0,0,0");
    let (level, _) =
        imported("", &format!("{ground}<group name=\"Collision Layer 2\">{hidden}</group>"));
    assert_eq!(walls(&level), ["#...", "...#"]);
    assert_eq!(drawn_pieces(&level), ["1,1>1,0 1x1"]);
}

#[test]
fn shapes_in_a_collision_layer_make_walls() {
    for (object, expected) in [
        ("x=\"7\" y=\"0\" width=\"18\" height=\"9\">", [".##.", "...."]),
        ("x=\"16\" y=\"0\" width=\"1\" height=\"16\">", ["..#.", "..#."]),
        ("x=\"16\" y=\"0\" width=\"16\" height=\"8\" rotation=\"90\">", [".#..", ".#.."]),
        ("x=\"0\" y=\"0\" width=\"16\" height=\"16\"><ellipse/>", ["##..", "##.."]),
        ("x=\"0\" y=\"0\"><polygon points=\"0,0 32,0 0,16\"/>", ["###.", "#..."]),
        ("x=\"4\" y=\"12\"><polyline points=\"0,0 16,0 16,-8\"/>", ["..#.", "###."]),
    ] {
        let (level, _) = imported(
            "",
            &format!("<objectgroup name=\"walls\"><object {object}</object></objectgroup>"),
        );
        assert_eq!(walls(&level), expected, "{object}");
    }
}

const OBJECTS: &str = r#"<objectgroup>
    <object id="1" name="Player Start" x="12" y="12"><point/></object>
    <object id="2" type="spawner" x="16" y="0" width="16" height="16"><properties>
        <property name="species" value="wolf"/><property name="Count" value="7"/>
        <property name="facing" value="west"/></properties></object>
    <object id="3" template="sets/imp.tx" x="0" y="8"/>
    <object id="4" type="portal" x="0" y="8"><properties><property name="to" type="file" value="../crypt.tmx"/></properties></object>
    <object id="5" type="portal" x="8" y="8"><properties><property name="to" value="attic"/></properties></object>
    <object id="6" name="bone archer" x="900" y="0"/>
    <object id="7" name="trigger" x="0" y="0"/>
</objectgroup>"#;

pub fn map_with_objects() -> String {
    map("", &(layer("", "1,1,1,1, 1,1,5,2") + OBJECTS))
}

#[test]
fn objects_become_the_start_spawners_and_portals() {
    let (level, notes) = imported("", OBJECTS);
    assert_eq!(level.start, Some(Cell::new(1, 1)));
    let spawners = level
        .spawners
        .iter()
        .map(|it| (&*level.species(it.species).key, it.at.x, it.at.y, it.count));
    assert_eq!(
        Vec::from_iter(spawners),
        [("wolf", 3, 1, 7), ("Imp", 0, 0, 3), ("bone_archer", 3, 0, 1)]
    );
    assert_eq!(
        (level.spawners[0].radius, level.spawners[0].facing),
        (1.0, Some(crate::content::Facing::West))
    );
    let imp = level.species(level.spawners[1].species).graphic.portrait();
    assert_eq!((imp.x, imp.y, imp.width), (21, 11, 8));
    let portals = level.portals.iter().map(|portal| (portal.at, &*portal.to));
    assert_eq!(Vec::from_iter(portals), [(Cell::new(0, 1), "crypt")]);
    for listed in
        ["\"Imp\"", "to \"attic\"", "object 6 \"bone archer\" to (3, 0)", "object 7 \"trigger\""]
    {
        assert!(notes.contains(listed), "{notes}");
    }
    assert!(!notes.contains("since the map has none"), "{notes}");
}

#[test]
fn a_player_that_is_added_starts_where_the_mobs_can_be_reached() {
    let wolf = "<objectgroup><object name=\"wolf\" x=\"4\" y=\"4\"/></objectgroup>";
    let (level, _) = imported("", &(layer("", "1,2,1,1, 1,2,1,1") + wolf));
    assert_eq!(level.start, Some(Cell::new(0, 1)));
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles_and_its_objects_move_along() {
    let chunk = |x: i32, y: i32, csv: &str| {
        format!("<chunk x=\"{x}\" y=\"{y}\" width=\"2\" height=\"1\">{csv}</chunk>")
    };
    let chunks = chunk(-18, -1, "0,2") + &chunk(-16, 0, "1,1");
    let inside = format!(
        "<layer width=\"4\" height=\"2\"><data encoding=\"csv\">{chunks}</data></layer>\
         <objectgroup><object name=\"player\" x=\"-116\" y=\"4\"/></objectgroup>"
    );
    let (level, notes) = imported("infinite=\"1\"", &inside);
    assert_eq!(walls(&level), ["#..", "..."]);
    assert_eq!(level.start, Some(Cell::new(2, 1)));
    assert!(notes.contains("(-17, -1)"), "{notes}");
}

#[test]
fn groups_pass_on_their_offset_and_opacity() {
    let inner = layer("offsetx=\"2\" tintcolor=\"#ff0000\"", "1,0,0,0, 0,0,0,0");
    let (level, _) = imported("", &format!("<group offsetx=\"2\" opacity=\"0.2\">{inner}</group>"));
    assert_eq!(drawn_pieces(&level), ["1,1>0.5,0 1x1"]);
    let piece = level
        .scenery
        .as_ref()
        .unwrap()
        .pieces(SceneryHeight::BelowMobs, Cell::default(), Cell::default(), 0)
        .next()
        .unwrap();
    assert_eq!((piece.tint, piece.image.decode().get(0, 0)), ([255, 0, 0, 51], [0; 4]));
}

#[test]
fn tile_objects_collections_and_image_layers_are_drawn_where_tiled_draws_them() {
    let inside = format!(
        r#"<tileset firstgid="7" name="props" tilewidth="30" tileheight="20">
            <tile id="9" x="4" y="2" width="8" height="16"><image source="art &amp; more.png"/></tile></tileset>
        {}<objectgroup><object gid="1" x="8" y="16" width="16" height="8"/>
            <object gid="1" x="0" y="0" width="16" height="8" rotation="90"/></objectgroup>
        <imagelayer offsetx="6" repeatx="1"><image source="art &amp; more.png"/></imagelayer>"#,
        layer("", "0,0,0,0, 0,0,0,16")
    );
    let expected =
        ["4,2>3,0 1x2", "1,1>0,0 1x2xd", "1,1>1,1 2x1", "0,0>-3,0 3.75x2.5", "0,0>0.75,0 3.75x2.5"];
    assert_eq!(drawn_pieces(&imported("", &inside).0), expected);
}

#[test]
fn what_cannot_be_kept_is_listed() {
    let inside = [
        layer("name=\"sky\" parallaxx=\"0.5\" mode=\"add\"", "5,99,0,0, 0,0,0,0"),
        layer("name=\"draft\" visible=\"0\"", "1,0,0,0, 0,0,0,0"),
        r#"<imagelayer><image source="photo.jpg"/><properties><property name="music" value="a"/></properties></imagelayer>
        <objectgroup><object id="8" gid="1" x="0" y="8" rotation="30"/><object id="9"><text>Hi</text></object></objectgroup>"#.to_owned(),
    ];
    let (_, notes) = imported("", &inside.concat());
    for listed in [
        "parallax: \"sky\"",
        "blend mode: \"sky\"",
        "drawn: tile 98",
        "\"draft\"",
        "photo.jpg",
        "\"music\"",
        "turn: object 8",
        "object 9",
    ] {
        assert!(notes.contains(listed), "no {listed} in:\n{notes}");
    }
}

#[test]
fn a_broken_map_is_refused_with_its_place_and_cause() {
    let spawner = OBJECTS.replace("value=\"7\"", "value=\"many\"");
    for (inside, cause) in [
        (&*layer("", "1,2,3"), "there are 3 tiles here, for 8 cells"),
        (&layer("", "1,2,3,x"), "a.tmx:2:"),
        (&layer("offsetx=\"NaN\"", ""), "a.tmx:2:1: `offsetx` must be a number"),
        ("<tileset firstgid=\"9\" source=\"gone.tsx\"/>", "a.tmx:2:1: there is no file"),
        ("<objectgroup><object template=\"sets/loop.tx\"/></objectgroup>", "refers to itself"),
        ("<group>", "a.tmx:2:8: not well-formed XML: expected 'group' tag, not 'map'"),
        ("<!ENTITY a 'b'>", "a.tmx:2:1: XML entities"),
        (&"<a/>".repeat(2_000_000), "more elements than the limit of 2000000"),
        (&"<a/>".repeat(7_000_000), "more elements than the limit of 2000000"),
        (&spawner, "object 2 \"spawner\": `count` is \"many\""),
    ] {
        let Err(message) = try_import(&map("", inside)) else { panic!("no {cause}") };
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_old_doctype_and_comments_change_nothing() {
    let doctype = "<?xml version=\"1.0\"?><!DOCTYPE map SYSTEM \"map.dtd\">";
    let text = map("", &layer("", "1,2,1,1, <!-- the second row --> 1,1,2,1"));
    let (level, _) = try_import(&format!("{doctype}{text}")).unwrap();
    assert_eq!(walls(&level), [".#..", "..#."]);
}

#[test]
fn names_made_of_several_words_give_roles_and_species() {
    let names =
        ["PlayerSpawnPoint", "EnemySpawn", "GoblinSpawner", "spawn_BoneArcher", "CoinSpawner"];
    let objects = names.map(|name| format!("<object type=\"{name}\" x=\"12\" y=\"4\"/>")).concat();
    let (level, notes) = imported("", &format!("<objectgroup>{objects}</objectgroup>"));
    assert_eq!(level.start, Some(Cell::new(1, 0)));
    let species = level.spawners.iter().map(|spawner| &*level.species(spawner.species).key);
    assert_eq!(Vec::from_iter(species), ["mob", "goblin", "bone_archer"]);
    assert!(notes.contains("or portal: object 0 \"CoinSpawner\""), "{notes}");
}

#[test]
fn a_layer_is_above_the_mobs_by_its_name_its_property_or_its_place() {
    let ground = layer("", "1,1,1,1, 1,1,1,1");
    let one_tile = |attributes: &str| layer(attributes, "0,6,0,0, 0,0,0,0");
    let says =
        |above| format!("><properties><property name=\"above\" value=\"{above}\"/></properties");
    let player = "<objectgroup><object name=\"player\"/></objectgroup>";
    for (layers, tiles_above) in [
        (one_tile("name=\"Tree tops\""), 1),
        (one_tile("name=\"Above Player\""), 1),
        (format!("<group name=\"Roofs\">{}</group>", one_tile("")), 1),
        (one_tile(&says(true)), 1),
        (one_tile(&format!("name=\"roof\" {}", says(false))), 0),
        (one_tile("name=\"flowers\""), 0),
        (format!("{player}{}", one_tile("name=\"lamps\"")), 1),
        (format!("{player}{ground}"), 0),
    ] {
        let (level, notes) = imported("", &format!("{ground}{layers}"));
        let scenery = level.scenery.as_ref().unwrap();
        let above = scenery.pieces(SceneryHeight::AboveMobs, Cell::new(0, 0), Cell::new(9, 9), 0);
        assert_eq!(above.count(), tiles_above, "{layers}");
        assert_eq!(notes.contains("above the mobs"), tiles_above > 0, "{notes}");
    }
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_time() {
    let tileset = r#"<tileset firstgid="7" tilewidth="10" tileheight="10"><image source="art &amp; more.png"/>
        <tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="400"/>
        </animation></tile></tileset>"#;
    let (level, _) = imported("", &format!("{tileset}{}", layer("", "7,9,0,0, 0,0,0,0")));
    let scenery = level.scenery.as_ref().unwrap();
    let corners_at = |tick| {
        let pieces =
            scenery.pieces(SceneryHeight::BelowMobs, Cell::new(0, 0), Cell::new(9, 9), tick);
        Vec::from_iter(pieces.map(|piece| (piece.texels.x, piece.texels.y)))
    };
    for (tick, corner) in [(0, (20, 0)), (5, (20, 0)), (6, (0, 10)), (29, (0, 10)), (30, (20, 0))] {
        assert_eq!(corners_at(tick), [corner, (20, 0)], "{tick}");
    }
    assert!(scenery.looks_the_same(6, 29));
    assert!(!scenery.looks_the_same(5, 6));
}
