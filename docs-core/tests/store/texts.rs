//! A document whose text is no longer in memory.

use crate::kit::{cut, files_in, model::Site};
use docs_core::{DocumentId, NewDocument, Writer, documents, fault::Faults};
use std::{fs, time::Duration};
use tempfile::TempDir;

const PLAN: &str = "# Plan\n\nShip it on Friday.\n";

async fn with_forgotten_text() -> (TempDir, Site, DocumentId) {
    let root = TempDir::new().unwrap();
    let site = Site::open(root.path(), Faults::default());
    let new = NewDocument::from_title("Plan", PLAN, Writer::User).unwrap();
    let id = documents::create(&mut site.lock().await.unwrap(), &new).await.unwrap();
    // A file this old is not read again while its facts stay the same.
    tokio::time::sleep(Duration::from_millis(50)).await;
    site.scan().await.unwrap();
    site.library.forget_texts();
    (root, site, id)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn it_is_read_from_its_file_without_the_history() {
    let (_root, site, id) = with_forgotten_text().await;
    files_in(&site.folder.store.join("git/objects")).iter().for_each(|file| cut(file, 0));
    assert_eq!(documents::open(&mut site.lock().await.unwrap(), id).await.unwrap().text(), PLAN);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_write_caught_half_way_is_still_waited_for() {
    let (_root, site, id) = with_forgotten_text().await;
    let (mut store, whole) = (site.lock().await.unwrap(), format!("{PLAN}\nOr on Monday.\n"));
    fs::write(site.file("plan.md"), &whole[..10]).unwrap();
    let finish = async { fs::write(site.file("plan.md"), &whole).unwrap() };
    let (opened, ()) = tokio::join!(biased; documents::open(&mut store, id), finish);
    assert_eq!((opened.unwrap().text(), store.document(id).unwrap().revision), (&*whole, 2));
}
