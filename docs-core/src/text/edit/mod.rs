//! The agent's edits: from their targets to the ranges they replace.

mod blocks;
mod gaps;
mod operation;
mod quotes;
mod renames;
mod sections;
mod tally;

use std::cell::OnceCell;
use std::ops::Range;

use self::blocks::Blocks;
pub(super) use self::gaps::removal;
pub use self::operation::{Mixed, Operation, Side, Target};
use self::quotes::Quotes;
pub use self::renames::Renames;
pub use self::sections::sections_named;
pub use self::tally::{Reach, Tally};
use crate::markdown::{Anchors, outline, verbatim};
use crate::strings::{self, offsets};

/// The most that one call's replacements may add up to: several times what a document can hold.
const MAX_WRITTEN_BYTES: usize = 8 << 20;

/// A replacement that names its target by quoting it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The text to replace.
    pub quote: String,
    /// Taken literally; empty to delete.
    pub replacement: String,
    /// Replace every occurrence. Otherwise the quote must be unique.
    pub all: bool,
}

/// A replacement at a known range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// What is replaced.
    pub range: Range<usize>,
    /// What replaces it.
    pub text: String,
}

/// An edit that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEdit {
    /// Its position among the edits given.
    pub index: usize,
    /// The cause.
    pub why: Miss,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The quote is not in the text.
    NotFound {
        /// The most similar words, if any are similar.
        nearest: Option<Range<usize>>,
    },
    /// The quote occurs more than once.
    Ambiguous {
        /// The first few lines that have it.
        lines: Vec<usize>,
        /// How often it occurs.
        count: usize,
    },
    /// The quote overlaps that of another edit.
    Overlaps {
        /// The index of that edit, which is the earlier one.
        other: usize,
    },
    /// Replacing every occurrence would write far more than a document holds.
    TooLarge,
    /// A long quote is not in the text, though its beginning is.
    Differs {
        /// The most similar words, if any are similar.
        nearest: Option<Range<usize>>,
        /// The start of the first word of the text that is not the quote's.
        at: usize,
        /// What the quote has from there on.
        rest: String,
    },
    /// The quote that ends a stretch does not follow the one that starts it.
    NoEnd {
        /// Where the stretch starts.
        start: usize,
        /// Why, for the text from there on.
        why: Box<Miss>,
    },
    /// No heading has this name.
    NoSection(String),
    /// Several headings have this name. Each comes with its line and its slug.
    SeveralSections(String, Vec<(usize, String)>),
    /// A section would be moved to a heading of its own.
    IntoItself,
    /// The heading that a move goes by is moved itself.
    MovingDestination {
        /// The index of the edit that moves it.
        other: usize,
    },
    /// The target reaches beyond the part of the text that may change.
    Outside,
}

/// Operations that were found in a text.
#[derive(Debug, Default)]
pub struct Resolved {
    /// Sorted and disjoint. One that takes out whole lines takes their breaks too.
    pub replacements: Vec<Replacement>,
    /// For each operation on every occurrence, its index and what it met.
    pub tallies: Vec<(usize, Tally)>,
    /// Each moved stretch, with the index of the replacement that writes it again.
    pub moves: Vec<(Range<usize>, usize)>,
}

/// One replacement of an operation. A move has two.
struct Piece {
    replacement: Replacement,
    /// The operation's index.
    index: usize,
    /// Of an insertion: the side of its target that it is on.
    side: Option<Side>,
    /// The stretch that it writes again.
    moved: Option<Range<usize>>,
}

/// Finds all the edits in `text[within]`, or names every one that cannot be made. The replacements are sorted and
/// disjoint. One that takes out whole lines takes their breaks too, which may lie just outside `within`.
pub fn find(text: &str, within: Range<usize>, edits: &[Edit]) -> Result<Vec<Replacement>, Vec<BadEdit>> {
    let operations: Vec<_> = edits.iter().map(Operation::from).collect();
    Ok(resolve(text, within, &operations, Reach::Everything)?.replacements)
}

/// Like [`find`], for operations of any kind.
pub fn resolve(
    text: &str,
    within: Range<usize>,
    operations: &[Operation],
    reach: Reach,
) -> Result<Resolved, Vec<BadEdit>> {
    let mut finder = Finder::new(text, within, reach);
    let (mut pieces, mut bad) = (Vec::new(), Vec::new());
    for (index, operation) in operations.iter().enumerate() {
        match finder.pieces(index, operation) {
            Ok(found) => pieces.extend(found),
            Err(why) => bad.push(BadEdit { index, why }),
        }
    }
    // At one place, what follows the text above comes first, and what replaces the text below comes last.
    pieces.sort_by_key(|it| (it.replacement.range.start, it.side.is_none(), it.side == Some(Side::Before)));
    bad.extend(overlaps(&pieces, operations.len()));
    bad.extend(finder.moving_destinations(&pieces));
    if !bad.is_empty() {
        bad.sort_by_key(|edit| edit.index);
        bad.dedup_by_key(|edit| edit.index);
        return Err(bad);
    }
    let moved: Vec<_> = pieces.iter().filter_map(|it| Some((it.moved.clone()?, it.replacement.clone()))).collect();
    let is_move = |piece: &Piece| matches!(operations[piece.index], Operation::Move { .. });
    let mut replacements = gaps::close_gaps(text, pieces.into_iter().map(|it| (is_move(&it), it.replacement)));
    let index = |written: &Replacement| replacements.iter().position(|it| it == written);
    let moves: Vec<_> = moved.into_iter().filter_map(|(from, written)| Some((from, index(&written)?))).collect();
    if !moves.is_empty() {
        finder.blocks.mend_end(&mut replacements);
    }
    Ok(Resolved { replacements, tallies: finder.tallies, moves })
}

/// Where a target is in `text[within]`.
pub fn locate(text: &str, within: Range<usize>, target: &Target) -> Result<Vec<Range<usize>>, Miss> {
    Finder::new(text, within, Reach::Everything).places(0, target)
}

/// The only occurrence of `quote`, found as for an edit.
pub fn find_quote(text: &str, quote: &str) -> Result<Range<usize>, Miss> {
    Quotes::new(text, 0..text.len()).only(quote)
}

/// `text` with sorted, disjoint replacements made.
pub fn apply(text: &str, replacements: &[Replacement]) -> String {
    let mut written = String::with_capacity(text.len());
    let mut from = 0;
    for Replacement { range, text: new } in replacements {
        let range = offsets::clamp(text, range.start.max(from)..range.end);
        written.extend([&text[from..range.start], new]);
        from = range.end;
    }
    written + &text[from..]
}

impl Resolved {
    /// The replacements as ones that can each be made alone. The halves of a move are one, with all between them.
    pub fn independent(&self, text: &str) -> Vec<Replacement> {
        let all = &self.replacements;
        let removal = |from: &Range<usize>| all.partition_point(|it| it.range.end <= from.start);
        let halves = self.moves.iter().flat_map(|(from, insertion)| [removal(from), *insertion]);
        let Some((first, last)) = halves.clone().min().zip(halves.max()) else { return all.clone() };
        let range = all[first].range.start..all[last].range.end;
        let joined = apply(&text[..range.end], &all[first..=last]).split_off(range.start);
        [&all[..first], &[Replacement { range, text: joined }], &all[last + 1..]].concat()
    }

    /// Where the text of each replacement starts afterwards.
    fn new_starts(&self) -> impl Iterator<Item = usize> {
        self.replacements.iter().scan((0, 0), |(added, removed), Replacement { range, text }| {
            let start = range.start + *added - *removed;
            (*added, *removed) = (*added + text.len(), *removed + range.len());
            Some(start)
        })
    }

    /// Where each stretch of the text is afterwards, unless a replacement cuts into it. One that is moved goes along.
    pub fn shifted(&self, stretches: impl Iterator<Item = Range<usize>>) -> Vec<Option<Range<usize>>> {
        let (all, starts) = (&self.replacements, self.new_starts().collect::<Vec<_>>());
        let new_start = |at: &Range<usize>| {
            if let Some((from, by)) = self.moves.iter().find(|(from, _)| from.start <= at.start && at.end <= from.end) {
                let gap = all[*by].text.len() - all[*by].text.trim_start().len();
                return Some(starts[*by] + gap + at.start - from.start);
            }
            let next = all.partition_point(|it| it.range.end <= at.start);
            let above = next.checked_sub(1);
            let start = above.map_or(at.start, |it| starts[it] + all[it].text.len() + at.start - all[it].range.end);
            all.get(next).is_none_or(|next| at.end <= next.range.start).then_some(start)
        };
        stretches.map(|at| new_start(&at).map(|start| start..start + at.len())).collect()
    }
}

/// Looks for targets in one text. It is parsed once, when a target first needs that.
struct Finder<'a> {
    text: &'a str,
    within: Range<usize>,
    reach: Reach,
    quotes: Quotes<'a>,
    blocks: Blocks<'a>,
    anchors: OnceCell<Anchors>,
    verbatim: OnceCell<Vec<Range<usize>>>,
    tallies: Vec<(usize, Tally)>,
    /// Each move's index, and the start of the heading that it goes by.
    destinations: Vec<(usize, usize)>,
    written: usize,
}

impl<'a> Finder<'a> {
    fn new(text: &'a str, within: Range<usize>, reach: Reach) -> Self {
        let within = offsets::clamp(text, within);
        Self {
            text,
            reach,
            quotes: Quotes::new(text, within.clone()),
            blocks: Blocks::new(text),
            within,
            anchors: OnceCell::new(),
            verbatim: OnceCell::new(),
            tallies: Vec::new(),
            destinations: Vec::new(),
            written: 0,
        }
    }

    fn pieces(&mut self, index: usize, operation: &Operation) -> Result<Vec<Piece>, Miss> {
        let piece = |replacement, side| Piece { replacement, index, side, moved: None };
        let (target, new, side) = match operation {
            Operation::Replace { target, text } => (target, text, None),
            Operation::Insert { target, side, text } => (target, text, Some(*side)),
            Operation::Move { section, side, heading } => {
                let (from, to) = (self.section(section)?, self.section(heading)?);
                if from.contains(&to.start) {
                    return Err(Miss::IntoItself);
                }
                self.destinations.push((index, to.start));
                let Some([removal, insertion]) = self.blocks.moved(from.clone(), side.of(&to)) else {
                    return Ok(Vec::new());
                };
                let moved = Some(strings::trimmed(self.text, from));
                return Ok(vec![piece(removal, None), Piece { moved, ..piece(insertion, Some(*side)) }]);
            }
        };
        let places = self.places(index, target)?;
        self.written = self.written.saturating_add(places.len().saturating_mul(new.len().max(1)));
        if self.written > MAX_WRITTEN_BYTES {
            return Err(Miss::TooLarge);
        }
        let new = self.blocks.converted(new);
        let replacement = |range: Range<usize>| match (target, side) {
            (Target::Section(_), None) => self.blocks.replaced(range, &new),
            (Target::Section(_) | Target::Document, Some(side)) => self.blocks.inserted(range, side, &new),
            (_, None) => Replacement { range, text: new.clone() },
            (_, Some(side)) => Replacement { range: side.of(&range)..side.of(&range), text: new.clone() },
        };
        Ok(places.into_iter().map(|range| piece(replacement(range), side)).collect())
    }

    fn places(&mut self, index: usize, target: &Target) -> Result<Vec<Range<usize>>, Miss> {
        let place = match target {
            Target::Quote(quote) => self.quotes.only(quote)?,
            Target::Stretch { quote, through } => self.quotes.stretch(quote, through)?,
            Target::Section(name) => self.section(name)?,
            Target::Document => self.inside(0..self.text.len())?,
            Target::Every(quote) => {
                let places = self.quotes.every(quote);
                if places.is_empty() && self.reach == Reach::Everything {
                    return Err(self.quotes.miss(quote));
                }
                let verbatim =
                    if places.is_empty() { &[] } else { &**self.verbatim.get_or_init(|| verbatim(self.text)) };
                let (places, tally) = Tally::of(self.text, self.within.clone(), quote, places, verbatim, self.reach);
                self.tallies.push((index, tally));
                return Ok(places);
            }
        };
        Ok(vec![place])
    }

    fn section(&self, name: &str) -> Result<Range<usize>, Miss> {
        let anchors = self.anchors.get_or_init(|| Anchors::of_outline(outline(self.text)));
        match sections_named(anchors, name)[..] {
            [] => Err(Miss::NoSection(name.to_owned())),
            [(heading, _)] => self.inside(heading.section.clone()),
            ref several => {
                let choices = several.iter().map(|(heading, slug)| (heading.line, slug.clone()));
                Err(Miss::SeveralSections(name.to_owned(), choices.collect()))
            }
        }
    }

    fn inside(&self, range: Range<usize>) -> Result<Range<usize>, Miss> {
        let words = strings::trimmed(self.text, range.clone());
        if self.within.start <= words.start && words.end <= self.within.end { Ok(range) } else { Err(Miss::Outside) }
    }

    /// A move to a heading that itself moves would end up at the place which that has left.
    fn moving_destinations(&self, pieces: &[Piece]) -> Vec<BadEdit> {
        let clash = |&(index, heading): &(usize, usize)| {
            let other = pieces.iter().find(|it| it.moved.as_ref().is_some_and(|from| from.contains(&heading)))?.index;
            Some(BadEdit { index, why: Miss::MovingDestination { other } })
        };
        self.destinations.iter().filter_map(clash).collect()
    }
}

fn overlaps(sorted: &[Piece], edits: usize) -> impl Iterator<Item = BadEdit> {
    let mut others = vec![None; edits];
    let (mut reached, mut by) = (0, 0);
    for Piece { replacement: Replacement { range, .. }, index, .. } in sorted {
        if range.start < reached {
            others[by.max(*index)].get_or_insert(by.min(*index));
        }
        if range.end > reached {
            (reached, by) = (range.end, *index);
        }
    }
    others
        .into_iter()
        .enumerate()
        .filter_map(|(index, other)| Some(BadEdit { index, why: Miss::Overlaps { other: other? } }))
}
