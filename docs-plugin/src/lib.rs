//! Documents as a plugin: the routes, streams, tools and wake on top of `docs-core`.
//!
//! The manifest is the one list of what a host registers. All state lives in what [`Plugin::start`] makes.
#![deny(unsafe_code)]

mod app;
mod chat_files;
mod chats;
mod folders;
mod listing;
mod log;
mod refusal;
mod routes;
mod streams;
mod tools;
mod wake;
mod watch;
pub mod wire;

pub use routes::reference as route_reference;

use app::App;
use docs_host_api::{
    HookedCall, Host, Manifest, Plugin, Request, Response, Start, StreamId, ToolAnswer, ToolUse, Verdict, View,
};
use std::sync::Arc;

/// The running plugin.
pub struct Documents(Arc<App>);

impl Plugin for Documents {
    fn manifest() -> Manifest {
        let view = View { id: "documents".into(), title: "Documents".into() };
        let tools = tools::definitions();
        let cards = tools.iter().map(|tool| tool.name.clone()).filter(|name| name != "doc_list").collect();
        let hooks = tools::native::hooks();
        Manifest { routes: routes::definitions(), page: Some(view.clone()), panel: Some(view), cards, tools, hooks }
    }

    fn start(start: Start, host: Host) -> Result<Self, String> {
        let app = App::new(start, host)?;
        tokio::spawn(wake::recall(app.clone()));
        Ok(Self(app))
    }

    fn thread_started(host: &Host) {
        log::send_to(host);
    }

    async fn route(&self, request: Request) -> Response {
        routes::answer(&self.0, request).await
    }

    async fn stream_closed(&self, stream: StreamId) {
        self.0.streams.close(stream);
    }

    async fn tool(&self, tool: ToolUse) -> ToolAnswer {
        tools::run(&self.0, tool).await
    }

    async fn tool_call(&self, call: HookedCall) -> Verdict {
        tools::native::before(&self.0, call).await
    }

    async fn tool_result(&self, call: HookedCall, is_error: bool) {
        tools::native::after(&self.0, call, is_error).await;
    }

    fn at_rest(&self) {
        self.0.library.forget_texts();
    }

    async fn stop(&self) {
        self.0.streams.close_all().await;
        self.0.library.close().await;
    }
}

docs_host_api::export_plugin!(Documents);
