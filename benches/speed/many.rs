//! Packs that hold many of one thing. The benchmark times them, and the tests count their bytes.

use std::path::{Path, PathBuf};

/// What a pack holds many of.
pub struct Case {
    pub name: &'static str,
    /// The larger of the two counts that are compared. The smaller is a tenth of it.
    pub count: u32,
    pub draft: fn(u32) -> PackDraft,
}

pub const CASES: [Case; 18] = [
    Case { name: "levels, with 9 times the species", count: 1000, draft: levels_and_species },
    Case { name: "species on one map", count: 9000, draft: species },
    Case { name: "species that a replay spawns", count: 9000, draft: spawned_species },
    Case { name: "factions", count: 900, draft: factions },
    Case { name: "spawners", count: 20_000, draft: spawners },
    Case { name: "bounties, each killed", count: 20_000, draft: bounties },
    Case { name: "portals", count: 20_000, draft: portals },
    Case { name: "waves", count: 2000, draft: waves },
    Case { name: "asset files", count: 2000, draft: asset_files },
    Case { name: "graphics", count: 2000, draft: graphics },
    Case { name: "tiles", count: 20_000, draft: tiles },
    Case { name: "lines of chat", count: 50_000, draft: chat_lines },
    Case { name: "Spawn and Erase, one a tick", count: 50_000, draft: edits_in_turn },
    Case { name: "Spawn and Erase, in one tick", count: 50_000, draft: edits_at_once },
    Case { name: "Warp commands", count: 1000, draft: warps },
    Case { name: "cells, with far clicks", count: 16_000_000, draft: far_clicks },
    Case { name: "imported maps that share a tileset", count: 1000, draft: shared_tileset },
    Case { name: "imported images of a collection", count: 3000, draft: image_collection },
];

const IMAGE: &[u8] = include_bytes!("../../tests/fixtures/v1/pack/assets/blob.png");
/// A crowd is spread over a square map with this side.
const SIDE: u32 = 200;
/// After its last command, a replay lasts this many ticks.
const LAST_TICKS: u32 = 60;

#[derive(Default)]
pub struct PackDraft {
    /// The text of each file, by its path in the pack.
    files: Vec<(String, String)>,
    /// Each with its tick.
    commands: Vec<(u32, String)>,
    /// A Tiled project's files, by their names. The first is imported, before the pack is loaded.
    tiled_files: Vec<(String, Vec<u8>)>,
}

impl PackDraft {
    /// Writes the pack, with a `replay.ron` that starts on the level `l0`. Returns its ticks.
    pub fn write(&self, folder: &Path) -> u32 {
        for subfolder in ["levels", "assets"] {
            std::fs::create_dir_all(folder.join(subfolder)).unwrap();
        }
        for (path, text) in &self.files {
            std::fs::write(folder.join(path), text).unwrap();
        }
        std::fs::write(folder.join("assets/a.png"), IMAGE).unwrap();
        std::fs::create_dir_all(folder.join("tiled")).unwrap();
        for (name, bytes) in &self.tiled_files {
            std::fs::write(folder.join("tiled").join(name), bytes).unwrap();
        }
        let mut commands = String::new();
        for (tick, command) in &self.commands {
            commands += &format!("({tick}, {command}),\n");
        }
        let replay = format!(r#"Replay(level: "l0", commands: [{commands}])"#);
        std::fs::write(folder.join("replay.ron"), replay).unwrap();
        self.commands.last().map_or(0, |(tick, _)| *tick) + LAST_TICKS
    }

    pub fn file_to_import(&self, folder: &Path) -> Option<PathBuf> {
        self.tiled_files.first().map(|(name, _)| folder.join("tiled").join(name))
    }

    /// A pack of one level.
    fn level(side: u32, fields: &str) -> Self {
        let mut draft = Self::default();
        draft.add_level(0, side, fields);
        draft
    }

    fn add_level(&mut self, number: u32, side: u32, fields: &str) {
        let rows = format!("\"{}\",\n", ".".repeat(side as usize)).repeat(side as usize);
        let text = format!("Level(player: (0, 0), map: [{rows}], {fields})");
        self.files.push((format!("levels/l{number}.ron"), text));
    }

    fn with_assets(mut self, number: u32, fields: &str) -> Self {
        self.files.push((format!("assets/a{number}.ron"), format!("Assets({fields})")));
        self
    }

    fn with_commands(mut self, count: u32, command: impl Fn(u32) -> (u32, String)) -> Self {
        self.commands = (0..count).map(command).collect();
        self
    }
}

fn list(count: u32, entry: impl Fn(u32) -> String) -> String {
    (0..count).map(|index| entry(index) + ",\n").collect()
}

/// A cell of its own for each index, away from the player.
fn cell(index: u32) -> String {
    format!("({}, {})", index % SIDE, 20 + index / SIDE)
}

fn peaceful_species(count: u32) -> String {
    format!("species: {{{}}}", list(count, |n| format!(r#""s{n}": (faction: "calm", speed: 0)"#)))
}

fn one_mob_of_each(count: u32) -> String {
    format!("spawners: [{}]", list(count, |n| format!(r#"(species: "s{n}", at: {})"#, cell(n))))
}

/// The levels lie in a ring of portals, and each has a species of its own.
fn levels_and_species(count: u32) -> PackDraft {
    let mut draft = PackDraft::default();
    for number in 0..count {
        let portals = format!(r#"portals: [(at: (1, 1), to: "l{}")]"#, (number + 1) % count);
        draft.add_level(number, 2, &format!(r#"species: {{"own": ()}}, {portals}"#));
    }
    draft.with_assets(0, &peaceful_species(9 * count))
}

fn species(count: u32) -> PackDraft {
    PackDraft::level(SIDE, &one_mob_of_each(count)).with_assets(0, &peaceful_species(count))
}

fn spawned_species(count: u32) -> PackDraft {
    let spawn = |n| (0, format!(r#"Spawn("s{n}", {}, {}, 1)"#, n % SIDE, n / SIDE));
    PackDraft::level(SIDE, "").with_assets(0, &peaceful_species(count)).with_commands(count, spawn)
}

/// Each is hostile to the next.
fn factions(count: u32) -> PackDraft {
    let species = list(count, |n| format!(r#""s{n}": (speed: 0, damage: 0)"#));
    let hostile = list(count - 1, |n| format!(r#"("s{n}", "s{}")"#, n + 1));
    PackDraft::level(SIDE, &one_mob_of_each(count))
        .with_assets(0, &format!("species: {{{species}}}, hostile: [{hostile}]"))
}

fn spawners(count: u32) -> PackDraft {
    let spawners = list(count, |n| format!(r#"(species: "s0", at: {})"#, cell(n)));
    PackDraft::level(SIDE, &format!("spawners: [{spawners}]")).with_assets(0, &peaceful_species(1))
}

fn bounties(count: u32) -> PackDraft {
    let bounties = list(count, |n| format!(r#"(name: "B{n}", species: "s0", at: {})"#, cell(n)));
    PackDraft::level(SIDE, &format!("bounties: [{bounties}]"))
        .with_assets(0, &peaceful_species(1))
        .with_commands(count, |n| (n * 50 / count, format!("Kill({})", n + 1)))
}

fn portals(count: u32) -> PackDraft {
    let portals = list(count, |n| format!(r#"(at: {}, to: "l1")"#, cell(n)));
    let mut draft = PackDraft::level(SIDE, &format!("portals: [{portals}]"));
    draft.add_level(1, 2, "");
    draft
}

fn waves(count: u32) -> PackDraft {
    let spawners = r#"[(species: "s0", at: (5, 5))]"#;
    let waves = list(count, |n| format!(r#"(name: "W{n}", seconds: 2, spawners: {spawners})"#));
    PackDraft::level(10, &format!("waves: [{waves}]")).with_assets(0, &peaceful_species(1))
}

fn asset_files(count: u32) -> PackDraft {
    let mut draft = PackDraft::level(2, "");
    for n in 0..count {
        draft = draft.with_assets(n, &format!(r#"species: {{"s{n}": (faction: "calm")}}"#));
    }
    draft
}

fn graphics(count: u32) -> PackDraft {
    let graphics = list(count, |n| format!(r#""g{n}": (image: "a.png")"#));
    let species = list(count, |n| format!(r#""s{n}": (faction: "calm", graphic: "g{n}")"#));
    PackDraft::level(SIDE, &one_mob_of_each(count))
        .with_assets(0, &format!("graphics: {{{graphics}}}, species: {{{species}}}"))
}

fn tiles(count: u32) -> PackDraft {
    let tiles = list(count, |n| format!(r#""t{n}": ()"#));
    PackDraft::level(2, "").with_assets(0, &format!("tiles: {{{tiles}}}"))
}

fn chat_lines(count: u32) -> PackDraft {
    let lines = list(count, |n| format!(r#""Line {n}""#));
    PackDraft::level(SIDE, &one_mob_of_each(1))
        .with_assets(0, &format!(r#"species: {{"s0": (says: [{lines}])}}"#))
}

fn edit(index: u32) -> String {
    if index.is_multiple_of(2) { r#"Spawn("s0", 8, 8, 1)"# } else { "Erase(8, 8)" }.to_owned()
}

fn edits_in_turn(count: u32) -> PackDraft {
    let draft = PackDraft::level(10, "").with_assets(0, &peaceful_species(1));
    draft.with_commands(count, |n| (n, edit(n)))
}

fn edits_at_once(count: u32) -> PackDraft {
    let draft = PackDraft::level(10, "").with_assets(0, &peaceful_species(1));
    draft.with_commands(count, |n| (0, edit(n)))
}

fn warps(count: u32) -> PackDraft {
    let mut draft = PackDraft::default();
    for number in 0..count {
        draft.add_level(number, 2, "");
    }
    draft.with_commands(count, |n| (n, format!(r#"Warp("l{n}")"#)))
}

fn far_clicks(cells: u32) -> PackDraft {
    let far = cells.isqrt() - 1;
    PackDraft::level(far + 1, "").with_commands(20, |n| (n, format!("Walk({far}, {})", far - n)))
}

/// A square Tiled map that shows its tileset's tiles in order.
fn tiled_map(side: u32, tileset: &str) -> Vec<u8> {
    let size = format!(r#"width="{side}" height="{side}""#);
    let tiles = list(side * side, |n| (n + 1).to_string());
    let tileset =
        format!(r#"<tileset firstgid="1" tilewidth="8" tileheight="8" {tileset}</tileset>"#);
    let layer = format!(r#"<layer {size}><data encoding="csv">{tiles}</data></layer>"#);
    format!(r#"<map {size} tilewidth="8" tileheight="8">{tileset}{layer}</map>"#).into()
}

/// Its pixels are noise, so it takes four bytes for each.
fn noisy_png(side: u32) -> Vec<u8> {
    let pixels: Vec<u8> = (0..side * side * 4)
        .map(|n| (n.wrapping_mul(n).wrapping_mul(2_654_435_761) >> 24) as u8)
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// The maps lie in a row. The tileset grows with their count, so a copy for each would show.
fn shared_tileset(count: u32) -> PackDraft {
    let maps = (0..count).map(|n| format!(r#"{{"fileName": "l{n}.tmx", "x": {}}}"#, n * 16));
    let world = format!(r#"{{"maps": [{}]}}"#, Vec::from_iter(maps).join(","));
    let mut tiled_files = vec![("a.world".to_owned(), world.into())];
    tiled_files.push(("tiles.png".to_owned(), noisy_png((count * 1100).isqrt())));
    for n in 0..count {
        let map = tiled_map(2, r#"columns="2"><image source="tiles.png"/>"#);
        tiled_files.push((format!("l{n}.tmx"), map));
    }
    PackDraft { tiled_files, ..PackDraft::default() }
}

/// The map spells their names in another case, as may happen on Windows.
fn image_collection(count: u32) -> PackDraft {
    let tiles = (0..count).map(|n| format!(r#"<tile id="{n}"><image source="I{n}.PNG"/></tile>"#));
    let map = tiled_map(count.isqrt(), &format!(">{}", String::from_iter(tiles)));
    let mut tiled_files = vec![("l0.tmx".to_owned(), map)];
    tiled_files.extend((0..count).map(|n| (format!("i{n}.png"), noisy_png(8))));
    PackDraft { tiled_files, ..PackDraft::default() }
}
