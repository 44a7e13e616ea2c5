//! Odd text, spreadsheets and files that cannot be written: nothing is lost, and each message helps.

#[allow(dead_code)]
use crate::user::{User, files_in};

const LEVEL: &str = r#"Level(player: (0, 0), map: [".....", "....."])"#;

#[test]
fn route_queries_from_a_spreadsheet_give_the_clean_answers_or_name_the_row() {
    let user = User::new();
    user.write("a.ron", LEVEL);
    let route = |text: &str| {
        user.write("q.csv", text);
        user.throng(&["route", "--level", "a.ron", "--queries", "q.csv"])
    };
    for text in [
        "0 0 4 0\n1 1 3 1\n",
        "sep=;\n0;0;4;0\n1;1;3;1\n",
        "\u{feff}0,0,4,0\r\n1,1,3,1\r\n",
        "\"0\",\"0\",\"4\",\"0\"\n\"1\";\"1\";\"3\";\"1\"",
        "\"0\"\t\"0\"\t\"4\"\t\"0\"\n1\t1\t3\t1\t\n",
        "0,0,4,0,\n,,,,\n1.0,1,3,1,,\n;;;\n",
        "\"# from, to\",,,\n#0,0,1,1\n# NOTE!\n#X0,Y0,X1,Y1\n####\n0,0; 4,0\n1 1, 3 1\n",
    ] {
        assert_eq!(route(text).succeeds().stdout, "4.000\n2.000\n", "{text:?}");
    }
    for row in [
        "#DIV/0!,0,1,1",
        "#N/A,,,",
        "#NV;#NV;#NV;#NV",
        "#REF!\t0\t1\t1",
        "###,0,1,1",
        "0,#NAME?,1,1",
        "0,,1,1,1",
        "\"1,000\",0,1,",
        "1,5;0;1;1",
        "x0,y0,x1,y1",
    ] {
        assert_eq!(route(&format!("0,0,4,0\n{row}\n")).fails(&["q.csv:2:1"]).stdout, "", "{row}");
    }
}

#[cfg(unix)]
#[test]
fn no_control_character_of_a_name_reaches_the_terminal() {
    const NAME: &str = "a\u{1b}[2J\u{7}\u{9b}\nEVIL";
    let user = User::new();
    let fields = format!(r#"name: {NAME:?}, spawners: [(species: "wolf", at: (4, 1))], player"#);
    user.write(&format!("p/levels/{NAME}.ron"), LEVEL.replace("player", &fields));
    let map = format!("{NAME}.map");
    user.write(&map, "type octile\nheight 1\nwidth 2\nmap\n..\n");
    let into = format!("new{NAME}");
    for arguments in [
        &["list", "--pack", "p"][..],
        &["run", "--pack", "p", "--ticks", "1"],
        &["run", "--pack", "p", "--ticks", "1", "--json"],
        &["verify", "--pack", "p", "--ticks", "1"],
        &["sweep", "--pack", "p", "--out", NAME, "--counts", "2", "--seconds", "0.01"],
        &["import", &map, "--into", &into],
        &["check", &format!("p/levels/{NAME}.ron")],
        &["run", "--level", &format!("{NAME}.ron")],
    ] {
        let result = user.throng(arguments);
        let output = result.stdout + &result.stderr;
        assert!(output.contains("EVIL"), "{output}");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
        assert!(!output.contains("\nEVIL"), "{output}");
    }
    assert_eq!(user.play(&["--pack", "p", "--ticks", "1"])["level"], NAME);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let user = User::new();
    user.write("out/report.html/mine", "");
    let sweep =
        user.throng(&["sweep", "--out", "out"]).fails(&["report.html", "cannot be written"]);
    assert!(!sweep.stderr.contains('%'), "{}", sweep.stderr);
    assert_eq!(files_in(&user.path("out")).len(), 1);
    user.throng(&["run", "--ticks", "4000000000", "--state", "out"]).fails(&["cannot be written"]);
}

#[test]
fn every_output_of_a_run_makes_its_missing_folders() {
    let user = User::new();
    user.play(&["--ticks", "1", "--state", "a/b/s", "--trace", "c/d/t", "--profile", "e/f/p"]);
    assert_eq!(files_in(&user.path("")).len(), 3);
}

#[test]
fn a_deeply_nested_replay_is_refused_in_plain_words() {
    let user = User::new();
    let nested = "[".repeat(5000) + &"]".repeat(5000);
    user.write("deep.ron", format!("Replay(commands: [(0, {nested})])"));
    let result = user.throng(&["run", "--replay", "deep.ron"]).fails(&["nested too deeply"]);
    assert!(!result.stderr.contains("serde"), "{}", result.stderr);
}

#[test]
fn an_excerpt_of_a_long_line_marks_its_cuts_and_shows_only_what_is_in_the_file() {
    let user = User::new();
    let numbers: String = (0..100).map(|number| number.to_string()).collect();
    let spawners = format!(r#"spawners: [(species: "{numbers}", at: (1, 1))], player"#);
    let text = LEVEL.replace("player", &format!("/* {numbers} */ {spawners}"));
    user.write("a.ron", &text);
    let message = user.throng(&["check", "a.ron"]).fails(&["no species"]).stderr;
    let excerpt = message.lines().find_map(|line| line.strip_prefix("    1 | ")).unwrap();
    let shown = excerpt.strip_prefix('…').unwrap().strip_suffix('…').unwrap();
    assert!(text.contains(shown), "{excerpt}");
}

#[test]
fn a_map_without_a_name_is_never_imported_as_a_hidden_level() {
    let user = User::new();
    user.write("...map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    user.throng(&["import", "...map", "--into", "p"]).fails(&["...map", "rename it"]);
    assert!(!user.path("p").exists());
}
