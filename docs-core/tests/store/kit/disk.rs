//! A disk that fails at a chosen step, and knows what a power loss would leave of a folder.

use docs_core::fault::FaultHook;
use std::{
    collections::{HashMap, hash_map::Entry},
    ffi::OsString,
    fs::{self, File},
    io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::Mutex,
};

/// What becomes of the things that were not synced.
#[derive(Clone, Copy, Debug)]
pub enum Loss {
    /// Only the process ends: everything written stays.
    Nothing,
    /// New names are there, but a file holds what it did at its last sync, or nothing.
    Bytes,
    /// Files and folders alike are as they were at their last sync.
    BytesAndNames,
}

pub const LOSSES: [Loss; 3] = [Loss::Nothing, Loss::Bytes, Loss::BytesAndNames];

#[derive(Clone)]
struct Name {
    name: OsString,
    inode: u64,
    is_folder: bool,
}

/// What is known to be on the disk, by inode.
#[derive(Default)]
pub struct Synced {
    bytes: HashMap<u64, Vec<u8>>,
    names: HashMap<u64, Vec<Name>>,
    /// Held open, so that no inode number is used twice.
    held: HashMap<u64, File>,
}

fn names_in(folder: &Path) -> Vec<Name> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let found = entries.filter_map(|entry| Some((entry.file_name(), entry.metadata().ok()?)));
    found.map(|(name, found)| Name { name, inode: found.ino(), is_folder: found.is_dir() }).collect()
}

impl Synced {
    /// Takes everything below `path` as synced.
    fn note_all(&mut self, path: &Path) {
        self.note(path);
        if path.is_dir() {
            names_in(path).iter().for_each(|entry| self.note_all(&path.join(&entry.name)));
        }
    }

    fn note(&mut self, path: &Path) {
        let inode = self.hold(path).expect("what was synced is there");
        if path.is_dir() {
            let names = names_in(path);
            for entry in &names {
                self.hold(&path.join(&entry.name));
            }
            self.names.insert(inode, names);
        } else {
            self.bytes.insert(inode, fs::read(path).unwrap());
        }
    }

    fn hold(&mut self, path: &Path) -> Option<u64> {
        let inode = fs::metadata(path).ok()?.ino();
        if let Entry::Vacant(place) = self.held.entry(inode) {
            place.insert(File::open(path).ok()?);
        }
        Some(inode)
    }

    /// Makes `copy` what `folder` would be after the crash. Gives the inode that each of the copy's stands for.
    pub fn copy_after(&self, loss: Loss, folder: &Path, copy: &Path) -> HashMap<u64, u64> {
        let mut made = HashMap::new();
        self.copy_folder(loss, folder, fs::metadata(folder).unwrap().ino(), copy, &mut made);
        made.into_iter().map(|(inode, copy)| (fs::metadata(copy).unwrap().ino(), inode)).collect()
    }

    fn copy_folder(&self, loss: Loss, folder: &Path, inode: u64, copy: &Path, made: &mut HashMap<u64, PathBuf>) {
        fs::create_dir_all(copy).unwrap();
        let names = match loss {
            Loss::BytesAndNames => self.names.get(&inode).cloned().unwrap_or_default(),
            _ => names_in(folder),
        };
        for Name { name, inode, is_folder } in names {
            let (from, to) = (folder.join(&name), copy.join(&name));
            match loss {
                _ if is_folder => self.copy_folder(loss, &from, inode, &to, made),
                _ if made.contains_key(&inode) => fs::hard_link(&made[&inode], &to).unwrap(),
                Loss::Nothing => drop(fs::copy(from, &to).unwrap()),
                _ => fs::write(&to, self.bytes.get(&inode).map_or(&[][..], Vec::as_slice)).unwrap(),
            }
            made.insert(inode, to);
        }
    }
}

type Watcher = Box<dyn FnMut(&'static str, &Synced) + Send>;

/// Shows a test every step, with what is synced at that moment.
pub struct WatchedDisk {
    root: PathBuf,
    state: Mutex<(Synced, Watcher)>,
}

impl WatchedDisk {
    /// Starts with everything below `root` synced.
    pub fn new(root: &Path, watcher: impl FnMut(&'static str, &Synced) + Send + 'static) -> Self {
        let mut synced = Synced::default();
        synced.note_all(root);
        Self { root: root.to_owned(), state: Mutex::new((synced, Box::new(watcher))) }
    }
}

impl FaultHook for WatchedDisk {
    fn step(&self, name: &'static str) -> io::Result<()> {
        let (synced, watcher) = &mut *self.state.lock().unwrap();
        watcher(name, synced);
        Ok(())
    }

    fn synced(&self, path: &Path) {
        if path.starts_with(&self.root) {
            self.state.lock().unwrap().0.note(path);
        }
    }
}

/// Whether the disk works again after its first error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Passing,
    Lasting,
}

/// A disk that is full at one step, counted from 0.
pub struct FailingDisk {
    failure: Failure,
    /// The steps still to pass, and the name of the one that failed.
    state: Mutex<(usize, Option<&'static str>)>,
}

impl FailingDisk {
    pub fn at(step: usize, failure: Failure) -> Self {
        Self { failure, state: Mutex::new((step, None)) }
    }

    pub fn failed_at(&self) -> Option<&'static str> {
        self.state.lock().unwrap().1
    }
}

impl FaultHook for FailingDisk {
    fn step(&self, name: &'static str) -> io::Result<()> {
        match &mut *self.state.lock().unwrap() {
            (_, Some(_)) if self.failure == Failure::Passing => return Ok(()),
            (0, failed) => drop(failed.get_or_insert(name)),
            (to_pass, _) => {
                *to_pass -= 1;
                return Ok(());
            }
        }
        Err(io::ErrorKind::StorageFull.into())
    }
}
