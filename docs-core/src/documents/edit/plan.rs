//! Finding the edits of one document.

use super::{Answer, EditRequest, Newer};
use crate::documents::open;
use crate::markdown::paragraph_around;
use crate::model::placement;
use crate::text::edit::{self, BadEdit, Operation, Reach, Renames, Replacement, Resolved};
use crate::text::merge::{Merge, merge};
use crate::text::offsets::Utf16;
use crate::{
    Body, Content, CoreError, CoreResult, DocumentError, DocumentId, DocumentPath, LockedStore, PassageError,
    PathError, RevisionNumber, Speaker, TextError, Thread, ThreadError, block_if_large,
};
use std::ops::Range;
use std::sync::Arc;

/// Edits that were found in the text they are about, and not made yet.
pub struct Plan {
    pub id: DocumentId,
    pub path: DocumentPath,
    pub head: RevisionNumber,
    pub base: Arc<Content>,
    pub current: Arc<Content>,
    pub resolved: Resolved,
    /// The base with the replacements made.
    pub edited: String,
    /// That with what changed since the base, and with repaired links: the text to write. Not used for suggestions.
    pub merged: String,
    pub suggests: bool,
    /// The answered thread with the reply in it, and where its passage is in the edited text.
    pub answered: Option<(Thread, Range<usize>)>,
    pub renames: Option<Renames>,
    /// New fragments for links. They are in `merged` already, or else are to be suggested in the current text.
    pub repairs: Vec<Replacement>,
}

impl Plan {
    /// The plan for a document that the request names.
    pub async fn of_document(store: &mut LockedStore<'_>, id: DocumentId, request: &EditRequest) -> CoreResult<Self> {
        open(store, id).await?;
        let (current, head) = (store.writable_content(id).await?, store.document(id)?.head());
        let (mut quoted, mismatch) =
            (request.base.map_or(head, RevisionNumber), || DocumentError::RevisionMismatch { current: head });
        if quoted > head || (quoted < head && request.newer == Newer::Refuse) {
            return Err(mismatch().into());
        }
        // What was typed meanwhile then moves with its section, or stays above what is appended.
        if request.operations.iter().all(Operation::is_independent_of_words) {
            quoted = head;
        }
        let base = store.content_at(id, quoted).await?;
        let text = base.text();
        let (mut passage, mut answered, mut suggested) = (0..text.len(), None, None);
        if let Some(answer) = &request.answer {
            let thread = answer_thread(store, id, answer).await?;
            let mut placement = thread.placement.clone();
            if quoted != head {
                block_if_large(text.len(), || placement::map(&mut [&mut placement], current.text(), text, quoted));
            }
            suggested = thread.replaceable_suggestion().map(|it| it.apply_to(text, &placement));
            // A suggestion whose words are gone may be made anew anywhere.
            let placed = placement.range(text, &Utf16::new(text));
            passage = placed.or(suggested.as_ref().map(|_| passage)).ok_or_else(mismatch)?;
            answered = Some(thread);
        }
        let within = if request.widen { paragraph_around(text, passage.clone()) } else { passage.clone() };
        let replaces_suggestion = suggested.is_some();
        let resolved = block_if_large(text.len(), || match suggested {
            Some(suggested) => find_new_suggestion(text, within.clone(), suggested, &request.operations),
            None => edit::resolve(text, within.clone(), &request.operations, Reach::Everything),
        });
        let resolved = resolved.map_err(|bad| TextError::BadEdits {
            content: base.clone(),
            passage: answered.as_ref().map(|_| within),
            earlier: (quoted < head).then_some(quoted.0),
            bad,
        })?;
        let answered = answered.map(|thread| (thread, rewritten(passage, &resolved.replacements)));
        let plan = Self::new(store, id, [base.clone(), current], resolved, request.suggest || replaces_suggestion)?;
        Ok(Self { answered, ..plan })
    }

    /// The plan that makes these replacements in the first content, and merges them into the second.
    pub fn new(
        store: &LockedStore<'_>,
        id: DocumentId,
        [base, current]: [Arc<Content>; 2],
        resolved: Resolved,
        suggests: bool,
    ) -> CoreResult<Self> {
        let document = store.document(id)?;
        let (path, head, suggests) = (document.path(), document.head(), suggests || document.suggestions_only);
        let edited = edit::apply(base.text(), &resolved.replacements);
        Content::check_size(&edited)?;
        let (merged, renames) = block_if_large(edited.len(), || {
            let merged =
                if suggests { Merge::Clean(String::new()) } else { merge(base.text(), &edited, current.text()) };
            (merged, Renames::of(base.text(), &resolved, &edited))
        });
        let Merge::Clean(merged) = merged else { return Err(DocumentError::RevisionMismatch { current: head }.into()) };
        let (answered, repairs) = (None, Vec::new());
        Ok(Self { id, path, head, base, current, resolved, edited, merged, suggests, answered, renames, repairs })
    }
}

/// The content of a document that the request does not name. None if the chat may not see it, or its file is gone.
pub async fn open_other(store: &mut LockedStore<'_>, id: DocumentId, chat: &str) -> CoreResult<Option<Arc<Content>>> {
    if !store.document(id).is_ok_and(|document| document.is_open_to(chat)) {
        return Ok(None);
    }
    match open(store, id).await {
        Err(CoreError::Document(_) | CoreError::Path(PathError::Closed(_) | PathError::Excluded(_))) => Ok(None),
        content => content.map(Some),
    }
}

/// Where a passage is after the replacements, together with those that touch it.
fn rewritten(passage: Range<usize>, replacements: &[Replacement]) -> Range<usize> {
    let above = replacements.partition_point(|it| it.range.end < passage.start);
    let touching = &replacements[above..replacements.partition_point(|it| it.range.start <= passage.end)];
    let start = touching.first().map_or(passage.start, |first| first.range.start.min(passage.start));
    let end = touching.last().map_or(passage.end, |last| last.range.end.max(passage.end));
    let shift = |at: usize, by: &[Replacement]| by.iter().fold(at, |at, it| at + it.text.len() - it.range.len());
    shift(start, &replacements[..above])..shift(end, &replacements[..above + touching.len()])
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
    operations: &[Operation],
) -> Result<Resolved, Vec<BadEdit>> {
    let apply_at = |text: &str, at: Range<usize>| {
        let find = |within| edit::resolve(text, within, operations, Reach::Everything).map(|it| it.replacements);
        let touches =
            |found: &Vec<Replacement>| found.iter().any(|it| it.range.start <= at.end && at.start <= it.range.end);
        let wider = |bad| find(0..text.len()).ok().filter(touches).ok_or(bad);
        find(at.clone()).or_else(wider).map(|found| edit::apply(text, &found))
    };
    let edited = apply_at(text, passage).or_else(|bad| {
        let at = |it: &Replacement| it.range.start..it.range.start + it.text.len();
        suggested.and_then(|it| apply_at(&edit::apply(text, std::slice::from_ref(&it)), at(&it)).ok()).ok_or(bad)
    })?;
    Ok(Resolved { replacements: vec![Replacement { range: 0..text.len(), text: edited }], ..Resolved::default() })
}
