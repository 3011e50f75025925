//! Recognising removed blocks among those that were added elsewhere.

use std::collections::{HashMap, HashSet, VecDeque};

use super::by_block::key;
use super::by_line::{self, are_similar};
use super::sequence::Sequences;
use crate::strings::{self, has_letters};

/// Text with this many letters and digits is no coincidence, whatever stands around it.
pub const DISTINCT_LETTERS: usize = 30;

/// A block that only one of two texts has.
pub struct Piece<'a> {
    pub text: &'a str,
    /// The same on both sides for pieces between the same unchanged text. The pieces of a side are sorted by it.
    pub place: usize,
}

/// The indexes of the `removed` and `added` pieces that are one block in two places, sorted. `before` is the whole text
/// that the pieces were removed from.
pub fn moved_pairs(before: &str, removed: &[Piece], added: &[Piece]) -> Vec<(usize, usize)> {
    let all = || removed.iter().chain(added).map(|piece| piece.place);
    if removed.is_empty() || added.is_empty() || all().min() == all().max() {
        return Vec::new();
    }
    let keys = Sequences::new(removed.iter().map(|it| key(it.text)), added.iter().map(|it| key(it.text)));
    let mut pairs =
        Pairs { removed, added, keys: &keys, partners: vec![None; removed.len()], taken: vec![false; added.len()] };
    pairs.add_all(&keys.unique_pairs());
    let edited = pairs.edited(before);
    pairs.add_all(&edited);
    let mut repeated = HashMap::<_, VecDeque<_>>::new();
    pairs
        .free(added, |new| pairs.taken[new], removed)
        .for_each(|new| repeated.entry(keys.after[new]).or_default().push_back(new));
    for old in pairs.free(removed, |old| pairs.partners[old].is_some(), added).collect::<Vec<_>>() {
        if let Some(equal) = repeated.get_mut(&keys.before[old]).filter(|_| pairs.partners[old].is_none()) {
            let new = std::iter::from_fn(|| equal.pop_front()).find(|&new| !pairs.taken[new]);
            pairs.add_all(new.map(|new| (old, new)).as_slice());
        }
    }
    pairs.partners.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?))).collect()
}

struct Pairs<'a> {
    removed: &'a [Piece<'a>],
    added: &'a [Piece<'a>],
    keys: &'a Sequences,
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    fn take(&mut self, (old, new): (usize, usize)) -> bool {
        let is_free = self.partners[old].is_none() && !self.taken[new];
        if is_free {
            (self.partners[old], self.taken[new]) = (Some(new), true);
        }
        is_free
    }

    /// Adds pairs, and then their neighbours for as long as those are alike: a section takes its short lines along.
    fn add_all(&mut self, pairs: &[(usize, usize)]) {
        let (removed, added) = (self.removed, self.added);
        let moves =
            |&(old, new): &(usize, usize)| removed[old].place != added[new].place && has_letters(removed[old].text);
        let taken: Vec<_> = pairs.iter().copied().filter(moves).filter(|&pair| self.take(pair)).collect();
        for (mut pair, step) in taken.into_iter().flat_map(|pair| [(pair, 1), (pair, -1)]) {
            while let Some(next) = self.neighbours(pair, step).filter(|&next| self.take(next)) {
                pair = next;
            }
        }
    }

    fn neighbours(&self, from: (usize, usize), step: isize) -> Option<(usize, usize)> {
        let (old, new) = (from.0.checked_add_signed(step)?, from.1.checked_add_signed(step)?);
        let (removed, added) = (self.removed.get(old)?, self.added.get(new)?);
        let is_next = removed.place == self.removed[from.0].place && added.place == self.added[from.1].place;
        let is_alike = || {
            self.keys.before[old] == self.keys.after[new]
                || (has_letters(removed.text) && has_letters(added.text) && are_similar(removed.text, added.text))
        };
        (is_next && self.partners[old].is_none() && !self.taken[new] && is_alike()).then_some((old, new))
    }

    /// The pieces of one side that have no partner yet, and were not simply edited where they stand.
    fn free(
        &self,
        own: &'a [Piece],
        is_taken: impl Fn(usize) -> bool,
        other: &'a [Piece],
    ) -> impl Iterator<Item = usize> {
        let at = |pieces: &'a [Piece], place| {
            &pieces[pieces.partition_point(|it| it.place < place)..pieces.partition_point(|it| it.place <= place)]
        };
        (0..own.len()).filter(move |&index| {
            let place = own[index].place;
            !is_taken(index)
                && !matches!((at(own, place), at(other, place)), ([one], [other]) if are_similar(one.text, other.text))
        })
    }

    /// The pairs of blocks that were also edited: they share half of their phrases, and those are rare in `before`.
    fn edited(&self, before: &str) -> Vec<(usize, usize)> {
        let words = |pieces: &'a [Piece], free: &mut dyn Iterator<Item = usize>| -> Vec<_> {
            free.flat_map(|index| by_line::words(pieces[index].text).map(move |word| (index, word))).collect()
        };
        let old = words(self.removed, &mut self.free(self.removed, |old| self.partners[old].is_some(), self.added));
        let new = words(self.added, &mut self.free(self.added, |new| self.taken[new], self.removed));
        let shared_phrases = |(old, new): (usize, usize)| {
            let [ours, theirs] =
                [&self.removed[old], &self.added[new]].map(|it| phrases(it.text).collect::<HashSet<_>>());
            let shared = &ours & &theirs;
            (shared.len() >= 2 && shared.len() * 4 >= ours.len() + theirs.len()).then_some(((old, new), shared))
        };
        let partners = by_line::partners(&old, &new).into_iter();
        let similar: Vec<_> = partners
            .filter(|&(old, new)| self.removed[old].place != self.added[new].place)
            .filter_map(shared_phrases)
            .collect();
        if similar.is_empty() {
            return Vec::new();
        }
        let mut counts: HashMap<_, _> = similar.iter().flat_map(|it| &it.1).map(|&phrase| (phrase, 0)).collect();
        for phrase in phrases(before) {
            counts.entry(phrase).and_modify(|count| *count += 1);
        }
        let is_rare =
            |shared: &HashSet<_>| shared.iter().filter(|phrase| counts[*phrase] == 1).count() * 4 > shared.len();
        similar.iter().filter(|it| is_rare(&it.1)).map(|it| it.0).collect()
    }
}

/// Every two words in a row.
fn phrases(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = strings::words(text).map(|word| &text[word]);
    words.scan("", |last, word| Some((std::mem::replace(last, word), word))).skip(1)
}
