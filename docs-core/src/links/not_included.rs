//! The links in Markdown that is no document. A move does not repair them.

use super::resolve::key;
use super::{Address, Relocation};
use crate::working_copy::{FileRead, ignore::Ignores, walk::walk};
use crate::{Content, CoreResult, DocumentPath, Includes, LockedStore, markdown};
use std::collections::HashSet;
use tokio::task::block_in_place;

const READ_AT_ONCE: usize = 32;
/// The folder is locked meanwhile, so no more files than this are read only to give a warning.
const MOST_CHECKED: usize = 1000;

/// The files with a link that the move breaks. What a walk leaves out is not looked at.
pub(super) async fn broken_by(store: &LockedStore<'_>, relocation: &Relocation) -> CoreResult<Vec<DocumentPath>> {
    let everything = Includes { paths: [String::new()].into(), ..Includes::default() };
    if store.state.catalog.includes == everything {
        return Ok(Vec::new());
    }
    let is_wanted = |path: &DocumentPath, _: &_| store.at(path).is_none();
    let found = walk(store.working_copy, &everything, &mut Ignores::default(), is_wanted).await?.files;
    let mut broken = Vec::new();
    read_each(store, found.into_iter().map(|(path, _)| path).take(MOST_CHECKED), |path, text| {
        if relocation.repair(path, text, &markdown::links(text), &[]) != Ok(None) {
            broken.push(path.clone());
        }
    })
    .await?;
    Ok(broken)
}

/// The keys of the files that these link to.
pub(super) async fn linked_from(
    store: &LockedStore<'_>,
    paths: impl Iterator<Item = DocumentPath>,
) -> CoreResult<HashSet<String>> {
    let mut keys = HashSet::new();
    read_each(store, paths, |_, text| {
        let addresses = markdown::links(text).into_iter().filter_map(|link| Address::of(text, &link));
        keys.extend(addresses.map(|address| key(&address.decode(address.path))));
    })
    .await?;
    Ok(keys)
}

async fn read_each(
    store: &LockedStore<'_>,
    paths: impl Iterator<Item = DocumentPath>,
    mut each: impl FnMut(&DocumentPath, &str),
) -> CoreResult<()> {
    let requests: Vec<_> = paths.map(|path| (path, None)).collect();
    for batch in requests.chunks(READ_AT_ONCE) {
        let reads = store.working_copy.read(batch.to_vec()).await?;
        block_in_place(|| {
            for ((path, _), read) in batch.iter().zip(reads) {
                if let FileRead::Bytes(_, bytes) = read {
                    each(path, Content::decode(bytes).text());
                }
            }
        });
    }
    Ok(())
}
