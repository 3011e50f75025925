//! What differs inside a paragraph or a cell, and who did it.

use std::ops::Range;

use super::align::matches;
use super::atoms::{self, Atom, BOLD, CODE, LINK, Value, View};
use crate::text::diff::Hunk;
use crate::text::diff::sequence::Budget;
use crate::word::model::{Change, Kind, Paragraph};

/// An exported paragraph beside the returned one.
pub struct Pair<'a> {
    /// The exported atoms that show.
    pub old: Vec<Atom<'a>>,
    /// All returned atoms.
    pub new: Vec<Atom<'a>>,
    /// Those of `new` that show once all changes are accepted. A hunk's `after` is a range of this list.
    pub shown: Vec<usize>,
    /// For each of `new`, the one of `old` that it is.
    pub twins: Vec<Option<usize>>,
    /// The formats that the paragraph's style hides, which a save may drop or add.
    pub hidden: u8,
}

impl<'a> Pair<'a> {
    /// `head` is the first exported paragraph, and `text` its source.
    pub fn new(head: &Paragraph, old: Vec<Atom<'a>>, new: Vec<Atom<'a>>, text: &str, budget: &mut Budget) -> Self {
        let old: Vec<_> =
            atoms::shown(&old, View::Accepted, &head.kind).into_iter().map(|at| old[at].clone()).collect();
        let shown = atoms::shown(&new, View::Accepted, &head.kind);
        let (mut twins, misses) = twins(&old, &new, &atoms::shown(&new, View::Rejected, &head.kind), text, budget);
        if misses > 0 && new.iter().any(|atom| atom.change().is_some()) {
            // The tracked changes may be the export's own.
            let (accepted, fewer) = self::twins(&old, &new, &shown, text, budget);
            twins = if fewer < misses { accepted } else { twins };
        }
        let hidden = match head.kind {
            Kind::Text if head.cell.as_ref().is_none_or(|cell| cell.row > 0) => 0,
            Kind::Code(_) | Kind::Title | Kind::Subtitle => u8::MAX,
            _ => BOLD,
        };
        Self { old, new, shown, twins, hidden }
    }

    fn is_same(&self, old: &Atom, new: &Atom) -> bool {
        let hidden = self.hidden_in(new);
        old.value == new.value && (!new.shows_look() || old.look.without(hidden) == new.look.without(hidden))
    }

    /// A run has one style, and in a link LibreOffice makes that the link's.
    pub fn hidden_in(&self, atom: &Atom) -> u8 {
        self.hidden | if atom.look.flags & LINK == 0 { 0 } else { CODE }
    }

    /// The stretches that differ. Between two of them is something that stayed and is not a space.
    pub fn hunks(&self) -> Vec<Hunk> {
        let stayed = self.shown.iter().enumerate().filter_map(|(at, index)| {
            let (twin, new) = (self.twins[*index]?, &self.new[*index]);
            (!new.is_space() && self.is_same(&self.old[twin], new)).then_some((twin, at))
        });
        let (mut hunks, mut start) = (Vec::new(), (0, 0));
        for end in stayed.chain([(self.old.len(), self.shown.len())]) {
            let (old, new) = (&self.old[start.0..end.0], &self.shown[start.1..end.1]);
            if old.len() != new.len() || old.iter().zip(new).any(|(old, new)| !self.is_same(old, &self.new[*new])) {
                hunks.push(Hunk { before: start.0..end.0, after: start.1..end.1 });
            }
            start = (end.0 + 1, end.1 + 1);
        }
        hunks
    }

    /// A hunk's range of `new`, with the atoms that do not show.
    fn around(&self, hunk: &Hunk) -> Range<usize> {
        let start = hunk.after.start.checked_sub(1).map_or(0, |last| self.shown[last] + 1);
        start..self.shown.get(hunk.after.end).copied().unwrap_or(self.new.len())
    }

    pub fn changes(&self, hunk: &Hunk) -> impl Iterator<Item = &'a Change> {
        self.new[self.around(hunk)].iter().filter_map(Atom::change)
    }

    /// A hunk cut where one person's changes end and another's start, if all of it is tracked and in one format.
    pub fn by_person(&self, hunk: &Hunk) -> Option<Vec<(Hunk, &'a Change)>> {
        let (mut parts, mut at): (Vec<(Hunk, &Change)>, _) = (Vec::new(), (hunk.before.start, hunk.after.start));
        let look = self.old.get(hunk.before.start)?.look;
        for index in self.around(hunk).filter(|index| !self.new[*index].is_comment()) {
            let (atom, start) = (&self.new[index], at);
            at.0 += usize::from(self.twins[index] == Some(at.0));
            at.1 += usize::from(self.shown.get(at.1) == Some(&index));
            if atom.look != look || atom.char().is_none() || atom.span.was.is_some() {
                return None;
            }
            match (atom.change(), parts.last_mut()) {
                (None, _) if at != (start.0 + 1, start.1 + 1) => return None,
                (None, _) => {}
                (Some(change), Some((part, by))) if by.author == change.author => {
                    (part.before.end, part.after.end) = at;
                }
                (Some(change), _) => parts.push((Hunk { before: start.0..at.0, after: start.1..at.1 }, change)),
            }
        }
        let is_joined = self.old[hunk.before.clone()].windows(2).all(|two| two[0].source.end == two[1].source.start);
        (parts.len() > 1 && at == (hunk.before.end, hunk.after.end) && is_joined).then_some(parts)
    }

    /// Each end of a comment, with its byte in the source. One in new words goes to the edge of what they replace.
    pub fn comment_ends(&self) -> Vec<(Value, usize)> {
        let mut ends = Vec::new();
        let content = || (0..self.new.len()).filter(|index| !self.new[*index].is_comment());
        let twinned: Vec<_> = content().filter_map(|index| Some((index, self.twins[index]?))).collect();
        let content: Vec<_> = content().collect();
        for (index, atom) in self.new.iter().enumerate().filter(|(_, atom)| atom.is_comment()) {
            let (above, below) = twinned.split_at(twinned.partition_point(|it| it.0 < index));
            let gap = above.last().map_or(0, |it| it.1 + 1)..below.first().map_or(self.old.len(), |it| it.1);
            let (above, below) = content.split_at(content.partition_point(|it| *it < index));
            let byte = if let Value::CommentStart(_) = atom.value {
                let first = below.first().and_then(|next| self.twins[*next]).unwrap_or(gap.start);
                self.old.get(first).map(|it| it.source.start).or(self.old.last().map(|it| it.source.end))
            } else {
                let last = above.last().and_then(|last| self.twins[*last]).or(gap.end.checked_sub(1));
                last.map(|last| self.old[last].source.end).or(self.old.first().map(|it| it.source.start))
            };
            ends.extend(byte.map(|byte| (atom.value, byte)));
        }
        ends
    }
}

/// The twins of those atoms of `new` that are in `view`, and how many words of either side have none.
fn twins(old: &[Atom], new: &[Atom], view: &[usize], text: &str, budget: &mut Budget) -> (Vec<Option<usize>>, usize) {
    let (before, after) = (atoms::tokens(old, &(0..old.len()).collect::<Vec<_>>()), atoms::tokens(new, view));
    let keys = |tokens: &[(Range<usize>, u64)]| tokens.iter().map(|token| token.1).collect::<Vec<_>>();
    let pairs = matches(&keys(&before), &keys(&after), budget);
    let (mut twins, mut end) = (vec![None; new.len()], (0, 0));
    let last = (old.len()..old.len(), view.len()..view.len());
    for (was, is) in pairs.iter().map(|(i, j)| (before[*i].0.clone(), after[*j].0.clone())).chain([last]) {
        let is_space = |(i, j): &(usize, usize)| old[*i].is_space() && old[*i].value == new[view[*j]].value;
        let leading = (end.0..was.start).zip(end.1..is.start).take_while(is_space).count();
        let trailing = (end.0..was.start).rev().zip((end.1..is.start).rev()).take_while(is_space).count();
        // Where words went and one space is left of two, it is the one that ends a line.
        let room = (was.start - end.0).min(is.start - end.1);
        let wraps = leading > 0 && was.start - end.0 > room && text[old[end.0].source.clone()].contains(['\n', '\r']);
        let trailing = if wraps { trailing.min(room - leading) } else { trailing };
        let leading = (end.0..).zip(end.1..).take(leading.min(room - trailing));
        for (i, j) in leading.chain((was.start - trailing..was.end).zip(is.start - trailing..is.end)) {
            twins[view[j]] = Some(i);
        }
        end = (was.end, is.end);
    }
    (twins, before.len() + after.len() - 2 * pairs.len())
}
