//! The last few seconds, frame by frame: what the charts draw and the export writes.

use crate::lab::csv_text;
use crate::measure::{Counter, Phase, Sample};
use crate::techniques::mode::Mode;
use std::collections::VecDeque;
use strum::IntoEnumIterator;

/// Without vsync, frames can be very many.
const MOST_FRAMES: usize = 6000;

#[derive(Clone, Copy)]
pub struct FrameRecord {
    /// When it ended, in seconds of play.
    pub at: f64,
    pub ms: f64,
    /// How many ticks should have been played in that much time.
    pub ticks_due: f64,
    pub mode: Mode,
    pub mobs: usize,
    pub sample: Sample,
    pub slowest_tick_ms: f64,
    /// It paid, once, for building the variants after a switch or for a new map.
    pub is_rebuild: bool,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    pub frames: VecDeque<FrameRecord>,
}

impl History {
    pub const SECONDS: f64 = 12.0;

    pub fn now(&self) -> f64 {
        self.frames.back().map_or(0.0, |frame| frame.at)
    }

    pub fn push(&mut self, frame: FrameRecord) {
        while self.frames.len() >= MOST_FRAMES
            || self.frames.front().is_some_and(|oldest| oldest.at < frame.at - Self::SECONDS)
        {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// The frames that ended after this moment.
    pub fn since(&self, moment: f64) -> impl Iterator<Item = &FrameRecord> + Clone {
        let first = self.frames.partition_point(|frame| frame.at <= moment);
        self.frames.range(first..)
    }

    /// Whether any of its frames had a collected heap.
    pub fn has_heap(&self) -> bool {
        self.frames.iter().any(|frame| frame.sample.counters[Counter::HeapObjects] > 0)
    }

    /// The first frame of each new mode, oldest first.
    pub fn switches(&self) -> Vec<&FrameRecord> {
        let pairs = self.frames.iter().zip(self.frames.iter().skip(1));
        pairs.filter(|(before, after)| before.mode != after.mode).map(|(_, after)| after).collect()
    }

    /// A line for each frame.
    pub fn to_csv(&self) -> String {
        let mut csv = "seconds,frame_ms,ticks,mode,mobs".to_owned();
        for phase in Phase::iter() {
            let key = phase.key();
            csv += &format!(",{key}_ms,{key}_allocations,{key}_bytes");
        }
        for counter in Counter::iter() {
            csv += &format!(",{}", counter.key());
        }
        for FrameRecord { at, ms, mode, mobs, sample, .. } in &self.frames {
            let mode = mode.to_string();
            csv += &format!("\n{at:.4},{ms:.4},{},{},{mobs}", sample.ticks, csv_text(&mode));
            for phase in Phase::iter() {
                let cost = sample[phase];
                csv += &format!(",{:.4},{},{}", cost.ms, cost.allocations, cost.bytes);
            }
            for counter in Counter::iter() {
                csv += &format!(",{}", sample.counters[counter]);
            }
        }
        csv + "\n"
    }
}
