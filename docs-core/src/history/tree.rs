//! The tree of a commit: one entry for each document, by file name.

use super::{ObjectId, Record, Result, damaged, id::SHA1};
use gix::objs::tree::{EntryKind, EntryRef};
use gix::objs::{TreeRef, WriteTo};
use std::sync::Arc;

/// An encoded git tree.
#[derive(Default)]
pub(super) struct Tree(pub(super) Arc<Vec<u8>>);

impl Tree {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn decode(&self) -> Result<TreeRef<'_>> {
        TreeRef::from_bytes(&self.0, SHA1).map_err(damaged)
    }

    /// This tree after `records`, applied in their order.
    pub(super) fn with(&self, records: &[Record]) -> Result<Self> {
        // Entries that borrow their names take less than half the time of gix's tree editor among 1000 documents.
        let mut tree = self.decode()?;
        for record in records {
            let old = record.renamed_from.iter().map(|name| (name, false));
            for (name, stays) in old.chain([(&record.name, !record.deleted)]) {
                let entry =
                    EntryRef { mode: EntryKind::Blob.into(), filename: name.as_str().into(), oid: &record.blob.0 };
                let at = tree.entries.binary_search(&entry).map_or_else(|at| at..at, |at| at..at + 1);
                tree.entries.splice(at, stays.then_some(entry));
            }
        }
        let mut bytes = Vec::with_capacity(self.0.len() + 64 * records.len());
        tree.write_to(&mut bytes)?;
        Ok(Self(Arc::new(bytes)))
    }

    /// Gives each record the blob under its name, and drops those that name nothing in this tree.
    pub(super) fn fill_in(&self, records: &mut Vec<Record>) -> Result<()> {
        let tree = self.decode()?;
        records.retain_mut(|record| {
            let entry = || tree.bisect_entry(record.name.as_str().into(), false);
            record.deleted || entry().map(|entry| record.blob = ObjectId(entry.oid.to_owned())).is_some()
        });
        Ok(())
    }
}
