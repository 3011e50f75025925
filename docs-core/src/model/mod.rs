//! The nouns, and the rules that hold within each. Nothing here does I/O.

mod content;
mod document;
mod event;
mod id;
mod includes;
pub(crate) mod path;
pub(crate) mod placement;
mod rejection;
pub(crate) mod revision;
mod run;
mod thread;

pub use content::Content;
pub(crate) use content::ContentCache;
pub use document::{Document, File, FileStatus, Scope, SkipReason, Skipped, ThreadCounts};
pub use event::Event;
pub use id::{CommentId, DocumentId, RunId, ThreadId};
pub use includes::Includes;
pub use path::{DOCUMENTS, DocumentPath};
pub use placement::Placement;
pub use rejection::{Rejection, RejectionKind};
pub use revision::{Author, Authored, Conflict, Kind, Revision, RevisionNumber, SaveOutcome, Size, Via, Writer};
pub use run::{Run, RunDocument, RunKind, RunOrigin, writer_name};
pub use thread::{
    Ask, AskOutcome, Body, Comment, Delivery, Speaker, Stage, Status, Suggestion, Thread, Undelivered, Verdict,
};
