//! Who wrote what, undoing, clashes and passages, through a real store.

use crate::kit::model::Site;
use docs_core::review::{self, Which};
use docs_core::text::{edit::Edit, merge::Part};
use docs_core::{
    Author, Body, DocumentId, Edits, LockedStore, NewDocument, Newer, Placement, RevisionNumber, SaveOutcome, Speaker,
    comments, documents, fault::Faults, text::encoding::Encoding,
};
use std::fs;
use tempfile::TempDir;

const PLAN: &str = "We meet on Monday at nine. Bring chairs.\n";

async fn site() -> (TempDir, Site, DocumentId) {
    let root = TempDir::new().unwrap();
    let site = Site::open(root.path(), Faults::default());
    let new = NewDocument::from_upload("plan.md".into(), PLAN.into(), Encoding::Utf8).unwrap();
    let id = documents::create(&mut site.lock().await.unwrap(), &new).await.unwrap();
    (root, site, id)
}

async fn agent(store: &mut LockedStore<'_>, id: DocumentId, quote: &str, replacement: &str, suggest: bool) {
    let edits = vec![Edit { quote: quote.into(), replacement: replacement.into(), all: false }];
    let base = store.document(id).unwrap().revision;
    let edits = Edits { chat: "chat".into(), base, newer: Newer::Refuse, edits, answer: None, suggest };
    documents::edit(store, id, &edits).await.unwrap();
}

async fn person(store: &mut LockedStore<'_>, id: DocumentId, from: &str, to: &str) {
    let (text, base) = (store.content(id).await.unwrap().text().replace(from, to), store.document(id).unwrap().head());
    assert!(matches!(documents::save(store, id, &text, base).await.unwrap(), SaveOutcome::Saved));
}

/// The text, with the agent's words in brackets.
async fn shown(store: &mut LockedStore<'_>, id: DocumentId) -> String {
    let content = store.content(id).await.unwrap();
    let authored = loop {
        if let Some(authored) = review::authors(store, id).await.unwrap() {
            break authored;
        }
    };
    let spans = authored.iter().map(|it| match (it.revision.author, it.revision.chat.as_deref()) {
        (Author::Agent, Some("chat")) => format!("[{}]", &content.text()[it.start..it.end]),
        (Author::User, None) => content.text()[it.start..it.end].to_owned(),
        other => panic!("{other:?}"),
    });
    spans.collect()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn words_keep_their_writer_through_a_revert_an_undo_and_a_restore() {
    let (_root, site, id) = site().await;
    let store = &mut site.lock().await.unwrap();
    agent(store, id, "Monday", "Friday", false).await;
    review::keep(store, id, Which::Through(2)).await.unwrap();
    agent(store, id, "Friday", "Sunday", false).await;
    person(store, id, "chairs", "tents").await;
    review::revert(store, id, Which::Through(4)).await.unwrap().changed().unwrap();
    assert_eq!(shown(store, id).await, "We meet on [Friday] at nine. Bring tents.\n");

    person(store, id, "Friday", "Tuesday").await;
    person(store, id, "nine", "ten").await;
    review::undo(store, id, RevisionNumber(6), RevisionNumber(6)).await.unwrap().changed().unwrap();
    assert_eq!(shown(store, id).await, "We meet on [Friday] at ten. Bring tents.\n");

    documents::restore(store, id, RevisionNumber(3), None).await.unwrap().changed().unwrap();
    assert_eq!(shown(store, id).await, "We meet on [Sunday] at nine. Bring chairs.\n");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_accepted_suggestion_is_the_agents_also_in_a_rebuilt_index() {
    let (root, site, id) = site().await;
    let mut store = site.lock().await.unwrap();
    agent(&mut store, id, "Monday", "Friday", true).await;
    let thread = store.threads(id).await.unwrap()[0].id;
    comments::accept(&mut store, id, thread).await.unwrap();
    assert_eq!(shown(&mut store, id).await, "We meet on [Friday] at nine. Bring chairs.\n");
    assert_eq!(store.revision(id, RevisionNumber(2)).await.unwrap().author, Author::User);

    drop(store);
    site.library.close().await;
    fs::remove_file(site.folder.store.join("docs.sqlite")).unwrap();
    let site = Site::open(root.path(), Faults::default());
    assert_eq!(shown(&mut site.lock().await.unwrap(), id).await, "We meet on [Friday] at nine. Bring chairs.\n");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_late_save_clashes_in_its_sentence_only() {
    let (_root, site, id) = site().await;
    let store = &mut site.lock().await.unwrap();
    agent(store, id, "Monday", "Friday", false).await;
    let mine = PLAN.replace("Monday", "Sunday").replace("chairs", "tents");
    let SaveOutcome::Conflict(conflict) = documents::save(store, id, &mine, RevisionNumber(1)).await.unwrap() else {
        panic!("it merged");
    };
    let [base, ours, theirs] = ["Monday", "Sunday", "Friday"].map(|day| format!("We meet on {day} at nine."));
    assert_eq!(conflict.parts, [Part::Clash { base, ours, theirs }, Part::Settled(" Bring tents.\n".into())]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_gap_outlasts_a_restart_and_a_passage_stored_too_long_is_cut() {
    let (root, site, id) = site().await;
    let mut store = site.lock().await.unwrap();
    let long = "wörd ".repeat(4000);
    person(&mut store, id, "chairs.\n", &format!("chairs.\n\n{long}")).await;
    let monday = comments::place_range(&mut store, id, 11..17).await.unwrap();
    let span = Some((PLAN.len() + 1, PLAN.len() + 20_000));
    for at in [monday, Placement { quote: long.trim().into(), span, revision: 2, ..Placement::default() }] {
        comments::start(&mut store, id, at, Speaker::User(None), Body::parse("Why?").unwrap()).await.unwrap();
    }
    person(&mut store, id, "Monday ", "").await;
    assert_eq!(store.threads(id).await.unwrap()[0].placement.span, None);
    drop(store);
    site.library.close().await;

    let site = Site::open(root.path(), Faults::default());
    let store = &mut site.lock().await.unwrap();
    person(store, id, "on at", "on Friday at").await;
    let placed = store.threads(id).await.unwrap().iter().map(|it| (&*it.placement.quote, it.placement.span));
    let wanted = [("Friday", Some((11, 17))), (long[..6000].trim(), Some((PLAN.len() + 1, PLAN.len() + 5000)))];
    assert_eq!(placed.collect::<Vec<_>>(), wanted);
}
