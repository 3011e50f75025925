//! Gives a transaction's revisions their runs, and what an outside agent wrote its name.

use super::{Action, Step, Transaction};
use crate::store::Burst;
use crate::time::Timestamp;
use crate::{Author, CoreResult, LockedStore, RevisionNumber, RunKind, RunOrigin, Writer};

/// Outside changes with no longer pause between them are one run.
const BURST_MILLIS: i64 = 10_000;

/// A step that has its run keeps it: it is being finished after a stop.
pub(super) async fn sign(store: &mut LockedStore<'_>, transaction: &mut Transaction, now: Timestamp) -> CoreResult<()> {
    let Transaction { steps, runs, rows, attachments, .. } = transaction;
    end_burst(store, steps, now);
    let agents = &store.folder.shared.agents;
    for step in steps.iter_mut().filter(|step| step.run.is_none() && !step.leaves_store && !step.is_found) {
        let origin = match &step.writer {
            Writer::Agent(chat) => {
                step.writer_name = agents.name(chat);
                agents.run_for(chat, now)
            }
            Writer::External => {
                let burst = store.state.burst.get_or_insert_with(|| Burst {
                    origin: RunOrigin::new(RunKind::Outside, None),
                    last: now,
                    made: Default::default(),
                    via: step.via,
                });
                burst.last = now;
                burst.made.extend((step.revision == RevisionNumber::FIRST).then_some(step.id));
                Some(burst.origin.clone())
            }
            Writer::User | Writer::Colleague(_) => store.run.clone(),
        };
        step.run = origin.as_ref().map(|origin| origin.id);
        match origin {
            Some(mut origin) if runs.iter().all(|known| known.id != origin.id) => {
                origin.files.extend(attachments.iter().filter_map(|change| match &change.action {
                    Action::Move { from, .. } => Some((from.clone(), change.path.clone())),
                    _ => None,
                }));
                runs.push(origin);
            }
            None if store.document(step.id).is_ok_and(|document| document.is_new) => rows.seen.push(step.id),
            _ => {}
        }
    }
    let Some(name) = store.agent.as_deref().and_then(|chat| agents.name(chat)) else { return Ok(()) };
    for row in &mut rows.threads {
        let stored = store.backend().await?.threads(row.doc).await?.iter().find(|it| it.id == row.thread.id);
        let is_stored = |id| stored.is_some_and(|thread| thread.comments.iter().any(|comment| comment.id == id));
        for comment in row.thread.comments.iter_mut().filter(|it| it.author == Author::Agent && !is_stored(it.id)) {
            comment.name = Some(name.clone());
        }
    }
    Ok(())
}

/// A burst ends with a pause, or with any other writer. It also ends where it changes a document that it made: taking
/// back the change must not take away the document.
fn end_burst(store: &mut LockedStore<'_>, steps: &[Step], now: Timestamp) {
    store.state.burst.take_if(|burst| {
        let is_other = |it: &Step| it.writer != Writer::External || it.via != burst.via || burst.made.contains(&it.id);
        now.millis() - burst.last.millis() >= BURST_MILLIS || steps.iter().any(is_other)
    });
}
