//! Mapping changes through the person's edits, and dropping those that the edits accept or undo.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::{Change, Kind};
use crate::strings::{self, BREAKS};
use crate::text::diff::{self, Hunk};
use crate::text::lookup;

/// The white space allowed between a deletion and its words when those are typed again.
const SPACING_BYTES: usize = 8;
/// How far a hunk of whole lines may have slid into the lines at its ends.
const SLIDE_BYTES: usize = 200;

pub(super) fn map(changes: &mut Vec<Change>, before: &str, after: &str) {
    let hunks = diff::exact(before, after);
    let deleted: Vec<_> = hunks.iter().filter_map(|hunk| deleted_lines(before, &hunk.before)).collect();
    let line_break = strings::converted_to(before, after);
    let mut reached = 0;
    let mut stays = |change: &mut Change| {
        let at = change.at.clone();
        let passed = hunks.partition_point(|hunk| hunk.before.end <= at.start && hunk.before.start < at.end);
        let mut starts = vec![diff::map_offset(&hunks[..passed], at.start)];
        if at.is_empty() {
            if is_in_deleted_line(change, &deleted) {
                return false;
            }
            let typed = hunks.get(passed).filter(|hunk| hunk.before.start == at.start);
            starts[0] += typed.map_or(0, |hunk| bytes_before(change, before, &after[hunk.after.clone()]));
        }
        let inside = hunks[passed..].iter().take_while(|hunk| hunk.before.start < at.end).count();
        if inside > 0 {
            // The diff can put an edit beside a change inside it, if both begin or end with the same words.
            let hunk = &hunks[passed];
            if inside > 1 || at.is_empty() || !(hunk.before.is_empty() || hunk.after.is_empty()) {
                return false;
            }
            let shifted = (starts[0] + hunk.after.len()).checked_sub(hunk.before.len());
            let sticks_out = hunk.before.start < at.start || hunk.before.end > at.end;
            starts.extend(shifted);
            starts.retain(|_| hunk.before.is_empty() || sticks_out);
        }
        let is_intact =
            |&start: &usize| start >= reached && after.get(start..start + at.len()) == Some(&before[at.clone()]);
        let is_whole = |&start: &usize| {
            inside == 0 || !(strings::splits_word(after, start) || strings::splits_word(after, start + at.len()))
        };
        let Some(start) = starts.into_iter().filter(is_intact).find(is_whole) else { return false };
        reached = start + at.len();
        change.at = start..reached;
        if let Some(line_break) = line_break {
            change.before = strings::with_breaks(&change.before, line_break);
        }
        let has_place = !at.is_empty() || stays_between_lines(change, (before, at.start), after);
        has_place && !is_written_again(change, after, &hunks)
    };
    // What is left of a group could not be reverted without harm. Only moved line breaks do not depend on each other.
    let mut kept_groups = HashSet::new();
    changes.retain_mut(|change| {
        let texts = [&change.before, &before[change.at.clone()]];
        let is_wrapping = change.kind == Some(Kind::Format)
            && texts.iter().all(|it| it.chars().all(|c| c.is_whitespace() || c == '>'));
        let stays = stays(change);
        kept_groups.extend(change.group.take_if(|_| !stays && !is_wrapping));
        stays
    });
    changes.retain(|change| change.group.as_ref().is_none_or(|group| !kept_groups.contains(group)));
}

/// How many of the bytes typed at a deletion go before it: new lines above words deleted from the start of a line, and
/// the rest of the line above deleted lines. All else goes after it.
fn bytes_before(deletion: &Change, text: &str, typed: &str) -> usize {
    if deletion.before.starts_with(BREAKS) {
        typed.find(BREAKS).unwrap_or(typed.len())
    } else if !deletion.before.ends_with(BREAKS) && strings::starts_line(text, deletion.at.start) {
        typed.rfind(BREAKS).map_or(0, |at| at + 1)
    } else {
        0
    }
}

/// The offsets on the lines that lie wholly in this range.
fn deleted_lines(text: &str, range: &Range<usize>) -> Option<RangeInclusive<usize>> {
    let deleted = Some(&text[range.clone()]).filter(|deleted| !strings::is_blank(deleted))?;
    let start = text[..range.start].trim_end_matches([' ', '\t']).len();
    let end = text.len() - text[range.end..].trim_start_matches([' ', '\t']).len();
    let start = if strings::starts_line(text, start) { start } else { range.start + deleted.find(BREAKS)? + 1 };
    let end = if strings::ends_line(text, end) { end } else { range.start + deleted.rfind(BREAKS)? };
    (start <= end).then_some(start..=end)
}

/// Whether words were removed from a line that is now deleted. They would have no place to go back to.
fn is_in_deleted_line(deletion: &Change, deleted: &[RangeInclusive<usize>]) -> bool {
    let was_in_line = !deletion.before.starts_with(BREAKS) && !deletion.before.ends_with(BREAKS);
    let next = deleted.partition_point(|lines| *lines.end() < deletion.at.start);
    was_in_line && deleted.get(next).is_some_and(|lines| lines.contains(&deletion.at.start))
}

/// Whether deleted lines are still at the edge of a line, so that reverting them does not join two lines. If they are
/// now at the other edge, their line break is moved to their other end.
fn stays_between_lines(deletion: &mut Change, (before, was): (&str, usize), after: &str) -> bool {
    let (lines, at) = (&deletion.before, deletion.at.start);
    let (starts, ends) = (strings::starts_line(after, at), strings::ends_line(after, at));
    let split = if lines.ends_with(BREAKS) && strings::starts_line(before, was) && !starts {
        lines.trim_end_matches(BREAKS).len()
    } else if lines.starts_with(BREAKS) && strings::ends_line(before, was) && !ends {
        lines.len() - lines.trim_start_matches(BREAKS).len()
    } else {
        return true;
    };
    deletion.before = [&lines[split..], &lines[..split]].concat();
    starts || ends
}

/// Whether the hunks wrote what a change replaced at its place again, so that reverting it would double those words.
/// Of deleted lines, one is enough, also among new ones.
fn is_written_again(change: &Change, text: &str, hunks: &[Hunk]) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        text.split(BREAKS).map(str::trim).filter(|line| strings::has_letters(line))
    }
    let written_in = |range: Range<usize>| {
        let rest = &hunks[hunks.partition_point(|hunk| hunk.after.end <= range.start)..];
        rest.iter().take_while(move |hunk| hunk.after.start < range.end).filter(|hunk| !hunk.after.is_empty())
    };
    // The text within `bytes` of both ends of the change.
    let around = |bytes| {
        text.floor_char_boundary(change.at.end.saturating_sub(bytes))..text.floor_char_boundary(change.at.start + bytes)
    };
    let near = around(change.before.len() + SPACING_BYTES);
    if near.is_empty() || written_in(near.clone()).next().is_none() {
        return false;
    }
    let covers_change = |place: &Range<usize>| {
        strings::is_blank(&text[change.at.start.min(place.start)..place.start])
            && strings::is_blank(&text[place.end..change.at.end.max(place.end)])
            && ![place.start, place.end].iter().any(|&at| strings::splits_word(text, at))
    };
    let words = Some(change.before.trim()).filter(|words| !words.is_empty()).unwrap_or(&change.before);
    let mut places = lookup::places(&text[near.clone()], words).map(|at| near.start + at.start..near.start + at.end);
    if places.any(|place| covers_change(&place) && written_in(place).next().is_some()) {
        return true;
    }
    let deletes_lines = change.at.is_empty() && change.before.contains(BREAKS);
    let deleted: HashSet<_> = lines(if deletes_lines { &change.before } else { "" }).collect();
    let inserted = written_in(around(SPACING_BYTES + 1)).filter(|hunk| deletes_lines && hunk.before.is_empty());
    let inserted = inserted.map(|hunk| strings::trimmed(text, hunk.after.clone())).filter(|at| !at.is_empty());
    inserted.flat_map(|at| lines(&text[strings::lines_within(text, &at, SLIDE_BYTES)])).any(|it| deleted.contains(it))
}
