//! What a plugin declares, and the settings that it starts with.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Payload;

/// Everything a host registers on the plugin's behalf.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
pub struct Manifest {
    /// Matched in this order.
    pub routes: Vec<Route>,
    /// The page in the sidebar. The package's browser code draws it, as it does the panel and the cards.
    pub page: Option<View>,
    /// The panel beside a chat.
    pub panel: Option<View>,
    /// The tools whose calls have a card in the chat.
    pub cards: Vec<String>,
    /// The agent's tools.
    pub tools: Vec<Tool>,
    /// Which calls of pi's own tools the plugin is told of.
    pub hooks: Hooks,
}

impl Payload for Manifest {}

/// An HTTP route below the package's prefix.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Route {
    /// Comes back as [`Request::name`](crate::Request::name).
    pub name: String,
    /// The HTTP method.
    pub method: Method,
    /// In Express's notation: `/folders/:folder`.
    pub path: String,
    /// What the host reads before it calls.
    pub body: Body,
}

/// An HTTP method.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Method {
    Get,
    Post,
    Put,
    Delete,
}

/// A route's body. One over `limit` bytes is refused by the host with 413.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Body {
    /// Never read.
    None,
    /// Read, unparsed, when its type is `application/json`. Any other body arrives as no bytes.
    Json { limit: u32 },
    /// Read whatever its type.
    Bytes { limit: u32 },
}

/// A page or a panel.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct View {
    /// The id that the browser code registers it under.
    pub id: String,
    /// Its English title.
    pub title: String,
}

/// A tool, in the fields of pi's `registerTool`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    /// What the model calls.
    pub name: String,
    /// What people see.
    pub label: String,
    /// What the model reads about it.
    pub description: String,
    /// Its line in the system prompt's list of tools.
    pub prompt_snippet: String,
    /// Bullets for the system prompt.
    pub prompt_guidelines: Vec<String>,
    /// Whether pi runs it apart from the other calls of one model message.
    pub sequential: bool,
    /// A JSON Schema of `type: "object"`.
    #[ts(type = "object")]
    pub parameters: serde_json::Value,
}

/// The host filters by these, so that calls on other files never cross the boundary.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
pub struct Hooks {
    /// Names of pi's tools that take a `path`.
    pub tools: Vec<String>,
    /// Endings of the real path, in any case.
    pub suffixes: Vec<String>,
    /// Whether the plugin is told of the agents' turns.
    #[serde(default)]
    pub turns: bool,
}

/// What a plugin starts with.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    /// The real path of the package's own data folder, which exists.
    pub data_dir: String,
    /// Where agents run.
    pub executor: Executor,
    /// How often to look for outside changes while a stream is open; 0 for never.
    pub poll_ms: u32,
    /// How often the host writes a comment line on each stream.
    pub ping_ms: u32,
    /// The quiet time before a wake.
    pub wake_ms: u32,
    /// How long a wake may take.
    pub wake_limit_ms: u32,
}

impl Payload for Start {}

/// Where the portal runs its agents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Executor {
    /// In the portal's process: there are tools, hooks and wakes.
    Host,
    /// Elsewhere: there are none.
    Container,
}
