//! A document, and what is known of its file.

use super::revision::object_id;
use crate::history::ObjectId;
use crate::markdown::label;
use crate::text::encoding::Encoding;
use crate::text::name::rename_target;
use crate::text::title::title;
use crate::{Content, DocumentId, FileState, NameError, RevisionNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Where a document's file is: its name in `documents`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DocumentPath(pub(crate) String);

impl DocumentPath {
    /// Refuses what no document can be called.
    pub fn parse(name: &str) -> Result<Self, NameError> {
        rename_target(name).map(Self).ok_or(NameError::Invalid)
    }
}

impl std::fmt::Display for DocumentPath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::ops::Deref for DocumentPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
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

/// A document's file at the last snapshot, when it held the current revision.
#[derive(Clone, Debug)]
pub struct File {
    /// Its size and time.
    pub facts: FileState,
    /// Its first heading, or else its name.
    pub title: String,
    /// What it is called on the page: see [`label`].
    pub label: String,
    /// How it reads.
    pub encoding: Encoding,
    /// Whether it was old enough that any later write must change its state.
    pub(crate) settled: bool,
}

impl File {
    pub(crate) fn of(name: &str, content: &Content, state: FileState, settled: bool) -> Self {
        let label = label(content.text(), name.rsplit('/').next().unwrap_or(name));
        Self { facts: state, label, title: title(content.text(), name), encoding: content.encoding(), settled }
    }
}

/// What is at a document's path.
#[derive(Clone, Debug, Default)]
pub enum FileStatus {
    /// No snapshot has been taken yet.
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

/// How many of a document's threads are in each state.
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
    /// What was at its path at the last snapshot.
    #[serde(skip)]
    pub standing: FileStatus,
    #[serde(deserialize_with = "object_id")]
    pub(crate) blob: ObjectId,
}

impl Document {
    /// Where its file is.
    pub fn path(&self) -> DocumentPath {
        DocumentPath(self.name.clone())
    }

    /// Its current revision.
    pub fn head(&self) -> RevisionNumber {
        RevisionNumber(self.revision)
    }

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
            FileStatus::There(file) => Some(file),
            _ => None,
        }
    }

    /// Whether its file is there, but too large or not to be read.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.standing, FileStatus::Skipped(SkipReason::TooLarge | SkipReason::Unreadable))
    }

    /// Its label, or its file's name while the file is not there.
    pub fn label(&self) -> &str {
        self.file().map_or_else(|| self.name.rsplit('/').next().unwrap_or(&self.name), |file| &file.label)
    }

    /// Its title, or its name while the file is not there.
    pub fn title(&self) -> &str {
        self.file().map_or(&self.name, |file| &file.title)
    }
}
