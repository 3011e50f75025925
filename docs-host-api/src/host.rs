//! The host's side of the boundary.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use abi_stable::library::{LibraryError, lib_header_from_path};
use abi_stable::sabi_trait::TD_Opaque;

use crate::abi::{ABI_VERSION, Completion, HostSide, HostSide_TO, Message, PluginModuleRef, PluginObject};
use crate::message::{ask, decode_reply};
use crate::{Answer, Batch, BoundaryError, Call, Emit, Manifest, Outcome, Payload, Start};

/// Why a library is not used. Each displays as one line.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("{file} cannot be loaded as a plugin: {cause}")]
    Unloadable { file: String, cause: String },
    #[error("{file} was built for ABI version {found}, and this host has version {ABI_VERSION}")]
    OtherVersion { file: String, found: String },
    #[error("{file} claims ABI version {ABI_VERSION}, but its types differ from this host's")]
    OtherLayout { file: String },
}

/// A plugin's library. It is never unloaded, and its file must not be overwritten in place.
#[derive(Clone, Copy)]
pub struct Library(PluginModuleRef);

impl Library {
    /// Loads a library and checks its version, then its layouts. A path that was loaded before gives the old code.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let file = || path.display().to_string();
        let refusal = |error| match error {
            LibraryError::AbiInstability(_) => LoadError::OtherLayout { file: file() },
            LibraryError::OpenError { err, .. } => LoadError::Unloadable { file: file(), cause: err.to_string() },
            LibraryError::GetSymbolError { .. } => {
                LoadError::Unloadable { file: file(), cause: "it exports no root module".into() }
            }
            other => {
                let cause = other.to_string().split_whitespace().take(40).collect::<Vec<_>>().join(" ");
                LoadError::Unloadable { file: file(), cause }
            }
        };
        // Not `load_from_file`: that keeps the first module for ever, so an update would need a restart.
        let header = lib_header_from_path(path).map_err(refusal)?;
        let found = header.version_strings().version;
        if found != ABI_VERSION {
            return Err(LoadError::OtherVersion { file: file(), found: found.to_string() });
        }
        header.init_root_module().map(Self).map_err(refusal)
    }

    /// What the plugin declares.
    pub fn manifest(&self) -> Result<Manifest, BoundaryError> {
        decode_reply(self.0.manifest()())
    }

    /// Starts an instance of the plugin. A host written in Rust passes a [`Typed`].
    pub fn start(&self, start: Start, host: impl HostSide + 'static) -> Result<Instance, BoundaryError> {
        let started = self.0.start()(start.encode(), HostSide_TO::from_value(host, TD_Opaque));
        started.into_result().map(Instance).map_err(|why| BoundaryError::Failed(why.into()))
    }
}

/// A running plugin. Dropping it stops it without waiting.
pub struct Instance(PluginObject);

impl Instance {
    /// Calls the plugin. The call runs to its end even if this future is dropped.
    pub async fn call(&self, call: Call) -> Result<Answer, BoundaryError> {
        ask(|done| self.0.call(call.encode(), done)).await
    }

    /// Refuses further calls, waits for the running ones and ends the plugin's threads.
    pub async fn stop(&self) -> Result<(), BoundaryError> {
        ask(|done| self.0.stop(done)).await
    }

    /// The same by messages, for a host that passes them on to another language unread.
    pub fn untyped(&self) -> &PluginObject {
        &self.0
    }
}

/// A host written in Rust. Its methods run on the plugin's threads.
pub trait Portal: Send + Sync {
    /// Runs a batch.
    fn serve(&self, batch: Batch) -> Vec<Outcome>;
    /// Takes a log line or an event.
    fn emit(&self, emit: Emit);
}

/// Puts a [`Portal`] behind the ABI. A panic in it fails that batch only.
pub struct Typed<P>(pub P);

impl<P: Portal> HostSide for Typed<P> {
    fn call(&self, batch: Message, done: Completion) {
        let _ = catch_unwind(AssertUnwindSafe(|| {
            let outcomes = Batch::decode(batch).map(|batch| self.0.serve(batch).encode());
            done.complete(outcomes.map_err(|error| error.to_string()));
        }));
    }

    fn emit(&self, emit: Message) {
        let _ = catch_unwind(AssertUnwindSafe(|| {
            self.0.emit(Emit::decode(emit).unwrap_or_else(|error| Emit::Log { line: error.to_string() }));
        }));
    }
}
