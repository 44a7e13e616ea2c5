//! An allocator that counts.
//!
//! Counts are kept for each thread, so that the audio thread's allocations, and those of tests
//! running side by side, stay out. Code that uses worker threads hands theirs over with [`adopt`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::{
    cell::Cell,
    ops::{Add, Sub},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Allocated {
    pub count: u64,
    pub bytes: u64,
    /// Bytes given back, so that `bytes - freed` is what is in use.
    pub freed: u64,
}

thread_local! {
    static TOTAL: Cell<Allocated> = const { Cell::new(Allocated { count: 0, bytes: 0, freed: 0 }) };
}

/// All that this thread has allocated.
#[inline]
pub fn so_far() -> Allocated {
    TOTAL.get()
}

/// Counts allocations as this thread's.
#[inline]
pub fn adopt(more: Allocated) {
    TOTAL.set(TOTAL.get() + more);
}

impl Allocated {
    pub fn in_use(self) -> i64 {
        self.bytes as i64 - self.freed as i64
    }
}

impl Add for Allocated {
    type Output = Self;
    #[inline]
    fn add(self, more: Self) -> Self {
        Self {
            count: self.count + more.count,
            bytes: self.bytes + more.bytes,
            freed: self.freed + more.freed,
        }
    }
}

impl Sub for Allocated {
    type Output = Self;
    fn sub(self, earlier: Self) -> Self {
        Self {
            count: self.count - earlier.count,
            bytes: self.bytes - earlier.bytes,
            freed: self.freed - earlier.freed,
        }
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(count: u64, bytes: usize, freed: usize) {
    adopt(Allocated { count, bytes: bytes as u64, freed: freed as u64 });
}

// SAFETY: every call goes unchanged to the system allocator. The counter is a constant-initialized
// thread local without a destructor, so touching it neither allocates nor fails.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size, layout.size());
        unsafe { System.realloc(old, layout, size) }
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        note(0, 0, layout.size());
        unsafe { System.dealloc(old, layout) }
    }
}
