//! Block structure, judged line by line without parsing, so that the cost does not depend on the rest of the text.

use std::ops::Range;

use crate::strings::{self, is_blank, offsets};

/// The level of a `#` heading.
pub fn heading_level(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches('#');
    let level = line.len() - rest.len();
    ((1..=6).contains(&level) && rest.starts_with([' ', '\t'])).then_some(level)
}

/// What follows the number of an ordered list's item.
pub fn after_item_number(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')']).filter(|item| rest.len() < line.len() && item.starts_with([' ', '\t']))
}

/// Whether the line is a heading, a fence or a table's row, which the next line never continues.
fn is_one_line_block(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']);
    heading_level(line).is_some() || ["|", "```", "~~~"].iter().any(|mark| line.starts_with(mark))
}

/// Whether the line starts a block, and so does not continue the line above.
pub fn starts_block(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']);
    is_one_line_block(line)
        || matches!(line.as_bytes(), [b'-' | b'*' | b'+', b' ' | b'\t', ..])
        || after_item_number(line).is_some()
}

/// The length of the indent and the markers of quotes, bullets and headings that a line starts with.
pub fn marker_len(line: &str) -> usize {
    let marks = line.len() - line.trim_start_matches([' ', '\t', '>', '-', '*', '+', '#']).len();
    line[..marks].rfind([' ', '\t']).map_or(0, |at| at + 1)
}

/// Whether the line is a table's row that has outer pipes.
pub fn is_row(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '>']).starts_with('|')
}

/// Whether the line is the row of dashes under a table's header.
pub fn is_delimiter_row(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t\r\n>".contains(c))
}

/// `range` widened to the blank lines around it, or to its own item, row or heading.
pub fn paragraph_around(text: &str, range: Range<usize>) -> Range<usize> {
    strings::lines_joined(text, offsets::clamp(text, range), |upper, lower| {
        !is_blank(upper) && !is_blank(lower) && !is_one_line_block(upper) && !starts_block(lower)
    })
}
