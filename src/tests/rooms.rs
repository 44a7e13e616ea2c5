//! The crate's rooms import each other one way only.

use std::{fs, path::Path};

/// A room may import only those before it.
const ROOMS: [&str; 9] =
    ["measure", "content", "sim", "pose", "techniques", "sandbox", "lab", "app", "cli"];
const ENGINE: [&str; 6] =
    ["macroquad", "miniquad", "quad_snd", "egui", "egui_miniquad", "egui_plot"];

/// The code of a file or a folder, without its comments and its unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let is_code = path.extension() == Some("rs".as_ref()) && !path.ends_with("tests.rs");
    let text = if is_code { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn code_of(room: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(room);
    code(&folder) + &code(&folder.with_extension("rs"))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|glyph: char| !glyph.is_alphanumeric() && glyph != '_')
}

/// The rooms that `code` names after `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let named = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').take(1).flat_map(|group| group.split(',')).collect(),
        None => vec![rest],
    });
    named
        .filter_map(|path| words(path.trim_start()).next())
        .filter(|word| ROOMS.contains(word))
        .collect()
}

#[test]
fn each_room_imports_only_those_before_it() {
    assert_eq!(
        imports("use crate::{lab::Replay, pose}; crate::app::run(cli, sim)"),
        ["lab", "pose", "app"]
    );
    assert!(imports(&code_of("sandbox")).contains(&"techniques"));
    for (index, room) in ROOMS.iter().enumerate() {
        for import in imports(&code_of(room)) {
            assert!(ROOMS[..=index].contains(&import), "{room} imports {import}");
        }
    }
}

#[test]
fn only_the_window_knows_the_engine() {
    for room in ROOMS.into_iter().filter(|&room| room != "app") {
        let code = code_of(room);
        assert_eq!(ENGINE.iter().find(|name| code.contains(&format!("{name}::"))), None, "{room}");
    }
}

#[test]
fn the_simulation_uses_nothing_that_differs_between_machines() {
    let unsteady =
        ["HashMap", "HashSet", "Instant", "SystemTime", "mul_add", "sin", "cos", "atan2", "powf"];
    assert_eq!(words(&code_of("sim")).find(|word| unsteady.contains(word)), None);
}
