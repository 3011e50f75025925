//! The latest keeps and reverts in a folder, so that they can be taken back. They are only in memory.

use crate::text::changes::Change;
use crate::{DocumentId, RevisionNumber};
use std::collections::{HashSet, VecDeque};

const MOST_DECISIONS: usize = 100;
/// Older decisions are forgotten once all of them take about this much memory.
const MOST_BYTES: usize = 16 << 20;

/// One Keep or Revert.
pub(crate) struct Decision {
    pub doc: DocumentId,
    /// The revisions before and after it. A Keep makes none.
    pub from: RevisionNumber,
    pub to: RevisionNumber,
    /// All that waited before it, and the ids of those that it settled.
    pub waiting: Vec<Change>,
    pub settled: HashSet<String>,
}

/// Oldest first, each with its size.
#[derive(Default)]
pub(crate) struct Decisions(VecDeque<(Decision, usize)>);

impl Decisions {
    pub fn push(&mut self, decision: Decision) {
        let size = decision.waiting.iter().map(|change| 2 * size_of::<Change>() + change.before.len()).sum();
        let too_many = |all: &VecDeque<(_, usize)>| {
            all.len() >= MOST_DECISIONS || all.iter().map(|it| it.1).sum::<usize>() + size > MOST_BYTES
        };
        while too_many(&self.0) && self.0.pop_front().is_some() {}
        self.0.push_back((decision, size));
    }

    pub fn pop(&mut self, doc: DocumentId) -> Option<Decision> {
        let last = self.0.iter().rposition(|it| it.0.doc == doc)?;
        self.0.remove(last).map(|it| it.0)
    }
}
