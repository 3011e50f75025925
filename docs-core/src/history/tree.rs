//! The tree of a commit: one entry for each document, by file name.

use super::{ObjectId, Record, Result, damaged, id::SHA1};
use gix::objs::{TreeRef, WriteTo, find::Never, tree::Editor, tree::EntryKind};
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
        // Names have no slashes, so there is no subtree to look up, and only the root is written.
        let mut editor = Editor::new(self.decode()?.into(), &Never, SHA1);
        for record in records {
            for name in record.renamed_from.iter().chain(record.deleted.then_some(&record.name)) {
                editor.remove([name.as_str()]).map_err(damaged)?;
            }
            if !record.deleted {
                editor.upsert([record.name.as_str()], EntryKind::Blob, record.blob.0).map_err(damaged)?;
            }
        }
        let mut bytes = Vec::with_capacity(self.0.len());
        editor.write(|tree| tree.write_to(&mut bytes).map(|()| SHA1.null()))?;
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
