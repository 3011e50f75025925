//! Accepting a suggestion, and settling all of one writer's at once.

use crate::model::placement::shift;
use crate::review::rejections;
use crate::text::edit::{self, Replacement};
use crate::text::offsets::Utf16;
use crate::text::passage::Passage;
use crate::transaction::retrying;
use crate::{
    Author, Content, CoreResult, DocumentError, DocumentId, LockedStore, Placement, SaveOutcome, Thread, ThreadError,
    ThreadId, Transaction, Verdict, Writer, block_if_large, documents,
};
use serde::Serialize;
use ts_rs::TS;

/// What became of one writer's open suggestions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Settled {
    /// How many were accepted or rejected.
    pub settled: usize,
    /// How many stay open, because their words have changed.
    pub outdated: usize,
}

/// Puts a suggestion into the text, as a revision by the person, and resolves its thread: both or neither.
pub async fn accept(store: &mut LockedStore<'_>, id: DocumentId, thread: ThreadId) -> CoreResult<Thread> {
    let settled = retrying!(try_accept(store, id, &|it| it.id == thread))?;
    let thread = store.thread(id, thread).await?;
    match settled {
        Settled { settled: 1, .. } => Ok(thread.clone()),
        Settled { outdated: 1, .. } => Err(DocumentError::Overlap.into()),
        _ => Err(ThreadError::NoSuggestion.into()),
    }
}

/// Accepts every open suggestion of the writer of this name that still fits, as one revision.
pub async fn accept_all(store: &mut LockedStore<'_>, id: DocumentId, name: &str) -> CoreResult<Settled> {
    retrying!(try_accept(store, id, &|it| it.writer_name() == Some(name)))
}

/// Turns down every open suggestion of the writer of this name.
pub async fn reject_all(store: &mut LockedStore<'_>, id: DocumentId, name: &str) -> CoreResult<Settled> {
    let threads = open_suggestions(store, id, &|it| it.writer_name() == Some(name)).await?;
    let (settled, mut transaction) = (threads.len(), Transaction::default());
    for mut thread in threads {
        thread.settle_suggestion(Verdict::Rejected, store.now())?;
        rejections::record_suggestion(store, &mut transaction, id, &thread).await?;
        transaction.put_thread(id, thread);
    }
    transaction.commit(store).await?;
    Ok(Settled { settled, outdated: 0 })
}

type Choice<'a> = &'a (dyn Fn(&Thread) -> bool + Sync);

async fn open_suggestions(store: &mut LockedStore<'_>, id: DocumentId, chosen: Choice<'_>) -> CoreResult<Vec<Thread>> {
    Ok(store.threads(id).await?.iter().filter(|it| it.open_suggestion().is_some() && chosen(it)).cloned().collect())
}

async fn try_accept(store: &mut LockedStore<'_>, id: DocumentId, chosen: Choice<'_>) -> CoreResult<Settled> {
    let before = documents::open(store, id).await?;
    let (threads, text) = (open_suggestions(store, id, chosen).await?, before.text());
    let open = threads.len();
    let (threads, replacements) = block_if_large(text.len() * open, || fitting(text, threads));
    let Some(first) = threads.first() else { return Ok(Settled { settled: 0, outdated: open }) };
    let after = Content::encode(edit::apply(text, &replacements), before.encoding())?;

    let mut transaction = Transaction::default();
    let name = first.writer_name().map(str::to_owned);
    let colleague = name.clone().filter(|_| first.comments[0].author == Author::User);
    let revision =
        transaction.write(store, id, after.clone(), colleague.map_or(Writer::User, Writer::Colleague)).await?;
    let chat = first.suggestion.as_ref().and_then(|it| it.chat.clone());
    for step in transaction.steps.iter_mut().filter(|step| step.writer == Writer::User) {
        (step.suggested_by, step.writer_name) = (Some(chat.clone().unwrap_or_default()), name.clone());
    }
    let (offsets, mut growth) = (Utf16::new(after.text()), 0);
    for (mut thread, Replacement { range, text }) in threads.into_iter().zip(&replacements) {
        thread.settle_suggestion(Verdict::Accepted, store.now())?;
        let start = range.start.saturating_add_signed(growth);
        // After a removal there are no words to be on, and the passage is mapped like any other.
        if Placement::validate_quote(text).is_ok() {
            thread.placement = Placement::of(Passage::at(after.text(), start..start + text.len()), &offsets, revision);
        }
        growth += text.len() as isize - range.len() as isize;
        transaction.put_thread(id, thread);
    }
    let outcome = transaction.commit(store).await?.outcome(id);
    if let SaveOutcome::Saved = outcome {
        let backend = store.backend().await?;
        let placements = backend.threads(id).await?.iter_mut().map(|thread| &mut thread.placement);
        shift(placements, (text, after.text()), &replacements, revision);
        backend.unflushed.insert(id);
    }
    outcome.changed()?;
    Ok(Settled { settled: replacements.len(), outdated: open - replacements.len() })
}

/// Those that fit the text and each other, in its order, with what each does to it.
fn fitting(text: &str, threads: Vec<Thread>) -> (Vec<Thread>, Vec<Replacement>) {
    let made = |thread: Thread| Some((thread.suggestion.as_ref()?.apply_to(text, &thread.placement)?, thread));
    let mut all: Vec<_> = threads.into_iter().filter_map(made).collect();
    all.sort_by_key(|(replacement, _)| replacement.range.start);
    let mut end = 0;
    all.retain_mut(|(Replacement { range, .. }, _)| {
        // Two removals can both claim the empty line between them.
        if range.start < end && end < range.end && text[range.start..end].trim().is_empty() {
            range.start = end;
        }
        let fits = range.start >= end;
        end = if fits { range.end } else { end };
        fits
    });
    all.into_iter().map(|(replacement, thread)| (thread, replacement)).unzip()
}
