//! Git is no writer. What it checks out waits for no review, and a text that it takes away and that comes back later
//! has the waiting changes and the passages that it left with.

use crate::index::{Earlier, Shelf};
use crate::transaction::{Action, Transaction};
use crate::working_copy::git::GitIndex;
use crate::{CoreResult, DocumentId, File, LockedStore, Placement, ThreadId, Via, Writer};
use std::collections::HashMap;

/// The passages of the texts that came back, for [`Returned::place`] to put in place once they are committed.
#[must_use]
pub(super) struct Returned(Vec<(DocumentId, Vec<(ThreadId, Placement)>)>);

/// Marks the imports of `transaction` that git made, shelves the state of the texts that they replace, and gives
/// texts that were shelved their changes back. `files` are the files that are imported.
pub(super) async fn review(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    files: &[(DocumentId, File)],
) -> CoreResult<Returned> {
    let mut steps: Vec<_> = transaction.steps.iter_mut().collect();
    steps.retain(|it| matches!(it.file.action, Action::None) && it.writer == Writer::External && !it.is_found);
    let mut returned = Vec::new();
    if steps.is_empty() {
        return Ok(Returned(returned));
    }
    let texts: Vec<_> = steps.iter().map(|step| (step.id, step.file.content.blob().to_string())).collect();
    let earlier = store.backend().await?.index.earlier_texts(&texts).await?;
    let mut earlier: HashMap<_, _> = earlier.into_iter().map(|Earlier { doc, shelf }| (doc, shelf)).collect();
    let modified: HashMap<_, _> = files.iter().map(|(id, file)| (*id, file.facts.modified)).collect();
    let (index, mut last_checkout) = (GitIndex::read(store.working_copy).await, None);
    let (mut shelves, mut reviews) = (Vec::new(), Vec::new());
    for step in steps {
        let (id, had_it) = (step.id, earlier.remove(&step.id));
        if let Some(index) = index.as_ref().filter(|index| index.holds(&step.file.path, step.file.content.blob())) {
            if had_it.is_none() && last_checkout.is_none() {
                last_checkout = Some(index.last_checkout(store.working_copy).await);
            }
            // A file that was written after the last checkout is an edit, also if it has been committed since.
            let was_checked_out =
                last_checkout.flatten().zip(modified.get(&id)).is_some_and(|(git, file)| git >= *file);
            step.via = (had_it.is_some() || was_checked_out).then_some(Via::Git);
            if step.file.before.is_some() {
                let threads = if store.document(id)?.threads.open > 0 { store.threads(id).await? } else { &[] };
                let passages = threads.iter().map(|thread| (thread.id, thread.placement.clone())).collect();
                shelves.push((id, step.revision.previous(), Shelf { changes: step.changes.clone(), passages }));
            }
        }
        if let Some(Shelf { changes, passages }) = had_it.flatten() {
            reviews.push((id, step.revision, step.file.content.clone(), changes));
            returned.push((id, passages));
        }
    }
    for (id, revision, content, changes) in reviews {
        transaction.set_changes(id, revision, &content, changes);
    }
    if !shelves.is_empty() {
        store.backend().await?.index.write_shelves(&shelves).await?;
    }
    Ok(Returned(returned))
}

impl Returned {
    /// Threads that were started meanwhile are mapped as usual.
    pub async fn place(self, store: &mut LockedStore<'_>) -> CoreResult<()> {
        for (id, passages) in self.0.into_iter().filter(|(_, passages)| !passages.is_empty()) {
            let (revision, backend) = (store.document(id)?.revision, store.backend().await?);
            let mut passages: HashMap<_, _> = passages.into_iter().collect();
            for thread in backend.threads(id).await? {
                if let Some(placement) = passages.remove(&thread.id) {
                    thread.placement = Placement { revision, ..placement };
                }
            }
            backend.unflushed.insert(id);
        }
        Ok(())
    }
}
