//! Telling a file that was moved outside from a new one.

use super::snapshot::ChangedFile;
use crate::text::similarity::Fingerprint;
use crate::time::Timestamp;
use crate::{CoreResult, Document, DocumentId, FileStatus, LockedStore};
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

/// The share of its pairs of words that a text must have in common with another to be clearly the same.
const SAME_TEXT: f32 = 0.7;
/// Past so many pairs of a gone document and a new file, only those with the same file name are compared.
const PAIRS: usize = 10_000;
/// How long after its revision's time a save may have written the file.
const WRITE_MILLIS: i64 = 1000;

/// Gives each new file the id of the document that it is, if there is exactly one that it could be, and that one
/// could be no other file.
pub(super) async fn detect(store: &mut LockedStore<'_>, files: &mut [ChangedFile]) -> CoreResult<()> {
    let mut new: Vec<_> = files.iter_mut().filter(|file| file.id.is_none()).collect();
    if new.is_empty() {
        return Ok(());
    }
    // A disk that ignores case or normal form still opens the file by its old name.
    let by_state: HashMap<_, _> = store.documents().filter_map(|it| Some((&it.file()?.facts.change, it))).collect();
    let folded = |path: &str| path.nfc().flat_map(char::to_lowercase).collect::<String>();
    for file in &mut new {
        file.id =
            by_state.get(&file.state.change).filter(|it| folded(&it.path()) == folded(&file.path)).map(|it| it.id);
    }
    let mut gone: Vec<Document> =
        store.documents().filter(|it| matches!(it.standing, FileStatus::Gone)).cloned().collect();
    new.retain(|file| file.id.is_none());
    if gone.is_empty() {
        return Ok(());
    }

    // A move keeps the file's time. One that was written later, with the bytes of a document that is there, is its copy.
    let present: HashSet<_> = store.documents().filter(|it| it.file().is_some()).map(|it| it.blob).collect();
    let is_copy = |file: &ChangedFile, gone: &Document| {
        present.contains(&file.content.blob())
            && file.path.file_name() != gone.path().file_name()
            && Timestamp::from_millis(file.state.modified as i64 - WRITE_MILLIS).to_string() > gone.updated_at
    };
    let mut by_blob: HashMap<_, Vec<_>> = HashMap::new();
    gone.iter().for_each(|document| by_blob.entry(document.blob).or_default().push(document));
    let mut pairs = Vec::new();
    for (at, file) in new.iter().enumerate() {
        // Equal files that moved together, or empty ones, are told apart by their names.
        let same = by_blob.get(&file.content.blob()).map_or(&[][..], Vec::as_slice);
        let needs_name = same.len() > 1 || file.content.text().trim().is_empty();
        let same = same.iter().filter(|it| !needs_name || it.path().file_name() == file.path.file_name());
        pairs.extend(same.filter(|it| !is_copy(file, it)).map(|document| (document.id, at)));
    }
    assign(&mut new, &pairs);
    gone.retain(|document| pairs.iter().all(|pair| pair.0 != document.id));
    new.retain(|file| file.id.is_none());

    let (mut pairs, is_few) = (Vec::new(), gone.len() * new.len() <= PAIRS);
    let mut prints: HashMap<usize, Fingerprint> = HashMap::new();
    for document in gone {
        let path = document.path();
        let candidates: Vec<_> = (0..new.len())
            .filter(|at| (is_few || new[*at].path.file_name() == path.file_name()) && !is_copy(new[*at], &document))
            .collect();
        if candidates.is_empty() {
            continue;
        }
        let print = Fingerprint::of(store.content(document.id).await?.text());
        for at in candidates {
            if print.similarity(prints.entry(at).or_insert_with(|| Fingerprint::of(new[at].content.text())))
                >= SAME_TEXT
            {
                pairs.push((document.id, at));
            }
        }
    }
    assign(&mut new, &pairs);
    Ok(())
}

/// Takes the pairs whose document and file are in no other pair.
fn assign(files: &mut [&mut ChangedFile], pairs: &[(DocumentId, usize)]) {
    let (mut documents, mut places) = (HashMap::new(), HashMap::new());
    for (id, at) in pairs {
        *documents.entry(id).or_insert(0) += 1;
        *places.entry(at).or_insert(0) += 1;
    }
    pairs
        .iter()
        .filter(|(id, at)| documents[id] == 1 && places[at] == 1)
        .for_each(|(id, at)| files[*at].id = Some(*id));
}
