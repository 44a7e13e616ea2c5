//! What one tick of the timeline cost, and why, in words.

use crate::app::game::numbers::{count, figure};
use crate::app::game::timing::Timing;
use crate::content::{TICKS_PER_SECOND, Tick};
use crate::lab::{Mark, Spike, Suspect, Timeline};
use crate::measure::clock;

/// Such as `1:05`.
pub fn clock_time(tick: Tick) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn story(timeline: &Timeline, tick: Tick, is_worst: bool) -> String {
    let name = if is_worst { "The worst tick," } else { "Tick" };
    let mut text = format!("{name} {} at {},", count(tick), clock_time(tick));
    let Some(cost) = timeline.costs.get(tick) else { return text + " has not been played yet." };
    text += &format!(" took {} ms.", time(cost.total));

    let marks: Vec<&Mark> =
        timeline.marks.iter().filter(|(at, _)| *at == tick).map(|(_, mark)| mark).collect();
    if let Some(spike) = timeline.spikes.at(tick).filter(|spike| spike.stands_out()) {
        text += &causes(spike);
        if spike.jump.is_none() && spike.suspect.is_none() && marks.is_empty() {
            text += " No counter jumped, so another program may have been in the way.";
        }
    }
    for mark in marks {
        text += &match mark {
            Mark::Switch(mode) => format!(" The mode changed to {mode}."),
            Mark::Death => " The player died.".to_owned(),
            Mark::Map(title) => format!(" The map changed to {title}."),
        };
    }
    text
}

fn causes(spike: &Spike) -> String {
    let mut text = format!(
        " A usual one took {} ms. The {} phase rose most, to {} ms.",
        time(spike.usual_ms),
        spike.phase.key(),
        time(spike.phase_ms)
    );
    if let Some(jump) = spike.jump {
        let name = jump.counter.key();
        let usual = figure(jump.usual.into());
        text +=
            &format!(" The counter {name} jumped to {}, from {usual} a tick.", count(jump.value));
    }
    match &spike.suspect {
        Some(Suspect::Clip(clip)) => {
            let seconds = f64::from(clip.length) / f64::from(TICKS_PER_SECOND);
            text +=
                &format!(" It decoded the clip \"{}\", which is {seconds:.1} s long.", clip.name);
        }
        Some(Suspect::Graphic { species, width, height }) => {
            text += &format!(" It made the mask of {species}, from {width}×{height} pixels.");
        }
        &Some(Suspect::Mobs { added, removed }) => {
            let added = count(added as u32);
            let removed = count(removed as u32);
            text += &format!(" The list of mobs changed: {added} added, {removed} removed.");
        }
        None => {}
    }
    text
}

fn time(ms: f32) -> Timing {
    Timing::new(ms.into(), clock::STEP_MS)
}
