//! A chat's folder as the store sees it: the host's answers, with the cause of each refusal worked out.

pub mod files;
pub mod git;
pub(crate) mod ignore;
pub(crate) mod walk;

use crate::model::path::ancestors;
use crate::place::Identity;
use crate::{CoreError, CoreResult, DOCUMENTS, DocumentPath, FileStatus, PathError, SkipReason, WorkingCopyError};
use files::{FileError, FileResult, FileState, FileType, Files, Listing, ReadRequest, ReadResult, Reads, Stat};
use futures_util::future::join_all;
use std::io::ErrorKind;
use std::ops::Deref;

type Result<T> = std::result::Result<T, WorkingCopyError>;

/// A file to read. Its bytes are not wanted if it still has that [`FileState::change`].
pub(crate) type Request = (DocumentPath, Option<String>);

/// The answer to a [`Request`].
pub(crate) enum FileRead {
    Unchanged,
    Bytes(FileState, Vec<u8>),
    /// What is there instead of a file that can be read.
    Not(FileStatus),
}

impl From<ReadResult> for FileRead {
    fn from(read: ReadResult) -> Self {
        match read {
            ReadResult::Unchanged => Self::Unchanged,
            ReadResult::Read { facts, bytes } => Self::Bytes(facts, bytes),
        }
    }
}

/// The host's calls for one directory.
pub(crate) enum Directory<'a> {
    Documents(&'a dyn Files),
    Other(Box<dyn Files + 'a>),
}

impl<'a> Deref for Directory<'a> {
    type Target = dyn Files + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Documents(files) => *files,
            Self::Other(files) => &**files,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WorkingCopy<'a> {
    pub files: &'a dyn Files,
    /// The real path of the chat's folder.
    pub root: &'a str,
}

impl<'a> WorkingCopy<'a> {
    pub fn directory(self, path: &str) -> FileResult<Directory<'a>> {
        match path {
            DOCUMENTS => Ok(Directory::Documents(self.files)),
            _ => self.files.directory(path).map(Directory::Other).ok_or(FileError::Invalid),
        }
    }

    /// The absolute path of something in the chat's folder.
    pub fn path_of(self, path: &str) -> String {
        format!("{}/{path}", self.root.trim_end_matches('/'))
    }

    pub async fn stat(self, absolute: &str) -> Result<Option<Stat>> {
        or_missing(self.files.stat(absolute).await).map(Option::flatten)
    }

    /// With the portal's own rights, so only for a path whose directory the host has let us into.
    pub async fn stat_file(self, path: &str) -> Result<Option<Stat>> {
        self.stat(&self.path_of(path)).await
    }

    pub async fn root_identity(self) -> Result<Option<Identity>> {
        Ok(self.stat(self.root).await?.map(|stat| stat.identity))
    }

    /// Which directory is at a path, if any. Refuses one that the agent could not write in.
    pub async fn identity(self, directory: &str) -> CoreResult<Option<Identity>> {
        match async { self.directory(directory)?.identity().await }.await {
            Ok(identity) => Ok(Some(identity)),
            Err(FileError::Missing) => Ok(None),
            Err(FileError::Invalid) => Err(self.why_refused(directory).await),
            Err(error) => Err(WorkingCopyError::from(error).into()),
        }
    }

    /// Makes a directory and those above it, unless they are there. Says whether `documents` was among those made.
    pub async fn make_directory(self, directory: &str) -> CoreResult<bool> {
        let mut missing = Vec::new();
        for directory in ancestors(directory).filter(|directory| !directory.is_empty()) {
            match self.identity(directory).await? {
                Some(_) => break,
                None => missing.push(directory),
            }
        }
        for directory in missing.iter().rev() {
            match async { self.directory(directory)?.make_folder().await }.await {
                Ok(()) | Err(FileError::Exists) => {}
                Err(FileError::Invalid) => return Err(self.why_refused(directory).await),
                Err(error) => return Err(WorkingCopyError::from(error).into()),
            }
        }
        Ok(missing.contains(&DOCUMENTS))
    }

    pub async fn list_directories(self, paths: Vec<String>) -> Result<Vec<FileResult<Listing>>> {
        Ok(or_missing(self.files.list_directories(paths).await)?.unwrap_or_default())
    }

    /// The entries of `documents`.
    pub async fn list_documents(self) -> Result<Listing> {
        match self.list_directories(vec![DOCUMENTS.into()]).await?.pop().unwrap_or(Err(FileError::Missing)) {
            Ok(listing) => Ok(listing),
            Err(FileError::Io(error)) => Err(WorkingCopyError::of_reading(error)),
            Err(FileError::Invalid) => Err(self.why_documents_refused().await),
            Err(_) if self.is_unreadable(DOCUMENTS).await => Err(WorkingCopyError::Unreadable),
            Err(_) => Ok(Listing::default()),
        }
    }

    /// Removes the temporary files of writes that were cut off.
    pub async fn sweep(self, directory: &str) {
        if let Ok(directory) = self.directory(directory) {
            directory.sweep().await;
        }
    }

    /// Reads files, which should be in the order of their directories.
    pub async fn read(self, requests: Vec<Request>) -> Result<Vec<FileRead>> {
        let same_directory = |a: &Request, b: &Request| a.0.directory() == b.0.directory();
        let is_scattered = requests.chunk_by(same_directory).nth(1).is_some();
        let first = if is_scattered { self.files.read_all(&requests).await } else { Vec::new() };
        // From the first failure on they go by directory, which tells each failure's cause.
        let directories = requests[first.len()..].chunk_by(same_directory);
        let rest = join_all(directories.map(|requests| self.read_in(requests[0].0.directory(), requests))).await;
        let rest = rest.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
        Ok(first.into_iter().map(FileRead::from).chain(rest).collect())
    }

    /// Reads files of one directory. A `documents` that is closed or may not be read is an error, even with no request.
    pub async fn read_in(self, directory: &str, requests: &[Request]) -> Result<Vec<FileRead>> {
        let results = async { self.directory(directory)?.read(by_name(requests)).await }.await;
        self.explain(directory, requests, results).await
    }

    /// Reads files at the top of `documents`, and looks at that folder itself.
    pub async fn read_top(self, requests: &[Request]) -> Result<(Vec<FileRead>, Option<Stat>)> {
        let (results, stat) = self.files.read_and_stat(by_name(requests), &self.path_of(DOCUMENTS)).await;
        Ok((self.explain(DOCUMENTS, requests, results).await?, or_missing(stat)?.flatten()))
    }

    /// Works out the cause of each refusal.
    async fn explain(self, directory: &str, requests: &[Request], results: Reads) -> Result<Vec<FileRead>> {
        let all = |status: FileStatus| Ok(requests.iter().map(|_| FileRead::Not(status.clone())).collect());
        let results = match results {
            Ok(results) => results,
            Err(FileError::Io(error)) if directory != DOCUMENTS && error.kind() == ErrorKind::PermissionDenied => {
                return all(FileStatus::Skipped(SkipReason::Unreadable));
            }
            Err(FileError::Io(error)) => return Err(WorkingCopyError::of_reading(error)),
            Err(FileError::Invalid) => {
                return match self.why_refused(directory).await {
                    CoreError::WorkingCopy(WorkingCopyError::Link) | CoreError::Path(PathError::Link(_)) => {
                        all(FileStatus::Gone)
                    }
                    CoreError::WorkingCopy(closed) => Err(closed),
                    _ => all(FileStatus::Closed),
                };
            }
            Err(_) => return all(FileStatus::Gone),
        };
        let (mut reads, mut is_unreadable) = (Vec::with_capacity(results.len()), None);
        for ((path, _), result) in requests.iter().zip(results) {
            reads.push(match result {
                Ok(read) => read.into(),
                Err(FileError::TooLarge) => FileRead::Not(FileStatus::Skipped(SkipReason::TooLarge)),
                Err(FileError::Invalid) => FileRead::Not(self.status_of_invalid(path).await?),
                Err(FileError::Io(error)) if error.kind() != ErrorKind::PermissionDenied => {
                    return Err(WorkingCopyError::of_reading(error));
                }
                Err(error) => {
                    if is_unreadable.is_none() {
                        is_unreadable = Some(self.is_unreadable(directory).await);
                    }
                    match (error, is_unreadable == Some(true)) {
                        (_, true) if directory == DOCUMENTS => return Err(WorkingCopyError::Unreadable),
                        (FileError::Io(_), _) | (_, true) => FileRead::Not(FileStatus::Skipped(SkipReason::Unreadable)),
                        _ => FileRead::Not(FileStatus::Gone),
                    }
                }
            });
        }
        Ok(reads)
    }

    /// A file's state and bytes, if it can be read.
    pub async fn read_file(self, path: &DocumentPath) -> Result<Option<(FileState, Vec<u8>)>> {
        let read = self.read(vec![(path.clone(), None)]).await?.pop();
        Ok(if let Some(FileRead::Bytes(state, bytes)) = read { Some((state, bytes)) } else { None })
    }

    /// The host does not say whether it refused a link, a second name, or a file that is closed to the agent.
    async fn status_of_invalid(self, path: &DocumentPath) -> Result<FileStatus> {
        Ok(match self.stat_file(path).await? {
            None => FileStatus::Gone,
            Some(stat) if stat.shape == FileType::Link => FileStatus::Skipped(SkipReason::Link),
            Some(stat) if stat.shape != FileType::File => FileStatus::Skipped(SkipReason::NotAFile),
            Some(stat) if stat.names > 1 => FileStatus::Skipped(SkipReason::SecondName),
            Some(_) => FileStatus::Closed,
        })
    }

    /// Refuses a directory that lies behind a link or is closed to the agent. It need not be there.
    pub async fn check_directory(self, directory: &str) -> CoreResult<()> {
        if self.can_enter(directory).await { Ok(()) } else { Err(self.why_refused(directory).await) }
    }

    async fn can_enter(self, directory: &str) -> bool {
        !matches!(async { self.directory(directory)?.read(Vec::new()).await }.await, Err(FileError::Invalid))
    }

    /// Why the host would not go into a directory, or write there. Nothing below the first refusal is looked at.
    async fn why_refused(self, directory: &str) -> CoreError {
        if directory == DOCUMENTS {
            return self.why_documents_refused().await.into();
        }
        if let Err(closed) = self.check_root().await {
            return closed.into();
        }
        let mut levels: Vec<_> = ancestors(directory).filter(|level| !level.is_empty()).collect();
        while let Some(level) = levels.pop() {
            if !self.can_enter(level).await {
                return match self.stat_file(level).await {
                    Ok(Some(stat)) if stat.shape != FileType::Folder => PathError::Link(level.into()).into(),
                    _ => PathError::Closed(level.into()).into(),
                };
            }
        }
        PathError::Closed(directory.into()).into()
    }

    pub async fn why_documents_refused(self) -> WorkingCopyError {
        if let Err(closed) = self.check_root().await {
            return closed;
        }
        match self.stat_file(DOCUMENTS).await {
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

    /// The host reports a directory that the portal may not read as missing. This tells the two apart.
    async fn is_unreadable(self, directory: &str) -> bool {
        let checked = async { self.directory(directory)?.check_readable().await }.await;
        matches!(checked, Err(FileError::Io(error)) if error.kind() == ErrorKind::PermissionDenied)
    }
}

fn by_name(requests: &[Request]) -> Vec<ReadRequest> {
    requests
        .iter()
        .map(|(path, unless)| ReadRequest { name: path.file_name().into(), unless: unless.clone() })
        .collect()
}

/// Only the system's own errors stop a reader. Any refusal of the host's reads as "not there".
pub(crate) fn or_missing<T>(result: FileResult<T>) -> Result<Option<T>> {
    match result {
        Err(FileError::Io(error)) => Err(WorkingCopyError::of_reading(error)),
        other => Ok(other.ok()),
    }
}
