//! The tracker's idea on top of `patches`. Each mob has a short list of the enemies that it could
//! see in the next few ticks, and checks only those. Physicists call this a Verlet list.
//!
//! The patches take turns to renew their lists, so each tick sorts and searches only a few of them.
//! Where enemies are so dense that the lists get long, a patch has none, and looks as in `patches`.
//!
//! `limits` says why no enemy is missed. Then read how the mobs are copied (`bodies`, `update`),
//! how the lists are stored and checked (`lists`, `look`), and how they are filled (`turn`,
//! `renew`, `jumps`).

mod bodies;
mod explain;
mod jumps;
mod limits;
mod lists;
mod look;
mod renew;
mod turn;
mod update;

use super::patches::Patches;
use super::patches::batch::{Batch, Outlook};
use super::patches::cut::Cut;
use super::patches::spans::Effort;
use crate::measure::Counter;
use crate::sim::{OverBudget, Scene, Search, Sight, Slot, reserve_total};
use bodies::Bodies;
use fearless_simd::{Level, dispatch};
use limits::Limits;
use lists::{Lists, PatchLists};
use look::Checker;

#[derive(Default)]
pub struct Shortlists {
    pub(crate) patches: Patches,
    limits: Limits,
    bodies: Bodies,
    lists: Lists,
    /// For each patch, whether someone looks into its grid in this tick.
    needs_grid: Vec<bool>,
    /// One for each thread.
    workers: Vec<Worker>,
}

#[derive(Default)]
struct Worker {
    checker: Checker,
    /// For a patch without lists.
    batch: Batch,
}

/// What all the jobs of one tick read.
#[derive(Clone, Copy)]
struct Shared<'a> {
    scene: Scene<'a>,
    cut: &'a Cut,
    bodies: &'a Bodies,
    limits: Limits,
    vectors: Level,
}

impl Search for Shortlists {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        if self.patches.update_cut(sight) {
            self.start_over(sight.scene());
        }
        self.lists.begin_tick();
        if self.lists.are_in_use() {
            self.update_bodies(sight);
            self.add_jumpers(sight);
        }
        self.choose_grids();
        self.patches.sort(sight, |patch| self.needs_grid[patch]);
        self.find_answers(sight);
        Ok(())
    }
}

impl Shortlists {
    fn start_over(&mut self, scene: Scene) {
        let entities = scene.mobs.len();
        self.limits = Limits::of(scene);
        self.bodies.start_over(&self.patches.cut, scene.mobs);
        self.lists.start_over(&self.patches.cut, entities);
        reserve_total(&mut self.needs_grid, self.patches.cut.most_patches(entities));
    }

    fn update_bodies(&mut self, sight: &mut Sight) {
        self.bodies.update(&self.patches, sight.scene().mobs, self.limits);
        sight.counters[Counter::Upkeep] += self.patches.cut.members.len() as u64;
    }

    fn add_jumpers(&mut self, sight: &mut Sight) {
        let Self { patches, bodies, limits, lists, .. } = self;
        let Patches { cut, vectors, threads, .. } = patches;
        let shared =
            Shared { scene: sight.scene(), cut, bodies, limits: *limits, vectors: *vectors };
        let jobs = lists.of_each_patch().filter(|lists| lists.are_complete());
        sight.counters[Counter::Upkeep] += threads.sum_over_jobs(
            jobs,
            |lists| dispatch!(shared.vectors, simd => jumps::add_jumpers(simd, lists, shared)),
        );
    }

    /// A patch without complete lists needs the grids around it, to look or to renew them.
    fn choose_grids(&mut self) {
        let are_lists_in_use = self.lists.are_in_use();
        self.needs_grid.clear();
        self.needs_grid.resize(self.patches.cut.patches.len(), !are_lists_in_use);
        if !are_lists_in_use {
            return;
        }
        for lists in self.lists.of_each_patch().filter(|lists| !lists.are_complete()) {
            for near in self.bodies.patches_near(lists.patch, self.limits) {
                self.needs_grid[near] = true;
            }
        }
    }

    fn find_answers(&mut self, sight: &mut Sight) {
        let Self { patches, bodies, limits, lists, workers, .. } = self;
        let vectors = patches.vectors;
        let jobs = lists.of_each_patch();
        patches.find_answers(sight, jobs, workers, |lists, outlook, worker, answers| {
            let Outlook { scene, cut, .. } = outlook;
            let shared = Shared { scene, cut, bodies, limits: *limits, vectors };
            answer_patch(lists, shared, outlook, worker, answers)
        });
    }
}

fn answer_patch(
    mut lists: PatchLists,
    shared: Shared,
    outlook: Outlook,
    worker: &mut Worker,
    answers: &mut [Option<Slot>],
) -> Effort {
    let mut renewal = Effort::default();
    if lists.are_due() {
        renewal =
            dispatch!(shared.vectors, simd => renew::renew(simd, &mut lists, shared, outlook));
    }
    if lists.are_complete() {
        dispatch!(shared.vectors, simd => worker.checker.look(simd, &lists, shared, answers));
        Effort { list_checks: lists.pairs().0.len() as u64, ..renewal }
    } else {
        Effort { upkeep: renewal.upkeep, ..worker.batch.look(shared.vectors, outlook, answers) }
    }
}
