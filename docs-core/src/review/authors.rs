//! Who wrote which words. It is worked out when it is asked for, from where it got to the last time.

use crate::index::AtRevision;
use crate::text::authors::{Authorship, Span};
use crate::text::offsets::Utf16;
use crate::{Author, Authored, CoreResult, DocumentId, LockedStore, Revision, RevisionNumber, block_if_large};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A long history is gone through in slices, so that saves in the folder do not wait for it.
const SLICE: Duration = Duration::from_millis(150);
const REVISIONS_A_SLICE: u32 = 500;

/// The ranges that cover the current text. Nothing means that there is more to work out: unlock, and ask again.
pub async fn authors(store: &mut LockedStore<'_>, id: DocumentId) -> CoreResult<Option<Arc<[Authored]>>> {
    let head = store.document(id)?.head();
    if let Some((_, _, known)) = store.backend().await?.authors.as_ref().filter(|it| (it.0, it.1) == (id, head)) {
        return Ok(Some(known.clone()));
    }
    let Some(spans) = advance_spans(store, id, head).await? else { return Ok(None) };
    let numbers: Vec<_> = spans.iter().map(|span| RevisionNumber(span.revision)).collect();
    let revisions = with_writers(store, id, &numbers).await?;
    let revisions: HashMap<_, _> = revisions.into_iter().map(|it| (it.number, Arc::new(it))).collect();
    let content = store.content(id).await?;
    let offsets = Utf16::new(content.text());
    let mut end = 0;
    let authored = spans.iter().filter_map(|span| {
        let revision = revisions.get(&span.revision)?.clone();
        let start = std::mem::replace(&mut end, offsets.to_utf16(span.end));
        Some(Authored { start, end, revision })
    });
    let authored: Arc<[_]> = authored.collect();
    store.backend().await?.authors = Some((id, head, authored.clone()));
    Ok(Some(authored))
}

/// These revisions, oldest first, each with the writer of its words.
pub async fn with_writers(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    numbers: &[RevisionNumber],
) -> CoreResult<Vec<Revision>> {
    let mut revisions = store.revisions(id, numbers).await?;
    // The person made the revision that accepts a suggestion, but its words are the agent's.
    let mut accepted = store.backend().await?.index.accepted_suggestions(id).await?;
    for revision in &mut revisions {
        if let Some((chat, name)) = accepted.remove(&revision.number) {
            (revision.author, revision.chat) = (Author::Agent, Some(chat).filter(|chat| !chat.is_empty()));
            revision.name = name;
        }
    }
    Ok(revisions)
}

async fn advance_spans(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    head: RevisionNumber,
) -> CoreResult<Option<Vec<Span>>> {
    let began = Instant::now();
    let known = store.backend().await?.index.authorship(id).await?;
    let (reached, mut authorship) =
        known.map_or((RevisionNumber::EMPTY, Authorship::default()), |it| (it.revision, it.items));
    let repeated = store.backend().await?.index.repeated_texts(id, reached).await?;
    let numbers: Vec<_> = (reached.0 + 1..=head.0.min(reached.0 + REVISIONS_A_SLICE)).map(RevisionNumber).collect();
    let mut before = store.content_at(id, reached).await?;
    let mut last = None;
    for revision in store.revisions(id, &numbers).await? {
        let after = store.content_of(&revision).await?;
        let same_as = repeated.get(&revision.number).copied();
        block_if_large(after.text().len(), || {
            authorship.advance(before.text(), after.text(), revision.number, same_as)
        });
        (before, last) = (after, Some(revision));
        if began.elapsed() > SLICE {
            break;
        }
    }
    let spans = authorship.spans();
    let Some(last) = last else { return Ok(Some(spans)) };
    let authorship = AtRevision::new(id, RevisionNumber(last.number), last.blob, authorship);
    store.backend().await?.index.write_authorship(&authorship).await?;
    Ok((authorship.revision == head).then_some(spans))
}
