//! Other people's maps, images and clips, from the folder that THRONG_DATA names.

use crate::user::{User, files_in};
use std::path::{Path, PathBuf};
use std::{collections::HashSet, fs};

fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("THRONG_DATA").expect("THRONG_DATA names the data folder");
    Path::new(&folder).join(name).canonicalize().expect("the data is there")
}

fn with_extension(folder: &str, extensions: &[&str]) -> Vec<String> {
    let wanted = |file: &PathBuf| extensions.iter().any(|it| file.extension() == Some(it.as_ref()));
    let files = files_in(&data(folder)).into_iter().filter(wanted);
    let files: Vec<_> = files.map(|file| file.display().to_string()).collect();
    assert!(!files.is_empty(), "no {extensions:?} in {folder}");
    files
}

fn stem(file: &str) -> &str {
    Path::new(file).file_stem().unwrap().to_str().unwrap()
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn route_gives_the_published_length_of_every_scenario_in_both_variants() {
    let user = User::new();
    for scenarios in with_extension("movingai", &["scen"]) {
        let map = scenarios.strip_suffix(".scen").unwrap();
        user.throng(&["import", map, "--into", "pack"]).succeeds();
        let text = fs::read_to_string(&scenarios).unwrap();
        // After the header, words 4 to 7 of a line are the start and the goal. Word 8 is the length.
        let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
        assert!(!lines.is_empty(), "{scenarios} has no scenario");
        let queries: String = lines.iter().map(|words| words[4..8].join(" ") + "\n").collect();
        user.write("queries", queries);
        for mode in ["optimized,paths=naive", "optimized,paths=reused"] {
            let world = ["--pack", "pack", "--level", stem(map), "--mode", mode];
            let result = user.throng(&[&["route", "--queries", "queries"], &world[..]].concat());
            let costs = result.succeeds().stdout;
            assert_eq!(costs.lines().count(), lines.len());
            for (cost, words) in costs.lines().zip(&lines) {
                let error = cost.parse::<f64>().unwrap() - words[8].parse::<f64>().unwrap();
                // The published lengths are rounded, and so are ours.
                assert!(error.abs() <= 0.0115, "{mode}: {cost} for {words:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn every_moving_ai_map_plays_with_a_thousand_mobs_on_open_ground() {
    let user = User::new();
    for map in with_extension("movingai", &["map"]) {
        user.throng(&["import", &map, "--into", "pack"]).succeeds();
        let world = ["--pack", "pack", "--level", stem(&map), "--mobs", "1000", "--ticks", "300"];
        let report = user.play(&[&world[..], &["--state", "state.json"]].concat());
        assert_eq!(report["mobs"], 1000);
        assert!(report["counters"]["paths.searches"].as_u64() > Some(100));
        assert!(report["counters"]["search.enters"].as_u64() > Some(0));
        let text = fs::read_to_string(&map).unwrap();
        let rows: Vec<_> = text.lines().skip(4).map(str::as_bytes).collect();
        let state: serde_json::Value = serde_json::from_str(&user.read("state.json")).unwrap();
        for mob in state["entities"].as_array().unwrap() {
            let [x, y] = ["x", "y"].map(|axis| mob[axis].as_f64().unwrap() as usize);
            assert!(b".GS".contains(&rows[y][x]), "{map}: {mob}");
        }
    }
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn every_orthogonal_tiled_map_imports_and_plays() {
    let user = User::new();
    let mut encodings = HashSet::new();
    for map in with_extension("tiled-rs", &["tmx"]) {
        let result = user.throng(&["import", &map, "--into", "pack"]);
        if !fs::read_to_string(&map).unwrap().contains("orientation=\"orthogonal\"") {
            result.fails(&["oblique; only orthogonal"]);
            continue;
        }
        result.succeeds();
        let report = user.play(&["--pack", "pack", "--level", stem(&map), "--ticks", "30"]);
        // A map of one cell has room only for the player.
        let is_one_cell = user
            .read(&format!("pack/levels/{}.ron", stem(&map)))
            .contains("map: [\n        \".\",\n    ]");
        assert_eq!(report["mobs"].as_u64() > Some(0), !is_one_cell, "{map}");
        if ["csv", "gzip", "zlib", "zstandard", "external"]
            .iter()
            .any(|it| stem(&map).ends_with(it))
        {
            encodings.insert(user.read(&format!("pack/levels/{}.ron", stem(&map))));
        }
    }
    assert_eq!(encodings.len(), 1, "one map in five encodings is one level");
    assert_eq!(user.throng(&["check", "pack"]).succeeds().stderr, "");
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn every_image_and_clip_loads_unless_it_is_corrupt_on_purpose() {
    let user = User::new();
    // The whole PNG suite also has corrupt files, whose names start with an x.
    let is_corrupt = |file: &String| file.contains("pngsuite") && stem(file).starts_with('x');
    let files = with_extension("", &["png", "wav", "ogg"]);
    let (corrupt, valid): (Vec<_>, Vec<_>) = files.into_iter().partition(is_corrupt);
    let mut arguments = vec!["check"];
    arguments.extend(valid.iter().map(String::as_str));
    let result = user.throng(&arguments);
    assert_eq!(result.succeeds().stdout.lines().count(), valid.len());
    assert!(valid.len() > 30, "the images and clips are missing");
    for file in corrupt {
        user.throng(&["check", &file]).fails(&["not a valid PNG"]);
    }
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn new_finds_the_facings_of_real_sheets() {
    let sheets = ["characters", "monsters"]
        .map(|it| with_extension(&format!("ninja-adventure/{it}"), &["png"]));
    let is_found = |sheet: &&String| {
        let result = User::new().throng(&["new", "game", "--sheet", sheet, "--frame", "16x16"]);
        result.succeeds().stderr.contains("Columns([South, North, West, East])")
    };
    let sheets = sheets.concat();
    let missed: Vec<_> = sheets.iter().filter(|it| !is_found(it)).map(|it| stem(it)).collect();
    // The dog has one facing, and the other two are lit from the left whichever way they face.
    assert_eq!(missed, ["4", "dog", "3"]);
}
