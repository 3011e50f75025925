//! Listing runs, and keeping or taking back one as a whole.

mod undo;

pub use undo::{Extent, undo};

use super::{Which, keep_in};
use crate::{
    CoreResult, Document, DocumentError, DocumentId, DocumentPath, LockedStore, Revision, RevisionNumber, Run,
    RunDocument, RunId, Transaction,
};
use std::collections::{BTreeSet, HashMap};

/// At most `limit` runs that began before `before`, newest first.
pub async fn list(store: &mut LockedStore<'_>, before: Option<RunId>, limit: usize) -> CoreResult<Vec<Run>> {
    if store.state.catalog.root.is_none() {
        return Ok(Vec::new());
    }
    Ok(store.backend().await?.index.runs(before, limit, true).await?)
}

/// One run.
pub async fn get(store: &mut LockedStore<'_>, id: RunId) -> CoreResult<Run> {
    let mut found = match store.state.catalog.root {
        Some(_) => store.backend().await?.index.runs(Some(id), 1, false).await?,
        None => Vec::new(),
    };
    Ok(found.pop().filter(|run| run.origin.id == id).ok_or(DocumentError::NoRun)?)
}

/// How many changes of each of these runs wait in each document. A group counts once.
pub async fn unreviewed(store: &mut LockedStore<'_>, runs: &[Run]) -> CoreResult<HashMap<(RunId, DocumentId), usize>> {
    let documents = runs.iter().flat_map(|run| &run.documents).map(|document| document.id);
    let waiting: BTreeSet<_> = documents.filter(|id| store.document(*id).is_ok_and(|it| it.unreviewed > 0)).collect();
    if waiting.is_empty() {
        return Ok(HashMap::new());
    }
    let counts = store.backend().await?.index.unreviewed_by_run(&Vec::from_iter(waiting)).await?;
    Ok(counts.into_iter().map(|(run, id, count)| ((run, id), count)).collect())
}

/// Where a run's document is, or was before it went into the trash.
pub async fn path(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<DocumentPath> {
    match store.document_or_trashed(id)? {
        document if document.is_trashed() => crate::documents::former_path(store, &document.clone()).await,
        document => Ok(document.path()),
    }
}

/// Takes the run's changes off the list in every document, and the mark off those that it made.
pub async fn keep(store: &mut LockedStore<'_>, id: RunId) -> CoreResult<()> {
    let (run, mut transaction) = (get(store, id).await?, Transaction::default());
    for work in &run.documents {
        let Ok(&Document { unreviewed, is_new, .. }) = store.document(work.id) else { continue };
        transaction.rows.seen.extend((is_new && work.from == RevisionNumber::EMPTY).then_some(work.id));
        if unreviewed > 0 {
            let own: Vec<_> =
                revisions(store, work).await?.iter().filter(|it| it.run == Some(id)).map(|it| it.number).collect();
            keep_in(store, &mut transaction, work.id, Which::Among(&own)).await?;
        }
    }
    transaction.commit(store).await.map(drop)
}

/// Takes the mark off a new document.
pub async fn mark_seen(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    transaction.rows.seen.extend(store.document(id)?.is_new.then_some(id));
    transaction.commit(store).await.map(drop)
}

/// A document's revisions from the run's first to its last, whoever wrote them.
async fn revisions(store: &mut LockedStore<'_>, work: &RunDocument) -> CoreResult<Vec<Revision>> {
    let mut revisions = store.history(work.id, work.to.next(), (work.to.0 - work.from.0) as usize).await?;
    revisions.reverse();
    Ok(revisions)
}
