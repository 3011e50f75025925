//! A folder, and the upkeep of its store while nobody has the lock.

use super::backend::Backend;
use super::decisions::Decisions;
use super::{Agents, Catalog};
use crate::fault::Faults;
use crate::place::{Places, Stamp};
use crate::time::{Clock, Timestamp};
use crate::{Content, ContentCache, DocumentId, DocumentPath, Event, HeldFile, RunOrigin, Via};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};
use tokio::sync::Mutex;

/// An open backend is looked after this often, and closed once it has not been used for [`IDLE`].
const MAINTAIN_EVERY: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_secs(4);

/// Gets each [`Event`] with its folder and document. It must not wait.
pub type Listener = Box<dyn Fn(&Arc<Folder>, DocumentId, Event) + Send + Sync>;

/// What a library's folders have in common.
pub(crate) struct Shared {
    pub places: Places,
    /// By a folder's inode, the lock that is held while its store is set aside or moved: the folders at both ends of a
    /// move load side by side.
    pub moving: std::sync::Mutex<HashMap<String, Arc<Mutex<()>>>>,
    pub contents: ContentCache,
    pub faults: Faults,
    pub listener: Listener,
    pub clock: Clock,
    pub agents: Agents,
    pub open_backends: AtomicUsize,
    pub closing: AtomicBool,
    pub stop_packing: AtomicBool,
}

/// A chat's folder with its store.
pub struct Folder {
    pub(crate) shared: Arc<Shared>,
    /// Made from the path; it also names the store.
    pub id: String,
    /// The real path of the chat's folder.
    pub path: String,
    /// Where its history and comments are.
    pub store: PathBuf,
    pub(crate) state: Mutex<State>,
}

/// What the lock protects.
#[derive(Default)]
pub(crate) struct State {
    pub catalog: Catalog,
    /// The store as we left it, if the catalog matched it then.
    pub stamp: Option<Stamp>,
    /// The document that each of the latest generations changed.
    pub(super) changed: Vec<DocumentId>,
    pub backend: Option<Backend>,
    pub generation: u64,
    /// When no store was found for a folder without `documents`, and that folder's state then.
    pub(super) without_store: Option<(Instant, String)>,
    /// Files that an agent's own tool is writing to, with its chat.
    pub(super) claims: Vec<(DocumentPath, String, Instant)>,
    /// The hash of the text that an agent's own tool is about to write to a file, with its chat.
    pub(super) expected: HashMap<DocumentPath, (String, u64)>,
    pub replaced: Vec<ReplacedFile>,
    pub decisions: Decisions,
    pub burst: Option<Burst>,
    /// The listener knows of the asks that an earlier run left waiting.
    pub(super) asks_announced: bool,
    pub(super) is_maintained: bool,
}

/// The run that the next outside change may join.
pub(crate) struct Burst {
    pub origin: RunOrigin,
    pub last: Timestamp,
    pub made: HashSet<DocumentId>,
    pub via: Option<Via>,
}

/// A file that a save replaced, and that the host still holds open in case of a late write.
pub(crate) struct ReplacedFile {
    pub id: DocumentId,
    pub held: HeldFile,
    /// What it holds as far as the history knows.
    pub content: Arc<Content>,
    /// A late write that was found while the save failed.
    pub unmerged: Option<Vec<u8>>,
    pub since: Instant,
}

impl Folder {
    pub(crate) fn new(shared: Arc<Shared>, id: String, path: String) -> Arc<Self> {
        Arc::new(Self { store: shared.places.path(&id), shared, id, path, state: Mutex::default() })
    }

    pub(super) fn is_untouched(&self, state: &State) -> bool {
        state.stamp == Some(Stamp::of(&self.store))
    }

    pub(crate) async fn close(&self) {
        let mut state = self.state.lock().await;
        if let Some(backend) = &mut state.backend {
            backend.finish_packing().await;
            backend.pack(true);
        }
        self.close_backend(&mut state).await;
    }

    pub(super) async fn close_backend(&self, state: &mut State) {
        let untouched = self.is_untouched(state);
        if let Some(mut backend) = state.backend.take() {
            if untouched {
                backend.flush_placements().await;
            }
            backend.close().await;
            state.stamp = untouched.then(|| Stamp::of(&self.store));
        }
    }

    /// Flushes, packs and at last closes the backend. A closed one costs nothing.
    pub(super) async fn maintain(self: Arc<Self>) {
        let mut packed_after = None;
        loop {
            tokio::time::sleep(MAINTAIN_EVERY).await;
            let state = &mut *self.state.lock().await;
            let Some(backend) = &mut state.backend else {
                state.is_maintained = false;
                return;
            };
            if !backend.unflushed.is_empty() && state.stamp == Some(Stamp::of(&self.store)) {
                backend.flush_placements().await;
                state.stamp = Some(Stamp::of(&self.store));
            }
            if backend.used.elapsed() >= IDLE && !backend.is_packing() {
                if packed_after.replace(backend.used) != Some(backend.used) {
                    backend.pack(true);
                }
                if !backend.is_packing() {
                    self.close_backend(state).await;
                }
            }
        }
    }
}
