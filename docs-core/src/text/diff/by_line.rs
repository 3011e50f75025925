//! Comparing texts line by line, pairing each edited line with its new version.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Hunk;
use super::sequence::{Block, Budget, Guide, SECTION_EDGE, Sequences, Side, longest_rising};
use crate::text::layout;

/// A text cut into consecutive pieces: its lines, or its sentences and what stands between them.
pub struct Pieces<'a> {
    pub text: &'a str,
    /// Where each piece starts, and then where the last one ends.
    pub starts: Vec<usize>,
}

impl<'a> Pieces<'a> {
    pub fn lines(text: &'a str, within: Range<usize>) -> Self {
        let ends = layout::lines(&text[within.clone()]).map(|line| within.start + line.end);
        Self { text, starts: std::iter::once(within.start).chain(ends).collect() }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self, pieces: &Range<usize>) -> Range<usize> {
        self.starts[pieces.start]..self.starts[pieces.end]
    }

    pub fn slice(&self, pieces: &Range<usize>) -> &'a str {
        &self.text[self.bytes(pieces)]
    }

    pub fn get(&self, index: usize) -> &'a str {
        &self.text[self.starts[index]..self.starts[index + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        (0..self.count()).map(|index| self.get(index))
    }
}

/// The two texts of a comparison, as its guide.
pub struct Versions<'a> {
    pub before: &'a Pieces<'a>,
    pub after: &'a Pieces<'a>,
}

impl<'a> Versions<'a> {
    /// Compares the pieces by what `key` leaves of them.
    pub fn compare(&self, key: fn(&str) -> &str, budget: &mut Budget) -> (Sequences, Vec<Block>) {
        let sequences = Sequences::new(self.before.iter().map(key), self.after.iter().map(key));
        let blocks = sequences.compare(self, budget);
        (sequences, blocks)
    }

    pub fn bytes(&self, hunk: &Hunk) -> Hunk {
        Hunk { before: self.before.bytes(&hunk.before), after: self.after.bytes(&hunk.after) }
    }
}

impl Guide for Versions<'_> {
    fn is_telling(&self, index: usize) -> bool {
        layout::has_letters(self.before.get(index))
    }

    /// Each word that stands once on each side votes for its two lines. Lines that are each other's clear
    /// favourite, and are alike, are a pair.
    fn pair(&self, gap: &Hunk, budget: &mut Budget) -> Vec<(usize, usize)> {
        const BYTES_PER_WORD: usize = 4;
        if !budget.pass((self.before.bytes(&gap.before).len() + self.after.bytes(&gap.after).len()) / BYTES_PER_WORD) {
            return Vec::new();
        }
        let (old, new) = (words_by_line(self.before, gap.before.clone()), words_by_line(self.after, gap.after.clone()));
        let words = Sequences::new(old.iter().map(|word| word.1), new.iter().map(|word| word.1));
        let mut votes = BTreeMap::<(usize, usize), usize>::new();
        for (here, there) in words.singles() {
            *votes.entry((old[here].0, new[there].0)).or_default() += old[here].1.len();
        }
        let mut favourites = [HashMap::new(), HashMap::new()];
        for (&(old, new), &count) in &votes {
            for (favourites, (line, other)) in favourites.iter_mut().zip([(old, new), (new, old)]) {
                let best = favourites.entry(line).or_insert((0, None));
                if count >= best.0 {
                    *best = (count, (count > best.0).then_some(other));
                }
            }
        }
        let is_pair = |&(old, new): &(usize, usize)| {
            favourites[0][&old].1 == Some(new)
                && favourites[1][&new].1 == Some(old)
                && are_alike(self.before.get(old), self.after.get(new))
        };
        longest_rising(&votes.into_keys().filter(is_pair).collect::<Vec<_>>())
    }

    fn edge(&self, side: Side, index: usize) -> u8 {
        let pieces = match side {
            Side::Before => self.before,
            Side::After => self.after,
        };
        let line = if index < pieces.count() { pieces.get(index) } else { return 1 };
        let rank = |line: &str| layout::heading_level(line).map(|level| SECTION_EDGE + 2 * (6 - level as u8));
        match rank(line) {
            Some(rank) => rank + 1,
            // The last section of a text is removed with the blank line above it.
            None if layout::is_blank(line) => {
                (index + 1..pieces.count()).take(1).find_map(|next| rank(pieces.get(next))).unwrap_or(0)
            }
            None if line.starts_with([' ', '\t']) => 1,
            None => 2 + u8::from(index == 0 || layout::is_blank(pieces.get(index - 1))),
        }
    }
}

/// An item's number is left out: it passes to the next item when a list is renumbered.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = layout::after_item_number(line).unwrap_or(line);
    layout::words(line).map(|word| &line[word])
}

fn words_by_line<'a>(pieces: &Pieces<'a>, lines: Range<usize>) -> Vec<(usize, &'a str)> {
    lines.flat_map(|line| words(pieces.get(line)).map(move |word| (line, word))).collect()
}

/// Whether at least half of the shorter line's words are in the other.
fn are_alike(before: &str, after: &str) -> bool {
    let mut unmatched = HashMap::<&str, usize>::new();
    let old = words(before).map(|word| *unmatched.entry(word).or_default() += 1).count();
    let (mut new, mut shared) = (0, 0);
    for word in words(after) {
        new += 1;
        if let Some(left) = unmatched.get_mut(word).filter(|left| **left > 0) {
            (*left, shared) = (*left - 1, shared + 1);
        }
    }
    shared * 2 >= old.min(new)
}
