//! What a folder holds at most. Input past a limit is refused before anything is written.

#[allow(deprecated)]
pub use crate::deprecated::limits::*;

/// A document's file, in bytes.
pub const DOCUMENT_BYTES: usize = 1024 * 1024;
/// Documents at the top of `documents`, those whose file is gone included.
pub const DOCUMENTS: usize = 1000;
/// Documents anywhere in a folder.
pub const ALL_DOCUMENTS: usize = 20_000;
/// Directories above a document.
pub const DEPTH: usize = 32;
/// Directories that one walk lists.
pub const DIRECTORIES: usize = 20_000;
/// Days that a document stays in the trash.
pub const TRASH_DAYS: i64 = 30;
/// The title given for a new document, in UTF-16 units.
pub const TITLE_UNITS: usize = 200;
/// The name that an uploaded file comes with, in UTF-16 units.
pub const UPLOAD_NAME_UNITS: usize = 255;
/// A comment, in bytes.
pub const COMMENT_BYTES: usize = 4096;
/// A passage, in UTF-16 units.
pub const PASSAGE_UNITS: usize = 5000;
/// Comments in a thread.
pub const COMMENTS: usize = 100;
/// Threads on a document.
pub const THREADS: usize = 1000;
/// A Word file, in bytes.
pub const WORD_BYTES: usize = 50 * 1024 * 1024;
/// All parts of a Word file once they are unpacked, in bytes.
pub const WORD_UNPACKED_BYTES: usize = 200 * 1024 * 1024;
/// The name of an outside agent or a colleague, in UTF-16 units. A longer one is cut.
pub const NAME_UNITS: usize = 100;
/// How much a run keeps of the words that asked for it, in UTF-16 units.
pub const PROMPT_UNITS: usize = 300;
