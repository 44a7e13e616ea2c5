//! Sprite sheets, imported: their frames, animations and species.

use super::importing::{Workshop, assert_any_encoding_works, import};
use super::ldtk;
use crate::content::{Animation, Bitmap, Facing, Graphic, Pack, PixelSize, Texels};
use crate::import::ImportOptions;
use serde_json::{Value, json};
use std::sync::Arc;

const FRAME_COUNT: u8 = 12;

/// Its `art.png` is a row of 2x2 squares. Each has its index as its red.
pub fn workshop() -> Workshop {
    let shop = Workshop::new();
    let row: Vec<[u8; 4]> = (0..2 * FRAME_COUNT).map(|x| [x / 2, 0, 0, 255]).collect();
    shop.write(
        "art.png",
        Bitmap { width: row.len() as u32, height: 2, pixels: row.repeat(2) }.to_png(),
    );
    shop
}

/// Each frame is trimmed from 8x8 pixels.
pub fn frame(index: u8) -> Value {
    json!({
        "filename": format!("imp {index}.aseprite"), "duration": 200, "trimmed": true,
        "frame": {"x": index * 2, "y": 0, "w": 2, "h": 2},
        "spriteSourceSize": {"x": 3, "y": 5, "w": 2, "h": 2}, "sourceSize": {"w": 8, "h": 8},
    })
}

fn sheet(tags: &[(&str, u8, u8, &str)]) -> Value {
    let tag = |&(name, from, to, direction)| json!({"name": name, "from": from, "to": to, "direction": direction});
    let frames = Vec::from_iter((0..FRAME_COUNT).map(frame));
    json!({"frames": frames, "meta": {"image": "C:\\art\\art.png", "frameTags": Vec::from_iter(tags.iter().map(tag))}})
}

pub fn tagged_sheet() -> Value {
    sheet(&[
        ("Idle_Down", 0, 0, "forward"),
        ("run_down", 0, 1, "forward"),
        ("walk_down", 1, 3, "pingpong"),
        ("WalkUp", 4, 5, "reverse"),
        ("walkleft", 6, 9, "forward"),
        ("attack", 10, 11, "forward"),
        ("hurt_right", 11, 11, "forward"),
    ])
}

pub fn graphic(shop: &Workshop, species: &str) -> Arc<Graphic> {
    let level = shop.level("meadow");
    level.species(level.species_named(species).unwrap()).graphic.clone()
}

/// The index that each frame had in the sheet. It also checks where the trimmed pixels are.
pub fn indexes(graphic: &Graphic, animation: Animation, facing: Facing) -> Vec<u8> {
    let bitmap = graphic.image.decode();
    let mut indexes = Vec::new();
    for &frame in graphic.frames(animation, facing) {
        let drawn = Texels { x: frame.x + 3, y: frame.y + 5, width: 2, height: 2 };
        assert_eq!((frame.width, frame.height, bitmap.visible_part(frame)), (8, 8, Some(drawn)));
        indexes.push(bitmap.get(drawn.x, drawn.y)[0]);
    }
    indexes
}

#[test]
fn tags_give_the_animations_of_each_facing() {
    let shop = workshop();
    shop.write("imp.json", tagged_sheet().to_string());
    let notes = shop.import(&["imp.json", "art.png"]);
    let graphic = graphic(&shop, "imp");
    assert_eq!(indexes(&graphic, Animation::Idle, Facing::South), [0]);
    assert_eq!(indexes(&graphic, Animation::Walk, Facing::South), [1, 2, 3, 2]);
    assert_eq!(indexes(&graphic, Animation::Idle, Facing::North), [5]);
    assert_eq!(indexes(&graphic, Animation::Walk, Facing::North), [5, 5, 4, 4]);
    assert_eq!(indexes(&graphic, Animation::Walk, Facing::East), [6, 7, 8, 9]);
    assert_eq!(indexes(&graphic, Animation::Attack, Facing::West), [10, 11]);
    assert!(graphic.is_mirrored(Facing::East) && !graphic.is_mirrored(Facing::West));
    assert_eq!(graphic.fps, 5.0);
    assert!(notes.contains("\"hurt_right\" of imp.json, \"run_down\" of imp.json"), "{notes}");
    assert!(!shop.path("pack/assets/art.ron").exists());
}

#[test]
fn frames_play_in_the_order_of_their_numbers() {
    let shop = workshop();
    let numbered = |index: u8| format!("\"imp {index}.ase\": {}", frame(index));
    let mut sorted_as_text = Vec::from_iter((0..FRAME_COUNT).map(numbered));
    sorted_as_text.sort();
    let from_95 = |index: u8| format!("\"imp_{}.png\": {}", 95 + index, frame(index));
    for frames in [sorted_as_text, (0..FRAME_COUNT).rev().map(from_95).collect()] {
        let frames = frames.join(",");
        shop.write(
            "imp.json",
            format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "art.png"}}}}"#),
        );
        shop.import(&["imp.json"]);
        let walk = indexes(&graphic(&shop, "imp"), Animation::Walk, Facing::East);
        assert_eq!(walk, Vec::from_iter(0..FRAME_COUNT));
    }
}

#[test]
fn a_sheet_with_split_layers_gets_a_note() {
    let shop = workshop();
    let mut split = tagged_sheet();
    split["meta"]["layers"] = json!([{"name": "body"}, {"name": "hat"}]);
    shop.write("imp.json", split.to_string());
    assert!(!shop.import(&["imp.json"]).contains("Split Layers"));
    shop.write("imp.json", split.to_string().replace("imp ", "imp (body) "));
    assert!(shop.import(&["imp.json"]).contains("Split Layers: imp.json"));
}

#[test]
fn a_sheet_may_be_saved_in_any_encoding() {
    assert_any_encoding_works(&workshop(), &tagged_sheet(), "pack/assets/a.ron");
}

#[test]
fn a_sheet_named_like_a_built_in_species_changes_only_its_look() {
    let shop = workshop();
    shop.write("player.json", sheet(&[("idle", 2, 3, ""), ("Run", 4, 5, "")]).to_string());
    shop.import(&["player.json"]);
    let (_, built_in) = Pack::open_level(None, "meadow").unwrap();
    assert_eq!(shop.level("meadow").species[0].health, built_in.species[0].health);
    assert_eq!(indexes(&graphic(&shop, "player"), Animation::Idle, Facing::South), [2, 3]);
}

#[test]
fn a_broken_or_oversized_sheet_is_refused_with_its_cause() {
    let shop = workshop();
    let good = tagged_sheet().to_string();
    for (text, cause) in [
        (sheet(&[("walk", 3, 12, "")]).to_string(), "frames 3 to 12, and the sheet has 0 to 11"),
        (good.replace("\"x\":22", "\"x\":23"), "\"imp 11.aseprite\" lies outside the 24x2 image"),
        (good.replace("\"w\":8", "\"w\":99999"), "limit of 8192"),
        (good.replace("art.png", "gone.png"), "gone.png"),
        (r#"{"frames": []}"#.to_owned(), "no frames"),
    ] {
        shop.write("imp.json", text);
        let message = shop.try_import(&["imp.json"]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

/// A sheet with a figure in the middle of each frame.
fn png_sheet(frame: PixelSize, columns: u32, rows: u32) -> Vec<u8> {
    let whole = Texels { x: 0, y: 0, width: frame.width * columns, height: frame.height * rows };
    let is_inside = |at: u32, side: u32| (side / 4..side * 3 / 4).contains(&(at % side));
    let pixel = |(x, y)| {
        if is_inside(x, frame.width) && is_inside(y, frame.height) { [200; 4] } else { [0; 4] }
    };
    Bitmap { width: whole.width, height: whole.height, pixels: whole.points().map(pixel).collect() }
        .to_png()
}

#[test]
fn a_folder_of_png_sheets_fills_the_levels_that_are_imported_with_it() {
    let shop = ldtk::workshop();
    let sheets = [
        ("ant", 16, 16, 4, 7),
        ("bee", 24, 32, 3, 4),
        ("cub", 48, 48, 6, 1),
        ("doe", 20, 30, 1, 1),
    ];
    for (name, width, height, columns, rows) in sheets {
        shop.write(
            &format!("sheets/{name}.png"),
            png_sheet(PixelSize { width, height }, columns, rows),
        );
    }
    shop.write("game.ldtk", ldtk::project().to_string().replace("\"Goblin\"", "\"Bee\""));
    shop.import(&["game.ldtk", "sheets"]);
    for (name, width, height, ..) in sheets {
        assert_eq!(graphic(&shop, name).portrait().size(), PixelSize { width, height });
    }
    for (level, first_species) in [("Yard", "bee"), ("Field", "ant")] {
        let level = shop.level(level);
        assert_eq!(level.species(level.spawners[0].species).key, first_species);
    }

    let frame = PixelSize { width: 32, height: 16 };
    import(&[shop.path("sheets/ant.png")], &ImportOptions { frame: Some(frame), ..shop.options() })
        .unwrap();
    assert_eq!(graphic(&shop, "ant").portrait().size(), frame);
}

#[test]
fn a_size_in_the_name_of_a_sheet_is_no_part_of_its_species() {
    let shop = ldtk::workshop();
    let frame = PixelSize { width: 32, height: 32 };
    for name in ["brute_32x32", "Player_32x32", "old-32x32-cat", "imp (32 x 32)", "32x32"] {
        shop.write(&format!("sheets/{name}.png"), png_sheet(frame, 2, 1));
    }
    shop.write("game.ldtk", ldtk::project().to_string().replace("\"Chest\"", "\"Brute\""));
    shop.import(&["game.ldtk", "sheets"]);
    let pack = Pack::open(Some(&shop.path("pack"))).unwrap();
    assert_eq!(Vec::from_iter(pack.own_species()), ["32x32", "brute", "imp", "old-cat"]);
    assert_eq!(super::importing::spawners(&shop.level("Field")), [("brute", 1)]);
    assert_eq!(graphic(&shop, "player").portrait().size(), frame);
}
