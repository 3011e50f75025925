//! What a returned Word file says that the exported Markdown does not, as edits of that Markdown.
//!
//! Both are read into the model. Their blocks are paired, and the words of each pair compared, with all tracked
//! changes accepted. So an edit is found whether it was tracked or not: the tracking only says who made it.

mod addresses;
mod align;
mod atoms;
mod block;
mod gaps;
mod inline;
mod layout;
mod libreoffice;
mod lines;
mod marks;
mod notes;
mod paired;
mod style;
mod words;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

pub(super) use self::block::common;
use self::block::{Block, blocks};
use self::gaps::Gap;
pub(super) use self::gaps::is_one_person;
pub(super) use self::inline::narrowed;
use self::layout::Layout;
pub(super) use self::lines::{
    below, end as line_end, is_empty as is_empty_line, space_above, space_below, start as line_start,
};
use self::style::Style;
use super::from_markdown;
use super::model::{Change, Content, Document, Kind, Paragraph, Span};
use crate::text::diff::sequence::Budget;
use crate::{ThreadError, limits};

/// The names that an export gives its own tracked changes, unless it knows better ones.
pub const OUR_WRITERS: [&str; 3] = ["Agent", "Author", "Outside"];
/// Past this many edits, they cannot fit into a document's threads even once neighbours are joined.
const EDITS: usize = 4 * limits::THREADS;

/// A change of the exported text.
#[derive(Clone, Debug)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    /// Nobody, if it was not tracked.
    pub by: Option<Change>,
    pub anchor: Anchor,
}

/// What an edit is placed by in a text that has changed since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its own words, or those beside it within these bytes.
    Words(Range<usize>),
    /// Its whole lines.
    Lines,
    /// The block that ends at it.
    After,
    /// The block that starts at it.
    Before,
    /// Markdown cannot hold it there. Its text is only for the person to read.
    Nowhere,
}

pub struct Differences {
    /// In the order of the text.
    pub edits: Vec<Edit>,
    /// The bytes that each comment of the file is on. They may hold no words.
    pub comments: Vec<Range<usize>>,
}

pub fn compare(text: &str, returned: &Document) -> Result<Differences, ThreadError> {
    let exported = from_markdown::read(text);
    let restored = returned.from_libreoffice.then(|| libreoffice::restored(&exported, returned));
    let mut restored = restored.map_or(Cow::Borrowed(returned), Cow::Owned);
    addresses::restore(&exported, &mut restored);
    let returned = &*restored;
    let ((old_body, old_notes), (new_body, new_notes)) = (notes::split(&exported), notes::split(returned));
    let numbers = notes::renumbered(&old_notes, &new_notes);
    let mut style = Style::of(text, &exported, returned);
    notes::add_labels(&mut style.labels, numbers.iter().max().map_or(0, |last| last + 1), text);
    let old = exported_blocks(old_body);
    let sources = old.iter().filter(|it| it.head().source.start >= style.body).map(|it| (it.formatted_key, it.head()));
    let layout = Layout { style: &style, sources: sources.collect(), notes: &numbers };
    let comments = vec![(None, None); returned.comments.len()];
    let has_own_changes = returned.origin.as_ref().is_some_and(|it| it.since.is_some() || !it.suggestions.is_empty());
    let exported_view = if has_own_changes { atoms::View::Accepted } else { atoms::View::Rejected };
    let mut comparison =
        Comparison { layout: &layout, exported_view, edits: Vec::new(), comments, budget: Budget::default() };
    comparison.story(&old, old_body, new_body, None);

    let mut twins = vec![&new_body[..0]; style.labels.len().max(old_notes.len())];
    let mut deleters = HashMap::new();
    for span in new_body.iter().flat_map(|it| &it.spans) {
        match (&span.content, &span.tracked.deleted) {
            (Content::Note(note), None) => twins[numbers[*note]] = new_notes[*note],
            (Content::Note(note), Some(by)) => drop(deleters.insert(numbers[*note], by)),
            _ => {}
        }
    }
    let still_used = notes::repeated_labels(text, &exported, &comparison.edits);
    for (note, new) in twins.into_iter().enumerate() {
        if new.is_empty() && still_used.contains(&style.note_label(note).to_lowercase()) {
            continue;
        }
        let (old, first) = (old_notes.get(note).copied().unwrap_or_default(), comparison.edits.len());
        comparison.story(&exported_blocks(old), old, new, Some(&style.note_label(note)));
        let by = people(deleters.get(&note).copied());
        comparison.edits[first..].iter_mut().for_each(|edit| edit.by = edit.by.take().or(by.clone()));
    }
    if comparison.is_full() {
        return Err(ThreadError::TooMany);
    }
    let Comparison { mut edits, comments, .. } = comparison;
    edits.retain(|edit| edit.anchor == Anchor::Nowhere || text[edit.range.clone()] != edit.text);
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let range = |(start, end): (Option<usize>, Option<usize>)| {
        let start = start.or(end).unwrap_or(style.body);
        start..end.unwrap_or(start).max(start)
    };
    Ok(Differences { edits, comments: comments.into_iter().map(range).collect() })
}

/// The pairs of neighbouring words in a document with their formats, sorted. Of its tracked changes, none is made.
pub fn profile(document: &Document) -> Vec<u64> {
    let mut profile = Vec::new();
    for paragraph in document.paragraphs.chunks(1) {
        let atoms = atoms::atoms(paragraph, "", &[]);
        let shown = atoms::shown(&atoms, atoms::View::Rejected, &paragraph[0].kind);
        let mut last = if let Kind::Heading(level) = paragraph[0].kind { level.into() } else { 0 };
        for (at, word) in atoms::tokens(&atoms, &shown) {
            let word = word ^ u64::from(atoms[shown[at.start]].look.flags);
            profile.push(atoms::mix(std::mem::replace(&mut last, word), word));
        }
    }
    profile.sort_unstable();
    profile
}

/// Word shows nothing of an empty heading or item, so they are neither kept nor deleted.
fn exported_blocks(paragraphs: &[Paragraph]) -> Vec<Block<'_>> {
    blocks(paragraphs, &[]).into_iter().filter(|block| !block.is_deleted).collect()
}

/// Who made these changes: the first one's date, with all their names.
pub fn people<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Option<Change> {
    let mut found: Vec<&Change> = Vec::new();
    for change in changes {
        if found.len() < 4 && found.iter().all(|other| other.author != change.author) {
            found.push(change);
        }
    }
    let is_ours = |change: &&Change| OUR_WRITERS.contains(&&*change.author);
    if !found.iter().all(is_ours) {
        found.retain(|change| !is_ours(change));
    }
    let names: Vec<_> = found.iter().map(|change| &*change.author).collect();
    Some(Change { author: names.join(", ").into(), date: found.first()?.date.clone() })
}

struct Comparison<'a, 'b> {
    layout: &'b Layout<'a, 'b>,
    /// The view of the returned file that is nearer to the exported text.
    exported_view: atoms::View,
    edits: Vec<Edit>,
    /// Where each comment starts and ends.
    comments: Vec<(Option<usize>, Option<usize>)>,
    budget: Budget,
}

impl<'a> Comparison<'a, '_> {
    /// Compares the body, or the note with this label. `old` are the blocks of `was`.
    fn story(&mut self, old: &[Block<'a>], was: &'a [Paragraph], is: &'a [Paragraph], label: Option<&str>) {
        let (text, new) = (self.layout.style.text, blocks(is, self.layout.notes));
        let can_join = |upper: usize| {
            let (upper, lower) = (old[upper].head(), old[upper + 1].head());
            [upper, lower].iter().all(|it| it.kind == Kind::Text && it.cell.is_none())
                && upper.source.start >= self.layout.style.body
                && lines::is_alone(text, upper)
                && lines::space_below(text, lines::end(text, upper.block.end)).end
                    == lines::start(text, lower.block.start)
        };
        let pairs = align::align(old, &new, self.exported_view, can_join, &mut self.budget);
        let paragraphs = |all: &'a [Paragraph], blocks: &[Block]| {
            let (first, last) = (&blocks[0], &blocks[blocks.len() - 1]);
            let index = |block: &Block| all.element_offset(block.head()).unwrap_or(0);
            &all[index(first)..index(last) + last.paragraphs.len()]
        };
        let mut deleters = HashMap::new();
        for gap in align::gaps(&pairs, old.len(), new.len()).filter(|gap| !gap.after.is_empty()) {
            let edge = old[..gap.before.start]
                .last()
                .map_or(self.layout.style.body, |it| it.paragraphs[it.paragraphs.len() - 1].source.end);
            let gone = old[gap.before.clone()].first().zip(old[gap.before.clone()].last());
            let at = gone.map_or(edge..edge, |(first, last)| first.head().source.start..last.head().source.end);
            self.place_comments(paragraphs(is, &new[gap.after.clone()]), at);
            let by = new[gap.after].iter().filter(|block| block.is_deleted).find_map(Block::change);
            deleters.extend(gap.before.map(|index| (index, by)));
        }
        for pair in &pairs {
            let sides = (paragraphs(was, &old[pair.before.clone()]), paragraphs(is, &new[pair.after.clone()]));
            self.paired((old, sides.0), (&new, sides.1), pair);
        }
        let (gone, kept): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|pair| new[pair.after.start].is_deleted);
        deleters.extend(gone.iter().map(|pair| (pair.before.start, new[pair.after.start].change())));
        for gap in align::gaps(&kept, old.len(), new.len()) {
            let deleted: Vec<_> =
                gap.before.clone().map(|at| (&old[at], deleters.get(&at).copied().flatten())).collect();
            let inserted: Vec<_> = new[gap.after].iter().filter(|block| !block.is_deleted).collect();
            if !(self.is_full() || (deleted.is_empty() && inserted.is_empty())) {
                self.gap(&Gap {
                    above: &old[..gap.before.start],
                    below: &old[gap.before.end..],
                    deleted,
                    inserted,
                    label,
                });
            }
        }
    }

    fn is_full(&self) -> bool {
        self.edits.len() > EDITS
    }

    /// Puts the comments that start or end in these paragraphs on all of `at`.
    fn place_comments(&mut self, paragraphs: &[Paragraph], at: Range<usize>) {
        for span in paragraphs.iter().flat_map(|it| &it.spans) {
            match span.content {
                Content::CommentStart(comment) => self.comments[comment].0 = Some(at.start),
                Content::CommentEnd(comment) => self.comments[comment].1 = Some(at.end),
                _ => {}
            }
        }
    }

    /// Reports returned paragraphs whose words have no place in the Markdown.
    fn unwritable(&mut self, paragraphs: &[Paragraph], range: Range<usize>) {
        let spans = || paragraphs.iter().flat_map(|it| &it.spans).filter(|span| span.tracked.deleted.is_none());
        let words: String = spans().filter_map(Span::text).collect();
        let text = match paragraphs[0].kind {
            Kind::Heading(level) => format!("{} {words}", "#".repeat(level.into())),
            _ if words.trim().is_empty() => return,
            _ => words,
        };
        self.edits.push(Edit {
            range,
            text,
            by: people(spans().filter_map(|it| it.tracked.inserted.as_ref())),
            anchor: Anchor::Nowhere,
        });
    }

    /// A new picture has no file in the folder, so the person is told of it.
    fn report_picture(&mut self, span: &Span, range: Range<usize>) {
        if let Content::Picture(picture) = &span.content
            && span.tracked.deleted.is_none()
            && self.layout.style.picture(picture).is_none()
        {
            let text = format!("A picture, which is only in the Word file. {}", picture.alt);
            self.edits.push(Edit { range, text, by: people(&span.tracked.inserted), anchor: Anchor::Nowhere });
        }
    }
}
