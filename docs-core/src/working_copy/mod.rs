//! A chat's folder as the store sees it: the host's answers, with the cause of each refusal worked out.

pub mod files;
pub mod git;

use crate::place::Identity;
use crate::{FileStatus, SkipReason, WorkingCopyError};
use files::{FileError, FileResult, FileType, Files, ReadRequest, ReadResult, Stat};
use std::io::ErrorKind;

type Result<T> = std::result::Result<T, WorkingCopyError>;

#[derive(Clone, Copy)]
pub(crate) struct WorkingCopy<'a> {
    pub files: &'a dyn Files,
    /// The real path of the chat's folder.
    pub root: &'a str,
}

impl WorkingCopy<'_> {
    /// The absolute path of something in the chat's folder.
    pub fn path_of(self, name: &str) -> String {
        format!("{}/{name}", self.root.trim_end_matches('/'))
    }

    pub async fn stat(self, path: &str) -> Result<Option<Stat>> {
        or_missing(self.files.stat(path).await).map(Option::flatten)
    }

    pub async fn stat_documents(self) -> Result<Option<Stat>> {
        self.stat(&self.path_of("documents")).await
    }

    pub async fn stat_file(self, name: &str) -> Result<Option<Stat>> {
        self.stat(&self.path_of(&format!("documents/{name}"))).await
    }

    pub async fn root_identity(self) -> Result<Option<Identity>> {
        Ok(self.stat(self.root).await?.map(|stat| stat.identity))
    }

    /// Which folder `documents` is, if it is there. Refuses one that the agent could not write in.
    pub async fn documents_identity(self) -> Result<Option<Identity>> {
        match self.files.identity().await {
            Ok(identity) => Ok(Some(identity)),
            Err(FileError::Missing) => Ok(None),
            Err(FileError::Invalid) => Err(self.why_refused().await),
            Err(error) => Err(error.into()),
        }
    }

    /// Makes `documents` unless it is there, and says whether it did.
    pub async fn make_documents(self) -> Result<bool> {
        if self.documents_identity().await?.is_some() {
            return Ok(false);
        }
        match self.files.make_folder().await {
            Err(FileError::Exists) => Ok(false),
            made => Ok(made.map(|()| true)?),
        }
    }

    /// The names of the files in `documents`.
    pub async fn list(self) -> Result<Vec<String>> {
        match self.files.list().await {
            Ok(names) => Ok(names),
            Err(FileError::Io(error)) => Err(WorkingCopyError::of_reading(error)),
            Err(FileError::Invalid) => Err(self.why_refused().await),
            Err(_) => self.check_readable().await.map(|()| Vec::new()),
        }
    }

    /// Reads files, or gives nothing if there is no `documents` folder to read them in.
    pub async fn read(self, requests: Vec<ReadRequest>) -> Result<Option<Vec<FileResult<ReadResult>>>> {
        match self.files.read(requests).await {
            Err(FileError::Invalid) => match self.why_refused().await {
                WorkingCopyError::Link => Ok(None),
                closed => Err(closed),
            },
            read => or_missing(read),
        }
    }

    /// A file's bytes, if it can be read.
    pub async fn bytes_of(self, name: &str) -> Result<Option<Vec<u8>>> {
        let read = self.read(vec![ReadRequest { name: name.to_owned(), unless: None }]).await?;
        Ok(if let Some(Ok(ReadResult::Read { bytes, .. })) = read.and_then(|mut it| it.pop()) {
            Some(bytes)
        } else {
            None
        })
    }

    /// What is at a name that could not be read.
    pub async fn status_after(self, name: &str, error: FileError) -> Result<FileStatus> {
        let skipped = |reason| Ok(FileStatus::Skipped(reason));
        match error {
            FileError::TooLarge => skipped(SkipReason::TooLarge),
            FileError::Invalid => match self.stat_file(name).await? {
                None => Ok(FileStatus::Gone),
                Some(stat) if stat.shape == FileType::Link => skipped(SkipReason::Link),
                Some(stat) if stat.shape != FileType::File => skipped(SkipReason::NotAFile),
                Some(stat) if stat.names > 1 => skipped(SkipReason::SecondName),
                Some(_) => Ok(FileStatus::Closed),
            },
            FileError::Io(error) if error.kind() != ErrorKind::PermissionDenied => {
                Err(WorkingCopyError::of_reading(error))
            }
            FileError::Io(_) => self.check_readable().await.and(skipped(SkipReason::Unreadable)),
            _ => self.check_readable().await.and(Ok(FileStatus::Gone)),
        }
    }

    /// Why the host would not go into `documents`.
    pub async fn why_refused(self) -> WorkingCopyError {
        if let Err(closed) = self.check_root().await {
            return closed;
        }
        match self.stat_documents().await {
            Ok(Some(stat)) if stat.shape != FileType::Folder => WorkingCopyError::Link,
            Ok(_) => WorkingCopyError::Closed,
            Err(error) => error,
        }
    }

    /// Passes if the agent may look into the chat's folder.
    pub async fn check_root(self) -> Result<()> {
        match self.files.check_chat_folder().await {
            Err(FileError::Invalid) => Err(WorkingCopyError::ChatFolderClosed),
            checked => or_missing(checked).map(drop),
        }
    }

    /// The host reports a folder that the portal may not read as missing. This tells the two apart.
    async fn check_readable(self) -> Result<()> {
        match self.files.check_readable().await {
            Err(FileError::Io(error)) if error.kind() == ErrorKind::PermissionDenied => {
                Err(WorkingCopyError::Unreadable)
            }
            _ => Ok(()),
        }
    }
}

/// Only the system's own errors stop a reader. Any refusal of the host's reads as "not there".
pub(crate) fn or_missing<T>(result: FileResult<T>) -> Result<Option<T>> {
    match result {
        Err(FileError::Io(error)) => Err(WorkingCopyError::of_reading(error)),
        other => Ok(other.ok()),
    }
}
