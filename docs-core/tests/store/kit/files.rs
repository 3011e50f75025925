//! A chat's folder on the real disk, with the portal's order of steps and a fault point between each two.

use async_trait::async_trait;
use docs_core::{Entry, Listing, fault::Faults, place::Identity};
use docs_core::{
    FileError, FileResult, FileState, FileType, Files, HardLinks, HeldFile, ReadRequest, ReadResult, Stat,
};
use std::{
    collections::HashMap,
    fs::{self, Metadata},
    io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

const TEMPORARY: &str = ".written.tmp";

#[derive(Clone)]
pub struct DiskFiles {
    /// The chat's folder.
    pub root: PathBuf,
    /// The directory that the calls are about.
    pub documents: PathBuf,
    pub faults: Faults,
    /// Lets a copy pass for the folder it was made of, as it would be after a crash.
    pub former_inodes: HashMap<u64, u64>,
}

fn refusal(error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound => FileError::Missing,
        io::ErrorKind::AlreadyExists => FileError::Exists,
        _ => FileError::Io(error),
    }
}

impl DiskFiles {
    fn describe(&self, found: &Metadata) -> Stat {
        let modified = found.mtime() as f64 * 1e3 + found.mtime_nsec() as f64 / 1e6;
        let change = format!("{}:{}:{}:{}", found.ino(), found.size(), found.ctime(), found.ctime_nsec());
        let inode = self.former_inodes.get(&found.ino()).copied().unwrap_or(found.ino());
        Stat {
            shape: if found.is_dir() { FileType::Folder } else { FileType::File },
            identity: Identity { dev: found.dev().to_string(), ino: inode.to_string() },
            born: None,
            names: found.nlink(),
            facts: FileState { size: found.size(), modified, change },
        }
    }

    fn look(&self, name: &str) -> FileResult<Stat> {
        Ok(self.describe(&fs::metadata(self.documents.join(name)).map_err(refusal)?))
    }

    fn read_one(&self, wanted: ReadRequest) -> FileResult<ReadResult> {
        let Stat { facts, names: 1, .. } = self.look(&wanted.name)? else { return Err(FileError::Invalid) };
        if wanted.unless.as_ref() == Some(&facts.change) {
            return Ok(ReadResult::Unchanged);
        }
        Ok(ReadResult::Read { facts, bytes: fs::read(self.documents.join(&wanted.name))? })
    }

    fn write(&self, name: &str, bytes: &[u8]) -> FileResult<FileState> {
        let temporary = self.documents.join(TEMPORARY);
        fs::write(&temporary, bytes)?;
        self.faults.step("file written")?;
        self.faults.synced(&temporary);
        fs::rename(temporary, self.documents.join(name))?;
        self.sync_folder("file placed")?;
        Ok(self.look(name)?.facts)
    }

    fn sync_folder(&self, step: &'static str) -> FileResult<()> {
        self.faults.step(step)?;
        self.faults.synced(&self.documents);
        Ok(())
    }
}

#[async_trait]
impl Files for DiskFiles {
    async fn read(&self, wanted: Vec<ReadRequest>) -> FileResult<Vec<FileResult<ReadResult>>> {
        self.look("")?;
        Ok(wanted.into_iter().map(|wanted| self.read_one(wanted)).collect())
    }

    async fn list(&self) -> FileResult<Vec<String>> {
        let entries = fs::read_dir(&self.documents).map_err(refusal)?;
        Ok(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect())
    }

    async fn create(&self, name: &str, bytes: &[u8]) -> FileResult<FileState> {
        if self.look(name).is_ok() { Err(FileError::Exists) } else { self.write(name, bytes) }
    }

    async fn replace(
        &self,
        name: &str,
        bytes: &[u8],
        expected: Option<&FileState>,
    ) -> FileResult<(FileState, Option<HeldFile>)> {
        let present = self.look(name)?.facts;
        if expected.is_some_and(|expected| expected.change != present.change) {
            return Err(FileError::Conflict);
        }
        Ok((self.write(name, bytes)?, None))
    }

    /// These tests write from outside only between two requests, so nothing lands in a replaced file.
    async fn recheck(&self, _: &HeldFile) -> FileResult<Option<Vec<u8>>> {
        Ok(None)
    }

    async fn release(&self, _: HeldFile) -> FileResult<Option<Vec<u8>>> {
        Ok(None)
    }

    async fn rename(&self, name: &str, to: &str, _: &Identity) -> FileResult<()> {
        fs::hard_link(self.documents.join(name), self.documents.join(to)).map_err(refusal)?;
        self.faults.step("file has both names")?;
        fs::remove_file(self.documents.join(name))?;
        self.sync_folder("file renamed")
    }

    async fn remove(&self, name: &str, _: HardLinks, _: &Identity) -> FileResult<()> {
        fs::remove_file(self.documents.join(name)).map_err(refusal)?;
        self.sync_folder("file removed")
    }

    async fn make_folder(&self) -> FileResult<()> {
        fs::create_dir(&self.documents).map_err(refusal)?;
        // The portal does not sync this, but a journalling file system does with the first file in it.
        self.faults.synced(self.documents.parent().unwrap());
        Ok(())
    }

    async fn identity(&self) -> FileResult<Identity> {
        Ok(self.look("")?.identity)
    }

    async fn sweep(&self) {
        let _ = fs::remove_file(self.documents.join(TEMPORARY));
    }

    async fn check_chat_folder(&self) -> FileResult<()> {
        Ok(())
    }

    async fn check_readable(&self) -> FileResult<()> {
        Ok(())
    }

    async fn stat(&self, path: &str) -> FileResult<Option<Stat>> {
        Ok(fs::symlink_metadata(path).ok().map(|found| self.describe(&found)))
    }

    fn directory(&self, path: &str) -> Option<Box<dyn Files + '_>> {
        Some(Box::new(Self { documents: self.root.join(path), ..self.clone() }))
    }

    async fn list_directories(&self, paths: Vec<String>) -> FileResult<Vec<FileResult<Listing>>> {
        let entry = |found: io::Result<fs::DirEntry>| {
            let (name, found) = found.and_then(|it| Ok((it.file_name().into_string().unwrap(), it.metadata()?)))?;
            let Stat { shape: kind, facts, .. } = self.describe(&found);
            Ok(Entry { name, kind, is_link: false, size: facts.size, modified: facts.modified })
        };
        let list = |path| fs::read_dir(self.root.join(path))?.map(entry).collect::<io::Result<_>>();
        let listing = |path| Ok(Listing { entries: list(path).map_err(refusal)?, is_truncated: false });
        Ok(paths.into_iter().map(listing).collect())
    }

    async fn sandboxed(&self) -> FileResult<bool> {
        Ok(false)
    }

    async fn move_in(&self, from: &str, to: &Path) -> FileResult<()> {
        Ok(fs::rename(from, to)?)
    }
}
