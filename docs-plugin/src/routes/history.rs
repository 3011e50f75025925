//! A document's revisions: listing, reading, comparing, restoring and undoing them.

use super::request::{Call, Loose, number};
use super::response::{Reply, ok};
use crate::wire::{self, Diff, History, Hunk, Rev, Stretch};
use docs_core::text::{diff::words, offsets::Utf16};
use docs_core::{Revision, RevisionNumber, block_if_large, documents, review};
use serde::Deserialize;
use std::collections::HashMap;
use std::time::{Duration, Instant};

routes! {
    Get "D/history" NONE list "`?before=&limit=&sizes=1` Newest first; 200 by default, 500 at most → `History`",
    Get "D/revisions/:n" NONE revision "One revision's text → `Revision`",
    Post "D/restore" TEXT restore "`{revision, base?}` That text as a new revision → `Saved`",
    Post "D/undo" FIELDS undo "`{revision, through?}` Takes back a revision or a run, keeps later ones → `Saved`",
    Get "D/diff" NONE diff "`?from=&to=` The words that differ; 0 is the empty text → `Diff`",
}

const PAGE: u32 = 200;
const LARGEST_PAGE: u32 = 500;
/// The store is locked while sizes are worked out. Those not reached in this time are left out.
const TIME_FOR_SIZES: Duration = Duration::from_millis(1500);

async fn list(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let before = call.query_number("before", 1)?.unwrap_or(u32::MAX);
    let limit = call.query_number("limit", 1)?.unwrap_or(PAGE).min(LARGEST_PAGE) as usize;
    let mut store = call.folder()?.lock_document(id).await?;
    let found = store.history(id, RevisionNumber(before), limit + 1).await?;
    let more = found.len() > limit;
    let titles = call.service.portal.titles(found.iter().filter_map(|it| it.chat.as_deref())).await;
    let mut revisions: Vec<_> = found.into_iter().take(limit).map(|revision| rev(revision, &titles)).collect();
    if call.query("sizes") == Some("1") {
        let began = Instant::now();
        for rev in revisions.iter_mut().take_while(|_| began.elapsed() < TIME_FOR_SIZES) {
            let size = documents::size(&mut store, id, RevisionNumber(rev.revision)).await?;
            (rev.added, rev.removed) = (Some(size.added), Some(size.removed));
        }
    }
    ok(&History { revision: store.document(id)?.revision, revisions, more })
}

async fn revision(call: &Call<'_>) -> Reply {
    let (id, number) = (call.id()?, number("The revision", call.param("n"), 1)?);
    let mut store = call.folder()?.lock_document(id).await?;
    let revision = store.revision(id, RevisionNumber(number)).await?;
    let content = store.content_of(&revision).await?;
    let titles = call.service.portal.titles(revision.chat.as_deref()).await;
    ok(&wire::Revision { rev: rev(revision, &titles), markdown: content.text() })
}

#[derive(Deserialize)]
struct Restore {
    revision: Loose,
    base: Loose,
}

async fn restore(call: &Call<'_>) -> Reply {
    let (id, Restore { revision, base }) = (call.id()?, call.body()?);
    let (revision, base) = (revision.revision("revision")?, base.optional_revision("base")?);
    let mut store = call.folder()?.lock().await?;
    let outcome = documents::restore(&mut store, id, revision, base).await?;
    let saved = wire::Saved::of(store.document(id)?, &outcome)?;
    ok(&wire::Saved { restored_from: saved.changed.then_some(revision.0), ..saved })
}

#[derive(Deserialize)]
struct Undo {
    revision: Loose,
    through: Loose,
}

async fn undo(call: &Call<'_>) -> Reply {
    let (id, Undo { revision, through }) = (call.id()?, call.body()?);
    let revision = revision.revision("revision")?;
    let through = through.optional_revision("through")?.unwrap_or(revision);
    let mut store = call.folder()?.lock().await?;
    let outcome = review::undo(&mut store, id, revision.min(through), revision.max(through)).await?;
    ok(&wire::Saved::of(store.document(id)?, &outcome)?)
}

async fn diff(call: &Call<'_>) -> Reply {
    let (id, from, to) = (call.id()?, call.query_number("from", 0)?, call.query_number("to", 0)?);
    let mut store = call.folder()?.lock_document(id).await?;
    let to = to.unwrap_or(store.document(id)?.revision);
    let from = from.unwrap_or(to.saturating_sub(1));
    let before = store.content_at(id, RevisionNumber(from)).await?;
    let after = store.content_at(id, RevisionNumber(to)).await?;
    drop(store);
    let (before, after) = (before.text(), after.text());
    block_if_large(before.len() + after.len(), || {
        let (old, new) = (Utf16::new(before), Utf16::new(after));
        let hunks = (words(before, after).into_iter()).map(|hunk| Hunk {
            before: Stretch::of(before, &old, hunk.before),
            after: Stretch::of(after, &new, hunk.after),
        });
        ok(&Diff { from, to, hunks: hunks.collect() })
    })
}

fn rev(revision: Revision, titles: &HashMap<String, String>) -> Rev {
    let Revision { number, author, kind, at, restored_from, renamed_from, chat, via, .. } = revision;
    let chat_title = chat.as_ref().and_then(|chat| titles.get(chat)).cloned();
    let (revision, added, removed) = (number, None, None);
    Rev { revision, author, kind, at, restored_from, renamed_from, chat, chat_title, added, removed, via }
}
