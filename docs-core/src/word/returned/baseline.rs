//! The text that a returned file is compared with.

use std::ops::{Range, RangeInclusive};

use crate::strings;
use crate::text::edit::{self, Replacement};
use crate::text::suggested;
use crate::word::model::{Document, Origin};
use crate::word::{compare, from_markdown};
use crate::{RevisionNumber, Thread, WordError};

/// How much text one round of a search reads, and between how many revisions that is shared.
const ROUND_BYTES: usize = 12 << 20;
const ROUND_REVISIONS: RangeInclusive<usize> = 12..=500;
/// With a smaller share of its pairs of words in any revision, a file is of another document.
const LEAST_SHARED: f32 = 0.25;

/// What a file showed when it was exported, with its own tracked changes accepted.
pub struct Baseline {
    pub(super) text: String,
    /// Where it has a suggestion that was changed or removed since, so that the words in the file are not known.
    /// Each comes with the signature of its tracked change.
    pub(super) unknown: Vec<(Range<usize>, u32)>,
    /// The words of all its suggestions.
    pub(super) suggested: Vec<Range<usize>>,
}

impl Baseline {
    /// The text of a revision as it is.
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), unknown: Vec::new(), suggested: Vec::new() }
    }

    /// The text of the revision that `origin` names, with the suggestions that it lists.
    pub fn recorded(text: &str, origin: &Origin, threads: &[Thread]) -> Self {
        let (mut made, mut unknown, mut growth, mut end) = (Vec::new(), Vec::new(), 0isize, 0);
        let mut suggested = Vec::new();
        for (id, range, by) in origin.suggestions.iter().take(crate::limits::THREADS) {
            let Some(old) = text.get(range.clone()).filter(|_| range.start >= end) else { continue };
            let thread = threads.iter().find(|thread| thread.id == *id);
            let suggestion = thread.and_then(|thread| thread.suggestion.as_ref());
            let suggestion = suggestion.filter(|it| suggested::reads_same(it.original.trim(), old.trim()));
            let words = suggestion.map(|it| it.apply_at(text, strings::trimmed(text, range.clone())));
            let words = words.filter(|words| words.range.start >= end);
            let is_known = words.is_some() && thread.is_some_and(|thread| thread.comments[0].edited.is_none());
            let words = words.unwrap_or(Replacement { range: range.clone(), text: old.to_owned() });
            let start = words.range.start.saturating_add_signed(growth);
            unknown.extend((!is_known).then_some((start..start + words.text.len(), *by)));
            suggested.push(start..start + words.text.len());
            (growth, end) = (growth + words.text.len() as isize - words.range.len() as isize, words.range.end);
            made.push(words);
        }
        Self { text: edit::apply(text, &made), unknown, suggested }
    }
}

/// Finds the revision that a file is most like. A long history is sampled, and then searched around the best so far.
pub struct Search {
    profile: Vec<u64>,
    left: Option<RangeInclusive<u32>>,
    count: usize,
    /// How many pairs of words differ, the revision, and the share of those that do not.
    best: Option<(usize, RevisionNumber, f32)>,
}

impl Search {
    /// For a document that is at revision `head`, where it has `size` bytes.
    pub fn new(file: &Document, head: RevisionNumber, size: usize) -> Self {
        let count = (ROUND_BYTES / size.max(1)).clamp(*ROUND_REVISIONS.start(), *ROUND_REVISIONS.end());
        Self { profile: compare::profile(file), left: Some(1..=head.0), count, best: None }
    }

    fn step(&self) -> usize {
        self.left.clone().map_or(1, |left| left.count().div_ceil(self.count).max(1))
    }

    /// The revisions to read next. None are left once the search is over.
    pub fn wanted(&self) -> Vec<RevisionNumber> {
        self.left.clone().into_iter().flat_map(|left| left.rev().step_by(self.step())).map(RevisionNumber).collect()
    }

    /// Takes the texts of the [wanted](Self::wanted) revisions.
    pub fn consider<'a>(&mut self, texts: impl Iterator<Item = (RevisionNumber, &'a str)>) {
        for (revision, text) in texts {
            let profile = compare::profile(&from_markdown::read(text));
            let (all, shared) = (profile.len() + self.profile.len(), 2 * compare::common(&profile, &self.profile));
            if self.best.is_none_or(|best| all - shared < best.0) {
                self.best = Some((all - shared, revision, if all == 0 { 1.0 } else { shared as f32 / all as f32 }));
            }
        }
        let step = self.step() as u32;
        let around = |(left, (_, best, _)): (RangeInclusive<u32>, (_, RevisionNumber, _))| {
            best.0.saturating_sub(step).max(*left.start())..=(best.0 + step).min(*left.end())
        };
        self.left = self.left.take().filter(|_| step > 1).zip(self.best).map(around);
    }

    /// Refuses a file that is like no revision.
    pub fn found(self) -> Result<RevisionNumber, WordError> {
        self.best.filter(|best| best.2 >= LEAST_SHARED).map(|best| best.1).ok_or(WordError::OtherDocument)
    }
}
