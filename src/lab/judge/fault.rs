//! What a variant did wrong, and when.

use crate::content::Tick;
use crate::sim::Id;
use std::fmt;

#[derive(Debug)]
pub struct Fault {
    pub tick: Tick,
    /// The name of the mode.
    pub mode: String,
    pub mistake: Mistake,
}

#[derive(Debug)]
pub struct Mistake {
    /// In the words of the public interface: slots, ranges, masks, voices, routes and packets.
    pub cause: String,
    /// Those that it is about.
    pub mobs: Vec<Id>,
    /// The first part of the game that differs from the naive one, if any does.
    pub field: Option<Box<DifferentField>>,
    /// False after a panic: the window can then show only the moment before the tick.
    pub tick_ended: bool,
}

#[derive(Debug)]
pub struct DifferentField {
    pub name: &'static str,
    pub under_naive: String,
    pub under_mode: String,
}

impl Mistake {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), mobs: Vec::new(), field: None, tick_ended: true }
    }
}

impl Fault {
    /// The flags with which `play` opens its replay at the wrong moment.
    pub fn play_flags(&self) -> String {
        let mut flags = format!("--seek {}", self.tick + Tick::from(self.mistake.tick_ended));
        for Id(id) in &self.mistake.mobs {
            flags += &format!(" --mark {id}");
        }
        flags
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, mode, mistake } = self;
        let Some(DifferentField { name, under_naive, under_mode }) = mistake.field.as_deref()
        else {
            return write!(f, "FAILED at tick {tick}: {mode}\n{}", mistake.cause);
        };
        let subject = match mistake.mobs.first() {
            Some(Id(id)) => format!("mob {id}"),
            None => "the world".to_owned(),
        };
        write!(
            f,
            "DIFFERENT at tick {tick}: {subject}, field `{name}`: \
             {under_naive} under naive, {under_mode} under {mode}\n{}",
            mistake.cause
        )
    }
}
