//! A frame of an Aseprite sheet. Its transparent border may be trimmed off.

use crate::content::{Bitmap, PixelSize, Texels};
use crate::import::source_file::Bounded;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub struct PackedFrame {
    #[serde(default)]
    pub filename: String,
    /// Its pixels in the image.
    frame: FrameRect,
    /// Those pixels are turned clockwise by a quarter, and `frame` has their size before that.
    #[serde(default)]
    rotated: bool,
    /// Where those pixels lie in the whole frame, and the size of that.
    #[serde(default)]
    sprite_source_size: FrameRect,
    #[serde(default)]
    source_size: FrameRect,
    /// In milliseconds.
    #[serde(default)]
    pub duration: Bounded,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a rectangle")]
pub struct FrameRect {
    x: Bounded,
    y: Bounded,
    w: Bounded,
    h: Bounded,
}

impl FrameRect {
    pub fn overlaps(self, other: Self) -> bool {
        let shared = self.within(other);
        shared.w.0 > 0.0 && shared.h.0 > 0.0
    }

    /// Its part that lies in `outer`. That may be empty.
    fn within(self, outer: Self) -> Self {
        let inside_x = |x: f32| x.min(outer.x.0 + outer.w.0).max(outer.x.0);
        let inside_y = |y: f32| y.min(outer.y.0 + outer.h.0).max(outer.y.0);
        let left = inside_x(self.x.0);
        let top = inside_y(self.y.0);
        let width = inside_x(self.x.0 + self.w.0) - left;
        let height = inside_y(self.y.0 + self.h.0) - top;
        Self { x: Bounded(left), y: Bounded(top), w: Bounded(width), h: Bounded(height) }
    }

    fn moved(self, right: f32, down: f32) -> Self {
        Self { x: Bounded(self.x.0 + right), y: Bounded(self.y.0 + down), ..self }
    }
}

impl PackedFrame {
    /// With its `key` as its name, if it has one, and without Aseprite's Inner Padding.
    pub fn tidied(mut self, key: Option<String>) -> Self {
        self.filename = key.unwrap_or(self.filename);
        // The padding is a part of `frame`, but not of `sprite_source_size`.
        let FrameRect { w, h, .. } = self.sprite_source_size;
        let padding = (self.frame.w.0 - w.0) / 2.0;
        if w.0 > 0.0 && padding > 0.0 && self.frame.h.0 - h.0 == 2.0 * padding {
            self.frame = FrameRect { w, h, ..self.frame.moved(padding, padding) };
        }
        self
    }

    /// A rectangle of the whole frame, as a frame of its own.
    pub fn part(&self, name: &str, bounds: FrameRect) -> Self {
        let drawn = FrameRect { w: self.frame.w, h: self.frame.h, ..self.sprite_source_size };
        let pixels = bounds.within(drawn);
        Self {
            filename: name.to_owned(),
            frame: pixels.moved(self.frame.x.0 - drawn.x.0, self.frame.y.0 - drawn.y.0),
            rotated: false,
            sprite_source_size: pixels.within(bounds).moved(-bounds.x.0, -bounds.y.0),
            source_size: bounds,
            duration: self.duration,
        }
    }

    /// Before it was trimmed.
    pub fn whole_size(&self) -> PixelSize {
        let drawn = self.sprite_source_size;
        PixelSize {
            width: self.source_size.w.count().max(drawn.x.count() + self.frame.w.count()).max(1),
            height: self.source_size.h.count().max(drawn.y.count() + self.frame.h.count()).max(1),
        }
    }

    /// Copies its pixels into `place`, standing on the middle of the lower edge.
    pub fn draw(&self, source: &Bitmap, target: &mut Bitmap, place: Texels) -> Result<(), String> {
        let FrameRect { x, y, w, h } = self.frame;
        let [left, top, width, height] = [x, y, w, h].map(Bounded::count);
        let (across, down) = if self.rotated { (height, width) } else { (width, height) };
        if left + across > source.width || top + down > source.height {
            let size = source.size();
            return Err(format!("the frame {:?} lies outside the {size} image", self.filename));
        }
        let whole = self.whole_size();
        let to_x = place.x + (place.width - whole.width) / 2 + self.sprite_source_size.x.count();
        let to_y = place.y + place.height - whole.height + self.sprite_source_size.y.count();
        for (x, y) in (Texels { x: 0, y: 0, width, height }).points() {
            let (from_x, from_y) = if self.rotated { (height - 1 - y, x) } else { (x, y) };
            let index = (to_y + y) * target.width + to_x + x;
            target.pixels[index as usize] = source.get(left + from_x, top + from_y);
        }
        Ok(())
    }
}
