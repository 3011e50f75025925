//! Writes inside a store that outlast a power loss. Nothing here is for a chat's folder.
#![allow(clippy::disallowed_methods)]

use crate::{fault::Faults, hex};
use std::{
    fs::{self, DirBuilder, DirEntry, File, OpenOptions},
    io::{self, ErrorKind, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

/// The ending of every file that is not in its place yet.
pub(crate) const TEMPORARY: &str = ".tmp";

/// A file being written beside its place. It is removed when dropped, unless it was placed.
pub(crate) struct NewFile {
    file: File,
    temporary: PathBuf,
    place: PathBuf,
    placed: bool,
}

impl NewFile {
    pub(crate) fn create(place: PathBuf) -> io::Result<Self> {
        let mut temporary = place.clone().into_os_string();
        temporary.push(format!(".{}{TEMPORARY}", hex::random(12)?));
        Self::create_as(temporary.into(), place)
    }

    pub(crate) fn create_as(temporary: PathBuf, place: PathBuf) -> io::Result<Self> {
        Ok(Self { file: create_private(&temporary)?, temporary, place, placed: false })
    }

    pub(crate) fn sync(&self, faults: &Faults) -> io::Result<()> {
        sync_file(&self.file, &self.temporary, faults)
    }

    /// Gives the file its name, which lasts once the folder is synced.
    pub(crate) fn place(mut self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.place)?;
        self.placed = true;
        Ok(())
    }

    /// Writes `bytes` and takes every step up to the folder's sync.
    pub(crate) fn finish_with(mut self, bytes: &[u8], faults: &Faults) -> io::Result<()> {
        let place = self.place.clone();
        self.write_all(bytes)?;
        faults.step("small file written")?;
        self.sync(faults)?;
        self.place()?;
        faults.step("small file placed")?;
        sync_parent(&place, faults)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if !self.placed {
            // What cannot be removed now is cleared at the next opening.
            let _ = fs::remove_file(&self.temporary);
        }
    }
}

pub(crate) fn sync_file(file: &File, path: &Path, faults: &Faults) -> io::Result<()> {
    file.sync_data()?;
    faults.synced(path);
    Ok(())
}

/// Makes the name of `path` last, by syncing the folder it is in.
pub(crate) fn sync_parent(path: &Path, faults: &Faults) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match File::open(folder)?.sync_all() {
        // Some network and shared-folder file systems cannot sync a folder, and do not need to.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {}
        other => other?,
    }
    faults.synced(folder);
    Ok(())
}

/// Makes a folder, closed to other users, and those above it, unless it is there.
pub(crate) fn make_folder(path: &Path, faults: &Faults) -> io::Result<()> {
    if if_there(fs::symlink_metadata(path))?.is_some() {
        return Ok(());
    }
    if let Some(parent) = path.parent().filter(|parent| !parent.as_os_str().is_empty()) {
        make_folder(parent, faults)?;
    }
    match DirBuilder::new().mode(0o700).create(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => sync_parent(path, faults),
    }
}

/// Makes an empty file, closed to other users, unless it is there. Says whether it made one.
pub(crate) fn make_file(path: &Path) -> io::Result<bool> {
    match create_private(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        made => made.map(|_| true),
    }
}

fn create_private(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)
}

/// Turns "no such file" into `None`.
pub(crate) fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The entries of a folder whose names are UTF-8; none if it is not there.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<(String, DirEntry)>> {
    let mut named = Vec::new();
    for entry in if_there(fs::read_dir(folder))?.into_iter().flatten() {
        let entry = entry?;
        named.extend(entry.file_name().into_string().ok().map(|name| (name, entry)));
    }
    Ok(named)
}

/// Removes a file that may be gone already.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    if_there(fs::remove_file(path)).map(drop)
}
