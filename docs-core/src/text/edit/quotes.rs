//! Finding the quote of an edit: exactly, then by look-alike characters, then however its lines are wrapped.

use std::cell::OnceCell;
use std::ops::Range;

use super::Miss;
use crate::strings::{self, BREAKS, offsets};
use crate::text::lookup::{self, Normalized, WordIndex};

/// How many lines an error lists for an ambiguous quote.
const MAX_LINES_LISTED: usize = 20;
/// From this length on, the nearest words no longer show at a glance what is wrong with a quote.
const LONG_QUOTE_BYTES: usize = 60;
/// A text has no beginning of a quote this long by chance.
const SURE_BEGINNING_BYTES: usize = 24;

/// Looks up quotes in a part of a text. The indexes for inexact lookup are built once, when first needed.
pub struct Quotes<'a> {
    text: &'a str,
    within: Range<usize>,
    folded: OnceCell<Normalized>,
    unwrapped: OnceCell<Normalized>,
    words: OnceCell<WordIndex>,
}

impl<'a> Quotes<'a> {
    pub fn new(text: &'a str, within: Range<usize>) -> Self {
        Self { text, within, folded: OnceCell::new(), unwrapped: OnceCell::new(), words: OnceCell::new() }
    }

    /// The place of a quote that has to stand once.
    pub fn only(&self, quote: &str) -> Result<Range<usize>, Miss> {
        let mut places = self.strictest(quote, |part, quote| lookup::places(part, quote).collect());
        if places.len() > 1 {
            return Err(Miss::Ambiguous { lines: lines_of(self.text, &places, MAX_LINES_LISTED), count: places.len() });
        }
        places.pop().map(|place| self.with_whole_break(place)).ok_or_else(|| self.miss(quote))
    }

    /// Every place of a quote, sorted and disjoint. Where it stands exactly, look-alikes do not count, but it still
    /// does where a line ends within it.
    pub fn every(&self, quote: &str) -> Vec<Range<usize>> {
        let mut places = self.strictest(quote, |part, quote| match quote {
            "" => Vec::new(),
            _ => part.match_indices(quote).map(|(at, _)| at..at + quote.len()).collect(),
        });
        if quote.trim() == quote && !quote.contains(BREAKS) && quote.contains(|c| c == ' ' || strings::is_unspaced(c)) {
            places.extend(self.however_wrapped(quote).filter(|place| self.text[place.clone()].contains(BREAKS)));
            places.sort_by_key(|place| place.start);
        }
        let mut places: Vec<_> = places.into_iter().map(|place| self.with_whole_break(place)).collect();
        places.dedup_by(|next, kept| next.start < kept.end);
        places
    }

    /// From the one place of `quote` to the end of the first `through` that does not end before it.
    pub fn stretch(&self, quote: &str, through: &str) -> Result<Range<usize>, Miss> {
        let first = self.only(quote)?;
        let rest = Self::new(self.text, first.start..self.within.end);
        // An exact place further on must not win over a nearer one that is wrapped: the stretch would take too much.
        let places = rest.strictest(through, |part, quote| lookup::places(part, quote).collect());
        let ends = places.into_iter().chain(rest.however_wrapped(through)).map(|place| place.end);
        let end = ends.filter(|end| *end >= first.end).min();
        Ok(first.start..end.ok_or_else(|| Miss::NoEnd { start: first.start, why: Box::new(rest.miss(through)) })?)
    }

    /// What helps with a quote that is not there.
    pub fn miss(&self, quote: &str) -> Miss {
        let nearest = self.words.get_or_init(|| WordIndex::new(self.part())).nearest(quote);
        let from = nearest.as_ref().map(|nearest| nearest.start);
        let difference = (quote.len() >= LONG_QUOTE_BYTES)
            .then(|| self.unwrapped().first_difference(quote, SURE_BEGINNING_BYTES, from))
            .flatten();
        let nearest = nearest.map(|place| self.in_text(place));
        let Some((at, in_quote)) = difference else { return Miss::NotFound { nearest } };
        let word_start = |text: &str, at: usize| text[..at].trim_end_matches(strings::is_word_char).len();
        let rest = quote[word_start(quote, in_quote)..].to_owned();
        Miss::Differs { nearest, at: self.within.start + word_start(self.part(), at), rest }
    }

    /// The places by the first way of looking that finds any.
    fn strictest(&self, quote: &str, exact: impl Fn(&str, &str) -> Vec<Range<usize>>) -> Vec<Range<usize>> {
        let mut places = exact(self.part(), quote);
        if places.is_empty() && quote.contains('\n') {
            places = exact(self.part(), &strings::with_breaks(quote, "\r\n"));
        }
        if places.is_empty() {
            places = self.folded.get_or_init(|| Normalized::new(self.part(), lookup::fold)).places(quote);
        }
        match places.is_empty() {
            true => self.however_wrapped(quote).collect(),
            false => places.into_iter().map(|place| self.in_text(place)).collect(),
        }
    }

    fn however_wrapped(&self, quote: &str) -> impl Iterator<Item = Range<usize>> {
        let places = if strings::is_blank(quote) { Vec::new() } else { self.unwrapped().places(quote) };
        places.into_iter().map(|place| self.in_text(place))
    }

    fn unwrapped(&self) -> &Normalized {
        self.unwrapped.get_or_init(|| Normalized::unwrapped(self.part()))
    }

    fn part(&self) -> &'a str {
        &self.text[self.within.clone()]
    }

    fn in_text(&self, place: Range<usize>) -> Range<usize> {
        self.within.start + place.start..self.within.start + place.end
    }

    /// A place that starts inside a CRLF takes all of it.
    fn with_whole_break(&self, place: Range<usize>) -> Range<usize> {
        place.start - usize::from(strings::splits_break(self.text, place.start))..place.end
    }
}

/// The first `limit` lines that have one of these sorted places.
pub fn lines_of(text: &str, places: &[Range<usize>], limit: usize) -> Vec<usize> {
    let (mut lines, mut line, mut counted) = (Vec::new(), 1, 0);
    for place in places {
        line += offsets::line_of(&text[counted..], place.start - counted) - 1;
        counted = place.start;
        if lines.last() != Some(&line) {
            lines.push(line);
        }
        if lines.len() == limit {
            break;
        }
    }
    lines
}
