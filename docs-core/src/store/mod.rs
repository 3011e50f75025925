//! One folder's documents: their files, history and index, kept in agreement.
//!
//! A [`Folder`] has one owner at a time, in the order they came: the [`Visit`]. What is known of the documents stays
//! in memory, so that a read needs neither git nor SQLite. Those two are opened for a write and closed when idle.

mod authors;
mod comments;
mod create;
mod disk;
mod displaced;
mod edit;
mod folder;
mod load;
mod look;
mod names;
mod record;
mod review;
mod revisions;
mod save;
mod suggestions;
mod survey;
pub(crate) mod waiting;

pub use authors::Authored;
pub use create::NewDocument;
pub use edit::{Answer, Edited, Edits, Newer};
pub use folder::{Folder, Visit};
pub use review::Which;
pub use revisions::Size;
pub use save::Saved;

/// How often a write starts over because the file changed between the look and the write.
const TRIES: usize = 50;

/// Runs a write again for as long as it fails with [`crate::Error::Raced`].
macro_rules! retrying {
    ($attempt:expr) => {{
        let mut tries = 1;
        loop {
            match $attempt.await {
                Err(crate::Error::Raced) if tries < super::TRIES => tries += 1,
                outcome => break outcome,
            }
        }
    }};
}
use retrying;

/// Does work on `bytes` of text, stepping aside for other folders if that can take a while.
pub fn weighty<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    const QUICK_BYTES: usize = 256 * 1024;
    if bytes < QUICK_BYTES { work() } else { tokio::task::block_in_place(work) }
}
