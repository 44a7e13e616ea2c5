//! The crate's rooms import each other one way only, and so do the rooms and files of `app`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A room may import only those before it.
const ROOMS: [&str; 11] = [
    "measure",
    "threads",
    "content",
    "import",
    "sim",
    "pose",
    "techniques",
    "sandbox",
    "lab",
    "app",
    "cli",
];
const APP_ROOMS: [&str; 10] = [
    "platform", "game", "model", "lessons", "input", "scene", "widgets", "overlays", "panels",
    "shell",
];
const ENGINE: [&str; 5] = ["macroquad", "miniquad", "quad_snd", "egui", "egui_miniquad"];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The source files of a room, which is a folder or a single file, without its tests.
fn files_of(room: &Path) -> Vec<PathBuf> {
    if room.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    let Ok(entries) = fs::read_dir(room) else {
        let file = room.with_extension("rs");
        return if file.is_file() { vec![file] } else { Vec::new() };
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let code = paths.filter(|path| path.is_dir() || path.extension() == Some("rs".as_ref()));
    code.flat_map(|path| files_of(&path)).collect()
}

/// A file without its comments and its unit tests.
fn code_of_file(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    code.join("\n")
}

fn code_of(room: &str) -> String {
    let files = files_of(&source(room));
    assert!(!files.is_empty(), "there is no room {room}");
    files.iter().map(|file| code_of_file(file)).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|glyph: char| !glyph.is_alphanumeric() && glyph != '_')
}

/// The names that follow `prefix` in `code`, alone or in braces.
fn named_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        names.extend(paths.into_iter().filter_map(|path| words(path.trim_start()).next()));
    }
    names
}

#[test]
fn the_scan_finds_imports_in_each_way_that_they_are_written() {
    let code = "use crate::{lab::Replay, pose}; crate::app::run(cli, sim)";
    assert_eq!(named_after("crate::", code), ["lab", "pose", "app"]);
    assert!(named_after("crate::", &code_of("sandbox")).contains(&"techniques"));
    assert!(named_after("crate::app::", &code_of("app/panels")).contains(&"widgets"));
}

#[test]
fn each_room_imports_only_those_before_it() {
    for (index, room) in ROOMS.iter().enumerate() {
        for import in named_after("crate::", &code_of(room)) {
            assert!(!ROOMS[index + 1..].contains(&import), "{room} imports {import}");
        }
    }
}

#[test]
fn each_room_of_the_app_imports_only_those_before_it() {
    for entry in fs::read_dir(source("app")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "mod.rs" || APP_ROOMS.contains(&name.as_str()), "{name} is in no room");
    }
    for (index, room) in APP_ROOMS.iter().enumerate() {
        let code = code_of(&format!("app/{room}"));
        assert!(!code.contains("super::super"), "{room} must name another room from `crate::app`");
        for import in named_after("crate::app::", &code) {
            assert!(APP_ROOMS[..=index].contains(&import), "{room} imports {import}");
        }
    }
}

#[test]
fn only_the_window_knows_the_engine() {
    let outer = ROOMS.into_iter().filter(|&room| room != "app");
    for room in outer.chain(["app/game", "app/model", "app/lessons", "app/input"]) {
        let code = code_of(room);
        for name in ENGINE {
            assert!(!code.contains(&format!("{name}::")), "{room} uses {name}");
        }
    }
}

/// For each file of a folder, the files beside it that it imports. The folder's `mod.rs` only
/// passes names on, so an import through it counts as one of the file that has the name.
fn imports_within(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let index = code_of_file(&folder.join("mod.rs"));
    assert!(!index.contains("fn "), "{} has code of its own", folder.display());
    let mut homes = BTreeMap::new();
    for export in index.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let file = names.next().unwrap();
        homes.extend(names.map(|name| (name, file)));
    }
    let mut imports = BTreeMap::new();
    for path in files_of(folder).iter().filter(|path| path.parent() == Some(folder)) {
        let code = code_of_file(path);
        let names = named_after("super::", &code).into_iter().filter(|name| !name.is_empty());
        let files = names.map(|name| homes.get(name).unwrap_or(&name).to_string());
        imports.insert(path.file_stem().unwrap().to_str().unwrap().to_owned(), files.collect());
    }
    imports
}

/// Takes away the files that import none of the others, again and again. What is left has a circle.
fn files_in_circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    loop {
        let left: Vec<String> = imports.keys().cloned().collect();
        imports.retain(|file, its| left.iter().any(|other| other != file && its.contains(other)));
        if imports.len() == left.len() {
            return left;
        }
    }
}

#[test]
fn no_files_of_the_app_import_each_other_in_a_circle() {
    let mut model = imports_within(&source("app/model"));
    model.get_mut("view").unwrap().insert("perform".to_owned());
    assert!(files_in_circles(model).contains(&"view".to_owned()), "the scan must find a circle");

    for room in APP_ROOMS.into_iter().chain(["platform/gpu"]) {
        let imports = imports_within(&source(&format!("app/{room}")));
        assert_eq!(files_in_circles(imports), [""; 0], "in {room}");
    }
}
