//! Reads Markdown into the model, with the bytes of every span.

mod builder;
mod html;
mod links;
mod notations;
mod title;
mod walk;

use std::ops::Range;

use comrak::nodes::{LineColumn, Sourcepos};
use comrak::{Arena, Node, Options};

use self::builder::Builder;
use super::model::Document;
use crate::markdown::body_start;
use crate::strings;

/// The document that `text` is exported as, before comments and tracked changes.
pub fn read(text: &str) -> Document {
    let start = body_start(text);
    let mut options = Options::default();
    let extension = &mut options.extension;
    (extension.table, extension.tasklist, extension.autolink, extension.footnotes) = (true, true, true, true);
    (extension.strikethrough, extension.highlight, extension.ofm_callouts) = (true, true, true);
    // Only `~~` strikes through in the editor. This makes comrak tell single tildes apart.
    extension.subscript = true;
    extension.cjk_friendly_emphasis = true;
    options.parse.leave_footnote_definitions = true;
    options.parse.escaped_char_spans = true;

    let arena = Arena::new();
    let mut lines = Lines::new(text, start);
    let mut root = comrak::parse_document(&arena, &text[start..], &options);
    let found = if notations::are_possible(text) { notations::find(text, root, &lines) } else { Vec::new() };
    let masked = notations::masked(text, &found);
    if !found.is_empty() {
        lines = Lines::new(&masked, start);
        root = comrak::parse_document(&arena, &masked[start..], &options);
    }

    let mut out = Builder::new(text);
    title::read(&mut out, start);
    let mut paragraphs = walk::paragraphs(out, root, &lines, &found);
    links::resolve(text, &mut paragraphs);
    Document { paragraphs, ..Document::default() }
}

/// Turns comrak's lines and columns into bytes.
struct Lines<'a> {
    text: &'a str,
    /// Without their breaks.
    lines: Vec<Range<usize>>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        let body = &text[start..];
        let line =
            |line: Range<usize>| start + line.start..start + line.start + strings::without_break(&body[line]).len();
        Self { text, lines: strings::lines(body).map(line).collect() }
    }

    /// Counted from 1.
    fn line(&self, number: usize) -> Range<usize> {
        self.lines.get(number.saturating_sub(1)).cloned().unwrap_or(self.text.len()..self.text.len())
    }

    fn range(&self, node: Node<'_>) -> Range<usize> {
        self.between(node.data().sourcepos)
    }

    fn between(&self, Sourcepos { start, end }: Sourcepos) -> Range<usize> {
        let at = |place: LineColumn, column: usize| {
            let line = self.line(place.line);
            (line.start + column).min(line.end)
        };
        let from = self.text.floor_char_boundary(at(start, start.column.saturating_sub(1)));
        from..self.text.ceil_char_boundary(at(end, end.column)).max(from)
    }
}
