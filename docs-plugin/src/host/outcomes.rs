//! The host's types as the core's, and back.

use docs_core::place::Identity;
use docs_core::{FileError, FileResult, FileState, FileType, HeldFile, ReadResult, Reads, Stat};
use docs_host_api::{self as api, ErrorCode, Expected, HostError, Kind, Served};
use std::io::{self, ErrorKind};

/// The outcomes of the checks of a directory's levels, and then of reading so many `files`.
pub(super) fn reads(mut outcomes: Vec<FileResult<Served>>, files: usize) -> Reads {
    outcomes.drain(..outcomes.len().saturating_sub(files)).try_for_each(|level| level.map(drop))?;
    Ok(outcomes.into_iter().map(|outcome| outcome.and_then(read_result)).collect())
}

pub(super) fn stat(outcome: FileResult<Served>) -> FileResult<Option<Stat>> {
    let stat = match outcome {
        Ok(Served::Stat(stat)) => stat,
        Err(FileError::Missing) => return Ok(None),
        other => return Err(other.err().unwrap_or_else(wrong_answer)),
    };
    let (identity, born, names) = (identity(stat.identity), stat.birth_ns, stat.nlink.into());
    Ok(Some(Stat { shape: file_type(stat.kind), identity, born, names, facts: file_state(stat.facts) }))
}

pub(super) fn read_result(served: Served) -> FileResult<ReadResult> {
    match served {
        Served::Unchanged => Ok(ReadResult::Unchanged),
        Served::File { facts, bytes } => Ok(ReadResult::Read { facts: file_state(facts), bytes }),
        _ => Err(wrong_answer()),
    }
}

pub(super) fn replaced(served: Served) -> FileResult<(FileState, Option<HeldFile>)> {
    let Served::Written { facts, handle } = served else { return Err(wrong_answer()) };
    Ok((file_state(facts), handle.map(|handle| HeldFile(handle.0))))
}

pub(super) fn late_write(served: Served) -> Option<Vec<u8>> {
    if let Served::Displaced { bytes, .. } = served { Some(bytes) } else { None }
}

pub(super) fn file_type(kind: Kind) -> FileType {
    match kind {
        Kind::File => FileType::File,
        Kind::Dir => FileType::Folder,
        Kind::Link => FileType::Link,
        Kind::Other => FileType::Other,
    }
}

pub(super) fn file_state(facts: api::Facts) -> FileState {
    FileState { size: facts.size, modified: facts.mtime, change: facts.change }
}

pub(super) fn expected_state(state: &FileState) -> Expected {
    Expected { change: state.change.clone(), mtime: state.modified }
}

pub(super) fn identity(identity: api::Identity) -> Identity {
    Identity { dev: identity.dev, ino: identity.ino }
}

pub(super) fn expect(folder: &Identity) -> Option<api::Identity> {
    Some(api::Identity { dev: folder.dev.clone(), ino: folder.ino.clone() })
}

pub(super) fn wrong_answer() -> FileError {
    io::Error::other("the host's answer does not fit the call").into()
}

pub(super) fn file_error(error: HostError) -> FileError {
    let kind = match (error.code, error.errno.as_deref()) {
        (ErrorCode::Invalid, _) => return FileError::Invalid,
        (ErrorCode::Missing, _) | (_, Some("ENOENT")) => return FileError::Missing,
        (ErrorCode::Conflict, _) => return FileError::Conflict,
        (ErrorCode::Exists, _) => return FileError::Exists,
        (ErrorCode::TooLarge, _) => return FileError::TooLarge,
        (_, Some("ENOSPC" | "EDQUOT")) => ErrorKind::StorageFull,
        (_, Some("EROFS")) => ErrorKind::ReadOnlyFilesystem,
        (_, Some("EACCES" | "EPERM")) => ErrorKind::PermissionDenied,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, error.message).into()
}
