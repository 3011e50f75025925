//! The plugin's side of the boundary.

mod idle;
mod portal;
mod running;

use abi_stable::prefix_type::PrefixTypeTrait;

use crate::abi::{PluginModule, PluginModuleRef};
use crate::{
    Change, ClientEvent, HookedCall, Manifest, Request, Response, Start, StreamId, ToolAnswer, ToolUse, Turn, TurnNote,
    Verdict,
};
pub use portal::Host;

/// A plugin. Each call is a task of its own on a multi-threaded tokio runtime, and is never cancelled.
/// A panic fails the call it happened in, and no other.
pub trait Plugin: Send + Sync + Sized + 'static {
    /// What the host registers.
    fn manifest() -> Manifest;

    /// Runs on the host's thread, inside the runtime's context: spawn whatever takes time. `host` works at once.
    fn start(start: Start, host: Host) -> Result<Self, String>;

    /// Runs first on each thread of the runtime, for instance to send its logging to `host`.
    fn thread_started(_host: &Host) {}

    /// Answers an HTTP request.
    fn route(&self, request: Request) -> impl Future<Output = Response> + Send;

    /// The client of a [`Response::Stream`] has left, or was dropped for not reading.
    fn stream_closed(&self, stream: StreamId) -> impl Future<Output = ()> + Send;

    /// Runs one of the manifest's tools.
    fn tool(&self, tool: ToolUse) -> impl Future<Output = ToolAnswer> + Send;

    /// Decides on a call of one of pi's own tools. If this panics, the call runs.
    fn tool_call(&self, call: HookedCall) -> impl Future<Output = Verdict> + Send;

    /// That call has run. This never comes if a later hook blocked it or pi was aborted.
    fn tool_result(&self, call: HookedCall, is_error: bool) -> impl Future<Output = ()> + Send;

    /// Follows a chat's turn. The answer to [`Turn::Prompt`] may be a note. If this panics, the turn goes on without.
    fn turn(&self, _chat: String, _turn: Turn) -> impl Future<Output = Option<TurnNote>> + Send {
        async { None }
    }

    /// An outside agent has come or gone, or has given up on a call.
    fn client(&self, _event: ClientEvent) -> impl Future<Output = ()> + Send {
        async {}
    }

    /// As [`Plugin::tool_call`], for one of an outside agent's own tools, with what it is about to write.
    fn client_tool_call(&self, call: HookedCall, _change: Option<Change>) -> impl Future<Output = Verdict> + Send {
        self.tool_call(call)
    }

    /// The process has grown, and no call has come for some seconds: the time to empty caches.
    fn at_rest(&self) {}

    /// Runs once every call has finished. Host calls still work. Tasks that are left afterwards are dropped.
    fn stop(&self) -> impl Future<Output = ()> + Send;
}

/// The root module of `P`, for [`export_plugin!`](crate::export_plugin).
pub fn root_module<P: Plugin>() -> PluginModuleRef {
    PluginModule { manifest: running::manifest::<P>, start: running::start::<P> }.leak_into_prefix()
}

/// Makes a `cdylib` export the given [`Plugin`]. The crate has to depend on `abi_stable`.
#[macro_export]
macro_rules! export_plugin {
    ($plugin:ty) => {
        #[::abi_stable::export_root_module]
        fn exported_root_module() -> $crate::abi::PluginModuleRef {
            $crate::plugin::root_module::<$plugin>()
        }
    };
}
