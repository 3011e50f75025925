//! Each folder's indexes of links and of words. They live in memory, and catch up with the store when they are asked.
//!
//! An index is locked before its store. The store is unlocked between slices, so a large folder holds nothing up.

use super::imports::{self, Large};
use super::{ChatFolder, Service};
use docs_core::find::{FindIndex, Found, Query};
use docs_core::links::{LinkIndex, OtherFiles};
use docs_core::{CoreResult, Document, LockedStore, lock};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

/// Up to so many documents, a scan costs too little to go without.
const FEW_DOCUMENTS: usize = 200;
/// How old the scan of a larger folder may be that backlinks are taken from.
const LINKS_SCAN_AGE: Duration = Duration::from_secs(10);

/// By the folder's path.
#[derive(Default)]
pub struct Indexes {
    links: Mutex<HashMap<String, Arc<AsyncMutex<Links>>>>,
    words: Mutex<HashMap<String, Arc<AsyncMutex<FindIndex>>>>,
}

#[derive(Default)]
pub struct Links {
    pub index: LinkIndex,
    pub other_files: OtherFiles,
    scanned: Option<Instant>,
}

/// Who looks for outside changes.
#[derive(PartialEq)]
pub enum Scan {
    IfDue,
    /// The caller does, without unlocking the store afterwards.
    ByCaller,
}

/// The folder's links, and its store, which they agree with.
pub async fn links<'a>(
    service: &Arc<Service>,
    folder: &'a ChatFolder,
    who: Scan,
) -> CoreResult<(OwnedMutexGuard<Links>, LockedStore<'a>)> {
    let links = lock(&service.indexes.links).entry(folder.core.path.clone()).or_default().clone();
    let mut links = links.lock_owned().await;
    let mut store = folder.lock().await?;
    let is_recent = links.scanned.is_some_and(|at| at.elapsed() < LINKS_SCAN_AGE);
    if who == Scan::IfDue && needs_scan(&store, is_recent || service.is_watched(folder)) {
        drop(store);
        store = imports::scan(service, folder, Large::Wait).await?.0;
        links.scanned = Some(Instant::now());
    }
    while !links.index.advance(&mut store).await? {
        drop(store);
        store = folder.lock().await?;
    }
    Ok((links, store))
}

/// Takes a move's repairs into the index of links, which is asked next, without holding up the move's answer.
pub fn catch_up(service: &Arc<Service>, folder: &ChatFolder) {
    let (service, folder) = (service.clone(), service.folder(&folder.core.path));
    // Whoever asks next meets the same error.
    tokio::spawn(async move { links(&service, &folder, Scan::ByCaller).await.map(drop) });
}

/// The best `limit` of the documents that `is_wanted`, and the store that they are in.
pub async fn find<'a>(
    service: &Arc<Service>,
    folder: &'a ChatFolder,
    query: &Query,
    limit: usize,
    is_wanted: impl Fn(&Document) -> bool,
) -> CoreResult<(Vec<Found>, LockedStore<'a>)> {
    let index = lock(&service.indexes.words).entry(folder.core.path.clone()).or_default().clone();
    let mut index = index.lock().await;
    let mut store = folder.lock().await?;
    if needs_scan(&store, service.is_watched(folder)) {
        drop(store);
        store = imports::scan(service, folder, Large::Wait).await?.0;
    }
    while !index.advance(&mut store).await? {
        drop(store);
        store = folder.lock().await?;
    }
    Ok((index.find(&mut store, query, limit, is_wanted).await?, store))
}

/// A store that was loaded anew knows of no file yet.
fn needs_scan(store: &LockedStore, is_known: bool) -> bool {
    !is_known || store.documents().filter(|it| it.file().is_some()).nth(FEW_DOCUMENTS).is_none()
}
