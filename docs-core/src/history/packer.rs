//! Repacking the packs of single saves, loose objects and small packs into one pack with deltas.

use super::{
    ObjectId, Result,
    commit::Walk,
    delta, loose,
    objects::{Object, Objects, Reader},
    pack::{self, Pack, PackKind},
    pack_writer::PackWriter,
    trailers, tree, unless_damaged,
};
use crate::{durable, fault::Faults};
use gix::objs::Kind;
use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// How many deltas may stand between a revision and a whole text; git's own default.
const CHAIN_LENGTH: usize = 50;
/// A pack is left alone if it is this many times the size of all smaller ones together. The sizes
/// then grow geometrically, so a history has few packs and an object is repacked few times.
const GROWTH: u64 = 2;

/// What has been written since the last packing.
#[derive(Default)]
pub(super) struct Backlog {
    files: usize,
    bytes: u64,
}

impl Backlog {
    /// Each pack or loose object is a file or two that opening must look at.
    const DUE: Self = Self { files: 100, bytes: 32 << 20 };
    /// A few small saves are not worth a new pack, which starts with a full copy of the text.
    const DUE_AT_CLOSING: Self = Self { files: 8, bytes: 256 << 10 };

    pub(super) fn add(&mut self, bytes: u64) {
        self.files += 1;
        self.bytes += bytes;
    }

    pub(super) fn is_due(&self, closing: bool) -> bool {
        let due = if closing { Self::DUE_AT_CLOSING } else { Self::DUE };
        self.files >= due.files || self.bytes >= due.bytes
    }
}

/// One round of packing, to run on a thread of its own while saves and reads go on.
///
/// It holds two texts at a time and about a hundred bytes for each object. Nothing is removed before
/// its copy is synced, and an object that cannot be read keeps the file it is in.
pub struct Packer {
    objects: Arc<Objects>,
    packs: Vec<Arc<Pack>>,
    head: Option<ObjectId>,
    faults: Faults,
}

impl Packer {
    pub(super) fn new(objects: Arc<Objects>, head: Option<ObjectId>, faults: Faults) -> Self {
        Self { packs: worth_repacking(&objects.packs()), objects, head, faults }
    }

    /// Packs. Once `cancel` is set it returns soon, without an error and with the history intact.
    pub fn run(mut self, cancel: &AtomicBool) -> Result<()> {
        let cancelled = || cancel.load(Ordering::Relaxed);
        let loose = loose::list(self.objects.folder())?;
        let ids = loose.iter().copied().chain(self.packs.iter().flat_map(|pack| pack.ids())).collect();
        let mut reader = self.objects.reader();

        let (mut readable, mut unreadable) = (Vec::new(), HashSet::new());
        for id in in_delta_order(ids, self.head, &mut reader, cancel)? {
            if cancelled() {
                return Ok(());
            }
            match unless_damaged(reader.verified(id))? {
                Some(_) => readable.push(id),
                None => drop(unreadable.insert(id)),
            }
        }
        if readable.is_empty() {
            return Ok(());
        }

        let mut writer = PackWriter::create(&self.objects.pack_folder(), PackKind::Compacted, readable.len())?;
        let mut previous: Option<Object> = None;
        let mut chain = 0;
        for id in readable {
            if cancelled() {
                return Ok(());
            }
            let object = reader.object(id)?;
            match previous.filter(|_| chain < CHAIN_LENGTH).and_then(|base| checked_delta(&base, &object)) {
                Some(delta) => {
                    writer.add_delta(id, &delta)?;
                    chain += 1;
                }
                None => {
                    writer.add(id, object.kind, &object.bytes)?;
                    chain = 0;
                }
            }
            previous = Some(object);
        }
        let packed = writer.finish(&self.faults)?;

        self.packs.retain(|pack| !pack.ids().any(|id| unreadable.contains(&id)));
        self.objects.replace(&self.packs, packed);
        Ok(self.remove_repacked(loose.into_iter().filter(|id| !unreadable.contains(id)))?)
    }

    /// Not synced: a file that reappears after a power loss is a duplicate, which the next round removes.
    fn remove_repacked(&self, loose: impl Iterator<Item = ObjectId>) -> io::Result<()> {
        // git's own lists of packs, which it makes again when it wants them.
        for list in ["info/packs", "pack/multi-pack-index"] {
            durable::remove(&self.objects.folder().join(list))?;
        }
        for pack in &self.packs {
            self.faults.step("removing a folded pack")?;
            pack::remove(pack.stem())?;
        }
        for id in loose {
            self.faults.step("removing a folded object")?;
            loose::remove(self.objects.folder(), id)?;
        }
        Ok(())
    }
}

/// Every pack of a single save, and the compacted ones up to the largest that breaks the rule of [`GROWTH`].
fn worth_repacking(packs: &[Arc<Pack>]) -> Vec<Arc<Pack>> {
    let (mut chosen, mut compacted): (Vec<_>, Vec<_>) =
        packs.iter().cloned().partition(|pack| PackKind::of(pack.stem()) == PackKind::Save);
    compacted.sort_by_key(|pack| pack.size());
    let (mut smaller, mut count) = (0, 0);
    for (position, pack) in compacted.iter().enumerate() {
        if pack.size() < GROWTH * smaller {
            count = position + 1;
        }
        smaller += pack.size();
    }
    chosen.extend(compacted.drain(..count));
    chosen
}

/// Commits, then each directory's trees, then each document's texts, all newest first: an object's best base is then
/// the one before it, and the latest revisions are the quickest to read.
fn in_delta_order(
    mut left: BTreeSet<ObjectId>,
    head: Option<ObjectId>,
    reader: &mut Reader,
    cancel: &AtomicBool,
) -> Result<Vec<ObjectId>> {
    let mut commits = Vec::new();
    let [mut trees, mut texts] = [const { BTreeMap::<String, Vec<ObjectId>>::new() }; 2];
    let mut walk = Walk::from(head);
    while !left.is_empty()
        && !cancel.load(Ordering::Relaxed)
        && let Some(commit) = unless_damaged(walk.step(reader))?.flatten()
    {
        if left.take(&commit.id).is_none() {
            continue;
        }
        commits.push(commit.id);
        let mut records = trailers::parse(&commit.message);
        let mut visit = |directory: &str, id| trees.entry(directory.to_owned()).or_default().extend(left.take(&id));
        unless_damaged(tree::fill_in(reader, commit.tree, &mut records, &mut visit))?;
        for record in records {
            texts.entry(record.doc).or_default().extend(left.take(&record.blob));
        }
    }
    // Unreachable objects are kept too: they may be all that is left of a damaged history.
    Ok(commits.into_iter().chain(trees.into_values().chain(texts.into_values()).flatten()).chain(left).collect())
}

/// The whole object is about to be removed, so the delta is tried out first. Commits stay whole, which
/// keeps a replay to one read each.
fn checked_delta(base: &Object, object: &Object) -> Option<Vec<u8>> {
    if base.kind != object.kind || object.kind == Kind::Commit {
        return None;
    }
    delta::between(&base.bytes, &object.bytes)
        .filter(|delta| delta::apply(&base.bytes, delta).as_ref() == Some(&object.bytes))
}
