//! The lines that an exported block stands on, and what they start with.

use std::ops::Range;

use crate::markdown::blocks::is_delimiter_row;
use crate::strings;
use crate::word::model::{Kind, Paragraph};

/// How many lines are searched for the start of a block of HTML.
const HTML_LINES: usize = 200;
/// What the further lines of a note start with.
pub const NOTE_INDENT: &str = "    ";

/// After a byte order mark.
pub fn start(text: &str, at: usize) -> usize {
    let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
    if start == 0 && text.starts_with('\u{feff}') { at.min(3) } else { start }
}

pub fn end(text: &str, at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

fn is_spacing(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\n' | '>')
}

/// The line before the one that starts `at`.
fn above(text: &str, at: usize) -> Option<Range<usize>> {
    let end = strings::without_break(&text[..at]).len();
    (end < at).then(|| start(text, end)..end)
}

/// The line after the one that ends `at`.
pub fn below(text: &str, at: usize) -> Option<Range<usize>> {
    let start = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
    (start <= text.len()).then(|| start..end(text, start))
}

/// In a quote, an empty line has its `>`.
pub fn is_empty(line: &str) -> bool {
    line.chars().all(is_spacing)
}

/// The breaks and empty lines before the line that starts `at`.
pub fn space_above(text: &str, at: usize) -> Range<usize> {
    let mut lines = std::iter::successors(above(text, at), |line| above(text, line.start));
    lines.find(|line| !is_empty(&text[line.clone()])).map_or(start(text, 0), |line| line.end)..at
}

/// Those after the line that ends `at`.
pub fn space_below(text: &str, at: usize) -> Range<usize> {
    let mut lines = std::iter::successors(below(text, at), |line| below(text, line.end));
    at..lines.find(|line| !is_empty(&text[line.clone()])).map_or(text.len(), |line| line.start)
}

pub fn count_breaks(text: &str) -> usize {
    text.matches('\n').count().max(text.matches('\r').count())
}

/// The indent and the markers of quotes, items and notes before a paragraph, without a task's box.
pub fn prefix<'a>(text: &'a str, paragraph: &Paragraph) -> &'a str {
    let prefix = &text[start(text, paragraph.block.start)..paragraph.block.start];
    let bare = prefix.trim_end();
    ["[ ]", "[x]", "[X]"].iter().find_map(|task| bare.strip_suffix(task)).unwrap_or(prefix)
}

/// What the further lines of a block start with, if its first starts with `prefix`.
pub fn continuation(prefix: &str) -> String {
    let (indent, rest) = prefix.split_once("]:").map_or(("", prefix), |(_, rest)| (NOTE_INDENT, rest.trim_start()));
    indent.chars().chain(rest.chars().map(|c| if is_spacing(c) { c } else { ' ' })).collect()
}

pub fn continuation_of(text: &str, paragraph: &Paragraph) -> String {
    let (line, block) = (start(text, paragraph.block.start), &text[paragraph.block.start..]);
    match paragraph.kind {
        Kind::Code(_) if !block.starts_with(['`', '~']) => continuation(&text[line..paragraph.source.start.max(line)]),
        Kind::CalloutTitle => text[line..].chars().take_while(|c| matches!(c, ' ' | '>')).collect(),
        _ if starts_line(text, paragraph) => continuation(prefix(text, paragraph)),
        _ => text[line..].chars().take_while(|c| matches!(c, ' ' | '\t' | '>')).collect(),
    }
}

fn starts_line(text: &str, paragraph: &Paragraph) -> bool {
    let prefix = prefix(text, paragraph);
    let markers = prefix.split_once("]:").filter(|_| paragraph.note.is_some()).map_or(prefix, |it| it.1);
    markers.chars().all(|c| is_spacing(c) || c.is_ascii_digit() || "-*+.)".contains(c))
}

/// Whether its lines hold nothing else.
pub fn is_alone(text: &str, paragraph: &Paragraph) -> bool {
    let rest = &text[paragraph.block.end..end(text, paragraph.block.end)];
    starts_line(text, paragraph) && strings::is_blank(rest) && !is_html(text, paragraph)
}

/// The start of the first line of the HTML that a paragraph is in.
fn html_start(text: &str, paragraph: &Paragraph) -> Option<usize> {
    let own = start(text, paragraph.block.start)..paragraph.block.start;
    let is_tag = |line: &Range<usize>| text[line.clone()].trim_start_matches(is_spacing).starts_with('<');
    let is_filled = |line: &Range<usize>| !is_empty(&text[line.clone()]);
    let lines = std::iter::successors(Some(own), |line| above(text, line.start).filter(is_filled));
    let first = lines.take(HTML_LINES).last().filter(is_tag)?;
    // A comment ends its block with its last line.
    Some(first.start).filter(|_| !text[first].trim_start().starts_with("<!--"))
}

pub fn is_html(text: &str, paragraph: &Paragraph) -> bool {
    html_start(text, paragraph).is_some()
}

/// The whole lines of a block, without the last break. A header row has its row of dashes, and HTML is taken whole.
pub fn extent(text: &str, paragraphs: &[Paragraph]) -> Range<usize> {
    let (first, last) = (&paragraphs[0], &paragraphs[paragraphs.len() - 1]);
    let own = start(text, first.block.start)..end(text, last.block.end.max(first.block.start));
    let mut lower = std::iter::successors(below(text, own.end), |line| below(text, line.end));
    match (html_start(text, first), &first.cell) {
        (Some(start), _) => {
            start..lower.take_while(|it| !is_empty(&text[it.clone()])).last().map_or(own.end, |it| it.end)
        }
        (_, Some(cell)) if cell.row == 0 => {
            own.start..lower.next().filter(|it| is_delimiter_row(&text[it.clone()])).map_or(own.end, |it| it.end)
        }
        _ => own,
    }
}
