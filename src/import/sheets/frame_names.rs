//! What the names of a sheet's frames say. Aseprite writes `hero (layer) #tag 7.aseprite`, where all
//! but the title may be missing. Its user may also choose another pattern.

use std::collections::HashMap;

const EXTENSIONS: [&str; 4] = [".aseprite", ".ase", ".png", ".gif"];

/// Frames whose names differ only in their last number.
pub struct FrameSeries {
    /// Their name, without that number and the extension.
    pub stem: String,
    /// Sorted by their numbers.
    pub frames: Vec<NumberedFrame>,
}

#[derive(Clone, Copy)]
pub struct NumberedFrame {
    pub number: Option<usize>,
    /// In the sheet.
    pub index: usize,
}

/// In the order of the sheet. A name for which `is_whole` holds has no number of its own.
pub fn series_of(names: &[&str], is_whole: impl Fn(&str) -> bool) -> Vec<FrameSeries> {
    let mut all: Vec<FrameSeries> = Vec::new();
    let mut places = HashMap::new();
    for (index, name) in names.iter().enumerate() {
        let name = EXTENSIONS.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name);
        let (stem, number) =
            if is_whole(name) { (name.to_owned(), None) } else { split_last_number(name) };
        let place = *places.entry(stem.clone()).or_insert(all.len());
        if place == all.len() {
            all.push(FrameSeries { stem, frames: Vec::new() });
        }
        all[place].frames.push(NumberedFrame { number, index });
    }
    // A tool may have sorted the names as text, so that 10 is before 2.
    for series in &mut all {
        series.frames.sort_by_key(|frame| frame.number);
    }
    all
}

fn split_last_number(name: &str) -> (String, Option<usize>) {
    let with_number = name.trim_end_matches(|c: char| !c.is_ascii_digit());
    let before = with_number.trim_end_matches(|c: char| c.is_ascii_digit());
    let after = &name[with_number.len()..];
    (format!("{before}{after}").trim().to_owned(), with_number[before.len()..].parse().ok())
}
