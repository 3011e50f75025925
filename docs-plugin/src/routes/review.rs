//! Changes to review, and who wrote what.

use super::call::Call;
use super::documents::answer;
use super::history::stretch;
use super::reply::{Reply, ok};
use crate::chats::titles;
use crate::refusal::Failure;
use crate::wire::{Authors, Change, Changes, MergePart, Merged, Span};
use docs_core::text::merge::{Merge, merge};
use docs_core::text::offsets::Utf16;
use docs_core::{Author, Saved, Which, limits, weighty};

pub async fn changes(call: &Call) -> Reply {
    let id = call.id()?;
    let mut visit = call.look_at(id).await?;
    let (revision, content, waiting) =
        (visit.document(id)?.revision, visit.content(id).await?, visit.changes(id).await?);
    let revisions = visit.revisions(id, &waiting.iter().map(|change| change.revision).collect::<Vec<_>>()).await?;
    drop(visit);
    let titles = titles(&call.app.host, revisions.iter().filter_map(|it| it.chat.as_deref()).collect()).await;
    let offsets = Utf16::new(content.text());
    let changes = waiting.iter().map(|change| {
        let made = revisions.binary_search_by_key(&change.revision, |it| it.number).ok().map(|at| &revisions[at]);
        let chat = made.and_then(|made| made.chat.as_deref());
        Change {
            stretch: stretch(content.text(), &offsets, change.at.clone()),
            id: &change.id,
            author: made.map_or(Author::External, |made| made.author),
            revision: change.revision,
            before: &change.before,
            chat,
            chat_title: chat.and_then(|chat| titles.get(chat)).map(String::as_str),
        }
    });
    ok(&Changes { revision, changes: changes.collect() })
}

pub async fn keep(call: &Call) -> Reply {
    let (id, which) = (call.id()?, which(call)?);
    let mut visit = call.enter().await?;
    visit.keep(id, which).await?;
    ok(&answer(&visit, id, &Saved::default())?)
}

pub async fn revert(call: &Call) -> Reply {
    let (id, which) = (call.id()?, which(call)?);
    let mut visit = call.enter().await?;
    let saved = visit.revert(id, which).await?;
    ok(&answer(&visit, id, &saved)?)
}

fn which(call: &Call) -> Result<Which<'_>, Failure> {
    Ok(match call.param("change") {
        "all" => Which::Through(call.query_number("through", 1)?.unwrap_or(u32::MAX)),
        id => Which::One(id),
    })
}

pub async fn authors(call: &Call) -> Reply {
    let id = call.id()?;
    let (revision, authored) = loop {
        let mut visit = call.look_at(id).await?;
        if let Some(authored) = visit.authors(id).await? {
            break (visit.document(id)?.revision, authored);
        }
    };
    let titles = titles(&call.app.host, authored.iter().filter_map(|it| it.revision.chat.as_deref()).collect()).await;
    let spans = authored.iter().map(|it| {
        let (made, chat) = (&it.revision, it.revision.chat.as_deref());
        let chat_title = chat.and_then(|chat| titles.get(chat)).map(String::as_str);
        Span {
            start: it.start,
            end: it.end,
            author: made.author,
            revision: made.number,
            at: &made.at,
            chat,
            chat_title,
        }
    });
    ok(&Authors { revision, spans: spans.collect() })
}

pub async fn merge_texts(call: &Call) -> Reply {
    let mut fields = call.fields()?;
    let [base, mine, theirs] = [fields.text("base")?, fields.text("mine")?, fields.text("theirs")?];
    [&base, &mine, &theirs].into_iter().try_for_each(|text| limits::check_text(text))?;
    let parts = match weighty(base.len() + mine.len(), || merge(&base, &mine, &theirs)) {
        Merge::Clean(text) => vec![MergePart::Settled { text }],
        Merge::Conflict(parts) => parts.into_iter().map(Into::into).collect(),
    };
    ok(&Merged { parts })
}
