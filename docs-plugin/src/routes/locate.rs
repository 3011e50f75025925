//! Where a quote stands, so that the page needs no lookup of its own.

use super::request::{Call, Loose};
use super::response::{Reply, ok};
use crate::wire::{Located, Place};
use docs_core::markdown::paragraph_around;
use docs_core::text::edit::{self, Target};
use docs_core::text::offsets::Utf16;
use docs_core::text::passage::{self, Passage};
use docs_core::{ThreadId, block_if_large};
use serde::Deserialize;

routes! {
    Post "D/locate" TEXT locate
        "`{revision, quote?, through?, section?, all?, thread?, widen?}` Where `doc_edit` finds a target; with `prefix` or `suffix`, a passage → `Located`",
}

const MOST_RANGES: usize = 1000;

#[derive(Deserialize)]
struct Locate {
    revision: Loose,
    quote: Option<String>,
    through: Option<String>,
    section: Option<String>,
    all: Option<bool>,
    thread: Option<String>,
    widen: Option<bool>,
    prefix: Option<String>,
    suffix: Option<String>,
}

async fn locate(call: &Call<'_>) -> Reply {
    let (id, Locate { revision, quote, through, section, all, thread, widen, prefix, suffix }) =
        (call.id()?, call.body()?);
    let [quote, through, section] = [quote, through, section].map(Option::unwrap_or_default);
    let revision = revision.revision("revision")?;
    let mut store = call.folder()?.lock_document(id).await?;
    let (content, current) = (store.content_at(id, revision).await?, store.content(id).await?);
    let (text, current) = (content.text(), current.text());
    let within = match thread.as_deref().map(ThreadId::parse) {
        None => None,
        Some(thread) => {
            let thread = store.threads(id).await?.iter().find(|it| Some(it.id) == thread);
            Some(thread.and_then(|thread| thread.placement.range(current, &Utf16::new(current))))
        }
    };
    drop(store);
    let ranges = block_if_large(text.len(), || {
        let map = |before: &str, mut passage: Passage| {
            passage::map(before, text, std::slice::from_mut(&mut passage));
            passage.at
        };
        if prefix.is_some() || suffix.is_some() {
            let (prefix, suffix) = (prefix.unwrap_or_default(), suffix.unwrap_or_default());
            return Vec::from_iter(map("", Passage { quote, prefix, suffix, at: None, home: None }));
        }
        let within = within.map_or(Some(0..text.len()), |at| map(current, Passage::at(current, at?)));
        let within = within.map(|at| if widen == Some(true) { paragraph_around(text, at) } else { at });
        let target =
            Target::of(&quote, &through, section.trim(), all == Some(true)).ok().filter(|it| *it != Target::Document);
        let found = within.zip(target).and_then(|(within, target)| edit::locate(text, within, &target).ok());
        found.into_iter().flatten().take(MOST_RANGES).collect()
    });
    let offsets = Utf16::new(text);
    let place = |at: std::ops::Range<usize>| Place { start: offsets.to_utf16(at.start), end: offsets.to_utf16(at.end) };
    ok(&Located { ranges: ranges.into_iter().map(place).collect() })
}
