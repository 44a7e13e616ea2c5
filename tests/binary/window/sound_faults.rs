//! A sound device that fails while the game plays.

use super::audio::{DUEL, Ear};
use super::desktop::{Desktop, wait_for};
use crate::process::Process;

const NOTICE: &str = "warning: The sound device has failed, so the game is silent. \
                      Mute and unmute to try again.\n";

struct Bench {
    game: Process,
    ear: Ear,
    desktop: Desktop,
}

impl Bench {
    /// Two mobs hit each other for ever, and the device can be told to fail.
    fn new(flags: &str) -> Self {
        let desktop = Desktop::new();
        let ear = Ear::on(&desktop);
        desktop.write("duel.ron", DUEL);
        desktop.write("faulty_alsa.c", include_str!("faulty_alsa.c"));
        desktop.run("cc", "-shared -fPIC -o faulty_alsa.so faulty_alsa.c -ldl");
        let arguments = format!("--level duel.ron --window 320x240 --trace trace {flags}");
        let mut command = desktop.command("throng", &arguments);
        command.env("LD_PRELOAD", desktop.path("faulty_alsa.so"));
        let game = Process::start(&desktop.folder, &mut command);
        desktop.settle();
        desktop.xdo(&format!("windowfocus --sync {}", desktop.window()));
        Self { game, ear, desktop }
    }

    fn press_mute(&self) {
        self.desktop.xdo("key m");
        self.desktop.settle();
    }

    /// Skips more than a pipe holds, so that what is heard is new.
    fn wait_for_a_hit(&self) {
        self.ear.listen(10);
        self.ear.until("a hit to be heard", |peak| peak > 0.05);
    }

    /// Lets the mobs make more noise, and then checks all that the game has ever printed.
    fn assert_printed(&mut self, stderr: &str) {
        for _ in 0..3 {
            self.desktop.until("a hit", |line| line["counters"]["sound.played"].as_u64() > Some(0));
            self.desktop.settle();
        }
        assert!(!self.game.has_ended());
        assert_eq!(self.desktop.read("stdout"), "");
        assert_eq!(self.desktop.read("stderr"), stderr);
    }
}

#[test]
fn sound_goes_on_after_an_underrun_and_after_a_suspend_in_either_variant() {
    for variant in ["naive", "pooled"] {
        let mut bench = Bench::new(&format!("--mode sound={variant}"));
        bench.wait_for_a_hit();
        for fault in ["underrun", "suspend"] {
            bench.desktop.write(fault, "");
            wait_for(fault, || (!bench.desktop.path(fault).exists()).then_some(()));
            bench.wait_for_a_hit();
        }
        bench.assert_printed("");
    }
}

#[test]
fn an_unplugged_device_gets_one_notice_and_unmuting_finds_it_again() {
    let mut bench = Bench::new("--mode sound=naive");
    bench.wait_for_a_hit();
    bench.desktop.write("unplugged", "");
    wait_for("the notice", || bench.desktop.read("stderr").find('\n'));
    bench.assert_printed(NOTICE);

    std::fs::remove_file(bench.desktop.path("unplugged")).unwrap();
    bench.press_mute();
    bench.press_mute();
    bench.wait_for_a_hit();
    bench.assert_printed(NOTICE);
}

#[test]
fn a_device_that_opens_but_always_fails_is_given_up_with_one_notice() {
    let mut bench = Bench::new("");
    bench.desktop.write("broken", "");
    wait_for("the notice", || bench.desktop.read("stderr").find('\n'));
    bench.assert_printed(NOTICE);
}

#[test]
fn a_muted_game_says_nothing_of_a_device_that_goes_away() {
    let mut bench = Bench::new("--mute");
    bench.ear.listen(2);
    bench.desktop.write("unplugged", "");
    bench.assert_printed("");
    bench.press_mute();
    bench.assert_printed("warning: No sound device was found, so the game is silent.\n");
}
