//! Real time into ticks. Ticks that a frame has no time for are dropped. So the game slows down,
//! and never falls further and further behind.

use crate::content::TICKS_PER_SECOND;

/// A frame that took longer counts as this long, in seconds.
const LONGEST_FRAME: f64 = 0.2;

pub struct Pace {
    pub paused: bool,
    /// A card waits for the player. Unlike a pause, this ends when the card closes.
    pub waits: bool,
    /// One of [`Self::SPEEDS`].
    pub speed: f64,
    /// One tick a frame whatever the clock says, so that a run repeats exactly.
    pub lockstep: bool,
    /// The part of a tick that has passed since the last.
    ahead: f64,
    one_tick_is_allowed: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            paused: false,
            waits: false,
            speed: 1.0,
            lockstep: false,
            ahead: 0.0,
            one_tick_is_allowed: false,
        }
    }
}

impl Pace {
    pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

    /// Ends a pause, at the normal speed.
    pub fn run_normally(&mut self) {
        self.paused = false;
        self.speed = 1.0;
    }

    pub fn stands_still(&self) -> bool {
        self.paused || self.waits
    }

    /// Asks for one tick even if the game is paused.
    pub fn allow_one_tick(&mut self) {
        self.one_tick_is_allowed = true;
    }

    /// How many ticks to play in a frame that took this long.
    pub fn due(&mut self, seconds: f64) -> u32 {
        let one_tick_is_allowed = std::mem::take(&mut self.one_tick_is_allowed);
        if self.stands_still() {
            return one_tick_is_allowed.into();
        }
        if self.lockstep {
            return 1;
        }
        self.ahead += seconds.min(LONGEST_FRAME) * self.ticks_a_second();
        let due = self.ahead.floor();
        self.ahead -= due;
        due as u32
    }

    /// The rate that the game should reach.
    pub fn ticks_a_second(&self) -> f64 {
        f64::from(TICKS_PER_SECOND) * self.speed
    }

    /// How far the picture is from the tick before to the last one.
    pub fn blend(&self) -> f32 {
        if self.stands_still() || self.lockstep { 1.0 } else { self.ahead as f32 }
    }
}

/// Times the frames. A hidden tab or a suspended program draws none, and that time is no frame.
#[derive(Default)]
pub struct FrameClock {
    began: Option<f64>,
    /// When the game had done its part of the last frame.
    pub work_ended: f64,
    last_seconds: f64,
}

impl FrameClock {
    /// A wait is time away if it is this long, and this many times as long as the last frame.
    const AWAY_SECONDS: f64 = 0.5;
    const AWAY_FACTOR: f64 = 4.0;

    /// Returns the seconds of the frame that ends now, with the driver's share of it.
    pub fn begin_frame(&mut self, now: f64) -> Option<f64> {
        let began = self.began.replace(now)?;
        let wait = now - self.work_ended;
        let was_away = wait > Self::AWAY_SECONDS.max(Self::AWAY_FACTOR * self.last_seconds);
        // A driver that is always this slow is believed after a few frames.
        self.last_seconds = if was_away { 2.0 * self.last_seconds + 0.25 } else { now - began };
        (!was_away).then_some(now - began)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_has_sixty_ticks_at_any_frame_rate_and_a_stall_is_not_made_up_for() {
        for frames in [16, 64, 256] {
            let mut pace = Pace::default();
            assert_eq!((0..frames).map(|_| pace.due(1.0 / f64::from(frames))).sum::<u32>(), 60);
            assert_eq!([pace.due(30.0), pace.due(0.0)], [12, 0]);
        }
    }

    #[test]
    fn time_away_is_no_frame_but_slow_work_and_a_slow_driver_are() {
        let mut clock = FrameClock::default();
        let mut now = 0.0;
        assert_eq!(clock.begin_frame(now), None);
        let mut frame = |work: f64, wait: f64| {
            clock.work_ended = now + work;
            now += work + wait;
            clock.begin_frame(now)
        };
        assert_eq!([frame(3.0, 0.0), frame(0.0, 3.0)], [Some(3.0), Some(3.0)]);
        assert_eq!([frame(0.0, 20.0), frame(0.0, 0.125)], [None, Some(0.125)]);
        assert_eq!([frame(0.0, 2.0), frame(0.0, 2.0)], [None, Some(2.0)]);
    }

    #[test]
    fn a_pause_lets_one_tick_through_when_asked() {
        let mut pace = Pace { paused: true, ..Pace::default() };
        pace.allow_one_tick();
        assert_eq!([pace.due(1.0), pace.due(1.0)], [1, 0]);
    }
}
