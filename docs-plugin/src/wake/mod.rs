//! Wakes a chat's agent with the asks that wait for it.

mod clients;
mod message;

use crate::service::clients::is_client;
use crate::service::{ChatFolder, Service, WaitingAsks, notes, undelivered};
use docs_core::{
    Ask, AskOutcome, CoreError, CoreResult, Delivery, Document, DocumentError, DocumentId, StoreError, Thread,
    ThreadId, Undelivered, comments, documents, lock,
};
use docs_host_api::{RunEnd, WakeFailure, WakeMessage};
use serde_json::json;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, sleep_until};

/// The waits before a store that could not be read is tried again.
const RETRY_AFTER: [Duration; 3] = [Duration::from_secs(5), Duration::from_secs(30), Duration::from_secs(300)];

/// When each wake is due. Whether an ask waits at all is in the store, so that it outlasts a restart.
type Deadlines = Arc<Mutex<HashMap<WaitingAsks, Instant>>>;

/// What goes to one chat.
struct Wake {
    chat: String,
    /// Whole, since an ask's id is reused once the ask is deleted.
    asks: Vec<(ThreadId, Ask)>,
    /// The words of the first comment that asks.
    prompt: String,
    /// `None` if the agent could not read the document.
    message: Option<WakeMessage>,
}

/// Delivers asks once they have been left alone for the quiet time.
pub async fn run(service: Arc<Service>, mut asked: UnboundedReceiver<WaitingAsks>) {
    tokio::spawn(resume(service.clone()));
    tokio::spawn(clients::run(service.clone()));
    let deadlines = Deadlines::default();
    while let Some(asks) = asked.recv().await {
        let due = Instant::now() + Duration::from_millis(service.settings.wake_ms.into());
        if lock(&deadlines).insert(asks.clone(), due).is_none() {
            tokio::spawn(debounce(service.clone(), deadlines.clone(), asks, due));
        }
    }
}

/// Opens the stores in which a stop left asks waiting. A store reports them as it loads.
async fn resume(service: Arc<Service>) {
    for path in tokio::task::block_in_place(|| service.library.folders_asking()) {
        if let Err(error) = service.folder(&path).lock().await {
            tracing::warn!("the asks that wait in {path} could not be looked for: {error}");
        }
    }
}

async fn debounce(service: Arc<Service>, deadlines: Deadlines, asks: WaitingAsks, mut due: Instant) {
    loop {
        sleep_until(due).await;
        let is_due = lock(&deadlines).get(&asks) == Some(&due);
        if is_due {
            // In a task of its own, so that a panic does not leave the deadline behind.
            let _ = tokio::spawn(deliver(service.clone(), asks.clone())).await;
        }
        let mut deadlines = lock(&deadlines);
        let Some(&later) = deadlines.get(&asks).filter(|later| **later != due) else {
            deadlines.remove(&asks);
            return;
        };
        due = later;
    }
}

async fn deliver(service: Arc<Service>, WaitingAsks { path, id, thread }: WaitingAsks) {
    let folder = service.folder(&path);
    let delivered = async {
        // If this fails, so does what follows, which tries again.
        let _ = clients::offer_due(&service, &folder, id, |asking, ask| is_due(thread, asking, ask)).await;
        let mut wakes = prepare(&folder, id, thread).await;
        for wait in RETRY_AFTER {
            if wakes.as_ref().err().is_none_or(is_final) {
                break;
            }
            sleep(wait).await;
            wakes = prepare(&folder, id, thread).await;
        }
        for mut wake in wakes? {
            let Some(delivery) = send_with_note(&service, &folder, &mut wake).await else { continue };
            let record = |thread: &mut Thread| {
                let asks = thread.asks.iter_mut().filter(|ask| wake.asks.iter().any(|(_, woken)| woken == *ask));
                asks.for_each(|ask| ask.delivery = delivery);
            };
            if delivery == Delivery::Sent {
                lock(&service.running_asks).extend(wake.asks.iter().map(|(thread, ask)| (*thread, ask.id)));
            }
            comments::change_all(&mut folder.lock().await?, id, record).await?;
            if delivery == Delivery::Sent {
                tokio::spawn(follow(service.clone(), path.clone(), id, wake));
            }
        }
        clients::offer_undelivered(&service, &folder).await?;
        comments::documents_asking(&mut folder.lock().await?).await
    };
    if let Some(error) = delivered.await.err().filter(|error| !is_final(error)) {
        tracing::warn!("an ask in {path} has to wait for the next start: {error}");
    }
}

/// Waits for the end of a wake's run.
async fn follow(
    service: Arc<Service>,
    path: String,
    id: DocumentId,
    Wake { chat, asks, message, .. }: Wake,
) -> Option<()> {
    let outcome = match service.portal.run_end(&chat, message?).await? {
        RunEnd::Finished => AskOutcome::Unanswered,
        RunEnd::Failed => AskOutcome::Failed,
        RunEnd::Dropped => AskOutcome::Lost,
    };
    let asks: Vec<_> = asks.iter().map(|(thread, ask)| (*thread, ask.id)).collect();
    record_outcome(&service, &path, id, &asks, outcome).await;
    Some(())
}

/// Records how the work on these asks ended, in the threads that still have no answer.
async fn record_outcome(service: &Service, path: &str, id: DocumentId, asks: &[(ThreadId, i64)], outcome: AskOutcome) {
    let record = |thread: &mut Thread| {
        if thread.to_agent && thread.asks.last().is_some_and(|ask| asks.contains(&(thread.id, ask.id))) {
            thread.outcome = Some(outcome);
        }
    };
    // If this fails, the asks show as lost.
    if let Ok(mut store) = service.folder(path).lock().await {
        let _ = comments::change_all(&mut store, id, record).await;
    }
    lock(&service.running_asks).retain(|ask| !asks.contains(ask));
}

/// Whether there is nothing left to deliver.
fn is_final(error: &CoreError) -> bool {
    matches!(error, CoreError::Document(DocumentError::Deleted) | CoreError::Store(StoreError::Stopping))
}

async fn prepare(folder: &ChatFolder, id: DocumentId, thread: Option<ThreadId>) -> CoreResult<Vec<Wake>> {
    let mut store = folder.lock().await?;
    let content = documents::open(&mut store, id).await.ok();
    let document = store.document(id)?.clone();
    let mut by_chat: BTreeMap<&str, Vec<(&Thread, &Ask)>> = BTreeMap::new();
    for asking in store.threads(id).await? {
        for ask in asking.asks.iter().filter(|ask| is_due(thread, asking, ask)) {
            by_chat.entry(ask.chat.as_deref().unwrap_or_default()).or_default().push((asking, ask));
        }
    }
    let text = content.as_ref().map(|content| content.text());
    Ok(by_chat.into_iter().map(|(chat, asks)| wake_for(folder, &document, text, chat, &asks)).collect())
}

/// Whether the ask goes with the wake about `thread`, or without one, with the wake about the whole document.
fn is_due(thread: Option<ThreadId>, asking: &Thread, ask: &Ask) -> bool {
    match thread {
        Some(thread) => asking.id == thread && ask.delivery == Delivery::Waiting,
        None => ask.delivery == Delivery::WaitingTogether,
    }
}

/// `asks` is not empty.
fn wake_for(
    folder: &ChatFolder,
    document: &Document,
    text: Option<&str>,
    chat: &str,
    asks: &[(&Thread, &Ask)],
) -> Wake {
    let mut threads: Vec<_> = asks.iter().map(|(thread, _)| thread.id).collect();
    threads.dedup();
    let Document { id, revision, .. } = document;
    let message = text.map(|text| WakeMessage {
        custom_type: "document-ping".into(),
        content: message::write(document, text, asks),
        details: json!({ "folder": folder.core.id, "id": id, "thread": threads[0], "threads": threads, "revision": revision }),
    });
    let (thread, first) = asks[0];
    let asking = thread.comments.iter().find(|it| Some(it.id) == first.comment).or(thread.comments.last());
    let prompt = asking.map(|comment| comment.body.clone()).unwrap_or_default();
    let asks = asks.iter().map(|(thread, ask)| (thread.id, (*ask).clone())).collect();
    Wake { chat: chat.to_owned(), prompt, asks, message }
}

/// The turn that a wake starts has no prompt for the note to follow, so the wake ends with it.
async fn send_with_note(service: &Arc<Service>, folder: &ChatFolder, wake: &mut Wake) -> Option<Delivery> {
    if is_client(&wake.chat) {
        return Some(Delivery::Failed(Undelivered::NotListening));
    }
    let Some(message) = &mut wake.message else { return send(service, wake).await };
    let news = notes::peek(service, &folder.core.path, &wake.chat, None).await;
    message.content.extend(news.as_ref().and_then(|news| news.note.text.as_ref()).map(|note| format!("\n\n{note}")));
    service.library.agents().set_prompt(&wake.chat, &wake.prompt);
    let delivery = send(service, wake).await?;
    if let Some(news) = news.filter(|_| delivery == Delivery::Sent) {
        notes::mark_told(service, folder, &wake.chat, &news).await;
    }
    Some(delivery)
}

/// `None` if the plugin is stopping: the ask then waits for the next start.
async fn send(service: &Service, wake: &Wake) -> Option<Delivery> {
    let (why, cause) = match wake.message.clone() {
        None => (Undelivered::FileGone, String::new()),
        Some(message) => match service.portal.wake(&wake.chat, message, service.settings.wake_limit_ms).await {
            Ok(()) => return Some(Delivery::Sent),
            Err(WakeFailure::Stopping) => return None,
            Err(WakeFailure::NoAgent) => (Undelivered::NoAgent, String::new()),
            Err(WakeFailure::NotStarted { message }) => (Undelivered::NotStarted, message),
            Err(WakeFailure::TimedOut) => (Undelivered::TooSlow, String::new()),
            Err(WakeFailure::Unheard) => (Undelivered::NotTaken, String::new()),
            Err(WakeFailure::Rejected { message }) => (Undelivered::NotTaken, message),
        },
    };
    tracing::warn!("an ask did not reach chat {}. {} {cause}", wake.chat, undelivered(why));
    Some(Delivery::Failed(why))
}
