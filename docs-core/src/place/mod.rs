//! Where the store of a chat's folder lives, and whether it can be trusted.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

mod guard;
mod stamp;

#[allow(deprecated)]
pub use crate::deprecated::place::*;
pub use guard::Guard;
pub(crate) use guard::own_folder;
pub use stamp::Stamp;

use crate::{
    durable::{self, NewFile, if_there},
    fault::Faults,
    hex,
};
use rustix::fs::{Mode, OFlags};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

const LABEL: &str = "folder.json";
/// A label holds one path and two numbers.
const LABEL_MAX_BYTES: u64 = 64 * 1024;
const ID_DIGITS: usize = 16;

type Result<T> = std::result::Result<T, PlaceError>;

/// The id of the chat's folder at `path`, which is also the name of its store.
pub fn folder_id(path: &str) -> String {
    hex::of(&Sha256::digest(path.as_bytes())[..ID_DIGITS / 2])
}

/// Which file or folder something is on this system, whatever its path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    /// The device number, in decimal.
    pub dev: String,
    /// The inode number, in decimal.
    pub ino: String,
}

impl Identity {
    /// Whether what was found at one path twice is the same. A remount changes the device's number, so that is left out.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.ino == other.ino
    }
}

/// Why a store cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    /// The store, or something in it, is not a plain file or folder of the portal's user.
    #[error("{} {why}", path.display())]
    NotOurs {
        /// The first thing found wrong.
        path: PathBuf,
        /// The rest of a sentence that starts with the path, such as "is a link".
        why: &'static str,
    },
    /// Another [`Guard`] holds the store, in this process or another.
    #[error("the store is in use")]
    Busy,
    /// The disk refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Whose store is under a folder's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreMatch {
    /// No store.
    Absent,
    /// A store for this folder, or one that does not say which folder it is for.
    Ours,
    /// A store made for an earlier folder at the same path, or restored from a backup.
    OfAnotherFolder,
}

/// The content of `folder.json`: which folder a store is for.
#[derive(PartialEq, Serialize, Deserialize)]
struct Label {
    path: String,
    #[serde(flatten)]
    identity: Identity,
}

impl Label {
    /// Read before the store's guard has run, so it follows no link and waits on no pipe.
    fn of(store: &Path) -> Option<Self> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(store.join(LABEL), flags, Mode::empty()).ok()?);
        let mut bytes = Vec::new();
        file.take(LABEL_MAX_BYTES).read_to_end(&mut bytes).ok()?;
        serde_json::from_slice(&bytes).ok()
    }
}

/// The folder that holds every store.
#[derive(Clone, Debug)]
pub struct Places {
    root: PathBuf,
}

impl Places {
    /// `data_dir` is the extension's own data folder, `<data>/extension-data/pithagoras-docs`.
    pub fn new(data_dir: PathBuf) -> Self {
        Self { root: data_dir }
    }

    /// Where the store with this id is, or would be.
    pub fn path(&self, id: &str) -> PathBuf {
        self.root.join(id)
    }

    /// Whether the store under `id` was made for the folder with this identity.
    pub fn lookup(&self, id: &str, folder: &Identity) -> Result<StoreMatch> {
        let store = self.path(id);
        if !guard::own_folder(&self.root)? || !guard::own_folder(&store)? {
            return Ok(StoreMatch::Absent);
        }
        Ok(match Label::of(&store) {
            Some(label) if label.identity != *folder => StoreMatch::OfAnotherFolder,
            _ => StoreMatch::Ours,
        })
    }

    /// Renames the store to `<id>.replaced-<time>-<4 hex>`, which frees its id.
    pub fn put_aside(&self, id: &str) -> Result<()> {
        let time = jiff::Timestamp::now().strftime("%Y%m%d%H%M%S");
        self.adopt(&self.path(id), &format!("{id}.replaced-{time}-{}", hex::random(4)?))
    }

    /// The stores that [`Places::put_aside`] has taken from this id, oldest first.
    pub(crate) fn set_aside(&self, id: &str) -> io::Result<Vec<PathBuf>> {
        let (prefix, entries) = (format!("{id}.replaced-"), durable::list(&self.root)?.into_iter());
        let mut stores: Vec<_> = entries.filter(|(name, _)| name.starts_with(&prefix)).map(|it| it.1.path()).collect();
        stores.sort();
        Ok(stores)
    }

    /// The identity that the folder of the store under `id` had when it was last opened.
    pub(crate) fn last_identity(&self, id: &str) -> Option<Identity> {
        Label::of(&self.path(id)).map(|label| label.identity)
    }

    /// Makes `store` the store under `id`, which must be free.
    pub fn adopt(&self, store: &Path, id: &str) -> Result<()> {
        let place = self.path(id);
        durable::make_folder(&self.root, &Faults::default())?;
        fs::rename(store, &place)?;
        Ok(durable::sync_parent(&place, &Faults::default())?)
    }

    /// The other stores made for the folder with this identity, each with the path it had then.
    /// Stores that were put aside count, the latest of an id first.
    pub fn same_identity(&self, id: &str, folder: &Identity) -> Result<Vec<(PathBuf, String)>> {
        let labelled = self.labelled()?.into_iter().rev();
        let same = labelled.filter(|(name, label)| name != id && label.identity == *folder);
        Ok(same.map(|(name, label)| (self.path(&name), label.path)).collect())
    }

    /// The id and the folder's path of every store in use.
    pub fn stores(&self) -> Vec<(String, String)> {
        let labelled = self.labelled().unwrap_or_default().into_iter();
        labelled.filter(|(name, _)| hex::is(name, ID_DIGITS)).map(|(id, label)| (id, label.path)).collect()
    }

    /// Makes the store if it is absent, and records which folder it is for.
    pub fn claim(&self, id: &str, folder_path: &str, folder: &Identity) -> Result<()> {
        let (store, faults) = (self.path(id), Faults::default());
        for folder in [&self.root, &store] {
            durable::make_folder(folder, &faults)?;
            guard::own_folder(folder)?;
        }
        let label = Label { path: folder_path.to_owned(), identity: folder.clone() };
        if Label::of(&store).as_ref() == Some(&label) {
            return Ok(());
        }
        // A link or a pipe in its place is refused, not quietly replaced.
        if let Some(found) = if_there(fs::symlink_metadata(store.join(LABEL)))? {
            guard::check(&store.join(LABEL), &found)?;
        }
        let text = serde_json::to_string_pretty(&label).map_err(io::Error::from)? + "\n";
        Ok(NewFile::create(store.join(LABEL))?.finish_with(text.as_bytes(), &faults)?)
    }

    /// Our own stores that say which folder they are for, by name. Half-moved ones start with a dot.
    fn labelled(&self) -> io::Result<Vec<(String, Label)>> {
        let mut stores: Vec<_> = durable::list(&self.root)?
            .into_iter()
            .filter(|(name, entry)| !name.starts_with('.') && matches!(guard::own_folder(&entry.path()), Ok(true)))
            .filter_map(|(name, entry)| Some((name, Label::of(&entry.path())?)))
            .collect();
        stores.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(stores)
    }
}
