//! Carrying a passage through the diff of one step, and judging whether what it lands on is still the passage.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;

use super::respelling;
use crate::text::diff::{self, Hunk};
use crate::text::layout::{self, common_end, common_start, has_letters, is_blank, letters};
use crate::text::{lookup, title};

/// Words with this many letters and digits, if they stand once, are the same words wherever they stand.
pub const SENTENCE_LETTERS: usize = 30;
/// A phrase with this many, if it stands once, is still itself when its sentence is rewritten around it.
const PHRASE_LETTERS: usize = 10;
/// How far from a passage, in bytes, its sentence, paragraph and heading are looked at.
pub const REACH: usize = 2000;
/// The bytes that the searches of one step may read together: 1000 passages in 1 MB, once each.
const SEARCH_BYTES: usize = 1 << 30;

/// The change from one text to the next.
pub struct Step<'a> {
    pub before: &'a str,
    pub after: &'a str,
    hunks: Vec<Hunk>,
    /// The hunks that change more than white space.
    edits: Vec<Hunk>,
    /// The edits that make other words of a passage: not a corrected typo, and no part of a replace-all.
    rewrites: Vec<Hunk>,
    /// Runs of equal lines in `before` of which some were removed; nothing tells which.
    thinned: Vec<Range<usize>>,
    search_left: Cell<usize>,
}

/// How many of a stretch's letters and digits the step left in place.
#[derive(Clone, Copy)]
struct Kept {
    letters: usize,
    of: usize,
}

impl Kept {
    fn without(self, part: Kept) -> Kept {
        Kept { letters: self.letters.saturating_sub(part.letters), of: self.of.saturating_sub(part.of) }
    }

    fn is_most(self) -> bool {
        self.of > 0 && self.letters * 2 >= self.of
    }

    fn is_next_to_nothing(self) -> bool {
        self.letters * 4 < self.of
    }
}

impl<'a> Step<'a> {
    /// What comparing one place's context costs, in bytes of searching.
    pub const LIKENESS_COST: usize = 2000;

    pub fn new(before: &'a str, after: &'a str) -> Self {
        let hunks = diff::exact(before, after);
        let is_edit = |hunk: &&Hunk| !is_blank(&before[hunk.before.clone()]) || !is_blank(&after[hunk.after.clone()]);
        let edits: Vec<_> = hunks.iter().filter(is_edit).cloned().collect();
        let rewrites = respelling::without(&edits, before, after);
        let thinned = (0..hunks.len()).filter_map(|index| thinned_run(before, &hunks, index)).collect();
        Self { before, after, hunks, edits, rewrites, thinned, search_left: Cell::new(SEARCH_BYTES) }
    }

    /// Where the passage that was at `at` is now.
    pub fn follow(&self, at: &Range<usize>) -> Option<Range<usize>> {
        let run = self.thinned.partition_point(|run| run.end < at.end);
        if self.thinned.get(run).is_some_and(|run| run.start <= at.start) {
            return None;
        }
        if !self.is_edited(&(at.start.saturating_sub(REACH)..at.end + REACH)) {
            return self.carry(at);
        }
        let near = layout::widened(self.before, at, REACH);
        let inner = at.start - near.start..at.end - near.start;
        let paragraph = title::paragraph_around(&self.before[near.clone()], inner);
        let paragraph = near.start + paragraph.start..near.start + paragraph.end;
        let sentence = sentence_around(self.before, at, &paragraph);
        if let Some(moved) = self.moved(at, &sentence) {
            return Some(moved);
        }
        if !self.is_edited(&paragraph) {
            return self.carry(at);
        }
        // A respelling counts as kept in the passage or around it, but not in both: something has to have stayed.
        let (exact, own) = (self.kept(at, &self.edits), self.kept(at, &self.rewrites));
        let (edits, part) = if exact.is_most() { (&self.rewrites, own) } else { (&self.edits, exact) };
        let beside = |whole| self.kept(whole, edits).without(part);
        let in_sentence = beside(&sentence);
        let around = if in_sentence.of > 0 { in_sentence } else { beside(&paragraph) };
        let holds = if own.is_next_to_nothing() {
            around.is_most()
        } else if around.is_next_to_nothing() {
            // In a sentence written anew, a word or two in common are chance.
            in_sentence.of == 0 || own.letters >= SENTENCE_LETTERS || (own.is_most() && self.is_phrase(at))
        } else {
            true
        };
        holds.then(|| self.carry(at)).flatten()
    }

    /// The passage's place inside its section, lines or sentence, if those were moved whole.
    fn moved(&self, at: &Range<usize>, sentence: &Range<usize>) -> Option<Range<usize>> {
        let lines = Self::lines_near(self.before, at);
        let is_long =
            |stretch: &Range<usize>| letters(&self.before[stretch.clone()]).nth(SENTENCE_LETTERS - 1).is_some();
        let section = self
            .heading_above(lines.start)
            .filter(|heading| self.removed(heading))
            .map(|heading| heading.start..lines.end);
        let own = [lines, sentence.clone(), at.clone()]
            .into_iter()
            .filter(|stretch| self.is_edited(stretch) && is_long(stretch));
        section.into_iter().chain(own).find_map(|stretch| {
            let start = self.sole_place(&stretch)?.start + at.start - stretch.start;
            let now = start..start + at.len();
            // A word that grew at the stretch's end is another word, not a moved one.
            let splits = |text, range: &Range<usize>| [range.start, range.end].map(|at| layout::splits_word(text, at));
            (splits(self.before, at) == splits(self.after, &now)).then_some(now)
        })
    }

    fn heading_above(&self, line_start: usize) -> Option<Range<usize>> {
        let from = self.before.floor_char_boundary(line_start.saturating_sub(REACH));
        let marks = memchr::memrchr_iter(b'#', &self.before.as_bytes()[from..line_start]).map(|at| from + at);
        let mut starts = marks.filter(|&at| layout::starts_line(self.before, at));
        let start = starts.find(|&at| layout::heading_level(&self.before[at..line_start]).is_some())?;
        Some(layout::lines_around(self.before, start..start))
    }

    /// The place in `after` of words that stand once in each text.
    fn sole_place(&self, stretch: &Range<usize>) -> Option<Range<usize>> {
        let words = &self.before[stretch.clone()];
        let place = self.places(self.after, words, 1)?.pop()?;
        self.places(self.before, words, 1).map(|_| place)
    }

    fn is_phrase(&self, at: &Range<usize>) -> bool {
        let quote = &self.before[at.clone()];
        layout::words(quote).nth(1).is_some()
            && letters(quote).count() >= PHRASE_LETTERS
            && self.places(self.before, quote, 1).is_some()
    }

    /// `at` with its ends carried through the hunks. Words put in at an end stay outside.
    fn carry(&self, at: &Range<usize>) -> Option<Range<usize>> {
        let first = self.hunks.partition_point(|hunk| hunk.before.end <= at.start);
        let last = self.hunks.partition_point(|hunk| hunk.before.start < at.end);
        let start = match self.hunks.get(first).filter(|hunk| hunk.before.start < at.start) {
            Some(hunk) => self.inside(hunk, at.start).unwrap_or(hunk.after.end),
            None => diff::carried(&self.hunks[..first], at.start),
        };
        let end = match self.hunks[..last].last().filter(|hunk| hunk.before.end > at.end) {
            Some(hunk) => self.inside(hunk, at.end).unwrap_or(hunk.after.start),
            None => diff::carried(&self.hunks[..last], at.end),
        };
        let now = layout::trimmed(self.after, (start < end).then_some(start..end)?);
        let quote = &self.before[at.clone()];
        if first == last {
            return Some(now);
        }
        if has_letters(quote) && !has_letters(&self.after[now.clone()]) {
            return None;
        }
        // Words added or removed beside the passage may begin or end as it does, and so be placed inside it.
        let stands = |place: &Range<usize>| {
            self.after.get(place.clone()) == Some(quote)
                && !layout::splits_word(self.after, place.start)
                && !layout::splits_word(self.after, place.end)
        };
        let whole =
            [now.start..now.start + quote.len(), now.end.saturating_sub(quote.len())..now.end].into_iter().find(stands);
        Some(whole.unwrap_or(now))
    }

    /// Where an offset inside a hunk is: in the part that stayed letter for letter, or by counting words if each
    /// can have been replaced by equally many.
    fn inside(&self, hunk: &Hunk, at: usize) -> Option<usize> {
        let (old, new) = (&self.before[hunk.before.clone()], &self.after[hunk.after.clone()]);
        if old.len().max(new.len()) > REACH {
            return None;
        }
        let offset = at - hunk.before.start;
        if layout::splits_word(self.before, at) {
            return match old.len() - offset {
                _ if offset <= common_start(old, new) => Some(hunk.after.start + offset),
                rest => (rest <= common_end(old, new)).then(|| hunk.after.end - rest),
            };
        }
        let (old, new): (Vec<_>, Vec<_>) = (layout::tokens(old).collect(), layout::tokens(new).collect());
        if old.is_empty() || new.is_empty() || !new.len().is_multiple_of(old.len()) {
            return None;
        }
        let shares = old.iter().zip(new.chunks(new.len() / old.len()));
        let mut edges = shares.flat_map(|(old, new)| [(old.start, new[0].start), (old.end, new[new.len() - 1].end)]);
        edges.find(|edge| edge.0 == offset).map(|edge| hunk.after.start + edge.1)
    }

    fn kept(&self, range: &Range<usize>, edits: &[Hunk]) -> Kept {
        let count = |range: Range<usize>| letters(&self.before[range]).count();
        let within = |hunk: &Hunk| count(hunk.before.start.max(range.start)..hunk.before.end.min(range.end));
        let of = count(range.clone());
        Kept { letters: of - touching(edits, range).iter().map(within).sum::<usize>(), of }
    }

    /// Whether most of `whole` stayed, leaving `part` aside.
    pub fn kept_around(&self, part: &Range<usize>, whole: &Range<usize>) -> bool {
        self.kept(whole, &self.edits).without(self.kept(part, &self.edits)).is_most()
    }

    /// Whether next to nothing of this stretch of `before` stayed.
    pub fn erased(&self, range: &Range<usize>) -> bool {
        self.kept(range, &self.edits).is_next_to_nothing()
    }

    fn is_edited(&self, range: &Range<usize>) -> bool {
        !touching(&self.edits, range).is_empty()
    }

    fn removed(&self, range: &Range<usize>) -> bool {
        touching(&self.edits, range).iter().any(|hunk| !hunk.before.is_empty())
    }

    /// Whether the step changed more than white space.
    pub fn writes(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether the step changed words inside this range of `after`.
    pub fn wrote(&self, range: &Range<usize>) -> bool {
        let next = self.edits.partition_point(|hunk| hunk.after.end <= range.start);
        self.edits.get(next).is_some_and(|hunk| hunk.after.start < range.end)
    }

    /// The places of `words` in `text`; `None` if there are more than `most`, or the step has searched enough.
    pub fn places(&self, text: &str, words: &str, most: usize) -> Option<Vec<Range<usize>>> {
        self.afford(text.len())?;
        let places: Vec<_> = lookup::places(text, words).take(most + 1).collect();
        self.afford(places.len() * (words.len() + 100))?;
        (places.len() <= most).then_some(places)
    }

    pub fn afford(&self, bytes: usize) -> Option<()> {
        let left = self.search_left.get().checked_sub(bytes);
        self.search_left.set(left.unwrap_or(0));
        left.map(|_| ())
    }

    /// The lines of `range`, as far as they are within reach of it.
    pub fn lines_near(text: &str, range: &Range<usize>) -> Range<usize> {
        layout::lines_within(text, range, REACH)
    }
}

fn touching<'h>(hunks: &'h [Hunk], range: &Range<usize>) -> &'h [Hunk] {
    let rest = &hunks[hunks.partition_point(|hunk| hunk.before.end <= range.start)..];
    &rest[..rest.partition_point(|hunk| hunk.before.start < range.end)]
}

fn sentence_around(text: &str, at: &Range<usize>, paragraph: &Range<usize>) -> Range<usize> {
    let ends = |&offset: &usize| text.is_char_boundary(offset) && layout::ends_sentence(text, offset);
    let start = (paragraph.start..=at.start).rev().find(ends).unwrap_or(paragraph.start);
    let sentence = layout::trimmed(text, start..(at.end..paragraph.end).find(ends).unwrap_or(paragraph.end));
    sentence.start.min(at.start)..sentence.end.max(at.end)
}

/// If this hunk removes lines that repeat the lines next to them, the whole run of repeats.
fn thinned_run(text: &str, hunks: &[Hunk], index: usize) -> Option<Range<usize>> {
    let Range { start, end } = hunks[index].before;
    let removed = &text[start..end];
    if !hunks[index].after.is_empty() || !removed.contains(layout::BREAKS) || !has_letters(removed) {
        return None;
    }
    let floor = index.checked_sub(1).map_or(0, |previous| hunks[previous].before.end);
    let ceiling = hunks.get(index + 1).map_or(text.len(), |next| next.before.start);
    let up = common_end(&text[floor..start], &text[floor..end]);
    let run = start - up..end + common_start(&text[end..ceiling], &text[start..ceiling]);
    let staying: HashSet<&str> = [&text[run.start..start], &text[end..run.end]]
        .into_iter()
        .flat_map(|part| part.split(layout::BREAKS))
        .collect();
    let mut lines = removed.split(layout::BREAKS).filter(|line| has_letters(line));
    lines.all(|line| staying.contains(line)).then(|| whole_lines(text, run))
}

/// `range` without the parts of lines at its ends.
fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let part = &text[range.clone()];
    let starts_line = layout::starts_line(text, range.start);
    let ends_line = layout::ends_line(text, range.end);
    let start = if starts_line { 0 } else { part.find(layout::BREAKS).unwrap_or(0) };
    range.start + start
        ..range.start + if ends_line { part.len() } else { part.rfind(layout::BREAKS).unwrap_or(part.len()) }
}
