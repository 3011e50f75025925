//! Where links lead: to a document and its heading, to another file, or nowhere.

use super::resolve::{is_name, literal_path, without_extension};
use super::{Address, LinkIndex, Paths};
use crate::markdown::{Anchors, LinkForm};
use crate::{CoreResult, DocumentId, DocumentPath, LockedStore, block_if_large, documents};
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

/// A listing of more files than this is slow enough to be used again for [`KEPT`].
const MANY_FILES: usize = 1000;
const KEPT: Duration = Duration::from_secs(10);

/// Where a link leads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// The document there.
    pub document: Option<DocumentId>,
    /// The file or directory, or where a missing one would be made. `None` outside the folder.
    pub path: Option<DocumentPath>,
    /// The slug of the heading that it names.
    pub heading: Option<String>,
    /// The file is missing, or the document has no such heading.
    pub is_broken: bool,
}

/// All files of the folder, among which a wiki link that names no document is looked for.
#[derive(Default)]
pub struct OtherFiles {
    paths: Paths,
    valid_until: Option<Instant>,
}

impl OtherFiles {
    async fn refresh(&mut self, store: &LockedStore<'_>) -> CoreResult<()> {
        if self.valid_until.is_none_or(|until| until < Instant::now()) {
            let files = documents::list_files(store, &DocumentPath::join("", "")).await?;
            self.valid_until = (files.len() > MANY_FILES).then(|| Instant::now() + KEPT);
            self.paths = files
                .iter()
                .filter(|(path, _)| store.at(path).is_none_or(|it| it.file().is_none()))
                .map(|it| &*it.0)
                .collect();
        }
        Ok(())
    }
}

/// The targets of addresses that stand in the document `from`.
pub async fn targets(
    index: &LinkIndex,
    others: &mut OtherFiles,
    store: &mut LockedStore<'_>,
    from: DocumentId,
    addresses: &[Address<'_>],
) -> CoreResult<Vec<Target>> {
    let from = store.document(from)?.path();
    let unknown = addresses.iter().filter(|address| index.paths.resolve(&from, address).is_none());
    let (names, paths): (Vec<_>, Vec<_>) = unknown.partition(|address| is_name(address));
    if !names.is_empty() {
        others.refresh(store).await?;
    }
    let nearby = entries_beside(store, paths.into_iter().map(|address| literal_path(&from, address))).await?;

    let (mut targets, mut anchors) = (Vec::new(), HashMap::new());
    for address in addresses {
        let document = index.paths.resolve(&from, address);
        let file = document.or_else(|| if is_name(address) { &others.paths } else { &nearby }.resolve(&from, address));
        let path = DocumentPath::new(&file.map_or_else(|| missing_path(&from, address), str::to_owned)).ok();
        let document = document.and(path.as_ref()).and_then(|path| store.at(path)).map(|document| document.id);
        let is_broken = file.is_none() && path.as_ref().is_none_or(|path| !path.is_empty());
        let mut target = Target { document, path, heading: None, is_broken };
        if let Some((id, fragment)) = document.zip(address.fragment) {
            let anchors = match anchors.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let content = store.content(id).await?;
                    place.insert(block_if_large(content.text().len(), || Anchors::of(content.text())))
                }
            };
            let fragment = address.decode(fragment);
            target.heading = anchors.heading(&fragment).map(|index| anchors.headings[index].1.clone());
            target.is_broken = !anchors.has(&fragment);
        }
        targets.push(target);
    }
    Ok(targets)
}

/// What the directories of these paths hold.
async fn entries_beside(store: &LockedStore<'_>, paths: impl Iterator<Item = String>) -> CoreResult<Paths> {
    let paths: BTreeSet<_> = paths.filter_map(|path| DocumentPath::new(&path).ok()).collect();
    let directories = Vec::from_iter(paths.iter().map(|path| path.directory().to_owned()).collect::<BTreeSet<_>>());
    let mut found = BTreeSet::new();
    if directories.is_empty() {
        return Ok(Paths::default());
    }
    for (directory, listing) in directories.iter().zip(store.working_copy.list_directories(directories.clone()).await?)
    {
        let Ok(listing) = listing else { continue };
        found.extend(listing.entries.iter().map(|entry| DocumentPath::join(directory, &entry.name)));
        for path in paths.iter().filter(|path| listing.is_truncated && path.directory() == directory) {
            found.extend(store.working_copy.stat_file(path).await?.map(|_| path.clone()));
        }
    }
    Ok(found.iter().map(|path| &**path).collect())
}

/// A note that a wiki link names is made beside the document, unless the link names its directory.
fn missing_path(from: &str, address: &Address) -> String {
    let is_from_root = is_name(address) && address.path.contains('/');
    let path = literal_path(if is_from_root { "" } else { from }, address);
    let extension = path.rsplit_once('.').map(|(_, extension)| extension);
    let is_other_file = extension.is_some_and(|it| {
        it.len() <= 4 && it.chars().all(|c| c.is_ascii_alphanumeric()) && it.contains(char::is_alphabetic)
    });
    let lacks_extension = address.form == LinkForm::Wiki && without_extension(&path) == path && !is_other_file;
    if lacks_extension { path + ".md" } else { path }
}
