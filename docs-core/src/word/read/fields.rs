//! Fields: an instruction that is hidden, and a result that is shown and may be a link.

use std::sync::Arc;

use crate::word::model::Tracked;

/// Fields nested deeper than this are not told apart.
const DEPTH: usize = 32;
const INSTRUCTION_BYTES: usize = 16 * 1024;

#[derive(Default)]
struct Field {
    instruction: String,
    shows_result: bool,
    link: Option<Arc<str>>,
    is_deleted: bool,
}

/// The fields that are open, outermost first. One can reach over many paragraphs.
#[derive(Default)]
pub struct Fields(Vec<Field>);

impl Fields {
    /// Follows a `fldChar` of this type.
    pub fn step(&mut self, kind: &str, tracked: &Tracked) {
        match (kind, self.0.len(), self.0.last_mut()) {
            ("begin", ..DEPTH, _) => self.0.push(Field { is_deleted: tracked.deleted.is_some(), ..Field::default() }),
            ("separate", _, Some(field)) => (field.shows_result, field.link) = (true, link(&field.instruction)),
            ("end", ..) => drop(self.0.pop()),
            _ => {}
        }
    }

    pub fn instruct(&mut self, words: &str) {
        if let Some(field) = self.0.last_mut().filter(|it| it.instruction.len() + words.len() <= INSTRUCTION_BYTES) {
            field.instruction.push_str(words);
        }
    }

    /// A field that never got to its result must not hide the paragraphs after it.
    pub fn end_paragraph(&mut self) {
        self.0.iter_mut().for_each(|field| field.shows_result = true);
    }

    pub fn hide_text(&self) -> bool {
        self.0.iter().any(|field| !field.shows_result)
    }

    /// Where a run in them leads. Words that outlast their field lead nowhere.
    pub fn link(&self, run: &Tracked) -> Option<Arc<str>> {
        self.0.iter().rev().filter(|it| !it.is_deleted || run.deleted.is_some()).find_map(|it| it.link.clone())
    }
}

/// Where a field with this instruction leads.
pub fn link(instruction: &str) -> Option<Arc<str>> {
    let mut words = instruction.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    match words.next()?.to_uppercase().as_str() {
        "HYPERLINK" => {
            let (mut address, mut fragment) = (None, None);
            while let Some(word) = words.next() {
                match word {
                    "\\l" => fragment = words.next(),
                    "\\o" | "\\t" => drop(words.next()),
                    _ if word.len() == 2 && word.starts_with('\\') => {}
                    _ => address = address.or(Some(word)),
                }
            }
            joined(address.map(|address| address.replace("\\\\", "\\")).as_deref(), fragment)
        }
        "REF" => joined(None, words.next().filter(|_| instruction.contains("\\h"))),
        _ => None,
    }
}

/// Word keeps an address and its fragment apart.
pub fn joined(address: Option<&str>, fragment: Option<&str>) -> Option<Arc<str>> {
    match (address.unwrap_or_default(), fragment.unwrap_or_default()) {
        ("", "") => None,
        (address, "") => Some(address.into()),
        (address, fragment) => Some(format!("{address}#{fragment}").into()),
    }
}
