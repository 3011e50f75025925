//! A snapshot of a whole folder: every document's file, and the files that are no documents yet.

use super::snapshot::{ChangedFile, compare, import, is_settled, request};
use crate::text::name::{is_document_name, is_markdown};
use crate::time::Timestamp;
use crate::transaction::{Transaction, recovery};
use crate::{
    Content, CoreResult, DocumentId, FileError, FileStatus, FileType, LockedStore, ReadRequest, ReadResult, SkipReason,
    Skipped, WorkingCopyError, limits,
};
use std::collections::HashSet;

/// Files that may all have to be read are asked for so many at a time, and imported once they come to so many bytes.
const READ_AT_ONCE: usize = 125;
const IMPORT_BYTES: usize = 32 * 1024 * 1024;

/// Imports every file that is new or has changed. Gives the Markdown files that are no documents, by name.
pub async fn scan(store: &mut LockedStore<'_>) -> CoreResult<Vec<Skipped>> {
    recovery::load_if_dirty(store).await?;
    let mut skipped = match scan_once(store).await? {
        Some(skipped) => skipped,
        None => scan_once(store).await?.unwrap_or_default(),
    };
    skipped.extend(store.documents().filter_map(|document| match document.standing {
        FileStatus::Skipped(reason) => Some(Skipped { name: document.name.clone(), reason }),
        _ => None,
    }));
    skipped.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(skipped)
}

/// The document with this file name. If none is known, the folder is scanned first.
pub async fn find(store: &mut LockedStore<'_>, name: &str) -> CoreResult<Option<DocumentId>> {
    if store.named(name).is_none() {
        scan(store).await?;
    }
    Ok(store.named(name).map(|document| document.id))
}

/// Gives nothing if it found another folder in this one's place, and loaded that one's store.
async fn scan_once(store: &mut LockedStore<'_>) -> CoreResult<Option<Vec<Skipped>>> {
    let (read_at, working_copy) = (Timestamp::now(), store.working_copy);
    // The first batch has all the files that are likely to be unchanged, since those cost little.
    let mut requests: Vec<_> = store.documents().map(|document| (document.id, request(document))).collect();
    requests.sort_by_key(|(_, request)| request.unless.is_none());
    let mut rest =
        requests.split_off(requests.len().min(requests.partition_point(|it| it.1.unless.is_some()) + READ_AT_ONCE));
    let (mut ids, first): (Vec<_>, Vec<_>) = requests.into_iter().unzip();
    let (folder, reads) = tokio::join!(working_copy.stat_documents(), working_copy.read(first));
    let (reads, folder) = (reads?, folder?);
    let (Some(mut reads), Some(folder)) = (reads, folder.clone().filter(|it| it.shape == FileType::Folder)) else {
        store.state.catalog.documents.values_mut().for_each(|document| document.standing = FileStatus::Gone);
        return if folder.is_some() { Err(WorkingCopyError::Link.into()) } else { Ok(Some(Vec::new())) };
    };
    if store.state.catalog.untracked.listed_at.as_ref() != Some(&folder.facts.change) {
        if recovery::load_if_replaced(store).await? {
            return Ok(None);
        }
        let (names, untracked) = (working_copy.list().await?, &mut store.state.catalog.untracked);
        untracked.listed_at = is_settled(&folder.facts, read_at).then_some(folder.facts.change);
        untracked.names = names.into_iter().filter(|name| is_markdown(name)).collect();
        let listed: HashSet<_> = untracked.names.iter().collect();
        untracked.surplus.retain(|name, _| listed.contains(name));
    }

    let mut changed = Vec::new();
    while !ids.is_empty() {
        for (id, read) in ids.into_iter().zip(reads) {
            changed.extend(compare(store, id, read, read_at).await?);
        }
        import_if_large(store, &mut changed).await?;
        let next: Vec<_>;
        (ids, next) = rest.drain(..rest.len().min(READ_AT_ONCE)).unzip();
        reads = if next.is_empty() { Vec::new() } else { working_copy.read(next).await?.unwrap_or_default() };
    }
    let skipped = read_untracked(store, &mut changed).await?;
    import(store, changed).await?;
    drop_reserved_without_file(store).await?;
    Ok(Some(skipped))
}

/// Adds the untracked files that can be documents to `changed`, and gives the others.
async fn read_untracked(store: &mut LockedStore<'_>, changed: &mut Vec<ChangedFile>) -> CoreResult<Vec<Skipped>> {
    let catalog = &mut store.state.catalog;
    if !catalog.untracked.names.is_empty() {
        let known: HashSet<_> = catalog.documents.values().map(|document| &document.name).collect();
        catalog.untracked.names.retain(|name| !known.contains(name));
    }
    let mut names = catalog.untracked.names.clone();
    let bad_names = names.extract_if(.., |name| !is_document_name(name));
    let mut skipped: Vec<_> = bad_names.map(|name| Skipped { name, reason: SkipReason::BadName }).collect();
    // Documents whose history starts again get room before any other file.
    let reserved: HashSet<_> = catalog.reserved.iter().map(|reserved| &reserved.name).collect();
    names.sort_by_cached_key(|name| !reserved.contains(name));
    let mut room = limits::DOCUMENTS.saturating_sub(catalog.documents.len());
    for names in names.chunks(READ_AT_ONCE) {
        let read_at = Timestamp::now();
        let unless = |name| store.state.catalog.untracked.surplus.get(name).filter(|_| room == 0).cloned();
        let requests: Vec<_> =
            names.iter().map(|name| ReadRequest { name: name.clone(), unless: unless(name) }).collect();
        for (name, read) in names.iter().cloned().zip(store.working_copy.read(requests).await?.unwrap_or_default()) {
            match read {
                Ok(ReadResult::Read { facts: state, bytes }) if room > 0 => {
                    room -= 1;
                    changed.push(ChangedFile { id: None, name, state, content: Content::decode(bytes), read_at });
                }
                Ok(read) => {
                    if let ReadResult::Read { facts, .. } = read {
                        store.state.catalog.untracked.surplus.insert(name.clone(), facts.change);
                    }
                    skipped.push(Skipped { name, reason: SkipReason::TooMany });
                }
                // A name that is not UTF-8 is listed with this character, and cannot be opened by it.
                Err(FileError::Missing) if name.contains(char::REPLACEMENT_CHARACTER) => {
                    skipped.push(Skipped { name, reason: SkipReason::BadName });
                }
                Err(error) => {
                    if let FileStatus::Skipped(reason) = store.working_copy.status_after(&name, error).await? {
                        skipped.push(Skipped { name, reason });
                    }
                }
            }
        }
        import_if_large(store, changed).await?;
    }
    Ok(skipped)
}

async fn import_if_large(store: &mut LockedStore<'_>, changed: &mut Vec<ChangedFile>) -> CoreResult<()> {
    if changed.iter().map(|file| file.content.bytes().len()).sum::<usize>() > IMPORT_BYTES {
        import(store, std::mem::take(changed)).await?;
    }
    Ok(())
}

async fn drop_reserved_without_file(store: &mut LockedStore<'_>) -> CoreResult<()> {
    let mut transaction = Transaction::default();
    for reserved in &store.state.catalog.reserved {
        if store.working_copy.stat_file(&reserved.name).await?.is_none() {
            transaction.rows.unreserved.push(reserved.id);
        }
    }
    transaction.apply(store).await.map(drop)
}
