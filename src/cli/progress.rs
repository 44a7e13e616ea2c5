//! A progress bar on standard error.

use std::io::{self, IsTerminal, Write};

const WIDTH: usize = 20;

/// On a terminal it is one line, redrawn. In a log it is a line for each fifth of the way.
#[derive(Default)]
pub struct Bar {
    drawn: usize,
    fifths: Option<u32>,
}

impl Bar {
    pub fn show(&mut self, share: f32, doing: &str) {
        let filled = "#".repeat((share * WIDTH as f32) as usize);
        let line = format!("[{filled:<WIDTH$}] {:>3.0}% {doing}", share * 100.0);
        let fifths = Some((share * 5.0) as u32);
        if io::stderr().is_terminal() {
            write!(io::stderr(), "\r{line:<0$}", self.drawn).ok();
            self.drawn = line.chars().count();
        } else if std::mem::replace(&mut self.fifths, fifths) != fifths {
            super::tell(line);
        }
    }

    /// Makes way for other output.
    pub fn clear(&mut self) {
        if self.drawn > 0 {
            write!(io::stderr(), "\r{:1$}\r", "", std::mem::take(&mut self.drawn)).ok();
        }
    }
}
