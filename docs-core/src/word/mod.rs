//! To Word and back. Everything here is pure: bytes and text in, bytes and text out.

#[macro_use]
mod xml_text;

pub mod from_markdown;
pub mod math;
pub mod model;
pub mod origin;
pub mod read;
pub mod to_markdown;

pub use self::origin::fingerprint;
