//! The asks that wait for their wake. A marker file says that a store may have one, so that a start need not open
//! every database.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

use super::LockedStore;
use crate::fault::Faults;
use crate::{Ask, CoreResult, Delivery, DocumentId, Event, StoreError, Thread, durable};
use std::path::Path;

const MARKER: &str = "asks-waiting";

pub fn is_marked(store: &Path) -> bool {
    store.join(MARKER).exists()
}

pub fn mark(store: &Path) -> Result<(), StoreError> {
    let marker = store.join(MARKER);
    if durable::make_file(&marker)? {
        durable::sync_parent(&marker, &Faults::default())?;
    }
    Ok(())
}

/// The documents in which an ask waits. With none, the store is not opened at the next start.
pub async fn documents_asking(store: &mut LockedStore<'_>) -> CoreResult<Vec<DocumentId>> {
    if store.state.catalog.root.is_none() {
        return Ok(Vec::new());
    }
    let asking = store.backend().await?.index.documents_asking().await?;
    // Checked first, since a read-only disk refuses to remove even what is not there.
    if asking.is_empty() && is_marked(&store.folder.store) {
        durable::remove(&store.folder.store.join(MARKER)).map_err(StoreError::from)?;
    }
    Ok(asking)
}

/// Emits an event for each of a thread's waiting asks that is `chosen`.
pub fn announce(store: &LockedStore, id: DocumentId, thread: &Thread, chosen: impl Fn(&Ask) -> bool) {
    for ask in thread.asks.iter().filter(|ask| ask.delivery.is_waiting() && chosen(ask)) {
        store.emit(id, Event::Ask((ask.delivery == Delivery::Waiting).then_some(thread.id)));
    }
}

/// Announces the asks that an earlier run left waiting, once, as if they had just been made.
pub async fn announce_left_over(store: &mut LockedStore<'_>) -> CoreResult<()> {
    if store.state.asks_announced || store.state.catalog.root.is_none() {
        return Ok(());
    }
    if is_marked(&store.folder.store) {
        for id in documents_asking(store).await? {
            for thread in store.backend().await?.threads(id).await?.clone() {
                announce(store, id, &thread, |_| true);
            }
        }
    }
    store.state.asks_announced = true;
    Ok(())
}
