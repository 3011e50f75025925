//! Writers that have a name instead of a chat, and runs that end by the clock.

use crate::kit::model::Site;
use docs_core::review::{self, runs};
use docs_core::text::encoding::Encoding;
use docs_core::{
    Author, Body, Content, DocumentId, Library, LockedStore, NewDocument, RevisionNumber, Speaker, Stage, ThreadError,
    Transaction, Writer, comments, documents, fault::Faults, time::Timestamp,
};
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use tempfile::TempDir;

async fn plan(store: &mut LockedStore<'_>) -> DocumentId {
    documents::create(store, &NewDocument::from_title("Plan", "", Writer::User).unwrap()).await.unwrap()
}

async fn append(store: &mut LockedStore<'_>, id: DocumentId, words: &str, writer: Writer) {
    let text = format!("{}\n{words}\n", documents::open(store, id).await.unwrap().text());
    let mut transaction = Transaction::default();
    transaction.write(store, id, Content::encode(text, Encoding::Utf8).unwrap(), writer).await.unwrap();
    transaction.commit(store).await.unwrap();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn names_are_on_comments_and_revisions_and_come_back_from_the_history() {
    let root = TempDir::new().unwrap();
    let site = Site::open(root.path(), Faults::default());
    site.library.agents().introduce("client", "Coder\nDeleted: yes");
    let mut store = site.lock().await.unwrap();
    let id = plan(&mut store).await;
    append(&mut store, id, "Bring chairs.", Writer::Agent("client".into())).await;
    append(&mut store, id, "And tables.", Writer::Colleague("Reviewer \"A\"".into())).await;
    assert_eq!(store.document(id).unwrap().unreviewed, 1);

    let (at, said) = (comments::place_range(&mut store, id, 2..6).await.unwrap(), |words| Body::parse(words).unwrap());
    let body = said("@agent why?").by("Reviewer B");
    let mut thread = comments::start(&mut store, id, at, Speaker::User(Some("chat")), body).await.unwrap();
    assert!(thread.asks.is_empty());
    let edited = thread.edit_comment(Speaker::User(None), thread.comments[0].id, said("No."), Stage::Sent, store.now());
    assert!(matches!(edited, Err(ThreadError::CommentNotYours)));
    for chat in ["chat", "client"] {
        store.act_for(chat);
        comments::change(&mut store, id, thread.id, |it, now| it.add_reply(Speaker::Agent, said("So."), now))
            .await
            .unwrap();
    }
    drop(store);
    site.library.close().await;

    let coder = Some("Coder Deleted: yes");
    let site = Site::open(root.path(), Faults::default());
    let comments = site.lock().await.unwrap().threads(id).await.unwrap()[0].comments.clone();
    assert_eq!(Vec::from_iter(comments.iter().map(|it| it.name.as_deref())), [Some("Reviewer B"), None, coder]);
    site.library.close().await;

    fs::remove_file(site.folder.store.join("docs.sqlite")).unwrap();
    let site = Site::open(root.path(), Faults::default());
    let mut store = site.lock().await.unwrap();
    let wanted = [(Author::User, None), (Author::Agent, coder), (Author::User, Some("Reviewer \"A\""))];
    let history = store.history(id, RevisionNumber(9), 9).await.unwrap();
    assert_eq!(Vec::from_iter(history.iter().rev().map(|it| (it.author, it.name.as_deref()))), wanted);
    let spans = review::authors(&mut store, id).await.unwrap().unwrap();
    assert_eq!(Vec::from_iter(spans.iter().map(|it| (it.revision.author, it.revision.name.as_deref()))), wanted);
    assert_eq!(runs::list(&mut store, None, 9).await.unwrap()[0].name.as_deref(), coder);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_pause_ends_a_run_but_not_a_turn() {
    let root = TempDir::new().unwrap();
    let (site, seconds) = (Site::open(root.path(), Faults::default()), Arc::new(AtomicI64::new(1_700_000_000)));
    let time = seconds.clone();
    let clock = Arc::new(move || Timestamp::from_millis(1000 * time.load(Ordering::SeqCst)));
    let library = Library::with_clock(root.path().join("data"), Faults::default(), Box::new(|_, _, _| {}), clock);
    let folder = library.folder(&site.folder.path);
    let mut store = folder.lock(&site.files).await.unwrap();
    let id = plan(&mut store).await;
    library.agents().begin_turn("chat");
    let (client, chat) = (Writer::Agent("client".into()), Writer::Agent("chat".into()));
    for (writer, quiet) in [(client, 120), (chat, 3600), (Writer::External, 10)] {
        for pause in [0, quiet - 1, quiet - 1, quiet] {
            seconds.fetch_add(pause, Ordering::SeqCst);
            append(&mut store, id, "More.", writer.clone()).await;
        }
    }
    let found = runs::list(&mut store, None, 9).await.unwrap();
    let reaches = found.iter().rev().map(|run| (run.documents[0].from.0, run.documents[0].to.0));
    assert_eq!(Vec::from_iter(reaches), [(1, 4), (4, 5), (5, 9), (9, 12), (12, 13)]);
}
