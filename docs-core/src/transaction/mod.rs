//! The one way to change a store: any number of revisions and rows, committed whole or not at all.
//!
//! A commit notes its intent in the [`journal`], changes the files, moves the branch, and commits the index, in that
//! order. If it is cut off, [`undo`] finishes it or puts the files back.

mod catalog;
mod file_change;
mod files;
mod journal;
pub(crate) mod load;
mod moves;
pub(crate) mod outside;
mod stage;
mod step;
mod undo;
mod writers;

pub(crate) use file_change::{Action, FileChange, FileIdentity, Source};
pub(crate) use step::Step;

use crate::index::{Review, Rows, Settings, ThreadRow};
use crate::store::asks;
use crate::text::changes::Change;
use crate::time::Timestamp;
use crate::working_copy::ignore::Ignores;
use crate::{
    Content, CoreError, CoreResult, DOCUMENTS, DiskError, DocumentError, DocumentId, DocumentPath, FileStatus,
    LockedStore, RevisionNumber, RunOrigin, SaveOutcome, StoreError, Thread, WorkingCopyError, Writer,
};
use futures_util::future::OptionFuture;
use outside::late_write::{self, LateWrite};
use outside::snapshot::open;
use serde::{Deserialize, Serialize};
use stage::Stage;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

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
    /// Changes to files that are no documents.
    attachments: Vec<FileChange>,
    /// The runs that the steps belong to.
    #[serde(default)]
    runs: Vec<RunOrigin>,
    #[serde(skip)]
    ignores: Ignores,
}

/// What became of the texts of a transaction.
pub struct Committed(HashMap<DocumentId, SaveOutcome>);

impl Committed {
    /// What became of this document's. It is merged, or a conflict, if another program wrote to the file meanwhile.
    pub fn outcome(&self, id: DocumentId) -> SaveOutcome {
        self.0.get(&id).cloned().unwrap_or(SaveOutcome::Unchanged)
    }
}

/// How an attempt to commit ended, unless it failed half way.
pub(crate) enum Attempt {
    Committed(Outside),
    /// The host refused to change a file, and the store is as it was.
    Refused(CoreError),
}

/// What other programs wrote while a transaction was committed.
#[derive(Default)]
pub(crate) struct Outside {
    /// The documents whose change was rebased. Their files have more than their revisions.
    rebased: Vec<DocumentId>,
    pub late_writes: Vec<LateWrite>,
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
            FileStatus::Skipped(_) => return Err(DocumentError::NotTheFile(document.shown_name()).into()),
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
        let name = path.store_name();
        self.rows.unreserved.extend(store.state.catalog.reserved.iter().filter(|it| it.name == name).map(|it| it.id));
    }

    fn file_changes(&self) -> impl Iterator<Item = &FileChange> {
        self.steps.iter().map(|step| &step.file).chain(&self.attachments)
    }

    fn file_changes_mut(&mut self) -> impl Iterator<Item = &mut FileChange> {
        self.steps.iter_mut().map(|step| &mut step.file).chain(&mut self.attachments)
    }

    /// Makes all the changes durable. After an error they are all there or none is, once the store is next used.
    pub async fn commit(self, store: &mut LockedStore<'_>) -> CoreResult<Committed> {
        load::load_if_dirty(store).await?;
        let outcome = |step: &Step| match step.file.action {
            Action::Create if step.file.before.is_some() => SaveOutcome::Recreated,
            _ => SaveOutcome::Saved,
        };
        let mut outcomes: HashMap<_, _> = self.steps.iter().map(|step| (step.id, outcome(step))).collect();
        let Outside { rebased, late_writes } = match self.try_commit(store).await? {
            Attempt::Committed(outside) => outside,
            Attempt::Refused(error) => return Err(error),
        };
        for id in rebased {
            if let Ok(content) = open(store, id).await {
                outcomes.insert(id, SaveOutcome::Merged { content, changed: true });
            }
        }
        for late in late_writes {
            outcomes.insert(late.id, late_write::merge(store, late).await?);
        }
        Ok(Committed(outcomes))
    }

    /// Commits without merging late writes. An error leaves the store dirty.
    pub(crate) async fn try_commit(mut self, store: &mut LockedStore<'_>) -> CoreResult<Attempt> {
        if self.file_changes().next().is_none() && self.rows == Rows::default() {
            return Ok(Attempt::Committed(Outside::default()));
        }
        let (now, working_copy) = (store.now(), store.working_copy);
        let first_new_ask = self.prepare(store, now).await?;
        let write = store.begin_write();
        journal::begin(store, &self).await?;

        // The history and the index are written while the host writes the files. A pending delete needs the index first.
        let is_ahead = !self.steps.is_empty() && !journal::is_pending_delete(&self);
        let Self { steps, rows, attachments, runs, .. } = &mut self;
        let writing =
            files::write_all(working_copy, steps.iter().map(|step| &step.file).chain(&*attachments).collect());
        let backend = store.backend().await?;
        let staging = OptionFuture::from(is_ahead.then(|| Stage::write(backend, steps, runs, rows, now)));
        let ((written, failure), stage) = tokio::join!(biased; writing, staging);
        let rebased = self.steps.iter().zip(&written).filter(|it| it.1.is_rebased).map(|it| it.0.id).collect();
        let (written, replaced): (Vec<_>, Vec<_>) = written.into_iter().map(|it| (it.file, it.replaced)).unzip();
        if let Some(error) = failure {
            late_write::hold(store, &self.steps, replaced, Vec::new(), false);
            store.backend().await?.index.roll_back().await;
            let refused = undo::abort(store, self, written.len(), error).await?;
            write.finish(store);
            return Ok(Attempt::Refused(refused));
        }

        // The replaced files are read again while the index is synced.
        let checking = late_write::check(working_copy.files, &replaced);
        let (recorded, checks) = tokio::join!(biased; self.record(store, stage, now), checking);
        let late_writes = late_write::hold(store, &self.steps, replaced, checks, recorded.is_ok());
        if recorded.is_err()
            && let Some(backend) = &mut store.state.backend
        {
            backend.index.roll_back().await;
        }
        recorded?;
        catalog::update(store, self, written.into_iter(), now, first_new_ask).await?;
        write.finish(store);
        Ok(Attempt::Committed(Outside { rebased, late_writes }))
    }

    /// Does all that may be refused before anything is written. Gives the id that new asks start at.
    async fn prepare(&mut self, store: &mut LockedStore<'_>, now: Timestamp) -> CoreResult<Option<i64>> {
        let is_stale =
            |step: &Step| store.document_or_trashed(step.id).is_ok_and(|it| it.head().next() != step.revision);
        let documents: HashSet<_> = self.steps.iter().map(|step| step.id).collect();
        if documents.len() < self.steps.len() {
            return Err(
                StoreError::Disk(DiskError::Other("a transaction has two revisions of one document".into())).into()
            );
        }
        if self.steps.iter().any(is_stale) {
            return Err(WorkingCopyError::Raced.into());
        }
        let created =
            self.file_changes().filter(|it| matches!(it.action, Action::Create | Action::Move { .. }) && !it.is_done);
        let directories: BTreeSet<_> = created.map(|change| change.path.directory()).collect();
        let mut is_new_folder = store.state.catalog.documents_folder.is_none()
            && self.file_changes().any(|it| it.path.is_within(DOCUMENTS));
        for directory in directories {
            is_new_folder |= store.working_copy.make_directory(directory).await?;
        }
        if is_new_folder {
            self.rows.documents_folder = store.working_copy.files.identity().await.ok();
        }
        // What recovery could not redo comes first, and what is hardest to undo comes last.
        self.steps.sort_by_key(|step| match step.file.action {
            Action::None | Action::Create | Action::Replace => 0,
            Action::Move { .. } => 1,
            Action::Rename { .. } => 2,
            Action::Remove { .. } => 3,
        });

        if self.file_changes().nth(1).is_some() {
            self.file_changes_mut().for_each(FileChange::make_patch);
        }
        writers::sign(store, self, now).await?;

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

    /// Puts it into the history and the index, once its files are written.
    async fn record(
        &mut self,
        store: &mut LockedStore<'_>,
        stage: Option<Result<Stage, StoreError>>,
        now: Timestamp,
    ) -> Result<(), StoreError> {
        match stage {
            Some(stage) => stage?.publish(store).await?,
            None if self.steps.is_empty() => store.backend().await?.index.record(&self.rows).await?,
            None => {
                journal::note_file_removed(store, self).await?;
                let stage = Stage::write(store.backend().await?, &self.steps, &self.runs, &mut self.rows, now).await?;
                stage.publish(store).await?;
            }
        }
        store.backend().await?.pack(false);
        store.fault_point("indexed")
    }
}
