//! `refs/heads/main`, the history's one branch.

use super::ObjectId;
use crate::{
    durable::{self, NewFile, if_there},
    fault::Faults,
};
use std::{
    fs::{self, OpenOptions},
    io::{self, ErrorKind},
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

const NAME: &str = "refs/heads/main";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tip {
    Absent,
    At(ObjectId),
    /// There is a ref, but it holds no id: a writer that does not sync lost its power.
    Truncated,
}

impl Tip {
    pub(super) fn of(head: Option<ObjectId>) -> Self {
        head.map_or(Self::Absent, Self::At)
    }
}

pub(super) struct Branch {
    file: PathBuf,
    packed: PathBuf,
    /// Where a new file is written first. Not `main.lock`, since git never clears a lock that a kill left, and not in
    /// `refs`, where git would read it as a branch.
    temporary: PathBuf,
    /// Whether the file's directory entry is known to be synced. git does not sync it, and we may have been killed just
    /// before we did.
    name_is_synced: AtomicBool,
}

impl Branch {
    pub(super) fn of(git_dir: &Path) -> Self {
        let temporary = git_dir.join(format!("main{}", durable::TEMPORARY));
        Self { file: git_dir.join(NAME), packed: git_dir.join("packed-refs"), temporary, name_is_synced: false.into() }
    }

    pub(super) fn read(&self) -> io::Result<Tip> {
        let tip = |hex: &str| hex.trim().parse().map_or(Tip::Truncated, Tip::At);
        if let Some(bytes) = if_there(fs::read(&self.file))? {
            return Ok(tip(&String::from_utf8_lossy(&bytes)));
        }
        let Some(bytes) = if_there(fs::read(&self.packed))? else { return Ok(Tip::Absent) };
        let lines = String::from_utf8_lossy(&bytes);
        Ok(lines.lines().find_map(|line| line.strip_suffix(NAME)?.strip_suffix(' ')).map_or(Tip::Absent, tip))
    }

    /// Moves the branch, and syncs it.
    pub(super) fn point_at(&self, commit: ObjectId, faults: &Faults) -> io::Result<()> {
        let line = format!("{commit}\n");
        if !(self.name_is_synced.load(Ordering::Relaxed) && self.overwrite(line.as_bytes(), faults)?) {
            self.name_is_synced.store(false, Ordering::Relaxed);
            NewFile::create_as(self.temporary.clone(), self.file.clone())?.finish_with(line.as_bytes(), faults)?;
            self.name_is_synced.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Overwrites the old id in place: one sync where a rename takes two. The 41 bytes lie in one sector, which a disk
    /// writes atomically.
    fn overwrite(&self, line: &[u8], faults: &Faults) -> io::Result<bool> {
        let file = match OpenOptions::new().write(true).open(&self.file) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
                return Ok(false);
            }
            other => other?,
        };
        let found = file.metadata()?;
        // A second link belongs to a backup made of hard links, which must keep its own tip.
        if found.len() != line.len() as u64 || found.nlink() != 1 {
            return Ok(false);
        }
        file.write_all_at(line, 0)?;
        faults.step("branch written")?;
        durable::sync_file(&file, &self.file, faults)?;
        Ok(true)
    }

    /// Takes the branch back to before its first commit.
    pub(super) fn remove(&self, faults: &Faults) -> io::Result<()> {
        for file in [&self.packed, &self.file] {
            durable::remove(file)?;
            durable::sync_parent(file, faults)?;
        }
        Ok(())
    }
}
