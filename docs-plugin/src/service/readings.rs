//! What each chat has read of each document. A restart forgets it, and the agent has to read again.

use docs_core::{DocumentId, RevisionNumber, lock};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

#[derive(Default)]
pub struct Readings(Mutex<HashMap<(String, DocumentId), Reading>>);

struct Reading {
    /// The last revision that was read whole.
    whole: RevisionNumber,
    /// A revision that is being read in parts, and how far from its start.
    partly: (RevisionNumber, usize),
    /// The revision that the file had when pi's `read` last began.
    opened: RevisionNumber,
    /// The last revision of which anything was read, and the last that a note has named.
    read: RevisionNumber,
    told: RevisionNumber,
}

impl Readings {
    fn with<T>(&self, chat: &str, id: DocumentId, work: impl FnOnce(&mut Reading) -> T) -> T {
        let none = RevisionNumber::EMPTY;
        work(lock(&self.0).entry((chat.to_owned(), id)).or_insert(Reading {
            whole: none,
            partly: (none, 0),
            opened: none,
            read: none,
            told: none,
        }))
    }

    /// The last revision that the chat knows whole.
    pub fn whole(&self, chat: &str, id: DocumentId) -> RevisionNumber {
        self.with(chat, id, |reading| reading.whole)
    }

    /// The revision that was last given to [`Self::note_opened`].
    pub fn opened(&self, chat: &str, id: DocumentId) -> RevisionNumber {
        self.with(chat, id, |reading| reading.opened)
    }

    /// pi's `read` begins, while the file has this revision.
    pub fn note_opened(&self, chat: &str, id: DocumentId, revision: RevisionNumber) {
        self.with(chat, id, |reading| reading.opened = revision);
    }

    /// The chat has read these bytes of a revision that has `length`.
    pub fn note_part(&self, chat: &str, id: DocumentId, revision: RevisionNumber, part: Range<usize>, length: usize) {
        self.with(chat, id, |reading| {
            reading.read = reading.read.max(revision);
            if part.start == 0 || (reading.partly.0 == revision && part.start <= reading.partly.1) {
                reading.partly = (revision, part.end);
                reading.whole = if part.end == length { reading.whole.max(revision) } else { reading.whole };
            }
        });
    }

    /// The chat has read, or itself written, all that changed after `since`.
    pub fn note_since(&self, chat: &str, id: DocumentId, since: RevisionNumber, current: RevisionNumber) {
        self.with(chat, id, |reading| {
            for known in [&mut reading.whole, &mut reading.read].into_iter().filter(|known| since <= **known) {
                *known = current;
            }
        });
    }

    /// A note has told the chat that others changed the document up to this revision.
    pub fn note_told(&self, chat: &str, id: DocumentId, revision: RevisionNumber) {
        self.with(chat, id, |reading| reading.told = revision);
    }

    /// The documents that the chat has read in, each with the revision it read and the last that it knows of.
    pub fn of(&self, chat: &str) -> Vec<(DocumentId, RevisionNumber, RevisionNumber)> {
        let all = lock(&self.0);
        let own = all.iter().filter(|((reader, _), it)| reader == chat && it.read > RevisionNumber::EMPTY);
        own.map(|((_, id), it)| (*id, it.read, it.read.max(it.told))).collect()
    }
}
