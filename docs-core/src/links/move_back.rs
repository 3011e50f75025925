//! The links that were written after a move, when that move is undone.

use super::{LinkIndex, Relocation, Repaired, moves};
use crate::{CoreResult, DocumentError, DocumentId, DocumentPath, LockedStore, markdown};
use std::collections::HashMap;

/// Files on their way back.
pub(crate) struct MoveBack {
    relocation: Relocation,
    /// The documents that may have a link to one of them.
    pub sources: Vec<(DocumentPath, DocumentId)>,
}

impl MoveBack {
    /// `moved` has the path that each file returns to, by the one it has now.
    pub async fn new(
        index: &mut LinkIndex,
        store: &mut LockedStore<'_>,
        moved: HashMap<String, String>,
    ) -> CoreResult<Self> {
        moves::refresh(index, store).await?;
        let (sources, mut before) = (index.sources(moved.keys().map(String::as_str)), index.paths.clone());
        let pictures = moved.keys().map(|path| DocumentPath::join("", path)).filter(|path| !path.is_markdown());
        pictures.for_each(|path| before.insert(&path));
        Ok(Self { relocation: Relocation::new(before, moved), sources })
    }

    /// A text of the document that is now at `path`, if its links have to be other ones afterwards.
    pub fn repair(&self, path: &str, text: &str) -> Result<Option<Repaired>, DocumentError> {
        self.relocation.repair(path, text, &markdown::links(text), &[]).map_err(|_| DocumentError::Overlap)
    }
}
