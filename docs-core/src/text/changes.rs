//! The changes that wait for the person's review, carried from one text to the next.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::diff::{self, Hunk};
use super::edit::{self, Replacement};
use super::layout::{self, BREAKS};
use super::lookup;
use crate::hex;

/// The white space that may stand between a removal and its words, once those are typed again.
const SPACING_BYTES: usize = 8;

/// Words that someone other than the person wrote. A text's changes are sorted and disjoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// 16 hex digits, which hold for as long as the words do.
    pub id: String,
    /// The last revision that wrote in it.
    pub revision: u32,
    /// Empty where words were only removed.
    pub at: Range<usize>,
    /// The words it replaced.
    pub before: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Person,
    Other { revision: u32 },
}

/// Turns the changes of `before` into those of `after`. The person's writing moves them, and settles those it is
/// inside of. Anyone else's adds to them. Either takes away those whose earlier words it brings back.
pub fn advance(changes: &mut Vec<Change>, before: &str, after: &str, writer: Writer) {
    drop_misfits(changes, before);
    match writer {
        Writer::Person if changes.is_empty() => {}
        Writer::Person if is_restored(changes, before, after) => changes.clear(),
        Writer::Person => carry(changes, before, after),
        Writer::Other { revision } => *changes = add(std::mem::take(changes), before, after, revision),
    }
}

/// `text` with the earlier words of the chosen changes back in place. Those leave the list, and the rest move.
pub fn revert(text: &str, changes: &mut Vec<Change>, which: impl Fn(&Change) -> bool) -> String {
    drop_misfits(changes, text);
    let mut replacements = Vec::new();
    let (mut added, mut removed) = (0, 0);
    changes.retain_mut(|change| {
        let chosen = which(change);
        if chosen {
            (added, removed) = (added + change.before.len(), removed + change.at.len());
            replacements.push(Replacement { range: change.at.clone(), text: std::mem::take(&mut change.before) });
        } else {
            change.at = change.at.start + added - removed..change.at.end + added - removed;
        }
        !chosen
    });
    edit::apply(text, &replacements)
}

/// Changes come from the database, so they may not belong to this text.
fn drop_misfits(changes: &mut Vec<Change>, text: &str) {
    let mut reached = 0;
    changes.retain(|change| {
        let fits = change.at.start >= reached && text.get(change.at.clone()).is_some();
        reached = if fits { change.at.end } else { reached };
        fits
    });
}

/// Whether `after` is the text from before all the changes. A diff may pair the words of a restore differently.
fn is_restored(changes: &[Change], before: &str, after: &str) -> bool {
    let length = changes.iter().fold(before.len(), |length, change| length - change.at.len() + change.before.len());
    length == after.len() && revert(before, &mut changes.to_vec(), |_| true) == after
}

fn carry(changes: &mut Vec<Change>, before: &str, after: &str) {
    let hunks = diff::exact(before, after);
    let mut reached = 0;
    changes.retain_mut(|change| {
        let at = change.at.clone();
        let passed = hunks.partition_point(|hunk| hunk.before.end <= at.start && hunk.before.start < at.end);
        let mut starts = vec![diff::carried(&hunks[..passed], at.start)];
        if at.is_empty() {
            if is_in_deleted_line(change, before, &hunks[passed.saturating_sub(1)..]) {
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
        !is_brought_back(change, after, &hunks)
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

/// Whether words were removed from a line that one of the first hunks deletes. They would have no place to go back to.
fn is_in_deleted_line(removal: &Change, text: &str, hunks: &[Hunk]) -> bool {
    let at = removal.at.start;
    let touching = hunks.iter().take(2).find(|hunk| hunk.before.start <= at && at <= hunk.before.end);
    let was_in_line = !removal.before.starts_with(BREAKS) && !removal.before.ends_with(BREAKS);
    touching.filter(|hunk| was_in_line && !hunk.before.is_empty()).is_some_and(|hunk| {
        let line = layout::trimmed(text, layout::lines_around(text, at..at));
        !line.is_empty() && hunk.before.start <= line.start && line.end <= hunk.before.end
    })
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
    !near.is_empty()
        && is_written(&near)
        && lookup::places(&text[near.clone()], words)
            .map(|place| near.start + place.start..near.start + place.end)
            .any(|place| holds_change(&place) && is_written(&place))
}

fn add(old: Vec<Change>, before: &str, after: &str, revision: u32) -> Vec<Change> {
    let hunks = diff::words(before, after);
    let mut changes = Vec::new();
    let mut old = old.into_iter().peekable();
    let mut next = 0;
    loop {
        let starts = [old.peek().map(|change| change.at.start), hunks.get(next).map(|hunk| hunk.before.start)];
        let Some(start) = starts.into_iter().flatten().min() else { return changes };
        let (first, mut end, mut touched) = (next, start, Vec::new());
        loop {
            if let Some(hunk) = hunks.get(next).filter(|hunk| hunk.before.start <= end) {
                (end, next) = (end.max(hunk.before.end), next + 1);
            } else if let Some(mut change) = old.next_if(|change| change.at.start <= end) {
                end = end.max(change.at.end);
                change.at = change.at.start - start..change.at.end - start;
                touched.push(change);
            } else {
                break;
            }
        }
        let now = diff::carried(&hunks[..first], start)..diff::carried(&hunks[..next], end);
        let stretch =
            if first == next { touched } else { fuse(touched, &before[start..end], after, now.clone(), revision) };
        changes.extend(
            stretch
                .into_iter()
                .map(|change| Change { at: now.start + change.at.start..now.start + change.at.end, ..change }),
        );
    }
}

/// The changes of a stretch that read `was`, with `touched` in it, and is now `after[now]`; counted from its start.
fn fuse(touched: Vec<Change>, was: &str, after: &str, now: Range<usize>, revision: u32) -> Vec<Change> {
    let earlier = revert(was, &mut touched.clone(), |_| true);
    let words = &after[now.clone()];
    let hunks = match touched.is_empty() {
        true => vec![Hunk { before: 0..earlier.len(), after: 0..words.len() }],
        false => diff::words(&earlier, words),
    };
    let mut known: HashMap<_, _> =
        touched.iter().map(|change| ((&*change.before, &was[change.at.clone()]), change)).collect();
    let change = |hunk: Hunk| {
        let (replaced, written) = (&earlier[hunk.before], &words[hunk.after.clone()]);
        let (id, revision) = match known.remove(&(replaced, written)) {
            Some(same) => (same.id.clone(), same.revision),
            None => (id(revision, now.start + hunk.after.start, replaced, written), revision),
        };
        Change { id, revision, at: hunk.after, before: replaced.to_owned() }
    };
    hunks.into_iter().map(change).collect()
}

fn id(revision: u32, start: usize, replaced: &str, written: &str) -> String {
    let head = format!("{revision} {start} {} ", replaced.len());
    let digest = Sha256::new().chain_update(head).chain_update(replaced).chain_update(written).finalize();
    hex::of(&digest[..8])
}
