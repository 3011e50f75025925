//! What differs for an outside agent: it has no chat to be woken in, no card, and no start of a turn.

use super::list::List;
use super::{Tool, create::Create};
use crate::service::clients::Waited;
use crate::service::{Failure, Service};
use docs_core::{DocumentId, place::folder_id};
use docs_host_api::{Client, ClientEvent, ToolAnswer, ToolUse};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const LONGEST_WAIT_SECONDS: f64 = 3600.0;
const PAGE: &str = "/x/pithagoras-docs/documents";

/// The arguments that are looked at before the tool gets them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    wait: Value,
    scope: Value,
}

/// Keeps track of who is connected.
pub async fn follow(service: &Service, event: ClientEvent) {
    match event {
        ClientEvent::Joined { client } => {
            service.library.agents().introduce(&client.id, &client.name);
            // The hooks look only at folders that are known.
            let _ = service.folder_by_id(&folder_id(&client.folder)).await;
            if service.clients.join(client) {
                service.streams.publish_agents();
            }
        }
        ClientEvent::Cancelled { id } => service.clients.cancel_waits(&id),
        ClientEvent::Left { id } => {
            if service.clients.leave(&id) {
                service.streams.publish_agents();
            }
        }
    }
}

pub async fn run(service: &Arc<Service>, client: &Client, call: ToolUse) -> ToolAnswer {
    let refuse = |failure| ToolAnswer::Refused { message: service.refusal(None, failure).for_agent() };
    let is_concerned = [List::NAME, Create::NAME].contains(&&*call.name);
    let Arguments { wait: seconds, scope } =
        is_concerned.then(|| serde_json::from_slice(&call.params).ok()).flatten().unwrap_or_default();
    let answer = match &*call.name {
        List::NAME if !seconds.is_null() => wait(service, client, &seconds).await.unwrap_or_else(refuse),
        Create::NAME if scope == "chat" => {
            refuse(Failure::invalid("Only a chat of the portal has documents of its own. Leave scope out."))
        }
        _ => super::run(service, call).await,
    };
    let ToolAnswer::Done { mut text, details } = answer else { return answer };
    if let (Some(folder), Some(id)) = (details["folder"].as_str(), details["id"].as_str()) {
        text += &format!("\n\nThe person opens it at {}{PAGE}?folder={folder}&doc={id}", client.origin);
    }
    let folder = service.folder(&client.folder).for_agent(&client.id);
    let fresh = details["id"].as_str().and_then(DocumentId::parse);
    text.extend(service.take_note(&folder, &client.id, fresh).await.map(|note| format!("\n\n{note}")));
    ToolAnswer::Done { text, details }
}

async fn wait(service: &Service, client: &Client, seconds: &Value) -> Result<ToolAnswer, Failure> {
    let seconds = seconds
        .as_f64()
        .filter(|seconds| (0.0..=LONGEST_WAIT_SECONDS).contains(seconds))
        .ok_or_else(|| Failure::invalid(format!("wait has to be a number of seconds up to {LONGEST_WAIT_SECONDS}.")))?;
    service.library.agents().forget_prompt(&client.id);
    let publish = || service.streams.publish_agents();
    let waited = service.clients.wait(&client.id, Duration::from_secs_f64(seconds), publish).await;
    publish();
    match waited {
        Waited::Asked(wake) => Ok(ToolAnswer::Done { text: wake.content, details: wake.details }),
        Waited::TimedOut => Ok(ToolAnswer::Done {
            text: format!("No thread asked in {seconds} s. Call again to go on listening."),
            details: json!({ "action": "list", "documents": [] }),
        }),
        Waited::Cancelled => Err(Failure::invalid("The wait was cancelled.")),
    }
}
