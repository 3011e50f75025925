//! Comparing files with their documents, and importing those that differ.

use super::{renames, scan::scan};
use crate::time::Timestamp;
use crate::transaction::{Action, Step, Transaction, load};
use crate::working_copy::{FileRead, Request};
use crate::{
    Content, CoreError, CoreResult, DOCUMENTS, Document, DocumentError, DocumentId, DocumentPath, File, FileState,
    FileStatus, LockedStore, PathError, WorkingCopyError, Writer, limits,
};
use std::sync::Arc;
use std::time::Duration;

/// File times move in ticks. Within one, a second write can leave a file's state as it was.
const TICK_MILLIS: f64 = 25.0;
const COARSE_TICK_MILLIS: f64 = 2000.0;
/// How long a file that looks truncated is given to be filled, and how often it is read meanwhile.
const SETTLE_MILLIS: f64 = 400.0;
const SETTLE_STEP: Duration = Duration::from_millis(20);
const SETTLE_READS: usize = 20;

/// A file whose bytes are not its document's current revision, or which is no document yet.
pub(crate) struct ChangedFile {
    pub id: Option<DocumentId>,
    pub path: DocumentPath,
    pub state: FileState,
    pub content: Arc<Content>,
    pub read_at: Timestamp,
}

/// Whether any write after `read_at` must show in a file's state.
pub(super) fn is_settled(state: &FileState, read_at: Timestamp) -> bool {
    let tick = if state.modified % 1000.0 == 0.0 { COARSE_TICK_MILLIS } else { TICK_MILLIS };
    (read_at.millis() as f64 - state.modified).abs() > tick
}

/// Asks for a document's bytes, unless its file can be seen to be unchanged.
pub(super) fn request(document: &Document) -> Request {
    (document.path(), document.file().filter(|file| file.settled).map(|file| file.facts.change.clone()))
}

/// Brings one document up to its file, by importing an outside change or following a move. The file need not be there.
pub async fn snapshot<'a>(store: &'a mut LockedStore<'_>, id: DocumentId) -> CoreResult<&'a Document> {
    load::load_if_dirty(store).await?;
    let (mut read, mut read_at) = read_one(store, id).await?;
    let document = store.document(id);
    let was_gone = document.as_ref().is_ok_and(|it| matches!(it.standing, FileStatus::Gone));
    let is_as_known = match &read {
        FileRead::Bytes(state, _) => {
            document.is_ok_and(|it| it.file().is_some_and(|it| it.facts.change == state.change))
        }
        other => matches!(other, FileRead::Unchanged),
    };
    if !is_as_known && store.state.catalog.root.is_some() && load::load_if_replaced(store).await? {
        (read, read_at) = read_one(store, id).await?;
    }
    let has_left = !was_gone && matches!(read, FileRead::Not(FileStatus::Gone));
    if let Some(changed) = compare(store, id, read, read_at)? {
        import(store, vec![changed]).await?;
    } else if has_left {
        match Box::pin(scan(store)).await {
            Ok(_) | Err(CoreError::WorkingCopy(WorkingCopyError::Link)) => {}
            Err(error) => return Err(error),
        }
    }
    let document = store.document(id)?;
    match document.standing {
        FileStatus::Closed => Err(DocumentError::Unreadable(document.shown_name()).into()),
        FileStatus::Excluded => Err(PathError::Excluded(document.shown_name()).into()),
        _ => Ok(document),
    }
}

/// Takes a [`snapshot`] of a document whose file must be there, and gives its content.
pub async fn open(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Arc<Content>> {
    match snapshot(store, id).await? {
        document if document.file().is_some() => store.content(id).await,
        document if document.is_unreadable() => Err(DocumentError::Unreadable(document.shown_name()).into()),
        _ => Err(DocumentError::FileGone.into()),
    }
}

/// Those of these documents whose file is not as it was last seen. It asks the host about all of them at once.
pub async fn touched(store: &LockedStore<'_>, ids: impl Iterator<Item = DocumentId>) -> CoreResult<Vec<DocumentId>> {
    let known = ids.filter_map(|id| store.document(id).ok());
    let mut known: Vec<_> = known.map(|it| (it.id, (it.path(), it.file().map(|it| it.facts.change.clone())))).collect();
    known.retain(|(_, (path, _))| store.state.catalog.covers(path));
    known.sort_by(|(_, a), (_, b)| a.0.directory().cmp(b.0.directory()));
    let (ids, requests): (Vec<_>, Vec<Request>) = known.into_iter().unzip();
    let reads = ids.into_iter().zip(store.working_copy.read(requests).await?);
    Ok(reads.filter(|(_, read)| !matches!(read, FileRead::Unchanged)).map(|(id, _)| id).collect())
}

async fn read_one(store: &LockedStore<'_>, id: DocumentId) -> CoreResult<(FileRead, Timestamp)> {
    let read_at = Timestamp::now();
    let read = match store.document(id) {
        Ok(document) if !store.state.catalog.covers(&document.path()) => Some(FileRead::Not(FileStatus::Excluded)),
        Ok(document) => {
            // The file gives a text that is not in memory sooner than a store that has to be opened.
            let (path, unless) = request(document);
            let request = (path, unless.filter(|_| store.folder.shared.contents.get(document.blob).is_some()));
            store.working_copy.read_in(request.0.directory(), std::slice::from_ref(&request)).await?.pop()
        }
        // A closed folder must not show which ids it has.
        Err(_) => store.working_copy.read_in(DOCUMENTS, &[]).await?.pop(),
    };
    Ok((read.unwrap_or(FileRead::Not(FileStatus::Gone)), read_at))
}

/// Updates a document's file status, unless the file holds a text that has to be imported first.
pub(super) fn compare(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    read: FileRead,
    read_at: Timestamp,
) -> CoreResult<Option<ChangedFile>> {
    let (contents, document) = (&store.folder.shared.contents, store.document(id)?);
    let status = match read {
        FileRead::Unchanged => return Ok(None),
        FileRead::Not(status) => status,
        FileRead::Bytes(state, bytes) => {
            let same = contents.get(document.blob).filter(|current| current.bytes() == bytes);
            let content = same.unwrap_or_else(|| Content::decode(bytes));
            if content.blob() != document.blob {
                return Ok(Some(ChangedFile { id: Some(id), path: document.path(), state, content, read_at }));
            }
            contents.insert(document.blob, &content);
            let settled = is_settled(&state, read_at);
            FileStatus::There(match document.file() {
                Some(file) => File { settled, facts: state, ..file.clone() },
                None => File::of(document.path().file_name(), &content, state, settled),
            })
        }
    };
    store.set_status(id, status)?;
    Ok(None)
}

/// Makes each file's content a revision, all in one commit. Gives the new files that the folder has no room for.
pub(crate) async fn import(store: &mut LockedStore<'_>, changed: Vec<ChangedFile>) -> CoreResult<Vec<DocumentPath>> {
    let mut changed = settle(store, changed).await?;
    renames::detect(store, &mut changed).await?;
    let (mut transaction, mut files, mut over_limit, mut counts) =
        (Transaction::default(), Vec::new(), Vec::new(), None);
    for ChangedFile { id: known, path, state, content, read_at } in changed {
        let (writer, settled) = (store.outside_writer(&path, content.text()), is_settled(&state, read_at));
        let file = File::of(path.file_name(), &content, state, settled);
        let Some(id) = known else {
            let (all, top) = counts.get_or_insert_with(|| {
                (store.documents().count(), store.documents().filter(|it| it.is_top_level()).count())
            });
            if *all >= limits::ALL_DOCUMENTS || (path.is_top_level() && *top >= limits::DOCUMENTS) {
                store.state.catalog.untracked.over_limit.insert(path.clone(), file.facts.change);
                over_limit.push(path);
                continue;
            }
            (*all, *top) = (*all + 1, *top + usize::from(path.is_top_level()));
            let mut step = Step::first(DocumentId::random(), path, content, writer, Action::None);
            step.id = store.state.catalog.reserved.iter().find(|it| it.name == step.name).map_or(step.id, |it| it.id);
            let is_older = |time: Timestamp| file.facts.modified < (time.millis() + 1) as f64;
            step.is_found = step.writer == Writer::External && store.state.catalog.found_before.is_some_and(is_older);
            files.push((step.id, file));
            transaction.steps.push(step);
            continue;
        };
        files.push((id, file));
        let (is_moved, is_edited) = store.document(id).map(|it| (it.path() != path, it.blob != content.blob()))?;
        if is_moved || is_edited {
            let step = Step::next(store, id, content, writer, Action::None).await?;
            transaction.steps.push(if is_moved { step.moved(path) } else { step });
        }
    }
    let below: Vec<_> =
        transaction.steps.iter().filter(|step| step.file.path.is_within(DOCUMENTS)).map(|step| step.id).collect();
    if !below.is_empty()
        && store.working_copy.stat_file(DOCUMENTS).await?.is_some_and(|it| !store.state.catalog.accepts(&it.identity))
    {
        store.state.catalog.from_other_folder.extend(below);
    }
    let returned = super::git::review(store, &mut transaction, &files).await?;
    transaction.try_commit(store).await.map(drop)?;
    returned.place(store).await?;
    files.into_iter().try_for_each(|(id, file)| store.set_status(id, FileStatus::There(file)))?;
    Ok(over_limit)
}

/// Reads again what may have been caught in the middle of a write, until it stops changing.
async fn settle(store: &mut LockedStore<'_>, mut unsure: Vec<ChangedFile>) -> CoreResult<Vec<ChangedFile>> {
    let is_old = |file: &mut ChangedFile| is_settled(&file.state, file.read_at) && !looks_truncated(store, file);
    let mut settled: Vec<_> = unsure.extract_if(.., |file| file.id.is_none() && is_old(file)).collect();
    for _ in 0..SETTLE_READS {
        if unsure.is_empty() {
            break;
        }
        if unsure.iter().any(|file| looks_truncated(store, file)) {
            tokio::time::sleep(SETTLE_STEP).await;
        }
        let read_at = Timestamp::now();
        let requests = unsure.iter().map(|file| (file.path.clone(), Some(file.state.change.clone()))).collect();
        for (file, read) in std::mem::take(&mut unsure).into_iter().zip(store.working_copy.read(requests).await?) {
            match read {
                FileRead::Bytes(state, bytes) => {
                    unsure.push(ChangedFile { state, content: Content::decode(bytes), read_at, ..file })
                }
                _ if !looks_truncated(store, &file) => settled.push(file),
                FileRead::Unchanged => unsure.push(file),
                // It was never filled, and is now gone or too large.
                FileRead::Not(status) => file.id.map_or(Ok(()), |id| store.set_status(id, status))?,
            }
        }
    }
    settled.append(&mut unsure);
    Ok(settled)
}

/// Whether a file was written a moment ago, and is empty or may be only the start of what it was.
fn looks_truncated(store: &LockedStore, file: &ChangedFile) -> bool {
    let bytes = file.content.bytes();
    let is_start_of = |document: &Document| match store.folder.shared.contents.get(document.blob) {
        Some(before) => before.bytes().len() > bytes.len() && before.bytes().starts_with(bytes),
        None => document.file().is_some_and(|before| before.facts.size > bytes.len() as u64),
    };
    (Timestamp::now().millis() as f64 - file.state.modified).abs() < SETTLE_MILLIS
        && (bytes.is_empty() || file.id.is_some_and(|id| store.document(id).is_ok_and(is_start_of)))
}
