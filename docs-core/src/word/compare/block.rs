//! What is compared as one: a paragraph, or a table's row.

use super::atoms::{self, Atom, Value, View, mix};
use crate::hash;
use crate::word::model::{Cell, Change, Kind, Paragraph};

pub struct Block<'a> {
    /// More than one in a row, or where the ends between them are deleted.
    pub paragraphs: &'a [Paragraph],
    /// Of its words once all changes are accepted.
    pub key: u64,
    /// Of those words with their formats.
    pub formatted_key: u64,
    /// Of its words before any tracked change, if it had any words then.
    pub original_key: Option<u64>,
    /// The hashes of the words that it has or had, sorted.
    pub words: Vec<u64>,
    /// Nothing is left of it.
    pub is_deleted: bool,
}

impl<'a> Block<'a> {
    fn new(paragraphs: &'a [Paragraph], notes: &[usize]) -> Self {
        let head = &paragraphs[0];
        let start = u64::from(head.cell.is_some()) + 2 * u64::from(head.kind == Kind::Rule);
        let (mut key, mut formatted_key, mut original_key, mut words) = (start, start, start, Vec::new());
        let (mut has_words, mut had_words) = (false, false);
        for (column, cell) in cells(paragraphs).enumerate() {
            let atoms = atoms::atoms(cell, "", notes);
            let accepted = atoms::shown(&atoms, View::Accepted, &head.kind);
            let is_tracked = atoms.iter().any(|atom| atom.change().is_some());
            let rejected = is_tracked.then(|| atoms::shown(&atoms, View::Rejected, &head.kind));
            let rejected = rejected.as_ref().unwrap_or(&accepted);
            let add = |key, index: &usize| match atoms[*index].value {
                Value::Char(c) => mix(key, u64::from(c) + ((column as u64) << 32)),
                other => mix(key, hash((column, other))),
            };
            (key, original_key) = (accepted.iter().fold(key, add), rejected.iter().fold(original_key, add));
            let looks = accepted.iter().map(|index| &atoms[*index]).filter(|atom| atom.shows_look());
            formatted_key =
                looks.fold(mix(formatted_key, key), |key, it| mix(key, it.look.link ^ u64::from(it.look.flags)));
            let longer = if accepted.is_empty() { rejected } else { &accepted };
            let is_word = |first: &Atom| first.char().is_none_or(char::is_alphanumeric);
            let tokens = atoms::tokens(&atoms, longer).into_iter();
            words.extend(tokens.filter(|(at, _)| is_word(&atoms[longer[at.start]])).map(|(_, key)| key));
            (has_words, had_words) = (has_words || !accepted.is_empty(), had_words || !rejected.is_empty());
        }
        if head.cell.is_some() || head.kind == Kind::Rule {
            let tracked = head.cell.as_ref().map_or(&head.end, |cell| &cell.tracked);
            (has_words, had_words) = (tracked.deleted.is_none(), tracked.inserted.is_none());
        }
        words.sort_unstable();
        let original_key = had_words.then_some(original_key);
        Self { paragraphs, key, formatted_key, original_key, words, is_deleted: !has_words }
    }

    pub fn head(&self) -> &'a Paragraph {
        &self.paragraphs[0]
    }

    pub fn row(&self) -> Option<&'a Cell> {
        self.head().cell.as_ref()
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a [Paragraph]> + use<'a> {
        cells(self.paragraphs)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.head().kind, Kind::Code(_))
    }

    /// Whether one can be an edited version of the other.
    pub fn is_like(&self, other: &Block) -> bool {
        let class = |block: &Block| (block.row().is_some(), block.head().kind == Kind::Rule);
        class(self) == class(other)
    }

    /// Who inserted or deleted it as a whole, if that is tracked.
    pub fn change(&self) -> Option<&'a Change> {
        let spans = self.paragraphs.iter().flat_map(|it| &it.spans).map(|span| &span.tracked);
        let mut all = spans.chain(self.row().map(|cell| &cell.tracked)).chain([&self.head().end]);
        all.find_map(|it| if self.is_deleted { it.deleted.as_ref() } else { it.inserted.as_ref() })
    }
}

fn cells(paragraphs: &[Paragraph]) -> impl Iterator<Item = &[Paragraph]> {
    let column = |paragraph: &Paragraph| paragraph.cell.as_ref().map(|cell| cell.column);
    paragraphs.chunk_by(move |a, b| column(a) == column(b))
}

/// The blocks of a body or of one note. `notes` renumbers the references in them.
pub fn blocks<'a>(paragraphs: &'a [Paragraph], notes: &[usize]) -> Vec<Block<'a>> {
    let row = |paragraph: &Paragraph| paragraph.cell.as_ref().map(|cell| (cell.table, cell.row));
    let runs_on = |a: &Paragraph, b: &Paragraph| row(a) == row(b) && (a.cell.is_some() || a.end.deleted.is_some());
    let is_kept = |paragraph: &Paragraph| {
        let mut left = paragraph.spans.iter().filter(|span| span.tracked.deleted.is_none());
        paragraph.cell.is_some() || left.any(|it| !it.is_comment_mark())
    };
    let mut blocks = Vec::new();
    for joined in paragraphs.chunk_by(runs_on) {
        // Deleted paragraphs at either end join nothing.
        let start = joined.iter().position(is_kept).unwrap_or(0);
        let end = joined.iter().rposition(is_kept).map_or(0, |last| last + 1);
        let parts = joined[..start].chunks(1).chain([&joined[start..end]]).chain(joined[end..].chunks(1));
        blocks.extend(parts.filter(|part| !part.is_empty()).map(|part| Block::new(part, notes)));
    }
    blocks
}

/// The Dice coefficient of two sorted lists: from 0 for nothing in common to 1.
pub fn similarity(a: &[u64], b: &[u64]) -> f32 {
    2.0 * common(a, b) as f32 / (a.len() + b.len()).max(1) as f32
}

/// How many items two sorted lists share.
pub fn common(a: &[u64], b: &[u64]) -> usize {
    let (mut i, mut j, mut common) = (0, 0, 0);
    while let (Some(x), Some(y)) = (a.get(i), b.get(j)) {
        (i, j, common) = (i + usize::from(x <= y), j + usize::from(y <= x), common + usize::from(x == y));
    }
    common
}
