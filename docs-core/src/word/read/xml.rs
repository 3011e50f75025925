//! Walking XML without building a tree. Names are compared without their prefix, so Strict and Transitional read alike.

use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::Result;
use crate::WordError;

/// The readers recurse once per level. Word itself nests tables some twenty deep, at three levels each.
const DEPTH: usize = 256;

const MALFORMED: WordError = WordError::Broken("its XML is not well-formed");
const ENTITIES: WordError = WordError::Broken("its XML declares or uses entities of its own");

#[derive(Clone)]
pub struct Xml<'a> {
    source: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: usize,
}

/// An element whose start has been read.
pub struct Tag<'a> {
    start: BytesStart<'a>,
    /// The root's is 1.
    depth: usize,
    at: usize,
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    pub fn get(&self, name: &str) -> Option<String> {
        // The check for repeated attributes is quadratic.
        let mut attributes = self.start.attributes();
        let mut attributes = attributes.with_checks(false).map_while(|attribute| attribute.ok());
        let found = attributes.find(|it| it.key.local_name().into_inner() == name && !it.key.0.starts_with("xmlns"))?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }

    /// Whether a switch such as `<w:b/>` is on.
    pub fn is_on(&self) -> bool {
        !matches!(self.get("val").as_deref(), Some("0" | "false" | "off" | "none"))
    }
}

enum Step<'a> {
    Start(Tag<'a>),
    Other(Event<'a>),
}

impl<'a> Xml<'a> {
    /// With its root element.
    pub fn open(source: &'a str) -> Result<(Self, Tag<'a>)> {
        let mut xml = Self { source, reader: Reader::from_str(source), depth: 0 };
        loop {
            if let Step::Start(root) = xml.step()? {
                return Ok((xml, root));
            }
        }
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn step(&mut self) -> Result<Step<'a>> {
        let (at, depth) = (self.position(), self.depth + 1);
        match self.reader.read_event().map_err(|_| MALFORMED)? {
            Event::Start(_) if depth > DEPTH => Err(WordError::Broken("its XML is nested too deeply")),
            Event::Start(start) => {
                self.depth = depth;
                Ok(Step::Start(Tag { start, depth, at }))
            }
            Event::Empty(start) => Ok(Step::Start(Tag { start, depth, at })),
            Event::DocType(_) => Err(ENTITIES),
            Event::Eof => Err(WordError::Broken("its XML is cut off")),
            event => {
                self.depth = self.depth.saturating_sub(usize::from(matches!(event, Event::End(_))));
                Ok(Step::Other(event))
            }
        }
    }

    /// The next element anywhere in `parent`.
    pub fn descendant(&mut self, parent: &Tag) -> Result<Option<Tag<'a>>> {
        while self.depth >= parent.depth {
            if let Step::Start(tag) = self.step()? {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    /// The next element directly in `parent`. What was left unread of the one before is skipped.
    pub fn child(&mut self, parent: &Tag) -> Result<Option<Tag<'a>>> {
        loop {
            match self.descendant(parent)? {
                Some(tag) if tag.depth > parent.depth + 1 => {}
                found => return Ok(found),
            }
        }
    }

    /// All the text in an element.
    pub fn text(&mut self, tag: &Tag) -> Result<String> {
        let mut text = String::new();
        while self.depth >= tag.depth {
            match self.step()? {
                Step::Other(Event::Text(part)) if text.len() + part.len() > super::TEXT_BYTES => {
                    return Err(WordError::TooLong);
                }
                Step::Other(Event::Text(part)) => text.push_str(&part),
                Step::Other(Event::CData(part)) => text.push_str(&part),
                Step::Other(Event::GeneralRef(name)) => match name.resolve_char_ref().map_err(|_| MALFORMED)? {
                    Some(character) => text.push(character),
                    None => text.push_str(resolve_xml_entity(&name).ok_or(ENTITIES)?),
                },
                _ => {}
            }
        }
        Ok(text)
    }

    /// The source of an element that has been read to its end.
    pub fn source_of(&self, tag: &Tag) -> &'a str {
        self.source.get(tag.at..self.position()).unwrap_or_default()
    }
}
