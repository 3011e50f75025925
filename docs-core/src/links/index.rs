//! The links of all documents, by the name of the file that each leads to.

use super::Address;
use super::resolve::{Paths, key};
use crate::markdown::{self, Link};
use crate::text::search::{self, Match};
use crate::tracker::Tracker;
use crate::{Content, CoreResult, DocumentId, DocumentPath, LockedStore};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use tokio::task::block_in_place;

/// The links of a folder's documents. Its answers hold once [`LinkIndex::advance`] has said so, until the next change.
#[derive(Default)]
pub struct LinkIndex {
    tracker: Tracker,
    /// The paths of the documents whose files are there.
    pub(super) paths: Paths,
    entries: HashMap<DocumentId, Entry>,
    /// The hash of a [`key`], with a document that has an address with that key.
    sources: BTreeSet<(u64, DocumentId)>,
}

struct Entry {
    path: DocumentPath,
    links: Box<[Link]>,
    keys: Box<[u64]>,
}

/// The links in one document that lead to another.
pub struct Backlink {
    /// The document that has them.
    pub id: DocumentId,
    /// Its text.
    pub content: Arc<Content>,
    /// Where they are.
    pub places: Vec<Match>,
}

impl LinkIndex {
    /// Indexes some of the documents that have changed. Says whether that was all.
    pub async fn advance(&mut self, store: &mut LockedStore<'_>) -> CoreResult<bool> {
        let updates = self.tracker.next_slice(store).await?;
        if !updates.is_empty() {
            block_in_place(|| {
                for (id, present) in updates {
                    self.remove(id);
                    present.into_iter().for_each(|(path, content)| self.insert(id, path, content.text()));
                }
            });
        }
        Ok(self.tracker.is_done())
    }

    fn remove(&mut self, id: DocumentId) {
        if let Some(entry) = self.entries.remove(&id) {
            self.paths.remove(&entry.path);
            for key in entry.keys {
                self.sources.remove(&(key, id));
            }
        }
    }

    fn insert(&mut self, id: DocumentId, path: DocumentPath, text: &str) {
        let links = markdown::links(text);
        let paths = links.iter().filter_map(|link| Address::of(text, link)).filter(|it| !it.path.is_empty());
        let keys = paths.map(|address| hashed_key(address.decode(address.path).trim_end_matches('/')));
        let keys = keys.filter(|key| self.sources.insert((*key, id))).collect();
        self.paths.insert(&path);
        self.entries.insert(id, Entry { path, links: links.into(), keys });
    }

    /// A document's links, those to other sites included.
    pub fn links(&self, id: DocumentId) -> &[Link] {
        self.entries.get(&id).map_or(&[], |entry| &entry.links)
    }

    /// The documents that may have a link to a file with the name of one of these, by path.
    pub(super) fn sources<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Vec<(DocumentPath, DocumentId)> {
        let keys: BTreeSet<_> = paths.into_iter().map(hashed_key).collect();
        let with_key = |key| self.sources.range((key, DocumentId::MIN)..).take_while(move |it| it.0 == key);
        let found: BTreeSet<_> =
            keys.into_iter().flat_map(with_key).map(|(_, id)| (&self.entries[id].path, *id)).collect();
        found.into_iter().map(|(path, id)| (path.clone(), id)).collect()
    }

    /// The links that other documents have to this one.
    pub async fn backlinks(&self, store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Vec<Backlink>> {
        let (target, mut found) = (store.document(id)?.path(), Vec::new());
        for (path, source) in self.sources([&*target]).into_iter().filter(|it| it.1 != id) {
            let content = store.content(source).await?;
            let leads_here = |link: &&Link| {
                Address::of(content.text(), link).is_some_and(|it| self.paths.resolve(&path, &it) == Some(&target))
            };
            let mut ranges: Vec<_> = self.links(source).iter().filter(leads_here).map(|it| it.range.clone()).collect();
            ranges.sort_by_key(|range| range.start);
            let places = search::describe(content.text(), ranges);
            found.extend((!places.is_empty()).then_some(Backlink { id: source, content, places }));
        }
        Ok(found)
    }
}

fn hashed_key(path: &str) -> u64 {
    crate::hash(key(path))
}
