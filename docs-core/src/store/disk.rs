//! A store's history and database while they are open. That costs a thread and several descriptors.

use super::{Authored, Size};
use crate::history::History;
use crate::index::Index;
use crate::library::Shared;
use crate::place::Guard;
use crate::{DocumentId, Error, Result, Revision, Thread};
use quick_cache::unsync::Cache;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use tokio::task::{JoinHandle, block_in_place, spawn_blocking};

/// A predecessor that is still stopping holds the store about this long at most.
const WAIT_FOR_GUARD: Duration = Duration::from_secs(6);
/// A revision never changes, so what was read or worked out about the latest so many is kept.
const REVISIONS_KEPT: usize = 2000;

/// How far a database is looked into as it is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    /// It is checked, and mended if need be.
    First,
    /// It is as we left it.
    Again,
}

pub(super) struct Disk {
    pub history: History,
    pub index: Index,
    pub threads: HashMap<DocumentId, Vec<Thread>>,
    /// Documents whose passages have moved in memory only. Losing that costs nothing but the work.
    pub moved: HashSet<DocumentId>,
    pub authors: Option<(DocumentId, u32, Arc<[Authored]>)>,
    pub revisions: Cache<(DocumentId, u32), Revision>,
    pub sizes: Cache<(DocumentId, u32), Size>,
    pub used: Instant,
    packing: Option<JoinHandle<()>>,
    shared: Arc<Shared>,
    _guard: Guard,
}

impl Disk {
    pub async fn open(shared: &Arc<Shared>, store: &Path, opening: Opening) -> Result<Self> {
        let guard = take_guard(store).await?;
        let history = block_in_place(|| History::open(&store.join("git"), shared.faults.clone()))?;
        let index = if opening == Opening::First { Index::prepare(store).await } else { Index::open(store).await };
        // SQLite says "cannot open" for a missing right and for a read-only disk alike.
        let index = index.map_err(|error| match error {
            Error::StoreDenied if is_on_read_only_disk(store) => Error::DiskReadOnly,
            other => other,
        })?;
        shared.open_disks.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            history,
            index,
            threads: HashMap::new(),
            moved: HashSet::new(),
            authors: None,
            revisions: Cache::new(REVISIONS_KEPT),
            sizes: Cache::new(REVISIONS_KEPT),
            used: Instant::now(),
            packing: None,
            shared: shared.clone(),
            _guard: guard,
        })
    }

    pub fn is_packing(&self) -> bool {
        self.packing.as_ref().is_some_and(|packing| !packing.is_finished())
    }

    /// Starts packing in the background, if there is enough to pack. Less is enough when `closing`.
    pub fn pack(&mut self, closing: bool) {
        if !self.is_packing()
            && let Some(packer) = self.history.packer(closing)
        {
            let shared = self.shared.clone();
            self.packing = Some(spawn_blocking(move || {
                if let Err(error) = packer.run(&shared.stop_packing) {
                    tracing::warn!("a history could not be packed, and stays as it was: {error}");
                }
            }));
        }
    }

    pub async fn finish_packing(&mut self) {
        if let Some(packing) = self.packing.take()
            && let Err(error) = packing.await
        {
            tracing::warn!("packing a history failed: {error}");
        }
    }

    pub async fn write_moved_passages(&mut self) {
        let threads = self.moved.drain().filter_map(|doc| self.threads.get(&doc)).flatten();
        let placements: Vec<_> = threads.map(|thread| (thread.id, &thread.placement)).collect();
        if !placements.is_empty()
            && let Err(error) = self.index.write_placements(&placements).await
        {
            tracing::warn!("the places of comments could not be noted: {error}");
        }
    }

    pub async fn close(mut self) {
        self.finish_packing().await;
        self.index.close().await;
        self.shared.open_disks.fetch_sub(1, Ordering::Relaxed);
    }
}

fn is_on_read_only_disk(store: &Path) -> bool {
    rustix::fs::statvfs(store).is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::RDONLY))
}

async fn take_guard(store: &Path) -> Result<Guard> {
    let began = Instant::now();
    loop {
        match block_in_place(|| Guard::take(store)).map_err(Error::from) {
            Err(Error::StoreBusy) if began.elapsed() < WAIT_FOR_GUARD => {
                tokio::time::sleep(Duration::from_millis(25)).await;
            }
            taken => return taken,
        }
    }
}
