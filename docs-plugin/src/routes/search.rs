//! Search through every document's text. It has no index: a list leaves the texts in the cache, as far as they fit.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::imports::{self, Large};
use crate::service::{ChatFolder, Failure, Service, listing};
use crate::wire::{Hit, Hits};
use docs_core::CoreResult;
use docs_core::text::offsets::{Utf16, utf16_len};
use docs_core::text::search::Query;
use std::sync::Arc;

routes! {
    Get "/search" NONE search "`?q=&folder=` At most 100 hits, 20 of them in one document → `Hits`",
}

const HITS: usize = 100;
/// So that one document does not crowd out the others.
const HITS_IN_A_DOCUMENT: usize = 20;

async fn search(call: &Call<'_>) -> Reply {
    let words = call.query("q").unwrap_or_default();
    if utf16_len(words) > Query::MAX_UNITS {
        return Err(Failure::invalid(format!("A search can be at most {} characters.", Query::MAX_UNITS)));
    }
    let mut found = Hits { hits: Vec::new(), more: false };
    let Some(query) = Query::new(words) else { return ok(&found) };
    for folder in listing::selected(call.service, call.query("folder")).await? {
        // A folder that cannot be opened is among the list's problems.
        let _ = search_in(call.service, &folder, &query, &mut found).await;
        if found.hits.len() > HITS {
            found.hits.truncate(HITS);
            found.more = true;
            break;
        }
    }
    ok(&found)
}

async fn search_in(service: &Arc<Service>, folder: &ChatFolder, query: &Query, found: &mut Hits) -> CoreResult<()> {
    let (mut store, _) = imports::scan(service, folder, Large::Wait).await?;
    for id in listing::sorted(service, &store, |_| true).into_iter().map(|document| document.id).collect::<Vec<_>>() {
        let content = store.content(id).await?;
        let (text, document) = (content.text(), store.document(id)?);
        let matches = query.find(text, HITS_IN_A_DOCUMENT + 1);
        if matches.is_empty() {
            continue;
        }
        found.more |= matches.len() > HITS_IN_A_DOCUMENT;
        let offsets = Utf16::new(text);
        found.hits.extend(matches.into_iter().take(HITS_IN_A_DOCUMENT).map(|hit| Hit {
            folder: folder.core.id.clone(),
            id,
            name: document.path().file_name().to_owned(),
            path: document.path().to_string(),
            label: document.label().to_owned(),
            title: document.title().to_owned(),
            line: hit.line,
            start: offsets.to_utf16(hit.at.start),
            end: offsets.to_utf16(hit.at.end),
            snippet_start: offsets.to_utf16(hit.snippet.start),
            snippet: text[hit.snippet].to_owned(),
        }));
        if found.hits.len() > HITS {
            break;
        }
    }
    store.unlock_and_close().await;
    Ok(())
}
