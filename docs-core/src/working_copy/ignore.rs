//! What a walk leaves out: dot directories, `node_modules`, and whatever `.gitignore` files exclude.

use super::{FileRead, Result, WorkingCopy};
use crate::DocumentPath;
use crate::model::path::ancestors;
use crate::working_copy::files::Entry;
use gix_ignore::glob::{Pattern, pattern::Case, wildmatch::Mode};
use std::collections::{HashMap, HashSet};

pub(super) const GITIGNORE: &str = ".gitignore";

/// The `.gitignore` files that have been read, by directory.
#[derive(Default)]
pub(crate) struct Ignores(HashMap<String, IgnoreFile>);

#[derive(Default)]
struct IgnoreFile {
    /// Its size and time, as it was listed.
    listed: Option<(u64, f64)>,
    patterns: Vec<Pattern>,
}

impl Ignores {
    /// Reads the files of these directories again, unless their entries are as before.
    pub(super) async fn refresh(
        &mut self,
        working_copy: WorkingCopy<'_>,
        entries: Vec<(&str, Option<&Entry>)>,
    ) -> Result<()> {
        let mut changed = Vec::new();
        for (directory, entry) in entries {
            match entry.map(|entry| (entry.size, entry.modified)) {
                None => drop(self.0.remove(directory)),
                listed if self.0.get(directory).is_some_and(|file| file.listed == listed) => {}
                listed => changed.push((directory, listed)),
            }
        }
        self.read(working_copy, changed).await
    }

    async fn read(
        &mut self,
        working_copy: WorkingCopy<'_>,
        directories: Vec<(&str, Option<(u64, f64)>)>,
    ) -> Result<()> {
        let requests =
            directories.iter().map(|(directory, _)| (DocumentPath::join(directory, GITIGNORE), None)).collect();
        for ((directory, listed), read) in directories.into_iter().zip(working_copy.read(requests).await?) {
            let bytes = if let FileRead::Bytes(_, bytes) = read { bytes } else { Vec::new() };
            let patterns = gix_ignore::parse(&bytes, false).map(|(pattern, ..)| pattern).collect();
            self.0.insert(directory.to_owned(), IgnoreFile { listed, patterns });
        }
        Ok(())
    }

    /// Which of `path` and the directories above it a walk would leave out. None of them need be there.
    pub async fn left_out_above(
        &mut self,
        working_copy: WorkingCopy<'_>,
        path: &DocumentPath,
        is_directory: bool,
    ) -> Result<HashSet<String>> {
        let unread = ancestors(path).skip(1).filter(|directory| !self.0.contains_key(*directory));
        self.read(working_copy, unread.map(|directory| (directory, None)).collect()).await?;
        let left_out = ancestors(path).filter(|above| self.leaves_out(above, is_directory || *above != &**path));
        Ok(left_out.map(str::to_owned).collect())
    }

    /// Whether a walk that has come as far as this entry leaves it out.
    pub(super) fn leaves_out(&self, path: &str, is_directory: bool) -> bool {
        let name = path.rsplit('/').next().unwrap_or_default();
        if is_directory && (name.starts_with('.') || name == "node_modules") {
            return true;
        }
        // The nearest file decides, and in it the last pattern that matches.
        let decisive = ancestors(path).skip(1).find_map(|directory| {
            let relative = path[directory.len()..].trim_start_matches('/');
            let (start, mode) = (relative.rfind('/').map(|slash| slash + 1), Mode::NO_MATCH_SLASH_LITERAL);
            let mut patterns = self.0.get(directory)?.patterns.iter();
            patterns.rfind(|it| {
                it.matches_repo_relative_path(relative.into(), start, Some(is_directory), Case::Sensitive, mode)
            })
        });
        decisive.is_some_and(|pattern| !pattern.is_negative())
    }
}
