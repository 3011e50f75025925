//! Diff, merge, passages and the other rules about text, as pure functions. Every range counts UTF-8 bytes and lies on
//! character boundaries; [`offsets`] converts them to the UTF-16 units of the wire.

pub mod authors;
pub mod changes;
pub mod diff;
pub mod edit;
pub mod encoding;
mod format;
mod lookup;
pub mod mention;
pub mod merge;
pub mod name;
pub mod passage;
pub mod search;
pub mod secret;
pub(crate) mod similarity;
pub(crate) mod suggested;
pub mod title;

pub use crate::strings::offsets;
