//! Commits as git stores them, and the walk from one back to the first.

use super::{ObjectId, Result, damaged, id::SHA1, objects::Reader};
use gix::objs::{Commit, CommitRef, WriteTo};
use gix::{actor::Signature, date::Time};
use std::collections::HashSet;

pub(super) struct StoredCommit {
    pub(super) id: ObjectId,
    pub(super) tree: ObjectId,
    pub(super) parent: Option<ObjectId>,
    pub(super) seconds: i64,
    pub(super) message: String,
}

pub(super) fn encode(tree: ObjectId, parent: Option<ObjectId>, seconds: i64, message: &str) -> Result<Vec<u8>> {
    // `git fsck` rejects a time before 1970.
    let time = Time::new(seconds.max(0), 0);
    let author = Signature { name: "Pithagoras Docs".into(), email: "docs@pithagoras.invalid".into(), time };
    let (tree, parents, committer) = (tree.0, parent.iter().map(|parent| parent.0).collect(), author.clone());
    let mut bytes = Vec::new();
    Commit { tree, parents, author, committer, encoding: None, message: message.into(), extra_headers: Vec::new() }
        .write_to(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn decode(id: ObjectId, bytes: &[u8]) -> Result<StoredCommit> {
    let commit = CommitRef::from_bytes(bytes, SHA1).map_err(|_| damaged(format_args!("{id} is not a commit")))?;
    Ok(StoredCommit {
        id,
        tree: ObjectId(commit.tree()),
        parent: commit.parents().next().map(ObjectId),
        seconds: commit.time().map_or(0, |time| time.seconds),
        message: String::from_utf8_lossy(commit.message).into_owned(),
    })
}

/// Goes from a commit through its first parents, newest first.
pub(super) struct Walk {
    upcoming: Option<ObjectId>,
    /// Commits are not hashed as they are read, so a damaged one could form a cycle.
    seen: HashSet<ObjectId>,
}

impl Walk {
    pub(super) fn from(head: Option<ObjectId>) -> Self {
        Self { upcoming: head, seen: HashSet::new() }
    }

    /// The commit that the next step gives.
    pub(super) fn upcoming(&self) -> Option<ObjectId> {
        self.upcoming
    }

    pub(super) fn step(&mut self, reader: &mut Reader) -> Result<Option<StoredCommit>> {
        let Some(id) = self.upcoming else { return Ok(None) };
        if !self.seen.insert(id) {
            return Err(damaged(format_args!("the commit {id} descends from itself")));
        }
        let commit = reader.commit(id)?;
        self.upcoming = commit.parent;
        Ok(Some(commit))
    }
}
