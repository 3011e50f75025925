//! Collects paragraphs and spans, and keeps each span's bytes exact.

use std::ops::Range;

use comrak::nodes::NodeValue;
use comrak::{Arena, Options};

use crate::word::model::{Content, Format, Item, Kind, Markup, Paragraph, Span};
use crate::word::xml_text::is_forbidden;

/// Word has nine levels of lists.
const LAST_LEVEL: usize = 8;

pub struct Builder<'a> {
    pub text: &'a str,
    pub paragraphs: Vec<Paragraph>,
    /// What a new paragraph starts as: its quotes, cell and note.
    pub place: Paragraph,
    /// The lists around it, each with its current item.
    pub lists: Vec<Item>,
    /// The bookmarks that wait for the next paragraph.
    pub bookmarks: Vec<String>,
    /// Lists and tables so far.
    counted: usize,
    open: Option<Paragraph>,
    format: Format,
    /// The last span is the source's own bytes, so more of them can join it.
    ends_exact: bool,
    /// Each open piece of markup with its name and the format outside it.
    marks: Vec<(&'static str, Format, Markup)>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        let (paragraphs, lists, bookmarks, marks) = Default::default();
        let (place, format) = Default::default();
        Self { text, paragraphs, place, lists, bookmarks, counted: 0, open: None, format, ends_exact: false, marks }
    }

    /// A number for a new list or table.
    pub fn next_id(&mut self) -> usize {
        self.counted += 1;
        self.counted
    }

    pub fn start_list(&mut self, start: Option<usize>, tight: bool, at: usize) {
        self.show_bullet(at);
        let (list, level) = (self.next_id(), self.lists.len().min(LAST_LEVEL) as u8);
        self.lists.push(Item { list, level, start, first: false, tight });
    }

    pub fn start_item(&mut self) {
        if let Some(item) = self.lists.last_mut() {
            item.first = true;
        }
    }

    /// Gives an item that has no paragraph yet an empty one.
    pub fn show_bullet(&mut self, at: usize) {
        self.finish();
        if self.lists.last().is_some_and(|item| item.first) {
            self.start(Kind::Text, at..at, at..at);
            self.paragraphs.extend(self.open.take());
        }
    }

    pub fn start(&mut self, kind: Kind, source: Range<usize>, block: Range<usize>) {
        self.finish();
        let item = self.lists.last_mut().map(|item| std::mem::replace(item, Item { first: false, ..*item }));
        self.open = Some(Paragraph { kind, item, source, block, ..self.place.clone() });
    }

    /// The paragraph that spans go into.
    pub fn open(&mut self) -> Option<&mut Paragraph> {
        self.open.as_mut()
    }

    /// Ends the paragraph. One without content is left out, unless it is a cell's only one or has a bullet.
    pub fn finish(&mut self) {
        let Some(mut paragraph) = self.open.take() else { return };
        if !matches!(paragraph.kind, Kind::Code(_)) {
            trim(&mut paragraph.spans, self.text);
        }
        let opens_cell = paragraph.cell.is_some() && self.paragraphs.last().is_none_or(|it| it.cell != paragraph.cell);
        let has_bullet = paragraph.item.is_some_and(|item| item.first);
        if !paragraph.spans.is_empty() || paragraph.kind == Kind::Rule || opens_cell || has_bullet {
            paragraph.markup.sort_by_key(|markup| markup.open.start);
            paragraph.bookmarks.append(&mut self.bookmarks);
            self.paragraphs.push(paragraph);
        }
    }

    /// Ends the paragraph at `before`, and goes on at `after` in another of its kind.
    pub fn split(&mut self, before: usize, after: usize) {
        let Some(open) = self.open.as_mut() else { return };
        let (source, block) = (after..open.source.end.max(after), after..open.block.end.max(after));
        if open.spans.iter().all(is_space) {
            open.spans.clear();
            (open.source, open.block) = (source, block);
        } else {
            let end = self.text[..before].trim_end_matches([' ', '\t', '\r', '\n', '>']).len();
            let end = end.max(open.spans.iter().rfind(|it| !is_space(it)).map_or(0, |it| it.source.end));
            (open.source.end, open.block.end) = (end.max(open.source.start), end.max(open.block.start));
            self.start(Kind::Text, source, block);
        }
    }

    /// Adds `format` to all that follows, until the mark of this name is closed.
    pub fn open_mark(&mut self, name: &'static str, format: Format, open: Range<usize>) {
        let outer = self.format.clone();
        self.format = Format {
            bold: outer.bold || format.bold,
            italic: outer.italic || format.italic,
            strike: outer.strike || format.strike,
            code: outer.code || format.code,
            highlight: outer.highlight || format.highlight,
            underline: outer.underline || format.underline,
            superscript: format.superscript || (outer.superscript && !format.subscript),
            subscript: format.subscript || (outer.subscript && !format.superscript),
            link: format.link.clone().or(outer.link.clone()),
        };
        self.marks.push((name, outer, Markup { format, open, close: 0..0 }));
    }

    /// Also closes what was left open inside it.
    pub fn close_mark(&mut self, name: &str, close: Range<usize>) {
        // Looking at a few is enough for real HTML, and keeps a run of stray closing tags cheap.
        let Some(depth) = self.marks.iter().rev().take(64).position(|mark| mark.0 == name) else { return };
        let Some((_, outer, markup)) = self.marks.drain(self.marks.len() - 1 - depth..).next() else { return };
        self.format = outer;
        if let Some(open) = self.open.as_mut() {
            open.markup.push(Markup { close, ..markup });
        }
    }

    pub fn close_marks(&mut self) {
        self.marks.clear();
        self.format = Format::default();
    }

    pub fn push(&mut self, content: Content, source: Range<usize>) {
        if self.open.is_none() {
            self.start(Kind::Text, source.clone(), source.clone());
        }
        let Some(open) = self.open.as_mut() else { return };
        (open.source.end, open.block.end) = (open.source.end.max(source.end), open.block.end.max(source.end));
        open.spans.push(Span::new(content, self.format.clone(), source));
        self.ends_exact = false;
    }

    /// Words that stand for `source` as a whole.
    pub fn push_words(&mut self, words: &str, source: Range<usize>) {
        let words: String = words.replace(['\r', '\n'], " ").replace(is_forbidden, "");
        if !words.is_empty() {
            self.push(Content::Text(words), source);
        }
    }

    /// The source's own bytes, which hold no line break.
    pub fn push_source(&mut self, range: Range<usize>) {
        let (text, mut at) = (self.text, range.start);
        for piece in text[range].split_inclusive(is_forbidden) {
            let words = piece.trim_end_matches(is_forbidden);
            let last = self.open.as_mut().and_then(|open| open.spans.last_mut());
            match last.filter(|it| it.source.end == at && it.format == self.format && self.ends_exact) {
                Some(Span { content: Content::Text(before), source, .. }) => {
                    before.push_str(words);
                    source.end += words.len();
                    let end = source.end;
                    if let Some(open) = self.open.as_mut() {
                        (open.source.end, open.block.end) = (open.source.end.max(end), open.block.end.max(end));
                    }
                }
                _ => self.push_words(words, at..at + words.len()),
            }
            self.ends_exact |= !words.is_empty();
            at += piece.len();
        }
    }

    /// What comrak read from `range`, cut where the source spells it in another way.
    pub fn push_read(&mut self, mut literal: &str, mut range: Range<usize>) {
        let is_code_span = self.marks.last().is_some_and(|mark| mark.0 == "`");
        while let Some(next) = literal.chars().next() {
            let source = &self.text[range.clone()];
            let entity = entity(source).filter(|(length, words)| {
                // An address keeps its entities. In a cell it is still shorter by its escaped pipes.
                let is_shorter = || literal.len() + source.matches("\\|").count() < source.len();
                literal.starts_with(words) && (!literal.starts_with(&source[..*length]) || is_shorter())
            });
            let (read, used) = if let Some((length, words)) = entity.filter(|_| !is_code_span) {
                (words.len(), length)
            } else if source.starts_with(next) && !(source.starts_with("\\|") && literal.starts_with('|')) {
                let same = literal.char_indices().zip(source.chars());
                let mut same = same.take_while(|((at, a), b)| a == b && (*at == 0 || *a != '&'));
                let length = same.by_ref().last().map_or(0, |((at, c), _)| at + c.len_utf8());
                self.push_source(range.start..range.start + length);
                (literal, range.start) = (&literal[length..], range.start + length);
                continue;
            } else if source.strip_prefix('\\').is_some_and(|rest| rest.starts_with(next)) {
                (next.len_utf8(), 1 + next.len_utf8())
            } else if next == ' ' && source.starts_with(['\r', '\n']) {
                (1, source.len() - source.trim_start_matches(['\r', '\n', ' ', '\t', '>']).len())
            } else {
                (literal.len(), source.len())
            };
            self.push_words(&literal[..read], range.start..range.start + used);
            (literal, range.start) = (&literal[read..], range.start + used);
        }
    }
}

/// The length and the meaning of the entity that `source` starts with.
pub fn entity(source: &str) -> Option<(usize, String)> {
    let name = source.strip_prefix('&')?.bytes().take(32).take_while(|it| it.is_ascii_alphanumeric() || *it == b'#');
    let written = source.get(..name.count() + 2).filter(|it| it.ends_with(';'))?;
    // comrak has the table of names, and no other way to ask it.
    let arena = Arena::new();
    let text = comrak::parse_document(&arena, written, &Options::default()).first_child()?.first_child()?;
    match &text.data().value {
        NodeValue::Text(words) if words != written => Some((written.len(), words.to_string())),
        _ => None,
    }
}

fn is_exact(span: &Span, text: &str) -> bool {
    span.text().is_some_and(|words| words.len() == span.source.len() && text.get(span.source.clone()) == Some(words))
}

fn is_space(span: &Span) -> bool {
    span.content == Content::Break || span.text().is_some_and(|words| words.bytes().all(|it| it == b' '))
}

/// Takes off the spaces that tags and formulas left at the ends.
fn trim(spans: &mut Vec<Span>, text: &str) {
    while spans.pop_if(|span| is_space(span)).is_some() {}
    spans.drain(..spans.iter().take_while(|span| is_space(span)).count());
    let is_cuttable = |span: &&mut Span| is_exact(span, text) && !span.format.code;
    if let Some(Span { content: Content::Text(words), source, .. }) = spans.last_mut().filter(is_cuttable) {
        words.truncate(words.trim_end_matches(' ').len());
        source.end = source.start + words.len();
    }
    if let Some(Span { content: Content::Text(words), source, .. }) = spans.first_mut().filter(is_cuttable) {
        words.drain(..words.len() - words.trim_start_matches(' ').len());
        source.start = source.end - words.len();
    }
}
