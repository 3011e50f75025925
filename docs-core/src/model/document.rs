//! A document, and what is known of its file.

use super::path::TRASH;
use super::revision::object_id;
use crate::history::ObjectId;
use crate::markdown::label;
use crate::text::encoding::Encoding;
use crate::text::title::title;
use crate::{Content, DocumentId, DocumentPath, FileState, RevisionNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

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
    /// It is a directory too many levels down.
    TooDeep,
    /// It is a directory with more entries than the portal lists.
    TooManyEntries,
}

/// A Markdown file, or a directory, that is left out of the list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Skipped {
    /// The file's name.
    pub name: String,
    /// Why it is left out.
    pub reason: SkipReason,
    /// Its path from the chat's folder.
    pub path: String,
}

impl Skipped {
    pub(crate) fn at(path: &DocumentPath, reason: SkipReason) -> Self {
        Self { name: path.file_name().into(), reason, path: path.to_string() }
    }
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
    /// The include rules do not cover the path any more, so it is not looked at.
    Excluded,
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
    /// Its name in the store. For a file directly in `documents`, that is the file's name.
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
    /// An agent or an outside program made it, and the person has not seen it.
    #[serde(default)]
    pub is_new: bool,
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
        DocumentPath::of_store_name(&self.name).unwrap_or_else(|| DocumentPath::join("", &self.name))
    }

    /// Whether its file is directly in `documents`.
    pub fn is_top_level(&self) -> bool {
        !self.name.contains('/')
    }

    /// Its file's name if that is directly in `documents`, and otherwise its path.
    pub fn shown_name(&self) -> String {
        self.path().shown().to_owned()
    }

    pub(crate) fn is_trashed(&self) -> bool {
        self.name.starts_with(TRASH)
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
        self.file().map_or(self.name.rsplit('/').next().unwrap_or_default(), |file| &file.title)
    }
}
