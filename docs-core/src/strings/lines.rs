//! Lines, line breaks and white space.

use std::ops::Range;

pub const BREAKS: [char; 2] = ['\r', '\n'];

/// The lines of `text`, each with its break: LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length = match memchr::memchr2(b'\n', b'\r', rest) {
            Some(at) if rest[at] == b'\r' && rest.get(at + 1) == Some(&b'\n') => at + 2,
            Some(at) => at + 1,
            None => rest.len(),
        };
        start += length;
        Some(start - length..start)
    })
}

pub fn without_break(line: &str) -> &str {
    let line = line.strip_suffix('\n').unwrap_or(line);
    line.strip_suffix('\r').unwrap_or(line)
}

fn breaks(text: &str) -> impl Iterator<Item = &str> {
    let ends = lines(text).map(|line| &text[line]).map(|line| &line[without_break(line).len()..]);
    ends.filter(|end| !end.is_empty())
}

/// The kind of line break that `text` has, if it has just one.
pub fn only_break(text: &str) -> Option<&str> {
    breaks(text).next().filter(|&kind| breaks(text).all(|other| other == kind))
}

/// The line break that `after` was converted to: its only kind, where `before` also has another.
pub fn converted_to<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    if !before.contains('\r') && !after.contains('\r') {
        return None;
    }
    only_break(after).filter(|&kind| breaks(before).any(|other| other != kind))
}

/// CRLF or a lone CR, if more than half of the line breaks are of that kind.
pub fn majority_cr_break(text: &str) -> Option<&'static str> {
    memchr::memchr(b'\r', text.as_bytes())?;
    let all = breaks(text).count();
    ["\r\n", "\r"].into_iter().find(|&kind| breaks(text).filter(|&other| other == kind).count() * 2 > all)
}

pub fn starts_line(text: &str, at: usize) -> bool {
    at == 0 || text[..at].ends_with(BREAKS)
}

pub fn ends_line(text: &str, at: usize) -> bool {
    at == text.len() || text[at..].starts_with(BREAKS)
}

/// Whether `at` is inside a CRLF.
pub fn splits_break(text: &str, at: usize) -> bool {
    text[..at].ends_with('\r') && text[at..].starts_with('\n')
}

/// `text` trimmed, with one space for each run of white space and control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// `text` with every line break written as `line_break`.
pub fn with_breaks(text: &str, line_break: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for line in lines(text).map(|line| &text[line]) {
        let content = without_break(line);
        written.push_str(content);
        if content.len() < line.len() {
            written.push_str(line_break);
        }
    }
    written
}

/// `range` widened to whole lines, without the last one's break.
pub fn lines_around(text: &str, range: Range<usize>) -> Range<usize> {
    let bytes = text.as_bytes();
    let start = memchr::memrchr2(b'\n', b'\r', &bytes[..range.start]).map_or(0, |at| at + 1);
    start..memchr::memchr2(b'\n', b'\r', &bytes[range.end..]).map_or(text.len(), |at| range.end + at)
}

/// `range` with `reach` bytes on either side.
pub fn widened(text: &str, range: &Range<usize>, reach: usize) -> Range<usize> {
    text.floor_char_boundary(range.start.saturating_sub(reach))..text.floor_char_boundary(range.end + reach)
}

/// The lines of `range`, as far as they are within `reach` bytes of it.
pub fn lines_within(text: &str, range: &Range<usize>, reach: usize) -> Range<usize> {
    let near = widened(text, range, reach);
    let lines = lines_around(&text[near.clone()], range.start - near.start..range.end - near.start);
    near.start + lines.start..near.start + lines.end
}

/// `range` widened over the lines around it, for as long as `joined(upper, lower)` holds.
pub fn lines_joined(text: &str, range: Range<usize>, joined: impl Fn(&str, &str) -> bool) -> Range<usize> {
    let mut first = lines_around(text, range.start..range.start);
    while first.start > 0 {
        let end = without_break(&text[..first.start]).len();
        let upper = lines_around(text, end..end);
        if !joined(&text[upper.clone()], &text[first.clone()]) {
            break;
        }
        first = upper;
    }
    let mut last = lines_around(text, range.end..range.end);
    while last.end < text.len() {
        let start = last.end + if text[last.end..].starts_with("\r\n") { 2 } else { 1 };
        let lower = lines_around(text, start..start);
        if !joined(&text[last.clone()], &text[lower.clone()]) {
            break;
        }
        last = lower;
    }
    first.start..last.end
}

pub fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}

/// `range` without the white space at its ends.
pub fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}
