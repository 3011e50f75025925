//! The revisions of a folder's documents, as one line of commits in a git directory.
//!
//! A commit and its new objects are written as one small pack, which takes three syncs where three
//! loose objects take six. A [`Packer`] later repacks those into few, with deltas. Loose objects,
//! which git and earlier versions write, are read and packed but never written.
#![allow(clippy::disallowed_methods)]

mod branch;
mod commit;
mod delta;
mod id;
mod layout;
mod loose;
mod objects;
mod pack;
mod pack_writer;
mod packer;
mod repair;
mod trailers;
mod tree;

pub use id::{NotAnObjectId, ObjectId, blob_id};
pub use packer::Packer;
pub use trailers::Record;

use crate::fault::Faults;
use branch::{Branch, Tip};
use commit::Walk;
use gix::objs::Kind;
use objects::Objects;
use pack::{Pack, PackKind};
use pack_writer::PackWriter;
use packer::Backlog;
use std::{collections::HashSet, io, path::Path, sync::Arc};
use tree::Trees;

/// The largest object we unpack. A document has 1 MB, so a larger size is damage, not a text.
const OBJECT_MAX_BYTES: usize = 64 << 20;

type Result<T> = std::result::Result<T, HistoryError>;

/// Why the history could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    /// The disk refused: it is full or read-only, or a right is missing. Nothing is damaged.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The history on the disk is corrupt or incomplete.
    #[error("{0}")]
    Damaged(String),
}

/// Only for errors from parsing bytes in memory: gix is never the one to touch the disk.
fn damaged(cause: impl std::fmt::Display) -> HistoryError {
    HistoryError::Damaged(cause.to_string())
}

/// `None` for damage, so that only the disk's own errors stop the caller.
fn unless_damaged<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(HistoryError::Damaged(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// One commit, as the index needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    /// The commit's own id.
    pub id: ObjectId,
    /// When it was made, in seconds since 1970.
    pub seconds: i64,
    /// What it did to which documents.
    pub records: Vec<Record>,
}

/// The commits that an index has not recorded yet.
#[derive(Debug)]
pub struct Replay {
    /// Whether these are all commits, so that what the index holds must be dropped first.
    pub from_start: bool,
    /// Oldest first.
    pub commits: Vec<Commit>,
}

/// A commit that has its id, and is not written yet.
pub(crate) struct Draft<'a> {
    pub id: ObjectId,
    commit: Vec<u8>,
    root: ObjectId,
    trees: Vec<tree::Tree>,
    blobs: Vec<(ObjectId, &'a [u8])>,
}

/// A commit that is synced but not yet on the branch. Dropping it removes it.
#[must_use = "a staged commit is abandoned unless it is published"]
pub struct Staged {
    id: ObjectId,
    parent: Option<ObjectId>,
    tree: ObjectId,
    pack: Option<Pack>,
}

impl Staged {
    /// The id the commit has once it is published.
    pub fn id(&self) -> ObjectId {
        self.id
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(pack) = &self.pack {
            // If that fails it is an unreachable commit, which does no harm.
            let _ = pack::remove(pack.stem());
        }
    }
}

/// A folder's history. It only grows: a restore is a new commit, and a deleted document's text stays.
///
/// It holds no descriptor between calls. The caller must hold the store's guard.
pub struct History {
    objects: Arc<Objects>,
    branch: Branch,
    head: Option<ObjectId>,
    /// The root tree of `head`.
    root: Option<ObjectId>,
    trees: Trees,
    backlog: Backlog,
    faults: Faults,
}

impl History {
    /// Opens the history, creating it if it is absent, and repairs what a crash left in it.
    pub fn open(git_dir: &Path, faults: Faults) -> Result<Self> {
        layout::prepare(git_dir, &faults)?;
        let objects = Arc::new(Objects::new(git_dir.join("objects")));
        let branch = Branch::of(git_dir);
        let (head, backlog) = repair::run(git_dir, &objects, &branch, &faults)?;
        let root = head.map(|head| objects.reader().commit(head)).transpose()?.map(|commit| commit.tree);
        Ok(Self { objects, branch, head, root, trees: Trees::default(), backlog, faults })
    }

    /// The latest commit; none before the first revision.
    pub fn head(&self) -> Option<ObjectId> {
        self.head
    }

    /// The exact bytes of a revision, checked against its id.
    pub fn read(&self, blob: ObjectId) -> Result<Vec<u8>> {
        let object = self.objects.reader().verified(blob)?;
        Ok(Arc::unwrap_or_clone(object.expect(Kind::Blob, blob)?))
    }

    /// Writes and syncs a commit on top of the head, without moving the branch.
    ///
    /// `blobs` holds the records' texts under their [`blob_id`]; one that the history has may be left out.
    pub fn stage(
        &mut self,
        subject: &str,
        records: &[Record],
        blobs: &[(ObjectId, &[u8])],
        seconds: i64,
    ) -> Result<Staged> {
        let draft = self.draft(subject, records, blobs, seconds)?;
        self.write(draft)
    }

    /// The first half of [`stage`](Self::stage).
    pub(crate) fn draft<'a>(
        &mut self,
        subject: &str,
        records: &[Record],
        blobs: &[(ObjectId, &'a [u8])],
        seconds: i64,
    ) -> Result<Draft<'a>> {
        let message = trailers::message(subject, records)?;
        let mut given = HashSet::new();
        let blobs: Vec<_> = blobs.iter().copied().filter(|(id, _)| given.insert(*id)).collect();
        for record in records.iter().filter(|record| !record.deleted) {
            if !given.contains(&record.blob) && !self.objects.has(record.blob)? {
                return Err(damaged(format_args!("the text {} of {} is missing", record.blob, record.name)));
            }
        }

        let mut reader = None;
        let mut read = |id| reader.get_or_insert_with(|| self.objects.reader()).tree(id);
        let mut trees = self.trees.apply(self.root, records, &mut read)?;
        let root = trees.last().map(|root| root.0).unwrap_or_default();
        trees.retain(|tree| given.insert(tree.0));
        let commit = commit::encode(root, self.head, seconds, &message)?;
        Ok(Draft { id: id::of(Kind::Commit, &commit), commit, root, trees, blobs })
    }

    /// The second half.
    pub(crate) fn write(&self, Draft { id, commit, root, trees, blobs }: Draft) -> Result<Staged> {
        let mut writer =
            PackWriter::create(&self.objects.pack_folder(), PackKind::Save, 1 + trees.len() + blobs.len())?;
        writer.add(id, Kind::Commit, &commit)?;
        for (id, bytes) in &trees {
            writer.add(*id, Kind::Tree, bytes)?;
        }
        for (id, bytes) in blobs {
            writer.add(id, Kind::Blob, bytes)?;
        }
        Ok(Staged { id, parent: self.head, tree: root, pack: Some(writer.finish(&self.faults)?) })
    }

    /// Moves the branch to a staged commit and syncs it.
    ///
    /// An error does not prove that the branch stayed: [`head`](Self::head) tells where it is.
    pub fn publish(&mut self, mut staged: Staged) -> Result<ObjectId> {
        self.faults.step("commit staged")?;
        if self.branch.read()? != Tip::of(staged.parent) {
            return Err(io::Error::other("another program changed the history during this save").into());
        }
        // From here on the branch may point into the pack, so the pack stays whatever happens.
        if let Some(pack) = staged.pack.take() {
            self.backlog.add(pack.size());
            self.objects.replace(&[], pack);
        }
        let moved = self.branch.point_at(staged.id, &self.faults);
        if moved.is_ok() || self.branch.read().is_ok_and(|tip| tip == Tip::At(staged.id)) {
            self.head = Some(staged.id);
            self.root = Some(staged.tree);
        }
        moved?;
        Ok(staged.id)
    }

    /// The commits after `known`, or all of them if the head does not descend from it.
    pub fn since(&self, known: Option<ObjectId>) -> Result<Replay> {
        let mut reader = self.objects.reader();
        let mut walk = Walk::from(self.head);
        let mut commits = Vec::new();
        while walk.upcoming() != known
            && let Some(commit) = walk.step(&mut reader)?
        {
            commits.push(Commit { id: commit.id, seconds: commit.seconds, records: reader.records(&commit)? });
        }
        commits.reverse();
        Ok(Replay { from_start: walk.upcoming().is_none(), commits })
    }

    /// The repacking that is due, if any. The threshold is lower when the store is `closing`.
    ///
    /// There is one packer at a time: none is given while an earlier one is alive.
    pub fn packer(&mut self, closing: bool) -> Option<Packer> {
        let alone = Arc::strong_count(&self.objects) == 1;
        (alone && self.backlog.is_due(closing)).then(|| {
            // Reset now, so that a packer that fails is not retried at every save.
            self.backlog = Backlog::default();
            Packer::new(Arc::clone(&self.objects), self.head, self.faults.clone())
        })
    }
}
