//! Agents that run outside the portal, and reach the plugin through the host's socket.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An outside agent. While it is connected, its id stands for a chat's in the calls of tools and hooks.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Client {
    /// Starts with [`Client::ID_PREFIX`]. It is the same after a restart of the host.
    pub id: String,
    /// What it calls itself.
    pub name: String,
    /// The real path of the folder that it works in. The host sees to it that a chat works there.
    pub folder: String,
    /// Where the portal's pages are, such as `http://127.0.0.1:4870`; empty if that is not known.
    pub origin: String,
    /// False for one that only reports the calls of its own tools, and cannot be asked.
    pub listed: bool,
}

impl Client {
    /// No chat's id starts like this.
    pub const ID_PREFIX: &str = "client-";
}

/// News of a [`Client`].
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum ClientEvent {
    /// Comes before its first call, and again with each further connection.
    Joined { client: Client },
    /// Nobody will read the answer of a read-only call. One that waits should end now. Repeated until the call has ended.
    Cancelled { id: String },
    /// Its last connection and its last call have ended.
    Left { id: String },
}

/// What a client's own tool is about to do to a file.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Change {
    /// Replace the whole text.
    Write { content: String },
    /// Replace `old`, which stands once unless `all` is set.
    Edit { old: String, new: String, all: bool },
}
