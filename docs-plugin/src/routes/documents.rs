//! One document: making, reading, saving, renaming and deleting it.

use super::request::{Call, Loose};
use super::response::{Reply, attachment, json, ok};
use crate::service::{Failure, saves};
use crate::wire::{self, Created, Doc, Opened, Warning, WarningCode};
use base64::prelude::{BASE64_STANDARD, Engine};
use docs_core::text::encoding::Encoding;
use docs_core::text::{offsets::line_of, secret};
use docs_core::{DocumentPath, Event, NewDocument, SaveOutcome, Scope, Writer, documents};
use docs_host_api::Response;
use serde::Deserialize;
use std::sync::{Arc, OnceLock};

routes! {
    Post "/folders/:folder/documents" TEXT create "`{title, markdown?, path?, scope?, chat?}` `path` names the file exactly, and includes it → 201 `Created`",
    Post "/folders/:folder/documents/upload" TEXT upload
        "`{name, markdown, encoding?}` or `{name, base64}` Keeps the file as it is. `encoding` is `utf-16le` or `utf-16be` → 201 `Created`",
    Get "D" NONE read "The text and its revision → `Opened`",
    Put "D" TEXT save "`{markdown, base, recreate?}` Saves, merged with later revisions. A clash is 409. A file that is gone is made again, unless `recreate` is false → `Saved`",
    Delete "D" NONE delete "Removes the file, and puts the document into the trash → `{deleted}`",
    Get "D/download" NONE download "The file's bytes, as an attachment",
    Get "D/events" NONE events "`?list=1` A stream: `revision` (first, and for each), `threads`, `changes`, `settings`, `file` (gone, or back), `deleted`. With `list`, also `documents`",
    Post "D/rename" FIELDS rename "`{name}` A revision with another file name → `Saved`",
    Post "D/convert" NONE convert "A revision with the same text in UTF-8 → `Saved`",
    Put "D/settings" FIELDS settings "`{suggestionsOnly}` → `Doc`",
    Post "D/share" NONE share "Makes a chat's own document the project's → `Doc`",
}

#[derive(Deserialize)]
struct Create {
    title: String,
    markdown: Option<String>,
    path: Option<String>,
    scope: Option<Scope>,
    chat: Loose,
}

async fn create(call: &Call<'_>) -> Reply {
    let Create { title, markdown, path, scope, chat } = call.body()?;
    let chat = chat.text().filter(|_| scope == Some(Scope::Chat));
    if scope == Some(Scope::Chat) {
        let chats = call.service.chats_in(call.folder()?).await?;
        if !chats.iter().any(|here| Some(&here.id) == chat.as_ref()) {
            return Err(Failure::invalid("chat has to name a chat that works in this folder."));
        }
    }
    let path = path.as_deref().map(DocumentPath::of_document).transpose()?;
    add(call, NewDocument::from_title(&title, &markdown.unwrap_or_default(), Writer::User)?.owned_by(chat).at(path))
        .await
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    markdown: Option<String>,
    encoding: Option<String>,
    base64: Option<String>,
}

async fn upload(call: &Call<'_>) -> Reply {
    let Upload { name, markdown, encoding: label, base64 } = call.body()?;
    let Some(markdown) = markdown else {
        let bytes = base64.and_then(|bytes| BASE64_STANDARD.decode(bytes).ok());
        let bytes =
            bytes.ok_or_else(|| Failure::invalid("Give the text as markdown, or the file's bytes as base64."))?;
        return add(call, NewDocument::from_bytes(name, bytes)?).await;
    };
    let encodings = [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be];
    let encoding = encodings.into_iter().find(|it| label.as_deref().is_none_or(|label| label == it.name()));
    let encoding = encoding.ok_or_else(|| Failure::invalid("encoding has to be utf-8, utf-16le or utf-16be."))?;
    add(call, NewDocument::from_upload(name, markdown, encoding)?).await
}

async fn add(call: &Call<'_>, new: NewDocument) -> Reply {
    let mut store = call.folder()?.lock().await?;
    let id = documents::create(&mut store, &new).await?;
    let document = store.document(id)?;
    Ok(json(201, &Created { doc: Doc::of(document), warning: warning(new.text()), title: document.title().into() }))
}

async fn read(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    let content = documents::open(&mut store, id).await?;
    let document = store.document(id)?;
    let (title, markdown) = (document.title(), content.text());
    ok(&Opened { doc: Doc::of(document), title, markdown, unreviewed: document.unreviewed })
}

async fn download(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    let content = documents::open(&mut store, id).await?;
    let path = store.document(id)?.path();
    let kind = format!("text/markdown; charset={}", content.encoding().name());
    Ok(attachment(path.file_name(), &kind, content.bytes().to_vec()))
}

#[derive(Deserialize)]
struct Save {
    markdown: String,
    base: Loose,
    recreate: Option<bool>,
}

async fn save(call: &Call<'_>) -> Reply {
    let (id, Save { markdown, base, recreate }) = (call.id()?, call.body()?);
    let (base, recreates) = (base.revision("base")?, recreate != Some(false));
    let save = Arc::new(saves::Save { id, text: markdown, base, recreates, done: OnceLock::new() });
    let (document, outcome) = saves::save(call.service, call.folder()?, &save).await?;
    ok(&wire::Saved { warning: warning(&save.text), ..wire::Saved::of(&document, &outcome)? })
}

async fn convert(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    let outcome = documents::convert(&mut store, id).await?;
    ok(&wire::Saved::of(store.document(id)?, &outcome)?)
}

#[derive(Deserialize)]
struct Rename {
    name: String,
}

async fn rename(call: &Call<'_>) -> Reply {
    let (id, Rename { name }) = (call.id()?, call.body()?);
    let mut store = call.folder()?.lock().await?;
    let changed = documents::rename(&mut store, id, &name).await?;
    let outcome = if changed { SaveOutcome::Saved } else { SaveOutcome::Unchanged };
    ok(&wire::Saved::of(store.document(id)?, &outcome)?)
}

async fn delete(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    documents::delete(&mut call.folder()?.lock().await?, id).await?;
    ok(&serde_json::json!({ "deleted": true }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    suggestions_only: bool,
}

async fn settings(call: &Call<'_>) -> Reply {
    let (id, Settings { suggestions_only }) = (call.id()?, call.body()?);
    let mut store = call.folder()?.lock().await?;
    documents::set_suggestions_only(&mut store, id, suggestions_only).await?;
    ok(&Doc::of(store.document(id)?))
}

async fn share(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    documents::share(&mut store, id).await?;
    ok(&Doc::of(store.document(id)?))
}

async fn events(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock_document(id).await?;
    let current = store.revision(id, store.document(id)?.head()).await?;
    let first = Event::Revision { revision: current.number, author: current.author, at: current.at };
    call.service.streams.open_document(call.request.stream, &call.folder()?.core, id, &first);
    call.service.streams.publish_file(&store.folder.path, id, store.document(id)?.file().is_some());
    if call.query("list") == Some("1") {
        call.service.streams.add_list(call.request.stream);
    }
    Ok(Response::Stream)
}

pub(super) fn warning(text: &str) -> Warning {
    let Some(found) = secret::find(text) else { return Warning::default() };
    let sentence = format!(
        "Line {} holds what looks like {}. The history keeps every revision: take it out, and have it replaced where it was issued.",
        line_of(text, found.range.start),
        found.kind
    );
    Warning { warning: Some(sentence), warning_code: Some(WarningCode::Secret) }
}
