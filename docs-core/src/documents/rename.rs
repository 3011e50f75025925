//! Renaming a document within its directory. No link is repaired.

use super::{find, open, snapshot};
use crate::text::name::rename_target;
use crate::{
    CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, LockedStore, NameError, Transaction,
    WorkingCopyError, Writer,
};

/// Gives a document's file another name, as a revision. Says whether the name was another.
pub async fn rename(store: &mut LockedStore<'_>, id: DocumentId, name: &str) -> CoreResult<bool> {
    let from = store.document(id).map_or_else(|_| DocumentPath::join(crate::DOCUMENTS, ""), |document| document.path());
    let markdown = DocumentPath::of_document(&DocumentPath::join(from.directory(), name.trim())).ok();
    let to = rename_target(name).map(|name| DocumentPath::join(from.directory(), &name));
    let to = to.or(markdown.filter(|path| path.file_name() == name.trim())).ok_or(NameError::Invalid)?;
    let content = match open(store, id).await {
        Err(CoreError::Document(DocumentError::FileGone))
            if from.is_top_level()
                && matches!(store.working_copy.why_documents_refused().await, WorkingCopyError::Link) =>
        {
            return Err(WorkingCopyError::Link.into());
        }
        opened => opened?,
    };
    // The snapshot may have followed the file into another directory.
    let from = store.document(id)?.path();
    let to = DocumentPath::join(from.directory(), to.file_name());
    if from == to {
        return Ok(false);
    }
    let mut transaction = Transaction::default();
    match transaction.move_document(store, id, to.clone(), content, Writer::User).await {
        Err(CoreError::Name(NameError::Taken { name, by: None })) => {
            return Err(NameError::Taken { name, by: find(store, &to).await? }.into());
        }
        planned => planned?,
    }
    transaction.commit(store).await?;
    snapshot(store, id).await?;
    Ok(true)
}
