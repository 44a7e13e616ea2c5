//! A small LDtk project, imported: its walls, entities and look.

use super::importing::{
    Workshop, assert_any_encoding_works, case, case_file, drawn_pieces, import, portals, walls,
};
use crate::content::{Bitmap, Cell};
use crate::import::ImportOptions;
use serde_json::{Value, json};

pub fn workshop() -> Workshop {
    let shop = Workshop::new();
    shop.write("art.png", Bitmap { width: 16, height: 16, pixels: vec![[9; 4]; 256] }.to_png());
    shop
}

fn entity(name: &str, x: i32, fields: Value) -> Value {
    let field = |(name, value)| json!({"__identifier": name, "__value": value});
    let fields = Vec::from_iter(fields.as_object().unwrap().iter().map(field));
    json!({"__identifier": name, "px": [x * 8 + 4, 16], "__pivot": [0.5, 1], "width": 8, "height": 8,
           "fieldInstances": fields})
}

fn level(name: &str, world_x: i32, entities: Value) -> Value {
    let tile =
        |px: [i32; 2], src: [i32; 2], flips: u8| json!({"px": px, "src": src, "f": flips, "a": 1});
    json!({
        "identifier": name, "iid": format!("{name}-id"), "pxWid": 32, "pxHei": 16, "worldX": world_x,
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
            {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8,
             "__cWid": 4, "__cHei": 2, "intGridCsv": [1, 2, 3, 1, 0, 0, 0, 0], "__tilesetDefUid": 7,
             "autoLayerTiles": [tile([0, 0], [0, 0], 0), tile([0, 0], [8, 0], 1), tile([4, 0], [0, 8], 2)]},
            {"__identifier": "Floor", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 7,
             "__pxTotalOffsetX": 2, "gridTiles": [tile([8, 8], [8, 8], 0)]},
        ],
    })
}

pub fn project() -> Value {
    let door = |to: &str| entity("Door", 2, json!({"link": {"levelIid": format!("{to}-id")}}));
    let enemy = entity("EnemySpawn", 1, json!({"type": "Goblin", "count": 5, "loot": null}));
    let values = [(1, "walls"), (2, "mud"), (3, "water")];
    let values = values.map(|(value, name)| json!({"value": value, "identifier": name}));
    json!({
        "worldLayout": "Free",
        "defs": {
            "layers": [{"identifier": "Ground", "__type": "IntGrid", "uid": 1, "intGridValues": values}],
            "tilesets": [{"identifier": "Art", "uid": 7, "relPath": "art.png", "tileGridSize": 8}],
        },
        "levels": [
            level("Yard", 0, json!([entity("Player", 0, json!({})), enemy, door("Cellar")])),
            level("Field", 32, json!([entity("Chest", 1, json!({}))])),
            level("Cellar", 500, json!([door("Yard")])),
        ],
    })
}

fn imported(project: &Value) -> (Workshop, String) {
    let shop = workshop();
    shop.write("game.ldtk", project.to_string());
    let notes = shop.import(&["game.ldtk"]);
    (shop, notes)
}

#[test]
fn entities_become_the_start_spawners_and_portals_and_neighbours_are_linked() {
    let (shop, notes) = imported(&project());
    let yard = shop.level("Yard");
    assert_eq!(yard.start, Some(Cell::new(0, 1)));
    let [spawner] = yard.spawners[..] else { panic!("{:?}", yard.spawners) };
    assert_eq!(
        (&*yard.species(spawner.species).key, spawner.at, spawner.count),
        ("goblin", Cell::new(1, 1), 5)
    );
    assert_eq!(portals(&yard), ["2,1>Cellar", "3,1>Field"]);
    assert_eq!(portals(&shop.level("Field")), ["0,1>Yard"]);
    assert_eq!(portals(&shop.level("Cellar")), ["2,1>Yard"]);
    assert!(notes.contains("\"Chest\" in Field"), "{notes}");
}

#[test]
fn piled_flipped_and_shifted_tiles_are_drawn_in_their_order() {
    let expected = ["8,8>1.25,1 1x1", "0,0>0,0 1x1", "8,0>0,0 1x1x", "0,8>0.5,0 1x1y"];
    assert_eq!(drawn_pieces(&imported(&project()).0.level("Yard")), expected);
}

#[test]
fn the_guess_of_the_walls_is_told_and_a_flag_corrects_it() {
    let (shop, notes) = imported(&project());
    assert_eq!(walls(&shop.level("Yard")), ["#.##", "...."]);
    assert!(notes.contains("corrects this): Ground:1 (walls), Ground:3 (water)"), "{notes}");
    assert!(notes.contains("open ground: Ground:2 (mud)"), "{notes}");

    let import_with = |words: &str| {
        let walls = Some(words.split(',').map(str::to_owned).collect());
        import(&[shop.path("game.ldtk")], &ImportOptions { walls, ..shop.options() })
    };
    for (words, row) in
        [("2", ".#.."), ("Mud,ground:1", "##.#"), ("Ground", "####"), ("none", "....")]
    {
        import_with(words).unwrap();
        assert_eq!(walls(&shop.level("Yard"))[0], row, "{words}");
    }
    assert!(import_with("lava").unwrap_err().contains("it has Ground:1 (walls), Ground:2 (mud)"));
}

#[test]
fn levels_in_separate_files_or_in_a_list_of_worlds_are_the_same_levels() {
    let expected = imported(&project()).0.read("pack/levels/Yard.ron");
    let mut in_worlds = project();
    let levels = std::mem::replace(&mut in_worlds["levels"], json!([]));
    in_worlds["worlds"] = json!([{"identifier": "W", "worldLayout": "Free", "levels": levels}]);
    assert_eq!(imported(&in_worlds).0.read("pack/levels/Yard.ron"), expected);

    let shop = workshop();
    let mut separate = project();
    let yard = &mut separate["levels"][0];
    let level_file = yard.to_string();
    yard["layerInstances"] = Value::Null;
    yard["externalRelPath"] = "game/Yard.ldtkl".into();
    shop.write("game.ldtk", separate.to_string());
    assert!(shop.try_import(&["game.ldtk"]).unwrap_err().contains("Yard.ldtkl"));
    shop.write("game/Yard.ldtkl", level_file);
    shop.import(&["game.ldtk"]);
    assert_eq!(shop.read("pack/levels/Yard.ron"), expected);
}

#[test]
fn a_project_may_be_saved_in_any_encoding() {
    assert_any_encoding_works(&workshop(), &project(), "pack/levels/Yard.ron");
}

#[test]
fn a_broken_or_oversized_project_is_refused_with_its_cause() {
    let shop = workshop();
    let good = project().to_string();
    let widest = good.replace("\"pxWid\":32", "\"pxWid\":65536");
    for (text, cause) in [
        (good.replace("\"pxWid\":32", "\"pxWid\":99999"), "limit of 8192"),
        (widest.replace("\"pxHei\":16", "\"pxHei\":65536"), "limit of 67108864"),
        (
            good.replace("[1,2,3,1,0,0,0,0]", "[1]"),
            "\"Yard\": the layer \"Ground\": `intGridCsv` has 1",
        ),
        (good.replace("\"Field\"", "\"../Field\""), "cannot be the name"),
        (good.replace("art.png", "gone.png"), "gone.png"),
    ] {
        shop.write("game.ldtk", text);
        let message = shop.try_import(&["game.ldtk"]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_tag_of_a_tile_makes_walls_whoever_else_shows_that_tile() {
    for name in ["ldtk/tag_ent.ldtk", "ldtk/tag_noent.ldtk", "ldtk/autotag.ldtk"] {
        let expected = ["......", "......", "####..", "......", "......", "......"];
        assert_eq!(walls(&case(name).0), expected, "{name}");
    }
}

#[test]
fn a_large_tile_lies_where_the_editor_draws_it() {
    let last_piece = |level: &crate::content::Level| drawn_pieces(level).pop().unwrap();
    assert_eq!(last_piece(&case("ldtk/pivot1.ldtk").0), "0,0>1.5,1.5 2x2");
    let (flipped, _) = case("ldtk/flip.ldtk");
    assert_eq!(last_piece(&flipped), "0,0>1,2 2x2x");
    assert_eq!(walls(&flipped)[2..4], [".##..."; 2]);

    // The tile of a rule is moved by the pivot, but does not hang on it.
    let mut project: Value =
        serde_json::from_slice(&std::fs::read(case_file("ldtk/pivot1.ldtk")).unwrap()).unwrap();
    let layer = &mut project["levels"][0]["layerInstances"][0];
    layer["__type"] = "AutoLayer".into();
    layer["autoLayerTiles"] = std::mem::replace(&mut layer["gridTiles"], json!([]));
    let shop = Workshop::new();
    shop.write("t.png", std::fs::read(case_file("ldtk/t.png")).unwrap());
    shop.write("a.ldtk", project.to_string());
    shop.import(&["a.ldtk"]);
    assert_eq!(last_piece(&shop.level("L")), "0,0>2.5,2.5 2x2");
}

#[test]
fn a_repeated_background_covers_the_level() {
    let mut pieces = drawn_pieces(&case("ldtk/repeat.ldtk").0);
    pieces.retain(|piece| piece.ends_with("4x2"));
    let expected = [0, 2, 4].map(|y| [-3, 1, 5].map(|x| format!("0,0>{x},{y} 4x2")));
    assert_eq!(pieces, expected.as_flattened());
}
