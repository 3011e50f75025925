//! Documents as a plugin, in three layers. `tests/layers.rs` keeps the arrows one way.
//!
//! ```text
//! routes/  tools/  watch/  wake/    the ways in: each knows the service, and none knows another
//!    └─ service/                    folders, event streams, errors into words
//!         └─ host/                  the portal, and a chat's folder as the core's `Files`
//! ```
//!
//! A host registers what the manifest lists. All state lives in what [`Plugin::start`] makes.
#![deny(unsafe_code, missing_docs)]

mod heap;
mod host;
mod routes;
mod service;
mod tools;
mod wake;
mod watch;
pub mod wire;

pub use routes::reference as route_reference;

use docs_host_api::{
    Change, ClientEvent, HookedCall, Host, Manifest, Plugin, Request, Response, Start, StreamId, ToolAnswer, ToolUse,
    Turn, TurnNote, Verdict, View,
};
use service::Service;
use std::sync::Arc;
use watch::Watcher;

/// The running plugin.
pub struct Documents {
    service: Arc<Service>,
    watcher: Watcher,
}

impl Plugin for Documents {
    fn manifest() -> Manifest {
        let view = View { id: "documents".into(), title: "Documents".into() };
        let tools = tools::definitions();
        let cards = tools.iter().map(|tool| tool.name.clone()).filter(|name| name != "doc_list").collect();
        let hooks = tools::hooks::definitions();
        Manifest { routes: routes::definitions(), page: Some(view.clone()), panel: Some(view), cards, tools, hooks }
    }

    fn start(start: Start, host: Host) -> Result<Self, String> {
        heap::share_with_sqlite();
        let (service, asks) = Service::new(start, host)?;
        tokio::spawn(wake::run(service.clone(), asks));
        Ok(Self { watcher: Watcher::start(service.clone()), service })
    }

    fn thread_started(host: &Host) {
        host::log::send_to(host);
    }

    async fn route(&self, request: Request) -> Response {
        routes::respond(&self.service, request).await
    }

    async fn stream_closed(&self, stream: StreamId) {
        self.service.streams.close(stream);
    }

    async fn tool(&self, tool: ToolUse) -> ToolAnswer {
        match self.service.clients.get(&tool.chat) {
            Some(client) => tools::outside::run(&self.service, &client, tool).await,
            None => tools::run(&self.service, tool).await,
        }
    }

    async fn tool_call(&self, call: HookedCall) -> Verdict {
        tools::hooks::before(&self.service, call, None).await
    }

    async fn client(&self, event: ClientEvent) {
        tools::outside::follow(&self.service, event).await;
    }

    async fn client_tool_call(&self, call: HookedCall, change: Option<Change>) -> Verdict {
        tools::hooks::before(&self.service, call, change.as_ref()).await
    }

    async fn tool_result(&self, call: HookedCall, is_error: bool) {
        tools::hooks::after(&self.service, call, is_error).await;
    }

    async fn turn(&self, chat: String, turn: Turn) -> Option<TurnNote> {
        tools::turns::follow(&self.service, &chat, turn).await
    }

    fn at_rest(&self) {
        self.service.empty_caches();
        heap::release_free_memory();
    }

    async fn stop(&self) {
        self.service.streams.close_all();
        self.watcher.join().await;
        self.service.library.close().await;
    }
}

docs_host_api::export_plugin!(Documents);
