//! The sound objects on a timeline: when each was made, played again, or left to expire.

use super::overlay::{Explanation, Overlay};
use crate::app::widgets::{Context, legend, theme};
use crate::content::{TICKS_PER_SECOND, Tick, ticks};
use crate::sandbox::Sandbox;
use crate::sim::Slot;
use crate::techniques::Technique;
use crate::techniques::sound::{EXPIRY, HeldVoice, SoundId};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};
use std::ops::Range;

/// How much time the chart shows.
const SPAN: Tick = ticks(4.0);
/// The rows for sound objects. One more above them has the refused requests.
const ROWS: usize = 16;
const ROW_HEIGHT: f32 = 19.0;
/// The room for a clip's name, left of its row.
const NAME_WIDTH: f32 = 96.0;

#[derive(Default)]
pub struct SoundOverlay {
    /// Oldest first.
    objects: Vec<SoundObject>,
    refusals: Vec<RefusedRequests>,
}

struct SoundObject {
    id: SoundId,
    clip: String,
    /// When it was made, if the overlay saw that.
    made: Option<Tick>,
    /// Oldest first; there is at least one.
    plays: Vec<Range<Tick>>,
    is_freed: bool,
}

/// The requests of one tick that were throttled or dropped.
struct RefusedRequests {
    tick: Tick,
    count: usize,
}

/// The chart's place on the panel. Time runs to the right, and ends with now.
struct SoundChart<'a> {
    painter: &'a Painter,
    rect: Rect,
    now: Tick,
}

impl Overlay for SoundOverlay {
    fn observe(&mut self, sandbox: &Sandbox, _: Option<Slot>) {
        let tick = sandbox.now() - 1;
        let voices = sandbox.voices();
        for voice in voices {
            self.note_voice(voice, tick);
        }
        for object in &mut self.objects {
            object.is_freed |= voices.iter().all(|voice| voice.sound != object.id);
            while object.plays.len() > 1 && object.plays[0].end + SPAN < tick {
                object.plays.remove(0);
            }
        }
        self.objects.retain(|object| !object.is_freed || object.last_end() + SPAN >= tick);

        let started = voices.iter().filter(|voice| voice.started == tick).count();
        let count = sandbox.requests().len().saturating_sub(started);
        if count > 0 {
            self.refusals.push(RefusedRequests { tick, count });
        }
        self.refusals.retain(|refusal| tick < refusal.tick + SPAN);
    }

    fn show(&self, context: &Context, _: &Explanation, ui: &mut Ui) {
        let sandbox = context.sandbox();
        legend(ui, theme::NAIVE, "A new sound object plays.");
        legend(ui, theme::OPTIMIZED, "An old one plays again.");
        legend(ui, theme::EDGE, "It is kept, until it expires.");
        let size = vec2(ui.available_width(), (ROWS + 2) as f32 * ROW_HEIGHT + 4.0);
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let rect =
            whole.with_min_x(whole.left() + NAME_WIDTH).with_max_y(whole.bottom() - ROW_HEIGHT);
        let chart = SoundChart { painter: ui.painter(), rect, now: sandbox.now() };
        chart.draw_background(sandbox.voices().len());

        let is_naive = sandbox.mode().is_naive(Technique::Sound);
        chart.draw_refusals(&self.refusals, if is_naive { "dropped" } else { "throttled" });
        if is_naive {
            for object in &self.objects {
                chart.draw_thin_line(object);
            }
        } else {
            let living = self.objects.iter().filter(|object| !object.is_freed);
            for (row, object) in (1..=ROWS).zip(living) {
                chart.draw_row(row, object);
            }
        }
    }
}

impl SoundOverlay {
    fn note_voice(&mut self, voice: &HeldVoice, tick: Tick) {
        let play = voice.started..voice.ends;
        let mut living = self.objects.iter_mut().filter(|object| !object.is_freed);
        match living.find(|object| object.id == voice.sound) {
            Some(object) if object.plays.last() == Some(&play) => {}
            Some(object) => object.plays.push(play),
            None => self.objects.push(SoundObject {
                id: voice.sound,
                clip: voice.clip.name.clone(),
                made: (voice.started + 1 >= tick).then_some(voice.started),
                plays: vec![play],
                is_freed: false,
            }),
        }
    }
}

impl SoundObject {
    fn last_end(&self) -> Tick {
        self.plays.last().map_or(0, |play| play.end)
    }
}

impl SoundChart<'_> {
    fn draw_background(&self, objects: usize) {
        let rect = self.rect;
        let span = format!("{} s ago", SPAN / TICKS_PER_SECOND);
        let objects = format!("sound objects: {objects}");
        self.painter.rect_filled(rect, 3, theme::NIGHT);
        self.write(rect.left_bottom(), Align2::LEFT_TOP, &span, theme::SOFT);
        self.write(rect.center_bottom(), Align2::CENTER_TOP, &objects, theme::TEXT);
        self.write(rect.right_bottom(), Align2::RIGHT_TOP, "now", theme::SOFT);
    }

    fn draw_refusals(&self, refusals: &[RefusedRequests], name: &str) {
        self.write_name(0, name, theme::RED);
        for refusal in refusals {
            let x = self.x(refusal.tick);
            let height = (4.0 + 4.0 * refusal.count as f32).min(ROW_HEIGHT);
            self.bar(self.y(0), x - 1.0..x + 1.0, height, theme::RED);
        }
    }

    /// Objects that are never used twice are too many to name. Four of them share a row.
    fn draw_thin_line(&self, object: &SoundObject) {
        let line = object.id.0 as usize % (4 * ROWS);
        let y = self.rect.top() + ROW_HEIGHT + (line as f32 + 0.5) * ROW_HEIGHT / 4.0;
        self.bar(y, self.x(object.plays[0].start)..self.x(object.last_end()), 3.0, theme::NAIVE);
    }

    fn draw_row(&self, row: usize, object: &SoundObject) {
        let y = self.y(row);
        let right = self.rect.right();
        let name: String = object.clip.chars().take(11).collect();
        self.write_name(row, &name, theme::TEXT);
        self.bar(y, self.x(object.made.unwrap_or(0))..right, 3.0, theme::EDGE);
        let is_idle = object.last_end() + SPAN / 3 <= self.now;
        if is_idle {
            let seconds = (object.last_end() + EXPIRY).saturating_sub(self.now) / TICKS_PER_SECOND;
            let text = format!("expires in {seconds} s");
            self.bar(y, right - 124.0..right, ROW_HEIGHT - 2.0, theme::NIGHT);
            self.write(pos2(right - 4.0, y), Align2::RIGHT_CENTER, &text, theme::SOFT);
        }
        for play in &object.plays {
            let is_first = object.made == Some(play.start);
            let colour = if is_first { theme::NAIVE } else { theme::OPTIMIZED };
            let from = self.x(play.start);
            let to = (self.x(play.end) - 1.0).max(from);
            self.bar(y, from..to, ROW_HEIGHT - 5.0, colour);
        }
    }

    fn x(&self, tick: Tick) -> f32 {
        let age = (self.now as f32 - tick as f32) / SPAN as f32;
        self.rect.right() - age.clamp(0.0, 1.0) * self.rect.width()
    }

    fn y(&self, row: usize) -> f32 {
        self.rect.top() + (row as f32 + 0.5) * ROW_HEIGHT
    }

    fn bar(&self, y: f32, x: Range<f32>, height: f32, colour: Color32) {
        let bar = Rect::from_x_y_ranges(x.start..=x.end, y - height / 2.0..=y + height / 2.0);
        self.painter.rect_filled(bar, 2, colour);
    }

    fn write_name(&self, row: usize, name: &str, colour: Color32) {
        let at = pos2(self.rect.left() - NAME_WIDTH, self.y(row));
        self.write(at, Align2::LEFT_CENTER, name, colour);
    }

    fn write(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        self.painter.text(at, anchor, text, FontId::proportional(16.0), colour);
    }
}
