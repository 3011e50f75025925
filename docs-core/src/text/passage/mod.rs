//! The words a comment is on, and where they are after the text has changed.
//!
//! A passage on the wrong words is worse than a lost one, so every rule here gives up where it would have to guess.

mod context;
mod home;
mod mapping;
mod respelling;
mod search;

use std::ops::Range;

use self::context::Likeness;
pub use self::home::Home;
use self::mapping::Step;
use super::lookup::{self, Respelled};
use super::{layout, offsets};

/// How much text is kept on either side of a passage, in UTF-16 units.
const CONTEXT_UNITS: usize = 32;
/// A quote is looked up by its letters and digits alone only if it has this many.
const LEAST_LETTERS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub quote: String,
    pub prefix: String,
    pub suffix: String,
    /// `None` while the words are gone from the text.
    pub at: Option<Range<usize>>,
    /// Of gone words: what was deleted with them.
    pub home: Option<Home>,
}

impl Passage {
    /// The passage on `range` without the white space at its ends. It has no place if that leaves nothing.
    pub fn at(text: &str, range: Range<usize>) -> Self {
        let mut passage = Self::default();
        passage.place(text, offsets::clamp(text, range));
        passage
    }

    fn place(&mut self, text: &str, range: Range<usize>) {
        let range = layout::trimmed(text, range);
        text[range.clone()].clone_into(&mut self.quote);
        offsets::cut_end(&text[..range.start], CONTEXT_UNITS).clone_into(&mut self.prefix);
        offsets::cut(&text[range.end..], CONTEXT_UNITS).clone_into(&mut self.suffix);
        self.at = Some(range).filter(|range| !range.is_empty());
        self.home = None;
    }
}

/// Where a new thread's quote stands: exactly, or else by its letters and digits. Of several places the one with the
/// best context wins, then the nearest to `near`, then the first.
pub fn locate(text: &str, quote: &str, prefix: &str, suffix: &str, near: Option<usize>) -> Option<Range<usize>> {
    if layout::is_blank(quote) {
        return None;
    }
    let (prefix, suffix) = (offsets::cut_end(prefix, CONTEXT_UNITS), offsets::cut(suffix, CONTEXT_UNITS));
    let named = near.and_then(|start| text.get(start..)?.starts_with(quote).then(|| start..start + quote.len()));
    let fits = |place: &Range<usize>| text[..place.start].ends_with(prefix) && text[place.end..].starts_with(suffix);
    if let Some(place) = named.clone().filter(fits) {
        return Some(layout::trimmed(text, place));
    }
    let mut places: Vec<_> = lookup::places(text, quote).chain(named).collect();
    if places.is_empty() {
        places.extend(lookup::places(text, quote.trim()));
    }
    if places.is_empty() && layout::letters(quote).count() >= LEAST_LETTERS {
        places = Respelled::new(text, lookup::letters_only).places(quote);
    }
    let rank = |place: &Range<usize>| {
        let exact = layout::common_end(prefix, &text[..place.start]) + layout::common_start(suffix, &text[place.end..]);
        let letters = Likeness::of(prefix, suffix, text, place).agreeing;
        (std::cmp::Reverse((letters, exact)), near.map_or(0, |near| near.abs_diff(place.start)))
    };
    places.into_iter().min_by_key(rank).map(|place| layout::trimmed(text, place))
}

/// Moves passages of `before` to where they are in `after`, all through one diff. One that is gone keeps its words
/// and context, and is looked for in whatever later steps write.
pub fn follow(before: &str, after: &str, passages: &mut [Passage]) {
    if passages.is_empty() {
        return;
    }
    let step = Step::new(before, after);
    for passage in passages {
        let was = passage.at.take().filter(|at| !at.is_empty() && before.get(at.clone()).is_some());
        let followed = was.as_ref().and_then(|at| step.follow(at));
        if let Some(was) = was.as_ref().filter(|_| followed.is_none()) {
            passage.home = Home::deleted(&step, was);
        }
        let now = followed.or_else(|| search::find_again(&step, passage, was.as_ref()));
        if let Some(now) = now.filter(|now| !layout::is_blank(&after[now.clone()])) {
            passage.place(after, now);
        }
    }
}
