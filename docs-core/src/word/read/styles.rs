//! What a style means for Markdown. Styles go by their names, since their ids differ by program and language.

use std::collections::HashMap;

use super::Result;
use super::properties::{ParagraphProperties, RunProperties};
use super::xml::Xml;
use crate::word::model::{Format, Kind};

/// How many styles are followed through `basedOn`, which can go in a circle.
const ANCESTORS: usize = 12;

#[derive(Default)]
struct Style {
    role: Option<Role>,
    based_on: Option<String>,
    paragraph: ParagraphProperties,
    run: RunProperties,
}

/// What a style's name says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    Heading(u8),
    Title,
    Subtitle,
    Code,
    Quote,
    Callout,
    CalloutTitle,
    Rule,
    /// A further paragraph of an item.
    Continuation,
    /// What a list's paragraphs have, with or without a number.
    List,
    MissingPicture,
    Link,
    /// Its look is no formatting of the writer's.
    Decoration,
}

impl Role {
    fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(' ', "");
        if let Some(level) = name.strip_prefix("heading").and_then(|level| level.parse::<u8>().ok()) {
            return Some(Self::Heading(level.clamp(1, 6)));
        }
        Some(match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "title" => Self::Title,
            "subtitle" => Self::Subtitle,
            "sourcecode" | "htmlpreformatted" | "preformattedtext" | "code" | "codeblock" | "macro" => Self::Code,
            "verbatimchar" | "htmlcode" | "htmltypewriter" | "htmlkeyboard" | "sourcetext" | "codechar" => Self::Code,
            "quote" | "intensequote" | "blocktext" | "quotations" | "blockquotation" => Self::Quote,
            "callout" => Self::Callout,
            "callouttitle" => Self::CalloutTitle,
            "horizontalrule" | "horizontalline" => Self::Rule,
            "listcontinue" => Self::Continuation,
            "listparagraph" => Self::List,
            "missingpicture" => Self::MissingPicture,
            "tocheading" | "contentsheading" => Self::Text,
            "hyperlink" | "internetlink" | "followedhyperlink" => Self::Link,
            _ if name.starts_with("heading") && name.ends_with("char") => Self::Decoration,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Styles(HashMap<String, Style>);

impl Styles {
    pub fn read(source: &str) -> Result<Self> {
        let (mut xml, root) = Xml::open(source)?;
        let mut styles = HashMap::new();
        while let Some(parent) = xml.child(&root)? {
            let Some(id) = parent.get("styleId") else { continue };
            let mut style = Style::default();
            while let Some(tag) = xml.child(&parent)? {
                match tag.name() {
                    "name" => style.role = tag.get("val").as_deref().and_then(Role::of),
                    "basedOn" => style.based_on = tag.get("val"),
                    "pPr" => style.paragraph = ParagraphProperties::read(&mut xml, &tag)?,
                    "rPr" => style.run = RunProperties::read(&mut xml, &tag)?,
                    _ => {}
                }
            }
            styles.insert(id, style);
            if styles.len() > super::DEFINITIONS {
                return Err(crate::WordError::TooLong);
            }
        }
        Ok(Self(styles))
    }

    /// A style and those that it is based on, nearest first.
    fn chain<'a>(&'a self, id: Option<&str>) -> impl Iterator<Item = &'a Style> + use<'a> {
        let first = id.and_then(|id| self.0.get(id));
        std::iter::successors(first, |style| self.0.get(style.based_on.as_ref()?)).take(ANCESTORS)
    }

    /// A style that the file uses without defining it is taken at its id.
    pub fn role(&self, id: Option<&str>) -> Option<Role> {
        let undefined = || Role::of(id.filter(|id| !self.0.contains_key(*id))?);
        self.chain(id).find_map(|style| style.role).or_else(undefined)
    }

    /// A paragraph's own value, or else its style's.
    pub fn inherited(
        &self,
        own: &ParagraphProperties,
        get: fn(&ParagraphProperties) -> Option<usize>,
    ) -> Option<usize> {
        get(own).or_else(|| self.chain(own.style.as_deref()).find_map(|style| get(&style.paragraph)))
    }

    pub fn kind(&self, paragraph: &ParagraphProperties) -> Kind {
        match self.role(paragraph.style.as_deref()) {
            Some(Role::Heading(level)) => Kind::Heading(level),
            Some(Role::Title) => Kind::Title,
            Some(Role::Subtitle) => Kind::Subtitle,
            Some(Role::Code) => Kind::Code(String::new()),
            Some(Role::CalloutTitle) => Kind::CalloutTitle,
            Some(Role::Rule) => Kind::Rule,
            Some(_) => Kind::Text,
            None => match self.inherited(paragraph, |it| it.outline) {
                Some(level @ 0..9) => Kind::Heading((level as u8 + 1).min(6)),
                _ => Kind::Text,
            },
        }
    }

    /// What a run has from its character style and from itself.
    pub fn format(&self, run: &RunProperties) -> Format {
        let role = self.role(run.style.as_deref());
        let mut format = Format { code: role == Some(Role::Code), ..Format::default() };
        if role.is_none() {
            let chain: Vec<_> = self.chain(run.style.as_deref()).collect();
            chain.iter().rev().for_each(|style| style.run.apply(&mut format));
        }
        run.apply(&mut format);
        format
    }
}
