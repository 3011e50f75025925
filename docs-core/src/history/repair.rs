//! Repairing the objects and the branch after a crash.
//!
//! Our own writes never leave the branch on a truncated object. git does not sync, so a store that lost power under the
//! original extension can have empty objects and an empty ref.

use super::{
    ObjectId, Result,
    branch::{Branch, Tip},
    commit::{StoredCommit, Walk},
    damaged, layout, loose,
    objects::{Objects, Reader},
    pack::{self, PackKind},
    packer::Backlog,
    unless_damaged,
};
use crate::{durable::if_there, fault::Faults};
use gix::objs::Kind;
use gix_zlib::Inflate;
use std::{
    collections::{BTreeSet, HashMap},
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

/// The kernel flushes its cache within about half a minute, so only objects written this long before the last one can
/// be truncated.
const UNSYNCED_SECONDS: i64 = 300;

/// Returns the head, which is intact, and how much is waiting to be packed.
pub(super) fn run(
    git_dir: &Path,
    objects: &Objects,
    branch: &Branch,
    faults: &Faults,
) -> Result<(Option<ObjectId>, Backlog)> {
    let mut backlog = Backlog::default();
    let broken_packs = objects.scan()?;
    for pack in objects.packs().iter().filter(|pack| PackKind::of(pack.stem()) == PackKind::Save) {
        backlog.add(pack.size());
    }
    let truncated = truncated_objects(objects, &mut backlog)?;
    let mut check = Check { objects, reader: objects.reader(), truncated: &truncated };

    let tip = branch.read()?;
    let head = match tip {
        Tip::Absent => None,
        Tip::At(tip) if check.is_intact(tip)? => Some(tip),
        _ => {
            // A compacted pack was synced once, so this is corruption. Resetting the branch would hide lost revisions.
            let packs = objects.packs();
            let with_tip = packs.iter().filter(|pack| matches!(tip, Tip::At(id) if pack.offset_of(id).is_some()));
            let mut suspects = broken_packs.iter().map(PathBuf::as_path).chain(with_tip.map(|pack| pack.stem()));
            if let Some(stem) = suspects.find(|stem| PackKind::of(stem) == PackKind::Compacted) {
                return Err(damaged(format_args!("{} cannot be read", stem.with_extension("pack").display())));
            }
            let crashed = tip == Tip::Truncated || !truncated.is_empty() || !broken_packs.is_empty();
            let head = check.last_intact_commit()?;
            match head {
                Some(head) => branch.point_at(head, faults)?,
                None if crashed => branch.remove(faults)?,
                None => return Err(damaged("its latest commit is missing, and no earlier one is whole")),
            }
            tracing::warn!("The last commit in {} was cut off, and is set back", git_dir.display());
            head
        }
    };

    if tip != Tip::of(head) || !truncated.is_empty() {
        layout::remove_caches(git_dir)?;
    }
    for id in &truncated {
        faults.step("removing a cut-off object")?;
        loose::remove(objects.folder(), *id)?;
    }
    // A broken pack that the history needs is kept for manual recovery.
    if !broken_packs.is_empty() && unless_damaged(check.is_complete(head))? == Some(true) {
        for stem in &broken_packs {
            faults.step("removing a cut-off pack")?;
            pack::remove(stem)?;
        }
    }
    Ok((head, backlog))
}

/// The loose objects that cannot be read. The others are added to `backlog`.
fn truncated_objects(objects: &Objects, backlog: &mut Backlog) -> Result<Vec<ObjectId>> {
    let mut files = Vec::new();
    for id in loose::list(objects.folder())? {
        files.extend(if_there(fs::metadata(loose::path(objects.folder(), id)))?.map(|file| (id, file)));
    }
    let Some(last_written) = files.iter().map(|(_, file)| file.mtime()).max() else { return Ok(Vec::new()) };
    let mut inflater = Inflate::default();
    let mut truncated = Vec::new();
    for (id, file) in files {
        let suspect = file.size() == 0 || file.mtime() >= last_written - UNSYNCED_SECONDS;
        if suspect && unless_damaged(loose::read(objects.folder(), id, &mut inflater))?.is_none() {
            truncated.push(id);
        } else {
            backlog.add(file.size());
        }
    }
    Ok(truncated)
}

struct Check<'a> {
    objects: &'a Objects,
    reader: Reader<'a>,
    truncated: &'a [ObjectId],
}

impl Check<'_> {
    /// Whether the commit, its tree and its new blobs are there. After a crash the commits just before it are checked
    /// too, because the kernel flushes in any order.
    fn is_intact(&mut self, id: ObjectId) -> Result<bool> {
        let mut walk = Walk::from(Some(id));
        let Some(last) = unless_damaged(walk.step(&mut self.reader))?.flatten() else { return Ok(false) };
        let mut is_intact = self.has_blobs(&last)?;
        while is_intact && !self.truncated.is_empty() {
            let is_truncated = walk.upcoming().is_some_and(|id| self.truncated.contains(&id));
            match unless_damaged(walk.step(&mut self.reader))? {
                Some(Some(commit)) if commit.seconds >= last.seconds - UNSYNCED_SECONDS => {
                    is_intact = self.has_blobs(&commit)?;
                }
                Some(_) => break,
                None => return Ok(!is_truncated),
            }
        }
        Ok(is_intact)
    }

    fn has_blobs(&mut self, commit: &StoredCommit) -> Result<bool> {
        let Some(records) = unless_damaged(self.reader.records(commit))? else { return Ok(false) };
        for record in records.iter().filter(|record| !record.deleted) {
            let there = if self.truncated.contains(&record.blob) {
                unless_damaged(self.reader.object(record.blob))?.is_some()
            } else {
                self.objects.has(record.blob)?
            };
            if !there {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_complete(&mut self, head: Option<ObjectId>) -> Result<bool> {
        let mut walk = Walk::from(head);
        while let Some(commit) = walk.step(&mut self.reader)? {
            if !self.has_blobs(&commit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The intact commit with the longest unbroken chain of parents. A truncated commit does not name its parent, so
    /// every object is examined.
    fn last_intact_commit(&mut self) -> Result<Option<ObjectId>> {
        let mut ids: BTreeSet<_> = loose::list(self.objects.folder())?.into_iter().collect();
        ids.extend(self.objects.packs().iter().flat_map(|pack| pack.ids()));
        let mut children: HashMap<Option<ObjectId>, Vec<(i64, ObjectId)>> = HashMap::new();
        for id in ids {
            if unless_damaged(self.reader.object(id))?.is_some_and(|object| object.kind == Kind::Commit)
                && let Some(commit) = unless_damaged(self.reader.commit(id))?
            {
                children.entry(commit.parent).or_default().push((commit.seconds, id));
            }
        }

        // Generation by generation; of two commits in one, the earlier was abandoned.
        let mut oldest_first = Vec::new();
        let mut generation = children.remove(&None).unwrap_or_default();
        while !generation.is_empty() {
            generation.sort_unstable();
            oldest_first.extend(generation.iter().map(|(_, id)| *id));
            generation = generation.iter().filter_map(|(_, id)| children.remove(&Some(*id))).flatten().collect();
        }
        for id in oldest_first.into_iter().rev() {
            if self.is_intact(id)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}
