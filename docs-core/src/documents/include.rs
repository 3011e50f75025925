//! Making documents of the Markdown outside `documents`. Nothing is written into the project for that.

use super::snapshot;
use crate::time::Timestamp;
use crate::transaction::load;
use crate::transaction::outside::snapshot::{ChangedFile, import};
use crate::working_copy::FileRead;
use crate::working_copy::ignore::Ignores;
use crate::working_copy::walk::walk;
use crate::{
    Content, CoreResult, DocumentError, DocumentId, DocumentPath, Entry, FileStatus, FileType, Includes, LockedStore,
    PathError, Transaction, limits,
};
use std::collections::BTreeSet;

/// Who names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    /// The person, who may include any.
    Person,
    /// An agent, which may include what a walk of the whole folder finds and the person has not excluded.
    Agent,
}

/// Replaces the include rules. The next scan imports what they add; what they take away keeps its history.
pub async fn set_includes(store: &mut LockedStore<'_>, includes: &Includes) -> CoreResult<()> {
    if includes.paths.len() + includes.except.len() > limits::ALL_DOCUMENTS {
        return Err(DocumentError::TooMany.into());
    }
    let normal =
        |paths: &BTreeSet<String>| paths.iter().map(|path| DocumentPath::new(path)).collect::<Result<Vec<_>, _>>();
    let (paths, except) = (normal(&includes.paths)?, normal(&includes.except)?);
    for path in paths.iter().filter(|path| !store.includes().paths.contains(&***path)) {
        store.working_copy.check_directory(if path.is_markdown() { path.directory() } else { path }).await?;
    }
    load::make_store(store).await?;
    let [paths, except] = [paths, except].map(|paths| paths.iter().map(DocumentPath::to_string).collect());
    let mut transaction = Transaction::default();
    transaction.rows.includes = Some(Includes { paths, except });
    transaction.commit(store).await.map(drop)
}

/// Refuses a path that `by` may not make a document of.
pub(super) async fn check_allowed(store: &LockedStore<'_>, path: &DocumentPath, by: By) -> CoreResult<()> {
    if !path.is_markdown() {
        return Err(PathError::NotMarkdown.into());
    }
    store.working_copy.check_directory(path.directory()).await?;
    if by == By::Agent && !path.is_top_level() {
        let (left_out, includes) =
            (Ignores::default().left_out_above(store.working_copy, path, false).await?, store.includes());
        if !includes.covers(path, |path| left_out.contains(path)) && (!left_out.is_empty() || includes.excludes(path)) {
            return Err(PathError::Excluded(path.to_string()).into());
        }
    }
    Ok(())
}

/// The document at a path. A Markdown file that is none yet gets included.
pub async fn include_file(store: &mut LockedStore<'_>, path: &DocumentPath, by: By) -> CoreResult<DocumentId> {
    if let Some(document) = store.at(path).filter(|_| store.state.catalog.covers(path)) {
        return Ok(document.id);
    }
    check_allowed(store, path, by).await?;
    let read_at = Timestamp::now();
    let (state, bytes) = match store.working_copy.read(vec![(path.clone(), None)]).await?.pop() {
        Some(FileRead::Bytes(state, bytes)) => (state, bytes),
        Some(FileRead::Not(FileStatus::Skipped(reason))) => {
            return Err(PathError::Skipped(path.to_string(), reason).into());
        }
        _ => return Err(PathError::NoFile(path.to_string()).into()),
    };
    load::make_store(store).await?;
    // The file may be a document that was moved here, which shows once the others have been looked for.
    super::scan(store).await?;
    let mut transaction = Transaction::default();
    transaction.include(store, path, false).await?;
    transaction.commit(store).await?;
    if store.at(path).is_none() {
        import(
            store,
            vec![ChangedFile { id: None, path: path.clone(), state, content: Content::decode(bytes), read_at }],
        )
        .await?;
    }
    let id = store.at(path).ok_or(DocumentError::TooMany)?.id;
    snapshot(store, id).await.map(|_| id)
}

/// The Markdown files that including the whole folder would add, and whether there may be more.
pub async fn not_included(store: &LockedStore<'_>) -> CoreResult<(Vec<DocumentPath>, bool)> {
    let whole = Includes { paths: [String::new()].into(), except: store.includes().except.clone() };
    let is_new = |path: &DocumentPath, entry: &Entry| !entry.is_link && !store.includes().covers(path, |_| false);
    let found = walk(store.working_copy, &whole, &mut Ignores::default(), is_new).await?;
    let is_cut_off = found.skipped.iter().any(|it| it.reason != crate::SkipReason::Link);
    Ok((found.files.into_iter().map(|(path, _)| path).collect(), is_cut_off))
}

/// Every plain file below a directory, at any depth. Links and dot directories are left out.
pub async fn list_files(store: &LockedStore<'_>, directory: &DocumentPath) -> CoreResult<Vec<(DocumentPath, Entry)>> {
    store.working_copy.check_directory(directory).await?;
    let (mut files, mut level, mut listed) = (Vec::new(), vec![directory.to_string()], 0);
    while !level.is_empty() && listed < limits::DIRECTORIES {
        listed += level.len();
        let listings = store.working_copy.list_directories(level.clone()).await?;
        for (directory, listing) in std::mem::take(&mut level).into_iter().zip(listings) {
            for entry in listing.into_iter().flat_map(|listing| listing.entries).filter(|entry| !entry.is_link) {
                let Ok(path) = DocumentPath::new(&DocumentPath::join(&directory, &entry.name)) else { continue };
                match entry.kind {
                    FileType::File => files.push((path, entry)),
                    FileType::Folder if !entry.name.starts_with('.') && entry.name != "node_modules" => {
                        level.push(path.to_string())
                    }
                    _ => {}
                }
            }
        }
    }
    Ok(files)
}
