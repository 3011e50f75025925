//! Keeping and reverting changes, and putting them back on the list.

use std::collections::HashSet;

use super::{Change, Kind, drop_invalid, restored, retain_whole};
use crate::strings;
use crate::text::edit::{self, Replacement};

/// Takes the chosen changes off the list.
pub fn keep(text: &str, changes: &mut Vec<Change>, which: impl Fn(&Change) -> bool) {
    drop_invalid(changes, text);
    let line_break = strings::only_break(text).filter(|_| settles_line_breaks(text, changes, &which));
    changes.retain(|change| !which(change));
    if let Some(line_break) = line_break {
        changes.iter_mut().for_each(|change| change.before = strings::with_breaks(&change.before, line_break));
    }
}

/// `text` with the earlier words of the chosen changes back in place. Those leave the list, and the rest move.
pub fn revert(text: &str, changes: &mut Vec<Change>, which: impl Fn(&Change) -> bool) -> String {
    drop_invalid(changes, text);
    let line_break = settles_line_breaks(text, changes, &which)
        .then(|| strings::majority_cr_break(&restored(text, changes)).unwrap_or("\n"));
    let mut replacements = Vec::new();
    let (mut added, mut removed) = (0, 0);
    changes.retain_mut(|change| {
        let (chosen, range) = (which(change), change.at.clone());
        let new = match chosen {
            true => Some(std::mem::take(&mut change.before)),
            false => line_break.map(|line_break| strings::with_breaks(&text[range.clone()], line_break)),
        };
        let (start, length) = (range.start + added - removed, new.as_ref().map_or(range.len(), String::len));
        change.at = start..start + length;
        (added, removed) = (added + length, removed + range.len());
        replacements.extend(new.map(|text| Replacement { range, text }));
        !chosen
    });
    edit::apply(text, &replacements)
}

/// Whether the chosen changes are the conversion of the line breaks. The lines of all others then follow the decision,
/// so that no mix of decisions leaves two kinds.
fn settles_line_breaks(text: &str, changes: &[Change], which: impl Fn(&Change) -> bool) -> bool {
    let converts = |change: &&Change| {
        let kinds = strings::only_break(&change.before).zip(strings::only_break(&text[change.at.clone()]));
        change.kind == Some(Kind::Format) && kinds.is_some_and(|(old, new)| old != new)
    };
    changes.iter().filter(converts).any(which)
}

/// Adds `more` changes of the same text to the list, but none that overlaps one of it. Tells whether it added any.
pub fn insert(changes: &mut Vec<Change>, mut more: Vec<Change>) -> bool {
    let known: HashSet<_> = changes.iter().map(|change| &change.id).collect();
    retain_whole(&mut more, |new| {
        let next = changes.get(changes.partition_point(|change| change.at.end <= new.at.start));
        !known.contains(&new.id) && next.is_none_or(|next| next.at.start >= new.at.end)
    });
    let added = !more.is_empty();
    changes.append(&mut more);
    changes.sort_by_key(|change| (change.at.start, change.at.end));
    added
}
