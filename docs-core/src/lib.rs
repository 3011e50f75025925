//! The store, history, merge, passages and comments of Documents.
//!
//! A [`Library`] hands out a [`Folder`] for each chat's folder. Locking one gives a [`LockedStore`], which the
//! functions of [`documents`], [`comments`] and [`review`] work on. Each of them changes it by one [`Transaction`].
//! The folder's files are reached only through the host's [`Files`].
//!
//! ```
//! # #[path = "../tests/store/kit/files.rs"] mod files;
//! use docs_core::{Body, Library, NewDocument, RevisionNumber, SaveOutcome, Speaker, Writer, comments, documents};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let root = tempfile::tempdir()?;
//! # let (site, data) = (root.path().to_str().unwrap(), root.path().join("data"));
//! # let documents = root.path().join("documents");
//! # let files = files::DiskFiles { root: site.into(), documents, faults: Default::default(), former_inodes: Default::default() };
//! let library = Library::new(data, Default::default(), Box::new(|_folder, _document, _event| {}));
//! let folder = library.folder(site);
//! let mut store = folder.lock(&files).await?;
//!
//! let id = documents::create(&mut store, &NewDocument::from_title("Plan", "", Writer::User)?).await?;
//! let outcome = documents::save(&mut store, id, "# Plan\n\nShip it on Friday.\n", RevisionNumber::FIRST).await?;
//! assert!(matches!(outcome, SaveOutcome::Saved));
//!
//! let friday = comments::place_range(&mut store, id, 19..25).await?;
//! let thread = comments::start(&mut store, id, friday, Speaker::User(None), Body::parse("Which one?")?).await?;
//! assert_eq!(thread.placement.quote, "Friday");
//! # Ok(()) }
//! ```
//!
//! "The original" is the JavaScript extension that this replaces. It keeps its stores in the same format, and has to
//! be able to open ours.
//!
//! The rules about text, which do no I/O, are in [`text`] and [`markdown`].
#![forbid(unsafe_code)]

pub mod comments;
mod deprecated;
pub mod documents;
mod durable;
mod error;
pub mod fault;
pub mod find;
mod hex;
pub mod history;
mod index;
mod library;
pub mod limits;
pub mod links;
pub mod markdown;
mod model;
pub mod place;
pub mod review;
mod store;
mod strings;
pub mod text;
pub mod time;
mod tracker;
mod transaction;
pub mod word;
mod working_copy;

#[allow(deprecated)]
pub use deprecated::root::*;
pub use documents::{Answer, Edits, NewDocument, Newer};
pub use error::*;
pub use library::Library;
pub use model::*;
pub use review::Which;
pub use store::{Agents, Folder, Listener, LockedStore};
pub use transaction::{Committed, Transaction};
pub use working_copy::files::*;

/// No lock here is held across anything that can panic half way, so a poisoned one is as good as any.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// For keys in memory only: it may differ from one release to the next.
fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(), value)
}

/// Does work on `bytes` of text. If that can take a while, the runtime's other tasks move to another thread first.
pub fn block_if_large<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    const QUICK_BYTES: usize = 256 * 1024;
    if bytes < QUICK_BYTES { work() } else { tokio::task::block_in_place(work) }
}
