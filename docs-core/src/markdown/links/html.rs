//! The addresses in an HTML tag.

use std::ops::Range;

/// Reads the opening tag at `start`. Gives its end and its addresses, or else how far it was read.
pub fn opening_tag(text: &str, start: usize) -> Result<(usize, Vec<Range<usize>>), usize> {
    let until = |from: usize, ends: &dyn Fn(char) -> bool| text[from..].find(ends).map_or(text.len(), |it| from + it);
    let after_space = |from| until(from, &|c| !c.is_ascii_whitespace());
    if !text[start + 1..].starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(start);
    }
    let mut at = until(start + 1, &|c| !c.is_ascii_alphanumeric() && c != '-');
    let mut addresses = Vec::new();
    loop {
        let name_start = after_space(at);
        if let Some(end) = [">", "/>"].into_iter().find(|end| text[name_start..].starts_with(end)) {
            return Ok((name_start + end.len(), addresses));
        }
        let name = &text[name_start..until(name_start, &|c| !c.is_ascii_alphanumeric() && !"_.:-".contains(c))];
        if name_start == at || name.is_empty() {
            return Err(at);
        }
        at = name_start + name.len();
        if !text[after_space(at)..].starts_with('=') {
            continue;
        }
        let from = after_space(after_space(at) + 1);
        let value = match text[from..].chars().next() {
            Some(quote @ ('"' | '\'')) => {
                let end = from + 1 + text[from + 1..].find(quote).ok_or(text.len())?;
                at = end + 1;
                from + 1..end
            }
            _ => {
                at = until(from, &|c| c.is_ascii_whitespace() || "\"'=<>`".contains(c));
                from..at
            }
        };
        match name.to_ascii_lowercase().as_str() {
            "href" | "src" | "poster" => addresses.push(crate::strings::trimmed(text, value)),
            "srcset" if !text[value.clone()].contains("data:") => addresses.extend(candidates(text, value)),
            _ => {}
        }
    }
}

/// The addresses of `a.png 1x, b.png 2x`.
fn candidates(text: &str, value: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = value.start;
    text[value].split(',').filter_map(move |candidate| {
        let start = next + candidate.len() - candidate.trim_start().len();
        next += candidate.len() + 1;
        Some(start..start + candidate.split_whitespace().next()?.len())
    })
}
