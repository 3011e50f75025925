//! Gives freed memory back to the system once a plugin has come to rest.
//!
//! glibc keeps what a burst of work has freed, in an arena for each thread: 90 MB after taking in 10,000 files.

use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

/// So long without a call is rest.
const REST: Duration = Duration::from_secs(8);
/// Trimming locks the host's arenas too, so it is done only after the process has grown by this many pages.
const WORTH_TRIMMING: usize = 4096;

/// Runs for as long as the plugin does, and sleeps from one rest until `called` rings again.
pub(super) async fn trim_at_rest(called: Arc<Notify>, empty_caches: impl Fn()) {
    let mut at_rest = resident_pages();
    loop {
        called.notified().await;
        sleep(REST).await;
        while timeout(Duration::ZERO, called.notified()).await.is_ok() {
            sleep(REST).await;
        }
        at_rest = at_rest.min(resident_pages());
        if resident_pages() > at_rest + WORTH_TRIMMING {
            empty_caches();
            trim();
            at_rest = resident_pages();
        }
    }
}

/// 0 where the system does not say.
fn resident_pages() -> usize {
    let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    sizes.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn trim() {}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn trim() {
    /// As many as the runtime's threads and a plugin's own are likely to have used.
    const ARENAS: usize = 16;
    /// Below the size that glibc maps apart from any arena.
    const PIECE_BYTES: usize = 120 << 10;
    /// Together they fill a heap of an arena. Only the first page of each is touched.
    const PIECES: usize = 512;

    #[allow(unsafe_code, reason = "it takes no pointer, and any thread may call it")]
    unsafe extern "C" {
        safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
    }

    /// `malloc_trim` leaves the free end of a thread's arena, some MB in each. Only a `free` that makes that end very
    /// large gives it back. A new thread takes over the arena of one that has ended, so a chain of them reaches all.
    fn shorten(arenas: usize) {
        let piece = |_| {
            let mut piece = Vec::<u8>::new();
            piece.try_reserve_exact(PIECE_BYTES).ok().map(|()| piece)
        };
        drop(std::hint::black_box((0..PIECES).map_while(piece).collect::<Vec<_>>()));
        if arenas > 1
            && let Ok(next) = std::thread::Builder::new().spawn(move || shorten(arenas - 1))
        {
            let _ = next.join();
        }
    }

    shorten(ARENAS);
    malloc_trim(0);
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use std::hint::black_box;

    #[test]
    fn what_a_thread_freed_before_it_ended_is_given_back() {
        // Once a block this large was freed, glibc lets an arena keep twice as much at its end.
        drop(black_box(vec![0_u8; 16 << 20]));
        let before = resident_pages();
        let burst = || drop(black_box(vec![1_u8; 12 << 20]));
        std::thread::spawn(burst).join().unwrap();
        let kept = resident_pages() - before;
        trim();
        assert!(resident_pages() < before + kept / 2, "{before} pages, {kept} more, then {}", resident_pages());
    }
}
