//! What other programs write to the files. That becomes revisions too, by transactions of its own.

mod git;
pub(crate) mod late_write;
mod renames;
pub(crate) mod scan;
pub(crate) mod snapshot;
