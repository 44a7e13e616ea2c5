//! What comes out of the speaker, captured through an ALSA device that writes to a pipe.

use super::desktop::{Desktop, wait_for};
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A twentieth of a second: stereo floats at 44.1 kHz.
const BLOCK: usize = 352_800 / 20;

/// Two mobs that hit each other for ever.
pub const DUEL: &str = r#"Level(map: ["....."], hostile: [("a", "a")],
    species: {"a": (faction: "a", health: 1e6, damage: 1, cooldown: 0.2)},
    spawners: [(species: "a", at: (1, 0)), (species: "a", at: (2, 0))])"#;

/// The loudest sample of each block so far.
#[derive(Clone, Default)]
pub struct Ear(Arc<Mutex<Vec<f32>>>);

impl Ear {
    pub fn on(desktop: &Desktop) -> Self {
        let pipe = desktop.path("speaker");
        desktop.run("mkfifo", "speaker");
        let device = format!(
            "pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?}; format \"raw\" }}"
        );
        desktop.write("alsa.conf", device);
        // Open at both ends, so that it outlasts the game's opening and closing it.
        let mut pipe = std::fs::File::options().read(true).write(true).open(pipe).unwrap();
        let (ear, mut block) = (Self::default(), vec![0; BLOCK]);
        let heard = ear.clone();
        std::thread::spawn(move || {
            while pipe.read_exact(&mut block).is_ok() {
                let samples =
                    block.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes).abs());
                heard.0.lock().unwrap().push(samples.fold(0.0, f32::max));
                std::thread::sleep(Duration::from_millis(50));
            }
        });
        ear
    }

    /// The loudest sample of the next `blocks`.
    pub fn listen(&self, blocks: usize) -> f32 {
        let start = self.0.lock().unwrap().len();
        wait_for("sound", || {
            Some(
                self.0
                    .lock()
                    .unwrap()
                    .get(start..start + blocks)?
                    .iter()
                    .copied()
                    .fold(0.0, f32::max),
            )
        })
    }

    pub fn until(&self, what: &str, test: impl Fn(f32) -> bool) {
        wait_for(what, || test(self.listen(10)).then_some(()));
    }
}

#[test]
fn a_hit_is_audible_and_mute_is_silent_in_either_variant() {
    for variant in ["naive", "pooled"] {
        let mut desktop = Desktop::new();
        let ear = Ear::on(&desktop);
        desktop.write("duel.ron", DUEL);
        desktop.start(&format!("--level duel.ron --window 320x240 --mute --mode sound={variant}"));
        desktop.until("a hit", |line| line["counters"]["sound.played"].as_u64() > Some(0));
        assert_eq!(ear.listen(10), 0.0);
        assert!(ear.0.lock().unwrap().iter().all(|&peak| peak == 0.0));
        desktop.xdo("key m");
        ear.until("a hit to be heard", |peak| peak > 0.05);
        desktop.xdo("key m");
        desktop.settle();
        ear.until("silence", |peak| peak == 0.0);
        assert_eq!(ear.listen(12), 0.0);
        assert_eq!(desktop.read("stderr"), "");
    }
}

#[test]
fn a_battle_of_two_thousand_is_loud_and_does_not_clip_in_either_variant() {
    for variant in ["naive", "pooled"] {
        let mut desktop = Desktop::new();
        let ear = Ear::on(&desktop);
        desktop.start(&format!(
            "--level crowd --mobs 2000 --window 320x240 --mode tuned,sound={variant}"
        ));
        desktop.until("the battle", |line| line["counters"]["sound.requested"].as_u64() > Some(5));
        ear.until("the battle to be heard", |peak| peak > 0.03);
        ear.listen(60);
        let loudest = ear.0.lock().unwrap().iter().copied().fold(0.0, f32::max);
        assert!(loudest < 1.0, "{variant} peaks at {loudest}");
    }
}

/// The player stands in a crowd that comes back as fast as it is mown down.
const MOWING: &str = r#"Level(player: (3, 1), map: [".......", ".......", "......."],
    hostile: [("player", "straw")],
    species: {"doll": (faction: "straw", health: 1, damage: 0.001)},
    waves: [(name: "Many", seconds: 20,
             spawners: [(species: "doll", at: (3, 1), count: 2000, radius: 3, respawn: 0.1)])])"#;

#[test]
fn mowing_through_a_wave_is_loud_and_does_not_clip_in_either_variant() {
    for variant in ["naive", "pooled"] {
        let mut desktop = Desktop::new();
        let ear = Ear::on(&desktop);
        desktop.write("mowing.ron", MOWING);
        desktop.start(&format!("--level mowing.ron --window 320x240 --mode tuned,sound={variant}"));
        desktop.until("the crowd", |line| line["tick"].as_u64() > Some(420));
        let loudest = ear.listen(40);
        assert!((0.05..1.0).contains(&loudest), "{variant} peaks at {loudest}");
    }
}
