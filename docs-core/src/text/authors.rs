//! Which revision wrote each word of a text.

use serde::{Deserialize, Serialize};

use super::diff;
use crate::strings;

/// The text from the end of the span before this one up to `end`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// A byte offset.
    pub end: usize,
    /// The revision that wrote it.
    pub revision: u32,
}

/// Turns the spans of `before` into those of `after`, which `revision` wrote. Start from no spans and an empty text.
pub fn advance(spans: &mut Vec<Span>, before: &str, after: &str, revision: u32) {
    let old = std::mem::take(spans);
    let mut next = 0;
    let mut copy = |spans: &mut Vec<Span>, from: usize, to: usize, new_start: usize| {
        let mut at = from;
        while at < to {
            next += old[next..].iter().take_while(|span| span.end <= at).count();
            let (end, revision) = old.get(next).map_or((to, revision), |span| (span.end.min(to), span.revision));
            extend(spans, new_start + end - from, revision);
            at = end;
        }
    };
    let (mut from, mut new_start) = (0, 0);
    for hunk in diff::phrases(before, after) {
        copy(spans, from, hunk.before.start, new_start);
        // Rewrapping a paragraph or converting its line breaks writes no word.
        let respaced = strings::is_blank(&after[hunk.after.clone()]);
        let writer = spans.last().filter(|_| respaced).map_or(revision, |span| span.revision);
        extend(spans, hunk.after.end, writer);
        (from, new_start) = (hunk.before.end, hunk.after.end);
    }
    copy(spans, from, before.len(), new_start);
}

fn extend(spans: &mut Vec<Span>, end: usize, revision: u32) {
    match spans.last_mut() {
        Some(last) if last.revision == revision || last.end == end => last.end = end,
        None if end == 0 => {}
        _ => spans.push(Span { end, revision }),
    }
}
