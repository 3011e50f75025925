//! What a gone passage remembers of the row, item or section that was deleted with it. Rows and sections made from
//! one template agree for far more than a context's length, so the context alone would take a new one for the old.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mapping::Step;
use crate::text::layout;

/// The letters and digits of each part that was deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    row: Option<String>,
    heading: Option<String>,
}

impl Home {
    /// Of the passage that was at `at` before this step. Nothing if its row and section are still there.
    pub(super) fn deleted(step: &Step, at: &Range<usize>) -> Option<Self> {
        let line = Step::lines_near(step.before, at);
        let heading = Step::heading_above(step.before, line.start).filter(|heading| step.erased(heading));
        let home = Self {
            row: row_letters(&step.before[line.clone()]).filter(|_| !step.kept_around(at, &line)),
            heading: heading.map(|heading| layout::letters(&step.before[heading]).collect()),
        };
        (home.row.is_some() || home.heading.is_some()).then_some(home)
    }

    /// Whether `place` is in another row or section. A whole sentence may have been moved to one that was there.
    pub(super) fn rules_out(&self, step: &Step, place: &Range<usize>, is_sentence: bool) -> bool {
        let line = Step::lines_near(step.after, place);
        let heading = Step::heading_above(step.after, line.start);
        let is_other_row = |old: &String| row_letters(&step.after[line.clone()]).is_some_and(|row| row != *old);
        let is_other_section = |old: &String| {
            heading.clone().is_some_and(|heading| {
                (!is_sentence || step.wrote(&heading)) && layout::letters(&step.after[heading]).ne(old.chars())
            })
        };
        self.row.as_ref().is_some_and(is_other_row) || self.heading.as_ref().is_some_and(is_other_section)
    }
}

/// Of a table's row or a list's item, whose number may change.
fn row_letters(line: &str) -> Option<String> {
    let is_row = layout::opens_block(line) || line.contains(" | ");
    is_row.then(|| layout::letters(layout::after_item_number(line).unwrap_or(line)).collect())
}
