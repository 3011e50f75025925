//! What a store tells its listener.

use crate::{Author, ThreadId};

/// Something that happened to a document. Events come in order, while the store is still locked.
#[derive(Clone, Debug)]
pub enum Event {
    /// It has a new revision.
    Revision {
        /// Its number.
        revision: u32,
        /// Who made it.
        author: Author,
        /// When.
        at: String,
    },
    /// A thread, a comment or an ask changed.
    Threads,
    /// An ask waits for its wake: that of one thread, or those that go together.
    Ask(Option<ThreadId>),
    /// `Folder::let_go` has to be run.
    #[deprecated = "never sent once `Files::for_background` is implemented"]
    Holding,
    /// A change was kept.
    Changes,
    /// Its owner, or suggestions only, was changed.
    Settings,
    /// It was deleted.
    Deleted,
}
