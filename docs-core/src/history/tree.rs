//! The flat tree of a commit: one entry for each document, by file name.

use super::{ObjectId, Record, Result, damaged, id::SHA1};
use gix::objs::TreeRefIter;
use std::{collections::BTreeMap, sync::Arc};

/// A tree as git stores it. Kept as bytes, since a save changes one entry among up to a thousand.
#[derive(Default)]
pub(super) struct Tree(pub(super) Arc<Vec<u8>>);

struct Entry<'a> {
    name: &'a [u8],
    blob: ObjectId,
    bytes: &'a [u8],
}

impl Tree {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// This tree after `records`, applied in their order.
    pub(super) fn with(&self, records: &[Record]) -> Result<Self> {
        let mut changes = BTreeMap::new();
        for record in records {
            if let Some(old) = &record.renamed_from {
                changes.insert(old.as_bytes(), None);
            }
            changes.insert(record.name.as_bytes(), (!record.deleted).then_some(record.blob));
        }

        let mut bytes = Vec::with_capacity(self.0.len() + 64 * records.len());
        let mut rest = self.bytes();
        for (name, blob) in changes {
            while let Some(entry) = first_entry(rest)?
                && entry.name <= name
            {
                if entry.name != name {
                    bytes.extend_from_slice(entry.bytes);
                }
                rest = &rest[entry.bytes.len()..];
            }
            if let Some(blob) = blob {
                bytes.extend_from_slice(&[b"100644 ", name, b"\0", blob.0.as_bytes()].concat());
            }
        }
        bytes.extend_from_slice(rest);
        Ok(Self(Arc::new(bytes)))
    }

    /// Gives each record the blob under its name, and drops those that name nothing in this tree.
    pub(super) fn fill_in(&self, records: &mut Vec<Record>) -> Result<()> {
        let mut by_name: Vec<_> = records.iter_mut().filter(|record| !record.deleted).collect();
        by_name.sort_by(|a, b| a.name.cmp(&b.name));
        let mut rest = self.bytes();
        for record in by_name {
            while let Some(entry) = first_entry(rest)? {
                if entry.name == record.name.as_bytes() {
                    record.blob = entry.blob;
                }
                if entry.name >= record.name.as_bytes() {
                    break;
                }
                rest = &rest[entry.bytes.len()..];
            }
        }
        records.retain(|record| record.deleted || record.blob != ObjectId::default());
        Ok(())
    }
}

fn first_entry(bytes: &[u8]) -> Result<Option<Entry<'_>>> {
    let mut entries = TreeRefIter::from_bytes(bytes, SHA1);
    let Some(entry) = entries.next().transpose().map_err(damaged)? else { return Ok(None) };
    let bytes = &bytes[..entries.offset_to_next_entry(bytes)];
    Ok(Some(Entry { name: entry.filename, blob: ObjectId(entry.oid.to_owned()), bytes }))
}
