//! The row, item or section that was deleted with a passage. Rows and sections made from one template are equal for far
//! more than a context's length, so the context alone would mistake a new one for the old.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::gap::Gap;
use super::mapping::{Mapping, SENTENCE_LETTERS, WINDOW};
use crate::markdown::blocks;
use crate::strings;

/// The letters and digits of the lines that were deleted with a passage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeletedContext {
    row: Option<String>,
    /// The items and headings that the passage was under.
    parents: Vec<String>,
    /// Where it was, if its sentence is still there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) gap: Option<Gap>,
}

impl DeletedContext {
    /// The cost of checking one candidate, in bytes of the search budget.
    pub(super) const COST: usize = 8 * WINDOW;

    /// For the passage that was at `at`. `None` if there is nothing to remember.
    pub(super) fn of(mapping: &Mapping, at: &Range<usize>) -> Option<Self> {
        let line = Mapping::lines_near(mapping.before, at);
        let own = letters(&mapping.before[at.clone()]);
        // An item that is just the quoted sentence is recognised by that sentence, wherever it is pasted.
        let has_more = |row: &String| *row != own || own.chars().count() < SENTENCE_LETTERS;
        let erased = parents(mapping.before, &line).into_iter().filter(|parent| mapping.erased(parent));
        let deleted = Self {
            row: row_letters(&mapping.before[line.clone()])
                .filter(|row| has_more(row) && !mapping.kept_around(at, &line)),
            parents: erased.map(|parent| letters(&mapping.before[parent])).collect(),
            gap: Gap::left_by(mapping, at),
        };
        (deleted.has_lines() || deleted.gap.is_some()).then_some(deleted)
    }

    pub(super) fn has_lines(&self) -> bool {
        self.row.is_some() || !self.parents.is_empty()
    }

    /// Whether `place` is in another row or section. A whole sentence may move to a section that already existed.
    pub(super) fn rules_out(&self, mapping: &Mapping, place: &Range<usize>, is_sentence: bool) -> bool {
        let line = Mapping::lines_near(mapping.after, place);
        let is_other_row = |old: &String| row_letters(&mapping.after[line.clone()]).is_some_and(|row| row != *old);
        let parents = parents(mapping.after, &line);
        let compares_parents = parents.iter().any(|parent| !is_sentence || mapping.wrote(parent));
        let now: Vec<_> = parents.into_iter().map(|parent| letters(&mapping.after[parent])).collect();
        self.row.as_ref().is_some_and(is_other_row)
            || (compares_parents && !self.parents.iter().all(|old| now.contains(old)))
    }

    /// Whether the edit turned the row or section around `place` into the deleted one, as a restore may.
    pub(super) fn is_restored(&self, mapping: &Mapping, place: &Range<usize>) -> bool {
        let line = Mapping::lines_near(mapping.after, place);
        let is_ours = |it: &Range<usize>| {
            mapping.wrote(it)
                && self.row.iter().chain(&self.parents).any(|old| *old == letters(&mapping.after[it.clone()]))
        };
        (is_ours(&line) || parents(mapping.after, &line).iter().any(is_ours)) && !self.rules_out(mapping, place, false)
    }
}

/// Without an item's number, which changes when a list is renumbered.
fn letters(line: &str) -> String {
    strings::letters(blocks::after_item_number(line).unwrap_or(line)).collect()
}

fn row_letters(line: &str) -> Option<String> {
    (blocks::starts_block(line) || line.contains(" | ")).then(|| letters(line))
}

/// The items and then the `#` headings within the window that a line is under, nearest first.
fn parents(text: &str, line: &Range<usize>) -> Vec<Range<usize>> {
    const HEADING_LEVELS: usize = 6;
    let depth = |line: &str| {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        blocks::heading_level(line).unwrap_or(HEADING_LEVELS + 1 + indent)
    };
    let from = text.floor_char_boundary(line.start.saturating_sub(WINDOW));
    let (mut parents, mut reached, mut end) = (Vec::new(), depth(&text[line.clone()]), line.start);
    for above in text[from..line.start].rsplit(strings::BREAKS) {
        if depth(above) < reached && blocks::starts_block(above) {
            reached = depth(above);
            parents.push(end - above.len()..end);
        }
        end = end.saturating_sub(above.len() + 1);
    }
    parents
}
