//! Finding new words in the text that was deleted at their place.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Run, Span, copy, push};
use crate::strings;
use crate::text::diff::Hunk;
use crate::text::lookup;

/// How far from new words, in bytes, deleted text is looked at. A diff can put a deletion and its return a line apart.
const WINDOW: usize = 160;
/// This many words in a row are recognised without their neighbours.
const DISTINCT_WORDS: usize = 3;
/// The bytes of earlier text that are searched for one revision.
const SEARCH_BUDGET: usize = 32 << 20;

pub(super) struct Search<'a> {
    runs: &'a [Run],
    text: &'a str,
    /// Where each run is in `text`.
    starts: Vec<usize>,
    budget: usize,
}

impl<'a> Search<'a> {
    pub fn new(runs: &'a [Run], text: &'a str) -> Self {
        let starts = runs.iter().scan(0, |at, run| Some(std::mem::replace(at, *at + run.live_len()))).collect();
        Self { runs, text, starts, budget: SEARCH_BUDGET }
    }

    /// Appends the writers of the words that a hunk wrote: `revision`, unless all or some of their sentences came back.
    pub fn attribute(&mut self, spans: &mut Vec<Span>, hunk: &Hunk, after: &str, revision: u32) {
        let start = hunk.after.start;
        let mut pending = vec![hunk.after.clone()];
        while let Some(part) = pending.pop() {
            let words = strings::trimmed(after, part.clone());
            if let Some(earlier) = self.earlier_writers(&hunk.before, after, &words) {
                push(spans, words.start - part.start, earlier[0].revision);
                copy(spans, &earlier, 0..words.len(), revision);
                push(spans, part.end - words.end, earlier[earlier.len() - 1].revision);
            } else if part == hunk.after
                && let sentences @ [_, _, ..] = &strings::sentences(&after[part.clone()])[..]
            {
                pending.extend(sentences.iter().rev().map(|it| start + it.start..start + it.end));
            } else {
                push(spans, part.len(), revision);
            }
        }
    }

    /// The writers of `after[words]`, if an earlier revision had those words where `replaced` is now.
    fn earlier_writers(&mut self, replaced: &Range<usize>, after: &str, words: &Range<usize>) -> Option<Vec<Span>> {
        let window = strings::widened(self.text, replaced, WINDOW);
        let first = self.starts.partition_point(|&start| start < window.start).saturating_sub(1);
        let near = first..self.starts.partition_point(|&start| start <= window.end);
        self.budget = self.budget.checked_sub(near.len())?;
        // The revisions that wrote or deleted something here that is gone now. The text before each is a candidate.
        let edits = self.runs[near.clone()].iter().filter_map(|run| Some([run.since, run.deleted.as_ref()?.0]));
        let edits: BTreeSet<_> = edits.flatten().collect();
        let quote = &after[words.clone()];
        let is_distinct = strings::words(quote).nth(DISTINCT_WORDS - 1).is_some();
        let now = neighbours(after, words);
        // A word that replaces another may be part of a phrase, of which the rest has not come back.
        let needed = if strings::has_letters(&self.text[replaced.clone()]) { 1 } else { 2 };
        for edit in edits.into_iter().rev() {
            let (text, spans, deleted) = self.reconstruct(near.clone(), &window, edit.saturating_sub(1))?;
            let is_match = |place: &Range<usize>| {
                let mut touched = deleted.iter().filter(|it| it.start < place.end && place.start < it.end);
                let is_whole = |it: &Range<usize>| strings::trimmed(&text, it.clone()) == *place;
                let same_neighbours = neighbours(&text, place).iter().zip(&now).filter(|(a, b)| a == b).count();
                let splits = strings::splits_word(&text, place.start) || strings::splits_word(&text, place.end);
                !splits && touched.any(|it| is_distinct || is_whole(it) || same_neighbours >= needed)
            };
            if let Some(place) = lookup::places(&text, quote).take(WINDOW).find(is_match) {
                let mut found = Vec::new();
                copy(&mut found, &spans, place, edit);
                return Some(found);
            }
        }
        None
    }

    /// The text that the `near` runs had in `revision`, its spans, and its ranges that have been deleted since. Text that
    /// is still there counts only within `window`. `None` when the budget is spent.
    fn reconstruct(
        &mut self,
        near: Range<usize>,
        window: &Range<usize>,
        revision: u32,
    ) -> Option<(String, Vec<Span>, Vec<Range<usize>>)> {
        let (mut text, mut spans, mut deleted) = (String::new(), Vec::new(), Vec::<Range<usize>>::new());
        self.budget = self.budget.checked_sub(near.len() * size_of::<Run>())?;
        for (run, &start) in self.runs[near.clone()].iter().zip(&self.starts[near]).filter(|it| it.0.is_in(revision)) {
            let live = || self.text.get(start.max(window.start)..(start + run.len).min(window.end)).unwrap_or_default();
            let part = run.deleted.as_ref().map_or_else(live, |(_, text)| text);
            self.budget = self.budget.checked_sub(part.len())?;
            match deleted.last_mut() {
                _ if run.deleted.is_none() => {}
                Some(last) if last.end == text.len() => last.end += part.len(),
                _ => deleted.push(text.len()..text.len() + part.len()),
            }
            text.push_str(part);
            push(&mut spans, part.len(), run.by);
        }
        Some((text, spans, deleted))
    }
}

/// The words before and after `range`.
fn neighbours<'a>(text: &'a str, range: &Range<usize>) -> [Option<&'a str>; 2] {
    let near = strings::widened(text, range, WINDOW / 2);
    let (head, tail) = (&text[near.start..range.start], &text[range.end..near.end]);
    [strings::words(head).last().map(|word| &head[word]), strings::words(tail).next().map(|word| &tail[word])]
}
