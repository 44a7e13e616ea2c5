//! The program as a process: what it prints, the signals that it gets, and how it ends.

#![cfg(unix)]

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Process(Child);

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Process {
    /// What it prints goes to the files `stdout` and `stderr` in `folder`.
    pub fn start(folder: impl AsRef<Path>, command: &mut Command) -> Self {
        command.stdout(File::create(folder.as_ref().join("stdout")).unwrap());
        command.stderr(File::create(folder.as_ref().join("stderr")).unwrap());
        // Under `nohup` the tests ignore SIGHUP, and a child would inherit that.
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        Self(command.spawn().unwrap())
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[cfg(target_os = "linux")]
    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    pub fn wait_for_end(&mut self) -> ExitStatus {
        wait_for("the end", || self.0.try_wait().unwrap())
    }

    pub fn interrupt_until_it_ends(&mut self) -> ExitStatus {
        wait_for("the end", || {
            self.signal("INT");
            self.0.try_wait().unwrap()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
