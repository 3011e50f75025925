//! The agent's nine tools. Each keeps its parameters, its description and its work together.

mod comments;
mod context;
mod create;
mod edit;
mod list;
pub mod misses;
pub mod native;
mod part;
mod read;
mod readings;
mod schema;
mod since;
pub mod wording;

pub use readings::Readings;

use crate::app::App;
use crate::refusal::Failure;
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

    async fn run(self, context: &Context) -> Outcome;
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
    serde_json::from_slice(params).map_err(|error| Failure::invalid(format!("The arguments do not fit: {error}")))
}

macro_rules! tools {
    ($($tool:ty),*) => {
        pub fn definitions() -> Vec<docs_host_api::Tool> {
            vec![$(define::<$tool>()),*]
        }

        async fn dispatch(context: &Context, call: &ToolUse) -> Outcome {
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

pub async fn run(app: &Arc<App>, call: ToolUse) -> ToolAnswer {
    let (folder, failure) = match Context::new(app, &call.chat).await {
        Err(failure) => (None, failure),
        Ok(context) => match dispatch(&context, &call).await {
            Ok((text, details)) => return ToolAnswer::Done { text, details },
            Err(failure) => (Some(context.files.folder.clone()), failure),
        },
    };
    ToolAnswer::Refused { message: app.refusal(folder.as_deref(), failure).await.for_agent() }
}
