//! One pack and its index, for reading.
//!
//! Entries are read from the file instead of a memory map: a mapped file that someone cuts short
//! ends the process with SIGBUS, and the process is the portal.

use super::{OBJECT_MAX_BYTES, ObjectId, Result, damaged, id::SHA1};
use crate::durable::{self, if_there};
use gix_pack::data::{Entry, entry::Header};
use gix_zlib::{Inflate, Status};
use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub(super) const CHECKSUM_BYTES: u64 = 20;

/// Whether a pack is compressed. Its file name says which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PackKind {
    /// One commit, neither compressed nor in deltas, because a person is waiting for it.
    Save,
    /// Compressed and in deltas, by the packer or by git.
    Compacted,
}

impl PackKind {
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Save => "save-",
            Self::Compacted => "pack-",
        }
    }

    pub(super) fn of(stem: &Path) -> Self {
        let name = stem.file_name().unwrap_or_default().as_encoded_bytes();
        if name.starts_with(Self::Save.prefix().as_bytes()) { Self::Save } else { Self::Compacted }
    }
}

pub(super) struct Pack {
    /// The path without `.pack` or `.idx`.
    stem: PathBuf,
    size: u64,
    index: gix_pack::index::File<Vec<u8>>,
    /// Where the entries start, in order, which tells where each one ends.
    offsets: OnceLock<Vec<u64>>,
}

impl Pack {
    pub(super) fn new(stem: PathBuf, size: u64, index: Vec<u8>) -> Result<Self> {
        let index = gix_pack::index::File::from_data(index, stem.clone(), SHA1).map_err(damaged)?;
        Ok(Self { stem, size, index, offsets: OnceLock::new() })
    }

    /// Opens a pack, which is damaged unless both files are there and end as they should.
    pub(super) fn open(stem: PathBuf) -> Result<Self> {
        let index = if_there(fs::read(stem.with_extension("idx")))?;
        let file = if_there(File::open(stem.with_extension("pack")))?;
        let (Some(index), Some(file)) = (index, file) else { return Err(damaged("half of a pack is missing")) };
        let pack = Self::new(stem, file.metadata()?.len(), index)?;
        let checksum = pack.read_at(&file, pack.size.saturating_sub(CHECKSUM_BYTES), CHECKSUM_BYTES)?;
        if checksum == pack.index.pack_checksum().as_bytes() { Ok(pack) } else { Err(pack.damaged()) }
    }

    pub(super) fn stem(&self) -> &Path {
        &self.stem
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ObjectId> {
        (0..self.index.num_objects()).map(|position| ObjectId(self.index.oid_at_index(position).to_owned()))
    }

    pub(super) fn offset_of(&self, id: ObjectId) -> Option<u64> {
        self.index.lookup(id.0).map(|position| self.index.pack_offset_at_index(position))
    }

    /// The entry at `offset` of `file`, which is this pack's: an object or a delta, unpacked.
    pub(super) fn entry(&self, file: &File, offset: u64, inflater: &mut Inflate) -> Result<(Header, Vec<u8>)> {
        let offsets = self.offsets.get_or_init(|| self.index.sorted_offsets());
        let next = offsets.binary_search(&offset).map_err(|_| self.damaged())? + 1;
        let end = offsets.get(next).copied().unwrap_or(self.size.saturating_sub(CHECKSUM_BYTES));
        let stored = self.read_at(file, offset, end.saturating_sub(offset))?;
        let entry = Entry::from_bytes(&stored, 0, SHA1).map_err(|_| self.damaged())?;
        let compressed = stored.get(entry.data_offset as usize..).unwrap_or_default();
        let bytes = inflate(inflater, compressed, entry.decompressed_size).ok_or_else(|| self.damaged())?;
        Ok((entry.header, bytes))
    }

    fn read_at(&self, file: &File, offset: u64, length: u64) -> Result<Vec<u8>> {
        if length > OBJECT_MAX_BYTES as u64 || offset > self.size {
            return Err(self.damaged());
        }
        let mut bytes = vec![0; length as usize];
        match file.read_exact_at(&mut bytes, offset) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(self.damaged()),
            other => Ok(other.map(|()| bytes)?),
        }
    }

    pub(super) fn damaged(&self) -> super::HistoryError {
        damaged(format_args!("{} cannot be read", self.stem.with_extension("pack").display()))
    }
}

/// The stems of the packs in `folder`, intact or not.
pub(super) fn list(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let names = durable::list(folder)?;
    let stems = names.iter().filter_map(|(name, _)| name.strip_suffix(".pack").or(name.strip_suffix(".idx")));
    Ok(stems.filter(|stem| !stem.contains('.')).map(|stem| folder.join(stem)).collect())
}

/// The index goes first, since that is how git finds a pack.
pub(super) fn remove(stem: &Path) -> io::Result<()> {
    let made_by_git: &[&str] =
        if PackKind::of(stem) == PackKind::Compacted { &["rev", "bitmap", "mtimes"] } else { &[] };
    ["idx", "pack"].iter().chain(made_by_git).try_for_each(|ending| durable::remove(&stem.with_extension(ending)))
}

/// Unpacks a whole zlib stream of exactly `size` bytes, checksum included.
pub(super) fn inflate(inflater: &mut Inflate, compressed: &[u8], size: u64) -> Option<Vec<u8>> {
    let size = usize::try_from(size).ok().filter(|size| *size <= OBJECT_MAX_BYTES)?;
    // One byte more, so that a stream that is too long shows.
    let mut bytes = vec![0; size + 1];
    inflater.reset();
    let (status, _, filled) = inflater.once(compressed, &mut bytes).ok()?;
    bytes.truncate(size);
    (status == Status::StreamEnd && filled == size).then_some(bytes)
}
