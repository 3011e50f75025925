//! Reading a locked store. No file is looked at here: the answers are as of the last snapshot.

use super::LockedStore;
use crate::history::ObjectId;
use crate::model::placement;
use crate::place::own_folder;
use crate::text::changes::Change;
use crate::{
    Content, CoreError, CoreResult, Document, DocumentError, DocumentId, DocumentPath, Includes, Revision,
    RevisionNumber, StoreError, TextError, Thread, ThreadError, ThreadId, block_if_large,
};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

impl LockedStore<'_> {
    /// One document.
    pub fn document(&self, id: DocumentId) -> Result<&Document, DocumentError> {
        self.document_or_trashed(id)
            .and_then(|document| if document.is_trashed() { Err(DocumentError::Deleted) } else { Ok(document) })
    }

    /// One document, which may be in the trash.
    pub(crate) fn document_or_trashed(&self, id: DocumentId) -> Result<&Document, DocumentError> {
        let catalog = &self.state.catalog;
        catalog.documents.get(&id).ok_or_else(|| match catalog.reserved.iter().find(|it| it.id == id) {
            // Its history starts again once its file can be read.
            Some(reserved) => DocumentError::Unreadable(reserved.name.clone()),
            None => DocumentError::Deleted,
        })
    }

    /// Every document, in no order.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.state.catalog.documents.values().filter(|document| !document.is_trashed())
    }

    /// The document with this path, whether or not the file is there.
    pub fn at(&self, path: &DocumentPath) -> Option<&Document> {
        self.document(*self.state.catalog.by_name.get(&path.store_name())?).ok()
    }

    /// Differs whenever a document's path, text or file status may have changed.
    pub fn generation(&self) -> u64 {
        self.state.generation
    }

    /// The documents that have changed since a generation, if that is still known.
    pub(crate) fn changed_since(&self, generation: u64) -> Option<&[DocumentId]> {
        let count = usize::try_from(self.state.generation.checked_sub(generation)?).ok()?;
        self.state.changed.get(self.state.changed.len().checked_sub(count)?..)
    }

    /// The include rules.
    pub fn includes(&self) -> &Includes {
        &self.state.catalog.includes
    }

    /// The directories that the last scan walked. There are none if all documents are at the top of `documents`.
    pub fn directories(&self) -> &[String] {
        &self.state.catalog.directories
    }

    /// The stores that were set aside because another folder took this one's path, and that are still there.
    pub fn set_aside(&self) -> Vec<PathBuf> {
        self.state.catalog.set_aside.iter().filter(|store| own_folder(store).unwrap_or(false)).cloned().collect()
    }

    /// The content of the current revision.
    pub async fn content(&mut self, id: DocumentId) -> CoreResult<Arc<Content>> {
        self.blob(self.document_or_trashed(id)?.blob).await
    }

    /// The current content, if a changed text can be written in its encoding.
    pub(crate) async fn writable_content(&mut self, id: DocumentId) -> CoreResult<Arc<Content>> {
        let content = self.content(id).await?;
        if content.encoding().writable() { Ok(content) } else { Err(TextError::NotUtf8(content.encoding()).into()) }
    }

    /// The content of any revision.
    pub async fn content_at(&mut self, id: DocumentId, number: RevisionNumber) -> CoreResult<Arc<Content>> {
        if number == RevisionNumber::EMPTY {
            return Ok(Content::empty());
        }
        if self.document_or_trashed(id)?.head() == number {
            return self.content(id).await;
        }
        let revision = self.revision(id, number).await?;
        self.content_of(&revision).await
    }

    /// The content of a revision.
    pub async fn content_of(&mut self, revision: &Revision) -> CoreResult<Arc<Content>> {
        self.blob(revision.blob).await
    }

    /// The current content, for a pass over all documents, which would push the texts in use out of the cache.
    pub(crate) async fn content_uncached(&mut self, id: DocumentId) -> CoreResult<Arc<Content>> {
        self.read_blob(self.document_or_trashed(id)?.blob).await
    }

    pub(crate) async fn blob(&mut self, blob: ObjectId) -> CoreResult<Arc<Content>> {
        let content = self.read_blob(blob).await?;
        self.folder.shared.contents.insert(blob, &content);
        Ok(content)
    }

    async fn read_blob(&mut self, blob: ObjectId) -> CoreResult<Arc<Content>> {
        if let Some(content) = self.folder.shared.contents.get(blob) {
            return Ok(content);
        }
        let read = self.backend().await?.history.read(blob);
        // Loading the store again repairs what it can.
        Ok(Content::decode(read.inspect_err(|_| self.dirty = true).map_err(StoreError::from)?))
    }

    /// One revision.
    pub async fn revision(&mut self, id: DocumentId, number: RevisionNumber) -> CoreResult<Revision> {
        // Not through `backend()`, after which the store is stamped again.
        if let Some(revision) = self.state.backend.as_ref().and_then(|it| it.revisions.get(&(id, number))) {
            return Ok(revision.clone());
        }
        let backend = self.backend().await?;
        let revision = backend.index.revisions(id, &[number]).await?.pop().ok_or(DocumentError::NoRevision(number))?;
        backend.revisions.insert((id, number), revision.clone());
        Ok(revision)
    }

    /// Those of these revisions that there are, oldest first.
    pub async fn revisions(&mut self, id: DocumentId, numbers: &[RevisionNumber]) -> CoreResult<Vec<Revision>> {
        Ok(self.backend().await?.index.revisions(id, numbers).await?)
    }

    /// At most `limit` revisions below `before`, newest first.
    pub async fn history(&mut self, id: DocumentId, before: RevisionNumber, limit: usize) -> CoreResult<Vec<Revision>> {
        Ok(self.backend().await?.index.revisions_before(id, before, limit).await?)
    }

    /// The changes that wait for review, in the current text's order.
    pub async fn changes(&mut self, id: DocumentId) -> CoreResult<Vec<Change>> {
        if self.document_or_trashed(id)?.unreviewed == 0 {
            return Ok(Vec::new());
        }
        Ok(self.backend().await?.index.review(id).await?.map_or_else(Vec::new, |review| review.items))
    }

    /// A document's threads, oldest first, with their passages mapped to the current revision.
    pub async fn threads(&mut self, id: DocumentId) -> CoreResult<&[Thread]> {
        let head = self.document(id)?.head();
        let threads = self.backend().await?.threads(id).await?;
        let behind: BTreeSet<_> = threads.iter().map(|it| it.placement.revision).filter(|it| *it != head.0).collect();
        for revision in behind {
            let before = match self.content_at(id, RevisionNumber(revision)).await {
                // The history was started again, so the passages are searched for by their words.
                Err(CoreError::Document(DocumentError::NoRevision(_))) => Content::empty(),
                before => before?,
            };
            let (after, backend) = (self.content(id).await?, self.backend().await?);
            let placements = backend.threads(id).await?.iter_mut().map(|thread| &mut thread.placement);
            let mut placements: Vec<_> = placements.filter(|placement| placement.revision == revision).collect();
            block_if_large(after.text().len(), || placement::map(&mut placements, before.text(), after.text(), head));
            backend.unflushed.insert(id);
        }
        Ok(self.backend().await?.threads(id).await?)
    }

    /// One thread, with its passage in the current revision.
    pub async fn thread(&mut self, id: DocumentId, thread: ThreadId) -> CoreResult<&Thread> {
        Ok(self.threads(id).await?.iter().find(|it| it.id == thread).ok_or(ThreadError::NotFound)?)
    }
}
