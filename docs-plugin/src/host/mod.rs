//! The portal: its chats, the folders they work in, and those folders' files.

mod files;
pub mod log;
mod outcomes;
mod pictures;

pub use files::ChatFiles;

use docs_core::{lock, place::folder_id};
use docs_host_api::{Batch, Chat, Host, HostCall, Outcome, RunEnd, Served, StreamId, WakeFailure, WakeMessage};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

/// The session that was last seen working in a folder. A folder can be reached only while there is one.
#[derive(Clone, Debug)]
enum Session {
    Chat(String),
    /// A routine's run or the like, which the portal does not list.
    Unlisted,
}

/// The host's calls, with what has been learnt from them.
pub struct Portal {
    host: Host,
    /// Where the stores are.
    data_dir: PathBuf,
    /// Each folder's path and session, by its id.
    folders: Mutex<HashMap<String, (String, Session)>>,
    /// The paths of the folders whose last listing the portal cut off.
    truncated: Mutex<HashSet<String>>,
}

impl Portal {
    pub fn new(host: Host, data_dir: PathBuf) -> Self {
        Self { host, data_dir, folders: Mutex::default(), truncated: Mutex::default() }
    }

    /// A session of any kind.
    pub async fn chat(&self, id: &str) -> Option<Chat> {
        let Ok(Served::Chat(Some(chat))) = self.host.call(HostCall::Chat { id: id.into() }).await else { return None };
        if let Some(path) = &chat.folder {
            self.remember(path, Session::Chat(chat.id.clone()));
        }
        Some(chat)
    }

    /// The chats that the portal lists.
    pub async fn chats(&self) -> io::Result<Vec<Chat>> {
        listed_chats(Some(self.host.call(HostCall::Chats).await))
    }

    /// The titles of these sessions, by id. Those that are gone are left out.
    pub async fn titles<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> HashMap<String, String> {
        let calls = HashSet::<&str>::from_iter(ids).into_iter().map(|id| HostCall::Chat { id: id.into() }).collect();
        let title =
            |outcome| if let Ok(Served::Chat(Some(chat))) = outcome { Some((chat.id, chat.title)) } else { None };
        self.batch(calls).await.into_iter().filter_map(title).collect()
    }

    /// The path of every folder that a session works in, with its listed chats.
    pub async fn folders(&self) -> io::Result<BTreeMap<String, Vec<Chat>>> {
        let mut outcomes = self.batch(vec![HostCall::Chats, HostCall::Folders]).await.into_iter();
        let mut folders: BTreeMap<String, Vec<Chat>> = BTreeMap::new();
        for chat in listed_chats(outcomes.next())? {
            if let Some(path) = chat.folder.clone() {
                folders.entry(path).or_default().push(chat);
            }
        }
        if let Some(Ok(Served::Paths(mut paths))) = outcomes.next() {
            paths.retain(|path| !folders.contains_key(path));
            // Looking for a session is costly, so only folders that have a store or `documents` are asked about.
            let (mut paths, others): (Vec<_>, _) =
                paths.into_iter().partition(|path| self.data_dir.join(folder_id(path)).exists());
            paths.extend(self.filter(others, |path| HostCall::Lstat { path: format!("{path}/documents") }).await);
            let paths = self.filter(paths, |path| HostCall::HasSession { path: path.into() }).await;
            folders.extend(paths.into_iter().map(|path| (path, Vec::new())));
        }
        for (path, chats) in &folders {
            self.remember(path, chats.first().map_or(Session::Unlisted, |chat| Session::Chat(chat.id.clone())));
        }
        Ok(folders)
    }

    /// The path of a folder that was seen before, whether or not a session still works in it.
    pub fn known_path(&self, id: &str) -> Option<String> {
        lock(&self.folders).get(id).map(|(path, _)| path.clone())
    }

    /// Hands a message to a chat's agent, and starts the chat if need be.
    pub async fn wake(&self, chat: &str, message: WakeMessage, limit_ms: u32) -> Result<(), WakeFailure> {
        match self.host.call(HostCall::Wake { chat: chat.into(), messages: vec![message], limit_ms }).await {
            Ok(Served::NotWoken(failure)) => Err(failure),
            Ok(_) => Ok(()),
            Err(error) => Err(WakeFailure::NotStarted { message: error.message }),
        }
    }

    /// Waits until the agent is done with a message of [`Portal::wake`]. `None` if the host cannot tell.
    pub async fn run_end(&self, chat: &str, message: WakeMessage) -> Option<RunEnd> {
        let outcome = self.host.call(HostCall::AwaitRun { chat: chat.into(), message }).await;
        if let Ok(Served::RunEnded(end)) = outcome { Some(end) } else { None }
    }

    pub fn send_event(&self, stream: StreamId, name: &str, id: Option<String>, data: &serde_json::Value) {
        self.host.send_event(stream, name, id, data.to_string());
    }

    fn remember(&self, path: &str, session: Session) {
        lock(&self.folders).insert(folder_id(path), (path.to_owned(), session));
    }

    /// Forgets the folder's session, and looks for another.
    async fn has_other_session(&self, path: &str) -> bool {
        lock(&self.folders).remove(&folder_id(path));
        self.folders().await.is_ok_and(|folders| folders.contains_key(path))
    }

    async fn batch(&self, calls: Vec<HostCall>) -> Vec<Outcome> {
        if calls.is_empty() { Vec::new() } else { self.host.batch(Batch { calls, ..Batch::default() }).await }
    }

    /// The paths for which `call` gives neither an error nor a no.
    async fn filter(&self, paths: Vec<String>, call: fn(&str) -> HostCall) -> Vec<String> {
        let outcomes = self.batch(paths.iter().map(|path| call(path)).collect()).await;
        let answered = paths.into_iter().zip(outcomes);
        answered.filter(|(_, outcome)| !matches!(outcome, Err(_) | Ok(Served::Flag(false)))).map(|it| it.0).collect()
    }
}

impl Session {
    /// The call that shows whether it still works in `path`.
    fn check(&self, path: &str) -> HostCall {
        match self {
            Self::Chat(id) => HostCall::Chat { id: id.clone() },
            Self::Unlisted => HostCall::HasSession { path: path.into() },
        }
    }

    fn is_confirmed(outcome: Option<Outcome>, path: &str) -> bool {
        match outcome {
            Some(Ok(Served::Chat(Some(chat)))) => chat.folder.as_deref() == Some(path),
            other => matches!(other, Some(Ok(Served::Flag(true)))),
        }
    }
}

fn listed_chats(outcome: Option<Outcome>) -> io::Result<Vec<Chat>> {
    match outcome {
        Some(Ok(Served::Chats(chats))) => Ok(chats),
        other => Err(io::Error::other(format!("the portal gave no chats: {other:?}"))),
    }
}
