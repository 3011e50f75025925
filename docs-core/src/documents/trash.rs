//! Deleting. A deleted document stays in the store, with its history and comments, until it is purged from the trash.

use super::{create::check_room, snapshot};
use crate::model::path::trash_name;
use crate::transaction::{Action, Step, retrying};
use crate::{
    CoreResult, Document, DocumentError, DocumentId, DocumentPath, FileStatus, LockedStore, Transaction, Writer,
};

/// A document in the trash.
#[derive(Debug)]
pub struct Trashed {
    /// Its id.
    pub id: DocumentId,
    /// Where it was.
    pub path: DocumentPath,
    /// The chat whose own it was.
    pub chat: Option<String>,
    /// When it was deleted.
    pub deleted: String,
}

/// Removes a document's file, if that is there, and puts the document into the trash.
pub async fn delete(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    remove(store, id, |step| step.renamed(trash_name(id))).await
}

/// Deletes a document with its file and its comments, without the trash.
pub async fn delete_for_good(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    remove(store, id, |step| Step { leaves_store: true, ..step }).await
}

async fn remove(store: &mut LockedStore<'_>, id: DocumentId, finish: impl FnOnce(Step) -> Step) -> CoreResult<()> {
    snapshot(store, id).await?;
    let mut transaction = Transaction::default();
    let step = removal(store, &mut transaction, id).await?;
    transaction.steps.push(finish(step));
    transaction.commit(store).await.map(drop)
}

/// Adds [`delete`] to a transaction, as of the document's last snapshot.
pub(crate) async fn delete_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
) -> CoreResult<()> {
    let step = removal(store, transaction, id).await?;
    transaction.steps.push(step.renamed(trash_name(id)));
    Ok(())
}

async fn removal(store: &mut LockedStore<'_>, transaction: &mut Transaction, id: DocumentId) -> CoreResult<Step> {
    let document = store.document(id)?;
    let path = document.path();
    if matches!(document.standing, FileStatus::Skipped(_)) && !document.is_unreadable() {
        return Err(DocumentError::NotTheFile(document.shown_name()).into());
    }
    let action =
        transaction.source(store, &path, Some(id)).await?.map_or(Action::None, |source| Action::Remove { source });
    let content = store.content(id).await?;
    Step::next(store, id, content, Writer::User, action).await
}

/// What is in the trash, the latest first.
pub async fn trash(store: &mut LockedStore<'_>) -> CoreResult<Vec<Trashed>> {
    crate::transaction::load::empty_expired_trash(store).await?;
    let mut trash = Vec::new();
    for document in store.state.catalog.documents.values().filter(|it| it.is_trashed()).cloned().collect::<Vec<_>>() {
        let path = former_path(store, &document).await?;
        trash.push(Trashed { id: document.id, path, chat: document.chat, deleted: document.updated_at });
    }
    trash.sort_by(|a, b| (&b.deleted, &a.path).cmp(&(&a.deleted, &b.path)));
    Ok(trash)
}

/// Brings a document back to where it was. If that path is taken by now, its name gets a number.
pub async fn restore_from_trash(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    let document = trashed(store, id)?.clone();
    let former = former_path(store, &document).await?;
    store.working_copy.check_directory(former.directory()).await?;
    retrying!(async {
        let (mut path, mut number) = (former.clone(), 1);
        while store.at(&path).is_some() || store.working_copy.stat_file(&path).await?.is_some() {
            let (stem, extension) = former.file_name().rsplit_once('.').unwrap_or_default();
            number += 1;
            path = DocumentPath::of_document(&DocumentPath::join(
                former.directory(),
                &format!("{stem}-{number}.{extension}"),
            ))?;
        }
        let mut transaction = Transaction::default();
        restore_in(store, &mut transaction, id, path).await?;
        transaction.commit(store).await.map(drop)
    })
}

/// Adds a document's return from the trash, to a path that is free, to a transaction.
pub(crate) async fn restore_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    path: DocumentPath,
) -> CoreResult<()> {
    check_room(store, &path)?;
    transaction.unreserve(store, &path);
    transaction.include(store, &path, false).await?;
    let content = store.content(id).await?;
    transaction.steps.push(Step::next(store, id, content, Writer::User, Action::Create).await?.moved(path));
    Ok(())
}

/// Purges a document from the trash, with its comments. Its texts stay in the history's earlier commits.
pub async fn remove_from_trash(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    trashed(store, id)?;
    Transaction::of(Step::purge(store, id).await?).commit(store).await.map(drop)
}

fn trashed<'a>(store: &'a LockedStore, id: DocumentId) -> Result<&'a Document, DocumentError> {
    store.document_or_trashed(id).ok().filter(|document| document.is_trashed()).ok_or(DocumentError::Deleted)
}

pub(crate) async fn former_path(store: &mut LockedStore<'_>, document: &Document) -> CoreResult<DocumentPath> {
    let name = store.revision(document.id, document.head()).await?.renamed_from;
    Ok(name.and_then(|name| DocumentPath::of_store_name(&name)).ok_or(DocumentError::Deleted)?)
}
