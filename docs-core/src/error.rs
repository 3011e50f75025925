//! What can go wrong, as data. The plugin has the words for the person and for the agent.
#![allow(missing_docs, reason = "each variant's message says what it is")]

use crate::history::HistoryError;
use crate::place::PlaceError;
use crate::text::edit::BadEdit;
use crate::text::encoding::Encoding;
use crate::text::offsets::line_of;
use crate::text::secret::Secret;
use crate::{Conflict, Content, DocumentId, FileError, RevisionNumber, SkipReason};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// The result of an operation on a store.
pub type CoreResult<T> = Result<T, CoreError>;

/// Which part refused an operation.
#[derive(Debug, thiserror::Error)]
pub enum CoreError {
    #[error(transparent)]
    Document(#[from] DocumentError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(transparent)]
    Passage(#[from] PassageError),
    #[error(transparent)]
    Thread(#[from] ThreadError),
    #[error(transparent)]
    WorkingCopy(#[from] WorkingCopyError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Word(#[from] WordError),
}

/// The document, or its revision, is not what the caller took it for.
#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("the store holds no such document")]
    Deleted,
    #[error("the document's file is gone")]
    FileGone,
    #[error("{0} is not the document's file")]
    NotTheFile(String),
    #[error("{0} is too large or may not be read")]
    Unreadable(String),
    #[error("there is no revision {0}")]
    NoRevision(RevisionNumber),
    #[error("the save clashes with revision {}", .0.revision)]
    Conflict(Conflict),
    #[error("the document is at revision {current}")]
    RevisionMismatch { current: RevisionNumber },
    #[error("the words have changed since")]
    Overlap,
    /// Each with its path. A file that is no document has no id.
    #[error("later work is in the way")]
    InTheWay(Vec<(Option<DocumentId>, crate::DocumentPath)>),
    #[error("there is no such run")]
    NoRun,
    #[error("the folder is full")]
    TooMany,
}

/// A document cannot have that name.
#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error("not a document's name")]
    Invalid,
    #[error("the title is blank or too long")]
    InvalidTitle,
    #[error("the name {name} is taken")]
    Taken { name: String, by: Option<DocumentId> },
    #[error("the file system takes {0} for the present name")]
    Same(String),
}

/// That path cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PathError {
    #[error("the path leaves the folder")]
    Outside,
    #[error("the path enters .git")]
    Git,
    #[error("the path has too many levels")]
    TooDeep,
    #[error("a name in the path is not allowed")]
    BadName,
    #[error("the path is not that of a Markdown file")]
    NotMarkdown,
    #[error("{0} is a link or a file")]
    Link(String),
    #[error("{0} is closed to the agent")]
    Closed(String),
    #[error("{0} is not included")]
    Excluded(String),
    #[error("there is no file {0}")]
    NoFile(String),
    #[error("{0} cannot be a document")]
    Skipped(String, SkipReason),
}

/// A document cannot have that text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("the file is not UTF-8")]
    NotUtf8(Encoding),
    #[error("the text has {size} bytes")]
    TooLarge { size: usize },
    #[error("the text would hold {kind}")]
    Secret { kind: &'static str, line: usize },
    #[error("some edits do not fit the text")]
    BadEdits { content: Arc<Content>, passage: Option<Range<usize>>, earlier: Option<u32>, bad: Vec<BadEdit> },
}

/// A thread cannot be on those words.
#[derive(Debug, thiserror::Error)]
pub enum PassageError {
    #[error("the passage is blank")]
    Blank,
    #[error("the passage is too long")]
    TooLarge,
    #[error("the quote is not in the text")]
    NotFound { current: RevisionNumber },
    #[error("the thread's passage is gone")]
    Orphaned,
}

/// A thread or a comment does not allow that.
#[derive(Debug, thiserror::Error)]
pub enum ThreadError {
    #[error("there is no such thread")]
    NotFound,
    #[error("the document has all the threads it can hold")]
    TooMany,
    #[error("the thread is full")]
    Full,
    #[error("the thread is resolved")]
    Resolved,
    #[error("the agent started the thread")]
    NotYours,
    #[error("the agent has commented in the thread")]
    Answered,
    #[error("the thread has no open suggestion")]
    NoSuggestion,
    #[error("the comment is blank")]
    BlankComment,
    #[error("the comment has {size} bytes")]
    CommentTooLarge { size: usize },
    #[error("there is no such comment")]
    CommentNotFound,
    #[error("the comment is someone else's")]
    CommentNotYours,
    #[error("the comment is not the last")]
    CommentNotLast,
}

/// A file cannot be read as a Word document, or does not belong where it was sent.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    #[error("the file has {size} bytes")]
    TooLarge { size: usize },
    #[error("the file unpacks to too much")]
    TooLargeUnpacked,
    #[error("the file holds more than a document can")]
    TooLong,
    #[error("the file is a .doc")]
    OldFormat,
    #[error("the file is encrypted")]
    Encrypted,
    #[error("the file is not a Word document")]
    NotWord,
    #[error("the file is broken: {0}")]
    Broken(&'static str),
    #[error("the file is of another document")]
    OtherDocument,
}

/// The chat's folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum WorkingCopyError {
    #[error("the file keeps changing")]
    Raced,
    #[error("the chat's folder is closed to the agent")]
    ChatFolderClosed,
    #[error("documents is closed to the agent")]
    Closed,
    #[error("documents is a link or a file")]
    Link,
    #[error("documents is another folder than before")]
    Replaced,
    #[error("documents may not be read")]
    Unreadable,
    #[error("documents may not be written in")]
    Unwritable,
    #[error(transparent)]
    Disk(DiskError),
}

/// The history or the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} {why}", path.display())]
    NotOurs { path: PathBuf, why: &'static str },
    #[error("the store may not be used")]
    Denied,
    #[error("another process has the store")]
    Busy,
    #[error("the store has schema {0}")]
    Newer(String),
    #[error("the store in the chat's folder was not moved: {0}")]
    InOldPlace(String),
    #[error("the history is damaged: {0}")]
    HistoryDamaged(String),
    #[error("the database is damaged: {0}")]
    DatabaseDamaged(String),
    #[error("the library is closed")]
    Stopping,
    #[error(transparent)]
    Disk(DiskError),
}

/// The system failed, under the documents or under the store.
#[derive(Debug, thiserror::Error)]
pub enum DiskError {
    #[error("the disk is full")]
    Full,
    #[error("the disk is read-only")]
    ReadOnly,
    #[error("{0}")]
    Other(String),
}

impl TextError {
    pub(crate) fn of_secret(text: &str, secret: &Secret) -> Self {
        Self::Secret { kind: secret.kind, line: line_of(text, secret.range.start) }
    }
}

impl WorkingCopyError {
    pub(crate) fn of_reading(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::PermissionDenied => Self::Unreadable,
            _ => Self::Disk(DiskError::Other(error.to_string())),
        }
    }
}

/// For a write in `documents`, once the cases that a caller can do something about are dealt with.
impl From<FileError> for WorkingCopyError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Missing | FileError::Exists | FileError::Conflict | FileError::TooLarge => Self::Raced,
            FileError::Invalid => Self::Closed,
            FileError::Io(error) if error.kind() == ErrorKind::PermissionDenied => Self::Unwritable,
            FileError::Io(error) => Self::Disk(error.into()),
        }
    }
}

impl From<io::Error> for DiskError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full,
            ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::PermissionDenied { Self::Denied } else { Self::Disk(error.into()) }
    }
}

impl From<HistoryError> for StoreError {
    fn from(error: HistoryError) -> Self {
        match error {
            HistoryError::Io(error) => error.into(),
            HistoryError::Damaged(why) => Self::HistoryDamaged(why),
        }
    }
}

impl From<PlaceError> for StoreError {
    fn from(error: PlaceError) -> Self {
        match error {
            PlaceError::NotOurs { path, why } => Self::NotOurs { path, why },
            PlaceError::Busy => Self::Busy,
            PlaceError::Io(error) => error.into(),
        }
    }
}
