//! Keeping and reverting what the agent or an outside writer changed, undoing revisions, and who wrote what.

mod authors;
pub mod rejections;
mod reopen;
pub mod runs;

pub use authors::{authors, with_writers};
pub use reopen::reopen;

use crate::documents::{open, snapshot};
use crate::store::decisions::Decision;
use crate::text::changes::{self, Change};
use crate::text::merge::{Merge, Unit, merge_by};
use crate::transaction::retrying;
use crate::{
    Content, CoreResult, DocumentError, DocumentId, LockedStore, RevisionNumber, SaveOutcome, Transaction, Writer,
    block_if_large,
};
use std::collections::HashSet;
use std::sync::Arc;

/// The changes that a decision is about. A group is always decided whole.
#[derive(Clone, Copy, Debug)]
pub enum Which<'a> {
    /// Every one that this revision or an earlier one wrote, but no group with a later part.
    Through(u32),
    /// The one with this id, or this group.
    One(&'a str),
    /// The one with this id, and through this revision all others that replace the same words by the same words.
    Like(&'a str, u32),
    /// Those that these revisions wrote, which are in ascending order.
    Among(&'a [u32]),
}

impl Which<'_> {
    /// The ids of the changes. Refuses if the one that is asked for does not wait any more.
    fn select(self, text: &str, changes: &[Change]) -> Result<HashSet<String>, DocumentError> {
        let find = |id| changes.iter().find(|it| it.id == id || it.key() == id).ok_or(DocumentError::Overlap);
        let keys = |test: &dyn Fn(&Change) -> bool| -> HashSet<_> {
            changes.iter().filter(|change| test(change)).map(Change::key).collect()
        };
        let chosen = match self {
            Self::Through(revision) => &keys(&|_| true) - &keys(&|change| change.revision > revision),
            Self::One(id) => HashSet::from([find(id)?.key()]),
            Self::Like(id, revision) => {
                let model = find(id)?;
                keys(&|it| {
                    let is_equal = it.before == model.before && text.get(it.at.clone()) == text.get(model.at.clone());
                    it.id == model.id || (is_equal && it.group.is_none() && it.revision <= revision)
                })
            }
            Self::Among(revisions) => keys(&|change| revisions.binary_search(&change.revision).is_ok()),
        };
        Ok(changes.iter().filter(|change| chosen.contains(change.key())).map(|change| change.id.clone()).collect())
    }
}

/// Takes changes off the list. The text stays as it is.
pub async fn keep(store: &mut LockedStore<'_>, id: DocumentId, which: Which<'_>) -> CoreResult<()> {
    snapshot(store, id).await?;
    let mut transaction = Transaction::default();
    let decision = decide_keep(store, &mut transaction, id, which).await?;
    transaction.commit(store).await?;
    remember(store, decision);
    Ok(())
}

/// Like [`keep`], as a part of a larger transaction. [`reopen()`] does not take it back.
pub async fn keep_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    which: Which<'_>,
) -> CoreResult<()> {
    decide_keep(store, transaction, id, which).await.map(drop)
}

async fn decide_keep(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    which: Which<'_>,
) -> CoreResult<Decision> {
    let (head, content, waiting) = (store.document(id)?.head(), store.content(id).await?, store.changes(id).await?);
    let (settled, mut left) = (which.select(content.text(), &waiting)?, waiting.clone());
    changes::keep(content.text(), &mut left, |change| settled.contains(&change.id));
    transaction.set_changes(id, head, &content, left);
    Ok(Decision { doc: id, from: head, to: head, waiting, settled })
}

/// Puts back the words that changes replaced, as a revision by the person.
pub async fn revert(store: &mut LockedStore<'_>, id: DocumentId, which: Which<'_>) -> CoreResult<SaveOutcome> {
    retrying!(async {
        open(store, id).await?;
        let mut transaction = Transaction::default();
        let decision = revert_in(store, &mut transaction, id, which).await?;
        let outcome = transaction.commit(store).await?.outcome(id);
        remember(store, decision);
        Ok(outcome)
    })
}

/// Adds [`revert`] to a transaction, as of the document's last snapshot.
async fn revert_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    which: Which<'_>,
) -> CoreResult<Decision> {
    let (from, current, waiting) = (store.document(id)?.head(), store.content(id).await?, store.changes(id).await?);
    let (settled, mut left) = (which.select(current.text(), &waiting)?, waiting.clone());
    let reverted: Vec<_> = waiting.iter().filter(|change| settled.contains(&change.id)).collect();
    rejections::record_changes(store, transaction, id, &reverted).await?;
    let text = changes::revert(current.text(), &mut left, |change| settled.contains(&change.id));
    let content = match reverted.iter().map(|change| change.revision).min() {
        Some(first) if text != current.text() => earlier_content(store, id, text, RevisionNumber(first)).await?,
        _ => current,
    };
    let to = transaction.write(store, id, content.clone(), Writer::User).await?;
    transaction.set_changes(id, to, &content, left);
    Ok(Decision { doc: id, from, to, waiting, settled })
}

fn remember(store: &mut LockedStore<'_>, decision: Decision) {
    if !decision.settled.is_empty() {
        store.state.decisions.push(decision);
    }
}

/// Takes back the revisions from `first` to `last` as a new one, and keeps those after them.
pub async fn undo(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    first: RevisionNumber,
    last: RevisionNumber,
) -> CoreResult<SaveOutcome> {
    retrying!(async {
        let current = open(store, id).await?;
        let (after, before) = (store.content_at(id, last).await?, store.content_at(id, first.previous()).await?);
        let merged =
            block_if_large(current.text().len(), || merge_by(Unit::Word, after.text(), current.text(), before.text()));
        let Merge::Clean(text) = merged else { return Err(DocumentError::Overlap.into()) };
        let (content, mut transaction) = (earlier_content(store, id, text, first).await?, Transaction::default());
        if let Some(chat) = store.revision(id, last).await?.chat {
            rejections::record_undo(store, &mut transaction, id, &chat, content.text()).await?;
        }
        transaction.write(store, id, content, Writer::User).await?;
        Ok(transaction.commit(store).await?.outcome(id))
    })
}

/// Encodes a text that takes back revision `first` and others. If it is the text before that, it gets those very bytes.
async fn earlier_content(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    text: String,
    first: RevisionNumber,
) -> CoreResult<Arc<Content>> {
    match store.content_at(id, first.previous()).await? {
        earlier if earlier.text() == text => Ok(earlier),
        _ => Ok(Content::encode(text, store.content(id).await?.encoding())?),
    }
}
