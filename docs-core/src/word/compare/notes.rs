//! Which notes of the returned file are which of the exported ones.

use std::collections::{HashMap, HashSet, VecDeque};

use super::Edit;
use super::block::{blocks, similarity};
use crate::word::model::{Content, Document, Paragraph, Span};

/// How many notes that are left over on each side are compared with each other.
const EDITED: usize = 200;

/// The body, and the paragraphs of each note.
pub fn split(document: &Document) -> (&[Paragraph], Vec<&[Paragraph]>) {
    let (body, rest) = document.paragraphs.split_at(document.paragraphs.partition_point(|it| it.note.is_none()));
    let count = document.paragraphs.iter().flat_map(|it| &it.spans).filter_map(|span| match span.content {
        Content::Note(note) => Some(note + 1),
        _ => None,
    });
    let mut notes = vec![&rest[..0]; count.max().unwrap_or(0)];
    for note in rest.chunk_by(|a, b| a.note == b.note) {
        if let Some(place) = note[0].note.and_then(|index| notes.get_mut(index)) {
            *place = note;
        }
    }
    (body, notes)
}

/// For each returned note, the exported one. New ones are numbered on from the last of those.
pub fn renumbered(old: &[&[Paragraph]], new: &[&[Paragraph]]) -> Vec<usize> {
    let words = |note: &&[Paragraph]| {
        let mut words: Vec<_> = blocks(note, &[]).into_iter().flat_map(|block| block.words).collect();
        words.sort_unstable();
        words
    };
    let (old, new): (Vec<_>, Vec<_>) = (old.iter().map(words).collect(), new.iter().map(words).collect());
    let mut free: HashMap<_, VecDeque<_>> = HashMap::new();
    old.iter().enumerate().for_each(|(index, words)| free.entry(words).or_default().push_back(index));
    let mut found: Vec<_> = new.iter().map(|words| free.get_mut(words)?.pop_front()).collect();
    let mut left: Vec<_> = free.into_values().flatten().collect();
    left.sort_unstable();
    let edited: Vec<_> = (0..new.len()).filter(|index| found[*index].is_none()).collect();
    if edited.len() == left.len() {
        edited.into_iter().zip(left).for_each(|(index, twin)| found[index] = Some(twin));
    } else {
        for index in edited.into_iter().take(EDITED) {
            let scored =
                left.iter().take(EDITED).enumerate().map(|(at, twin)| (similarity(&old[*twin], &new[index]), at));
            let best = scored.filter(|it| it.0 > 0.3).max_by(|a, b| a.0.total_cmp(&b.0));
            found[index] = best.map(|(_, at)| left.remove(at));
        }
    }
    let mut next = old.len()..;
    found.into_iter().filter_map(|twin| twin.or_else(|| next.next())).collect()
}

/// The labels, in lower case, of the further references that outlast these edits. Word has those as text, and drops a
/// note with its first reference.
pub fn repeated_labels(text: &str, exported: &Document, edits: &[Edit]) -> HashSet<String> {
    let spans = exported.paragraphs.iter().flat_map(|it| &it.spans);
    let labels =
        spans.filter(|span| span.format.superscript && span.text().is_some()).filter_map(|Span { source, .. }| {
            let label = text.get(source.clone()).filter(|it| it.starts_with("[^"))?;
            let removes =
                |it: &Edit| it.range.start < source.end && source.start < it.range.end && !it.text.contains(label);
            (!edits.iter().any(removes)).then(|| label.to_lowercase())
        });
    labels.collect()
}

/// Adds numbers that the text does not use as labels, until there are `count` labels.
pub fn add_labels(labels: &mut Vec<String>, count: usize, text: &str) {
    let used: HashSet<_> = text.split("[^").filter_map(|rest| rest.split(']').next()?.parse::<usize>().ok()).collect();
    let free = (1..).filter(|number| !used.contains(number)).map(|number| format!("[^{number}]"));
    labels.extend(free.take(count.saturating_sub(labels.len())));
}
