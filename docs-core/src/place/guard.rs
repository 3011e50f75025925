//! The check that a store is the portal's own, and the lock that gives it one writer.

use super::{PlaceError, Result};
use crate::durable::{self, if_there};
use rustix::{
    fs::{FlockOperation, Mode, OFlags, flock},
    io::Errno,
};
use std::{
    fs::{self, Metadata, Permissions},
    io,
    os::{
        fd::OwnedFd,
        unix::fs::{MetadataExt, PermissionsExt},
    },
    path::Path,
};

const GROUP_AND_OTHERS: u32 = 0o077;

/// Proof that a store was checked, and that nobody else who takes a guard is using it.
///
/// The lock is on the store's folder itself, so it leaves no file and ends with the process.
#[derive(Debug)]
pub struct Guard {
    folder: OwnedFd,
}

impl Guard {
    /// Locks the store without waiting, checks everything in it, and closes it to other users.
    pub fn take(store: &Path) -> Result<Self> {
        own_folder(store)?;
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let folder = rustix::fs::open(store, flags, Mode::empty()).map_err(io::Error::from)?;
        match flock(&folder, FlockOperation::NonBlockingLockExclusive) {
            Ok(()) => {}
            Err(Errno::WOULDBLOCK) => return Err(PlaceError::Busy),
            // NFS, for one, cannot lock a folder. That is no reason to keep people from their documents.
            Err(error) => tracing::debug!("{} cannot be locked: {error}", store.display()),
        }
        let guard = Self { folder };

        for folder in store.parent().into_iter().chain([store]) {
            own_folder(folder)?;
            close_to_others(folder)?;
        }
        check_contents(store)?;
        for (name, entry) in durable::list(store)? {
            if name.ends_with(durable::TEMPORARY) {
                // Left by a crash and harmless, so a read-only disk may keep it.
                let _ = fs::remove_file(entry.path());
            }
            close_to_others(&entry.path())?;
        }
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Closing is not enough: a child between its fork and its exec shares the descriptor.
        let _ = flock(&self.folder, FlockOperation::Unlock);
    }
}

/// Whether there is a folder at `path`. Anything else there, or another user's folder, is an error.
pub(crate) fn own_folder(path: &Path) -> Result<bool> {
    let Some(found) = if_there(fs::symlink_metadata(path))? else { return Ok(false) };
    check(path, &found)?;
    if found.is_dir() { Ok(true) } else { Err(PlaceError::NotOurs { path: path.to_owned(), why: "is not a folder" }) }
}

pub(super) fn check(path: &Path, found: &Metadata) -> Result<()> {
    let why = if found.is_symlink() {
        "is a link"
    } else if !found.is_file() && !found.is_dir() {
        "is a pipe, a socket or a device"
    } else if found.uid() != rustix::process::geteuid().as_raw() {
        "belongs to another user"
    } else {
        return Ok(());
    };
    Err(PlaceError::NotOurs { path: path.to_owned(), why })
}

fn check_contents(store: &Path) -> Result<()> {
    let mut folders = vec![store.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in if_there(fs::read_dir(&folder))?.into_iter().flatten() {
            let entry = entry?;
            let Some(found) = if_there(entry.metadata())? else { continue };
            check(&entry.path(), &found)?;
            if found.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    Ok(())
}

/// Takes rights away and never adds one: a store made read-only on purpose stays so.
fn close_to_others(path: &Path) -> io::Result<()> {
    match if_there(fs::symlink_metadata(path))? {
        Some(found) if found.mode() & GROUP_AND_OTHERS != 0 => {
            fs::set_permissions(path, Permissions::from_mode(found.mode() & 0o700))
        }
        _ => Ok(()),
    }
}
