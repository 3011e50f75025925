//! Which store a folder gets: its own, that of the place it was moved from, or a new one.

use super::LockedStore;
use super::backend::{Backend, Opening};
use crate::history::blob_id;
use crate::place::{Identity, StoreMatch};
use crate::{CoreResult, DOCUMENTS, DocumentPath, FileType, Stat, StoreError, WorkingCopyError, lock};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};
use tokio::sync::OwnedMutexGuard;
use tokio::task::block_in_place;

/// Where the first versions of the original kept the store, in the chat's folder.
const OLD_PLACE: &str = ".pithagoras-docs";
/// So many of a store's documents are tried to see whether it is this folder's.
const RECOGNISE_AMONG: usize = 200;
/// Looking for a store reads every store's label, so an unchanged folder without documents does it only so often.
const LOOK_AGAIN: Duration = Duration::from_secs(10);

/// Puts the folder's store in its place, and gives the folder's identity. A folder with neither a store nor
/// `documents` gets one only if it `is_wanted`.
pub async fn locate(store: &mut LockedStore<'_>, is_wanted: bool) -> CoreResult<Option<Identity>> {
    let (folder, working_copy) = (store.folder, store.working_copy);
    working_copy.check_root().await?;
    let Some(Stat { identity: root, facts: state, .. }) = working_copy.stat(working_copy.root).await? else {
        return Ok(None);
    };
    let old_place = working_copy.path_of(OLD_PLACE);
    let has_old_place = working_copy.stat(&old_place).await?.is_some();
    let is_wanted = is_wanted
        || has_old_place
        || working_copy.stat_file(DOCUMENTS).await?.is_some_and(|it| it.shape == FileType::Folder);
    let is_as_before = |(since, before): &(Instant, String)| since.elapsed() < LOOK_AGAIN && *before == state.change;
    let mut found = match folder.shared.places.lookup(&folder.id, &root).map_err(StoreError::from)? {
        StoreMatch::Ours => true,
        _ if !is_wanted && store.state.without_store.as_ref().is_some_and(is_as_before) => return Ok(None),
        StoreMatch::Absent => false,
        StoreMatch::OfAnotherFolder if is_wanted => keep_or_set_aside(store, &root).await?,
        // A folder that is being restored is empty at first, so its store is not set aside yet.
        StoreMatch::OfAnotherFolder => is_remounted(store, &root).await? || recognises(store, &folder.store).await?,
    };
    if !found && folder.shared.places.lookup(&folder.id, &root).map_err(StoreError::from)? == StoreMatch::Absent {
        found = follow_move(store, &root).await?;
    }
    match (has_old_place, found) {
        (true, true) => tracing::warn!("{old_place} is not used any more, and can be removed"),
        (true, false) => move_in(store, &old_place).await?,
        (false, false) if !is_wanted => {
            store.state.without_store = Some((Instant::now(), state.change));
            return Ok(None);
        }
        (false, _) => {}
    }
    block_in_place(|| folder.shared.places.claim(&folder.id, &folder.path, &root)).map_err(StoreError::from)?;
    Ok(Some(root))
}

async fn lock_moving(store: &LockedStore<'_>, folder: &Identity) -> OwnedMutexGuard<()> {
    let moving = lock(&store.folder.shared.moving).entry(folder.ino.clone()).or_default().clone();
    moving.lock_owned().await
}

/// Whether the store of an earlier folder at this path stays, since this is that folder remounted or restored.
async fn keep_or_set_aside(store: &LockedStore<'_>, root: &Identity) -> CoreResult<bool> {
    let (shared, id) = (&store.folder.shared, &store.folder.id);
    let _moving = lock_moving(store, shared.places.last_identity(id).as_ref().unwrap_or(root)).await;
    if shared.places.lookup(id, root).map_err(StoreError::from)? == StoreMatch::Absent {
        return Ok(false);
    }
    let stays = is_remounted(store, root).await? || recognises(store, &store.folder.store).await?;
    if !stays {
        block_in_place(|| shared.places.put_aside(id)).map_err(StoreError::from)?;
        let (folder, path) = (&store.folder.path, store.folder.store.display());
        tracing::warn!(
            "{folder} is another folder than before, and starts a new history. The old one is {path}.replaced-*"
        );
    }
    Ok(stays)
}

/// Whether only the device's number has changed. `documents` is compared too, since the tops of all disks are alike.
async fn is_remounted(store: &LockedStore<'_>, root: &Identity) -> CoreResult<bool> {
    let folder = store.folder;
    if !folder.shared.places.last_identity(&folder.id).is_some_and(|last| last.is_same(root)) {
        return Ok(false);
    }
    let mut backend = Backend::open(&folder.shared, &folder.store, Opening::Checked).await?;
    let last = backend.index.documents_folder().await;
    backend.close().await;
    Ok(match (last?, store.working_copy.stat_file(DOCUMENTS).await?) {
        (Some(last), now) => now.is_some_and(|now| last.is_same(&now.identity)),
        (None, _) => true,
    })
}

/// Fetches the store of a folder that was moved here.
async fn follow_move(store: &LockedStore<'_>, root: &Identity) -> CoreResult<bool> {
    let (shared, id) = (&store.folder.shared, &store.folder.id);
    let _moving = lock_moving(store, root).await;
    for (other, path) in block_in_place(|| shared.places.same_identity(id, root)).map_err(StoreError::from)? {
        let is_still_there = path != store.folder.path
            && store.working_copy.stat(&path).await.ok().flatten().is_some_and(|stat| stat.identity == *root);
        if !is_still_there && recognises(store, &other).await? {
            block_in_place(|| shared.places.adopt(&other, id)).map_err(StoreError::from)?;
            return Ok(true);
        }
    }
    Ok(false)
}

async fn move_in(store: &LockedStore<'_>, old_place: &str) -> CoreResult<()> {
    let files = store.working_copy.files;
    if files.sandboxed().await.map_err(WorkingCopyError::from)? {
        return Err(StoreError::InOldPlace("with the sandbox on, an agent could have changed it".into()).into());
    }
    Ok(files
        .move_in(old_place, &store.folder.store)
        .await
        .map_err(|error| StoreError::InOldPlace(error.to_string()))?)
}

/// Whether some file here has a text that its document has had in the store at `path`.
async fn recognises(store: &LockedStore<'_>, path: &Path) -> CoreResult<bool> {
    let backend = Backend::open(&store.folder.shared, path, Opening::Checked).await?;
    let replay = block_in_place(|| backend.history.since(None));
    backend.close().await;
    let mut documents: BTreeMap<String, (Option<DocumentPath>, HashSet<_>)> = BTreeMap::new();
    for record in replay.map_err(StoreError::from)?.commits.into_iter().flat_map(|commit| commit.records) {
        let (name, blobs) = documents.entry(record.doc).or_default();
        *name = DocumentPath::of_store_name(&record.name).filter(|_| !record.deleted);
        blobs.insert(record.blob);
    }
    for (name, blobs) in documents.into_values().filter_map(|(name, blobs)| Some((name?, blobs))).take(RECOGNISE_AMONG)
    {
        if store.working_copy.read_file(&name).await?.is_some_and(|(_, bytes)| blobs.contains(&blob_id(&bytes))) {
            return Ok(true);
        }
    }
    Ok(false)
}
