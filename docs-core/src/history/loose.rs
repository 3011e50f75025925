//! Loose objects: one compressed file each, as git writes them.

use super::{OBJECT_MAX_BYTES, ObjectId, Result, damaged, layout, objects::Object, pack::inflate};
use crate::durable::{self, if_there};
use crate::hex;
use gix_zlib::Inflate;
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Room for the longest kind, a space, a 64-bit size and a NUL.
const HEADER_MAX_BYTES: usize = 32;

pub(super) fn path(objects: &Path, id: ObjectId) -> PathBuf {
    let hex = id.to_string();
    objects.join(&hex[..2]).join(&hex[2..])
}

/// Every loose object. Half-written files among them are removed on the way.
pub(super) fn list(objects: &Path) -> io::Result<Vec<ObjectId>> {
    let mut ids = Vec::new();
    for (start, folder) in durable::list(objects)?.into_iter().filter(|(name, _)| hex::is(name, 2)) {
        for (rest, file) in durable::list(&folder.path())? {
            match format!("{start}{rest}").parse() {
                Ok(id) => ids.push(id),
                Err(_) if layout::is_leftover(&rest) => durable::remove(&file.path())?,
                Err(_) => {}
            }
        }
    }
    Ok(ids)
}

pub(super) fn read(objects: &Path, id: ObjectId, inflater: &mut Inflate) -> Result<Option<Object>> {
    let Some(compressed) = if_there(fs::read(path(objects, id)))? else { return Ok(None) };
    let truncated = || damaged(format_args!("the object {id} is cut off"));
    let mut header = [0; HEADER_MAX_BYTES];
    inflater.reset();
    let (_, _, filled) = inflater.prefix(&compressed, &mut header).map_err(|_| truncated())?;
    let (kind, size, header_size) = gix::objs::decode::loose_header(&header[..filled]).map_err(|_| truncated())?;
    let size = size.min(OBJECT_MAX_BYTES as u64) + header_size as u64;
    let mut bytes = inflate(inflater, &compressed, size).ok_or_else(truncated)?;
    bytes.drain(..header_size);
    Ok(Some(Object { kind, bytes: Arc::new(bytes) }))
}

/// Removes an object, and its folder if that leaves it empty.
pub(super) fn remove(objects: &Path, id: ObjectId) -> io::Result<()> {
    let file = path(objects, id);
    durable::remove(&file)?;
    let _ = file.parent().map(fs::remove_dir);
    Ok(())
}
