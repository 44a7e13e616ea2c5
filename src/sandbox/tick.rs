//! Playing one tick, and measuring what each of its phases costs.

use super::{Input, Notice, Sandbox};
use crate::measure::{Counter, Phase, Sample, Stopwatch};
use crate::sim::tuned::MOBS_PER_THREAD;
use crate::sim::{Event, OverBudget, Scope, reserve_total};
use crate::techniques::{Technique, hover, search, sound};
use crate::threads::Threads;

impl Sandbox {
    /// Plays one tick. Each `lap` charges the lines above it to a phase.
    pub fn tick(&mut self, inputs: &[Input]) {
        for input in inputs {
            self.adjust(input);
        }
        let scope_before = self.world.scope;
        let threads = self.allowed_threads().for_mobs(self.world.mobs.len(), MOBS_PER_THREAD);
        let mut stopwatch = Stopwatch::start();

        self.world.apply_commands(inputs.iter().filter_map(Input::command));
        self.world.run_spawners();
        self.world.decide(&self.nearby, &threads);
        stopwatch.lap(Phase::Decide, &mut self.sample);

        self.world.act(&mut *self.active.packets, &mut self.sample.counters);
        if let Some(heap) = &self.active.heap {
            heap.follow(&self.world);
        }
        stopwatch.lap(Phase::Packets, &mut self.sample);

        self.world.plan_routes(&mut *self.active.paths, &threads, &mut self.sample.counters);
        stopwatch.lap(Phase::Paths, &mut self.sample);

        self.world.walk(self.allowed_threads());
        self.nearby.update(&self.world);
        self.reserve_shared_lists();
        stopwatch.lap(Phase::Walk, &mut self.sample);

        self.world.follow_routes(&mut *self.active.paths, &threads);
        stopwatch.lap(Phase::Paths, &mut self.sample);

        self.look(scope_before);
        stopwatch.lap(Phase::Search, &mut self.sample);

        self.make_sound();
        stopwatch.lap(Phase::Sound, &mut self.sample);

        if let Some(heap) = &self.active.heap {
            heap.collect(self.active.collector, &mut self.sample.counters);
            stopwatch.lap(Phase::Collect, &mut self.sample);
        }

        self.handle_rare_events();
        self.world.tick += 1;
        self.sample.ticks += 1;
    }

    /// Finds the mob under the cursor, as drawn at `blend` of the way between the last two ticks.
    /// The window asks once a frame, even while paused.
    pub fn point(&mut self, blend: f32) {
        let Some(cursor) = self.cursor else {
            self.hovered = None;
            return;
        };
        let mut stopwatch = Stopwatch::start();
        let pixels = &mut *self.devices.pixels;
        let counters = &mut self.sample.counters;
        let slot = hover::mob_under(
            &self.world,
            &self.nearby,
            cursor,
            blend,
            &mut self.hover_candidates,
            |graphic, texel| self.active.hover.is_hit(graphic, texel, pixels, counters),
        );
        self.hovered = slot.map(|slot| self.world.mobs.id[slot]);
        stopwatch.lap(Phase::Hover, &mut self.sample);
    }

    /// What a headless run does for each tick.
    pub fn step(&mut self, inputs: &[Input]) -> Sample {
        self.tick(inputs);
        self.point(1.0);
        self.take_sample()
    }

    /// All that was measured since the last call.
    pub fn take_sample(&mut self) -> Sample {
        self.active.hover.report(&mut self.sample.counters);
        self.sample.counters[Counter::Voices] = self.active.sound.held.len() as u64;
        if let Some(heap) = &self.active.heap {
            heap.report(&mut self.sample.counters);
        }
        std::mem::take(&mut self.sample)
    }

    pub fn allowed_threads(&self) -> Threads {
        if self.mode.threads { self.threads } else { Threads::ONE }
    }

    /// Every hover and sound variant needs these lists, so no variant is charged for their growth.
    fn reserve_shared_lists(&mut self) {
        /// The lists are only for what is near the cursor or the listener.
        const MOST_NEAR: usize = 1 << 17;
        reserve_total(&mut self.hover_candidates, self.world.mobs.len().min(MOST_NEAR));
        reserve_total(&mut self.requests, self.world.events.capacity().min(MOST_NEAR));
    }

    fn look(&mut self, scope_before: Scope) {
        // The search is not called under the other scopes, so it has missed their events.
        if self.world.changes.reset || self.world.scope != scope_before {
            self.rebuild(Technique::Search);
        }
        self.active.search.watch(self.watched);
        let threads = self.allowed_threads();
        while let Err(OverBudget { megabytes }) =
            self.world.look(&mut *self.active.search, threads, &mut self.sample.counters)
        {
            self.switch_to_fallback_search(megabytes);
        }
        self.search_has_run = true;
    }

    fn switch_to_fallback_search(&mut self, megabytes: usize) {
        let search = self.mode.name(Technique::Search);
        self.notices.push(Notice::OverBudget { search, megabytes, mobs: self.world.mob_count() });
        self.mode = self.mode.with(Technique::Search, search::FALLBACK);
        self.rebuild(Technique::Search);
    }

    fn make_sound(&mut self) {
        let world = &self.world;
        let speaker = &mut *self.devices.speaker;
        if world.changes.reset {
            speaker.silence();
            self.active.sound.change_map(world, speaker, &mut self.sample.counters);
        }
        let player = world.mobs.player().map(|player| world.mobs.position[player]);
        let listener = self.listener.or(player).unwrap_or(world.map.area().centre());
        sound::gather(world, listener, &mut self.requests);
        self.active.sound.play(&self.requests, world.tick, speaker, &mut self.sample.counters);
        speaker.flush();
    }

    /// Handles a new map, the first mob of a species, and a refused command.
    fn handle_rare_events(&mut self) {
        let world = &self.world;
        if world.changes.reset {
            self.devices.pixels.prepare(&world.level);
            self.active.hover.change_map(&world.level.graphics());
        }
        for event in &world.events {
            match *event {
                Event::FirstOfSpecies(species) => {
                    let mut stopwatch = Stopwatch::start();
                    let graphic = &world.level.species(species).graphic;
                    self.active.hover.appear(
                        graphic,
                        &mut *self.devices.pixels,
                        &mut self.sample.counters,
                    );
                    stopwatch.lap(Phase::Hover, &mut self.sample);
                }
                Event::Refused(reason) => {
                    self.notices.push(Notice::Refused { tick: world.tick, reason });
                }
                _ => {}
            }
        }
    }
}
