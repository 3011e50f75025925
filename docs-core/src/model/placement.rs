//! A [`Passage`] as it is stored and sent: in one revision, and in UTF-16 units instead of bytes.

use crate::text::edit::Replacement;
use crate::text::offsets::{Utf16, cut, utf16_len};
use crate::text::passage::{self, DeletedContext, Passage};
use crate::{PassageError, RevisionNumber, limits};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Where a thread's passage was in one revision.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The passage's words; its last ones if it is gone.
    pub quote: String,
    /// The text before them.
    pub prefix: String,
    /// The text after them.
    pub suffix: String,
    /// Start and end in UTF-16 units, or nothing if the passage is gone.
    pub span: Option<(usize, usize)>,
    /// Of a gone passage: what was deleted with it.
    pub home: Option<DeletedContext>,
    /// The revision that all this is about.
    pub revision: u32,
}

impl Placement {
    /// Refuses a passage that is blank or too long to start a thread on.
    pub(crate) fn start(text: &str, at: Range<usize>, revision: RevisionNumber) -> Result<Self, PassageError> {
        Self::validate_quote(&text[at.clone()])?;
        Ok(Self::of(Passage::at(text, at), &Utf16::new(text), revision))
    }

    /// Refuses words that no thread can be started on.
    pub fn validate_quote(quote: &str) -> Result<(), PassageError> {
        match utf16_len(quote.trim()) {
            0 => Err(PassageError::Blank),
            units if units > limits::PASSAGE_UNITS => Err(PassageError::TooLarge),
            _ => Ok(()),
        }
    }

    pub(crate) fn of(passage: Passage, offsets: &Utf16, revision: RevisionNumber) -> Self {
        let Passage { quote, prefix, suffix, at, home } = passage;
        let span = at.map(|at| (offsets.to_utf16(at.start), offsets.to_utf16(at.end)));
        Self { quote, prefix, suffix, span, home, revision: revision.0 }
    }

    /// Shortens a passage that an earlier release let grow past the limit.
    pub(crate) fn cut_to_limit(&mut self) {
        if cut(&self.quote, limits::PASSAGE_UNITS).len() < self.quote.len() {
            let Passage { quote, suffix, .. } = Passage::at(&self.quote, 0..self.quote.len());
            self.span = self.span.map(|(start, _)| (start, start + utf16_len(&quote)));
            (self.quote, self.suffix) = (quote, suffix);
        }
    }

    /// Where it is in the text of its revision, in bytes. Nothing if it is gone, or that is not its text.
    pub fn range(&self, text: &str, offsets: &Utf16) -> Option<Range<usize>> {
        let (start, end) = self.span?;
        let at = offsets.to_byte(start)?..offsets.to_byte(end)?;
        (text.get(at.clone()) == Some(&self.quote)).then_some(at)
    }
}

/// Maps placements from the text they were in to that of `revision`, all through one diff.
pub(crate) fn map(placements: &mut [&mut Placement], before: &str, after: &str, revision: RevisionNumber) {
    let offsets = Utf16::new(before);
    let mut passages: Vec<_> = (placements.iter_mut())
        .map(|placement| {
            let at = placement.range(before, &offsets);
            let Placement { quote, prefix, suffix, home, .. } = std::mem::take(*placement);
            Passage { quote, prefix, suffix, at, home }
        })
        .collect();
    passage::map(before, after, &mut passages);
    let offsets = Utf16::new(after);
    for (placement, passage) in placements.iter_mut().zip(passages) {
        **placement = Placement::of(passage, &offsets, revision);
    }
}

/// Moves the placements that the sorted replacements did not touch to `after`, the text of `revision`. A diff might lose them.
pub(crate) fn shift<'a>(
    placements: impl Iterator<Item = &'a mut Placement>,
    (before, after): (&str, &str),
    replacements: &[Replacement],
    revision: RevisionNumber,
) {
    let (old_offsets, offsets) = (Utf16::new(before), Utf16::new(after));
    for placement in placements.filter(|placement| placement.revision + 1 == revision.0) {
        let Some(at) = placement.range(before, &old_offsets) else { continue };
        let (above, below) = replacements.split_at(replacements.partition_point(|it| it.range.end <= at.start));
        if below.first().is_some_and(|next| next.range.start < at.end) {
            continue;
        }
        let start = above.iter().fold(at.start, |start, it| start + it.text.len() - it.range.len());
        let at = start..start + at.len();
        *placement = Placement::of(Passage::at(after, at), &offsets, revision);
    }
}
