//! Changing a transaction's files through the host.

use super::outside::late_write::Replaced;
use super::{Action, FileChange, Source};
use crate::working_copy::WorkingCopy;
use crate::{
    DocumentPath, File, FileError, FileResult, FileState, HardLinks, HeldFile, ReadRequest, ReadResult, Replacement,
};

/// So many files go to the host in one batch, which holds a copy of each.
const REPLACE_AT_ONCE: usize = 50;
/// How often one file is read again because it changed between the read and the write.
const REBASES: usize = 5;

/// What a change left behind.
#[derive(Default)]
pub(super) struct Written {
    /// The file, if it was written with the change's own content.
    pub file: Option<File>,
    pub replaced: Option<Replaced>,
    pub is_rebased: bool,
}

impl Written {
    fn of(change: &FileChange, state: FileState, held: Option<HeldFile>) -> Self {
        let replaced = held.zip(change.before.clone());
        Self {
            file: Some(File::of(change.path.file_name(), &change.content, state, false)),
            replaced: replaced.map(|(held, before)| Replaced { held, before, after: change.content.clone() }),
            is_rebased: false,
        }
    }
}

/// Makes the changes in their order, up to the first failure.
///
/// One of several whose file another program has changed is rebased. To start over instead could go on for ever.
pub(super) async fn write_all(
    working_copy: WorkingCopy<'_>,
    changes: Vec<&FileChange>,
) -> (Vec<Written>, Option<FileError>) {
    let mut written = Vec::new();
    while let rest @ [first, ..] = &changes[written.len()..] {
        let is_replace = |change: &&&FileChange| matches!(change.action, Action::Replace) && !change.is_done;
        let results = match rest.iter().take(REPLACE_AT_ONCE).take_while(is_replace).count() {
            0 | 1 => vec![write(working_copy, first).await],
            count => replace_all(working_copy, &rest[..count]).await,
        };
        for (change, result) in rest.iter().zip(results) {
            let result = match result {
                Err(FileError::Conflict) if changes.len() > 1 => write_rebased(working_copy, change).await,
                result => result,
            };
            match result {
                Ok(file) => written.push(file),
                Err(error) => return (written, Some(error)),
            }
        }
    }
    (written, None)
}

/// Makes a change to whatever its file holds now. It is a conflict if the two clash.
pub(super) async fn write_rebased(working_copy: WorkingCopy<'_>, change: &FileChange) -> FileResult<Written> {
    let source = match &change.action {
        Action::Replace => &change.path,
        Action::Move { from, .. } => from,
        _ => return Err(FileError::Conflict),
    };
    for _ in 0..REBASES {
        let ReadResult::Read { facts, bytes } = read(working_copy, source).await? else { break };
        let Some(rebased) = change.rebased(facts, bytes) else { break };
        match write(working_copy, &rebased).await {
            Err(FileError::Conflict) => {}
            written => return written.map(|written| Written { file: None, is_rebased: true, ..written }),
        }
    }
    Err(FileError::Conflict)
}

async fn write(working_copy: WorkingCopy<'_>, change: &FileChange) -> FileResult<Written> {
    if change.is_done {
        return Ok(Written::default());
    }
    let (directory, name, bytes) =
        (working_copy.directory(change.path.directory())?, change.path.file_name(), change.content.bytes());
    let (state, held) = match &change.action {
        Action::None => return Ok(Written::default()),
        Action::Create => (directory.create(name, bytes).await?, None),
        Action::Replace => directory.replace(name, bytes, change.expected.as_ref()).await?,
        Action::Rename { from, source } => {
            return directory.rename(from.file_name(), name, &source.folder).await.map(|()| Written::default());
        }
        Action::Move { from, source } => {
            let state = directory.create(name, bytes).await?;
            match remove_unchanged(working_copy, from, source, change.expected.as_ref()).await {
                Ok(held) => (state, held),
                Err(error) => {
                    // A disk can fail after the old file has gone, and then the new one has to stay.
                    if !matches!(error, FileError::Io(_))
                        || working_copy.stat_file(from).await.is_ok_and(|old| old.is_some())
                    {
                        directory.remove(name, HardLinks::One, &directory.identity().await?).await?;
                    }
                    return Err(error);
                }
            }
        }
        Action::Remove { source } => match remove(working_copy, &change.path, HardLinks::One, source).await {
            Ok(()) | Err(FileError::Missing) => return Ok(Written::default()),
            Err(error) => return Err(error),
        },
    };
    Ok(Written::of(change, state, held))
}

async fn replace_all(working_copy: WorkingCopy<'_>, changes: &[&FileChange]) -> Vec<FileResult<Written>> {
    let files = changes.iter().map(|it| Replacement {
        path: &it.path,
        bytes: it.content.bytes(),
        expected: it.expected.as_ref(),
    });
    let results = working_copy.files.replace_all(&files.collect::<Vec<_>>()).await.into_iter().zip(changes);
    results.map(|(result, change)| result.map(|(state, held)| Written::of(change, state, held))).collect()
}

pub(super) async fn remove(
    working_copy: WorkingCopy<'_>,
    path: &DocumentPath,
    names: HardLinks,
    source: &Source,
) -> FileResult<()> {
    working_copy.directory(path.directory())?.remove(path.file_name(), names, &source.folder).await
}

/// Removes the old file of a move, unless something has been written to it since it was read. A document's is held,
/// in case of a late write.
async fn remove_unchanged(
    working_copy: WorkingCopy<'_>,
    path: &DocumentPath,
    source: &Source,
    expected: Option<&FileState>,
) -> FileResult<Option<HeldFile>> {
    let expected = expected.ok_or(FileError::Conflict)?;
    let mut held = working_copy.directory(path.directory())?.hold(path.file_name(), expected).await?;
    let removed = remove(working_copy, path, HardLinks::One, source).await;
    if let Some(held) = held.take_if(|_| removed.is_err() || !path.is_markdown()) {
        // The file is still there, or is a picture, into which nothing can be merged.
        let _ = working_copy.files.release(held).await;
    }
    removed.map(|()| held)
}

pub(super) async fn read(working_copy: WorkingCopy<'_>, path: &DocumentPath) -> FileResult<ReadResult> {
    let request = ReadRequest { name: path.file_name().into(), unless: None };
    working_copy.directory(path.directory())?.read(vec![request]).await?.pop().ok_or(FileError::Conflict)?
}
