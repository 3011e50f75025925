//! The open event streams, and what each is told.

use crate::app::App;
use crate::watch;
use docs_core::{DocumentId, Event, Folder, lock, time};
use docs_host_api::{Host, StreamId};
use serde_json::json;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use tokio::sync::Notify;
use tokio::task::JoinHandle;

#[derive(Default)]
struct Open {
    documents: HashMap<StreamId, (Arc<Folder>, DocumentId)>,
    /// With the version that each was told last.
    lists: HashMap<StreamId, Option<String>>,
    /// The ids of folders in which something happened since the last round.
    stirred: HashSet<String>,
    is_watched: bool,
    watcher: Option<JoinHandle<()>>,
}

#[derive(Default)]
pub struct Streams {
    open: Mutex<Open>,
    /// Rung when there is reason for a round before the next poll.
    pub bell: Notify,
}

/// What a round of looking is about.
pub struct Round {
    pub documents: Vec<(Arc<Folder>, DocumentId)>,
    pub has_lists: bool,
    /// Whether a list has not been told anything yet.
    pub has_new_list: bool,
    pub stirred: HashSet<String>,
}

impl Streams {
    /// To be called while the folder is held, so that no revision comes between `first` and the next event.
    pub fn open_document(&self, app: &Arc<App>, stream: StreamId, folder: &Arc<Folder>, id: DocumentId, first: &Event) {
        send(&app.host, stream, first);
        self.add(app, |open| drop(open.documents.insert(stream, (folder.clone(), id))));
    }

    pub fn open_list(&self, app: &Arc<App>, stream: StreamId) {
        self.add(app, |open| drop(open.lists.insert(stream, None)));
    }

    fn add(&self, app: &Arc<App>, add: impl FnOnce(&mut Open)) {
        let mut open = lock(&self.open);
        add(&mut open);
        if !std::mem::replace(&mut open.is_watched, true) {
            open.watcher = Some(tokio::spawn(watch::run(app.clone())));
        }
        self.bell.notify_one();
    }

    pub fn close(&self, stream: StreamId) {
        let mut open = lock(&self.open);
        open.documents.remove(&stream);
        open.lists.remove(&stream);
        self.bell.notify_one();
    }

    /// Returns once the watcher's threads have ended.
    pub async fn close_all(&self) {
        let watcher = std::mem::take(&mut *lock(&self.open)).watcher;
        self.bell.notify_one();
        if let Some(watcher) = watcher {
            let _ = watcher.await;
        }
    }

    pub fn tell(&self, host: &Host, folder: &Folder, id: DocumentId, event: &Event) {
        let open = lock(&self.open);
        for (stream, _) in open.documents.iter().filter(|(_, of)| of.1 == id && of.0.id == folder.id) {
            send(host, *stream, event);
        }
        let has_lists = !open.lists.is_empty();
        drop(open);
        if has_lists {
            self.stir(&folder.id);
        }
    }

    pub fn tell_version(&self, host: &Host, version: &str) {
        for (stream, told) in &mut lock(&self.open).lists {
            if told.replace(version.to_owned()).as_deref() != Some(version) {
                host.send_event(*stream, "documents", None, json!({ "version": version }).to_string());
            }
        }
    }

    /// Asks for a look at a folder.
    pub fn stir(&self, folder: &str) {
        lock(&self.open).stirred.insert(folder.to_owned());
        self.bell.notify_one();
    }

    /// Nothing if no stream is open, and the watcher has to end then.
    pub fn next_round(&self) -> Option<Round> {
        let mut open = lock(&self.open);
        open.is_watched = !open.documents.is_empty() || !open.lists.is_empty();
        let unique: HashMap<_, _> = open.documents.values().map(|it| ((&it.0.id, it.1), it.clone())).collect();
        let round = Round {
            documents: unique.into_values().collect(),
            has_lists: !open.lists.is_empty(),
            has_new_list: open.lists.values().any(Option::is_none),
            stirred: std::mem::take(&mut open.stirred),
        };
        open.is_watched.then_some(round)
    }
}

fn send(host: &Host, stream: StreamId, event: &Event) {
    let name = match event {
        Event::Revision { revision, author, at } => {
            let data = json!({ "revision": revision, "author": author, "at": at });
            return host.send_event(stream, "revision", Some(revision.to_string()), data.to_string());
        }
        Event::Ask(_) | Event::Holding => return,
        Event::Threads => "threads",
        Event::Changes => "changes",
        Event::Settings => "settings",
        Event::Deleted => "deleted",
    };
    host.send_event(stream, name, None, json!({ "at": time::now() }).to_string());
}
