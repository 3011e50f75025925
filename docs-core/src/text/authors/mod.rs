//! Which revision wrote each word of a text. Deleted text is remembered, so that words that come back keep their writer.

mod search;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::search::Search;
use super::diff::{self, Hunk};
use super::format;
pub use crate::deprecated::authors::*;
use crate::strings;

/// How many bytes of deleted text are remembered, and in how many runs. The oldest deletions are forgotten first.
const MAX_DELETED_BYTES: usize = 1 << 20;
const MAX_DELETED_RUNS: usize = 50_000;

/// The text from the end of the span before this one up to `end`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// A byte offset.
    pub end: usize,
    /// The revision that wrote it.
    pub revision: u32,
}

/// The writers of a text and of what was deleted from it. Start from the default and an empty text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Authorship {
    /// In document order, with deleted runs where they stood.
    runs: Vec<Run>,
    /// Revisions before this one cannot be reconstructed, because some of their text was forgotten.
    oldest: u32,
}

/// Text that has one writer, and was in the document for one range of revisions.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run {
    len: usize,
    /// The revision that first wrote it. `since` is later if it came back.
    by: u32,
    since: u32,
    /// The revision that deleted it, and its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deleted: Option<(u32, String)>,
}

impl Run {
    fn is_in(&self, revision: u32) -> bool {
        self.since <= revision && self.deleted.as_ref().is_none_or(|(deleted, _)| revision < *deleted)
    }

    fn live_len(&self) -> usize {
        if self.deleted.is_some() { 0 } else { self.len }
    }
}

impl Authorship {
    pub(crate) fn of(spans: &[Span]) -> Self {
        let mut start = 0;
        let run = |span: &Span| {
            let len = span.end.saturating_sub(std::mem::replace(&mut start, span.end));
            Run { len, by: span.revision, since: span.revision, deleted: None }
        };
        Self { runs: spans.iter().map(run).collect(), oldest: 0 }
    }

    /// The spans that tile the latest text.
    pub fn spans(&self) -> Vec<Span> {
        spans_of(self.runs.iter().filter(|run| run.deleted.is_none()))
    }

    /// Goes on from `before`, the latest text, to `after`, which `revision` wrote. `same_as` is an earlier revision that
    /// had exactly that text, if there is one: then all its writers are restored.
    pub fn advance(&mut self, before: &str, after: &str, revision: u32, same_as: Option<u32>) {
        let diff::Moved { hunks, moves, .. } = diff::with_moves(before, after);
        let hunks = phrases(before, after, &hunks);
        let earlier = same_as.filter(|&same| same >= self.oldest);
        let earlier = earlier.map(|same| spans_of(self.runs.iter().filter(|run| run.is_in(same))));
        let restored = earlier.filter(|spans| spans.last().is_some_and(|span| span.end == after.len()));
        let writers = restored.unwrap_or_else(|| {
            let mut search = Search::new(&self.runs, before);
            let (old, attribute) =
                (self.spans(), |spans: &mut _, hunk: &_| search.attribute(spans, hunk, after, revision));
            let writers = map_spans(&old, 0..before.len(), after, &hunks, revision, attribute);
            with_moves(&writers, &old, [before, after], moves, revision)
        });
        self.record(before, &hunks.into_iter().map(|it| it.0).collect::<Vec<_>>(), &writers, revision);
        self.forget_oldest();
    }

    /// Applies the hunks to the runs, and gives the new text its `writers`.
    fn record(&mut self, before: &str, hunks: &[Hunk], writers: &[Span], revision: u32) {
        let mut old = std::mem::take(&mut self.runs).into_iter().peekable();
        let (mut old_at, mut new_at) = (0, 0);
        let end = writers.last().map_or(0, |span| span.end);
        for hunk in hunks.iter().chain([&Hunk { before: before.len()..before.len(), after: end..end }]) {
            while let Some(run) = old.peek_mut().filter(|run| run.deleted.is_some() || old_at < hunk.before.end) {
                if run.deleted.is_some() || run.len == 0 {
                    self.runs.extend(old.next());
                    continue;
                }
                let stays = old_at < hunk.before.start;
                let writer = span_at(writers, new_at).filter(|_| stays);
                let most =
                    writer.map_or(hunk.before.end - old_at, |span| (span.end - new_at).min(hunk.before.start - old_at));
                let mut part = Run { len: run.len.min(most), ..run.clone() };
                run.len -= part.len;
                old.next_if(|run| run.len == 0);
                let (len, new_writer) = (part.len, writer.map(|span| span.revision).filter(|&by| by != part.by));
                // Text that only changes its writer counts as deleted and written again.
                if !stays || new_writer.is_some() {
                    part.deleted = Some((revision, before.get(old_at..old_at + len).unwrap_or_default().to_owned()));
                }
                self.runs.push(part);
                self.runs.extend(new_writer.map(|by| Run { len, by, since: revision, deleted: None }));
                (old_at, new_at) = (old_at + len, new_at + if stays { len } else { 0 });
            }
            while let Some(span) = span_at(writers, new_at).filter(|_| new_at < hunk.after.end) {
                let len = span.end.min(hunk.after.end) - new_at;
                self.runs.push(Run { len, by: span.revision, since: revision, deleted: None });
                new_at += len;
            }
        }
    }

    fn forget_oldest(&mut self) {
        let deleted = self.runs.iter().filter_map(|run| Some((run.deleted.as_ref()?.0, run.len)));
        let (count, bytes) = deleted.clone().fold((0, 0), |(count, bytes), run| (count + 1, bytes + run.1));
        if count <= MAX_DELETED_RUNS && bytes <= MAX_DELETED_BYTES {
            return;
        }
        let mut deleted: Vec<_> = deleted.collect();
        deleted.sort_unstable();
        // The latest deletion is kept whatever its size.
        let (latest, mut bytes) = (deleted[count - 1].0, 0);
        let too_much = deleted.iter().rev().enumerate().find(|(newer, run)| {
            bytes += run.1;
            run.0 < latest && (*newer >= MAX_DELETED_RUNS || bytes > MAX_DELETED_BYTES)
        });
        self.oldest = too_much.map_or(self.oldest, |(_, run)| run.0);
        self.runs.retain(|run| run.deleted.as_ref().is_none_or(|(deleted, _)| *deleted > self.oldest));
    }
}

/// The hunks joined into phrases, each with whether it writes words. Formatting writes none.
fn phrases(before: &str, after: &str, hunks: &[Hunk]) -> Vec<(Hunk, bool)> {
    let writes = |hunk: &Hunk| !strings::is_blank(&after[hunk.after.clone()]);
    // Typing leaves one hunk, and has no need of the parser.
    let hunks = match hunks {
        [only] if only.before.is_empty() && !after[only.after.clone()].contains('\\') => vec![(only.clone(), false)],
        _ => format::separate(before, after, hunks),
    };
    let joined = hunks.chunk_by(|one, next| !one.1 && !next.1).flat_map(|run| {
        let phrases = diff::join_phrases(before, after, run.iter().map(|it| it.0.clone()).collect());
        phrases.into_iter().map(|hunk| (!run[0].1 && writes(&hunk), hunk))
    });
    joined.map(|(writes, hunk)| (hunk, writes)).collect()
}

/// The spans that a range of the `old` ones has after the hunks. `attribute` appends those of new words.
fn map_spans(
    old: &[Span],
    Range { start: mut from, end }: Range<usize>,
    after: &str,
    hunks: &[(Hunk, bool)],
    revision: u32,
    mut attribute: impl FnMut(&mut Vec<Span>, &Hunk),
) -> Vec<Span> {
    let (mut spans, start) = (Vec::new(), from);
    for (hunk, writes) in hunks {
        copy(&mut spans, old, from..start + hunk.before.start, revision);
        if *writes {
            attribute(&mut spans, hunk);
        } else {
            // White space goes with the word before it, and a mark with what it replaces.
            let is_space = strings::is_blank(&after[hunk.after.clone()]);
            let writer = spans.last().filter(|_| is_space).or(span_at(old, start + hunk.before.start)).or(spans.last());
            let writer = writer.map_or(revision, |span| span.revision);
            push(&mut spans, hunk.after.len(), writer);
        }
        from = start + hunk.before.end;
    }
    copy(&mut spans, old, from..end, revision);
    spans
}

/// `writers`, with each moved block given the writers that it had in the `old` spans.
fn with_moves(
    writers: &[Span],
    old: &[Span],
    [before, after]: [&str; 2],
    mut moves: Vec<Hunk>,
    revision: u32,
) -> Vec<Span> {
    moves.sort_unstable_by_key(|it| it.after.start);
    let (mut spans, mut from) = (Vec::new(), 0);
    for Hunk { before: source, after: target } in moves {
        let words = from + after[from..target.start].trim_end().len();
        copy(&mut spans, writers, from..words, revision);
        let (left, arrived) = (&before[source.clone()], &after[target.clone()]);
        let hunks = phrases(left, arrived, &diff::exact(left, arrived));
        let moved =
            map_spans(old, source, arrived, &hunks, revision, |spans, hunk| push(spans, hunk.after.len(), revision));
        // The blank lines around it are nobody's words.
        let rest = &after[target.end..];
        from = target.end + rest[..rest.len() - rest.trim_start().len()].rfind(strings::BREAKS).map_or(0, |at| at + 1);
        let above = spans.last().or(moved.first()).map_or(revision, |span| span.revision);
        push(&mut spans, target.start - words, above);
        copy(&mut spans, &moved, 0..target.len(), revision);
        push(&mut spans, from - target.end, moved.last().map_or(revision, |span| span.revision));
    }
    copy(&mut spans, writers, from..after.len(), revision);
    spans
}

fn spans_of<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<Span> {
    let mut spans = Vec::new();
    runs.for_each(|run| push(&mut spans, run.len, run.by));
    spans
}

fn span_at(spans: &[Span], at: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= at))
}

/// Appends a range of the `from` spans. What they do not cover goes to `revision`.
fn copy(spans: &mut Vec<Span>, from: &[Span], Range { mut start, end }: Range<usize>, revision: u32) {
    while start < end {
        let (stop, revision) = span_at(from, start).map_or((end, revision), |span| (span.end.min(end), span.revision));
        push(spans, stop - start, revision);
        start = stop;
    }
}

fn push(spans: &mut Vec<Span>, len: usize, revision: u32) {
    match spans.last_mut() {
        _ if len == 0 => {}
        Some(last) if last.revision == revision => last.end += len,
        last => {
            let end = last.map_or(0, |last| last.end) + len;
            spans.push(Span { end, revision });
        }
    }
}
