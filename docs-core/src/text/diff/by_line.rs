//! Comparing texts line by line, pairing each edited line with its new version.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Hunk;
use super::sequence::{Block, Budget, Heuristics, SECTION_SCORE, Sequences, Side, longest_increasing};
use crate::markdown::blocks;
use crate::strings;

/// A text cut into consecutive segments: its lines, or its sentences and the gaps between them.
pub struct Segments<'a> {
    pub text: &'a str,
    /// The start of each segment, and then the end of the last.
    pub starts: Vec<usize>,
}

impl<'a> Segments<'a> {
    pub fn lines(text: &'a str, within: Range<usize>) -> Self {
        let ends = strings::lines(&text[within.clone()]).map(|line| within.start + line.end);
        Self { text, starts: std::iter::once(within.start).chain(ends).collect() }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self, segments: &Range<usize>) -> Range<usize> {
        self.starts[segments.start]..self.starts[segments.end]
    }

    pub fn slice(&self, segments: &Range<usize>) -> &'a str {
        &self.text[self.bytes(segments)]
    }

    pub fn get(&self, index: usize) -> &'a str {
        &self.text[self.starts[index]..self.starts[index + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        (0..self.count()).map(|index| self.get(index))
    }
}

/// The two sides of a line or sentence diff.
pub struct SegmentPair<'a> {
    pub before: &'a Segments<'a>,
    pub after: &'a Segments<'a>,
}

impl<'a> SegmentPair<'a> {
    /// Compares the segments by their `key`.
    pub fn compare(&self, key: fn(&str) -> &str, budget: &mut Budget) -> (Sequences, Vec<Block>) {
        let sequences = Sequences::new(self.before.iter().map(key), self.after.iter().map(key));
        let blocks = sequences.compare(self, budget);
        (sequences, blocks)
    }

    pub fn bytes(&self, hunk: &Hunk) -> Hunk {
        Hunk { before: self.before.bytes(&hunk.before), after: self.after.bytes(&hunk.after) }
    }
}

impl Heuristics for SegmentPair<'_> {
    fn can_anchor(&self, index: usize) -> bool {
        strings::has_letters(self.before.get(index))
    }

    fn pair(&self, gap: &Hunk, budget: &mut Budget) -> Vec<(usize, usize)> {
        const BYTES_PER_WORD: usize = 4;
        if !budget
            .spend_pass((self.before.bytes(&gap.before).len() + self.after.bytes(&gap.after).len()) / BYTES_PER_WORD)
        {
            return Vec::new();
        }
        let (old, new) = (words_by_line(self.before, gap.before.clone()), words_by_line(self.after, gap.after.clone()));
        let mut pairs = partners(&old, &new);
        pairs.retain(|&(old, new)| are_similar(self.before.get(old), self.after.get(new)));
        longest_increasing(&pairs)
    }

    fn boundary_score(&self, side: Side, index: usize) -> u8 {
        let segments = match side {
            Side::Before => self.before,
            Side::After => self.after,
        };
        let line = if index < segments.count() { segments.get(index) } else { return 1 };
        let rank = |line: &str| blocks::heading_level(line).map(|level| SECTION_SCORE + 2 * (6 - level as u8));
        match rank(line) {
            Some(rank) => rank + 1,
            // Deleting the last section also deletes the blank line above its heading.
            None if strings::is_blank(line) => {
                (index + 1..segments.count()).take(1).find_map(|next| rank(segments.get(next))).unwrap_or(0)
            }
            None if line.starts_with([' ', '\t']) => 1,
            None => 2 + u8::from(index == 0 || strings::is_blank(segments.get(index - 1))),
        }
    }
}

/// Takes words, each with the number of its line. One that is unique on both sides votes for its two lines. These are
/// partners if each has more votes with the other than with any third.
pub fn partners(old: &[(usize, &str)], new: &[(usize, &str)]) -> Vec<(usize, usize)> {
    let words = Sequences::new(old.iter().map(|word| word.1), new.iter().map(|word| word.1));
    let mut votes = BTreeMap::<(usize, usize), usize>::new();
    for (here, there) in words.unique_pairs() {
        *votes.entry((old[here].0, new[there].0)).or_default() += old[here].1.len();
    }
    let mut partners = [HashMap::new(), HashMap::new()];
    for (&(old, new), &count) in &votes {
        for (partners, (line, other)) in partners.iter_mut().zip([(old, new), (new, old)]) {
            let best = partners.entry(line).or_insert((0, None));
            if count >= best.0 {
                *best = (count, (count > best.0).then_some(other));
            }
        }
    }
    votes
        .into_keys()
        .filter(|&(old, new)| partners[0][&old].1 == Some(new) && partners[1][&new].1 == Some(old))
        .collect()
}

/// An item's number is left out: it passes to the next item when a list is renumbered.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = blocks::after_item_number(line).unwrap_or(line);
    strings::words(line).map(|word| &line[word])
}

fn words_by_line<'a>(segments: &Segments<'a>, lines: Range<usize>) -> Vec<(usize, &'a str)> {
    lines.flat_map(|line| words(segments.get(line)).map(move |word| (line, word))).collect()
}

/// Whether at least half of the shorter line's words are in the other.
pub fn are_similar(before: &str, after: &str) -> bool {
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
