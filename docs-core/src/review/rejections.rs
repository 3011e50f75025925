//! The record of what the person has reverted or rejected, so that the agent does not offer it again.

use crate::text::changes::{Change, Kind};
use crate::text::diff;
use crate::text::offsets::cut;
use crate::{
    CoreResult, DocumentId, LockedStore, Rejection, RejectionKind, RevisionNumber, Thread, Transaction, Verdict,
    block_if_large,
};

/// How much of each side's words is kept, in UTF-16 units.
const WORDS_UNITS: usize = 1000;
/// One decision records so many changes in a document at most.
const AT_ONCE: usize = 100;
/// So many words are the same ones wherever they come back. Fewer are only in place of the same words.
const DISTINCT_WORDS: usize = 3;

/// What a chat has not been told.
#[derive(Debug, Default)]
pub struct Untold {
    /// Those that still stand, newest first.
    pub rejections: Vec<Rejection>,
    /// For [`mark_told`].
    pub through: Option<i64>,
}

fn rejection(
    (doc, revision): (DocumentId, RevisionNumber),
    chat: &str,
    (kind, source): (RejectionKind, String),
    [before, text]: [&str; 2],
) -> Rejection {
    let [before, text] = [before, text].map(|words| cut(words.trim(), WORDS_UNITS).to_owned());
    Rejection { doc, revision, chat: chat.to_owned(), kind, source, before, text }
}

/// Records that waiting changes of the current text are reverted.
pub(crate) async fn record_changes(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    changes: &[&Change],
) -> CoreResult<()> {
    let changes: Vec<_> = changes.iter().filter(|change| change.kind != Some(Kind::Format)).take(AT_ONCE).collect();
    if changes.is_empty() {
        return Ok(());
    }
    let numbers: Vec<_> = changes.iter().map(|change| RevisionNumber(change.revision)).collect();
    let (revisions, content) = (store.revisions(id, &numbers).await?, store.content(id).await?);
    let at = (id, store.document(id)?.head());
    transaction.rows.rejections.extend(changes.into_iter().rev().filter_map(|change| {
        let chat = revisions.iter().find(|it| it.number == change.revision)?.chat.as_deref()?;
        let words = [&change.before, content.text().get(change.at.clone())?];
        Some(rejection(at, chat, (RejectionKind::Change, change.id.clone()), words))
    }));
    Ok(())
}

/// Records that revisions of this chat's are undone, which leaves `text`.
pub(crate) async fn record_undo(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    chat: &str,
    text: &str,
) -> CoreResult<()> {
    let (head, current) = (store.document(id)?.head(), store.content(id).await?);
    let hunks = block_if_large(text.len(), || diff::words(text, current.text()));
    let words = hunks.into_iter().map(|hunk| [&text[hunk.before], &current.text()[hunk.after]]);
    let words: Vec<_> = words.filter(|[before, after]| before.trim() != after.trim()).take(AT_ONCE).collect();
    transaction.rows.rejections.extend(
        words
            .into_iter()
            .rev()
            .enumerate()
            .map(|(at, words)| rejection((id, head), chat, (RejectionKind::Change, format!("{head}.{at}")), words)),
    );
    Ok(())
}

/// Records it if storing this thread rejects an agent's suggestion.
pub(crate) async fn record_suggestion(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    thread: &Thread,
) -> CoreResult<()> {
    if let Some(suggestion) = thread.suggestion.as_ref().filter(|it| it.state == Verdict::Rejected)
        && let Some(chat) = &suggestion.chat
        && !is_rejected(store, id, &thread.id.to_string()).await?
    {
        let (at, source) = ((id, store.document(id)?.head()), (RejectionKind::Suggestion, thread.id.to_string()));
        transaction.rows.rejections.push(rejection(at, chat, source, [&suggestion.original, &suggestion.replacement]));
    }
    Ok(())
}

async fn is_rejected(store: &mut LockedStore<'_>, id: DocumentId, thread: &str) -> CoreResult<bool> {
    let thread = store.threads(id).await?.iter().find(|it| it.id.to_string() == thread);
    Ok(thread.and_then(|it| it.suggestion.as_ref()).is_some_and(|it| it.state == Verdict::Rejected))
}

/// What the person has turned down of this chat's since [`mark_told`], without what they have taken back since.
pub async fn untold(store: &mut LockedStore<'_>, chat: &str) -> CoreResult<Untold> {
    if store.state.catalog.root.is_none() {
        return Ok(Untold::default());
    }
    let rows = store.backend().await?.index.untold_rejections(chat).await?;
    let mut untold = Untold { through: rows.first().map(|row| row.0), rejections: Vec::new() };
    for decision in rows.chunk_by(|(_, a), (_, b)| (a.doc, a.revision, a.kind) == (b.doc, b.revision, b.kind)) {
        let Rejection { doc, revision, kind, .. } = decision[0].1;
        let Ok(blob) = store.document(doc).map(|document| document.blob) else { continue };
        if kind == RejectionKind::Change && store.revision(doc, revision).await.is_ok_and(|it| it.blob == blob) {
            continue;
        }
        let waiting = store.changes(doc).await?;
        for (_, rejection) in decision {
            let stands = match kind {
                RejectionKind::Change => waiting.iter().all(|change| change.id != rejection.source),
                RejectionKind::Suggestion => is_rejected(store, doc, &rejection.source).await?,
            };
            untold.rejections.extend(stands.then(|| rejection.clone()));
        }
    }
    Ok(untold)
}

/// The chat knows all that [`untold`] gave with this `through`.
pub async fn mark_told(store: &mut LockedStore<'_>, chat: &str, through: i64) -> CoreResult<()> {
    Ok(store.backend().await?.index.mark_told(chat, through).await?)
}

/// The words that the person has turned down in this document and that the edit from `before` to `after` brings back.
/// For a removal that it repeats, they are the words removed.
pub async fn brought_back(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    before: &str,
    after: &str,
) -> CoreResult<Vec<String>> {
    let rejections = store.backend().await?.index.rejections(id).await?;
    if rejections.is_empty() {
        return Ok(Vec::new());
    }
    Ok(block_if_large(after.len() * rejections.len(), || {
        let side = |text, at| cut(str::trim(str::get(text, at).unwrap_or_default()), WORDS_UNITS);
        let edits: Vec<_> =
            diff::words(before, after).into_iter().map(|it| (side(before, it.before), side(after, it.after))).collect();
        let is_back = |Rejection { before: replaced, text, .. }: &&Rejection| {
            let is_distinct = text.split_whitespace().nth(DISTINCT_WORDS - 1).is_some();
            edits.contains(&(replaced, text))
                || (is_distinct && after.matches(text).count() > before.matches(text).count())
        };
        let mut words = Vec::new();
        for Rejection { before, text, .. } in rejections.iter().filter(is_back) {
            let said = if text.is_empty() { before } else { text };
            if !said.is_empty() && !words.contains(said) {
                words.push(said.clone());
            }
        }
        words
    }))
}
