//! A transaction is whole or absent, and its writer's, wherever it is cut off.

use crate::kit::{
    disk::{FailingDisk, Failure, LOSSES, WatchedDisk},
    files_in,
    model::{Crash, Site},
};
use docs_core::{
    Author, Body, Content, CoreError, CoreResult, DocumentId, DocumentPath, Edits, Library, LockedStore, NewDocument,
    Newer, RevisionNumber, SaveOutcome, Speaker, Status, Transaction, Which, WorkingCopyError, Writer, comments,
    documents, review,
};
use docs_core::{fault::Faults, text::edit::Edit, text::encoding::Encoding, time::Timestamp};
use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
};
use tempfile::TempDir;

const PLAN: &str = "# Plan\n\nShip it on Friday.\n\nBring chairs.\n";
const NOTES: &str = "# Notes\n\nSee the plan.\n";

fn content(text: &str) -> Arc<Content> {
    Content::encode(text.to_owned(), Encoding::Utf8).unwrap()
}

fn id_of(store: &LockedStore, name: &str) -> DocumentId {
    store.at(&DocumentPath::join("documents", name)).unwrap().id
}

/// Two documents. The plan has a change of the agent's to review, and a suggestion.
async fn prepare(root: &Path) {
    let site = Site::open(root, Faults::default());
    let mut store = site.lock().await.unwrap();
    for (title, text) in [("Plan", PLAN), ("Notes", NOTES)] {
        documents::create(&mut store, &NewDocument::from_title(title, text, Writer::User).unwrap()).await.unwrap();
    }
    fs::write(site.file("sketch.png"), b"\x89PNG\xff").unwrap();
    let plan = id_of(&store, "plan.md");
    for (base, quote, replacement, suggest) in [(1, "chairs", "tables", false), (2, "Friday", "Friday at noon", true)] {
        let edits = vec![Edit { quote: quote.into(), replacement: replacement.into(), all: false }];
        let edits = Edits { chat: "chat".into(), base, newer: Newer::Refuse, edits, answer: None, suggest };
        documents::edit(&mut store, plan, &edits).await.unwrap();
    }
    drop(store);
    site.library.close().await;
}

/// All that a person could see of a document.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    name: String,
    file: String,
    own_chat: Option<String>,
    writers: Vec<(Author, Option<String>)>,
    changes: Vec<String>,
    threads: Vec<(Status, String, Vec<String>)>,
}

async fn see(site: &Site) -> Vec<Seen> {
    let mut store = site.lock().await.unwrap();
    assert_eq!(documents::scan(&mut store).await.unwrap(), []);
    let mut seen = Vec::new();
    for document in store.documents().cloned().collect::<Vec<_>>() {
        let (id, file) = (document.id, fs::read_to_string(site.files.root.join(&*document.path())).unwrap());
        assert_eq!(store.content(id).await.unwrap().text(), file);
        let history = store.history(id, document.head().next(), 100).await.unwrap();
        let threads = store.threads(id).await.unwrap().iter();
        let threads = threads
            .map(|it| (it.status, it.placement.quote.clone(), it.comments.iter().map(|it| it.body.clone()).collect()));
        seen.push(Seen {
            threads: threads.collect(),
            writers: history.into_iter().map(|it| (it.author, it.chat)).collect(),
            changes: store.changes(id).await.unwrap().into_iter().map(|it| it.before).collect(),
            name: document.name,
            own_chat: document.chat,
            file,
        });
    }
    let pictures = files_in(&site.files.root).into_iter().filter(|file| file.extension().is_some_and(|it| it == "png"));
    seen.extend(pictures.map(|file| Seen {
        name: file.strip_prefix(&site.files.root).unwrap().display().to_string(),
        ..Seen::default()
    }));
    seen.sort_by(|a, b| a.name.cmp(&b.name));
    seen
}

async fn see_and_close(site: Site) -> Vec<Seen> {
    let seen = see(&site).await;
    site.library.close().await;
    seen
}

/// What is seen before `work` and after it.
async fn ends(work: &impl AsyncFn(&mut LockedStore) -> CoreResult<()>) -> [Vec<Seen>; 2] {
    let root = TempDir::new().unwrap();
    prepare(root.path()).await;
    let site = Site::open(root.path(), Faults::default());
    let before = see(&site).await;
    work(&mut site.lock().await.unwrap()).await.unwrap();
    let after = see_and_close(site).await;
    assert_ne!(before, after);
    [before, after]
}

/// Fails `work` at each step, and goes on in the same process.
async fn fail_each_step(work: &impl AsyncFn(&mut LockedStore) -> CoreResult<()>, ends: &[Vec<Seen>; 2]) {
    for step in 0.. {
        let root = TempDir::new().unwrap();
        prepare(root.path()).await;
        let disk = Arc::new(FailingDisk::at(step, Failure::Passing));
        let site = Site::open(root.path(), Faults::new(disk.clone()));
        let outcome = async { work(&mut site.lock().await?).await }.await;
        let Some(name) = disk.failed_at() else { return site.library.close().await };
        let seen = see_and_close(site).await;
        assert!(seen == ends[1] || (seen == ends[0] && outcome.is_err()), "step {step}, {name}: {seen:#?}");
    }
}

/// Opens what a kill, or one of the `losses` of power, would leave at each step of `work`.
async fn stop_at_each_step(
    work: &impl AsyncFn(&mut LockedStore) -> CoreResult<()>,
    ends: &[Vec<Seen>; 2],
    losses: usize,
) {
    let (root, crashes) = (TempDir::new().unwrap(), Arc::new(Mutex::new(Vec::new())));
    prepare(root.path()).await;
    let disk = WatchedDisk::new(root.path(), {
        let (root, crashes) = (root.path().to_owned(), crashes.clone());
        move |step, synced| {
            crashes
                .lock()
                .unwrap()
                .extend(LOSSES[..losses].iter().map(|loss| (Crash::of(&root, synced, *loss), step, *loss)))
        }
    });
    let site = Site::open(root.path(), Faults::new(Arc::new(disk)));
    work(&mut site.lock().await.unwrap()).await.unwrap();
    let crashes = std::mem::take(&mut *crashes.lock().unwrap());
    site.library.close().await;
    let mut reached = [false; 2];
    for (crash, step, loss) in crashes {
        let seen = see_and_close(crash.open()).await;
        let end =
            ends.iter().position(|end| *end == seen).unwrap_or_else(|| panic!("{loss:?} lost at {step}: {seen:#?}"));
        reached[end] = true;
    }
    assert_eq!(reached, [true; 2]);
}

async fn is_all_or_nothing(work: impl AsyncFn(&mut LockedStore) -> CoreResult<()>) {
    let ends = ends(&work).await;
    fail_each_step(&work, &ends).await;
    stop_at_each_step(&work, &ends, LOSSES.len()).await;
}

async fn two_documents_and_a_thread(store: &mut LockedStore<'_>) -> CoreResult<Transaction> {
    let (plan, notes, agent) = (id_of(store, "plan.md"), id_of(store, "notes.md"), Writer::Agent("chat".into()));
    let mut transaction = Transaction::default();
    let text = documents::open(store, plan).await?.text().replace("Plan", "Launch");
    transaction.write(store, plan, content(&text), agent.clone()).await?;
    let text = documents::open(store, notes).await?.text().replace("plan", "launch");
    transaction.write(store, notes, content(&text), agent).await?;
    let mut thread = store.threads(plan).await?[0].clone();
    thread.add_reply(Speaker::Agent, Body::parse("Renamed in both.")?, store.now())?;
    transaction.put_thread(plan, thread);
    Ok(transaction)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_documents_and_a_thread_are_committed_whole_or_not_at_all() {
    is_all_or_nothing(async |store| two_documents_and_a_thread(store).await?.commit(store).await.map(drop)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_new_document_is_taken_back_with_the_rest() {
    is_all_or_nothing(async |store| {
        let (mut transaction, notes) = (Transaction::default(), id_of(store, "notes.md"));
        let own = transaction.create(DocumentPath::of_document("documents/own.md")?, content("# Own\n"), Writer::User);
        transaction.set_settings(own, Some("chat".into()), false);
        documents::snapshot(store, notes).await?;
        transaction.write(store, notes, content("See my own.\n"), Writer::User).await?;
        transaction.commit(store).await.map(drop)
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_move_with_its_picture_and_a_repaired_link_is_whole_or_absent() {
    is_all_or_nothing(async |store| {
        let (plan, notes, path) =
            (id_of(store, "plan.md"), id_of(store, "notes.md"), |path| DocumentPath::new(path).unwrap());
        documents::scan(store).await?;
        let mut transaction = Transaction::default();
        let text = store.content(plan).await?.text().replace("# Plan", "# Plan for June");
        transaction.move_document(store, plan, path("june/fair/plan.md"), content(&text), Writer::User).await?;
        assert!(transaction.move_file(store, path("documents/sketch.png"), path("june/sketch.png")).await?);
        transaction.write(store, notes, content("See june/fair/plan.md.\n"), Writer::User).await?;
        transaction.commit(store).await.map(drop)
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_delete_leaves_the_document_in_its_place_or_in_the_trash() {
    is_all_or_nothing(async |store| documents::delete(store, id_of(store, "plan.md")).await).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_trash_lets_a_document_go_after_thirty_days() {
    let root = TempDir::new().unwrap();
    prepare(root.path()).await;
    let (site, days) = (Site::open(root.path(), Faults::default()), Arc::new(Mutex::new(0)));
    let clock = Arc::new({
        let days = days.clone();
        move || Timestamp::from_millis(Timestamp::now().millis() + *days.lock().unwrap() * 86_400_000)
    });
    let library = Library::with_clock(root.path().join("data"), Faults::default(), Box::new(|_, _, _| {}), clock);
    let folder = library.folder(&site.folder.path);
    let mut store = folder.lock(&site.files).await.unwrap();
    let plan = id_of(&store, "plan.md");
    documents::delete(&mut store, plan).await.unwrap();
    for (day, kept) in [(29, 1), (31, 0)] {
        *days.lock().unwrap() = day;
        assert_eq!(documents::trash(&mut store).await.unwrap().len(), kept);
    }
    assert!(documents::restore_from_trash(&mut store, plan).await.is_err());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_accepted_suggestion_is_in_the_text_and_resolved_or_neither() {
    is_all_or_nothing(async |store| {
        let plan = id_of(store, "plan.md");
        let thread = store.threads(plan).await?[0].id;
        comments::accept(store, plan, thread).await.map(drop)
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_revert_leaves_nothing_of_itself_to_review() {
    is_all_or_nothing(async |store| review::revert(store, id_of(store, "plan.md"), Which::Through(2)).await.map(drop))
        .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_save_that_is_killed_stays_the_persons() {
    let save = async |store: &mut LockedStore<'_>| {
        documents::save(store, id_of(store, "notes.md"), "Mine.\n", RevisionNumber::FIRST).await.map(drop)
    };
    let ends = ends(&save).await;
    fail_each_step(&save, &ends).await;
    stop_at_each_step(&save, &ends, 1).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn when_the_second_file_has_changed_the_first_is_put_back() {
    let root = TempDir::new().unwrap();
    prepare(root.path()).await;
    let site = Site::open(root.path(), Faults::default());
    let before = see(&site).await;
    let mut store = site.lock().await.unwrap();
    let transaction = two_documents_and_a_thread(&mut store).await.unwrap();
    fs::write(site.file("notes.md"), "From outside.\n").unwrap();
    let refused = transaction.commit(&mut store).await.err().unwrap();
    assert!(matches!(refused, CoreError::WorkingCopy(WorkingCopyError::Raced)));
    drop(store);
    let after = see_and_close(site).await;
    assert_eq!((&*after[1].file, after[1].writers[0].0, &after[2]), ("From outside.\n", Author::External, &before[2]));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_outside_write_that_does_not_clash_becomes_the_revision_after() {
    let root = TempDir::new().unwrap();
    prepare(root.path()).await;
    let site = Site::open(root.path(), Faults::default());
    let mut store = site.lock().await.unwrap();
    let transaction = two_documents_and_a_thread(&mut store).await.unwrap();
    fs::write(site.file("notes.md"), "# Notes\n\nPlease see the plan.\nFrom outside.\n").unwrap();
    let outcome = transaction.commit(&mut store).await.unwrap().outcome(id_of(&store, "notes.md"));
    let both = "# Notes\n\nPlease see the launch.\nFrom outside.\n";
    assert!(matches!(outcome, SaveOutcome::Merged { content, .. } if content.text() == both));
    drop(store);
    let notes = &see_and_close(site).await[1];
    let writers: Vec<_> = notes.writers.iter().map(|it| it.0).collect();
    assert_eq!((&*notes.file, writers), (both, vec![Author::External, Author::Agent, Author::User]));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn revisions_and_comments_take_their_times_from_the_clock() {
    let root = TempDir::new().unwrap();
    let site = Site::open(root.path(), Faults::default());
    let clock = Arc::new(|| Timestamp::from_millis(1_000_000_000_123));
    let library = Library::with_clock(root.path().join("data"), Faults::default(), Box::new(|_, _, _| {}), clock);
    let folder = library.folder(&site.folder.path);
    let mut store = folder.lock(&site.files).await.unwrap();
    let id =
        documents::create(&mut store, &NewDocument::from_title("Plan", PLAN, Writer::User).unwrap()).await.unwrap();
    let at = comments::place_range(&mut store, id, 2..6).await.unwrap();
    let thread = comments::start(&mut store, id, at, Speaker::Agent, Body::parse("Why?").unwrap()).await.unwrap();
    let revision = store.revision(id, RevisionNumber::FIRST).await.unwrap();
    assert_eq!([&revision.at, &thread.comments[0].at, &thread.updated_at], ["2001-09-09T01:46:40.123Z"; 3]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_revisions_of_one_document_are_refused_before_a_file_is_touched() {
    let root = TempDir::new().unwrap();
    prepare(root.path()).await;
    let site = Site::open(root.path(), Faults::default());
    let before = see(&site).await;
    let mut store = site.lock().await.unwrap();
    let (mut transaction, notes) = (two_documents_and_a_thread(&mut store).await.unwrap(), id_of(&store, "notes.md"));
    transaction.write(&mut store, notes, content("Again.\n"), Writer::User).await.unwrap();
    assert!(transaction.commit(&mut store).await.is_err());
    drop(store);
    assert_eq!(see_and_close(site).await, before);
}
