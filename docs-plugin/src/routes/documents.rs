//! One document: making, reading, saving, renaming and deleting it.

use super::call::Call;
use super::reply::{Reply, bytes, json, ok};
use crate::chats::chats_of;
use crate::refusal::Failure;
use crate::wire::{self, Created, Doc, Opened, Warning, WarningCode};
use docs_core::text::encoding::Encoding;
use docs_core::text::{offsets::line_of, secret};
use docs_core::{DocumentId, Event, NewDocument, Saved, Visit, Writer};
use docs_host_api::Response;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub async fn create(call: &Call) -> Reply {
    let mut fields = call.fields()?;
    let (title, markdown) = (fields.text("title")?, fields.optional_text("markdown")?.unwrap_or_default());
    let own_chat = match fields.optional_text("scope")?.as_deref() {
        None | Some("project") => None,
        Some("chat") => {
            let chat = fields.text("chat")?;
            let chats = chats_of(&call.app.host, &call.files()?.folder).await?;
            let is_here = chats.iter().any(|here| here.id == chat);
            Some(is_here.then_some(chat).ok_or_else(|| Failure::invalid("That chat does not work in this folder."))?)
        }
        Some(_) => return Err(Failure::invalid("scope has to be project or chat.")),
    };
    make(call, NewDocument::titled(&title, &markdown, Writer::User)?.owned_by(own_chat)).await
}

pub async fn upload(call: &Call) -> Reply {
    let mut fields = call.fields()?;
    let (name, markdown) = (fields.text("name")?, fields.text("markdown")?);
    let label = fields.optional_text("encoding")?;
    let encodings = [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be];
    let encoding = encodings.into_iter().find(|it| label.as_deref().is_none_or(|label| label == it.name()));
    let encoding = encoding.ok_or_else(|| Failure::invalid("encoding has to be utf-8, utf-16le or utf-16be."))?;
    make(call, NewDocument::uploaded(name, markdown, encoding)?).await
}

async fn make(call: &Call, new: NewDocument) -> Reply {
    let mut visit = call.enter().await?;
    let id = visit.create(&new).await?;
    let document = visit.document(id)?;
    Ok(json(201, &Created { doc: Doc::of(document), warning: warning(new.text()), title: document.title().into() }))
}

pub async fn read(call: &Call) -> Reply {
    let id = call.id()?;
    let mut visit = call.enter().await?;
    let content = visit.open(id).await?;
    let document = visit.document(id)?;
    let (title, markdown) = (document.title(), content.text());
    ok(&Opened { doc: Doc::of(document), title, markdown, unreviewed: document.unreviewed })
}

pub async fn download(call: &Call) -> Reply {
    const NOT_PLAIN: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let id = call.id()?;
    let mut visit = call.enter().await?;
    let content = visit.open(id).await?;
    let name = &visit.document(id)?.name;
    let plain = name.replace(|c| !matches!(c, ' '..='~') || matches!(c, '"' | '\\'), "_");
    let disposition =
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(name, NOT_PLAIN));
    let kind = format!("text/markdown; charset={}", content.encoding().name());
    let headers = [("Content-Type", &*kind), ("Cache-Control", "no-store"), ("Content-Disposition", &disposition)];
    Ok(bytes(200, &headers, content.bytes().to_vec()))
}

pub async fn save(call: &Call) -> Reply {
    let (id, mut fields) = (call.id()?, call.fields()?);
    let (markdown, base) = (fields.text("markdown")?, fields.revision("base")?);
    let mut visit = call.enter().await?;
    let saved = visit.save(id, &markdown, base).await?;
    let answer = answer(&visit, id, &saved)?;
    drop(visit);
    ok(&wire::Saved { warning: warning(&markdown), ..answer })
}

pub async fn convert(call: &Call) -> Reply {
    let id = call.id()?;
    let mut visit = call.enter().await?;
    let saved = visit.convert(id).await?;
    ok(&answer(&visit, id, &saved)?)
}

pub async fn rename(call: &Call) -> Reply {
    let (id, name) = (call.id()?, call.fields()?.text("name")?);
    let mut visit = call.enter().await?;
    let changed = visit.rename(id, &name).await?;
    ok(&answer(&visit, id, &Saved { changed, ..Saved::default() })?)
}

pub async fn delete(call: &Call) -> Reply {
    let id = call.id()?;
    call.enter().await?.delete(id).await?;
    ok(&serde_json::json!({ "deleted": true }))
}

pub async fn settings(call: &Call) -> Reply {
    let (id, on) = (call.id()?, call.fields()?.flag("suggestionsOnly")?);
    let on = on.ok_or_else(|| Failure::invalid("suggestionsOnly has to be true or false."))?;
    let mut visit = call.enter().await?;
    visit.set_suggestions_only(id, on).await?;
    ok(&Doc::of(visit.document(id)?))
}

pub async fn events(call: &Call) -> Reply {
    let id = call.id()?;
    let mut visit = call.look_at(id).await?;
    let current = visit.revision(id, visit.document(id)?.revision).await?;
    let first = Event::Revision { revision: current.number, author: current.author, at: current.at };
    call.app.streams.open_document(&call.app, call.request.stream, visit.folder, id, &first);
    Ok(Response::Stream)
}

/// What every route that writes answers.
pub fn answer<'a>(visit: &Visit, id: DocumentId, saved: &'a Saved) -> Result<wire::Saved<'a>, Failure> {
    Ok(wire::Saved {
        doc: Doc::of(visit.document(id)?),
        warning: Warning::default(),
        changed: saved.changed,
        merged: saved.merged.as_ref().map(|_| true),
        markdown: saved.merged.as_ref().map(|merged| merged.text()),
        recreated: saved.recreated.then_some(true),
        restored_from: None,
    })
}

fn warning(text: &str) -> Warning {
    let Some(found) = secret::find(text) else { return Warning::default() };
    let sentence = format!(
        "Line {} holds what looks like {}. The history keeps every revision: take it out, and have it replaced where it was issued.",
        line_of(text, found.range.start),
        found.kind
    );
    Warning { warning: Some(sentence), warning_code: Some(WarningCode::Secret) }
}
