//! Comparing files with their documents, and importing those that differ.

use crate::time::Timestamp;
use crate::transaction::{Action, Step, Transaction, recovery};
use crate::{
    Content, CoreResult, Document, DocumentError, DocumentId, DocumentPath, File, FileError, FileResult, FileState,
    FileStatus, LockedStore, ReadRequest, ReadResult,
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
pub(super) struct ChangedFile {
    pub id: Option<DocumentId>,
    pub name: String,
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
pub(super) fn request(document: &Document) -> ReadRequest {
    let unless = document.file().filter(|file| file.settled).map(|file| file.facts.change.clone());
    ReadRequest { name: document.name.clone(), unless }
}

/// Brings one document up to its file, by importing an outside change. The file need not be there.
pub async fn snapshot<'a>(store: &'a mut LockedStore<'_>, id: DocumentId) -> CoreResult<&'a Document> {
    recovery::load_if_dirty(store).await?;
    let (mut read, mut read_at) = read_one(store, id).await?;
    let known = store.document(id)?.file();
    let is_as_known = match &read {
        Ok(ReadResult::Read { facts, .. }) => known.is_some_and(|known| known.facts.change == facts.change),
        other => other.is_ok(),
    };
    if !is_as_known && recovery::load_if_replaced(store).await? {
        (read, read_at) = read_one(store, id).await?;
    }
    if let Some(changed) = compare(store, id, read, read_at).await? {
        import(store, vec![changed]).await?;
    }
    let document = store.document(id)?;
    match document.standing {
        FileStatus::Closed => Err(DocumentError::Unreadable(document.name.clone()).into()),
        _ => Ok(document),
    }
}

/// Takes a [`snapshot`] of a document whose file must be there, and gives its content.
pub async fn open(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Arc<Content>> {
    match snapshot(store, id).await? {
        document if document.file().is_some() => store.content(id).await,
        document if document.is_unreadable() => Err(DocumentError::Unreadable(document.name.clone()).into()),
        _ => Err(DocumentError::FileGone.into()),
    }
}

async fn read_one(store: &LockedStore<'_>, id: DocumentId) -> CoreResult<(FileResult<ReadResult>, Timestamp)> {
    let read_at = Timestamp::now();
    let request = store.document(id).ok().map(|document| match store.folder.shared.contents.get(document.blob) {
        Some(_) => request(document),
        // The file gives a text that is not in memory sooner than a store that has to be opened.
        None => ReadRequest { name: document.name.clone(), unless: None },
    });
    // Also for an unknown id, since a closed folder must not show which ids it has.
    let read = store.working_copy.read(request.into_iter().collect()).await?;
    Ok((read.and_then(|mut read| read.pop()).unwrap_or(Err(FileError::Missing)), read_at))
}

/// Updates a document's file status, unless the file holds a text that has to be imported first.
pub(super) async fn compare(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    read: FileResult<ReadResult>,
    read_at: Timestamp,
) -> CoreResult<Option<ChangedFile>> {
    let (contents, document) = (&store.folder.shared.contents, store.document(id)?);
    let status = match read {
        Ok(ReadResult::Unchanged) => return Ok(None),
        Ok(ReadResult::Read { facts: state, bytes }) => {
            let same = contents.get(document.blob).filter(|current| current.bytes() == bytes);
            let content = same.unwrap_or_else(|| Content::decode(bytes));
            if content.blob() != document.blob {
                return Ok(Some(ChangedFile { id: Some(id), name: document.name.clone(), state, content, read_at }));
            }
            contents.insert(document.blob, &content);
            let settled = is_settled(&state, read_at);
            FileStatus::There(match document.file() {
                Some(file) => File { settled, facts: state, ..file.clone() },
                None => File::of(&document.name, &content, state, settled),
            })
        }
        Err(error) => store.working_copy.status_after(&document.name, error).await?,
    };
    store.document_mut(id)?.standing = status;
    Ok(None)
}

/// Makes each file's content a revision, all in one commit.
pub(super) async fn import(store: &mut LockedStore<'_>, changed: Vec<ChangedFile>) -> CoreResult<()> {
    let (mut transaction, mut files) = (Transaction::default(), Vec::new());
    for ChangedFile { id: known, name, state, content, read_at } in settle(store, changed).await? {
        let reserved = store.state.catalog.reserved.iter().find(|reserved| reserved.name == name);
        let id = known.or(reserved.map(|reserved| reserved.id)).unwrap_or_else(DocumentId::random);
        let (writer, settled) = (store.outside_writer(&name), is_settled(&state, read_at));
        files.push((id, File::of(&name, &content, state, settled)));
        if known.is_none() {
            transaction.steps.push(Step::first(id, DocumentPath(name), content, writer, Action::Import));
        } else if store.document(id)?.blob != content.blob() {
            transaction.steps.push(Step::next(store, id, content, writer, Action::Import).await?);
        }
    }
    if !transaction.steps.is_empty()
        && store.working_copy.stat_documents().await?.is_some_and(|it| !store.state.catalog.accepts(&it.identity))
    {
        store.state.catalog.foreign.extend(transaction.steps.iter().map(|step| step.id));
    }
    let returned = super::git::review(store, &mut transaction, &files).await?;
    transaction.apply(store).await.map(drop)?;
    returned.place(store).await?;
    for (id, file) in files {
        store.document_mut(id)?.standing = FileStatus::There(file);
    }
    Ok(())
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
        let requests =
            unsure.iter().map(|it| ReadRequest { name: it.name.clone(), unless: Some(it.state.change.clone()) });
        let mut reads = store.working_copy.read(requests.collect()).await?.unwrap_or_default().into_iter();
        for file in std::mem::take(&mut unsure) {
            match reads.next().unwrap_or(Err(FileError::Missing)) {
                Ok(ReadResult::Read { facts: state, bytes }) => {
                    unsure.push(ChangedFile { state, content: Content::decode(bytes), read_at, ..file });
                }
                _ if !looks_truncated(store, &file) => settled.push(file),
                Ok(ReadResult::Unchanged) => unsure.push(file),
                // It was never filled, and is now gone or too large.
                Err(error) => {
                    if let Some(id) = file.id {
                        store.document_mut(id)?.standing = store.working_copy.status_after(&file.name, error).await?;
                    }
                }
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
