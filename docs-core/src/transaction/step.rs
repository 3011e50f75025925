//! One new revision of one document, as a transaction holds it.

use crate::history::Record;
use crate::index::Review;
use crate::place::Identity;
use crate::text::changes::{self, Change};
use crate::{Content, CoreResult, DocumentId, DocumentPath, FileState, LockedStore, RevisionNumber, Stat, Via, Writer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a step does to its document's file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Nothing: another program wrote the content.
    Import,
    Create,
    Replace,
    Rename {
        from: DocumentPath,
        file: Option<FileIdentity>,
    },
    /// Without a file, there is none to remove.
    Delete {
        file: Option<FileIdentity>,
    },
}

/// Which file a rename or a delete is meant for. An inode's number is used again; its birth time is not.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileIdentity {
    #[serde(flatten)]
    identity: Identity,
    #[serde(skip_serializing_if = "Option::is_none")]
    born: Option<String>,
}

impl FileIdentity {
    pub fn of(stat: &Stat) -> Self {
        Self { identity: stat.identity.clone(), born: stat.born.clone() }
    }

    pub fn is(&self, stat: &Stat) -> bool {
        self.identity.is_same(&stat.identity) && self.born.as_ref().zip(stat.born.as_ref()).is_none_or(|(a, b)| a == b)
    }
}

/// The journal holds a step without its content. Recovery finds that in the file, by its checksum.
#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    pub id: DocumentId,
    pub path: DocumentPath,
    pub revision: RevisionNumber,
    pub writer: Writer,
    pub action: Action,
    pub restored_from: Option<RevisionNumber>,
    /// See [`Record::suggested_by`].
    pub suggested_by: Option<String>,
    pub via: Option<Via>,
    /// CRC-32, which is quick enough to be taken before the write starts. The blob's id is not.
    pub checksum: u32,
    #[serde(skip, default = "Content::empty")]
    pub content: Arc<Content>,
    #[serde(skip)]
    pub base: Option<Base>,
    /// The file is as the step wants it.
    #[serde(skip)]
    pub is_done: bool,
}

/// The revision that a step follows.
pub(crate) struct Base {
    pub content: Arc<Content>,
    /// The file may be replaced only in this state.
    pub file: Option<FileState>,
    pub changes: Vec<Change>,
}

impl Base {
    pub async fn of(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Self> {
        let file = store.document(id)?.file().map(|file| file.facts.clone());
        Ok(Self { content: store.content(id).await?, file, changes: store.changes(id).await? })
    }
}

impl Step {
    /// The first revision of a document.
    pub fn first(id: DocumentId, path: DocumentPath, content: Arc<Content>, writer: Writer, action: Action) -> Self {
        let is_done = matches!(action, Action::Import | Action::Delete { file: None });
        let (revision, checksum) = (RevisionNumber::FIRST, crc32fast::hash(content.bytes()));
        Self {
            id,
            path,
            revision,
            writer,
            action,
            restored_from: None,
            suggested_by: None,
            via: None,
            checksum,
            content,
            base: None,
            is_done,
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
        let (base, document) = (Some(Base::of(store, id).await?), store.document(id)?);
        Ok(Self { revision: document.head().next(), base, ..Self::first(id, document.path(), content, writer, action) })
    }

    pub fn is_delete(&self) -> bool {
        matches!(self.action, Action::Delete { .. })
    }

    /// Whether it brings a text that the history may lack.
    pub fn is_write(&self) -> bool {
        matches!(self.action, Action::Import | Action::Create | Action::Replace)
    }

    pub fn record(&self) -> Record {
        Record {
            doc: self.id.to_string(),
            name: self.path.to_string(),
            revision: self.revision.0,
            author: self.writer.author().name().to_owned(),
            restored_from: self.restored_from.map(|revision| revision.0),
            renamed_from: if let Action::Rename { from, .. } = &self.action { Some(from.to_string()) } else { None },
            deleted: self.is_delete(),
            chat: self.writer.chat(),
            suggested_by: self.suggested_by.clone(),
            via_git: self.via == Some(Via::Git),
            blob: self.content.blob(),
        }
    }

    /// The changes that wait for review after it, if there can be any.
    pub fn review(&self) -> Option<Review> {
        let base = self.base.as_ref().filter(|base| self.writer != Writer::User || !base.changes.is_empty())?;
        let mut changes = base.changes.clone();
        let writer = self.writer.author().reviewed_as(self.revision, self.via);
        changes::advance(&mut changes, base.content.text(), self.content.text(), writer);
        (!self.is_delete()).then(|| Review::new(self.id, self.revision, self.content.blob(), changes))
    }
}

/// The first line of the commit's message.
pub(super) fn subject(steps: &[Step]) -> String {
    let [Step { path, action, writer, revision, restored_from, .. }] = steps else {
        let verb = if steps.iter().all(|step| matches!(step.action, Action::Import)) { "Take in" } else { "Change" };
        return format!("{verb} {} documents", steps.len());
    };
    match (action, restored_from) {
        (_, Some(revision)) => format!("Restore {path} to revision {revision}"),
        (Action::Rename { from, .. }, _) => format!("Rename {from} to {path}"),
        (Action::Delete { .. }, _) => format!("Delete {path}"),
        _ if *writer == Writer::External => format!("Take in {path}"),
        _ if *revision == RevisionNumber::FIRST => format!("Create {path}"),
        _ => format!("Save {path}"),
    }
}
