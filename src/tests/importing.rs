//! What the tests of importers share, and the tests that are about no one format.

use super::tiled;
use crate::content::files::Existing;
use crate::content::{Cell, Cue, Level, Pack, Piece, SceneryHeight};
use crate::import::{Import, ImportOptions};
use base64::Engine;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::path::{Path, PathBuf};
use std::{fs, io::Write, sync::Arc};

/// A game maker's folder. What is imported goes to `pack` in it.
pub struct Workshop(tempfile::TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn options(&self) -> ImportOptions {
        options(&self.path("pack"))
    }

    /// The notes, or the error.
    pub fn try_import(&self, names: &[&str]) -> Result<String, String> {
        import(&Vec::from_iter(names.iter().map(|name| self.path(name))), &self.options())
    }

    #[track_caller]
    pub fn import(&self, names: &[&str]) -> String {
        self.try_import(names).unwrap_or_else(|message| panic!("{message}"))
    }

    pub fn level(&self, name: &str) -> Arc<Level> {
        Pack::open_level(Some(&self.path("pack")), name).unwrap().1
    }
}

pub fn options(pack: &Path) -> ImportOptions {
    ImportOptions { into: pack.to_owned(), existing: Existing::Replace, walls: None, frame: None }
}

/// The notes, or the error.
pub fn import(paths: &[PathBuf], options: &ImportOptions) -> Result<String, String> {
    let import = Import::prepare(paths, options).map_err(|problems| problems.to_string())?;
    let notes = Vec::from_iter(import.notes.lines()).join("\n");
    import.write(|| false).unwrap();
    Ok(notes)
}

pub fn case_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/import").join(name)
}

/// A workshop into which a file of `tests/cases/import` has been imported, and the notes.
pub fn imported_case(name: &str) -> (Workshop, String) {
    let shop = Workshop::new();
    let notes = import(&[case_file(name)], &shop.options()).unwrap();
    (shop, notes)
}

/// The only level of such a file, and the notes.
pub fn case(name: &str) -> (Arc<Level>, String) {
    let (shop, notes) = imported_case(name);
    (shop.level(&Pack::own_levels(&shop.path("pack"))[0]), notes)
}

/// Each as its species and its count.
pub fn spawners(level: &Level) -> Vec<(&str, u32)> {
    level.spawners.iter().map(|it| (&*level.species(it.species).key, it.count)).collect()
}

pub fn walls(level: &Level) -> Vec<String> {
    let glyph = |x, y| if level.map.is_open(Cell::new(x, y)) { '.' } else { '#' };
    (0..level.map.height).map(|y| (0..level.map.width).map(|x| glyph(x, y)).collect()).collect()
}

/// Each as `x,y>level`.
pub fn portals(level: &Level) -> Vec<String> {
    level.portals.iter().map(|it| format!("{},{}>{}", it.at.x, it.at.y, it.to)).collect()
}

/// Each piece below the mobs as `where its pixels are > where it is drawn`, and its flips.
pub fn drawn_pieces(level: &Level) -> Vec<String> {
    let scenery = level.scenery.as_ref().unwrap();
    let pieces = scenery.pieces(SceneryHeight::BelowMobs, Cell::new(0, 0), Cell::new(99, 99), 0);
    pieces.map(describe).collect()
}

fn describe(piece: Piece) -> String {
    let Piece { texels, area, .. } = piece;
    let from = format!("{},{}", texels.x, texels.y);
    let to = format!("{},{} {}x{}", area.corner.x, area.corner.y, area.size.x, area.size.y);
    let flip_x = if piece.flip_x { "x" } else { "" };
    let flip_y = if piece.flip_y { "y" } else { "" };
    let diagonal = if piece.transposed { "d" } else { "" };
    format!("{from}>{to}{flip_x}{flip_y}{diagonal}")
}

/// Each of Tiled's compressions, with the tiles as base64.
pub fn encodings(gids: &[u32]) -> [(&'static str, String); 4] {
    let raw: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&raw).unwrap();
    gzip.write_all(&raw).unwrap();
    let zstd = compress_to_vec(&raw[..], CompressionLevel::Fastest);
    let packed = [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    packed.map(|(name, bytes)| (name, base64::prelude::BASE64_STANDARD.encode(bytes)))
}

/// Checks that a JSON file gives the same `result` file, however its text and numbers are saved.
pub fn assert_any_encoding_works(shop: &Workshop, json: &serde_json::Value, result: &str) {
    let text = format!("{json:#}");
    let marked = format!("\u{feff}{text}");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
    shop.write("a.json", &text);
    shop.import(&["a.json"]);
    let expected = shop.read(result);
    let mut with_points = json.clone();
    with_decimal_points(&mut with_points);
    for bytes in [
        with_points.to_string().into_bytes(),
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        fs::remove_dir_all(shop.path("pack")).unwrap();
        shop.write("a.json", bytes);
        shop.import(&["a.json"]);
        assert_eq!(shop.read(result), expected);
    }
}

fn map_with_portal(to: &str) -> String {
    let property = format!("<properties><property name=\"to\" value=\"{to}\"/></properties>");
    let portal = format!("<objectgroup><object x=\"12\" y=\"4\">{property}</object></objectgroup>");
    tiled::map("", &(tiled::layer("", "1,1,1,1, 1,1,1,1") + &portal))
}

#[test]
fn maps_that_lead_to_each_other_are_linked_in_one_go() {
    for given in [&["east.tmx", "west.tmx"][..], &["."], &["all.world"], &["all.world", "."]] {
        let shop = tiled::workshop();
        shop.write("east.tmx", map_with_portal("West.tmx"));
        shop.write("west.tmx", map_with_portal("east"));
        shop.write(
            "all.world",
            r#"{"maps": [{"fileName": "east.tmx", "x": 32}, {"fileName": "west.tmx"}]}"#,
        );
        shop.import(given);
        assert_eq!(portals(&shop.level("east")), ["1,0>west"], "{given:?}");
        assert_eq!(portals(&shop.level("west")), ["1,0>east"], "{given:?}");
        assert_eq!(Pack::open(Some(&shop.path("pack"))).unwrap().own_species().count(), 0);
    }
}

#[test]
fn maps_that_touch_in_a_world_get_a_portal_where_both_are_open() {
    let shop = tiled::workshop();
    shop.write("m_0_0.tmx", tiled::map("", &tiled::layer("", "1,1,1,2, 1,1,1,1")));
    shop.write("m_1_0.tmx", tiled::map("", &tiled::layer("", "1,1,1,1, 1,1,1,1")));
    shop.write("m_2_1.tmx", tiled::map("", &tiled::layer("", "1,1,1,1, 1,1,1,1")));
    let pattern = r#"{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 16}"#;
    shop.write("all.world", format!("{{\"patterns\": [{pattern}]}}"));
    let notes = shop.import(&["all.world"]);
    assert_eq!(portals(&shop.level("m_0_0")), ["3,1>m_1_0"]);
    assert_eq!(portals(&shop.level("m_1_0")), ["0,1>m_0_0"]);
    assert!(shop.level("m_2_1").portals.is_empty());
    assert!(notes.contains("touch: m_0_0 and m_1_0"), "{notes}");
}

#[test]
fn an_import_that_is_stopped_at_any_file_leaves_the_pack_as_it_was() {
    let shop = tiled::workshop();
    shop.write("east.tmx", map_with_portal("west"));
    shop.write("west.tmx", map_with_portal("east"));
    shop.write("pack/levels/east.ron", "mine");
    let paths = [shop.path("east.tmx"), shop.path("west.tmx")];
    let options = shop.options();
    let count_in = |folder| fs::read_dir(shop.path(folder)).unwrap().count();
    for last_file in 1..=3 {
        let import = Import::prepare(&paths, &options).unwrap();
        assert_eq!((count_in("pack"), count_in("pack/levels")), (1, 1));
        let files = std::cell::Cell::new(0);
        let must_stop = || files.replace(files.get() + 1) + 1 == last_file;
        assert_eq!(import.write(must_stop), Ok(None));
        assert_eq!((count_in("pack"), count_in("pack/levels")), (1, 1));
        assert_eq!(shop.read("pack/levels/east.ron"), "mine");
    }
}

#[test]
fn a_name_that_is_empty_or_given_twice_is_refused() {
    let shop = Workshop::new();
    for name in ["...tmx", "a/cave.tmx", "b/Cave.tmx"] {
        shop.write(name, r#"<map width="2" height="2" tilewidth="8" tileheight="8"/>"#);
    }
    assert!(shop.try_import(&["...tmx"]).unwrap_err().contains("\"\" cannot be the name"));
    assert!(shop.try_import(&["a", "b"]).unwrap_err().contains("gives the name \"Cave\" too"));
    assert!(!shop.path("pack").exists());
}

#[test]
fn only_the_first_import_starts_a_new_pack() {
    let shop = tiled::workshop();
    shop.write("a.tmx", map_with_portal("crypt"));
    assert!(shop.import(&["a.tmx"]).contains("this starts a new pack"));
    assert!(!shop.import(&["a.tmx"]).contains("new pack"));
}

/// The names in a folder that are not hidden.
fn visible_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.starts_with('.')).collect()
}

#[test]
fn an_import_that_is_killed_while_it_writes_has_shown_no_file_yet() {
    for is_new_pack in [true, false] {
        let shop = tiled::workshop();
        shop.write("east.tmx", map_with_portal("west"));
        shop.write("west.tmx", map_with_portal("east"));
        if !is_new_pack {
            shop.write("pack/levels/old.ron", "Level(map: [\".\"])");
        }
        let visible = || ["", "pack", "pack/levels"].map(|name| visible_names(&shop.path(name)));
        let before = visible();
        let options = shop.options();
        let import = Import::prepare(&[shop.path("east.tmx"), shop.path("west.tmx")], &options);
        // This is asked after each file, and sees what a killed program would leave.
        let written = import.unwrap().write(|| visible() != before).unwrap();
        assert_eq!(written.map(|files| files.len()), Some(3));
        assert_eq!(portals(&shop.level("east")), ["1,0>west"]);
        assert_eq!(fs::read_dir(shop.path("pack")).unwrap().count(), 2);
    }
}

#[test]
fn a_map_that_a_world_has_lost_does_not_stop_the_others() {
    let shop = tiled::workshop();
    shop.write("a.tmx", map_with_portal("crypt"));
    shop.write("all.world", r#"{"maps": [{"fileName": "gone.tmx"}, {"fileName": "a.tmx"}]}"#);
    for given in ["all.world", "."] {
        let notes = shop.import(&[given]);
        assert!(notes.contains("do not exist") && notes.contains("gone.tmx"), "{notes}");
        assert_eq!(Pack::own_levels(&shop.path("pack")), ["a"]);
    }
    shop.write("all.world", r#"{"maps": [{"fileName": "gone.tmx"}]}"#);
    assert!(shop.try_import(&["all.world"]).unwrap_err().contains("gone.tmx"));
}

#[test]
fn a_sound_becomes_a_clip_even_beside_a_sheet_of_its_name() {
    let shop = Workshop::new();
    let fixture = |name| fs::read(case_file(name)).unwrap();
    shop.write("in/swing.WAV", fixture("zero-sizes.wav"));
    shop.write("in/swing.png", fixture("t.png"));
    shop.write("in/broken.ogg", "OggS");
    let notes = shop.import(&["in"]);
    assert!(notes.contains("replace: \"swing\"") && notes.contains("broken.ogg (not a"), "{notes}");
    let clip = crate::content::Clip::new("", &fixture("zero-sizes.wav")).unwrap();
    assert!(shop.level("meadow").cue(Cue::Swing).wav == clip.wav);
    assert!(shop.level("meadow").species_named("swing").is_some());

    for (name, cause) in
        [("a.ogg", "not a WAV or OGG"), ("a.mp3", "only WAV and OGG"), ("a.psd", "this is no map")]
    {
        shop.write(name, b"\xff\0\xfe");
        let message = shop.try_import(&[name]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_fault_of_a_thousand_sheets_is_told_in_a_few_lines() {
    let shop = Workshop::new();
    let png = fs::read(case_file("aseprite/pad.png")).unwrap();
    for number in 0..1000 {
        shop.write(&format!("good/s{number}.png"), &png);
        shop.write(&format!("bad/s{number}.png"), "");
    }
    assert_eq!(shop.try_import(&["good"]).unwrap_err().matches("the limit is 1000").count(), 1);
    let message = shop.try_import(&["bad"]).unwrap_err();
    assert!(message.lines().count() == 4 && message.contains("and 997 more"), "{message}");
}

/// Writes each whole number as `55.0`.
fn with_decimal_points(value: &mut serde_json::Value) {
    use serde_json::Value;
    match value {
        Value::Number(number) => *value = number.as_f64().into(),
        Value::Array(items) => items.iter_mut().for_each(with_decimal_points),
        Value::Object(fields) => fields.values_mut().for_each(with_decimal_points),
        _ => {}
    }
}
