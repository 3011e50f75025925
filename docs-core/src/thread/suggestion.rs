//! An edit that the agent proposes in a thread of its own.

use super::{Body, Speaker, Thread};
use crate::text::edit::Replacement;
use crate::text::offsets::{Utf16, cut};
use crate::text::suggested;
use crate::{Error, Placement, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A suggestion's comment repeats so much of it, for a page that knows no suggestions.
const RESTATED_UNITS: usize = 1000;

/// What became of a suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Not decided.
    Open,
    /// It is in the text.
    Accepted,
    /// It was turned down.
    Rejected,
}

/// An edit that the agent proposes instead of making it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// The words to replace, with any white space around the passage that goes too.
    pub original: String,
    /// What is to stand there.
    pub replacement: String,
    /// It takes out whole lines.
    #[serde(default)]
    pub removes_lines: bool,
    /// What became of it.
    pub state: Verdict,
}

impl Thread {
    /// The thread that proposes `edit` to the text of `revision`.
    pub(crate) fn suggest(text: &str, edit: &Replacement, revision: u32) -> Result<Self> {
        let restated = match cut(edit.text.trim(), RESTATED_UNITS) {
            "" => "Suggestion: delete this.".to_owned(),
            words => format!("Suggestion: replace this with\n\n{words}"),
        };
        let placement = Placement::start(text, edit.range.clone(), revision)?;
        let (original, replacement) = (text[edit.range.clone()].to_owned(), edit.text.clone());
        let removes_lines = suggested::removes_lines(text, edit);
        let suggestion = Some(Suggestion { original, replacement, removes_lines, state: Verdict::Open });
        Ok(Self { suggestion, ..Self::start(placement, Speaker::Agent, Body::new(&restated)?)? })
    }

    /// Settles the thread's suggestion and resolves it. The text is not touched here.
    pub fn decide(&mut self, verdict: Verdict) -> Result<()> {
        self.suggestion.as_mut().filter(|it| it.state == Verdict::Open).ok_or(Error::NoSuggestion)?.state = verdict;
        self.see();
        self.resolve(Speaker::User(None), None)
    }

    /// Whether the passage is still the words that the suggestion was made for.
    pub(crate) fn still_fits(&self) -> bool {
        let words = self.suggestion.as_ref().map(|suggestion| suggestion.original.trim());
        self.placement.span.is_some() && words.is_some_and(|words| suggested::reads_same(words, &self.placement.quote))
    }

    /// What accepting the suggestion does to the current text.
    pub(crate) fn replacement(&self, text: &str) -> Result<Replacement> {
        let suggestion = self.suggestion.as_ref().filter(|it| it.state == Verdict::Open).ok_or(Error::NoSuggestion)?;
        let at = self.placement.range(text, &Utf16::new(text)).filter(|_| self.still_fits()).ok_or(Error::Overlap)?;
        Ok(match suggestion.removes_lines {
            true => suggested::removal(text, at, &suggestion.original),
            false => suggested::replacement(text, at, &suggestion.original, &suggestion.replacement),
        })
    }
}
