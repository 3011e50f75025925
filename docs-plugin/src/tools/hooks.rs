//! pi's own `read`, `write` and `edit` on a document's file. A fault of ours never blocks one.

use super::Tools;
use super::edit::CHANGES_IN_REFUSAL;
use super::part;
use super::since::{changes, later_revisions};
use crate::service::ChatFolder;
use crate::service::wording::named;
use docs_core::text::encoding::Encoding;
use docs_core::text::name::is_document_name;
use docs_core::{CoreResult, DocumentId, LockedStore, RevisionNumber, documents, place};
use docs_host_api::{HookedCall, Hooks, Verdict};

pub fn definitions() -> Hooks {
    Hooks { tools: ["read", "write", "edit"].map(Into::into).into(), suffixes: vec![".md".into()] }
}

/// The folder and the name, if the call is about a file that can be a document.
async fn locate<'a>(tools: &Tools, call: &'a HookedCall) -> Option<(ChatFolder, &'a str)> {
    let (path, name) = call.path.rsplit_once("/documents/").filter(|(_, name)| is_document_name(name))?;
    let folder = match tools.service.portal.known_path(&place::folder_id(path)) {
        Some(path) => tools.service.folder(&path),
        None => tools.service.folder_of_chat(&call.chat).await.ok().filter(|folder| folder.core.path == path)?,
    };
    Some((folder.for_agent(&call.chat), name))
}

pub async fn before(tools: &Tools, call: HookedCall) -> Verdict {
    let Some((folder, name)) = locate(tools, &call).await else { return Verdict::Allow };
    let Ok(mut store) = folder.lock().await else { return Verdict::Allow };
    if let Ok(Some(reason)) = objection(tools, &mut store, &call, name).await {
        return Verdict::Block { reason };
    }
    if call.tool != "read" {
        store.claim(&docs_core::DocumentPath::join(docs_core::DOCUMENTS, name), &call.chat);
    }
    Verdict::Allow
}

/// Imports what the tool wrote, as the agent's, or notes how much it read.
pub async fn after(tools: &Tools, call: HookedCall, is_error: bool) {
    let Some((folder, name)) = locate(tools, &call).await else { return };
    let Ok(mut store) = folder.lock().await else { return };
    // What cannot be imported now is imported by the next request.
    let id =
        documents::find(&mut store, &docs_core::DocumentPath::join(docs_core::DOCUMENTS, name)).await.ok().flatten();
    if call.tool != "read" {
        if let Some(id) = id {
            let _ = documents::snapshot(&mut store, id).await;
        }
        store.unclaim(&docs_core::DocumentPath::join(docs_core::DOCUMENTS, name), &call.chat);
    } else if let Some(id) = id.filter(|_| !is_error) {
        note_read(tools, &mut store, id, &call).await;
    }
}

async fn note_read(tools: &Tools, store: &mut LockedStore<'_>, id: DocumentId, call: &HookedCall) -> Option<()> {
    let revision = tools.readings.opened(&call.chat, id);
    let content = store.content_at(id, revision).await.ok()?;
    let from = call.from_line.map_or(1, |line| line.max(1) as usize);
    let read = part::lines(content.text(), from, 0, call.line_count.map(|count| from + count as usize - 1)).ok()?;
    tools.readings.note_part(&call.chat, id, revision, read, content.text().len());
    Some(())
}

async fn objection(
    tools: &Tools,
    store: &mut LockedStore<'_>,
    call: &HookedCall,
    name: &str,
) -> CoreResult<Option<String>> {
    let Some(id) = documents::find(store, &docs_core::DocumentPath::join(docs_core::DOCUMENTS, name)).await? else {
        return Ok(None);
    };
    let document = documents::snapshot(store, id).await?.clone();
    let Some(file) = document.file() else { return Ok(None) };
    let name = named(&document);
    Ok(match call.tool.as_str() {
        "read" => {
            tools.readings.note_opened(&call.chat, id, document.head());
            None
        }
        _ if !document.is_open_to(&call.chat) => {
            Some("That file is another chat's own document. Leave it alone.".into())
        }
        _ if document.suggestions_only => {
            Some(format!("The person takes suggestions only in {name}. Use doc_edit (id {id}), which makes them."))
        }
        tool if file.encoding != Encoding::Utf8 => {
            Some(format!("{name} is not UTF-8, and {tool} would damage it. Use doc_edit (id {id})."))
        }
        "write" => unread(tools, store, id, &call.chat).await?.map(|changes| {
            format!(
                "Not written: {name} is at revision {}, with changes that you have not read and would write over. \
                 Use doc_edit (id {id}), or read it again first.\n{changes}",
                document.revision
            )
        }),
        _ => None,
    })
}

/// What others changed since this chat last knew the whole text, if anything.
async fn unread(tools: &Tools, store: &mut LockedStore<'_>, id: DocumentId, chat: &str) -> CoreResult<Option<String>> {
    let read = tools.readings.whole(chat, id);
    let later = later_revisions(store, id, read).await?;
    let Some(first) = later.iter().rfind(|revision| revision.chat.as_deref() != Some(chat)) else { return Ok(None) };
    let since = RevisionNumber(first.number).previous();
    if since > RevisionNumber::EMPTY && store.content_at(id, since).await?.text() == store.content(id).await?.text() {
        return Ok(None);
    }
    changes(store, id, since, CHANGES_IN_REFUSAL).await.map(|changes| Some(changes.text))
}
