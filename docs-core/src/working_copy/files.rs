//! The only way to a chat's folder: the host's. It alone knows what the sandbox closes to the agent.

use crate::place::Identity;
use async_trait::async_trait;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// Why the host did not do something.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// There is no such file or folder.
    #[error("missing")]
    Missing,
    /// The name is taken.
    #[error("exists")]
    Exists,
    /// The file or its folder is not the expected one.
    #[error("changed meanwhile")]
    Conflict,
    /// The file is over the host's limit.
    #[error("too large")]
    TooLarge,
    /// A link, not a plain file with one name, or closed to the agent: the host does not say which.
    #[error("not allowed")]
    Invalid,
    /// The system's own error.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The result of a call on [`Files`].
pub type FileResult<T> = Result<T, FileError>;

/// What tells one state of a file from another.
#[derive(Clone, Debug, PartialEq)]
pub struct FileState {
    /// In bytes.
    pub size: u64,
    /// Milliseconds since 1970, with a fraction.
    pub modified: f64,
    /// An opaque token that differs after any change.
    pub change: String,
}

/// A file to read.
#[derive(Clone, Debug)]
pub struct ReadRequest {
    /// Its name in the directory.
    pub name: String,
    /// The bytes are not wanted if the file still has this [`FileState::change`].
    pub unless: Option<String>,
}

/// The answer to a [`ReadRequest`].
#[derive(Debug)]
pub enum ReadResult {
    /// It is as [`ReadRequest::unless`] said.
    Unchanged,
    /// It was read.
    Read {
        /// Taken before the bytes were.
        facts: FileState,
        /// All of it.
        bytes: Vec<u8>,
    },
}

/// What sort of thing is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    /// A plain file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// A pipe, a socket or a device.
    Other,
}

/// What is at a path, with no link followed.
#[derive(Clone, Debug)]
pub struct Stat {
    /// What sort of thing it is.
    pub shape: FileType,
    /// Its device and inode.
    pub identity: Identity,
    /// Its birth time in nanoseconds, where the system has one.
    pub born: Option<String>,
    /// How many names it has.
    pub names: u64,
    /// Its size and time.
    pub facts: FileState,
}

/// What reading some files of a directory gives. The outer error is about the directory itself.
pub type Reads = FileResult<Vec<FileResult<ReadResult>>>;

/// A replaced file that the host still holds open.
#[derive(Debug)]
#[must_use = "the host holds the file until it is released"]
pub struct HeldFile(pub u64);

/// One file of [`Files::replace_all`].
pub struct Replacement<'a> {
    /// Its path from the chat's folder.
    pub path: &'a crate::DocumentPath,
    /// What it is to hold.
    pub bytes: &'a [u8],
    /// The state that it has to be in.
    pub expected: Option<&'a FileState>,
}

/// Whether a file with several names may be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HardLinks {
    /// Only a file with one name.
    One,
    /// Any plain file.
    Any,
}

/// A name in a directory.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name.
    pub name: String,
    /// What it is. A link may be given as what it leads to.
    pub kind: FileType,
    /// Whether it is a symbolic link.
    pub is_link: bool,
    /// In bytes.
    pub size: u64,
    /// Milliseconds since 1970, with a fraction.
    pub modified: f64,
}

/// What is in a directory.
#[derive(Debug, Default)]
pub struct Listing {
    /// In no order.
    pub entries: Vec<Entry>,
    /// There are more than the host lists.
    pub is_truncated: bool,
}

/// One directory of a chat's folder: `documents`, unless it came from [`Files::directory`]. A `name` is that of a plain
/// file directly in it. No link is followed.
#[async_trait]
pub trait Files: Send + Sync {
    /// Reads files.
    async fn read(&self, requests: Vec<ReadRequest>) -> Reads;
    /// The names of what is in the directory, folders left out.
    async fn list(&self) -> FileResult<Vec<String>>;
    /// Writes a new file, durably.
    async fn create(&self, name: &str, bytes: &[u8]) -> FileResult<FileState>;
    /// Writes over a file, durably, if it is as `expected`, and keeps the old one open.
    async fn replace(
        &self,
        name: &str,
        bytes: &[u8],
        expected: Option<&FileState>,
    ) -> FileResult<(FileState, Option<HeldFile>)>;
    /// A replaced file's bytes, if something has written to it since it was opened or last checked.
    async fn recheck(&self, held: &HeldFile) -> FileResult<Option<Vec<u8>>>;
    /// Checks a replaced file a last time, and closes it.
    async fn release(&self, held: HeldFile) -> FileResult<Option<Vec<u8>>>;
    /// Renames a file, if the directory is `folder`. Never replaces.
    async fn rename(&self, name: &str, to: &str, folder: &Identity) -> FileResult<()>;
    /// Removes a file, if the directory is `folder`.
    async fn remove(&self, name: &str, names: HardLinks, folder: &Identity) -> FileResult<()>;
    /// Makes the directory.
    async fn make_folder(&self) -> FileResult<()>;
    /// The directory's identity, if the agent may write in it.
    async fn identity(&self) -> FileResult<Identity>;
    /// Removes the temporary files of writes that were cut off.
    async fn sweep(&self);
    /// Passes if the agent may look into the chat's folder.
    async fn check_chat_folder(&self) -> FileResult<()>;
    /// Passes if the portal may list the directory.
    async fn check_readable(&self) -> FileResult<()>;
    /// Looks at an absolute path with the portal's own rights.
    async fn stat(&self, path: &str) -> FileResult<Option<Stat>>;
    /// Whether agents run as users of their own.
    async fn sandboxed(&self) -> FileResult<bool>;
    /// Moves a folder out of the chat's folder into the data folder.
    async fn move_in(&self, from: &str, to: &Path) -> FileResult<()>;
    /// Reads `index` or `logs/HEAD` in the `.git` of the chat's folder, also if it is larger than a document.
    async fn read_git(&self, _name: &str) -> FileResult<(FileState, Vec<u8>)> {
        Err(FileError::Missing)
    }
    /// The same calls for another directory, by its path from the chat's folder. No link on the way to it is followed.
    fn directory(&self, _path: &str) -> Option<Box<dyn Files + '_>> {
        None
    }
    /// Lists directories by their paths from the chat's folder. The default knows the files of `documents` only.
    async fn list_directories(&self, paths: Vec<String>) -> FileResult<Vec<FileResult<Listing>>> {
        let mut listings = Vec::new();
        for path in paths {
            let names = if path == crate::DOCUMENTS { self.list().await } else { Err(FileError::Invalid) };
            let entry = |name| Entry { name, kind: FileType::File, is_link: false, size: 0, modified: 0.0 };
            listings.push(
                names.map(|names| Listing { entries: names.into_iter().map(entry).collect(), is_truncated: false }),
            );
        }
        Ok(listings)
    }
    /// Does what [`Files::read`] does for files in any directories, and ends before the first that fails, or sooner.
    async fn read_all(&self, _files: &[(crate::DocumentPath, Option<String>)]) -> Vec<ReadResult> {
        Vec::new()
    }
    /// Does what [`Files::replace`] does to files in any directories, in their order. The first failure is the last result.
    async fn replace_all(&self, files: &[Replacement<'_>]) -> Vec<FileResult<(FileState, Option<HeldFile>)>> {
        let mut results = Vec::new();
        for Replacement { path, bytes, expected } in files {
            results.push(match self.directory(path.directory()) {
                _ if path.is_top_level() => self.replace(path.file_name(), bytes, *expected).await,
                Some(directory) => directory.replace(path.file_name(), bytes, *expected).await,
                None => Err(FileError::Invalid),
            });
            if results.last().is_some_and(Result::is_err) {
                break;
            }
        }
        results
    }
    /// Does [`Files::read`], and [`Files::stat`] of an absolute path.
    async fn read_and_stat(&self, requests: Vec<ReadRequest>, path: &str) -> (Reads, FileResult<Option<Stat>>) {
        tokio::join!(self.read(requests), self.stat(path))
    }
    /// Keeps a file open that is about to be removed, if it is as `expected`. The default only checks that.
    async fn hold(&self, name: &str, expected: &FileState) -> FileResult<Option<HeldFile>> {
        let request = ReadRequest { name: name.into(), unless: Some(expected.change.clone()) };
        match self.read(vec![request]).await?.pop().transpose()? {
            Some(ReadResult::Unchanged) => Ok(None),
            _ => Err(FileError::Conflict),
        }
    }
    /// Does [`Files::recheck`] for each.
    async fn recheck_all(&self, held: &[&HeldFile]) -> Vec<FileResult<Option<Vec<u8>>>> {
        futures_util::future::join_all(held.iter().map(|held| self.recheck(held))).await
    }
    /// The same folder, for work that outlasts the request: releasing the files that [`Files::replace`] keeps open.
    fn for_background(&self) -> Option<Arc<dyn Files>> {
        None
    }
}
