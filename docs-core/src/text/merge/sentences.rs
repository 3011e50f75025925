//! Splitting lines into segments that merge independently: sentences, spaces, line breaks and cell borders.

use crate::markdown::blocks;
use crate::strings;
use crate::text::diff::by_line::Segments;
use crate::text::diff::sequence::Budget;

/// How far above a line, in bytes, the head of a table without outer pipes is looked for.
const TABLE_WINDOW: usize = 16 * 1024;

/// The segments of `text`, and for each the table column it is in.
pub fn split(text: &str, in_table: bool) -> (Segments<'_>, Vec<usize>) {
    let (mut starts, mut columns) = (vec![0], Vec::new());
    let mut push = |end: usize, column: usize| {
        if starts.last().is_some_and(|&start| start < end) {
            starts.push(end);
            columns.push(column);
        }
    };
    for line in strings::lines(text) {
        let content = strings::without_break(&text[line.clone()]);
        let is_row = in_table || blocks::is_row(content);
        let borders =
            content.match_indices('|').map(|(at, _)| at).filter(|&at| is_row && !content[..at].ends_with('\\'));
        let mut start = line.start;
        for (column, end) in borders.chain([content.len()]).map(|at| line.start + at).enumerate() {
            for sentence in strings::sentences(&text[start..end]) {
                let words = strings::trimmed(text, start + sentence.start..start + sentence.end);
                push(words.start, column);
                push(words.end, column);
            }
            push(end, column);
            start = (end + 1).min(line.start + content.len());
            push(start, column);
        }
        push(line.end, 0);
    }
    (Segments { text, starts }, columns)
}

/// Whether the line at `at` is in a run of lines with pipes that has a table's row of dashes.
pub fn is_in_table(text: &str, at: usize, budget: &mut Budget) -> bool {
    if !budget.spend_pass(TABLE_WINDOW / 4) {
        return false;
    }
    let start = text.floor_char_boundary(at.saturating_sub(TABLE_WINDOW));
    let near = &text[start..text.floor_char_boundary(at + TABLE_WINDOW)];
    let rows =
        strings::lines_joined(near, at - start..at - start, |upper, lower| upper.contains('|') && lower.contains('|'));
    near[rows].split('\n').any(blocks::is_delimiter_row)
}
