//! What changed in a document since a revision, as it is put to the agent.

use crate::service::wording::{ITEMS_UNITS, LINE_ENDS, count, quoted, shortened, with_context};
use docs_core::text::diff;
use docs_core::text::offsets::line_of;
use docs_core::{Author, CoreResult, DocumentId, Kind, LockedStore, Revision, RevisionNumber, block_if_large};
use std::fmt::Write;
use std::ops::Range;

/// What is shown on each side of a change, in UTF-16 units.
const AROUND_CHANGE: usize = 60;

pub struct Changes {
    pub text: String,
    /// Nothing was left out.
    pub is_whole: bool,
}

/// What changed in a document after revision `since`, and by whom, in about `budget` bytes.
pub async fn changes(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    since: RevisionNumber,
    budget: usize,
) -> CoreResult<Changes> {
    let (before, after) = (store.content_at(id, since).await?, store.content(id).await?);
    let mut authors: Vec<_> = later_revisions(store, id, since).await?.iter().map(|it| it.author).map(who).collect();
    authors.sort_unstable();
    authors.dedup();
    let (before, after) = (before.text(), after.text());
    if before == after {
        return Ok(Changes { text: format!("The text has not changed since revision {since}."), is_whole: true });
    }
    let mut text = format!("Changed since revision {since}, by {}:\n", authors.join(" and "));
    let is_whole = block_if_large(before.len() + after.len(), || {
        let converted = diff::with_converted_breaks(before, after);
        text.extend(converted.is_some().then_some("The line breaks were converted.\n"));
        write_differences(&mut text, converted.as_deref().unwrap_or(before), after, budget)
    });
    Ok(Changes { text, is_whole })
}

/// The revisions after `since` that changed the text, newest first.
pub async fn later_revisions(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    since: RevisionNumber,
) -> CoreResult<Vec<Revision>> {
    let later = store.document(id)?.revision.saturating_sub(since.0);
    let mut revisions = Vec::new();
    for revision in store.history(id, RevisionNumber(u32::MAX), later as usize).await? {
        // A move changes the text where it repairs the document's own links.
        let before = RevisionNumber(revision.number).previous();
        if revision.kind != Kind::Rename
            || store.content_of(&revision).await?.text() != store.content_at(id, before).await?.text()
        {
            revisions.push(revision);
        }
    }
    Ok(revisions)
}

fn who(author: Author) -> &'static str {
    match author {
        Author::User => "the person",
        Author::Agent => "an agent",
        Author::External => "something outside the portal",
    }
}

/// How many units of `text` fit in `room` once each of its lines is quoted.
fn quotable(text: &str, room: usize) -> usize {
    let (mut units, mut quoted) = (0, 0);
    for c in text.chars() {
        quoted += c.len_utf16() + if LINE_ENDS.contains(&c) { "> ".len() } else { 0 };
        if quoted > room {
            break;
        }
        units += c.len_utf16();
    }
    units
}

/// Gives whether all of them fitted.
fn write_differences(out: &mut String, before: &str, after: &str, budget: usize) -> bool {
    let hunks = diff::words(before, after);
    let is_near = |a: &diff::Hunk, b: &diff::Hunk| {
        let between = &after[a.after.end..b.after.start];
        between.len() < 2 * AROUND_CHANGE && !between.contains('\n')
    };
    let places: Vec<_> = hunks.chunk_by(is_near).collect();
    let mut is_whole = true;
    for (done, place) in places.iter().enumerate() {
        let (first, last) = (&place[0], &place[place.len() - 1]);
        let (line, written) = (line_of(after, first.after.start), out.len());
        let show = |text: &str, at: Range<usize>| {
            let start = text[..at.start].rfind('\n').map_or(0, |newline| newline + 1);
            let end = text[at.end..].find('\n').map_or(text.len(), |newline| at.end + newline);
            with_context(text, at, start..end, AROUND_CHANGE).trim_end().to_owned()
        };
        let (was, now) =
            (show(before, first.before.start..last.before.end), show(after, first.after.start..last.after.end));
        let shown = shortened(&now, quotable(&now, budget / 2));
        let _ = write!(
            out,
            "Line {line} was:\n{}and is now:\n{}",
            quoted(&shortened(&was, quotable(&was, budget / 2))),
            quoted(&shown)
        );
        if shown != now {
            is_whole = false;
            let (from, to) =
                (line + line_of(&shown, shown.len()) - 1, line_of(after, after[..last.after.end].trim_end().len()));
            let _ = writeln!(out, "[Cut short. The rest is in lines {from}-{to}]");
        }
        if done > 0 && (written > budget || out.len() > ITEMS_UNITS) {
            out.truncate(written);
            let _ = write!(out, "[and {} not shown, from line {line} on]", count(places.len() - done, "more change"));
            return false;
        }
    }
    is_whole
}
