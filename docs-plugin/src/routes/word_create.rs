//! A Word file as a new document.

use super::documents::warning;
use super::request::Call;
use super::response::{Reply, json};
use crate::service::{ChatFolder, Failure};
use crate::wire::{Converted, Created, Doc};
use docs_core::text::encoding::Encoding;
use docs_core::time::Timestamp;
use docs_core::{DOCUMENTS, FileResult, NewDocument, RunKind, documents, word};
use std::sync::Arc;
use tokio::task::block_in_place;

routes! {
    Post "/folders/:folder/documents/import" WORD create
        "`?name=` The body is a .docx, which becomes a document with its pictures and threads → 201 `Converted`",
}

async fn create(call: &Call<'_>) -> Reply {
    let (folder, name) = (call.folder()?, call.query("name").map(str::trim).filter(|name| !name.is_empty()));
    let name = name.ok_or_else(|| Failure::invalid("Give the file's name as name."))?;
    let is_extension = |it: &str| ["docx", "docm", "dotx", "doc", "md"].contains(&&*it.to_ascii_lowercase());
    let stem = name.rsplit_once('.').filter(|(_, extension)| is_extension(extension)).map_or(name, |(stem, _)| stem);
    let word::Converted { markdown, pictures, threads, mut lost } =
        block_in_place(|| word::convert(word::read::read(&call.request.body)?, stem, Timestamp::now()))?;
    let new = NewDocument::from_upload(format!("{stem}.md"), markdown, Encoding::Utf8)?.with_threads(threads);

    let mut store = folder.lock().await?;
    store.begin_run(RunKind::Import, Some(name));
    let id = documents::create(&mut store, &new).await?;
    let document = store.document(id)?;
    let created = Created { doc: Doc::of(document), warning: warning(new.text()), title: document.title().into() };
    drop(store);
    // They come second, so that a file that is refused leaves nothing behind.
    if !pictures.is_empty() && !matches!(save_pictures(folder, &pictures).await, Ok(true)) {
        lost.push(format!("Pictures could not be saved in {DOCUMENTS}/images."));
    }
    Ok(json(201, &Converted { created, lost }))
}

/// False if `images` is no real folder.
async fn save_pictures(folder: &ChatFolder, pictures: &[(String, Arc<[u8]>)]) -> FileResult<bool> {
    let files = folder.files.in_directory(DOCUMENTS);
    if !files.make_images().await? {
        return Ok(false);
    }
    for (name, bytes) in pictures {
        files.create_picture(name, bytes).await?;
    }
    Ok(true)
}
