//! What a gone passage remembers of the row, item or section that was deleted with it. Rows and sections made from
//! one template agree for far more than a context's length, so the context alone would take a new one for the old.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mapping::{REACH, SENTENCE_LETTERS, Step};
use crate::text::layout;

/// The letters and digits of each line that was deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    row: Option<String>,
    /// Items and headings that the passage stood under.
    parents: Vec<String>,
}

impl Home {
    /// What judging one place costs, in bytes of searching.
    pub(super) const COST: usize = 8 * REACH;

    /// Of the passage that was at `at` before this step. Nothing if its row and section are still there.
    pub(super) fn deleted(step: &Step, at: &Range<usize>) -> Option<Self> {
        let line = Step::lines_near(step.before, at);
        let own = letters(&step.before[at.clone()]);
        // An item that is one sentence is known by that, wherever it is pasted.
        let says_more = |row: &String| *row != own || own.chars().count() < SENTENCE_LETTERS;
        let erased = parents(step.before, &line).into_iter().filter(|parent| step.erased(parent));
        let home = Self {
            row: row_letters(&step.before[line.clone()]).filter(|row| says_more(row) && !step.kept_around(at, &line)),
            parents: erased.map(|parent| letters(&step.before[parent])).collect(),
        };
        (home.row.is_some() || !home.parents.is_empty()).then_some(home)
    }

    /// Whether `place` is in another row or section. A whole sentence may have been moved to one that was there.
    pub(super) fn rules_out(&self, step: &Step, place: &Range<usize>, is_sentence: bool) -> bool {
        let line = Step::lines_near(step.after, place);
        let is_other_row = |old: &String| row_letters(&step.after[line.clone()]).is_some_and(|row| row != *old);
        let parents = parents(step.after, &line);
        let counts = parents.iter().any(|parent| !is_sentence || step.wrote(parent));
        let now: Vec<_> = parents.into_iter().map(|parent| letters(&step.after[parent])).collect();
        self.row.as_ref().is_some_and(is_other_row) || (counts && !self.parents.iter().all(|old| now.contains(old)))
    }

    /// Whether this step made a look-alike at `place` into the row or section that was deleted, as a restore may.
    pub(super) fn is_restored(&self, step: &Step, place: &Range<usize>) -> bool {
        let line = Step::lines_near(step.after, place);
        let is_ours = |it: &Range<usize>| {
            step.wrote(it) && self.row.iter().chain(&self.parents).any(|old| *old == letters(&step.after[it.clone()]))
        };
        (is_ours(&line) || parents(step.after, &line).iter().any(is_ours)) && !self.rules_out(step, place, false)
    }
}

/// Without an item's number, which changes when a list is renumbered.
fn letters(line: &str) -> String {
    layout::letters(layout::after_item_number(line).unwrap_or(line)).collect()
}

fn row_letters(line: &str) -> Option<String> {
    (layout::opens_block(line) || line.contains(" | ")).then(|| letters(line))
}

/// The items and then the `#` headings within reach that a line stands under, nearest first.
fn parents(text: &str, line: &Range<usize>) -> Vec<Range<usize>> {
    const HEADING_LEVELS: usize = 6;
    let depth = |line: &str| {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        layout::heading_level(line).unwrap_or(HEADING_LEVELS + 1 + indent)
    };
    let from = text.floor_char_boundary(line.start.saturating_sub(REACH));
    let (mut parents, mut reached, mut end) = (Vec::new(), depth(&text[line.clone()]), line.start);
    for above in text[from..line.start].rsplit(layout::BREAKS) {
        if depth(above) < reached && layout::opens_block(above) {
            reached = depth(above);
            parents.push(end - above.len()..end);
        }
        end = end.saturating_sub(above.len() + 1);
    }
    parents
}
