//! Outside writes that land in a file while, or just after, a save takes its name away.
//!
//! The host cannot compare and swap, and a program that had the old file open goes on writing to it. So the old file
//! is held, and read again before the save is answered and once more a moment later.

use super::record::{Draft, Step};
use super::{Folder, TRIES, Visit, weighty};
use crate::text::merge::{Merge, Part, merge};
use crate::{Content, DocumentId, Error, Event, FileResult, Files, Held, Result, Writer};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Longer than a busy system keeps a program waiting between opening a file and writing to it.
const HOLD: Duration = Duration::from_millis(400);

/// An old file that the host still holds.
pub(super) struct Replaced {
    id: DocumentId,
    held: Held,
    /// What it held as far as the document knows.
    content: Arc<Content>,
    /// What a check found in it while the save failed.
    waiting: Option<Vec<u8>>,
    since: Instant,
}

/// An old file that went from `before` to `found`.
pub(super) struct Displaced {
    before: Arc<Content>,
    found: Arc<Content>,
    /// What took its place, if that was only now.
    written: Option<Arc<Content>>,
}

impl Displaced {
    fn of(before: Arc<Content>, checked: FileResult<Option<Vec<u8>>>, written: Option<Arc<Content>>) -> Option<Self> {
        let found = checked.inspect_err(|error| tracing::warn!("a replaced file could not be read again: {error}"));
        // An empty one was caught before its writer filled it.
        let found = found.ok()?.filter(|found| !found.is_empty() && found != before.bytes())?;
        Some(Self { before, found: Content::decode(found), written })
    }

    fn clash_with(&self, current: &str) -> Part {
        let [base, ours, theirs] = [self.before.text(), current, self.found.text()].map(str::to_owned);
        Part::Clash { base, ours, theirs }
    }

    fn merge_into(&self, current: &str) -> Merge {
        let (before, found) = (self.before.text(), self.found.text());
        let Some(appended) = found.strip_prefix(before) else {
            return weighty(found.len(), || merge(before, current, found));
        };
        // What was appended clashes with nothing. It goes before what has been appended to the new file since.
        let written = self.written.as_deref().map(Content::text).filter(|written| current.starts_with(written));
        let (start, since) = current.split_at(written.map_or(current.len(), str::len));
        let line_break = if before.ends_with('\n') && !start.ends_with('\n') { "\n" } else { "" };
        Merge::Clean([start, line_break, appended, since].concat())
    }
}

impl Folder {
    /// Releases each held file when its time is up, and takes in what was written to it. Ends when none is left.
    pub async fn let_go(self: &Arc<Self>, files: &dyn Files) {
        let mut more = true;
        while more {
            tokio::time::sleep(HOLD).await;
            let mut state = self.state.lock().await;
            let due: Vec<_> = state.replaced.extract_if(.., |old| old.since.elapsed() >= HOLD).collect();
            more = !state.replaced.is_empty();
            drop(state);
            for Replaced { id, held, content, waiting, .. } in due {
                let found = files.release(held).await.map(|found| found.or(waiting));
                let Some(displaced) = Displaced::of(content, found, None) else { continue };
                match async { self.enter(files).await?.rescue(id, displaced).await }.await {
                    Ok(_) | Err(Error::Conflict { .. } | Error::Deleted) => {}
                    Err(error) => tracing::warn!("a late write to a replaced file in {} is lost: {error}", self.path),
                }
            }
        }
    }
}

impl Visit<'_> {
    /// Keeps hold of an old file that was just `checked`. What that found is given if the save that wrote `written`
    /// in its place succeeded, and otherwise waits for the release.
    pub(super) fn hold(
        &mut self,
        id: DocumentId,
        held: Held,
        checked: FileResult<Option<Vec<u8>>>,
        before: Arc<Content>,
        written: Option<Arc<Content>>,
    ) -> Option<Displaced> {
        let (displaced, waiting) = match written {
            Some(_) => (Displaced::of(before.clone(), checked, written), None),
            None => (None, checked.ok().flatten()),
        };
        let content = displaced.as_ref().map_or(before, |displaced| displaced.found.clone());
        if self.state.replaced.is_empty() {
            self.tell(id, Event::Holding);
        }
        self.state.replaced.push(Replaced { id, held, content, waiting, since: Instant::now() });
        displaced
    }

    /// Makes a displaced write a revision: merged with ours, or after ours if the two clash.
    pub(super) async fn rescue(&mut self, id: DocumentId, mut displaced: Displaced) -> Result<Arc<Content>> {
        for _ in 0..TRIES {
            let Ok(current) = self.open(id).await else { break };
            let (merged, clash) = match displaced.merge_into(current.text()) {
                Merge::Clean(text) => match Content::encode(text, displaced.found.encoding()) {
                    Ok(merged) => (Some(merged), None),
                    // Together they are too large, or in an encoding that cannot be written.
                    Err(_) => (None, Some(vec![displaced.clash_with(current.text())])),
                },
                Merge::Conflict(parts) => (None, Some(parts)),
            };
            let content = merged.unwrap_or_else(|| displaced.found.clone());
            let document = self.document(id)?;
            let draft = Draft::next(document, content.clone(), self.outside_writer(&document.name), Step::Save);
            let revision = draft.revision;
            match (self.replace(draft, current).await, clash) {
                (Ok(None), None) => return Ok(content),
                (Ok(None), Some(parts)) => return Err(Error::Conflict { revision, current: content, parts }),
                (Ok(Some(again)), _) => displaced = again,
                (Err(Error::Raced), _) => {}
                (Err(_), _) => break,
            }
        }
        // The file cannot be written just now. The words go into the history, and the file is taken in after them.
        let draft = Draft::next(self.document(id)?, displaced.found, Writer::External, Step::Save);
        self.record(&[draft], async { Ok(()) }).await?;
        self.look_at(id).await?;
        self.content(id).await
    }
}
