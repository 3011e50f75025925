//! How well the text around a range matches a passage's context. Only letters and digits count, because the punctuation
//! and blank lines around any two paragraphs are the same.

use std::ops::Range;

use crate::strings::offsets::{cut, cut_end};
use crate::strings::{BREAKS, common_items, letters};

/// How far from a place its context's letters are looked for, in UTF-16 units.
const WINDOW: usize = 4 * super::CONTEXT_UNITS;

/// Counts of the context's letters. Matching runs outwards from the passage and ends at the first difference.
pub struct ContextScore {
    pub total: usize,
    pub matching: usize,
    /// The same two counts for the part of the context that is on the passage's own lines.
    pub in_line: usize,
    pub matching_in_line: usize,
}

impl ContextScore {
    pub fn of(prefix: &str, suffix: &str, text: &str, place: &Range<usize>) -> Self {
        // A request can bring a context of any length, and this runs for every occurrence of the quote.
        let (prefix, suffix) = (cut_end(prefix, WINDOW), cut(suffix, WINDOW));
        let left = common_items(letters(prefix).rev(), letters(cut_end(&text[..place.start], WINDOW)).rev());
        let right = common_items(letters(suffix), letters(cut(&text[place.end..], WINDOW)));
        let count = |part: Option<&str>| part.map_or(0, |part| letters(part).count());
        let in_line = (count(prefix.rsplit(BREAKS).next()), count(suffix.split(BREAKS).next()));
        Self {
            total: letters(prefix).chain(letters(suffix)).count(),
            matching: left + right,
            in_line: in_line.0 + in_line.1,
            matching_in_line: left.min(in_line.0) + right.min(in_line.1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.matching == self.total
    }

    /// Enough for a quote that is unique.
    pub fn is_fair(&self) -> bool {
        self.matching * 2 >= self.total && self.matching_in_line * 4 >= self.in_line * 3
    }

    /// Enough to choose among duplicates.
    pub fn is_strong(&self) -> bool {
        self.is_full() || (self.is_fair() && self.in_line > 0 && self.matching_in_line == self.in_line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_near_end_of_a_long_context_is_read() {
        let side = "a".repeat(100 * WINDOW);
        let score = ContextScore::of(&side, &side, &format!("{side} b {side}"), &(side.len() + 1..side.len() + 2));
        assert_eq!(score.total, 2 * WINDOW);
    }
}
