//! Pictures in a chat's folder.

use super::request::Call;
use super::response::{Reply, bytes, json};
use crate::service::pictures;
use crate::wire::Picture;

routes! {
    Post "/folders/:folder/pictures" PICTURE add
        "`?name=` The body is a PNG, JPEG, GIF or WebP, saved in `documents/images` → 201 `Picture`",
    Get "/folders/:folder/picture" NONE read "`?path=` A picture in the chat's folder, as a document names it",
}

/// Opened by its address, an SVG is a page of the portal's origin. This keeps its scripts from running.
const NO_SCRIPTS: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

async fn add(call: &Call<'_>) -> Reply {
    let name = call.query("name").filter(|name| !name.is_empty()).unwrap_or("picture");
    Ok(json(201, &Picture { path: pictures::add(call.folder()?, name, &call.request.body).await? }))
}

async fn read(call: &Call<'_>) -> Reply {
    let (subtype, picture) = pictures::read(call.folder()?, call.query("path").unwrap_or_default()).await?;
    let headers = [
        ("Content-Type", &*format!("image/{subtype}")),
        ("Cache-Control", "private, no-cache"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", NO_SCRIPTS),
    ];
    Ok(bytes(200, &headers, picture))
}
