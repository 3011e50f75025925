//! Whether a list's level has bullets or numbers, and where it starts.

use std::collections::HashMap;

use super::Result;
use super::xml::{Tag, Xml};

/// What stands before the items of one level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Bullet,
    /// With the first one.
    Number(usize),
    /// Nothing to be seen, which is how some programs write an item's further paragraphs.
    Blank,
}

#[derive(Default)]
struct Definition {
    levels: HashMap<usize, Marker>,
    /// The numbering style that it defines.
    defines: Option<String>,
    /// The numbering style that has its levels.
    uses: Option<String>,
}

#[derive(Default)]
pub struct Numbering {
    definitions: HashMap<usize, Definition>,
    /// Each list's definition.
    lists: HashMap<usize, usize>,
    /// By list and level.
    overrides: HashMap<(usize, usize), Marker>,
    starts: HashMap<(usize, usize), usize>,
    by_style: HashMap<String, usize>,
}

impl Numbering {
    pub fn read(source: &str) -> Result<Self> {
        let (mut xml, root) = Xml::open(source)?;
        let mut found = Self::default();
        while let Some(parent) = xml.child(&root)? {
            if let Some(id) = parent.number("abstractNumId") {
                let definition = definition(&mut xml, &parent)?;
                found.by_style.extend(definition.defines.clone().map(|style| (style, id)));
                found.definitions.insert(id, definition);
            } else if let Some(list) = parent.number("numId") {
                let mut level = 0;
                while let Some(tag) = xml.descendant(&parent)? {
                    match tag.name() {
                        "abstractNumId" => found.lists.extend(tag.number("val").map(|id| (list, id))),
                        "lvlOverride" => level = tag.number("ilvl").unwrap_or(0),
                        "startOverride" => found.starts.extend(tag.number("val").map(|start| ((list, level), start))),
                        "lvl" => drop(found.overrides.insert((list, level), marker(&mut xml, &tag)?)),
                        _ => {}
                    }
                }
            }
        }
        Ok(found)
    }

    pub fn marker(&self, list: usize, level: usize) -> Marker {
        let defined = || {
            let own = self.definitions.get(self.lists.get(&list)?)?;
            let linked = own.uses.as_ref().and_then(|style| self.definitions.get(self.by_style.get(style)?));
            linked.unwrap_or(own).levels.get(&level)
        };
        match self.overrides.get(&(list, level)).or_else(defined).copied().unwrap_or(Marker::Bullet) {
            Marker::Number(start) => Marker::Number(*self.starts.get(&(list, level)).unwrap_or(&start).min(&999_999)),
            other => other,
        }
    }
}

fn definition(xml: &mut Xml, parent: &Tag) -> Result<Definition> {
    let mut found = Definition::default();
    while let Some(tag) = xml.child(parent)? {
        match tag.name() {
            "styleLink" => found.defines = tag.get("val"),
            "numStyleLink" => found.uses = tag.get("val"),
            "lvl" => drop(found.levels.insert(tag.number("ilvl").unwrap_or(0), marker(xml, &tag)?)),
            _ => {}
        }
    }
    Ok(found)
}

fn marker(xml: &mut Xml, level: &Tag) -> Result<Marker> {
    let (mut start, mut format, mut text) = (None, None, None);
    while let Some(tag) = xml.descendant(level)? {
        match tag.name() {
            "start" => start = tag.number("val"),
            "numFmt" => format = tag.get("val"),
            "lvlText" => text = tag.get("val"),
            _ => {}
        }
    }
    Ok(match format.as_deref() {
        Some("none") => Marker::Blank,
        Some("bullet") if text.as_deref() == Some(" ") => Marker::Blank,
        Some("bullet") => Marker::Bullet,
        _ => Marker::Number(start.unwrap_or(1)),
    })
}
