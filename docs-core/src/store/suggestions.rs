//! The person's side of suggestions: asking for nothing else, and accepting one.

use super::{Visit, retrying};
use crate::placement::shift;
use crate::text::edit;
use crate::{DocumentId, Event, Result, Thread, ThreadId, Verdict, Writer};

impl Visit<'_> {
    /// Sets whether the agent may only suggest.
    pub async fn set_suggestions_only(&mut self, id: DocumentId, on: bool) -> Result<()> {
        self.look_at(id).await?;
        self.disk().await?.index.set_suggestions_only(id, on).await?;
        self.document_mut(id)?.suggestions_only = on;
        self.tell(id, Event::Settings);
        Ok(())
    }

    /// Puts a suggestion into the text, as a revision by the person, and resolves its thread.
    pub async fn accept(&mut self, id: DocumentId, thread: ThreadId) -> Result<Thread> {
        let at = retrying!(async {
            let current = self.open(id).await?;
            let replacement = self.thread(id, thread).await?.replacement(current.text())?;
            let text = edit::apply(current.text(), std::slice::from_ref(&replacement));
            let saved = self.write_text(id, text, Writer::User).await?;
            if saved.merged.is_some() {
                return Ok(None);
            }
            let (after, revision) = (self.content(id).await?, self.document(id)?.revision);
            let placements = self.stored_threads(id).await?.iter_mut().map(|thread| &mut thread.placement);
            shift(placements, (current.text(), after.text()), &replacement, revision);
            self.disk().await?.moved.insert(id);
            Ok(Some(replacement.range.start..replacement.range.start + replacement.text.len()))
        })?;
        let placement = match at {
            Some(at) => self.place_range(id, at).await.ok(),
            None => None,
        };
        self.change_thread(id, thread, |thread| {
            thread.placement = placement.unwrap_or_else(|| thread.placement.clone());
            thread.decide(Verdict::Accepted)
        })
        .await
    }
}
