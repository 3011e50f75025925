//! A history, with a note of every text it acknowledged.

use docs_core::{
    fault::Faults,
    history::{History, HistoryError, ObjectId, Record, Staged, blob_id},
};
use std::{path::Path, sync::atomic::AtomicBool};

pub struct Journal {
    pub history: History,
    pub saved: Vec<String>,
}

/// `full` in the long run, and a part of it in the quick one.
pub fn scaled(full: usize, quick_part: usize) -> usize {
    if std::env::var("DOCS_LONG").is_ok_and(|long| long == "1") { full } else { full / quick_part }
}

pub fn record(doc: usize, revision: usize, text: &str) -> Record {
    Record {
        doc: format!("{doc:016x}"),
        name: format!("doc {doc}.md"),
        revision: revision as u32,
        author: "user".into(),
        blob: blob_id(text.as_bytes()),
        ..Record::default()
    }
}

/// The text of every record, oldest first.
pub fn texts(history: &History) -> Vec<String> {
    let records = history.since(None).unwrap().commits.into_iter().flat_map(|commit| commit.records);
    records.map(|record| String::from_utf8(history.read(record.blob).unwrap()).unwrap()).collect()
}

impl Journal {
    pub fn open(git_dir: &Path) -> Self {
        let history = History::open(git_dir, Faults::default()).unwrap();
        Self { saved: texts(&history), history }
    }

    pub fn stage(&mut self, doc: usize, text: &str) -> Result<Staged, HistoryError> {
        let record = record(doc, self.saved.len() + 1, text);
        let blobs = [(record.blob, text.as_bytes())];
        self.history.stage("Save", &[record], &blobs, 1_800_000_000 + self.saved.len() as i64)
    }

    pub fn save(&mut self, doc: usize, text: &str) -> Result<ObjectId, HistoryError> {
        let staged = self.stage(doc, text)?;
        let commit = self.history.publish(staged)?;
        self.saved.push(text.to_owned());
        Ok(commit)
    }

    pub fn pack(&mut self, closing: bool) -> Result<(), HistoryError> {
        self.history.packer(closing).map_or(Ok(()), |packer| packer.run(&AtomicBool::new(false)))
    }
}
