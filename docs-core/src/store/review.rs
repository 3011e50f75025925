//! Keeping and reverting what the agent or an outside writer changed, and taking back earlier revisions.

use super::record::{Draft, Step};
use super::{Saved, Visit, retrying, weighty};
use crate::index::Review;
use crate::text::changes::{self, Change};
use crate::text::merge::{Merge, merge};
use crate::{Author, DocumentId, Error, Event, Result, Writer};

/// The changes that a decision is about.
#[derive(Clone, Copy, Debug)]
pub enum Which<'a> {
    /// Every one that this revision or an earlier one wrote.
    Through(u32),
    /// The one with this id.
    One(&'a str),
}

impl Which<'_> {
    fn covers(self, change: &Change) -> bool {
        match self {
            Self::Through(revision) => change.revision <= revision,
            Self::One(id) => change.id == id,
        }
    }
}

impl Author {
    pub(super) fn reviewed_as(self, revision: u32) -> changes::Writer {
        if self == Self::User { changes::Writer::Person } else { changes::Writer::Other { revision } }
    }
}

impl Visit<'_> {
    /// The changes that wait for review, in the current text's order.
    pub async fn changes(&mut self, id: DocumentId) -> Result<Vec<Change>> {
        if self.document(id)?.unreviewed == 0 {
            return Ok(Vec::new());
        }
        Ok(self.disk().await?.index.review(id).await?.map_or_else(Vec::new, |review| review.items))
    }

    /// Takes changes off the list. The text stays as it is.
    pub async fn keep(&mut self, id: DocumentId, which: Which<'_>) -> Result<()> {
        self.look_at(id).await?;
        let mut changes = self.changes_with(id, which).await?;
        changes.retain(|change| !which.covers(change));
        self.set_changes(id, changes).await?;
        self.tell(id, Event::Changes);
        Ok(())
    }

    /// Puts back the words that changes replaced, as a revision by the person.
    pub async fn revert(&mut self, id: DocumentId, which: Which<'_>) -> Result<Saved> {
        retrying!(async {
            let current = self.open(id).await?;
            let mut changes = self.changes_with(id, which).await?;
            let first = changes.iter().filter(|change| which.covers(change)).map(|change| change.revision).min();
            let text = changes::revert(current.text(), &mut changes, |change| which.covers(change));
            if text == current.text() {
                return self.set_changes(id, changes).await.map(|()| Saved::default());
            }
            let draft = self.draft_back(id, text, first.unwrap_or(1)).await?;
            self.write(Draft { unreviewed: Some(changes), ..draft }).await
        })
    }

    /// Takes back the revisions from `first` to `last` as a new one, and keeps those after them.
    pub async fn undo(&mut self, id: DocumentId, first: u32, last: u32) -> Result<Saved> {
        retrying!(async {
            let current = self.open(id).await?;
            let (after, before) =
                (self.content_at(id, last).await?, self.content_at(id, first.saturating_sub(1)).await?);
            match weighty(current.text().len(), || merge(after.text(), current.text(), before.text())) {
                Merge::Clean(text) => {
                    let draft = self.draft_back(id, text, first).await?;
                    self.write(draft).await
                }
                Merge::Conflict(_) => Err(Error::Overlap),
            }
        })
    }

    /// Takes the review through revisions that were recorded without it: after a stop, or by the original.
    pub(super) async fn catch_up_review(&mut self, id: DocumentId) -> Result<()> {
        let Some(Review { revision, mut items, .. }) = self.disk().await?.index.review(id).await? else {
            return self.set_changes(id, Vec::new()).await;
        };
        let later: Vec<_> = (revision + 1..=self.document(id)?.revision).collect();
        let mut before = self.content_at(id, revision).await?;
        for revision in self.revisions(id, &later).await? {
            let after = self.content_of(&revision).await?;
            let writer = revision.author.reviewed_as(revision.number);
            weighty(after.text().len(), || changes::advance(&mut items, before.text(), after.text(), writer));
            before = after;
        }
        self.set_changes(id, items).await
    }

    /// A text that takes back revision `first` and others. If it is the text before that, it gets those very bytes.
    async fn draft_back(&mut self, id: DocumentId, text: String, first: u32) -> Result<Draft> {
        match self.content_at(id, first.saturating_sub(1)).await? {
            earlier if earlier.text() == text => Ok(Draft::next(self.document(id)?, earlier, Writer::User, Step::Save)),
            _ => self.draft(id, text, Writer::User).await,
        }
    }

    async fn changes_with(&mut self, id: DocumentId, which: Which<'_>) -> Result<Vec<Change>> {
        let changes = self.changes(id).await?;
        let stale = matches!(which, Which::One(_)) && !changes.iter().any(|change| which.covers(change));
        if stale { Err(Error::Overlap) } else { Ok(changes) }
    }

    async fn set_changes(&mut self, id: DocumentId, changes: Vec<Change>) -> Result<()> {
        let document = self.document(id)?;
        let review = Review::new(id, document.revision, document.blob, changes);
        self.disk().await?.index.set_review(&review).await?;
        self.document_mut(id)?.unreviewed = review.items.len();
        Ok(())
    }
}
