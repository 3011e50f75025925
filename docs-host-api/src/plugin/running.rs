//! Runs a [`Plugin`] behind the ABI: its runtime, its tasks and its stop. No panic gets past this file.

use std::any::Any;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RString};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Notify, mpsc};

use super::idle::call_at_rest;
use super::{Host, Plugin};
use crate::abi::{Completion, HostObject, Message, PluginObject, PluginSide, PluginSide_TO, Reply};
use crate::{Answer, Call, Payload, Start};

const WORKERS: usize = 2;
/// Each `block_in_place` borrows one of these while it waits for the disk.
const MAX_BLOCKING_THREADS: usize = 8;
/// Short, so that a portal at rest carries only the workers.
const BLOCKING_KEEP_ALIVE: Duration = Duration::from_secs(2);
/// A stack overflow cannot be caught, and untouched pages of a stack cost nothing.
const STACK_BYTES: usize = 16 << 20;
/// How long a stop waits for blocking work that the plugin left behind.
const SHUTDOWN_LIMIT: Duration = Duration::from_secs(30);

pub(super) extern "C" fn manifest<P: Plugin>() -> Reply {
    guarded(|| Ok(P::manifest().encode())).map_err(RString::from).into()
}

pub(super) extern "C" fn start<P: Plugin>(start: Message, host: HostObject) -> RResult<PluginObject, RString> {
    guarded(|| Running::<P>::start(start, Host(Arc::new(host))))
        .map(|running| PluginSide_TO::from_value(Started(Mutex::new(Some(running))), TD_Opaque))
        .map_err(RString::from)
        .into()
}

struct Running<P> {
    runtime: Runtime,
    plugin: Arc<P>,
    /// Each call holds a clone and none is ever sent on, so `idle` closes when the last call ends.
    busy: mpsc::Sender<()>,
    idle: mpsc::Receiver<()>,
    called: Arc<Notify>,
}

impl<P: Plugin> Running<P> {
    fn start(start: Message, host: Host) -> Result<Self, String> {
        let start = Start::decode(start).map_err(|error| error.to_string())?;
        let for_threads = host.clone();
        let runtime = Builder::new_multi_thread()
            .worker_threads(WORKERS)
            .max_blocking_threads(MAX_BLOCKING_THREADS)
            .thread_keep_alive(BLOCKING_KEEP_ALIVE)
            .thread_stack_size(STACK_BYTES)
            .thread_name("docs-plugin")
            .on_thread_start(move || P::thread_started(&for_threads))
            .enable_time()
            .build()
            .map_err(|error| format!("the plugin's threads could not be started: {error}"))?;
        let started = {
            let _context = runtime.enter();
            guarded(|| P::start(start, host))
        };
        match started {
            Ok(plugin) => {
                let (busy, idle) = mpsc::channel(1);
                let (plugin, called) = (Arc::new(plugin), Arc::new(Notify::new()));
                let resting = plugin.clone();
                runtime.spawn(call_at_rest(called.clone(), move || resting.at_rest()));
                Ok(Self { runtime, plugin, busy, idle, called })
            }
            Err(why) => {
                runtime.shutdown_background();
                Err(why)
            }
        }
    }

    fn spawn(&self, call: Message, done: Completion) {
        let (plugin, busy, called) = (self.plugin.clone(), self.busy.clone(), self.called.clone());
        self.runtime.spawn(async move {
            done.complete(guarded_task(answer(plugin, call)).await);
            called.notify_one();
            drop(busy);
        });
    }

    /// Blocks until the calls, the plugin's own stop and the runtime's threads have ended.
    fn finish(self) -> Result<Message, String> {
        let Self { runtime, plugin, busy, mut idle, .. } = self;
        drop(busy);
        let stopping = runtime.spawn(guarded_task(async move {
            idle.recv().await;
            plugin.stop().await;
            Ok(().encode())
        }));
        let stopped = runtime.block_on(stopping).unwrap_or_else(|error| Err(error.to_string()));
        runtime.shutdown_timeout(SHUTDOWN_LIMIT);
        stopped
    }
}

/// A task is as large as the largest of its calls and is copied as it starts, so the large ones are boxed.
async fn answer<P: Plugin>(plugin: Arc<P>, call: Message) -> Result<Message, String> {
    let answer = match Call::decode(call).map_err(|error| error.to_string())? {
        Call::Route(request) => Answer::Route(plugin.route(request).await),
        Call::Tool(tool) => Answer::Tool(Box::pin(plugin.tool(tool)).await),
        Call::ToolCall(call) => Answer::ToolCall(Box::pin(plugin.tool_call(call)).await),
        Call::Turn { chat, turn } => Answer::Turn(Box::pin(plugin.turn(chat, turn)).await),
        Call::ToolResult { call, is_error } => {
            Box::pin(plugin.tool_result(call, is_error)).await;
            Answer::Noted
        }
        Call::ClientToolCall { call, change } => {
            Answer::ToolCall(Box::pin(plugin.client_tool_call(call, change)).await)
        }
        Call::Client { event } => {
            Box::pin(plugin.client(event)).await;
            Answer::Noted
        }
        Call::StreamClosed { stream } => {
            plugin.stream_closed(stream).await;
            Answer::Noted
        }
    };
    Ok(answer.encode())
}

/// Empty from the moment a stop begins.
struct Started<P: Plugin>(Mutex<Option<Running<P>>>);

impl<P: Plugin> Started<P> {
    fn running(&self) -> MutexGuard<'_, Option<Running<P>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

// Where one of these fails, `done` is dropped, and that answers the caller with an error.
impl<P: Plugin> PluginSide for Started<P> {
    fn call(&self, call: Message, done: Completion) {
        let _ = catch_unwind(AssertUnwindSafe(|| match &*self.running() {
            Some(running) => running.spawn(call, done),
            None => done.complete(Err("the plugin has stopped".into())),
        }));
    }

    fn stop(&self, done: Completion) {
        let Some(running) = self.running().take() else {
            return done.complete(Ok(().encode()));
        };
        // On a thread of its own: the running calls need the host's thread to finish.
        let thread = std::thread::Builder::new().name("docs-stop".into());
        let _ = catch_unwind(AssertUnwindSafe(|| thread.spawn(move || done.complete(guarded(|| running.finish())))));
    }
}

impl<P: Plugin> Drop for Started<P> {
    fn drop(&mut self) {
        self.stop(Completion::new(drop));
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(describe(&*panic)))
}

async fn guarded_task<T>(task: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    let mut task = pin!(task);
    poll_fn(|context| guarded(|| Ok(task.as_mut().poll(context))).unwrap_or_else(|why| Poll::Ready(Err(why)))).await
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let words = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    format!("the plugin panicked: {}", words.unwrap_or("no message"))
}
