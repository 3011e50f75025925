//! What a transaction does to one file, and how that is merged with what another program did to it.

use crate::place::Identity;
use crate::text::diff;
use crate::text::edit::{self, Replacement};
use crate::text::merge::{Merge, Unit, merge_by};
use crate::{Content, DocumentPath, FileState, Stat, block_if_large};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// What is done to a file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Nothing: another program has put the content there, or there is no file to remove.
    None,
    Create,
    Replace,
    /// Within one directory, with the same content.
    Rename {
        from: DocumentPath,
        source: Source,
    },
    /// A create and a remove, since the host moves no file between directories.
    Move {
        from: DocumentPath,
        source: Source,
    },
    Remove {
        source: Source,
    },
}

/// Which file a rename, a move or a removal is meant for, and the directory that it has to be in.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Source {
    pub folder: Identity,
    pub file: Option<FileIdentity>,
}

impl Source {
    pub fn is(&self, stat: &Stat) -> bool {
        let is_born_alike =
            |file: &FileIdentity| file.born.as_ref().zip(stat.born.as_ref()).is_none_or(|(a, b)| a == b);
        self.file.as_ref().is_some_and(|file| file.identity.is_same(&stat.identity) && is_born_alike(file))
    }
}

/// An inode's number is used again; its birth time is not.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileIdentity {
    #[serde(flatten)]
    identity: Identity,
    #[serde(skip_serializing_if = "Option::is_none")]
    born: Option<String>,
}

impl FileIdentity {
    pub fn of(stat: &Stat) -> Self {
        Self { identity: stat.identity.clone(), born: stat.born.clone() }
    }
}

/// The journal holds a change without its content. Recovery makes that from the patch, or finds it in the file by
/// its checksum.
#[derive(Serialize, Deserialize)]
pub(crate) struct FileChange {
    pub path: DocumentPath,
    pub action: Action,
    /// CRC-32, which is quick enough to be taken before the write starts. The blob's id is not.
    pub checksum: u32,
    /// What turns `before` into `content`. Only one of several changes has it, since only those are ever undone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patch: Vec<(Range<usize>, String)>,
    #[serde(skip, default = "Content::empty")]
    pub content: Arc<Content>,
    /// What the file held before, if there was one.
    #[serde(skip)]
    pub before: Option<Arc<Content>>,
    /// The file may be replaced or moved only in this state.
    #[serde(skip)]
    pub expected: Option<FileState>,
    /// The file is as the change wants it.
    #[serde(skip)]
    pub is_done: bool,
}

impl FileChange {
    pub fn new(path: DocumentPath, content: Arc<Content>, action: Action) -> Self {
        let (is_done, checksum) = (matches!(action, Action::None), crc32fast::hash(content.bytes()));
        Self { path, action, checksum, patch: Vec::new(), content, before: None, expected: None, is_done }
    }

    /// Works out the patch, for the journal.
    pub fn make_patch(&mut self) {
        let Some(before) = self.before.as_ref().filter(|_| !self.is_done) else { return };
        let (before, after) = (before.text(), self.content.text());
        let hunks = block_if_large(before.len(), || diff::words(before, after));
        self.patch = hunks.into_iter().map(|hunk| (hunk.before, after[hunk.after].to_owned())).collect();
    }

    /// Gives a change from the journal its content again, as far as the patch tells it.
    pub fn apply_patch(&mut self) {
        let Some(before) = self.before.clone() else { return };
        let patch: Vec<_> = self.patch.drain(..).map(|(range, text)| Replacement { range, text }).collect();
        let patched = Content::encode(edit::apply(before.text(), &patch), before.encoding()).ok();
        self.content = patched.filter(|it| !patch.is_empty() && self.is_content(it.bytes())).unwrap_or(before);
    }

    /// Whether these are the bytes that it writes.
    pub fn is_content(&self, bytes: &[u8]) -> bool {
        crc32fast::hash(bytes) == self.checksum
    }

    /// The bytes of its file, as a text or a picture.
    pub fn decode(&self, bytes: Vec<u8>) -> Arc<Content> {
        if self.path.is_markdown() { Content::decode(bytes) } else { Content::binary(bytes) }
    }

    /// What the file held before. A picture that is moved held what it is to hold.
    pub fn base(&self) -> &Arc<Content> {
        self.before.as_ref().unwrap_or(&self.content)
    }

    /// The change that takes it back, with this path and action.
    pub fn inverse(&self, path: DocumentPath, action: Action) -> Self {
        Self { before: Some(self.content.clone()), ..Self::new(path, self.base().clone(), action) }
    }

    /// The same change to a file that now has these bytes. `None` if they clash with it.
    pub fn rebased(&self, state: FileState, bytes: Vec<u8>) -> Option<Self> {
        let (base, found) = (self.base(), self.decode(bytes));
        // Its writer may not have finished.
        if found.bytes().len() < base.bytes().len() && base.bytes().starts_with(found.bytes()) {
            return None;
        }
        let change = Self::new(self.path.clone(), merge(base, &self.content, &found)?, self.action.clone());
        Some(Self { before: Some(found), expected: Some(state), ..change })
    }

    /// Whether a text has this change in it, among others.
    pub fn is_in(&self, found: &Arc<Content>) -> bool {
        let alters = |from, to| merge(from, to, found).is_some_and(|merged| merged.bytes() != found.bytes());
        alters(&self.content, self.base()) && !alters(self.base(), &self.content)
    }
}

/// What the change `from` one content `to` another makes of a third.
fn merge(from: &Content, to: &Arc<Content>, found: &Arc<Content>) -> Option<Arc<Content>> {
    if found.bytes() == from.bytes() {
        return Some(to.clone());
    }
    if to.bytes() == from.bytes() {
        return Some(found.clone());
    }
    match block_if_large(found.text().len(), || merge_by(Unit::Word, from.text(), to.text(), found.text())) {
        Merge::Clean(text) => Content::encode(text, found.encoding()).ok(),
        Merge::Conflict(_) => None,
    }
}
