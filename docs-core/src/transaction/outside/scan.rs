//! A snapshot of a whole folder: every document's file, and the files that are no documents yet.

use super::snapshot::{ChangedFile, compare, import, is_settled, request};
use crate::store::Untracked;
use crate::time::Timestamp;
use crate::transaction::{Transaction, load};
use crate::working_copy::walk::{Walk, walk};
use crate::working_copy::{FileRead, Request};
use crate::{
    Content, CoreError, CoreResult, DOCUMENTS, Document, DocumentId, DocumentPath, Entry, FileStatus, FileType,
    LockedStore, SkipReason, Skipped, WorkingCopyError, limits,
};
use futures_util::FutureExt;
use futures_util::stream::{FuturesOrdered, StreamExt};
use std::collections::{HashMap, HashSet, VecDeque};

/// Files that may all have to be read are asked for so many at a time, and imported once they come to so many bytes.
const READ_AT_ONCE: usize = 125;
const IMPORT_BYTES: usize = 32 * 1024 * 1024;
/// How many files one [`Scan::advance`] reads, and how many of a larger import make a commit.
const SLICE: usize = 2000;
const PART: usize = 500;
/// The host reads so many batches ahead, while files are hashed or a part is committed.
const READ_AHEAD: usize = PART / READ_AT_ONCE;
/// A listing and a read may round one time differently.
const SAME_MILLIS: f64 = 0.002;

/// Imports every file that is new, has changed or was moved. Gives the Markdown that is left out, by path.
pub async fn scan(store: &mut LockedStore<'_>) -> CoreResult<Vec<Skipped>> {
    Scan::begin(store).await?.finish(store).await
}

/// The document at this path. If none is known, the folder is scanned first.
pub async fn find(store: &mut LockedStore<'_>, path: &DocumentPath) -> CoreResult<Option<DocumentId>> {
    if store.at(path).is_none() {
        scan(store).await?;
    }
    Ok(store.at(path).map(|document| document.id))
}

/// A [`scan`] in slices, between which the store can be unlocked.
#[derive(Default)]
pub struct Scan {
    /// The files that are still to be read.
    queue: VecDeque<DocumentPath>,
    skipped: Vec<Skipped>,
}

impl Scan {
    /// Lists the directories, and finds out which documents' files are gone.
    pub async fn begin(store: &mut LockedStore<'_>) -> CoreResult<Self> {
        load::load_if_dirty(store).await?;
        let mut scan = Self::default();
        let top = match scan.read_top(store).await {
            Ok(false) => scan.read_top(store).await,
            top => top,
        };
        let catalog = &store.state.catalog;
        match top {
            // What is included elsewhere goes on working.
            Err(CoreError::WorkingCopy(
                WorkingCopyError::Link | WorkingCopyError::Closed | WorkingCopyError::Unreadable,
            )) if !catalog.includes.paths.is_empty() => {
                let top: Vec<_> = store.documents().filter(|it| it.is_top_level()).map(|it| it.id).collect();
                top.into_iter().try_for_each(|id| store.set_status(id, FileStatus::Closed))?;
                store.state.catalog.untracked = Untracked::default();
            }
            top => drop(top?),
        }
        scan.walk(store).await?;
        // Documents whose history starts again get room before any other file.
        let reserved: HashSet<_> = store.state.catalog.reserved.iter().map(|reserved| &reserved.name).collect();
        if !reserved.is_empty() {
            scan.queue.make_contiguous().sort_by_cached_key(|path| !reserved.contains(&path.store_name()));
        }
        Ok(scan)
    }

    /// How many files are still to be read.
    pub fn remaining(&self) -> usize {
        self.queue.len()
    }

    /// Reads and imports the next slice.
    pub async fn advance(&mut self, store: &mut LockedStore<'_>) -> CoreResult<()> {
        load::load_if_dirty(store).await?;
        let is_full = store.documents().count() >= limits::ALL_DOCUMENTS;
        let is_top_full = is_full || store.documents().filter(|it| it.is_top_level()).count() >= limits::DOCUMENTS;
        // A file that has no room may still be a document that was moved.
        let has_gone = store.documents().any(|it| matches!(it.standing, FileStatus::Gone));
        // A small import stays one commit.
        let commit_after = if self.queue.len() > SLICE { PART } else { usize::MAX };
        let (slice, mut requests): (Vec<_>, _) =
            (self.queue.drain(..self.queue.len().min(SLICE)).collect(), Vec::new());
        for path in slice {
            let over_limit = store.state.catalog.untracked.over_limit.get(&path);
            match store.at(&path) {
                Some(document) => requests.push(request(document)),
                None if path.is_top_level() => requests.push((path, over_limit.filter(|_| is_top_full).cloned())),
                None if is_full && (!has_gone || over_limit.is_some()) => self.skip_for_room(&path),
                None => requests.push((path, None)),
            }
        }
        let (working_copy, mut batches, mut changed) = (store.working_copy, requests.chunks(READ_AT_ONCE), Vec::new());
        let mut reading = FuturesOrdered::new();
        loop {
            for batch in batches.by_ref().take(READ_AHEAD - reading.len()) {
                let read = async move { (batch, Timestamp::now(), working_copy.read(batch.to_vec()).await) };
                reading.push_back(started(read));
            }
            let Some((batch, read_at, reads)) = reading.next().await else { break };
            for (path, read) in batch.iter().map(|request| request.0.clone()).zip(reads?) {
                match (store.at(&path).map(|document| document.id), read) {
                    (Some(id), read) => changed.extend(compare(store, id, read, read_at)?),
                    (None, FileRead::Bytes(state, bytes)) => {
                        let content = Content::decode(bytes);
                        // Hashed now, while the host is reading, and not in the commit.
                        content.blob();
                        changed.push(ChangedFile { id: None, path, state, content, read_at });
                    }
                    (None, FileRead::Unchanged) => self.skip_for_room(&path),
                    (None, FileRead::Not(FileStatus::Skipped(reason))) => self.skipped.push(Skipped::at(&path, reason)),
                    // A name that is not UTF-8 is listed with this character, and cannot be opened by it.
                    (None, FileRead::Not(FileStatus::Gone)) if path.contains(char::REPLACEMENT_CHARACTER) => {
                        self.skipped.push(Skipped::at(&path, SkipReason::BadName));
                    }
                    (None, FileRead::Not(_)) => {}
                }
            }
            self.import_if_large(store, &mut changed, commit_after).await?;
        }
        import(store, changed).await?.iter().for_each(|path| self.skip_for_room(path));
        Ok(())
    }

    /// Imports what is left, and gives the Markdown that is left out, by path.
    pub async fn finish(mut self, store: &mut LockedStore<'_>) -> CoreResult<Vec<Skipped>> {
        while self.remaining() > 0 {
            self.advance(store).await?;
        }
        drop_reserved_without_file(store).await?;
        self.skipped.extend(store.documents().filter_map(|document| match document.standing {
            FileStatus::Skipped(reason) => Some(Skipped::at(&document.path(), reason)),
            _ => None,
        }));
        self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        self.skipped.dedup();
        Ok(self.skipped)
    }

    /// Below the top of `documents` a whole directory is named, since there may be very many files.
    fn skip_for_room(&mut self, path: &DocumentPath) {
        let directory = DocumentPath::join("", path.directory());
        let skipped = Skipped::at(if path.is_top_level() { path } else { &directory }, SkipReason::TooMany);
        if self.skipped.last() != Some(&skipped) {
            self.skipped.push(skipped);
        }
    }

    async fn import_if_large(
        &mut self,
        store: &mut LockedStore<'_>,
        changed: &mut Vec<ChangedFile>,
        files: usize,
    ) -> CoreResult<()> {
        if changed.len() >= files || changed.iter().map(|file| file.content.bytes().len()).sum::<usize>() > IMPORT_BYTES
        {
            import(store, std::mem::take(changed)).await?.iter().for_each(|path| self.skip_for_room(path));
        }
        Ok(())
    }

    /// Reads the documents at the top of `documents` by name, and queues the other files there. Does neither if it
    /// finds another folder in this one's place, whose store it then loads.
    async fn read_top(&mut self, store: &mut LockedStore<'_>) -> CoreResult<bool> {
        let (read_at, working_copy) = (Timestamp::now(), store.working_copy);
        // The first batch has all the files that are likely to be unchanged, since those cost little.
        let mut requests: Vec<_> =
            store.documents().filter(|it| it.is_top_level()).map(|it| (it.id, request(it))).collect();
        requests.sort_by_key(|(_, request)| request.1.is_none());
        let rest =
            requests.split_off(requests.len().min(requests.partition_point(|it| it.1.1.is_some()) + READ_AT_ONCE));
        let (ids, first): (Vec<_>, Vec<_>) = requests.into_iter().unzip();
        let (reads, folder) = working_copy.read_top(&first).await?;
        let state = folder.as_ref().filter(|it| it.shape == FileType::Folder).map(|it| &it.facts);
        if state.is_none_or(|state| store.state.catalog.untracked.listed_at.as_ref() != Some(&state.change)) {
            if store.state.catalog.root.is_some() && load::load_if_replaced(store).await? {
                return Ok(false);
            }
            let entries = if state.is_some() { working_copy.list_documents().await?.entries } else { Vec::new() };
            let untracked = &mut store.state.catalog.untracked;
            untracked.listed_at = state.filter(|state| is_settled(state, read_at)).map(|state| state.change.clone());
            let is_directory = |entry: &Entry| entry.kind == FileType::Folder && !entry.is_link;
            untracked.has_directories = entries.iter().any(is_directory);
            let files = entries.iter().filter(|entry| !is_directory(entry));
            untracked.paths =
                files.map(|it| DocumentPath::join(DOCUMENTS, &it.name)).filter(DocumentPath::is_markdown).collect();
            let listed: HashSet<_> = untracked.paths.iter().collect();
            untracked.over_limit.retain(|path, _| !path.is_top_level() || listed.contains(path));
        }
        let mut changed = Vec::new();
        for (id, read) in ids.into_iter().zip(reads) {
            changed.extend(compare(store, id, read, read_at)?);
        }
        self.read_known(store, rest, changed).await?;
        if folder.as_ref().is_some_and(|it| it.shape != FileType::Folder) {
            return Err(WorkingCopyError::Link.into());
        }
        let mut untracked = std::mem::take(&mut store.state.catalog.untracked.paths);
        untracked.retain(|path| store.at(path).is_none());
        untracked.iter().for_each(|path| self.enqueue(path.clone()));
        store.state.catalog.untracked.paths = untracked;
        Ok(true)
    }

    /// Queues the files that a walk finds new or changed, and reads the documents that it does not find.
    async fn walk(&mut self, store: &mut LockedStore<'_>) -> CoreResult<()> {
        let mut ignores = std::mem::take(&mut store.state.catalog.ignores);
        let mut unseen: HashMap<_, _> =
            store.documents().filter(|it| !it.is_top_level()).map(|it| (&*it.name, it)).collect();
        let has_changed = |path: &DocumentPath, entry: &Entry| {
            let file = unseen.remove(&*path.store_name()).and_then(Document::file);
            let is_listed_as = |state: &crate::FileState| {
                state.size == entry.size && (state.modified - entry.modified).abs() < SAME_MILLIS
            };
            entry.is_link || !file.is_some_and(|file| file.settled && is_listed_as(&file.facts))
        };
        let catalog = &store.state.catalog;
        let found = match catalog.includes.paths.is_empty() && !catalog.untracked.has_directories {
            true => Walk::default(),
            false => walk(store.working_copy, &catalog.includes, &mut ignores, has_changed).await?,
        };
        let mut unseen: Vec<_> = unseen.into_values().map(|document| (document.id, request(document))).collect();
        let catalog = &mut store.state.catalog;
        (catalog.directories, catalog.left_out, catalog.ignores) = (found.directories, found.left_out, ignores);
        self.skipped.extend(found.skipped);
        found.files.into_iter().for_each(|(path, _)| self.enqueue(path));
        unseen.sort_by(|a, b| a.1.0.cmp(&b.1.0));
        let (covered, excluded): (Vec<_>, _) =
            unseen.into_iter().partition(|(_, (path, _))| store.state.catalog.covers(path));
        excluded.into_iter().try_for_each(|(id, _)| store.set_status(id, FileStatus::Excluded))?;
        self.read_known(store, covered, Vec::new()).await
    }

    fn enqueue(&mut self, path: DocumentPath) {
        match DocumentPath::new(&path) {
            Ok(_) => self.queue.push_back(path),
            Err(_) => self.skipped.push(Skipped::at(&path, SkipReason::BadName)),
        }
    }

    /// Reads documents' files by name, and imports those that have changed along with `changed`.
    async fn read_known(
        &mut self,
        store: &mut LockedStore<'_>,
        requests: Vec<(DocumentId, Request)>,
        mut changed: Vec<ChangedFile>,
    ) -> CoreResult<()> {
        for batch in requests.chunks(READ_AT_ONCE) {
            let (read_at, (ids, requests)): (_, (Vec<_>, _)) = (Timestamp::now(), batch.iter().cloned().unzip());
            for (id, read) in ids.into_iter().zip(store.working_copy.read(requests).await?) {
                changed.extend(compare(store, id, read, read_at)?);
            }
            self.import_if_large(store, &mut changed, usize::MAX).await?;
        }
        import(store, changed).await.map(drop)
    }
}

/// Polls a future once, so that the host gets its request now and not when it is awaited.
fn started<T>(future: impl Future<Output = T>) -> impl Future<Output = T> {
    let mut future = Box::pin(future);
    let output = future.as_mut().now_or_never();
    async move { if let Some(output) = output { output } else { future.await } }
}

async fn drop_reserved_without_file(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    for reserved in &store.state.catalog.reserved {
        let path = DocumentPath::of_store_name(&reserved.name);
        if store.working_copy.stat_file(path.as_deref().unwrap_or(&reserved.name)).await?.is_none() {
            transaction.rows.unreserved.push(reserved.id);
        }
    }
    transaction.try_commit(store).await.map(drop)
}
