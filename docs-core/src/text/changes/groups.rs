//! Finding the changes that are one decision. They are compared with the text that has none of them, so it does not
//! matter which revisions made them.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::{Change, Kind, as_hunks, id, restored, structure};
use crate::markdown::layout::{BlockKind, layout};
use crate::strings;
use crate::text::diff::Hunk;
use crate::text::diff::pairing::{DISTINCT_LETTERS, Piece, moved_pairs};
use crate::text::format;

/// Less than a line counts as moved only if it has this many words.
const MOVED_WORDS: usize = 4;

/// Sets the group, kind and source of all the changes of `after`.
pub(super) fn regroup(changes: &mut Vec<Change>, after: &str) {
    let before = restored(after, changes);
    if before == after {
        return changes.clear();
    }
    let hunks = as_hunks(changes);
    let formats = format::classify(&before, after, &hunks);
    let moves = [known_moves(changes), moves(&before, after, &hunks)].concat();

    let mut sets = Sets((0..hunks.len()).collect());
    moves.iter().for_each(|&(source, target)| sets.join(&[source, target]));
    let dependent = structure::dependent(&before, after, &hunks, &formats);
    let (respelled, dependent): (Vec<_>, Vec<_>) =
        dependent.iter().partition(|set| set.iter().all(|&index| formats[index]));
    dependent.into_iter().for_each(|set| sets.join(set));
    // Formatting that depends on a later revision's is decided with that.
    let mut revisions: Vec<_> = changes.iter().map(|change| change.revision).collect();
    for set in respelled {
        let latest = set.iter().map(|&index| revisions[index]).max().unwrap_or_default();
        set.iter().for_each(|&index| revisions[index] = latest);
    }
    let firsts: Vec<_> = (0..hunks.len()).map(|index| sets.first(index)).collect();
    let mut kinds: HashMap<_, _> =
        firsts.iter().enumerate().filter(|it| it.0 != *it.1).map(|it| (*it.1, None)).collect();
    kinds.extend(moves.iter().map(|&(source, _)| (firsts[source], Some(Kind::Move))));

    let mut format_groups = HashMap::new();
    for (index, &first) in firsts.iter().enumerate() {
        let revision = revisions[index];
        let (group, kind) = match kinds.get(&first) {
            Some(&kind) => (Some(changes[first].id.clone()), kind),
            None if formats[index] => {
                let group = format_groups.entry(revision).or_insert_with(|| id(revision, 0, "", ""));
                (Some(group.clone()), Some(Kind::Format))
            }
            None => (None, None),
        };
        (changes[index].group, changes[index].kind, changes[index].source) = (group, kind, None);
    }
    // Of several places that one removal went to, the largest is compared with it.
    for (source, target) in moves.into_iter().collect::<BTreeMap<_, _>>() {
        changes[target].source = Some(changes[source].id.clone());
    }
}

/// The moves of earlier revisions whose two parts still wait.
fn known_moves(changes: &[Change]) -> Vec<(usize, usize)> {
    let sources = changes.iter().enumerate().filter(|it| it.1.kind == Some(Kind::Move));
    let sources: HashMap<_, _> = sources.map(|(index, change)| (&change.id, index)).collect();
    let targets = changes.iter().enumerate().filter(|it| !it.1.at.is_empty());
    targets.filter_map(|(target, change)| Some((*sources.get(change.source.as_ref()?)?, target))).collect()
}

/// The hunks that removed text with those that added it, the largest moves last.
fn moves(before: &str, after: &str, hunks: &[Hunk]) -> Vec<(usize, usize)> {
    if hunks.len() < 2 {
        return Vec::new();
    }
    let removed = pieces(before, hunks.iter().map(|hunk| hunk.before.clone()));
    let added = pieces(after, hunks.iter().map(|hunk| hunk.after.clone()));
    let mut sizes = BTreeMap::<_, usize>::new();
    for (old, new) in moved_pairs(before, &removed, &added) {
        *sizes.entry((removed[old].place, added[new].place)).or_default() +=
            strings::letters(removed[old].text).count();
    }
    let is_most = |text: &str, size: usize| strings::letters(text).nth(2 * size).is_none();
    let mut moves: Vec<_> = sizes.into_iter().collect();
    moves.retain(|&((source, target), size)| {
        size >= DISTINCT_LETTERS
            || is_most(&before[hunks[source].before.clone()], size)
            || is_most(&after[hunks[target].after.clone()], size)
    });
    moves.sort_by_key(|it| it.1);
    moves.into_iter().map(|it| it.0).collect()
}

/// The blocks and sentences in these ranges, each with its range's index as its place.
fn pieces(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Piece<'_>> {
    let is_piece = |range: &Range<usize>| {
        let words = strings::trimmed(text, range.clone());
        let head = text[..words.start].trim_end_matches([' ', '\t']).len();
        let is_line = || strings::starts_line(text, head) && strings::ends_line(text, words.end);
        !words.is_empty() && (is_line() || strings::words(&text[words.clone()]).nth(MOVED_WORDS - 1).is_some())
    };
    let mut pieces = Vec::new();
    for (place, range) in ranges.enumerate().filter(|it| is_piece(&it.1)) {
        let blocks = layout(&text[range.clone()]).into_iter().filter(|block| block.kind != BlockKind::Blank);
        let blocks = blocks.map(|block| range.start + block.range.start..range.start + block.range.end);
        pieces.extend(blocks.map(|block| Piece { text: &text[block], place }));
    }
    pieces
}

/// Disjoint sets of indexes (union-find). Each points towards the first of its set.
struct Sets(Vec<usize>);

impl Sets {
    fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    fn join(&mut self, indexes: &[usize]) {
        for pair in indexes.windows(2) {
            let (one, other) = (self.first(pair[0]), self.first(pair[1]));
            self.0[one.max(other)] = one.min(other);
        }
    }
}
