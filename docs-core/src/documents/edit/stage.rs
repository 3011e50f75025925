//! Putting a plan into a transaction, as a revision or as suggestions.

use super::plan::Plan;
use super::{EditOutcome, EditRequest};
use crate::model::placement;
use crate::review::rejections;
use crate::text::edit::Replacement;
use crate::text::offsets::Utf16;
use crate::text::passage::Passage;
use crate::text::secret;
use crate::time::Timestamp;
use crate::{
    Content, CoreResult, DocumentError, LockedStore, Placement, RevisionNumber, SaveOutcome, TextError, Thread,
    ThreadError, ThreadId, Transaction, Writer, block_if_large, comments, limits,
};

impl Plan {
    pub fn replaces_suggestion(&self) -> bool {
        self.answered.as_ref().is_some_and(|(thread, _)| thread.replaceable_suggestion().is_some())
    }

    /// Adds the plan to the transaction. Gives its outcome, but for whether the text changes.
    pub async fn stage(
        &mut self,
        store: &mut LockedStore<'_>,
        transaction: &mut Transaction,
        request: &EditRequest,
    ) -> CoreResult<EditOutcome> {
        let (id, replaced_suggestion) = (self.id, self.replaces_suggestion());
        let suggested = if self.suggests {
            Some(self.suggest(store, transaction, &request.chat).await?)
        } else {
            check_secrets(self.current.text(), &self.merged)?;
            if !self.resolved.moves.is_empty() {
                // Brings the passages up to the text that they are about to be moved in.
                store.threads(id).await?;
            }
            let content = Content::encode(self.merged.clone(), self.current.encoding())?;
            let revision = transaction.write(store, id, content, Writer::Agent(request.chat.clone())).await?;
            self.place_answered(revision);
            None
        };
        if let Some((thread, _)) = self.answered.take() {
            transaction.put_thread(id, thread);
        }
        let brought_back = rejections::brought_back(store, id, self.base.text(), &self.edited).await?;
        let renamed = self.renames.iter().flat_map(|it| it.reworded()).map(|(old, new)| (old.into(), new.into()));
        Ok(EditOutcome {
            id,
            from: self.head,
            changed: false,
            suggested,
            replaced_suggestion,
            tallies: self.resolved.tallies.clone(),
            renamed: renamed.collect(),
            repaired_links: self.repairs.len(),
            brought_back,
        })
    }

    /// After the commit. Passages go along with a move exactly: a diff cannot tell sections that read alike apart.
    pub async fn finish(
        self,
        store: &mut LockedStore<'_>,
        staged: EditOutcome,
        saved: SaveOutcome,
    ) -> CoreResult<EditOutcome> {
        let is_exact = matches!(saved, SaveOutcome::Saved) && self.merged == self.edited;
        if is_exact && !self.resolved.moves.is_empty() {
            let (text, backend) = (self.base.text(), store.backend().await?);
            let (old_offsets, offsets) = (Utf16::new(text), Utf16::new(&self.edited));
            let placements = backend.threads(self.id).await?.iter_mut().map(|thread| &mut thread.placement);
            let placements = placements.filter(|placement| placement.revision == self.head.0);
            let (places, placements): (Vec<_>, Vec<_>) =
                placements.filter_map(|placement| Some((placement.range(text, &old_offsets)?, placement))).unzip();
            for (placement, at) in placements.into_iter().zip(self.resolved.shifted(places.into_iter())) {
                if let Some(at) = at {
                    *placement = Placement::of(Passage::at(&self.edited, at), &offsets, self.head.next());
                }
            }
            backend.unflushed.insert(self.id);
        }
        Ok(EditOutcome { changed: saved.changed()?, ..staged })
    }

    async fn suggest(
        &mut self,
        store: &mut LockedStore<'_>,
        transaction: &mut Transaction,
        chat: &str,
    ) -> CoreResult<Vec<ThreadId>> {
        check_secrets(self.base.text(), &self.edited)?;
        Content::encode(self.edited.clone(), self.current.encoding())?;
        let mut threads = block_if_large(self.edited.len(), || self.suggestions(chat, store.now()))?;
        let replaces = self.replaces_suggestion();
        if let Some((thread, _)) = self.answered.as_mut().filter(|_| replaces) {
            let ids = threads.iter().map(|_| thread.id).collect();
            thread.replace_suggestion(threads.pop(), store.now());
            return Ok(ids);
        }
        comments::check_room(store, self.id, threads.len()).await?;
        let ids = threads.iter().map(|thread| thread.id).collect();
        threads.into_iter().for_each(|thread| transaction.put_thread(self.id, thread));
        Ok(ids)
    }

    /// Puts the answered thread on the words that replace its passage, if there are any.
    fn place_answered(&mut self, revision: RevisionNumber) {
        let edited = &self.edited;
        let Some((thread, at)) = self.answered.as_mut().filter(|(_, at)| !edited[at.clone()].trim().is_empty()) else {
            return;
        };
        thread.placement = Placement::of(Passage::at(edited, at.clone()), &Utf16::new(edited), revision);
        if self.merged != *edited {
            placement::map(&mut [&mut thread.placement], edited, &self.merged, revision);
        }
    }

    /// A thread for each replacement and each repair, placed in the current text.
    fn suggestions(&self, chat: &str, now: Timestamp) -> CoreResult<Vec<Thread>> {
        if self.resolved.replacements.len() + self.repairs.len() > limits::THREADS {
            return Err(ThreadError::TooMany.into());
        }
        let (text, current, head) = (self.base.text(), self.current.text(), self.head);
        let suggest = |text: &str, replacements: &[Replacement]| {
            let changing = replacements.iter().filter(|it| text[it.range.clone()] != it.text);
            changing
                .map(|it| Thread::suggest(text, &with_word(text, it), chat, head, now))
                .collect::<CoreResult<Vec<_>>>()
        };
        let mut threads = suggest(text, &self.resolved.independent(text))?;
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
        threads.extend(suggest(current, &self.repairs)?);
        Ok(threads)
    }
}

/// A suggestion needs a passage, so an insertion includes the word before it, or else the one after.
fn with_word(text: &str, replacement: &Replacement) -> Replacement {
    let Replacement { range, text: new } = replacement;
    if !text[range.clone()].trim().is_empty() {
        return replacement.clone();
    }
    let is_word = |c: char| !c.is_whitespace() && !crate::strings::is_unspaced(c);
    let (above, below) = (text[..range.start].trim_end(), text[range.end..].trim_start());
    let (start, end) =
        match (above.char_indices().next_back().filter(|last| last.1 != '\u{FEFF}'), below.chars().next()) {
            (Some((last, _)), _) => (above[..last].trim_end_matches(is_word).len(), range.end),
            (None, first) => {
                (range.start, text.len() - below[first.map_or(0, char::len_utf8)..].trim_start_matches(is_word).len())
            }
        };
    Replacement { range: start..end, text: [&text[start..range.start], new, &text[range.end..end]].concat() }
}

fn check_secrets(before: &str, after: &str) -> Result<(), TextError> {
    secret::added(before, after).map_or(Ok(()), |found| Err(TextError::of_secret(after, &found)))
}
