//! Looks for outside changes while a page listens: at once on the file system's hint, and by polling in case none comes.

use crate::app::App;
use crate::chat_files::ChatFiles;
use crate::listing::{self, Surveys};
use crate::streams::Round;
use docs_core::{Folder, lock};
use futures_util::FutureExt;
use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};
use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep, timeout_at};

/// An editor's save is several events. They count as one if they come within this time.
const DEBOUNCE: Duration = Duration::from_millis(100);
/// The least rest between rounds, so that a burst of saves is told to the lists once.
const REST: Duration = Duration::from_millis(30);
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);

/// Runs until the last stream has closed.
pub async fn run(app: Arc<App>) {
    let poll = match app.settings.poll_ms {
        0 => NEVER,
        millis => Duration::from_millis(millis.into()),
    };
    let mut hints = Hints::start(&app);
    let mut surveys = Surveys::new();
    let mut next_poll = Instant::now() + poll;
    while let Some(round) = app.streams.next_round() {
        let polling = Instant::now() >= next_poll;
        // A panic must not end the looking for every page.
        match AssertUnwindSafe(look(&app, round, polling, &mut surveys)).catch_unwind().await {
            Ok(folders) => hints.iter_mut().for_each(|hints| hints.watch(&folders)),
            Err(_) => tracing::error!("a look for outside changes failed"),
        }
        if polling {
            next_poll = Instant::now() + poll;
        }
        sleep(REST).await;
        let _ = timeout_at(next_poll, app.streams.bell.notified()).await;
    }
    if let Some(hints) = hints {
        block_in_place(|| hints.debouncer.stop());
    }
}

/// Gives the folders that are listened to.
async fn look(app: &Arc<App>, round: Round, polling: bool, surveys: &mut Surveys) -> Vec<Arc<Folder>> {
    let is_due = |folder: &str| polling || round.stirred.contains(folder);
    let mut folders = Vec::new();
    for (folder, id) in &round.documents {
        if is_due(&folder.id) {
            let files = ChatFiles::new(app, folder.clone());
            // The page hears of a fault with its next request.
            if let Ok(mut visit) = files.enter().await {
                let _ = visit.look_at(*id).await;
            }
        }
        folders.push(folder.clone());
    }
    surveys.retain(|folder, _| round.has_lists && !round.has_new_list && !is_due(folder));
    if round.has_lists
        && let Ok(workplaces) = listing::complete(app, surveys).await
    {
        app.streams.tell_version(&app.host, &listing::list(&workplaces, surveys).version);
        folders.extend(workplaces.into_iter().map(|workplace| workplace.folder));
    }
    folders
}

/// The one watcher. It only says where to look.
struct Hints {
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
    /// The folders' ids, by the path of their `documents`.
    watched: Arc<Mutex<HashMap<PathBuf, String>>>,
}

impl Hints {
    fn start(app: &Arc<App>) -> Option<Self> {
        let watched: Arc<Mutex<HashMap<PathBuf, String>>> = Arc::default();
        let (app, folders) = (Arc::downgrade(app), watched.clone());
        let on_events = move |events: DebounceEventResult| {
            let Some(app) = app.upgrade() else { return };
            let mut folders = lock(&folders);
            for path in events.iter().flatten().flat_map(|event| &event.paths) {
                // If the folder itself went or was replaced, the next round watches what is there.
                let folder = folders.remove(path).or_else(|| folders.get(path.parent()?).cloned());
                folder.inspect(|folder| app.streams.stir(folder));
            }
        };
        // Changes only, or each of our own reads would be a hint.
        let changes = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(DEBOUNCE).with_notify_config(changes);
        let started = new_debouncer_opt(config, on_events, NoCache);
        let debouncer = started.inspect_err(|error| tracing::warn!("files cannot be watched, only polled: {error}"));
        Some(Self { debouncer: debouncer.ok()?, watched })
    }

    fn watch(&mut self, folders: &[Arc<Folder>]) {
        let wanted: HashMap<_, _> = folders.iter().map(|it| (Path::new(&it.path).join("documents"), &it.id)).collect();
        let unwanted: Vec<_> = lock(&self.watched).extract_if(|path, _| !wanted.contains_key(path)).collect();
        for (path, _) in unwanted {
            let _ = self.debouncer.unwatch(path);
        }
        for (path, id) in wanted {
            let is_watched = lock(&self.watched).contains_key(&path);
            // A folder that is not there yet is left to the poll.
            if !is_watched && self.debouncer.watch(&path, RecursiveMode::NonRecursive).is_ok() {
                lock(&self.watched).insert(path, id.clone());
            }
        }
    }
}
