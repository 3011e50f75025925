//! The changes that wait for the person's review, and how they are updated from one text to the next.

mod add;
mod carry;
mod decide;
mod groups;
mod hunks;
mod mapping;
mod structure;

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(crate) use self::carry::carry;
pub use self::decide::{insert, keep, revert};
use super::diff::{self, Hunk};
use super::edit::{self, Replacement};
use crate::{hex, strings};

/// Words that someone other than the person wrote. A text's changes are sorted and disjoint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// 16 hex digits, stable for as long as the change's words stay the same.
    pub id: String,
    /// The last revision that wrote in it.
    pub revision: u32,
    /// Empty where words were only removed.
    pub at: Range<usize>,
    /// The words it replaced.
    pub before: String,
    /// Changes that share one are the parts of one decision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// What its group is. Parts that merely work only together, like the two lines of a fence, have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// Where moved text arrived: the id of the change that removed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Change {
    fn new(revision: u32, replaced: &str, text: &str, at: Range<usize>) -> Self {
        let id = id(revision, at.start, replaced, &text[at.clone()]);
        Self { id, revision, at, before: replaced.to_owned(), ..Self::default() }
    }

    /// What the parts of one decision have in common: the group, or else the id.
    pub fn key(&self) -> &str {
        self.group.as_ref().unwrap_or(&self.id)
    }
}

/// What a group of changes does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ChangeKind")]
pub enum Kind {
    /// It takes text from one place to another.
    Move,
    /// It leaves the parsed document the same.
    Format,
}

/// The number of decisions that these changes need: one for each group.
pub fn count<'a>(changes: impl IntoIterator<Item = &'a Change>) -> usize {
    changes.into_iter().map(Change::key).collect::<HashSet<_>>().len()
}

/// The words that changed inside moved text, without white space. `after` counts from the start of `arrived`.
pub fn inside_move(left: &str, arrived: &str) -> Vec<Hunk> {
    let mut hunks = diff::words(left, arrived);
    hunks.retain(|it| !strings::is_blank(&left[it.before.clone()]) || !strings::is_blank(&arrived[it.after.clone()]));
    hunks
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
/// inside, with their groups. Anyone else's edits add to them. A change whose earlier words are written again is dropped.
pub fn advance(changes: &mut Vec<Change>, before: &str, after: &str, writer: Writer) {
    drop_invalid(changes, before);
    match writer {
        Writer::Person if changes.is_empty() => {}
        Writer::Person if is_restored(changes, before, after) => changes.clear(),
        Writer::Person => mapping::map(changes, before, after),
        Writer::Other { .. } if before == after => {}
        Writer::Other { revision } => {
            *changes = add::add(std::mem::take(changes), before, after, revision);
            groups::regroup(changes, after);
        }
    }
}

/// `text` as it would be without any of its changes.
fn restored(text: &str, changes: &[Change]) -> String {
    let undo = |change: &Change| Replacement { range: change.at.clone(), text: change.before.clone() };
    edit::apply(text, &changes.iter().map(undo).collect::<Vec<_>>())
}

/// Retains the changes whose groups pass `test` in every part.
fn retain_whole(changes: &mut Vec<Change>, test: impl Fn(&Change) -> bool) {
    let failed: HashSet<_> = changes.iter().filter(|it| !test(it)).map(|it| it.key().to_owned()).collect();
    changes.retain(|change| !failed.contains(change.key()));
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
    length == after.len() && restored(before, changes) == after
}

/// The changes as a diff from their [`restored`] text.
fn as_hunks(changes: &[Change]) -> Vec<Hunk> {
    let undoing = diff::from_replacements(changes.iter().map(|change| (change.at.clone(), change.before.len())));
    undoing.map(|Hunk { before, after }| Hunk { before: after, after: before }).collect()
}

fn id(revision: u32, start: usize, replaced: &str, written: &str) -> String {
    let head = format!("{revision} {start} {} ", replaced.len());
    let digest = Sha256::new().chain_update(head).chain_update(replaced).chain_update(written).finalize();
    hex::of(&digest[..8])
}
