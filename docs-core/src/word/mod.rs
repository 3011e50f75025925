//! To Word and back. Everything here is pure: bytes and text in, bytes and text out.

#[macro_use]
mod xml_text;

mod compare;
pub mod export;
pub mod from_markdown;
pub mod math;
pub mod model;
mod new_document;
pub mod origin;
mod pictures;
pub mod read;
pub mod returned;
pub mod to_markdown;
mod write;

pub use self::new_document::{Converted, convert};
pub use self::origin::fingerprint;
pub use self::pictures::shrink;
pub use self::write::write;
