//! A commit's message: the trailers from which the index can be built again.

use super::ObjectId;
use crate::{Author, DocumentId, RunId, RunOrigin};
use std::io;

/// Trees are walked by recursion, so a path has at most this many parts.
const MAX_DEPTH: usize = 64;

/// What one commit did to one document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The document's id.
    pub doc: String,
    /// Its path in the tree after the commit.
    pub name: String,
    /// From 1. A deletion has the last revision plus one.
    pub revision: u32,
    /// `user`, `agent` or `external`.
    pub author: String,
    /// The revision whose text was brought back.
    pub restored_from: Option<u32>,
    /// The name before a rename, which leaves the tree.
    pub renamed_from: Option<String>,
    /// Whether the document was deleted, so that its name leaves the tree.
    pub deleted: bool,
    /// The chat whose agent wrote the revision.
    pub chat: Option<String>,
    /// For an accepted suggestion, the chat whose agent made it; empty if that is not known.
    pub suggested_by: Option<String>,
    /// The name of the outside agent or the colleague who wrote, or suggested, its words.
    pub writer_name: Option<String>,
    /// The run that it belongs to.
    pub run: Option<RunId>,
    /// Why that run was made. Only the run's first record in a commit has it.
    pub run_origin: Option<RunOrigin>,
    /// Whether the project's git made this outside change.
    pub via_git: bool,
    /// The revision's text. It means nothing for a deletion.
    pub blob: ObjectId,
}

impl Record {
    /// Whether it makes a document that is marked as new: one that a run of somebody else brought, and not git.
    pub(crate) fn is_new_document(&self) -> bool {
        self.revision == 1 && self.run.is_some() && Author::named(&self.author) != Author::User && !self.via_git
    }

    fn is_complete(&self) -> bool {
        let is_shallow =
            self.renamed_from.iter().chain([&self.name]).all(|name| name.split('/').nth(MAX_DEPTH).is_none());
        is_shallow
            && DocumentId::parse(&self.doc).is_some()
            && !self.name.is_empty()
            && !self.author.is_empty()
            && self.revision >= 1
    }

    /// Whether it reads back as written, from a message and from a tree.
    fn is_writable(&self) -> bool {
        let one_line = |value: &str| !value.contains(['\n', '\r', '\0']);
        let git_refuses = |part: &str| ["", ".", "..", ".git"].iter().any(|bad| part.eq_ignore_ascii_case(bad));
        let is_path = |name: &str| one_line(name) && !name.split('/').any(git_refuses);
        self.is_complete()
            && one_line(&self.author)
            && is_path(&self.name)
            && self.renamed_from.as_deref().is_none_or(is_path)
    }
}

pub(super) fn message(subject: &str, records: &[Record]) -> io::Result<String> {
    let mut message = subject.replace(char::is_control, " ") + "\n\n";
    for record in records {
        if !record.is_writable() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{:?} cannot be recorded", record.name)));
        }
        let Record { doc, name, revision, author, .. } = record;
        message += &format!("Doc-Id: {doc}\nDoc-Name: {name}\nRevision: {revision}\nAuthor: {author}\n");
        if let Some(revision) = record.restored_from {
            message += &format!("Restored-From: {revision}\n");
        }
        if let Some(name) = &record.renamed_from {
            message += &format!("Renamed-From: {name}\n");
        }
        if record.deleted {
            message += "Deleted: yes\n";
        }
        if record.via_git {
            message += "Via: git\n";
        }
        let texts = [("Chat", &record.chat), ("Suggested-By", &record.suggested_by), ("Writer", &record.writer_name)];
        for (key, text) in texts {
            // A chat's id or a name is any string; as JSON it is one line.
            message.extend(text.as_deref().map(|text| format!("{key}: {}\n", serde_json::Value::from(text))));
        }
        message.extend(record.run.map(|run| format!("Run: {run}\n")));
        if let Some(origin) = &record.run_origin {
            message += &format!("Run-Origin: {}\n", serde_json::to_string(origin)?);
        }
    }
    Ok(message)
}

/// The complete groups of a message. Their blobs are left for the commit's tree to fill in.
pub(super) fn parse(message: &str) -> Vec<Record> {
    let mut records: Vec<Record> = Vec::new();
    for line in message.split('\n') {
        let Some((key, value)) = line.strip_suffix('\r').unwrap_or(line).split_once(": ") else { continue };
        if key == "Doc-Id" {
            records.push(Record { doc: value.to_owned(), ..Record::default() });
        }
        let Some(record) = records.last_mut() else { continue };
        match key {
            "Doc-Name" => record.name = value.to_owned(),
            "Revision" => record.revision = value.trim().parse().unwrap_or(0),
            "Author" => record.author = value.to_owned(),
            "Restored-From" => record.restored_from = value.trim().parse().ok(),
            "Renamed-From" => record.renamed_from = Some(value.to_owned()),
            "Deleted" => record.deleted = value == "yes",
            "Via" => record.via_git = value == "git",
            "Chat" => record.chat = serde_json::from_str(value).ok(),
            "Suggested-By" => record.suggested_by = serde_json::from_str(value).ok(),
            "Writer" => record.writer_name = serde_json::from_str(value).ok(),
            "Run" => record.run = RunId::parse(value),
            "Run-Origin" => record.run_origin = serde_json::from_str(value).ok(),
            _ => {}
        }
    }
    records.retain(Record::is_complete);
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    fn awkward(random: &mut fastrand::Rng) -> String {
        #[rustfmt::skip]
        let pieces = [
            "\n", "\r", "\0", " ", ": ", "/", "\"", "\\", "é", "🍎", "\u{2028}", "a", "7", "-1", "Doc-Id: ",
            "0123456789abcdef", "Doc-Name: ", "Revision: ", "Author: ", "Deleted: yes", "Chat: ", "99999999999",
        ];
        (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
    }

    #[test]
    fn a_record_reads_back_as_written_or_is_refused() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut written = 0;
        for _ in 0..5000 {
            let record = Record {
                doc: format!("{:016x}", random.u64(..)),
                name: awkward(&mut random),
                revision: random.u32(..),
                author: "agent".into(),
                restored_from: random.bool().then(|| random.u32(..)),
                renamed_from: random.bool().then(|| awkward(&mut random)),
                deleted: random.bool(),
                chat: random.bool().then(|| awkward(&mut random)),
                suggested_by: random.bool().then(|| awkward(&mut random)),
                writer_name: random.bool().then(|| awkward(&mut random)),
                run: random.bool().then(RunId::random),
                run_origin: random.bool().then(|| RunOrigin::new(crate::RunKind::Turn, Some(&awkward(&mut random)))),
                via_git: random.bool(),
                blob: ObjectId::default(),
            };
            let records = [record.clone(), record];
            if let Ok(message) = message(&awkward(&mut random), &records) {
                assert_eq!(parse(&message), records, "{message:?}");
                assert!(!message.contains('\0'));
                written += 1;
            }
        }
        assert!(written > 1000, "only {written} records were written");
    }

    #[test]
    fn any_message_gives_only_complete_records() {
        let mut random = fastrand::Rng::with_seed(2);
        let good = "Doc-Id: 0123456789abcdef\nDoc-Name: a.md\nRevision: 1\nAuthor: user\n";
        for _ in 0..5000 {
            let mut message = good.repeat(2);
            message.insert_str(random.usize(..message.len()), &awkward(&mut random));
            let records = parse(&message);
            assert!(!records.is_empty() && records.iter().all(Record::is_complete), "{message:?}");
        }
    }

    #[test]
    fn values_keep_their_spaces_and_lose_one_carriage_return() {
        let message = "Save\n\nDoc-Id: 0123456789abcdef\r\nDoc-Name:  a: b.md\r\nNew: 1\nRevision: 2\nAuthor: user\n";
        let records = parse(message);
        assert_eq!((records[0].name.as_str(), records[0].revision), (" a: b.md", 2));
    }
}
