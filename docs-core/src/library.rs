//! All folders' stores in one data folder.

use crate::content::Contents;
use crate::fault::Faults;
use crate::place::{Places, folder_id};
use crate::store::{Folder, waiting};
use crate::{Author, DocumentId, ThreadId, lock};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How long closing may go on packing. A portal waits five seconds for an extension to stop.
const LAST_PACKING: Duration = Duration::from_secs(3);

/// Something that happened to a document. Events come in order, while the folder is still held.
#[derive(Clone, Debug)]
pub enum Event {
    /// It has a new revision.
    Revision {
        /// Its number.
        revision: u32,
        /// Who made it.
        author: Author,
        /// When.
        at: String,
    },
    /// A thread, a comment or an ask changed.
    Threads,
    /// An ask waits for its wake: that of one thread, or those that go together.
    Ask(Option<ThreadId>),
    /// The host holds replaced files of the folder open. [`Folder::let_go`] has to be run.
    Holding,
    /// A change was kept.
    Changes,
    /// Suggestions only was switched.
    Settings,
    /// It was deleted.
    Deleted,
}

/// Hears each [`Event`] with its folder and document. It must not wait.
pub type Listener = Box<dyn Fn(&Arc<Folder>, DocumentId, Event) + Send + Sync>;

/// What the folders have in common.
pub(crate) struct Shared {
    pub places: Places,
    /// Held while a store is put aside or taken along: the folders at both ends of a move load side by side.
    pub moving: tokio::sync::Mutex<()>,
    pub contents: Contents,
    pub faults: Faults,
    pub listener: Listener,
    pub open_disks: AtomicUsize,
    pub closing: AtomicBool,
    pub stop_packing: AtomicBool,
}

/// The way in: it hands out one [`Folder`] for each path. It needs tokio's multi-thread runtime.
pub struct Library {
    shared: Arc<Shared>,
    folders: Mutex<HashMap<String, Arc<Folder>>>,
}

impl Library {
    /// Nothing is read or made until a folder is entered.
    pub fn new(data_dir: PathBuf, faults: Faults, listener: Listener) -> Self {
        let shared = Shared {
            places: Places::new(data_dir),
            moving: tokio::sync::Mutex::default(),
            contents: Contents::new(),
            faults,
            listener,
            open_disks: AtomicUsize::new(0),
            closing: AtomicBool::new(false),
            stop_packing: AtomicBool::new(false),
        };
        Self { shared: Arc::new(shared), folders: Mutex::default() }
    }

    /// The folder at this real path.
    pub fn folder(&self, path: &str) -> Arc<Folder> {
        let mut folders = lock(&self.folders);
        let make = |id: &String| Folder::new(self.shared.clone(), id.clone(), path.to_owned());
        folders.entry(folder_id(path)).or_insert_with_key(make).clone()
    }

    /// The paths of the folders in which an ask may still wait. No database is opened for this.
    pub fn folders_asking(&self) -> Vec<String> {
        let places = &self.shared.places;
        places.stores().into_iter().filter(|(id, _)| waiting::is_marked(&places.path(id))).map(|it| it.1).collect()
    }

    /// Frees the texts that are in memory. Each is read again when it is next needed.
    pub fn forget_texts(&self) {
        self.shared.contents.clear();
    }

    /// Lets what is under way end, refuses the rest, and closes every store.
    pub async fn close(&self) {
        self.shared.closing.store(true, Ordering::SeqCst);
        let folders: Vec<_> = lock(&self.folders).values().cloned().collect();
        let shared = self.shared.clone();
        let deadline = tokio::spawn(async move {
            tokio::time::sleep(LAST_PACKING).await;
            shared.stop_packing.store(true, Ordering::SeqCst);
        });
        for folder in folders {
            folder.close().await;
        }
        deadline.abort();
    }
}
