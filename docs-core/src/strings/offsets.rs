//! Byte offsets, UTF-16 offsets and line numbers.

use std::ops::Range;

/// A lookup counts at most this many bytes from the nearest stored total.
const STRIDE: usize = 256;

/// Converts between the byte offsets and the UTF-16 offsets of one text.
pub struct Utf16<'a> {
    text: &'a str,
    /// The units before each multiple of `STRIDE`. Empty for ASCII, where the two offsets are equal.
    totals: Vec<usize>,
}

impl<'a> Utf16<'a> {
    /// Indexes `text` in one pass.
    pub fn new(text: &'a str) -> Self {
        let mut totals = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            totals.push(0);
            for chunk in text.as_bytes().chunks_exact(STRIDE) {
                total += units(chunk);
                totals.push(total);
            }
        }
        Self { text, totals }
    }

    /// An offset past the end counts as the end.
    pub fn to_utf16(&self, byte: usize) -> usize {
        let byte = self.text.floor_char_boundary(byte);
        match self.totals.get(byte / STRIDE) {
            Some(total) => total + units(&self.text.as_bytes()[byte / STRIDE * STRIDE..byte]),
            None => byte,
        }
    }

    /// `None` past the end, and between the halves of a surrogate pair.
    pub fn to_byte(&self, units: usize) -> Option<usize> {
        if self.totals.is_empty() {
            return (units <= self.text.len()).then_some(units);
        }
        let chunk = self.totals.partition_point(|&total| total <= units) - 1;
        let start = self.text.ceil_char_boundary(chunk * STRIDE);
        let rest = units - self.totals[chunk];
        let head = cut(&self.text[start..], rest);
        (utf16_len(head) == rest).then_some(start + head.len())
    }
}

/// The units of the characters that start in `bytes`.
fn units(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

/// The length that JavaScript gives the text.
pub fn utf16_len(text: &str) -> usize {
    units(text.as_bytes())
}

/// The longest start of `text` that has at most `max_units` UTF-16 units.
pub fn cut(text: &str, max_units: usize) -> &str {
    match text.get(..max_units.min(text.len())) {
        Some(head) if head.is_ascii() => head,
        _ => &text[..bytes_within(text.chars(), max_units)],
    }
}

/// The longest end of `text` that has at most `max_units` UTF-16 units.
pub fn cut_end(text: &str, max_units: usize) -> &str {
    match text.get(text.len().saturating_sub(max_units)..) {
        Some(tail) if tail.is_ascii() => tail,
        _ => &text[text.len() - bytes_within(text.chars().rev(), max_units)..],
    }
}

fn bytes_within(chars: impl Iterator<Item = char>, max_units: usize) -> usize {
    let mut units = 0;
    let fitting = chars.take_while(|c| {
        units += c.len_utf16();
        units <= max_units
    });
    fitting.map(char::len_utf8).sum()
}

/// The line that holds `byte`. Lines count from 1 and end at `\n`.
pub fn line_of(text: &str, byte: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..byte.min(text.len())]).count()
}

/// The nearest range to `range` that can slice `text`.
pub(crate) fn clamp(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text.floor_char_boundary(range.start);
    start..text.floor_char_boundary(range.end).max(start)
}
