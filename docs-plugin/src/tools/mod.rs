//! The agent's nine tools. Each keeps its parameters, its description and its work together.

mod comments;
mod context;
mod create;
mod edit;
pub mod hooks;
mod list;
pub mod outside;
mod part;
mod read;
mod ready_call;
mod schema;
mod since;
pub mod turns;

use crate::service::{Failure, Service};
use context::Context;
use docs_host_api::{ToolAnswer, ToolUse};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// What the model reads, and what the chat's card is drawn from.
type Outcome = Result<(String, serde_json::Value), Failure>;

/// A tool, as its parameters.
trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const LABEL: &str;
    const DESCRIPTION: &str;
    /// Its line in the system prompt.
    const SNIPPET: &str;
    const GUIDELINES: &[&str] = &[];
    /// Whether the calls of one model message have to run one after the other.
    const WRITES: bool = true;

    async fn run(self, context: &Context<'_>) -> Outcome;
}

fn define<T: Tool>() -> docs_host_api::Tool {
    docs_host_api::Tool {
        name: T::NAME.into(),
        label: T::LABEL.into(),
        description: T::DESCRIPTION.into(),
        prompt_snippet: T::SNIPPET.into(),
        prompt_guidelines: T::GUIDELINES.iter().map(|&line| line.into()).collect(),
        sequential: T::WRITES,
        parameters: schema::of::<T>(),
    }
}

fn parse<T: Tool>(params: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(params).map_err(|error| Failure::malformed("The arguments do not fit", error))
}

macro_rules! tools {
    ($($tool:ty),*) => {
        pub fn definitions() -> Vec<docs_host_api::Tool> {
            vec![$(define::<$tool>()),*]
        }

        async fn dispatch(context: &Context<'_>, call: &ToolUse) -> Outcome {
            match call.name.as_str() {
                $(<$tool>::NAME => Box::pin(parse::<$tool>(&call.params)?.run(context)).await,)*
                _ => Err(Failure::invalid("There is no such tool.")),
            }
        }
    };
}

tools!(
    list::List,
    read::Read,
    create::Create,
    edit::Edit,
    comments::Start,
    comments::Reply,
    comments::EditComment,
    comments::DeleteComment,
    comments::Resolve
);

pub async fn run(service: &Arc<Service>, call: ToolUse) -> ToolAnswer {
    let readings = &service.readings;
    let refusal = match service.folder_of_chat(&call.chat).await {
        Err(failure) => service.refusal(None, failure),
        Ok(folder) => {
            let context = Context { service, readings, chat: &call.chat, folder: folder.for_agent(&call.chat) };
            match dispatch(&context, &call).await {
                Ok((text, mut details)) => {
                    if made_revision(&details) {
                        details["run"] = serde_json::json!(service.library.agents().run_of(&call.chat));
                    }
                    return ToolAnswer::Done { text, details };
                }
                Err(failure) => service.refusal(Some(&context.folder), failure),
            }
        }
    };
    ToolAnswer::Refused { message: refusal.for_agent() }
}

/// Whether a tool's details tell of a revision, in their own document or in any that they list.
fn made_revision(details: &serde_json::Value) -> bool {
    let mut documents = details["documents"].as_array().into_iter().flatten().chain([details]);
    details["action"] == "create" || (details["action"] == "edit" && documents.any(|it| it["changed"] == true))
}
