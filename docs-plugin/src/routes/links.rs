//! A document's links, backlinks and headings.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::{Failure, indexes};
use crate::wire::{Backlink, Excerpt, Heading, Headings, Link, Links, Resolved, ResolvedLinks};
use docs_core::links::{self, Address, Target};
use docs_core::markdown::{Anchors, LinkForm, outline};
use docs_core::text::offsets::Utf16;
use docs_core::{DocumentId, block_if_large, documents};
use serde::Deserialize;

routes! {
    Get "D/links" NONE list "Its links within the folder, and the links to it → `Links`",
    Get "D/headings" NONE headings "Its headings with their slugs → `Headings`",
    Post "/folders/:folder/resolve" TEXT resolve
        "`{from, links: [{address, wiki?}]}` Where at most 10,000 addresses in the document `from` lead → `ResolvedLinks`",
}

const MOST_ADDRESSES: usize = 10_000;

async fn list(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    let (mut guard, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::IfDue).await?;
    let indexes::Links { index, other_files, .. } = &mut *guard;
    let content = documents::open(&mut store, id).await?;
    while !index.advance(&mut store).await? {}
    let (text, offsets) = (content.text(), Utf16::new(content.text()));
    let inner = index.links(id).iter().filter_map(|link| Some((&link.range, Address::of(text, link)?)));
    let (ranges, addresses): (Vec<_>, Vec<_>) = inner.unzip();
    let targets = links::targets(index, other_files, &mut store, id, &addresses).await?;
    let links = ranges.into_iter().zip(targets).filter(|(_, target)| target.path.is_some()).map(|(range, target)| {
        Link { resolved: resolved(target), start: offsets.to_utf16(range.start), end: offsets.to_utf16(range.end) }
    });
    let mut backlinks = Vec::new();
    for links::Backlink { id, content, places } in index.backlinks(&mut store, id).await? {
        let source = store.document(id)?;
        let backlink =
            |excerpt| Backlink { excerpt, id, path: source.path().to_string(), label: source.label().to_owned() };
        backlinks.extend(Excerpt::all(content.text(), places).into_iter().map(backlink));
    }
    ok(&Links { revision: store.document(id)?.revision, links: links.collect(), backlinks })
}

async fn headings(call: &Call<'_>) -> Reply {
    let content = documents::open(&mut call.folder()?.lock().await?, call.id()?).await?;
    let (text, offsets) = (content.text(), Utf16::new(content.text()));
    let headings = block_if_large(text.len(), || Anchors::of_outline(outline(text))).headings.into_iter();
    let headings = headings.map(|(it, slug)| Heading {
        level: it.level,
        text: it.text,
        slug,
        start: offsets.to_utf16(it.section.start),
    });
    ok(&Headings { headings: headings.collect() })
}

#[derive(Deserialize)]
struct Resolve {
    from: DocumentId,
    links: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    address: String,
    #[serde(default)]
    wiki: bool,
}

async fn resolve(call: &Call<'_>) -> Reply {
    let Resolve { from, links } = call.body()?;
    if links.len() > MOST_ADDRESSES {
        return Err(Failure::invalid(format!("At most {MOST_ADDRESSES} links can be resolved at once.")));
    }
    let form = |link: &Written| if link.wiki { LinkForm::Wiki } else { LinkForm::Html };
    let addresses: Vec<_> = links.iter().map(|link| Address::parse(link.address.trim(), form(link))).collect();
    let inner: Vec<_> = addresses.iter().flatten().copied().collect();
    let (mut guard, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::IfDue).await?;
    let indexes::Links { index, other_files, .. } = &mut *guard;
    let mut targets = links::targets(index, other_files, &mut store, from, &inner).await?.into_iter();
    let links = addresses.iter().map(|address| resolved(address.and_then(|_| targets.next()).unwrap_or_default()));
    ok(&ResolvedLinks { links: links.collect() })
}

fn resolved(Target { document, path, heading, is_broken }: Target) -> Resolved {
    Resolved { target: document, broken: is_broken, path: path.map(|path| path.to_string()), heading }
}
