//! Wakes a chat's agent with the asks that wait for it.

use crate::app::App;
use crate::chat_files::ChatFiles;
use crate::refusal::undelivered;
use crate::tools::wording;
use docs_core::{Ask, Delivery, DocumentId, Error, Folder, Thread, ThreadId, Undelivered, lock};
use docs_host_api::{HostCall, Served, WakeFailure, WakeMessage};
use serde_json::json;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

/// The waits before a store that could not be read is tried again.
const RETRY_AFTER: [Duration; 3] = [Duration::from_secs(5), Duration::from_secs(30), Duration::from_secs(300)];

/// One thread's asks, or with no thread those of the document that go together.
type Subject = (String, DocumentId, Option<ThreadId>);

/// When each subject is due. Whether an ask waits at all is in the store, so that it outlasts a restart.
#[derive(Default)]
pub struct Wakes(Mutex<HashMap<Subject, Instant>>);

/// What goes to one chat.
struct Wake {
    chat: String,
    /// Whole, since an ask's id alone is given again once the ask is deleted.
    asks: Vec<Ask>,
    /// Absent if the agent could not read the document.
    message: Option<WakeMessage>,
}

/// Opens the stores in which a stop left asks waiting. Each tells of them as it is loaded, now or later.
pub async fn recall(app: Arc<App>) {
    for path in tokio::task::block_in_place(|| app.library.folders_asking()) {
        let files = ChatFiles::new(&app, app.library.folder(&path));
        if let Err(error) = files.enter().await {
            tracing::warn!("the asks that wait in {path} could not be looked for: {error}");
        }
    }
}

/// Wakes the agent once the subject has been left alone for the quiet time.
pub fn schedule(app: Arc<App>, folder: Arc<Folder>, id: DocumentId, thread: Option<ThreadId>) {
    let subject = (folder.id.clone(), id, thread);
    let mut due = Instant::now() + Duration::from_millis(app.settings.wake_ms.into());
    if lock(&app.wakes.0).insert(subject.clone(), due).is_some() {
        return;
    }
    tokio::spawn(async move {
        loop {
            sleep_until(due).await;
            let is_due = lock(&app.wakes.0).get(&subject) == Some(&due);
            if is_due {
                // In a task of its own, so that a panic does not leave the subject taken for ever.
                let _ = tokio::spawn(deliver(app.clone(), folder.clone(), id, thread)).await;
            }
            let mut wakes = lock(&app.wakes.0);
            match wakes.get(&subject) {
                Some(later) if *later != due => due = *later,
                _ => break wakes.remove(&subject),
            }
        }
    });
}

async fn deliver(app: Arc<App>, folder: Arc<Folder>, id: DocumentId, thread: Option<ThreadId>) {
    let files = ChatFiles::new(&app, folder);
    let delivered = async {
        let mut wakes = prepare(&files, id, thread).await;
        for wait in RETRY_AFTER {
            if matches!(wakes, Ok(_) | Err(Error::Deleted | Error::Stopping)) {
                break;
            }
            tokio::time::sleep(wait).await;
            wakes = prepare(&files, id, thread).await;
        }
        for wake in wakes? {
            let Some(delivery) = send(&app, &wake).await else { continue };
            let mut visit = files.enter().await?;
            let settle = |thread: &mut Thread| {
                let asks = thread.asks.iter_mut().filter(|ask| wake.asks.contains(ask));
                asks.for_each(|ask| ask.delivery = delivery);
            };
            visit.change_threads(id, settle).await?;
        }
        files.enter().await?.documents_asking().await
    };
    match delivered.await {
        Ok(_) | Err(Error::Deleted | Error::Stopping) => {}
        Err(error) => tracing::warn!("an ask in {} has to wait for the next start: {error}", files.folder.path),
    }
}

async fn prepare(files: &ChatFiles, id: DocumentId, thread: Option<ThreadId>) -> docs_core::Result<Vec<Wake>> {
    let mut visit = files.enter().await?;
    let content = visit.open(id).await.ok();
    let document = visit.document(id)?.clone();
    let waiting = if thread.is_some() { Delivery::Waiting } else { Delivery::WaitingTogether };
    let mut by_chat: BTreeMap<&str, Vec<(&Thread, &Ask)>> = BTreeMap::new();
    for asking in visit.threads(id).await?.iter().filter(|it| thread.is_none_or(|thread| it.id == thread)) {
        for ask in asking.asks.iter().filter(|ask| ask.delivery == waiting) {
            by_chat.entry(ask.chat.as_deref().unwrap_or_default()).or_default().push((asking, ask));
        }
    }
    let wakes = by_chat.into_iter().map(|(chat, asks)| {
        let mut threads: Vec<_> = asks.iter().map(|(thread, _)| thread.id).collect();
        threads.dedup();
        let message = content.as_ref().map(|content| WakeMessage {
            custom_type: "document-ping".into(),
            content: wording::wake(&document, content.text(), &asks),
            details: json!({
                "folder": files.folder.id, "id": id, "thread": threads[0], "threads": threads, "revision": document.revision,
            }),
        });
        Wake { chat: chat.to_owned(), asks: asks.iter().map(|(_, ask)| (*ask).clone()).collect(), message }
    });
    Ok(wakes.collect())
}

/// Nothing if we are stopping: the ask then waits for the next start.
async fn send(app: &App, wake: &Wake) -> Option<Delivery> {
    let (why, cause) = match wake.message.clone() {
        None => (Undelivered::FileGone, String::new()),
        Some(message) => {
            let (chat, limit_ms) = (wake.chat.clone(), app.settings.wake_limit_ms);
            match app.host.call(HostCall::Wake { chat, messages: vec![message], limit_ms }).await {
                Ok(Served::NotWoken(failure)) => match failure {
                    WakeFailure::Stopping => return None,
                    WakeFailure::NoAgent => (Undelivered::NoAgent, String::new()),
                    WakeFailure::NotStarted { message } => (Undelivered::NotStarted, message),
                    WakeFailure::TimedOut => (Undelivered::TooSlow, String::new()),
                    WakeFailure::Unheard => (Undelivered::NotTaken, String::new()),
                    WakeFailure::Rejected { message } => (Undelivered::NotTaken, message),
                },
                Ok(_) => return Some(Delivery::Sent),
                Err(error) => (Undelivered::NotStarted, error.message),
            }
        }
    };
    tracing::warn!("an ask did not reach chat {}. {} {cause}", wake.chat, undelivered(why));
    Some(Delivery::Failed(why))
}
