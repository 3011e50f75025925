//! A folder, who has it, and when its store is opened and closed.

use super::disk::{Disk, Opening};
use super::displaced::Replaced;
use super::survey::Listing;
use crate::index::Reserved;
use crate::library::Shared;
use crate::place::{Identity, Stamp};
use crate::{Document, DocumentId, Error, Event, Files, Result, Writer};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use tokio::sync::{Mutex, MutexGuard};

/// An open store is tidied this often, and closed once it has not been used for [`IDLE`].
const TIDY_EVERY: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_secs(4);
/// With more stores than this open, one that was only looked at is closed at once.
const OPEN_DISKS: usize = 6;
/// How long an agent's own write may take. Its end is not always told.
const CLAIM: Duration = Duration::from_secs(10);

/// A chat's folder with its store.
pub struct Folder {
    pub(super) shared: Arc<Shared>,
    /// Made from the path; it also names the store.
    pub id: String,
    /// The real path of the chat's folder.
    pub path: String,
    /// Where its history and comments are.
    pub store: PathBuf,
    pub(super) state: Mutex<State>,
}

/// What was learnt of a store when it was loaded, and kept up since.
#[derive(Default)]
pub(super) struct Catalog {
    /// The chat's folder. Absent while there is no store.
    pub folder: Option<Identity>,
    /// The `documents` folder that renames and deletes are done in.
    pub held: Option<Identity>,
    pub documents: HashMap<DocumentId, Document>,
    pub reserved: Vec<Reserved>,
    pub listing: Listing,
}

#[derive(Default)]
pub(super) struct State {
    pub catalog: Catalog,
    /// The store as we left it. Absent while the catalog is not to be trusted: before loading, and in mid-write.
    pub stamp: Option<Stamp>,
    pub disk: Option<Disk>,
    /// File names that an agent's own tool is writing to, with its chat.
    claims: Vec<(String, String, Instant)>,
    pub replaced: Vec<Replaced>,
    /// The asks that an earlier run left waiting have been told of.
    pub recalled: bool,
    tended: bool,
}

/// The right to use a folder. Everything done through it sees and leaves file, history and index in agreement.
pub struct Visit<'a> {
    /// The folder that is held.
    pub folder: &'a Arc<Folder>,
    pub(super) files: &'a dyn Files,
    pub(super) state: MutexGuard<'a, State>,
    used_disk: bool,
}

impl Folder {
    pub(crate) fn new(shared: Arc<Shared>, id: String, path: String) -> Arc<Self> {
        Arc::new(Self { store: shared.places.path(&id), shared, id, path, state: Mutex::default() })
    }

    /// Waits for its turn. If the store is not as it was left, it is loaded and put right first.
    pub async fn enter<'a>(self: &'a Arc<Self>, files: &'a dyn Files) -> Result<Visit<'a>> {
        let state = self.state.lock().await;
        if self.shared.closing.load(Ordering::SeqCst) {
            return Err(Error::Stopping);
        }
        let mut visit = Visit { folder: self, files, state, used_disk: false };
        if visit.state.stamp != Some(Stamp::of(&self.store)) {
            visit.load().await?;
            visit.take_in_reserved().await?;
            visit.recall_asks().await;
        }
        Ok(visit)
    }

    /// Has the next visit check and mend the store. For whoever met [`Error::is_damage`].
    pub async fn distrust(&self) {
        self.state.lock().await.stamp = None;
    }

    pub(crate) async fn close(&self) {
        let mut state = self.state.lock().await;
        if let Some(disk) = &mut state.disk {
            disk.finish_packing().await;
            disk.pack(true);
        }
        self.shut(&mut state).await;
    }

    async fn shut(&self, state: &mut State) {
        let trusted = state.stamp == Some(Stamp::of(&self.store));
        if let Some(mut disk) = state.disk.take() {
            if trusted {
                disk.write_moved_passages().await;
            }
            disk.close().await;
            state.stamp = trusted.then(|| Stamp::of(&self.store));
        }
    }

    /// Looks after the store for as long as it is open. A closed one costs nothing.
    async fn tend(self: Arc<Self>) {
        let mut packed_after = None;
        loop {
            tokio::time::sleep(TIDY_EVERY).await;
            let state = &mut *self.state.lock().await;
            let Some(disk) = &mut state.disk else {
                state.tended = false;
                return;
            };
            if !disk.moved.is_empty() && state.stamp == Some(Stamp::of(&self.store)) {
                disk.write_moved_passages().await;
                state.stamp = Some(Stamp::of(&self.store));
            }
            if disk.used.elapsed() >= IDLE && !disk.is_packing() {
                if packed_after.replace(disk.used) != Some(disk.used) {
                    disk.pack(true);
                }
                if !disk.is_packing() {
                    self.shut(state).await;
                }
            }
        }
    }
}

impl Visit<'_> {
    /// A document as it was when last looked at.
    pub fn document(&self, id: DocumentId) -> Result<&Document> {
        let catalog = &self.state.catalog;
        catalog.documents.get(&id).ok_or_else(|| match catalog.reserved.iter().find(|it| it.id == id) {
            // Its history starts again once its file can be read.
            Some(reserved) => Error::Unreadable(reserved.name.clone()),
            None => Error::Deleted,
        })
    }

    /// Every document, as it was when last looked at, in no order.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.state.catalog.documents.values()
    }

    /// The document with this file name, whether or not the file is there.
    pub fn named(&self, name: &str) -> Option<&Document> {
        self.documents().find(|document| document.name == name)
    }

    /// Counts what happens to a file as the work of this chat's agent, until [`Visit::unclaim`].
    pub fn claim(&mut self, name: &str, chat: &str) {
        self.state.claims.retain(|claim| claim.2.elapsed() < CLAIM);
        self.state.claims.push((name.to_owned(), chat.to_owned(), Instant::now()));
    }

    /// Ends one [`Visit::claim`].
    pub fn unclaim(&mut self, name: &str, chat: &str) {
        if let Some(at) = self.state.claims.iter().position(|claim| claim.0 == name && claim.1 == chat) {
            self.state.claims.remove(at);
        }
    }

    /// Ends a visit that was one of many, so that going through all folders does not leave them all open.
    pub async fn leave(mut self) {
        let crowded = self.folder.shared.open_disks.load(Ordering::Relaxed) > OPEN_DISKS;
        if crowded && self.used_disk && self.state.disk.as_ref().is_some_and(|disk| !disk.is_packing()) {
            self.restamp();
            self.folder.shut(&mut self.state).await;
        }
    }

    pub(super) fn outside_writer(&self, name: &str) -> Writer {
        let claim = self.state.claims.iter().rfind(|claim| claim.0 == name && claim.2.elapsed() < CLAIM);
        claim.map_or(Writer::External, |claim| Writer::Agent(claim.1.clone()))
    }

    pub(super) fn document_mut(&mut self, id: DocumentId) -> Result<&mut Document> {
        self.state.catalog.documents.get_mut(&id).ok_or(Error::Deleted)
    }

    pub(super) async fn disk(&mut self) -> Result<&mut Disk> {
        self.open_disk(Opening::Again).await
    }

    pub(super) async fn open_disk(&mut self, opening: Opening) -> Result<&mut Disk> {
        self.used_disk = true;
        let disk = match self.state.disk.take() {
            Some(disk) => disk,
            None => Disk::open(&self.folder.shared, &self.folder.store, opening).await?,
        };
        let disk = self.state.disk.insert(disk);
        disk.used = Instant::now();
        Ok(disk)
    }

    /// Says that the catalog is right again, and that what has happened in the store was our doing.
    pub(super) fn trust(&mut self) {
        self.state.stamp = Some(Stamp::of(&self.folder.store));
    }

    /// Has the next visit load the store anew and put it right, as after a crash.
    pub(super) fn distrust(&mut self) {
        self.state.stamp = None;
    }

    pub(super) fn tell(&self, id: DocumentId, event: Event) {
        (self.folder.shared.listener)(self.folder, id, event);
    }

    /// A point at which tests make a write fail.
    pub(super) fn step(&self, name: &'static str) -> Result<()> {
        Ok(self.folder.shared.faults.step(name)?)
    }

    /// The absolute path of something in the chat's folder.
    pub(super) fn path_of(&self, name: &str) -> String {
        format!("{}/{name}", self.folder.path.trim_end_matches('/'))
    }

    fn restamp(&mut self) {
        if std::mem::take(&mut self.used_disk) && self.state.stamp.is_some() {
            self.trust();
        }
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.distrust();
        }
        self.restamp();
        if self.state.disk.is_some() && !std::mem::replace(&mut self.state.tended, true) {
            tokio::spawn(self.folder.clone().tend());
        }
    }
}
