//! Finding a folder's store, and putting right what a stop left undone.

use super::Visit;
use super::disk::{Disk, Opening};
use super::folder::Catalog;
use crate::history::blob_id;
use crate::index::Entry;
use crate::place::{self, Identity};
use crate::{Error, FileError, Result, Shape, time};
use std::path::Path;
use tokio::task::block_in_place;

/// Where the first versions of the original kept the store, in the chat's folder.
const OLD_PLACE: &str = ".pithagoras-docs";
/// So many of a store's documents are tried to see whether it is this folder's.
const RECOGNISE_AMONG: usize = 200;

impl Visit<'_> {
    /// Forgets what is known and reads it again. A folder with neither a store nor `documents` gets no store.
    pub(super) async fn load(&mut self) -> Result<()> {
        self.distrust();
        self.state.catalog = Catalog::default();
        if let Some(disk) = self.state.disk.take() {
            disk.close().await;
        }
        self.check_chat_folder().await?;
        let Some(identity) = self.folder_identity().await? else { return Ok(()) };
        if !self.find_store(&identity).await? {
            return Ok(());
        }
        block_in_place(|| self.folder.shared.places.claim(&self.folder.id, &self.folder.path, &identity))?;
        self.open_disk(Opening::First).await?;
        self.read_catalog(identity).await?;
        self.step("loaded")?;
        let finished = self.finish_pending().await;
        if finished.is_ok() {
            self.trust()
        } else {
            self.distrust()
        }
        self.files.sweep().await;
        finished
    }

    /// Gives documents without a revision their first, so that a page that has one open does not hear "deleted".
    pub(super) async fn take_in_reserved(&mut self) -> Result<()> {
        if self.state.catalog.reserved.is_empty() {
            return Ok(());
        }
        match self.survey().await {
            Ok(_) | Err(Error::FolderLink) => Ok(()),
            Err(error) => {
                self.distrust();
                Err(error)
            }
        }
    }

    /// Loads again if the chat's folder was replaced by another, and says whether it was.
    pub(super) async fn follow_folder(&mut self) -> Result<bool> {
        let replaced = self.folder_identity().await? != self.state.catalog.folder;
        if replaced {
            self.load().await?;
        }
        Ok(replaced)
    }

    pub(super) async fn check_chat_folder(&self) -> Result<()> {
        match self.files.check_chat_folder().await {
            Err(FileError::Invalid) => Err(Error::ChatFolderClosed),
            Err(FileError::Io(error)) => Err(super::look::unreadable(error)),
            _ => Ok(()),
        }
    }

    async fn folder_identity(&self) -> Result<Option<Identity>> {
        Ok(self.stat(&self.folder.path).await?.map(|stat| stat.identity))
    }

    /// Whether there is a store to open at this folder's place, or reason to make one.
    async fn find_store(&self, identity: &Identity) -> Result<bool> {
        let old_place = self.path_of(OLD_PLACE);
        let old = self.stat(&old_place).await?;
        let documents = self.stat(&self.path_of("documents")).await?;
        let has_documents = documents.is_some_and(|stat| stat.shape == Shape::Folder);
        let mut found = match self.folder.shared.places.standing(&self.folder.id, identity)? {
            place::Standing::Absent => false,
            place::Standing::Ours => true,
            // A folder that is being restored is empty at first.
            place::Standing::OfAnotherFolder if !has_documents && old.is_none() => return Ok(false),
            place::Standing::OfAnotherFolder => self.keep_or_put_aside(identity).await?,
        };
        if !found && has_documents {
            found = self.take_along(identity).await?;
        }
        match old {
            Some(_) if found => tracing::warn!("{old_place} is not used any more, and can be removed"),
            Some(_) => self.move_in(&old_place).await?,
            None => return Ok(found || has_documents),
        }
        Ok(true)
    }

    /// Whether the store of an earlier folder at this path stays, since this is that folder restored.
    async fn keep_or_put_aside(&self, identity: &Identity) -> Result<bool> {
        let (places, id) = (&self.folder.shared.places, &self.folder.id);
        let _moving = self.folder.shared.moving.lock().await;
        if places.standing(id, identity)? == place::Standing::Absent {
            return Ok(false);
        }
        let stays = self.recognises(&self.folder.store).await?;
        if !stays {
            block_in_place(|| places.put_aside(id))?;
        }
        Ok(stays)
    }

    /// Brings the store of a folder that was moved here.
    async fn take_along(&self, identity: &Identity) -> Result<bool> {
        let places = &self.folder.shared.places;
        let _moving = self.folder.shared.moving.lock().await;
        for (store, path) in block_in_place(|| places.same_identity(&self.folder.id, identity))? {
            let still_there = path != self.folder.path
                && self.files.stat(&path).await.ok().flatten().is_some_and(|stat| stat.identity == *identity);
            if !still_there && self.recognises(&store).await? {
                block_in_place(|| places.adopt(&store, &self.folder.id))?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn move_in(&self, old_place: &str) -> Result<()> {
        if self.files.sandboxed().await? {
            return Err(Error::StoreInOldPlace("with the sandbox on, an agent could have changed it".into()));
        }
        let moved = self.files.move_in(old_place, &self.folder.store).await;
        moved.map_err(|error| Error::StoreInOldPlace(error.to_string()))
    }

    /// Whether some file here has a text that its document has had in that store.
    async fn recognises(&self, store: &Path) -> Result<bool> {
        let mut disk = Disk::open(&self.folder.shared, store, Opening::First).await?;
        let recognised = async {
            catch_up(&mut disk).await?;
            for document in disk.index.documents().await?.into_iter().take(RECOGNISE_AMONG) {
                if let Some(bytes) = self.bytes_of(&document.name).await?
                    && disk.index.has_had(document.id, blob_id(&bytes)).await?
                {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        .await;
        disk.close().await;
        recognised
    }

    async fn read_catalog(&mut self, folder: Identity) -> Result<()> {
        let disk = self.disk().await?;
        catch_up(disk).await?;
        let documents = disk.index.documents().await?.into_iter().map(|document| (document.id, document)).collect();
        let (held, reserved) = (disk.index.held_folder().await?, disk.index.reserved().await?);
        let behind = disk.index.reviews_behind().await?;
        self.state.catalog = Catalog { folder: Some(folder), held, documents, reserved, ..Catalog::default() };
        for id in behind {
            self.catch_up_review(id).await?;
        }
        Ok(())
    }
}

/// Records the commits that the index has not heard of: after a stop, or all of them if it has lost its place.
async fn catch_up(disk: &mut Disk) -> Result<()> {
    let (known, head) = (disk.index.head().await?, disk.history.head());
    if known == head && known.is_some() {
        return Ok(());
    }
    let replay = block_in_place(|| disk.history.since(known))?;
    let times: Vec<_> = replay.commits.iter().map(|commit| time::from_millis(commit.seconds * 1000)).collect();
    let entries: Vec<_> = (replay.commits.iter().zip(&times))
        .flat_map(|(commit, at)| commit.records.iter().map(|record| Entry { commit: commit.id, at, record }))
        .collect();
    disk.index.replay(head, &entries, replay.from_start || head.is_none()).await
}
