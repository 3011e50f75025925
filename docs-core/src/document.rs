//! Documents and their revisions.

use crate::history::ObjectId;
use crate::text::encoding::Encoding;
use crate::{DocumentId, Facts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

    pub(crate) fn named(name: &str) -> Self {
        [Self::User, Self::Agent].into_iter().find(|author| author.name() == name).unwrap_or(Self::External)
    }
}

/// An author, with the chat if it is an agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    /// The person.
    User,
    /// The agent of this chat.
    Agent(String),
    /// Anything outside.
    External,
}

impl Writer {
    pub(crate) fn author(&self) -> Author {
        match self {
            Self::User => Author::User,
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

/// Whose agents see a document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Those of every chat in the folder.
    #[default]
    Project,
    /// That of one chat.
    Chat,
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

fn object_id<'de, D: serde::Deserializer<'de>>(from: D) -> Result<ObjectId, D::Error> {
    String::deserialize(from)?.parse().map_err(|_| serde::de::Error::custom("not an object id"))
}

/// Why a Markdown file is no document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// It is over 1 MB.
    TooLarge,
    /// It is a symbolic link.
    Link,
    /// It has a hard link.
    SecondName,
    /// It is a folder, a pipe or the like.
    NotAFile,
    /// The portal may not read it.
    Unreadable,
    /// Its name has a backslash or a control character.
    BadName,
    /// The folder is full.
    TooMany,
}

/// A Markdown file that is left out of the list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Skipped {
    /// The file's name.
    pub name: String,
    /// Why it is left out.
    pub reason: SkipReason,
}

/// A document's file when it was last looked at, holding the current revision.
#[derive(Clone, Debug)]
pub struct File {
    /// Its size and time.
    pub facts: Facts,
    /// Its first heading, or else its name.
    pub title: String,
    /// How it reads.
    pub encoding: Encoding,
    /// Whether it was old enough that any later write must show in its facts.
    pub(crate) settled: bool,
}

/// What stands at a document's name.
#[derive(Clone, Debug, Default)]
pub enum Standing {
    /// Not looked at since the store was opened.
    #[default]
    Unknown,
    /// The document's file.
    There(File),
    /// Nothing.
    Gone,
    /// Something that is not read as a document.
    Skipped(SkipReason),
    /// A file that the sandbox closes to the agent. Nothing is said about it.
    Closed,
}

/// How many of a document's threads stand where.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct ThreadCounts {
    /// Not resolved.
    pub open: usize,
    /// With an answer of the agent's that is news.
    pub answered: usize,
    /// Waiting for the agent.
    pub asking: usize,
    /// Started by the agent, and news.
    pub unseen: usize,
}

/// A document at its current revision.
#[derive(Clone, Debug, Deserialize)]
pub struct Document {
    /// Its id.
    pub id: DocumentId,
    /// Its file's name in `documents`.
    pub name: String,
    /// The chat whose own it is, if it is not the project's.
    pub chat: Option<String>,
    /// The current revision's number.
    pub revision: u32,
    /// When that revision was made.
    pub updated_at: String,
    /// Whether the agent may only suggest.
    pub suggestions_only: bool,
    /// How many changes wait for review.
    pub unreviewed: usize,
    /// Its threads.
    pub threads: ThreadCounts,
    /// What stood at its name at the last look.
    #[serde(skip)]
    pub standing: Standing,
    #[serde(deserialize_with = "object_id")]
    pub(crate) blob: ObjectId,
}

impl Document {
    /// Whose agents see it.
    pub fn scope(&self) -> Scope {
        if self.chat.is_some() { Scope::Chat } else { Scope::Project }
    }

    /// Whether the agent of `chat` sees it.
    pub fn is_open_to(&self, chat: &str) -> bool {
        self.chat.as_deref().is_none_or(|own| own == chat)
    }

    /// Its file, if that is there.
    pub fn file(&self) -> Option<&File> {
        match &self.standing {
            Standing::There(file) => Some(file),
            _ => None,
        }
    }

    /// Its title, or its name while the file is not there.
    pub fn title(&self) -> &str {
        self.file().map_or(&self.name, |file| &file.title)
    }
}
