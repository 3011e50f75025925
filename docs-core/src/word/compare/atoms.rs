//! Paragraphs as single characters and objects, each with its format and its tracked changes.

use std::ops::Range;
use std::sync::LazyLock;

use super::addresses;
use crate::word::math;
use crate::word::model::{Change, Content, Format, Kind, Paragraph, Span, Tracked};
use crate::{hash, strings};

pub const BOLD: u8 = 1;
pub const ITALIC: u8 = 2;
pub const STRIKE: u8 = 4;
pub const CODE: u8 = 8;
pub const SUPERSCRIPT: u8 = 16;
pub const LINK: u8 = 64;

static PARAGRAPH_BREAK: LazyLock<Span> = LazyLock::new(|| Span::new(Content::Break, Format::default(), 0..0));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Char(char),
    /// Of a line or of a paragraph.
    Break,
    Formula(u64),
    Picture,
    Note(usize),
    CommentStart(usize),
    CommentEnd(usize),
}

/// The formatting that is compared. Underlining and highlighting count as fonts and colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub flags: u8,
    pub link: u64,
}

impl Look {
    pub fn of(format: &Format) -> Self {
        let Format { bold, italic, strike, code, superscript, subscript, link, .. } = format;
        let flags = [*bold, *italic, *strike, *code, *superscript, *subscript, link.is_some()];
        let flags = flags.iter().rev().fold(0, |flags, flag| flags << 1 | u8::from(*flag));
        Self { flags, link: link.as_deref().map_or(0, addresses::key) }
    }

    pub fn without(self, flags: u8) -> Self {
        Self { flags: self.flags & !flags, link: if flags & LINK == 0 { self.link } else { 0 } }
    }
}

#[derive(Clone)]
pub struct Atom<'a> {
    pub value: Value,
    pub look: Look,
    pub span: &'a Span,
    pub tracked: &'a Tracked,
    /// Of the break between two paragraphs, the second.
    pub starts: Option<&'a Paragraph>,
    pub source: Range<usize>,
}

impl<'a> Atom<'a> {
    pub fn char(&self) -> Option<char> {
        if let Value::Char(c) = self.value { Some(c) } else { None }
    }

    pub fn is_space(&self) -> bool {
        self.char().is_some_and(char::is_whitespace)
    }

    pub fn is_blank(&self) -> bool {
        self.is_space() || self.value == Value::Break
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.value, Value::CommentStart(_) | Value::CommentEnd(_))
    }

    /// Whether its format can be seen.
    pub fn shows_look(&self) -> bool {
        self.char().is_some_and(|c| !c.is_whitespace())
    }

    /// The tracked change that did the most to it.
    pub fn change(&self) -> Option<&'a Change> {
        let Tracked { inserted, deleted } = self.tracked;
        deleted.as_ref().or(inserted.as_ref()).or(self.span.was.as_ref().map(|was| &was.0))
    }
}

/// The atoms of neighbouring paragraphs. `text` is their source if they have one, and `notes` renumbers their notes.
pub fn atoms<'a>(paragraphs: &'a [Paragraph], text: &str, notes: &[usize]) -> Vec<Atom<'a>> {
    let mut atoms = Vec::new();
    for (index, paragraph) in paragraphs.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|index| &paragraphs[index]) {
            let (span, source) = (&*PARAGRAPH_BREAK, before.source.end..paragraph.source.start.max(before.source.end));
            let (look, tracked) = (Look::default(), &before.end);
            atoms.push(Atom { value: Value::Break, look, span, tracked, starts: Some(paragraph), source });
        }
        for span in &paragraph.spans {
            let look = Look::of(&span.format);
            let atom = |value, source| Atom { value, look, span, tracked: &span.tracked, starts: None, source };
            let value = match &span.content {
                Content::Text(words) => {
                    let (start, end) = (span.source.start, span.source.end);
                    let is_exact = text.get(start..end) == Some(words);
                    atoms.extend(words.char_indices().filter(|(_, c)| *c != '\u{ad}').map(|(at, c)| {
                        let source = match (is_exact, at) {
                            (true, _) => start + at..start + at + c.len_utf8(),
                            (false, 0) => start..end,
                            (false, _) => end..end,
                        };
                        atom(Value::Char(c), source)
                    }));
                    continue;
                }
                Content::Task(_) => continue,
                Content::Break => Value::Break,
                Content::Formula(formula) => Value::Formula(hash(math::key(&formula.latex))),
                Content::Picture(_) => Value::Picture,
                Content::Note(note) => Value::Note(*notes.get(*note).unwrap_or(note)),
                Content::CommentStart(comment) => Value::CommentStart(*comment),
                Content::CommentEnd(comment) => Value::CommentEnd(*comment),
            };
            atoms.push(atom(value, span.source.clone()));
        }
    }
    atoms
}

/// One way to settle all tracked changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Accepted,
    Rejected,
}

/// Which atoms that view shows. Outside code, white space at the ends of a paragraph shows nothing.
pub fn shown(atoms: &[Atom], view: View, kind: &Kind) -> Vec<usize> {
    let is_code = matches!(kind, Kind::Code(_));
    let is_shown = |atom: &Atom| match view {
        View::Accepted => atom.tracked.deleted.is_none(),
        View::Rejected => atom.tracked.inserted.is_none(),
    };
    let mut shown: Vec<usize> = Vec::with_capacity(atoms.len());
    let trim = |shown: &mut Vec<usize>| while shown.pop_if(|last| atoms[*last].is_blank()).is_some() {};
    for (index, atom) in atoms.iter().enumerate().filter(|(_, atom)| is_shown(atom) && !atom.is_comment()) {
        if atom.starts.is_some() && !is_code {
            trim(&mut shown);
        }
        let is_first = shown.last().is_none_or(|last| atoms[*last].starts.is_some());
        if is_code || !(is_first && atom.is_blank()) {
            shown.push(index);
        }
    }
    trim(&mut shown);
    shown
}

/// The words, signs and objects among the `shown` atoms, as ranges of that list with their hashes.
pub fn tokens(atoms: &[Atom], shown: &[usize]) -> Vec<(Range<usize>, u64)> {
    let is_letter = |atom: &Atom| atom.char().is_some_and(strings::is_word_char);
    let (mut tokens, mut at) = (Vec::new(), 0);
    for token in shown.chunk_by(|a, b| is_letter(&atoms[*a]) && is_letter(&atoms[*b])) {
        if !atoms[token[0]].is_space() {
            let key = token.iter().fold(0, |key, index| match atoms[*index].value {
                Value::Char(c) => mix(key, c.into()),
                other => mix(key, hash(other)),
            });
            tokens.push((at..at + token.len(), key));
        }
        at += token.len();
    }
    tokens
}

/// One step of a hash that is quick enough for every character of a document.
pub fn mix(key: u64, value: u64) -> u64 {
    (key.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
