//! Putting right, at opening, what a crash left among the objects and on the branch.
//!
//! Our own writes never leave the branch on something cut off. git does not sync, so a store that
//! lost its power under an earlier version can have empty objects, and an empty ref.

use super::{
    ObjectId, Result,
    branch::{Branch, Tip},
    commit::{StoredCommit, Walk},
    damaged, layout, loose,
    objects::{Objects, Reader},
    pack::{self, Packing},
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

/// A system writes its cache out within about half a minute, so only the objects written this long
/// before the last one can have been cut off.
const UNSYNCED_SECONDS: i64 = 300;

/// Returns the head, which is whole, and how much is waiting to be packed.
pub(super) fn run(
    git_dir: &Path,
    objects: &Objects,
    branch: &Branch,
    faults: &Faults,
) -> Result<(Option<ObjectId>, Backlog)> {
    let mut backlog = Backlog::default();
    let broken_packs = objects.scan()?;
    for pack in objects.packs().iter().filter(|pack| Packing::of(pack.stem()) == Packing::Quick) {
        backlog.add(pack.size());
    }
    let cut_off = cut_off_objects(objects, &mut backlog)?;
    let mut check = Check { objects, reader: objects.reader(), cut_off: &cut_off };

    let tip = branch.read()?;
    let head = match tip {
        Tip::Absent => None,
        Tip::At(tip) if check.is_whole(tip)? => Some(tip),
        _ => {
            // A tight pack was whole once, so this is no crash. Going on would hide the loss of revisions.
            let packs = objects.packs();
            let with_tip = packs.iter().filter(|pack| matches!(tip, Tip::At(id) if pack.offset_of(id).is_some()));
            let mut suspects = broken_packs.iter().map(PathBuf::as_path).chain(with_tip.map(|pack| pack.stem()));
            if let Some(stem) = suspects.find(|stem| Packing::of(stem) == Packing::Tight) {
                return Err(damaged(format_args!("{} cannot be read", stem.with_extension("pack").display())));
            }
            let crashed = tip == Tip::CutOff || !cut_off.is_empty() || !broken_packs.is_empty();
            let head = check.last_whole_commit()?;
            match head {
                Some(head) => branch.point_at(head, faults)?,
                None if crashed => branch.remove(faults)?,
                None => return Err(damaged("its latest commit is missing, and no earlier one is whole")),
            }
            tracing::warn!("The last commit in {} was cut off, and is set back", git_dir.display());
            head
        }
    };

    if tip != Tip::of(head) || !cut_off.is_empty() {
        layout::forget_recent_work(git_dir)?;
    }
    for id in &cut_off {
        faults.step("removing a cut-off object")?;
        loose::remove(objects.folder(), *id)?;
    }
    // A broken pack that the history needs stays, for whoever tries to mend it.
    if !broken_packs.is_empty() && unless_damaged(check.all_the_way(head))? == Some(true) {
        for stem in &broken_packs {
            faults.step("removing a cut-off pack")?;
            pack::remove(stem)?;
        }
    }
    Ok((head, backlog))
}

/// The loose objects that cannot be read. The others are added to `backlog`.
fn cut_off_objects(objects: &Objects, backlog: &mut Backlog) -> Result<Vec<ObjectId>> {
    let mut files = Vec::new();
    for id in loose::list(objects.folder())? {
        files.extend(if_there(fs::metadata(loose::path(objects.folder(), id)))?.map(|file| (id, file)));
    }
    let Some(last_written) = files.iter().map(|(_, file)| file.mtime()).max() else { return Ok(Vec::new()) };
    let mut inflater = Inflate::default();
    let mut cut_off = Vec::new();
    for (id, file) in files {
        let suspect = file.size() == 0 || file.mtime() >= last_written - UNSYNCED_SECONDS;
        if suspect && unless_damaged(loose::read(objects.folder(), id, &mut inflater))?.is_none() {
            cut_off.push(id);
        } else {
            backlog.add(file.size());
        }
    }
    Ok(cut_off)
}

struct Check<'a> {
    objects: &'a Objects,
    reader: Reader<'a>,
    cut_off: &'a [ObjectId],
}

impl Check<'_> {
    /// Whether the commit, its tree and the texts it brought are there. After a crash, so must those of the commits
    /// just before it be: a system writes its cache out in any order.
    fn is_whole(&mut self, id: ObjectId) -> Result<bool> {
        let mut walk = Walk::from(Some(id));
        let Some(last) = unless_damaged(walk.step(&mut self.reader))?.flatten() else { return Ok(false) };
        let mut is_whole = self.has_texts(&last)?;
        while is_whole && !self.cut_off.is_empty() {
            let is_cut_off = walk.upcoming().is_some_and(|id| self.cut_off.contains(&id));
            match unless_damaged(walk.step(&mut self.reader))? {
                Some(Some(commit)) if commit.seconds >= last.seconds - UNSYNCED_SECONDS => {
                    is_whole = self.has_texts(&commit)?;
                }
                Some(_) => break,
                None => return Ok(!is_cut_off),
            }
        }
        Ok(is_whole)
    }

    fn has_texts(&mut self, commit: &StoredCommit) -> Result<bool> {
        let Some(records) = unless_damaged(self.reader.records(commit))? else { return Ok(false) };
        for record in records.iter().filter(|record| !record.deleted) {
            let there = if self.cut_off.contains(&record.blob) {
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

    fn all_the_way(&mut self, head: Option<ObjectId>) -> Result<bool> {
        let mut walk = Walk::from(head);
        while let Some(commit) = walk.step(&mut self.reader)? {
            if !self.has_texts(&commit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The whole commit with the longest unbroken line of parents. A commit that is cut off does not
    /// name its parent, so every object is looked at.
    fn last_whole_commit(&mut self) -> Result<Option<ObjectId>> {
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
            if self.is_whole(id)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}
