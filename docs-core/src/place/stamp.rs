//! Noticing, in a few system calls, that someone else has touched an open store.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

/// What a store looks like from outside. It changes with every commit and database write, when the
/// store is replaced, and when its owner or mode changes. Packing leaves it as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp([Option<Metadata>; 5]);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Metadata {
    identity: (u64, u64),
    owner: u32,
    mode: u32,
    /// Size and time of change, for files only: a folder's change with every file made in it.
    content: Option<(u64, i64, i64)>,
}

impl Stamp {
    /// Looks at the store now.
    pub fn of(store: &Path) -> Self {
        let inside = |name| Metadata::at(&store.join(name));
        Self([
            Metadata::at(store),
            inside("git"),
            inside("git/refs/heads/main"),
            inside("docs.sqlite"),
            inside("docs.sqlite-wal"),
        ])
    }
}

impl Metadata {
    fn at(path: &Path) -> Option<Self> {
        let found = fs::symlink_metadata(path).ok()?;
        Some(Self {
            identity: (found.dev(), found.ino()),
            owner: found.uid(),
            mode: found.mode(),
            content: found.is_file().then(|| (found.size(), found.mtime(), found.mtime_nsec())),
        })
    }
}
