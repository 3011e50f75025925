//! Three-way merge: by lines, and where both sides changed a line, by sentences.

mod diff3;
mod parts;
mod reformatted;
mod sentences;
mod words;

use self::diff3::{MergeHunk, SideDiff, diff3};
use self::parts::Parts;
use super::diff::by_line::{SegmentPair, Segments};
use super::diff::sequence::{Budget, Sequences};
use crate::strings::{self, converted_to};

const BOM: &str = "\u{FEFF}";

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
    /// Text that the two sides changed differently: whole lines, unless a finer [`Unit`] was asked for.
    Clash {
        /// As they were.
        base: String,
        /// As our side has them.
        ours: String,
        /// As their side has them.
        theirs: String,
    },
}

/// How finely a merge looks at lines that both sides changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// They merge if no sentence was changed by both. Otherwise the whole lines are the clash.
    Line,
    /// The same lines merge, but a clash is only the sentences that both changed: for a person to decide.
    Sentence,
    /// They also merge if no word was changed by both: for undoing a revision.
    Word,
}

/// Both sides' changes to `base`. A change that both made is made once.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Merge {
    merge_by(Unit::Line, base, ours, theirs)
}

/// Like [`merge`], with a choice of how finely to look.
pub fn merge_by(unit: Unit, base: &str, ours: &str, theirs: &str) -> Merge {
    if ours == theirs || theirs == base {
        return Merge::Clean(ours.to_owned());
    }
    if ours == base {
        return Merge::Clean(theirs.to_owned());
    }
    // A byte order mark belongs to the file, not to its first line.
    let [had, we_have, they_have] = [base, ours, theirs].map(|text| text.starts_with(BOM));
    let [base, ours, theirs] = [base, ours, theirs].map(|text| text.strip_prefix(BOM).unwrap_or(text));
    let parts = match converted_to(base, theirs).or_else(|| converted_to(base, ours)) {
        Some(line_break) => {
            let [base, ours, theirs] = [base, ours, theirs].map(|text| strings::with_breaks(text, line_break));
            past_formatting(unit, &base, &ours, &theirs)
        }
        None => past_formatting(unit, base, ours, theirs),
    };
    let has_mark = if we_have == had { they_have } else { we_have };
    parts.finish(if has_mark { BOM } else { "" })
}

/// Merges by lines. Where that clashes only with one side's formatting, the words win.
fn past_formatting(unit: Unit, base: &str, ours: &str, theirs: &str) -> Parts {
    let mut parts = by_lines(unit, base, ours, theirs);
    let merge = |[ours, theirs]: [&str; 2]| match by_lines(unit, base, ours, theirs).finish("") {
        Merge::Clean(text) => Some(text),
        Merge::Conflict(_) => None,
    };
    if parts.has_clash()
        && let Some(text) = reformatted::merge(base, [ours, theirs], merge)
    {
        parts = Parts::default();
        parts.settle(&text);
    }
    parts
}

fn by_lines(unit: Unit, base: &str, ours: &str, theirs: &str) -> Parts {
    let [old, our_lines, their_lines] = [base, ours, theirs].map(|text| Segments::lines(text, 0..text.len()));
    let sides = [&our_lines, &their_lines].map(|segments| {
        let (sequences, blocks) =
            SegmentPair { before: &old, after: segments }.compare(|line| line, &mut Budget::default());
        SideDiff { segments, sequences, blocks }
    });
    let mut budget = Budget::default();
    let mut parts = Parts::default();
    let hunks = diff3(&old, sides);
    let is_ambiguous = hunks.iter().any(|hunk| matches!(hunk, MergeHunk::Ambiguous(_)));
    for hunk in hunks {
        match hunk {
            MergeHunk::Resolved(text) => {
                parts.end_line(text);
                parts.settle(text);
            }
            MergeHunk::Ambiguous(texts) => {
                parts.end_line(&texts.concat());
                parts.clash(texts);
            }
            MergeHunk::Conflict { at, texts } => {
                let was = texts[0];
                let in_table =
                    was.contains('|') && !was.starts_with('|') && sentences::is_in_table(base, at, &mut budget);
                parts.end_line(&texts.concat());
                merge_lines(unit, texts, in_table, &mut budget, &mut parts);
            }
        }
    }
    // The whole texts are compared, because rewrapping moves words from one line to the next.
    if unit == Unit::Word
        && parts.has_clash()
        && !is_ambiguous
        && let Some(text) = words::merge(base, ours, theirs)
    {
        parts = Parts::default();
        parts.settle(&text);
    }
    parts
}

/// Adds lines that both sides changed.
fn merge_lines(unit: Unit, texts: [&str; 3], in_table: bool, budget: &mut Budget, parts: &mut Parts) {
    let hunks = by_sentences(texts, in_table, budget);
    if let Some(text) = hunks.iter().map(MergeHunk::resolved).collect::<Option<String>>() {
        return parts.settle(&text);
    }
    match unit {
        Unit::Line | Unit::Word => parts.clash(texts),
        Unit::Sentence if hunks.iter().filter_map(MergeHunk::resolved).any(strings::has_letters) => {
            for hunk in hunks {
                match hunk {
                    MergeHunk::Resolved(text) => parts.settle(text),
                    MergeHunk::Ambiguous(texts) => parts.clash(texts),
                    MergeHunk::Conflict { texts, .. } => {
                        parts.clash_in_line(texts, |text| sentences::split(text, in_table).0)
                    }
                }
            }
        }
        // With no other sentence in them the lines stay whole, so that taking both gives two items or paragraphs.
        Unit::Sentence => parts.clash_around_common(texts, |text| Segments::lines(text, 0..text.len())),
    }
}

fn by_sentences<'a>(texts: [&'a str; 3], in_table: bool, budget: &mut Budget) -> Vec<MergeHunk<'a>> {
    let [base, ours, theirs] = texts.map(|text| sentences::split(text, in_table));
    let sides = [&ours, &theirs].map(|(segments, columns)| {
        // Equal cells are told apart by their columns.
        let sequences = Sequences::new(base.0.iter().zip(&base.1), segments.iter().zip(columns));
        let blocks = sequences.compare(&SegmentPair { before: &base.0, after: segments }, budget);
        SideDiff { segments, sequences, blocks }
    });
    diff3(&base.0, sides)
}
