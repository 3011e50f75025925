//! What a host asks of a plugin, what the plugin answers, and what it says unasked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Change, ClientEvent, Payload};

/// Names a request's response, should it become an event stream. Never used twice by one instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct StreamId(#[ts(type = "number")] pub u64);

/// A call to the plugin: one for each method of [`Plugin`](crate::Plugin).
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Call {
    Route(Request),
    StreamClosed { stream: StreamId },
    Tool(ToolUse),
    ToolCall(HookedCall),
    ToolResult { call: HookedCall, is_error: bool },
    Turn { chat: String, turn: Turn },
    Client { event: ClientEvent },
    ClientToolCall { call: HookedCall, change: Option<Change> },
}

impl Payload for Call {
    fn byte_fields(&mut self) -> Vec<&mut Vec<u8>> {
        match self {
            Self::Route(request) => vec![&mut request.body],
            Self::Tool(tool) => vec![&mut tool.params],
            _ => Vec::new(),
        }
    }
}

/// An HTTP request that matched a route of the manifest.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Request {
    /// The route's name.
    pub name: String,
    /// The path's parameters, decoded.
    pub params: BTreeMap<String, String>,
    /// The query, decoded. Of a repeated key, the last value.
    pub query: BTreeMap<String, String>,
    /// Where events go if the answer is [`Response::Stream`].
    pub stream: StreamId,
    /// The body as it was sent; empty if there was none.
    #[serde(skip)]
    pub body: Vec<u8>,
}

/// The answer to a [`Request`].
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Response {
    /// A whole response. The host adds `Content-Length`.
    #[allow(missing_docs)]
    Whole {
        status: u16,
        headers: Vec<(String, String)>,
        #[serde(skip)]
        body: Vec<u8>,
    },
    /// The response is an event stream from now on, and begins with the events already emitted for it.
    /// Exactly one [`Call::StreamClosed`] follows, also if the client has left already, unless the plugin stops first.
    Stream,
}

/// A call of one of the manifest's tools.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ToolUse {
    /// The tool's name.
    pub name: String,
    /// The calling chat's id.
    pub chat: String,
    /// The arguments, as JSON. A string in it may hold an escaped lone surrogate.
    #[serde(skip)]
    pub params: Vec<u8>,
}

/// The answer to a [`ToolUse`].
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum ToolAnswer {
    /// The model reads `text`; the chat's card gets `details`.
    Done {
        text: String,
        #[ts(type = "unknown")]
        details: serde_json::Value,
    },
    /// The model reads `message` as an error.
    Refused { message: String },
}

/// A call of one of pi's own tools that passed the manifest's [`Hooks`](crate::Hooks).
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HookedCall {
    /// The calling chat's id.
    pub chat: String,
    /// The tool's name.
    pub tool: String,
    /// pi's id for the call, the same before and after it.
    pub call_id: String,
    /// The absolute real path of the file, which need not exist.
    pub path: String,
    /// The line that a read starts at, if it names one.
    pub from_line: Option<u32>,
    /// How many lines a read asks for. After the call, how many it gave if pi cut it short.
    pub line_count: Option<u32>,
}

/// Whether a [`HookedCall`] may run.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Verdict {
    Allow,
    Block { reason: String },
}

/// How far an agent's turn has come. It is reported only if [`Hooks::turns`](crate::Hooks::turns) asks for that.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum Turn {
    /// The person has sent a message. A turn that a wake starts has no such stage.
    Prompt {
        /// The start of the message.
        text: String,
    },
    /// The agent begins to work.
    Start,
    /// It has finished, or was stopped. This may come without a start.
    End,
}

/// What the model reads after the person's message, and the chat does not show.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurnNote {
    /// pi's `customType`.
    pub custom_type: String,
    /// The words.
    pub content: String,
}

/// The answer to a [`Call`].
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Answer {
    Route(Response),
    Tool(ToolAnswer),
    ToolCall(Verdict),
    Turn(Option<TurnNote>),
    Noted,
}

impl Payload for Answer {
    fn byte_fields(&mut self) -> Vec<&mut Vec<u8>> {
        match self {
            Self::Route(Response::Whole { body, .. }) => vec![body],
            _ => Vec::new(),
        }
    }
}

/// What a plugin says without waiting for an answer. Emits arrive in the order in which they were made.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Emit {
    /// A line for the portal's log.
    Log { line: String },
    /// A server-sent event. One for a stream that has closed is dropped.
    Event { stream: StreamId, event: String, id: Option<String>, data: String },
}

impl Payload for Emit {}
