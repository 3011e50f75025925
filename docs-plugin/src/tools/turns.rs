//! An agent's turn: its note at the start, and the run that it makes.

use crate::service::Service;
use docs_host_api::{Turn, TurnNote};
use std::sync::Arc;

pub async fn follow(service: &Arc<Service>, chat: &str, turn: Turn) -> Option<TurnNote> {
    let agents = service.library.agents();
    match turn {
        Turn::Prompt { text } => {
            agents.set_prompt(chat, &text);
            let content = service.take_note(&service.folder_of_chat(chat).await.ok()?, chat, None).await?;
            return Some(TurnNote { custom_type: "documents-note".into(), content });
        }
        Turn::Start => agents.begin_turn(chat),
        Turn::End => agents.end_turn(chat),
    }
    None
}
