//! What is asked for, and where a text has it.

use super::fold::{Folded, fold};
use crate::text::search::{self, Match};
use memchr::memmem;
use std::ops::Range;

/// Words in any order, and `"phrases"`.
#[derive(Clone, Debug)]
pub struct Query {
    /// Folded. A space at an end of one means that a word has to end there.
    pub(super) terms: Vec<String>,
    /// All of it as one phrase.
    pub(super) whole: String,
}

impl Query {
    /// `None` if it has no letter or digit.
    pub fn new(words: &str) -> Option<Self> {
        let words = words.replace(char::is_whitespace, " ");
        let parts: Vec<_> = words.split(['"', '“', '”', '„']).collect();
        let mut terms = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            match index % 2 {
                0 => terms.extend(part.split(' ').map(|word| fold(word).trim().to_owned())),
                // The phrase is still being typed.
                _ if index + 1 == parts.len() => terms.push(fold(part).trim_end().to_owned()),
                _ => terms.push(fold(part)),
            }
        }
        terms.retain(|term| !term.trim().is_empty());
        terms.sort();
        terms.dedup();
        (!terms.is_empty()).then(|| Self { terms, whole: fold(&words) })
    }

    /// At most `limit` places in a text, in its order. `None` if a term is neither there nor in the folded `path`.
    pub(super) fn hits(&self, text: &str, path: &str, limit: usize) -> Option<Vec<Match>> {
        let plain = fold(text);
        if !self
            .terms
            .iter()
            .all(|term| path.contains(term) || memmem::find(plain.as_bytes(), term.as_bytes()).is_some())
        {
            return None;
        }
        let folded = Folded::with_sources(text);
        let places = |term: &str| -> Vec<_> {
            let (lead, length) = (term.len() - term.trim_start().len(), term.trim().len());
            // A query that is all markup, such as one tag, folds to a single space.
            let found = memmem::find_iter(plain.as_bytes(), term).take(if length == 0 { 0 } else { limit });
            found.map(|at| at + lead..at + lead + length).collect()
        };
        // The words side by side come first, then each term's first place, then each one's second.
        let each: Vec<_> = self.terms.iter().map(|term| places(term)).collect();
        let in_turn = (0..limit).flat_map(|turn| each.iter().filter_map(move |places| places.get(turn).cloned()));
        let mut chosen: Vec<Range<usize>> = Vec::new();
        for place in places(&self.whole).into_iter().chain(in_turn).map(|place| folded.source_range(text, place)) {
            if chosen.len() < limit && chosen.iter().all(|it| it.end <= place.start || place.end <= it.start) {
                chosen.push(place);
            }
        }
        chosen.sort_by_key(|place| place.start);
        Some(search::describe(text, chosen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_that_is_one_tag_finds_its_words_and_nothing_else() {
        let (query, text) = (Query::new(r#"<div class="note">"#).unwrap(), "Note, div class");
        let hits = query.hits(text, "", 5).unwrap();
        assert_eq!(hits.into_iter().map(|hit| &text[hit.at]).collect::<Vec<_>>(), ["Note", "div", "class"]);
    }
}
