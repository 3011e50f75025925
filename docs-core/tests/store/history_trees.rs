//! Names with slashes, in nested trees that git reads.

use crate::kit::{
    files_in, git,
    journal::{Journal, record, scaled},
};
use docs_core::history::{History, HistoryError, Record};
use std::{collections::BTreeMap, path::Path};
use tempfile::TempDir;

fn at(doc: usize, name: &str) -> Record {
    Record { name: name.into(), ..record(doc, 1, &format!("text {doc}")) }
}

fn commit(history: &mut History, records: &[Record]) -> Result<(), HistoryError> {
    let texts: Vec<_> =
        records.iter().map(|it| format!("text {}", usize::from_str_radix(&it.doc, 16).unwrap())).collect();
    let blobs: Vec<_> = records
        .iter()
        .zip(&texts)
        .filter(|it| !it.0.deleted)
        .map(|(record, text)| (record.blob, text.as_bytes()))
        .collect();
    let staged = history.stage("Change", records, &blobs, 0)?;
    history.publish(staged).map(drop)
}

fn listed(git_dir: &Path) -> Vec<String> {
    git::text(git_dir, &["ls-tree", "-r", "-t", "--name-only", "main"]).lines().map(str::to_owned).collect()
}

#[test]
fn random_moves_give_the_trees_that_git_expects_and_replay_after_packing() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    let (random, mut names, mut all) = (&mut fastrand::Rng::with_seed(8), BTreeMap::<usize, String>::new(), Vec::new());
    for round in 0..scaled(300, 10) {
        let mut records = Vec::new();
        for doc in random.choose_multiple(0..12, 3) {
            // These sort differently as files and as directories.
            let parts = (0..random.usize(..4)).map(|_| ["a/", "a-b/", "a.b/", "a0/", ".project/"][random.usize(..5)]);
            let name = format!("{}a.{doc}.md", parts.collect::<String>());
            records.push(match names.remove(&doc) {
                Some(old) if random.u8(..3) == 0 => Record { deleted: true, blob: Default::default(), ..at(doc, &old) },
                old => {
                    names.insert(doc, name.clone());
                    Record { renamed_from: old.filter(|old| *old != name), ..at(doc, &name) }
                }
            });
        }
        drop(journal.stage(99, "abandoned").unwrap());
        commit(&mut journal.history, &records).unwrap();
        all.extend(records);
        if round % 10 == 9 {
            journal.pack(true).unwrap();
            journal.history = History::open(dir.path(), Default::default()).unwrap();
        }
    }
    let mut wanted: Vec<_> =
        names.values().flat_map(|name| Path::new(name).ancestors()).map(|it| it.to_str().unwrap()).collect();
    wanted.sort();
    wanted.dedup();
    let mut found = listed(dir.path());
    found.sort();
    assert_eq!(found, wanted[1..]);
    assert_eq!(
        journal.history.since(None).unwrap().commits.into_iter().flat_map(|it| it.records).collect::<Vec<_>>(),
        all
    );
    git::fsck(dir.path());
}

#[test]
fn a_save_writes_only_the_trees_on_its_path() {
    let dir = TempDir::new().unwrap();
    let mut history = Journal::open(dir.path()).history;
    // Directories with equal content share one tree.
    let mut records: Vec<_> = (0..200).map(|doc| at(doc, &format!("notes/{}/{doc}.md", doc % 20))).collect();
    records.extend([at(0, "one/same.md"), at(0, "two/same.md")]);
    commit(&mut history, &records).unwrap();
    let before = files_in(dir.path());
    commit(&mut history, &[at(500, "notes/7/7.md")]).unwrap();
    let index = files_in(dir.path()).into_iter().find(|file| !before.contains(file)).unwrap();
    let objects = git::text(dir.path(), &["verify-pack", "-v", index.to_str().unwrap()]);
    assert_eq!(objects.matches(" tree ").count(), 3);
    git::fsck(dir.path());
}

#[test]
fn a_name_passes_between_documents_files_and_directories() {
    let dir = TempDir::new().unwrap();
    let mut history = Journal::open(dir.path()).history;
    let moved = |doc, from: &str, to| Record { renamed_from: Some(from.into()), ..at(doc, to) };
    for (records, wanted) in [
        (vec![at(1, "a.md"), at(2, "b.md")], &["a.md", "b.md"][..]),
        (vec![moved(1, "a.md", "b.md"), moved(2, "b.md", "a.md")], &["a.md", "b.md"]),
        (vec![at(3, "a.md/c.md")], &["a.md", "a.md/c.md", "b.md"]),
        (vec![moved(2, "a.md", "d.md")], &["a.md", "a.md/c.md", "b.md", "d.md"]),
        (vec![at(4, "a.md")], &["a.md", "b.md", "d.md"]),
    ] {
        commit(&mut history, &records).unwrap();
        assert_eq!(listed(dir.path()), wanted);
    }
    for bad in ["/a.md", "../a.md", "a//b.md", "a/./b.md", "a/.GIT/b.md", "a/", &("a/".repeat(64) + "b.md")] {
        assert!(commit(&mut history, &[at(5, bad)]).is_err(), "{bad}");
    }
    git::fsck(dir.path());
}
