//! Gives freed memory back to the system once a plugin has come to rest.
//!
//! glibc keeps what a burst of work has freed, in an arena for each thread: 80 MB after taking in 10,000 files.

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
