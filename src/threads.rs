//! Shares the work of a stage among threads, when there is enough of it.
//!
//! Which thread gets which piece differs from run to run. So a piece of work may write only to
//! what it was given, and the results are only added up.

use crate::measure::allocations::{self, Allocated};
use arrayvec::ArrayVec;
use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;
use std::iter::{self, Sum};
use std::num::NonZeroUsize;
use std::sync::Mutex;

/// More threads than this would only wait for memory.
const MAX_THREADS: usize = 64;

/// With only one chunk each, a thread that wakes late would keep all the others waiting.
const CHUNKS_PER_THREAD: usize = 16;

/// Jobs that follow each other often read the same memory, so it pays to give them to one thread.
const MOST_JOBS_IN_A_ROW: usize = 12;

/// A browser has no threads. Saying so keeps their code out of the web page.
const HAS_THREADS: bool = !cfg!(target_arch = "wasm32");

/// How many threads a stage works with.
#[derive(Clone, Copy)]
pub struct Threads {
    /// Uses them however little there is to do. Tests set it, to have threads in a small world.
    pub is_eager: bool,
    /// How many are started, when the first is needed.
    pool_size: usize,
    working: usize,
}

thread_local! {
    /// The game's own thread is one of the pool's, because rayon sometimes allocates for a caller
    /// from outside. A thread can join only one pool, so all its stages share this one.
    static POOL: OnceCell<Option<ThreadPool>> = const { OnceCell::new() };
}

impl Threads {
    pub const ONE: Self = Self { is_eager: false, pool_size: 1, working: 1 };

    /// Without a count, one for each core.
    pub fn new(count: Option<NonZeroUsize>) -> Self {
        let pool_size = count.map_or_else(core_count, usize::from).min(MAX_THREADS);
        Self { is_eager: false, pool_size, working: pool_size }
    }

    pub fn at_most(self, count: usize) -> Self {
        Self { working: self.working.min(count), ..self }
    }

    /// Those that pay for this many mobs. Waking one for fewer than `mobs_each` costs more than it
    /// saves. Where no thread can be started, the answer is one.
    pub fn for_mobs(self, mobs: usize, mobs_each: usize) -> Self {
        let wanted = self.at_most(if self.is_eager { mobs } else { mobs / mobs_each });
        if wanted.working > 1 && self.ensure_pool() { wanted } else { Self { working: 1, ..self } }
    }

    pub fn working(&self) -> usize {
        self.working
    }

    /// Calls `work` on chunks of `items`, and adds up the results. `work` also gets the index of
    /// the chunk's first item.
    pub fn sum_over_chunks<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut [T]) -> u64 + Sync,
    ) -> u64 {
        if self.working == 1 || items.len() < 2 {
            return work(0, items);
        }
        let chunk_length = items.len().div_ceil(self.working * CHUNKS_PER_THREAD);
        let chunks = items.chunks_mut(chunk_length).enumerate();
        self.sum_over_jobs(chunks, |(index, chunk)| work(index * chunk_length, chunk))
    }

    /// Calls `work` on each of `jobs`, and adds up the results.
    #[inline]
    pub fn sum_over_jobs<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) -> u64 + Sync,
    ) -> u64 {
        let no_scratch = &mut [(); MAX_THREADS];
        self.sum_over(jobs, no_scratch, |job, _| work(job))
    }

    /// Calls `work` on each of `jobs`.
    #[inline]
    pub fn for_each<Job>(&self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Sync) {
        self.sum_over_jobs(jobs, |job| {
            work(job);
            0
        });
    }

    /// Calls `work` on each of `jobs`, and adds up the results. Each thread gets one item of
    /// `scratch` for itself, so there must be at least [`Self::working`] of them.
    ///
    /// What the other threads allocate is counted as this thread's.
    pub fn sum_over<Job, Scratch: Send, Total: Sum + Send>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        scratch: &mut [Scratch],
        work: impl Fn(Job, &mut Scratch) -> Total + Sync,
    ) -> Total {
        if !HAS_THREADS || self.working == 1 {
            return jobs.map(|job| work(job, &mut scratch[0])).sum();
        }
        let queue = Mutex::new(jobs);
        let caller = rayon::current_thread_index();
        let allocated = Mutex::new(Allocated::default());

        let totals = scratch[..self.working].par_iter_mut().map(|scratch| {
            let before = allocations::so_far();
            let jobs = iter::from_fn(|| take_next(&queue, self.working)).flatten();
            let total: Total = jobs.map(|job| work(job, scratch)).sum();
            // The caller's own allocations are counted already.
            if rayon::current_thread_index() != caller
                && let Ok(mut allocated) = allocated.lock()
            {
                *allocated = *allocated + (allocations::so_far() - before);
            }
            total
        });
        let total = totals.sum();
        allocations::add_to_this_thread(allocated.into_inner().unwrap_or_default());
        total
    }

    /// Starts the pool at the first call, and returns whether there is one.
    fn ensure_pool(&self) -> bool {
        HAS_THREADS && POOL.with(|pool| pool.get_or_init(|| self.start_pool()).is_some())
    }

    fn start_pool(&self) -> Option<ThreadPool> {
        let pool =
            ThreadPoolBuilder::new().num_threads(self.pool_size).use_current_thread().build();
        // A thread allocates when it first looks for work from others. Do that now, not mid-game.
        rayon::yield_now();
        pool.ok()
    }
}

/// Splits off the first `length` items, so that another thread can write to them.
pub fn take_front<'a, T>(items: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    let (front, rest) = std::mem::take(items).split_at_mut(length);
    *items = rest;
    front
}

/// Takes several jobs while many are left, and single ones at the end, so that the threads finish
/// together. The lock is released when this returns, so it is not held during the work.
fn take_next<I: Iterator>(
    queue: &Mutex<I>,
    threads: usize,
) -> Option<ArrayVec<I::Item, MOST_JOBS_IN_A_ROW>> {
    let mut queue = queue.lock().ok()?;
    let (jobs_left, _) = queue.size_hint();
    let count = (jobs_left / (4 * threads)).clamp(1, MOST_JOBS_IN_A_ROW);
    let jobs: ArrayVec<I::Item, _> = queue.by_ref().take(count).collect();
    if jobs.is_empty() { None } else { Some(jobs) }
}

fn core_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
