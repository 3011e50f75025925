//! What each chat has read of each document. A restart forgets it, and the agent has to read again.

use docs_core::{DocumentId, lock};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

#[derive(Default)]
pub struct Readings(Mutex<HashMap<(String, DocumentId), Reading>>);

#[derive(Default)]
struct Reading {
    /// The last revision that was read whole.
    whole: u32,
    /// A revision that is being read in parts, and how far from its start.
    partly: (u32, usize),
    /// The revision that the file had when pi's `read` last began.
    opened: u32,
}

impl Readings {
    fn with<T>(&self, chat: &str, id: DocumentId, work: impl FnOnce(&mut Reading) -> T) -> T {
        work(lock(&self.0).entry((chat.to_owned(), id)).or_default())
    }

    /// The last revision that the chat knows whole; 0 for none.
    pub fn whole(&self, chat: &str, id: DocumentId) -> u32 {
        self.with(chat, id, |reading| reading.whole)
    }

    /// The revision that was last given to [`Self::note_opened`].
    pub fn opened(&self, chat: &str, id: DocumentId) -> u32 {
        self.with(chat, id, |reading| reading.opened)
    }

    /// pi's `read` begins, while the file has this revision.
    pub fn note_opened(&self, chat: &str, id: DocumentId, revision: u32) {
        self.with(chat, id, |reading| reading.opened = revision);
    }

    /// The chat has read these bytes of a revision that has `length`.
    pub fn note_part(&self, chat: &str, id: DocumentId, revision: u32, part: Range<usize>, length: usize) {
        self.with(chat, id, |reading| {
            if part.start == 0 || (reading.partly.0 == revision && part.start <= reading.partly.1) {
                reading.partly = (revision, part.end);
                reading.whole = if part.end == length { reading.whole.max(revision) } else { reading.whole };
            }
        });
    }

    /// The chat has read, or itself written, all that changed after `since`.
    pub fn note_since(&self, chat: &str, id: DocumentId, since: u32, current: u32) {
        self.with(chat, id, |reading| reading.whole = if since <= reading.whole { current } else { reading.whole });
    }
}
