//! Taking out whole lines without leaving a gap.

use std::ops::Range;

use super::Replacement;
use crate::strings::{self, BREAKS};

/// Widens removals of whole lines so that they leave no empty lines behind, and joins adjacent ones. A replacement that
/// comes with `true` has closed its gaps already.
pub fn close_gaps(text: &str, replacements: impl Iterator<Item = (bool, Replacement)>) -> Vec<Replacement> {
    let mut closed: Vec<(bool, Replacement)> = Vec::new();
    for (is_closed, next) in replacements {
        let is_open = !is_closed && next.text.is_empty();
        match closed.last_mut() {
            Some((true, last))
                if is_open
                    && text[last.range.end..next.range.start].trim_start_matches(BREAKS).is_empty()
                    && (last.range.end == next.range.start
                        || (strings::starts_line(text, last.range.start) && is_at_break(text, next.range.end))) =>
            {
                last.range.end = next.range.end;
            }
            _ => closed.push((is_open, next)),
        }
    }
    for index in 0..closed.len() {
        if closed[index].0 {
            let floor = index.checked_sub(1).map_or(0, |previous| closed[previous].1.range.end);
            let ceiling = closed.get(index + 1).map_or(text.len(), |next| next.1.range.start);
            closed[index].1 = removal(text, closed[index].1.range.clone(), floor..ceiling);
        }
    }
    closed.into_iter().map(|(_, replacement)| replacement).collect()
}

fn is_at_break(text: &str, at: usize) -> bool {
    strings::ends_line(text, at) || text[..at].ends_with(BREAKS)
}

/// Removes `range` and the shorter of the two runs of line breaks around it. At the start or end of the text, the outer
/// run stays. Nothing outside `free` is touched.
pub fn removal(text: &str, range: Range<usize>, free: Range<usize>) -> Replacement {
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
