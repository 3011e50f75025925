//! Moves and renamed headings, with the repair of their links.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::{Failure, indexes};
use crate::wire::{Doc, Moved, MovedDirectory, Reason, Repairs};
use docs_core::links::{self, MoveOptions, MoveRefusal, Unlinkable};
use docs_core::{DocumentPath, RunKind};
use serde::Deserialize;

routes! {
    Post "D/move" FIELDS move_document "`{path, links?, dry?}` Moves it and repairs the links. Never replaces → `Moved`",
    Post "/folders/:folder/move" FIELDS move_directory
        "`{from, to, links?, dry?}` The same for a directory's documents and pictures → `MovedDirectory`",
    Post "D/relink" FIELDS relink "`{from, to, dry?}` Repairs the links to a heading whose words were `from` → `Repairs`",
}

#[derive(Deserialize)]
struct Move {
    path: String,
    links: Option<bool>,
    dry: Option<bool>,
}

#[derive(Deserialize)]
struct FromTo {
    from: String,
    to: String,
    links: Option<bool>,
    dry: Option<bool>,
}

fn options(links: Option<bool>, dry: Option<bool>) -> MoveOptions {
    MoveOptions { repairs_links: links != Some(false), is_dry_run: dry == Some(true) }
}

async fn move_document(call: &Call<'_>) -> Reply {
    let (id, Move { path, links, dry }) = (call.id()?, call.body()?);
    let to = DocumentPath::of_document(&path)?;
    let (mut known, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::ByCaller).await?;
    let from = store.document(id)?.path();
    store.begin_run(RunKind::Move, Some(&format!("{from} → {to}")));
    let done =
        links::move_document(&mut known.index, &mut store, id, &to, options(links, dry)).await?.map_err(refusal)?;
    indexes::catch_up(call.service, call.folder()?);
    ok(&Moved { doc: Doc::of(store.document(id)?), repairs: repairs(done) })
}

async fn move_directory(call: &Call<'_>) -> Reply {
    let FromTo { from, to, links, dry } = call.body()?;
    let (from, to) = (DocumentPath::new(&from)?, DocumentPath::new(&to)?);
    let (mut known, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::ByCaller).await?;
    store.begin_run(RunKind::Move, Some(&format!("{from}/ → {to}/")));
    let done =
        links::move_directory(&mut known.index, &mut store, &from, &to, options(links, dry)).await?.map_err(refusal)?;
    indexes::catch_up(call.service, call.folder()?);
    ok(&MovedDirectory { moved: done.moved, repairs: repairs(done) })
}

async fn relink(call: &Call<'_>) -> Reply {
    let (id, FromTo { from, to, dry, .. }) = (call.id()?, call.body()?);
    let (mut known, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::ByCaller).await?;
    store.begin_run(RunKind::Move, Some(&format!("{from} → {to}")));
    let done = links::relink(&mut known.index, &mut store, id, [&from, &to], dry == Some(true)).await?;
    ok(&repairs(done.ok_or_else(|| Failure::invalid("The saved document has no heading with the words of `to`."))?))
}

fn repairs(done: links::Repairs) -> Repairs {
    let [unrepaired, not_included] =
        [done.read_only, done.not_included].map(|paths| paths.iter().map(DocumentPath::to_string).collect());
    Repairs { repaired: done.links, repaired_documents: done.documents, unrepaired, not_included }
}

fn refusal(refusal: MoveRefusal) -> Failure {
    match refusal {
        MoveRefusal::Unlinkable(Unlinkable(path)) => Failure::new(
            400,
            Reason::Unlinkable,
            format!("No wiki link can lead to {path}. Choose a name without #, |, [, ], ` and quotation marks."),
        ),
        MoveRefusal::IntoItself => Failure::new(400, Reason::IntoItself, "A directory cannot be moved into itself."),
        MoveRefusal::NothingToMove => {
            Failure::new(404, Reason::NothingToMove, "That directory has no documents or pictures.")
        }
    }
}
