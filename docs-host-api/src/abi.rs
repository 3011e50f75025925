//! Everything that crosses the boundary with a C layout. abi_stable compares these layouts when a plugin is loaded.
#![allow(non_local_definitions, missing_docs, unsafe_code, reason = "the code that abi_stable's macros generate")]

use abi_stable::library::RootModule;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, RResult, RString, RVec};
use abi_stable::{StableAbi, sabi_trait};

/// The version of the layouts and of the JSON inside messages, which the layout check cannot see.
/// A host loads only a plugin of exactly its own version. It is independent of the product's version.
pub const ABI_VERSION: &str = "1.0.0";

/// A JSON head, and beside it the raw bytes that would be slow to put into JSON.
#[repr(C)]
#[derive(StableAbi, Debug, Default)]
pub struct Message {
    pub head: RVec<u8>,
    pub parts: RVec<RVec<u8>>,
}

/// A message, or in one sentence why there is none.
pub type Reply = RResult<Message, RString>;

#[sabi_trait]
pub trait Receiver: Send {
    fn receive(&mut self, reply: Reply);
}

/// Takes the one reply to a call, on any thread. Dropping it replies with an error, so no caller waits for ever.
#[repr(C)]
#[derive(StableAbi)]
#[must_use]
pub struct Completion(Receiver_TO<'static, RBox<()>>);

impl Completion {
    /// `receive` runs exactly once, and must not panic: it is called from the other side.
    pub fn new(receive: impl FnOnce(Reply) + Send + 'static) -> Self {
        Self(Receiver_TO::from_value(Once(Some(receive)), TD_Opaque))
    }

    pub fn complete(mut self, reply: Result<Message, String>) {
        self.0.receive(reply.map_err(RString::from).into());
    }
}

struct Once<F: FnOnce(Reply) + Send>(Option<F>);

impl<F: FnOnce(Reply) + Send> Receiver for Once<F> {
    fn receive(&mut self, reply: Reply) {
        if let Some(receive) = self.0.take() {
            receive(reply);
        }
    }
}

impl<F: FnOnce(Reply) + Send> Drop for Once<F> {
    fn drop(&mut self) {
        if self.0.is_some() {
            self.receive(RResult::RErr("the call was dropped without an answer".into()));
        }
    }
}

/// A started plugin. Neither method blocks.
#[sabi_trait]
pub trait PluginSide: Send + Sync {
    /// Takes a [`Call`](crate::Call) and answers with an [`Answer`](crate::Answer).
    fn call(&self, call: Message, done: Completion);
    /// Completes when the running calls have finished and the plugin's threads have ended.
    #[sabi(last_prefix_field)]
    fn stop(&self, done: Completion);
}

/// The host, as the plugin sees it. Neither method blocks.
#[sabi_trait]
pub trait HostSide: Send + Sync {
    /// Takes a [`Batch`](crate::Batch) and answers with one [`Outcome`](crate::Outcome) for each call it ran.
    fn call(&self, batch: Message, done: Completion);
    /// Takes an [`Emit`](crate::Emit).
    #[sabi(last_prefix_field)]
    fn emit(&self, emit: Message);
}

pub type PluginObject = PluginSide_TO<'static, RBox<()>>;
pub type HostObject = HostSide_TO<'static, RBox<()>>;

/// What a plugin's library exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = PluginModuleRef)))]
pub struct PluginModule {
    /// Gives the [`Manifest`](crate::Manifest).
    pub manifest: extern "C" fn() -> Reply,
    /// Takes a [`Start`](crate::Start). Each call makes an instance that shares nothing with the others.
    #[sabi(last_prefix_field)]
    pub start: extern "C" fn(start: Message, host: HostObject) -> RResult<PluginObject, RString>,
}

impl RootModule for PluginModuleRef {
    abi_stable::declare_root_module_statics! {PluginModuleRef}
    const BASE_NAME: &'static str = "docs_plugin";
    const NAME: &'static str = "docs_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new(ABI_VERSION);
}
