//! Loading a store, and finishing or undoing the transaction that was cut off in it.

use super::outside::{late_write, scan};
use super::step::Base;
use super::{Action, Refused, Step, Transaction, journal};
use crate::index::{Review, Rows};
use crate::store::{Catalog, asks, locate::locate};
use crate::text::changes;
use crate::working_copy::or_missing;
use crate::{
    Content, CoreError, CoreResult, DocumentError, DocumentId, FileError, Files, Folder, HardLinks, LockedStore,
    NameError, ReadRequest, ReadResult, RevisionNumber, StoreError, WorkingCopyError, block_if_large,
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
    if store.is_dirty() { Box::pin(load(store)).await } else { Ok(()) }
}

/// Loads again if the chat's folder was replaced by another, and says whether it was.
pub(crate) async fn load_if_replaced(store: &mut LockedStore<'_>) -> CoreResult<bool> {
    let is_replaced = store.working_copy.root_identity().await? != store.state.catalog.root;
    if is_replaced {
        Box::pin(load(store)).await?;
    }
    Ok(is_replaced)
}

async fn load(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let loading = store.begin_load().await;
    if let Some(root) = locate(store).await? {
        let unfinished = replay(store).await?;
        let index = &mut store.backend().await?.index;
        let documents = index.documents().await?.into_iter().map(|document| (document.id, document)).collect();
        let (documents_folder, reserved) = (index.documents_folder().await?, index.reserved().await?);
        let (behind, needs_scan) = (index.reviews_behind().await?, !reserved.is_empty());
        store.state.catalog =
            Catalog { root: Some(root), documents_folder, documents, reserved, needs_scan, ..Catalog::default() };
        store.state.catalog.set_aside =
            store.folder.shared.places.set_aside(&store.folder.id).map_err(StoreError::from)?;
        for id in behind {
            catch_up_review(store, id).await?;
        }
        store.fault_point("loaded")?;
        store.working_copy.files.sweep().await;
        if let Some(transaction) = journal::read_pending(store).await?.or(unfinished) {
            resume(store, transaction).await?;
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
    let (head, mut changes) = (store.document(id)?.head(), Vec::new());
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
    transaction.apply(store).await.map(drop)
}

/// How far a step's file has come.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// It is untouched, and the step can still be carried out.
    Pending,
    /// It has both its names.
    Linked,
    Done,
    /// The step cannot be carried out: its text was lost with the process, or the file is another by now.
    Impossible,
}

/// Finishes a transaction if every step is done or can be, and otherwise undoes those that are done.
async fn resume(store: &mut LockedStore<'_>, mut transaction: Transaction) -> CoreResult<()> {
    let present = or_missing(store.working_copy.files.identity().await)?;
    transaction.folder = present.filter(|present| transaction.folder.as_ref().is_some_and(|it| it.is_same(present)));
    let is_same_folder = transaction.folder.is_some();
    let mut is_possible = !transaction.steps.is_empty();
    for step in &mut transaction.steps {
        if step.revision != RevisionNumber::FIRST {
            step.base = Some(Base::of(store, step.id).await?);
            step.content = store.content(step.id).await?;
        }
        let mut progress = progress(store, step, is_same_folder).await?;
        if let (Progress::Linked, Action::Rename { from, .. }, Some(folder)) =
            (progress, &step.action, &transaction.folder)
        {
            store.working_copy.files.remove(from, HardLinks::Any, folder).await.map_err(WorkingCopyError::from)?;
            progress = Progress::Done;
        }
        step.is_done = progress == Progress::Done;
        is_possible &= progress != Progress::Impossible;
    }
    if is_possible { Box::pin(transaction.apply(store)).await.map(drop) } else { roll_back(store, transaction).await }
}

/// Looks at a step's file. A text that is found written becomes the step's content.
async fn progress(store: &LockedStore<'_>, step: &mut Step, is_same_folder: bool) -> CoreResult<Progress> {
    let working_copy = store.working_copy;
    let bytes = working_copy.bytes_of(&step.path).await?.filter(|bytes| crc32fast::hash(bytes) == step.checksum);
    let done_if = |is_done| if is_done { Progress::Done } else { Progress::Impossible };
    Ok(match &step.action {
        Action::Import | Action::Create | Action::Replace => {
            done_if(bytes.map(|bytes| step.content = Content::decode(bytes)).is_some())
        }
        // In a folder that was restored from a backup, no file is touched.
        Action::Rename { .. } if !is_same_folder => done_if(bytes.is_some()),
        Action::Delete { file: Some(_) } if !is_same_folder => Progress::Impossible,
        Action::Rename { from, file } => {
            let is_the_file = |stat| file.as_ref().is_some_and(|file| file.is(stat));
            match (&working_copy.stat_file(from).await?, &working_copy.stat_file(&step.path).await?) {
                (Some(old), Some(new)) if is_the_file(old) && is_the_file(new) && old.names == 2 => Progress::Linked,
                (Some(old), Some(new)) => done_if(!is_the_file(old) && is_the_file(new)),
                (Some(old), None) if is_the_file(old) => Progress::Pending,
                (_, new) => done_if(new.is_some()),
            }
        }
        Action::Delete { file } => match (file, working_copy.stat_file(&step.path).await?) {
            // Words written since the decision were not meant by it.
            (Some(file), Some(there)) if file.is(&there) => bytes.map_or(Progress::Impossible, |_| Progress::Pending),
            _ => Progress::Done,
        },
    })
}

/// Undoes a transaction whose step number `failed` met `error`. If the disk failed half way through that step, the
/// journal stays, and the next load finishes it.
pub(super) async fn abort(
    store: &mut LockedStore<'_>,
    mut transaction: Transaction,
    failed: usize,
    error: FileError,
) -> CoreResult<Refused> {
    transaction.steps[..failed].iter_mut().for_each(|step| step.is_done = true);
    let step = &mut transaction.steps[failed];
    if matches!(error, FileError::Io(_))
        && matches!(progress(store, step, true).await?, Progress::Linked | Progress::Done)
    {
        return Err(WorkingCopyError::from(error).into());
    }
    let refusal = match (&step.action, error) {
        (_, error) if step.is_write() => WorkingCopyError::from(error).into(),
        (_, FileError::Exists) => NameError::Taken { name: step.path.to_string(), by: None }.into(),
        (_, FileError::Missing) => DocumentError::FileGone.into(),
        (_, FileError::Conflict | FileError::Invalid) => {
            DocumentError::NotTheFile(store.document(step.id)?.name.clone()).into()
        }
        (_, error) => WorkingCopyError::from(error).into(),
    };
    roll_back(store, transaction).await?;
    Ok(Refused(refusal))
}

/// Puts back the files of the steps that are done, last first. One that another program has changed since stays.
async fn roll_back(store: &mut LockedStore<'_>, transaction: Transaction) -> CoreResult<()> {
    let (working_copy, files) = (store.working_copy, store.working_copy.files);
    for step in transaction.steps.iter().rev().filter(|step| step.is_done) {
        let Some(folder) = or_missing(files.identity().await)? else { break };
        let request = ReadRequest { name: step.path.to_string(), unless: None };
        let written = match working_copy.read(vec![request]).await?.and_then(|mut read| read.pop()) {
            Some(Ok(ReadResult::Read { facts, bytes })) if bytes == step.content.bytes() => Some(facts),
            _ => None,
        };
        let undone = match (&step.action, &step.base, written) {
            (Action::Create, _, Some(_)) => files.remove(&step.path, HardLinks::One, &folder).await,
            (Action::Replace, Some(base), Some(state)) => {
                let replaced = files.replace(&step.path, base.content.bytes(), Some(&state)).await;
                replaced.map(|(_, held)| late_write::keep_open(store, step.id, held, step.content.clone(), None))
            }
            (Action::Rename { from, .. }, _, _) => files.rename(&step.path, from, &folder).await,
            (Action::Delete { file: Some(_) }, _, _) => files.create(&step.path, step.content.bytes()).await.map(drop),
            _ => Ok(()),
        };
        if let Err(error @ FileError::Io(_)) = undone {
            return Err(WorkingCopyError::from(error).into());
        }
    }
    Ok(journal::clear(store).await?)
}
