//! Lists of documents.

use super::call::Call;
use super::reply::{Reply, ok};
use crate::chat_files::ChatFiles;
use crate::chats::titles;
use crate::folders::no_folder;
use crate::listing::{self, Survey, Surveys};
use crate::refusal::Failure;
use crate::wire::{ChatDocuments, FolderName, Gone, GoneDocuments};
use docs_core::Standing;
use docs_core::text::title::title;
use docs_host_api::Response;

pub async fn folders(call: &Call) -> Reply {
    let mut surveys = Surveys::new();
    let workplaces = listing::complete(&call.app, &mut surveys).await?;
    ok(&listing::list(&workplaces, &surveys))
}

pub async fn events(call: &Call) -> Reply {
    call.app.streams.open_list(&call.app, call.request.stream);
    Ok(Response::Stream)
}

pub async fn of_chat(call: &Call) -> Reply {
    let (app, chat) = (&call.app, call.param("chat"));
    let folder = app.folders.of_chat(app, chat).await?;
    let surveyed = listing::survey(app, &folder).await;
    let Survey { mut documents, skipped, .. } = surveyed.map_err(|refusal| Failure::Said(refusal.with_status(503)))?;
    let titles = titles(&app.host, documents.iter().filter_map(|listed| listed.doc.chat.as_deref()).collect()).await;
    for listed in &mut documents {
        if let Some(other) = listed.doc.chat.as_ref().filter(|own| *own != chat) {
            (listed.other_chat, listed.chat_title) = (Some(true), Some(titles.get(other).cloned()));
        }
    }
    ok(&ChatDocuments { folder: FolderName::of(&folder), documents, skipped })
}

/// The folder that `?folder=` names, or else all.
pub async fn chosen_folders(call: &Call) -> Result<Vec<ChatFiles>, Failure> {
    let app = &call.app;
    let all = app.folders.all(app).await?.into_iter().map(|workplace| ChatFiles::new(app, workplace.folder));
    match call.query("folder").filter(|id| !id.is_empty()) {
        Some(id) => Ok(vec![all.into_iter().find(|files| files.folder.id == id).ok_or_else(no_folder)?]),
        None => Ok(all.collect()),
    }
}

pub async fn gone(call: &Call) -> Reply {
    let mut documents = Vec::new();
    for files in chosen_folders(call).await? {
        // A folder that cannot be opened is among the list's problems.
        documents.extend(gone_in(&files).await.unwrap_or_default());
    }
    documents.sort_by(|a, b| b.modified.cmp(&a.modified));
    ok(&GoneDocuments { documents })
}

async fn gone_in(files: &ChatFiles) -> docs_core::Result<Vec<Gone>> {
    let mut visit = files.enter().await?;
    visit.survey().await?;
    let missing: Vec<_> = visit.documents().filter(|it| matches!(it.standing, Standing::Gone)).cloned().collect();
    let mut gone = Vec::new();
    for document in missing {
        let title = title(visit.content(document.id).await?.text(), &document.name);
        let docs_core::Document { id, name, revision, updated_at: modified, .. } = document;
        gone.push(Gone { folder: files.folder.id.clone(), id, name, title, revision, modified });
    }
    visit.leave().await;
    Ok(gone)
}
