//! Cutting a long text into the parts that `doc_read` gives.

use crate::service::Failure;
use docs_core::text::offsets::{Utf16, cut, line_of, utf16_len};
use std::ops::Range;

/// In UTF-16 units.
pub const PART: usize = 60_000;

pub fn line_count(text: &str) -> usize {
    line_of(text, text.strip_suffix('\n').unwrap_or(text).len())
}

/// From a place in line `from` to the end of line `to`.
pub fn lines(text: &str, from: usize, char_offset: usize, to: Option<usize>) -> Result<Range<usize>, Failure> {
    let total = line_count(text);
    if !(1..=total).contains(&from) || to.is_some_and(|to| to < from) {
        return Err(Failure::invalid(format!(
            "The document has lines 1 to {total}, and to_line comes after from_line."
        )));
    }
    let start_of =
        |line: usize| if line == 1 { Some(0) } else { text.match_indices('\n').nth(line - 2).map(|it| it.0 + 1) };
    let line = start_of(from).unwrap_or(0)..start_of(from + 1).unwrap_or(text.len());
    let inside = Utf16::new(&text[line.clone()]).to_byte(char_offset).filter(|at| *at == 0 || *at < line.len());
    let inside =
        inside.ok_or_else(|| Failure::invalid("char_offset is past the end of the line, or inside a character."))?;
    Ok(line.start + inside..to.and_then(|to| start_of(to.saturating_add(1))).unwrap_or(text.len()))
}

/// As much of `wanted` as fits in a part, then a line on what it is and where to read on. Also where the part ends.
pub fn part(text: &str, wanted: Range<usize>) -> (String, usize) {
    let fits = cut(&text[wanted.clone()], PART);
    let is_cut = fits.len() < wanted.len();
    let end = wanted.start + fits.rfind('\n').filter(|_| is_cut).map_or(fits.len(), |newline| newline + 1);
    let shown = &text[wanted.start..end];
    let whole_lines = shown.strip_suffix('\n');
    let (first, next) = (line_of(text, wanted.start), line_of(text, end));
    let last = if whole_lines.is_some() { next - 1 } else { next };
    let (shown, onward) = match whole_lines {
        _ if end == text.len() => (shown, "End of the document.".to_owned()),
        Some(shown) => (shown, format!("Read on with from_line={next}")),
        None => {
            let line_start = text[..end].rfind('\n').map_or(0, |newline| newline + 1);
            (shown, format!("Read on with from_line={next} char_offset={}", utf16_len(&text[line_start..end])))
        }
    };
    (format!("{shown}\n[Lines {first}-{last} of {}. {onward}]", line_count(text)), end)
}
