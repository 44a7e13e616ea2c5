//! The game's part of a frame: the ticks that are due, the hover, and the measurements.

use super::state::GameStart;
use super::{Game, Held, News};
use crate::content::{Point, Tick};
use crate::measure::{Sample, clock};
use crate::sandbox::{Input, Notice, Sandbox};
use crate::sim::{Command, Id};

/// Ticks stop for this frame once they would take longer than this. The game then slows.
const FRAME_BUDGET_MS: f64 = 30.0;

impl Game {
    /// Plays the ticks that are due after `seconds`, and shows `observe` the sandbox after each.
    pub fn advance(&mut self, seconds: f64, mut observe: impl FnMut(&Sandbox)) -> Result<(), Held> {
        if self.is_seeking() {
            let last_tick_ms = self.advance_seek();
            return self.guard.check_tick_time(&self.sandbox, last_tick_ms);
        }
        let start = clock::now();
        let mut last_tick_ms = 0.0;
        for _ in 0..self.pace.due(seconds) {
            if clock::ms_since(start) + last_tick_ms >= FRAME_BUDGET_MS {
                break;
            }
            let was_replaying = self.is_replaying();
            let began = clock::now();
            self.tick();
            last_tick_ms = clock::ms_since(began);
            observe(&self.sandbox);
            if !was_replaying {
                self.prepare_portal_trip()?;
            } else if !self.is_replaying() && !self.pace.lockstep {
                self.arrive_at_end();
                break;
            }
        }
        if self.pace.lockstep {
            return Ok(());
        }
        self.guard.check_tick_time(&self.sandbox, last_tick_ms)
    }

    /// One tick, whatever the pace.
    pub fn tick(&mut self) {
        self.close_tick();
        let now = self.sandbox.now();
        if now < self.timeline.length() {
            let inputs = self.timeline.inputs.at(now);
            self.cursor_is_scripted = holds_cursor(inputs).unwrap_or(self.cursor_is_scripted);
            self.sandbox.tick(inputs);
        } else {
            self.play_new_tick();
        }
    }

    /// Only a tick that is played for the first time is measured and written down.
    fn play_new_tick(&mut self) {
        let now = self.sandbox.now();
        let mut inputs = self.timeline.switches(&self.sandbox);
        inputs.extend_from_slice(self.replay.at(now));
        inputs.append(&mut self.queue);
        self.cursor_is_scripted = holds_cursor(&inputs).unwrap_or(self.cursor_is_scripted);
        // Written down first, so that a tick that panics is in the replay too.
        self.journal.record_tick(now, &inputs, self.sandbox.cursor);
        let game_before = self.which_game();
        self.sandbox.tick(&inputs);
        self.timeline.record(&inputs, &self.sandbox);
        if self.which_game() != game_before {
            let level = &self.sandbox.world.level;
            let (level, is_run) = (level.key.clone(), level.has_waves());
            self.later_games.push(GameStart { tick: now, level, is_run });
            self.saved_maps.clear();
        } else if self.sandbox.world.changes.reset && !self.is_replaying() {
            self.repeat_saved_edits();
        }
        self.sample_run();
        self.journal.recorder.note_digest(&self.sandbox.world);
        if let Some(difference) = self.replay.difference(&self.sandbox.world) {
            self.news.push(News::Warning(difference));
            self.replay.stop_checking();
        }
        self.tick_is_open = true;
    }

    /// It changes when a new game begins, also in the very first tick.
    fn which_game(&self) -> (Tick, bool) {
        (self.sandbox.world.quest.began, self.sandbox.world.level.has_waves())
    }

    /// If the player has just stepped on a portal, the next tick changes the map.
    fn prepare_portal_trip(&mut self) -> Result<(), Held> {
        let Some(destination) = self.sandbox.world.next_level.clone() else { return Ok(()) };
        // The player arrives beside the portal that leads back. A key that is still held would
        // walk into that one, and the two maps would flash in turn.
        if self.is_steered {
            self.apply(Command::Steer(0, 0).into());
        }
        // A script is played as written, or its digest would depend on the machine.
        if self.pace.lockstep || self.replay.has(|input| input.command().is_some()) {
            return Ok(());
        }
        if self.has_unsaved_edits() {
            self.queue.push(Command::Stay.into());
            self.stopped_trip = Some(destination.key.clone());
            return Ok(());
        }
        let trip = Command::Warp(destination.key.clone()).into();
        let verdict = self.guard.weigh(&self.sandbox, &[], &trip);
        if verdict.is_err() {
            self.queue.push(Command::Stay.into());
        }
        verdict
    }

    /// Once a frame, after the ticks and the drawing: finds the mob under the cursor.
    pub fn hover(&mut self, cursor: Option<Point>) {
        if !self.cursor_is_scripted {
            self.sandbox.cursor = cursor;
        }
        self.sandbox.point(self.pace.blend());
        self.close_tick();
    }

    /// The mob that a click hits. The cursor may be elsewhere: pinned, or held by a replay.
    pub fn mob_at(&mut self, point: Point) -> Option<Id> {
        let cursor = self.sandbox.cursor.replace(point);
        self.sandbox.point(self.pace.blend());
        self.sandbox.cursor = cursor;
        self.sandbox.hovered
    }

    /// Somebody who has just clicked needs only the reason. A replay's author needs the tick too.
    fn tell_notices(&mut self) {
        let has_replay = self.has_replay();
        for notice in self.sandbox.notices.drain(..) {
            self.news.push(match notice {
                Notice::Refused { reason, .. } if !has_replay => {
                    News::Note(format!("Not possible: {reason}."))
                }
                _ => News::warning(notice),
            });
        }
    }

    /// Takes what was measured since the last call, and writes the last tick down.
    pub(super) fn close_tick(&mut self) {
        let sample = self.sandbox.take_sample();
        self.frame += &sample;
        self.meter.note_tick(&sample);
        self.tell_notices();
        if !self.tick_is_open {
            return;
        }
        self.tick_is_open = false;
        if let Err(problem) = self.journal.write_tick(&self.sandbox, &sample) {
            self.news.push(News::warning(problem));
        }
    }

    /// What the ticks and the hover of this frame have cost.
    #[cfg(feature = "bench")]
    pub fn frame_so_far(&self) -> &Sample {
        &self.frame
    }

    /// For a frame that was not timed.
    pub fn forget_frame(&mut self) {
        self.frame = Sample::default();
    }

    /// `window` is what drawing and the panels cost in a frame that took `ms` in all.
    /// `is_stopped` says that a dialog kept the game from running.
    pub fn end_frame(&mut self, ms: f64, window: &Sample, is_stopped: bool) {
        let mut sample = *window;
        sample += &std::mem::take(&mut self.frame);
        if let Some(report_builder) = &mut self.journal.report_builder {
            report_builder.add_frame(ms, window);
        }
        let is_running = !self.pace.stands_still() && !is_stopped;
        let ticks_due = if is_running { self.pace.ticks_a_second() * ms / 1000.0 } else { 0.0 };
        self.meter.add(&self.sandbox, ms, ticks_due, sample);
    }
}

/// Whether these inputs take the cursor or give it back. Nothing if they do neither.
fn holds_cursor(inputs: &[Input]) -> Option<bool> {
    inputs.iter().rev().find_map(|input| match input {
        Input::Cursor(cursor) => Some(cursor.is_some()),
        _ => None,
    })
}
