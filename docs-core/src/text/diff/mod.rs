//! What differs between two texts. Every result is exact: putting each hunk's `after` in place of its `before` gives
//! the second text. Text that would take too long to compare only gets coarser hunks.

pub(super) mod by_line;
mod by_word;
pub(super) mod sequence;

use std::ops::Range;

use self::by_line::{Pieces, Versions};
use self::sequence::{Block, Budget};
use super::layout;

/// The equal lines kept on either side of what differs, so that a hunk can settle at the start of its section.
const MARGIN_LINES: usize = 24;
/// The most marks and spaces between two hunks of one rewritten phrase.
const PHRASE_GAP: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

impl Hunk {
    /// Grows to the end of a later hunk.
    fn reach(&mut self, later: &Hunk) {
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
    let mut hunks = phrases(before, after);
    hunks.dedup_by(|next, last| {
        let joins = is_pair(before, &last.before, &next.before) || is_pair(after, &last.after, &next.after);
        joins.then(|| last.reach(next)).is_some()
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
        && !between.split('\n').any(layout::is_blank)
}

/// The words that differ, with hunks joined where only a space or a comma stayed between them.
pub(super) fn phrases(before: &str, after: &str) -> Vec<Hunk> {
    let mut hunks = exact(before, after);
    hunks.dedup_by(|next, last| {
        let gap = &before[last.before.end..next.before.start];
        let is_slight = |c: char| !c.is_alphanumeric() && !matches!(c, '\n' | '\r' | '|' | '.' | '!' | '?' | '。');
        let joins = gap.chars().nth(PHRASE_GAP).is_none() && gap.chars().all(is_slight);
        joins.then(|| last.reach(next)).is_some()
    });
    hunks.retain(|hunk| before[hunk.before.clone()] != after[hunk.after.clone()]);
    hunks
}

/// `before` with the line breaks of `after`, if those were converted. They would be a change in every line.
pub fn with_converted_breaks(before: &str, after: &str) -> Option<String> {
    layout::converted_to(before, after).map(|line_break| layout::with_breaks(before, line_break))
}

/// Runs between spaces that have a letter or digit; in scripts without spaces, characters.
pub fn count_words(text: &str) -> usize {
    let in_run = |run: &str| {
        let unspaced = layout::letters(run).filter(|&c| layout::is_unspaced(c)).count();
        unspaced + run.split(layout::is_unspaced).filter(|part| layout::has_letters(part)).count()
    };
    text.split_whitespace().map(in_run).sum()
}

/// Like [`words`], but with nothing joined: a hunk holds no word, mark or space that stayed.
pub(super) fn exact(before: &str, after: &str) -> Vec<Hunk> {
    let (old, new) = differing_lines(before, after);
    let versions = Versions { before: &old, after: &new };
    let mut budget = Budget::default();
    let (_, blocks) = versions.compare(layout::without_break, &mut budget);
    let mut hunks = Vec::new();
    let (mut here, mut there) = (0, 0);
    let end = Hunk { before: old.count()..old.count(), after: new.count()..new.count() };
    for stretch in stretches(&versions, &blocks).into_iter().chain([end]) {
        for (here, there) in (here..stretch.before.start).zip(there..) {
            if old.get(here) != new.get(there) {
                let line = versions.bytes(&Hunk { before: here..here + 1, after: there..there + 1 });
                hunks.push(line.narrowed(layout::without_break(old.get(here)).len(), 0));
            }
        }
        (here, there) = (stretch.before.end, stretch.after.end);
        if !(stretch.before.is_empty() && stretch.after.is_empty()) {
            by_word::compare(before, after, versions.bytes(&stretch), &mut budget, &mut hunks);
        }
    }
    hunks
}

/// Where the offset `at`, which lies after all the `passed` hunks and before any other, is in the second text.
pub(super) fn carried(passed: &[Hunk], at: usize) -> usize {
    passed.last().map_or(at, |hunk| hunk.after.end + at - hunk.before.end)
}

/// The lengths of what both start with and of what both end with, which do not overlap.
fn common_ends(before: &str, after: &str) -> (usize, usize) {
    let head = layout::common_start(before, after);
    (head, layout::common_end(&before[head..], &after[head..]))
}

/// The lines from the first difference to the last, and a margin. Most saves change one spot of a long text.
fn differing_lines<'a>(before: &'a str, after: &'a str) -> (Pieces<'a>, Pieces<'a>) {
    let (head, tail) = if before == after { (before.len(), 0) } else { common_ends(before, after) };
    let bytes = before.as_bytes();
    let head = memchr::memrchr_iter(b'\n', &bytes[..head]).nth(MARGIN_LINES).map_or(0, |at| at + 1);
    let tail = memchr::memchr_iter(b'\n', &bytes[bytes.len() - tail..]).nth(MARGIN_LINES).map_or(0, |at| tail - at - 1);
    (Pieces::lines(before, head..before.len() - tail), Pieces::lines(after, head..after.len() - tail))
}

/// Joins neighbouring blocks between which words may have moved, as they do when a paragraph is rewrapped, split or
/// joined. Rows and items stay apart, or the words of a deleted one could be matched in its neighbour.
fn stretches(versions: &Versions, blocks: &[Block]) -> Vec<Hunk> {
    let sides = |block: &Block| (versions.before.slice(&block.hunk.before), versions.after.slice(&block.hunk.after));
    let flows = |upper: &Block, lower: &Block| {
        let (above, below) = (sides(upper), sides(lower));
        let (old, new) = (above.0.trim_end(), above.1.trim_end());
        let ends_alike = layout::words(&old[old.len() - layout::common_end(old, new)..]).nth(1).is_some();
        let (old, new) = (below.0.trim_start(), below.1.trim_start());
        let starts_alike = layout::words(&old[..layout::common_start(old, new)]).nth(1).is_some();
        let opens = [old, new].iter().all(|side| side.is_empty() || layout::opens_block(side));
        // A paragraph that was added or removed cannot have come from, or gone into, a line that kept its length.
        let is_apart = (below.0.is_empty() || below.1.is_empty())
            && [below.0, below.1].iter().any(|side| side.lines().any(layout::is_blank))
            && above.0.len().abs_diff(above.1.len()) * 2 < old.len() + new.len();
        !(opens || (upper.paired && (ends_alike || is_apart)) || (lower.paired && starts_alike))
    };
    let stretch = |run: &[Block]| {
        let mut stretch = run[0].hunk.clone();
        stretch.reach(&run[run.len() - 1].hunk);
        stretch
    };
    let are_neighbours = |upper: &Block, lower: &Block| {
        !layout::has_letters(versions.before.slice(&(upper.hunk.before.end..lower.hunk.before.start)))
    };
    let mut stretches = Vec::new();
    for run in blocks.chunk_by(are_neighbours) {
        let whole = stretch(run);
        let (old, new) = (versions.before.slice(&whole.before), versions.after.slice(&whole.after));
        if old.split_whitespace().eq(new.split_whitespace()) {
            stretches.push(whole);
        } else {
            stretches.extend(run.chunk_by(flows).map(stretch));
        }
    }
    stretches
}
