//! A user's own files, through `new`, `check`, `import`, `route` and `run`.

use crate::user::{User, files_in};
use std::{fs, path::Path};

const SHEET: &[u8] = include_bytes!("../fixtures/v1/pack/assets/blob.png");
const CLIP: &[u8] = include_bytes!("../fixtures/v1/pack/assets/nip.wav");
const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n..@..\n..T.G\nS...W\n";
const TILED: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="art.png"/></tileset>
 <layer name="ground" width="3" height="2"><data encoding="csv">1,2,3,1,2,3</data></layer>
</map>"#;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A PNG of this size, in which `colour` gives each pixel.
fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = (0..width * height).flat_map(|i| colour(i % width, i / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn a_new_pack_checks_clean_and_plays() {
    let user = User::new();
    assert!(user.throng(&["new", "my game"]).succeeds().stdout.contains("--pack \"my game\""));
    assert_eq!(user.throng(&["check", "my game"]).succeeds().stderr, "");
    let report = user.play(&["--pack", "my game", "--ticks", "60"]);
    assert_eq!(report["level"], "home");
    assert_eq!(report["mobs"], 54);
    let list = user.throng(&["list", "--pack", "my game"]).succeeds().stdout;
    assert!(["home", "meadow", "rival", "oak"].iter().all(|name| list.contains(name)), "{list}");
}

#[test]
fn new_never_overwrites_and_leaves_no_half_pack() {
    let user = User::new();
    user.write("game/assets/hero.png", "mine");
    user.throng(&["new", "game"]).fails(&["hero.png", "already exists"]);
    assert_eq!(user.read("game/assets/hero.png"), "mine");
    user.write("sheet.png", SHEET);
    user.throng(&["new", "other", "--sheet", "sheet.png", "--frame", "999x9"]).fails(&["160x51"]);
    assert_eq!(files_in(&user.path("")).len(), 2);
    assert!(!user.path("game/levels").exists() && !user.path("other").exists());
}

#[test]
fn new_finds_the_facings_of_a_sheet_by_row_or_by_column() {
    // Each frame is a bar: in the middle for South and North, and at one side for West and East.
    let bar = |facing: char, x: u32| match (facing, x % 8) {
        ('S' | 'N', 3 | 4) | ('W', 0 | 1) | ('E', 6 | 7) => [9, 9, 9, 255],
        _ => [0; 4],
    };
    let at = |order: &str, index: u32| order.as_bytes()[index as usize / 8] as char;
    let sheets = [
        (
            png(24, 32, |x, y| bar(at("SWEN", y), x)),
            "Rows([South, West, East, North])",
            "[0, 1, 2]",
        ),
        (
            png(32, 56, |x, _| bar(at("SNWE", x), x)),
            "Columns([South, North, West, East])",
            "[0, 1, 2, 3]",
        ),
        (png(16, 8, |x, _| bar('E', x)), "Rows([East])", "[0, 1]"),
    ];
    for (sheet, facings, walk) in sheets {
        let user = User::new();
        user.write("hero.png", &sheet);
        user.throng(&["new", "game", "--sheet", "hero.png", "--frame", "8x8"]).succeeds();
        let assets = user.read("game/assets/species.ron");
        assert!(assets.contains(&format!("facings: {facings},")), "{assets}");
        assert!(assets.contains(&format!("walk: {walk},")), "{assets}");
        assert_eq!(fs::read(user.path("game/assets/hero.png")).unwrap(), sheet);
    }
}

#[test]
fn check_reports_every_problem_of_a_pack_in_one_run() {
    let user = User::new();
    user.write(
        "game/assets/a.ron",
        "Assets(\n graphics: {\"a\": (image: \"hreo.png\")},\n clips: {\"b\": \"b.wav\"},\n)",
    );
    user.write("game/assets/hero.png", SHEET);
    user.write("game/assets/b.wav", &CLIP[..100]);
    user.write("game/levels/broken.ron", "Level(map: [\".\"]\n player: (0, 0))");
    user.write(
        "game/levels/pond.ron",
        r##"Level(
            map: ["..#"], weather: Rain(heavy: true),
            player: (2, 0),
            spawners: [
                (speces: "wolf", at: (0, 0), facing: Wset),
                (species: "wlof", at: (9, 0), count: 1, count: 2),
            ],
            portals: [(at: (0, 0), to: "medow")],
        )"##,
    );
    user.throng(&["check", "game"]).fails(&[
        "a.ron:2:26",
        "did you mean \"hero.png\"?",
        "a.ron:3:15",
        "cut short",
        "broken.ron:2:2: expected a comma",
        "pond.ron:2:27: unknown field `weather`",
        "pond.ron:3:21: the player's start is in a wall",
        "    3 |             player: (2, 0),",
        "pond.ron:5:18: unknown field `speces`",
        "pond.ron:5:54: unknown name `Wset`",
        "did you mean \"wolf\"?",
        "outside the map",
        "pond.ron:6:57: duplicate field `count`",
        "did you mean \"meadow\"?",
        "11 errors, 0 warnings",
    ]);
}

#[test]
fn a_syntax_error_in_the_assets_does_not_make_their_names_wrong() {
    let user = User::new();
    user.throng(&["new", "game"]).succeeds();
    user.write("game/assets/species.ron", user.read("game/assets/species.ron").replace("8,", "8"));
    let result = user.throng(&["check", "game"]).fails(&["species.ron:", "expected a comma"]);
    assert!(!result.stderr.contains("no species"), "{}", result.stderr);
}

#[test]
fn check_warns_of_what_is_suspicious_and_still_succeeds() {
    let user = User::new();
    user.write("clear.png", png(2, 2, |_, _| [0; 4]));
    user.write(
        "a.ron",
        r##"Level(map: [".#."], player: (0, 0),
            spawners: [(species: "wolf", at: (0, 0)), (species: "hen", at: (0, 0))],
            portals: [(at: (2, 0), to: "a")])"##,
    );
    let err = user.throng(&["check", "a.ron", "clear.png", "--cache", "1"]).succeeds().stderr;
    for words in
        ["a.ron:3:28: this portal cannot be reached", "2 graphics", "transparent", "3 warnings"]
    {
        assert!(err.contains(words), "{err}");
    }
    assert!(!user.throng(&["check", "a.ron"]).stderr.contains("graphics"));
}

#[test]
fn check_takes_replays_images_clips_and_folders_of_them() {
    let user = User::new();
    user.write("loose/A.PNG", SHEET);
    user.write("loose/a.wav", CLIP);
    user.write(
        "loose/any.ron",
        "// For any level.\n(commands: [(1, Stance(\"a\", \"b\", Hostile))])",
    );
    let out = user.throng(&["check", "loose"]).succeeds().stdout;
    assert!(
        ["160x51 image", "a clip of", "a replay of"].iter().all(|it| out.contains(it)),
        "{out}"
    );
    user.throng(&["check", "loose/any.ron", "--level", "meadow"])
        .fails(&["no faction is named \"a\""]);
    user.write(
        "bad.ron",
        "Replay(level: \"meadow\", commands: [\n(1, Wlak(1, 1)),\n(-2, Spawn(\"wlof\", 1, 1, 1))])",
    );
    user.write("bad.png", &SHEET[..99]);
    user.throng(&["check", "bad.ron", "bad.png", "gone.ron"]).fails(&[
        "bad.ron:2:5",
        "did you mean \"Walk\"?",
        "bad.ron:3:2: a tick must be",
        "did you mean \"wolf\"?",
        "bad.png: not a valid PNG",
        "gone.ron: cannot be read",
    ]);
}

/// The lessons and the horde's replay take minutes to check, and other tests play them.
#[test]
fn the_built_in_levels_check_without_an_error() {
    let levels = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let mut arguments = vec!["check".to_owned()];
    let paths = levels.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    arguments.extend(paths.map(|path| path.display().to_string()));
    assert!(arguments.len() > 12);
    User::new().throng(&Vec::from_iter(arguments.iter().map(String::as_str))).succeeds();
}

#[test]
fn a_bad_level_stops_a_run_with_file_line_and_cause() {
    let user = User::new();
    user.throng(&["run", "--level", "gone.ron"]).fails(&["gone.ron: cannot be read"]);
    user.throng(&["run", "--level", "medow"]).fails(&["did you mean \"meadow\"?"]);
    user.write("a.png", "GIF89a");
    user.write("a.ogg", "OggS");
    for (field, cause) in [
        ("spawners: [(species: \"nwet\", at: (0, 0))]", "no species is named \"nwet\""),
        ("spawners: [(species: \"wolf\", at: (1, 0))]", "this spawner is in a wall"),
        ("player: (1, 0)", "the player's start is in a wall"),
        ("graphics: {\"a\": (image: \"a.png\")}", "a.png: not a valid PNG"),
        ("clips: {\"a\": \"a.ogg\"}", "a.ogg: not a whole OGG"),
        ("player: here", "Expected opening `(`"),
    ] {
        user.write("a.ron", format!("Level(map: [\".#\"],\n{field})"));
        let result = user.throng(&["run", "--level", "a.ron"]).fails(&["a.ron:2:", cause]);
        assert_eq!(result.stdout, "");
    }
}

#[test]
fn a_level_and_a_replay_play_the_same_however_they_were_saved() {
    let level = r#"// Étang
Level(
    map: [
        "........",
        "..##....",
    ],
    player: (0, 0),
    graphics: {"newt": (image: "art/newt.png", frame: (20, 17))},
    species: {"тритон": (name: "Τρίτων", graphic: "newt", speed: 2, says: ["Blub,
blub."])},
    hostile: [("тритон", "player")],
    spawners: [(species: "тритон", at: (5, 1), count: 12, radius: 2)],
)
"#;
    let replay = "// A walk.\nReplay(\n    seed: 2,\n    commands: [(2, Walk(7, 0)), (9, Spawn(\"тритон\", 2, 0, 2))],\n)\n";
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }
    let ways: [fn(&str) -> Vec<u8>; 13] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace("    ", "\t").into(),
        |text| text.replace("],\n", "],  \n").replace(".\",\n", ".  \", \n").into(),
        |text| text.replace("2,", "2.0,").replace("2)", "2.0)").into(),
        |text| text.replace("art/", r"art\").into(),
        |text| text.replace("art/", r"art\\").into(),
        |text| text.replace("art/newt.png", "Art/newt.PNG").into(),
        |text| text.trim_end().into(),
    ];
    let user = User::new();
    user.write("art/newt.png", SHEET);
    let play = |level: &str, replay: &str| {
        let report = user.play(&["--level", level, "--replay", replay, "--ticks", "300"]);
        assert_eq!(report["mobs"], 14);
        (report["digest"].clone(), report["counters"]["packets.bytes"].clone())
    };
    user.write("a.ron", level);
    user.write("r.ron", replay);
    let clean = play("a.ron", "r.ron");
    for (index, save) in ways.iter().enumerate() {
        user.write("a.RON", save(level));
        user.write("r.RON", save(replay));
        assert_eq!(play("a.RON", "r.RON"), clean, "way {index}");
    }
}

#[test]
fn files_of_format_version_1_still_open() {
    let user = User::new();
    let level = fixture("level.ron");
    let pack = fixture("pack");
    let replay = fixture("replay.ron");
    assert_eq!(user.throng(&["check", &level, &pack, &replay]).succeeds().stderr, "");
    assert_eq!(user.play(&["--level", &level, "--ticks", "1"])["mobs"], 9);
    assert_eq!(user.play(&["--pack", &pack, "--ticks", "1"])["mobs"], 5);
    let report = user.play(&["--replay", &replay]);
    assert_eq!(report["ticks"], 70);
    assert_eq!(report["seed"], u64::MAX);
    assert_eq!(report["level"], "yard");
    assert_eq!(report["mode"]["paths"], "naive");
}

#[test]
fn the_examples_of_the_format_reference_make_a_pack_that_plays() {
    let user = User::new();
    let page = include_str!("../../docs/formats.md").replace('\r', "");
    for block in page.split("```ron\n// ").skip(1) {
        let (name, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        user.write(&format!("pack/{name}"), text);
    }
    assert_eq!(files_in(&user.path("pack")).len(), page.matches("```ron").count());
    user.write("pack/assets/newt.png", png(64, 64, |_, _| [9; 4]));
    user.write("pack/assets/tiles.png", png(48, 16, |_, _| [9; 4]));
    user.write("pack/assets/plop.wav", CLIP);
    assert_eq!(user.throng(&["check", "pack", "pack/tour.ron"]).succeeds().stderr, "");
    assert_eq!(user.play(&["--replay", "pack/tour.ron"])["level"], "yard");
}

#[test]
fn an_imported_moving_ai_map_plays_and_routes() {
    let user = User::new();
    user.write("cave.map", MAP);
    user.throng(&["import", "cave.map", "--into", "a/b"]).succeeds();
    assert!(user.play(&["--pack", "a/b", "--ticks", "5"])["mobs"].as_u64() > Some(0));
    user.write("q.txt", "# from, to\n0 0 1 1\n0,0,4,0\n\n0 0 4 2\n0\t0\t0\t0\n-1 0 99999 0\n");
    let route = ["route", "--pack", "a/b", "--queries", "q.txt"];
    assert_eq!(user.throng(&route).succeeds().stdout, "1.414\n6.828\nnone\n0.000\nnone\n");
    user.write("q.txt", "0 0 1 1\n0 0 1\n");
    assert_eq!(user.throng(&route).fails(&["q.txt:2:1"]).stdout, "");
}

#[test]
fn an_import_spawns_the_species_of_the_pack() {
    let user = User::new();
    user.write("cave.map", MAP);
    user.throng(&["new", "game"]).succeeds();
    user.throng(&["import", "cave.map", "--into", "game"]).succeeds();
    assert!(user.read("game/levels/cave.ron").contains("(species: \"hero\""));
}

#[test]
fn an_import_overwrites_only_when_asked_and_never_an_image() {
    let user = User::new();
    user.write("cave.tmx", TILED);
    user.write("art.png", SHEET);
    user.write("game/levels/cave.ron", "mine");
    user.write("game/assets/tiled/art.png", "mine too");
    user.throng(&["import", "cave.tmx", "--into", "game"]).fails(&["already exists", "--force"]);
    assert_eq!(user.read("game/levels/cave.ron"), "mine");
    for _ in 0..2 {
        user.throng(&["import", "cave.tmx", "--into", "game", "--force"]).succeeds();
    }
    assert_eq!(user.read("game/assets/tiled/art.png"), "mine too");
    assert_eq!(files_in(&user.path("game")).len(), 3);
    fs::remove_file(user.path("art.png")).unwrap();
    fs::rename(user.path("game"), user.path("moved")).unwrap();
    user.throng(&["check", "moved"]).succeeds();
}

#[test]
fn a_failed_import_leaves_nothing_behind() {
    let user = User::new();
    user.write("art.png", SHEET);
    // This one fails late, after its image has been copied.
    user.write("rock.tmx", TILED.replace("ground", "walls"));
    user.write("iso.tmx", TILED.replace("orthogonal", "isometric"));
    user.write("hex.tmx", TILED.replace("orthogonal", "hexagonal"));
    user.write("bare.tmx", TILED.replace("art.png", "gone.png"));
    user.write("short.map", &MAP[..MAP.len() - 3]);
    user.write("map.tmj", "{\"width\": 3}");
    for (file, cause) in [
        ("rock.tmx", "no open ground"),
        ("iso.tmx", "isometric"),
        ("hex.tmx", "hexagonal"),
        ("bare.tmx", "gone.png"),
        ("short.map", "short.map:7:1"),
        ("map.tmj", "`height` must be"),
    ] {
        user.throng(&["import", file, "--into", "deep/game"]).fails(&[file, cause]);
        assert!(!user.path("deep").exists(), "{file}");
    }
}

#[cfg(target_os = "linux")]
mod with_limited_resources {
    use super::*;
    use std::os::unix::{fs::MetadataExt, fs::PermissionsExt, process::CommandExt};
    use std::process::Command;

    /// Runs a command line under the shell's `ulimit` with these flags.
    fn limited(user: &User, limit: &str, arguments: &str) -> crate::user::CommandResult {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        user.run(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_throng")]))
    }

    fn contents(folder: &Path) -> Vec<Vec<u8>> {
        files_in(folder).iter().map(|file| fs::read(file).unwrap()).collect()
    }

    const SAVES: [&str; 3] = [
        "run --ticks 1 --state out/state.json",
        "import big.map --into out --force",
        "new out/game",
    ];

    fn user_with_files() -> User {
        let user = User::new();
        let rows = format!("{}\n", ".".repeat(60)).repeat(60);
        user.write("big.map", format!("type octile\nheight 60\nwidth 60\nmap\n{rows}"));
        user.write("out/state.json", "mine");
        user.write("out/levels/big.ron", "mine");
        user
    }

    #[test]
    fn a_write_that_runs_out_of_room_is_reported_and_harms_nothing() {
        let user = user_with_files();
        for save in SAVES {
            limited(&user, "-f 1", save).fails(&["cannot be written"]);
            assert_eq!(contents(&user.path("out")), [b"mine"; 2], "{save}");
        }
        assert!(!user.path("out/game").exists());
    }

    #[test]
    fn a_read_only_folder_is_reported_and_harms_nothing() {
        let user = user_with_files();
        let allow = |name: &str, mode| {
            fs::set_permissions(user.path(name), PermissionsExt::from_mode(mode)).unwrap()
        };
        fs::copy(env!("CARGO_BIN_EXE_throng"), user.path("throng")).unwrap();
        let folders = ["", "out", "out/levels"];
        for folder in folders {
            allow(folder, 0o555);
        }
        for save in SAVES {
            let mut command = Command::new("sh");
            // Permissions do not bind root.
            if user.path("").metadata().unwrap().uid() == 0 {
                command.uid(65_534);
            }
            user.run(command.args(["-c", &format!("./throng {save}")]))
                .fails(&["cannot be written"]);
            assert_eq!(contents(&user.path("out")), [b"mine"; 2], "{save}");
        }
        for folder in folders {
            allow(folder, 0o755);
        }
    }

    #[test]
    fn what_is_past_a_limit_is_refused_within_200_mb() {
        let user = User::new();
        let level = |fields: &str| format!("Level(map: [\".\"], {fields})");
        let species = |count: usize, entry: &str| {
            let entries: String = (0..count).map(|i| format!("\"s{i}\": {entry},")).collect();
            level(&format!("species: {{{entries}}}"))
        };
        fs::File::create(user.path("huge.ron")).unwrap().set_len(4 << 30).unwrap();
        let mut header = Vec::new();
        drop(png::Encoder::new(&mut header, 60_000, 60_000).write_header().unwrap());
        user.write("huge.png", header);
        let mut long = [CLIP, &vec![0; 12 << 20]].concat();
        long[40..44].copy_from_slice(&(12_u32 << 20).to_le_bytes());
        user.write("long.wav", long);
        user.write("wide.png", png(8192, 1, |_, _| [9; 4]));
        user.write("tall.png", png(1, 8192, |_, _| [9; 4]));
        user.write("art.png", SHEET);
        let sheet = |name: &str| format!("\"fx.{name}\": (image: \"{name}.png\")");
        let layers =
            "<layer width=\"8192\" height=\"8192\"><data encoding=\"csv\">1</data></layer>";
        let groups = "<group>".repeat(99_999) + &"</group>".repeat(99_999);
        let files = [
            ("wide.ron", format!("Level(map: [{:?}])", ".".repeat(8193)), "limit of 8192"),
            (
                "mobs.ron",
                level("spawners: [(species: \"hen\", at: (0, 0), count: 4e9)]"),
                "2000000",
            ),
            (
                "sum.ron",
                level(&format!(
                    "spawners: [{}]",
                    "(species: \"hen\", at: (0, 0), count: 2e6),".repeat(3000)
                )),
                "limit is 2000000",
            ),
            ("species.ron", species(10_001, "(faction: \"a\")"), "limit is 10000"),
            ("factions.ron", species(1001, "()"), "limit is 1000"),
            ("view.ron", species(1, "(view_distance: 1001)"), "0 to 1000"),
            (
                "atlas.ron",
                level(&format!("graphics: {{{}, {}}}", sheet("wide"), sheet("tall"))),
                "atlas",
            ),
            ("late.ron", "Replay(commands: [(4e9, Strike)])".to_owned(), "155520000"),
            ("horde.ron", "Replay(commands: [(1, Mobs(4000000000))])".to_owned(), "2000000"),
            (
                "huge.map",
                "type octile\nheight 99999\nwidth 99999\nmap\n".to_owned(),
                "limit of 8192",
            ),
            ("huge.tmx", TILED.replace("\"3\"", "\"99999\""), "limit of 8192"),
            ("deep.tmx", TILED.replace("</map>", &format!("{layers}</map>")), "limit of 67108864"),
            ("nested.tmx", TILED.replace("</map>", &format!("{groups}</map>")), "limit of 64"),
        ];
        let mut causes = Vec::new();
        for (name, text, cause) in files {
            user.write(name, text);
            causes.push((name, cause));
        }
        causes.extend([
            ("huge.ron", "128 MB"),
            ("huge.png", "limit is 8192"),
            ("long.wav", "60 s"),
        ]);
        for (name, cause) in causes {
            let is_map = name.ends_with("map") || name.ends_with("tmx");
            let command = if is_map { "import --into out" } else { "check" };
            limited(&user, "-v 200000", &format!("{command} {name}")).fails(&[name, cause]);
        }
    }
}

#[test]
fn a_lesson_of_version_one_still_opens() {
    let checked = User::new().throng(&["check", &fixture("pack/lessons/tour.ron")]).succeeds();
    assert!(checked.stdout.contains("a lesson whose claims hold"), "{}", checked.stdout);
}

#[test]
fn check_warns_of_a_wave_that_cannot_come_or_will_not_fight() {
    let user = User::new();
    user.write(
        "a.ron",
        r#"(map: ["..#."], player: (0, 0), waves: [(name: "a", seconds: 5,
        spawners: [(species: "rat", at: (3, 0)), (species: "hen", at: (1, 0))])])"#,
    );
    let checked = user.throng(&["check", "a.ron"]);
    for warning in ["this spawner cannot be reached", "will not attack the player"] {
        assert_eq!(checked.stderr.matches(warning).count(), 1, "{}", checked.stderr);
    }
}
