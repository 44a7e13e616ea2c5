//! What one tick of the timeline cost, and why, in words.

use crate::app::game::numbers::{count, figure};
use crate::app::game::timing::Timing;
use crate::content::{TICKS_PER_SECOND, Tick};
use crate::lab::{Mark, Spike, Suspect, TickCost, Timeline, work_counter};
use crate::measure::{Counter, Phase, clock};
use crate::techniques::counter_info;
use crate::techniques::mode::Mode;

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
    text += &costliest_part(cost, timeline.mode_at(tick));
    if let Some(spike) = timeline.spikes.at(tick) {
        text += &causes(spike, cost.costliest_phase());
        let has_cause = spike.jump.is_some() || spike.suspect.is_some() || !marks.is_empty();
        if !has_cause && spike.phase != Phase::Collect {
            text += " No counter jumped, so another program may have been in the way.";
        }
    }
    for mark in marks {
        text += &match mark {
            Mark::Switch(_) => " It had just been switched on.".to_owned(),
            Mark::Death => " The player died.".to_owned(),
            Mark::Map(title) => format!(" The map changed to {title}."),
        };
    }
    text
}

fn costliest_part(cost: &TickCost, mode: Mode) -> String {
    let phase = cost.costliest_phase();
    let ms = time(cost.phases[phase]);
    let work = count(cost.work);
    let text = match work_counter(phase).filter(|_| cost.work > 0) {
        Some(Counter::LiveObjects) => {
            format!(" The collector paused the game for {ms} ms, to walk {work} live objects.")
        }
        Some(counter) => {
            let label = counter_info(counter).label;
            format!(" The {} phase took {ms} ms ({label}: {work}).", phase.key())
        }
        None => format!(" The {} phase took {ms} ms.", phase.key()),
    };
    format!("{text} The mode was {mode}.")
}

fn causes(spike: &Spike, costliest: Phase) -> String {
    let mut text = format!(" A usual tick took {} ms.", time(spike.usual_ms));
    if spike.phase != costliest {
        let ms = time(spike.phase_ms);
        text += &format!(" The {} phase rose most, to {ms} ms.", spike.phase.key());
    }
    if spike.phase == Phase::Collect {
        return text;
    }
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
    Timing::new(ms.into(), clock::step_ms())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Sample;

    fn cost(phase: Phase, counter: Counter, value: u64) -> TickCost {
        let mut sample = Sample::of_one_tick(phase, 24.0);
        sample.counters[counter] = value;
        TickCost::of(&sample)
    }

    #[test]
    fn a_tick_that_is_no_spike_has_a_reason_too() {
        assert_eq!(
            costliest_part(&cost(Phase::Search, Counter::Checks, 9_000_000), Mode::NAIVE),
            " The search phase took 24.0 ms (checks: 9,000,000). The mode was naive."
        );
        assert_eq!(
            costliest_part(&cost(Phase::Collect, Counter::LiveObjects, 180_000), Mode::MANAGED),
            " The collector paused the game for 24.0 ms, to walk 180,000 live objects. \
             The mode was managed."
        );
    }
}
