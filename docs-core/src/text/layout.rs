//! Lines, words and blocks, judged by how the text looks. Nothing here parses Markdown, so any part of any text can
//! be asked about at a cost that does not depend on the rest.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::alike;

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

/// The one kind of line break that `after` has, if `before` has another.
pub fn converted_to<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    if !before.contains('\r') && !after.contains('\r') {
        return None;
    }
    only_break(after).filter(|&kind| breaks(before).any(|other| other != kind))
}

/// CRLF or a lone CR, if more than half of the line breaks are of that kind.
pub fn unusual_break(text: &str) -> Option<&'static str> {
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

/// The letters and digits of `text`.
pub fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}

pub fn has_letters(text: &str) -> bool {
    letters(text).next().is_some()
}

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

/// Whether the line is a heading, a fence or a table's row, which no sentence runs out of.
pub fn stands_alone(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']);
    heading_level(line).is_some() || ["|", "```", "~~~"].iter().any(|mark| line.starts_with(mark))
}

/// Whether the line starts something of its own, and so does not continue the line above.
pub fn opens_block(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']);
    stands_alone(line)
        || matches!(line.as_bytes(), [b'-' | b'*' | b'+', b' ' | b'\t', ..])
        || after_item_number(line).is_some()
}

/// Whether a sentence ends just before `at`.
pub fn ends_sentence(text: &str, at: usize) -> bool {
    let (head, tail) = text.split_at(at);
    head.ends_with(['。', '！', '？']) || (head.ends_with(['.', '!', '?']) && tail.starts_with(char::is_whitespace))
}

/// Scripts that put no spaces between words: Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c as u32, 0x0E00..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x9FFF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF)
}

fn joins_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_unspaced(c) && c.is_alphanumeric())
}

/// Whether `at` is between two letters of one word.
pub fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(joins_word) && text[at..].starts_with(joins_word)
}

/// Everything but white space, cut into words, single marks, and single characters of scripts without spaces.
/// Accents and the parts of an emoji stay with the character they belong to.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    const JOINER: char = '\u{200D}';
    let is_flag_half = |c| matches!(c, '\u{1F1E6}'..='\u{1F1FF}');
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| !c.is_whitespace())?;
        let (word, mut last, mut end) = (joins_word(first), first, start + first.len_utf8());
        while let Some(&(at, c)) = chars.peek() {
            let attached = || {
                is_combining_mark(c)
                    || matches!(c, JOINER | '\u{1F3FB}'..='\u{1F3FF}')
                    || (last == JOINER && !c.is_whitespace())
                    || (is_flag_half(first) && is_flag_half(c) && at == start + first.len_utf8())
            };
            if !((word && joins_word(c)) || (!c.is_ascii() && attached())) {
                break;
            }
            (last, end) = (c, at + c.len_utf8());
            chars.next();
        }
        Some(start..end)
    })
}

/// The tokens that are not marks.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(|token| text[token.clone()].starts_with(char::is_alphanumeric))
}

/// The length of what both texts start with.
pub fn common_start(a: &str, b: &str) -> usize {
    a.floor_char_boundary(alike::start(a.as_bytes(), b.as_bytes()))
}

/// The length of what both texts end with.
pub fn common_end(a: &str, b: &str) -> usize {
    a.len() - a.ceil_char_boundary(a.len() - alike::end(a.as_bytes(), b.as_bytes()))
}
