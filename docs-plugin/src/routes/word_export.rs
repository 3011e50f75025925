//! A document as a Word file.

use super::request::{Call, Loose};
use super::response::{Reply, attachment};
use crate::service::{Failure, indexes, pictures};
use base64::prelude::{BASE64_STANDARD, Engine};
use docs_core::links::{self, Address};
use docs_core::markdown::LinkForm;
use docs_core::word::export::{Export, Since, diagram, diagram_key, signed};
use docs_core::word::model::{Document, Picture};
use docs_core::word::{self, shrink};
use docs_core::{DocumentError, DocumentId, RevisionNumber, documents, review, writer_name};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::task::block_in_place;

routes! {
    Get "D/export" NONE export
        "`?format=docx&comments=0&since=&author=` A [Word file](word.md), as an attachment. `author` is the person's name in it",
    Post "D/export" DIAGRAMS export_with_diagrams
        "`{format, comments?, since?, author?, diagrams: [{code, png, width?}]}` The same, with the diagrams that the page drew, in base64",
}

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
/// Past the first, pictures are made smaller. Past the second they are left out, so that the file can come back.
const PICTURE_BYTES: (usize, usize) = (24 << 20, 44 << 20);
const SHRUNK_BYTES: usize = 512 << 10;

struct Wanted {
    comments: bool,
    since: Option<RevisionNumber>,
    author: Option<String>,
    diagrams: HashMap<String, Picture>,
}

fn check_format(format: Option<&str>) -> Result<(), Failure> {
    if format == Some("docx") { Ok(()) } else { Err(Failure::invalid("format has to be docx.")) }
}

fn with_comments(given: Option<&str>) -> Result<bool, Failure> {
    match given {
        None | Some("1" | "true") => Ok(true),
        Some("0" | "false") => Ok(false),
        Some(_) => Err(Failure::invalid("comments has to be 0 or 1.")),
    }
}

async fn export(call: &Call<'_>) -> Reply {
    check_format(call.query("format"))?;
    let (comments, since) =
        (with_comments(call.query("comments"))?, call.query_number("since", 0)?.map(RevisionNumber));
    answer(call, Wanted { comments, since, author: call.query("author").map(Into::into), diagrams: HashMap::new() })
        .await
}

#[derive(Deserialize)]
struct WithDiagrams {
    format: String,
    comments: Loose,
    since: Loose,
    author: Option<String>,
    diagrams: Option<Vec<Diagram>>,
}

#[derive(Deserialize)]
struct Diagram {
    code: String,
    png: String,
    width: Option<f32>,
}

async fn export_with_diagrams(call: &Call<'_>) -> Reply {
    let WithDiagrams { format, comments, since, author, diagrams } = call.body()?;
    check_format(Some(&format))?;
    let (comments, since) =
        (with_comments(comments.written().as_deref())?, since.number("since", 0)?.map(RevisionNumber));
    let diagrams = diagrams.unwrap_or_default().into_iter().map(|Diagram { code, png, width }| {
        let png = decoded(&png).filter(|bytes| bytes.starts_with(b"\x89PNG"));
        let png = png.ok_or_else(|| Failure::invalid("A diagram's png has to be a PNG in base64."))?;
        Ok((diagram_key(&code), diagram(png.into(), width.filter(|it| *it >= 1.0).map(|it| it as u32))))
    });
    answer(call, Wanted { comments, since, author, diagrams: diagrams.collect::<Result<_, Failure>>()? }).await
}

/// Base64, which may be in a `data:` address.
fn decoded(base64: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(base64.rsplit(',').next()?).ok()
}

/// The store is locked only to read from it.
async fn answer(call: &Call<'_>, wanted: Wanted) -> Reply {
    let id = call.id()?;
    let mut store = call.folder()?.lock().await?;
    let content = documents::open(&mut store, id).await?;
    let threads = if wanted.comments { store.threads(id).await?.to_vec() } else { Vec::new() };
    let document = store.document(id)?;
    let (revision, path, title) = (document.head(), document.path(), document.label().to_owned());
    drop(store);

    let person = writer_name(wanted.author.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("Author"));
    let since = match wanted.since {
        Some(since) => Some(changes_since(call, id, since, revision, &person).await?),
        None => None,
    };
    let (text, since, diagrams) = (content.text(), since.as_ref(), &wanted.diagrams);
    let export = Export { id, revision, text, threads: &threads, since, person: &person, diagrams };
    let mut document = block_in_place(|| export.document());
    read_pictures(call, id, path.directory(), &mut document).await?;
    let stem = path.file_name().rsplit_once('.').map_or(path.file_name(), |(stem, _)| stem);
    Ok(attachment(&format!("{stem}.docx"), DOCX, block_in_place(|| word::write(&document, &title))))
}

async fn changes_since(
    call: &Call<'_>,
    id: DocumentId,
    first: RevisionNumber,
    last: RevisionNumber,
    person: &str,
) -> Result<Since, Failure> {
    if first > last {
        return Err(DocumentError::NoRevision(first).into());
    }
    let mut store = call.folder()?.lock().await?;
    let mut since = Since::new(first, store.content_at(id, first).await?.text());
    let numbers: Vec<_> = (first.0 + 1..=last.0).map(RevisionNumber).collect();
    let revisions = review::with_writers(&mut store, id, &numbers).await?;
    drop(store);
    // What one writer saved in a row is one step.
    for step in revisions.chunk_by(|a, b| (a.author, &a.name) == (b.author, &b.name)).filter_map(<[_]>::last) {
        let content = call.folder()?.lock().await?.content_of(step).await?;
        block_in_place(|| since.advance(content.text(), signed(step.author, step.name.as_deref(), person, &step.at)));
    }
    Ok(since)
}

/// Gives each picture in the folder its bytes. Nothing is fetched from another site.
async fn read_pictures(
    call: &Call<'_>,
    id: DocumentId,
    directory: &str,
    document: &mut Document,
) -> Result<(), Failure> {
    let (mut read, mut total) = (HashMap::<String, Option<Arc<[u8]>>>::new(), 0);
    for picture in document.pictures_mut().filter(|picture| picture.bytes.is_none()) {
        if !read.contains_key(&picture.address) {
            let mut bytes =
                if total < PICTURE_BYTES.1 { read_picture(call, id, directory, &picture.address).await? } else { None };
            if let Some(large) =
                bytes.as_ref().filter(|it| it.len() > SHRUNK_BYTES && total + it.len() > PICTURE_BYTES.0)
            {
                bytes = block_in_place(|| shrink(large, SHRUNK_BYTES)).or(bytes);
            }
            let bytes = bytes.filter(|bytes| total + bytes.len() <= PICTURE_BYTES.1);
            total += bytes.as_ref().map_or(0, Vec::len);
            read.insert(picture.address.clone(), bytes.map(Into::into));
        }
        picture.bytes.clone_from(&read[&picture.address]);
    }
    Ok(())
}

async fn read_picture(
    call: &Call<'_>,
    id: DocumentId,
    directory: &str,
    address: &str,
) -> Result<Option<Vec<u8>>, Failure> {
    if address.starts_with("data:") {
        return Ok(decoded(address));
    }
    let path = match address.strip_prefix("[[").and_then(|it| Address::parse(it.strip_suffix("]]")?, LinkForm::Wiki)) {
        Some(embed) => {
            let (mut guard, mut store) = indexes::links(call.service, call.folder()?, indexes::Scan::IfDue).await?;
            let indexes::Links { index, other_files, .. } = &mut *guard;
            let target = links::targets(index, other_files, &mut store, id, &[embed]).await?.pop();
            target.and_then(|target| target.path).map(|path| format!("/{path}"))
        }
        None => Address::parse(address, LinkForm::Html)
            .and(address.split(['?', '#']).next())
            .map(|path| percent_decode_str(path).decode_utf8_lossy().into_owned()),
    };
    let Some(path) = path else { return Ok(None) };
    Ok(pictures::read(call.folder()?, directory, &path).await.ok().map(|(_, bytes)| bytes))
}
