//! Reading a document's history.

use super::{Visit, weighty};
use crate::history::ObjectId;
use crate::text::diff;
use crate::{Content, DocumentId, Error, Result, Revision};
use std::sync::Arc;

/// How much a revision changed, in words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// Put in.
    pub added: usize,
    /// Taken out.
    pub removed: usize,
}

impl Visit<'_> {
    /// The content of the current revision, as of the last look.
    pub async fn content(&mut self, id: DocumentId) -> Result<Arc<Content>> {
        self.blob(self.document(id)?.blob).await
    }

    /// The content of any revision. Before the first, at 0, it is empty.
    pub async fn content_at(&mut self, id: DocumentId, number: u32) -> Result<Arc<Content>> {
        if number == 0 {
            return Ok(Content::decode(Vec::new()));
        }
        if self.document(id)?.revision == number {
            return self.content(id).await;
        }
        let revision = self.revision(id, number).await?;
        self.content_of(&revision).await
    }

    /// The content of a revision.
    pub async fn content_of(&mut self, revision: &Revision) -> Result<Arc<Content>> {
        self.blob(revision.blob).await
    }

    /// One revision.
    pub async fn revision(&mut self, id: DocumentId, number: u32) -> Result<Revision> {
        if let Some(revision) = self.disk().await?.revisions.get(&(id, number)) {
            return Ok(revision.clone());
        }
        let revision = self.revisions(id, &[number]).await?.pop().ok_or(Error::NoRevision(number))?;
        self.disk().await?.revisions.insert((id, number), revision.clone());
        Ok(revision)
    }

    /// Those of these revisions that there are, oldest first.
    pub async fn revisions(&mut self, id: DocumentId, numbers: &[u32]) -> Result<Vec<Revision>> {
        self.disk().await?.index.revisions(id, numbers).await
    }

    /// At most `limit` revisions below `before`, newest first.
    pub async fn history(&mut self, id: DocumentId, before: u32, limit: usize) -> Result<Vec<Revision>> {
        self.disk().await?.index.revisions_before(id, before, limit).await
    }

    /// How much a revision changed.
    pub async fn size(&mut self, id: DocumentId, number: u32) -> Result<Size> {
        if let Some(size) = self.disk().await?.sizes.get(&(id, number)) {
            return Ok(*size);
        }
        let (before, after) = (self.content_at(id, number - 1).await?, self.content_at(id, number).await?);
        let (before, after) = (before.text(), after.text());
        let mut size = Size::default();
        for hunk in weighty(before.len() + after.len(), || diff::words(before, after)) {
            size.removed += diff::count_words(&before[hunk.before]);
            size.added += diff::count_words(&after[hunk.after]);
        }
        self.disk().await?.sizes.insert((id, number), size);
        Ok(size)
    }

    async fn blob(&mut self, blob: ObjectId) -> Result<Arc<Content>> {
        if let Some(content) = self.folder.shared.contents.get(blob) {
            return Ok(content);
        }
        let content = Content::decode(self.disk().await?.history.read(blob)?);
        self.folder.shared.contents.keep(blob, &content);
        Ok(content)
    }
}
