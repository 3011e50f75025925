//! What an edit of every occurrence replaces, and what it leaves.

use std::ops::Range;

use super::quotes::lines_of;
use crate::strings;
use crate::text::search::Query;

/// How many lines a tally names.
const MAX_LINES: usize = 8;
/// How many of the longer words that hold the quote it names, and how much of each side of it, in bytes.
const MAX_WORDS: usize = 3;
const WORD_REACH: usize = 20;

/// Which occurrences an edit of every occurrence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of them, and there has to be one.
    Everything,
    /// Those outside code, math and addresses. The text is one of many, and need not have any.
    Prose,
}

/// The occurrences of a quote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many are edited.
    pub edited: usize,
    /// The first few lines that have those.
    pub lines: Vec<usize>,
    /// Whether there are more such lines.
    pub has_more_lines: bool,
    /// How many stand in code, math or an address. The [`Reach`] says whether they are among the edited.
    pub verbatim: usize,
    /// How many more there are in another case.
    pub other_case: usize,
    /// The first few longer words of which an edited one is only a part.
    pub longer_words: Vec<String>,
}

impl Tally {
    /// Counts the sorted `places` of a quote in `text[within]`, and gives those that are in reach.
    pub(super) fn of(
        text: &str,
        within: Range<usize>,
        quote: &str,
        mut places: Vec<Range<usize>>,
        verbatim: &[Range<usize>],
        reach: Reach,
    ) -> (Vec<Range<usize>>, Self) {
        let query = Query::new(quote);
        let any_case = query.iter().flat_map(|query| query.places(&text[within.clone()]));
        let any_case = any_case.map(|at| within.start + at.start..within.start + at.end);
        let other_case = any_case.filter(|at| !touches(&places, at)).count();
        let in_verbatim = places.iter().filter(|at| touches(verbatim, at)).count();
        places.retain(|at| reach == Reach::Everything || !touches(verbatim, at));
        let mut lines = lines_of(text, &places, MAX_LINES + 1);
        let has_more_lines = lines.len() > MAX_LINES;
        lines.truncate(MAX_LINES);
        let mut tally =
            Self { edited: places.len(), lines, has_more_lines, verbatim: in_verbatim, other_case, ..Self::default() };
        tally.name_words(places.iter().filter_map(|at| longer_word(text, at)));
        (places, tally)
    }

    /// Adds the counts of another text.
    pub fn add(&mut self, other: &Self) {
        self.edited += other.edited;
        self.verbatim += other.verbatim;
        self.other_case += other.other_case;
        self.name_words(other.longer_words.iter().map(String::as_str));
    }

    fn name_words<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        for word in words {
            if self.longer_words.len() < MAX_WORDS && !self.longer_words.iter().any(|known| known == word) {
                self.longer_words.push(word.to_owned());
            }
        }
    }
}

fn touches(sorted: &[Range<usize>], at: &Range<usize>) -> bool {
    sorted.get(sorted.partition_point(|range| range.end <= at.start)).is_some_and(|range| range.start < at.end)
}

fn longer_word<'a>(text: &'a str, at: &Range<usize>) -> Option<&'a str> {
    (strings::splits_word(text, at.start) || strings::splits_word(text, at.end)).then(|| {
        let near = strings::widened(text, at, WORD_REACH);
        let start = near.start + text[near.start..at.start].trim_end_matches(char::is_alphanumeric).len();
        &text[start..near.end - text[at.end..near.end].trim_start_matches(char::is_alphanumeric).len()]
    })
}
