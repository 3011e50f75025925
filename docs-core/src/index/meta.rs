//! The `meta` table: the last commit recorded, the folder held to, and a rename or delete under way.

use super::{Index, json, parse};
use crate::history::ObjectId;
use crate::place::Identity;
use crate::{Author, DocumentId, Result, Stat};
use serde::{Deserialize, Serialize};

/// Which file a rename or delete was decided for. An inode's number is used again; its birth time is not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FileIdentity {
    #[serde(flatten)]
    identity: Identity,
    #[serde(skip_serializing_if = "Option::is_none")]
    born: Option<String>,
}

impl FileIdentity {
    pub fn of(stat: &Stat) -> Self {
        Self { identity: stat.identity.clone(), born: stat.born.clone() }
    }

    pub fn is(&self, stat: &Stat) -> bool {
        self.identity == stat.identity && self.born.as_ref().zip(stat.born.as_ref()).is_none_or(|(a, b)| a == b)
    }
}

/// What is about to be done to a file, written down first so that it can be finished after a stop.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(crate) enum Pending {
    Rename {
        id: DocumentId,
        from: String,
        to: String,
        author: Author,
        folder: Option<Identity>,
        file: Option<FileIdentity>,
    },
    Delete {
        id: DocumentId,
        name: String,
        author: Author,
        folder: Option<Identity>,
        file: Option<FileIdentity>,
        #[serde(default)]
        done: bool,
    },
}

impl Index {
    pub(super) async fn meta(&mut self, key: &str) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT value FROM meta WHERE key = $1").bind(key).fetch_optional(&mut self.db).await?)
    }

    async fn set_meta(&mut self, key: &str, value: String) -> Result<()> {
        self.write("INSERT OR REPLACE INTO meta VALUES ($1 ->> 0, $1 ->> 1)", &(key, value)).await
    }

    pub async fn head(&mut self) -> Result<Option<ObjectId>> {
        Ok(self.meta("head").await?.and_then(|head| head.parse().ok()))
    }

    pub async fn held_folder(&mut self) -> Result<Option<Identity>> {
        Ok(self.meta("documents").await?.and_then(|held| parse(&held).ok()))
    }

    pub async fn hold_folder(&mut self, folder: &Identity) -> Result<()> {
        self.set_meta("documents", json(folder)?).await
    }

    pub async fn pending(&mut self) -> Result<Option<Pending>> {
        Ok(self.meta("pending").await?.and_then(|pending| parse(&pending).ok()))
    }

    pub async fn set_pending(&mut self, pending: &Pending) -> Result<()> {
        self.set_meta("pending", json(pending)?).await
    }

    pub async fn clear_pending(&mut self) -> Result<()> {
        self.write("DELETE FROM meta WHERE key = $1 ->> '$'", &"pending").await
    }
}
