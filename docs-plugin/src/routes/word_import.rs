//! A Word file that comes back to its document, and what the person does with all of one colleague's suggestions.

use super::request::Call;
use super::response::{Reply, ok};
use crate::service::Failure;
use docs_core::word::model::Document;
use docs_core::word::returned::{Baseline, Returned, Search, Today};
use docs_core::{CoreError, DocumentError, Transaction, WordError, comments, documents, word};
use serde::Deserialize;
use tokio::task::block_in_place;

routes! {
    Post "D/import" WORD import "`?dry=1` The body is a .docx, whose changes and comments become threads. `dry` only counts → `Imported`",
    Post "/folders/:folder/documents/origin" WORD origin
        "The body is a .docx. The document of this folder that it was exported from, or null → `{path}`",
    Post "D/suggestions/accept" FIELDS accept_all "`{name}` Accepts all open suggestions of that person, as one revision → `Settled`",
    Post "D/suggestions/reject" FIELDS reject_all "`{name}` Turns them all down → `Settled`",
}

/// The folder is locked only to read texts and to store the threads. Reading and comparing happen in between.
async fn import(call: &Call<'_>) -> Reply {
    let (id, folder) = (call.id()?, call.folder()?);
    let is_dry = match call.query("dry") {
        None | Some("0" | "false") => false,
        Some("1" | "true") => true,
        Some(_) => return Err(Failure::invalid("dry has to be 0 or 1.")),
    };
    let file = block_in_place(|| word::read::read(&call.request.body))?;
    let baseline = baseline(call, &file).await?;
    let returned = block_in_place(|| Returned::of(&file, baseline))?;

    let mut store = folder.lock_document(id).await?;
    let (content, revision, now) = (store.content(id).await?, store.document(id)?.head(), store.now());
    let today = Today { id, text: content.text(), revision, threads: store.threads(id).await?, now };
    let news = block_in_place(|| returned.news(today))?;
    if !is_dry {
        let mut transaction = Transaction::default();
        news.threads.into_iter().for_each(|thread| transaction.put_thread(id, thread));
        transaction.commit(&mut store).await?;
    }
    ok(&news.counts)
}

async fn origin(call: &Call<'_>) -> Reply {
    let mut path = None;
    if let Some(origin) = block_in_place(|| word::read::origin(&call.request.body))? {
        let mut store = call.folder()?.lock().await?;
        if documents::open(&mut store, origin.document).await.is_ok() {
            path = Some(store.document(origin.document)?.path().to_string());
        }
    }
    ok(&serde_json::json!({ "path": path }))
}

/// The text that the file was exported from: by its record, or else the revision that it is most like.
async fn baseline(call: &Call<'_>, file: &Document) -> Result<Baseline, Failure> {
    let (id, folder) = (call.id()?, call.folder()?);
    let mut store = folder.lock_document(id).await?;
    match &file.origin {
        Some(origin) if origin.document == id => match store.content_at(id, origin.revision).await {
            Err(CoreError::Document(DocumentError::NoRevision(_))) => {}
            content => return Ok(Baseline::recorded(content?.text(), origin, store.threads(id).await?)),
        },
        // A document that is not here may be this one under its former id, as in a copy of the folder.
        Some(origin) if store.document(origin.document).is_ok() => return Err(WordError::OtherDocument.into()),
        _ => {}
    }
    let (head, size) = (store.document(id)?.head(), store.content(id).await?.text().len());
    drop(store);
    let mut search = block_in_place(|| Search::new(file, head, size));
    while let wanted @ [_, ..] = search.wanted().as_slice() {
        let (mut store, mut texts) = (folder.lock_document(id).await?, Vec::new());
        for &revision in wanted {
            texts.push((revision, store.content_at(id, revision).await?));
        }
        drop(store);
        block_in_place(|| search.consider(texts.iter().map(|(revision, content)| (*revision, content.text()))));
    }
    let revision = search.found()?;
    Ok(Baseline::plain(folder.lock_document(id).await?.content_at(id, revision).await?.text()))
}

#[derive(Deserialize)]
struct Person {
    name: String,
}

async fn accept_all(call: &Call<'_>) -> Reply {
    let (id, Person { name }) = (call.id()?, call.body()?);
    ok(&comments::accept_all(&mut call.folder()?.lock_document(id).await?, id, &name).await?)
}

async fn reject_all(call: &Call<'_>) -> Reply {
    let (id, Person { name }) = (call.id()?, call.body()?);
    ok(&comments::reject_all(&mut call.folder()?.lock_document(id).await?, id, &name).await?)
}
