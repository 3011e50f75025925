//! Gives freed memory back to the system once a plugin comes to rest.
//!
//! glibc keeps what a burst of work has freed, in one arena for each thread: 80 MB after taking in 10,000 files.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Trimming locks the host's arenas too, so it is done only after the process has grown by this many pages.
const WORTH_TRIMMING: usize = 4096;

/// Counts a runtime's threads. It is at rest when only the workers are left.
pub(super) struct Memory {
    workers: usize,
    threads: AtomicUsize,
    pages_at_rest: AtomicUsize,
}

impl Memory {
    pub fn new(workers: usize) -> Self {
        Self { workers, threads: 0.into(), pages_at_rest: resident_pages().into() }
    }

    pub fn thread_started(&self) {
        self.threads.fetch_add(1, Relaxed);
    }

    pub fn thread_stopped(&self) {
        if self.threads.fetch_sub(1, Relaxed) == self.workers + 1
            && resident_pages() > self.pages_at_rest.load(Relaxed) + WORTH_TRIMMING
        {
            trim();
            self.pages_at_rest.store(resident_pages(), Relaxed);
        }
    }
}

/// 0 where the system does not say.
fn resident_pages() -> usize {
    let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    sizes.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0)
}

fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[allow(unsafe_code, reason = "it takes no pointer, and any thread may call it")]
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
