//! The game as a process: what it prints, the signals that it gets, and how it ends.

use super::desktop::{Desktop, wait_for};
use std::fs::File;
use std::process::{Child, Command};

pub struct Process(Child);

impl Process {
    /// What it prints goes to the desktop's files `stdout` and `stderr`.
    pub fn start(desktop: &Desktop, command: &mut Command) -> Self {
        command.stdout(File::create(desktop.path("stdout")).unwrap());
        command.stderr(File::create(desktop.path("stderr")).unwrap());
        Self(command.spawn().unwrap())
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Nothing if a signal has killed it.
    pub fn wait_for_exit_code(&mut self) -> Option<i32> {
        wait_for("the game to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
