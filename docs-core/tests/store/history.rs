//! The history against git: each reads what the other wrote.

use crate::kit::{
    files_in, git,
    journal::{Journal, record, scaled, texts},
    prose, sample,
};
use docs_core::{
    fault::Faults,
    history::{History, HistoryError, Record, blob_id},
};
use std::{fs, sync::atomic::AtomicBool};
use tempfile::TempDir;

#[test]
fn git_reads_our_commits_with_the_originals_trailers() {
    let dir = TempDir::new().unwrap();
    let mut history = History::open(dir.path(), Faults::default()).unwrap();
    let text = "# Plan\n";
    let created = Record { name: "plan.md".into(), ..record(10, 1, text) };
    let renamed =
        Record { name: " Ärger 🍎.md".into(), revision: 2, renamed_from: Some("plan.md".into()), ..created.clone() };
    let restored = Record {
        revision: 3,
        author: "agent".into(),
        renamed_from: None,
        restored_from: Some(1),
        chat: Some("c\nDeleted: yes".into()),
        ..renamed.clone()
    };
    let deleted =
        Record { revision: 4, deleted: true, renamed_from: None, blob: Default::default(), ..renamed.clone() };
    let records = [created, renamed, restored, deleted];
    let blobs = [(records[0].blob, text.as_bytes())];
    for (position, record) in records.iter().enumerate() {
        let blobs = if position == 0 { &blobs[..] } else { &[] };
        let staged = history.stage("Subject", std::slice::from_ref(record), blobs, 1_800_000_000).unwrap();
        history.publish(staged).unwrap();
    }

    git::fsck(dir.path());
    let show = |commit| git::text(dir.path(), &["show", "-s", "--format=%an <%ae> %ct%n%B", commit]);
    assert_eq!(
        show("main~2"),
        "Pithagoras Docs <docs@pithagoras.invalid> 1800000000\nSubject\n\n\
         Doc-Id: 000000000000000a\nDoc-Name:  Ärger 🍎.md\nRevision: 2\nAuthor: user\nRenamed-From: plan.md"
    );
    assert!(show("main~1").ends_with("Author: agent\nRestored-From: 1\nChat: \"c\\nDeleted: yes\""));
    assert!(show("main").ends_with("Revision: 4\nAuthor: user\nDeleted: yes"));
    assert_eq!(git::text(dir.path(), &["ls-tree", "-z", "--name-only", "main~2"]), " Ärger 🍎.md\0");
    assert_eq!(git::bytes(dir.path(), &["show", "main~3:plan.md"]), text.as_bytes());
    assert_eq!(git::text(dir.path(), &["ls-tree", "main"]), "");
    let replayed: Vec<_> = history.since(None).unwrap().commits.into_iter().flat_map(|commit| commit.records).collect();
    assert_eq!(replayed, records);
}

#[test]
fn the_sample_stores_read_as_git_reads_them_before_and_after_packing() {
    for (name, commits) in [("small", 15), ("long", 300)] {
        let dir = sample(name);
        let git_dir = dir.path().join("store/git");
        let mut history = History::open(&git_dir, Faults::default()).unwrap();
        let replay = history.since(None).unwrap();
        assert_eq!(replay.commits.len(), commits);
        let log: Vec<_> = replay.commits.iter().map(|commit| format!("{} {}", commit.id, commit.seconds)).collect();
        assert_eq!(log.join("\n"), git::text(&git_dir, &["log", "--reverse", "--format=%H %ct"]));

        let records = replay.commits.iter().flat_map(|commit| commit.records.iter().map(|record| (commit.id, record)));
        let kept: Vec<_> = records.filter(|(_, record)| !record.deleted).collect();
        let paths: Vec<_> = kept.iter().map(|(commit, record)| format!("{commit}:{}", record.name)).collect();
        let arguments: Vec<_> = ["rev-parse"].into_iter().chain(paths.iter().map(String::as_str)).collect();
        let blobs = git::text(&git_dir, &arguments);
        assert_eq!(blobs.lines().collect::<Vec<_>>(), kept.iter().map(|(_, r)| r.blob.to_string()).collect::<Vec<_>>());

        if let Some(packer) = history.packer(true) {
            packer.run(&AtomicBool::new(false)).unwrap();
        }
        for (_, record) in kept {
            assert_eq!(blob_id(&history.read(record.blob).unwrap()), record.blob);
        }
        assert!(git::text(&git_dir, &["count-objects"]).starts_with("0 objects"));
        git::fsck(&git_dir);
    }
}

#[test]
fn a_replay_starts_after_a_known_commit_or_from_the_start() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    let stranger = Some(blob_id(b"no commit"));
    assert!(journal.history.since(stranger).unwrap().from_start);
    let commits = ["a", "b", "c"].map(|text| journal.save(1, text).unwrap());
    let since = |known| {
        let replay = journal.history.since(known).unwrap();
        (replay.from_start, replay.commits.iter().map(|commit| commit.id).collect::<Vec<_>>())
    };
    assert_eq!(since(Some(commits[0])), (false, commits[1..].to_vec()));
    assert_eq!(since(Some(commits[2])), (false, vec![]));
    assert_eq!(since(None), (true, commits.to_vec()));
    assert_eq!(since(stranger), (true, commits.to_vec()));
}

#[test]
fn a_thousand_files_are_one_commit_and_one_pack() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    let contents: Vec<_> = (0..1000).map(|doc| "line\n".repeat(doc % 300)).collect();
    let records: Vec<_> = contents.iter().enumerate().map(|(doc, text)| record(doc, 1, text)).collect();
    let blobs: Vec<_> = records.iter().zip(&contents).map(|(record, text)| (record.blob, text.as_bytes())).collect();
    let staged = journal.history.stage("Take in", &records, &blobs, 0).unwrap();
    journal.history.publish(staged).unwrap();
    assert_eq!(files_in(&dir.path().join("objects")).len(), 2);
    journal.save(500, "changed").unwrap();

    assert_eq!(texts(&journal.history), [contents, vec!["changed".into()]].concat());
    assert_eq!(git::text(dir.path(), &["diff", "--name-only", "main~1", "main"]), "doc 500.md");
    git::fsck(dir.path());
}

#[test]
fn an_abandoned_commit_leaves_nothing_and_spares_its_twin() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    let before = files_in(dir.path());
    drop(journal.stage(1, "a").unwrap());
    assert_eq!(files_in(dir.path()), before);

    let twin = journal.stage(1, "a").unwrap();
    assert_eq!(journal.save(1, "a").unwrap(), twin.id());
    drop(twin);
    assert_eq!(Journal::open(dir.path()).saved, ["a"]);
}

#[test]
fn a_text_that_is_neither_given_nor_kept_is_refused() {
    let dir = TempDir::new().unwrap();
    let staged = Journal::open(dir.path()).history.stage("Restore", &[record(1, 1, "unknown")], &[], 0);
    assert!(matches!(staged, Err(HistoryError::Damaged(_))));
}

#[test]
fn a_commit_made_by_git_meanwhile_is_not_written_over() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    journal.save(1, "ours").unwrap();
    let theirs = git::commit(dir.path(), "other.md", b"theirs", "Save\n");
    assert!(journal.save(1, "ours again").is_err());
    assert_eq!(git::text(dir.path(), &["rev-parse", "main"]), theirs);
}

#[test]
fn git_gc_under_an_open_history_loses_nothing() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    for round in 0..10 {
        journal.save(1, &format!("text {round}")).unwrap();
    }
    git::text(dir.path(), &["gc", "--quiet", "--prune=now"]);
    assert_eq!(
        files_in(&dir.path().join("objects/pack")).iter().filter(|f| f.extension().unwrap() == "idx").count(),
        1
    );
    journal.save(1, "after").unwrap();
    journal.pack(true).unwrap();
    assert_eq!(texts(&journal.history), journal.saved);
    git::fsck(dir.path());
}

#[test]
fn a_backup_of_hard_links_keeps_its_own_tip() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(&dir.path().join("git"));
    let first = journal.save(1, "a").unwrap();
    fs::hard_link(dir.path().join("git/refs/heads/main"), dir.path().join("backup")).unwrap();
    journal.save(1, "b").unwrap();
    assert_eq!(fs::read_to_string(dir.path().join("backup")).unwrap(), format!("{first}\n"));
}

#[test]
fn a_thousand_saves_of_100_kb_pack_small_while_saves_and_reads_go_on() {
    let dir = TempDir::new().unwrap();
    let mut journal = Journal::open(dir.path());
    let mut random = fastrand::Rng::with_seed(6);
    let mut text = prose(&mut random, scaled(100_000, 4));
    let never = AtomicBool::new(false);
    std::thread::scope(|threads| {
        for _ in 0..scaled(1000, 8) {
            text.insert_str(random.usize(..text.len()), &prose(&mut random, 10));
            journal.save(1, &text).unwrap();
            let earlier = journal.saved[random.usize(..journal.saved.len())].as_bytes();
            assert!(journal.history.read(blob_id(earlier)).unwrap() == earlier);
            if let Some(packer) = journal.history.packer(false) {
                threads.spawn(|| packer.run(&never).unwrap());
            }
        }
    });
    journal.pack(true).unwrap();

    let files = files_in(&dir.path().join("objects"));
    let bytes: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(bytes < scaled(2_500_000, 8) as u64 && files.len() <= 2 * 13, "{bytes} bytes in {} files", files.len());
    assert!(Journal::open(dir.path()).saved == journal.saved);
    git::fsck(dir.path());
}

#[test]
fn many_short_sessions_leave_few_packs() {
    let dir = TempDir::new().unwrap();
    for session in 0..scaled(30, 3) {
        let mut journal = Journal::open(dir.path());
        for save in 0..8 {
            journal.save(save % 3, &format!("session {session}, save {save}")).unwrap();
        }
        journal.pack(true).unwrap();
        assert!(files_in(&dir.path().join("objects")).len() <= 2 * 7, "after session {session}");
    }
    assert_eq!(Journal::open(dir.path()).saved.len(), 8 * scaled(30, 3));
}

#[test]
fn a_cancelled_packer_changes_nothing() {
    let dir = sample("small");
    let git_dir = dir.path().join("store/git");
    let mut history = History::open(&git_dir, Faults::default()).unwrap();
    let before = files_in(&git_dir);
    history.packer(true).unwrap().run(&AtomicBool::new(true)).unwrap();
    assert_eq!(files_in(&git_dir), before);
}
