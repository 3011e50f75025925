//! Keeping and reverting what the agent or an outside writer changed, undoing revisions, and who wrote what.

mod authors;

pub use authors::authors;

use crate::documents::{open, snapshot};
use crate::text::changes::{self, Change};
use crate::text::merge::{Merge, Unit, merge_by};
use crate::transaction::retrying;
use crate::{
    Content, CoreResult, DocumentError, DocumentId, LockedStore, RevisionNumber, SaveOutcome, Transaction, Writer,
    block_if_large,
};
use std::sync::Arc;

/// The changes that a decision is about.
#[derive(Clone, Copy, Debug)]
pub enum Which<'a> {
    /// Every one that this revision or an earlier one wrote.
    Through(u32),
    /// The one with this id.
    One(&'a str),
}

impl Which<'_> {
    fn covers(self, change: &Change) -> bool {
        match self {
            Self::Through(revision) => change.revision <= revision,
            Self::One(id) => change.id == id,
        }
    }
}

/// Takes changes off the list. The text stays as it is.
pub async fn keep(store: &mut LockedStore<'_>, id: DocumentId, which: Which<'_>) -> CoreResult<()> {
    let head = snapshot(store, id).await?.head();
    let mut changes = changes_including(store, id, which).await?;
    changes.retain(|change| !which.covers(change));
    let mut transaction = Transaction::default();
    transaction.set_changes(id, head, &*store.content(id).await?, changes);
    transaction.commit(store).await.map(drop)
}

/// Puts back the words that changes replaced, as a revision by the person.
pub async fn revert(store: &mut LockedStore<'_>, id: DocumentId, which: Which<'_>) -> CoreResult<SaveOutcome> {
    retrying!(async {
        let current = open(store, id).await?;
        let mut changes = changes_including(store, id, which).await?;
        let first = changes.iter().filter(|change| which.covers(change)).map(|change| change.revision).min();
        let text = changes::revert(current.text(), &mut changes, |change| which.covers(change));
        let content = match first {
            Some(first) if text != current.text() => earlier_content(store, id, text, RevisionNumber(first)).await?,
            _ => current,
        };
        let mut transaction = Transaction::default();
        let revision = transaction.write(store, id, content.clone(), Writer::User).await?;
        transaction.set_changes(id, revision, &content, changes);
        Ok(transaction.commit(store).await?.outcome(id))
    })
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

/// All the changes that wait. Refuses if the one that is asked for is not among them any more.
async fn changes_including(store: &mut LockedStore<'_>, id: DocumentId, which: Which<'_>) -> CoreResult<Vec<Change>> {
    let changes = store.changes(id).await?;
    let is_stale = matches!(which, Which::One(_)) && !changes.iter().any(|change| which.covers(change));
    if is_stale { Err(DocumentError::Overlap.into()) } else { Ok(changes) }
}
