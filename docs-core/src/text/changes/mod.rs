//! The changes that wait for the person's review, and how they are updated from one text to the next.

mod mapping;

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::diff::{self, Hunk};
use super::edit::{self, Replacement};
use crate::hex;

/// Words that someone other than the person wrote. A text's changes are sorted and disjoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// 16 hex digits, stable for as long as the change's words stay the same.
    pub id: String,
    /// The last revision that wrote in it.
    pub revision: u32,
    /// Empty where words were only removed.
    pub at: Range<usize>,
    /// The words it replaced.
    pub before: String,
}

/// Who made the new text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// The person who reviews.
    Person,
    /// The agent or an outside program.
    Other {
        /// The revision that it wrote.
        revision: u32,
    },
}

/// Turns the changes of `before` into those of `after`. The person's edits move them, and accept those that they fall
/// inside. Anyone else's edits add to them. A change whose earlier words are written again is dropped.
pub fn advance(changes: &mut Vec<Change>, before: &str, after: &str, writer: Writer) {
    drop_invalid(changes, before);
    match writer {
        Writer::Person if changes.is_empty() => {}
        Writer::Person if is_restored(changes, before, after) => changes.clear(),
        Writer::Person => mapping::map(changes, before, after),
        Writer::Other { revision } => *changes = add(std::mem::take(changes), before, after, revision),
    }
}

/// `text` with the earlier words of the chosen changes back in place. Those leave the list, and the rest move.
pub fn revert(text: &str, changes: &mut Vec<Change>, which: impl Fn(&Change) -> bool) -> String {
    drop_invalid(changes, text);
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
fn drop_invalid(changes: &mut Vec<Change>, text: &str) {
    let mut reached = 0;
    changes.retain(|change| {
        let fits = change.at.start >= reached && text.get(change.at.clone()).is_some();
        reached = if fits { change.at.end } else { reached };
        fits
    });
}

/// Whether `after` is the text from before all the changes. The diff of a restore need not line up with them.
fn is_restored(changes: &[Change], before: &str, after: &str) -> bool {
    let length = changes.iter().fold(before.len(), |length, change| length - change.at.len() + change.before.len());
    length == after.len() && revert(before, &mut changes.to_vec(), |_| true) == after
}

/// Adds another writer's edits to the `old` changes. Those that touch each other are combined.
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
        let now = diff::map_offset(&hunks[..first], start)..diff::map_offset(&hunks[..next], end);
        let region =
            if first == next { touched } else { combine(touched, &before[start..end], after, now.clone(), revision) };
        changes.extend(
            region
                .into_iter()
                .map(|change| Change { at: now.start + change.at.start..now.start + change.at.end, ..change }),
        );
    }
}

/// Combines the `touched` changes in `was` with its edit into `after[now]`. Offsets count from the start of the region.
fn combine(touched: Vec<Change>, was: &str, after: &str, now: Range<usize>, revision: u32) -> Vec<Change> {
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
