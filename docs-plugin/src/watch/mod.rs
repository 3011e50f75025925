//! Imports outside changes while a page listens: at once on the file system's hint, and by polling in case none comes.

mod hints;

use crate::service::listing::{self, Depth, Listing, Listings};
use crate::service::streams::{Dirty, Subscriptions};
use crate::service::{ChatFolder, Service};
use docs_core::{DOCUMENTS, DocumentPath, documents, limits};
use futures_util::FutureExt;
use hints::{Directories, Hints};
use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

/// The least pause between checks, so that a burst of saves is sent to the lists once.
const PAUSE: Duration = Duration::from_millis(30);
/// A poll scans a folder only after so many times as long as its last scan took.
const POLL_BACKOFF: u32 = 20;
/// For more changed files than this, a scan is quicker than a look at each.
const FEW_FILES: usize = 50;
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
async fn watch(service: &Arc<Service>, first: Subscriptions) {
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
            Ok(directories) => hints.iter_mut().for_each(|hints| hints.watch(&directories)),
            Err(_) => tracing::error!("a look for outside changes failed"),
        }
        if polling {
            next_poll = Instant::now() + interval;
        }
        sleep(PAUSE).await;
        let _ = timeout_at(next_poll, service.streams.changed.notified()).await;
        next = service.streams.take_subscriptions();
    }
    service.streams.set_watched(HashSet::new());
    hints.into_iter().for_each(Hints::stop);
}

/// Checks the dirty folders, or all when polling. Gives the directories to watch, by the folder's path.
async fn check(service: &Arc<Service>, open: Subscriptions, polling: bool, listings: &mut Listings) -> Directories {
    let mut directories = Directories::new();
    for (path, id) in &open.documents {
        let (folder, watched) = (service.folder(path), directories.entry(path.clone()).or_default());
        // The page learns of a failure from its next request.
        let Ok(mut store) = folder.lock().await else { continue };
        if (polling || open.dirty.contains_key(path))
            && let Ok(document) = documents::snapshot(&mut store, *id).await
        {
            service.streams.publish_file(path, *id, document.file().is_some());
        }
        watched.extend(store.document(*id).map(|document| document.path().directory().to_owned()));
    }
    for (path, listing) in std::mem::take(listings) {
        let Ok(mut listing) = listing else {
            listings
                .extend((!polling && !open.has_new_list && !open.dirty.contains_key(&path)).then_some((path, listing)));
            continue;
        };
        let is_due = polling && listing.scanned_at.elapsed() >= listing.scan_time * POLL_BACKOFF;
        let is_current = match open.dirty.get(&path) {
            _ if !open.has_lists || open.has_new_list || is_due => false,
            Some(Dirty::Files(files)) => update(&service.folder(&path), files, &mut listing).await.is_some(),
            Some(Dirty::All) => false,
            None => true,
        };
        listings.extend(is_current.then_some((path, Ok(listing))));
    }
    if open.has_lists
        && let Ok(folders) = service.folders().await
    {
        service.streams.publish_version(&listing::of_all(service, &folders, listings, Depth::Top).await.version);
        for path in folders.into_iter().map(|(folder, _)| folder.files.path) {
            let below = listings[&path].iter().flat_map(|listing| listing.directories.iter().cloned());
            directories.entry(path).or_default().extend(below.chain([DOCUMENTS.to_owned()]));
        }
    }
    let scanned = listings.iter().filter(|(_, listing)| listing.as_ref().is_ok_and(|it| it.including.is_none()));
    service.streams.set_watched(scanned.map(|(path, _)| path.clone()).collect());
    directories
}

/// Spares a large folder its scan, if the files are all documents and still there.
async fn update(folder: &ChatFolder, files: &HashSet<String>, listing: &mut Listing) -> Option<()> {
    let mut store = folder.lock().await.ok()?;
    if store.documents().count() <= limits::DOCUMENTS || files.len() > FEW_FILES || listing.including.is_some() {
        return None;
    }
    for file in files {
        let id = store.at(&DocumentPath::new(file).ok()?)?.id;
        documents::snapshot(&mut store, id).await.ok()?.file()?;
    }
    listing.update_version(&store);
    Some(())
}
