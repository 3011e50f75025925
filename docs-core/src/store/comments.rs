//! A document's threads: reading them with their passages up to date, and storing changes to them.

use super::{Visit, waiting, weighty};
use crate::placement::carry;
use crate::text::offsets::Utf16;
use crate::text::passage::locate;
use crate::{
    Body, Content, Delivery, DocumentId, Error, Event, Placement, Result, Speaker, Status, Thread, ThreadCounts,
    ThreadId, limits, time,
};
use std::collections::BTreeSet;
use std::ops::Range;

/// The threads of so many documents are kept in memory while the store is open.
const DOCUMENTS_KEPT: usize = 16;

impl Visit<'_> {
    /// A document's threads, oldest first, with their passages in the current revision.
    pub async fn threads(&mut self, id: DocumentId) -> Result<&[Thread]> {
        let current = self.document(id)?.revision;
        let threads = self.stored_threads(id).await?;
        let behind: BTreeSet<_> = threads.iter().map(|it| it.placement.revision).filter(|it| *it != current).collect();
        for revision in behind {
            let before = match self.content_at(id, revision).await {
                // The history was started again; the passages are looked for by their words.
                Err(Error::NoRevision(_)) => Content::decode(Vec::new()),
                before => before?,
            };
            let after = self.content(id).await?;
            let placements = self.stored_threads(id).await?.iter_mut().map(|thread| &mut thread.placement);
            let mut placements: Vec<_> = placements.filter(|placement| placement.revision == revision).collect();
            weighty(after.text().len(), || carry(&mut placements, before.text(), after.text(), current));
            self.disk().await?.moved.insert(id);
        }
        Ok(self.stored_threads(id).await?)
    }

    /// One thread, with its passage in the current revision.
    pub async fn thread(&mut self, id: DocumentId, thread: ThreadId) -> Result<&Thread> {
        self.threads(id).await?.iter().find(|it| it.id == thread).ok_or(Error::ThreadNotFound)
    }

    /// Finds the words that the person selected in revision `selected.revision`, and where they are now.
    pub async fn place_selection(&mut self, id: DocumentId, selected: &Placement) -> Result<Placement> {
        let current = self.document(id)?.revision;
        if selected.revision > current {
            return Err(Error::RevisionMismatch { current });
        }
        let (base, now) = (self.content_at(id, selected.revision).await?, self.content(id).await?);
        weighty(base.text().len(), || {
            let near = selected.span.and_then(|(start, _)| Utf16::new(base.text()).to_byte(start));
            let at = locate(base.text(), &selected.quote, &selected.prefix, &selected.suffix, near);
            let mut placement = Placement::start(base.text(), at.ok_or(Error::QuoteNotFound { current })?, current)?;
            if selected.revision != current {
                carry(&mut [&mut placement], base.text(), now.text(), current);
            }
            Ok(placement)
        })
    }

    /// The passage at these bytes of the current text.
    pub async fn place_range(&mut self, id: DocumentId, at: Range<usize>) -> Result<Placement> {
        Placement::start(self.content(id).await?.text(), at, self.document(id)?.revision)
    }

    /// Starts a thread with its first comment.
    pub async fn start_thread(&mut self, id: DocumentId, at: Placement, by: Speaker<'_>, body: Body) -> Result<Thread> {
        let mut started = self.add_threads(id, vec![Thread::start(at, by, body)?]).await?;
        started.pop().ok_or(Error::ThreadNotFound)
    }

    /// Changes a thread by one of its own rules, and gives it as it then is: without comments if it is gone.
    pub async fn change_thread(
        &mut self,
        id: DocumentId,
        thread: ThreadId,
        change: impl FnOnce(&mut Thread) -> Result<()>,
    ) -> Result<Thread> {
        let before = self.thread(id, thread).await?;
        let mut after = before.clone();
        change(&mut after)?;
        if after == *before {
            return Ok(after);
        }
        self.store_threads(id, vec![after]).await?.pop().ok_or(Error::ThreadNotFound)
    }

    /// Changes any of a document's threads at once.
    pub async fn change_threads(&mut self, id: DocumentId, mut change: impl FnMut(&mut Thread)) -> Result<()> {
        let changed: Vec<_> = (self.threads(id).await?.iter())
            .filter_map(|before| {
                let mut after = before.clone();
                change(&mut after);
                (after != *before).then_some(after)
            })
            .collect();
        if !changed.is_empty() {
            self.store_threads(id, changed).await?;
        }
        Ok(())
    }

    /// Tells of every ask that an earlier run left waiting, as if it had just been made. A failure waits for the
    /// next load, and keeps nobody from the documents.
    pub(super) async fn recall_asks(&mut self) {
        if self.state.recalled || self.state.catalog.folder.is_none() {
            return;
        }
        let recalled = async {
            let asking =
                if waiting::is_marked(&self.folder.store) { self.documents_asking().await? } else { Vec::new() };
            for id in asking {
                let threads = self.stored_threads(id).await?.clone();
                self.tell_of_asks(id, &threads, 0);
            }
            Ok::<_, Error>(())
        };
        match recalled.await {
            Ok(()) => self.state.recalled = true,
            Err(error) => tracing::warn!("the asks that wait in {} could not be read: {error}", self.folder.path),
        }
    }

    /// The documents in which an ask waits. With none, the store is not looked into at the next start.
    pub async fn documents_asking(&mut self) -> Result<Vec<DocumentId>> {
        if self.state.catalog.folder.is_none() {
            return Ok(Vec::new());
        }
        let asking = self.disk().await?.index.documents_asking().await?;
        if asking.is_empty() {
            waiting::unmark(&self.folder.store)?;
        }
        Ok(asking)
    }

    pub(super) async fn add_threads(&mut self, id: DocumentId, new: Vec<Thread>) -> Result<Vec<Thread>> {
        if self.threads(id).await?.len() + new.len() > limits::THREADS {
            return Err(Error::TooManyThreads);
        }
        self.store_threads(id, new).await
    }

    pub(super) async fn count_threads(&mut self, id: DocumentId) -> Result<ThreadCounts> {
        let threads = self.stored_threads(id).await?;
        let count = |which: fn(&Thread) -> bool| threads.iter().filter(|thread| which(thread)).count();
        Ok(ThreadCounts {
            open: count(|thread| thread.status == Status::Open),
            answered: count(|thread| thread.answered),
            asking: count(|thread| thread.status == Status::Open && thread.to_agent),
            unseen: count(|thread| thread.unseen),
        })
    }

    pub(super) async fn stored_threads(&mut self, id: DocumentId) -> Result<&mut Vec<Thread>> {
        let disk = self.disk().await?;
        if !disk.threads.contains_key(&id) {
            if disk.threads.len() >= DOCUMENTS_KEPT {
                disk.write_moved_passages().await;
                disk.threads.clear();
            }
            disk.threads.insert(id, disk.index.threads(id).await?);
        }
        Ok(disk.threads.entry(id).or_default())
    }

    async fn store_threads(&mut self, id: DocumentId, mut changed: Vec<Thread>) -> Result<Vec<Thread>> {
        let now = time::now();
        changed.iter_mut().for_each(|thread| thread.updated_at.clone_from(&now));
        if changed.iter().flat_map(|thread| &thread.asks).any(|ask| ask.delivery.is_waiting()) {
            waiting::mark(&self.folder.store)?;
        }
        let last_ask = self.stored_threads(id).await?.iter().flat_map(|it| &it.asks).map(|ask| ask.id).max();
        self.disk().await?.index.write_threads(id, &mut changed).await?;
        let threads = self.stored_threads(id).await?;
        for thread in &changed {
            match threads.iter_mut().find(|stored| stored.id == thread.id) {
                Some(stored) => stored.clone_from(thread),
                None => threads.push(thread.clone()),
            }
        }
        threads.retain(|thread| !thread.comments.is_empty());
        self.document_mut(id)?.threads = self.count_threads(id).await?;
        self.tell(id, Event::Threads);
        self.tell_of_asks(id, &changed, last_ask.unwrap_or(0));
        Ok(changed)
    }

    fn tell_of_asks(&self, id: DocumentId, threads: &[Thread], after: i64) {
        for thread in threads {
            for ask in thread.asks.iter().filter(|ask| ask.id > after && ask.delivery.is_waiting()) {
                self.tell(id, Event::Ask((ask.delivery == Delivery::Waiting).then_some(thread.id)));
            }
        }
    }
}
