//! Who wrote which words. Worked out when it is asked for, from the last time on.

use super::{Visit, weighty};
use crate::index::Ledger;
use crate::text::authors::{Span, advance};
use crate::text::offsets::Utf16;
use crate::{DocumentId, Result, Revision};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A long history is gone through in turns, so that saves in the folder do not wait for it.
const TURN: Duration = Duration::from_millis(150);
const REVISIONS_A_TURN: u32 = 500;

/// A stretch of the current text, in UTF-16 units, and the revision that wrote it.
#[derive(Debug)]
pub struct Authored {
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// What wrote it.
    pub revision: Arc<Revision>,
}

impl Visit<'_> {
    /// The stretches that tile the current text. Nothing means that there is more to work out: visit again.
    pub async fn authors(&mut self, id: DocumentId) -> Result<Option<Arc<[Authored]>>> {
        let current = self.document(id)?.revision;
        if let Some((_, _, known)) = self.disk().await?.authors.as_ref().filter(|it| (it.0, it.1) == (id, current)) {
            return Ok(Some(known.clone()));
        }
        let Some(spans) = self.advance_authorship(id, current).await? else { return Ok(None) };
        let numbers: Vec<_> = spans.iter().map(|span| span.revision).collect();
        let revisions = self.revisions(id, &numbers).await?;
        let revisions: HashMap<_, _> = revisions.into_iter().map(|it| (it.number, Arc::new(it))).collect();
        let content = self.content(id).await?;
        let offsets = Utf16::new(content.text());
        let mut end = 0;
        let authored = spans.iter().filter_map(|span| {
            let revision = revisions.get(&span.revision)?.clone();
            let start = std::mem::replace(&mut end, offsets.to_utf16(span.end));
            Some(Authored { start, end, revision })
        });
        let authored: Arc<[_]> = authored.collect();
        self.disk().await?.authors = Some((id, current, authored.clone()));
        Ok(Some(authored))
    }

    async fn advance_authorship(&mut self, id: DocumentId, current: u32) -> Result<Option<Vec<Span>>> {
        let began = Instant::now();
        let known = self.disk().await?.index.authorship(id).await?;
        let (reached, mut spans) = known.map_or((0, Vec::new()), |known| (known.revision, known.items));
        let numbers: Vec<_> = (reached + 1..=current.min(reached + REVISIONS_A_TURN)).collect();
        let mut before = self.content_at(id, reached).await?;
        let mut last = None;
        for revision in self.revisions(id, &numbers).await? {
            let after = self.content_of(&revision).await?;
            weighty(after.text().len(), || advance(&mut spans, before.text(), after.text(), revision.number));
            (before, last) = (after, Some(revision));
            if began.elapsed() > TURN {
                break;
            }
        }
        let Some(last) = last else { return Ok(Some(spans)) };
        let ledger = Ledger::new(id, last.number, last.blob, spans);
        self.disk().await?.index.set_authorship(&ledger).await?;
        Ok((last.number == current).then_some(ledger.items))
    }
}
