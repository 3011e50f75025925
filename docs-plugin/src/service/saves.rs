//! Group commit: the save that gets a folder's lock takes along those that wait for it.

use super::{ChatFolder, Service};
use docs_core::{CoreResult, Document, DocumentId, LockedStore, RevisionNumber, SaveOutcome, documents, lock};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// The saves that wait for a lock, by the folder's path.
pub(super) type Queues = Mutex<HashMap<String, Vec<Weak<Save>>>>;

/// A text of the person's.
pub struct Save {
    pub id: DocumentId,
    pub text: String,
    pub base: RevisionNumber,
    /// Whether a file that is gone is made again.
    pub recreates: bool,
    /// Set if it was saved together with others.
    pub done: OnceLock<(Document, SaveOutcome)>,
}

/// Gives the document as the save left it.
pub async fn save(service: &Service, folder: &ChatFolder, save: &Arc<Save>) -> CoreResult<(Document, SaveOutcome)> {
    lock(&service.saves).entry(folder.core.path.clone()).or_default().push(Arc::downgrade(save));
    let store = folder.lock().await;
    if let Some(done) = save.done.get() {
        return Ok(done.clone());
    }
    let queue = lock(&service.saves).remove(&folder.core.path).unwrap_or_default();
    let (mut store, waiting): (_, Vec<_>) = (store?, queue.iter().filter_map(Weak::upgrade).collect());
    if waiting.len() > 1 {
        save_together(&mut store, &waiting).await;
    }
    if let Some(done) = save.done.get() {
        return Ok(done.clone());
    }
    if !save.recreates {
        documents::open(&mut store, save.id).await?;
    }
    let outcome = documents::save(&mut store, save.id, &save.text, save.base).await?;
    Ok((store.document(save.id)?.clone(), outcome))
}

async fn save_together(store: &mut LockedStore<'_>, saves: &[Arc<Save>]) {
    let texts: Vec<_> = saves.iter().map(|save| (save.id, &*save.text, save.base)).collect();
    for (save, outcome) in saves.iter().zip(documents::save_together(store, &texts).await) {
        if let (Ok(document), Some(outcome)) = (store.document(save.id), outcome) {
            save.done.get_or_init(|| (document.clone(), outcome));
        }
    }
}
