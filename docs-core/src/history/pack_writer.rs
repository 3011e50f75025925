//! Writing a pack and its index, so that both are synced before either gets its final name.

use super::{
    ObjectId, Result, damaged,
    id::SHA1,
    pack::{self, CHECKSUM_BYTES, Pack, PackKind},
};
use crate::{
    durable::{self, NewFile},
    fault::Faults,
    hex,
};
use gix::{hash::Hasher, objs::Kind};
use gix_pack::data::{self, entry::Header};
use gix_zlib::{Compression, stream::deflate};
use std::{
    cell::RefCell,
    io::{self, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

/// How much is buffered for one write to the file.
const WRITE_BYTES: usize = 256 * 1024;
/// In an index, an offset with this bit is the number of a 64-bit offset in a later table.
const LARGE_OFFSET: u32 = 1 << 31;

struct IndexEntry {
    id: ObjectId,
    offset: u64,
    crc: u32,
}

/// Bytes on their way to the file, shared with the compressor, which is costly to make anew.
#[derive(Clone, Default)]
struct Buffer(Rc<RefCell<Vec<u8>>>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A pack being written. Dropping it leaves nothing behind.
pub(super) struct PackWriter {
    stem: PathBuf,
    file: NewFile,
    /// How many bytes are in the file, and their hash.
    size: u64,
    hasher: Hasher,
    buffer: Buffer,
    compressor: deflate::Write<Buffer>,
    entries: Vec<IndexEntry>,
}

impl PackWriter {
    /// Starts a pack that will be given exactly `count` different objects.
    pub(super) fn create(folder: &Path, pack_kind: PackKind, count: usize) -> Result<Self> {
        // Named at random, not by content as git does: removing an abandoned pack must not remove an equal one.
        let stem = folder.join(format!("{}{}", pack_kind.prefix(), hex::random(40)?));
        let level = if pack_kind == PackKind::Save { Compression::NONE } else { Compression::DEFAULT };
        let mut buffer = Buffer::default();
        buffer.write_all(&data::header::encode(data::Version::V2, count as u32))?;
        Ok(Self {
            file: NewFile::create(stem.with_extension("pack"))?,
            stem,
            size: 0,
            hasher: gix::hash::hasher(SHA1),
            compressor: deflate::Write::new(buffer.clone(), level),
            buffer,
            entries: Vec::with_capacity(count),
        })
    }

    pub(super) fn add(&mut self, id: ObjectId, kind: Kind, bytes: &[u8]) -> io::Result<()> {
        let header = match kind {
            Kind::Commit => Header::Commit,
            Kind::Tree => Header::Tree,
            Kind::Blob => Header::Blob,
            Kind::Tag => Header::Tag,
        };
        self.add_entry(id, header, bytes)
    }

    /// Adds an object as a delta against the one added just before it.
    pub(super) fn add_delta(&mut self, id: ObjectId, delta: &[u8]) -> io::Result<()> {
        let base = self.entries.last().ok_or_else(|| io::Error::other("a delta needs a base"))?;
        self.add_entry(id, Header::OfsDelta { base_distance: self.offset() - base.offset }, delta)
    }

    fn offset(&self) -> u64 {
        self.size + self.buffer.0.borrow().len() as u64
    }

    fn add_entry(&mut self, id: ObjectId, header: Header, bytes: &[u8]) -> io::Result<()> {
        if id == ObjectId::default() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the text is part of a SHA-1 collision attack"));
        }
        let offset = self.offset();
        header.write_to(bytes.len() as u64, &mut self.buffer)?;
        self.compressor.write_all(bytes)?;
        self.compressor.flush()?;
        self.compressor.reset();
        let crc = crc32fast::hash(&self.buffer.0.borrow()[(offset - self.size) as usize..]);
        self.entries.push(IndexEntry { id, offset, crc });

        let mut buffer = self.buffer.0.borrow_mut();
        if buffer.len() >= WRITE_BYTES {
            self.hasher.update(&buffer);
            self.file.write_all(&buffer)?;
            self.size += buffer.len() as u64;
            buffer.clear();
        }
        Ok(())
    }

    /// Writes both files, syncs both, names both and syncs their folder.
    pub(super) fn finish(mut self, faults: &Faults) -> Result<Pack> {
        let size = self.offset() + CHECKSUM_BYTES;
        let mut rest = self.buffer.0.take();
        self.hasher.update(&rest);
        let checksum = self.hasher.try_finalize().map_err(damaged)?;
        rest.extend_from_slice(checksum.as_bytes());
        self.file.write_all(&rest)?;

        let index = encode_index(self.entries, checksum.as_bytes())?;
        let mut index_file = NewFile::create(self.stem.with_extension("idx"))?;
        index_file.write_all(&index)?;
        let pack = Pack::new(self.stem, size, index)?;
        faults.step("pack written")?;

        self.file.sync(faults)?;
        index_file.sync(faults)?;
        faults.step("pack synced")?;

        let name_both = || {
            self.file.place()?;
            faults.step("pack named")?;
            index_file.place()?;
            faults.step("pack index named")?;
            durable::sync_parent(pack.stem(), faults)
        };
        if let Err(error) = name_both() {
            let _ = pack::remove(pack.stem());
            return Err(error.into());
        }
        Ok(pack)
    }
}

/// Version 2 of git's pack index. gix makes one only by unpacking and hashing the whole pack again.
fn encode_index(mut entries: Vec<IndexEntry>, pack_checksum: &[u8]) -> Result<Vec<u8>> {
    entries.sort_unstable_by_key(|entry| entry.id);
    let mut index = b"\xfftOc\0\0\0\x02".to_vec();
    for byte in 0..=u8::MAX {
        let up_to_byte = entries.partition_point(|entry| entry.id.0.first_byte() <= byte);
        index.extend_from_slice(&(up_to_byte as u32).to_be_bytes());
    }
    for entry in &entries {
        index.extend_from_slice(entry.id.0.as_bytes());
    }
    for entry in &entries {
        index.extend_from_slice(&entry.crc.to_be_bytes());
    }
    let mut large = Vec::new();
    for entry in &entries {
        let mut offset = entry.offset as u32;
        if entry.offset >= u64::from(LARGE_OFFSET) {
            offset = LARGE_OFFSET | large.len() as u32;
            large.push(entry.offset.to_be_bytes());
        }
        index.extend_from_slice(&offset.to_be_bytes());
    }
    index.extend_from_slice(large.as_flattened());
    index.extend_from_slice(pack_checksum);
    let mut hasher = gix::hash::hasher(SHA1);
    hasher.update(&index);
    index.extend_from_slice(hasher.try_finalize().map_err(damaged)?.as_bytes());
    Ok(index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::blob_id;

    #[test]
    fn an_index_finds_objects_past_two_gigabytes() {
        let offsets = [12, (1 << 31) - 1, 1 << 31, 5 << 32];
        let id = |offset: u64| blob_id(&offset.to_be_bytes());
        let entries = offsets.map(|offset| IndexEntry { id: id(offset), offset, crc: 0 });
        let pack = Pack::new(PathBuf::new(), 0, encode_index(entries.into(), &[0; 20]).unwrap()).unwrap();
        assert_eq!(offsets.map(|offset| pack.offset_of(id(offset))), offsets.map(Some));
    }
}
