//! The list of all folders' documents.

use super::imports::{self, Large};
use super::{ChatFolder, Failure, Refusal, Service};
use crate::wire::{self, ChatName, FolderName, Folders, Listed, Problem, Progress};
use docs_core::{CoreError, Document, DocumentPath, LockedStore, Skipped, ThreadCounts, lock};
use futures_util::{StreamExt, stream};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// While one folder waits for the host, others can work.
const FOLDERS_AT_ONCE: usize = 4;

/// Which documents a listing holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Those at the top of `documents`.
    Top,
    /// All, once they are imported.
    All,
    /// All that are known, while a large import goes on.
    Known,
}

/// One folder's documents.
pub struct Listing {
    pub documents: Arc<[Listed]>,
    pub skipped: Vec<Skipped>,
    pub including: Option<Progress>,
    /// The directories below the folder that hold documents, or may come to.
    pub directories: Vec<String>,
    pub scanned_at: Instant,
    pub scan_time: Duration,
    set_aside: Vec<String>,
    /// There may be more files than the portal has listed.
    truncated: bool,
    /// Of the documents and of what is left out, at any depth. Each is 0 if there are none.
    digests: (u64, u64),
}

/// The last listing of each folder, by its path.
pub type Listings = HashMap<String, Result<Listing, Refusal>>;

/// The documents as they were last sorted, with the store's generation and digest then. By the folder's path, and
/// whether it is only its top.
pub(super) type Sorted = Mutex<HashMap<(String, bool), ((u64, u64), Arc<[Listed]>)>>;

/// The documents whose files are there and that are `wanted`, by title.
pub fn sorted<'a>(service: &Service, store: &'a LockedStore, wanted: impl Fn(&Document) -> bool) -> Vec<&'a Document> {
    let with_key = |document: &'a Document| {
        let mut key = Vec::with_capacity(2 * document.title().len());
        let Ok(()) = service.collator.write_sort_key_to(document.title(), &mut key);
        (key, document)
    };
    let mut documents: Vec<_> =
        store.documents().filter(|it| it.file().is_some() && wanted(it)).map(with_key).collect();
    documents.sort_unstable_by(|(a_key, a), (b_key, b)| {
        a_key.cmp(b_key).then_with(|| service.collator.compare(&a.name, &b.name)).then(a.id.cmp(&b.id))
    });
    documents.into_iter().map(|(_, document)| document).collect()
}

/// Imports the folder's outside changes, and lists it.
pub async fn of_folder(service: &Arc<Service>, folder: &ChatFolder, depth: Depth) -> Result<Listing, Refusal> {
    let listing = async {
        let (began, large) = (Instant::now(), if depth == Depth::All { Large::Wait } else { Large::InBackground });
        let (store, mut skipped) = imports::scan(service, folder, large).await?;
        let (scanned_at, including) = (Instant::now(), imports::progress(service, folder));
        let digest = digest(&store);
        let documents = listed(service, &store, depth, digest);
        let set_aside: Vec<_> = store.set_aside().iter().map(|path| path.display().to_string()).collect();
        let rest = skipped.iter().map(hash).chain(set_aside.iter().map(hash)).chain(including.iter().map(hash));
        let (digests, directories) = ((digest, rest.fold(0, u64::wrapping_add)), store.directories().to_vec());
        store.unlock_and_close().await;
        skipped.retain(|it| depth != Depth::Top || is_at_top(it));
        let (scan_time, truncated) = (scanned_at - began, folder.files.is_truncated().await);
        Ok(Listing { documents, skipped, including, directories, scanned_at, scan_time, set_aside, truncated, digests })
    };
    listing.await.map_err(|error: CoreError| {
        service.log_once(folder, " could not be opened", error.to_string());
        service.refusal(Some(folder), error.into())
    })
}

fn listed(service: &Service, store: &LockedStore, depth: Depth, digest: u64) -> Arc<[Listed]> {
    let (key, version) = ((store.folder.path.clone(), depth == Depth::Top), (store.generation(), digest));
    let list = || sorted(service, store, |it| !key.1 || it.is_top_level()).into_iter().map(Listed::of).collect();
    let known = lock(&service.sorted).remove(&key).filter(|known| known.0 == version);
    let documents = known.map_or_else(list, |known| known.1);
    lock(&service.sorted).insert(key, (version, documents.clone()));
    documents
}

impl Listing {
    /// Brings its part of the list's version up to date, without a scan.
    pub fn update_version(&mut self, store: &LockedStore) {
        self.digests.0 = digest(store);
    }
}

fn is_at_top(skipped: &Skipped) -> bool {
    let is_directory = DocumentPath::new(&skipped.path).is_ok_and(|path| !path.is_markdown());
    !is_directory && skipped.path.strip_prefix("documents/") == Some(&skipped.name)
}

/// Of all that a list shows of the documents. It does not depend on their order.
fn digest(store: &LockedStore) -> u64 {
    let of = |it: &Document| {
        let (facts, ThreadCounts { open, answered, asking, unseen }) = (&it.file()?.facts, it.threads);
        let counts = (open, answered, asking, unseen, it.unreviewed, it.is_new);
        Some(hash((it.id, it.revision, &it.chat, it.suggestions_only, facts.modified as i64, counts)))
    };
    store.documents().filter_map(of).fold(0, u64::wrapping_add)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Lists each of the folders that `listings` lacks, and gives the answer to `GET /folders`.
pub async fn of_all<'a>(
    service: &Arc<Service>,
    folders: &'a [(ChatFolder, Vec<ChatName>)],
    listings: &'a mut Listings,
    depth: Depth,
) -> Folders<'a> {
    let missing = folders.iter().filter(|(folder, _)| !listings.contains_key(&folder.core.path));
    let pending: Vec<_> = missing
        .map(|(folder, _)| async { (folder.core.path.clone(), of_folder(service, folder, depth).await) })
        .collect();
    listings.extend(stream::iter(pending).buffer_unordered(FOLDERS_AT_ONCE).collect::<Vec<_>>().await);

    let (mut list, mut contents) = (Folders::default(), Vec::new());
    for (folder, chats) in folders {
        let name = folder.name();
        match &listings[&name.path] {
            Ok(Listing { documents, skipped, set_aside, truncated, digests, .. }) => {
                if *truncated {
                    list.problems.get_or_insert_default().push(problem(name.clone(), &Refusal::truncated()));
                }
                if !documents.is_empty() || !skipped.is_empty() || !set_aside.is_empty() {
                    let set_aside = Some(&**set_aside).filter(|paths| !paths.is_empty());
                    list.folders.push(wire::Folder { folder: name.clone(), chats, documents, skipped, set_aside });
                }
                // A chat that opens in an empty folder does not change the version.
                contents.extend((*digests != (0, 0)).then_some((&folder.core.path, chats, digests)));
                list.places.push(name);
            }
            Err(refusal) => list.problems.get_or_insert_default().push(problem(name, refusal)),
        }
    }
    list.version = format!("{:016x}", hash((contents, &list.problems)));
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
