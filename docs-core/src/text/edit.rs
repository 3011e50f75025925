//! The agent's edits: from quotes to the ranges they replace.

use std::cell::LazyCell;
use std::ops::Range;

use super::lookup::{self, Normalized, WordIndex};
use crate::strings::{self, BREAKS, offsets};

/// How many lines an error lists for an ambiguous quote.
const MAX_LINES_LISTED: usize = 20;
/// The most that one call's replacements may add up to: several times what a document can hold.
const MAX_WRITTEN_BYTES: usize = 8 << 20;

/// A replacement that names its target by quoting it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The text to replace.
    pub quote: String,
    /// Taken literally; empty to delete.
    pub replacement: String,
    /// Replace every occurrence. Otherwise the quote must be unique.
    pub all: bool,
}

/// A replacement at a known range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// What is replaced.
    pub range: Range<usize>,
    /// What replaces it.
    pub text: String,
}

/// An edit that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEdit {
    /// Its position among the edits given.
    pub index: usize,
    /// The cause.
    pub why: Miss,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The quote is not in the text.
    NotFound {
        /// The most similar words, if any are similar.
        nearest: Option<Range<usize>>,
    },
    /// The quote occurs more than once.
    Ambiguous {
        /// The first few lines that have it.
        lines: Vec<usize>,
        /// How often it occurs.
        count: usize,
    },
    /// The quote overlaps that of another edit.
    Overlaps {
        /// The index of that edit, which is the earlier one.
        other: usize,
    },
    /// Replacing every occurrence would write far more than a document holds.
    TooLarge,
}

/// Finds all the edits in `text[within]`, or names every one that cannot be made. The replacements are sorted and
/// disjoint. One that takes out whole lines takes their breaks too, which may lie just outside `within`.
pub fn find(text: &str, within: Range<usize>, edits: &[Edit]) -> Result<Vec<Replacement>, Vec<BadEdit>> {
    let places = finder(text, offsets::clamp(text, within));
    let (mut found, mut bad, mut written) = (Vec::new(), Vec::new(), 0_usize);
    for (index, edit) in edits.iter().enumerate() {
        let placed = places(&edit.quote, edit.all).and_then(|ranges| {
            written = written.saturating_add(ranges.len().saturating_mul(edit.replacement.len().max(1)));
            if written > MAX_WRITTEN_BYTES { Err(Miss::TooLarge) } else { Ok(ranges) }
        });
        match placed {
            Ok(ranges) => found.extend(ranges.into_iter().map(|range| (range, index))),
            Err(why) => bad.push(BadEdit { index, why }),
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    bad.extend(overlaps(&found, edits.len()));
    if !bad.is_empty() {
        bad.sort_by_key(|edit| edit.index);
        return Err(bad);
    }
    let line_break = strings::majority_cr_break(text);
    let converted = |edit: &Edit| match line_break {
        Some(line_break) => strings::with_breaks(&edit.replacement, line_break),
        None => edit.replacement.clone(),
    };
    let texts: Vec<String> = edits.iter().map(converted).collect();
    Ok(close_gaps(text, found.into_iter().map(|(range, index)| Replacement { range, text: texts[index].clone() })))
}

/// The only occurrence of `quote`, found as for an edit.
pub fn find_quote(text: &str, quote: &str) -> Result<Range<usize>, Miss> {
    finder(text, 0..text.len())(quote, false)?.pop().ok_or(Miss::NotFound { nearest: None })
}

/// `text` with sorted, disjoint replacements made.
pub fn apply(text: &str, replacements: &[Replacement]) -> String {
    let mut written = String::with_capacity(text.len());
    let mut from = 0;
    for Replacement { range, text: new } in replacements {
        let range = offsets::clamp(text, range.start.max(from)..range.end);
        written.extend([&text[from..range.start], new]);
        from = range.end;
    }
    written + &text[from..]
}

/// Looks up quotes in `text[within]`. The indexes for inexact lookup are built once, when first needed.
fn finder(text: &str, within: Range<usize>) -> impl Fn(&str, bool) -> Result<Vec<Range<usize>>, Miss> {
    let part = &text[within.clone()];
    let normalized = LazyCell::new(|| Normalized::new(part, lookup::fold));
    let word_index = LazyCell::new(|| WordIndex::new(part));
    move |quote, all| {
        let exact = |quote: &str| -> Vec<Range<usize>> {
            match all && !quote.is_empty() {
                true => part.match_indices(quote).map(|(at, _)| at..at + quote.len()).collect(),
                false => lookup::places(part, quote).collect(),
            }
        };
        let mut places = exact(quote);
        if places.is_empty() && quote.contains('\n') {
            places = exact(&strings::with_breaks(quote, "\r\n"));
        }
        if places.is_empty() {
            places = normalized.places(quote);
        }
        let in_text = |place: Range<usize>| within.start + place.start..within.start + place.end;
        if places.is_empty() {
            return Err(Miss::NotFound { nearest: word_index.nearest(quote).map(in_text) });
        }
        let mut places: Vec<_> = places.into_iter().map(in_text).collect();
        if places.len() > 1 && !all {
            return Err(Miss::Ambiguous { lines: lines_of(text, &places), count: places.len() });
        }
        for place in &mut places {
            place.start -= usize::from(text[place.start..].starts_with('\n') && text[..place.start].ends_with('\r'));
        }
        places.dedup_by(|next, kept| next.start < kept.end);
        Ok(places)
    }
}

fn lines_of(text: &str, places: &[Range<usize>]) -> Vec<usize> {
    let (mut lines, mut line, mut counted) = (Vec::new(), 1, 0);
    for place in places {
        line += offsets::line_of(&text[counted..], place.start - counted) - 1;
        counted = place.start;
        if lines.last() != Some(&line) {
            lines.push(line);
        }
        if lines.len() == MAX_LINES_LISTED {
            break;
        }
    }
    lines
}

fn overlaps(sorted: &[(Range<usize>, usize)], edits: usize) -> impl Iterator<Item = BadEdit> {
    let mut others = vec![None; edits];
    let (mut reached, mut by) = (0, 0);
    for (range, index) in sorted {
        if range.start < reached {
            others[by.max(*index)].get_or_insert(by.min(*index));
        }
        if range.end > reached {
            (reached, by) = (range.end, *index);
        }
    }
    others
        .into_iter()
        .enumerate()
        .filter_map(|(index, other)| Some(BadEdit { index, why: Miss::Overlaps { other: other? } }))
}

/// Widens removals of whole lines so that they leave no empty lines behind, and joins adjacent ones.
fn close_gaps(text: &str, replacements: impl Iterator<Item = Replacement>) -> Vec<Replacement> {
    let mut closed: Vec<Replacement> = Vec::new();
    for next in replacements {
        match closed.last_mut() {
            Some(last)
                if last.text.is_empty()
                    && next.text.is_empty()
                    && text[last.range.end..next.range.start].trim_start_matches(BREAKS).is_empty()
                    && (last.range.end == next.range.start
                        || (strings::starts_line(text, last.range.start) && is_at_break(text, next.range.end))) =>
            {
                last.range.end = next.range.end;
            }
            _ => closed.push(next),
        }
    }
    for index in 0..closed.len() {
        if closed[index].text.is_empty() {
            let floor = index.checked_sub(1).map_or(0, |previous| closed[previous].range.end);
            let ceiling = closed.get(index + 1).map_or(text.len(), |next| next.range.start);
            closed[index] = removal(text, closed[index].range.clone(), floor..ceiling);
        }
    }
    closed
}

fn is_at_break(text: &str, at: usize) -> bool {
    strings::ends_line(text, at) || text[..at].ends_with(BREAKS)
}

/// Removes `range` and the shorter of the two runs of line breaks around it. At the start or end of the text, the outer
/// run stays. Nothing outside `free` is touched.
pub(super) fn removal(text: &str, range: Range<usize>, free: Range<usize>) -> Replacement {
    let start = free.start + text[free.start..range.start].trim_end_matches(BREAKS).len();
    let end = free.end - text[range.end..free.end].trim_start_matches(BREAKS).len();
    let whole = &text[start..end];
    let above = &whole[..whole.len() - whole.trim_start_matches(BREAKS).len()];
    let below = &whole[whole.trim_end_matches(BREAKS).len()..];
    let keep_above = if above.len() == whole.len() {
        None
    } else if matches!(&text[..start], "" | "\u{FEFF}") {
        (end > range.end).then_some(true)
    } else if end == text.len() {
        (start < range.start).then_some(false)
    } else {
        (start < range.start && end > range.end).then(|| strings::lines(above).count() >= strings::lines(below).count())
    };
    let range = match keep_above {
        Some(true) => start + above.len()..end,
        Some(false) => start..end - below.len(),
        None => range,
    };
    Replacement { range, text: String::new() }
}
