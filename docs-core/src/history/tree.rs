//! The trees of a commit. A document's name is its path in them.

use super::{ObjectId, Record, Result, damaged, id, id::SHA1, objects::Reader};
use gix::objs::tree::{EntryKind, EntryRef};
use gix::objs::{Kind, TreeRef, WriteTo};
use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

/// An encoded tree, with its id.
pub(super) type Tree = (ObjectId, Arc<Vec<u8>>);

/// A path and its blob, if it has one. Lists of these are sorted by path, so a directory's are next to each other.
type Leaf<'a> = (&'a str, Option<ObjectId>);

/// The latest tree of each directory that was written to, so that a save reads none. A directory ends in `/`.
#[derive(Default)]
pub(super) struct Trees(HashMap<String, Tree>);

impl Trees {
    /// Applies `records` to the tree `root`. Gives the trees on their paths, the new root last.
    pub(super) fn apply(
        &mut self,
        root: Option<ObjectId>,
        records: &[Record],
        read: &mut dyn FnMut(ObjectId) -> Result<Arc<Vec<u8>>>,
    ) -> Result<Vec<Tree>> {
        let mut written = Vec::new();
        self.edit("", root, &leaves(records), read, &mut written)?;
        Ok(written)
    }

    /// Gives the directory's new id. One that is left empty has none, unless it is the root.
    fn edit(
        &mut self,
        directory: &str,
        id: Option<ObjectId>,
        leaves: &[Leaf],
        read: &mut dyn FnMut(ObjectId) -> Result<Arc<Vec<u8>>>,
        written: &mut Vec<Tree>,
    ) -> Result<Option<ObjectId>> {
        let old = match (id, self.0.remove(directory)) {
            (Some(id), Some((cached, bytes))) if id == cached => bytes,
            (Some(id), _) => read(id)?,
            (None, _) => Arc::default(),
        };
        // Entries that borrow their names take less than half the time of gix's tree editor among 1000 documents.
        let mut tree = TreeRef::from_bytes(&old, SHA1).map_err(damaged)?;
        let mut changes = Vec::new();
        for group in leaves.chunk_by(|a, b| child(directory, a.0) == child(directory, b.0)) {
            changes.push(match child(directory, group[0].0) {
                (name, None) => (name, EntryKind::Blob, group[0].1),
                (name, Some(below)) => {
                    (name, EntryKind::Tree, self.edit(below, find(&tree, name, true), group, read, written)?)
                }
            });
        }
        let nothing = ObjectId::default();
        for (name, kind, id) in &changes {
            let entry =
                EntryRef { mode: (*kind).into(), filename: (*name).into(), oid: &id.as_ref().unwrap_or(&nothing).0 };
            // A document whose file vanished keeps its entry, until a directory takes its name, or the reverse.
            let other = if *kind == EntryKind::Tree { EntryKind::Blob } else { EntryKind::Tree };
            if let (Some(_), Ok(at)) = (id, tree.entries.binary_search(&EntryRef { mode: other.into(), ..entry })) {
                tree.entries.remove(at);
            }
            let at = tree.entries.binary_search(&entry).map_or_else(|at| at..at, |at| at..at + 1);
            tree.entries.splice(at, id.map(|_| entry));
        }
        if tree.entries.is_empty() && !directory.is_empty() {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(old.len() + 64 * changes.len());
        tree.write_to(&mut bytes)?;
        let new = (id::of(Kind::Tree, &bytes), Arc::new(bytes));
        self.0.insert(directory.to_owned(), new.clone());
        written.push(new.clone());
        Ok(Some(new.0))
    }
}

/// Gives each record the blob under its name in the tree `root`, and drops those that name nothing. `visit` is shown
/// the directories on the records' paths.
pub(super) fn fill_in(
    reader: &mut Reader,
    root: ObjectId,
    records: &mut Vec<Record>,
    visit: &mut dyn FnMut(&str, ObjectId),
) -> Result<()> {
    let mut found: Vec<_> = leaves(records).into_iter().map(|(path, _)| (path, None)).collect();
    look_up(reader, "", root, &mut found, visit)?;
    let blob = |record: &Record| found[found.binary_search_by_key(&&*record.name, |leaf| leaf.0).ok()?].1;
    let mut blobs = records.iter().map(blob).collect::<Vec<_>>().into_iter();
    records.retain_mut(|record| {
        let blob = blobs.next().flatten();
        record.deleted || blob.map(|blob| record.blob = blob).is_some()
    });
    Ok(())
}

fn look_up(
    reader: &mut Reader,
    directory: &str,
    id: ObjectId,
    leaves: &mut [Leaf],
    visit: &mut dyn FnMut(&str, ObjectId),
) -> Result<()> {
    visit(directory, id);
    let bytes = reader.tree(id)?;
    let tree = TreeRef::from_bytes(&bytes, SHA1).map_err(damaged)?;
    for group in leaves.chunk_by_mut(|a, b| child(directory, a.0) == child(directory, b.0)) {
        match child(directory, group[0].0) {
            (name, None) => group[0].1 = find(&tree, name, false),
            (name, Some(below)) if let Some(id) = find(&tree, name, true) => look_up(reader, below, id, group, visit)?,
            _ => {}
        }
    }
    Ok(())
}

/// What the records leave at each path that they touch. A name that one frees can be taken by another.
fn leaves(records: &[Record]) -> Vec<Leaf<'_>> {
    let freed = records.iter().flat_map(|it| it.renamed_from.iter().chain(it.deleted.then_some(&it.name)));
    let mut leaves: BTreeMap<_, _> = freed.map(|name| (name.as_str(), None)).collect();
    leaves.extend(records.iter().filter(|it| !it.deleted).map(|it| (it.name.as_str(), Some(it.blob))));
    leaves.into_iter().collect()
}

/// The name in `directory` that `path` goes through, and if that is a directory, its path.
fn child<'a>(directory: &str, path: &'a str) -> (&'a str, Option<&'a str>) {
    let rest = &path[directory.len()..];
    rest.split_once('/').map_or((rest, None), |(name, _)| (name, Some(&path[..=directory.len() + name.len()])))
}

fn find(tree: &TreeRef, name: &str, is_tree: bool) -> Option<ObjectId> {
    tree.bisect_entry(name.into(), is_tree).map(|entry| ObjectId(entry.oid.to_owned()))
}
