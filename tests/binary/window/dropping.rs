//! A file is dragged onto the window, as a file manager does it.

use super::desktop::{Desktop, wait_for};
use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

/// The XDND protocol, from the side of the program that the file comes from.
fn drop_file(desktop: &Desktop, name: &str) {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let game = desktop.window().parse().unwrap();
    let proxy = server.get_property(false, game, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
    let proxy = proxy.unwrap().reply().unwrap().value32().unwrap().next().unwrap();
    let source = server.generate_id().unwrap();
    let root = server.setup().roots[screen].root;
    let plain = CreateWindowAux::new();
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    for (kind, data) in [
        ("XdndEnter", [source, 5 << 24, atom("text/uri-list"), NONE, NONE]),
        ("XdndPosition", [source, 0, 0, CURRENT_TIME, atom("XdndActionCopy")]),
        ("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]),
    ] {
        let message = ClientMessageEvent::new(32, game, atom(kind), data);
        server.send_event(false, proxy, EventMask::NO_EVENT, message).unwrap();
    }
    server.flush().unwrap();
    let wait_for_message = |kind: &str| {
        wait_for(kind, || match server.poll_for_event() {
            Ok(Some(Event::ClientMessage(message))) if message.type_ == atom(kind) => Some(()),
            _ => None,
        });
    };
    wait_for_message("XdndStatus");
    let request = wait_for("the game to ask for the file", || match server.poll_for_event() {
        Ok(Some(Event::SelectionRequest(request))) => Some(request),
        _ => None,
    });
    let list = format!("file://{}\r\n", desktop.path(name).display()).replace(' ', "%20");
    server
        .change_property8(
            PropMode::REPLACE,
            proxy,
            request.property,
            request.target,
            list.as_bytes(),
        )
        .unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: request.time,
        requestor: proxy,
        selection: request.selection,
        target: request.target,
        property: request.property,
    };
    server.send_event(false, proxy, EventMask::NO_EVENT, answer).unwrap();
    server.flush().unwrap();
    wait_for_message("XdndFinished");
}

#[test]
fn a_dropped_bundle_opens_and_is_saved_again_and_a_bad_file_is_only_a_message() {
    let mut desktop = Desktop::new();
    desktop.write("my game.zip", include_bytes!("../../fixtures/v2/bundle.zip"));
    desktop.write("bad.ron", "Level(map: 3)");
    std::fs::create_dir(desktop.path("folder")).unwrap();
    desktop.start("--level groups");
    drop_file(&desktop, "folder");
    drop_file(&desktop, "bad.ron");
    wait_for("the message", || desktop.read("stderr").contains("bad.ron:1:").then_some(()));
    assert!(desktop.read("stderr").contains("folder: not a pack"));

    drop_file(&desktop, "my game.zip");
    desktop.click("Menu");
    desktop.click("Save this game");
    wait_for("the bundle", || desktop.path("throng-game-1.zip").exists().then_some(()));
    desktop.quit();
    assert!(!desktop.read("stderr").contains("differs"));
    desktop.run("throng", "check throng-game-1.zip");
    let report = desktop.run("throng", "run --replay throng-game-1.zip --json");
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["level"], "yard");
}
