//! What goes into the database and comes out of it, beside the model's own types.

use crate::history::{ObjectId, Record};
use crate::place::Identity;
use crate::text::changes::Change;
use crate::time::Timestamp;
use crate::{
    Author, DocumentId, Includes, Kind, Placement, Rejection, RevisionNumber, RunId, RunOrigin, Thread, ThreadId, Via,
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// What a transaction changes that is not in the history.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rows {
    /// Reserved documents that give up their names.
    pub unreserved: Vec<DocumentId>,
    pub reviews: Vec<Review>,
    pub threads: Vec<ThreadRow>,
    pub settings: Vec<Settings>,
    /// The folder that renames and deletes are done in from now on.
    pub documents_folder: Option<Identity>,
    pub includes: Option<Includes>,
    /// Documents that are new no longer.
    #[serde(default)]
    pub seen: Vec<DocumentId>,
    #[serde(default)]
    pub rejections: Vec<Rejection>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct ThreadRow {
    pub doc: DocumentId,
    #[serde(flatten)]
    pub thread: Thread,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub doc: DocumentId,
    pub chat: Option<String>,
    pub suggestions_only: bool,
}

/// Something with offsets into one revision. The blob shows whether that is still the revision it was.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct AtRevision<T> {
    pub doc: DocumentId,
    pub revision: RevisionNumber,
    blob: String,
    pub items: T,
}

impl<T> AtRevision<T> {
    pub fn new(doc: DocumentId, revision: RevisionNumber, blob: ObjectId, items: T) -> Self {
        Self { doc, revision, blob: blob.to_string(), items }
    }
}

/// The changes that wait for review.
pub(crate) type Review = AtRevision<Vec<Change>>;

/// What belonged to a text when git took it away.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shelf {
    pub changes: Vec<Change>,
    pub passages: Vec<(ThreadId, Placement)>,
}

/// A document that has had some text before, with the shelf of the last time, if there is one.
#[derive(Deserialize)]
pub(crate) struct Earlier {
    pub doc: DocumentId,
    pub shelf: Option<Shelf>,
}

/// A document's first revision, the one before its head, or the last under one of its earlier names.
#[derive(Deserialize)]
pub(crate) struct Milestone {
    pub number: u32,
    #[serde(deserialize_with = "crate::model::revision::object_id")]
    pub blob: ObjectId,
    /// Its name, if the next revision gave it another.
    pub renamed_from: Option<String>,
}

/// A document with no revision: one whose history was lost, or that the original was making. A file of its name
/// takes its id.
#[derive(Debug, Deserialize)]
pub(crate) struct Reserved {
    pub id: DocumentId,
    pub name: String,
    pub chat: Option<String>,
    pub suggestions_only: bool,
}

/// A commit: its id, its time and what it did.
pub(crate) type Commit<'a> = (ObjectId, Timestamp, &'a [Record]);

type RevisionRow<'a> = (&'a str, u32, String, String, &'a str, Kind, Option<u32>, String, Option<&'a str>);

type RunRow<'a> = (&'a RunOrigin, &'a str, Option<&'a str>, Option<&'a str>, Option<Via>, String);

/// What a series of commits changes in the index.
#[derive(Default, Serialize)]
pub(super) struct CommitRows<'a> {
    head: Option<String>,
    deleted: Vec<&'a str>,
    /// Id, name, revision, blob, first time, last time.
    documents: Vec<(&'a str, &'a str, u32, String, String, String)>,
    revisions: Vec<RevisionRow<'a>>,
    chats: Vec<(&'a str, u32, &'a str)>,
    pub suggesters: Vec<(&'a str, u32, &'a str)>,
    pub via_git: Vec<(&'a str, u32)>,
    pub names: Vec<(&'a str, u32, &'a str)>,
    runs: Vec<RunRow<'a>>,
    pub in_runs: Vec<(&'a str, u32, RunId)>,
    pub new_documents: Vec<&'a str>,
}

impl<'a> CommitRows<'a> {
    pub fn new(head: Option<ObjectId>, commits: &[Commit<'a>]) -> Self {
        let mut rows = Self { head: head.map(|head| head.to_string()), ..Self::default() };
        let records = commits.iter().flat_map(|&(id, at, records)| records.iter().map(move |record| (id, at, record)));
        let mut ends: HashMap<&str, (Timestamp, Timestamp, &Record)> = HashMap::new();
        for (_, at, record) in records.clone() {
            ends.entry(&record.doc).and_modify(|end| *end = (end.0, at, record)).or_insert((at, at, record));
        }
        for (&doc, (first, last, Record { name, revision, blob, deleted, .. })) in &ends {
            if *deleted {
                rows.deleted.push(doc);
            } else {
                rows.documents.push((doc, name, *revision, blob.to_string(), first.to_string(), last.to_string()));
            }
        }
        for (_, at, record) in records.clone() {
            let Some(origin) = &record.run_origin else { continue };
            let name = record.writer_name.as_deref().filter(|_| record.suggested_by.is_none());
            let via = record.via_git.then_some(Via::Git);
            rows.runs.push((origin, &record.author, record.chat.as_deref(), name, via, at.to_string()));
        }
        for (commit, at, record) in records.filter(|(_, _, record)| !ends[&*record.doc].2.deleted) {
            let Record { doc, revision, author, restored_from, renamed_from, .. } = record;
            let (commit, blob, at) = (commit.to_string(), record.blob.to_string(), at.to_string());
            let renamed_from = renamed_from.as_deref();
            rows.revisions.push((doc, *revision, commit, blob, author, kind(record), *restored_from, at, renamed_from));
            rows.chats.extend(record.chat.as_deref().map(|chat| (&**doc, *revision, chat)));
            rows.names.extend(record.writer_name.as_deref().map(|name| (&**doc, *revision, name)));
            rows.in_runs.extend(record.run.map(|run| (&**doc, *revision, run)));
            rows.new_documents.extend(record.is_new_document().then_some(&**doc));
            rows.via_git.extend(record.via_git.then_some((&**doc, *revision)));
            rows.suggesters.extend(record.suggested_by.as_deref().map(|chat| (&**doc, *revision, chat)));
        }
        rows
    }
}

fn kind(record: &Record) -> Kind {
    match (Author::named(&record.author), record.revision) {
        _ if record.restored_from.is_some() => Kind::Restore,
        _ if record.renamed_from.is_some() => Kind::Rename,
        (Author::External, 1) => Kind::Adopted,
        (Author::External, _) => Kind::Recovered,
        (_, 1) => Kind::Create,
        _ => Kind::Save,
    }
}
