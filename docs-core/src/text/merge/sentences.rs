//! Cutting lines into the pieces that merge apart: sentences, the space between them, line breaks and cell borders.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::text::diff::by_line::Pieces;
use crate::text::diff::sequence::Budget;
use crate::text::layout;

/// How far above a line, in bytes, the head of a table without outer pipes is looked for.
const TABLE_REACH: usize = 16 * 1024;
/// The boundary rules look ahead over any run of spaces or closing marks, once for each. Longer runs than this
/// would take quadratic time, so their line is left whole.
const LONGEST_RUN: usize = 200;

/// The pieces of `text`, and for each the table column it is in.
pub fn split(text: &str, in_table: bool) -> (Pieces<'_>, Vec<usize>) {
    let (mut starts, mut columns) = (vec![0], Vec::new());
    let mut push = |end: usize, column: usize| {
        if starts.last().is_some_and(|&start| start < end) {
            starts.push(end);
            columns.push(column);
        }
    };
    for line in layout::lines(text) {
        let content = layout::without_break(&text[line.clone()]);
        let is_row = in_table || content.trim_start_matches([' ', '\t', '>']).starts_with('|');
        let borders =
            content.match_indices('|').map(|(at, _)| at).filter(|&at| is_row && !content[..at].ends_with('\\'));
        let mut start = line.start;
        for (column, end) in borders.chain([content.len()]).map(|at| line.start + at).enumerate() {
            for sentence in sentences(&text[start..end]) {
                let words = layout::trimmed(text, start + sentence.start..start + sentence.end);
                push(words.start, column);
                push(words.end, column);
            }
            push(end, column);
            start = (end + 1).min(line.start + content.len());
            push(start, column);
        }
        push(line.end, 0);
    }
    (Pieces { text, starts }, columns)
}

fn sentences(cell: &str) -> Vec<Range<usize>> {
    if cell.split(char::is_alphabetic).any(|run| run.len() > LONGEST_RUN && run.contains('.')) {
        return std::iter::once(0..cell.len()).collect();
    }
    cell.split_sentence_bound_indices().map(|(at, sentence)| at..at + sentence.len()).collect()
}

/// Whether the line at `at` is in a run of lines with pipes that has a table's row of dashes.
pub fn is_in_table(text: &str, at: usize, budget: &mut Budget) -> bool {
    if !budget.pass(TABLE_REACH / 4) {
        return false;
    }
    let start = text.floor_char_boundary(at.saturating_sub(TABLE_REACH));
    let near = &text[start..text.floor_char_boundary(at + TABLE_REACH)];
    let rows =
        layout::lines_joined(near, at - start..at - start, |upper, lower| upper.contains('|') && lower.contains('|'));
    let is_rule = |row: &str| row.contains('|') && row.contains('-') && row.chars().all(|c| "|-: \t\r>".contains(c));
    near[rows].split('\n').any(is_rule)
}
