//! To Word and back. Everything here is pure: bytes and text in, bytes and text out.

pub mod from_markdown;
pub mod model;
