//! Revisions, who wrote them, and what became of a save.

use crate::history::ObjectId;
use crate::text::changes;
use crate::text::merge::Part;
use crate::{Content, DocumentError, RunId};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;
use ts_rs::TS;

/// A document's revisions count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct RevisionNumber(pub u32);

impl RevisionNumber {
    /// Stands for the empty text that the first revision is compared with.
    pub const EMPTY: Self = Self(0);
    /// The revision that a document starts with.
    pub const FIRST: Self = Self(1);

    /// The one after it.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The one before it.
    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

impl fmt::Display for RevisionNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who made a revision or wrote a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// The person, on the page.
    User,
    /// A chat's agent.
    Agent,
    /// Whatever else wrote to the file.
    #[serde(other)]
    External,
}

impl Author {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Agent => "agent",
            Self::External => "external",
        }
    }

    /// How a revision of theirs counts in the review. What git checks out adds no change, like what the person writes.
    pub(crate) fn reviewed_as(self, revision: RevisionNumber, via: Option<Via>) -> changes::Writer {
        if self == Self::User || via.is_some() {
            changes::Writer::Person
        } else {
            changes::Writer::Other { revision: revision.0 }
        }
    }

    pub(crate) fn named(name: &str) -> Self {
        [Self::User, Self::Agent].into_iter().find(|author| author.name() == name).unwrap_or(Self::External)
    }
}

/// An author, with the chat if it is an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Writer {
    /// The person.
    User,
    /// The agent of this chat.
    Agent(String),
    /// Anything outside.
    External,
    /// Someone of this name whose words the person has brought in. They count as the person's.
    Colleague(String),
}

impl Writer {
    pub(crate) fn author(&self) -> Author {
        match self {
            Self::User | Self::Colleague(_) => Author::User,
            Self::Agent(_) => Author::Agent,
            Self::External => Author::External,
        }
    }

    pub(crate) fn chat(&self) -> Option<String> {
        match self {
            Self::Agent(chat) => Some(chat.clone()),
            _ => None,
        }
    }
}

/// The program that made an outside change, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    /// A checkout, pull, merge, rebase or stash in the project.
    Git,
}

/// What sort of step a revision was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The first revision, made in the portal.
    Create,
    /// An earlier text brought back.
    Restore,
    /// The same text under another name.
    Rename,
    /// The first revision, of a file that was found.
    Adopted,
    /// An outside change.
    Recovered,
    /// Any other.
    #[serde(other)]
    Save,
}

/// One step in a document's history.
#[derive(Clone, Debug, Deserialize)]
pub struct Revision {
    /// Counts from 1.
    pub number: u32,
    /// Who made it.
    pub author: Author,
    /// The chat, for an agent's revision.
    pub chat: Option<String>,
    /// The name of an outside agent or a colleague.
    pub name: Option<String>,
    /// The run that it belongs to.
    pub run: Option<RunId>,
    /// What made it, for an outside change.
    pub via: Option<Via>,
    /// What sort of step it was.
    pub kind: Kind,
    /// When it was made.
    pub at: String,
    /// The revision whose text it brought back.
    pub restored_from: Option<u32>,
    /// The file's name before it.
    pub renamed_from: Option<String>,
    #[serde(deserialize_with = "object_id")]
    pub(crate) blob: ObjectId,
}

impl Revision {
    /// The portal's chat whose agent made it. An agent from outside has a name instead.
    pub fn portal_chat(&self) -> Option<&str> {
        self.chat.as_deref().filter(|_| self.name.is_none())
    }
}

pub(crate) fn object_id<'de, D: serde::Deserializer<'de>>(from: D) -> Result<ObjectId, D::Error> {
    String::deserialize(from)?.parse().map_err(|_| serde::de::Error::custom("not an object id"))
}

/// How much a revision changed, in words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// Put in.
    pub added: usize,
    /// Taken out.
    pub removed: usize,
}

/// A range of the current text, in UTF-16 units, and the revision that wrote it.
#[derive(Debug)]
pub struct Authored {
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// What wrote it. For an accepted suggestion, its author, chat and name are the agent's.
    pub revision: Arc<Revision>,
}

/// What became of a text that was to be saved.
#[derive(Clone, Debug)]
#[must_use = "it may be a conflict"]
pub enum SaveOutcome {
    /// The document had it already.
    Unchanged,
    /// It is the new revision.
    Saved,
    /// It is the new revision, and the file, which was gone, is there again.
    Recreated,
    /// It was merged with later changes.
    Merged {
        /// What the document now holds.
        content: Arc<Content>,
        /// Whether that took a new revision.
        changed: bool,
    },
    /// It clashes with later changes, which the document holds instead.
    Conflict(Conflict),
}

impl SaveOutcome {
    /// Whether it made a revision. For callers to whom a conflict is a failure.
    pub fn changed(self) -> Result<bool, DocumentError> {
        match self {
            Self::Unchanged => Ok(false),
            Self::Saved | Self::Recreated => Ok(true),
            Self::Merged { changed, .. } => Ok(changed),
            Self::Conflict(conflict) => Err(DocumentError::Conflict(conflict)),
        }
    }
}

/// A text's clash with the document.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// The document's current revision.
    pub revision: RevisionNumber,
    /// Its content.
    pub current: Arc<Content>,
    /// The two texts, merged as far as they go.
    pub parts: Vec<Part>,
}
