//! The GPU and the cache give the same answer for every pixel.

use super::Atlas;
use crate::app::platform::window;
use crate::content::Bitmap;
use crate::content::files::Place;
use crate::measure::Counters;
use crate::sim::Setup;
use crate::techniques::ActiveVariants;
use crate::techniques::hover::Pixels;
use crate::techniques::mode::{Mode, Settings};
use crate::tests::scene::{level, try_text};
use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

/// A process can open one window in its life, so the test runs itself again, on a display of its own.
fn in_a_window(test: &str, check: fn()) {
    if std::env::var_os("THRONG_IN_WINDOW").is_some() {
        window::open(Some((200, 200)), async move |_| {
            check();
            println!("checked in a window");
        })
        .unwrap();
        return;
    }
    let output = Command::new("xvfb-run")
        .arg("-a")
        .arg(std::env::current_exe().unwrap())
        .args([test, "--include-ignored", "--nocapture"])
        .env("THRONG_IN_WINDOW", "1")
        .output()
        .expect("xvfb-run is missing; scripts/test installs it");
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("checked in a window"), "{output:?}");
}

fn compare(setups: Vec<Setup>) {
    let mut atlas = Atlas::new();
    let mut naive = ActiveVariants::hover_alone(Mode::NAIVE, Settings::default());
    let mut cached = ActiveVariants::hover_alone(Mode::OPTIMIZED, Settings::default());
    let mut counters = Counters::default();
    let mut graphics_seen = HashSet::new();
    let mut opaque = 0;
    let mut clear = 0;
    for Setup { level, .. } in setups {
        atlas.prepare(&level);
        for graphic in level.species.iter().map(|species| &species.graphic) {
            if !graphics_seen.insert(graphic.key) {
                continue;
            }
            let frames: HashSet<_> = graphic.all_frames().collect();
            for texel in frames.into_iter().flat_map(|frame| frame.points()) {
                let on_gpu = naive.is_hit(graphic, texel, &mut atlas, &mut counters);
                let in_cache = cached.is_hit(graphic, texel, &mut atlas, &mut counters);
                assert_eq!(on_gpu, in_cache, "{texel:?} of {:?}", graphic.key);
                opaque += u32::from(on_gpu);
                clear += u32::from(!on_gpu);
            }
        }
    }
    assert!(opaque > 1000 && clear > 1000);
}

#[test]
fn the_gpu_and_the_cache_agree_on_every_pixel_of_the_built_in_graphics() {
    in_a_window("every_pixel_of_the_built_in_graphics", || {
        compare(vec![level("meadow", None), level("bazaar", None)]);
    });
}

#[test]
#[ignore = "needs THRONG_DATA"]
fn the_gpu_and_the_cache_agree_on_every_pixel_of_the_png_suite() {
    in_a_window("every_pixel_of_the_png_suite", || compare(vec![png_suite()]));
}

#[test]
fn a_pack_that_is_too_large_for_the_graphics_card_loses_only_its_largest_image() {
    in_a_window("too_large_for_the_graphics_card", || {
        let folder = tempfile::tempdir().unwrap();
        let wide = Bitmap { width: 3000, height: 1, pixels: vec![[255; 4]; 3000] };
        std::fs::write(folder.path().join("wide.png"), wide.to_png()).unwrap();
        let text = r#"Level(map: ["."], graphics: {"fx.wide": (image: "wide.png")})"#;
        let level = try_text(folder.path(), text).unwrap().level;

        let mut atlas = Atlas::new();
        assert!(atlas.borrow().longest_side >= 2048);
        atlas.borrow_mut().longest_side = 2048;
        atlas.prepare(&level);
        let atlas = atlas.borrow();
        assert!(atlas.trouble.as_ref().unwrap().contains("only 2048x2048 pixels"));
        for image in &level.images {
            assert_eq!(atlas.layout.holds(image), image.width != 3000);
        }
    });
}

/// A level with a species for each valid image of the suite.
fn png_suite() -> Setup {
    let data = std::env::var("THRONG_DATA").expect("THRONG_DATA is not set");
    let folder = Path::new(&data).join("pngsuite");
    let mut graphics = Vec::new();
    let mut species = Vec::new();
    for file in Place::Disk(folder.clone()).files() {
        let name = file.stem();
        // The names of the suite's corrupt files begin with an x.
        if !name.starts_with('x') && file.path().extension().is_some_and(|it| it == "png") {
            graphics.push(format!(r#""{name}": (image: "{name}.png"),"#));
            species.push(format!(r#""{name}": (graphic: "{name}"),"#));
        }
    }
    assert!(graphics.len() > 30);
    let graphics = graphics.concat();
    let species = species.concat();
    let text = format!(r#"Level(map: ["."], graphics: {{{graphics}}}, species: {{{species}}})"#);
    try_text(&folder, &text).unwrap()
}
