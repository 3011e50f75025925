//! A document's revisions: listing, reading, comparing, restoring and undoing them.

use super::request::{Call, Loose, number};
use super::response::{Reply, ok};
use crate::wire::{self, Diff, History, Hunk, Rev, Stretch, TrashStep};
use docs_core::text::{diff::words, offsets::Utf16};
use docs_core::{
    CoreResult, DocumentId, DocumentPath, LockedStore, Revision, RevisionNumber, block_if_large, documents, review,
};
use serde::Deserialize;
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
    let mut revisions = to_wire(call, &mut store, id, &found[..found.len().min(limit)]).await?;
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
    let rev = to_wire(call, &mut store, id, &[revision]).await?.remove(0);
    ok(&wire::Revision { rev, markdown: content.text() })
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

async fn to_wire(
    call: &Call<'_>,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    revisions: &[Revision],
) -> CoreResult<Vec<Rev>> {
    let titles = call.service.portal.titles(revisions.iter().filter_map(Revision::portal_chat)).await;
    // A step into the trash shows only in the next revision, which comes out of it.
    let renames = revisions.iter().filter(|it| it.renamed_from.is_some());
    let next: Vec<_> = renames.map(|it| RevisionNumber(it.number).next()).collect();
    let next = if next.is_empty() { Vec::new() } else { store.revisions(id, &next).await? };
    let source = |it: &Revision| it.renamed_from.as_deref().map(DocumentPath::of_store_name);
    let is_top_level = store.document(id)?.is_top_level();
    let rev = |it: &Revision| {
        let is_deleted = next.iter().any(|next| next.number == it.number + 1 && source(next) == Some(None));
        let (renamed_from, trash) = match source(it) {
            _ if is_deleted => (None, Some(TrashStep::Deleted)),
            Some(None) => (None, Some(TrashStep::Restored)),
            from => (from.flatten().map(|from| if is_top_level { from.shown() } else { &from }.to_owned()), None),
        };
        let Revision { number: revision, author, kind, at, restored_from, via, name, run, .. } = it.clone();
        let chat = it.portal_chat().map(str::to_owned);
        let (chat_title, added, removed) = (chat.as_ref().and_then(|chat| titles.get(chat)).cloned(), None, None);
        Rev {
            revision,
            author,
            kind,
            at,
            restored_from,
            renamed_from,
            chat,
            chat_title,
            added,
            removed,
            via,
            trash,
            name,
            run,
        }
    };
    Ok(revisions.iter().map(rev).collect())
}
