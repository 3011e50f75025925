//! The rules about text, as pure functions. Every range counts UTF-8 bytes and lies on character boundaries;
//! [`offsets`] turns them into the UTF-16 units of the wire.

pub mod authors;
pub mod changes;
pub mod diff;
pub mod edit;
pub mod encoding;
mod layout;
mod lookup;
pub mod mention;
pub mod merge;
pub mod name;
pub mod offsets;
pub mod passage;
pub mod search;
pub mod secret;
pub(crate) mod suggested;
pub mod title;
