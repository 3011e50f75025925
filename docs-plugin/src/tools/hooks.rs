//! An agent's own `read`, `write` and `edit` on a document's file. A fault of ours never blocks one.

use super::edit::CHANGES_IN_REFUSAL;
use super::since::{changes, later_revisions};
use super::{part, ready_call};
use crate::service::wording::named;
use crate::service::{ChatFolder, Service};
use docs_core::text::encoding::Encoding;
use docs_core::{
    CoreResult, DOCUMENTS, DocumentId, DocumentPath, LockedStore, RevisionNumber, documents, limits, place,
};
use docs_host_api::{Change, HookedCall, Hooks, Verdict};

pub fn definitions() -> Hooks {
    Hooks {
        tools: ["read", "write", "edit"].map(Into::into).into(),
        suffixes: vec![".md".into(), ".markdown".into()],
        turns: true,
    }
}

/// Each folder that the call's file is in, with its path there. One chat's folder can lie in another's.
async fn locate(service: &Service, call: &HookedCall) -> Vec<(ChatFolder, DocumentPath)> {
    let known = || {
        let found = call.path.rmatch_indices('/').filter_map(|(at, _)| {
            let folder = service.portal.known_path(&place::folder_id(&call.path[..at]))?;
            let path = DocumentPath::new(&call.path[at + 1..]).ok().filter(DocumentPath::is_markdown)?;
            Some((service.folder(&folder).for_agent(&call.chat), path))
        });
        found.collect::<Vec<_>>()
    };
    let mut found = known();
    if found.is_empty() && service.folder_of_chat(&call.chat).await.is_ok() {
        found = known();
    }
    found
}

/// The document at a path. Nothing is included for it, and a file that no rule reaches costs no scan.
async fn find(store: &mut LockedStore<'_>, path: &DocumentPath) -> CoreResult<Option<DocumentId>> {
    let is_reached = path.is_within(DOCUMENTS) || store.includes().paths.iter().any(|rule| path.is_within(rule));
    if is_reached { documents::find(store, path).await } else { Ok(None) }
}

/// An outside agent also says what it is about to write.
pub async fn before(service: &Service, call: HookedCall, change: Option<&Change>) -> Verdict {
    for (folder, path) in locate(service, &call).await {
        let Ok(mut store) = folder.lock().await else { continue };
        if let Ok(Some(reason)) = objection(service, &mut store, &call, &path, change).await {
            return Verdict::Block { reason };
        }
        if call.tool != "read" {
            store.claim(&path, &call.chat);
        }
        // The person may take longer over allowing the call than a claim lasts.
        if let Some(text) = text_after(&mut store, &path, change).await {
            store.expect_text(&path, &call.chat, &text);
        }
    }
    Verdict::Allow
}

async fn text_after(store: &mut LockedStore<'_>, path: &DocumentPath, change: Option<&Change>) -> Option<String> {
    match change? {
        Change::Write { content } => Some(content.clone()),
        Change::Edit { old, new, all } => {
            let id = store.at(path)?.id;
            let text = store.content(id).await.ok()?.text().replace("\r\n", "\n");
            let count = if *all { text.matches(old).count() } else { 1 };
            (count.saturating_mul(new.len()) <= limits::DOCUMENT_BYTES).then(|| text.replacen(old, new, count))
        }
    }
}

/// Imports what the tool wrote, as the agent's, or notes how much it read.
pub async fn after(service: &Service, call: HookedCall, is_error: bool) {
    for (folder, path) in locate(service, &call).await {
        let Ok(mut store) = folder.lock().await else { continue };
        if call.tool != "read" {
            // What cannot be imported now is imported by the next request.
            if let Ok(Some(id)) = find(&mut store, &path).await {
                let _ = documents::snapshot(&mut store, id).await;
            }
            store.unclaim(&path, &call.chat);
        } else if let Some(id) = store.at(&path).map(|document| document.id).filter(|_| !is_error) {
            note_read(service, &mut store, id, &call).await;
        }
    }
}

async fn note_read(service: &Service, store: &mut LockedStore<'_>, id: DocumentId, call: &HookedCall) -> Option<()> {
    let revision = service.readings.opened(&call.chat, id);
    let content = store.content_at(id, revision).await.ok()?;
    let from = call.from_line.map_or(1, |line| line.max(1) as usize);
    let read = part::lines(content.text(), from, 0, call.line_count.map(|count| from + count as usize - 1)).ok()?;
    service.readings.note_part(&call.chat, id, revision, read, content.text().len());
    Some(())
}

async fn objection(
    service: &Service,
    store: &mut LockedStore<'_>,
    call: &HookedCall,
    path: &DocumentPath,
    change: Option<&Change>,
) -> CoreResult<Option<String>> {
    let Some(id) = find(store, path).await? else { return Ok(None) };
    let document = documents::snapshot(store, id).await?.clone();
    let Some(file) = document.file() else { return Ok(None) };
    let name = named(&document);
    Ok(match call.tool.as_str() {
        "read" => {
            service.readings.note_opened(&call.chat, id, document.head());
            None
        }
        _ if !document.is_open_to(&call.chat) => {
            Some("That file is another chat's own document. Leave it alone.".into())
        }
        _ if document.suggestions_only => {
            let ready = ready(service, store, id, &call.chat, change).await?;
            Some(format!(
                "The person takes suggestions only in {name}. Use doc_edit (id {id}), which makes them.{ready}"
            ))
        }
        tool if file.encoding != Encoding::Utf8 => {
            Some(format!("{name} is not UTF-8, and {tool} would damage it. Use doc_edit (id {id})."))
        }
        "write" => match known(service, store, id, &call.chat).await? {
            None => None,
            Some(since) => {
                let changes = changes(store, id, since, CHANGES_IN_REFUSAL).await?.text;
                // What it meant to change in a text that it never read cannot be told.
                let change = change.filter(|_| since > RevisionNumber::EMPTY);
                Some(format!(
                    "Not written: {name} is at revision {}, with changes that you have not read and would write over. \
                     Use doc_edit (id {id}), or read it again first.\n{changes}{}",
                    document.revision,
                    ready(service, store, id, &call.chat, change).await?
                ))
            }
        },
        _ => None,
    })
}

/// The `doc_edit` call that makes the change, on lines of its own.
async fn ready(
    service: &Service,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    chat: &str,
    change: Option<&Change>,
) -> CoreResult<String> {
    let Some(change) = change else { return Ok(String::new()) };
    let read = if matches!(change, Change::Write { .. }) { known(service, store, id, chat).await? } else { None };
    let base = read.filter(|read| *read > RevisionNumber::EMPTY).unwrap_or(store.document(id)?.head());
    Ok(format!("\n{}", ready_call::write(id, base, store.content_at(id, base).await?.text(), change)))
}

/// The last revision that this chat knew whole, if others have changed the text since.
async fn known(
    service: &Service,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    chat: &str,
) -> CoreResult<Option<RevisionNumber>> {
    let read = service.readings.whole(chat, id);
    let later = later_revisions(store, id, read).await?;
    let Some(first) = later.iter().rfind(|revision| revision.chat.as_deref() != Some(chat)) else { return Ok(None) };
    let since = RevisionNumber(first.number).previous();
    if since > RevisionNumber::EMPTY && store.content_at(id, since).await?.text() == store.content(id).await?.text() {
        return Ok(None);
    }
    Ok(Some(since))
}
