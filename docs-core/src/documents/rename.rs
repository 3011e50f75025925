//! Renaming and deleting. Both are done only in the folder that the documents were kept in.

use super::{accept_folder, find, open, snapshot};
use crate::place::Identity;
use crate::transaction::{Action, FileIdentity, Step};
use crate::{
    CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, FileStatus, LockedStore, NameError, Transaction,
    WorkingCopyError, Writer,
};

/// Gives a document's file another name, as a revision. Says whether the name was another.
pub async fn rename(store: &mut LockedStore<'_>, id: DocumentId, to: DocumentPath) -> CoreResult<bool> {
    let working_copy = store.working_copy;
    let content = match open(store, id).await {
        Err(CoreError::Document(DocumentError::FileGone))
            if matches!(working_copy.why_refused().await, WorkingCopyError::Link) =>
        {
            return Err(WorkingCopyError::Link.into());
        }
        opened => opened?,
    };
    let from = store.document(id)?.path();
    if from == to {
        return Ok(false);
    }
    let folder = accepted_folder(store, id).await?.ok_or(DocumentError::FileGone)?;
    let file = working_copy.stat_file(&from).await?.ok_or(DocumentError::FileGone)?;
    match working_copy.stat_file(&to).await? {
        Some(there) if there.identity == file.identity && there.names == 1 => return Err(NameError::Same(to.0).into()),
        None if store.named(&to).is_none() => {}
        _ => return Err(NameError::Taken { by: find(store, &to).await?, name: to.0 }.into()),
    }
    let mut transaction = Transaction { folder: Some(folder), ..Transaction::default() };
    transaction.unreserve(store, &to);
    let action = Action::Rename { from, file: Some(FileIdentity::of(&file)) };
    transaction.steps.push(Step { path: to, ..Step::next(store, id, content, Writer::User, action).await? });
    transaction.commit(store).await?;
    snapshot(store, id).await?;
    Ok(true)
}

/// Deletes a document with its file and its comments. One whose file is gone is forgotten.
pub async fn delete(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    let document = snapshot(store, id).await?;
    let path = document.path();
    if matches!(document.standing, FileStatus::Skipped(_)) && !document.is_unreadable() {
        return Err(DocumentError::NotTheFile(path.0).into());
    }
    let folder = accepted_folder(store, id).await?;
    let file = if folder.is_some() { store.working_copy.stat_file(&path).await? } else { None };
    let (content, action) = (store.content(id).await?, Action::Delete { file: file.as_ref().map(FileIdentity::of) });
    let step = Step::next(store, id, content, Writer::User, action).await?;
    Transaction { folder, ..Transaction::of(step) }.commit(store).await.map(drop)
}

/// `documents`, if it is there. A folder that was made anew, by a restore or a checkout, is accepted if it came with
/// this document's bytes. With the sandbox on only the person accepts one, since an agent may have put it there.
async fn accepted_folder(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Option<Identity>> {
    let (present, catalog) = (store.working_copy.documents_identity().await?, &store.state.catalog);
    if present.as_ref().is_some_and(|present| !catalog.accepts(present)) {
        let has_its_bytes = store.document(id)?.file().is_some() && !catalog.foreign.contains(&id);
        if !has_its_bytes || store.working_copy.files.sandboxed().await.unwrap_or(true) {
            return Err(WorkingCopyError::Replaced.into());
        }
    }
    if present != catalog.documents_folder {
        accept_folder(store).await?;
    }
    Ok(present)
}
