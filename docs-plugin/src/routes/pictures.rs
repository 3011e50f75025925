//! Pictures in a chat's folder.

use super::request::Call;
use super::response::{Reply, bytes, json};
use crate::service::{Failure, pictures};
use crate::wire::Picture;
use docs_core::{DOCUMENTS, DocumentError, DocumentId};

routes! {
    Post "/folders/:folder/pictures" PICTURE add
        "`?name=&document=` The body is a PNG, JPEG, GIF or WebP, saved in `images` beside the document → 201 `Picture`",
    Get "/folders/:folder/picture" NONE read "`?path=&document=` A picture in the chat's folder, as the document names it",
}

/// Opened by its address, an SVG is a page of the portal's origin. This keeps its scripts from running.
const NO_SCRIPTS: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// The directory of the document that the query names, or else `documents`.
async fn directory(call: &Call<'_>) -> Result<String, Failure> {
    let Some(id) = call.query("document").filter(|id| !id.is_empty()) else { return Ok(DOCUMENTS.into()) };
    let id = DocumentId::parse(id).ok_or(DocumentError::Deleted)?;
    Ok(call.folder()?.lock().await?.document(id)?.path().directory().to_owned())
}

async fn add(call: &Call<'_>) -> Reply {
    let name = call.query("name").filter(|name| !name.is_empty()).unwrap_or("picture");
    Ok(json(
        201,
        &Picture { path: pictures::add(call.folder()?, &directory(call).await?, name, &call.request.body).await? },
    ))
}

async fn read(call: &Call<'_>) -> Reply {
    let (subtype, picture) =
        pictures::read(call.folder()?, &directory(call).await?, call.query("path").unwrap_or_default()).await?;
    let headers = [
        ("Content-Type", &*format!("image/{subtype}")),
        ("Cache-Control", "private, no-cache"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", NO_SCRIPTS),
    ];
    Ok(bytes(200, &headers, picture))
}
