//! The history after errors, kills, power losses and damage.

use crate::kit::{
    cut,
    disk::{FailingDisk, Failure, LOSSES, Loss, Synced, WatchedDisk},
    files_in, git,
    journal::{Journal, scaled, texts},
    sample,
};
use docs_core::{
    fault::{FaultHook, Faults},
    history::{History, HistoryError, blob_id},
};
use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use tempfile::TempDir;

/// A history as the original leaves it: loose objects, made by git.
fn written_by_git(revisions: usize) -> TempDir {
    let dir = TempDir::new().unwrap();
    git::text(dir.path(), &["init", "--quiet", "--template=", "--initial-branch=main"]);
    fs::write(dir.path().join("config"), "").unwrap();
    for revision in 1..=revisions {
        let message = format!("Save\n\nDoc-Id: {:016x}\nDoc-Name: a.md\nRevision: {revision}\nAuthor: user\n", 1);
        git::commit(dir.path(), "a.md", format!("text {revision}").as_bytes(), &message);
    }
    dir
}

fn loose_file(git_dir: &Path, object: &str) -> PathBuf {
    let id = git::text(git_dir, &["rev-parse", object]);
    git_dir.join("objects").join(&id[..2]).join(&id[2..])
}

/// Two whole revisions and a third that was cut off, so that opening has steps too.
fn after_a_crash() -> TempDir {
    let dir = written_by_git(3);
    cut(&loose_file(dir.path(), "main:a.md"), 0);
    dir
}

#[test]
fn a_crash_at_any_step_keeps_every_acknowledged_revision() {
    let dir = after_a_crash();
    let acknowledged = Arc::new(Mutex::new(vec!["text 1".to_owned(), "text 2".to_owned()]));
    let steps = Arc::new(Mutex::new(BTreeSet::new()));
    let (root, expected, seen) = (dir.path().to_owned(), acknowledged.clone(), steps.clone());
    let disk = Arc::new(WatchedDisk::new(dir.path(), move |step, synced| {
        let first_time = seen.lock().unwrap().insert(step);
        for loss in LOSSES {
            let copy = TempDir::new().unwrap();
            synced.copy_after(loss, &root, copy.path());
            let mut journal = Journal::open(copy.path());
            assert!(journal.saved.starts_with(&expected.lock().unwrap()), "{step}, {loss:?}: {:?}", journal.saved);
            journal.save(1, "the next save").unwrap();
            if first_time {
                git::fsck(copy.path());
            }
        }
    }));

    let history = History::open(dir.path(), Faults::new(disk.clone())).unwrap();
    let mut journal = Journal { saved: texts(&history), history };
    for round in 0..4 {
        journal.save(round % 2, &format!("round {round}")).unwrap();
        acknowledged.lock().unwrap().clone_from(&journal.saved);
        disk.step("answered").unwrap();
        journal.pack(true).unwrap();
    }
    let steps = steps.lock().unwrap();
    for step in ["removing a cut-off object", "branch written", "removing a folded pack", "removing a folded object"] {
        assert!(steps.contains(step), "{step} was never reached");
    }
}

#[test]
fn git_can_commit_after_a_kill_at_any_step() {
    let dir = after_a_crash();
    let root = dir.path().to_owned();
    let disk = Arc::new(WatchedDisk::new(dir.path(), move |step, synced| {
        let copy = TempDir::new().unwrap();
        synced.copy_after(Loss::Nothing, &root, copy.path());
        assert_eq!(files_in(&copy.path().join("refs")), [copy.path().join("refs/heads/main")], "{step}");
        git::text(copy.path(), &["update-ref", "refs/heads/main", "main~1"]);
    }));
    drop(History::open(dir.path(), Faults::new(disk.clone())).unwrap());
    // The first save after an opening replaces the branch's file, and later ones overwrite it.
    let history = History::open(dir.path(), Faults::new(disk)).unwrap();
    let mut journal = Journal { saved: texts(&history), history };
    for text in ["first", "second"] {
        journal.save(1, text).unwrap();
    }
}

#[test]
fn a_full_disk_at_any_step_is_reported_as_such_and_loses_nothing() {
    let crashed = after_a_crash();
    for failure in [Failure::Passing, Failure::Lasting] {
        for step in 0.. {
            let dir = TempDir::new().unwrap();
            Synced::default().copy_after(Loss::Nothing, crashed.path(), dir.path());
            let disk = Arc::new(FailingDisk::at(step, failure));
            let mut errors = Vec::new();
            let mut saved = vec!["text 1".to_owned(), "text 2".to_owned()];
            match History::open(dir.path(), Faults::new(disk.clone())) {
                Err(error) => errors.push(error),
                Ok(history) => {
                    let mut journal = Journal { saved, history };
                    for round in 0..3 {
                        errors.extend(journal.save(1, &format!("round {round}")).err());
                        errors.extend(journal.pack(true).err());
                    }
                    saved = journal.saved;
                }
            }
            let Some(name) = disk.failed_at() else { break };
            let is_full =
                |error: &HistoryError| matches!(error, HistoryError::Io(io) if io.kind() == ErrorKind::StorageFull);
            assert!(!errors.is_empty() && errors.iter().all(is_full), "{name}: {errors:?}");
            let reopened = Journal::open(dir.path()).saved;
            assert!(saved.iter().all(|text| reopened.contains(text)), "{name}: {reopened:?}");
            git::fsck(dir.path());
        }
    }
}

#[test]
fn a_tip_cut_off_under_git_falls_back_to_the_last_whole_commit() {
    for object in ["main", "main^{tree}", "main:a.md"] {
        for length in [0, 12] {
            let dir = written_by_git(3);
            cut(&loose_file(dir.path(), object), length);
            let mut journal = Journal::open(dir.path());
            assert_eq!(journal.saved, ["text 1", "text 2"], "{object} at {length} bytes");
            journal.save(1, "text 3").unwrap();
            assert_eq!(Journal::open(dir.path()).saved, ["text 1", "text 2", "text 3"]);
            git::fsck(dir.path());
        }
    }
}

#[test]
fn an_empty_ref_is_found_again_and_a_cut_off_first_commit_starts_afresh() {
    let dir = written_by_git(2);
    cut(&dir.path().join("refs/heads/main"), 0);
    assert_eq!(Journal::open(dir.path()).saved, ["text 1", "text 2"]);

    let dir = written_by_git(1);
    cut(&loose_file(dir.path(), "main"), 0);
    assert_eq!(Journal::open(dir.path()).history.head(), None);
    git::fsck(dir.path());
}

#[test]
fn locks_hooks_and_half_written_files_are_cleared() {
    let dir = written_by_git(1);
    Journal::open(dir.path());
    let before = files_in(dir.path());
    fs::create_dir(dir.path().join("hooks")).unwrap();
    let beside_object = loose_file(dir.path(), "main").with_file_name("tmp_obj_a1");
    let leftovers =
        ["index.lock", "HEAD.lock", "refs/heads/main.lock", "objects/pack/tmp_pack_a1", "hooks/post-commit"];
    for file in leftovers.map(|name| dir.path().join(name)).into_iter().chain([beside_object]) {
        fs::write(file, "left").unwrap();
    }
    fs::write(dir.path().join("config"), "[core]\n\tfsmonitor = ./program\n").unwrap();
    Journal::open(dir.path());
    assert_eq!(files_in(dir.path()), before);
    assert!(!fs::read_to_string(dir.path().join("config")).unwrap().contains("fsmonitor"));
}

#[test]
fn a_damaged_pack_is_reported_and_left_for_mending() {
    for ending in ["pack", "idx"] {
        let dir = sample("long");
        let git_dir = dir.path().join("store/git");
        let before = files_in(&git_dir);
        cut(before.iter().find(|file| file.extension().is_some_and(|found| found == ending)).unwrap(), 2000);
        assert!(matches!(History::open(&git_dir, Faults::default()), Err(HistoryError::Damaged(_))));
        assert_eq!(files_in(&git_dir), before);
    }
}

#[test]
fn damage_to_the_latest_packed_commit_is_not_taken_for_a_crash() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    for round in 0..10 {
        journal.save(1, &format!("round {round}")).unwrap();
    }
    journal.pack(true).unwrap();
    // The latest commit is the pack's first entry.
    let pack = files_in(&dir.path().join("objects")).pop().unwrap();
    let mut bytes = fs::read(&pack).unwrap();
    bytes[40] ^= 0xff;
    fs::write(&pack, bytes).unwrap();

    assert!(matches!(History::open(dir.path(), Faults::default()), Err(HistoryError::Damaged(_))));
    assert_eq!(git::text(dir.path(), &["rev-parse", "main"]), journal.history.head().unwrap().to_string());
}

#[test]
fn one_unreadable_text_neither_stops_packing_nor_is_thrown_away() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    journal.save(1, "the rotten one").unwrap();
    let pack = files_in(&dir.path().join("objects")).pop().unwrap();
    let mut bytes = fs::read(&pack).unwrap();
    let at = bytes.windows(6).position(|word| word == b"rotten").unwrap();
    bytes[at] = b'g';
    fs::write(&pack, bytes).unwrap();
    for round in 0..10 {
        journal.save(1, &format!("round {round}")).unwrap();
    }
    journal.pack(true).unwrap();

    assert!(pack.exists() && files_in(&dir.path().join("objects")).len() == 4);
    assert!(matches!(journal.history.read(blob_id(b"the rotten one")), Err(HistoryError::Damaged(_))));
    assert_eq!(journal.history.read(blob_id(b"round 0")).unwrap(), b"round 0");
}

#[test]
fn any_changed_byte_of_a_pack_gives_the_right_text_or_an_error() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    for round in 0..12 {
        journal.save(1, &format!("{}round {round}", "A line that stays.\n".repeat(9))).unwrap();
    }
    journal.pack(true).unwrap();
    let files: Vec<_> = files_in(dir.path()).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect();
    let packed: Vec<_> = files.iter().filter(|(_, file)| file.starts_with(dir.path().join("objects"))).collect();

    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for _ in 0..scaled(1000, 5) {
        let (bytes, file) = packed[random.usize(..packed.len())];
        let mut changed = bytes.clone();
        changed[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        fs::write(file, changed).unwrap();
        if let Ok(history) = History::open(dir.path(), Faults::default()) {
            refused += usize::from(history.since(None).is_err());
            for text in &journal.saved {
                match history.read(blob_id(text.as_bytes())) {
                    Ok(read) => assert_eq!(read, text.as_bytes()),
                    Err(error) => assert!(matches!(error, HistoryError::Damaged(_)), "{error}"),
                }
            }
        }
        for (bytes, file) in files.iter().filter(|(bytes, file)| fs::read(file).ok().as_ref() != Some(bytes)) {
            fs::write(file, bytes).unwrap();
        }
    }
    assert!(refused > scaled(100, 5), "the changes missed the objects");
}
