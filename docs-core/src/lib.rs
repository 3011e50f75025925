//! The store, history, merge, passages and comments of Documents.
//!
//! A [`Library`] hands out a [`Folder`] for each chat's folder. Entering one gives a [`Visit`], through which
//! documents are made, saved and commented on. The folder's files are reached only through the host's [`Files`].
//!
//! ```
//! use docs_core::{Body, Files, Library, NewDocument, Speaker, Writer};
//!
//! async fn first_steps(library: &Library, files: &dyn Files) -> docs_core::Result<()> {
//!     let folder = library.folder("/workspaces/site");
//!     let mut visit = folder.enter(files).await?;
//!     let id = visit.create(&NewDocument::titled("Plan", "", Writer::User)?).await?;
//!     visit.save(id, "# Plan\n\nShip it on Friday.\n", 1).await?;
//!     let friday = visit.place_range(id, 19..25).await?;
//!     visit.start_thread(id, friday, Speaker::User(None), Body::new("Which one?")?).await?;
//!     Ok(())
//! }
//! ```
//!
//! The rules about text, which do no I/O, are in [`text`].
#![forbid(unsafe_code)]

mod content;
mod deprecated;
mod document;
mod durable;
mod error;
pub mod fault;
mod files;
mod hex;
pub mod history;
mod id;
mod index;
mod library;
pub mod limits;
pub mod markdown;
pub mod place;
mod placement;
mod store;
mod strings;
pub mod text;
mod thread;
pub mod time;

pub use content::Content;
pub use document::{
    Author, Document, File, Kind, Revision, Scope, SkipReason, Skipped, Standing, ThreadCounts, Writer,
};
pub use error::{Error, Result};
pub use files::{Facts, FileError, FileResult, Files, Found, Held, Names, Shape, Stat, Wanted};
pub use id::{CommentId, DocumentId, ThreadId};
pub use library::{Event, Library, Listener};
pub use placement::Placement;
pub use store::{Answer, Authored, Edited, Edits, Folder, NewDocument, Newer, Saved, Size, Visit, Which, weighty};
pub use thread::{Ask, Body, Comment, Delivery, Speaker, Stage, Status, Suggestion, Thread, Undelivered, Verdict};

/// No lock here is held across anything that can panic half way, so a poisoned one is as good as any.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
