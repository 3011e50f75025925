//! Hands asks to the outside agents that wait for one.
//!
//! An ask that finds nobody waiting is stored as undelivered. So it outlasts a restart, the page can say so, and the
//! next agent that waits finds it, along with any that a chat did not take.

use super::{Wake, record_outcome, wake_for};
use crate::service::clients::{Listener, is_client};
use crate::service::{ChatFolder, Service};
use docs_core::{Ask, AskOutcome, CoreResult, Delivery, DocumentId, LockedStore, Thread, comments, documents, lock};
use std::sync::Arc;

/// Offers the undelivered asks of its folder to each client that begins to wait.
pub async fn run(service: Arc<Service>) {
    loop {
        service.clients.listening.notified().await;
        for path in service.clients.folders_listening() {
            let service = service.clone();
            tokio::spawn(async move {
                if let Err(error) = offer_undelivered(&service, &service.folder(&path)).await {
                    tracing::warn!("the asks that wait in {path} could not be looked for: {error}");
                }
            });
        }
    }
}

pub async fn offer_undelivered(service: &Arc<Service>, folder: &ChatFolder) -> CoreResult<()> {
    if !service.clients.folders_listening().contains(&folder.core.path) {
        return Ok(());
    }
    let mut store = folder.lock().await?;
    let asking: Vec<_> = store.documents().filter(|it| it.threads.asking > 0).map(|it| it.id).collect();
    for id in asking {
        let is_left = |thread: &Thread, ask: &Ask| {
            matches!(ask.delivery, Delivery::Failed(_)) && thread.to_agent && thread.is_unanswered(ask)
        };
        offer(service, folder, &mut store, id, is_left).await?;
    }
    Ok(())
}

/// Offers the asks of a document that are due, and meant for a client.
pub async fn offer_due(
    service: &Arc<Service>,
    folder: &ChatFolder,
    id: DocumentId,
    is_due: impl Fn(&Thread, &Ask) -> bool,
) -> CoreResult<()> {
    if !service.clients.folders_listening().contains(&folder.core.path) {
        return Ok(());
    }
    let is_offered = |thread: &Thread, ask: &Ask| is_due(thread, ask) && ask.chat.as_deref().is_some_and(is_client);
    offer(service, folder, &mut folder.lock().await?, id, is_offered).await
}

/// The store's lock ensures that one client gets each ask.
async fn offer(
    service: &Arc<Service>,
    folder: &ChatFolder,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    is_offered: impl Fn(&Thread, &Ask) -> bool,
) -> CoreResult<()> {
    for agent in service.clients.listed(Some(&folder.core.path)).into_iter().filter(|agent| agent.listening) {
        let Ok(content) = documents::open(store, id).await else { break };
        let document = store.document(id)?.clone();
        let threads = store.threads(id).await?.iter();
        let asks: Vec<_> = threads
            .flat_map(|thread| thread.asks.iter().map(move |ask| (thread, ask)))
            .filter(|(thread, ask)| is_offered(thread, ask) && service.clients.may_take(&agent.id, ask.chat.as_deref()))
            .collect();
        if asks.is_empty() || !document.is_open_to(&agent.id) {
            continue;
        }
        let wake = wake_for(folder, &document, Some(content.text()), &agent.id, &asks);
        if let Some(listener) = service.clients.take_listener(&agent.id) {
            hand_over(service, folder, store, id, wake, listener).await?;
        }
    }
    Ok(())
}

async fn hand_over(
    service: &Arc<Service>,
    folder: &ChatFolder,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    Wake { asks, message, prompt, .. }: Wake,
    Listener { id: client, wait, done }: Listener,
) -> CoreResult<()> {
    // The client's answer needs the lock, so it comes after the record.
    if message.is_none_or(|message| wait.send(message).is_err()) {
        return Ok(());
    }
    service.library.agents().set_prompt(&client, &prompt);
    let ids: Vec<_> = asks.iter().map(|(thread, ask)| (*thread, ask.id)).collect();
    lock(&service.running_asks).extend(ids.iter().copied());
    let record = |thread: &mut Thread| {
        for ask in thread.asks.iter_mut().filter(|ask| asks.iter().any(|(_, taken)| taken == *ask)) {
            (ask.chat, ask.delivery) = (Some(client.clone()), Delivery::Sent);
        }
    };
    let recorded = comments::change_all(store, id, record).await;
    let (service, path) = (service.clone(), folder.core.path.clone());
    tokio::spawn(async move {
        let outcome = if done.await.is_ok() { AskOutcome::Unanswered } else { AskOutcome::Lost };
        record_outcome(&service, &path, id, &ids, outcome).await;
    });
    recorded
}
