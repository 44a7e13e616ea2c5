//! A run of waves, played with real keys.

use super::desktop::{Desktop, wait_for};

/// The player wins by standing still. The first wave pays for any first upgrade.
const SHORT_RUN: &str = r#"Level(player: (2, 1), map: [".....", ".....", "....."],
    hostile: [("player", "straw")],
    species: {"doll": (faction: "straw", health: 1, damage: 0, speed: 0)},
    waves: [
        (name: "First", seconds: 2, spawners: [(species: "doll", at: (3, 1), count: 150)]),
        (name: "Last", seconds: 1, spawners: [(species: "doll", at: (3, 1), count: 5)]),
    ])"#;

/// The game stands still under a card, so this cannot wait for ticks.
fn wait_for_text(desktop: &Desktop, text: &str) {
    wait_for(text, || {
        desktop.xdo("key F2");
        std::thread::sleep(std::time::Duration::from_millis(300));
        desktop.read("screen-text").contains(text).then_some(())
    });
}

#[test]
fn keys_buy_and_use_a_power_and_the_record_outlasts_the_program() {
    let mut desktop = Desktop::new();
    desktop.write("run.ron", SHORT_RUN);
    desktop.start("--level run.ron --record game.ron --mute");
    wait_for_text(&desktop, "Wave 1 is over.");
    desktop.xdo("key u Return Escape");
    desktop.settle();
    desktop.xdo("key 7");
    wait_for_text(&desktop, "Your first record!");
    desktop.xdo("key Return");
    wait_for_text(&desktop, "Wave 1 of 2");
    desktop.quit();
    assert_eq!(desktop.commands(), ["Buy(Shockwave)", "Use(Shockwave)", "Restart"]);
    let best = desktop.json("data/throng/best-scores.json");
    assert_eq!(best.as_object().unwrap().values().next().unwrap(), 155);

    desktop.start("--level run.ron --mute");
    wait_for_text(&desktop, "Wave 1 is over.");
    desktop.xdo("key Escape");
    wait_for_text(&desktop, "Best so far: 155");
    assert_eq!(desktop.read("stderr"), "");
}
