//! A file in a store that says an ask may be waiting there, so that a start need not open every database.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

const MARK: &str = "asks-waiting";

pub fn is_marked(store: &Path) -> bool {
    store.join(MARK).exists()
}

pub fn mark(store: &Path) -> io::Result<()> {
    if !is_marked(store) {
        OpenOptions::new().write(true).create_new(true).mode(0o600).open(store.join(MARK))?;
        File::open(store)?.sync_all()?;
    }
    Ok(())
}

pub fn unmark(store: &Path) -> io::Result<()> {
    if is_marked(store) { fs::remove_file(store.join(MARK)) } else { Ok(()) }
}
