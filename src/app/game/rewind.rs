//! Moving through the game's time: seeking, watching the past or a replay, and playing on from there.

use super::{Game, News, Seek};
use crate::content::{Tick, ticks};
use crate::lab::Replay;
use crate::measure::clock;
use crate::sim::Command;
use std::ops::Range;

/// How much of a frame goes to a seek.
const SLICE_MS: f64 = 60.0;
/// How much "Fork here" plays again.
const STRETCH: Tick = ticks(2.0);

impl Game {
    /// Call it before the first tick.
    pub fn load_replay(&mut self, replay: Replay) {
        self.replay_length = Some(replay.length());
        self.replay = replay;
    }

    pub fn has_replay(&self) -> bool {
        self.replay_length.is_some()
    }

    /// The last moment that can be reached without playing on.
    pub fn end(&self) -> Tick {
        self.timeline.length().max(self.replay_length.unwrap_or(0))
    }

    /// Whether what comes next is decided already. The user can then watch, but not play.
    pub fn is_replaying(&self) -> bool {
        self.sandbox.now() < self.end()
    }

    /// Whether the user has opened a replay, and has played nothing of their own.
    pub fn is_only_watching(&self) -> bool {
        self.has_replay() && self.end() == self.replay.length()
    }

    pub fn is_seeking(&self) -> bool {
        self.seek.is_some()
    }

    pub fn seek_target(&self) -> Option<Tick> {
        self.seek.map(|seek| self.target(seek))
    }

    /// The game is paused when it arrives. Commands that were waiting for a tick are dropped.
    pub fn seek(&mut self, seek: Seek) {
        self.seek = Some(seek);
        self.pace.paused = true;
        self.queue.clear();
        self.is_steered = false;
    }

    pub fn stop_seeking(&mut self) {
        self.seek = None;
    }

    /// Works on the seek for one frame. Returns how long its last tick took.
    pub fn advance_seek(&mut self) -> f64 {
        let start = clock::now();
        let mut last_tick_ms = 0.0;
        self.close_tick();
        while let Some(seek) = self.seek
            && clock::ms_since(start) < SLICE_MS
        {
            let target = self.target(seek);
            self.timeline.approach(&mut self.sandbox, target);
            if self.sandbox.now() == target {
                self.arrive();
            } else {
                let began = clock::now();
                self.tick();
                last_tick_ms = clock::ms_since(began);
            }
        }
        self.close_tick();
        // The meter shows play, and this was none.
        self.forget_frame();
        last_tick_ms
    }

    fn arrive(&mut self) {
        self.seek = None;
        if !self.is_replaying() && !self.pace.lockstep {
            self.release_steering();
        }
    }

    fn target(&self, seek: Seek) -> Tick {
        match seek {
            Seek::To(target) => target,
            Seek::Worst if self.timeline.length() < self.end() => self.end(),
            Seek::Worst => self.worst_tick().map_or(self.end(), |worst| worst + 1),
        }
    }

    /// The slowest tick of the newest game, or of a whole replay unless it ends in a run.
    /// A game's first tick sets it up, and does not count.
    pub fn worst_tick(&self) -> Option<Tick> {
        let newest = self.later_games.last().filter(|start| start.is_run || !self.has_replay());
        self.timeline.costs.worst(newest.map_or(0, |start| start.tick) + 1..self.timeline.length())
    }

    /// Forgets all that comes after this moment, and gives the game to the user.
    pub fn play_on_from_here(&mut self) {
        self.seek = None;
        self.timeline.cut(&self.sandbox);
        let now = self.sandbox.now();
        self.taken_over_at = Some(now);
        self.run_samples.retain(|sample| sample.tick <= now);
        self.later_games.retain(|start| start.tick < now);
        self.journal.recorder.cut(now);
        if self.replay_length.take().is_some() {
            self.replay = Replay::default();
        }
        self.cursor_is_scripted = false;
        self.release_steering();
    }

    /// The user was only watching, so the game must not run on unasked.
    pub(super) fn arrive_at_end(&mut self) {
        self.pace.paused = true;
        self.pace.speed = 1.0;
        self.cursor_is_scripted = false;
        self.release_steering();
        let text = if self.has_replay() { "The replay has ended." } else { "This is the present." };
        self.news.push(News::Note(format!("{text} You can play on from here.")));
    }

    /// In the past a key may have been held, which is not held now.
    fn release_steering(&mut self) {
        let is_walking = self.sandbox.world.player.heading != (0, 0);
        if is_walking {
            self.queue.push(Command::Steer(0, 0).into());
        }
    }

    /// Two seconds around the present moment, or the last two if it is near the end.
    pub fn stretch(&self) -> Range<Tick> {
        let end = (self.sandbox.now() + STRETCH / 2).min(self.end()).max(1);
        end.saturating_sub(STRETCH)..end
    }

    /// All inputs that are known: those that were played, and those that the replay still has.
    pub(super) fn known_inputs(&self) -> Replay {
        let played = self.timeline.length();
        let to_come = self.replay.inputs().filter(|(tick, _)| *tick >= played);
        let all = self.timeline.inputs.inputs().chain(to_come);
        Replay::of(all.map(|(tick, input)| (tick, input.clone())))
    }
}
