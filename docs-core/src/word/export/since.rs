//! Who inserted and who deleted what, from one revision on.

use std::ops::Range;

use super::redline::Writers;
use crate::RevisionNumber;
use crate::text::diff;
use crate::word::model::Change;

/// An earlier text, and the writers of all that has changed since.
pub struct Since {
    revision: RevisionNumber,
    first: String,
    last: String,
    /// They tile the last text.
    pieces: Vec<Piece>,
    /// Bytes of the first text.
    deleted: Vec<(Range<usize>, Change)>,
    latest: Change,
}

#[derive(Clone)]
enum Piece {
    /// Bytes of the first text.
    Kept(Range<usize>),
    Inserted(usize, Change),
}

impl Piece {
    fn len(&self) -> usize {
        match self {
            Self::Kept(range) => range.len(),
            Self::Inserted(length, _) => *length,
        }
    }

    fn part(&self, part: Range<usize>) -> Self {
        match self {
            Self::Kept(range) => Self::Kept(range.start + part.start..range.start + part.end),
            Self::Inserted(_, by) => Self::Inserted(part.len(), by.clone()),
        }
    }
}

impl Since {
    /// Starts from the text of `revision`.
    pub fn new(revision: RevisionNumber, text: &str) -> Self {
        let (first, last, pieces) = (text.to_owned(), text.to_owned(), vec![Piece::Kept(0..text.len())]);
        Self { revision, first, last, pieces, deleted: Vec::new(), latest: Change::default() }
    }

    /// Goes on to a later text, all of whose differences are one writer's.
    pub fn advance(&mut self, text: &str, by: Change) {
        let old = std::mem::take(&mut self.pieces);
        let (mut index, mut used, mut at) = (0, 0, 0);
        let mut take_until = |end: usize| {
            let mut taken = Vec::new();
            while let Some(piece) = old.get(index).filter(|_| at < end) {
                let length = (piece.len() - used).min(end - at);
                taken.push(piece.part(used..used + length));
                (at, used) = (at + length, used + length);
                if used == piece.len() {
                    (index, used) = (index + 1, 0);
                }
            }
            taken
        };
        for hunk in diff::words(&self.last, text) {
            self.pieces.extend(take_until(hunk.before.start));
            for piece in take_until(hunk.before.end) {
                if let Piece::Kept(range) = piece {
                    self.deleted.push((range, by.clone()));
                }
            }
            self.pieces.push(Piece::Inserted(hunk.after.len(), by.clone()));
        }
        self.pieces.extend(take_until(self.last.len()));
        text.clone_into(&mut self.last);
        self.latest = by;
    }

    pub(super) fn revision(&self) -> RevisionNumber {
        self.revision
    }

    pub(super) fn first_text(&self) -> &str {
        &self.first
    }

    pub(super) fn writers(&self) -> Writers {
        let (mut own, mut other, mut end) = (Vec::new(), self.deleted.clone(), 0);
        for piece in &self.pieces {
            end += piece.len();
            if let Piece::Inserted(length, by) = piece {
                own.push((end - length..end, by.clone()));
            }
        }
        other.sort_by_key(|(range, _)| range.start);
        // Adding markup can change how words look without deleting a byte.
        if other.is_empty() {
            other.push((0..0, self.latest.clone()));
        }
        Writers { own, other }
    }
}
