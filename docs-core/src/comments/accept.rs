//! Accepting a suggestion.

use crate::model::placement::shift;
use crate::text::edit;
use crate::transaction::retrying;
use crate::{
    Author, Content, CoreResult, DocumentError, DocumentId, LockedStore, Placement, SaveOutcome, Thread, ThreadId,
    Transaction, Verdict, Writer, documents,
};

/// Puts a suggestion into the text, as a revision by the person, and resolves its thread: both or neither.
pub async fn accept(store: &mut LockedStore<'_>, id: DocumentId, thread: ThreadId) -> CoreResult<Thread> {
    retrying!(try_accept(store, id, thread))?;
    Ok(store.thread(id, thread).await?.clone())
}

async fn try_accept(store: &mut LockedStore<'_>, id: DocumentId, thread: ThreadId) -> CoreResult<()> {
    let before = documents::open(store, id).await?;
    let mut thread = store.thread(id, thread).await?.clone();
    thread.settle_suggestion(Verdict::Accepted, store.now())?;
    let replacement = thread.suggestion.as_ref().and_then(|it| it.apply_to(before.text(), &thread.placement));
    let replacement = replacement.ok_or(DocumentError::Overlap)?;
    let after = Content::encode(edit::apply(before.text(), std::slice::from_ref(&replacement)), before.encoding())?;

    let mut transaction = Transaction::default();
    let name = thread.writer_name().map(str::to_owned);
    let colleague = name.clone().filter(|_| thread.comments[0].author == Author::User);
    let revision =
        transaction.write(store, id, after.clone(), colleague.map_or(Writer::User, Writer::Colleague)).await?;
    let chat = thread.suggestion.as_ref().and_then(|it| it.chat.clone());
    for step in transaction.steps.iter_mut().filter(|step| step.writer == Writer::User) {
        (step.suggested_by, step.writer_name) = (Some(chat.clone().unwrap_or_default()), name.clone());
    }
    let at = replacement.range.start..replacement.range.start + replacement.text.len();
    // After a removal there are no words to be on, and the passage is mapped like any other.
    thread.placement = Placement::start(after.text(), at, revision).unwrap_or(thread.placement);
    transaction.put_thread(id, thread);
    let outcome = transaction.commit(store).await?.outcome(id);
    if let SaveOutcome::Saved = outcome {
        let backend = store.backend().await?;
        let placements = backend.threads(id).await?.iter_mut().map(|thread| &mut thread.placement);
        shift(placements, (before.text(), after.text()), &replacement, revision);
        backend.unflushed.insert(id);
    }
    Ok(outcome.changed().map(drop)?)
}
