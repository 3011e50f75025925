//! Reads a .docx into the [model](super::model).
//!
//! The file comes from outside. Its sizes are checked before anything is unpacked, no entity is expanded, no address
//! is fetched, and what is kept of it is counted as it is read.

mod blocks;
mod comments;
mod fields;
mod inline;
mod numbering;
mod package;
mod properties;
mod styles;
mod xml;

use std::collections::HashMap;
use std::mem::take;

use self::numbering::Numbering;
use self::package::{Package, Relationships};
use self::styles::Styles;
use self::xml::Xml;
use super::model::{Content, Document, Item, Origin, Paragraph, Span};
use super::origin;
use crate::WordError;
use crate::limits::DOCUMENT_BYTES;

type Result<T> = std::result::Result<T, WordError>;

/// All of a file's text: a whole document, what was deleted from it, its addresses and its comments.
const TEXT_BYTES: usize = 12 * DOCUMENT_BYTES;
/// All of its paragraphs, spans and comments.
const PIECES: usize = DOCUMENT_BYTES / 2;
/// Its styles. Word allows about 4000.
const DEFINITIONS: usize = 20_000;

/// Reads a Strict or Transitional file.
pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut package = Package::open(bytes)?;
    let root = package.relationships("")?;
    let name = root.parts("officeDocument").min().unwrap_or("word/document.xml");
    let parts = package.relationships(name)?;
    let mut document = Document { origin: origin_in(&mut package, &root)?, ..Document::default() };
    if let Some(source) = package.settings(&root, "core-properties")? {
        let saved_by = values(&source)?.into_iter().find(|(key, _)| key == "lastModifiedBy");
        document.saved_by = saved_by.map(|it| properties::name(&it.1)).filter(|it| !it.is_empty()).map(Into::into);
    }
    for kind in ["extended-properties", "extendedProperties"] {
        if let Some(source) = package.settings(&root, kind)? {
            let mut application = values(&source)?.into_iter().filter(|(key, _)| key == "Application");
            document.from_libreoffice = application.any(|(_, name)| name.contains("LibreOffice"));
        }
    }
    let mut reader = Reader::new(package, &parts, document.origin.is_some())?;

    if let Some(source) = reader.open(parts.parts("comments").min())? {
        let extended = reader.package.settings(&parts, "commentsExtended")?;
        document.comments = comments::read(&mut reader, &source, extended.as_deref())?;
    }
    document.paragraphs = body(&mut reader, name)?;
    document.paragraphs.extend(notes(&mut reader, &parts)?);
    if has_running_text(&mut reader.package, &parts)? {
        reader.leave_out("Headers and footers were left out.");
    }
    document.left_out = reader.left_out;
    document.lost = reader.lost.into_iter().map(str::to_owned).collect();
    Ok(document)
}

/// Reads only the record of what a file was exported from.
pub fn origin(bytes: &[u8]) -> Result<Option<Origin>> {
    let mut package = Package::open(bytes)?;
    let root = package.relationships("")?;
    origin_in(&mut package, &root)
}

fn origin_in(package: &mut Package, root: &Relationships) -> Result<Option<Origin>> {
    for kind in ["customProperties", "custom-properties"] {
        if let Some(source) = package.settings(root, kind)? {
            return Ok(origin::parse(&values(&source)?));
        }
    }
    Ok(None)
}

/// What all parts of a file share while they are read.
struct Reader<'a> {
    package: Package<'a>,
    styles: Styles,
    numbering: Numbering,
    /// It was exported from Markdown, where a heading can be an item.
    is_ours: bool,
    /// Those of the part that is being read.
    relationships: Relationships,
    paragraphs: Vec<Paragraph>,
    /// Of the paragraph that is being read.
    spans: Vec<Span>,
    /// How many of those are from empty paragraphs before it.
    carried: usize,
    /// How many brackets are open in the words that stand for a missing picture.
    brackets: usize,
    bookmarks: Vec<String>,
    fields: fields::Fields,
    /// The items that are open, outermost first.
    items: Vec<Item>,
    tables: usize,
    /// Each note's number, by whether it is an endnote and its id.
    notes: HashMap<(bool, Option<String>), usize>,
    /// By the comment's id.
    anchors: HashMap<String, comments::Anchor>,
    in_comment: bool,
    /// Of the comment that is being read.
    paragraph_ids: Vec<String>,
    lost: Vec<&'static str>,
    left_out: Vec<&'static str>,
    pieces: usize,
    text_bytes: usize,
}

impl<'a> Reader<'a> {
    fn new(mut package: Package<'a>, parts: &Relationships, is_ours: bool) -> Result<Self> {
        let styles = package.settings(parts, "styles")?.as_deref().map(Styles::read).transpose()?;
        let numbering = package.settings(parts, "numbering")?.as_deref().map(Numbering::read).transpose()?;
        Ok(Self {
            package,
            styles: styles.unwrap_or_default(),
            numbering: numbering.unwrap_or_default(),
            is_ours,
            relationships: Relationships::default(),
            paragraphs: Vec::new(),
            spans: Vec::new(),
            carried: 0,
            brackets: 0,
            bookmarks: Vec::new(),
            fields: fields::Fields::default(),
            items: Vec::new(),
            tables: 0,
            notes: HashMap::new(),
            anchors: HashMap::new(),
            in_comment: false,
            paragraph_ids: Vec::new(),
            lost: Vec::new(),
            left_out: Vec::new(),
            pieces: 0,
            text_bytes: 0,
        })
    }

    /// Turns to a part, and gives its XML.
    fn open(&mut self, part: Option<&str>) -> Result<Option<String>> {
        let Some(part) = part else { return Ok(None) };
        self.relationships = self.package.relationships(part)?;
        self.package.story(part)
    }

    /// The paragraphs of the body, note or comment that has just been read.
    fn end_story(&mut self) -> Vec<Paragraph> {
        let (mut paragraphs, marks) = (take(&mut self.paragraphs), take(&mut self.spans));
        if let Some(last) = paragraphs.last_mut() {
            last.spans.extend(marks);
        }
        (self.fields, self.items, self.bookmarks, self.carried) = Default::default();
        paragraphs
    }

    /// Counts one more piece that is kept, with this much text.
    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.pieces += 1;
        self.spend_text(bytes)
    }

    fn spend_text(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        if self.pieces > PIECES || self.text_bytes > TEXT_BYTES { Err(WordError::TooLong) } else { Ok(()) }
    }

    fn lose(&mut self, what: &'static str) {
        if !self.lost.contains(&what) {
            self.lost.push(what);
        }
    }

    /// Loses something that no export holds, and of which the model keeps no trace.
    fn leave_out(&mut self, what: &'static str) {
        self.lose(what);
        if !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
    }
}

fn body(reader: &mut Reader, name: &str) -> Result<Vec<Paragraph>> {
    let source = reader.open(Some(name))?.ok_or(WordError::NotWord)?;
    let (mut xml, root) = Xml::open(&source)?;
    if root.name() != "document" {
        return Err(WordError::NotWord);
    }
    reader.blocks(&mut xml, &root, None)?;
    Ok(reader.end_story())
}

/// The footnotes and endnotes that the text refers to, in that order.
fn notes(reader: &mut Reader, parts: &Relationships) -> Result<Vec<Paragraph>> {
    let mut all = Vec::new();
    for (is_endnote, kind) in [(false, "footnotes"), (true, "endnotes")] {
        let Some(source) = reader.open(parts.parts(kind).min())? else { continue };
        let (mut xml, root) = Xml::open(&source)?;
        while let Some(tag) = xml.child(&root)? {
            let Some(&note) = reader.notes.get(&(is_endnote, tag.get("id"))) else { continue };
            reader.blocks(&mut xml, &tag, None)?;
            let mut paragraphs = reader.end_story();
            // A space or a tab sets the text off from the note's number.
            if let Some(first) = paragraphs.first_mut() {
                if let Some(Content::Text(text)) = first.spans.first_mut().map(|span| &mut span.content) {
                    *text = text.trim_start().to_owned();
                }
                first.spans.retain(|span| span.text() != Some(""));
            }
            all.extend(paragraphs.into_iter().map(|paragraph| Paragraph { note: Some(note), ..paragraph }));
        }
    }
    all.sort_by_key(|paragraph| paragraph.note);
    Ok(all)
}

/// Whether a header or footer says more than the page's number.
fn has_running_text(package: &mut Package, parts: &Relationships) -> Result<bool> {
    let names: std::collections::BTreeSet<_> =
        parts.parts("header").chain(parts.parts("footer")).map(str::to_lowercase).collect();
    for name in names {
        let Some(source) = package.story(&name)? else { continue };
        let (mut xml, root) = Xml::open(&source)?;
        while let Some(tag) = xml.descendant(&root)? {
            if tag.name() == "blip" || (tag.name() == "t" && xml.text(&tag)?.contains(char::is_alphabetic)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The properties in a part of `docProps`, by name.
fn values(source: &str) -> Result<Vec<(String, String)>> {
    let (mut xml, root) = Xml::open(source)?;
    let mut values = Vec::new();
    while let Some(tag) = xml.child(&root)?.filter(|_| values.len() < DEFINITIONS) {
        values.push((tag.get("name").unwrap_or_else(|| tag.name().to_owned()), xml.text(&tag)?.trim().to_owned()));
    }
    Ok(values)
}
