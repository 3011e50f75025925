//! Finding a passage that the diff could not follow, or that was gone, by its words and their context.

use std::ops::Range;

use super::context::Likeness;
use super::mapping::{SENTENCE_LETTERS, Step};
use super::{Home, Passage};
use crate::text::{layout, lookup};

/// A quote with more places than this is too common to be told from its twins.
const MOST_PLACES: usize = 20_000;

/// Only text that this step wrote can be the passage. Words that stood there before are its look-alikes, however
/// well their context fits.
pub fn find_again(step: &Step, passage: &Passage, was: Option<&Range<usize>>) -> Option<Range<usize>> {
    let Passage { quote, prefix, suffix, home, .. } = passage;
    if !step.writes() {
        return None;
    }
    let mut places = step.places(step.after, quote, MOST_PLACES)?;
    if places.is_empty() && quote.contains(layout::BREAKS) {
        let other = if quote.contains("\r\n") { "\n" } else { "\r\n" };
        places = step.places(step.after, &layout::with_breaks(quote, other), MOST_PLACES)?;
    }
    let likeness = |place: &Range<usize>| Likeness::of(prefix, suffix, step.after, place);
    if let Some(home) = home {
        step.afford(places.len() * Home::COST)?;
        let is_restored =
            |place: &&Range<usize>| was.is_none() && home.is_restored(step, place) && likeness(place).is_full();
        if let Some(place) = lookup::only(places.iter().filter(is_restored)) {
            return Some(place.clone());
        }
    }
    let surroundings = |place: &Range<usize>| place.start.saturating_sub(prefix.len())..place.end + suffix.len();
    if !places.iter().any(|place| step.wrote(&surroundings(place))) {
        return None;
    }
    let had_twins = was.is_some() && step.places(step.before, quote, 1).is_none();
    let has_twins = had_twins || places.len() > 1;
    let is_new =
        |place: &Range<usize>| step.wrote(place) || (step.wrote(&surroundings(place)) && likeness(place).is_full());
    let is_sentence = !has_twins && layout::letters(quote).count() >= SENTENCE_LETTERS;
    let is_at_home = |place: &Range<usize>| !home.as_ref().is_some_and(|it| it.rules_out(step, place, is_sentence));
    if !has_twins {
        return places
            .pop()
            .filter(|place| is_new(place) && (is_sentence || likeness(place).is_fair()) && is_at_home(place));
    }
    step.afford(places.len() * Step::LIKENESS_COST)?;
    let fits = |place: &Range<usize>| {
        // Rows can agree for far more than a context's length, so the whole line is compared while it is known.
        let line = |text: &'_ str, range: &Range<usize>| {
            layout::letters(&text[Step::lines_near(text, range)]).collect::<String>()
        };
        likeness(place).is_strong()
            && is_at_home(place)
            && was.is_none_or(|was| step.wrote(place) && line(step.before, was) == line(step.after, place))
    };
    lookup::only(places.into_iter().filter(fits)).filter(is_new)
}
