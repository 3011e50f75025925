//! The agent's edits: made, or proposed as suggestions for the person to accept.

use super::{Visit, retrying, weighty};
use crate::placement::carry;
use crate::text::edit::{self, Edit, Replacement};
use crate::text::merge::{Merge, merge};
use crate::text::offsets::Utf16;
use crate::text::passage::Passage;
use crate::text::secret;
use crate::{Body, Content, DocumentId, Error, Placement, Result, Speaker, Thread, ThreadId, Writer};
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

/// The thread that edits answer. They may change only its passage.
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
pub struct Edited {
    /// The revision that the document had.
    pub from: u32,
    /// Whether they made a revision.
    pub changed: bool,
    /// The threads that they became, if they were only suggested.
    pub suggested: Option<Vec<ThreadId>>,
    /// Why the answer could not be added, though the edits were made.
    pub unanswered: Option<Error>,
}

/// Edits that were found in the text they quote.
struct Plan {
    base: Arc<Content>,
    current: Arc<Content>,
    replacements: Vec<Replacement>,
    /// The base with the replacements made.
    edited: String,
    /// Where the answered thread's passage is in that.
    passage: Option<Range<usize>>,
}

impl Visit<'_> {
    /// Makes the agent's edits as one revision, or as suggestions where it or the person wants that.
    pub async fn edit(&mut self, id: DocumentId, edits: &Edits) -> Result<Edited> {
        retrying!(self.try_edit(id, edits))
    }

    async fn try_edit(&mut self, id: DocumentId, edits: &Edits) -> Result<Edited> {
        let plan = self.plan(id, edits).await?;
        let document = self.document(id)?;
        let from = document.revision;
        let mut edited = Edited { from, changed: false, suggested: None, unanswered: None };
        let mut passage = None;
        if edits.suggest || document.suggestions_only {
            check_secrets(plan.base.text(), &plan.edited)?;
            Content::encode(plan.edited.clone(), plan.current.encoding())?;
            let threads = weighty(plan.edited.len(), || plan.suggestions(from))?;
            edited.suggested = Some(self.add_threads(id, threads).await?.iter().map(|thread| thread.id).collect());
        } else {
            let merged = weighty(plan.edited.len(), || merge(plan.base.text(), &plan.edited, plan.current.text()));
            let Merge::Clean(text) = merged else { return Err(Error::RevisionMismatch { current: from }) };
            check_secrets(plan.current.text(), &text)?;
            edited.changed = self.write_text(id, text, Writer::Agent(edits.chat.clone())).await?.changed;
            passage = plan.passage_in(self.content(id).await?.text(), self.document(id)?.revision);
        }
        if let Some(Answer { thread: Some(thread), reply, resolve }) = edits.answer.clone() {
            let reply = Body::new(&reply)?;
            let answered = self.change_thread(id, thread, |thread| {
                thread.placement = passage.unwrap_or_else(|| thread.placement.clone());
                if resolve { thread.resolve(Speaker::Agent, Some(reply)) } else { thread.reply(Speaker::Agent, reply) }
            });
            edited.unanswered = answered.await.err();
        }
        Ok(edited)
    }

    async fn plan(&mut self, id: DocumentId, edits: &Edits) -> Result<Plan> {
        self.open(id).await?;
        let (current, revision) = (self.writable_content(id).await?, self.document(id)?.revision);
        let mismatch = Error::RevisionMismatch { current: revision };
        if edits.base > revision || (edits.base < revision && edits.newer == Newer::Refuse) {
            return Err(mismatch);
        }
        let base = self.content_at(id, edits.base).await?;
        let text = base.text();
        let mut within = 0..text.len();
        if let Some(answer) = &edits.answer {
            Body::new(&answer.reply)?;
            let thread = self.thread(id, answer.thread.ok_or(Error::ThreadNotFound)?).await?;
            thread.check_open()?;
            thread.placement.span.ok_or(Error::ThreadOrphaned)?;
            thread.check_room()?;
            let mut placement = thread.placement.clone();
            if edits.base != revision {
                weighty(text.len(), || carry(&mut [&mut placement], current.text(), text, edits.base));
            }
            within = placement.range(text, &Utf16::new(text)).ok_or(mismatch)?;
        }
        let replacements = weighty(text.len(), || edit::find(text, within.clone(), &edits.edits));
        let replacements = replacements.map_err(|bad| Error::BadEdits {
            content: base.clone(),
            passage: edits.answer.as_ref().map(|_| within.clone()),
            earlier: (edits.base < revision).then_some(edits.base),
            bad,
        })?;
        let edited = edit::apply(text, &replacements);
        let start = replacements.first().map_or(within.start, |first| first.range.start.min(within.start));
        let end = replacements.last().map_or(within.end, |last| last.range.end.max(within.end));
        let passage = edits.answer.as_ref().map(|_| start..edited.len() - (text.len() - end));
        Ok(Plan { base, current, replacements, edited, passage })
    }
}

fn check_secrets(before: &str, after: &str) -> Result<()> {
    match secret::added(before, after) {
        Some(found) => Err(Error::of_secret(after, &found)),
        None => Ok(()),
    }
}

impl Plan {
    /// The words that now stand where the answered passage did, if there are any.
    fn passage_in(&self, text: &str, revision: u32) -> Option<Placement> {
        let at = self.passage.clone().filter(|at| !self.edited[at.clone()].trim().is_empty())?;
        let mut placement = Placement::of(Passage::at(&self.edited, at), &Utf16::new(&self.edited), revision);
        if text != self.edited {
            carry(&mut [&mut placement], &self.edited, text, revision);
        }
        Some(placement)
    }

    fn suggestions(&self, revision: u32) -> Result<Vec<Thread>> {
        if self.replacements.len() > crate::limits::THREADS {
            return Err(Error::TooManyThreads);
        }
        let text = self.base.text();
        let changing = self.replacements.iter().filter(|it| text[it.range.clone()] != it.text);
        let mut threads = changing.map(|it| Thread::suggest(text, it, revision)).collect::<Result<Vec<_>>>()?;
        let current = self.current.text();
        if text != current {
            carry(&mut threads.iter_mut().map(|it| &mut it.placement).collect::<Vec<_>>(), text, current, revision);
            if !threads.iter().all(Thread::still_fits) {
                return Err(Error::RevisionMismatch { current: revision });
            }
        }
        Ok(threads)
    }
}
