//! How like a passage's context the text around a place is. Only letters and digits count: the marks and blank lines
//! around any two paragraphs are alike.

use std::ops::Range;

use crate::alike::agreeing;
use crate::text::layout::{BREAKS, letters};
use crate::text::offsets::{cut, cut_end};

/// How far from a place its context's letters are looked for, in UTF-16 units.
const REACH: usize = 4 * super::CONTEXT_UNITS;

/// Counts of the context's letters. Agreement runs outwards from the passage and ends at the first difference.
pub struct Likeness {
    pub total: usize,
    pub agreeing: usize,
    /// The same two counts for the part of the context that is on the passage's own lines.
    pub in_line: usize,
    pub agreeing_in_line: usize,
}

impl Likeness {
    pub fn of(prefix: &str, suffix: &str, text: &str, place: &Range<usize>) -> Self {
        let left = agreeing(letters(prefix).rev(), letters(cut_end(&text[..place.start], REACH)).rev());
        let right = agreeing(letters(suffix), letters(cut(&text[place.end..], REACH)));
        let count = |part: Option<&str>| part.map_or(0, |part| letters(part).count());
        let in_line = (count(prefix.rsplit(BREAKS).next()), count(suffix.split(BREAKS).next()));
        Self {
            total: letters(prefix).chain(letters(suffix)).count(),
            agreeing: left + right,
            in_line: in_line.0 + in_line.1,
            agreeing_in_line: left.min(in_line.0) + right.min(in_line.1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.agreeing == self.total
    }

    /// Enough for words that stand nowhere else.
    pub fn is_fair(&self) -> bool {
        self.agreeing * 2 >= self.total && self.agreeing_in_line * 4 >= self.in_line * 3
    }

    /// Enough to tell words from their twins.
    pub fn is_strong(&self) -> bool {
        self.is_full() || (self.is_fair() && self.in_line > 0 && self.agreeing_in_line == self.in_line)
    }
}
