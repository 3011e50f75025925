//! A diff that knows moved blocks. They are cut out of both texts, so that no other edit is matched with their words.

use std::ops::Range;

use super::by_block::{self, Blocks};
use super::pairing::{DISTINCT_LETTERS, Piece, moved_pairs};
use super::sequence::Budget;
use super::{Hunk, exact, has_letters};
use crate::markdown::layout::BlockKind;
use crate::strings::{self, is_blank};

/// What differs between two texts.
pub struct Moved {
    /// As from [`exact`], but a moved block is removed whole and added whole.
    pub hunks: Vec<Hunk>,
    /// For each hunk, whether it removes or adds a moved block.
    pub is_move: Vec<bool>,
    /// Where each such block was and where it is, in the order of `before`. Words inside it may differ.
    pub moves: Vec<Hunk>,
}

pub fn with_moves(before: &str, after: &str) -> Moved {
    let hunks = exact(before, after);
    let may_move = hunks.iter().filter(|hunk| has_letters(before, after, hunk)).nth(1).is_some();
    let moves = if may_move { moved_blocks(before, after) } else { Vec::new() };
    if moves.is_empty() {
        return Moved { is_move: vec![false; hunks.len()], hunks, moves };
    }
    let sources = with_blank_lines(before, moves.iter().map(|it| it.before.clone()).collect());
    let targets = with_blank_lines(after, moves.iter().map(|it| it.after.clone()).collect());
    let rest = exact(&without(before, &sources), &without(after, &targets));
    let mut hunks = put_back(rest, sources, targets);
    // The blank lines that a move needs, and the rest of a line that it starts in, cannot be decided apart from it.
    hunks.dedup_by(|(next, next_moves), (last, last_moves)| {
        let is_space = |it: &Hunk| is_blank(&before[it.before.clone()]) && is_blank(&after[it.after.clone()]);
        let is_in_line =
            !strings::starts_line(before, next.before.start) || !strings::starts_line(after, next.after.start);
        let belongs = (*next_moves && (is_in_line || is_space(last))) || (*last_moves && is_space(next));
        let joins = belongs && is_blank(&before[last.before.end..next.before.start]);
        *last_moves |= joins;
        joins.then(|| last.extend_to(next)).is_some()
    });
    let (hunks, is_move) = hunks.into_iter().unzip();
    Moved { hunks, is_move, moves }
}

/// The [`Moved::moves`] alone.
pub fn moved_blocks(before: &str, after: &str) -> Vec<Hunk> {
    let (texts, differing) = by_block::align(before, after, &mut Budget::default());
    let (mut pieces, mut ranges) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    let (mut place, mut reached, mut was_paired) = (0, 0, false);
    for block in differing {
        let is_apart = texts[0].kinds[reached..block.hunk.before.start].iter().any(|&kind| kind != BlockKind::Blank);
        place += usize::from(is_apart || block.paired || was_paired);
        (reached, was_paired) = (block.hunk.before.end, block.paired);
        for (side, run) in [block.hunk.before, block.hunk.after].into_iter().enumerate() {
            let Blocks { segments, kinds } = &texts[side];
            for index in run.filter(|&index| kinds[index] != BlockKind::Blank) {
                pieces[side].push(Piece { text: segments.get(index), place });
                ranges[side].push(segments.bytes(&(index..index + 1)));
            }
        }
    }
    let [removed, added] = &pieces;
    let pairs = moved_pairs(before, removed, added);
    let mut arrived: Vec<_> = pairs.iter().map(|pair| pair.1).collect();
    arrived.sort_unstable();
    // What was added or removed between two blocks that moved together is a change inside the move.
    let are_together = |one: &(usize, usize), next: &(usize, usize)| {
        let touch = |text: &str, ranges: &[Range<usize>], one: usize, next: usize| {
            text.get(ranges[one].end..ranges[next].start).is_some_and(is_blank)
        };
        // A chance likeness to a new block ends a place in the middle of what moved.
        ((removed[one.0].place, added[one.1].place) == (removed[next.0].place, added[next.1].place)
            || (touch(before, &ranges[0], one.0, next.0) && touch(after, &ranges[1], one.1, next.1)))
            && arrived.get(arrived.partition_point(|&new| new <= one.1)) == Some(&next.1)
    };
    let fills_place = |pieces: &[Piece], first: usize, last: usize| {
        [first.wrapping_sub(1), last + 1]
            .iter()
            .all(|&at| pieces.get(at).is_none_or(|it| it.place != pieces[first].place))
    };
    let moved = |run: &[(usize, usize)]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let before_range = ranges[0][first.0].start..ranges[0][last.0].end;
        let is_distinct = strings::letters(&before[before_range.clone()]).nth(DISTINCT_LETTERS - 1).is_some();
        (is_distinct || fills_place(removed, first.0, last.0) || fills_place(added, first.1, last.1))
            .then(|| Hunk { before: before_range, after: ranges[1][first.1].start..ranges[1][last.1].end })
    };
    pairs.chunk_by(are_together).filter_map(moved).collect()
}

/// The sorted `ranges` with the blank lines that go with them: those below a paragraph, or above the last of the text.
/// An item or a row has none.
fn with_blank_lines(text: &str, mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_unstable_by_key(|range| range.start);
    let (mut rest, mut ceiling) = (text.len(), text.len());
    for index in (0..ranges.len()).rev() {
        let floor = index.checked_sub(1).map_or(0, |above| ranges[above].end);
        let range = &mut ranges[index];
        let below =
            strings::lines(&text[range.end..ceiling]).take_while(|line| is_blank(&text[range.end..][line.clone()]));
        let end = range.end + below.last().map_or(0, |line| line.end);
        let words_end = text[..range.start].trim_end().len();
        let start = words_end + strings::lines(&text[words_end..range.start]).next().map_or(0, |line| line.end);
        if end == rest {
            *range = start.max(floor)..end;
            rest = range.start;
        } else if start < range.start || words_end == 0 {
            range.end = end;
        }
        ceiling = range.start;
    }
    ranges
}

fn without(text: &str, cuts: &[Range<usize>]) -> String {
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut.end));
    starts.zip(cuts.iter().map(|cut| cut.start).chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

/// The cuts that are still to come in one text, and how far it has been gone through.
struct Cuts {
    ranges: std::iter::Peekable<std::vec::IntoIter<Range<usize>>>,
    at: usize,
    passed: usize,
}

impl Cuts {
    fn distance(&mut self) -> Option<usize> {
        self.ranges.peek().map(|cut| cut.start - self.at)
    }

    /// Goes over the cut that starts here, if one does.
    fn take(&mut self) -> Option<Range<usize>> {
        let cut = self.ranges.next_if(|cut| cut.start == self.at)?;
        (self.at, self.passed) = (cut.end, self.passed + cut.len());
        Some(cut)
    }

    /// Goes over `length` bytes that were not cut, and over the cuts between them.
    fn advance(&mut self, length: usize) -> Range<usize> {
        let start = self.at;
        self.at += length;
        while let Some(cut) = self.ranges.next_if(|cut| cut.start < self.at) {
            (self.at, self.passed) = (self.at + cut.len(), self.passed + cut.len());
        }
        start..self.at
    }
}

/// Turns the hunks between the two cut texts into those between the whole ones, each with whether it holds a cut.
fn put_back(rest: Vec<Hunk>, sources: Vec<Range<usize>>, targets: Vec<Range<usize>>) -> Vec<(Hunk, bool)> {
    let [mut old, mut new] =
        [sources, targets].map(|cuts| Cuts { ranges: cuts.into_iter().peekable(), at: 0, passed: 0 });
    let (mut rest, mut hunks) = (rest.into_iter().peekable(), Vec::new());
    loop {
        let to_hunk = rest.peek().map(|hunk| hunk.before.start + old.passed - old.at);
        let Some(equal) = [old.distance(), new.distance(), to_hunk].into_iter().flatten().min() else { return hunks };
        (old.at, new.at) = (old.at + equal, new.at + equal);
        let passed = old.passed + new.passed;
        let hunk = if let Some(before) = old.take() {
            Hunk { before, after: new.at..new.at }
        } else if let Some(after) = new.take() {
            Hunk { before: old.at..old.at, after }
        } else {
            let Some(hunk) = rest.next() else { return hunks };
            Hunk { before: old.advance(hunk.before.len()), after: new.advance(hunk.after.len()) }
        };
        hunks.push((hunk, old.passed + new.passed > passed));
    }
}
