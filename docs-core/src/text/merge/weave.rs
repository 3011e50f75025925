//! One three-way pass over texts cut into pieces. It is the same for lines and for sentences.

use std::ops::Range;

use crate::text::diff::Hunk;
use crate::text::diff::by_line::Pieces;
use crate::text::diff::sequence::{Block, Sequences};
use crate::text::layout::{BREAKS, is_blank};

/// One side's text, and how it differs from the base.
pub struct Version<'a> {
    pub pieces: &'a Pieces<'a>,
    pub sequences: Sequences,
    pub blocks: Vec<Block>,
}

pub enum Strand<'a> {
    Settled(&'a str),
    /// Both sides changed `base`, which starts at the byte `at`.
    Contested {
        at: usize,
        base: &'a str,
        ours: &'a str,
        theirs: &'a str,
    },
    /// Repeated pieces leave it open what was changed, so a finer look would only guess.
    Open {
        base: &'a str,
        ours: &'a str,
        theirs: &'a str,
    },
}

struct Change {
    side: usize,
    hunk: Hunk,
    /// The pieces of the base that it could as well have been made in.
    reach: Range<usize>,
    /// Whether `reach` goes over more than blank pieces.
    doubtful: bool,
}

impl Change {
    fn inserts(&self) -> bool {
        self.hunk.before.is_empty()
    }

    fn grows(&self) -> bool {
        self.hunk.after.len() > self.hunk.before.len()
    }

    fn claim(&self) -> &Range<usize> {
        if self.doubtful { &self.reach } else { &self.hunk.before }
    }
}

/// The merged text, as strands in order.
pub fn weave<'a>(base: &Pieces<'a>, sides: [Version<'a>; 2]) -> Vec<Strand<'a>> {
    let mut changes: Vec<Change> = (0..2).flat_map(|side| changes_of(base, &sides[side], side)).collect();
    changes.sort_by_key(|change| (change.hunk.before.start, change.hunk.before.end));
    let mut strands = Vec::new();
    let mut done = 0;
    // For each side, where its last change ended in the base and in its own text.
    let mut ends = [(0, 0); 2];
    for knot in knots(base, &sides, &changes) {
        let knot = &changes[knot];
        let start = knot[0].hunk.before.start;
        let end = knot.iter().map(|change| change.hunk.before.end).max().unwrap_or(start);
        let [ours, theirs] = [0, 1].map(|side| {
            let from = ends[side].1 + start - ends[side].0;
            if let Some(last) = knot.iter().rfind(|change| change.side == side) {
                ends[side] = (last.hunk.before.end, last.hunk.after.end);
            }
            sides[side].pieces.slice(&(from..ends[side].1 + end - ends[side].0))
        });
        let shared = shared_space(base, knot);
        // Both sides removed one space, but two neighbours have two.
        let spare = shared.clone().filter(|space| {
            done + space.len() <= start && base.slice(&(start - space.len()..start)) == base.slice(space)
        });
        strands.push(Strand::Settled(base.slice(&(done..start - spare.map_or(0, |space| space.len())))));
        done = end;
        let was = base.slice(&(start..end));
        strands.push(if ours == theirs || theirs == was {
            Strand::Settled(ours)
        } else if ours == was {
            Strand::Settled(theirs)
        } else if shared.is_some() {
            Strand::Settled("")
        } else if knot.iter().any(|change| change.doubtful) {
            Strand::Open { base: was, ours, theirs }
        } else {
            Strand::Contested { at: base.starts[start], base: was, ours, theirs }
        });
    }
    strands.push(Strand::Settled(base.slice(&(done..base.count()))));
    strands
}

/// The space between two neighbours, if each side removed one of them and that space with it.
fn shared_space(base: &Pieces, knot: &[Change]) -> Option<Range<usize>> {
    let [first, second] = knot else { return None };
    let only_removes = |change: &Change| change.hunk.after.is_empty() && !change.doubtful;
    let (upper, lower) = (&first.hunk.before, &second.hunk.before);
    let overlap = upper.start < lower.start && lower.start < upper.end && upper.end < lower.end;
    (only_removes(first) && only_removes(second) && overlap)
        .then_some(lower.start..upper.end)
        .filter(|space| is_blank(base.slice(space)))
}

fn changes_of(base: &Pieces, version: &Version, side: usize) -> Vec<Change> {
    let (blocks, tokens) = (&version.blocks, &version.sequences.before);
    let change = |(index, Block { hunk, .. }): (usize, &Block)| {
        let above = index.checked_sub(1).map(|previous| &blocks[previous].hunk);
        let below = blocks.get(index + 1).map(|next| &next.hunk);
        let Range { start, end } = hunk.before;
        let room = (
            start - above.map_or(0, |hunk| hunk.before.end),
            below.map_or(tokens.len(), |hunk| hunk.before.start) - end,
        );
        let (mut up, mut down) = version.sequences.slack(hunk, room);
        if !hunk.before.is_empty() && !hunk.after.is_empty() {
            // One of a run of equal pieces was replaced. If the run's length changed too, any may be the one.
            let resizes = |hunk: &Hunk| hunk.before.len() != hunk.after.len();
            let run_up =
                tokens[start - room.0..start].iter().rev().take_while(|&&token| token == tokens[start]).count();
            let run_down = tokens[end..end + room.1].iter().take_while(|&&token| token == tokens[end - 1]).count();
            up = if resizes(hunk) || (run_up == room.0 && above.is_some_and(resizes)) { run_up } else { 0 };
            down = if resizes(hunk) || (run_down == room.1 && below.is_some_and(resizes)) { run_down } else { 0 };
        }
        let reach = start - up..end + down;
        let doubtful = !is_blank(base.slice(&(reach.start..start))) || !is_blank(base.slice(&(end..reach.end)));
        Change { side, hunk: hunk.clone(), reach, doubtful }
    };
    blocks.iter().enumerate().map(change).collect()
}

/// Groups the sorted changes into runs that must be decided together.
fn knots(base: &Pieces, sides: &[Version; 2], changes: &[Change]) -> Vec<Range<usize>> {
    let clash = |a: &Change, b: &Change| {
        let touch = a.reach.start <= b.reach.end && b.reach.start <= a.reach.end;
        let breaks = |text: &str| text.contains(BREAKS);
        // Words added to a line that the other side removed would land in another line.
        let is_stranded = |words: &Change, line: &Change| {
            let added = sides[words.side].pieces.slice(&words.hunk.after);
            words.inserts() && !breaks(added) && line.hunk.after.is_empty() && breaks(base.slice(&line.hunk.before))
        };
        (a.claim().start < b.claim().end && b.claim().start < a.claim().end)
            || (touch
                && ((a.inserts() && b.grows()) || (b.inserts() && a.grows()) || is_stranded(a, b) || is_stranded(b, a)))
    };
    // A change's reach ends at its own side's neighbours, so both lists are sorted by reach as well.
    let [ours, theirs] =
        [0, 1].map(|side| (0..changes.len()).filter(|&index| changes[index].side == side).collect::<Vec<_>>());
    let mut tied_to: Vec<usize> = (0..changes.len()).collect();
    for &a in &ours {
        let first = theirs.partition_point(|&b| changes[b].reach.end < changes[a].reach.start);
        for &b in theirs[first..].iter().take_while(|&&b| changes[b].reach.start <= changes[a].reach.end) {
            if clash(&changes[a], &changes[b]) {
                tied_to[a.min(b)] = tied_to[a.min(b)].max(a.max(b));
            }
        }
    }
    let mut knots: Vec<Range<usize>> = Vec::new();
    for (index, last) in tied_to.into_iter().enumerate() {
        match knots.last_mut() {
            Some(knot) if index < knot.end => knot.end = knot.end.max(last + 1),
            _ => knots.push(index..last + 1),
        }
    }
    knots
}
