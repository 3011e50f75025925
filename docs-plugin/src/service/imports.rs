//! Scanning a folder. A large import goes in slices, between which other requests get the store.

use super::{ChatFolder, Service};
use crate::wire::Progress;
use docs_core::documents::Scan;
use docs_core::{CoreResult, LockedStore, Skipped, lock};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use tokio::sync::watch;

/// Up to so many files are read in one go. The top of `documents` never has more.
const SMALL: usize = 2000;

/// The large imports that are under way, by the folder's path.
pub(super) type Imports = Mutex<HashMap<String, watch::Sender<Progress>>>;

/// What a scan does about a large import.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Large {
    Wait,
    InBackground,
}

/// Imports the folder's outside changes. Gives the Markdown that is left out, which is not known while an import goes on.
pub async fn scan<'a>(
    service: &Arc<Service>,
    folder: &'a ChatFolder,
    large: Large,
) -> CoreResult<(LockedStore<'a>, Vec<Skipped>)> {
    let mut store = folder.lock().await?;
    while let Some(mut running) = { lock(&service.imports).get(&folder.core.path).map(watch::Sender::subscribe) } {
        if large == Large::InBackground {
            return Ok((store, Vec::new()));
        }
        drop(store);
        while running.changed().await.is_ok() {}
        store = folder.lock().await?;
    }
    let mut scan = Scan::begin(&mut store).await?;
    let total = scan.remaining();
    if total <= SMALL {
        let skipped = scan.finish(&mut store).await?;
        return Ok((store, skipped));
    }
    scan.advance(&mut store).await?;
    let import = Import::register(service, folder, Progress { done: total - scan.remaining(), total });
    if large == Large::InBackground {
        // The next scan meets any failure again, and reports it.
        tokio::spawn(import.run(scan));
        return Ok((store, Vec::new()));
    }
    drop(store);
    let skipped = import.run(scan).await?;
    Ok((folder.lock().await?, skipped))
}

pub fn progress(service: &Service, folder: &ChatFolder) -> Option<Progress> {
    lock(&service.imports).get(&folder.core.path).map(|progress| progress.borrow().clone())
}

/// An entry of [`Imports`], for as long as it lives.
struct Import {
    service: Arc<Service>,
    path: String,
}

impl Import {
    fn register(service: &Arc<Service>, folder: &ChatFolder, progress: Progress) -> Self {
        lock(&service.imports).insert(folder.core.path.clone(), watch::Sender::new(progress));
        Self { service: service.clone(), path: folder.core.path.clone() }
    }

    async fn run(self, mut scan: Scan) -> CoreResult<Vec<Skipped>> {
        let folder = self.service.folder(&self.path);
        while scan.remaining() > 0 {
            scan.advance(&mut folder.lock().await?).await?;
            lock(&self.service.imports)[&self.path].send_modify(|it| it.done = it.total - scan.remaining());
            self.service.streams.mark_dirty(&self.path);
        }
        scan.finish(&mut folder.lock().await?).await
    }
}

impl Drop for Import {
    fn drop(&mut self) {
        lock(&self.service.imports).remove(&self.path);
        self.service.streams.mark_dirty(&self.path);
    }
}
