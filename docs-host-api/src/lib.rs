//! The stable ABI between a portal and a plugin that is loaded as a shared library.
//!
//! | Module | Holds |
//! | - | - |
//! | [`abi`] | What has a C layout: the root module, the two traits, messages and completions |
//! | [`manifest`], [`calls`], [`clients`], [`services`] | What the messages say, as serde types that both sides share |
//! | [`plugin`] | The plugin's side: implement [`Plugin`], call [`export_plugin!`], reach the portal by [`Host`] |
//! | [`host`] | The host's side: [`host::Library`] loads a plugin and [`host::Instance`] calls it |
#![deny(missing_docs)]
#![deny(unsafe_code)]

pub mod abi;
pub mod calls;
pub mod clients;
pub mod host;
pub mod manifest;
mod message;
pub mod plugin;
pub mod services;

pub use calls::*;
pub use clients::*;
pub use manifest::*;
pub use message::{BoundaryError, Payload};
pub use plugin::{Host, Plugin};
pub use services::*;
