//! Keeps an index in memory in step with a store's documents, a slice at a time.

use crate::history::ObjectId;
use crate::{Content, CoreResult, DocumentId, DocumentPath, LockedStore};
use std::collections::HashMap;
use std::sync::Arc;

/// A slice ends after so many bytes of text, which take some milliseconds to index.
const SLICE_BYTES: usize = 256 * 1024;

/// A document whose path or text has changed. Without them, it is no longer there.
pub(crate) type Update = (DocumentId, Option<(DocumentPath, Arc<Content>)>);

#[derive(Default)]
pub(crate) struct Tracker {
    generation: Option<u64>,
    /// The store name and the content of each document that the index has.
    indexed: HashMap<DocumentId, (String, ObjectId)>,
    /// The documents that may differ from that.
    queue: Vec<DocumentId>,
}

impl Tracker {
    /// The next changes, which the caller has to apply. None are left once [`Tracker::is_done`].
    pub async fn next_slice(&mut self, store: &mut LockedStore<'_>) -> CoreResult<Vec<Update>> {
        match self.generation.replace(store.generation()).and_then(|seen| store.changed_since(seen)) {
            Some(changed) => self.queue.extend(changed),
            None => self.queue = self.indexed.keys().copied().chain(store.documents().map(|it| it.id)).collect(),
        }
        let (mut updates, mut bytes, mut rest) = (Vec::new(), 0, self.queue.len());
        while rest > 0 && bytes < SLICE_BYTES {
            rest -= 1;
            let id = self.queue[rest];
            let document = store.document(id).ok().filter(|document| document.file().is_some());
            if document.map(|it| (&it.name, it.blob)) == self.indexed.get(&id).map(|it| (&it.0, it.1)) {
                continue;
            }
            let present = match document.map(|document| document.path()) {
                Some(path) => Some((path, store.content_uncached(id).await?)),
                None => None,
            };
            bytes += present.as_ref().map_or(0, |(_, content)| content.text().len());
            updates.push((id, present));
        }
        // Only now, so that a failed read leaves the whole slice for the next time.
        self.queue.truncate(rest);
        for (id, present) in &updates {
            match store.document(*id).ok().filter(|_| present.is_some()) {
                Some(document) => self.indexed.insert(*id, (document.name.clone(), document.blob)),
                None => self.indexed.remove(id),
            };
        }
        Ok(updates)
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }
}
