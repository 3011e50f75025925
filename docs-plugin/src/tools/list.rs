//! `doc_list`

use super::context::{Context, given};
use super::{Outcome, Tool};
use crate::service::imports::{self, Large};
use crate::service::wording::{ITEMS_UNITS, count, fitting, named, whose};
use crate::service::{Failure, indexes, listing};
use crate::wire::modified;
use docs_core::text::offsets::utf16_len;
use docs_core::text::search::{Match, Query};
use docs_core::{CoreError, CoreResult, Document, WorkingCopyError};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use std::fmt::Write;

const PAGE: usize = 100;
/// The best matches of a query.
const MOST_FOUND: usize = 1000;
const LINES_SHOWN: usize = 3;

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// Default: all
    scope: Option<Whose>,
    /// Only those below it, such as docs/
    directory: Option<String>,
    /// Only documents that hold these words or "phrases", best first, with the matching lines. Ignores case and punctuation
    query: Option<String>,
    /// Skip so many, for a long list
    offset: Option<usize>,
    /// Over MCP: listen up to so many seconds for an @agent comment instead. Answer it, and listen again
    #[expect(dead_code, reason = "a chat is woken, and an outside agent's wait is taken before the tool runs")]
    wait: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Whose {
    Chat,
    Project,
    All,
}

impl Tool for List {
    const NAME: &str = "doc_list";
    const LABEL: &str = "List documents";
    const DESCRIPTION: &str = "List or search the Markdown documents that you and the person write together \
        (documents/ and what else is included), with their ids, revisions and open comments.";
    const SNIPPET: &str = "List or search the shared Markdown documents";
    const WRITES: bool = false;

    async fn run(self, context: &Context<'_>) -> Outcome {
        let query = given(&self.query);
        if query.is_some_and(|words| utf16_len(words) > Query::MAX_UNITS) {
            return Err(Failure::invalid(format!("query can be at most {} characters.", Query::MAX_UNITS)));
        }
        let directory = match given(&self.directory) {
            Some(named) => {
                let (store, _) = imports::scan(context.service, &context.folder, Large::Wait).await?;
                Some(context.directory(&store, named)?)
            }
            None => None,
        };
        let has_scope = |document: &Document| match self.scope.unwrap_or(Whose::All) {
            Whose::All => document.is_open_to(context.chat),
            Whose::Chat => document.chat.as_deref() == Some(context.chat),
            Whose::Project => document.chat.is_none(),
        };
        let is_wanted =
            |it: &Document| has_scope(it) && directory.as_ref().is_none_or(|below| it.path().is_within(below));
        let found = find(context, query, is_wanted).await.map_err(|error| match error {
            CoreError::WorkingCopy(WorkingCopyError::Closed) => WorkingCopyError::ChatFolderClosed.into(),
            error => error,
        })?;

        let offset = self.offset.unwrap_or(0).min(found.len());
        let entries =
            found[offset..].iter().take(PAGE).map(|(document, matches)| format!("\n{}{matches}", line(document)));
        let entries = fitting(entries, ITEMS_UNITS);
        let page = &found[offset..offset + entries.len()];
        let mut text = match (found.len(), &query) {
            (0, None) if directory.is_some() => "No document is in that directory.".to_owned(),
            (0, None) if !matches!(self.scope, None | Some(Whose::All)) => "No document has that scope.".to_owned(),
            (0, None) => "There are no documents yet. doc_create makes one.".to_owned(),
            (0, Some(_)) => "No document holds those words.".to_owned(),
            (all, _) if page.is_empty() => {
                format!("The list has {}, so none is at that offset.", count(all, "document"))
            }
            (all, _) => format!("{}:", count(all, "document")),
        };
        text.extend(entries);
        if offset + page.len() < found.len() {
            let _ = write!(text, "\n[More with offset={}]", offset + page.len());
        }
        let documents = page.iter().map(|(it, _)| {
            json!({
                "id": it.id, "title": it.title(), "label": it.label(),
                 "path": it.path(), "revision": it.revision, "scope": it.scope(),
                "openThreads": it.threads.open, "askingThreads": it.threads.asking,
            })
        });
        Ok((text, json!({ "action": "list", "documents": documents.collect::<Vec<_>>() })))
    }
}

fn line(document: &Document) -> String {
    let Document { id, revision, threads, .. } = document;
    let scope = whose(document);
    let mut line = format!("{id} {}, revision {revision}, {scope}, changed {}", named(document), modified(document));
    line.extend((threads.open > 0).then(|| format!(", {}", count(threads.open, "open thread"))));
    line.extend((threads.asking > 0).then(|| format!(", {} asking you", threads.asking)));
    line.extend(document.suggestions_only.then_some(", suggestions only"));
    line
}

/// The documents, with the lines that match. A query without a letter or digit is looked for as it stands.
async fn find(
    context: &Context<'_>,
    query: Option<&str>,
    is_wanted: impl Fn(&Document) -> bool,
) -> CoreResult<Vec<(Document, String)>> {
    let Context { service, folder, .. } = context;
    if let Some(words) = query.and_then(docs_core::find::Query::new) {
        let (found, store) = indexes::find(service, folder, &words, MOST_FOUND, is_wanted).await?;
        return found
            .into_iter()
            .map(|it| Ok((store.document(it.id)?.clone(), lines(it.hits, it.content.text()))))
            .collect();
    }
    let (mut store, _) = imports::scan(service, folder, Large::Wait).await?;
    let documents: Vec<_> = listing::sorted(service, &store, is_wanted).into_iter().cloned().collect();
    let Some(exact) = query.and_then(Query::new) else {
        return Ok(documents.into_iter().map(|document| (document, String::new())).collect());
    };
    let mut found = Vec::new();
    for document in documents {
        let content = store.content(document.id).await?;
        let hits = exact.find(content.text(), 10 * LINES_SHOWN);
        found.extend((!hits.is_empty()).then(|| (document, lines(hits, content.text()))));
    }
    Ok(found)
}

fn lines(mut hits: Vec<Match>, text: &str) -> String {
    hits.dedup_by_key(|hit| hit.line);
    let shown =
        hits.iter().take(LINES_SHOWN).map(|it| format!("\n  line {}: {}", it.line, text[it.snippet.clone()].trim()));
    shown.chain((hits.len() > LINES_SHOWN).then(|| "\n  and in more lines".to_owned())).collect()
}
