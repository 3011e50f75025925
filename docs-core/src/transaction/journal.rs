//! A transaction's intent, written down before it touches a file.
//!
//! It goes into the store's `journal` file, with the commit that it follows. Once the index has another head the
//! entry is void, so a commit that succeeds need not remove it. A lone rename or delete goes into `meta.pending`
//! instead, where the original finds it too.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

use super::{Action, FileIdentity, Source, Step, Transaction};
use crate::durable::{self, if_there};
use crate::history::ObjectId;
use crate::index::Rows;
use crate::model::path::trash_name;
use crate::place::Identity;
use crate::{Author, CoreResult, DOCUMENTS, DocumentId, DocumentPath, LockedStore, StoreError, Writer};
use serde::{Deserialize, Serialize};
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use tokio::task::block_in_place;

const FILE: &str = "journal";

/// `meta.pending`, in the original's format.
#[derive(Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Pending {
    Rename {
        id: DocumentId,
        from: String,
        to: String,
        author: Author,
        folder: Option<Identity>,
        file: Option<FileIdentity>,
    },
    Delete {
        id: DocumentId,
        name: String,
        author: Author,
        folder: Option<Identity>,
        file: Option<FileIdentity>,
        /// The file has been removed.
        #[serde(default)]
        done: bool,
        /// Ours. The original deletes for good.
        #[serde(default)]
        to_trash: bool,
    },
}

impl Pending {
    fn of(transaction: &Transaction, done: bool) -> Option<Self> {
        let [Step { id, file: change, writer: Writer::User, leaves_store, .. }] = &transaction.steps[..] else {
            return None;
        };
        let (id, name, author) = (*id, change.path.file_name().to_owned(), Author::User);
        let is_alone = transaction.rows.threads.is_empty() && transaction.attachments.is_empty();
        match change.action.clone() {
            _ if !is_alone || change.is_done || !change.path.is_top_level() => None,
            Action::Rename { from, source: Source { folder, file } } => {
                Some(Self::Rename { id, from: from.file_name().into(), to: name, author, folder: Some(folder), file })
            }
            Action::Remove { source: Source { folder, file } } => {
                Some(Self::Delete { id, name, author, folder: Some(folder), file, done, to_trash: !leaves_store })
            }
            _ => None,
        }
    }
}

pub(super) async fn begin(store: &mut LockedStore<'_>, transaction: &Transaction) -> Result<(), StoreError> {
    if transaction.file_changes().all(|change| change.is_done) {
        return Ok(());
    }
    let (folder, backend) = (store.folder, store.backend().await?);
    if let Some(pending) = Pending::of(transaction, false) {
        backend.index.set_pending(Some(&pending)).await?;
    } else {
        let parent = backend.history.head().map(|head| head.to_string());
        let entry = serde_json::to_string(&(parent, transaction)).map_err(io::Error::from)?;
        let file = overwrite(&folder.store, &entry)?;
        let is_single_write = transaction.attachments.is_empty()
            && matches!(&transaction.steps[..], [step] if step.renamed_from.is_none());
        // Writing one file is atomic, so a power loss can lose only who wrote it. That is not worth a sync in every save.
        if !is_single_write || transaction.rows != Rows::default() {
            let (path, faults) = (folder.store.join(FILE), &folder.shared.faults);
            block_in_place(|| {
                durable::sync_file(&file, &path, faults).and_then(|()| durable::sync_parent(&path, faults))
            })?;
        }
    }
    store.fault_point("decided")
}

pub(super) fn is_pending_delete(transaction: &Transaction) -> bool {
    matches!(Pending::of(transaction, false), Some(Pending::Delete { .. }))
}

/// Tells the original that a pending delete's file is gone, so that it does not remove a later one with its inode.
pub(super) async fn note_file_removed(store: &mut LockedStore<'_>, delete: &Transaction) -> Result<(), StoreError> {
    store.backend().await?.index.set_pending(Pending::of(delete, true).as_ref()).await
}

/// Voids the entry of a transaction that will not be committed.
pub(super) async fn clear(store: &mut LockedStore<'_>) -> Result<(), StoreError> {
    if_there(fs::remove_file(store.folder.store.join(FILE)))?;
    store.backend().await?.index.set_pending(None::<&Pending>).await
}

/// The entry is the file's first line. Truncating or replacing the file would make ext4 flush it.
fn overwrite(store: &Path, entry: &str) -> io::Result<fs::File> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).mode(0o600).open(store.join(FILE))?;
    file.write_all(format!("{entry}\n").as_bytes())?;
    Ok(file)
}

/// The transaction that was begun on top of `head`, if any. An entry that is cut off had touched no file yet.
pub(super) fn read(store: &Path, head: Option<ObjectId>) -> Result<Option<Transaction>, StoreError> {
    let bytes = if_there(fs::read(store.join(FILE)))?.unwrap_or_default();
    let entry = serde_json::Deserializer::from_slice(&bytes).into_iter::<(Option<String>, Transaction)>().next();
    let entry = entry.and_then(Result::ok).filter(|(parent, _)| *parent == head.map(|head| head.to_string()));
    Ok(entry.map(|(_, transaction)| transaction))
}

/// The rename or delete in `meta.pending`. It has no step if the history has it already, or has gone another way.
pub(super) async fn read_pending(store: &mut LockedStore<'_>) -> CoreResult<Option<Transaction>> {
    let pending = store.backend().await?.index.meta("pending").await?;
    let Some(pending) = pending.and_then(|pending| serde_json::from_str(&pending).ok()) else { return Ok(None) };
    let (Pending::Rename { id, .. } | Pending::Delete { id, .. }) = pending;
    let mut transaction = Transaction::default();
    let Ok(path) = store.document(id).map(|document| document.path()) else { return Ok(Some(transaction)) };
    let content = store.content(id).await?;
    let mut step = Step::next(store, id, content, Writer::User, Action::None).await?;
    match pending {
        Pending::Rename { from, to, folder: Some(folder), file, .. } => {
            let to = DocumentPath::join(DOCUMENTS, &to);
            if path == DocumentPath::join(DOCUMENTS, &from) && store.at(&to).is_none() {
                transaction.unreserve(store, &to);
                step.file.action = Action::Rename { from: path, source: Source { folder, file } };
                transaction.steps.push(step.moved(to));
            }
        }
        Pending::Rename { .. } => {}
        Pending::Delete { folder, file, done, to_trash, .. } => {
            if let Some(folder) = folder.filter(|_| !done && file.is_some()) {
                step.file.action = Action::Remove { source: Source { folder, file } };
            }
            transaction.steps.push(if to_trash {
                step.renamed(trash_name(id))
            } else {
                Step { leaves_store: true, ..step }
            });
        }
    }
    Ok(Some(transaction))
}
