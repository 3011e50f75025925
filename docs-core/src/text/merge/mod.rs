//! Three-way merge: by lines, and where both sides changed a line, by sentences.

mod diff3;
mod sentences;

use self::diff3::{MergeHunk, SideDiff, diff3};
use super::diff::by_line::{SegmentPair, Segments};
use super::diff::sequence::{Budget, Sequences};
use crate::strings::{self, converted_to};

const BOM: char = '\u{FEFF}';

/// The result of a merge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Merge {
    /// The text with the changes of both sides.
    Clean(String),
    /// The whole text in order, with at least one clash.
    Conflict(Vec<Part>),
}

/// A part of a text that did not merge cleanly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Text that merged.
    Settled(String),
    /// Whole lines that the two sides changed differently.
    Clash {
        /// As they were.
        base: String,
        /// As our side has them.
        ours: String,
        /// As their side has them.
        theirs: String,
    },
}

/// Both sides' changes to `base`. A change that both made is made once.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Merge {
    if ours == theirs || theirs == base {
        return Merge::Clean(ours.to_owned());
    }
    if ours == base {
        return Merge::Clean(theirs.to_owned());
    }
    // A byte order mark belongs to the file, not to its first line.
    let [had, we_have, they_have] = [base, ours, theirs].map(|text| text.starts_with(BOM));
    let [base, ours, theirs] = [base, ours, theirs].map(|text| text.strip_prefix(BOM).unwrap_or(text));
    let mut merged = match converted_to(base, theirs).or_else(|| converted_to(base, ours)) {
        Some(line_break) => {
            let [base, ours, theirs] = [base, ours, theirs].map(|text| strings::with_breaks(text, line_break));
            by_lines(&base, &ours, &theirs)
        }
        None => by_lines(base, ours, theirs),
    };
    let has_mark = if we_have == had { they_have } else { we_have };
    if has_mark {
        merged.first_texts().into_iter().for_each(|text| text.insert(0, BOM));
    }
    merged
}

impl Merge {
    /// Each text that the result may begin with.
    fn first_texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Clean(text) => vec![text],
            Self::Conflict(parts) => match &mut parts[0] {
                Part::Settled(text) => vec![text],
                Part::Clash { base, ours, theirs } => vec![base, ours, theirs],
            },
        }
    }
}

fn by_lines(base: &str, ours: &str, theirs: &str) -> Merge {
    let [old, ours, theirs] = [base, ours, theirs].map(|text| Segments::lines(text, 0..text.len()));
    let sides = [&ours, &theirs].map(|segments| {
        let (sequences, blocks) =
            SegmentPair { before: &old, after: segments }.compare(|line| line, &mut Budget::default());
        SideDiff { segments, sequences, blocks }
    });
    let mut budget = Budget::default();
    let (mut parts, mut settled) = (Vec::new(), String::new());
    for hunk in diff3(&old, sides) {
        let texts = match hunk {
            MergeHunk::Resolved(text) => {
                append_lines(&mut settled, text);
                continue;
            }
            MergeHunk::Conflict { at, base: was, ours, theirs } => {
                let in_table =
                    was.contains('|') && !was.starts_with('|') && sentences::is_in_table(base, at, &mut budget);
                if let Some(text) = by_sentences([was, ours, theirs], in_table, &mut budget) {
                    append_lines(&mut settled, &text);
                    continue;
                }
                [was, ours, theirs]
            }
            MergeHunk::Ambiguous { base, ours, theirs } => [base, ours, theirs],
        };
        let [base, ours, theirs] = texts.map(str::to_owned);
        parts.extend((!settled.is_empty()).then(|| Part::Settled(std::mem::take(&mut settled))));
        parts.push(Part::Clash { base, ours, theirs });
    }
    if parts.is_empty() {
        return Merge::Clean(settled);
    }
    parts.extend((!settled.is_empty()).then_some(Part::Settled(settled)));
    Merge::Conflict(parts)
}

/// One side may have taken the break off the last line while the other added lines after it.
fn append_lines(text: &mut String, lines: &str) {
    if !lines.is_empty() && !text.is_empty() && !text.ends_with(strings::BREAKS) {
        let crlf =
            memchr::memrchr(b'\n', text.as_bytes()).map_or(lines.contains("\r\n"), |at| text[..at].ends_with('\r'));
        text.push_str(if crlf { "\r\n" } else { "\n" });
    }
    text.push_str(lines);
}

/// Merges lines that both sides changed, wholly or not at all.
fn by_sentences(texts: [&str; 3], in_table: bool, budget: &mut Budget) -> Option<String> {
    let [base, ours, theirs] = texts.map(|text| sentences::split(text, in_table));
    let sides = [&ours, &theirs].map(|(segments, columns)| {
        // Equal cells are told apart by their columns.
        let sequences = Sequences::new(base.0.iter().zip(&base.1), segments.iter().zip(columns));
        let blocks = sequences.compare(&SegmentPair { before: &base.0, after: segments }, budget);
        SideDiff { segments, sequences, blocks }
    });
    let settled = |hunk| if let MergeHunk::Resolved(text) = hunk { Some(text) } else { None };
    diff3(&base.0, sides).into_iter().map(settled).collect()
}
