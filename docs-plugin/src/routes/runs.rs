//! Runs: what one writer changed in one go.

use super::request::{Call, Loose};
use super::response::{Reply, ok};
use crate::service::imports::{self, Large};
use crate::service::{Failure, indexes};
use crate::wire::{Run, RunDocument, Runs};
use docs_core::markdown::label;
use docs_core::review::runs::{self, Extent};
use docs_core::{CoreResult, DocumentError, LockedStore, RevisionNumber, RunId, RunKind};
use serde::Deserialize;

routes! {
    Get "/folders/:folder/runs" NONE list "`?before=&limit=` Newest first, after the run `before`; 50 by default, 200 at most → `Runs`",
    Get "/folders/:folder/runs/:run" NONE one "One run → `Run`",
    Post "/folders/:folder/runs/:run/keep" NONE keep "Keeps its changes in every document → `Run`",
    Post "/folders/:folder/runs/:run/undo" FIELDS undo
        "`{rest?}` Takes it back everywhere or nowhere; with `rest`, only what still waits → `Run`",
    Post "D/seen" NONE seen "Takes the mark off a new document → `{seen}`",
}

const PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 200;

async fn list(call: &Call<'_>) -> Reply {
    let before = call.query("before").filter(|id| !id.is_empty());
    let before = before.map(|id| RunId::parse(id).ok_or_else(|| Failure::invalid("before has to be a run's id.")));
    let (before, limit) = (before.transpose()?, call.query_number("limit", 1)?.unwrap_or(PAGE).min(LARGEST_PAGE));
    let folder = call.folder()?;
    let mut store = match before.is_some() || call.service.is_watched(folder) {
        true => folder.lock().await?,
        false => imports::scan(call.service, folder, Large::InBackground).await?.0,
    };
    let mut found = runs::list(&mut store, before, limit as usize + 1).await?;
    let more = found.len() > limit as usize;
    found.truncate(limit as usize);
    ok(&Runs { runs: to_wire(call, store, found).await?, more })
}

async fn one(call: &Call<'_>) -> Reply {
    show(call, call.folder()?.lock().await?).await
}

async fn keep(call: &Call<'_>) -> Reply {
    let mut store = call.folder()?.lock().await?;
    runs::keep(&mut store, run_id(call)?).await?;
    show(call, store).await
}

#[derive(Deserialize)]
struct Undo {
    rest: Loose,
}

async fn undo(call: &Call<'_>) -> Reply {
    let extent = if call.body::<Undo>()?.rest.flag("rest")? { Extent::Unreviewed } else { Extent::Whole };
    let (folder, id) = (call.folder()?, run_id(call)?);
    let kind = runs::get(&mut folder.lock().await?, id).await?.origin.kind;
    let (mut links, mut store) = if matches!(kind, RunKind::Move | RunKind::Undo) {
        let (links, store) = indexes::links(call.service, folder, indexes::Scan::ByCaller).await?;
        (Some(links), store)
    } else {
        (None, folder.lock().await?)
    };
    runs::undo(&mut store, links.as_mut().map(|links| &mut links.index), id, extent).await?;
    show(call, store).await
}

async fn seen(call: &Call<'_>) -> Reply {
    let id = call.id()?;
    runs::mark_seen(&mut call.folder()?.lock().await?, id).await?;
    ok(&serde_json::json!({ "seen": true }))
}

fn run_id(call: &Call) -> Result<RunId, DocumentError> {
    RunId::parse(call.param("run")).ok_or(DocumentError::NoRun)
}

async fn show(call: &Call<'_>, mut store: LockedStore<'_>) -> Reply {
    let run = runs::get(&mut store, run_id(call)?).await?;
    ok(&to_wire(call, store, vec![run]).await?[0])
}

async fn to_wire(call: &Call<'_>, mut store: LockedStore<'_>, found: Vec<docs_core::Run>) -> CoreResult<Vec<Run>> {
    let (waiting, mut runs) = (runs::unreviewed(&mut store, &found).await?, Vec::new());
    for docs_core::Run { origin, author, chat, name, via, at, undone, documents: works } in found {
        let mut documents = Vec::new();
        for docs_core::RunDocument { id, from, to } in works {
            let path = runs::path(&mut store, id).await?;
            let (label, deleted) = match store.document(id).map(|it| it.file().map(|file| file.label.clone())) {
                Ok(Some(label)) => (label, false),
                known => (label(store.content(id).await?.text(), path.file_name()), known.is_err()),
            };
            let (unreviewed, new) = (waiting.get(&(origin.id, id)).map_or(0, |it| *it), from == RevisionNumber::EMPTY);
            let path = path.to_string();
            documents.push(RunDocument { id, path, label, from: from.0, to: to.0, unreviewed, new, deleted });
        }
        let docs_core::RunOrigin { id, kind, prompt, undoes, .. } = origin;
        let chat = chat.filter(|_| name.is_none());
        runs.push(Run { id, kind, author, at, undone, documents, chat, chat_title: None, name, via, prompt, undoes });
    }
    drop(store);
    let titles = call.service.portal.titles(runs.iter().filter_map(|run| run.chat.as_deref())).await;
    runs.iter_mut().for_each(|run| run.chat_title = run.chat.as_ref().and_then(|chat| titles.get(chat)).cloned());
    Ok(runs)
}
