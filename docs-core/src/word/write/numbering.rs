//! Bullets and numbers.

use std::collections::HashMap;

use crate::word::model::Item;

/// The indent of each level, in twentieths of a point.
pub const INDENT: usize = 720;
pub const HANGING: usize = 360;
const BULLETS: usize = 1;

/// All lists of bullets share one numbering. Each numbered list has its own, which starts anew.
#[derive(Default)]
pub struct Numbering {
    ids: HashMap<usize, usize>,
    /// The level and the first number of each numbered list.
    starts: Vec<(u8, usize)>,
}

impl Numbering {
    pub fn id(&mut self, item: Item) -> usize {
        let Some(start) = item.start else { return BULLETS };
        *self.ids.entry(item.list).or_insert_with(|| {
            self.starts.push((item.level, start));
            BULLETS + self.starts.len()
        })
    }

    /// The lists that follow are of another text.
    pub fn forget_lists(&mut self) {
        self.ids.clear();
    }

    pub fn xml(&self) -> String {
        let mut xml = String::new();
        for (id, format) in ["bullet", "decimal"].into_iter().enumerate() {
            put!(xml, r#"<w:abstractNum w:abstractNumId="{id}"><w:multiLevelType w:val="multilevel"/>"#);
            for level in 0..9 {
                let text =
                    if id == 0 { ["•", "◦", "▪"][level % 3].to_owned() } else { format!("%{}.", level + 1) };
                put!(xml, r#"<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>"#);
                put!(xml, r#"<w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/>"#);
                put!(xml, r#"<w:pPr><w:ind w:left="{}" w:hanging="{HANGING}"/></w:pPr></w:lvl>"#, INDENT * (level + 1));
            }
            xml.push_str("</w:abstractNum>");
        }
        put!(xml, r#"<w:num w:numId="{BULLETS}"><w:abstractNumId w:val="0"/></w:num>"#);
        for ((level, start), id) in self.starts.iter().zip(BULLETS + 1..) {
            put!(xml, r#"<w:num w:numId="{id}"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="{level}">"#);
            put!(xml, r#"<w:startOverride w:val="{start}"/></w:lvlOverride></w:num>"#);
        }
        xml
    }
}
