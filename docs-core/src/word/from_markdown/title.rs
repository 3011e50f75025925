//! The title block: what a reader should see of the front matter.

use std::ops::Range;

use super::builder::Builder;
use crate::strings;
use crate::word::model::Kind;

/// Adds the paragraphs for the front matter, which ends at `end`.
pub fn read(out: &mut Builder, end: usize) {
    let text = out.text;
    let lines: Vec<_> = strings::lines(&text[..end]).collect();
    let heading = text[end..].trim_start().lines().next().and_then(|line| line.strip_prefix("# "));
    let keys = [("title", Kind::Title), ("subtitle", Kind::Subtitle), ("author", Kind::Subtitle)];
    let keys = [keys.as_slice(), &[("authors", Kind::Subtitle), ("date", Kind::Subtitle), ("abstract", Kind::Text)]];
    for (row, line) in lines.iter().enumerate() {
        let Some((key, _)) = text[line.clone()].split_once(':') else { continue };
        let Some((_, kind)) = keys.iter().copied().flatten().find(|it| it.0 == key) else { continue };
        let more = lines[row + 1..lines.len() - 1].iter().take_while(|it| text[it.start..].starts_with([' ', '-']));
        let pieces = std::iter::once(line.start + key.len() + 1..line.end).chain(more.cloned());
        let pieces: Vec<_> = pieces.filter_map(|piece| value(text, piece)).collect();
        let (Some((first, _)), Some((last, _))) = (pieces.first(), pieces.last()) else { continue };
        if *kind == Kind::Title && heading.is_some_and(|heading| heading.trim() == &text[first.start..last.end]) {
            continue;
        }
        out.start(kind.clone(), first.start..last.end, first.start..last.end);
        let mut before = None;
        for (piece, is_item) in pieces {
            if let Some(end) = before.replace(piece.end) {
                out.push_words(if is_item { ", " } else { " " }, end..piece.start);
            }
            out.push_source(piece);
        }
        out.finish();
    }
}

/// The words on one line of a value, and whether they start an item of a list.
fn value(text: &str, line: Range<usize>) -> Option<(Range<usize>, bool)> {
    let line = strings::trimmed(text, line);
    let written = &text[line.clone()];
    let item = written.strip_prefix("- ");
    let words = item.map_or(written, |it| it.strip_prefix("name: ").unwrap_or(it).trim_start());
    let start = line.end - words.len();
    let closing = [('"', '"'), ('\'', '\''), ('[', ']')].into_iter().find(|it| words.starts_with(it.0));
    let range = match closing.and_then(|it| words.rfind(it.1)).filter(|end| *end > 0) {
        Some(end) => start + 1..start + end,
        None => start..start + words.split(" #").next().unwrap_or(words).trim_end().len(),
    };
    (!text[range.clone()].trim_matches(['|', '>', '-', '+']).is_empty()).then_some((range, item.is_some()))
}
