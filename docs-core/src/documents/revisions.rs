//! What is worked out from a document's history.

use crate::text::diff;
use crate::{CoreResult, DocumentId, LockedStore, RevisionNumber, Size, block_if_large};

/// How much a revision changed.
pub async fn size(store: &mut LockedStore<'_>, id: DocumentId, number: RevisionNumber) -> CoreResult<Size> {
    if let Some(size) = store.backend().await?.sizes.get(&(id, number)) {
        return Ok(*size);
    }
    let (before, after) = (store.content_at(id, number.previous()).await?, store.content_at(id, number).await?);
    let (before, after) = (before.text(), after.text());
    let mut size = Size::default();
    for hunk in block_if_large(before.len() + after.len(), || diff::words(before, after)) {
        size.removed += diff::count_words(&before[hunk.before]);
        size.added += diff::count_words(&after[hunk.after]);
    }
    store.backend().await?.sizes.insert((id, number), size);
    Ok(size)
}
