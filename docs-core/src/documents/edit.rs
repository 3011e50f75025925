//! The agent's edits: made, or proposed as suggestions for the person to accept.

use super::open;
use crate::model::placement;
use crate::text::edit::{self, BadEdit, Edit, Replacement};
use crate::text::merge::{Merge, merge};
use crate::text::offsets::Utf16;
use crate::text::passage::Passage;
use crate::text::secret;
use crate::time::Timestamp;
use crate::transaction::retrying;
use crate::{
    Body, Content, CoreResult, DocumentError, DocumentId, LockedStore, PassageError, Placement, RevisionNumber,
    Speaker, TextError, Thread, ThreadError, ThreadId, Transaction, Writer, block_if_large, comments, limits,
};
use std::ops::Range;
use std::sync::Arc;

/// What to do if the document has moved on from the revision that the agent read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newer {
    /// Write nothing.
    Refuse,
    /// Merge the edits into the current text, and refuse only a clash.
    Merge,
}

/// The thread that edits answer. They may change only its passage. If it has an open suggestion, they replace that.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The thread, if what named it is an id at all. This and the reply are checked after the revision.
    pub thread: Option<ThreadId>,
    /// What was done.
    pub reply: String,
    /// Whether that settles it.
    pub resolve: bool,
}

/// One call's edits. All are made, or none.
#[derive(Debug)]
pub struct Edits {
    /// The chat whose agent makes them.
    pub chat: String,
    /// The revision that the quotes are from.
    pub base: u32,
    /// What to do if that is not the current one.
    pub newer: Newer,
    /// Quotes and their replacements.
    pub edits: Vec<Edit>,
    /// The thread that they answer.
    pub answer: Option<Answer>,
    /// Whether to propose them only.
    pub suggest: bool,
}

/// What became of [`Edits`].
#[derive(Debug)]
pub struct EditOutcome {
    /// The revision that the document had.
    pub from: RevisionNumber,
    /// Whether they made a revision.
    pub changed: bool,
    /// The threads that they became, if they were only suggested.
    pub suggested: Option<Vec<ThreadId>>,
    /// They took the place of the answered thread's suggestion, and that thread stays open.
    pub replaced_suggestion: bool,
}

/// Edits that were found in the text they quote.
struct Plan {
    base: Arc<Content>,
    current: Arc<Content>,
    replacements: Vec<Replacement>,
    /// The base with the replacements made.
    edited: String,
    /// The answered thread with the reply in it, and where its passage is in the edited text.
    answered: Option<(Thread, Range<usize>)>,
}

/// Makes the agent's edits as one revision, or as suggestions where it or the person wants that. The answer to a
/// thread is committed with them.
pub async fn edit(store: &mut LockedStore<'_>, id: DocumentId, edits: &Edits) -> CoreResult<EditOutcome> {
    retrying!(try_edit(store, id, edits))
}

async fn try_edit(store: &mut LockedStore<'_>, id: DocumentId, edits: &Edits) -> CoreResult<EditOutcome> {
    let mut plan = plan(store, id, edits).await?;
    let (from, suggestions_only) = store.document(id).map(|it| (it.head(), it.suggestions_only))?;
    let (mut transaction, mut suggested) = (Transaction::default(), None);
    let replaced_suggestion = plan.answered.as_ref().is_some_and(|(thread, _)| thread.open_suggestion().is_some());
    if edits.suggest || suggestions_only || replaced_suggestion {
        check_secrets(plan.base.text(), &plan.edited)?;
        Content::encode(plan.edited.clone(), plan.current.encoding())?;
        let mut threads = block_if_large(plan.edited.len(), || plan.suggestions(&edits.chat, from, store.now()))?;
        if let Some((thread, _)) = plan.answered.as_mut().filter(|_| replaced_suggestion) {
            suggested = Some(threads.iter().map(|_| thread.id).collect());
            thread.replace_suggestion(threads.pop(), store.now());
        } else {
            comments::check_room(store, id, threads.len()).await?;
            suggested = Some(threads.iter().map(|thread| thread.id).collect());
            threads.into_iter().for_each(|thread| transaction.put_thread(id, thread));
        }
    } else {
        let merged = block_if_large(plan.edited.len(), || merge(plan.base.text(), &plan.edited, plan.current.text()));
        let Merge::Clean(text) = merged else { return Err(DocumentError::RevisionMismatch { current: from }.into()) };
        check_secrets(plan.current.text(), &text)?;
        let content = Content::encode(text, plan.current.encoding())?;
        let revision = transaction.write(store, id, content.clone(), Writer::Agent(edits.chat.clone())).await?;
        plan.place_answered(content.text(), revision);
    }
    if let Some((thread, _)) = plan.answered {
        transaction.put_thread(id, thread);
    }
    let changed = transaction.commit(store).await?.outcome(id).changed()?;
    Ok(EditOutcome { from, changed, suggested, replaced_suggestion })
}

async fn plan(store: &mut LockedStore<'_>, id: DocumentId, edits: &Edits) -> CoreResult<Plan> {
    open(store, id).await?;
    let (current, head) = (store.writable_content(id).await?, store.document(id)?.head());
    let (quoted, mismatch) = (RevisionNumber(edits.base), DocumentError::RevisionMismatch { current: head });
    if quoted > head || (quoted < head && edits.newer == Newer::Refuse) {
        return Err(mismatch.into());
    }
    let base = store.content_at(id, quoted).await?;
    let text = base.text();
    let (mut within, mut answered, mut suggested) = (0..text.len(), None, None);
    if let Some(answer) = &edits.answer {
        let thread = answer_thread(store, id, answer).await?;
        let mut placement = thread.placement.clone();
        if quoted != head {
            block_if_large(text.len(), || placement::map(&mut [&mut placement], current.text(), text, quoted));
        }
        suggested = thread.open_suggestion().map(|it| it.apply_to(text, &placement));
        // A suggestion whose words are gone may be made anew anywhere.
        within = placement.range(text, &Utf16::new(text)).or(suggested.as_ref().map(|_| within)).ok_or(mismatch)?;
        answered = Some(thread);
    }
    let replacements = block_if_large(text.len(), || match suggested {
        Some(suggested) => find_new_suggestion(text, within.clone(), suggested, &edits.edits),
        None => edit::find(text, within.clone(), &edits.edits),
    });
    let replacements = replacements.map_err(|bad| TextError::BadEdits {
        content: base.clone(),
        passage: answered.as_ref().map(|_| within.clone()),
        earlier: (quoted < head).then_some(edits.base),
        bad,
    })?;
    let edited = edit::apply(text, &replacements);
    let start = replacements.first().map_or(within.start, |first| first.range.start.min(within.start));
    let end = replacements.last().map_or(within.end, |last| last.range.end.max(within.end));
    let answered = answered.map(|thread| (thread, start..edited.len() - (text.len() - end)));
    Ok(Plan { base, current, replacements, edited, answered })
}

/// The thread as it will be with the answer in it.
async fn answer_thread(store: &mut LockedStore<'_>, id: DocumentId, answer: &Answer) -> CoreResult<Thread> {
    let (reply, now) = (Body::parse(&answer.reply)?, store.now());
    let mut thread = store.thread(id, answer.thread.ok_or(ThreadError::NotFound)?).await?.clone();
    thread.check_open()?;
    let suggests = thread.open_suggestion().is_some();
    if thread.placement.span.is_none() && !suggests {
        return Err(PassageError::Orphaned.into());
    }
    match answer.resolve && !suggests {
        true => thread.mark_resolved(Speaker::Agent, Some(reply), now)?,
        false => thread.add_reply(Speaker::Agent, reply, now)?,
    }
    Ok(thread)
}

/// The edits as one replacement of the whole text. The passage of a suggestion is narrower than what the agent quoted,
/// so a quote may reach past it. It may also be from the text as it would be after the `suggested` replacement.
fn find_new_suggestion(
    text: &str,
    passage: Range<usize>,
    suggested: Option<Replacement>,
    edits: &[Edit],
) -> Result<Vec<Replacement>, Vec<BadEdit>> {
    let apply_at = |text: &str, at: Range<usize>| {
        let touches =
            |found: &Vec<Replacement>| found.iter().any(|it| it.range.start <= at.end && at.start <= it.range.end);
        let wider = |bad| edit::find(text, 0..text.len(), edits).ok().filter(touches).ok_or(bad);
        edit::find(text, at.clone(), edits).or_else(wider).map(|found| edit::apply(text, &found))
    };
    let edited = apply_at(text, passage).or_else(|bad| {
        let at = |it: &Replacement| it.range.start..it.range.start + it.text.len();
        suggested.and_then(|it| apply_at(&edit::apply(text, std::slice::from_ref(&it)), at(&it)).ok()).ok_or(bad)
    })?;
    Ok(vec![Replacement { range: 0..text.len(), text: edited }])
}

fn check_secrets(before: &str, after: &str) -> Result<(), TextError> {
    secret::added(before, after).map_or(Ok(()), |found| Err(TextError::of_secret(after, &found)))
}

impl Plan {
    /// Puts the answered thread on the words that replace its passage in `text`, if there are any.
    fn place_answered(&mut self, text: &str, revision: RevisionNumber) {
        let edited = &self.edited;
        let Some((thread, at)) = self.answered.as_mut().filter(|(_, at)| !edited[at.clone()].trim().is_empty()) else {
            return;
        };
        thread.placement = Placement::of(Passage::at(edited, at.clone()), &Utf16::new(edited), revision);
        if text != edited {
            placement::map(&mut [&mut thread.placement], edited, text, revision);
        }
    }

    /// A thread for each replacement, placed in the current text.
    fn suggestions(&self, chat: &str, head: RevisionNumber, now: Timestamp) -> CoreResult<Vec<Thread>> {
        if self.replacements.len() > limits::THREADS {
            return Err(ThreadError::TooMany.into());
        }
        let (text, current) = (self.base.text(), self.current.text());
        let changing = self.replacements.iter().filter(|it| text[it.range.clone()] != it.text);
        let mut threads =
            changing.map(|it| Thread::suggest(text, it, chat, head, now)).collect::<CoreResult<Vec<_>>>()?;
        if text != current {
            placement::map(
                &mut threads.iter_mut().map(|it| &mut it.placement).collect::<Vec<_>>(),
                text,
                current,
                head,
            );
            if !threads.iter().all(|it| it.suggestion.as_ref().is_some_and(|suggestion| suggestion.fits(&it.placement)))
            {
                return Err(DocumentError::RevisionMismatch { current: head }.into());
            }
        }
        Ok(threads)
    }
}
