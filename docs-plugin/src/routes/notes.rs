//! What is open beside a chat, and what its agent is going to be told.

use super::request::{Call, Loose};
use super::response::{Reply, ok};
use crate::service::notes::{self, Focus};
use crate::service::{ChatFolder, Failure};
use docs_core::text::offsets::Utf16;
use docs_core::{DocumentError, DocumentId};
use serde::Deserialize;

routes! {
    Put "/chats/:chat/focus" FIELDS set_focus
        "`{id, revision, start?, end?}` What is open beside the chat, and selected in that revision → `Note`",
    Delete "/chats/:chat/focus" NONE clear_focus "Nothing is open beside it any more → `Note`",
    Get "/chats/:chat/note" NONE preview "What its next turn will be told → `Note`",
    Delete "/chats/:chat/note" NONE dismiss "It is not told that; later news is told again → `Note`",
}

#[derive(Deserialize)]
struct Reported {
    id: String,
    revision: Loose,
    start: Loose,
    end: Loose,
}

async fn set_focus(call: &Call<'_>) -> Reply {
    let (folder, Reported { id, revision, start, end }) = (folder(call).await?, call.body()?);
    let (id, revision) = (DocumentId::parse(&id).ok_or(DocumentError::Deleted)?, revision.revision("revision")?);
    let content = folder.lock_document(id).await?.content_at(id, revision).await?;
    let selection = match (start.number("start", 0)?, end.number("end", 0)?) {
        (None, None) => 0..0,
        (Some(start), Some(end)) if start <= end => {
            let offsets = Utf16::new(content.text());
            let outside = || Failure::invalid(format!("start and end have to be places in revision {revision}."));
            let to_byte = |units: u32| offsets.to_byte(units as usize).ok_or_else(outside);
            to_byte(start)?..to_byte(end)?
        }
        _ => return Err(Failure::invalid("start and end go together, and end may not come before start.")),
    };
    call.service.notes.set_focus(call.param("chat"), Some(Focus { id, revision, selection }));
    show(call, folder).await
}

async fn clear_focus(call: &Call<'_>) -> Reply {
    call.service.notes.set_focus(call.param("chat"), None);
    preview(call).await
}

async fn preview(call: &Call<'_>) -> Reply {
    show(call, folder(call).await?).await
}

async fn dismiss(call: &Call<'_>) -> Reply {
    let (folder, chat) = (folder(call).await?, call.param("chat"));
    let folder = folder.for_agent(chat);
    notes::dismiss(call.service, &folder, chat).await?;
    show(call, folder).await
}

async fn folder(call: &Call<'_>) -> Result<ChatFolder, Failure> {
    call.service.folder_of_chat(call.param("chat")).await
}

async fn show(call: &Call<'_>, folder: ChatFolder) -> Reply {
    let chat = call.param("chat");
    ok(&notes::gather(call.service, &folder.for_agent(chat), chat, None).await?.note)
}
