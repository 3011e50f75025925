//! Moving the changes through what the person writes, and dropping those that the writing settles.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::Change;
use crate::text::diff::{self, Hunk};
use crate::text::layout::{self, BREAKS};
use crate::text::lookup;

/// The white space that may stand between a removal and its words, once those are typed again.
const SPACING_BYTES: usize = 8;
/// How far into the lines at its ends a hunk of whole lines may have been shifted.
const SHIFT_BYTES: usize = 200;

pub(super) fn carry(changes: &mut Vec<Change>, before: &str, after: &str) {
    let hunks = diff::exact(before, after);
    let deleted: Vec<_> = hunks.iter().filter_map(|hunk| deleted_lines(before, &hunk.before)).collect();
    let line_break = layout::converted_to(before, after);
    let mut reached = 0;
    changes.retain_mut(|change| {
        let at = change.at.clone();
        let passed = hunks.partition_point(|hunk| hunk.before.end <= at.start && hunk.before.start < at.end);
        let mut starts = vec![diff::carried(&hunks[..passed], at.start)];
        if at.is_empty() {
            if is_in_deleted_line(change, &deleted) {
                return false;
            }
            let typed = hunks.get(passed).filter(|hunk| hunk.before.start == at.start);
            starts[0] += typed.map_or(0, |hunk| stays_before(change, before, &after[hunk.after.clone()]));
        }
        let inside = hunks[passed..].iter().take_while(|hunk| hunk.before.start < at.end).count();
        if inside > 0 {
            // Words typed or removed beside a change can be placed inside it if both begin or end alike.
            let hunk = &hunks[passed];
            if inside > 1 || at.is_empty() || !(hunk.before.is_empty() || hunk.after.is_empty()) {
                return false;
            }
            let shifted = (starts[0] + hunk.after.len()).checked_sub(hunk.before.len());
            let sticks_out = hunk.before.start < at.start || hunk.before.end > at.end;
            starts.extend(shifted);
            starts.retain(|_| hunk.before.is_empty() || sticks_out);
        }
        let stands =
            |&start: &usize| start >= reached && after.get(start..start + at.len()) == Some(&before[at.clone()]);
        let is_whole = |&start: &usize| {
            inside == 0 || !(layout::splits_word(after, start) || layout::splits_word(after, start + at.len()))
        };
        let Some(start) = starts.into_iter().filter(stands).find(is_whole) else { return false };
        reached = start + at.len();
        change.at = start..reached;
        if let Some(line_break) = line_break {
            change.before = layout::with_breaks(&change.before, line_break);
        }
        let has_place = !at.is_empty() || stays_between_lines(change, (before, at.start), after);
        has_place && !is_brought_back(change, after, &hunks) && !has_line_back(change, after, &hunks)
    });
}

/// What is typed at the point of a removal goes after it, but for so many bytes: the lines above words that began a
/// line, and the rest of the line above removed lines.
fn stays_before(removal: &Change, text: &str, typed: &str) -> usize {
    if removal.before.starts_with(BREAKS) {
        typed.find(BREAKS).unwrap_or(typed.len())
    } else if !removal.before.ends_with(BREAKS) && layout::starts_line(text, removal.at.start) {
        typed.rfind(BREAKS).map_or(0, |at| at + 1)
    } else {
        0
    }
}

/// The points on the lines that lie wholly in this range.
fn deleted_lines(text: &str, range: &Range<usize>) -> Option<RangeInclusive<usize>> {
    let deleted = Some(&text[range.clone()]).filter(|deleted| !layout::is_blank(deleted))?;
    let start = text[..range.start].trim_end_matches([' ', '\t']).len();
    let end = text.len() - text[range.end..].trim_start_matches([' ', '\t']).len();
    let start = if layout::starts_line(text, start) { start } else { range.start + deleted.find(BREAKS)? + 1 };
    let end = if layout::ends_line(text, end) { end } else { range.start + deleted.rfind(BREAKS)? };
    (start <= end).then_some(start..=end)
}

/// Whether words were removed from a line that is now deleted. They would have no place to go back to.
fn is_in_deleted_line(removal: &Change, deleted: &[RangeInclusive<usize>]) -> bool {
    let was_in_line = !removal.before.starts_with(BREAKS) && !removal.before.ends_with(BREAKS);
    let next = deleted.partition_point(|lines| *lines.end() < removal.at.start);
    was_in_line && deleted.get(next).is_some_and(|lines| lines.contains(&removal.at.start))
}

/// Removed lines that were at the edge of a line must still be, or they would be reverted into one. If it is now the
/// other edge, their break changes sides.
fn stays_between_lines(removal: &mut Change, (before, was): (&str, usize), after: &str) -> bool {
    let (lines, at) = (&removal.before, removal.at.start);
    let (starts, ends) = (layout::starts_line(after, at), layout::ends_line(after, at));
    let turn = if lines.ends_with(BREAKS) && layout::starts_line(before, was) && !starts {
        lines.trim_end_matches(BREAKS).len()
    } else if lines.starts_with(BREAKS) && layout::ends_line(before, was) && !ends {
        lines.len() - lines.trim_start_matches(BREAKS).len()
    } else {
        return true;
    };
    removal.before = [&lines[turn..], &lines[..turn]].concat();
    starts || ends
}

/// Whether one of some removed lines was written again at their place, perhaps among others.
fn has_line_back(change: &Change, text: &str, hunks: &[Hunk]) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        text.split(BREAKS).map(str::trim).filter(|line| layout::has_letters(line))
    }
    let written = |hunk: &Hunk| {
        let words = Some(layout::trimmed(text, hunk.after.clone())).filter(|words| !words.is_empty())?;
        Some(&text[layout::lines_within(text, &words, SHIFT_BYTES)])
    };
    let at = change.at.start;
    let near = &hunks[hunks.partition_point(|hunk| hunk.after.end + SPACING_BYTES < at)..];
    let mut near = near.iter().take_while(|hunk| hunk.after.start <= at + SPACING_BYTES).peekable();
    if !change.at.is_empty() || !change.before.contains(BREAKS) || near.peek().is_none() {
        return false;
    }
    let removed: HashSet<_> = lines(&change.before).collect();
    near.filter(|hunk| hunk.before.is_empty()).filter_map(written).flat_map(lines).any(|line| removed.contains(line))
}

/// Whether the hunks wrote the words that a change replaced around it again: by an undo, a restore or typing.
fn is_brought_back(change: &Change, text: &str, hunks: &[Hunk]) -> bool {
    let words = Some(change.before.trim()).filter(|words| !words.is_empty()).unwrap_or(&change.before);
    let is_written = |range: &Range<usize>| {
        let rest = &hunks[hunks.partition_point(|hunk| hunk.after.end <= range.start)..];
        rest.iter().take_while(|hunk| hunk.after.start < range.end).any(|hunk| !hunk.after.is_empty())
    };
    let reach = change.before.len() + SPACING_BYTES;
    let near = text.floor_char_boundary(change.at.end.saturating_sub(reach))
        ..text.floor_char_boundary(change.at.start + reach);
    let holds_change = |place: &Range<usize>| {
        layout::is_blank(&text[change.at.start.min(place.start)..place.start])
            && layout::is_blank(&text[place.end..change.at.end.max(place.end)])
    };
    let is_whole = |place: &Range<usize>| ![place.start, place.end].iter().any(|&at| layout::splits_word(text, at));
    !near.is_empty()
        && is_written(&near)
        && lookup::places(&text[near.clone()], words)
            .map(|place| near.start + place.start..near.start + place.end)
            .any(|place| holds_change(&place) && is_whole(&place) && is_written(&place))
}
