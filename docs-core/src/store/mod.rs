//! One folder's store: what is known of it in memory, who has the lock, and when its backend is open.
//!
//! The catalog stays in memory, so that a read needs neither git nor SQLite. Only a transaction changes a store.

mod agents;
pub(crate) mod asks;
pub(crate) mod backend;
pub(crate) mod decisions;
mod folder;
pub(crate) mod locate;
mod read;

pub use agents::Agents;
pub(crate) use folder::{Burst, ReplacedFile, Shared, State};
pub use folder::{Folder, Listener};

use crate::index::Reserved;
use crate::place::{Identity, Stamp};
use crate::time::Timestamp;
use crate::working_copy::{WorkingCopy, ignore::Ignores};
use crate::{
    Document, DocumentError, DocumentId, DocumentPath, Event, FileStatus, Files, Includes, RunKind, RunOrigin,
    StoreError, Writer,
};
use backend::{Backend, Opening};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use tokio::sync::MutexGuard;

/// With more backends than this open, one that was only read in passing is closed at once.
const OPEN_BACKENDS: usize = 6;
/// An index that is further behind than this compares all documents.
const CHANGES_KEPT: usize = 2048;
/// How long an agent's own write may take. Its end is not always reported.
const CLAIM: Duration = Duration::from_secs(10);

/// What was read when the store was loaded, and kept up to date since.
#[derive(Default)]
pub(crate) struct Catalog {
    /// The chat's folder. Absent while there is no store.
    pub root: Option<Identity>,
    /// The only `documents` folder that renames and deletes are done in.
    pub documents_folder: Option<Identity>,
    /// The documents whose texts have come from another `documents` folder than that.
    pub from_other_folder: HashSet<DocumentId>,
    /// The stores of earlier folders at this path.
    pub set_aside: Vec<PathBuf>,
    /// Those in the trash too.
    pub documents: HashMap<DocumentId, Document>,
    pub by_name: HashMap<String, DocumentId>,
    pub includes: Includes,
    /// What the last walk listed, read and left out.
    pub directories: Vec<String>,
    pub ignores: Ignores,
    pub left_out: HashSet<String>,
    pub reserved: Vec<Reserved>,
    /// Reserved documents are waiting for a scan to give them their first revision.
    pub needs_scan: bool,
    pub untracked: Untracked,
    /// A file older than this was there before the store or its include rule. Importing it is nobody's run.
    pub found_before: Option<Timestamp>,
}

impl Catalog {
    /// Whether a file at this path is a document, as far as the last walk knows.
    pub fn covers(&self, path: &DocumentPath) -> bool {
        self.includes.covers(path, |path| self.left_out.contains(path))
    }

    /// Whether this `documents` folder is the one that the documents were kept in.
    pub fn accepts(&self, folder: &Identity) -> bool {
        self.documents_folder.as_ref().is_none_or(|accepted| accepted.is_same(folder))
    }
}

/// The Markdown files in `documents` that were no document's when it was last listed.
#[derive(Default)]
pub(crate) struct Untracked {
    /// The folder's state then, if it was old enough that any later change must show in it.
    pub listed_at: Option<String>,
    pub paths: Vec<DocumentPath>,
    pub has_directories: bool,
    /// The states of those that a full folder has no room for, so that they are not read at every scan.
    pub over_limit: HashMap<DocumentPath, String>,
}

/// A folder's store, with its lock. Callers get it in the order they asked.
pub struct LockedStore<'a> {
    /// The folder that is locked.
    pub folder: &'a Arc<Folder>,
    pub(crate) working_copy: WorkingCopy<'a>,
    pub(crate) state: MutexGuard<'a, State>,
    /// The catalog may not match the disk, so the store has to be loaded again as after a crash.
    dirty: bool,
    used_backend: bool,
    /// The chat whose agent has the lock.
    pub(crate) agent: Option<String>,
    /// The run of what the person writes while the lock is held.
    pub(crate) run: Option<RunOrigin>,
}

/// A write that has begun. Unless it is finished, the store is loaded again before its next use.
#[must_use]
pub(crate) struct UnfinishedWrite {
    was_dirty: bool,
}

impl UnfinishedWrite {
    pub fn finish(self, store: &mut LockedStore) {
        store.dirty = self.was_dirty;
    }
}

impl<'a> LockedStore<'a> {
    /// Waits for the lock. The store is dirty if anything else has touched it since it was last unlocked.
    pub(crate) async fn acquire(folder: &'a Arc<Folder>, files: &'a dyn Files) -> Result<Self, StoreError> {
        let state = folder.state.lock().await;
        if folder.shared.closing.load(Ordering::SeqCst) {
            return Err(StoreError::Stopping);
        }
        let (dirty, working_copy) = (!folder.is_untouched(&state), WorkingCopy { files, root: &folder.path });
        Ok(Self { folder, working_copy, state, dirty, used_backend: false, agent: None, run: None })
    }

    /// Unlocks a store that was one of many, so that going through all folders does not leave them all open.
    pub async fn unlock_and_close(mut self) {
        let too_many = self.folder.shared.open_backends.load(Ordering::Relaxed) > OPEN_BACKENDS;
        if too_many && self.used_backend && self.state.backend.as_ref().is_some_and(|it| !it.is_packing()) {
            self.update_stamp();
            self.folder.close_backend(&mut self.state).await;
        }
    }

    /// Says whose agent has the lock, so that the comments which it adds get its name.
    pub fn act_for(&mut self, chat: &str) {
        self.agent = Some(chat.to_owned());
    }

    /// Makes one run of all that the person writes until the store is unlocked.
    pub fn begin_run(&mut self, kind: RunKind, prompt: Option<&str>) {
        self.run = Some(RunOrigin::new(kind, prompt));
    }

    /// Counts what happens to a file as the work of this chat's agent, until [`LockedStore::unclaim`].
    pub fn claim(&mut self, path: &DocumentPath, chat: &str) {
        self.state.claims.retain(|claim| claim.2.elapsed() < CLAIM);
        self.state.claims.push((path.clone(), chat.to_owned(), Instant::now()));
    }

    /// Counts this very text as the work of this chat's agent, however late it appears in the file.
    pub fn expect_text(&mut self, path: &DocumentPath, chat: &str, text: &str) {
        self.state.expected.insert(path.clone(), (chat.to_owned(), hash_of_lines(text)));
    }

    /// Ends one [`LockedStore::claim`], and what [`LockedStore::expect_text`] began.
    pub fn unclaim(&mut self, path: &DocumentPath, chat: &str) {
        self.state.expected.remove(path);
        if let Some(at) = self.state.claims.iter().position(|claim| claim.0 == *path && claim.1 == chat) {
            self.state.claims.remove(at);
        }
    }

    /// Whose work an outside change to this file is.
    pub(crate) fn outside_writer(&self, path: &DocumentPath, text: &str) -> Writer {
        let claim = self.state.claims.iter().rfind(|claim| claim.0 == *path && claim.2.elapsed() < CLAIM);
        let expected = self.state.expected.get(path).filter(|(_, hash)| *hash == hash_of_lines(text));
        let chat = expected.map(|(chat, _)| chat).or(claim.map(|claim| &claim.1));
        chat.map_or(Writer::External, |chat| Writer::Agent(chat.clone()))
    }

    /// The time on the library's clock.
    pub fn now(&self) -> Timestamp {
        (self.folder.shared.clock)()
    }

    pub(crate) fn is_dirty(&self) -> bool {
        self.dirty
    }

    pub(crate) fn begin_write(&mut self) -> UnfinishedWrite {
        UnfinishedWrite { was_dirty: std::mem::replace(&mut self.dirty, true) }
    }

    /// Forgets all that is known. Finishing the write says that the store has been loaded again.
    pub(crate) async fn begin_load(&mut self) -> UnfinishedWrite {
        (self.dirty, self.used_backend) = (true, true);
        self.state.catalog = Catalog::default();
        self.state.generation += 1;
        self.state.changed.clear();
        if let Some(backend) = self.state.backend.take() {
            backend.close().await;
        }
        UnfinishedWrite { was_dirty: false }
    }

    /// The history and the index, which are opened if they are not.
    pub(crate) async fn backend(&mut self) -> Result<&mut Backend, StoreError> {
        self.used_backend = true;
        let backend = match self.state.backend.take() {
            Some(backend) => backend,
            None => {
                let opening = if self.dirty { Opening::Checked } else { Opening::Quick };
                let opened = Backend::open(&self.folder.shared, &self.folder.store, opening).await;
                opened.inspect_err(|_| self.dirty = true)?
            }
        };
        let backend = self.state.backend.insert(backend);
        backend.used = Instant::now();
        Ok(backend)
    }

    pub(crate) fn document_mut(&mut self, id: DocumentId) -> Result<&mut Document, DocumentError> {
        self.state.catalog.documents.get_mut(&id).ok_or(DocumentError::Deleted)
    }

    pub(crate) fn set_status(&mut self, id: DocumentId, status: FileStatus) -> Result<(), DocumentError> {
        let kind = std::mem::discriminant(&status);
        let before = std::mem::replace(&mut self.document_mut(id)?.standing, status);
        if std::mem::discriminant(&before) != kind {
            self.note_change(id);
        }
        Ok(())
    }

    /// Starts a new generation for a change to one document.
    pub(crate) fn note_change(&mut self, id: DocumentId) {
        if self.state.changed.len() == 2 * CHANGES_KEPT {
            self.state.changed.drain(..CHANGES_KEPT);
        }
        self.state.changed.push(id);
        self.state.generation += 1;
    }

    pub(crate) fn emit(&self, id: DocumentId, event: Event) {
        (self.folder.shared.listener)(self.folder, id, event);
    }

    /// A point at which tests make a write fail.
    pub(crate) fn fault_point(&self, name: &'static str) -> Result<(), StoreError> {
        Ok(self.folder.shared.faults.step(name)?)
    }

    /// Notes how we leave the store. Without a stamp, the next lock loads it.
    fn update_stamp(&mut self) {
        let has_failed = self.state.backend.as_ref().is_some_and(|backend| backend.index.has_failed());
        if self.dirty || has_failed || std::thread::panicking() || self.state.catalog.root.is_none() {
            self.state.stamp = None;
        } else if std::mem::take(&mut self.used_backend) {
            self.state.stamp = Some(Stamp::of(&self.folder.store));
        }
    }
}

impl Drop for LockedStore<'_> {
    fn drop(&mut self) {
        self.update_stamp();
        if self.state.backend.is_some() && !std::mem::replace(&mut self.state.is_maintained, true) {
            tokio::spawn(self.folder.clone().maintain());
        }
    }
}

/// The same for any kind of line break, since an agent's tool may keep the file's.
fn hash_of_lines(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.trim_start_matches('\u{feff}').lines().for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}
