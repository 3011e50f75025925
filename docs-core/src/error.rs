//! What can go wrong, as data. The plugin has the words for the person and for the agent.

use crate::history::HistoryError;
use crate::place::PlaceError;
use crate::text::edit::BadEdit;
use crate::text::encoding::Encoding;
use crate::text::merge::Part;
use crate::text::offsets::line_of;
use crate::text::secret::Secret;
use crate::{Content, DocumentId, FileError};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// The result of anything done in a folder.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("the store holds no such document")]
    Deleted,
    #[error("the document's file is gone")]
    FileGone,
    #[error("there is no revision {0}")]
    NoRevision(u32),
    #[error("the save clashes with revision {revision}")]
    Conflict { revision: u32, current: Arc<Content>, parts: Vec<Part> },
    #[error("the document is at revision {current}")]
    RevisionMismatch { current: u32 },
    #[error("the words have changed since")]
    Overlap,
    #[error("the file keeps changing")]
    Raced,
    #[error("not a document's name")]
    InvalidName,
    #[error("the title is blank or too long")]
    InvalidTitle,
    #[error("the name {name} is taken")]
    NameTaken { name: String, by: Option<DocumentId> },
    #[error("the file system takes {0} for the present name")]
    SameName(String),
    #[error("{0} is not the document's file")]
    NotTheFile(String),
    #[error("{0} is too large or may not be read")]
    Unreadable(String),
    #[error("the file is not UTF-8")]
    NotUtf8(Encoding),
    #[error("the text has {size} bytes")]
    DocumentTooLarge { size: usize },
    #[error("the folder is full")]
    TooManyDocuments,
    #[error("the text would hold {kind}")]
    Secret { kind: &'static str, line: usize },
    #[error("some edits do not fit the text")]
    BadEdits { content: Arc<Content>, passage: Option<Range<usize>>, earlier: Option<u32>, bad: Vec<BadEdit> },

    #[error("the comment is blank")]
    BlankComment,
    #[error("the passage is blank")]
    BlankPassage,
    #[error("the comment has {size} bytes")]
    CommentTooLarge { size: usize },
    #[error("the passage is too long")]
    PassageTooLarge,
    #[error("the quote is not in the text")]
    QuoteNotFound { current: u32 },
    #[error("the document has all the threads it can hold")]
    TooManyThreads,
    #[error("the thread is full")]
    TooManyComments,
    #[error("there is no such thread")]
    ThreadNotFound,
    #[error("the thread is resolved")]
    ThreadResolved,
    #[error("the thread's passage is gone")]
    ThreadOrphaned,
    #[error("the agent started the thread")]
    ThreadNotYours,
    #[error("the agent has commented in the thread")]
    ThreadAnswered,
    #[error("the thread has no open suggestion")]
    NoSuggestion,
    #[error("there is no such comment")]
    CommentNotFound,
    #[error("the comment is someone else's")]
    CommentNotYours,
    #[error("the comment is not the last")]
    CommentNotLast,

    #[error("the chat's folder is closed to the agent")]
    ChatFolderClosed,
    #[error("documents is closed to the agent")]
    FolderClosed,
    #[error("documents is a link or a file")]
    FolderLink,
    #[error("documents is another folder than before")]
    FolderReplaced,
    #[error("documents may not be read")]
    FolderUnreadable,
    #[error("documents may not be written in")]
    FolderUnwritable,
    #[error("the disk is full")]
    DiskFull,
    #[error("the disk is read-only")]
    DiskReadOnly,

    #[error("{} {why}", path.display())]
    StoreNotOurs { path: PathBuf, why: &'static str },
    #[error("the store may not be used")]
    StoreDenied,
    #[error("another process has the store")]
    StoreBusy,
    #[error("the store has schema {0}")]
    StoreNewer(String),
    #[error("the store in the chat's folder was not moved: {0}")]
    StoreInOldPlace(String),
    #[error("the history is damaged: {0}")]
    HistoryDamaged(String),
    #[error("the database is damaged: {0}")]
    DatabaseDamaged(String),
    #[error("the library is closed")]
    Stopping,
    #[error("{0}")]
    Unexpected(String),
}

impl Error {
    /// Whether loading the store anew may mend it.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::DatabaseDamaged(_) | Self::HistoryDamaged(_) | Self::StoreDenied | Self::Unexpected(_))
    }

    pub(crate) fn of_secret(text: &str, secret: &Secret) -> Self {
        Self::Secret { kind: secret.kind, line: line_of(text, secret.range.start) }
    }

    fn of_disk(error: &io::Error, denied: Self) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::ReadOnlyFilesystem => Self::DiskReadOnly,
            ErrorKind::PermissionDenied => denied,
            _ => Self::Unexpected(error.to_string()),
        }
    }
}

/// The core's own I/O is all in the store.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::of_disk(&error, Self::StoreDenied)
    }
}

/// For a change in `documents`, once the cases that a caller can do something about are dealt with.
impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Missing | FileError::Exists | FileError::Conflict | FileError::TooLarge => Self::Raced,
            FileError::Invalid => Self::FolderClosed,
            FileError::Io(error) => Self::of_disk(&error, Self::FolderUnwritable),
        }
    }
}

impl From<HistoryError> for Error {
    fn from(error: HistoryError) -> Self {
        match error {
            HistoryError::Io(error) => error.into(),
            HistoryError::Damaged(why) => Self::HistoryDamaged(why),
        }
    }
}

impl From<PlaceError> for Error {
    fn from(error: PlaceError) -> Self {
        match error {
            PlaceError::NotOurs { path, why } => Self::StoreNotOurs { path, why },
            PlaceError::Busy => Self::StoreBusy,
            PlaceError::Io(error) => error.into(),
        }
    }
}
