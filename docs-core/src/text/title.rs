//! What a document is called in lists.

pub use crate::deprecated::title::*;

/// The first heading as plain text, or else the file's name without `.md`.
pub fn title(text: &str, file_name: &str) -> String {
    crate::markdown::first_heading(text).unwrap_or_else(|| super::name::stem(file_name).to_owned())
}
