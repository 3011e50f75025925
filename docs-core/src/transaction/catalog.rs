//! Brings what is in memory up to a transaction that was committed, and emits its events.

use super::{Step, Transaction};
use crate::index::{Settings, ThreadRow};
use crate::store::asks;
use crate::time::Timestamp;
use crate::{
    CoreResult, Document, DocumentId, Event, File, FileStatus, LockedStore, Status, Thread, ThreadCounts, limits,
};
use std::collections::HashSet;

/// `files` has what the host said of each step's file, if it wrote one.
pub(super) async fn update(
    store: &mut LockedStore<'_>,
    Transaction { steps, rows, .. }: Transaction,
    files: impl Iterator<Item = Option<File>>,
    now: Timestamp,
    first_new_ask: Option<i64>,
) -> CoreResult<()> {
    let catalog = &mut store.state.catalog;
    catalog.reserved.retain(|reserved| !rows.unreserved.contains(&reserved.id));
    if rows.documents_folder.is_some() {
        (catalog.documents_folder, catalog.from_other_folder) = (rows.documents_folder, Default::default());
    }
    catalog.found_before = rows.includes.as_ref().map(|_| Timestamp::now()).or(catalog.found_before);
    catalog.includes = rows.includes.unwrap_or_else(|| std::mem::take(&mut catalog.includes));
    for (step, file) in steps.iter().zip(files) {
        update_document(store, step, file, now).await?;
    }
    let stepped: HashSet<_> = steps.iter().map(|step| step.id).collect();
    let has_step = |id| stepped.contains(&id);
    for review in rows.reviews {
        store.document_mut(review.doc)?.unreviewed = crate::text::changes::count(&review.items);
        if !has_step(review.doc) {
            store.emit(review.doc, Event::Changes);
        }
    }
    for id in rows.seen {
        store.document_mut(id)?.is_new = false;
        if !has_step(id) {
            store.emit(id, Event::Changes);
        }
    }
    for Settings { doc, chat, suggestions_only } in rows.settings {
        let document = store.document_mut(doc)?;
        (document.chat, document.suggestions_only) = (chat, suggestions_only);
        if !has_step(doc) {
            store.emit(doc, Event::Settings);
        }
    }
    for rows in rows.threads.chunk_by(|a, b| a.doc == b.doc) {
        update_threads(store, rows[0].doc, rows).await?;
        for ThreadRow { doc, thread } in rows {
            asks::announce(store, *doc, thread, |ask| first_new_ask.is_some_and(|first| ask.id >= first));
        }
    }
    Ok(())
}

async fn update_document(
    store: &mut LockedStore<'_>,
    step: &Step,
    file: Option<File>,
    now: Timestamp,
) -> CoreResult<()> {
    let id = step.id;
    let before = store.state.catalog.documents.remove(&id);
    if let Some(before) = &before {
        store.state.catalog.by_name.remove(&before.name);
    }
    store.note_change(id);
    if step.leaves_store {
        store.backend().await?.threads.remove(&id);
        store.emit(id, Event::Deleted);
        return Ok(());
    }
    let reserved = store.state.catalog.reserved.extract_if(.., |reserved| reserved.id == id).next();
    let is_new = before.as_ref().map_or_else(|| step.to_record().is_new_document(), |it| it.is_new);
    let (chat, suggestions_only, unreviewed, threads) = match (before, reserved) {
        (Some(it), _) => (it.chat, it.suggestions_only, it.unreviewed, it.threads),
        (None, Some(it)) => (it.chat, it.suggestions_only, 0, count(store.backend().await?.threads(id).await?)),
        (None, None) => Default::default(),
    };
    let (name, revision, blob, updated_at) =
        (step.name.clone(), step.revision.0, step.file.content.blob(), now.to_string());
    let standing = file.map_or(FileStatus::Unknown, FileStatus::There);
    let document = Document {
        id,
        name,
        chat,
        revision,
        updated_at,
        suggestions_only,
        unreviewed,
        is_new,
        threads,
        standing,
        blob,
    };
    let is_trashed = document.is_trashed();
    store.state.catalog.by_name.insert(step.name.clone(), id);
    store.state.catalog.documents.insert(id, document);
    // A large import would only push out the texts that are in use.
    if step.file.before.is_some() || store.state.catalog.documents.len() <= limits::DOCUMENTS {
        store.folder.shared.contents.insert(blob, &step.file.content);
    }
    store.emit(
        id,
        if is_trashed {
            Event::Deleted
        } else {
            Event::Revision { revision, author: step.writer.author(), at: now.to_string() }
        },
    );
    Ok(())
}

async fn update_threads(store: &mut LockedStore<'_>, id: DocumentId, rows: &[ThreadRow]) -> CoreResult<()> {
    let threads = store.backend().await?.threads(id).await?;
    for ThreadRow { thread, .. } in rows {
        match threads.iter_mut().find(|cached| cached.id == thread.id) {
            Some(cached) => cached.clone_from(thread),
            None => threads.push(thread.clone()),
        }
    }
    threads.retain(|thread| !thread.comments.is_empty());
    store.document_mut(id)?.threads = count(threads);
    store.emit(id, Event::Threads);
    Ok(())
}

fn count(threads: &[Thread]) -> ThreadCounts {
    let count = |which: fn(&Thread) -> bool| threads.iter().filter(|thread| which(thread)).count();
    ThreadCounts {
        open: count(|thread| thread.status == Status::Open),
        answered: count(|thread| thread.answered),
        asking: count(|thread| thread.status == Status::Open && thread.to_agent),
        unseen: count(|thread| thread.unseen),
    }
}
