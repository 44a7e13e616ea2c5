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
struct FrameRect {
    x: Bounded,
    y: Bounded,
    w: Bounded,
    h: Bounded,
}

impl PackedFrame {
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
