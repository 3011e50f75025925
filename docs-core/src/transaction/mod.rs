//! The one way to change a store: any number of revisions and rows, committed whole or not at all.
//!
//! A commit notes its intent in the [`journal`], changes the files, moves the branch, and writes the index, in that
//! order. If it is cut off, [`recovery`] finishes it or puts the files back.

mod catalog;
mod journal;
pub(crate) mod outside;
pub(crate) mod recovery;
mod step;

pub(crate) use step::{Action, FileIdentity, Step};

use crate::history::{History, HistoryError, Record, Staged};
use crate::index::{Review, Rows, Settings, ThreadRow};
use crate::place::Identity;
use crate::store::asks;
use crate::text::changes::Change;
use crate::time::Timestamp;
use crate::{
    Content, CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, File, FileError, FileResult, FileStatus,
    Files, HardLinks, HeldFile, LockedStore, RevisionNumber, SaveOutcome, StoreError, Thread, WorkingCopyError, Writer,
};
use outside::late_write::{self, LateWrite};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::task::block_in_place;

/// How often a write starts over because the file changed between the snapshot and the commit.
pub(crate) const TRIES: usize = 50;

/// Runs an attempt again for as long as it fails with [`WorkingCopyError::Raced`].
macro_rules! retrying {
    ($attempt:expr) => {{
        let mut tries = 1;
        loop {
            match $attempt.await {
                Err(crate::CoreError::WorkingCopy(crate::WorkingCopyError::Raced))
                    if tries < crate::transaction::TRIES =>
                {
                    tries += 1
                }
                outcome => break outcome,
            }
        }
    }};
}
pub(crate) use retrying;

/// Changes to a store that have not been made yet. It has at most one revision for each document.
#[derive(Default, Serialize, Deserialize)]
#[must_use = "nothing happens until it is committed"]
pub struct Transaction {
    pub(crate) steps: Vec<Step>,
    pub(crate) rows: Rows,
    /// Renames and deletes are done only while `documents` is this folder.
    pub(crate) folder: Option<Identity>,
}

/// What became of the texts of a transaction.
pub struct Committed(HashMap<DocumentId, SaveOutcome>);

impl Committed {
    /// What became of this document's. It is merged, or a conflict, if another program wrote to the file meanwhile.
    pub fn outcome(&self, id: DocumentId) -> SaveOutcome {
        self.0.get(&id).cloned().unwrap_or(SaveOutcome::Unchanged)
    }
}

/// The host refused to change a file, and the store is as it was.
pub(crate) struct Refused(pub CoreError);

/// What the host gave back for a file that was written.
struct Written {
    file: File,
    replaced: Option<HeldFile>,
}

impl Transaction {
    pub(crate) fn of(step: Step) -> Self {
        Self { steps: vec![step], ..Self::default() }
    }

    /// Gives a document new content, unless its file had that at the last snapshot. Returns the revision it will have.
    pub async fn write(
        &mut self,
        store: &mut LockedStore<'_>,
        id: DocumentId,
        content: Arc<Content>,
        writer: Writer,
    ) -> CoreResult<RevisionNumber> {
        let (current, document) = (store.content(id).await?, store.document(id)?);
        let action = match document.standing {
            FileStatus::There(_) if current.bytes() == content.bytes() => return Ok(document.head()),
            FileStatus::There(_) => Action::Replace,
            _ if document.is_unreadable() => Action::Replace,
            FileStatus::Skipped(_) => return Err(DocumentError::NotTheFile(document.name.clone()).into()),
            _ => Action::Create,
        };
        self.steps.push(Step::next(store, id, content, writer, action).await?);
        Ok(store.document(id)?.head().next())
    }

    /// Makes a new document at a path that is free.
    pub fn create(&mut self, path: DocumentPath, content: Arc<Content>, writer: Writer) -> DocumentId {
        let id = DocumentId::random();
        self.steps.push(Step::first(id, path, content, writer, Action::Create));
        id
    }

    /// Stores a thread whole, new or changed. One without comments is removed.
    pub fn put_thread(&mut self, id: DocumentId, thread: Thread) {
        self.rows.threads.push(ThreadRow { doc: id, thread });
    }

    /// Sets whose own a document is, and whether the agent may only suggest.
    pub fn set_settings(&mut self, id: DocumentId, chat: Option<String>, suggestions_only: bool) {
        self.rows.settings.push(Settings { doc: id, chat, suggestions_only });
    }

    /// Sets the changes that wait for review in a revision with this content, which a diff would give otherwise.
    pub fn set_changes(&mut self, id: DocumentId, revision: RevisionNumber, content: &Content, changes: Vec<Change>) {
        self.rows.reviews.push(Review::new(id, revision, content.blob(), changes));
    }

    /// Frees a path that a reserved document holds.
    pub(crate) fn unreserve(&mut self, store: &LockedStore, path: &DocumentPath) {
        self.rows.unreserved.extend(store.state.catalog.reserved.iter().filter(|it| it.name == **path).map(|it| it.id));
    }

    /// Makes all the changes durable. After an error they are all there or none is, once the store is next used.
    pub async fn commit(self, store: &mut LockedStore<'_>) -> CoreResult<Committed> {
        recovery::load_if_dirty(store).await?;
        let outcome = |step: &Step| match step.action {
            Action::Create if step.base.is_some() => SaveOutcome::Recreated,
            _ => SaveOutcome::Saved,
        };
        let mut outcomes: HashMap<_, _> = self.steps.iter().map(|step| (step.id, outcome(step))).collect();
        for late in self.apply(store).await?.map_err(|refused| refused.0)? {
            outcomes.insert(late.id, late_write::merge(store, late).await?);
        }
        Ok(Committed(outcomes))
    }

    /// Commits, and gives what other programs wrote to the replaced files meanwhile. An error leaves the store dirty.
    pub(crate) async fn apply(mut self, store: &mut LockedStore<'_>) -> CoreResult<Result<Vec<LateWrite>, Refused>> {
        if self.steps.is_empty() && self.rows == Rows::default() {
            return Ok(Ok(Vec::new()));
        }
        let (now, files) = (store.now(), store.working_copy.files);
        let first_new_ask = self.prepare(store, now).await?;
        let write = store.begin_write();
        journal::begin(store, &self).await?;

        // The commit's objects are written while the host writes the files.
        let history = &mut store.backend().await?.history;
        let stage = async { (!self.steps.is_empty()).then(|| block_in_place(|| self.stage(history, now))) };
        let ((mut written, failure), staged) = tokio::join!(biased; self.write_files(files), stage);
        let replaced: Vec<_> = written.iter_mut().map(|it| it.as_mut().and_then(|it| it.replaced.take())).collect();
        if let Some(error) = failure {
            late_write::hold(store, &self.steps, replaced, Vec::new(), false);
            let refused = recovery::abort(store, self, written.len(), error).await?;
            write.finish(store);
            return Ok(Err(refused));
        }

        // The replaced files are read again while the index is written.
        let (recorded, checks) =
            tokio::join!(biased; self.record(store, staged, now), late_write::check(files, &replaced));
        let late_writes = late_write::hold(store, &self.steps, replaced, checks, recorded.is_ok());
        recorded?;
        catalog::update(store, self, written.into_iter().map(|it| it.map(|it| it.file)), now, first_new_ask).await?;
        write.finish(store);
        Ok(Ok(late_writes))
    }

    /// Does all that may be refused before anything is written. Gives the id that new asks start at.
    async fn prepare(&mut self, store: &mut LockedStore<'_>, now: Timestamp) -> CoreResult<Option<i64>> {
        let is_stale = |step: &Step| store.document(step.id).is_ok_and(|it| it.head().next() != step.revision);
        if self.steps.iter().any(is_stale) {
            return Err(WorkingCopyError::Raced.into());
        }
        let creates = self.steps.iter().any(|step| matches!(step.action, Action::Create) && !step.is_done);
        if (creates && store.working_copy.make_documents().await?) || store.state.catalog.documents_folder.is_none() {
            self.rows.documents_folder = store.working_copy.files.identity().await.ok();
        }
        self.steps.sort_by_key(|step| (!step.is_write(), step.is_delete()));

        let index = &mut store.backend().await?.index;
        self.rows.threads.iter_mut().for_each(|row| row.thread.updated_at = now.to_string());
        let asks: Vec<_> = self.rows.threads.iter_mut().flat_map(|row| &mut row.thread.asks).collect();
        if asks.is_empty() {
            return Ok(None);
        }
        let first_new_ask = index.next_ask_id().await?;
        if asks.iter().any(|ask| ask.delivery.is_waiting()) {
            asks::mark(&store.folder.store)?;
        }
        asks.into_iter().filter(|ask| ask.id == 0).zip(first_new_ask..).for_each(|(ask, id)| ask.id = id);
        Ok(Some(first_new_ask))
    }

    /// Changes the files in the steps' order, up to the first failure.
    async fn write_files(&self, files: &dyn Files) -> (Vec<Option<Written>>, Option<FileError>) {
        let mut written = Vec::new();
        for step in &self.steps {
            match self.write_file(files, step).await {
                Ok(file) => written.push(file),
                Err(error) => return (written, Some(error)),
            }
        }
        (written, None)
    }

    async fn write_file(&self, files: &dyn Files, step: &Step) -> FileResult<Option<Written>> {
        let (path, bytes, folder) = (&step.path, step.content.bytes(), self.folder.as_ref().ok_or(FileError::Conflict));
        let (state, replaced) = match &step.action {
            _ if step.is_done => return Ok(None),
            Action::Import => return Ok(None),
            Action::Create => (files.create(path, bytes).await?, None),
            Action::Replace => files.replace(path, bytes, step.base.as_ref().and_then(|it| it.file.as_ref())).await?,
            Action::Rename { from, .. } => return files.rename(from, path, folder?).await.map(|()| None),
            Action::Delete { .. } => match files.remove(path, HardLinks::One, folder?).await {
                Ok(()) | Err(FileError::Missing) => return Ok(None),
                Err(error) => return Err(error),
            },
        };
        Ok(Some(Written { file: File::of(path, &step.content, state, false), replaced }))
    }

    /// Writes the commit without moving the branch, and works out what waits for review after it.
    fn stage(&self, history: &mut History, now: Timestamp) -> Result<StagedCommit, HistoryError> {
        let records: Vec<_> = self.steps.iter().map(Step::record).collect();
        let blobs = self.steps.iter().filter(|step| step.is_write()).map(|it| (it.content.blob(), it.content.bytes()));
        let staged =
            history.stage(&step::subject(&self.steps), &records, &blobs.collect::<Vec<_>>(), now.millis() / 1000)?;
        let unset = self.steps.iter().filter(|step| self.rows.reviews.iter().all(|review| review.doc != step.id));
        Ok((staged, records, unset.filter_map(Step::review).collect()))
    }

    /// Moves the branch, then writes the index.
    async fn record(
        &mut self,
        store: &mut LockedStore<'_>,
        staged: Option<Result<StagedCommit, HistoryError>>,
        now: Timestamp,
    ) -> Result<(), StoreError> {
        let mut commit = None;
        if let Some((staged, records, reviews)) = staged.transpose()? {
            store.fault_point("written")?;
            journal::note_files_done(store, self).await?;
            let history = &mut store.backend().await?.history;
            commit = Some((block_in_place(|| history.publish(staged))?, records));
            self.rows.reviews.extend(reviews);
            store.fault_point("committed")?;
        }
        let backend = store.backend().await?;
        backend.index.record(commit.as_ref().map(|(id, records)| (*id, now, &**records)), &self.rows).await?;
        backend.pack(false);
        store.fault_point("indexed")
    }
}

type StagedCommit = (Staged, Vec<Record>, Vec<Review>);
