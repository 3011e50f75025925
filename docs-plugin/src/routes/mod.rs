//! The HTTP routes.
//!
//! To add one, write its handler in the file of its subject, and give it a line in that file's `routes!` table. The
//! manifest, the dispatch and `docs/routes.md` are made from those tables. What it answers is a type in [`crate::wire`].
//! A new file also needs its `mod` and its place in `TABLES`. The page's call goes in `web-client/src/api/routes.ts`.

/// Declares a file's `ROUTES`: the method, the path, the body, the handler, and the route's line in the reference.
macro_rules! routes {
    ($($method:ident $path:literal $body:ident $handler:ident $about:literal,)*) => {
        pub const ROUTES: &[crate::routes::Route] = &[$(crate::routes::Route {
            name: concat!(module_path!(), "::", stringify!($handler)),
            method: docs_host_api::Method::$method,
            path: $path,
            body: crate::routes::$body,
            handler: |call| Box::pin($handler(call)),
            about: $about,
        }),*];
    };
}

mod agents;
mod documents;
mod find;
mod history;
mod include;
mod links;
mod lists;
mod locate;
mod moves;
mod notes;
mod pictures;
mod request;
mod response;
mod review;
mod runs;
mod search;
mod threads;
mod trash;
mod word_create;
mod word_export;
mod word_import;

use crate::service::{Failure, Service};
use crate::wire::Reason;
use docs_host_api::{Body, Method, Request, Response};
use futures_util::future::BoxFuture;
use request::Call;
use response::{Reply, json};
use std::sync::Arc;

/// A host tries the routes in this order, so the most used come first.
const TABLES: &[&[Route]] = &[
    lists::ROUTES,
    documents::ROUTES,
    history::ROUTES,
    search::ROUTES,
    find::ROUTES,
    links::ROUTES,
    moves::ROUTES,
    pictures::ROUTES,
    review::ROUTES,
    runs::ROUTES,
    notes::ROUTES,
    threads::ROUTES,
    include::ROUTES,
    trash::ROUTES,
    word_create::ROUTES,
    word_export::ROUTES,
    locate::ROUTES,
    agents::ROUTES,
    word_import::ROUTES,
];

const NONE: Body = Body::None;
const FIELDS: Body = Body::Json { limit: 64 * 1024 };
/// A text of 1 MB can be six times that as JSON.
const TEXT: Body = Body::Json { limit: 8 * 1024 * 1024 };
/// More than a picture may be, so that one a little over is told why.
const PICTURE: Body = Body::Bytes { limit: 8 * 1024 * 1024 };
/// The pictures of a document's diagrams, in base64.
const DIAGRAMS: Body = Body::Json { limit: 32 * 1024 * 1024 };
/// More than a Word file may be, so that one a little over is told why.
const WORD: Body = Body::Bytes { limit: 64 * 1024 * 1024 };

struct Route {
    name: &'static str,
    method: Method,
    /// At its start, `D` stands for a document's path, and `T` for a thread's.
    path: &'static str,
    body: Body,
    handler: for<'a> fn(&'a Call<'a>) -> BoxFuture<'a, Reply>,
    about: &'static str,
}

fn all() -> impl Iterator<Item = &'static Route> {
    TABLES.iter().copied().flatten()
}

pub fn definitions() -> Vec<docs_host_api::Route> {
    let define = |route: &Route| {
        const DOCUMENT: &str = "/folders/:folder/documents/:id";
        let path = match route.path.split_at(1) {
            ("D", rest) => format!("{DOCUMENT}{rest}"),
            ("T", rest) => format!("{DOCUMENT}/threads/:thread{rest}"),
            _ => route.path.to_owned(),
        };
        docs_host_api::Route { name: route.name.into(), method: route.method, path, body: route.body }
    };
    all().map(define).collect()
}

/// The routes as the rows of a Markdown table.
pub fn reference() -> String {
    let name = |method| format!("{method:?}").to_uppercase();
    all().map(|Route { method, path, about, .. }| format!("| `{} {path}` | {about} |\n", name(method))).collect()
}

pub async fn respond(service: &Arc<Service>, request: Request) -> Response {
    let refusal = match Call::new(service, request).await {
        Err(failure) => service.refusal(None, failure),
        Ok(call) => match (dispatch(&call).await, call.folder().ok()) {
            (_, Some(folder)) if folder.files.is_abandoned() => service.refusal(None, Failure::no_folder()),
            (Ok(response), _) => return response,
            (Err(failure), folder) => service.refusal(folder, failure),
        },
    };
    json(refusal.status, &refusal.body)
}

async fn dispatch(call: &Call<'_>) -> Reply {
    let route = all().find(|route| route.name == call.request.name);
    (route.ok_or_else(|| Failure::new(404, Reason::Invalid, "There is no such route."))?.handler)(call).await
}
