//! What a file that came back from Word brings to the document that it was exported from.
//!
//! [`Returned::of`] does the long work and needs no store. [`Returned::news`] then makes the threads for today's text.

mod baseline;
mod comments;
mod inbox;
mod mapping;
mod passages;
mod suggestions;

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

pub use self::baseline::{Baseline, Search};
use self::inbox::Inbox;
pub use self::inbox::Today;
use super::compare::{Differences, Edit, OUR_WRITERS, compare};
use super::model::Document;
use super::origin::signature;
use crate::text::passage::Passage;
use crate::time::Timestamp;
use crate::{CoreResult, DocumentId, RevisionNumber, Thread, ThreadError};

/// What is new in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename = "Imported")]
pub struct Counts {
    /// Comments that start a thread.
    pub threads: usize,
    /// Comments that answer one.
    pub replies: usize,
    /// Changes that can be accepted.
    pub suggestions: usize,
    /// Changes whose words have changed since, or that Markdown cannot hold.
    pub unplaced: usize,
    /// Open threads that the file resolves, if there are any.
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(optional, as = "Option<usize>")]
    pub resolved: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// What an import would store.
pub struct News {
    /// The threads that are new or changed.
    pub threads: Vec<Thread>,
    /// How many of what.
    pub counts: Counts,
}

/// A file, compared with what was exported.
pub struct Returned<'a> {
    file: &'a Document,
    exported: String,
    /// The words of the suggestions that went out with it.
    suggested: Vec<Range<usize>>,
    edits: Vec<Edit>,
    /// The bytes that each comment is on.
    places: Vec<Range<usize>>,
}

impl<'a> Returned<'a> {
    /// Refuses a file with more changes than a document has room for threads.
    pub fn of(file: &'a Document, Baseline { text, unknown, suggested }: Baseline) -> CoreResult<Self> {
        let Differences { mut edits, comments } = compare(&text, file)?;
        let is_by = |edit: &Edit, names: &[&str]| edit.by.as_ref().is_some_and(|by| names.contains(&&*by.author));
        let touches = |edit: &Edit, at: &Range<usize>| edit.range.start <= at.end && at.start <= edit.range.end;
        let is_signed = |edit: &Edit, by: u32| is_by(edit, &["Agent"]) || edit.by.as_ref().map(signature) == Some(by);
        edits.retain(|edit| !unknown.iter().any(|(at, by)| touches(edit, at) && is_signed(edit, *by)));
        // What differs in the export's own tracked changes was typed over them.
        let ours = match &file.origin {
            Some(origin) if origin.since.is_some() => &OUR_WRITERS[..],
            Some(_) => &["Agent"],
            None => &[],
        };
        for edit in edits.iter_mut().filter(|edit| is_by(edit, ours)) {
            edit.by = None;
        }
        Ok(Self { file, edits: passages::on_whole_words(&text, edits), exported: text, suggested, places: comments })
    }

    /// Refuses if that would pass a limit of the store.
    pub fn news(&self, today: Today) -> CoreResult<News> {
        let mut inbox = Inbox::new(today, self.file.saved_by.as_deref());
        comments::add(&mut inbox, &self.exported, self.file, &self.places)?;
        suggestions::add(&mut inbox, &self.exported, &self.suggested, &self.edits)?;
        self.report_left_out(&mut inbox)?;
        Ok(inbox.finish())
    }

    fn report_left_out(&self, inbox: &mut Inbox) -> Result<(), ThreadError> {
        let sentences = self.file.left_out.join(" ");
        let key = inbox.key(&[&self.exported, self.file.saved_by.as_deref().unwrap_or_default(), &sentences]);
        if sentences.is_empty() || inbox.thread_of(key).is_some() {
            return Ok(());
        }
        let start = Passage::at(&self.exported, passages::nearest_words(&self.exported, 0..0));
        let words = format!("Some of the Word file could not be taken over, and is only there. {sentences}");
        let thread = inbox.thread(Passage { at: None, ..start }, key, None, &words)?;
        inbox.counts.unplaced += 1;
        inbox.start(thread)
    }
}

/// The comments and tracked changes of a file, as threads on the first revision of the `text` that was made from it.
pub fn news(text: &str, file: &Document, now: Timestamp) -> CoreResult<Vec<Thread>> {
    let file = &Document { origin: None, left_out: Vec::new(), ..file.clone() };
    let Differences { mut edits, comments } = compare(text, file)?;
    // Any other difference is something that Markdown could not hold.
    edits.retain(|edit| edit.by.is_some());
    let edits = passages::on_whole_words(text, edits);
    let returned = Returned { file, edits, exported: text.to_owned(), suggested: Vec::new(), places: comments };
    let today = Today { id: DocumentId::random(), text, revision: RevisionNumber::FIRST, threads: &[], now };
    Ok(returned.news(today)?.threads)
}
