//! The routes: one table for the manifest, the dispatch and the reference.

mod call;
mod documents;
mod history;
mod lists;
mod pictures;
mod reply;
mod review;
mod search;
mod threads;

use crate::app::App;
use crate::folders::no_folder;
use crate::refusal::Failure;
use crate::wire::Reason;
use call::Call;
use docs_host_api::{Body, Method, Request, Response, Route};
use reply::{Reply, json};
use std::sync::Arc;

const NONE: Body = Body::None;
const FIELDS: Body = Body::Json { limit: 64 * 1024 };
/// A text of 1 MB can be six times that as JSON.
const TEXT: Body = Body::Json { limit: 8 * 1024 * 1024 };
/// More than a picture may be, so that one a little over is told why.
const PICTURE: Body = Body::Bytes { limit: 8 * 1024 * 1024 };

macro_rules! routes {
    ($($method:ident $path:literal $body:ident $module:ident::$handler:ident $about:literal,)*) => {
        /// The name, the method, the path (`D` for a document, `T` for a thread), the body and what it does.
        const ROUTES: &[(&str, Method, &str, Body, &str)] =
            &[$((stringify!($module::$handler), Method::$method, $path, $body, $about)),*];

        async fn dispatch(call: &Call) -> Reply {
            match call.request.name.as_str() {
                $(stringify!($module::$handler) => Box::pin($module::$handler(call)).await,)*
                _ => Err(Failure::said(404, Reason::Invalid, "There is no such route.")),
            }
        }
    };
}

routes! {
    Get "/folders" NONE lists::folders "Every folder with its documents → `Folders`",
    Get "/folders/events" NONE lists::events "A stream: `documents` with the list's `version`, first and at each change",
    Get "/chats/:chat/documents" NONE lists::of_chat "The documents of a chat's folder → `ChatDocuments`",
    Get "/gone" NONE lists::gone "`?folder=` The documents whose file is gone → `GoneDocuments`",
    Get "/search" NONE search::search "`?q=&folder=` At most 100 hits, 20 of them in one document → `Hits`",
    Post "/merge" TEXT review::merge_texts "`{base, mine, theirs}` Merges three texts and writes nothing → `Merged`",
    Post "/folders/:folder/documents" TEXT documents::create "`{title, markdown?, scope?, chat?}` → 201 `Created`",
    Post "/folders/:folder/documents/upload" TEXT documents::upload
        "`{name, markdown, encoding?}` Keeps the file as it is. `encoding` is `utf-16le` or `utf-16be` → 201 `Created`",
    Post "/folders/:folder/pictures" PICTURE pictures::add
        "`?name=` The body is a PNG, JPEG, GIF or WebP, saved in `documents/images` → 201 `Picture`",
    Get "/folders/:folder/picture" NONE pictures::read "`?path=` A picture in the chat's folder, as a document names it",
    Get "D" NONE documents::read "The text and its revision → `Opened`",
    Put "D" TEXT documents::save "`{markdown, base}` Saves, merged with later revisions. A clash is 409 → `Saved`",
    Delete "D" NONE documents::delete "Deletes the file, the comments and the history's index → `{deleted}`",
    Get "D/download" NONE documents::download "The file's bytes, as an attachment",
    Get "D/events" NONE documents::events "A stream: `revision` (first, and for each), `threads`, `changes`, `settings`, `deleted`",
    Post "D/rename" FIELDS documents::rename "`{name}` A revision with another file name → `Saved`",
    Post "D/convert" NONE documents::convert "A revision with the same text in UTF-8 → `Saved`",
    Put "D/settings" FIELDS documents::settings "`{suggestionsOnly}` → `Doc`",
    Get "D/history" NONE history::list "`?before=&limit=&sizes=1` Newest first; 200 by default, 500 at most → `History`",
    Get "D/revisions/:n" NONE history::revision "One revision's text → `Revision`",
    Post "D/restore" TEXT history::restore "`{revision, base?}` That text as a new revision → `Saved`",
    Post "D/undo" FIELDS history::undo "`{revision, through?}` Takes back a revision or a run, keeps later ones → `Saved`",
    Get "D/diff" NONE history::diff "`?from=&to=` The words that differ; 0 is the empty text → `Diff`",
    Get "D/changes" NONE review::changes "What waits for review → `Changes`",
    Post "D/changes/:change/keep" NONE review::keep "`?through=` Takes a change, or `all` through that revision, off the list → `Saved`",
    Post "D/changes/:change/revert" NONE review::revert "`?through=` Puts back what a change, or `all` of them, replaced → `Saved`",
    Get "D/authors" NONE review::authors "Who wrote which words → `Authors`",
    Get "D/threads" NONE threads::list "Oldest first, on the current text → `Threads`",
    Post "D/threads" FIELDS threads::start "`{base, quote, prefix?, suffix?, start?, body, chat?}` → 201 `Thread`",
    Post "D/ask" FIELDS threads::ask "`{chat}` One wake about every open thread that the person wrote in → `Threads`",
    Delete "T" NONE threads::delete "Takes away a thread that the agent has not written in → `Removed`",
    Post "T/comments" FIELDS threads::reply "`{body, chat?}` → 201 `Thread`",
    Put "T/comments/:comment" FIELDS threads::edit_comment "`{body, draft?, chat?}` → `Thread`",
    Delete "T/comments/:comment" NONE threads::delete_comment "`?draft=1` → `Removed`",
    Post "T/resolve" FIELDS threads::resolve "`{body?}` → `Thread`",
    Post "T/reopen" NONE threads::reopen "→ `Thread`",
    Post "T/seen" NONE threads::seen "The person has read what the agent said → `Thread`",
    Post "T/accept" NONE threads::accept "Puts a suggestion into the text and resolves its thread → `Thread`",
    Post "T/reject" NONE threads::reject "Turns a suggestion down and resolves its thread → `Thread`",
}

pub fn definitions() -> Vec<Route> {
    let whole = |path: &str| path.replace('T', "D/threads/:thread").replace('D', "/folders/:folder/documents/:id");
    ROUTES
        .iter()
        .map(|&(name, method, path, body, _)| Route { name: name.into(), method, path: whole(path), body })
        .collect()
}

/// The routes as the rows of a Markdown table.
pub fn reference() -> String {
    let name = |method| format!("{method:?}").to_uppercase();
    ROUTES.iter().map(|(_, method, path, _, about)| format!("| `{} {path}` | {about} |\n", name(method))).collect()
}

pub async fn answer(app: &Arc<App>, request: Request) -> Response {
    let (folder, failure) = match Call::new(app, request).await {
        Err(failure) => (None, failure),
        Ok(call) => match (dispatch(&call).await, call.files().ok()) {
            (_, Some(files)) if files.is_abandoned() => (None, no_folder()),
            (Ok(response), _) => return response,
            (Err(failure), files) => (files.map(|files| files.folder.clone()), failure),
        },
    };
    let refusal = app.refusal(folder.as_deref(), failure).await;
    json(refusal.status, &refusal.body)
}
