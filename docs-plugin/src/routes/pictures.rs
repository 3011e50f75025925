//! Pictures in a chat's folder: drawing one that a document names, and saving one that was pasted.

use super::call::Call;
use super::reply::{Reply, bytes, json};
use crate::chat_files::ChatFiles;
use crate::refusal::Failure;
use crate::wire::{Picture, Reason};
use docs_core::text::name::stem_from_title;
use docs_core::{FileError, Files, Shape, limits};
use docs_host_api::{HostCall, Served};

const IMAGES: &str = "images";
const NUMBERED_NAMES: u32 = 10_000;
/// Opened by its address, an SVG is a page of the portal's origin. This keeps its scripts from running.
const INERT: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A bitmap's type, judged by its bytes. The subtype also serves as the file's ending.
fn bitmap_kind(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}

fn too_large() -> Failure {
    Failure::said(413, Reason::PictureTooLarge, "A picture can be at most 1 MB.")
}

pub async fn read(call: &Call) -> Reply {
    let (files, path) = (call.files()?, call.query("path").unwrap_or_default());
    let rel = path.strip_prefix('/').map_or_else(|| format!("documents/{path}"), str::to_owned);
    let missing = || Failure::said(404, Reason::NoPicture, "There is no such picture in this folder.");
    let read = HostCall::ReadBytes { base: files.folder.path.clone(), rel, plain: false, unless_change: None };
    let found = match files.call(read).await {
        Ok(Served::File { bytes, .. }) => bytes,
        Err(FileError::TooLarge) => return Err(too_large()),
        _ => return Err(missing()),
    };
    let is_svg = path.to_ascii_lowercase().ends_with(".svg") && found.windows(4).any(|bytes| bytes == b"<svg");
    let kind = format!("image/{}", bitmap_kind(&found).or(is_svg.then_some("svg+xml")).ok_or_else(missing)?);
    let headers = [
        ("Content-Type", &*kind),
        ("Cache-Control", "private, no-cache"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", INERT),
    ];
    Ok(bytes(200, &headers, found))
}

async fn make_images(files: &ChatFiles) -> Result<(), Failure> {
    match files.stat(&format!("{}/{IMAGES}", files.documents())).await? {
        Some(found) if found.shape != Shape::Folder => {
            let sentence = "documents/images is a link or a file. It has to be a real folder.";
            return Err(Failure::said(409, Reason::Invalid, sentence));
        }
        Some(_) => {}
        None => {
            match files.call_in_documents(HostCall::MakeFolder { base: files.documents(), name: IMAGES.into() }).await {
                Ok(_) | Err(FileError::Exists) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
    files.call_in_documents(HostCall::Folder { base: files.documents(), rel: IMAGES.into(), direct: true }).await?;
    Ok(())
}

pub async fn add(call: &Call) -> Reply {
    let (files, picture) = (call.files()?, &call.request.body);
    let kind = bitmap_kind(picture).ok_or_else(|| Failure::invalid("A picture has to be a PNG, JPEG, GIF or WebP."))?;
    if picture.len() > limits::DOCUMENT_BYTES {
        return Err(too_large());
    }
    let given = call.query("name").filter(|name| !name.is_empty()).unwrap_or("picture");
    let stem = stem_from_title(given.rsplit_once('.').map_or(given, |(stem, _)| stem));
    files.check_chat_folder().await?;
    files.enter().await?.make_folder().await?;
    make_images(files).await?;
    let base = format!("{}/{IMAGES}", files.documents());
    for number in 1..NUMBERED_NAMES {
        let name = if number == 1 { format!("{stem}.{kind}") } else { format!("{stem}-{number}.{kind}") };
        if files.stat(&format!("{base}/{name}")).await?.is_some() {
            continue;
        }
        match files.call(HostCall::Create { base: base.clone(), name: name.clone(), bytes: picture.clone() }).await {
            Err(FileError::Exists | FileError::Conflict) => {}
            created => return Ok(created.map(|_| json(201, &Picture { path: format!("{IMAGES}/{name}") }))?),
        }
    }
    Err(Failure::invalid("There are too many pictures of that name."))
}
