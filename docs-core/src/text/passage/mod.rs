//! The words a comment is on, and where they are after the text has changed.
//!
//! A passage on the wrong words is worse than a lost one, so every rule here gives up where it would have to guess.

mod context;
mod deleted;
mod gap;
mod mapping;
mod search;
mod substitutions;

use std::ops::Range;

use self::context::ContextScore;
pub use self::deleted::DeletedContext;
use self::gap::Mapped;
use self::mapping::Mapping;
use super::lookup::{self, Normalized};
pub use crate::deprecated::passage::*;
use crate::limits::PASSAGE_UNITS;
use crate::strings::{self, offsets};

/// How much text is kept on either side of a passage, in UTF-16 units.
const CONTEXT_UNITS: usize = 32;
/// A quote is looked up by its letters and digits alone only if it has this many.
const MIN_LETTERS: usize = 4;

/// A quote with its context, and its range in one text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// Its words; the last known ones if it is gone.
    pub quote: String,
    /// The text just before it.
    pub prefix: String,
    /// The text just after it.
    pub suffix: String,
    /// `None` while the words are gone from the text.
    pub at: Option<Range<usize>>,
    /// While it is gone: the row and headings that were deleted with it, or its gap in a sentence.
    pub home: Option<DeletedContext>,
}

impl Passage {
    /// The passage on `range` without the white space at its ends, and cut off at [`PASSAGE_UNITS`]. It has no place if
    /// that leaves nothing.
    pub fn at(text: &str, range: Range<usize>) -> Self {
        let mut passage = Self::default();
        passage.place(text, offsets::clamp(text, range));
        passage
    }

    fn place(&mut self, text: &str, range: Range<usize>) {
        let range = limited(text, range);
        text[range.clone()].clone_into(&mut self.quote);
        offsets::cut_end(&text[..range.start], CONTEXT_UNITS).clone_into(&mut self.prefix);
        offsets::cut(&text[range.end..], CONTEXT_UNITS).clone_into(&mut self.suffix);
        self.at = Some(range).filter(|range| !range.is_empty());
        self.home = None;
    }
}

/// `range` trimmed, and if it is too long, cut off after its last whole word within the limit.
fn limited(text: &str, range: Range<usize>) -> Range<usize> {
    let range = strings::trimmed(text, range);
    let head = offsets::cut(&text[range.clone()], PASSAGE_UNITS);
    let is_split = head.len() < range.len() && strings::splits_word(text, range.start + head.len());
    let length = head.rfind(char::is_whitespace).filter(|_| is_split).unwrap_or(head.len());
    strings::trimmed(text, range.start..range.start + length)
}

/// Finds a new thread's quote: exactly, or else by its letters and digits. Of several occurrences the one with the best
/// context wins, then the nearest to `near`, then the first.
pub fn locate(text: &str, quote: &str, prefix: &str, suffix: &str, near: Option<usize>) -> Option<Range<usize>> {
    if strings::is_blank(quote) {
        return None;
    }
    let (prefix, suffix) = (offsets::cut_end(prefix, CONTEXT_UNITS), offsets::cut(suffix, CONTEXT_UNITS));
    let named = near.and_then(|start| text.get(start..)?.starts_with(quote).then(|| start..start + quote.len()));
    let fits = |place: &Range<usize>| text[..place.start].ends_with(prefix) && text[place.end..].starts_with(suffix);
    if let Some(place) = named.clone().filter(fits) {
        return Some(strings::trimmed(text, place));
    }
    let mut places: Vec<_> = lookup::places(text, quote).chain(named).collect();
    if places.is_empty() {
        places.extend(lookup::places(text, quote.trim()));
    }
    if places.is_empty() && strings::letters(quote).count() >= MIN_LETTERS {
        places = Normalized::new(text, lookup::letters_only).places(quote);
    }
    let rank = |place: &Range<usize>| {
        let exact =
            strings::common_suffix(prefix, &text[..place.start]) + strings::common_prefix(suffix, &text[place.end..]);
        let letters = ContextScore::of(prefix, suffix, text, place).matching;
        (std::cmp::Reverse((letters, exact)), near.map_or(0, |near| near.abs_diff(place.start)))
    };
    places.into_iter().min_by_key(rank).map(|place| strings::trimmed(text, place))
}

/// Maps passages of `before` to `after`, all through one diff. One that is gone keeps its words and context, and is
/// searched for in what later edits write.
pub fn map(before: &str, after: &str, passages: &mut [Passage]) {
    if passages.is_empty() {
        return;
    }
    let mapping = Mapping::new(before, after);
    for passage in passages {
        let was = passage.at.take().filter(|at| !at.is_empty() && before.get(at.clone()).is_some());
        let filled = passage.home.as_mut().filter(|_| was.is_none()).and_then(|deleted| {
            match deleted.gap.take()?.map(&mapping)? {
                Mapped::Filled(at) => return Some(at),
                Mapped::Open(gap) => deleted.gap = Some(gap),
            }
            None
        });
        let mapped = was.as_ref().and_then(|at| mapping.map(at));
        if let Some(was) = was.as_ref().filter(|_| mapped.is_none()) {
            passage.home = DeletedContext::of(&mapping, was);
        }
        let now = mapped.or_else(|| search::find_again(&mapping, passage, was.as_ref())).or(filled);
        if let Some(now) = now.filter(|now| !strings::is_blank(&after[now.clone()])) {
            passage.place(after, now);
        }
    }
}
