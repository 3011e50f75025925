//! All folders' stores in one data folder.

use crate::fault::Faults;
use crate::place::{Places, folder_id};
use crate::store::{Agents, Shared, asks};
use crate::time::{Clock, Timestamp};
use crate::{ContentCache, Folder, Listener, lock};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How long closing may go on packing. A portal waits five seconds for an extension to stop.
const LAST_PACKING: Duration = Duration::from_secs(3);

/// The way in: it hands out one [`Folder`] for each path. It needs tokio's multi-thread runtime.
pub struct Library {
    shared: Arc<Shared>,
    folders: Mutex<HashMap<String, Arc<Folder>>>,
}

impl Library {
    /// Nothing is read or made until a folder is locked.
    pub fn new(data_dir: PathBuf, faults: Faults, listener: Listener) -> Self {
        Self::with_clock(data_dir, faults, listener, Arc::new(Timestamp::now))
    }

    /// A library that takes its times from `clock`.
    pub fn with_clock(data_dir: PathBuf, faults: Faults, listener: Listener, clock: Clock) -> Self {
        let shared = Shared {
            places: Places::new(data_dir),
            moving: Default::default(),
            contents: ContentCache::new(),
            faults,
            listener,
            clock,
            agents: Agents::default(),
            open_backends: Default::default(),
            closing: Default::default(),
            stop_packing: Default::default(),
        };
        Self { shared: Arc::new(shared), folders: Mutex::default() }
    }

    /// The folder at this real path.
    pub fn folder(&self, path: &str) -> Arc<Folder> {
        let mut folders = lock(&self.folders);
        let make = |id: &String| Folder::new(self.shared.clone(), id.clone(), path.to_owned());
        folders.entry(folder_id(path)).or_insert_with_key(make).clone()
    }

    /// The agents that work in its folders.
    pub fn agents(&self) -> &Agents {
        &self.shared.agents
    }

    /// The paths of the folders in which an ask may still wait. No database is opened for this.
    pub fn folders_asking(&self) -> Vec<String> {
        let places = &self.shared.places;
        places.stores().into_iter().filter(|(id, _)| asks::is_marked(&places.path(id))).map(|it| it.1).collect()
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
