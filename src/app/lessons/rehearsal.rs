//! Plays a lesson without a window, forward and back, and checks each step's claims.

use super::{Course, Crowds, Step, file};
use crate::app::game::{News, Start};
use crate::app::model::{Model, Scenario, SourceView, View};
use crate::content::files::Place;
use crate::content::{Pack, Problem, Problems, ticks};
use crate::lab::TICK_MS;
use crate::measure::Sample;
use crate::sandbox::Devices;
use crate::sim::{Scope, Setup};
use crate::techniques::hover::Decoded;
use crate::techniques::mode::{Mode, Registry};
use emath::Rect;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Claims are judged this long into a step.
const SECONDS: f32 = 4.0;
/// Stands in for the mob counts that a lesson would measure.
const CROWD: u32 = 1000;
const FORK_SECONDS: f64 = 0.3;

pub fn rehearse(place: &Place, pack: &Arc<Pack>, registry: &Registry) -> Result<(), Problems> {
    play_lesson(place, pack, registry, true)
}

/// It checks the same claims in half the time, but not that each scene repeats.
#[cfg(target_arch = "wasm32")]
pub fn rehearse_forward(place: &Place, pack: &Arc<Pack>) -> Result<(), Problems> {
    play_lesson(place, pack, &Registry::default(), false)
}

fn play_lesson(
    place: &Place,
    pack: &Arc<Pack>,
    registry: &Registry,
    goes_back: bool,
) -> Result<(), Problems> {
    let lesson = file::load(place, pack, registry)?;
    let steps = lesson.steps.len();
    let mut model = headless_model(pack, &lesson.steps[0].scenario, registry)?;
    let mut course = Course::new(Crowds::new(None, Some(CROWD)));
    course.begin(&mut model, lesson, 0);

    let mut faults = BTreeSet::new();
    let mut digests = vec![None; steps];
    let way_back = (0..steps - 1).rev().filter(|_| goes_back);
    for index in (0..steps).chain(way_back) {
        course.enter_step(&mut model, index);
        play_step(&mut course, &mut model);
        let mut found = faults_of_step(&course, &mut model);
        let digest = model.game.sandbox.world.digest();
        if *digests[index].get_or_insert(digest) != digest {
            found.push("its scene was not the same the second time".to_owned());
        }
        for fault in found {
            faults.insert(format!("step {}: {fault}", index + 1));
        }
    }
    Problems(faults.into_iter().map(|fault| Problem::in_file(place, fault)).collect())
        .into_result(())
}

fn headless_model(
    pack: &Arc<Pack>,
    first: &Scenario,
    registry: &Registry,
) -> Result<Model, Problems> {
    let level = pack.level(&first.level)?;
    let setup = Setup { pack: pack.clone(), level, seed: 0, mobs: Some(0), scope: Scope::Everyone };
    let start = Start::new(setup, Mode::OPTIMIZED);
    let mut model = Model::new(start, registry.clone(), Devices::headless(), View::new(Rect::ZERO));
    model.game.pace.lockstep = true;
    model.game.fork_seconds = FORK_SECONDS;
    Ok(model)
}

fn play_step(course: &mut Course, model: &mut Model) {
    let mut pixels = Decoded::default();
    while course.is_measuring() {
        course.measure(model, &mut pixels, TICK_MS);
    }
    for _ in 0..ticks(SECONDS) {
        model.aim_camera(f32::INFINITY, 1.0);
        model.play(0.0, |_| {});
        model.hover(None, true);
        model.end_frame(TICK_MS, &Sample::default());
    }
}

fn faults_of_step(course: &Course, model: &mut Model) -> Vec<String> {
    let mut faults = Vec::new();
    let Some(open) = &course.open else { return faults };
    let step = open.step();
    let figures = open.figures(&model.game);
    if let Some([a, b]) = step.fork().filter(|_| open.has_different_games()) {
        faults.push(format!("its two sides, {a} and {b}, play different games"));
    }
    for claim in &step.claims {
        if let Err(fault) = claim.check(&figures) {
            faults.push(fault);
        }
    }
    for name in step.text.gaps(&figures) {
        faults.push(format!("{{{name}}} was never measured"));
    }
    for text in missing_code(step) {
        faults.push(format!("no file of the variants holds {text:?}"));
    }
    for news in model.game.news.drain(..) {
        if let News::Warning(text) = news {
            faults.push(text);
        }
    }
    if step.scenario.focus.is_some() && model.view.focus.is_none() {
        faults.push("no mob of its focus is on the map".to_owned());
    }
    faults
}

/// The texts that the step looks for in the variants' files, and does not find.
fn missing_code(step: &Step) -> Vec<String> {
    if let Some(SourceView { technique, sides, start }) = &step.source {
        let mut files = sides.iter().flat_map(|side| SourceView::files(*technique, side.mode));
        if !files.any(|file| file.text.contains(start)) {
            return vec![start.clone()];
        }
    }
    step.code.as_ref().map_or(Vec::new(), |code| code.not_found.clone())
}
