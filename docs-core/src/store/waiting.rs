//! A file in a store that says an ask may be waiting there, so that a start need not open every database.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

use crate::durable;
use crate::fault::Faults;
use std::io;
use std::path::Path;

const MARK: &str = "asks-waiting";

pub fn is_marked(store: &Path) -> bool {
    store.join(MARK).exists()
}

pub fn mark(store: &Path) -> io::Result<()> {
    let mark = store.join(MARK);
    if durable::make_file(&mark)? { durable::sync_parent(&mark, &Faults::default()) } else { Ok(()) }
}

pub fn unmark(store: &Path) -> io::Result<()> {
    // Looked for first, since a read-only disk refuses to remove even what is not there.
    if is_marked(store) { durable::remove(&store.join(MARK)) } else { Ok(()) }
}
