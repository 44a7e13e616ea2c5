//! Finds the frames of each of Aseprite's tags in its sheet.
//!
//! A tag's range counts the frames of its sprite. The sheet has other frames after Split Tags,
//! after Ignore Empty, and if it holds several sprites. Only their names tell which is which.

use super::frame_names::{FrameSeries, NumberedFrame, series_of};
use crate::content::schema::whole;
use crate::import::names::simplified;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub struct AsepriteTag {
    pub name: String,
    #[serde(with = "whole")]
    from: usize,
    #[serde(with = "whole")]
    to: usize,
    #[serde(default)]
    pub direction: String,
}

pub struct FoundTag<'a> {
    pub tag: &'a AsepriteTag,
    /// With the title of its sprite, if the sheet has several.
    pub name: String,
    /// Their indexes in the sheet, in the order of the sprite. There may be none.
    pub frames: Vec<usize>,
}

/// For each number of a frame in a sprite, its index in the sheet.
type SpriteFrames = BTreeMap<usize, usize>;

/// `names` are those of the sheet's frames. A tag gets at most `most_frames`.
pub fn find_tags<'a>(
    tags: &'a [AsepriteTag],
    names: &[&str],
    most_frames: usize,
) -> Result<Vec<FoundTag<'a>>, String> {
    if let Some(AsepriteTag { name, from, to, .. }) = tags.iter().find(|tag| tag.from > tag.to) {
        return Err(format!("the tag {name:?} goes backwards, from frame {from} to {to}"));
    }
    // After Split Tags, the only frame of a tag has no number, even in `hero #attack2`.
    let is_whole = |name: &str| {
        let after_mark = name.rsplit_once(" #").map(|(_, rest)| rest);
        tags.iter().any(|tag| tag.from == tag.to && after_mark == Some(&tag.name))
    };
    let series = series_of(names, is_whole);
    let named: Vec<Option<&AsepriteTag>> = series.iter().map(|it| tag_named_in(it, tags)).collect();
    // A sprite that is called `walk` may have other tags beside `walk`.
    let names_tags = series.len() > 1 || series[0].stem.contains(" #");

    if names_tags && are_in_place(&series, &named) && last_frame(tags) < names.len() {
        let frames = (0..names.len()).map(|index| (index, index)).collect();
        return Ok(tags.iter().map(|tag| tag.find(&frames, most_frames)).collect());
    }
    if names_tags && let Some(named) = named.into_iter().collect::<Option<Vec<_>>>() {
        return split_tags(&series, &named, tags);
    }
    let sprites: Vec<&[AsepriteTag]> =
        if series.len() == 1 { vec![tags] } else { tags.chunk_by(are_of_one_sprite).collect() };
    if sprites.len() != series.len() {
        return Err(unclear("with Split Tags, or one sprite without Split Layers"));
    }
    let mut found = Vec::new();
    for (sprite, tags) in series.iter().zip(sprites) {
        let frames = sprite_frames(&sprite.frames, names, tags)?;
        for tag in tags {
            let mut tag = tag.find(&frames, most_frames);
            if series.len() > 1 {
                tag.name = format!("{} {}", sprite.stem, tag.name);
            }
            found.push(tag);
        }
    }
    Ok(found)
}

/// The tag with the longest name that the series ends in, and that has room for its frames.
fn tag_named_in<'a>(series: &FrameSeries, tags: &'a [AsepriteTag]) -> Option<&'a AsepriteTag> {
    let stem = simplified(&series.stem);
    let count = distinct_frames(series).len();
    let fits = |tag: &&AsepriteTag| {
        let name = simplified(&tag.name);
        !name.is_empty() && stem.ends_with(&name) && count <= tag.length()
    };
    tags.iter().rev().filter(fits).max_by_key(|tag| tag.name.len())
}

/// Of two tags with one name, only the first counts.
fn distinct_frames(series: &FrameSeries) -> Vec<usize> {
    let mut frames = series.frames.clone();
    frames.dedup_by(|a, b| a.number.is_some() && a.number == b.number);
    frames.iter().map(|frame| frame.index).collect()
}

/// Whether some frames name their tags, and all of those lie where their tags say.
fn are_in_place(all: &[FrameSeries], named: &[Option<&AsepriteTag>]) -> bool {
    let lies_in = |series: &FrameSeries, tag: &AsepriteTag| {
        let indexes = series.frames.iter().map(|frame| frame.index);
        indexes.is_sorted() && series.frames.iter().all(|frame| tag.holds(frame.index))
    };
    named.iter().any(Option::is_some)
        && all.iter().zip(named).all(|(series, tag)| tag.is_none_or(|tag| lies_in(series, tag)))
}

/// Each series is one tag. The sheet may have only some of the tags.
fn split_tags<'a>(
    all: &[FrameSeries],
    named: &[&'a AsepriteTag],
    tags: &'a [AsepriteTag],
) -> Result<Vec<FoundTag<'a>>, String> {
    let mut found = Vec::new();
    for (series, &tag) in all.iter().zip(named) {
        let frames = distinct_frames(series);
        // Without Split Tags, a frame names only the innermost of its tags.
        let has_inner_tag = tags
            .iter()
            .any(|it| it.length() < tag.length() && tag.holds(it.from) && tag.holds(it.to));
        if frames.len() < tag.length() && has_inner_tag && !series.stem.contains(" #") {
            return Err(unclear("without Ignore Empty"));
        }
        let is_shared = named.iter().filter(|other| other.name == tag.name).count() > 1;
        let name = if is_shared { &series.stem } else { &tag.name };
        found.push(FoundTag { tag, name: name.clone(), frames });
    }
    for tag in tags.iter().filter(|tag| named.iter().all(|other| other.name != tag.name)) {
        found.push(FoundTag { tag, name: tag.name.clone(), frames: Vec::new() });
    }
    Ok(found)
}

/// A sprite lists its tags by their first frames, and the longest first.
fn are_of_one_sprite(earlier: &AsepriteTag, later: &AsepriteTag) -> bool {
    earlier.from < later.from || (earlier.from == later.from && earlier.to > later.to)
}

/// `frames` are all of one sprite, which has these tags.
fn sprite_frames(
    frames: &[NumberedFrame],
    names: &[&str],
    tags: &[AsepriteTag],
) -> Result<SpriteFrames, String> {
    let numbered: SpriteFrames =
        frames.iter().filter_map(|frame| Some((frame.number?, frame.index))).collect();
    if !numbered.is_empty() && numbered.len() < frames.len() {
        return Err(unclear("one sprite, without Split Tags"));
    }
    let first = frames[0].number;
    let NumberedFrame { number: last, index: last_index } = frames[frames.len() - 1];
    // Ignore Empty leaves gaps in the numbers.
    let has_gaps = first.zip(last).is_some_and(|(first, last)| last - first >= frames.len());
    // Aseprite's own names count from 0, but a pattern of the user's may count from 1.
    let has_own_names = last.is_some_and(|it| names[last_index].contains(&format!(" {it}.ase")));

    if first == Some(0) {
        // Either the last frames were empty, or only some frames were exported.
        let beyond = tags.iter().find(|tag| tag.to >= frames.len()).filter(|_| !has_gaps);
        let Some(AsepriteTag { name, from, to, .. }) = beyond else { return Ok(numbered) };
        return Err(format!(
            "the tag {name:?} has frames {from} to {to}, and the sheet has 0 to {}; \
             export All Frames, without Ignore Empty",
            frames.len() - 1
        ));
    }
    if has_own_names && last == Some(last_frame(tags)) {
        return Ok(numbered);
    }
    if !has_own_names && !has_gaps && frames.len() == last_frame(tags) + 1 {
        return Ok(frames.iter().map(|frame| frame.index).enumerate().collect());
    }
    Err(unclear("without Ignore Empty"))
}

fn last_frame(tags: &[AsepriteTag]) -> usize {
    tags.iter().map(|tag| tag.to).max().unwrap_or(0)
}

fn unclear(how_to_export: &str) -> String {
    format!(
        "the names of the frames do not say which belong to each tag; \
         export {how_to_export}, and leave Item Filename as it is"
    )
}

impl AsepriteTag {
    fn length(&self) -> usize {
        self.to - self.from + 1
    }

    fn holds(&self, frame: usize) -> bool {
        (self.from..=self.to).contains(&frame)
    }

    fn find(&self, sprite: &SpriteFrames, most_frames: usize) -> FoundTag<'_> {
        let frames = sprite.range(self.from..=self.to).map(|(_, &index)| index);
        FoundTag { tag: self, name: self.name.clone(), frames: frames.take(most_frames).collect() }
    }
}
