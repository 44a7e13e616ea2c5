//! Guesses the size of a sheet's frames. The clue is that few figures cross a frame's border.

use crate::content::image::ALPHA;
use crate::content::{Bitmap, PixelSize};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Such as `_32x48`, ` (32 x 48)` or `-32x48px`.
static SIZE_IN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[ _.@-]*\(?(\d+) ?[xX×] ?(\d+)(?:px)?\)?").expect("the pattern is valid")
});

/// In pixels.
const SHORTEST_FRAME: usize = 8;
/// Borders may be crossed at most this often, compared with the lines between them.
const MOST_CROSSINGS: f32 = 0.45;
const MOST_CROSSINGS_IF_SQUARE: f32 = 0.8;

/// A size in the file's name, as in `hero_32x48`, counts first.
pub fn guess(sheet: &Bitmap, name: &str) -> PixelSize {
    if let Some(size) = size_in_name(name)
        && sheet.width.is_multiple_of(size.width)
        && sheet.height.is_multiple_of(size.height)
    {
        return size;
    }
    let is_visible = |x, y| sheet.get(x, y)[ALPHA] > 0;
    let across = crossings(sheet.width, sheet.height, is_visible);
    let down = crossings(sheet.height, sheet.width, |y, x| is_visible(x, y));
    let mut width = frame_length(&across);
    let mut height = frame_length(&down);
    // Figures may fill their frames from side to side. Most frames are square, so that needs less proof.
    if cuts_between_figures(&across, height.min(width), MOST_CROSSINGS_IF_SQUARE) {
        width = height.min(width);
    }
    if cuts_between_figures(&down, width.min(height), MOST_CROSSINGS_IF_SQUARE) {
        height = width.min(height);
    }
    PixelSize { width: width as u32, height: height as u32 }
}

pub fn without_size(name: &str) -> String {
    SIZE_IN_NAME.replace(name, "").trim_matches([' ', '_', '-', '.']).to_owned()
}

fn size_in_name(name: &str) -> Option<PixelSize> {
    let (_, [width, height]) = SIZE_IN_NAME.captures(name)?.extract();
    let size = PixelSize { width: width.parse().ok()?, height: height.parse().ok()? };
    // A name such as `hero_4x4` counts frames.
    (size.width.min(size.height) as usize >= SHORTEST_FRAME).then_some(size)
}

/// For each line of pixels, in how many places a figure reaches into it from the line before.
fn crossings(lines: u32, line_length: u32, is_visible: impl Fn(u32, u32) -> bool) -> Vec<u32> {
    let mut counts = vec![0];
    for line in 1..lines {
        let crossed =
            (0..line_length).filter(|&at| is_visible(line - 1, at) && is_visible(line, at));
        counts.push(crossed.count() as u32);
    }
    counts
}

/// The shortest length that cuts the sheet between its figures, or else the whole length.
fn frame_length(crossings: &[u32]) -> usize {
    let whole = crossings.len();
    let cuts = |&length: &usize| cuts_between_figures(crossings, length, MOST_CROSSINGS);
    (SHORTEST_FRAME..whole).find(cuts).unwrap_or(whole)
}

fn cuts_between_figures(crossings: &[u32], length: usize, most_crossings: f32) -> bool {
    if !crossings.len().is_multiple_of(length) {
        return false;
    }
    let mean_of = |frame: &[u32]| frame.iter().sum::<u32>() as f32 / length as f32;
    let mut frames: Vec<&[u32]> = crossings.chunks(length).collect();
    // Only the last frames may be empty. An empty one before them is the room around a figure.
    while frames.last().is_some_and(|frame| mean_of(frame) == 0.0) {
        frames.pop();
    }
    if frames.len() < 2 || frames.iter().any(|frame| mean_of(frame) == 0.0) {
        return false;
    }
    let on_borders: u32 = frames[1..].iter().map(|frame| frame[0]).sum();
    let between: f32 = frames[1..].iter().map(|frame| mean_of(frame)).sum();
    on_borders as f32 <= most_crossings * between
}
