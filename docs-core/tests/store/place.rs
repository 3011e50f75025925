//! Finding a folder's store, and guarding it.

use crate::kit::{files_in, journal::Journal};
use docs_core::place::{Guard, Identity, PlaceError, Places, Stamp, StoreMatch, folder_id};
use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

const ID: &str = "3e25ef98eeb49c57";

fn identity(ino: u32) -> Identity {
    Identity { dev: "1".into(), ino: ino.to_string() }
}

fn claimed() -> (TempDir, Places, PathBuf) {
    let dir = TempDir::new().unwrap();
    let places = Places::new(dir.path().join("pithagoras-docs"));
    places.claim(ID, "/site", &identity(7)).unwrap();
    let store = places.path(ID);
    (dir, places, store)
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o7777
}

fn refusal<T: std::fmt::Debug>(result: Result<T, PlaceError>) -> (PathBuf, &'static str) {
    match result {
        Err(PlaceError::NotOurs { path, why }) => (path, why),
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn a_store_has_the_originals_id_label_and_modes() {
    assert_eq!(folder_id("/data/workspaces/cutoff"), ID);
    let (_dir, _, store) = claimed();
    let label = store.join("folder.json");
    assert_eq!(
        fs::read_to_string(&label).unwrap(),
        "{\n  \"path\": \"/site\",\n  \"dev\": \"1\",\n  \"ino\": \"7\"\n}\n"
    );
    assert_eq!([mode(store.parent().unwrap()), mode(&store), mode(&label)], [0o700, 0o700, 0o600]);
}

#[test]
fn a_store_put_aside_is_found_by_its_folders_identity() {
    let (_dir, places, store) = claimed();
    assert_eq!(places.lookup(ID, &identity(7)).unwrap(), StoreMatch::Ours);
    assert_eq!(places.lookup(ID, &identity(8)).unwrap(), StoreMatch::OfAnotherFolder);
    assert_eq!(places.stores(), [(ID.to_owned(), "/site".to_owned())]);
    places.put_aside(ID).unwrap();
    assert_eq!(places.lookup(ID, &identity(8)).unwrap(), StoreMatch::Absent);
    assert_eq!(places.stores(), []);

    let moved = folder_id("/moved");
    assert_eq!(places.same_identity(&moved, &identity(8)).unwrap(), []);
    let (aside, path) = places.same_identity(&moved, &identity(7)).unwrap().remove(0);
    let ending = aside.to_str().unwrap().strip_prefix(&format!("{}.replaced-", store.display())).unwrap();
    assert_eq!((ending.len(), path.as_str()), ("20261225053423-1a2b".len(), "/site"));
    places.adopt(&aside, &moved).unwrap();
    assert_eq!(places.lookup(&moved, &identity(7)).unwrap(), StoreMatch::Ours);
}

#[test]
fn one_guard_at_a_time_closes_the_store_and_leaves_nothing() {
    let (_dir, _, store) = claimed();
    let label = store.join("folder.json");
    for path in [store.parent().unwrap(), &store, &label] {
        fs::set_permissions(path, Permissions::from_mode(mode(path) | 0o066)).unwrap();
    }
    let guard = Guard::take(&store).unwrap();
    assert_eq!([mode(store.parent().unwrap()), mode(&store), mode(&label)], [0o700, 0o700, 0o600]);
    assert!(matches!(Guard::take(&store), Err(PlaceError::Busy)));
    drop(guard);
    Guard::take(&store).unwrap();
    assert_eq!(files_in(&store), [label]);
}

#[test]
fn links_pipes_and_other_users_files_are_refused_by_name() {
    let (dir, places, store) = claimed();
    let deep = store.join("git/objects/x");
    fs::create_dir_all(deep.parent().unwrap()).unwrap();
    symlink(dir.path(), &deep).unwrap();
    assert_eq!(refusal(Guard::take(&store)), (deep.clone(), "is a link"));
    fs::remove_file(&deep).unwrap();

    // Only root can give a file away.
    fs::write(&deep, "").unwrap();
    if chown(&deep, Some(deep.metadata().unwrap().uid() + 1), None).is_ok() {
        assert_eq!(refusal(Guard::take(&store)), (deep.clone(), "belongs to another user"));
    }
    fs::remove_file(&deep).unwrap();

    let label = store.join("folder.json");
    fs::remove_file(&label).unwrap();
    assert!(Command::new("mkfifo").arg(&label).status().unwrap().success());
    assert_eq!(places.lookup(ID, &identity(8)).unwrap(), StoreMatch::Ours);
    assert_eq!(refusal(places.claim(ID, "/site", &identity(7))).0, label);
    assert_eq!(refusal(Guard::take(&store)).0, label);

    fs::rename(&store, dir.path().join("elsewhere")).unwrap();
    symlink(dir.path().join("elsewhere"), &store).unwrap();
    assert_eq!(refusal(places.lookup(ID, &identity(7))), (store, "is a link"));
}

#[test]
fn the_stamp_changes_with_a_mode_or_a_new_ref_but_not_with_packing() {
    let (_dir, _, store) = claimed();
    let mut journal = Journal::open(&store.join("git"));
    for round in 0..10 {
        journal.save(1, &round.to_string()).unwrap();
    }
    let stamp = Stamp::of(&store);
    journal.pack(true).unwrap();
    assert_eq!(Stamp::of(&store), stamp);

    crate::kit::git::commit(&store.join("git"), "a.md", b"a", "Save\n");
    let committed = Stamp::of(&store);
    assert_ne!(committed, stamp);
    fs::set_permissions(&store, Permissions::from_mode(0o755)).unwrap();
    assert_ne!(Stamp::of(&store), committed);
}
