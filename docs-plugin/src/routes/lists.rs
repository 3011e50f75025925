//! Folders, and lists of their documents.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::listing::{self, Listing, Listings};
use crate::service::{ChatFolder, Failure};
use crate::wire::{ChatDocuments, Gone, GoneDocuments};
use docs_core::text::title::title;
use docs_core::{CoreResult, FileStatus, documents};
use docs_host_api::Response;

routes! {
    Get "/folders" NONE folders "Every folder with its documents → `Folders`",
    Get "/folders/events" NONE events "A stream: `documents` with the list's `version`, first and at each change",
    Get "/chats/:chat/documents" NONE of_chat "The documents of a chat's folder → `ChatDocuments`",
    Get "/gone" NONE gone "`?folder=` The documents whose file is gone → `GoneDocuments`",
    Post "/folders/:folder/accept" NONE accept "Takes the present `documents` as the right one, after `folder_replaced` → `{accepted}`",
}

async fn folders(call: &Call<'_>) -> Reply {
    let folders = call.service.folders().await?;
    ok(&listing::of_all(call.service, &folders, &mut Listings::new()).await)
}

async fn events(call: &Call<'_>) -> Reply {
    call.service.streams.open_list(call.request.stream);
    Ok(Response::Stream)
}

async fn of_chat(call: &Call<'_>) -> Reply {
    let (service, chat) = (call.service, call.param("chat"));
    let folder = service.folder_of_chat(chat).await?;
    let listing = listing::of_folder(service, &folder).await;
    let Listing { mut documents, skipped, .. } =
        listing.map_err(|refusal| Failure::Refused(refusal.with_status(503)))?;
    let titles = service.portal.titles(documents.iter().filter_map(|listed| listed.doc.chat.as_deref())).await;
    for listed in &mut documents {
        if let Some(other) = listed.doc.chat.as_ref().filter(|own| *own != chat) {
            (listed.other_chat, listed.chat_title) = (Some(true), Some(titles.get(other).cloned()));
        }
    }
    ok(&ChatDocuments { folder: folder.name(), documents, skipped })
}

async fn accept(call: &Call<'_>) -> Reply {
    documents::accept_folder(&mut call.folder()?.lock().await?).await?;
    ok(&serde_json::json!({ "accepted": true }))
}

async fn gone(call: &Call<'_>) -> Reply {
    let mut documents = Vec::new();
    for folder in listing::selected(call.service, call.query("folder")).await? {
        // A folder that cannot be opened is among the list's problems.
        documents.extend(gone_in(&folder).await.unwrap_or_default());
    }
    documents.sort_by(|a, b| b.modified.cmp(&a.modified));
    ok(&GoneDocuments { documents })
}

async fn gone_in(folder: &ChatFolder) -> CoreResult<Vec<Gone>> {
    let mut store = folder.lock().await?;
    documents::scan(&mut store).await?;
    let missing: Vec<_> = store.documents().filter(|it| matches!(it.standing, FileStatus::Gone)).cloned().collect();
    let mut gone = Vec::new();
    for document in missing {
        let title = title(store.content(document.id).await?.text(), &document.name);
        let docs_core::Document { id, name, revision, updated_at: modified, .. } = document;
        gone.push(Gone { folder: folder.core.id.clone(), id, name, title, revision, modified });
    }
    store.unlock_and_close().await;
    Ok(gone)
}
