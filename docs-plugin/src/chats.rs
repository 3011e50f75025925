//! The portal's chats, and their titles.

use crate::refusal::Failure;
use crate::wire::ChatName;
use docs_core::Folder;
use docs_host_api::{Batch, Chat, Host, HostCall, Outcome, Served};
use std::collections::{BTreeSet, HashMap};

/// The listed chats that work in a folder.
pub async fn chats_of(host: &Host, folder: &Folder) -> Result<Vec<ChatName>, Failure> {
    let chats = chats_in(Some(host.call(HostCall::Chats).await))?.into_iter();
    let here = chats.filter(|chat| chat.folder.as_ref() == Some(&folder.path));
    Ok(here.map(|chat| ChatName { id: chat.id, title: chat.title }).collect())
}

/// The titles of sessions of any kind, by id.
pub type Titles = HashMap<String, String>;

/// Those that are gone are left out.
pub async fn titles(host: &Host, chats: BTreeSet<&str>) -> Titles {
    if chats.is_empty() {
        return Titles::new();
    }
    let calls = chats.into_iter().map(|id| HostCall::Chat { id: id.into() }).collect();
    let found = host.batch(Batch { calls, ..Batch::default() }).await.into_iter();
    found
        .filter_map(|it| if let Ok(Served::Chat(Some(chat))) = it { Some((chat.id, chat.title)) } else { None })
        .collect()
}

/// The answer to [`HostCall::Chats`].
pub fn chats_in(outcome: Option<Outcome>) -> Result<Vec<Chat>, Failure> {
    match outcome {
        Some(Ok(Served::Chats(chats))) => Ok(chats),
        other => Err(docs_core::Error::Unexpected(format!("the portal gave no chats: {other:?}")).into()),
    }
}
