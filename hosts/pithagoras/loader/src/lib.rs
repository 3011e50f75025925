//! The Node-API addon that loads a plugin. It passes messages between the ABI and JavaScript without reading them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use abi_stable::std_types::RVec;
use docs_host_api::abi::{Completion, HostSide, Message};
use docs_host_api::host::{Instance, Library};
use docs_host_api::{Payload, Start};
use napi::bindgen_prelude::{Buffer, FnArgs, Function, Uint8ArraySlice};
use napi::threadsafe_function::{ThreadsafeCallContext, ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi::{Error, Result, Status};
use napi_derive::napi;

/// What a delivery to JavaScript is.
#[napi]
pub enum Delivery {
    /// The answer to the call or the stop with that id.
    Answer,
    /// That call has no answer; the head is a sentence, not JSON.
    Failure,
    /// A batch of host calls, to be answered under that id.
    Batch,
    /// A log line or an event.
    Emit,
}

type Sent = (Delivery, u32, Message);
type Delivered = FnArgs<(Delivery, u32, String, Vec<Buffer>)>;

/// The one queue to JavaScript, so that answers and events keep their order. It is weak: it keeps no process alive.
struct Bridge {
    queue: ThreadsafeFunction<Sent, (), Delivered, Status, false, true>,
    batches: Mutex<HashMap<u32, Completion>>,
    next_batch: AtomicU32,
}

impl Bridge {
    /// False once Node is shutting down.
    fn deliver(&self, delivery: Delivery, id: u32, message: Message) -> bool {
        self.queue.call((delivery, id, message), ThreadsafeFunctionCallMode::NonBlocking) == Status::Ok
    }

    fn batches(&self) -> MutexGuard<'_, HashMap<u32, Completion>> {
        self.batches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn completion(self: &Arc<Self>, id: u32) -> Completion {
        let bridge = self.clone();
        Completion::new(move |reply| {
            match reply.into_result() {
                Ok(message) => bridge.deliver(Delivery::Answer, id, message),
                Err(why) => bridge.deliver(Delivery::Failure, id, message(why.into(), Vec::new())),
            };
        })
    }
}

struct JavaScript(Arc<Bridge>);

impl HostSide for JavaScript {
    fn call(&self, batch: Message, done: Completion) {
        let id = self.0.next_batch.fetch_add(1, Ordering::Relaxed);
        self.0.batches().insert(id, done);
        if !self.0.deliver(Delivery::Batch, id, batch) {
            let unanswered = self.0.batches().remove(&id);
            drop(unanswered);
        }
    }

    fn emit(&self, emit: Message) {
        self.0.deliver(Delivery::Emit, 0, emit);
    }
}

fn message(head: String, parts: Vec<Uint8ArraySlice>) -> Message {
    Message { head: head.into_bytes().into(), parts: parts.iter().map(|part| RVec::from_slice(part)).collect() }
}

fn thrown(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

/// A plugin's library.
#[napi]
pub struct PluginLibrary(Library);

#[napi]
impl PluginLibrary {
    /// Loads the library at `path`, and checks its ABI.
    #[napi(constructor, catch_unwind)]
    pub fn new(path: String) -> Result<Self> {
        Library::load(Path::new(&path)).map(Self).map_err(thrown)
    }

    /// The manifest, as JSON.
    #[napi(catch_unwind)]
    pub fn manifest(&self) -> Result<String> {
        serde_json::to_string(&self.0.manifest().map_err(thrown)?).map_err(thrown)
    }

    /// `deliver(delivery, id, head, parts)` must not throw: that would be an uncaught exception.
    #[napi(catch_unwind)]
    pub fn start(&self, start: String, deliver: Function<(), ()>) -> Result<PluginInstance> {
        let queue = deliver.build_threadsafe_function().callee_handled::<false>().weak::<true>().build_callback(
            |context: ThreadsafeCallContext<Sent>| {
                let (delivery, id, Message { head, parts }) = context.value;
                let parts = parts.into_iter().map(|part| Buffer::from(part.into_vec())).collect();
                Ok(Delivered::from((delivery, id, String::from_utf8_lossy(&head).into_owned(), parts)))
            },
        )?;
        let bridge = Arc::new(Bridge { queue, batches: Mutex::default(), next_batch: AtomicU32::new(0) });
        let start = Start::decode(message(start, Vec::new())).map_err(thrown)?;
        let instance = self.0.start(start, JavaScript(bridge.clone())).map_err(thrown)?;
        Ok(PluginInstance(Some((instance, bridge))))
    }
}

/// A running plugin, until it is released.
#[napi]
pub struct PluginInstance(Option<(Instance, Arc<Bridge>)>);

#[napi]
impl PluginInstance {
    /// Its answer is delivered under `id`.
    #[napi(catch_unwind)]
    pub fn call(&self, id: u32, head: String, parts: Vec<Uint8ArraySlice>) -> Result<()> {
        let (instance, bridge) = self.held()?;
        instance.untyped().call(message(head, parts), bridge.completion(id));
        Ok(())
    }

    /// Answers a [`Delivery::Batch`].
    #[napi(catch_unwind)]
    pub fn answer(&self, id: u32, head: String, parts: Vec<Uint8ArraySlice>) -> Result<()> {
        let done = self.held()?.1.batches().remove(&id).ok_or_else(|| thrown("no batch is waiting under that id"))?;
        done.complete(Ok(message(head, parts)));
        Ok(())
    }

    /// Begins the stop. Its end is delivered under `id`.
    #[napi(catch_unwind)]
    pub fn stop(&self, id: u32) -> Result<()> {
        let (instance, bridge) = self.held()?;
        instance.untyped().stop(bridge.completion(id));
        Ok(())
    }

    /// Drops the queue. It holds `deliver`, which holds this object, so the collector would free neither.
    #[napi(catch_unwind)]
    pub fn release(&mut self) {
        self.0 = None;
    }

    fn held(&self) -> Result<&(Instance, Arc<Bridge>)> {
        self.0.as_ref().ok_or_else(|| thrown("the plugin has stopped"))
    }
}
