//! Paragraphs and tables.

use super::inline::Around;
use super::numbering::Marker;
use super::properties::{ParagraphProperties, track};
use super::styles::Role;
use super::xml::{Tag, Xml};
use super::{Reader, Result};
use crate::word::model::{Cell, Content, Item, Kind, Paragraph, Span, Tracked};

/// One level of a list, in twentieths of a point.
const LIST_INDENT: usize = 720;
/// Word's limit.
const COLUMNS: usize = 63;

impl Reader<'_> {
    /// Reads what is in a body, a note, a comment, a cell or a text box.
    pub(super) fn blocks(&mut self, xml: &mut Xml, parent: &Tag, cell: Option<&Cell>) -> Result<()> {
        while let Some(tag) = xml.child(parent)? {
            match tag.name() {
                "p" => self.paragraph(xml, &tag, cell)?,
                "tbl" => {
                    if cell.is_some() {
                        self.lose("A table inside a table became text in its cell.");
                    }
                    self.tables += 1;
                    self.rows(xml, &tag, &mut Cell { table: self.tables - 1, ..Cell::default() }, cell)?;
                }
                "body" | "sdt" | "sdtContent" | "customXml" | "ins" | "del" | "moveTo" | "moveFrom" => {
                    self.blocks(xml, &tag, cell)?;
                }
                "altChunk" => self.leave_out("An embedded file was left out."),
                _ => self.mark(&tag)?,
            }
        }
        Ok(())
    }

    /// Reads a table or a row. `at` is the next cell. All of a table inside a table belongs to the `outer` cell.
    fn rows(&mut self, xml: &mut Xml, parent: &Tag, at: &mut Cell, outer: Option<&Cell>) -> Result<()> {
        while let Some(tag) = xml.child(parent)? {
            match tag.name() {
                "tr" => {
                    (at.column, at.tracked) = (0, Tracked::default());
                    self.rows(xml, &tag, at, outer)?;
                    at.row += usize::from(at.column > 0);
                }
                "trPr" => {
                    while let Some(property) = xml.child(&tag)? {
                        track(&mut at.tracked, &property);
                        if property.name() == "gridBefore" && outer.is_none() {
                            self.empty_cells(at, property.number("val").unwrap_or(0))?;
                        }
                    }
                }
                "tc" if outer.is_some() => self.blocks(xml, &tag, outer)?,
                "tc" => self.cell(xml, &tag, at)?,
                "sdt" | "sdtContent" | "customXml" => self.rows(xml, &tag, at, outer)?,
                _ => self.mark(&tag)?,
            }
        }
        Ok(())
    }

    fn cell(&mut self, xml: &mut Xml, tag: &Tag, at: &mut Cell) -> Result<()> {
        let (before, mut columns) = (self.paragraphs.len(), 1);
        let mut ahead = xml.clone();
        if let Some(properties) = ahead.child(tag)?.filter(|first| first.name() == "tcPr") {
            while let Some(property) = ahead.child(&properties)? {
                if property.name() == "gridSpan" {
                    columns = property.number("val").unwrap_or(1).max(1);
                }
                if columns > 1 || property.name() == "vMerge" {
                    self.lose("Merged cells of a table were split.");
                }
            }
        }
        self.blocks(xml, tag, Some(at))?;
        let filled = usize::from(self.paragraphs.len() > before);
        at.column += filled;
        self.empty_cells(at, columns - filled)
    }

    fn empty_cells(&mut self, at: &mut Cell, count: usize) -> Result<()> {
        for _ in 0..count.min(COLUMNS) {
            self.spend(0)?;
            self.paragraphs.push(Paragraph { cell: Some(at.clone()), ..Paragraph::default() });
            at.column += 1;
        }
        Ok(())
    }

    fn paragraph(&mut self, xml: &mut Xml, tag: &Tag, cell: Option<&Cell>) -> Result<()> {
        self.paragraph_ids.extend(self.in_comment.then(|| tag.get("paraId")).flatten());
        let (mut properties, place) = (ParagraphProperties::default(), self.paragraphs.len());
        let around = Around { tracked: cell.map(|cell| cell.tracked.clone()).unwrap_or_default(), link: None, cell };
        while let Some(child) = xml.child(tag)? {
            match child.name() {
                "pPr" => properties = ParagraphProperties::read(xml, &child)?,
                _ => self.inline(xml, &child, &around)?,
            }
        }
        self.fields.end_paragraph();
        self.brackets = 0;
        let is_empty = self.spans.iter().all(|span| match &span.content {
            Content::Text(text) => text.trim().is_empty(),
            content => matches!(content, Content::Break | Content::CommentStart(_) | Content::CommentEnd(_)),
        });
        let kind = match self.styles.kind(&properties) {
            Kind::Text if is_empty && properties.has_rule && cell.is_none() => Kind::Rule,
            Kind::Rule if !is_empty => Kind::Text,
            kind => kind,
        };
        if is_empty && cell.is_none() && !matches!(kind, Kind::Rule | Kind::Code(_)) {
            self.skip_paragraph(&properties.end);
            return Ok(());
        }
        self.spend(0)?;
        let role = self.styles.role(properties.style.as_deref());
        let is_callout = matches!(role, Some(Role::Callout | Role::CalloutTitle));
        let mut paragraph = Paragraph {
            quotes: u8::from(is_callout || role == Some(Role::Quote)),
            callout: is_callout.then(|| "note".into()),
            item: if cell.is_some() { None } else { self.item(&properties, &kind, role) },
            cell: cell.map(|cell| Cell { align: properties.align, ..cell.clone() }),
            spans: std::mem::take(&mut self.spans),
            bookmarks: std::mem::take(&mut self.bookmarks),
            was: properties.was.map(|was| (was.0, self.styles.kind(&was.1))),
            end: properties.end,
            kind,
            ..Paragraph::default()
        };
        self.carried = 0;
        paragraph.spans.shrink_to_fit();
        tidy(&mut paragraph);
        // Its text boxes have been read already, and come after it.
        self.paragraphs.insert(place, paragraph);
        Ok(())
    }

    /// Passes over an empty paragraph. Its bookmarks and the ends of comments go to the next.
    fn skip_paragraph(&mut self, end: &Tracked) {
        let marks = self.spans.split_off(self.carried.min(self.spans.len()));
        self.spans.extend(marks.into_iter().filter(|span| span.text().is_none() && span.content != Content::Break));
        self.carried = self.spans.len();
        // The paragraph before it runs on into the next only if both ends go.
        if let Some(last) = self.paragraphs.last_mut() {
            last.end.inserted.take_if(|_| end.inserted.is_none());
            last.end.deleted.take_if(|_| end.deleted.is_none());
        }
    }

    fn item(&mut self, properties: &ParagraphProperties, kind: &Kind, role: Option<Role>) -> Option<Item> {
        let list = self.styles.inherited(properties, |it| it.list).filter(|list| *list != 0);
        let level = self.styles.inherited(properties, |it| it.level).unwrap_or(0).min(8);
        // A heading's number comes from its style, and is no list.
        let list = list.filter(|_| !matches!(kind, Kind::Heading(_)) || properties.list.is_some() && self.is_ours);
        let continued = match list.map(|list| (list, self.numbering.marker(list, level))) {
            Some((_, Marker::Blank)) => Some(level),
            Some((list, marker)) => {
                let start = if let Marker::Number(start) = marker { Some(start) } else { None };
                let item = Item { list, level: level as u8, start, first: true, tight: true };
                self.items.retain(|open| open.level < item.level);
                self.items.push(item);
                return Some(item);
            }
            None => match (role, properties.indent.map(|indent| indent / LIST_INDENT)) {
                (Some(Role::Continuation | Role::List), depth) => Some(depth.unwrap_or(1).saturating_sub(1)),
                (Some(Role::Code), Some(depth @ 1..)) => Some(depth - 1),
                _ => None,
            },
        };
        self.items.retain(|open| continued.is_some_and(|level| usize::from(open.level) <= level));
        self.items.last().map(|open| Item { first: false, ..*open })
    }
}

/// Turns a box at the start of an item into a task, and takes from code what it has by being code.
fn tidy(paragraph: &mut Paragraph) {
    if matches!(paragraph.kind, Kind::Code(_)) {
        paragraph.spans.iter_mut().for_each(|span| (span.format, span.was) = Default::default());
    }
    let Some(first) = paragraph.spans.iter().position(|span| span.text().is_some()) else { return };
    let text = paragraph.spans[first].text().unwrap_or_default();
    let Some(rest) = text.strip_prefix(['☐', '☒', '☑']).filter(|_| paragraph.item.is_some_and(|it| it.first))
    else {
        return;
    };
    let task = Span { content: Content::Task(!text.starts_with('☐')), ..paragraph.spans[first].clone() };
    let rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty());
    let rest = rest.map(|rest| Span { content: Content::Text(rest.to_owned()), ..task.clone() });
    paragraph.spans.splice(first..=first, [task].into_iter().chain(rest));
}
