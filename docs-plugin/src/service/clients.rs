//! The outside agents that are connected, and which of them wait for an ask.

use crate::wire::Agent;
use docs_core::{lock, place::folder_id, writer_name};
use docs_host_api::{Client, WakeMessage};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;
use tokio::sync::{Notify, oneshot};

/// Stands in an ask for whichever client waits first.
pub const ANY_CLIENT: &str = Client::ID_PREFIX;

pub fn is_client(chat: &str) -> bool {
    chat.starts_with(Client::ID_PREFIX)
}

#[derive(Default)]
pub struct Clients {
    connected: Mutex<BTreeMap<String, Connected>>,
    /// Notified when a client begins to wait.
    pub listening: Notify,
}

struct Connected {
    client: Client,
    /// Its calls that wait for an ask.
    waits: Vec<oneshot::Sender<WakeMessage>>,
    /// One for each ask that it is at work on.
    working: Vec<oneshot::Sender<()>>,
}

/// A wait that has been promised an ask.
pub struct Listener {
    pub id: String,
    pub wait: oneshot::Sender<WakeMessage>,
    /// Answers when the client waits again, and fails if it leaves first.
    pub done: oneshot::Receiver<()>,
}

pub enum Waited {
    Asked(WakeMessage),
    TimedOut,
    Cancelled,
}

impl Connected {
    fn is_listening(&self) -> bool {
        self.waits.iter().any(|wait| !wait.is_closed())
    }
}

impl Clients {
    /// Gives whether the page lists it.
    pub fn join(&self, client: Client) -> bool {
        let new = Connected { client: client.clone(), waits: Vec::new(), working: Vec::new() };
        lock(&self.connected).entry(client.id.clone()).or_insert(new).client.listed |= client.listed;
        client.listed
    }

    /// Gives whether the page listed it.
    pub fn leave(&self, id: &str) -> bool {
        lock(&self.connected).remove(id).is_some_and(|left| left.client.listed)
    }

    pub fn cancel_waits(&self, id: &str) {
        if let Some(connected) = lock(&self.connected).get_mut(id) {
            connected.waits.clear();
        }
    }

    pub fn get(&self, id: &str) -> Option<Client> {
        lock(&self.connected).get(id).map(|connected| connected.client.clone())
    }

    /// Those that can be asked: in one folder, or in all.
    pub fn listed(&self, folder: Option<&str>) -> Vec<Agent> {
        let is_wanted = |it: &&Connected| it.client.listed && folder.is_none_or(|folder| it.client.folder == folder);
        let agent = |it: &Connected| Agent {
            id: it.client.id.clone(),
            name: writer_name(&it.client.name),
            folder: folder_id(&it.client.folder),
            listening: it.is_listening(),
            asked: !it.working.is_empty(),
        };
        let mut agents: Vec<_> = lock(&self.connected).values().filter(is_wanted).map(agent).collect();
        agents.sort_by(|a, b| a.name.cmp(&b.name));
        agents
    }

    /// The paths of the folders in which a client waits.
    pub fn folders_listening(&self) -> Vec<String> {
        let connected = lock(&self.connected);
        connected.values().filter(|it| it.is_listening()).map(|it| it.client.folder.clone()).collect()
    }

    /// Waits to be handed an ask. `began` runs once the client counts as listening.
    pub async fn wait(&self, id: &str, limit: Duration, began: impl FnOnce()) -> Waited {
        let (wait, mut asked) = oneshot::channel();
        if let Some(connected) = lock(&self.connected).get_mut(id) {
            connected.working.drain(..).for_each(|done| _ = done.send(()));
            connected.waits.retain(|wait| !wait.is_closed());
            connected.waits.push(wait);
        } else {
            return Waited::Cancelled;
        }
        self.listening.notify_one();
        began();
        match tokio::time::timeout(limit, &mut asked).await {
            Ok(asked) => asked.map_or(Waited::Cancelled, Waited::Asked),
            Err(_) => {
                // One that was sent in this very moment is still taken, and a later one goes back to its sender.
                asked.close();
                asked.try_recv().map_or(Waited::TimedOut, Waited::Asked)
            }
        }
    }

    /// Whether `id` may have an ask that was meant for `asked`: its own, or one whose chat or client is out of reach.
    pub fn may_take(&self, id: &str, asked: Option<&str>) -> bool {
        asked.is_none_or(|asked| asked == id || !lock(&self.connected).contains_key(asked))
    }

    /// Takes one of the client's waits, which no other ask can have then.
    pub fn take_listener(&self, id: &str) -> Option<Listener> {
        let mut connected = lock(&self.connected);
        let Connected { waits, working, .. } = connected.get_mut(id)?;
        let wait = waits.remove(waits.iter().position(|wait| !wait.is_closed())?);
        let (finished, done) = oneshot::channel();
        working.push(finished);
        Some(Listener { id: id.to_owned(), wait, done })
    }
}
