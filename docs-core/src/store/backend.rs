//! A store's history and database while they are open. That costs a thread and several descriptors.

use super::Shared;
use crate::history::History;
use crate::index::Index;
use crate::place::Guard;
use crate::{Authored, DocumentId, Revision, RevisionNumber, Size, StoreError, Thread};
use quick_cache::unsync::Cache;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use tokio::task::{JoinHandle, block_in_place, spawn_blocking};

type Result<T> = std::result::Result<T, StoreError>;

/// A predecessor that is still stopping holds the store about this long at most.
const WAIT_FOR_GUARD: Duration = Duration::from_secs(6);
/// A revision never changes, so what was read or worked out about the latest so many is kept.
const REVISIONS_KEPT: usize = 2000;
/// The threads of so many documents are cached.
const DOCUMENTS_KEPT: usize = 16;

/// How far a database is trusted as it is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    /// It is checked, and mended if need be.
    Checked,
    /// It is as we left it.
    Quick,
}

pub(crate) struct Backend {
    pub history: History,
    pub index: Index,
    pub threads: HashMap<DocumentId, Vec<Thread>>,
    /// Documents whose passages were mapped in memory only. Losing that costs nothing but the work.
    pub unflushed: HashSet<DocumentId>,
    pub authors: Option<(DocumentId, RevisionNumber, Arc<[Authored]>)>,
    pub revisions: Cache<(DocumentId, RevisionNumber), Revision>,
    pub sizes: Cache<(DocumentId, RevisionNumber), Size>,
    pub used: Instant,
    packing: Option<JoinHandle<()>>,
    shared: Arc<Shared>,
    _guard: Guard,
}

impl Backend {
    pub async fn open(shared: &Arc<Shared>, store: &Path, opening: Opening) -> Result<Self> {
        let guard = take_guard(store).await?;
        let history = block_in_place(|| History::open(&store.join("git"), shared.faults.clone()))?;
        let index = if opening == Opening::Checked { Index::prepare(store).await } else { Index::open(store).await };
        // SQLite says "cannot open" for a missing right and for a read-only disk alike.
        let index = index.map_err(|error| match error {
            StoreError::Denied if is_on_read_only_disk(store) => StoreError::Disk(crate::DiskError::ReadOnly),
            other => other,
        })?;
        shared.open_backends.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            history,
            index,
            threads: HashMap::new(),
            unflushed: HashSet::new(),
            authors: None,
            revisions: Cache::new(REVISIONS_KEPT),
            sizes: Cache::new(REVISIONS_KEPT),
            used: Instant::now(),
            packing: None,
            shared: shared.clone(),
            _guard: guard,
        })
    }

    /// A document's threads as they are stored, oldest first. Their passages may be in earlier revisions.
    pub async fn threads(&mut self, id: DocumentId) -> Result<&mut Vec<Thread>> {
        if !self.threads.contains_key(&id) {
            if self.threads.len() >= DOCUMENTS_KEPT {
                self.flush_placements().await;
                self.threads.clear();
            }
            let mut threads = self.index.threads(id).await?;
            threads.iter_mut().for_each(|thread| thread.placement.cut_to_limit());
            self.threads.insert(id, threads);
        }
        Ok(self.threads.entry(id).or_default())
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

    pub async fn flush_placements(&mut self) {
        let threads = self.unflushed.drain().filter_map(|doc| self.threads.get(&doc)).flatten();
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
        self.shared.open_backends.fetch_sub(1, Ordering::Relaxed);
    }
}

fn is_on_read_only_disk(store: &Path) -> bool {
    rustix::fs::statvfs(store).is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::RDONLY))
}

async fn take_guard(store: &Path) -> Result<Guard> {
    let began = Instant::now();
    loop {
        match block_in_place(|| Guard::take(store)).map_err(StoreError::from) {
            Err(StoreError::Busy) if began.elapsed() < WAIT_FOR_GUARD => {
                tokio::time::sleep(Duration::from_millis(25)).await;
            }
            taken => return taken,
        }
    }
}
