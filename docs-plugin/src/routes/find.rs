//! Finding documents by their words, best first.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::{Failure, indexes, listing};
use crate::wire::{Excerpt, Found, FoundDocument};
use docs_core::find::Query;
use docs_core::text::offsets::utf16_len;
use docs_core::text::search;
use std::cmp::Reverse;

routes! {
    Get "/find" NONE find "`?q=&folder=` The best 50 documents that have all words and `\"phrases\"` → `Found`",
}

const DOCUMENTS: usize = 50;

async fn find(call: &Call<'_>) -> Reply {
    let (words, most) = (call.query("q").unwrap_or_default(), search::Query::MAX_UNITS);
    if utf16_len(words) > most {
        return Err(Failure::invalid(format!("A search can be at most {most} characters.")));
    }
    let folders = listing::selected(call.service, call.query("folder")).await?;
    let Some(query) = Query::new(words) else { return ok(&Found { documents: Vec::new(), more: false }) };
    let mut ranked = Vec::new();
    for folder in &folders {
        // A folder that cannot be opened is among the list's problems.
        let Ok((found, store)) = indexes::find(call.service, folder, &query, DOCUMENTS + 1, |_| true).await else {
            continue;
        };
        for found in found {
            let (id, document) = (found.id, store.document(found.id)?);
            let (path, label) = (document.path().to_string(), document.label().to_owned());
            let hits = Excerpt::all(found.content.text(), found.hits);
            ranked.push((found.score, FoundDocument { folder: folder.core.id.clone(), id, path, label, hits }));
        }
        store.unlock_and_close().await;
    }
    ranked.sort_by_key(|(score, _)| Reverse(*score));
    let more = ranked.len() > DOCUMENTS;
    ok(&Found { documents: ranked.into_iter().take(DOCUMENTS).map(|(_, document)| document).collect(), more })
}
