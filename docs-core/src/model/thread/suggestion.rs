//! An edit that the agent proposes in a thread of its own.

use crate::Placement;
use crate::text::edit::Replacement;
use crate::text::offsets::{Utf16, cut};
use crate::text::{diff, suggested};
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
    /// The chat whose agent made it. Earlier releases did not record that.
    #[serde(default)]
    pub chat: Option<String>,
}

impl Suggestion {
    pub(crate) fn of(text: &str, edit: &Replacement, chat: &str) -> Self {
        let (original, replacement) = (text[edit.range.clone()].to_owned(), edit.text.clone());
        Self {
            original,
            replacement,
            removes_lines: suggested::removes_lines(text, edit),
            state: Verdict::Open,
            chat: Some(chat.to_owned()),
        }
    }

    /// The first comment of its thread.
    pub(crate) fn restated(&self) -> String {
        match cut(self.replacement.trim(), RESTATED_UNITS) {
            "" => "Suggestion: delete this.".to_owned(),
            words => format!("Suggestion: replace this with\n\n{words}"),
        }
    }

    /// Whether the passage is still the words that the suggestion was made for.
    pub fn fits(&self, placement: &Placement) -> bool {
        placement.span.is_some() && suggested::reads_same(self.original.trim(), &placement.quote)
    }

    /// Whether it was accepted, and the passage has its old words again.
    pub(super) fn is_undone(&self, placement: &Placement) -> bool {
        let is_in_text = suggested::reads_same(self.replacement.trim(), &placement.quote);
        self.state == Verdict::Accepted && self.fits(placement) && !is_in_text
    }

    /// What accepting it does to the text that the placement is in. Nothing if it no longer fits.
    pub(crate) fn apply_to(&self, text: &str, placement: &Placement) -> Option<Replacement> {
        let at = placement.range(text, &Utf16::new(text)).filter(|_| self.fits(placement))?;
        Some(self.apply_at(text, at))
    }

    /// The same, for a passage that fits and is at these bytes.
    pub(crate) fn apply_at(&self, text: &str, at: std::ops::Range<usize>) -> Replacement {
        match self.removes_lines {
            true => suggested::removal(text, at, &self.original),
            false => suggested::replacement(text, at, &self.original, &self.replacement),
        }
    }
}

/// The same edit, from the first word that it changes to the last. A passage needs words, so an insertion keeps the one
/// before it, or else the one after.
pub(super) fn narrowed(text: &str, edit: &Replacement) -> Replacement {
    let (old, new) = (&text[edit.range.clone()], edit.text.as_str());
    let hunks = diff::words(old, new);
    let (Some(first), Some(last)) = (hunks.first(), hunks.last()) else { return edit.clone() };
    let (mut head, mut tail) = (&old[..first.before.start], &old[last.before.end..]);
    if old[head.len()..last.before.end].trim().is_empty() {
        match head.trim_end() {
            "" => tail = tail.trim_start().trim_start_matches(|c: char| !c.is_whitespace()),
            words => head = words.trim_end_matches(|c: char| !c.is_whitespace()),
        }
    }
    let range = edit.range.start + head.len()..edit.range.end - tail.len();
    Replacement { range, text: new[head.len()..new.len() - tail.len()].to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RevisionNumber;
    use crate::text::edit::apply;

    #[test]
    fn accepting_a_narrowed_suggestion_writes_what_the_whole_edit_would() {
        const PIECES: [&str; 12] = ["a", "fair", "Märchen", "港口", "🎈", ".", "**", "- ", " ", " ", "\n", "\n\n"];
        for seed in 0..5000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut words = || (0..random.usize(..5)).map(|_| PIECES[random.usize(..PIECES.len())]).collect::<String>();
            let [before, head, old, new, tail, after] = std::array::from_fn(|_| words());
            let quote = format!("{head}{old}{tail}");
            let text = format!("{before}{quote}{after}");
            let edit = Replacement { range: before.len()..before.len() + quote.len(), text: head + &new + &tail };
            if quote.trim().is_empty() || old == new {
                continue;
            }
            let narrow = narrowed(&text, &edit);
            let placement = Placement::start(&text, narrow.range.clone(), RevisionNumber::FIRST).unwrap();
            let accepted = Suggestion::of(&text, &narrow, "chat").apply_to(&text, &placement).unwrap();
            assert_eq!(apply(&text, &[accepted]), apply(&text, std::slice::from_ref(&edit)), "{text:?} {edit:?}");
        }
    }
}
