//! Folders, and lists of their documents.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::imports::{self, Large};
use crate::service::listing::{self, Depth, Listing, Listings};
use crate::service::{ChatFolder, Failure};
use crate::wire::{ChatDocuments, Gone, GoneDocuments};
use docs_core::markdown::label;
use docs_core::text::title::title;
use docs_core::{CoreResult, Document, FileStatus, documents};
use docs_host_api::Response;

routes! {
    Get "/folders" NONE folders "`?all=1` Every folder with the documents at the top of `documents`, or with all → `Folders`",
    Get "/folders/events" NONE events "A stream: `documents` with the list's `version`, first and at each change",
    Get "/chats/:chat/documents" NONE of_chat "`?all=1` The documents of a chat's folder → `ChatDocuments`",
    Get "/folders/:folder/documents" NONE of_folder "All of one folder's, without waiting for a large import → `ChatDocuments`",
    Get "/gone" NONE gone "`?folder=&all=1` The documents whose file is gone → `GoneDocuments`",
    Post "/folders/:folder/accept" NONE accept "Takes the present `documents` as the right one, after `folder_replaced` → `{accepted}`",
}

async fn folders(call: &Call<'_>) -> Reply {
    let folders = call.service.folders().await?;
    ok(&listing::of_all(call.service, &folders, &mut Listings::new(), depth(call)).await)
}

async fn events(call: &Call<'_>) -> Reply {
    call.service.streams.open_list(call.request.stream);
    Ok(Response::Stream)
}

async fn of_chat(call: &Call<'_>) -> Reply {
    let (service, chat) = (call.service, call.param("chat"));
    let folder = service.folder_of_chat(chat).await?;
    let listing = listing::of_folder(service, &folder, depth(call)).await;
    let Listing { documents, skipped, .. } = listing.map_err(|refusal| Failure::Refused(refusal.with_status(503)))?;
    let mut documents = documents.to_vec();
    let titles = service.portal.titles(documents.iter().filter_map(|listed| listed.doc.chat.as_deref())).await;
    for listed in &mut documents {
        if let Some(other) = listed.doc.chat.as_ref().filter(|own| *own != chat) {
            (listed.other_chat, listed.chat_title) = (Some(true), Some(titles.get(other).cloned()));
        }
    }
    ok(&ChatDocuments { folder: folder.name(), documents, skipped, including: None })
}

async fn of_folder(call: &Call<'_>) -> Reply {
    let folder = call.folder()?;
    let listing = listing::of_folder(call.service, folder, Depth::Known).await;
    let Listing { documents, skipped, including, .. } = listing.map_err(Failure::Refused)?;
    ok(&ChatDocuments { folder: folder.name(), documents: documents.to_vec(), skipped, including })
}

fn depth(call: &Call) -> Depth {
    if call.query("all") == Some("1") { Depth::All } else { Depth::Top }
}

async fn accept(call: &Call<'_>) -> Reply {
    documents::accept_folder(&mut call.folder()?.lock().await?).await?;
    ok(&serde_json::json!({ "accepted": true }))
}

async fn gone(call: &Call<'_>) -> Reply {
    let mut documents = Vec::new();
    for folder in listing::selected(call.service, call.query("folder")).await? {
        // A folder that cannot be opened is among the list's problems.
        documents.extend(gone_in(call, &folder).await.unwrap_or_default());
    }
    documents.sort_by(|a, b| b.modified.cmp(&a.modified));
    ok(&GoneDocuments { documents })
}

async fn gone_in(call: &Call<'_>, folder: &ChatFolder) -> CoreResult<Vec<Gone>> {
    let (mut store, _) = imports::scan(call.service, folder, Large::InBackground).await?;
    let is_wanted =
        |it: &&Document| matches!(it.standing, FileStatus::Gone) && (it.is_top_level() || depth(call) == Depth::All);
    let mut gone = Vec::new();
    for document in store.documents().filter(is_wanted).cloned().collect::<Vec<_>>() {
        let (content, path) = (store.content(document.id).await?, document.path());
        let name = path.file_name().to_owned();
        let (title, label, path) = (title(content.text(), &name), label(content.text(), &name), path.to_string());
        let Document { id, revision, updated_at: modified, .. } = document;
        gone.push(Gone { folder: folder.core.id.clone(), id, name, path, title, label, revision, modified });
    }
    store.unlock_and_close().await;
    Ok(gone)
}
