//! The list of all folders' documents.

use super::{ChatFolder, Failure, Refusal, Service};
use crate::wire::{self, ChatName, FolderName, Folders, Listed, Problem};
use docs_core::{CoreError, Document, LockedStore, Skipped, documents};
use futures_util::{StreamExt, stream};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// While one folder waits for the host, others can work.
const FOLDERS_AT_ONCE: usize = 4;

/// One folder's documents.
pub struct Listing {
    pub documents: Vec<Listed>,
    pub skipped: Vec<Skipped>,
    set_aside: Vec<String>,
    /// There may be more files than the portal has listed.
    truncated: bool,
}

/// The last listing of each folder, by its path.
pub type Listings = HashMap<String, Result<Listing, Refusal>>;

/// The documents whose files are there, by title.
pub fn sorted<'a>(service: &Service, store: &'a LockedStore) -> Vec<&'a Document> {
    let mut documents: Vec<_> = store.documents().filter(|document| document.file().is_some()).collect();
    let key = |words: &str| {
        let mut key = Vec::with_capacity(2 * words.len());
        let Ok(()) = service.collator.write_sort_key_to(words, &mut key);
        key
    };
    documents.sort_by_cached_key(|document| (key(document.title()), key(&document.name), document.id));
    documents
}

/// Imports the folder's outside changes, and lists it.
pub async fn of_folder(service: &Service, folder: &ChatFolder) -> Result<Listing, Refusal> {
    let listed = async {
        let mut store = folder.lock().await?;
        let skipped = documents::scan(&mut store).await?;
        let documents = sorted(service, &store).into_iter().map(Listed::of).collect();
        let set_aside = store.set_aside().iter().map(|path| path.display().to_string()).collect();
        store.unlock_and_close().await;
        Ok(Listing { documents, skipped, set_aside, truncated: folder.files.is_truncated().await })
    };
    listed.await.map_err(|error: CoreError| {
        service.log_once(folder, " could not be opened", error.to_string());
        service.refusal(Some(folder), error.into())
    })
}

/// Lists each of the folders that `listings` lacks, and gives the answer to `GET /folders`.
pub async fn of_all<'a>(
    service: &Service,
    folders: &'a [(ChatFolder, Vec<ChatName>)],
    listings: &'a mut Listings,
) -> Folders<'a> {
    let missing = folders.iter().filter(|(folder, _)| !listings.contains_key(&folder.core.path));
    let pending: Vec<_> =
        missing.map(|(folder, _)| async { (folder.core.path.clone(), of_folder(service, folder).await) }).collect();
    listings.extend(stream::iter(pending).buffer_unordered(FOLDERS_AT_ONCE).collect::<Vec<_>>().await);

    let mut list = Folders::default();
    for (folder, chats) in folders {
        let name = folder.name();
        match &listings[&name.path] {
            Ok(Listing { documents, skipped, set_aside, truncated }) => {
                if *truncated {
                    list.problems.get_or_insert_default().push(problem(name.clone(), &Refusal::truncated()));
                }
                if !documents.is_empty() || !skipped.is_empty() || !set_aside.is_empty() {
                    let set_aside = Some(&**set_aside).filter(|paths| !paths.is_empty());
                    list.folders.push(wire::Folder { folder: name.clone(), chats, documents, skipped, set_aside });
                }
                list.places.push(name);
            }
            Err(refusal) => list.problems.get_or_insert_default().push(problem(name, refusal)),
        }
    }
    list.version = version(&list);
    list
}

/// The folder with this id, or without one all folders.
pub async fn selected(service: &Service, id: Option<&str>) -> Result<Vec<ChatFolder>, Failure> {
    let mut all = service.folders().await?.into_iter().map(|(folder, _)| folder);
    match id.filter(|id| !id.is_empty()) {
        Some(id) => Ok(vec![all.find(|folder| folder.core.id == id).ok_or_else(Failure::no_folder)?]),
        None => Ok(all.collect()),
    }
}

fn problem(folder: FolderName, refusal: &Refusal) -> Problem {
    let wire::Refusal { error, reason, detail, .. } = (*refusal.body).clone();
    Problem { folder, error, reason, detail }
}

/// The same for the same documents and problems. A chat that opens in an empty folder changes nothing.
fn version(list: &Folders) -> String {
    let mut hasher = DefaultHasher::new();
    (&list.folders, &list.problems).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
