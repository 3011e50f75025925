//! The files and folders that make a directory a git directory, and those that must not be in it.

use crate::{
    durable::{self, NewFile, if_there},
    fault::Faults,
};
use std::{fs, io, path::Path};

const FILES: [(&str, &str); 2] = [
    ("HEAD", "ref: refs/heads/main\n"),
    ("config", "[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n\tbare = false\n\tlogallrefupdates = true\n"),
];

/// We ignore these, but they would make git, run on the store by a person, start programs or show a different history.
const UNWANTED: [&str; 7] =
    ["hooks", "objects/info/alternates", "info/grafts", "info/attributes", "shallow", "commondir", "config.worktree"];

/// Where git and we leave locks and half-written files.
const WRITTEN_FOLDERS: [&str; 7] =
    ["", "refs/heads", "logs", "logs/refs/heads", "objects", "objects/info", "objects/pack"];

/// Creates what is missing and removes what a crash left. An intact directory is not written to.
pub(super) fn prepare(git_dir: &Path, faults: &Faults) -> io::Result<()> {
    for folder in ["objects/pack", "refs/heads"] {
        durable::make_folder(&git_dir.join(folder), faults)?;
    }
    for folder in WRITTEN_FOLDERS {
        for (name, entry) in durable::list(&git_dir.join(folder))? {
            if is_leftover(&name) {
                remove_any(&entry.path())?;
            }
        }
    }
    for name in UNWANTED {
        remove_any(&git_dir.join(name))?;
    }
    for (name, content) in FILES {
        let path = git_dir.join(name);
        if if_there(fs::read(&path))?.as_deref() != Some(content.as_bytes()) {
            NewFile::create(path)?.finish_with(content.as_bytes(), faults)?;
        }
    }
    Ok(())
}

/// Removes git's index, reflogs and commit graph. They name recent objects, and git fails if one of those is gone.
pub(super) fn remove_caches(git_dir: &Path) -> io::Result<()> {
    ["index", "logs", "objects/info/commit-graph"].iter().try_for_each(|name| remove_any(&git_dir.join(name)))
}

/// We hold the store's guard, so every lock and temporary file is stale.
pub(super) fn is_leftover(name: &str) -> bool {
    name.ends_with(".lock")
        || name.ends_with(durable::TEMPORARY)
        || name.starts_with("tmp_")
        || name.starts_with(".tmp-")
        || name == "gc.pid"
        || name == "packed-refs.new"
}

fn remove_any(path: &Path) -> io::Result<()> {
    match if_there(fs::symlink_metadata(path))? {
        Some(found) if found.is_dir() => fs::remove_dir_all(path),
        Some(_) => durable::remove(path),
        None => Ok(()),
    }
}
