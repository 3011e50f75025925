//! The person's side of suggestions: asking for nothing else, and accepting one.

use super::{Visit, retrying};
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
            let at = replacement.range.start..replacement.range.start + replacement.text.len();
            let saved = self.write_text(id, edit::apply(current.text(), &[replacement]), Writer::User).await?;
            Ok(Some(at).filter(|_| saved.merged.is_none()))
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
