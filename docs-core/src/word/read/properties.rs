//! The properties of runs and paragraphs, wherever they stand: in the text, in a style or in a tracked change.

use super::Result;
use super::xml::{Tag, Xml};
use crate::limits::NAME_UNITS;
use crate::text::offsets::cut;
use crate::word::model::{Align, Change, Format, Tracked};

#[derive(Clone, Default)]
pub struct RunProperties {
    pub style: Option<String>,
    bold: Option<bool>,
    italic: Option<bool>,
    strike: Option<bool>,
    highlight: Option<bool>,
    underline: Option<bool>,
    superscript: Option<bool>,
    subscript: Option<bool>,
    /// Only those of a paragraph's mark have it.
    pub tracked: Tracked,
    pub was: Option<Box<(Change, RunProperties)>>,
}

impl RunProperties {
    pub fn read(xml: &mut Xml, parent: &Tag) -> Result<Self> {
        let mut found = Self::default();
        while let Some(tag) = xml.child(parent)? {
            match tag.name() {
                "rStyle" => found.style = tag.get("val"),
                "b" => found.bold = Some(tag.is_on()),
                "i" => found.italic = Some(tag.is_on()),
                "strike" | "dstrike" => found.strike = Some(tag.is_on() || found.strike == Some(true)),
                "highlight" => found.highlight = Some(tag.is_on()),
                "u" => found.underline = Some(tag.is_on()),
                "vertAlign" => {
                    let value = tag.get("val");
                    found.superscript = Some(value.as_deref() == Some("superscript"));
                    found.subscript = Some(value.as_deref() == Some("subscript"));
                }
                "rPrChange" => {
                    let before = xml.child(&tag)?.map(|before| Self::read(xml, &before)).transpose()?;
                    found.was = Some(Box::new((change(&tag), before.unwrap_or_default())));
                }
                _ => track(&mut found.tracked, &tag),
            }
        }
        Ok(found)
    }

    pub fn apply(&self, format: &mut Format) {
        format.bold = self.bold.unwrap_or(format.bold);
        format.italic = self.italic.unwrap_or(format.italic);
        format.strike = self.strike.unwrap_or(format.strike);
        format.highlight = self.highlight.unwrap_or(format.highlight);
        format.underline = self.underline.unwrap_or(format.underline);
        format.superscript = self.superscript.unwrap_or(format.superscript);
        format.subscript = self.subscript.unwrap_or(format.subscript);
    }
}

#[derive(Clone, Default)]
pub struct ParagraphProperties {
    pub style: Option<String>,
    pub list: Option<usize>,
    pub level: Option<usize>,
    /// From 0. Body text has 9.
    pub outline: Option<usize>,
    /// In twentieths of a point.
    pub indent: Option<usize>,
    pub align: Align,
    pub has_rule: bool,
    pub end: Tracked,
    pub was: Option<Box<(Change, ParagraphProperties)>>,
}

impl ParagraphProperties {
    pub fn read(xml: &mut Xml, parent: &Tag) -> Result<Self> {
        let mut found = Self::default();
        while let Some(tag) = xml.child(parent)? {
            match tag.name() {
                "pStyle" => found.style = tag.get("val"),
                "outlineLvl" => found.outline = tag.number("val"),
                "ind" => found.indent = tag.number("left").or_else(|| tag.number("start")),
                "rPr" => found.end = RunProperties::read(xml, &tag)?.tracked,
                "jc" => {
                    found.align = match tag.get("val").as_deref() {
                        Some("center") => Align::Center,
                        Some("right" | "end") => Align::Right,
                        _ => Align::None,
                    }
                }
                "numPr" | "pBdr" => {
                    while let Some(part) = xml.child(&tag)? {
                        match part.name() {
                            "numId" => found.list = part.number("val"),
                            "ilvl" => found.level = part.number("val"),
                            "bottom" => found.has_rule = part.is_on() && part.get("val").as_deref() != Some("nil"),
                            _ => {}
                        }
                    }
                }
                "pPrChange" => {
                    let before = xml.child(&tag)?.map(|before| Self::read(xml, &before)).transpose()?;
                    found.was = Some(Box::new((change(&tag), before.unwrap_or_default())));
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

/// Notes the tracked change that the element is, if it is one.
pub fn track(tracked: &mut Tracked, tag: &Tag) {
    match tag.name() {
        "ins" | "moveTo" => tracked.inserted = Some(change(tag)),
        "del" | "moveFrom" => tracked.deleted = Some(change(tag)),
        _ => {}
    }
}

pub fn change(tag: &Tag) -> Change {
    let date = tag.get("date").map(|date| cut(&date, NAME_UNITS).into());
    Change { author: name(&tag.get("author").unwrap_or_default()).into(), date }
}

/// A person's name on one short line.
pub fn name(given: &str) -> String {
    crate::strings::one_line(cut(given.trim(), NAME_UNITS))
}
