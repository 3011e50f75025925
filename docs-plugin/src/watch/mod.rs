//! Imports outside changes while a page listens: at once on the file system's hint, and by polling in case none comes.

mod hints;

use crate::service::Service;
use crate::service::listing::{self, Listings};
use crate::service::streams::Subscriptions;
use futures_util::FutureExt;
use hints::Hints;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

/// The least pause between checks, so that a burst of saves is sent to the lists once.
const PAUSE: Duration = Duration::from_millis(30);
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);

pub struct Watcher(Mutex<JoinHandle<()>>);

impl Watcher {
    pub fn start(service: Arc<Service>) -> Self {
        Self(Mutex::new(tokio::spawn(async move {
            while !service.streams.is_closed() {
                match service.streams.take_subscriptions() {
                    Some(first) => watch(&service, first).await,
                    None => service.streams.changed.notified().await,
                }
            }
        })))
    }

    /// Once the streams are closed, waits for the watcher's threads to end.
    pub async fn join(&self) {
        let _ = (&mut *self.0.lock().await).await;
    }
}

/// Runs until the last stream has closed.
async fn watch(service: &Service, first: Subscriptions) {
    let interval = match service.settings.poll_ms {
        0 => NEVER,
        millis => Duration::from_millis(millis.into()),
    };
    let mut hints = Hints::start(service.streams.clone());
    let mut listings = Listings::new();
    let mut next_poll = Instant::now() + interval;
    let mut next = Some(first);
    while let Some(subscriptions) = next {
        let polling = Instant::now() >= next_poll;
        // A panic must not end the watching for every page.
        match AssertUnwindSafe(check(service, subscriptions, polling, &mut listings)).catch_unwind().await {
            Ok(paths) => hints.iter_mut().for_each(|hints| hints.watch(&paths)),
            Err(_) => tracing::error!("a look for outside changes failed"),
        }
        if polling {
            next_poll = Instant::now() + interval;
        }
        sleep(PAUSE).await;
        let _ = timeout_at(next_poll, service.streams.changed.notified()).await;
        next = service.streams.take_subscriptions();
    }
    hints.into_iter().for_each(Hints::stop);
}

/// Checks the dirty folders, or all when polling. Gives the paths of the folders that streams are about.
async fn check(service: &Service, open: Subscriptions, polling: bool, listings: &mut Listings) -> Vec<String> {
    let is_due = |path: &str| polling || open.dirty.contains(path);
    let mut paths = Vec::new();
    for (path, id) in &open.documents {
        if is_due(path) {
            // The page learns of a failure from its next request.
            let _ = service.folder(path).lock_document(*id).await;
        }
        paths.push(path.clone());
    }
    listings.retain(|path, _| open.has_lists && !open.has_new_list && !is_due(path));
    if open.has_lists
        && let Ok(folders) = service.folders().await
    {
        service.streams.publish_version(&listing::of_all(service, &folders, listings).await.version);
        paths.extend(folders.into_iter().map(|(folder, _)| folder.files.path));
    }
    paths
}
