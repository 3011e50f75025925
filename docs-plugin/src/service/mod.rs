//! What the routes, the tools, the watcher and the wake share: the folders, the event streams and the wording.

pub mod clients;
pub mod imports;
pub mod indexes;
pub mod listing;
mod misses;
pub mod notes;
pub mod pictures;
pub mod readings;
mod refusal;
pub mod saves;
pub mod streams;
pub mod wording;

pub use misses::quote_refusal;
pub use refusal::{Failure, Refusal, undelivered};

use crate::host::{ChatFiles, Portal};
use crate::wire::{ChatName, FolderName, Reason};
use docs_core::fault::Faults;
use docs_core::{
    AskOutcome, CoreResult, Delivery, DocumentId, Event, Folder, Library, LockedStore, StoreError, Thread, ThreadId,
    documents, lock,
};
use docs_host_api::{Chat, Host, Start};
use icu_collator::{Collator, CollatorBorrowed};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use streams::Streams;
use tokio::sync::mpsc;

pub struct Service {
    pub settings: Start,
    pub library: Library,
    pub portal: Arc<Portal>,
    pub streams: Arc<Streams>,
    pub clients: clients::Clients,
    /// The delivered asks, by thread and id, that an agent is at work on or has in its queue.
    pub running_asks: Mutex<HashSet<(ThreadId, i64)>>,
    pub readings: readings::Readings,
    pub notes: notes::Notes,
    indexes: indexes::Indexes,
    imports: imports::Imports,
    saves: saves::Queues,
    sorted: listing::Sorted,
    /// Orders titles and names as a browser's `localeCompare` does.
    collator: CollatorBorrowed<'static>,
    /// The last error that was logged for each folder. A page that polls must not fill the log.
    logged: Mutex<HashMap<String, String>>,
}

/// A chat's folder, for one request or one call of a tool.
pub struct ChatFolder {
    pub core: Arc<Folder>,
    pub files: ChatFiles,
}

/// Asks that wait for their wake: those of one thread, or without a thread those of the document that go together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WaitingAsks {
    /// The folder's path.
    pub path: String,
    pub id: DocumentId,
    pub thread: Option<ThreadId>,
}

impl ChatFolder {
    /// Waits for the folder's store. Every read and write of a document starts here.
    pub async fn lock(&self) -> CoreResult<LockedStore<'_>> {
        let mut store = self.core.lock(&self.files).await?;
        if let Some(chat) = &self.files.chat {
            store.act_for(chat);
        }
        Ok(store)
    }

    /// Locks the store and imports any outside change to the document's file, which need not be there.
    pub async fn lock_document(&self, id: DocumentId) -> CoreResult<LockedStore<'_>> {
        let mut store = self.lock().await?;
        documents::snapshot(&mut store, id).await?;
        Ok(store)
    }

    /// With the rights of this chat's agent as well.
    pub fn for_agent(self, chat: &str) -> Self {
        Self { files: self.files.for_agent(chat), ..self }
    }

    pub fn name(&self) -> FolderName {
        let Folder { id, path, .. } = &*self.core;
        let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(path);
        FolderName { id: id.clone(), name: name.to_owned(), path: path.clone() }
    }
}

impl Service {
    /// The receiver gets each ask as it is made, or found waiting in a store.
    pub fn new(settings: Start, host: Host) -> Result<(Arc<Self>, mpsc::UnboundedReceiver<WaitingAsks>), String> {
        let collator = Collator::try_new(Default::default(), Default::default()).map_err(|error| error.to_string())?;
        let portal = Arc::new(Portal::new(host, settings.data_dir.clone().into()));
        let streams = Arc::new(Streams::new(portal.clone()));
        let (asks, asked) = mpsc::unbounded_channel();
        let subscribers = streams.clone();
        let listener = move |folder: &Arc<Folder>, id, event| match event {
            Event::Ask(thread) => drop(asks.send(WaitingAsks { path: folder.path.clone(), id, thread })),
            event => subscribers.publish(folder, id, &event),
        };
        let library = Library::new(settings.data_dir.clone().into(), Faults::default(), Box::new(listener));
        Ok((
            Arc::new(Self {
                settings,
                library,
                portal,
                streams,
                readings: Default::default(),
                notes: Default::default(),
                clients: Default::default(),
                indexes: Default::default(),
                collator,
                running_asks: Mutex::default(),
                imports: Mutex::default(),
                saves: Mutex::default(),
                sorted: Mutex::default(),
                logged: Mutex::default(),
            }),
            asked,
        ))
    }

    /// Frees what is in memory only to save time.
    pub fn empty_caches(&self) {
        self.library.forget_texts();
        lock(&self.sorted).clear();
    }

    pub fn folder(&self, path: &str) -> ChatFolder {
        ChatFolder { core: self.library.folder(path), files: ChatFiles::new(&self.portal, path) }
    }

    /// Every folder that a session works in, by name, with its listed chats.
    pub async fn folders(&self) -> Result<Vec<(ChatFolder, Vec<ChatName>)>, Failure> {
        let folders = self.portal.folders().await.map_err(StoreError::from)?.into_iter();
        let mut folders: Vec<_> =
            folders.map(|(path, chats)| (self.folder(&path), chats.into_iter().map(chat_name).collect())).collect();
        folders.sort_by(|(a, _), (b, _)| self.collator.compare(&a.name().name, &b.name().name));
        Ok(folders)
    }

    /// The folder that a route names. Only the portal knows which ids there are.
    pub async fn folder_by_id(&self, id: &str) -> Result<ChatFolder, Failure> {
        if let Some(files) = ChatFiles::of_known_folder(&self.portal, id) {
            return Ok(ChatFolder { core: self.library.folder(&files.path), files });
        }
        let mut folders = self.folders().await?.into_iter().map(|(folder, _)| folder);
        folders.find(|folder| folder.core.id == id).ok_or_else(Failure::no_folder)
    }

    /// The folder of a session of any kind, or of an outside agent.
    pub async fn folder_of_chat(&self, chat: &str) -> Result<ChatFolder, Failure> {
        if let Some(client) = self.clients.get(chat) {
            return Ok(self.folder(&client.folder));
        }
        let chat = self.portal.chat(chat).await;
        let chat = chat.ok_or_else(|| Failure::new(404, Reason::NoChat, "There is no such chat."))?;
        let path = chat.folder.ok_or_else(|| Failure::new(404, Reason::NoFolder, "The chat's folder is gone."))?;
        Ok(self.folder(&path))
    }

    /// The listed chats that work in a folder.
    pub async fn chats_in(&self, folder: &ChatFolder) -> Result<Vec<ChatName>, Failure> {
        let chats = self.portal.chats().await.map_err(StoreError::from)?.into_iter();
        Ok(chats.filter(|chat| chat.folder.as_ref() == Some(&folder.core.path)).map(chat_name).collect())
    }

    /// Why the thread's last ask, though delivered, will get no answer. One that nothing follows was cut off by a restart.
    pub fn ask_outcome(&self, thread: &Thread) -> Option<AskOutcome> {
        let ask = thread.asks.last().filter(|ask| thread.to_agent && ask.delivery == Delivery::Sent)?;
        thread
            .outcome
            .or_else(|| (!lock(&self.running_asks).contains(&(thread.id, ask.id))).then_some(AskOutcome::Lost))
    }

    /// Whether a page listens and the watcher keeps the folder's documents up to date, so that a scan can be spared.
    pub fn is_watched(&self, folder: &ChatFolder) -> bool {
        self.streams.is_watched(&folder.core.path)
    }

    /// Puts a failure into words, and logs it if the fault is in the store.
    pub fn refusal(&self, folder: Option<&ChatFolder>, failure: Failure) -> Refusal {
        let cause = failure.cause();
        let refusal = failure.into_refusal(folder.map(|folder| folder.core.store.as_path()));
        if let Some(folder) = folder.filter(|_| refusal.is_damage()) {
            self.log_once(folder, "", cause);
        }
        refusal
    }

    fn log_once(&self, folder: &ChatFolder, what: &str, cause: String) {
        if lock(&self.logged).insert(folder.core.id.clone(), cause.clone()).as_ref() != Some(&cause) {
            tracing::warn!("the documents in {}{what}: {cause}", folder.core.path);
        }
    }
}

fn chat_name(Chat { id, title, .. }: Chat) -> ChatName {
    ChatName { id, title }
}
