//! What is set for a document or its folder, apart from the text.

use super::snapshot;
use crate::{CoreResult, DOCUMENTS, DocumentId, LockedStore, Transaction};

/// Sets whether the agent may only suggest.
pub async fn set_suggestions_only(store: &mut LockedStore<'_>, id: DocumentId, on: bool) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    transaction.set_settings(id, snapshot(store, id).await?.chat.clone(), on);
    transaction.commit(store).await.map(drop)
}

/// Makes a chat's own document the project's.
pub async fn share(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    transaction.set_settings(id, None, snapshot(store, id).await?.suggestions_only);
    transaction.commit(store).await.map(drop)
}

/// Ensures that `documents` is there, and is a folder that the agent could write in.
pub async fn make_folder(store: &mut LockedStore<'_>) -> CoreResult<()> {
    if store.working_copy.make_directory(DOCUMENTS).await? { accept_folder(store).await } else { Ok(()) }
}

/// Takes the present `documents` as the one to rename and delete in. Refuses one that the agent could not write in.
pub async fn accept_folder(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let (present, catalog) = (store.working_copy.identity(DOCUMENTS).await?, &store.state.catalog);
    let mut transaction = Transaction::default();
    transaction.rows.documents_folder =
        present.filter(|it| catalog.root.is_some() && catalog.documents_folder.as_ref() != Some(it));
    transaction.commit(store).await.map(drop)
}
