//! Where a file is in the chat's folder, and what it is called in the store.

use crate::{DocumentId, PathError, limits};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The directory whose Markdown files are documents without being included.
pub const DOCUMENTS: &str = "documents";
const PROJECT: &str = ".project/";
pub(crate) const TRASH: &str = ".trash/";
const NAME_BYTES: usize = 255;

/// A path from the chat's folder, with slashes, that stays inside it: `documents/plan.md`, `README.md`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DocumentPath(String);

impl DocumentPath {
    /// The path of any file or directory. `./` and doubled slashes are dropped; the folder itself is the empty path.
    pub fn new(path: &str) -> Result<Self, PathError> {
        let names: Vec<_> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let is_bad = |name: &&str| name.len() > NAME_BYTES || name.contains(|c: char| c == '\\' || c.is_control());
        if path.starts_with('/') || names.contains(&"..") {
            Err(PathError::Outside)
        } else if names.iter().any(|name| name.eq_ignore_ascii_case(".git")) {
            Err(PathError::Git)
        } else if names.len() > limits::DEPTH + 1 {
            Err(PathError::TooDeep)
        } else if names.iter().any(is_bad) {
            Err(PathError::BadName)
        } else {
            Ok(Self(names.join("/")))
        }
    }

    /// A path for a new or a moved document.
    pub fn of_document(path: &str) -> Result<Self, PathError> {
        let path = Self::new(path)?;
        // The portal trims a new name, and the file would then not be found under this one.
        if path.split('/').any(|name| name != name.trim()) {
            return Err(PathError::BadName);
        }
        if path.is_markdown() { Ok(path) } else { Err(PathError::NotMarkdown) }
    }

    /// An entry of a directory. The name is not checked.
    pub fn join(directory: &str, name: &str) -> Self {
        Self(if directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") })
    }

    /// Nothing for a document in the trash.
    pub fn of_store_name(name: &str) -> Option<Self> {
        let path = name.strip_prefix(PROJECT).map_or_else(|| Self::join(DOCUMENTS, name), |path| Self(path.to_owned()));
        (!name.starts_with(TRASH)).then_some(path)
    }

    /// Its name in the history and the index. The original opens none that has a slash.
    pub(crate) fn store_name(&self) -> String {
        match self.0.strip_prefix("documents/") {
            Some(name) if !name.starts_with('.') => name.to_owned(),
            _ => format!("{PROJECT}{self}"),
        }
    }

    /// The directory that it is in.
    pub fn directory(&self) -> &str {
        parent(self)
    }

    /// Its last name.
    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// How messages name it: by its name if it is directly in `documents`, and otherwise in full.
    pub fn shown(&self) -> &str {
        if self.is_top_level() { self.file_name() } else { self }
    }

    /// Whether it is directly in `documents`, where the original keeps all documents.
    pub fn is_top_level(&self) -> bool {
        self.directory() == DOCUMENTS
    }

    /// Whether it is `directory` or lies below that.
    pub fn is_within(&self, directory: &str) -> bool {
        directory.is_empty()
            || self.0.strip_prefix(directory).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Whether a file here is meant as a document. `.markdown` counts everywhere but at the top of `documents`.
    pub fn is_markdown(&self) -> bool {
        let Some((stem, extension)) = self.file_name().rsplit_once('.') else { return false };
        let counts = extension.eq_ignore_ascii_case("md")
            || (extension.eq_ignore_ascii_case("markdown") && !self.is_top_level());
        counts && !stem.is_empty() && !stem.starts_with('.')
    }
}

impl fmt::Display for DocumentPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::ops::Deref for DocumentPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

pub(crate) fn trash_name(id: DocumentId) -> String {
    format!("{TRASH}{id}")
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The path, then each directory above it, and last the folder itself.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}
