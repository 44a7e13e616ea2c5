//! What a level file may and may not say, and noticing when one is saved again.

use super::scene;
use crate::content::files::Place;
use crate::content::{Pack, limits};
use std::{fs, path::Path};

fn refusal(text: &str) -> String {
    match scene::try_text(Path::new(""), text) {
        Ok(_) => panic!("this level was accepted: {text}"),
        Err(problems) => problems.to_string(),
    }
}

#[test]
fn a_number_that_is_nan_negative_or_huge_is_refused_at_its_place() {
    let fields = [
        "player: (?, 0)",
        "portals: [(to: \"meadow\", at: (0, ?))]",
        "spawners: [(species: \"hen\", at: (?, 0))]",
        "spawners: [(species: \"hen\", at: (0, 0), radius: ?)]",
        "spawners: [(species: \"hen\", at: (0, 0), count: ?)]",
        "spawners: [(species: \"hen\", at: (0, 0), respawn: ?)]",
        "spawners: [(species: \"hen\", at: (0, 0), max_player_distance: ?)]",
        "bounties: [(name: \"\", species: \"hen\", at: (0, 0), radius: ?)]",
        "species: {\"a\": (speed: ?)}",
        "species: {\"a\": (health: ?)}",
        "species: {\"a\": (view_angle: ?)}",
        "tiles: {\"a\": (fps: ?)}",
        "diagonal_cost: ?",
        "mobs: ?",
    ];
    for field in fields {
        for number in ["NaN", "1e99", "inf", "-1"] {
            let message = refusal(&format!("Level(map: [\".\"],\n{})", field.replace('?', number)));
            let place = format!("scene.ron:2:{}: ", field.find('?').unwrap() + 1);
            assert!(message.contains(&place) && message.contains("must be a"), "{message}");
        }
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    for (text, cause) in [
        ("(map: [\".\"], species: {\"a\": (),\n\"a\": ()})", ":2:1: duplicate key \"a\""),
        ("(map: [\".\"],\nmap: [\".\"])", ":2:1: duplicate field `map`"),
        ("(map: [\".\"],\nplayr: (0, 0))", ":2:1: unknown field `playr`"),
        ("(map: [\"..\",\n\".\"])", ":2:1: rows of unequal length"),
        ("(map: [\"..\",\n\".x\"])", ":2:1: 'x', at x = 1 in this row, is not in the legend"),
        ("(map: [\".\"], player: (\n0.5, 0))", ":2:1: `player` must be a whole number"),
        ("(map: [\".\"], version:\n4)", ":2:1: this file has format version 4"),
        ("(sky: Blue, version:\n4)", ":2:1: this file has format version 4"),
        ("(name: \"a\")", "`map` is missing"),
        ("(map: [\".\"], name:\n“a”)", ":2:1: this is a curly quote"),
        ("(map: [\".\"], name:\n\u{a0}\"a\")", ":2:1: this is a no-break space"),
        ("(map: [\".\"], legend: {'a': \"oak\",\n'a': \"oak\"})", ":2:1: duplicate key 'a'"),
        (" \n", "the file is empty"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause) && message.matches("error:").count() == 1, "{message}");
    }
}

#[test]
fn a_legacy_code_page_is_refused_at_its_first_foreign_letter() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    fs::write(&file, b"Level(\r\nname: \"\xc9tang\")").unwrap();
    let message = Place::Disk(file).read_text().unwrap_err().to_string();
    assert!(message.contains("a.ron:2:8") && message.contains("legacy code page"), "{message}");
}

#[test]
fn a_level_may_have_a_million_mobs() {
    let setup =
        scene::text("(map: [\".\"], spawners: [(species: \"hen\", at: (0, 0), count: 1e6)])");
    assert_eq!(setup.level.mobs, 1_000_000);
}

#[test]
fn a_level_that_is_written_out_reads_back_the_same() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    for name in ["level.ron", "pack/levels/yard.ron"] {
        let document = crate::content::Document::read(&Place::Disk(fixtures.join(name))).unwrap();
        let file: crate::content::schema::LevelFile = document.parse().unwrap();
        assert_eq!(crate::content::ron_options().from_str(&file.to_ron()), Ok(file));
    }
}

#[test]
fn the_stamp_changes_with_each_save_of_a_level_or_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    crate::import::starter::create(folder.path(), None, None).unwrap();
    let (pack, _) = Pack::open_level(Some(folder.path()), "home").unwrap();
    let mut stamps = vec![pack.change_stamp()];
    assert_eq!(stamps, [0]);
    for (name, text) in [
        ("levels/home.ron", "Level(graphics: {\"a\": (image: \"late.png\")}"),
        ("levels/late.png", "here"),
        ("assets/hero.png", "half"),
        ("assets/more.ron", "Assets()"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        assert!(!stamps.contains(&pack.change_stamp()), "{name}");
        stamps.push(pack.change_stamp());
    }
    fs::write(folder.path().join("levels/.home.ron.swp"), "an editor's").unwrap();
    assert_eq!(stamps.last(), Some(&pack.change_stamp()));
}

#[test]
fn the_format_reference_states_the_limits_that_hold() {
    let page = include_str!("../../docs/formats.md").replace(',', "");
    for (row, limit) in [
        ("A file", limits::FILE_BYTES >> 20),
        ("A bundle unpacked", limits::BUNDLE_BYTES >> 20),
        ("Files and folders", limits::BUNDLE_ENTRIES as u64),
        ("A map's side", limits::MAP_SIDE.into()),
        ("Mobs", limits::MOBS.into()),
        ("Species", limits::SPECIES as u64),
        ("Factions", limits::FACTIONS as u64),
        ("Legend", limits::LEGEND as u64),
        ("Scenery", limits::LAYERS as u64),
        ("Cells", limits::LAYER_CELLS),
        ("An image", limits::IMAGE_SIDE.into()),
        ("The atlas", limits::ATLAS_SIDE.into()),
        ("A frame", limits::FRAME_CELLS as u64),
        ("A clip", limits::CLIP_SECONDS.into()),
        ("`view_distance`", limits::VIEW_DISTANCE as u64),
        ("A name", limits::TEXT_BYTES as u64),
        ("A replay", limits::REPLAY_TICKS.into()),
    ] {
        let line = page.lines().rfind(|line| line.starts_with(&format!("| {row}"))).unwrap();
        assert!(line.contains(&format!("| {limit} ")), "{line}");
    }
}
