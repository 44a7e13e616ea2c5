//! Plays a lesson without a window, forward and back, and holds each step to its claims.

use super::{Crowds, Figures, Lecture, Lesson};
use crate::app::camera::Camera;
use crate::app::game::{Game, News};
use crate::content::files::Place;
use crate::content::{Pack, Problem, Problems, ticks};
use crate::lab::TICK_MS;
use crate::measure::Sample;
use crate::sandbox::Devices;
use crate::sim::{Scope, Setup};
use crate::techniques::hover::Decoded;
use crate::techniques::mode::{Registry, Settings};
use std::sync::Arc;

/// Claims are judged this long into a step.
const SECONDS: f32 = 4.0;
/// Stands in for the counts that a lesson would measure.
const CROWD: u32 = 1000;
const FORK_SECONDS: f64 = 0.3;

pub fn rehearse(place: &Place, pack: &Arc<Pack>, registry: &Registry) -> Result<(), Problems> {
    let lesson = Lesson::load(place, pack, registry)?;
    let (level, mode, steps) =
        (lesson.steps[0].level.clone(), lesson.steps[0].mode, lesson.steps.len());
    let setup = Setup { pack: pack.clone(), level, seed: 0, mobs: Some(0), scope: Scope::Everyone };
    let mut game = Game::new(&setup, mode, Settings::default(), Box::new(Devices::headless));
    (game.pace.lockstep, game.fork_seconds) = (true, FORK_SECONDS);
    let mut lecture = Lecture::new(lesson, pack.clone(), Settings::default());
    let (mut crowds, camera) = (Crowds::kept_in(None, Some(CROWD)), Camera::new(egui::Rect::ZERO));
    let (mut faults, mut digests) = (Vec::new(), vec![None; steps]);
    for index in (0..steps).chain((0..steps).rev().skip(1)) {
        lecture.enter(index, &mut game, &mut crowds, &camera);
        let mut found = play(&mut lecture, &mut game);
        let digest = game.sandbox.world.digest();
        if *digests[index].get_or_insert(digest) != digest {
            found.push("its scene was not the same the second time".to_owned());
        }
        faults.extend(found.into_iter().map(|fault| format!("step {}: {fault}", index + 1)));
    }
    faults.sort();
    faults.dedup();
    Problems(
        faults.into_iter().map(|fault| Problem::in_file(&lecture.lesson.place, fault)).collect(),
    )
    .or(())
}

/// Returns what is wrong with the step.
fn play(lecture: &mut Lecture, game: &mut Game) -> Vec<String> {
    let mut pixels = Decoded::default();
    while let Some(fork) = lecture.fork_mut().filter(|fork| fork.progress().is_some()) {
        fork.advance(game, &mut pixels, TICK_MS);
    }
    for _ in 0..ticks(SECONDS) {
        game.advance(0.0, |_| {});
        game.point(lecture.pin().and_then(|pin| pin.cursor(&game.sandbox.world, 1.0)));
        game.end_frame(TICK_MS, &Sample::default());
    }
    let (step, figures) = (lecture.step(), Figures::of(game, lecture.fork()));
    let refuted = step.claims.iter().filter_map(|claim| {
        let [left, right] = claim.refutation(&figures)?;
        Some(format!(
            "the claim `{}` does not hold: it is {left:.3} against {right:.3}",
            claim.written
        ))
    });
    let gaps = step.text.gaps(&figures).map(|name| format!("{{{name}}} was never measured"));
    let warnings = game
        .news
        .drain(..)
        .filter_map(|news| if let News::Warning(text) = news { Some(text) } else { None });
    let absent = (step.focus.is_some() && lecture.focus.is_none())
        .then(|| "no mob of its focus is on the map".to_owned());
    refuted.chain(gaps).chain(warnings).chain(absent).collect()
}
