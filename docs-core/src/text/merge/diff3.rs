//! The three-way merge of segmented texts. It is the same for lines and for sentences.

use std::collections::HashSet;
use std::ops::Range;

use crate::strings::{BREAKS, has_letters, is_blank};
use crate::text::diff::Hunk;
use crate::text::diff::by_line::Segments;
use crate::text::diff::sequence::{Block, Sequences};

/// One side's text, and how it differs from the base.
pub struct SideDiff<'s, 'a> {
    pub segments: &'s Segments<'a>,
    pub sequences: Sequences,
    pub blocks: Vec<Block>,
}

/// Three texts are the base, ours and theirs.
pub enum MergeHunk<'a> {
    Resolved(&'a str),
    /// Both sides changed the base, which starts at the byte `at`.
    Conflict {
        at: usize,
        texts: [&'a str; 3],
    },
    /// Repeated segments leave it open which one was changed, so a finer merge would be a guess.
    Ambiguous([&'a str; 3]),
}

impl<'a> MergeHunk<'a> {
    pub fn resolved(&self) -> Option<&'a str> {
        if let Self::Resolved(text) = self { Some(text) } else { None }
    }
}

struct Change {
    side: usize,
    hunk: Hunk,
    /// The range of the base in which the change can slide and give the same text.
    extent: Range<usize>,
    /// Whether it can slide over more than blank segments.
    ambiguous: bool,
}

impl Change {
    fn inserts(&self) -> bool {
        self.hunk.before.is_empty()
    }

    fn grows(&self) -> bool {
        self.hunk.after.len() > self.hunk.before.len()
    }

    fn affected(&self) -> &Range<usize> {
        if self.ambiguous { &self.extent } else { &self.hunk.before }
    }
}

/// The merged text, as hunks in order.
pub fn diff3<'a>(base: &Segments<'a>, sides: [SideDiff<'_, 'a>; 2]) -> Vec<MergeHunk<'a>> {
    let mut changes: Vec<Change> = (0..2).flat_map(|side| changes_of(base, &sides[side], side)).collect();
    changes.sort_by_key(|change| (change.hunk.before.start, change.hunk.before.end));
    let mut hunks = Vec::new();
    let mut done = 0;
    // For each side, where its last change ended in the base and in its own text.
    let mut ends = [(0, 0); 2];
    for overlap in overlaps(base, &sides, &changes) {
        let overlap = &changes[overlap];
        let start = overlap[0].hunk.before.start;
        let end = overlap.iter().map(|change| change.hunk.before.end).max().unwrap_or(start);
        let [ours, theirs] = [0, 1].map(|side| {
            let from = ends[side].1 + start - ends[side].0;
            if let Some(last) = overlap.iter().rfind(|change| change.side == side) {
                ends[side] = (last.hunk.before.end, last.hunk.after.end);
            }
            sides[side].segments.slice(&(from..ends[side].1 + end - ends[side].0))
        });
        let shared = shared_space(base, overlap);
        // Two neighbours were deleted, so two separators must go, but both sides deleted the same one.
        let extra = shared.clone().filter(|space| {
            done + space.len() <= start && base.slice(&(start - space.len()..start)) == base.slice(space)
        });
        hunks.push(MergeHunk::Resolved(base.slice(&(done..start - extra.map_or(0, |space| space.len())))));
        done = end;
        let was = base.slice(&(start..end));
        // Whether all that one side did is to insert what the other, which replaced the base, also wrote.
        let is_included = |side: usize, other: &str| {
            let mut own = overlap.iter().filter(|change| change.side == side);
            let is_in_other = |change: &Change| {
                let added = sides[side].segments.slice(&change.hunk.after).trim();
                change.inserts() && other.contains(added) && !was.contains(added)
            };
            let [one, another] = overlap else { return false };
            !was.is_empty() && own.all(is_in_other) && add_the_same(&sides, one, another)
        };
        hunks.push(if ours == theirs || theirs == was || is_included(1, ours) {
            MergeHunk::Resolved(ours)
        } else if ours == was || is_included(0, theirs) {
            MergeHunk::Resolved(theirs)
        } else if shared.is_some() {
            MergeHunk::Resolved("")
        } else if overlap.iter().any(|change| change.ambiguous) {
            MergeHunk::Ambiguous([was, ours, theirs])
        } else {
            MergeHunk::Conflict { at: base.starts[start], texts: [was, ours, theirs] }
        });
    }
    hunks.push(MergeHunk::Resolved(base.slice(&(done..base.count()))));
    hunks
}

/// Whether two changes add an equal segment that has words.
fn add_the_same(sides: &[SideDiff; 2], a: &Change, b: &Change) -> bool {
    let added = |change: &Change| {
        let segments = sides[change.side].segments;
        change.hunk.after.clone().map(|index| segments.get(index).trim()).filter(|segment| has_letters(segment))
    };
    let known: HashSet<_> = added(a).collect();
    added(b).any(|segment| known.contains(segment))
}

/// The separator between two neighbours, if each side deleted one of them along with it.
fn shared_space(base: &Segments, overlap: &[Change]) -> Option<Range<usize>> {
    let [first, second] = overlap else { return None };
    let only_removes = |change: &Change| change.hunk.after.is_empty() && !change.ambiguous;
    let (upper, lower) = (&first.hunk.before, &second.hunk.before);
    let crosses = upper.start < lower.start && lower.start < upper.end && upper.end < lower.end;
    (only_removes(first) && only_removes(second) && crosses)
        .then_some(lower.start..upper.end)
        .filter(|space| is_blank(base.slice(space)))
}

fn changes_of(base: &Segments, diff: &SideDiff, side: usize) -> Vec<Change> {
    let (blocks, tokens) = (&diff.blocks, &diff.sequences.before);
    let change = |(index, Block { hunk, .. }): (usize, &Block)| {
        let above = index.checked_sub(1).map(|previous| &blocks[previous].hunk);
        let below = blocks.get(index + 1).map(|next| &next.hunk);
        let Range { start, end } = hunk.before;
        let room = (
            start - above.map_or(0, |hunk| hunk.before.end),
            below.map_or(tokens.len(), |hunk| hunk.before.start) - end,
        );
        let (mut up, mut down) = diff.sequences.slide_range(hunk, room);
        if !hunk.before.is_empty() && !hunk.after.is_empty() {
            // One of a run of equal segments was replaced. If the run's length changed too, it may be any of them.
            let resizes = |hunk: &Hunk| hunk.before.len() != hunk.after.len();
            let run_up =
                tokens[start - room.0..start].iter().rev().take_while(|&&token| token == tokens[start]).count();
            let run_down = tokens[end..end + room.1].iter().take_while(|&&token| token == tokens[end - 1]).count();
            up = if resizes(hunk) || (run_up == room.0 && above.is_some_and(resizes)) { run_up } else { 0 };
            down = if resizes(hunk) || (run_down == room.1 && below.is_some_and(resizes)) { run_down } else { 0 };
        }
        let extent = start - up..end + down;
        let ambiguous = !is_blank(base.slice(&(extent.start..start))) || !is_blank(base.slice(&(end..extent.end)));
        Change { side, hunk: hunk.clone(), extent, ambiguous }
    };
    blocks.iter().enumerate().map(change).collect()
}

/// Groups the sorted changes into runs that overlap, and so must be resolved together.
fn overlaps(base: &Segments, sides: &[SideDiff; 2], changes: &[Change]) -> Vec<Range<usize>> {
    let conflicts = |a: &Change, b: &Change| {
        let touch = a.extent.start <= b.extent.end && b.extent.start <= a.extent.end;
        let breaks = |text: &str| text.contains(BREAKS);
        // Words added to a line that the other side removed would land in another line.
        let loses_its_line = |words: &Change, line: &Change| {
            let added = sides[words.side].segments.slice(&words.hunk.after);
            words.inserts() && !breaks(added) && line.hunk.after.is_empty() && breaks(base.slice(&line.hunk.before))
        };
        (a.affected().start < b.affected().end && b.affected().start < a.affected().end)
            || (touch
                && ((a.inserts() && b.grows())
                    || (b.inserts() && a.grows())
                    || loses_its_line(a, b)
                    || loses_its_line(b, a)
                    || ((a.grows() || b.grows()) && add_the_same(sides, a, b))))
    };
    // A change cannot slide past its neighbours on the same side, so both lists are sorted by extent too.
    let [ours, theirs] =
        [0, 1].map(|side| (0..changes.len()).filter(|&index| changes[index].side == side).collect::<Vec<_>>());
    let mut last_overlap: Vec<usize> = (0..changes.len()).collect();
    for &a in &ours {
        let first = theirs.partition_point(|&b| changes[b].extent.end < changes[a].extent.start);
        for &b in theirs[first..].iter().take_while(|&&b| changes[b].extent.start <= changes[a].extent.end) {
            if conflicts(&changes[a], &changes[b]) {
                last_overlap[a.min(b)] = last_overlap[a.min(b)].max(a.max(b));
            }
        }
    }
    let mut overlaps: Vec<Range<usize>> = Vec::new();
    for (index, last) in last_overlap.into_iter().enumerate() {
        match overlaps.last_mut() {
            Some(overlap) if index < overlap.end => overlap.end = overlap.end.max(last + 1),
            _ => overlaps.push(index..last + 1),
        }
    }
    overlaps
}
