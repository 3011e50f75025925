//! A formula's XML as a tree, be it MathML or OMML.

use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

/// Both converters recurse once per level.
const DEPTH: usize = 120;

/// Names have no prefix.
#[derive(Clone, Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// The text that is directly in it.
    pub text: String,
}

impl Element {
    /// Nothing if it is malformed. What lies too deep is flattened into its ancestor at the limit.
    pub fn parse(xml: &str) -> Option<Self> {
        let (mut reader, mut open, mut too_deep) = (Reader::from_str(xml), vec![Self::default()], 0);
        loop {
            let (event, is_full) = (reader.read_event().ok()?, open.len() > DEPTH);
            let innermost = open.last_mut()?;
            match event {
                Event::Start(_) if is_full => too_deep += 1,
                Event::End(_) if too_deep > 0 => too_deep -= 1,
                Event::Start(tag) => open.push(Self::of(&tag)),
                Event::Empty(tag) => innermost.children.push(Self::of(&tag)),
                Event::End(_) => {
                    let closed = open.pop()?;
                    open.last_mut()?.children.push(closed);
                }
                Event::Text(text) => innermost.text.push_str(&text),
                Event::GeneralRef(name) => match name.resolve_char_ref().ok()? {
                    Some(character) => innermost.text.push(character),
                    None => innermost.text.push_str(resolve_xml_entity(&name)?),
                },
                Event::Eof => return open.swap_remove(0).children.pop(),
                _ => {}
            }
        }
    }

    fn of(tag: &BytesStart) -> Self {
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok).filter_map(|attribute| {
            Some((attribute.key.local_name().into_inner().to_owned(), unescape(&attribute.value).ok()?.into_owned()))
        });
        Self { name: tag.local_name().into_inner().to_owned(), attributes: attributes.collect(), ..Self::default() }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Its own text, then that of its descendants.
    pub fn words(&self) -> String {
        self.children.iter().fold(self.text.clone(), |words, child| words + &child.words())
    }
}
