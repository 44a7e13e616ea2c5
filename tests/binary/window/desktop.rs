//! A display of a test's own, the game running on it, and the keys and mouse to play it with.

pub use crate::process::wait_for;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub struct Desktop {
    pub folder: tempfile::TempDir,
    pub display: String,
    server: Child,
    game: Option<Child>,
}

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Desktop {
    /// It has no sound device, until a test writes another `alsa.conf`.
    pub fn new() -> Self {
        Self::with_screen("1920x1080")
    }

    pub fn with_screen(size: &str) -> Self {
        let mut server = Command::new("Xvfb")
            .args(format!("-displayfd 1 -noreset -nolisten tcp -screen 0 {size}x24").split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is missing; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let desktop = Self { folder: tempfile::tempdir().unwrap(), display, server, game: None };
        desktop.write("alsa.conf", "");
        desktop
    }

    pub fn set_dpi(&self, dpi: usize) {
        let mut xprop = self.command("xprop", "-root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER");
        assert!(xprop.arg(format!("Xft.dpi: {dpi}")).status().unwrap().success());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let program = if program == "throng" { env!("CARGO_BIN_EXE_throng") } else { program };
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("THRONG_SCREEN_TEXT", self.path("screen-text"));
        command
    }

    /// Runs a program to its end, and returns what it printed.
    pub fn run(&self, program: &str, arguments: &str) -> String {
        let output = self.command(program, arguments).output().unwrap();
        assert!(output.status.success(), "{program} {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts the game with a trace, and gives it the keyboard.
    pub fn start(&mut self, arguments: &str) {
        let errors = std::fs::File::create(self.path("stderr")).unwrap();
        std::fs::remove_file(self.path("trace")).ok();
        let mut game = self.command("throng", &format!("--trace trace {arguments}"));
        self.game = Some(game.stderr(errors).spawn().unwrap());
        self.until("the first ticks", |line| line["tick"].as_u64() > Some(20));
        self.xdo(&format!("windowfocus --sync {}", self.window()));
    }

    pub fn window(&self) -> String {
        wait_for("the window to show", || {
            let search = self.command("xdotool", "search --onlyvisible --name ^Throng$").output();
            let id = String::from_utf8(search.unwrap().stdout).unwrap();
            (!id.is_empty()).then(|| id.trim().to_owned())
        })
    }

    pub fn window_size(&self) -> (usize, usize) {
        let geometry = self.run("xdotool", &format!("getwindowgeometry {}", self.window()));
        let size = geometry.split_whitespace().last().unwrap();
        let (width, height) = size.split_once('x').unwrap();
        (width.parse().unwrap(), height.parse().unwrap())
    }

    pub fn xdo(&self, arguments: &str) {
        self.run("xdotool", arguments);
    }

    pub fn point(&self, (x, y): (usize, usize)) {
        self.xdo(&format!("mousemove --window {} {x} {y}", self.window()));
    }

    /// The middle of the topmost text that reads `name`.
    pub fn find(&self, name: &str) -> (usize, usize) {
        // A panel takes a frame or two to find its place.
        for _ in 0..3 {
            self.next_picture();
        }
        let texts = self.read("screen-text");
        let mut texts = texts.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let control = texts.rfind(|text| text["text"] == name);
        let control = control.unwrap_or_else(|| panic!("{name:?} is not on the screen"));
        let coordinate = |axis: &str| control[axis].as_f64().unwrap() as usize;
        (coordinate("x"), coordinate("y"))
    }

    pub fn click(&self, name: &str) {
        self.point(self.find(name));
        self.next_picture();
        self.xdo("click 1");
    }

    /// What `--record game.ron` has written so far, without ticks, cursor and digests.
    pub fn commands(&self) -> Vec<String> {
        let mut commands = Vec::new();
        for line in self.read("game.ron").lines() {
            let entry = line.trim().strip_prefix('(').and_then(|line| line.strip_suffix("),"));
            if let Some((_, command)) = entry.and_then(|entry| entry.split_once(',')) {
                commands.push(command.trim().to_owned());
            }
        }
        commands
            .retain(|command| !command.starts_with("Cursor(") && !command.starts_with("Digest("));
        commands
    }

    pub fn trace(&self) -> Vec<Value> {
        self.read("trace").lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The first tick from now on that passes `test`.
    pub fn until(&self, what: &str, test: impl Fn(&Value) -> bool) -> Value {
        let mut seen = self.read("trace").rfind('\n').map_or(0, |end| end + 1);
        wait_for(what, || {
            let trace = self.read("trace");
            let whole = trace.rfind('\n').map_or(0, |end| end + 1);
            let fresh = &trace[seen..whole];
            seen = whole;
            fresh.lines().map(|line| serde_json::from_str(line).unwrap()).find(&test)
        })
    }

    /// Lets at least three frames pass, so that what was just done has been seen.
    pub fn settle(&self) -> Value {
        let now = self.until("a tick", |_| true)["tick"].as_u64().unwrap();
        self.until("more ticks", |line| line["tick"].as_u64() > Some(now + 36))
    }

    pub fn screenshot(&self) -> Picture {
        self.settle();
        self.next_picture()
    }

    /// Through the game's own screenshot key. It needs no tick, so the game may stand still.
    fn next_picture(&self) -> Picture {
        self.xdo("key F2");
        let path = self.path("throng-1.png");
        let file = wait_for("the screenshot", || std::fs::File::open(&path).ok());
        std::fs::remove_file(path).unwrap();
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Picture { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    pub fn megabytes_at_most(&self) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.game.as_ref().unwrap().id()))
                .unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024
    }

    pub fn quit(&mut self) {
        self.xdo("key ctrl+q");
        self.wait_for_exit();
    }

    pub fn wait_for_exit(&mut self) {
        let mut game = self.game.take().unwrap();
        let status = wait_for("the game to quit", || game.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.read("stderr"));
    }

    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.kill().ok();
            game.wait().ok();
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        // Asked to end, so that it takes its lock file with it.
        Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status().ok();
        self.server.wait().ok();
    }
}

impl Picture {
    /// The first and the last pixel that pass `test`, as corners.
    pub fn bounds(&self, test: impl Fn([u8; 4]) -> bool) -> Option<[(usize, usize); 2]> {
        let found = self.pixels.iter().enumerate().filter(|(_, pixel)| test(**pixel));
        let places = found.map(|(index, _)| [(index % self.width, index / self.width); 2]);
        places.reduce(|[low, high], [at, _]| {
            [(low.0.min(at.0), low.1.min(at.1)), (high.0.max(at.0), high.1.max(at.1))]
        })
    }

    pub fn count(
        &self,
        (left, top): (usize, usize),
        (right, bottom): (usize, usize),
        colour: [u8; 4],
    ) -> usize {
        (top..bottom)
            .flat_map(|y| &self.pixels[y * self.width..][left..right])
            .filter(|&&pixel| pixel == colour)
            .count()
    }
}
