//! Finishing or undoing the changes to files of a transaction that was cut off or refused.

use super::files::{self, remove};
use super::outside::late_write;
use super::{Action, FileChange, Source, Transaction, journal};
use crate::working_copy::WorkingCopy;
use crate::{
    CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, FileError, FileResult, HardLinks, LockedStore,
    NameError, ReadResult, RevisionNumber, WorkingCopyError,
};

/// How far the change of a file has come.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// The file is untouched, and the change can still be made.
    Pending,
    /// The file is at both its paths.
    Both,
    Done,
    /// The change is not made any more: its text went with the process, or the file is another by now.
    Impossible,
}

/// Finishes a transaction if every change is done or can be, and otherwise undoes those that are done.
pub(super) async fn resume(store: &mut LockedStore<'_>, mut transaction: Transaction) -> CoreResult<()> {
    for step in transaction.steps.iter_mut().filter(|step| step.revision != RevisionNumber::FIRST) {
        step.load_base(store).await?;
        step.file.apply_patch();
    }
    let (working_copy, mut is_possible) = (store.working_copy, !transaction.steps.is_empty());
    for change in transaction.file_changes_mut() {
        let progress = progress(working_copy, change).await?;
        match (progress, &change.action) {
            (Progress::Both, Action::Rename { from, source }) => {
                remove(working_copy, from, HardLinks::Any, source).await.map_err(WorkingCopyError::from)?;
            }
            // The old file may have been written to since, so it is the one that stays.
            (Progress::Both | Progress::Impossible, _) => is_possible = false,
            _ => {}
        }
        change.is_done = matches!(progress, Progress::Both | Progress::Done);
    }
    if is_possible {
        Box::pin(transaction.try_commit(store)).await.map(drop)
    } else {
        roll_back(store, transaction).await
    }
}

/// Looks at a change's files. A text that is found written becomes its content.
async fn progress(working_copy: WorkingCopy<'_>, change: &mut FileChange) -> CoreResult<Progress> {
    let found = working_copy.read_file(&change.path).await?.map(|(_, bytes)| change.decode(bytes));
    let has_content = found.as_ref().is_some_and(|found| change.is_content(found.bytes()));
    let has_change = has_content || found.as_ref().is_some_and(|found| change.is_in(found));
    if let Some(found) = found.filter(|found| has_content && found.bytes() != change.content.bytes()) {
        change.content = found;
    }
    let done_if = |is_done| if is_done { Progress::Done } else { Progress::Impossible };
    let (from, source) = match &mut change.action {
        Action::None => return Ok(Progress::Done),
        Action::Create | Action::Replace => return Ok(done_if(has_change)),
        Action::Rename { from, source } | Action::Move { from, source } => (&*from, source),
        Action::Remove { source } => (&change.path, source),
    };
    match working_copy.identity(from.directory()).await.ok().flatten().filter(|it| it.is_same(&source.folder)) {
        Some(present) => source.folder = present,
        // In a folder that was restored from a backup, no file is touched.
        None => return Ok(done_if(has_content && *from != change.path)),
    }
    let (old, new) = (working_copy.stat_file(from).await?, working_copy.stat_file(&change.path).await?);
    let [is_old, is_new] = [&old, &new].map(|stat| stat.as_ref().is_some_and(|stat| source.is(stat)));
    Ok(match change.action {
        Action::Rename { .. } if is_old && is_new && old.as_ref().is_some_and(|old| old.names == 2) => Progress::Both,
        Action::Rename { .. } if is_old && new.is_none() => Progress::Pending,
        Action::Rename { .. } => done_if(!is_old && (is_new || (old.is_none() && new.is_some()))),
        Action::Move { .. } if is_old && has_content => Progress::Both,
        Action::Move { .. } => done_if(has_content || (old.is_none() && new.is_some())),
        // Words written since the decision were not meant by it.
        _ if is_old && !has_content => Progress::Impossible,
        _ if is_old => Progress::Pending,
        _ => Progress::Done,
    })
}

/// Undoes a transaction whose change number `failed` met `error`, and gives the refusal. If the disk failed half way
/// through that change, the journal stays, and the next load recovers from it.
pub(super) async fn abort(
    store: &mut LockedStore<'_>,
    mut transaction: Transaction,
    failed: usize,
    error: FileError,
) -> CoreResult<CoreError> {
    let mut changes: Vec<_> = transaction.file_changes_mut().collect();
    changes[..failed].iter_mut().for_each(|change| change.is_done = true);
    let change = &mut *changes[failed];
    if matches!(error, FileError::Io(_))
        && matches!(progress(store.working_copy, change).await?, Progress::Both | Progress::Done)
    {
        return Err(WorkingCopyError::from(error).into());
    }
    let name = |path: &DocumentPath| path.shown().to_owned();
    let refusal = match (&change.action, error) {
        (Action::Rename { .. } | Action::Move { .. }, FileError::Exists) => {
            NameError::Taken { name: name(&change.path), by: None }.into()
        }
        (Action::Rename { .. }, FileError::Missing) => DocumentError::FileGone.into(),
        (Action::Rename { from, .. }, FileError::Conflict | FileError::Invalid) => {
            DocumentError::NotTheFile(name(from)).into()
        }
        (Action::Remove { .. }, FileError::Conflict | FileError::Invalid) => {
            DocumentError::NotTheFile(name(&change.path)).into()
        }
        (_, error) => WorkingCopyError::from(error).into(),
    };
    roll_back(store, transaction).await?;
    Ok(refusal)
}

/// Takes back the changes that are done, last first.
async fn roll_back(store: &mut LockedStore<'_>, transaction: Transaction) -> CoreResult<()> {
    let changes = transaction.steps.iter().map(|step| (Some(step.id), &step.file));
    for (id, change) in
        changes.chain(transaction.attachments.iter().map(|change| (None, change))).rev().filter(|it| it.1.is_done)
    {
        if let Err(error @ FileError::Io(_)) = undo(store, id, change).await {
            return Err(WorkingCopyError::from(error).into());
        }
    }
    Ok(journal::clear(store).await?)
}

/// What another program has written to the file since is kept. If that clashes, the file stays as it is.
async fn undo(store: &mut LockedStore<'_>, id: Option<DocumentId>, change: &FileChange) -> FileResult<()> {
    let (working_copy, path) = (store.working_copy, &change.path);
    let (directory, name) = (working_copy.directory(path.directory())?, path.file_name());
    let written = match &change.action {
        Action::None => return Ok(()),
        Action::Create => return remove_if_as_written(working_copy, change).await,
        Action::Rename { from, source } => return directory.rename(name, from.file_name(), &source.folder).await,
        Action::Remove { .. } => return directory.create(name, change.base().bytes()).await.map(drop),
        Action::Replace => files::write_rebased(working_copy, &change.inverse(path.clone(), Action::Replace)).await?,
        Action::Move { from, .. } => {
            let source = Source { folder: directory.identity().await?, file: None };
            let back = change.inverse(from.clone(), Action::Move { from: path.clone(), source });
            match files::write_rebased(working_copy, &back).await {
                Err(FileError::Exists) => return remove_if_as_written(working_copy, change).await,
                moved => moved?,
            }
        }
    };
    if let Some((id, old)) = id.zip(written.replaced) {
        late_write::keep_open(store, id, old.held, old.before, None);
    }
    Ok(())
}

async fn remove_if_as_written(working_copy: WorkingCopy<'_>, change: &FileChange) -> FileResult<()> {
    if !matches!(files::read(working_copy, &change.path).await?, ReadResult::Read { bytes, .. } if change.is_content(&bytes))
    {
        return Ok(());
    }
    let directory = working_copy.directory(change.path.directory())?;
    directory.remove(change.path.file_name(), HardLinks::One, &directory.identity().await?).await
}
