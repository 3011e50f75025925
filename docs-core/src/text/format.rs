//! Telling the hunks that only respell the Markdown from those that change the parsed document.
//!
//! A hunk that differs only in markup is a candidate. The parser has the last word: the blocks around it must read the
//! same with it as without.

use std::collections::BTreeMap;
use std::ops::Range;

use super::diff::Hunk;
use crate::markdown::layout::{self, BlockKind, layout};
use crate::markdown::meaning::Reader;
use crate::strings::{self, BREAKS, is_blank};

const MARKUP: &str = "\\*_-+|:#=~`<>()\"'.\u{FEFF}";
/// How many bytes may be parsed to find which of some blocks' candidates are the ones that change them.
const SEARCH_BYTES: usize = 2 << 20;
/// What starting the parser costs, in bytes.
const PARSE_COST: usize = 256;

/// `hunks`, with the markup at the ends of changed words split off where it is only formatting: the line break that
/// moved, the other bullet. Each comes with whether it is only formatting.
pub fn separate(before: &str, after: &str, hunks: &[Hunk]) -> Vec<(Hunk, bool)> {
    // The line breaks that come and go with words are theirs.
    let mut hunks = hunks.to_vec();
    hunks.dedup_by(|next, last| {
        let both = [&*last, &*next];
        let joins = last.before.end == next.before.start
            && !both.iter().any(|hunk| converts_breaks(before, after, hunk))
            && is_candidate(before, after, both[0]) != is_candidate(before, after, both[1]);
        joins.then(|| last.extend_to(next)).is_some()
    });
    let pieces: Vec<_> = hunks.iter().flat_map(|hunk| split_ends(before, after, hunk)).collect();
    let (starts, pieces): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
    let formats = classify(before, after, &pieces);
    let mut separated: Vec<(Hunk, bool)> = Vec::with_capacity(pieces.len());
    for ((piece, is_first), is_format) in pieces.into_iter().zip(starts).zip(formats) {
        match separated.last_mut() {
            Some((last, false)) if !is_first && !is_format => last.extend_to(&piece),
            _ => separated.push((piece, is_format)),
        }
    }
    separated
}

/// The pieces of a hunk, each with whether it is the first.
fn split_ends(before: &str, after: &str, hunk: &Hunk) -> Vec<(bool, Hunk)> {
    let is_edge = |c: char| c.is_whitespace() || ">*_-+|".contains(c);
    let core = |text: &str, range: &Range<usize>| {
        let rest = text[range.clone()].trim_start_matches(is_edge);
        range.end - rest.len()..range.end - rest.len() + rest.trim_end_matches(is_edge).len()
    };
    let (old, new) = (core(before, &hunk.before), core(after, &hunk.after));
    if old.is_empty() || new.is_empty() || is_candidate(before, after, hunk) {
        return vec![(true, hunk.clone())];
    }
    let head = Hunk { before: hunk.before.start..old.start, after: hunk.after.start..new.start };
    let tail = Hunk { before: old.end..hunk.before.end, after: new.end..hunk.after.end };
    let [head, tail] = [head, tail].map(|end| {
        let (old, new) = (&before[end.before.clone()], &after[end.after.clone()]);
        (!old.is_empty() && !new.is_empty() && old != new).then_some(end)
    });
    let length = |end: &Option<Hunk>| end.as_ref().map_or((0, 0), |end| (end.before.len(), end.after.len()));
    let (start, end) = (length(&head), length(&tail));
    let words = Hunk {
        before: hunk.before.start + start.0..hunk.before.end - end.0,
        after: hunk.after.start + start.1..hunk.after.end - end.1,
    };
    [head, Some(words), tail].into_iter().flatten().enumerate().map(|(index, piece)| (index == 0, piece)).collect()
}

/// For each hunk, whether it is only formatting. With all of those applied, `before` parses as it did.
pub fn classify(before: &str, after: &str, hunks: &[Hunk]) -> Vec<bool> {
    let mut formats: Vec<_> = hunks.iter().map(|hunk| converts_breaks(before, after, hunk)).collect();
    let candidates: Vec<_> =
        (0..hunks.len()).filter(|&index| !formats[index] && is_candidate(before, after, &hunks[index])).collect();
    if candidates.is_empty() {
        return formats;
    }
    let (starts, fences) = outline(before);
    let mut judge = Judge { before, after, hunks, fences, reader: Reader::new(before), budget: SEARCH_BYTES };
    // A hunk at the edge of two parts may join them.
    let part_of = |&index: &usize| {
        let Range { start, end } = hunks[index].before;
        let next = starts.get(starts.partition_point(|&at| at <= end));
        starts[starts.partition_point(|&at| at < start).saturating_sub(1)]..*next.unwrap_or(&before.len())
    };
    for near in candidates.chunk_by(|one, next| part_of(next).start < part_of(one).end) {
        let part = part_of(&near[0]).start..part_of(&near[near.len() - 1]).end;
        judge.harmless(part, near).into_iter().flatten().for_each(|index| formats[index] = true);
    }
    formats
}

/// Whether the hunk only turns line breaks into another kind.
pub fn converts_breaks(before: &str, after: &str, hunk: &Hunk) -> bool {
    let (old, new) = (&before[hunk.before.clone()], &after[hunk.after.clone()]);
    old.starts_with(BREAKS) && is_blank(old) && strings::with_breaks(old, "\n") == strings::with_breaks(new, "\n")
}

fn is_candidate(before: &str, after: &str, hunk: &Hunk) -> bool {
    let (old, new) = (&before[hunk.before.clone()], &after[hunk.after.clone()]);
    let is_number = |text: &str, at: usize| {
        let digits = text[at..].trim_start();
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let line = &text[strings::lines_within(text, &(at..at), 40).start..at];
        rest.len() < digits.len() && rest.starts_with(['.', ')']) && layout::content(line).is_empty()
    };
    let renumbers = old.len().max(new.len()) < 16
        && old.contains(|c: char| c.is_ascii_digit())
        && is_number(before, hunk.before.start)
        && is_number(after, hunk.after.start);
    let is_content = |c: &char| !(c.is_ascii_whitespace() || MARKUP.contains(*c) || (renumbers && c.is_ascii_digit()));
    let is_entity = |words: &str, head: &str| {
        words.len() < 16 && words.contains(';') && (words.contains('&') || head.ends_with('&'))
    };
    old.chars().filter(is_content).eq(new.chars().filter(is_content))
        || (old.eq_ignore_ascii_case("x") && new.eq_ignore_ascii_case("x"))
        || is_entity(old.trim(), &before[..hunk.before.start])
        || is_entity(new.trim(), &after[..hunk.after.start])
}

/// The offsets from which `text` can be parsed without what stands above, and its fenced blocks.
fn outline(text: &str) -> (Vec<usize>, Vec<Range<usize>>) {
    let blocks = layout(text);
    let starts = blocks.windows(2).filter(|pair| {
        let block = &text[pair[1].range.clone()];
        // Dashes at the start of a part would be taken for front matter.
        is_blank(&text[pair[0].range.clone()])
            && layout::content(block).len() == block.len()
            && !block.starts_with(['\r', '\n', '-'])
    });
    let starts = std::iter::once(0).chain(starts.map(|pair| pair[1].range.start)).collect();
    (starts, blocks.into_iter().filter(|block| block.kind == BlockKind::Fenced).map(|block| block.range).collect())
}

struct Judge<'a> {
    before: &'a str,
    after: &'a str,
    hunks: &'a [Hunk],
    fences: Vec<Range<usize>>,
    reader: Reader,
    budget: usize,
}

impl Judge<'_> {
    /// Those of the candidates in this part of `before` that together leave it the same.
    fn harmless(&mut self, part: Range<usize>, candidates: &[usize]) -> Option<Vec<usize>> {
        let meaning = self.reader.read(&self.before[part.clone()])?;
        let is_same = |judge: &Self, chosen: &[usize]| {
            judge.reader.read(&judge.applied(&part, chosen)).is_some_and(|it| it.is_same(&meaning))
        };
        if is_same(self, candidates) {
            return Some(candidates.to_vec());
        }
        // Marks of one kind depend on each other, as the bullets of a list do. So they are tried together first.
        let mut by_marks = BTreeMap::<_, Vec<_>>::new();
        for &index in candidates.iter().filter(|&&index| !self.is_fenced(index)) {
            by_marks.entry(self.marks(index)).or_default().push(index);
        }
        let (mut pending, mut harmless): (Vec<_>, Vec<_>) =
            (by_marks.values().rev().map(|it| &it[..]).collect(), Vec::new());
        while let Some(tried) = pending.pop() {
            let Some(left) = self.budget.checked_sub(part.len() + PARSE_COST) else { break };
            self.budget = left;
            let mut chosen = [&harmless, tried].concat();
            chosen.sort_unstable();
            if chosen.len() < candidates.len() && is_same(self, &chosen) {
                harmless = chosen;
            } else if tried.len() > 1 {
                pending.extend([&tried[tried.len() / 2..], &tried[..tried.len() / 2]]);
            }
        }
        Some(harmless)
    }

    fn applied(&self, part: &Range<usize>, chosen: &[usize]) -> String {
        let (mut text, mut from) = (String::with_capacity(part.len()), part.start);
        for hunk in chosen.iter().map(|&index| &self.hunks[index]) {
            text.extend([&self.before[from..hunk.before.start], &self.after[hunk.after.clone()]]);
            from = hunk.before.end;
        }
        text + &self.before[from..part.end]
    }

    /// Whether the hunk is in code, where nearly every space counts.
    fn is_fenced(&self, index: usize) -> bool {
        let Range { start, end } = self.hunks[index].before;
        let fence = self.fences.get(self.fences.partition_point(|fence| fence.end <= end));
        fence.is_some_and(|fence| fence.start < start && self.before[fence.clone()].trim_end().ends_with(['`', '~']))
            && !self.before[start..end].contains(['`', '~'])
    }

    /// The set of the marks in a hunk, as bits. Those of quotes move with the line breaks, and are left out.
    fn marks(&self, index: usize) -> u32 {
        let hunk = &self.hunks[index];
        let both = self.before[hunk.before.clone()].chars().chain(self.after[hunk.after.clone()].chars());
        both.filter(|&c| c != '>').filter_map(|c| MARKUP.find(c)).fold(0, |set, mark| set | 1 << mark)
    }
}
