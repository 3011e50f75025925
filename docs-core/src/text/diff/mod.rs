//! What differs between two texts. Every result is exact: putting each hunk's `after` in place of its `before` gives
//! the second text. Text that would take too long to compare only gets coarser hunks.

mod by_block;
pub(super) mod by_line;
mod by_word;
mod moves;
pub(super) mod pairing;
pub(crate) mod sequence;

use std::ops::Range;

use self::by_line::{SegmentPair, Segments};
pub(super) use self::moves::{Moved, moved_blocks, with_moves};
use self::sequence::{Block, Budget};
use crate::markdown::blocks;
use crate::strings;

/// Equal lines kept on either side of the difference, so that a hunk can slide to the start of its section.
const MARGIN_LINES: usize = 24;
/// Two hunks with at most this much punctuation and space between them are one rewritten phrase.
const PHRASE_GAP: usize = 3;

/// A range of the first text, and the range of the second that replaces it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    /// Empty for an insertion.
    pub before: Range<usize>,
    /// Empty for a deletion.
    pub after: Range<usize>,
}

impl Hunk {
    /// A number that grows from each hunk of a diff to the next.
    pub(super) fn ends(&self) -> usize {
        self.before.end + self.after.end
    }

    pub(super) fn extend_to(&mut self, later: &Hunk) {
        (self.before.end, self.after.end) = (later.before.end, later.after.end);
    }

    fn narrowed(&self, head: usize, tail: usize) -> Hunk {
        Hunk {
            before: self.before.start + head..self.before.end - tail,
            after: self.after.start + head..self.after.end - tail,
        }
    }
}

/// The words that differ, in hunks that make sense one by one: a rewritten phrase is one, and so are the two marks
/// around words that were formatted or linked. Scripts without spaces are compared by character.
pub fn words(before: &str, after: &str) -> Vec<Hunk> {
    join_marks(before, after, phrases(before, after))
}

/// Joins the hunks of the two marks around words.
pub(super) fn join_marks(before: &str, after: &str, mut hunks: Vec<Hunk>) -> Vec<Hunk> {
    hunks.dedup_by(|next, last| {
        let joins = is_pair(before, &last.before, &next.before) || is_pair(after, &last.after, &next.after);
        joins.then(|| last.extend_to(next)).is_some()
    });
    hunks
}

/// Whether `first` ends with the mark that opens a format or a link, and `second` starts with the one that closes it.
fn is_pair(text: &str, first: &Range<usize>, second: &Range<usize>) -> bool {
    let closing = match text[first.clone()].chars().next_back() {
        Some('[') => ']',
        Some(mark @ ('*' | '_' | '~' | '`')) => mark,
        _ => return false,
    };
    let between = &text[first.end..second.start];
    text[second.clone()].starts_with(closing)
        && between.trim().len() == between.len()
        && !between.contains(closing)
        && !between.split('\n').any(strings::is_blank)
}

/// The words that differ, with hunks joined where only a space or a comma stayed between them.
pub(super) fn phrases(before: &str, after: &str) -> Vec<Hunk> {
    join_phrases(before, after, exact(before, after))
}

pub(super) fn join_phrases(before: &str, after: &str, mut hunks: Vec<Hunk>) -> Vec<Hunk> {
    hunks.dedup_by(|next, last| {
        let gap = &before[last.before.end..next.before.start];
        let is_separator = |c: char| !c.is_alphanumeric() && !matches!(c, '\n' | '\r' | '|' | '.' | '!' | '?' | '。');
        let joins = gap.chars().nth(PHRASE_GAP).is_none() && gap.chars().all(is_separator);
        joins.then(|| last.extend_to(next)).is_some()
    });
    hunks.retain(|hunk| before[hunk.before.clone()] != after[hunk.after.clone()]);
    hunks
}

/// `before` converted to the line breaks of `after`, if those differ. Otherwise every line would count as changed.
pub fn with_converted_breaks(before: &str, after: &str) -> Option<String> {
    strings::converted_to(before, after).map(|line_break| strings::with_breaks(before, line_break))
}

/// Counts the runs between spaces that have a letter or digit; in scripts without spaces, the characters.
pub fn count_words(text: &str) -> usize {
    let in_run = |run: &str| {
        let unspaced = strings::letters(run).filter(|&c| strings::is_unspaced(c)).count();
        unspaced + run.split(strings::is_unspaced).filter(|part| strings::has_letters(part)).count()
    };
    text.split_whitespace().map(in_run).sum()
}

/// Like [`words`], but with nothing joined: a hunk holds no word, mark or space that stayed.
pub(super) fn exact(before: &str, after: &str) -> Vec<Hunk> {
    let (old, new) = differing_lines(before, after);
    let mut hunks = Vec::new();
    by_lines(&old, &new, &mut Budget::default(), &mut hunks);
    if !may_be_rewrapped(before, after, &hunks) {
        return hunks;
    }
    let letters = |hunks: &Vec<Hunk>| -> usize {
        let texts = hunks.iter().flat_map(|hunk| [&before[hunk.before.clone()], &after[hunk.after.clone()]]);
        texts.map(|text| strings::letters(text).count()).sum()
    };
    std::cmp::min_by_key(hunks, by_block::compare(before, after), letters)
}

fn has_letters(before: &str, after: &str, hunk: &Hunk) -> bool {
    strings::has_letters(&before[hunk.before.clone()]) || strings::has_letters(&after[hunk.after.clone()])
}

/// Whether some of the words in these hunks may only have gone to another line.
fn may_be_rewrapped(before: &str, after: &str, hunks: &[Hunk]) -> bool {
    let breaks = |text: &str, range: &Range<usize>| text[range.clone()].contains(strings::BREAKS);
    let (words, marks): (Vec<_>, Vec<_>) = hunks.iter().partition(|hunk| has_letters(before, after, hunk));
    let meet_at_break = |pair: &[&Hunk]| {
        let between = pair[0].before.end..pair[1].before.start;
        !strings::has_letters(&before[between.clone()]) && breaks(before, &between)
    };
    words.iter().any(|hunk| breaks(before, &hunk.before) && breaks(after, &hunk.after))
        || words.windows(2).any(meet_at_break)
        || (words.len() > 1 && marks.iter().any(|hunk| breaks(before, &hunk.before) || breaks(after, &hunk.after)))
}

/// Adds the hunks that turn the `old` lines into the `new` ones.
fn by_lines(old: &Segments, new: &Segments, budget: &mut Budget, hunks: &mut Vec<Hunk>) {
    let pair = SegmentPair { before: old, after: new };
    let (_, blocks) = pair.compare(strings::without_break, budget);
    let (mut old_at, mut new_at) = (0, 0);
    let end = Hunk { before: old.count()..old.count(), after: new.count()..new.count() };
    for region in regions(&pair, &blocks).into_iter().chain([end]) {
        for (old_at, new_at) in (old_at..region.before.start).zip(new_at..) {
            if old.get(old_at) != new.get(new_at) {
                let line = pair.bytes(&Hunk { before: old_at..old_at + 1, after: new_at..new_at + 1 });
                hunks.push(line.narrowed(strings::without_break(old.get(old_at)).len(), 0));
            }
        }
        (old_at, new_at) = (region.before.end, region.after.end);
        if !(region.before.is_empty() && region.after.is_empty()) {
            by_word::compare(old.text, new.text, pair.bytes(&region), budget, hunks);
        }
    }
}

/// The hunks of sorted replacements, each a range and the length of its new text.
pub(super) fn from_replacements(
    replacements: impl Iterator<Item = (Range<usize>, usize)>,
) -> impl Iterator<Item = Hunk> {
    replacements.scan((0, 0), |reached, (before, length)| {
        let start = reached.1 + before.start - reached.0;
        *reached = (before.end, start + length);
        Some(Hunk { before, after: start..reached.1 })
    })
}

/// Maps an offset to the second text. It must lie after all the `passed` hunks and before any other.
pub(super) fn map_offset(passed: &[Hunk], at: usize) -> usize {
    passed.last().map_or(at, |hunk| hunk.after.end + at - hunk.before.end)
}

/// The lengths of the common prefix and suffix, without overlap.
fn common_ends(before: &str, after: &str) -> (usize, usize) {
    let head = strings::common_prefix(before, after);
    (head, strings::common_suffix(&before[head..], &after[head..]))
}

/// The lines from the first difference to the last, and a margin. Most saves change one spot of a long text.
fn differing_lines<'a>(before: &'a str, after: &'a str) -> (Segments<'a>, Segments<'a>) {
    let (head, tail) = if before == after { (before.len(), 0) } else { common_ends(before, after) };
    let bytes = before.as_bytes();
    let head = memchr::memrchr_iter(b'\n', &bytes[..head]).nth(MARGIN_LINES).map_or(0, |at| at + 1);
    let tail = memchr::memchr_iter(b'\n', &bytes[bytes.len() - tail..]).nth(MARGIN_LINES).map_or(0, |at| tail - at - 1);
    (Segments::lines(before, head..before.len() - tail), Segments::lines(after, head..after.len() - tail))
}

/// The regions to compare by words. Adjacent blocks are joined if words may have moved between them, as when a
/// paragraph is rewrapped, split or joined. Rows and items stay apart, or the words of a deleted one could be matched
/// in its neighbour.
fn regions(pair: &SegmentPair, blocks: &[Block]) -> Vec<Hunk> {
    let sides = |block: &Block| (pair.before.slice(&block.hunk.before), pair.after.slice(&block.hunk.after));
    let may_reflow = |upper: &Block, lower: &Block| {
        let (above, below) = (sides(upper), sides(lower));
        let (old, new) = (above.0.trim_end(), above.1.trim_end());
        let same_end = strings::words(&old[old.len() - strings::common_suffix(old, new)..]).nth(1).is_some();
        let (old, new) = (below.0.trim_start(), below.1.trim_start());
        let same_start = strings::words(&old[..strings::common_prefix(old, new)]).nth(1).is_some();
        let opens = [old, new].iter().all(|side| side.is_empty() || blocks::starts_block(side));
        // A paragraph that was added or removed cannot have come from, or gone into, a line that kept its length.
        let is_apart = (below.0.is_empty() || below.1.is_empty())
            && [below.0, below.1].iter().any(|side| side.lines().any(strings::is_blank))
            && above.0.len().abs_diff(above.1.len()) * 2 < old.len() + new.len();
        !(opens || (upper.paired && (same_end || is_apart)) || (lower.paired && same_start))
    };
    let region = |run: &[Block]| {
        let mut region = run[0].hunk.clone();
        region.extend_to(&run[run.len() - 1].hunk);
        region
    };
    let are_neighbours = |upper: &Block, lower: &Block| {
        !strings::has_letters(pair.before.slice(&(upper.hunk.before.end..lower.hunk.before.start)))
    };
    let mut regions = Vec::new();
    for run in blocks.chunk_by(are_neighbours) {
        let whole = region(run);
        let (old, new) = (pair.before.slice(&whole.before), pair.after.slice(&whole.after));
        if old.split_whitespace().eq(new.split_whitespace()) {
            regions.push(whole);
        } else {
            regions.extend(run.chunk_by(may_reflow).map(region));
        }
    }
    regions
}
