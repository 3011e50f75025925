//! Finding documents by their words as they are read, best first.
//!
//! The index ranks the documents that have all words. Only the best are read, to check phrases and to place the hits.

mod fold;
mod query;
mod words;

pub use query::Query;

use crate::text::search::Match;
use crate::tracker::Tracker;
use crate::{Content, CoreResult, Document, DocumentId, DocumentPath, LockedStore, block_if_large, markdown};
use fold::fold;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::task::block_in_place;
use words::Words;

/// How many places are given for a document.
const HITS: usize = 5;
/// The index starts again once it has this many more replaced texts than present ones.
const REPLACED_TEXTS: usize = 2000;

/// What a term adds to a score. A better place outweighs any [`fit`].
const IN_PATH: u32 = 1;
const IN_TEXT: u32 = 10;
const IN_HEADING: u32 = 1000;
const IN_NAME: u32 = 100_000;
/// For a name or label that is the whole query.
const IS_NAME: u32 = 100_000_000;

/// The words of a folder's documents. Its answers hold once [`FindIndex::advance`] has said so, until the next change.
#[derive(Default)]
pub struct FindIndex {
    tracker: Tracker,
    words: Words,
    /// By the number that a text has in `words`. A changed text gets a new one.
    texts: Vec<Option<Names>>,
    numbers: HashMap<DocumentId, usize>,
}

/// What a document is called, folded.
struct Names {
    id: DocumentId,
    label: String,
    stem: String,
    /// The label and the whole path.
    all: String,
}

/// A document that has every term.
pub struct Found {
    /// Its id.
    pub id: DocumentId,
    /// Higher is better. The scores of one query compare across folders.
    pub score: u32,
    /// Its text.
    pub content: Arc<Content>,
    /// Some places in it. There are none if only its path has the terms.
    pub hits: Vec<Match>,
}

impl FindIndex {
    /// Indexes some of the documents that have changed. Says whether that was all.
    pub async fn advance(&mut self, store: &mut LockedStore<'_>) -> CoreResult<bool> {
        if self.texts.len() > 2 * self.numbers.len() + REPLACED_TEXTS {
            *self = Self::default();
        }
        let updates = self.tracker.next_slice(store).await?;
        if !updates.is_empty() {
            block_in_place(|| {
                for (id, present) in updates {
                    self.numbers.remove(&id).into_iter().for_each(|number| self.texts[number] = None);
                    present.into_iter().for_each(|(path, content)| self.insert(id, &path, content.text()));
                }
            });
        }
        Ok(self.tracker.is_done())
    }

    fn insert(&mut self, id: DocumentId, path: &DocumentPath, text: &str) {
        let headings: String = markdown::outline(text).iter().map(|heading| fold(&heading.text)).collect();
        self.words.add(self.texts.len() as u32, &fold(text), &headings);
        let (label, stem) =
            (fold(&markdown::label(text, path.file_name())), fold(&markdown::label("", path.file_name())));
        self.numbers.insert(id, self.texts.len());
        // Every document would match the name of the usual directory.
        let path = fold(path.strip_prefix("documents/").unwrap_or(path));
        self.texts.push(Some(Names { id, all: format!("{label}{path}"), label, stem }));
    }

    /// The best `limit` of the documents that `is_wanted`.
    pub async fn find(
        &self,
        store: &mut LockedStore<'_>,
        query: &Query,
        limit: usize,
        is_wanted: impl Fn(&Document) -> bool,
    ) -> CoreResult<Vec<Found>> {
        let mut found = Vec::new();
        for (score, names) in block_if_large(self.texts.len() * query.whole.len(), || self.rank(query)) {
            if found.len() == limit {
                break;
            }
            if store.document(names.id).is_ok_and(&is_wanted) {
                let content = store.content(names.id).await?;
                let hits = block_if_large(content.text().len(), || query.hits(content.text(), &names.all, HITS));
                found.extend(hits.map(|hits| Found { id: names.id, score, content, hits }));
            }
        }
        Ok(found)
    }

    /// The documents that have each word of each term, best first.
    fn rank(&self, query: &Query) -> Vec<(u32, &Names)> {
        let mut ranked: Vec<_> =
            self.texts.iter().enumerate().filter_map(|(number, it)| Some((0, it.as_ref()?, number))).collect();
        for term in &query.terms {
            let in_text = self.scores(term);
            let finder = memchr::memmem::Finder::new(term);
            ranked.retain_mut(|(score, names, number)| {
                let in_names = finder.find(names.all.as_bytes()).map_or(0, |_| {
                    let fits = [&names.label, &names.stem].into_iter().filter(|name| name.contains(term));
                    fits.map(|name| IN_NAME + IN_HEADING * fit(name, term)).max().unwrap_or(IN_PATH)
                });
                *score += in_names.max(in_text[*number]);
                in_names > 0 || in_text[*number] > 0
            });
        }
        let is_name = |names: &Names| names.label == query.whole || names.stem == query.whole;
        let mut ranked: Vec<_> =
            ranked.into_iter().map(|(score, names, _)| (score + IS_NAME * u32::from(is_name(names)), names)).collect();
        ranked.sort_unstable_by_key(|(score, names)| (Reverse(*score), names.label.len(), &names.all));
        ranked
    }

    /// A term's score in each text: that of its worst word, and so 0 where one is missing.
    fn scores(&self, term: &str) -> Vec<u32> {
        let mut scores = vec![u32::MAX; self.texts.len()];
        let parts: Vec<_> = term.split(' ').collect();
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_empty()) {
            let space = |is_there| if is_there { " " } else { "" };
            let letters = [space(index > 0), part, space(index + 1 < parts.len())].concat();
            let mut best = vec![0; self.texts.len()];
            self.words.search(&letters, |word, number, weight| {
                let place = if weight == words::IN_HEADING { IN_HEADING } else { IN_TEXT + u32::from(weight) };
                let fit = u32::from(word[1..].starts_with(part)) + u32::from(word.len() == part.len() + 2);
                best[number] = best[number].max(place + IN_TEXT * fit);
            });
            scores.iter_mut().zip(best).for_each(|(score, best)| *score = best.min(*score));
        }
        scores
    }
}

/// 2 if a name has the term as whole words, 1 at the start of a word, and else 0.
fn fit(name: &str, term: &str) -> u32 {
    let start = format!(" {}", term.trim());
    u32::from(name.contains(&start)) + u32::from(name.contains(&(start + " ")))
}
