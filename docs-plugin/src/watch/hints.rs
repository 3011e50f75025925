//! The one file system watcher. It only marks folders as dirty.

use crate::service::streams::Streams;
use docs_core::lock;
use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// An editor's save is several events. They count as one if they come within this time.
const DEBOUNCE: Duration = Duration::from_millis(100);

pub struct Hints {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    /// The folders' paths, by the path of their `documents`.
    watched: Arc<Mutex<HashMap<PathBuf, String>>>,
}

impl Hints {
    pub fn start(streams: Arc<Streams>) -> Option<Self> {
        let watched: Arc<Mutex<HashMap<PathBuf, String>>> = Arc::default();
        let folders = watched.clone();
        let on_events = move |events: DebounceEventResult| {
            let mut folders = lock(&folders);
            for path in events.iter().flatten().flat_map(|event| &event.paths) {
                // If `documents` itself went or was replaced, the next check watches what is there.
                let folder = folders.remove(path).or_else(|| folders.get(path.parent()?).cloned());
                folder.inspect(|folder| streams.mark_dirty(folder));
            }
        };
        // Changes only, or each of our own reads would be a hint.
        let changes = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(DEBOUNCE).with_notify_config(changes);
        let started = new_debouncer_opt(config, on_events, NoCache);
        let debouncer = started.inspect_err(|error| tracing::warn!("files cannot be watched, only polled: {error}"));
        Some(Self { debouncer: debouncer.ok()?, watched })
    }

    /// Watches these folders, and no others.
    pub fn watch(&mut self, folders: &[String]) {
        let wanted: HashMap<_, _> = folders.iter().map(|path| (Path::new(path).join("documents"), path)).collect();
        let unwanted: Vec<_> = lock(&self.watched).extract_if(|path, _| !wanted.contains_key(path)).collect();
        for (path, _) in unwanted {
            let _ = self.debouncer.unwatch(path);
        }
        for (path, folder) in wanted {
            let is_watched = lock(&self.watched).contains_key(&path);
            // A folder that is not there yet is left to the poll.
            if !is_watched && self.debouncer.watch(&path, RecursiveMode::NonRecursive).is_ok() {
                lock(&self.watched).insert(path, folder.clone());
            }
        }
    }

    pub fn stop(self) {
        tokio::task::block_in_place(|| self.debouncer.stop());
    }
}
