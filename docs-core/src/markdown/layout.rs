//! A text cut into its blocks in one pass over its lines. That is far cheaper than parsing, and right for all but odd
//! nesting.

use std::ops::Range;

use super::blocks;
use super::front_matter::body_start;
use crate::strings::{self, is_blank};

/// What opens a block at the start of a line and what closes it, besides the fences of code.
const DELIMITERS: [(&str, &str); 5] =
    [("$$", "$$"), ("<!--", "-->"), ("<pre", "</pre>"), ("<script", "</script>"), ("<style", "</style>")];
const MAX_LABEL_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// One empty line, also in a quote.
    Blank,
    /// A paragraph, a heading, or an item's first paragraph.
    Text,
    /// Code, a formula, an HTML comment or front matter, with the lines that open and close it.
    Fenced,
    /// A table's header, with the row of dashes.
    TableHead,
    TableRow,
}

/// Whole lines, with the last one's break.
pub struct Block {
    pub range: Range<usize>,
    pub kind: BlockKind,
}

/// The blocks that tile `text`.
pub fn layout(text: &str) -> Vec<Block> {
    let start = Some(body_start(text)).filter(|&start| text[..start].contains('-')).unwrap_or(0);
    let mut found = Vec::from_iter((start > 0).then_some(Block { range: 0..start, kind: BlockKind::Fenced }));
    let mut lines = strings::lines(&text[start..]).map(|line| start + line.start..start + line.end).peekable();
    let mut is_continued = false;
    while let Some(mut range) = lines.next() {
        let (line, above) = (&text[range.clone()], found.last().map(|block| block.kind));
        let kind = if let Some(fence) = Fence::opened_by(line) {
            while let Some(next) = lines.next_if(|next| fence.holds(&text[next.clone()])) {
                range.end = next.end;
                if fence.is_closed_by(&text[next]) {
                    break;
                }
            }
            BlockKind::Fenced
        } else if is_blank(unquoted(line)) {
            BlockKind::Blank
        } else if matches!(above, Some(BlockKind::TableHead | BlockKind::TableRow))
            && (blocks::is_row(line) || !blocks::starts_block(line))
        {
            BlockKind::TableRow
        } else if line.contains('|')
            && let Some(dashes) = lines.next_if(|next| blocks::is_delimiter_row(&text[next.clone()]))
        {
            range.end = dashes.end;
            BlockKind::TableHead
        } else {
            BlockKind::Text
        };
        let continues = kind == BlockKind::Text && is_continued && !starts_own_block(line);
        is_continued = kind == BlockKind::Text && blocks::heading_level(unquoted(line)).is_none();
        match found.last_mut() {
            Some(last) if continues => last.range.end = range.end,
            _ => found.push(Block { range, kind }),
        }
    }
    found
}

fn starts_own_block(line: &str) -> bool {
    (blocks::starts_block(line) && !blocks::is_row(line)) || (line.starts_with('[') && line.contains("]:"))
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

/// A line without its indent and the markers of its quotes and items.
pub fn content(mut line: &str) -> &str {
    loop {
        line = unquoted(line.trim_start_matches('\u{FEFF}'));
        let bullet = line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with([' ', '\t']));
        match bullet.or_else(|| blocks::after_item_number(line)) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

struct Fence<'a> {
    closing: &'a str,
    is_code: bool,
    quotes: usize,
    column: usize,
}

impl<'a> Fence<'a> {
    fn opened_by(line: &'a str) -> Option<Self> {
        let rest = content(line);
        let mark = rest.chars().next().filter(|mark| "`~$<".contains(*mark))?;
        let (column, info) = (line.len() - rest.len(), rest.trim_start_matches(mark));
        let marks = &rest[..rest.len() - info.len()];
        let is_code = marks.len() >= 3 && (mark == '~' || (mark == '`' && !info.contains('`')));
        let stays_open =
            |(opening, closing): &&(&str, &str)| rest.strip_prefix(opening).is_some_and(|it| !it.contains(closing));
        let closing = if is_code { marks } else { DELIMITERS.iter().find(stays_open)?.1 };
        Some(Self { closing, is_code, quotes: line[..column].matches('>').count(), column })
    }

    /// The line without the markers of the quotes that the fence is in, if it has them.
    fn inside<'l>(&self, line: &'l str) -> Option<&'l str> {
        (0..self.quotes).try_fold(line, |rest, _| rest.trim_start().strip_prefix('>'))
    }

    /// Dollars are too common to let them swallow code.
    fn holds(&self, line: &str) -> bool {
        self.inside(line).is_some() && !(self.closing == "$$" && content(line).starts_with("```"))
    }

    fn is_closed_by(&self, line: &str) -> bool {
        if !self.is_code {
            return line.contains(self.closing);
        }
        let rest = self.inside(line).unwrap_or_default().trim_start();
        rest.starts_with(self.closing)
            && line.len() - rest.len() < self.column + 4
            && is_blank(rest.trim_start_matches(&self.closing[..1]))
    }
}

/// Words in square brackets: the name of a footnote or of a link's definition, if there is one.
pub struct Label {
    /// With the brackets.
    pub range: Range<usize>,
    pub is_definition: bool,
}

/// The labels of `text`, in order.
pub fn labels(text: &str) -> impl Iterator<Item = Label> {
    let mut opened = None;
    memchr::memchr2_iter(b'[', b']', text.as_bytes()).filter_map(move |at| {
        let start = std::mem::replace(&mut opened, text[at..].starts_with('[').then_some(at))?;
        let range = Some(start..at + 1).filter(|range| opened.is_none() && range.len() <= MAX_LABEL_BYTES)?;
        let is_first = || content(&text[strings::lines_within(text, &range, MAX_LABEL_BYTES).start..start]).is_empty();
        Some(Label { is_definition: text[range.end..].starts_with(':') && is_first(), range })
    })
}

/// A label as it is looked up.
pub fn label_name(label: &str) -> String {
    label.trim_matches(['[', ']']).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
