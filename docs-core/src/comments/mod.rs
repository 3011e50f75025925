//! Starting and changing threads, and accepting the suggestions in them.

mod accept;

pub use crate::store::asks::documents_asking;
pub use accept::{Settled, accept, accept_all, reject_all};

use crate::model::placement;
use crate::review::rejections;
use crate::text::offsets::Utf16;
use crate::text::passage::locate;
use crate::time::Timestamp;
use crate::{
    Body, CoreResult, DocumentError, DocumentId, LockedStore, PassageError, Placement, RevisionNumber, Speaker, Thread,
    ThreadError, ThreadId, Transaction, block_if_large, limits,
};
use std::ops::Range;

/// Finds the words that the person selected in revision `selected.revision`, and where they are now.
pub async fn place_selection(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    selected: &Placement,
) -> CoreResult<Placement> {
    let (current, revision) = (store.document(id)?.head(), RevisionNumber(selected.revision));
    if revision > current {
        return Err(DocumentError::RevisionMismatch { current }.into());
    }
    let (before, after) = (store.content_at(id, revision).await?, store.content(id).await?);
    block_if_large(before.text().len(), || {
        let near = selected.span.and_then(|(start, _)| Utf16::new(before.text()).to_byte(start));
        let at = locate(before.text(), &selected.quote, &selected.prefix, &selected.suffix, near);
        let mut placement = Placement::start(before.text(), at.ok_or(PassageError::NotFound { current })?, current)?;
        if revision != current {
            placement::map(&mut [&mut placement], before.text(), after.text(), current);
        }
        Ok(placement)
    })
}

/// The passage at these bytes of the current text.
pub async fn place_range(store: &mut LockedStore<'_>, id: DocumentId, at: Range<usize>) -> CoreResult<Placement> {
    Ok(Placement::start(store.content(id).await?.text(), at, store.document(id)?.head())?)
}

/// Starts a thread with its first comment.
pub async fn start(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    at: Placement,
    by: Speaker<'_>,
    body: Body,
) -> CoreResult<Thread> {
    check_room(store, id, 1).await?;
    let thread = Thread::start(at, by, body, store.now())?;
    put(store, id, thread).await
}

/// Changes a thread by its own rules, and gives it as it then is: without comments if it is gone.
pub async fn change(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    thread: ThreadId,
    change: impl FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError>,
) -> CoreResult<Thread> {
    let (now, before) = (store.now(), store.thread(id, thread).await?);
    let mut after = before.clone();
    change(&mut after, now)?;
    if after == *before { Ok(after) } else { put(store, id, after).await }
}

/// Changes any of a document's threads at once.
pub async fn change_all(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    mut change: impl FnMut(&mut Thread),
) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    for before in store.threads(id).await? {
        let mut after = before.clone();
        change(&mut after);
        if after != *before {
            transaction.put_thread(id, after);
        }
    }
    transaction.commit(store).await.map(drop)
}

/// Refuses if the document cannot hold `more` threads.
pub(crate) async fn check_room(store: &mut LockedStore<'_>, id: DocumentId, more: usize) -> CoreResult<()> {
    if store.threads(id).await?.len() + more > limits::THREADS { Err(ThreadError::TooMany.into()) } else { Ok(()) }
}

/// Stores a thread, and gives it with its time and the ids of its asks.
async fn put(store: &mut LockedStore<'_>, id: DocumentId, thread: Thread) -> CoreResult<Thread> {
    let mut transaction = Transaction::default();
    rejections::record_suggestion(store, &mut transaction, id, &thread).await?;
    transaction.put_thread(id, thread.clone());
    transaction.commit(store).await?;
    Ok(store.threads(id).await?.iter().find(|stored| stored.id == thread.id).cloned().unwrap_or(thread))
}
