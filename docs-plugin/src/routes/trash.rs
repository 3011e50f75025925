//! Deleted documents.

use super::request::Call;
use super::response::{Reply, ok};
use crate::wire::{Doc, Trash, Trashed};
use docs_core::{documents, markdown::label};

routes! {
    Get "/folders/:folder/trash" NONE list "What was deleted in the last 30 days, the latest first → `Trash`",
    Post "/folders/:folder/trash/:id/restore" NONE restore "Brings it back; a name that is taken gets a number → `Doc`",
    Delete "/folders/:folder/trash/:id" NONE remove "Lets it go, with its comments → `{deleted}`",
}

async fn list(call: &Call<'_>) -> Reply {
    let (mut store, mut documents) = (call.folder()?.lock().await?, Vec::new());
    for documents::Trashed { id, path, deleted, .. } in documents::trash(&mut store).await? {
        let label = label(store.content(id).await?.text(), path.file_name());
        documents.push(Trashed { id, path: path.to_string(), label, deleted });
    }
    ok(&Trash { documents })
}

async fn restore(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    documents::restore_from_trash(&mut store, id).await?;
    ok(&Doc::of(documents::snapshot(&mut store, id).await?))
}

async fn remove(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    documents::remove_from_trash(&mut call.folder()?.lock().await?, id).await?;
    ok(&serde_json::json!({ "deleted": true }))
}
