//! PNG files. The game keeps their bytes; decoded pixels live only as long as they are needed.

use super::files::Place;
use super::{PixelSize, Texels, limits};
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The index of alpha in a pixel.
pub const ALPHA: usize = 3;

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
    /// Checks `png` by decoding it, and returns the pixels too.
    #[expect(clippy::disallowed_methods, reason = "a key is only compared within one run")]
    pub fn new(place: &Place, png: Cow<'static, [u8]>) -> Result<(Self, Bitmap), String> {
        let bitmap = decode(&png)?;
        let mut hasher = DefaultHasher::new();
        place.resolved().hash(&mut hasher);
        png.hash(&mut hasher);
        let image = Self { key: hasher.finish(), width: bitmap.width, height: bitmap.height, png };
        Ok((image, bitmap))
    }

    pub fn size_in_header(png: &[u8]) -> Option<PixelSize> {
        let (width, height) = png::Decoder::new(png).read_header_info().ok()?.size();
        Some(PixelSize { width, height })
    }

    /// From the header alone. 0 for a file that [`Self::new`] refuses by its header.
    pub fn pixel_count(png: &[u8]) -> u64 {
        let size = Self::size_in_header(png).filter(|it| it.longest_side() <= limits::IMAGE_SIDE);
        size.map_or(0, |size| (size.width * size.height).into())
    }

    pub fn decode(&self) -> Bitmap {
        decode(&self.png).expect("these very bytes decoded when they were loaded")
    }

    pub fn size(&self) -> PixelSize {
        PixelSize { width: self.width, height: self.height }
    }

    pub fn contains(&self, part: Texels) -> bool {
        part.x + part.width <= self.width && part.y + part.height <= self.height
    }
}

impl Bitmap {
    pub fn size(&self) -> PixelSize {
        PixelSize { width: self.width, height: self.height }
    }

    pub fn get(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The smallest rectangle around the pixels of `part` that are not wholly transparent.
    pub fn visible_part(&self, part: Texels) -> Option<Texels> {
        let visible = part.points().filter(|&(x, y)| self.get(x, y)[ALPHA] > 0);
        visible.map(|(x, y)| Texels { x, y, width: 1, height: 1 }).reduce(Texels::union)
    }

    /// The colour of `part` as seen from far away, with its mean alpha.
    pub fn average(&self, part: Texels) -> [u8; 4] {
        // Each pixel is weighted by its alpha, so that a transparent one adds no colour.
        let mut colour_sums = [0_u64; 3];
        let mut alpha_sum = 0;
        for (x, y) in part.points() {
            let [red, green, blue, alpha] = self.get(x, y).map(u64::from);
            for (sum, channel) in colour_sums.iter_mut().zip([red, green, blue]) {
                *sum += channel * alpha;
            }
            alpha_sum += alpha;
        }
        let [red, green, blue] = colour_sums.map(|sum| (sum / alpha_sum.max(1)) as u8);
        let pixel_count = u64::from(part.width * part.height).max(1);
        [red, green, blue, (alpha_sum / pixel_count) as u8]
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
    let bytes_per_pixel = frame.line_size / frame.width as usize;
    let pixels = bytes[..frame.buffer_size()]
        .chunks(bytes_per_pixel)
        .map(|pixel| to_rgba(pixel, frame.bit_depth))
        .collect();
    Ok(Bitmap { width: frame.width, height: frame.height, pixels })
}

/// Converts a grey or colour pixel with alpha. Of a 16-bit channel, the high byte is kept.
fn to_rgba(pixel: &[u8], depth: png::BitDepth) -> [u8; 4] {
    let is_16_bit = depth == png::BitDepth::Sixteen;
    match *pixel {
        [grey, _, high, low] if is_16_bit => [grey, grey, grey, narrow_alpha(high, low)],
        [red, _, green, _, blue, _, high, low] => [red, green, blue, narrow_alpha(high, low)],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => {
            let grey = pixel[0];
            let alpha = pixel[1];
            [grey, grey, grey, alpha]
        }
    }
}

/// A faint 16-bit alpha must not become 0, because hover asks only whether alpha is above 0.
fn narrow_alpha(high: u8, low: u8) -> u8 {
    if high == 0 && low > 0 { 1 } else { high }
}
