//! PNG files. The game keeps their bytes; decoded pixels live only as long as they are needed.

use super::files::Place;
use super::{Texels, limits};
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A PNG file that is known to decode.
#[derive(Debug)]
pub struct Image {
    /// Equal for the same file with the same bytes, however it is named.
    pub key: u64,
    pub width: u32,
    pub height: u32,
    png: Cow<'static, [u8]>,
}

/// Decoded pixels: red, green, blue and alpha, row by row.
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Checks `png` by decoding it, and hands over the pixels too.
    pub fn new(place: &Place, png: Cow<'static, [u8]>) -> Result<(Self, Bitmap), String> {
        let bitmap = decode(&png)?;
        let mut hasher = DefaultHasher::new();
        (place.resolved(), &png).hash(&mut hasher);
        Ok((Self { key: hasher.finish(), width: bitmap.width, height: bitmap.height, png }, bitmap))
    }

    pub fn decode(&self) -> Bitmap {
        decode(&self.png).expect("these very bytes decoded when they were loaded")
    }

    pub fn holds(&self, part: Texels) -> bool {
        part.x + part.width <= self.width && part.y + part.height <= self.height
    }
}

impl Bitmap {
    pub fn get(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The smallest rectangle round the pixels of `part` that are not wholly transparent.
    pub fn visible_part(&self, part: Texels) -> Option<Texels> {
        let visible = part.points().filter(|&(x, y)| self.get(x, y)[3] > 0);
        visible.map(|(x, y)| Texels { x, y, width: 1, height: 1 }).reduce(Texels::union)
    }

    /// The colour of `part` as seen from far away, with its mean alpha.
    pub fn average(&self, part: Texels) -> [u8; 4] {
        let mut sums = [0_u64; 4];
        for [red, green, blue, alpha] in part.points().map(|(x, y)| self.get(x, y)) {
            for (sum, channel) in sums.iter_mut().zip([red, green, blue, 1]) {
                *sum += u64::from(channel) * u64::from(alpha);
            }
        }
        let [red, green, blue, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [red, green, blue, (sums[3] / u64::from(part.width * part.height).max(1)) as u8]
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()))
            .expect("a bitmap is a valid image, and memory takes any write");
        bytes
    }
}

fn decode(png: &[u8]) -> Result<Bitmap, String> {
    let invalid = |error: png::DecodingError| format!("not a valid PNG image ({error})");
    let mut decoder = png::Decoder::new(png);
    decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
    let (width, height) = decoder.read_header_info().map_err(invalid)?.size();
    if width.max(height) > limits::IMAGE_SIDE {
        let limit = limits::IMAGE_SIDE;
        return Err(format!("it is {width}x{height} pixels, and the limit is {limit} a side"));
    }
    let mut reader = decoder.read_info().map_err(invalid)?;
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).map_err(invalid)?;
    // A faint 16-bit alpha must not round to 0: hover asks only whether it is above that.
    let faint = |high: u8, low: u8| high.max(low.min(1));
    let rgba = |pixel: &[u8]| match (frame.bit_depth, pixel) {
        (png::BitDepth::Sixteen, &[grey, _, high, low]) => [grey, grey, grey, faint(high, low)],
        (_, &[red, _, green, _, blue, _, high, low]) => [red, green, blue, faint(high, low)],
        (_, &[red, green, blue, alpha]) => [red, green, blue, alpha],
        _ => [pixel[0], pixel[0], pixel[0], pixel[1]],
    };
    let pixels = bytes[..frame.buffer_size()].chunks(frame.line_size / frame.width as usize);
    Ok(Bitmap { width: frame.width, height: frame.height, pixels: pixels.map(rgba).collect() })
}
