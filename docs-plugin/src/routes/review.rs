//! Changes to review, and who wrote what.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::Failure;
use crate::wire::{self, Authors, Change, Changes, InnerChange, MergePart, Merged, Reopened, Span, Stretch};
use docs_core::text::changes::inside_move;
use docs_core::text::merge::{Merge, Unit, merge_by};
use docs_core::text::offsets::Utf16;
use docs_core::{Author, Content, Revision, RevisionNumber, SaveOutcome, Which, block_if_large, review};
use serde::Deserialize;
use std::collections::HashMap;

routes! {
    Post "/merge" TEXT merge_texts "`{base, mine, theirs}` Merges three texts and writes nothing → `Merged`",
    Get "D/changes" NONE changes "What waits for review → `Changes`",
    Post "D/changes/:change/keep" NONE keep "`?through=&like=1` Takes a change with its group off the list. `like` adds every equal replacement, and `all` is every change, through that revision → `Saved`",
    Post "D/changes/:change/revert" NONE revert "`?through=&like=1` Puts back what those changes replaced → `Saved`",
    Post "D/changes/undo" NONE reopen "Takes back the last keep or revert → `Reopened`",
    Get "D/authors" NONE authors "Who wrote which words → `Authors`",
}

async fn changes(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock_document(id).await?;
    let (revision, content, waiting) =
        (store.document(id)?.revision, store.content(id).await?, store.changes(id).await?);
    let numbers: Vec<_> = waiting.iter().map(|change| RevisionNumber(change.revision)).collect();
    let revisions = store.revisions(id, &numbers).await?;
    drop(store);
    let titles = call.service.portal.titles(revisions.iter().filter_map(Revision::portal_chat)).await;
    let offsets = Utf16::new(content.text());
    let moves = waiting.iter().filter(|change| change.kind.is_some() && !change.before.is_empty());
    let removed: HashMap<_, _> = moves.map(|change| (&change.id, &*change.before)).collect();
    let changes = waiting.iter().map(|change| {
        let inner = change.source.as_ref().and_then(|source| removed.get(source)).map(|left| {
            let (start, hunks) = (change.at.start, inside_move(left, &content.text()[change.at.clone()]));
            let inner = hunks.into_iter().map(|hunk| InnerChange {
                stretch: Stretch::of(content.text(), &offsets, start + hunk.after.start..start + hunk.after.end),
                before: &left[hunk.before],
            });
            inner.collect()
        });
        let made = revisions.binary_search_by_key(&change.revision, |it| it.number).ok().map(|at| &revisions[at]);
        let chat = made.and_then(Revision::portal_chat);
        Change {
            stretch: Stretch::of(content.text(), &offsets, change.at.clone()),
            id: &change.id,
            author: made.map_or(Author::External, |made| made.author),
            revision: change.revision,
            before: &change.before,
            name: made.and_then(|made| made.name.as_deref()),
            run: made.and_then(|made| made.run),
            chat,
            chat_title: chat.and_then(|chat| titles.get(chat)).map(String::as_str),
            group: change.group.as_deref(),
            kind: change.kind,
            source: change.source.as_deref(),
            inner,
        }
    });
    ok(&Changes { revision, changes: block_if_large(content.text().len(), || changes.collect()) })
}

async fn keep(call: &Call<'_>) -> Reply {
    let (id, which) = (call.id()?, which(call)?);
    let mut store = call.folder()?.lock().await?;
    review::keep(&mut store, id, which).await?;
    ok(&wire::Saved::of(store.document(id)?, &SaveOutcome::Unchanged)?)
}

async fn revert(call: &Call<'_>) -> Reply {
    let (id, which) = (call.id()?, which(call)?);
    let mut store = call.folder()?.lock().await?;
    let outcome = review::revert(&mut store, id, which).await?;
    ok(&wire::Saved::of(store.document(id)?, &outcome)?)
}

async fn reopen(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock_document(id).await?;
    let (outcome, reopened) = review::reopen(&mut store, id).await?;
    ok(&Reopened { saved: wire::Saved::of(store.document(id)?, &outcome)?, reopened })
}

fn which<'a>(call: &'a Call) -> Result<Which<'a>, Failure> {
    let through = || call.query_number("through", 1).map(|through| through.unwrap_or(u32::MAX));
    Ok(match call.param("change") {
        "all" => Which::Through(through()?),
        id if call.query("like") == Some("1") => Which::Like(id, through()?),
        id => Which::One(id),
    })
}

async fn authors(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let (revision, authored) = loop {
        let mut store = call.folder()?.lock_document(id).await?;
        if let Some(authored) = review::authors(&mut store, id).await? {
            break (store.document(id)?.revision, authored);
        }
    };
    let titles = call.service.portal.titles(authored.iter().filter_map(|it| it.revision.portal_chat())).await;
    let spans = authored.iter().map(|it| {
        let (Revision { author, number, at, .. }, chat) = (&*it.revision, it.revision.portal_chat());
        let chat_title = chat.and_then(|chat| titles.get(chat)).map(String::as_str);
        Span {
            start: it.start,
            end: it.end,
            author: *author,
            revision: *number,
            at,
            chat,
            chat_title,
            name: it.revision.name.as_deref(),
        }
    });
    ok(&Authors { revision, spans: spans.collect() })
}

#[derive(Deserialize)]
struct Texts {
    base: String,
    mine: String,
    theirs: String,
}

async fn merge_texts(call: &Call<'_>) -> Reply {
    let Texts { base, mine, theirs } = call.body()?;
    [&base, &mine, &theirs].into_iter().try_for_each(|text| Content::check_size(text))?;
    let parts = match block_if_large(base.len() + mine.len(), || merge_by(Unit::Sentence, &base, &mine, &theirs)) {
        Merge::Clean(text) => vec![MergePart::Settled { text }],
        Merge::Conflict(parts) => parts.into_iter().map(Into::into).collect(),
    };
    ok(&Merged { parts })
}
