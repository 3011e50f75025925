//! One revision of a transaction.

use super::{Action, FileChange};
use crate::history::Record;
use crate::index::Review;
use crate::text::changes::{self, Change};
use crate::{
    Author, Content, CoreResult, DocumentId, DocumentPath, LockedStore, RevisionNumber, RunId, RunOrigin, Via, Writer,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One new revision of one document.
#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    pub id: DocumentId,
    pub revision: RevisionNumber,
    pub writer: Writer,
    /// The document's name in the store after it, and before it if that was another.
    pub name: String,
    pub renamed_from: Option<String>,
    /// The document is deleted for good. An ordinary delete is a rename into the trash.
    pub leaves_store: bool,
    pub restored_from: Option<RevisionNumber>,
    /// See [`Record::suggested_by`].
    pub suggested_by: Option<String>,
    pub via: Option<Via>,
    /// See [`Record::writer_name`].
    pub writer_name: Option<String>,
    pub run: Option<RunId>,
    /// It imports a file that was there all along, and belongs to no run.
    #[serde(skip)]
    pub is_found: bool,
    pub file: FileChange,
    /// The changes that waited for review before it.
    #[serde(skip)]
    pub changes: Vec<Change>,
}

impl Step {
    /// The first revision of a document.
    pub fn first(id: DocumentId, path: DocumentPath, content: Arc<Content>, writer: Writer, action: Action) -> Self {
        Self {
            id,
            revision: RevisionNumber::FIRST,
            writer_name: if let Writer::Colleague(name) = &writer { Some(crate::writer_name(name)) } else { None },
            run: None,
            is_found: false,
            writer,
            name: path.store_name(),
            renamed_from: None,
            leaves_store: false,
            restored_from: None,
            suggested_by: None,
            via: None,
            file: FileChange::new(path, content, action),
            changes: Vec::new(),
        }
    }

    /// The revision after a document's current one.
    pub async fn next(
        store: &mut LockedStore<'_>,
        id: DocumentId,
        content: Arc<Content>,
        writer: Writer,
        action: Action,
    ) -> CoreResult<Self> {
        let document = store.document_or_trashed(id)?;
        let (revision, name) = (document.head().next(), document.name.clone());
        let mut step = Self { revision, name, ..Self::first(id, document.path(), content, writer, action) };
        step.load_base(store).await?;
        Ok(step)
    }

    /// The last revision of a document in the trash.
    pub async fn purge(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Self> {
        let content = store.content(id).await?;
        Ok(Self { leaves_store: true, ..Self::next(store, id, content, Writer::User, Action::None).await? })
    }

    /// Fills in what is known of the revision that it follows.
    pub async fn load_base(&mut self, store: &mut LockedStore<'_>) -> CoreResult<()> {
        self.file.expected = store.document_or_trashed(self.id)?.file().map(|file| file.facts.clone());
        (self.file.before, self.changes) = (Some(store.content(self.id).await?), store.changes(self.id).await?);
        Ok(())
    }

    /// Gives the document another name in the store.
    pub fn renamed(mut self, name: String) -> Self {
        self.renamed_from = Some(std::mem::replace(&mut self.name, name));
        self
    }

    /// Gives the document another path.
    pub fn moved(mut self, path: DocumentPath) -> Self {
        let name = path.store_name();
        self.file.path = path;
        self.renamed(name)
    }

    /// Whether it has a text that the history may lack.
    pub fn has_new_text(&self) -> bool {
        self.file.before.as_ref().is_none_or(|before| !Arc::ptr_eq(before, &self.file.content))
    }

    pub fn to_record(&self) -> Record {
        Record {
            doc: self.id.to_string(),
            name: self.name.clone(),
            revision: self.revision.0,
            author: self.writer.author().name().to_owned(),
            restored_from: self.restored_from.map(|revision| revision.0),
            renamed_from: self.renamed_from.clone(),
            deleted: self.leaves_store,
            chat: self.writer.chat(),
            suggested_by: self.suggested_by.clone(),
            writer_name: self.writer_name.clone(),
            run: self.run,
            run_origin: None,
            via_git: self.via == Some(Via::Git),
            blob: self.file.content.blob(),
        }
    }

    /// The changes that wait for review after it, if there can be any.
    pub fn review(&self) -> Option<Review> {
        let before =
            self.file.before.as_ref().filter(|_| self.writer.author() != Author::User || !self.changes.is_empty())?;
        let (mut changes, after) = (self.changes.clone(), &self.file.content);
        changes::advance(
            &mut changes,
            before.text(),
            after.text(),
            self.writer.author().reviewed_as(self.revision, self.via),
        );
        (!self.leaves_store).then(|| Review::new(self.id, self.revision, after.blob(), changes))
    }
}

/// The commit's records. The first of each run says where that came from.
pub(super) fn records(steps: &[Step], runs: &[RunOrigin]) -> Vec<Record> {
    let mut records: Vec<_> = steps.iter().map(Step::to_record).collect();
    for origin in runs {
        if let Some(first) = records.iter_mut().find(|record| record.run == Some(origin.id)) {
            first.run_origin = Some(origin.clone());
        }
    }
    records
}

/// The first line of the commit's message.
pub(super) fn subject(steps: &[Step]) -> String {
    let [Step { name, renamed_from, leaves_store, writer, revision, restored_from, .. }] = steps else {
        let verb = if steps.iter().all(|step| step.writer == Writer::External) { "Take in" } else { "Change" };
        return format!("{verb} {} documents", steps.len());
    };
    match (renamed_from, restored_from) {
        (_, Some(revision)) => format!("Restore {name} to revision {revision}"),
        (Some(from), _) => format!("Rename {from} to {name}"),
        _ if *leaves_store => format!("Delete {name}"),
        _ if *writer == Writer::External => format!("Take in {name}"),
        _ if *revision == RevisionNumber::FIRST => format!("Create {name}"),
        _ => format!("Save {name}"),
    }
}
