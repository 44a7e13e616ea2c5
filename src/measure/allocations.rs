//! An allocator that counts.
//!
//! Counts are kept for each thread, so they leave out the audio thread and other tests that run at
//! the same time. Code with worker threads adds their counts with [`add_to_this_thread`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Allocated {
    pub count: u64,
    pub bytes: u64,
    /// Bytes given back, so that `bytes - freed` is what is in use.
    pub freed: u64,
}

thread_local! {
    static TOTAL: Cell<Allocated> = const { Cell::new(Allocated { count: 0, bytes: 0, freed: 0 }) };
    static MOST_IN_USE: Cell<i64> = const { Cell::new(i64::MAX) };
}

static HAS_REFUSED: AtomicBool = AtomicBool::new(false);

/// If this thread asks for more than so many further bytes, it waits for ever. Another thread must
/// watch [`has_refused`].
pub fn allow(bytes: Option<i64>) {
    MOST_IN_USE.set(bytes.map_or(i64::MAX, |bytes| so_far().in_use() + bytes));
}

pub fn has_refused() -> bool {
    HAS_REFUSED.load(Relaxed)
}

#[inline]
fn count_allocation(bytes: usize, freed: usize) {
    add_to_this_thread(Allocated { count: 1, bytes: bytes as u64, freed: freed as u64 });
    while so_far().in_use() > MOST_IN_USE.get() {
        HAS_REFUSED.store(true, Relaxed);
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}

/// All that this thread has allocated.
#[inline]
pub fn so_far() -> Allocated {
    TOTAL.get()
}

/// Counts allocations as this thread's.
#[inline]
pub fn add_to_this_thread(more: Allocated) {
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

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: every call goes unchanged to the system allocator. The counter is a constant-initialized
// thread local without a destructor, so touching it neither allocates nor fails.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size(), 0);
        ask_for_huge_pages(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size(), 0);
        ask_for_huge_pages(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count_allocation(size, layout.size());
        ask_for_huge_pages(unsafe { System.realloc(old, layout, size) }, size)
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        add_to_this_thread(Allocated { count: 0, bytes: 0, freed: layout.size() as u64 });
        unsafe { System.dealloc(old, layout) }
    }
}

/// The processor remembers the addresses of only a few thousand pages of memory, and the arrays of
/// a million mobs fill tens of thousands. Pages of 2 MB avoid that, but Linux often gives them
/// only on request.
#[cfg(target_os = "linux")]
#[inline]
fn ask_for_huge_pages(memory: *mut u8, bytes: usize) -> *mut u8 {
    const PAGE: usize = 4 << 10;
    const HUGE_PAGE: usize = 2 << 20;
    if bytes >= HUGE_PAGE && !memory.is_null() {
        let into_page = memory.addr() % PAGE;
        let page = memory.wrapping_sub(into_page);
        // SAFETY: this advice changes no contents. If it is refused, the pages stay small.
        unsafe { libc::madvise(page.cast(), into_page + bytes, libc::MADV_HUGEPAGE) };
    }
    memory
}

#[cfg(not(target_os = "linux"))]
#[inline]
fn ask_for_huge_pages(memory: *mut u8, _bytes: usize) -> *mut u8 {
    memory
}
