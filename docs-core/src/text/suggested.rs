//! Applying a suggested replacement to a text that may have changed around it.

use std::ops::Range;

use super::edit::{self, Replacement};
use crate::strings::{self, BREAKS};

/// Whether a replacement takes out whole lines, and so the breaks beside them.
pub(crate) fn removes_lines(text: &str, Replacement { range, text: new }: &Replacement) -> bool {
    let (words, original) = (strings::trimmed(text, range.clone()), &text[range.clone()]);
    let takes_breaks = original.trim_matches(BREAKS) != original;
    new.is_empty() && takes_breaks && removal(text, words, original).range.len() == range.len()
}

/// Whether two texts differ in no more than their kind of line break.
pub(crate) fn reads_same(before: &str, after: &str) -> bool {
    strings::with_breaks(before, "\n") == strings::with_breaks(after, "\n")
}

/// Removes the lines whose words are now at `at`. Words that were typed beside them keep their line.
pub(crate) fn removal(text: &str, at: Range<usize>, original: &str) -> Replacement {
    let spaced = with_spacing(text, at, original.trim_matches(BREAKS));
    edit::removal(text, spaced, 0..text.len())
}

/// Puts `new` in the place of `original`, whose words are now at `at`.
pub(crate) fn replacement(text: &str, at: Range<usize>, original: &str, new: &str) -> Replacement {
    let line_break = strings::only_break(text);
    let [original, new] = [original, new].map(|words| match line_break {
        Some(line_break) => strings::with_breaks(words, line_break),
        None => words.to_owned(),
    });
    // White space that both have at an end is no part of the change.
    let head = strings::common_prefix(spacing(&original).0, &new);
    let tail = strings::common_suffix(spacing(&original).1, &new[head..]);
    let range = with_spacing(text, at, &original[head..original.len() - tail]);
    Replacement { range, text: new[head..new.len() - tail].to_owned() }
}

/// `at` with the white space at the ends of `original`, as far as that is still there.
fn with_spacing(text: &str, at: Range<usize>, original: &str) -> Range<usize> {
    let (lead, trail) = spacing(original);
    let start = text[..at.start].strip_suffix(lead).map_or(at.start, str::len);
    start..at.end + if text[at.end..].starts_with(trail) { trail.len() } else { 0 }
}

fn spacing(words: &str) -> (&str, &str) {
    (&words[..words.len() - words.trim_start().len()], &words[words.trim_end().len()..])
}
