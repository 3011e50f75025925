//! Finding the Markdown files that the include rules cover, level by level and without following a link.

use super::files::{Entry, FileError, FileType, Listing};
use super::ignore::{GITIGNORE, Ignores};
use super::{Result, WorkingCopy};
use crate::{DOCUMENTS, DocumentPath, Includes, SkipReason, Skipped, WorkingCopyError, limits};
use futures_util::stream::{FuturesOrdered, StreamExt};
use std::collections::HashSet;

/// Directories are listed so many to a batch. The host lists the next batches while one is gone through.
const LIST_AT_ONCE: usize = 32;
const BATCHES_AHEAD: usize = 3;

/// What a walk found. The files at the top of `documents` are not part of it.
#[derive(Default)]
pub(crate) struct Walk {
    pub files: Vec<(DocumentPath, Entry)>,
    /// The directories that were listed.
    pub directories: Vec<String>,
    /// The files and directories that were ignored.
    pub left_out: HashSet<String>,
    /// The directories that could not be gone through.
    pub skipped: Vec<Skipped>,
    /// How many directories below the top were to be listed.
    queued: usize,
}

/// A directory to list, and whether it is covered itself or only on the way to an included path.
type Visit = (String, bool);

/// Gives the files that `is_wanted`.
pub(crate) async fn walk(
    working_copy: WorkingCopy<'_>,
    includes: &Includes,
    ignores: &mut Ignores,
    mut is_wanted: impl FnMut(&DocumentPath, &Entry) -> bool,
) -> Result<Walk> {
    let (mut walk, mut wanted, mut batches) = (Walk::default(), Vec::new(), FuturesOrdered::new());
    let mut queue = vec![(String::new(), includes.paths.contains("") && !includes.except.contains(""))];
    loop {
        while !queue.is_empty() && batches.len() < BATCHES_AHEAD {
            let batch: Vec<Visit> = queue.drain(..queue.len().min(LIST_AT_ONCE)).collect();
            let listings = working_copy.list_directories(batch.iter().map(|visit| visit.0.clone()).collect());
            batches.push_back(async { (batch, listings.await) });
        }
        let Some((batch, listings)) = batches.next().await else { return Ok(Walk { files: wanted, ..walk }) };
        let listings = listings?;
        let ignore_files = batch.iter().zip(&listings).map(|((directory, _), listing)| {
            (&**directory, listing.iter().flat_map(|it| &it.entries).find(|entry| entry.name == GITIGNORE))
        });
        ignores.refresh(working_copy, ignore_files.collect()).await?;
        for (visit, listing) in batch.into_iter().zip(listings) {
            match listing {
                Ok(listing) => walk.add(working_copy, visit, listing, includes, ignores, &mut queue).await,
                Err(FileError::Io(error)) => return Err(WorkingCopyError::of_reading(error)),
                // Its parent listed it, so the portal may not read it.
                Err(FileError::Missing) if visit.1 && working_copy.stat_file(&visit.0).await?.is_some() => {
                    walk.skip(&visit.0, SkipReason::Unreadable);
                }
                // Nothing is said of what the sandbox closes.
                Err(_) => {}
            }
        }
        wanted.extend(walk.files.drain(..).filter(|(path, entry)| is_wanted(path, entry)));
    }
}

impl Walk {
    fn skip(&mut self, path: &str, reason: SkipReason) {
        self.skipped.push(Skipped::at(&DocumentPath::join("", path), reason));
    }

    async fn add(
        &mut self,
        working_copy: WorkingCopy<'_>,
        (directory, is_covered): Visit,
        Listing { mut entries, is_truncated }: Listing,
        includes: &Includes,
        ignores: &Ignores,
        queue: &mut Vec<Visit>,
    ) {
        if is_truncated {
            if is_covered && directory != DOCUMENTS {
                self.skip(&directory, SkipReason::TooManyEntries);
            }
            entries.extend(unlisted(&directory, &entries, includes));
        }
        if is_covered && entries.iter().any(|entry| entry.name.starts_with('.') && entry.name.ends_with(".tmp")) {
            working_copy.sweep(&directory).await;
        }
        for entry in entries {
            let path = DocumentPath::join(&directory, &entry.name);
            let is_directory =
                entry.kind == FileType::Folder || (entry.kind == FileType::Link && !entry.name.contains('.'));
            if !is_directory && (!path.is_markdown() || path.is_top_level()) {
                continue;
            }
            let is_named = *path == *DOCUMENTS || includes.paths.contains(&*path);
            let mut covers = !includes.except.contains(&*path) && (is_named || is_covered);
            if covers && !is_named && ignores.leaves_out(&path, is_directory) {
                self.left_out.insert(path.to_string());
                covers = false;
            }
            if !is_directory {
                self.files.extend(covers.then_some((path, entry)));
            } else if covers || includes.below(&path).next().is_some() {
                match () {
                    () if entry.is_link || entry.kind == FileType::Link => self.skip(&path, SkipReason::Link),
                    () if DocumentPath::new(&path).is_err_and(|it| !matches!(it, crate::PathError::TooDeep)) => {
                        self.skip(&path, SkipReason::BadName);
                    }
                    () if path.split('/').count() > limits::DEPTH => self.skip(&path, SkipReason::TooDeep),
                    () if self.queued + 1 >= limits::DIRECTORIES => {
                        if self.skipped.last().is_none_or(|last| last.path != directory) {
                            self.skip(&directory, SkipReason::TooMany);
                        }
                    }
                    () => {
                        self.queued += 1;
                        queue.push((path.to_string(), covers));
                    }
                }
            }
        }
        self.directories.push(directory);
    }
}

/// Entries for the included paths that a listing which was cut off does not reach.
fn unlisted(directory: &str, listed: &[Entry], includes: &Includes) -> Vec<Entry> {
    let mut names: HashSet<_> = listed.iter().map(|entry| &*entry.name).collect();
    let missing = includes.below(directory).filter_map(|path| path.split('/').next()).filter(|name| names.insert(name));
    let kind = |name| if DocumentPath::join(directory, name).is_markdown() { FileType::File } else { FileType::Folder };
    missing
        .map(|name| Entry { name: name.to_owned(), kind: kind(name), is_link: false, size: 0, modified: 0.0 })
        .collect()
}
