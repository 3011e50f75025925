//! The note that a chat gets at the start of a turn: what the person has open, has turned down, and has changed.

mod text;

use super::{ChatFolder, Service};
use crate::wire::{Changed, Focused, Note, Rejected};
use docs_core::review::rejections;
use docs_core::text::diff;
use docs_core::{CoreResult, Document, DocumentId, LockedStore, RevisionNumber, block_if_large, documents, lock};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A turn waits no longer for a store that is busy. The news stays for the next one.
const GATHER_TIMEOUT: Duration = Duration::from_secs(3);
/// Of a document's later revisions so many are looked at, to see whether any is another writer's.
const LATER_REVISIONS: u32 = 100;

/// The document whose file a tool has just looked at, which is not looked at again.
type Fresh = Option<DocumentId>;

/// What is open beside a chat.
#[derive(Clone)]
pub struct Focus {
    pub id: DocumentId,
    pub revision: RevisionNumber,
    /// Bytes of that revision. It is empty if nothing is selected.
    pub selection: Range<usize>,
}

/// Each chat's focus. A restart forgets it, and the page reports it again.
#[derive(Default)]
pub struct Notes(Mutex<HashMap<String, Beside>>);

#[derive(Clone)]
struct Beside {
    focus: Focus,
    /// The focus as the chat was last told it, or as the person dismissed it.
    settled: Option<Focused>,
    is_dismissed: bool,
}

/// A note that has not been handed over yet.
pub struct News {
    pub note: Note,
    /// For [`rejections::mark_told`].
    rejections: Option<i64>,
}

impl Notes {
    pub fn set_focus(&self, chat: &str, focus: Option<Focus>) {
        let mut chats = lock(&self.0);
        let (settled, is_dismissed) = chats.remove(chat).map_or((None, false), |it| (it.settled, it.is_dismissed));
        chats.extend(focus.map(|focus| (chat.to_owned(), Beside { focus, settled, is_dismissed })));
    }
}

impl Service {
    /// The note's words, if there is news, which then counts as told. It never fails.
    pub async fn take_note(self: &Arc<Self>, folder: &ChatFolder, chat: &str, fresh: Fresh) -> Option<String> {
        let news = peek(self, &folder.core.path, chat, fresh).await?;
        mark_told(self, folder, chat, &news).await;
        news.note.text
    }
}

/// The news, unless it cannot be had in time.
pub async fn peek(service: &Arc<Service>, path: &str, chat: &str, fresh: Fresh) -> Option<News> {
    let (service, folder, chat) = (service.clone(), service.folder(path).for_agent(chat), chat.to_owned());
    // In a task of its own, since work on a store is never cancelled.
    let gathering = tokio::spawn(async move { gather(&service, &folder, &chat, fresh).await });
    tokio::time::timeout(GATHER_TIMEOUT, gathering).await.ok()?.ok()?.ok()
}

/// If the store fails here, the chat hears of the same rejections again.
pub async fn mark_told(service: &Service, folder: &ChatFolder, chat: &str, news: &News) {
    if let Err(error) = settle(service, folder, chat, news, false).await {
        tracing::warn!("what chat {chat} was told could not be recorded: {error}");
    }
}

/// The chat is not told what is news now.
pub async fn dismiss(service: &Service, folder: &ChatFolder, chat: &str) -> CoreResult<()> {
    settle(service, folder, chat, &gather(service, folder, chat, None).await?, true).await
}

async fn settle(service: &Service, folder: &ChatFolder, chat: &str, news: &News, is_dismissed: bool) -> CoreResult<()> {
    if let Some((beside, focus)) = lock(&service.notes.0).get_mut(chat).zip(news.note.focus.clone()) {
        (beside.settled, beside.is_dismissed) = (Some(focus), is_dismissed);
    }
    news.note.changed.iter().for_each(|it| service.readings.note_told(chat, it.id, RevisionNumber(it.revision)));
    if let Some(through) = news.rejections {
        rejections::mark_told(&mut folder.lock().await?, chat, through).await?;
    }
    if news.note.text.is_some() {
        service.streams.publish_note(chat);
    }
    Ok(())
}

/// What the chat would be told now. `folder` has its agent's rights, so nothing shows that its tools could not read.
pub async fn gather(service: &Service, folder: &ChatFolder, chat: &str, fresh: Fresh) -> CoreResult<News> {
    let mut store = folder.lock().await?;
    let (untold, mut rejected, mut changed) = (rejections::untold(&mut store, chat).await?, Vec::new(), Vec::new());
    for same in untold.rejections.chunk_by(|a, b| a.doc == b.doc) {
        let Some(document) = readable(&mut store, same[0].doc, chat).await else { continue };
        rejected.extend(same.iter().map(|it| Rejected {
            id: it.doc,
            path: document.path().to_string(),
            kind: it.kind,
            before: it.before.clone(),
            text: it.text.clone(),
        }));
    }
    // An outside agent gets a note with every result, so this may not cost a trip to the host for each document.
    let readings = service.readings.of(chat);
    let touched =
        documents::touched(&store, readings.iter().map(|(id, ..)| *id).filter(|id| Some(*id) != fresh)).await.ok();
    for (id, read, told) in readings {
        let is_as_told = store.document(id).is_ok_and(|document| document.head() == told);
        if is_as_told && touched.as_ref().is_some_and(|touched| !touched.contains(&id)) {
            continue;
        }
        let Some(document) = readable(&mut store, id, chat).await else { continue };
        if is_changed_by_others(&mut store, id, told, chat).await? {
            changed.push(Changed { id, path: document.path().to_string(), revision: document.revision, read: read.0 });
        }
    }
    changed.sort_by(|a, b| a.path.cmp(&b.path));

    let (mut focus, beside) = (None, lock(&service.notes.0).get(chat).cloned());
    if let Some(Beside { focus: reported, settled, is_dismissed }) = beside
        && let Some(document) = readable(&mut store, reported.id, chat).await
    {
        let (content, at) = (store.content(reported.id).await?, selection(&mut store, &reported).await?);
        let now = Focused {
            id: document.id,
            path: document.path().to_string(),
            label: document.label().to_owned(),
            revision: document.revision,
            selection: (!at.is_empty()).then(|| text::selected(&content.text()[at.clone()])),
        };
        let is_told = match settled.filter(|it| (it.id, &it.selection) == (now.id, &now.selection)) {
            Some(_) if is_dismissed => true,
            Some(_) if !rejected.is_empty() || !changed.is_empty() => false,
            Some(told) => !is_changed_by_others(&mut store, now.id, RevisionNumber(told.revision), chat).await?,
            None => false,
        };
        focus = (!is_told).then_some((now, document, content, at));
    }
    let open = focus.as_ref().map(|(_, document, content, at)| (document, content.text(), at.clone()));
    let text = text::write(open, &rejected, &changed);
    Ok(News { note: Note { text, rejected, changed, focus: focus.map(|it| it.0) }, rejections: untold.through })
}

async fn readable(store: &mut LockedStore<'_>, id: DocumentId, chat: &str) -> Option<Document> {
    let document = documents::snapshot(store, id).await.ok()?;
    (document.file().is_some() && document.is_open_to(chat)).then(|| document.clone())
}

async fn is_changed_by_others(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    since: RevisionNumber,
    chat: &str,
) -> CoreResult<bool> {
    let later = store.document(id)?.revision.saturating_sub(since.0);
    if later == 0 {
        return Ok(false);
    }
    let revisions = store.history(id, RevisionNumber(u32::MAX), later.min(LATER_REVISIONS) as usize).await?;
    Ok(revisions.iter().any(|revision| revision.chat.as_deref() != Some(chat))
        && store.content_at(id, since).await?.text() != store.content(id).await?.text())
}

/// Where the selected words are now, without white space at their ends.
async fn selection(store: &mut LockedStore<'_>, focus: &Focus) -> CoreResult<Range<usize>> {
    let Range { mut start, mut end } = focus.selection;
    if start == end {
        return Ok(0..0);
    }
    let (before, after) = (store.content_at(focus.id, focus.revision).await?, store.content(focus.id).await?);
    let (before, after) = (before.text(), after.text());
    if before != after {
        let hunks = block_if_large(after.len(), || diff::words(before, after));
        // An end inside replaced words extends over all that replaced them. What was only put beside it stays outside.
        let map = |at: usize, hunk: Option<&diff::Hunk>, is_end: bool| match hunk {
            Some(hunk) if at >= hunk.before.end => hunk.after.end + at - hunk.before.end,
            Some(hunk) if is_end => hunk.after.end,
            Some(hunk) => hunk.after.start,
            None => at,
        };
        start = map(start, hunks.iter().rfind(|hunk| hunk.before.start <= start), false);
        end = map(end, hunks.iter().rfind(|hunk| hunk.before.start < end), true);
    }
    let words = after.get(start..end).unwrap_or_default();
    let start = start + words.len() - words.trim_start().len();
    Ok(if words.trim().is_empty() { 0..0 } else { start..start + words.trim().len() })
}
