//! Finding a passage by its quote and context, when the diff could not map it or it was already gone.

use std::ops::Range;

use super::context::ContextScore;
use super::mapping::{Mapping, SENTENCE_LETTERS};
use super::{DeletedContext, Passage};
use crate::strings;
use crate::text::lookup;

/// A quote that occurs more often than this is not searched for.
const MAX_CANDIDATES: usize = 20_000;

/// Only text that this edit wrote can be the passage. An occurrence that was there before is a duplicate, however well
/// its context matches.
pub fn find_again(mapping: &Mapping, passage: &Passage, was: Option<&Range<usize>>) -> Option<Range<usize>> {
    let Passage { quote, prefix, suffix, home: deleted, .. } = passage;
    let deleted = deleted.as_ref().filter(|deleted| deleted.has_lines());
    if !mapping.writes() {
        return None;
    }
    let mut places = mapping.places(mapping.after, quote, MAX_CANDIDATES)?;
    if places.is_empty() && quote.contains(strings::BREAKS) {
        let other = if quote.contains("\r\n") { "\n" } else { "\r\n" };
        places = mapping.places(mapping.after, &strings::with_breaks(quote, other), MAX_CANDIDATES)?;
    }
    let score = |place: &Range<usize>| ContextScore::of(prefix, suffix, mapping.after, place);
    if let Some(deleted) = deleted {
        mapping.spend(places.len() * DeletedContext::COST)?;
        let is_restored =
            |place: &&Range<usize>| was.is_none() && deleted.is_restored(mapping, place) && score(place).is_full();
        if let Some(place) = lookup::only(places.iter().filter(is_restored)) {
            return Some(place.clone());
        }
    }
    let surroundings = |place: &Range<usize>| place.start.saturating_sub(prefix.len())..place.end + suffix.len();
    if !places.iter().any(|place| mapping.wrote(&surroundings(place))) {
        return None;
    }
    let had_duplicates = was.is_some() && mapping.places(mapping.before, quote, 1).is_none();
    let has_duplicates = had_duplicates || places.len() > 1;
    let is_new =
        |place: &Range<usize>| mapping.wrote(place) || (mapping.wrote(&surroundings(place)) && score(place).is_full());
    let is_sentence = !has_duplicates && strings::letters(quote).count() >= SENTENCE_LETTERS;
    let is_allowed = |place: &Range<usize>| !deleted.is_some_and(|it| it.rules_out(mapping, place, is_sentence));
    if !has_duplicates {
        return places
            .pop()
            .filter(|place| is_new(place) && (is_sentence || score(place).is_fair()) && is_allowed(place));
    }
    mapping.spend(places.len() * Mapping::SCORE_COST)?;
    let fits = |place: &Range<usize>| {
        // Rows can be equal for far more than a context's length, so compare whole lines while the old one is known.
        let line = |text: &'_ str, range: &Range<usize>| {
            strings::letters(&text[Mapping::lines_near(text, range)]).collect::<String>()
        };
        score(place).is_strong()
            && is_allowed(place)
            && was.is_none_or(|was| mapping.wrote(place) && line(mapping.before, was) == line(mapping.after, place))
    };
    lookup::only(places.into_iter().filter(fits)).filter(is_new)
}
