//! Which blocks of the returned file are which of the exported ones.

use std::collections::HashSet;
use std::ops::Range;

use super::atoms::View;
use super::block::{Block, common, similarity};
use crate::text::diff::Hunk;
use crate::text::diff::sequence::{Budget, Heuristics, Sequences};
use crate::word::model::{Content, Kind};

/// How far ahead an edited block is looked for.
const WINDOW: usize = 12;
/// Blocks with less in common than this are paired only for lack of anything else.
const SIMILAR: f32 = 0.45;
/// Into how many paragraphs one can have been split, or the other way round.
const PARTS: usize = 20;

struct Plain;
impl Heuristics for Plain {}

/// The places at which two lists have the same keys, in order.
pub fn matches(before: &[u64], after: &[u64], budget: &mut Budget) -> Vec<(usize, usize)> {
    let hunks = Sequences::new(before.iter(), after.iter()).compare(&Plain, budget).into_iter().map(|it| it.hunk);
    let (mut pairs, mut at) = (Vec::new(), (0, 0));
    for hunk in hunks.chain([Hunk { before: before.len()..before.len(), after: after.len()..after.len() }]) {
        pairs.extend((at.0..hunk.before.start).zip(at.1..));
        at = (hunk.before.end, hunk.after.end);
    }
    pairs
}

/// The pairs in order. One side of a pair has several blocks where a paragraph was split, or some were joined.
/// The `first` view of the returned blocks is the one that is more likely to be what was exported.
pub fn align(
    old: &[Block],
    new: &[Block],
    first: View,
    can_join: impl Fn(usize) -> bool,
    budget: &mut Budget,
) -> Vec<Hunk> {
    let mut pairs = Vec::new();
    let keys = |blocks: &[Block]| blocks.iter().map(|block| block.key).collect::<Vec<_>>();
    // What is tracked says best where a block comes from, a moved one too, unless the export tracked it.
    for view in [first, if first == View::Rejected { View::Accepted } else { View::Rejected }] {
        let key = |block: &Block| match view {
            View::Rejected => block.original_key.unwrap_or(!block.key),
            View::Accepted if block.is_deleted => !block.key,
            View::Accepted => block.key,
        };
        refine(&mut pairs, old, new, |old, new| matches(&keys(old), &new.iter().map(key).collect::<Vec<_>>(), budget));
    }
    refine(&mut pairs, old, new, similar);
    absorb(&mut pairs, old, new, &can_join);
    let (exported, returned): (HashSet<_>, HashSet<_>) =
        (keys(old).into_iter().collect(), keys(new).into_iter().collect());
    refine(&mut pairs, old, new, |old, new| {
        let rewritten = (0..new.len()).filter(|j| !new[*j].is_deleted && new[*j].original_key.is_some());
        let rewritten = rewritten.filter(|j| !exported.contains(&new[*j].key));
        let pairs = (0..old.len()).filter(|i| !returned.contains(&old[*i].key)).zip(rewritten);
        let outline =
            |block: &Block| (std::mem::discriminant(&block.head().kind), block.head().item.map(|it| it.level));
        pairs.filter(|(i, j)| old[*i].is_like(&new[*j]) && outline(&old[*i]) == outline(&new[*j])).collect()
    });
    absorb(&mut pairs, old, new, &can_join);
    unpair_rebuilt_tables(&mut pairs, old, new);
    pairs
}

/// What lies before, between and after the pairs.
pub fn gaps(pairs: &[Hunk], old: usize, new: usize) -> impl Iterator<Item = Hunk> {
    let starts = [(0, 0)].into_iter().chain(pairs.iter().map(|pair| (pair.before.end, pair.after.end)));
    let ends = pairs.iter().map(|pair| (pair.before.start, pair.after.start)).chain([(old, new)]);
    starts.zip(ends).map(|(start, end)| Hunk { before: start.0..end.0, after: start.1..end.1 })
}

/// Adds the pairs that `find` sees in each gap.
fn refine(
    pairs: &mut Vec<Hunk>,
    old: &[Block],
    new: &[Block],
    mut find: impl FnMut(&[Block], &[Block]) -> Vec<(usize, usize)>,
) {
    let mut found = Vec::new();
    for Hunk { before, after } in gaps(pairs, old.len(), new.len()) {
        if !before.is_empty() && !after.is_empty() {
            let placed = find(&old[before.clone()], &new[after.clone()]).into_iter();
            let placed = placed.map(|(i, j)| (before.start + i, after.start + j));
            found.extend(placed.map(|(i, j)| Hunk { before: i..i + 1, after: j..j + 1 }));
        }
    }
    pairs.extend(found);
    pairs.sort_by_key(|pair| pair.before.start);
}

/// Whether `new` is the picture that the page drew of the diagram `old`.
pub fn is_drawn(old: &Block, new: &Block) -> bool {
    let mut contents = new.head().spans.iter().map(|span| &span.content);
    matches!(&old.head().kind, Kind::Code(language) if language == "mermaid")
        && contents.clone().any(|it| matches!(it, Content::Picture(_)))
        && !contents.any(|it| matches!(it, Content::Text(_)))
}

pub fn similar(old: &[Block], new: &[Block]) -> Vec<(usize, usize)> {
    let score = |i: usize, j: usize| match (&old[i], &new[j]) {
        (old, new) if is_drawn(old, new) => 1.0,
        (old, new) if old.is_like(new) => similarity(&old.words, &new.words),
        _ => 0.0,
    };
    let (mut pairs, mut gaps) = (Vec::new(), vec![(0..old.len(), 0..new.len())]);
    while let Some((before, after)) = gaps.pop() {
        let near = before.clone().take(WINDOW).flat_map(|i| after.clone().take(WINDOW).map(move |j| (i, j)));
        let scored = near.map(|(i, j)| (score(i, j), i, j)).filter(|it| it.0 >= SIMILAR);
        let rank = |(score, i, j): &(f32, usize, usize)| score - 0.01 * (i - before.start + j - after.start) as f32;
        match scored.max_by(|a, b| rank(a).total_cmp(&rank(b))) {
            Some((_, i, j)) => {
                pairs.push((i, j));
                gaps.extend([(before.start..i, after.start..j), (i + 1..before.end, j + 1..after.end)]);
            }
            None if before.len().max(after.len()) <= WINDOW || before.is_empty() || after.is_empty() => {}
            // The longer side has what was added or removed.
            None if before.len() > after.len() => gaps.push((before.start + WINDOW / 2..before.end, after)),
            None => gaps.push((before, after.start + WINDOW / 2..after.end)),
        }
    }
    pairs
}

/// Widens each pair over the unpaired neighbours that hold the rest of its words.
fn absorb(pairs: &mut [Hunk], old: &[Block], new: &[Block], can_join: &impl Fn(usize) -> bool) {
    for index in 0..pairs.len() {
        let start = index.checked_sub(1).map_or((0, 0), |last| (pairs[last].before.end, pairs[last].after.end));
        let end = pairs.get(index + 1).map_or((old.len(), new.len()), |next| (next.before.start, next.after.start));
        let Hunk { before, after } = &mut pairs[index];
        let (was, is) = (&old[before.start], &new[after.start]);
        if is.is_deleted || is.row().is_some() {
            continue;
        }
        if before.len() == 1 {
            let fits = |at: usize, _| !new[at].is_deleted && new[at].is_like(is) && new[at].is_code() == is.is_code();
            let is_wanted = was.is_code() && is.is_code();
            if is_wanted || was.head().kind == Kind::Text {
                widen(after, new, start.1..end.1, &was.words, fits, is_wanted);
            }
        }
        if after.len() == 1 {
            widen(before, old, start.0..end.0, &is.words, |_, upper| can_join(upper), false);
        }
    }
}

/// `fits` is asked about a block, with the upper one of the two that would be joined.
fn widen(
    part: &mut Range<usize>,
    blocks: &[Block],
    free: Range<usize>,
    whole: &[u64],
    fits: impl Fn(usize, usize) -> bool,
    is_wanted: bool,
) {
    let shared = |part: &Range<usize>| {
        let mut words: Vec<_> = blocks[part.clone()].iter().flat_map(|block| &block.words).copied().collect();
        words.sort_unstable();
        common(&words, whole)
    };
    while part.len() < PARTS {
        let below = (part.end < free.end).then(|| (part.end, part.end - 1, part.start..part.end + 1));
        let above = (part.start > free.start).then(|| (part.start - 1, part.start - 1, part.start - 1..part.end));
        let mut wider = below.into_iter().chain(above).filter(|(added, upper, _)| fits(*added, *upper));
        let gains = |added: usize, wider: &Range<usize>| 2 * (shared(wider) - shared(part)) > blocks[added].words.len();
        let Some(found) = wider.find(|it| is_wanted || gains(it.0, &it.2)) else { return };
        *part = found.2;
    }
}

/// A table with other columns or another header is written anew.
fn unpair_rebuilt_tables(pairs: &mut Vec<Hunk>, old: &[Block], new: &[Block]) {
    let (mut has_header, mut rebuilt) = (HashSet::new(), HashSet::new());
    for (was, is) in pairs.iter().map(|pair| (&old[pair.before.start], &new[pair.after.start])) {
        if let Some(row) = was.row().filter(|_| !is.is_deleted) {
            let is_header = row.row == 0 && (was.key == is.key || was.cells().count() == is.cells().count());
            if is_header {
                has_header.insert(row.table);
            } else if !has_header.contains(&row.table) {
                rebuilt.insert(row.table);
            }
        }
    }
    pairs.retain(|pair| old[pair.before.start].row().is_none_or(|row| !rebuilt.contains(&row.table)));
}
