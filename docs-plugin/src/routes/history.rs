//! A document's revisions: listing, reading, comparing, restoring and undoing them.

use super::call::{Call, number};
use super::documents::answer;
use super::reply::{Reply, ok};
use crate::chats::titles;
use crate::wire::{self, Diff, History, Hunk, Rev, Stretch};
use docs_core::text::{diff::words, offsets::Utf16};
use docs_core::weighty;
use std::ops::Range;
use std::time::{Duration, Instant};

const PAGE: u32 = 200;
const LARGEST_PAGE: u32 = 500;
/// The folder is held while sizes are worked out. Those not reached in this time are left out.
const TIME_FOR_SIZES: Duration = Duration::from_millis(1500);

pub async fn list(call: &Call) -> Reply {
    let id = call.id()?;
    let before = call.query_number("before", 1)?.unwrap_or(u32::MAX);
    let limit = call.query_number("limit", 1)?.unwrap_or(PAGE).min(LARGEST_PAGE) as usize;
    let mut visit = call.look_at(id).await?;
    let found = visit.history(id, before, limit + 1).await?;
    let more = found.len() > limit;
    let titles = titles(&call.app.host, found.iter().filter_map(|it| it.chat.as_deref()).collect()).await;
    let mut revisions: Vec<_> = found.into_iter().take(limit).map(|revision| Rev::of(revision, &titles)).collect();
    if call.query("sizes") == Some("1") {
        let began = Instant::now();
        for rev in revisions.iter_mut().take_while(|_| began.elapsed() < TIME_FOR_SIZES) {
            let size = visit.size(id, rev.revision).await?;
            (rev.added, rev.removed) = (Some(size.added), Some(size.removed));
        }
    }
    ok(&History { revision: visit.document(id)?.revision, revisions, more })
}

pub async fn revision(call: &Call) -> Reply {
    let (id, number) = (call.id()?, number("The revision", call.param("n"), 1)?);
    let mut visit = call.look_at(id).await?;
    let revision = visit.revision(id, number).await?;
    let content = visit.content_of(&revision).await?;
    let titles = titles(&call.app.host, revision.chat.as_deref().into_iter().collect()).await;
    ok(&wire::Revision { rev: Rev::of(revision, &titles), markdown: content.text() })
}

pub async fn restore(call: &Call) -> Reply {
    let (id, mut fields) = (call.id()?, call.fields()?);
    let (revision, base) = (fields.revision("revision")?, fields.optional_number("base", 1)?);
    let mut visit = call.enter().await?;
    let saved = visit.restore(id, revision, base).await?;
    ok(&wire::Saved { restored_from: saved.changed.then_some(revision), ..answer(&visit, id, &saved)? })
}

pub async fn undo(call: &Call) -> Reply {
    let (id, mut fields) = (call.id()?, call.fields()?);
    let revision = fields.revision("revision")?;
    let through = fields.optional_number("through", 1)?.unwrap_or(revision);
    let mut visit = call.enter().await?;
    let saved = visit.undo(id, revision.min(through), revision.max(through)).await?;
    ok(&answer(&visit, id, &saved)?)
}

pub async fn diff(call: &Call) -> Reply {
    let (id, from, to) = (call.id()?, call.query_number("from", 0)?, call.query_number("to", 0)?);
    let mut visit = call.look_at(id).await?;
    let to = to.unwrap_or(visit.document(id)?.revision);
    let from = from.unwrap_or(to.saturating_sub(1));
    let (before, after) = (visit.content_at(id, from).await?, visit.content_at(id, to).await?);
    drop(visit);
    let (before, after) = (before.text(), after.text());
    weighty(before.len() + after.len(), || {
        let (old, new) = (Utf16::new(before), Utf16::new(after));
        let hunks = (words(before, after).into_iter())
            .map(|hunk| Hunk { before: stretch(before, &old, hunk.before), after: stretch(after, &new, hunk.after) });
        ok(&Diff { from, to, hunks: hunks.collect() })
    })
}

pub fn stretch<'a>(text: &'a str, offsets: &Utf16, at: Range<usize>) -> Stretch<'a> {
    Stretch { start: offsets.to_utf16(at.start), end: offsets.to_utf16(at.end), text: &text[at] }
}
