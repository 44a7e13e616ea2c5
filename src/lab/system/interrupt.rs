//! Ctrl+C as a request to stop, so that a game can finish its files first.

use std::sync::OnceLock;

/// What a shell reports for a program that Ctrl+C has ended.
pub const EXIT_CODE: u8 = 130;

/// When the first request came, by the clock.
static FIRST_REQUEST: OnceLock<f64> = OnceLock::new();

/// From now on Ctrl+C, SIGTERM and SIGHUP only ask. A second one ends the program at once.
#[cfg(not(target_arch = "wasm32"))]
pub fn listen() {
    use crate::measure::clock;
    /// `timeout` and a closing terminal send their signal twice, within this many milliseconds.
    const ECHO_MS: f64 = 100.0;
    let on_signal = || {
        let first_request = *FIRST_REQUEST.get_or_init(clock::now);
        if clock::ms_since(first_request) > ECHO_MS {
            std::process::exit(EXIT_CODE.into());
        }
    };
    // SAFETY: both calls only choose between the system's own ways to treat the signal.
    #[cfg(unix)]
    let is_under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) } == libc::SIG_IGN;
    // It fails in a program that has a handler of its own, which then stays in charge.
    ctrlc::set_handler(on_signal).ok();
    #[cfg(unix)]
    if is_under_nohup {
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

/// A web page has no signals.
#[cfg(target_arch = "wasm32")]
pub fn listen() {}

pub fn is_requested() -> bool {
    FIRST_REQUEST.get().is_some()
}
