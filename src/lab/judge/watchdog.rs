//! Stops code that panics, never returns, or takes all memory.

use super::fault::{Fault, Mistake};
use crate::content::Tick;
use crate::measure::allocations;
use crate::techniques::mode::Mode;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

/// The watchdog counts its naps and reads no clock. So a program that was paused has lost no time.
const NAP_MS: f64 = 50.0;
/// What one game may hold, beyond what it began with.
const MOST_GB: i64 = 2;

/// One tick of one mode.
#[derive(Clone, Copy)]
pub struct Turn {
    pub scene: Option<&'static str>,
    pub tick: Tick,
    pub mode: Mode,
    pub ms_left: f64,
    pub bytes_held: i64,
}

static TURN: Mutex<Option<Turn>> = Mutex::new(None);

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// The place and the message of the last guarded panic.
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A thread that is stuck cannot be ended alone. So `report` gets the scene and the fault, and then
/// the whole program ends, with status 1.
pub fn start(report: impl FnOnce(Option<&'static str>, Fault) + Send + 'static) {
    std::thread::spawn(|| {
        let (turn, cause) = wait_for_trouble();
        let mistake = Mistake::new(cause);
        report(turn.scene, Fault { tick: turn.tick, mode: turn.mode.to_string(), mistake });
        std::process::exit(1)
    });
}

fn wait_for_trouble() -> (Turn, String) {
    loop {
        std::thread::sleep(Duration::from_secs_f64(NAP_MS / 1000.0));
        let mut turn = current_turn();
        let Some(turn) = &mut *turn else { continue };
        if allocations::has_refused() {
            let cause =
                format!("It was stopped, because it asked for over {MOST_GB} GB of memory.");
            return (*turn, cause);
        }
        turn.ms_left -= NAP_MS;
        if turn.ms_left < 0.0 {
            let cause = "It was stopped, because it took far too long. Look for a loop that never \
                         ends, or for one that visits every pair of entities.";
            return (*turn, cause.to_owned());
        }
    }
}

/// Does `work`, and takes its time off the turn. A panic becomes a mistake.
pub fn guard<T>(turn: &mut Turn, work: impl FnOnce() -> T) -> Result<T, Mistake> {
    keep_guarded_panics();
    *current_turn() = Some(*turn);
    IS_GUARDED.set(true);
    allocations::allow(Some((MOST_GB << 30) - turn.bytes_held));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    allocations::allow(None);
    IS_GUARDED.set(false);
    if let Some(ended) = current_turn().take() {
        turn.ms_left = ended.ms_left;
    }
    outcome.map_err(|_| Mistake { tick_ended: false, ..Mistake::new(PANIC.take()) })
}

fn current_turn() -> MutexGuard<'static, Option<Turn>> {
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_guarded_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_GUARDED.get() {
                PANIC.set(format!("It {panic}").replacen('\n', " ", 1));
            }
            let wants_backtrace = std::env::var("RUST_BACKTRACE").is_ok_and(|value| value != "0");
            if !IS_GUARDED.get() || wants_backtrace {
                usual_hook(panic);
            }
        }));
    });
}
