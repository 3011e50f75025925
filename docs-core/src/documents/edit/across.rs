//! Finding edits in all the documents of a directory.

use super::plan::{Plan, open_other};
use super::{EditRequest, EditResult, refusal};
use crate::strings;
use crate::text::edit::{self, Operation, Reach, Tally};
use crate::text::search::Query;
use crate::{CoreResult, DocumentPath, LockedStore, TextError, block_if_large};

/// A plan for each document whose prose has a quote, by path. `totals` gets what each operation met in all documents.
pub async fn plans(
    store: &mut LockedStore<'_>,
    directory: &DocumentPath,
    request: &EditRequest,
    totals: &mut Vec<(usize, Tally)>,
) -> CoreResult<Result<Vec<Plan>, EditResult>> {
    let operations = &request.operations;
    let below = store.documents().filter(|it| it.file().is_some()).map(|it| (it.path(), it.id));
    let mut below: Vec<_> = below.filter(|(path, _)| path.is_within(directory)).collect();
    below.sort();
    let hints: Vec<_> = operations.iter().map(longest_word).collect();
    *totals = (0..operations.len()).map(|index| (index, Tally::default())).collect();
    let mut plans = Vec::new();
    for (path, id) in below {
        let known = store.content(id).await?;
        if !hints.iter().any(|hint| hint.as_ref().is_none_or(|word| word.places(known.text()).next().is_some())) {
            continue;
        }
        let Some(content) = open_other(store, id, &request.chat).await? else { continue };
        let text = content.text();
        let resolved = match block_if_large(text.len(), || edit::resolve(text, 0..text.len(), operations, Reach::Prose))
        {
            Ok(resolved) => resolved,
            Err(bad) => {
                return refusal(path, TextError::BadEdits { content, passage: None, earlier: None, bad }.into())
                    .map(Err);
            }
        };
        resolved.tallies.iter().for_each(|(index, tally)| totals[*index].1.add(tally));
        if resolved.replacements.is_empty() {
            continue;
        }
        let writable = store.writable_content(id).await;
        match writable.and_then(|current| Plan::new(store, id, [content, current], resolved, request.suggest)) {
            Ok(plan) => plans.push(plan),
            Err(error) => return refusal(path, error).map(Err),
        }
    }
    let missing: Vec<_> = totals.iter().filter(|(_, tally)| tally.edited == 0).cloned().collect();
    Ok(if missing.is_empty() { Ok(plans) } else { Err(EditResult::NotFound(missing)) })
}

/// A text that lacks this word in any case lacks the quote, however that is wrapped or spelled.
fn longest_word(operation: &Operation) -> Option<Query> {
    let quote = operation.every()?;
    Query::new(&quote[strings::words(quote).max_by_key(|word| word.len())?])
}
