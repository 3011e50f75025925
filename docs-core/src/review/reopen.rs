//! Taking back a Keep or a Revert.

use super::earlier_content;
use crate::documents::open;
use crate::store::decisions::Decision;
use crate::text::changes::{self, Change};
use crate::text::merge::{Merge, Unit, merge_by};
use crate::transaction::retrying;
use crate::{CoreError, CoreResult, DocumentError, DocumentId, LockedStore, SaveOutcome, Transaction, Writer};
use tokio::task::block_in_place;

/// Takes back a document's last decision, and gives the ids of the changes that wait again: none if no decision is known.
/// What was written since stays. If that is in the way, the decision is forgotten, so that the next call gets further.
pub async fn reopen(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<(SaveOutcome, Vec<String>)> {
    let Some(decision) = store.state.decisions.pop(id) else { return Ok((SaveOutcome::Unchanged, Vec::new())) };
    let outcome = retrying!(take_back(store, &decision));
    if outcome.as_ref().is_err_and(|error| !matches!(error, CoreError::Document(DocumentError::Overlap))) {
        store.state.decisions.push(decision);
    }
    outcome
}

async fn take_back(store: &mut LockedStore<'_>, decision: &Decision) -> CoreResult<(SaveOutcome, Vec<String>)> {
    let Decision { doc: id, from, to, ref settled, .. } = *decision;
    let (current, waiting) = (open(store, id).await?, store.changes(id).await?);
    let (before, after) = (store.content_at(id, from).await?, store.content_at(id, to).await?);
    let reopened = block_in_place(|| reopened(decision, [before.text(), after.text(), current.text()], waiting));
    let (text, changes) = reopened.ok_or(DocumentError::Overlap)?;
    let ids = changes.iter().map(|change| &change.id).filter(|id| settled.contains(*id)).cloned().collect();
    let content = if text == current.text() { current } else { earlier_content(store, id, text, from.next()).await? };
    let mut transaction = Transaction::default();
    let revision = transaction.write(store, id, content.clone(), Writer::User).await?;
    transaction.set_changes(id, revision, &content, changes);
    Ok((transaction.commit(store).await?.outcome(id), ids))
}

/// The text and its changes without the decision, from the texts before it, after it and now.
fn reopened(
    decision: &Decision,
    [before, after, now]: [&str; 3],
    mut waiting: Vec<Change>,
) -> Option<(String, Vec<Change>)> {
    let is_settled = |change: &&Change| decision.settled.contains(&change.id);
    let left = decision.waiting.iter().filter(|change| !is_settled(change));
    if now == after && left.map(|change| &change.id).eq(waiting.iter().map(|change| &change.id)) {
        return Some((before.to_owned(), decision.waiting.clone()));
    }
    let Merge::Clean(text) = merge_by(Unit::Word, after, now, before) else { return None };
    let mut settled = decision.waiting.iter().filter(is_settled).cloned().collect();
    changes::advance(&mut waiting, now, &text, changes::Writer::Person);
    changes::advance(&mut settled, before, &text, changes::Writer::Person);
    (changes::insert(&mut waiting, settled) || text != now).then_some((text, waiting))
}
