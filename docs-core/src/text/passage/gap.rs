//! The place of a passage that was deleted from a sentence that stayed. Words typed there later replace it, as they
//! would have if one revision had both deleted and typed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::CONTEXT_UNITS;
use super::mapping::Mapping;
use crate::strings::{self, BREAKS, has_letters, offsets};
use crate::text::diff;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    at: usize,
    /// The text before `at`. The original extension moves threads to later texts without updating this.
    prefix: String,
}

pub enum Mapped {
    Filled(Range<usize>),
    Open(Gap),
}

impl Gap {
    fn new(text: &str, at: usize) -> Self {
        Self { at, prefix: offsets::cut_end(&text[..at], CONTEXT_UNITS).to_owned() }
    }

    /// The gap that the passage at `at` left, if it was deleted and most of its sentence was not.
    pub fn left_by(mapping: &Mapping, at: &Range<usize>) -> Option<Self> {
        let hunks = mapping.hunks_at(at);
        let first = hunks.iter().find(|hunk| hunk.before.end > at.start)?;
        let is_deleted = hunks.iter().all(|hunk| !has_letters(&mapping.after[hunk.after.clone()]));
        (is_deleted && mapping.erased(at) && mapping.kept_sentence(at))
            .then(|| Self::new(mapping.after, first.after.start))
    }

    /// `None` once its sentence is rewritten, or its place in it is not known.
    pub fn map(&self, mapping: &Mapping) -> Option<Mapped> {
        let Mapping { before, after, .. } = *mapping;
        let head = before.get(..self.at).filter(|head| head.ends_with(&self.prefix))?;
        let is_space = |c: char| c.is_whitespace() && !BREAKS.contains(&c);
        let space =
            head.trim_end_matches(is_space).len()..before.len() - before[self.at..].trim_start_matches(is_space).len();
        if !mapping.kept_sentence(&space) {
            return None;
        }
        let hunks = mapping.hunks_at(&space);
        let is_inside = |range: &Range<usize>| space.start <= range.start && range.end <= space.end;
        let at = match hunks.iter().find(|hunk| is_inside(&hunk.before)).or(hunks.first()) {
            None => diff::map_offset(mapping.hunks_before(self.at), self.at),
            Some(hunk) if is_inside(&hunk.before) => match &after[hunk.after.clone()] {
                // New lines above or below the sentence.
                typed if typed.ends_with(BREAKS) => hunk.after.end,
                typed if typed.starts_with(BREAKS) => hunk.after.start,
                typed if typed.contains(BREAKS) => return None,
                typed if has_letters(typed) => {
                    return Some(Mapped::Filled(strings::trimmed(after, hunk.after.clone())));
                }
                _ => hunk.after.end,
            },
            // A word beside the gap was edited.
            Some(hunk) if hunk.before.end <= space.end => hunk.after.end,
            Some(hunk) if hunk.before.start >= space.start => hunk.after.start,
            Some(_) => return None,
        };
        Some(Mapped::Open(Self::new(after, at)))
    }
}
