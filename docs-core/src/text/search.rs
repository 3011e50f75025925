//! Searching documents for words, in any case and any normal form.

use std::ops::Range;

use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;
use unicode_segmentation::UnicodeSegmentation;

use crate::strings::{self, offsets};

/// How many UTF-16 units of its line a snippet shows before the match, and after it.
const SNIPPET_LEAD: usize = 40;
const SNIPPET_TAIL: usize = 100;

/// A compiled search.
pub struct Query(Regex);

/// One hit of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The matching text.
    pub at: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// The match, with some of its line on either side.
    pub snippet: Range<usize>,
}

impl Query {
    /// The longest query, in UTF-16 units. The time that a search can take grows with it.
    pub const MAX_UNITS: usize = 500;

    /// `None` for words that are blank or longer than [`Self::MAX_UNITS`].
    pub fn new(words: &str) -> Option<Self> {
        if strings::is_blank(words) || offsets::utf16_len(words) > Self::MAX_UNITS {
            return None;
        }
        let spellings = |character: &str| {
            let mut forms = vec![character.nfc().collect(), character.nfd().collect(), character.to_owned()];
            // These change their length with their case, which the simple case folding of a regex leaves out.
            match character {
                "ß" | "ẞ" => forms.push("ss".into()),
                "İ" => forms.push("i".into()),
                "i" | "I" => forms.push("İ".into()),
                _ => {}
            }
            forms.sort();
            forms.dedup();
            format!("(?:{})", forms.iter().map(|form| regex::escape(form)).collect::<Vec<_>>().join("|"))
        };
        let pattern: String = words.graphemes(true).map(spellings).collect();
        let pattern = pattern.replace("(?:S)", "(?:s)").replace("(?:s)(?:s)", "(?:ss|ß)");
        RegexBuilder::new(&pattern).case_insensitive(true).build().ok().map(Self)
    }

    /// The first `limit` matches.
    pub fn find(&self, text: &str, limit: usize) -> Vec<Match> {
        describe(text, self.places(text).take(limit))
    }

    pub(crate) fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        // "cafe" does not match a composed "café", so it must not match a decomposed one either.
        let is_whole =
            move |at: &Range<usize>| match (text[..at.end].chars().next_back(), text[at.end..].chars().next()) {
                (Some(last), Some(next)) => compose(last, next).is_none(),
                _ => true,
            };
        self.0.find_iter(text).map(|found| found.range()).filter(is_whole)
    }
}

/// Gives each place its line and its snippet. They have to be in the text's order.
pub(crate) fn describe(text: &str, places: impl IntoIterator<Item = Range<usize>>) -> Vec<Match> {
    let (mut line, mut counted) = (1, 0);
    let describe = |at: Range<usize>| {
        line += offsets::line_of(&text[counted..], at.start - counted) - 1;
        counted = at.start;
        let lead = offsets::cut_end(&text[..at.start], SNIPPET_LEAD).rsplit(strings::BREAKS).next().unwrap_or("");
        let tail = offsets::cut(&text[at.end..], SNIPPET_TAIL).split(strings::BREAKS).next().unwrap_or("");
        Match { snippet: at.start - lead.trim_start().len()..at.end + tail.trim_end().len(), at, line }
    };
    places.into_iter().map(describe).collect()
}
