//! The person's saves.

use super::{open, snapshot};
use crate::text::encoding::Encoding;
use crate::text::merge::{Merge, Part, Unit, merge_by};
use crate::transaction::retrying;
use crate::{
    Conflict, Content, CoreResult, DocumentError, DocumentId, LockedStore, RevisionNumber, SaveOutcome, Transaction,
    Writer, block_if_large,
};
use std::collections::HashSet;
use std::sync::Arc;

/// Saves the person's text, which started from revision `base`. Later changes are merged with it.
pub async fn save(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    text: &str,
    base: RevisionNumber,
) -> CoreResult<SaveOutcome> {
    Content::check_size(text)?;
    retrying!(try_save(store, id, text, base))
}

async fn try_save(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    text: &str,
    base: RevisionNumber,
) -> CoreResult<SaveOutcome> {
    let document = snapshot(store, id).await?;
    if document.is_unreadable() {
        return Err(DocumentError::Unreadable(document.shown_name()).into());
    }
    let (head, is_gone) = (document.head(), document.file().is_none());
    let current = store.writable_content(id).await?;
    if base == head {
        return write(store, id, Content::encode(text.to_owned(), current.encoding())?).await;
    }
    let conflict = |parts| Ok(SaveOutcome::Conflict(Conflict { revision: head, current: current.clone(), parts }));
    if base > head {
        return conflict(vec![Part::Clash { base: String::new(), ours: text.into(), theirs: current.text().into() }]);
    }
    let base = store.content_at(id, base).await?;
    match block_if_large(text.len() + base.text().len(), || merge_by(Unit::Sentence, base.text(), text, current.text()))
    {
        Merge::Conflict(parts) => conflict(parts),
        // The file was deleted. Ask before making it again from a merge that the person has not seen.
        Merge::Clean(merged) if is_gone => conflict(vec![Part::Settled(merged)]),
        Merge::Clean(merged) => Ok(match write(store, id, Content::encode(merged, current.encoding())?).await? {
            conflict @ SaveOutcome::Conflict(_) => conflict,
            outcome => SaveOutcome::Merged { changed: outcome.changed()?, content: store.content(id).await? },
        }),
    }
}

/// Saves in one commit, so that they share its syncs, those of the person's texts that start from the current revision
/// of a document whose file is there. Gives `None` for each that is left to [`save`], which also names any refusal.
pub async fn save_together(
    store: &mut LockedStore<'_>,
    saves: &[(DocumentId, &str, RevisionNumber)],
) -> Vec<Option<SaveOutcome>> {
    let (mut transaction, mut documents, mut taken) = (Transaction::default(), HashSet::new(), Vec::new());
    for &(id, text, base) in saves {
        let add = async {
            Content::check_size(text)?;
            let current = open(store, id).await?;
            let is_current = store.document(id)?.head() == base;
            if is_current {
                transaction
                    .write(store, id, Content::encode(text.to_owned(), current.encoding())?, Writer::User)
                    .await?;
            }
            CoreResult::Ok(is_current)
        };
        taken.push((documents.insert(id) && add.await.unwrap_or(false)).then_some(id));
    }
    let committed = transaction.commit(store).await.ok();
    taken.into_iter().map(|id| Some(committed.as_ref()?.outcome(id?))).collect()
}

/// Saves an earlier revision's bytes as a new revision, unless the document has moved on from `base`.
pub async fn restore(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    revision: RevisionNumber,
    base: Option<RevisionNumber>,
) -> CoreResult<SaveOutcome> {
    retrying!(async {
        let head = snapshot(store, id).await?.head();
        let content = store.content_at(id, revision).await?;
        if base.is_some_and(|base| base != head) {
            let current = store.content(id).await?;
            return Ok(SaveOutcome::Conflict(Conflict { revision: head, current, parts: Vec::new() }));
        }
        let mut transaction = Transaction::default();
        let waiting = store.changes(id).await?;
        let later: Vec<_> = waiting.iter().filter(|change| change.revision > revision.0).collect();
        crate::review::rejections::record_changes(store, &mut transaction, id, &later).await?;
        transaction.write(store, id, content, Writer::User).await?;
        transaction.steps.iter_mut().for_each(|step| step.restored_from = Some(revision));
        Ok(transaction.commit(store).await?.outcome(id))
    })
}

/// Writes the document's text in UTF-8, as a revision of its own.
pub async fn convert(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<SaveOutcome> {
    retrying!(async {
        let content = Content::encode(open(store, id).await?.text().to_owned(), Encoding::Utf8)?;
        write(store, id, content).await
    })
}

async fn write(store: &mut LockedStore<'_>, id: DocumentId, content: Arc<Content>) -> CoreResult<SaveOutcome> {
    let mut transaction = Transaction::default();
    transaction.write(store, id, content, Writer::User).await?;
    Ok(transaction.commit(store).await?.outcome(id))
}
