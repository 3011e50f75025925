//! A document as Word sees it: one flat list of paragraphs, each a list of spans.
//!
//! Markdown and .docx are both read into it, and both are written from it. Read from Markdown, everything knows its
//! bytes in the source. Read from a .docx, those ranges are empty.

use std::ops::Range;
use std::sync::Arc;

use crate::{DocumentId, RevisionNumber, ThreadId};

/// A whole document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The body in reading order, tables row by row. Then the notes, in the order of their references.
    pub paragraphs: Vec<Paragraph>,
    /// Comments and replies. A reply comes after what it answers.
    pub comments: Vec<Comment>,
    /// What a .docx says that it was exported from.
    pub origin: Option<Origin>,
    /// Who saved a .docx last.
    pub saved_by: Option<Arc<str>>,
    /// LibreOffice saved it, which writes every formula anew, and in some versions forgets what a reply answers.
    pub from_libreoffice: bool,
    /// What the file held and this model cannot, in words.
    pub lost: Vec<String>,
    /// Those of `lost` that no export holds and no comparison finds: somebody has added them.
    pub left_out: Vec<&'static str>,
}

impl Document {
    /// Every picture, in order.
    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        let spans = self.paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.spans);
        spans.filter_map(
            |span| if let Content::Picture(picture) = &mut span.content { Some(&mut **picture) } else { None },
        )
    }
}

/// A paragraph, heading, item, block of code, or one paragraph of a cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    /// What it is.
    pub kind: Kind,
    /// How many quotes and callouts are around it.
    pub quotes: u8,
    /// The innermost of those is a callout of this type, in lower case: `note`, `warning` and so on.
    pub callout: Option<Arc<str>>,
    /// The innermost list item that it is in.
    pub item: Option<Item>,
    /// The cell that it is in. Every cell has at least one paragraph.
    pub cell: Option<Cell>,
    /// The note that it is in, counted from 0 as in [`Content::Note`].
    pub note: Option<usize>,
    /// HTML around it centres it.
    pub centred: bool,
    /// What it holds.
    pub spans: Vec<Span>,
    /// The names that a link's `#fragment` can give it.
    pub bookmarks: Vec<String>,
    /// Tracked changes of its end. Without the end, it runs on into the next paragraph.
    pub end: Tracked,
    /// A tracked change of its kind, and the kind before it.
    pub was: Option<(Change, Kind)>,
    /// Its content, without `#`, bullet, task box, fences or the padding of a cell.
    pub source: Range<usize>,
    /// The whole leaf block, with `#` or fences, but without the first line's prefix and the last line break.
    /// In a table, the row.
    pub block: Range<usize>,
    /// The delimiters of its emphasis and links, outer ones first.
    pub markup: Vec<Markup>,
}

/// What a paragraph is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Running text.
    #[default]
    Text,
    /// From 1 to 6.
    Heading(u8),
    /// Word's Title: the front matter's `title`.
    Title,
    /// Word's Subtitle: the front matter's `subtitle`, `author` or `date`.
    Subtitle,
    /// A whole block of code, with [`Content::Break`] between lines. The language is empty in a .docx.
    Code(String),
    /// The first line of a callout.
    CalloutTitle,
    /// A thematic break, without spans.
    Rule,
}

/// A paragraph's place in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Item {
    /// Tells lists apart. Items with the same `list` and `level` are counted together.
    pub list: usize,
    /// From 0.
    pub level: u8,
    /// The number that its list starts with. A list of bullets has none.
    pub start: Option<usize>,
    /// It has the bullet or number. The further paragraphs of an item have not.
    pub first: bool,
    /// Its list has no empty lines between items.
    pub tight: bool,
}

/// A paragraph's place in a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Tells tables apart.
    pub table: usize,
    /// From 0, which is the header.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// The column's alignment.
    pub align: Align,
    /// Tracked changes of the whole row.
    pub tracked: Tracked,
}

/// How a column is aligned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// It does not say.
    #[default]
    None,
    /// To the left.
    Left,
    /// In the middle.
    Center,
    /// To the right.
    Right,
}

/// A stretch of one format.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// What it shows.
    pub content: Content,
    /// How it looks.
    pub format: Format,
    /// Whether it was inserted or deleted.
    pub tracked: Tracked,
    /// A tracked change of its format, and the format before it.
    pub was: Option<Box<(Change, Format)>>,
    /// Its bytes. Text that equals them can be cut anywhere. Any other span stands for them as a whole: an escape, an
    /// entity, a formula, or the space that is a wrapped line's break with the next line's prefix.
    pub source: Range<usize>,
}

impl Span {
    /// One that no tracked change touches.
    pub fn new(content: Content, format: Format, source: Range<usize>) -> Self {
        Self { content, format, tracked: Tracked::default(), was: None, source }
    }

    /// Whether it is the start or the end of a comment's passage.
    pub(super) fn is_comment_mark(&self) -> bool {
        matches!(self.content, Content::CommentStart(_) | Content::CommentEnd(_))
    }

    /// Its text, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }
}

/// What a span shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Not empty, and without line breaks. A tab is `\t`.
    Text(String),
    /// A line break inside the paragraph.
    Break,
    /// The box that a task starts with, ticked or not. In a .docx it is `☐` or `☒` and a space.
    Task(bool),
    /// A formula.
    Formula(Formula),
    /// A picture, or a diagram that was drawn.
    Picture(Box<Picture>),
    /// The reference to a note.
    Note(usize),
    /// The passage of this one of [`Document::comments`] starts here.
    CommentStart(usize),
    /// It ends here.
    CommentEnd(usize),
}

/// The formatting that Markdown can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Format {
    /// `**`. Not what a heading or a header row has from its style.
    pub bold: bool,
    /// `*`.
    pub italic: bool,
    /// `~~`.
    pub strike: bool,
    /// Inline code. Not set in a block of code.
    pub code: bool,
    /// `==`.
    pub highlight: bool,
    /// `<u>`.
    pub underline: bool,
    /// `<sup>`.
    pub superscript: bool,
    /// `<sub>`.
    pub subscript: bool,
    /// An address, or `#` and one of some paragraph's [`Paragraph::bookmarks`].
    pub link: Option<Arc<str>>,
}

/// The two ends of a piece of inline Markdown or HTML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Markup {
    /// What it adds to the format: one field, or none for a link that leads nowhere in Word.
    pub format: Format,
    /// Such as `**`, `[` or `<b>`. Empty for a bare address.
    pub open: Range<usize>,
    /// Such as `**`, `](address)` or `</b>`.
    pub close: Range<usize>,
}

/// A formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// Without its dollars.
    pub latex: String,
    /// It stands on a line of its own.
    pub display: bool,
}

/// A picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// As the Markdown has it, or the part's name in a .docx.
    pub address: String,
    /// Its description.
    pub alt: String,
    /// Its file, once that is read.
    pub bytes: Option<Arc<[u8]>>,
    /// How wide it is shown, in CSS pixels, if that is given.
    pub width: Option<u32>,
}

/// Who made a tracked change, and when.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Change {
    /// The name that Word shows.
    pub author: Arc<str>,
    /// As in `2026-01-05T10:00:00Z`.
    pub date: Option<Arc<str>>,
}

/// With both set, one person inserted it and another deleted it. A move is a deletion and an insertion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tracked {
    /// It is new.
    pub inserted: Option<Change>,
    /// It is to go.
    pub deleted: Option<Change>,
}

/// A comment or a reply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    /// Who wrote it, and when.
    pub by: Change,
    /// Markdown.
    pub body: String,
    /// The first comment of its thread, in [`Document::comments`], if it is a reply.
    pub parent: Option<usize>,
    /// It is marked as resolved.
    pub resolved: bool,
}

/// What a .docx was exported from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The document.
    pub document: DocumentId,
    /// Its revision.
    pub revision: RevisionNumber,
    /// The changes since this revision are tracked changes.
    pub since: Option<RevisionNumber>,
    /// The suggestions that are tracked changes, each with the bytes of `revision` that it replaces and a hash of
    /// its writer and time, in order.
    pub suggestions: Vec<(ThreadId, Range<usize>, u32)>,
    /// Each comment in the file: its thread, its [`fingerprint`](super::fingerprint), and whether it is resolved.
    pub comments: Vec<(ThreadId, u32, bool)>,
}
