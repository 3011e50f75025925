//! Writing a new text over a document's file.

use super::displaced::Displaced;
use super::look::describe;
use super::record::{Draft, Step};
use super::{Visit, retrying, weighty};
use crate::text::encoding::Encoding;
use crate::text::merge::{Merge, Part, merge};
use crate::{Content, DocumentId, Error, Result, SkipReason, Standing, Writer};
use std::sync::Arc;
use tokio::sync::oneshot;

/// What became of a write.
#[derive(Clone, Debug, Default)]
pub struct Saved {
    /// Whether it made a revision.
    pub changed: bool,
    /// The document's content, where that is the given text put together with later changes.
    pub merged: Option<Arc<Content>>,
    /// Whether the file was gone, and is there again.
    pub recreated: bool,
}

impl Visit<'_> {
    /// Saves the person's text, which started from revision `base`. Later changes are merged with it.
    pub async fn save(&mut self, id: DocumentId, markdown: &str, base: u32) -> Result<Saved> {
        crate::limits::check_text(markdown)?;
        retrying!(self.try_save(id, markdown, base))
    }

    async fn try_save(&mut self, id: DocumentId, markdown: &str, base: u32) -> Result<Saved> {
        let document = self.look_at(id).await?;
        let (revision, gone) = (document.revision, document.file().is_none());
        if let Standing::Skipped(SkipReason::TooLarge | SkipReason::Unreadable) = document.standing {
            return Err(Error::Unreadable(document.name.clone()));
        }
        let current = self.writable_content(id).await?;
        if base == revision {
            return self.write_text(id, markdown.to_owned(), Writer::User).await;
        }
        let conflict = |parts| Error::Conflict { revision, current: current.clone(), parts };
        if base > revision {
            let (ours, theirs) = (markdown.to_owned(), current.text().to_owned());
            return Err(conflict(vec![Part::Clash { base: String::new(), ours, theirs }]));
        }
        let base = self.content_at(id, base).await?;
        match weighty(markdown.len() + base.text().len(), || merge(base.text(), markdown, current.text())) {
            Merge::Conflict(parts) => Err(conflict(parts)),
            Merge::Clean(text) if gone => Err(conflict(vec![Part::Settled(text)])),
            Merge::Clean(text) => {
                let saved = self.write_text(id, text, Writer::User).await?;
                Ok(Saved { merged: Some(self.content(id).await?), ..saved })
            }
        }
    }

    /// Saves an earlier revision's bytes as a new revision, unless the document has moved on from `base`.
    pub async fn restore(&mut self, id: DocumentId, revision: u32, base: Option<u32>) -> Result<Saved> {
        retrying!(async {
            let now = self.look_at(id).await?.revision;
            let content = self.content_at(id, revision).await?;
            if base.is_some_and(|base| base != now) {
                return Err(Error::Conflict { revision: now, current: self.content(id).await?, parts: Vec::new() });
            }
            self.write(Draft::next(self.document(id)?, content, Writer::User, Step::Restore(revision))).await
        })
    }

    /// Writes the document's text in UTF-8, as a revision of its own.
    pub async fn convert(&mut self, id: DocumentId) -> Result<Saved> {
        retrying!(async {
            let content = Content::encode(self.open(id).await?.text().to_owned(), Encoding::Utf8)?;
            self.write(Draft::next(self.document(id)?, content, Writer::User, Step::Save)).await
        })
    }

    /// The current content, if a changed text can be written in its encoding.
    pub(super) async fn writable_content(&mut self, id: DocumentId) -> Result<Arc<Content>> {
        let content = self.content(id).await?;
        if content.encoding().writable() { Ok(content) } else { Err(Error::NotUtf8(content.encoding())) }
    }

    /// The next revision with this text, in the encoding that the document has.
    pub(super) async fn draft(&mut self, id: DocumentId, text: String, writer: Writer) -> Result<Draft> {
        let content = Content::encode(text, self.content(id).await?.encoding())?;
        Ok(Draft::next(self.document(id)?, content, writer, Step::Save))
    }

    pub(super) async fn write_text(&mut self, id: DocumentId, text: String, writer: Writer) -> Result<Saved> {
        let draft = self.draft(id, text, writer).await?;
        self.write(draft).await
    }

    /// Writes a draft of a document that was just looked at. [`Error::Raced`] means that nothing was written.
    pub(super) async fn write(&mut self, draft: Draft) -> Result<Saved> {
        let (id, before) = (draft.id, self.content(draft.id).await?);
        match self.document(id)?.standing {
            Standing::There(_) if before.bytes() == draft.content.bytes() => Ok(Saved::default()),
            Standing::There(_) | Standing::Skipped(SkipReason::TooLarge | SkipReason::Unreadable) => {
                let merged = match self.replace(draft, before).await? {
                    Some(displaced) => Some(self.rescue(id, displaced).await?),
                    None => None,
                };
                Ok(Saved { changed: true, merged, recreated: false })
            }
            Standing::Skipped(_) => Err(Error::NotTheFile(draft.name)),
            _ => {
                self.make_folder().await?;
                self.place(draft).await?;
                Ok(Saved { changed: true, merged: None, recreated: true })
            }
        }
    }

    /// Gives what an outside writer put into the old file meanwhile, if anything.
    pub(super) async fn replace(&mut self, draft: Draft, before: Arc<Content>) -> Result<Option<Displaced>> {
        let (files, id, written) = (self.files, draft.id, draft.content.clone());
        let expected = self.document(id)?.file().map(|file| file.facts.clone());
        let (hand_over, held) = oneshot::channel();
        let write = async {
            let (facts, old) = files.replace(&draft.name, written.bytes(), expected.as_ref()).await?;
            let _ = hand_over.send(old);
            Ok(describe(&draft.name, &written, facts, false))
        };
        // This gets its turn once the branch has moved, so the host reads the old file while the index is written.
        let check = async {
            let held = held.await.ok()??;
            Some((files.recheck(&held).await, held))
        };
        let (recorded, checked) = tokio::join!(biased; self.record(std::slice::from_ref(&draft), write), check);
        let written = recorded.is_ok().then_some(written);
        let displaced = checked.and_then(|(checked, held)| self.hold(id, held, checked, before, written));
        self.document_mut(id)?.standing = Standing::There(recorded?);
        Ok(displaced)
    }
}
