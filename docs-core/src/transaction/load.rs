//! Locking and loading a store, and putting right what a stop left in it.

use super::outside::scan;
use super::{Step, Transaction, journal, undo};
use crate::index::{Review, Rows};
use crate::store::{Catalog, asks, locate::locate};
use crate::text::changes;
use crate::time::Timestamp;
use crate::{
    CoreError, CoreResult, DOCUMENTS, DocumentId, Files, Folder, Includes, LockedStore, RevisionNumber, StoreError,
    WorkingCopyError, block_if_large, limits,
};
use std::sync::Arc;
use tokio::task::block_in_place;

impl Folder {
    /// Waits for the folder's lock. If the store is not as it was left, it is loaded and recovered first.
    pub async fn lock<'a>(self: &'a Arc<Self>, files: &'a dyn Files) -> CoreResult<LockedStore<'a>> {
        let mut store = LockedStore::acquire(self, files).await?;
        let is_loading = store.is_dirty();
        load_if_dirty(&mut store).await?;
        // Otherwise a page that has a reserved document open would hear that it is deleted.
        if store.state.catalog.needs_scan {
            match scan::scan(&mut store).await {
                Ok(_) | Err(CoreError::WorkingCopy(WorkingCopyError::Link)) => store.state.catalog.needs_scan = false,
                Err(error) => return Err(error),
            }
        }
        if is_loading && let Err(error) = asks::announce_left_over(&mut store).await {
            tracing::warn!("the asks that wait in {} could not be read: {error}", self.path);
        }
        Ok(store)
    }
}

pub(super) async fn load_if_dirty(store: &mut LockedStore<'_>) -> CoreResult<()> {
    if store.is_dirty() { Box::pin(load(store, false)).await } else { Ok(()) }
}

/// Loads again if the chat's folder was replaced by another, and says whether it was.
pub(crate) async fn load_if_replaced(store: &mut LockedStore<'_>) -> CoreResult<bool> {
    let is_replaced = store.working_copy.root_identity().await? != store.state.catalog.root;
    if is_replaced {
        Box::pin(load(store, false)).await?;
    }
    Ok(is_replaced)
}

/// Gives a folder that has no documents yet its store.
pub(crate) async fn make_store(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let root = store.working_copy.root_identity().await?.ok_or(WorkingCopyError::ChatFolderClosed)?;
    if store.state.catalog.root == Some(root) { Ok(()) } else { Box::pin(load(store, true)).await }
}

async fn load(store: &mut LockedStore<'_>, is_wanted: bool) -> CoreResult<()> {
    let loading = store.begin_load().await;
    if let Some(root) = locate(store, is_wanted).await? {
        let unfinished = replay(store).await?;
        let set_aside = store.folder.shared.places.set_aside(&store.folder.id).map_err(StoreError::from)?;
        let index = &mut store.backend().await?.index;
        let (documents, reserved, behind) =
            (index.documents().await?, index.reserved().await?, index.reviews_behind().await?);
        // If the database was lost, the documents that the history has are included one by one.
        let includes = index.includes().await?.unwrap_or_else(|| {
            let elsewhere = documents
                .iter()
                .filter(|it| !it.is_trashed())
                .map(|it| it.path())
                .filter(|it| !it.is_within(DOCUMENTS));
            Includes { paths: elsewhere.map(|path| path.to_string()).collect(), ..Includes::default() }
        });
        let documents_folder = index.documents_folder().await?;
        store.state.catalog = Catalog {
            root: Some(root),
            // What was written in the last minute may be what the store is made for.
            found_before: documents.is_empty().then(|| Timestamp::from_millis(Timestamp::now().millis() - 60_000)),
            documents_folder,
            by_name: documents.iter().map(|document| (document.name.clone(), document.id)).collect(),
            documents: documents.into_iter().map(|document| (document.id, document)).collect(),
            needs_scan: !reserved.is_empty(),
            reserved,
            includes,
            set_aside,
            ..Catalog::default()
        };
        for id in behind {
            catch_up_review(store, id).await?;
        }
        store.fault_point("loaded")?;
        store.working_copy.files.sweep().await;
        if let Some(transaction) = journal::read_pending(store).await?.or(unfinished) {
            undo::resume(store, transaction).await?;
        }
        // A disk that is full or read-only must not keep people from reading.
        if let Err(error) = Box::pin(empty_expired_trash(store)).await {
            tracing::warn!("the trash of {} could not be emptied: {error}", store.folder.path);
        }
    }
    loading.finish(store);
    Ok(())
}

/// Records the commits that the index lacks: after a stop, or all of them if it has lost its place. Gives the
/// transaction in the journal if that did not get as far as its commit.
async fn replay(store: &mut LockedStore<'_>) -> Result<Option<Transaction>, StoreError> {
    let (path, backend) = (&store.folder.store, store.backend().await?);
    let (indexed, head) = (backend.index.head().await?, backend.history.head());
    let unfinished = journal::read(path, indexed)?;
    if indexed == head && head.is_some() {
        return Ok(unfinished);
    }
    let replay = block_in_place(|| backend.history.since(indexed))?;
    let committed = unfinished.as_ref().filter(|transaction| {
        let steps = transaction.steps.iter().map(|step| (step.id.to_string(), step.revision.0));
        matches!(&replay.commits[..], [only] if only.records.iter().map(|it| (it.doc.clone(), it.revision)).eq(steps))
    });
    backend.index.replay(head, &replay, committed.map_or(&Rows::default(), |transaction| &transaction.rows)).await?;
    Ok(unfinished.filter(|_| indexed == head))
}

/// Takes a review through the revisions that were recorded without it: after a stop, or by the original.
async fn catch_up_review(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    let (head, mut changes) = (store.document_or_trashed(id)?.head(), Vec::new());
    if let Some(Review { revision, items, .. }) = store.backend().await?.index.review(id).await? {
        let later: Vec<_> = (revision.0 + 1..=head.0).map(RevisionNumber).collect();
        let mut before = store.content_at(id, revision).await?;
        changes = items;
        for revision in store.revisions(id, &later).await? {
            let after = store.content_of(&revision).await?;
            let writer = revision.author.reviewed_as(RevisionNumber(revision.number), revision.via);
            block_if_large(after.text().len(), || changes::advance(&mut changes, before.text(), after.text(), writer));
            before = after;
        }
    }
    let mut transaction = Transaction::default();
    transaction.set_changes(id, head, &*store.content(id).await?, changes);
    transaction.try_commit(store).await.map(drop)
}

/// Purges the documents that have been in the trash for [`limits::TRASH_DAYS`].
pub(crate) async fn empty_expired_trash(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let oldest = Timestamp::from_millis(store.now().millis() - limits::TRASH_DAYS * 86_400_000).to_string();
    let expired = store.state.catalog.documents.values().filter(|it| it.is_trashed() && it.updated_at < oldest);
    let (expired, mut transaction): (Vec<_>, _) =
        (expired.map(|document| document.id).collect(), Transaction::default());
    for id in expired {
        transaction.steps.push(Step::purge(store, id).await?);
    }
    transaction.try_commit(store).await.map(drop)
}
