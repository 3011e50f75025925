//! What a plugin asks of its host: chats, a chat's files, and waking a chat.
#![allow(missing_docs, reason = "the fields repeat the arguments and results of the portal's calls")]

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Payload;

/// Host calls that cross the boundary together and run in order. Other batches may run between two of them.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    /// The chat's folder that the file calls are about. They get the rights of the agents that work in it.
    pub folder: Option<String>,
    /// The chat that is calling a tool. Its agent's rights apply as well.
    pub chat: Option<String>,
    /// Whether the first error is the last outcome.
    pub stop_at_error: bool,
    pub calls: Vec<HostCall>,
}

impl Payload for Batch {
    fn byte_fields(&mut self) -> Vec<&mut Vec<u8>> {
        let fields = self.calls.iter_mut().filter_map(|call| match call {
            HostCall::Create { bytes, .. } | HostCall::Replace { bytes, .. } => Some(bytes),
            _ => None,
        });
        fields.collect()
    }
}

/// One host call, and the [`Served`] that answers it.
///
/// `base` is an absolute real path. `rel` is a path in it, `""` for `base` itself. `name` is one name in `base`
/// that is no link. `direct` demands the same of `rel`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HostCall {
    /// `Chats`: those that the portal lists.
    Chats,
    /// `Chat`: a session of any kind, or none for an unknown id.
    Chat { id: String },
    /// `Paths`: the real paths of the portal's projects, agents' homes and chats' folders.
    Folders,
    /// `Flag`: whether a session of any kind works there. The portal scans its sessions for each one.
    HasSession { path: String },
    /// `Flag`: whether agents run as users of their own. It may start a process.
    SandboxOn,

    /// `Path`: the checked absolute path of a folder.
    Folder { base: String, rel: String, direct: bool },
    /// `Identity` of a folder that the agents may change.
    Identity { base: String, rel: String, direct: bool },
    /// `Listing`. A folder that the portal may not read is `Missing`.
    List { base: String, rel: String },
    /// `File`, or `Unchanged` if its token equals `unless_change`. `plain` demands a direct name and one hard link.
    ReadBytes { base: String, rel: String, plain: bool, unless_change: Option<String> },
    /// `File`, also one that is too large for `ReadBytes`. Over `limit` bytes is `TooLarge`.
    ReadLarge { base: String, rel: String, limit: u32 },
    /// `Written`, with no handle. A taken name is `Exists` or `Invalid`.
    Create {
        base: String,
        name: String,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    /// `Written`, with a handle on the replaced file if there was one. The handle has to be released.
    /// With `expected`, a file that is gone or has changed is a `Conflict`; without, a missing file is made.
    Replace {
        base: String,
        name: String,
        #[serde(skip)]
        bytes: Vec<u8>,
        expected: Option<Expected>,
    },
    /// `Displaced` if something was written to the replaced file after it was opened, else `Unchanged`.
    /// Closes the handle, also on an error. The host closes those that are left when the plugin stops.
    Release { handle: Handle },
    /// As `Release`, but the handle stays open, and the next answer is about what was written after this one.
    Recheck { handle: Handle },
    /// `Done`. Never replaces a file. `expect` is the identity that `base` must have.
    RenameFile { base: String, name: String, to: String, expect: Option<Identity> },
    /// `Done`. With `alone`, a file that has a second name is `Invalid`.
    RemoveFile { base: String, name: String, alone: bool, expect: Option<Identity> },
    /// `Done`.
    MakeFolder { base: String, name: String },
    /// `Done`: removes what cut-off writes left in `base`.
    SweepTemp { base: String },

    /// `Stat`, with the portal's own rights and without following a link at the end. Nothing there is `Missing`.
    Lstat { path: String },
    /// `Flag`: whether the portal itself may read and search the folder.
    CanRead { dir: String },
    /// `Done`: moves a folder to a name that is free, by a checked and synced copy where a rename cannot.
    /// A link or a special file anywhere in it is `Invalid`, and nothing moves.
    MoveFolderIn { from: String, to: String },

    /// `Done` once the chat's agent has all the messages, else `NotWoken`.
    Wake { chat: String, messages: Vec<WakeMessage>, limit_ms: u32 },
    /// `RunEnded`, once the agent is done with a message that a `Wake` has just handed over. That can take hours.
    AwaitRun { chat: String, message: WakeMessage },

    /// `Held`: opens a file that is about to be removed, as `Replace` does. One that is not as `expected` is a `Conflict`.
    Hold { base: String, name: String, expected: Expected },
}

/// The state in which the caller last saw a file.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Expected {
    pub change: String,
    pub mtime: f64,
}

/// A replaced file that the host still holds open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Handle(#[ts(type = "number")] pub u64);

/// Device and inode, in decimal: JavaScript's numbers cannot hold them all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Identity {
    pub dev: String,
    pub ino: String,
}

/// A message for a chat's agent. It is shown in the chat, follows the current run, and starts one if there is none.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WakeMessage {
    pub custom_type: String,
    pub content: String,
    #[ts(type = "unknown")]
    pub details: serde_json::Value,
}

/// How one [`HostCall`] went.
pub type Outcome = Result<Served, HostError>;

impl Payload for Vec<Outcome> {
    fn byte_fields(&mut self) -> Vec<&mut Vec<u8>> {
        let fields = self.iter_mut().filter_map(|outcome| match outcome {
            Ok(Served::File { bytes, .. } | Served::Displaced { bytes, .. }) => Some(bytes),
            _ => None,
        });
        fields.collect()
    }
}

/// What a [`HostCall`] gives.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Served {
    Done,
    Flag(bool),
    Chats(Vec<Chat>),
    Chat(Option<Chat>),
    Path(String),
    Paths(Vec<String>),
    Identity(Identity),
    Listing {
        entries: Vec<Entry>,
        truncated: bool,
    },
    Unchanged,
    /// The facts are from before the read, which a writer in place can tear.
    File {
        facts: Facts,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    Written {
        facts: Facts,
        handle: Option<Handle>,
    },
    /// All that the replaced file holds now.
    Displaced {
        mtime: f64,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    Stat(Stat),
    NotWoken(WakeFailure),
    RunEnded(RunEnd),
    Held(Handle),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chat {
    pub id: String,
    pub title: String,
    /// The real path of its folder; none when that is gone.
    pub folder: Option<String>,
}

/// A file as `portal.files` describes it. Times are milliseconds since 1970.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Facts {
    #[ts(type = "number")]
    pub size: u64,
    pub mtime: f64,
    /// Differs whenever the file may have changed. Only good for comparing.
    pub change: String,
}

/// A name in a folder.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Entry {
    pub name: String,
    /// A link that stays inside `base` has its target's kind. A pipe is a `File`.
    pub kind: Kind,
    pub link: bool,
    #[ts(type = "number")]
    pub size: u64,
    pub mtime: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    File,
    Dir,
    Link,
    Other,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Stat {
    pub kind: Kind,
    pub identity: Identity,
    pub nlink: u32,
    /// Its `change` compares only with that of another `Stat`.
    pub facts: Facts,
    /// When it was made, in decimal nanoseconds since 1970; none where the file system does not say.
    pub birth_ns: Option<String>,
}

/// Why a chat's agent did not get a wake's messages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "cause", rename_all = "camelCase")]
pub enum WakeFailure {
    /// The portal's agents run in containers.
    NoAgent,
    /// The chat's pi could not be started.
    NotStarted { message: String },
    /// The limit passed first.
    TimedOut,
    /// pi runs, but without this instance's listener.
    Unheard,
    /// pi refused a message. Those before it were delivered.
    Rejected { message: String },
    /// The plugin is being stopped.
    Stopping,
}

/// What became of a message that a chat's agent was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RunEnd {
    /// The model read it, and ended its run.
    Finished,
    /// The run ended with an error of the model's.
    Failed,
    /// It never left pi's queue, the run was aborted, or pi or the plugin was stopped.
    Dropped,
}

/// A host call's failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct HostError {
    pub code: ErrorCode,
    /// The system's name for the cause, such as `ENOSPC` or `EACCES`. Only with [`ErrorCode::Failed`].
    pub errno: Option<String>,
    pub message: String,
}

/// The portal's error codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// A link, a wrong kind of file, a second hard link, a bad name, or closed to the agent.
    Invalid,
    Missing,
    Conflict,
    Exists,
    TooLarge,
    /// Anything else, the boundary's own failures included.
    Failed,
}
