//! Taking back a run in all its documents, as one transaction.

use super::super::{Which, earlier_content, rejections, revert_in};
use super::{get, revisions};
use crate::links::{LinkIndex, MoveBack, Repaired, carry_changes};
use crate::text::merge::{Merge, Unit, merge_by};
use crate::transaction::retrying;
use crate::{
    Content, CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, FileStatus, LockedStore, NameError,
    Revision, RevisionNumber, Run, RunDocument, RunId, RunKind, RunOrigin, TextError, Transaction, Writer,
    block_if_large, documents,
};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// How much of a run is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All of it, kept or not.
    Whole,
    /// The changes that still wait, and the documents that are still new.
    Unreviewed,
}

/// Takes back a run and keeps later work. That is a run too. A document that has been deleted since stays so.
///
/// With the folder's `links`, those that were written after a move follow its files back.
pub async fn undo(
    store: &mut LockedStore<'_>,
    mut links: Option<&mut LinkIndex>,
    id: RunId,
    extent: Extent,
) -> CoreResult<()> {
    retrying!(try_undo(store, links.as_deref_mut(), id, extent))?;
    store.folder.shared.agents.split(id);
    Ok(())
}

async fn try_undo(
    store: &mut LockedStore<'_>,
    links: Option<&mut LinkIndex>,
    id: RunId,
    extent: Extent,
) -> CoreResult<()> {
    // Every outside change comes in before the first step is planned. One that is imported may join this very run.
    for work in get(store, id).await?.documents {
        match documents::snapshot(store, work.id).await {
            Ok(_) | Err(CoreError::Document(_) | CoreError::Path(_)) => {}
            Err(error) => return Err(error),
        }
    }
    let run = get(store, id).await?;
    if run.undone {
        return Ok(());
    }
    let back = match links.filter(|_| extent == Extent::Whole) {
        Some(links) => move_back(store, links, &run).await?,
        None => None,
    };
    let (mut transaction, mut in_the_way) = (Transaction::default(), Vec::new());
    for work in &run.documents {
        match undo_in(store, &mut transaction, &run, work, extent, back.as_ref()).await {
            Err(error) if is_in_the_way(&error) => {
                in_the_way.push((Some(work.id), super::path(store, work.id).await?));
            }
            planned => planned?,
        }
    }
    if let Some(back) = &back {
        let own: HashSet<_> = run.documents.iter().map(|work| work.id).collect();
        for (path, id) in back.sources.iter().filter(|(_, id)| !own.contains(id)) {
            match repair_in(store, &mut transaction, back, path, *id).await {
                Err(error) if is_in_the_way(&error) => in_the_way.push((Some(*id), path.clone())),
                planned => planned?,
            }
        }
    }
    for (from, to) in run.origin.files.iter().filter(|_| extent == Extent::Whole) {
        match transaction.move_file(store, DocumentPath::new(to)?, DocumentPath::new(from)?).await {
            Err(error) if is_in_the_way(&error) => in_the_way.push((None, from.clone())),
            planned => drop(planned?),
        }
    }
    if !in_the_way.is_empty() {
        return Err(DocumentError::InTheWay(in_the_way).into());
    }
    // After a part was taken back the run still stands, and the rest of it can be undone later.
    let undoes = (extent == Extent::Whole).then_some(id);
    store.run = Some(RunOrigin { undoes, prompt: run.origin.prompt, ..RunOrigin::new(RunKind::Undo, None) });
    let committed = transaction.commit(store).await;
    store.run = None;
    committed.map(drop)
}

/// The way back for the files that a run of one revision in each document has moved, if there are any.
async fn move_back(store: &mut LockedStore<'_>, links: &mut LinkIndex, run: &Run) -> CoreResult<Option<MoveBack>> {
    let mut moved: HashMap<_, _> =
        run.origin.files.iter().map(|(from, to)| (to.to_string(), from.to_string())).collect();
    for work in &run.documents {
        let from = store.revision(work.id, work.to).await?.renamed_from.and_then(|it| DocumentPath::of_store_name(&it));
        let now = store.document(work.id).ok().filter(|document| document.file().is_some());
        moved.extend(now.zip(from).map(|(document, from)| (document.path().to_string(), from.to_string())));
    }
    if moved.is_empty() { Ok(None) } else { MoveBack::new(links, store, moved).await.map(Some) }
}

/// Repairs the links of a document that the run did not touch. As in a move, one that is read-only stays as it is.
async fn repair_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    back: &MoveBack,
    path: &DocumentPath,
    id: DocumentId,
) -> CoreResult<()> {
    let current = store.content(id).await?;
    if let Some(repaired) = back.repair(path, current.text())?.filter(|_| current.encoding().writable()) {
        let content = Content::encode(repaired.text.clone(), current.encoding())?;
        carry_changes(store, transaction, id, Some(repaired), &content).await?;
        transaction.write(store, id, content, Writer::User).await?;
    }
    Ok(())
}

/// Whether the cause is in one document, and not in the disk or the store.
fn is_in_the_way(error: &CoreError) -> bool {
    matches!(
        error,
        CoreError::Document(DocumentError::Overlap | DocumentError::NotTheFile(_) | DocumentError::TooMany)
            | CoreError::Name(NameError::Taken { .. } | NameError::Same(_))
            | CoreError::Text(TextError::NotUtf8(_) | TextError::TooLarge { .. })
            | CoreError::Path(_)
    )
}

async fn undo_in(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    run: &Run,
    work: &RunDocument,
    extent: Extent,
    back: Option<&MoveBack>,
) -> CoreResult<()> {
    let (id, document) = (work.id, store.document_or_trashed(work.id)?.clone());
    match document.standing {
        _ if document.is_trashed() && document.head() == work.to => return restore(store, transaction, id).await,
        _ if document.is_trashed() => return Ok(()),
        FileStatus::Gone => return Ok(()),
        FileStatus::There(_) => {}
        _ => return Err(DocumentError::Overlap.into()),
    }
    let revisions = revisions(store, work).await?;
    let is_own = |revision: &Revision| revision.run == Some(run.origin.id);
    let moved_from = revisions.iter().filter(|it| is_own(it)).find_map(|it| it.renamed_from.as_deref());
    let moved_from = moved_from.map(DocumentPath::of_store_name);
    let is_made = work.from == RevisionNumber::EMPTY || moved_from == Some(None);
    if is_made && (extent == Extent::Whole || document.is_new) {
        let has_others_words = revisions.windows(2).any(|pair| !is_own(&pair[1]) && pair[0].blob != pair[1].blob);
        if has_others_words || revisions.last().is_none_or(|last| last.blob != document.blob) {
            return Err(DocumentError::Overlap.into());
        }
        return documents::delete_in(store, transaction, id).await;
    }
    if extent == Extent::Unreviewed {
        let own: Vec<_> = revisions.iter().filter(|it| is_own(it)).map(|it| it.number).collect();
        return revert_in(store, transaction, id, Which::Among(&own)).await.map(drop);
    }
    let stretches = revisions.chunk_by(|a, b| is_own(a) == is_own(b)).filter(|stretch| is_own(&stretch[0]));
    let (content, repaired) = without(store, work, stretches.collect(), back).await?;
    carry_changes(store, transaction, id, repaired, &content).await?;
    if let Some(chat) = &run.chat {
        rejections::record_undo(store, transaction, id, chat, content.text()).await?;
    }
    match moved_from.flatten().filter(|path| *path != document.path()) {
        Some(_) if was_moved_since(store, run, work).await? => Err(DocumentError::Overlap.into()),
        Some(path) => transaction.move_document(store, id, path, content, Writer::User).await,
        None => transaction.write(store, id, content, Writer::User).await.map(drop),
    }
}

/// The current content without these stretches of consecutive revisions, and what the way `back` alone does to it.
async fn without(
    store: &mut LockedStore<'_>,
    work: &RunDocument,
    stretches: Vec<&[Revision]>,
    back: Option<&MoveBack>,
) -> CoreResult<(Arc<Content>, Option<Repaired>)> {
    let current = store.content(work.id).await?;
    let path = store.document(work.id)?.path();
    let repair = |text: &str| back.map_or(Ok(None), |back| back.repair(&path, text));
    let repaired = repair(current.text())?;
    let mut text = repaired.as_ref().map_or(current.text(), |it| &it.text).to_owned();
    for stretch in stretches.into_iter().rev() {
        let before = store.content_at(work.id, RevisionNumber(stretch[0].number).previous()).await?;
        let after = store.content_of(&stretch[stretch.len() - 1]).await?;
        let after = repair(after.text())?.map_or_else(|| after.text().to_owned(), |it| it.text);
        let merged = block_if_large(text.len(), || merge_by(Unit::Word, &after, &text, before.text()));
        let Merge::Clean(merged) = merged else { return Err(DocumentError::Overlap.into()) };
        text = merged;
    }
    Ok((earlier_content(store, work.id, text, work.from.next()).await?, repaired))
}

/// Whether the document is somewhere else than where the run left it.
async fn was_moved_since(store: &mut LockedStore<'_>, run: &Run, work: &RunDocument) -> CoreResult<bool> {
    let (head, name) = store.document(work.id).map(|it| (it.head(), it.name.clone()))?;
    let later = store.history(work.id, head.next(), (head.0 - work.from.0) as usize).await?;
    let since = later.iter().take_while(|it| it.run != Some(run.origin.id) || it.renamed_from.is_none());
    Ok(since.filter_map(|it| it.renamed_from.as_ref()).last().is_some_and(|left_at| *left_at != name))
}

/// Brings back a document that the run put into the trash.
async fn restore(store: &mut LockedStore<'_>, transaction: &mut Transaction, id: DocumentId) -> CoreResult<()> {
    let path = super::path(store, id).await?;
    store.working_copy.check_directory(path.directory()).await?;
    if store.at(&path).is_some() || store.working_copy.stat_file(&path).await?.is_some() {
        return Err(DocumentError::Overlap.into());
    }
    documents::restore_in(store, transaction, id, path).await
}
