//! The open event streams, and the events that each gets.

use crate::host::Portal;
use docs_core::{DocumentId, Event, Folder, lock, time::Timestamp};
use docs_host_api::StreamId;
use serde_json::json;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use tokio::sync::Notify;

pub struct Streams {
    portal: Arc<Portal>,
    state: Mutex<State>,
    /// Notified when a stream opens or closes, or a folder is marked dirty.
    pub changed: Notify,
}

#[derive(Default)]
struct State {
    /// With the folder's path.
    documents: HashMap<StreamId, (String, DocumentId)>,
    /// The documents' streams that were last told that the file is gone.
    without_file: HashSet<StreamId>,
    /// With the version that each was sent last.
    lists: HashMap<StreamId, Option<String>>,
    dirty: HashMap<String, Dirty>,
    /// The paths of the folders that the watcher has scanned for the lists.
    watched: HashSet<String>,
    closed: bool,
}

/// What has happened in a folder.
pub enum Dirty {
    /// Changes of our own, and perhaps outside ones to the files at these paths in it.
    Files(HashSet<String>),
    /// Anything.
    All,
}

/// What the open streams are about.
pub struct Subscriptions {
    /// With the folder's path.
    pub documents: HashSet<(String, DocumentId)>,
    pub has_lists: bool,
    /// A list's stream has not been sent anything yet.
    pub has_new_list: bool,
    /// What was marked since the last [`Streams::take_subscriptions`], by the folder's path.
    pub dirty: HashMap<String, Dirty>,
}

impl Streams {
    pub fn new(portal: Arc<Portal>) -> Self {
        Self { portal, state: Mutex::default(), changed: Notify::new() }
    }

    /// Call it while the store is locked, so that no revision comes between `first` and the next event.
    pub fn open_document(&self, stream: StreamId, folder: &Folder, id: DocumentId, first: &Event) {
        self.send(stream, first);
        self.update(|state| state.documents.insert(stream, (folder.path.clone(), id)));
    }

    pub fn open_list(&self, stream: StreamId) {
        self.update(|state| state.lists.insert(stream, None));
    }

    /// Has a document's stream bring the list's version too. No folder is scanned again for it, since a page opens one
    /// for each document that it goes to.
    pub fn add_list(&self, stream: StreamId) {
        self.update(|state| state.lists.insert(stream, Some(String::new())));
    }

    pub fn close(&self, stream: StreamId) {
        self.update(|state| {
            (state.documents.remove(&stream), state.without_file.remove(&stream), state.lists.remove(&stream))
        });
    }

    pub fn close_all(&self) {
        self.update(|state| *state = State { closed: true, ..State::default() });
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.state).closed
    }

    /// Has the watcher check the folder before its next poll.
    pub fn mark_dirty(&self, path: &str) {
        self.update(|state| state.dirty.insert(path.to_owned(), Dirty::All));
    }

    /// The same, where nothing but `file` can have been changed from outside.
    pub fn mark_file(&self, path: &str, file: Option<&str>) {
        self.update(|state| {
            if let Dirty::Files(files) = state.dirty.entry(path.to_owned()).or_insert(Dirty::Files(HashSet::new())) {
                files.extend(file.map(str::to_owned));
            }
        });
    }

    pub fn set_watched(&self, paths: HashSet<String>) {
        lock(&self.state).watched = paths;
    }

    pub fn is_watched(&self, path: &str) -> bool {
        let state = lock(&self.state);
        !state.lists.is_empty() && state.watched.contains(path) && !matches!(state.dirty.get(path), Some(Dirty::All))
    }

    pub fn publish(&self, folder: &Folder, id: DocumentId, event: &Event) {
        let state = lock(&self.state);
        for (stream, _) in state.documents.iter().filter(|(_, of)| of.1 == id && of.0 == folder.path) {
            self.send(*stream, event);
        }
        let has_lists = !state.lists.is_empty();
        drop(state);
        if has_lists {
            self.mark_file(&folder.path, None);
        }
    }

    /// Sends `file` to each of the document's streams that does not know whether its file is there.
    pub fn publish_file(&self, path: &str, id: DocumentId, is_there: bool) {
        let State { documents, without_file, .. } = &mut *lock(&self.state);
        for (stream, _) in documents.iter().filter(|(_, of)| of.1 == id && of.0 == path) {
            let is_news = if is_there { without_file.remove(stream) } else { without_file.insert(*stream) };
            if is_news {
                self.portal.send_event(*stream, "file", None, &json!({ "at": Timestamp::now().to_string() }));
            }
        }
    }

    /// Tells the lists' streams that a chat's note was handed over or dismissed.
    pub fn publish_note(&self, chat: &str) {
        for stream in lock(&self.state).lists.keys() {
            self.portal.send_event(*stream, "note", None, &json!({ "chat": chat }));
        }
    }

    /// Tells every stream that an outside agent has come or gone, or has begun or ceased to listen.
    pub fn publish_agents(&self) {
        let state = lock(&self.state);
        for stream in HashSet::<&StreamId>::from_iter(state.lists.keys().chain(state.documents.keys())) {
            self.portal.send_event(*stream, "agents", None, &json!({ "at": Timestamp::now().to_string() }));
        }
    }

    /// Sends the list's version to each stream that does not have it.
    pub fn publish_version(&self, version: &str) {
        for (stream, sent) in &mut lock(&self.state).lists {
            if sent.replace(version.to_owned()).as_deref() != Some(version) {
                self.portal.send_event(*stream, "documents", None, &json!({ "version": version }));
            }
        }
    }

    /// `None` while no stream is open.
    pub fn take_subscriptions(&self) -> Option<Subscriptions> {
        let mut state = lock(&self.state);
        let subscriptions = Subscriptions {
            documents: state.documents.values().cloned().collect(),
            has_lists: !state.lists.is_empty(),
            has_new_list: state.lists.values().any(Option::is_none),
            dirty: std::mem::take(&mut state.dirty),
        };
        (subscriptions.has_lists || !subscriptions.documents.is_empty()).then_some(subscriptions)
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) {
        change(&mut lock(&self.state));
        self.changed.notify_one();
    }

    fn send(&self, stream: StreamId, event: &Event) {
        let name = match event {
            Event::Revision { revision, author, at } => {
                let data = json!({ "revision": revision, "author": author, "at": at });
                return self.portal.send_event(stream, "revision", Some(revision.to_string()), &data);
            }
            Event::Threads => "threads",
            Event::Changes => "changes",
            Event::Settings => "settings",
            Event::Deleted => "deleted",
            _ => return,
        };
        self.portal.send_event(stream, name, None, &json!({ "at": Timestamp::now().to_string() }));
    }
}
