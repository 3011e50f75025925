//! `doc_list`

use super::context::{Context, given};
use super::{Outcome, Tool};
use crate::service::wording::{ITEMS_UNITS, count, fitting, named, path, whose};
use crate::service::{Failure, listing};
use crate::wire::modified;
use docs_core::text::search::Query;
use docs_core::{CoreError, Document, WorkingCopyError, documents};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use std::fmt::Write;

const PAGE: usize = 100;
const LINES_SHOWN: usize = 3;

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// Default: all
    scope: Option<Whose>,
    /// Only documents that hold these words, in any case, with the matching lines
    query: Option<String>,
    /// Skip so many, for a long list
    offset: Option<usize>,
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
        (documents/*.md), with their ids, revisions and open comments.";
    const SNIPPET: &str = "List or search the shared Markdown documents";
    const WRITES: bool = false;

    async fn run(self, context: &Context<'_>) -> Outcome {
        let too_long = || Failure::invalid(format!("query can be at most {} characters.", Query::MAX_UNITS));
        let query = given(&self.query).map(|words| Query::new(words).ok_or_else(too_long)).transpose()?;
        let mut store = context.folder.lock().await?;
        documents::scan(&mut store).await.map_err(|error| match error {
            CoreError::WorkingCopy(WorkingCopyError::Closed) => WorkingCopyError::ChatFolderClosed.into(),
            error => error,
        })?;
        let is_wanted = |document: &&Document| match self.scope.unwrap_or(Whose::All) {
            Whose::All => document.is_open_to(context.chat),
            Whose::Chat => document.chat.as_deref() == Some(context.chat),
            Whose::Project => document.chat.is_none(),
        };
        let mut found = Vec::new();
        for document in
            listing::sorted(context.service, &store).into_iter().filter(is_wanted).cloned().collect::<Vec<_>>()
        {
            match &query {
                None => found.push((document, String::new())),
                Some(query) => {
                    found.extend(matches(query, store.content(document.id).await?.text()).map(|it| (document, it)))
                }
            }
        }

        let offset = self.offset.unwrap_or(0).min(found.len());
        let entries =
            found[offset..].iter().take(PAGE).map(|(document, matches)| format!("\n{}{matches}", line(document)));
        let entries = fitting(entries, ITEMS_UNITS);
        let page = &found[offset..offset + entries.len()];
        let mut text = match (found.len(), &query) {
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
                "id": it.id, "title": it.title(), "path": path(it), "revision": it.revision, "scope": it.scope(),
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

fn matches(query: &Query, text: &str) -> Option<String> {
    let mut found = query.find(text, 10 * LINES_SHOWN);
    found.dedup_by_key(|found| found.line);
    let shown =
        found.iter().take(LINES_SHOWN).map(|it| format!("\n  line {}: {}", it.line, text[it.snippet.clone()].trim()));
    let more = (found.len() > LINES_SHOWN).then(|| "\n  and in more lines".to_owned());
    (!found.is_empty()).then(|| shown.chain(more).collect())
}
