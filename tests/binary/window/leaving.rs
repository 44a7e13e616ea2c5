//! However the game is left, its files are whole. Until it has something to write, old ones stay.

use super::desktop::Desktop;
use crate::process::Process;
use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

const FILES: [&str; 4] = ["trace", "report", "state", "screenshot"];
const WRITTEN_AT_THE_END: [&str; 3] = ["report", "state", "screenshot"];

/// Longer than the new files, so that a piece of it that was left behind would show.
fn old_contents() -> String {
    "old ".repeat(500_000)
}

/// Each file is called as its flag is. All but the recording exist already.
fn start_over_old_files(desktop: &Desktop) -> Process {
    let mut arguments = "--mobs 20 --window 320x240 --mute --record record".to_owned();
    for name in FILES {
        desktop.write(name, old_contents());
        arguments += &format!(" --{name} {name}");
    }
    Process::start(&desktop.folder, &mut desktop.command("throng", &arguments))
}

fn assert_all_files_are_finished(leave: impl Fn(&Desktop, &Process)) {
    let desktop = Desktop::new();
    let mut game = start_over_old_files(&desktop);
    desktop.settle();
    for name in WRITTEN_AT_THE_END {
        assert!(desktop.read(name) == old_contents(), "{name} was replaced too early");
    }
    leave(&desktop, &game);
    assert_eq!(game.wait_for_end().code(), Some(0), "{}", desktop.read("stderr"));

    let report = desktop.json("report");
    let trace = desktop.trace();
    assert_eq!(desktop.read("trace").lines().count(), trace.len());
    assert_eq!(report["ticks"], trace.len());
    assert_eq!(report["digest"], trace.last().unwrap()["digest"]);
    let replayed = desktop.run("throng", "run --json --replay record --state replayed-state");
    assert_eq!(serde_json::from_str::<Value>(&replayed).unwrap()["digest"], report["digest"]);
    assert_eq!(desktop.json("state"), desktop.json("replayed-state"));
    let screenshot = std::fs::File::open(desktop.path("screenshot")).unwrap();
    assert_eq!(png::Decoder::new(screenshot).read_info().unwrap().info().size(), (320, 240));
}

/// Sends what a window manager sends when its close button is clicked.
fn close_window(desktop: &Desktop) {
    let display = desktop.run("printenv", "DISPLAY");
    let (server, _) = x11rb::connect(Some(display.trim())).unwrap();
    let atom = |name: &[u8]| server.intern_atom(false, name).unwrap().reply().unwrap().atom;
    let window = desktop.window().parse().unwrap();
    let data = [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0];
    let message = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS"), data);
    server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    server.flush().unwrap();
}

#[test]
fn closing_the_window_finishes_every_file() {
    assert_all_files_are_finished(|desktop, _| close_window(desktop));
}

#[test]
fn ctrl_c_and_the_other_signals_to_end_finish_every_file() {
    for signal in ["INT", "TERM", "HUP"] {
        assert_all_files_are_finished(|_, game| game.signal(signal));
    }
}

#[test]
fn a_second_ctrl_c_ends_a_game_that_cannot_finish() {
    let desktop = Desktop::new();
    // Writing to a pipe that nobody reads waits for ever.
    desktop.run("mkfifo", "report");
    let arguments = "--mobs 20 --window 320x240 --trace trace --report report";
    let mut game = Process::start(&desktop.folder, &mut desktop.command("throng", arguments));
    desktop.settle();
    assert_eq!(game.interrupt_until_it_ends().code(), Some(130));
}

#[test]
fn a_game_that_cannot_start_leaves_the_old_files() {
    let desktop = Desktop::new();
    desktop.write("old", "precious");
    for arguments in ["--trace old --record old/game.ron", "--state old --trace old/trace"] {
        let mut game = Process::start(&desktop.folder, &mut desktop.command("throng", arguments));
        assert_eq!(game.wait_for_end().code(), Some(1));
        assert!(desktop.read("stderr").contains("cannot be written"));
        assert_eq!(desktop.read("old"), "precious");
    }
}
