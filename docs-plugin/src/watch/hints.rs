//! The one file system watcher. It only marks folders as dirty.

use crate::service::streams::Streams;
use docs_core::lock;
use notify_debouncer_full::notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify_debouncer_full::notify::{self, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// An editor's save is several events. They count as one if they come within this time.
const DEBOUNCE: Duration = Duration::from_millis(100);

/// Paths in each folder, by the folder's path.
pub type Directories = HashMap<String, HashSet<String>>;

pub struct Hints {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    streams: Arc<Streams>,
    /// The folders that each watched directory is in. One chat's folder can lie in another's.
    watched: Arc<Mutex<HashMap<PathBuf, Vec<String>>>>,
}

impl Hints {
    pub fn start(streams: Arc<Streams>) -> Option<Self> {
        let watched: Arc<Mutex<HashMap<PathBuf, Vec<String>>>> = Arc::default();
        let (directories, kept) = (watched.clone(), streams.clone());
        let on_events = move |events: DebounceEventResult| {
            let mut directories = lock(&directories);
            for (kind, path) in
                events.iter().flatten().flat_map(|event| event.paths.iter().map(|path| (event.kind, path)))
            {
                // If a directory itself went or was replaced, the next check watches what is there.
                directories.remove(path).iter().flatten().for_each(|folder| streams.mark_dirty(folder));
                let folders = path.parent().and_then(|parent| directories.get(parent)).filter(|_| matters(kind, path));
                for folder in folders.into_iter().flatten() {
                    streams.mark_file(folder, path.strip_prefix(folder).ok().map(Path::to_string_lossy).as_deref());
                }
            }
        };
        // Changes only, or each of our own reads would be a hint.
        let changes = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(DEBOUNCE).with_notify_config(changes);
        let started = new_debouncer_opt(config, on_events, NoCache);
        let debouncer = started.inspect_err(|error| tracing::warn!("files cannot be watched, only polled: {error}"));
        Some(Self { debouncer: debouncer.ok()?, streams: kept, watched })
    }

    /// Watches these directories, and no others.
    pub fn watch(&mut self, directories: &Directories) {
        let mut wanted: HashMap<_, Vec<_>> = HashMap::new();
        for (folder, directory) in directories.iter().flat_map(|(folder, all)| all.iter().map(move |it| (folder, it))) {
            wanted.entry(Path::new(folder).join(directory)).or_default().push(folder.clone());
        }
        let unwanted: Vec<_> = lock(&self.watched).extract_if(|path, _| !wanted.contains_key(path)).collect();
        for (path, _) in unwanted {
            let _ = self.debouncer.unwatch(path);
        }
        for (path, folders) in wanted {
            let is_watched = lock(&self.watched).contains_key(&path);
            // One that is not there yet, or for which the system has no watch left, is left to the poll.
            if is_watched || self.debouncer.watch(&path, RecursiveMode::NonRecursive).is_ok() {
                // What was written between the last check and a new watch gave no event.
                folders.iter().filter(|_| !is_watched).for_each(|folder| self.streams.mark_dirty(folder));
                lock(&self.watched).insert(path, folders);
            }
        }
    }

    pub fn stop(self) {
        tokio::task::block_in_place(|| self.debouncer.stop());
    }
}

/// Whether an event can be about a document, a directory or an ignore rule. A rename does not say what was renamed.
fn matters(kind: EventKind, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_about_file = matches!(
        kind,
        EventKind::Create(CreateKind::File)
            | EventKind::Modify(ModifyKind::Data(_))
            | EventKind::Remove(RemoveKind::File)
    );
    name == ".gitignore"
        || (!name.starts_with('.') && (!is_about_file || name.ends_with(".md") || name.ends_with(".markdown")))
}
