//! Outside writes that land in a file while, or just after, a save replaces it or a move removes it.
//!
//! The host cannot compare and swap, and a program that had the old file open goes on writing to it. So the old file
//! is held, and read again before the save is answered and once more a moment later.

use super::snapshot::{open, snapshot};
use crate::store::ReplacedFile;
use crate::text::merge::{self, Merge, Part};
use crate::transaction::{Action, Attempt, Step, TRIES, Transaction, load};
use crate::{
    Conflict, Content, CoreError, CoreResult, DocumentError, DocumentId, FileResult, Files, Folder, HeldFile,
    LockedStore, SaveOutcome, WorkingCopyError, Writer, block_if_large,
};
use futures_util::future::join_all;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Longer than a busy system keeps a program waiting between opening a file and writing to it.
const HOLD: Duration = Duration::from_millis(400);

/// What a replaced file holds, if that has changed.
type Check = FileResult<Option<Vec<u8>>>;

/// A file that the host still holds open, what it held, and what took its place.
pub(in crate::transaction) struct Replaced {
    pub held: HeldFile,
    pub before: Arc<Content>,
    pub after: Arc<Content>,
}

/// A replaced file that went from `before` to `found`.
pub(crate) struct LateWrite {
    pub id: DocumentId,
    before: Arc<Content>,
    found: Arc<Content>,
    /// What took its place, if that was only now.
    saved: Option<Arc<Content>>,
}

impl LateWrite {
    fn of(id: DocumentId, before: Arc<Content>, check: Check, saved: Option<Arc<Content>>) -> Option<Self> {
        let found = check.inspect_err(|error| tracing::warn!("a replaced file could not be read again: {error}"));
        // An empty one was caught before its writer filled it.
        let found = found.ok()?.filter(|found| !found.is_empty() && found != before.bytes())?;
        Some(Self { id, before, found: Content::decode(found), saved })
    }

    /// The current text with the late write in it, or else their clash.
    fn merge_into(&self, current: &str) -> Result<Arc<Content>, Vec<Part>> {
        let (before, found) = (self.before.text(), self.found.text());
        let text = match found.strip_prefix(before) {
            // What was appended clashes with nothing. It goes before what has been appended to the new file since.
            Some(appended) => {
                let saved = self.saved.as_deref().map(Content::text).filter(|saved| current.starts_with(saved));
                let (start, since) = current.split_at(saved.map_or(current.len(), str::len));
                let line_break = if before.ends_with('\n') && !start.ends_with('\n') { "\n" } else { "" };
                [start, line_break, appended, since].concat()
            }
            None => {
                match block_if_large(found.len(), || merge::merge_by(merge::Unit::Sentence, before, current, found)) {
                    Merge::Clean(text) => text,
                    Merge::Conflict(parts) => return Err(parts),
                }
            }
        };
        // Together they may be too large, or in an encoding that cannot be written.
        Content::encode(text, self.found.encoding())
            .map_err(|_| vec![Part::Clash { base: before.into(), ours: current.into(), theirs: found.into() }])
    }
}

/// Reads each step's replaced file again.
pub(in crate::transaction) async fn check(files: &dyn Files, replaced: &[Option<Replaced>]) -> Vec<Check> {
    let held: Vec<_> = replaced.iter().flatten().map(|old| &old.held).collect();
    let mut checks = if held.is_empty() { Vec::new() } else { files.recheck_all(&held).await }.into_iter();
    replaced.iter().map(|old| old.as_ref().and_then(|_| checks.next()).unwrap_or(Ok(None))).collect()
}

/// Keeps the steps' replaced files open. What the checks found is given if the steps were committed, and otherwise
/// waits for the release.
pub(in crate::transaction) fn hold(
    store: &mut LockedStore,
    steps: &[Step],
    replaced: Vec<Option<Replaced>>,
    checks: Vec<Check>,
    is_committed: bool,
) -> Vec<LateWrite> {
    let (mut late_writes, mut checks) = (Vec::new(), checks.into_iter());
    for (step, old) in steps.iter().zip(replaced) {
        let check = checks.next().unwrap_or(Ok(None));
        let Some(Replaced { held, before, after }) = old else { continue };
        if is_committed {
            let late = LateWrite::of(step.id, before.clone(), check, Some(after));
            keep_open(store, step.id, held, late.as_ref().map_or(before, |late| late.found.clone()), None);
            late_writes.extend(late);
        } else {
            keep_open(store, step.id, held, before, check.ok().flatten());
        }
    }
    late_writes
}

/// Has a replaced file that holds `content` read a last time, and released, in a moment.
pub(in crate::transaction) fn keep_open(
    store: &mut LockedStore,
    id: DocumentId,
    held: HeldFile,
    content: Arc<Content>,
    unmerged: Option<Vec<u8>>,
) {
    if store.state.replaced.is_empty() {
        match (store.folder.clone(), store.working_copy.files.for_background()) {
            (folder, Some(files)) => drop(tokio::spawn(async move { release_all(&folder, &*files).await })),
            (_, None) => crate::deprecated::ask_for_release(store, id),
        }
    }
    store.state.replaced.push(ReplacedFile { id, held, content, unmerged, since: Instant::now() });
}

/// Releases each replaced file when its time is up, and merges what was written to it. Ends when none is left.
pub(crate) async fn release_all(folder: &Arc<Folder>, files: &dyn Files) {
    let mut more = true;
    while more {
        tokio::time::sleep(HOLD).await;
        let mut state = folder.state.lock().await;
        let due: Vec<_> = state.replaced.extract_if(.., |old| old.since.elapsed() >= HOLD).collect();
        more = !state.replaced.is_empty();
        drop(state);
        let releases = due.into_iter().map(|ReplacedFile { id, held, content, unmerged, .. }| async move {
            LateWrite::of(id, content, files.release(held).await.map(|found| found.or(unmerged)), None)
        });
        for late in join_all(releases).await.into_iter().flatten() {
            match async { merge(&mut folder.lock(files).await?, late).await }.await {
                Ok(_) | Err(CoreError::Document(DocumentError::Deleted)) => {}
                Err(error) => tracing::warn!("a late write to a replaced file in {} is lost: {error}", folder.path),
            }
        }
    }
}

/// Makes a late write a revision: merged with the current text, or after it if the two clash.
pub(in crate::transaction) async fn merge(store: &mut LockedStore<'_>, mut late: LateWrite) -> CoreResult<SaveOutcome> {
    let id = late.id;
    for _ in 0..TRIES {
        let Ok(current) = open(store, id).await else { break };
        let merged = late.merge_into(current.text());
        let content = merged.as_ref().unwrap_or(&late.found).clone();
        let writer = store.outside_writer(&store.document(id)?.path(), late.found.text());
        let step = Step::next(store, id, content.clone(), writer, Action::Replace).await?;
        let revision = step.revision;
        match Transaction::of(step).try_commit(store).await {
            Ok(Attempt::Committed(mut outside)) => match (outside.late_writes.pop(), merged) {
                (Some(later), _) => late = later,
                (None, Ok(_)) => return Ok(SaveOutcome::Merged { content, changed: true }),
                (None, Err(parts)) => return Ok(SaveOutcome::Conflict(Conflict { revision, current: content, parts })),
            },
            Ok(Attempt::Refused(CoreError::WorkingCopy(WorkingCopyError::Raced))) => {}
            _ => break,
        }
    }
    // The file cannot be written just now. The words go into the history, and the file is imported after them.
    load::load_if_dirty(store).await?;
    let step = Step::next(store, id, late.found, Writer::External, Action::None).await?;
    Transaction::of(step).try_commit(store).await.map(drop)?;
    snapshot(store, id).await?;
    Ok(SaveOutcome::Merged { content: store.content(id).await?, changed: true })
}
