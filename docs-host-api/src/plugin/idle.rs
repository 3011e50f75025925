//! Tells a plugin when to empty its caches.

use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

/// The plugin is at rest after this long without a call.
const REST: Duration = Duration::from_secs(8);
/// Caches are kept until the process has grown by this many pages.
const GROWTH_PAGES: usize = 4096;

/// Runs for as long as the plugin does. `called` is notified after each call.
pub(super) async fn call_at_rest(called: Arc<Notify>, empty_caches: impl Fn()) {
    let mut at_rest = resident_pages();
    loop {
        called.notified().await;
        sleep(REST).await;
        while timeout(Duration::ZERO, called.notified()).await.is_ok() {
            sleep(REST).await;
        }
        at_rest = at_rest.min(resident_pages());
        if resident_pages() > at_rest + GROWTH_PAGES {
            empty_caches();
            at_rest = resident_pages();
        }
    }
}

/// 0 where the system does not say.
fn resident_pages() -> usize {
    let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    sizes.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0)
}
