//! Mapping a passage through one diff, and deciding whether the result is still the same passage.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::ops::Range;

use super::substitutions;
use crate::markdown::{blocks, paragraph_around};
use crate::strings::{self, common_prefix, common_suffix, has_letters, is_blank, letters};
use crate::text::diff::{self, Hunk};
use crate::text::lookup;

/// A unique quote with this many letters and digits is recognised wherever it moves.
pub const SENTENCE_LETTERS: usize = 30;
/// A unique phrase with this many survives when its sentence is rewritten around it.
const PHRASE_LETTERS: usize = 10;
/// How far from a passage, in bytes, its sentence, paragraph and heading are looked at.
pub const WINDOW: usize = 2000;
/// The search budget of one mapping, in bytes read: 1000 passages in 1 MB, once each.
const SEARCH_BUDGET: usize = 1 << 30;

/// The diff between two texts, prepared for mapping many passages.
pub struct Mapping<'a> {
    pub before: &'a str,
    pub after: &'a str,
    hunks: Vec<Hunk>,
    /// The hunks that change more than white space.
    edits: Vec<Hunk>,
    /// The edits without corrected typos and replace-alls.
    rewrites: Vec<Hunk>,
    /// Runs of equal lines in `before` from which some were deleted. Which ones cannot be known.
    shortened_runs: Vec<Range<usize>>,
    /// Blocks that moved, each with the mapping inside it once that is needed.
    moves: Vec<(Hunk, OnceCell<Option<Mapping<'a>>>)>,
    budget: Cell<usize>,
}

/// How many of a range's letters and digits are unchanged.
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

    fn is_little(self) -> bool {
        self.letters * 4 < self.of
    }
}

impl<'a> Mapping<'a> {
    /// The cost of scoring one context, in bytes of the search budget.
    pub const SCORE_COST: usize = 2000;

    pub fn new(before: &'a str, after: &'a str) -> Self {
        let diff::Moved { hunks, moves, .. } = diff::with_moves(before, after);
        Self::through(before, after, hunks, moves)
    }

    fn through(before: &'a str, after: &'a str, hunks: Vec<Hunk>, moves: Vec<Hunk>) -> Self {
        let is_edit = |hunk: &&Hunk| !is_blank(&before[hunk.before.clone()]) || !is_blank(&after[hunk.after.clone()]);
        let edits: Vec<_> = hunks.iter().filter(is_edit).cloned().collect();
        let rewrites = substitutions::without(&edits, before, after);
        let shortened_runs = (0..hunks.len()).filter_map(|index| shortened_run(before, &hunks, index)).collect();
        let moves = moves.into_iter().map(|moved| (moved, OnceCell::new())).collect();
        Self { before, after, hunks, edits, rewrites, shortened_runs, moves, budget: Cell::new(SEARCH_BUDGET) }
    }

    /// Where the passage that was at `at` is now.
    pub fn map(&self, at: &Range<usize>) -> Option<Range<usize>> {
        if let Some(moved) = self.in_moved_block(at) {
            return Some(moved);
        }
        let run = self.shortened_runs.partition_point(|run| run.end < at.end);
        if self.shortened_runs.get(run).is_some_and(|run| run.start <= at.start) {
            return None;
        }
        if !self.is_edited(&(at.start.saturating_sub(WINDOW)..at.end + WINDOW)) {
            return self.map_ends(at);
        }
        let (paragraph, sentence) = self.surroundings(at);
        if let Some(moved) = self.moved(at, &sentence) {
            return Some(moved);
        }
        if !self.is_edited(&paragraph) {
            return self.map_ends(at);
        }
        // Substitutions count as unchanged in the passage or around it, but not both: something must have stayed.
        let (exact, own) = (self.kept(at, &self.edits), self.kept(at, &self.rewrites));
        let (edits, part) = if exact.is_most() { (&self.rewrites, own) } else { (&self.edits, exact) };
        let beside = |whole| self.kept(whole, edits).without(part);
        let in_sentence = beside(&sentence);
        let around = if in_sentence.of > 0 { in_sentence } else { beside(&paragraph) };
        let survives = if own.is_little() {
            around.is_most()
        } else if around.is_little() {
            // In a rewritten sentence, one or two shared words are coincidence.
            in_sentence.of == 0 || own.letters >= SENTENCE_LETTERS || (own.is_most() && self.is_phrase(at))
        } else {
            true
        };
        survives.then(|| self.map_ends(at)).flatten()
    }

    /// The passage's place in its block, if that moved. A block that stood twice may be a copy of the other.
    fn in_moved_block(&self, at: &Range<usize>) -> Option<Range<usize>> {
        let (Hunk { before: source, after: target }, inside) = self
            .moves
            .get(self.moves.partition_point(|it| it.0.before.end < at.end))
            .filter(|it| it.0.before.start <= at.start)?;
        let inside = inside.get_or_init(|| {
            let (left, arrived) = (&self.before[source.clone()], &self.after[target.clone()]);
            self.places(self.before, left.trim_end(), 1)?;
            Some(Self::through(left, arrived, diff::exact(left, arrived), Vec::new()))
        });
        let now = inside.as_ref()?.map(&(at.start - source.start..at.end - source.start))?;
        Some(target.start + now.start..target.start + now.end)
    }

    /// The paragraph and the sentence around `at`.
    fn surroundings(&self, at: &Range<usize>) -> (Range<usize>, Range<usize>) {
        let near = strings::widened(self.before, at, WINDOW);
        let inner = at.start - near.start..at.end - near.start;
        let paragraph = paragraph_around(&self.before[near.clone()], inner);
        let paragraph = near.start + paragraph.start..near.start + paragraph.end;
        let sentence = sentence_around(self.before, at, &paragraph);
        (paragraph, sentence)
    }

    /// Whether the sentence around `at` has other words, and most of them stayed.
    pub fn kept_sentence(&self, at: &Range<usize>) -> bool {
        !self.is_edited(&strings::widened(self.before, at, WINDOW)) || self.kept_around(at, &self.surroundings(at).1)
    }

    /// The hunks that overlap or touch this range of `before`.
    pub fn hunks_at(&self, range: &Range<usize>) -> &[Hunk] {
        let rest = &self.hunks[self.hunks_before(range.start).len()..];
        &rest[..rest.partition_point(|hunk| hunk.before.start <= range.end)]
    }

    /// The hunks that end before this offset of `before`.
    pub fn hunks_before(&self, at: usize) -> &[Hunk] {
        &self.hunks[..self.hunks.partition_point(|hunk| hunk.before.end < at)]
    }

    /// The passage's place inside its section, lines or sentence, if those were moved whole.
    fn moved(&self, at: &Range<usize>, sentence: &Range<usize>) -> Option<Range<usize>> {
        let lines = Self::lines_near(self.before, at);
        let is_long = |range: &Range<usize>| letters(&self.before[range.clone()]).nth(SENTENCE_LETTERS - 1).is_some();
        let section = self
            .heading_above(lines.start)
            .filter(|heading| self.removed(heading))
            .map(|heading| heading.start..lines.end);
        let own =
            [lines, sentence.clone(), at.clone()].into_iter().filter(|range| self.is_edited(range) && is_long(range));
        section.into_iter().chain(own).find_map(|range| {
            let start = self.unique_place(&range)?.start + at.start - range.start;
            let now = start..start + at.len();
            // A word that got longer at the end of the range is a different word, not a moved one.
            let splits = |text, range: &Range<usize>| [range.start, range.end].map(|at| strings::splits_word(text, at));
            (splits(self.before, at) == splits(self.after, &now)).then_some(now)
        })
    }

    fn heading_above(&self, line_start: usize) -> Option<Range<usize>> {
        let from = self.before.floor_char_boundary(line_start.saturating_sub(WINDOW));
        let marks = memchr::memrchr_iter(b'#', &self.before.as_bytes()[from..line_start]).map(|at| from + at);
        let mut starts = marks.filter(|&at| strings::starts_line(self.before, at));
        let start = starts.find(|&at| blocks::heading_level(&self.before[at..line_start]).is_some())?;
        Some(strings::lines_around(self.before, start..start))
    }

    /// The range in `after` of a range of `before` whose text is unique in both.
    fn unique_place(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let words = &self.before[range.clone()];
        let place = self.places(self.after, words, 1)?.pop()?;
        self.places(self.before, words, 1).map(|_| place)
    }

    fn is_phrase(&self, at: &Range<usize>) -> bool {
        let quote = &self.before[at.clone()];
        strings::words(quote).nth(1).is_some()
            && letters(quote).count() >= PHRASE_LETTERS
            && self.places(self.before, quote, 1).is_some()
    }

    /// Maps the ends of `at` through the hunks. Text inserted at an end stays outside.
    fn map_ends(&self, at: &Range<usize>) -> Option<Range<usize>> {
        let first = self.hunks.partition_point(|hunk| hunk.before.end <= at.start);
        let last = self.hunks.partition_point(|hunk| hunk.before.start < at.end);
        let start = match self.hunks.get(first).filter(|hunk| hunk.before.start < at.start) {
            Some(hunk) => self.map_inside(hunk, at.start).unwrap_or(hunk.after.end),
            None => diff::map_offset(&self.hunks[..first], at.start),
        };
        let end = match self.hunks[..last].last().filter(|hunk| hunk.before.end > at.end) {
            Some(hunk) => self.map_inside(hunk, at.end).unwrap_or(hunk.after.start),
            None => diff::map_offset(&self.hunks[..last], at.end),
        };
        let now = strings::trimmed(self.after, (start < end).then_some(start..end)?);
        let quote = &self.before[at.clone()];
        if first == last {
            return Some(now);
        }
        if has_letters(quote) && !has_letters(&self.after[now.clone()]) {
            return None;
        }
        // The diff can put an edit beside the passage inside it, if both begin or end with the same words.
        let is_intact = |place: &Range<usize>| {
            self.after.get(place.clone()) == Some(quote)
                && !strings::splits_word(self.after, place.start)
                && !strings::splits_word(self.after, place.end)
        };
        let whole = [now.start..now.start + quote.len(), now.end.saturating_sub(quote.len())..now.end]
            .into_iter()
            .find(is_intact);
        Some(whole.unwrap_or(now))
    }

    /// Maps an offset inside a hunk: by the common prefix or suffix if it splits a word, or else by position, if each
    /// old word can have become the same number of new ones.
    fn map_inside(&self, hunk: &Hunk, at: usize) -> Option<usize> {
        let (old, new) = (&self.before[hunk.before.clone()], &self.after[hunk.after.clone()]);
        if old.len().max(new.len()) > WINDOW {
            return None;
        }
        let offset = at - hunk.before.start;
        if strings::splits_word(self.before, at) {
            return match old.len() - offset {
                _ if offset <= common_prefix(old, new) => Some(hunk.after.start + offset),
                rest => (rest <= common_suffix(old, new)).then(|| hunk.after.end - rest),
            };
        }
        let (old, new): (Vec<_>, Vec<_>) = (strings::tokens(old).collect(), strings::tokens(new).collect());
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

    /// Whether less than a quarter of this range of `before` is unchanged.
    pub fn erased(&self, range: &Range<usize>) -> bool {
        self.kept(range, &self.edits).is_little()
    }

    fn is_edited(&self, range: &Range<usize>) -> bool {
        !touching(&self.edits, range).is_empty()
    }

    fn removed(&self, range: &Range<usize>) -> bool {
        touching(&self.edits, range).iter().any(|hunk| !hunk.before.is_empty())
    }

    /// Whether more than white space changed.
    pub fn writes(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether words changed inside this range of `after`.
    pub fn wrote(&self, range: &Range<usize>) -> bool {
        let next = self.edits.partition_point(|hunk| hunk.after.end <= range.start);
        self.edits.get(next).is_some_and(|hunk| hunk.after.start < range.end)
    }

    /// The occurrences of `words` in `text`; `None` if there are more than `most`, or the budget is spent.
    pub fn places(&self, text: &str, words: &str, most: usize) -> Option<Vec<Range<usize>>> {
        self.spend(text.len())?;
        let places: Vec<_> = lookup::places(text, words).take(most + 1).collect();
        self.spend(places.len() * (words.len() + 100))?;
        (places.len() <= most).then_some(places)
    }

    pub fn spend(&self, bytes: usize) -> Option<()> {
        let left = self.budget.get().checked_sub(bytes);
        self.budget.set(left.unwrap_or(0));
        left.map(|_| ())
    }

    /// The lines of `range`, cut off at [`WINDOW`] bytes from it.
    pub fn lines_near(text: &str, range: &Range<usize>) -> Range<usize> {
        strings::lines_within(text, range, WINDOW)
    }
}

fn touching<'h>(hunks: &'h [Hunk], range: &Range<usize>) -> &'h [Hunk] {
    let rest = &hunks[hunks.partition_point(|hunk| hunk.before.end <= range.start)..];
    &rest[..rest.partition_point(|hunk| hunk.before.start < range.end)]
}

fn sentence_around(text: &str, at: &Range<usize>, paragraph: &Range<usize>) -> Range<usize> {
    // Inside a paragraph a line break is only wrapping.
    let sentences = strings::sentences(&text[paragraph.clone()].replace(strings::BREAKS, " "));
    let ends = || sentences.iter().map(|sentence| paragraph.start + sentence.end);
    let start = ends().rfind(|&end| end <= at.start).unwrap_or(paragraph.start);
    let sentence = strings::trimmed(text, start..ends().find(|&end| end >= at.end).unwrap_or(paragraph.end));
    sentence.start.min(at.start)..sentence.end.max(at.end)
}

/// If this hunk removes lines that repeat the lines next to them, the whole run of repeats.
fn shortened_run(text: &str, hunks: &[Hunk], index: usize) -> Option<Range<usize>> {
    let Range { start, end } = hunks[index].before;
    let removed = &text[start..end];
    if !hunks[index].after.is_empty() || !removed.contains(strings::BREAKS) || !has_letters(removed) {
        return None;
    }
    let floor = index.checked_sub(1).map_or(0, |previous| hunks[previous].before.end);
    let ceiling = hunks.get(index + 1).map_or(text.len(), |next| next.before.start);
    let up = common_suffix(&text[floor..start], &text[floor..end]);
    let run = start - up..end + common_prefix(&text[end..ceiling], &text[start..ceiling]);
    let staying: HashSet<&str> = [&text[run.start..start], &text[end..run.end]]
        .into_iter()
        .flat_map(|part| part.split(strings::BREAKS))
        .collect();
    let mut lines = removed.split(strings::BREAKS).filter(|line| has_letters(line));
    lines.all(|line| staying.contains(line)).then(|| whole_lines(text, run))
}

/// `range` without the parts of lines at its ends.
fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let part = &text[range.clone()];
    let starts_line = strings::starts_line(text, range.start);
    let ends_line = strings::ends_line(text, range.end);
    let start = if starts_line { 0 } else { part.find(strings::BREAKS).unwrap_or(0) };
    range.start + start
        ..range.start + if ends_line { part.len() } else { part.rfind(strings::BREAKS).unwrap_or(part.len()) }
}
