//! The folders that chats work in. A route names one by an id, and only the portal knows which ids there are.

use crate::app::App;
use crate::chat_files::ChatFiles;
use crate::chats::chats_in;
use crate::refusal::Failure;
use crate::wire::{ChatName, FolderName, Reason};
use docs_core::{Folder, lock};
use docs_host_api::{Batch, Chat, Host, HostCall, Outcome, Served};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

/// What showed last that some session works in a folder.
#[derive(Clone, Debug)]
pub enum Witness {
    Chat(String),
    /// A routine's run or the like, which the portal does not list.
    Unlisted,
}

impl Witness {
    pub fn call(&self, folder: &Folder) -> HostCall {
        match self {
            Self::Chat(id) => HostCall::Chat { id: id.clone() },
            Self::Unlisted => HostCall::HasSession { path: folder.path.clone() },
        }
    }

    pub fn confirms(outcome: Option<Outcome>, folder: &Folder) -> bool {
        match outcome {
            Some(Ok(Served::Chat(Some(chat)))) => chat.folder.as_ref() == Some(&folder.path),
            other => matches!(other, Some(Ok(Served::Flag(true)))),
        }
    }
}

/// A folder with the listed chats that work in it.
pub struct Workplace {
    pub folder: Arc<Folder>,
    pub chats: Vec<ChatName>,
}

#[derive(Default)]
pub struct Folders {
    known: Mutex<HashMap<String, (Arc<Folder>, Witness)>>,
    /// The last trouble that was logged for each folder. A page that polls must not fill the log.
    troubles: Mutex<HashMap<String, String>>,
    /// The folders whose last listing the portal cut off.
    crowded: Mutex<HashSet<String>>,
}

impl Folders {
    /// Asks the portal for all of them. They come by name.
    pub async fn all(&self, app: &App) -> Result<Vec<Workplace>, Failure> {
        let calls = vec![HostCall::Chats, HostCall::Folders];
        let mut outcomes = app.host.batch(Batch { calls, ..Batch::default() }).await.into_iter();
        let mut by_path: BTreeMap<String, Vec<ChatName>> = BTreeMap::new();
        for Chat { id, title, folder, .. } in chats_in(outcomes.next())? {
            if let Some(path) = folder {
                by_path.entry(path).or_default().push(ChatName { id, title });
            }
        }
        if let Some(Ok(Served::Paths(mut paths))) = outcomes.next() {
            paths.retain(|path| !by_path.contains_key(path));
            // Looking for a session is costly, so only folders that have documents are asked about.
            let paths = those(&app.host, paths, |path| HostCall::Lstat { path: format!("{path}/documents") }).await;
            let paths = those(&app.host, paths, |path| HostCall::HasSession { path: path.into() }).await;
            by_path.extend(paths.into_iter().map(|path| (path, Vec::new())));
        }
        let mut all: Vec<_> =
            by_path.into_iter().map(|(path, chats)| Workplace { folder: app.library.folder(&path), chats }).collect();
        all.sort_by(|a, b| app.collator.compare(name_of(&a.folder), name_of(&b.folder)));
        for Workplace { folder, chats } in &all {
            self.remember(folder, chats.first().map_or(Witness::Unlisted, |chat| Witness::Chat(chat.id.clone())));
        }
        Ok(all)
    }

    /// The folder with this id.
    pub async fn by_id(&self, app: &Arc<App>, id: &str) -> Result<ChatFiles, Failure> {
        if let Some((folder, witness)) = lock(&self.known).get(id).cloned() {
            return Ok(ChatFiles::new(app, folder).checked_by(witness));
        }
        let found = self.all(app).await?.into_iter().find(|workplace| workplace.folder.id == id);
        Ok(ChatFiles::new(app, found.ok_or_else(no_folder)?.folder))
    }

    /// The folder of a session of any kind.
    pub async fn of_chat(&self, app: &App, chat: &str) -> Result<Arc<Folder>, Failure> {
        let Ok(Served::Chat(Some(found))) = app.host.call(HostCall::Chat { id: chat.into() }).await else {
            return Err(Failure::said(404, Reason::NoChat, "There is no such chat."));
        };
        let gone = || Failure::said(404, Reason::NoFolder, "The chat's folder is gone.");
        let folder = app.library.folder(&found.folder.ok_or_else(gone)?);
        self.remember(&folder, Witness::Chat(found.id));
        Ok(folder)
    }

    /// A folder that was met before, whether or not a chat still works in it.
    pub fn known(&self, id: &str) -> Option<Arc<Folder>> {
        lock(&self.known).get(id).map(|known| known.0.clone())
    }

    /// Whether another session works in a folder whose witness has left.
    pub async fn find_again(&self, app: &App, id: &str) -> bool {
        lock(&self.known).remove(id);
        self.all(app).await.is_ok() && self.known(id).is_some()
    }

    /// Whether this is other trouble than the folder was last in.
    pub fn is_new_trouble(&self, folder: &Folder, trouble: &str) -> bool {
        lock(&self.troubles).insert(folder.id.clone(), trouble.to_owned()).as_deref() != Some(trouble)
    }

    /// Notes whether a folder's listing was cut off. True if it was, and the one before was not.
    pub fn note_crowded(&self, folder: &Folder, is_cut_off: bool) -> bool {
        let mut crowded = lock(&self.crowded);
        if !is_cut_off {
            crowded.remove(&folder.id);
        }
        is_cut_off && crowded.insert(folder.id.clone())
    }

    pub fn is_crowded(&self, folder: &Folder) -> bool {
        lock(&self.crowded).contains(&folder.id)
    }

    fn remember(&self, folder: &Arc<Folder>, witness: Witness) {
        lock(&self.known).insert(folder.id.clone(), (folder.clone(), witness));
    }
}

pub fn no_folder() -> Failure {
    Failure::said(404, Reason::NoFolder, "No chat works in such a folder.")
}

fn name_of(folder: &Folder) -> &str {
    folder.path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&folder.path)
}

impl FolderName {
    pub(crate) fn of(folder: &Folder) -> Self {
        Self { id: folder.id.clone(), name: name_of(folder).to_owned(), path: folder.path.clone() }
    }
}

/// The paths for which the call gives neither an error nor a no.
async fn those(host: &Host, paths: Vec<String>, call: fn(&str) -> HostCall) -> Vec<String> {
    if paths.is_empty() {
        return paths;
    }
    let outcomes = host.batch(Batch { calls: paths.iter().map(|path| call(path)).collect(), ..Batch::default() }).await;
    let answered = paths.into_iter().zip(outcomes);
    answered.filter(|(_, outcome)| !matches!(outcome, Err(_) | Ok(Served::Flag(false)))).map(|it| it.0).collect()
}
