//! What an export shows: a revision's text, with its threads as comments and its changes as tracked changes.

mod comments;
mod redline;
mod since;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use self::redline::{Other, Writers};
pub use self::since::Since;
use super::from_markdown;
use super::model::{Change, Content, Document, Format, Kind, Origin, Paragraph, Picture, Span};
use super::origin::signature;
use crate::text::diff::{self, Hunk};
use crate::text::edit::{self, Replacement};
use crate::text::offsets::Utf16;
use crate::{Author, DocumentId, RevisionNumber, Status, Thread};

/// A revision to export.
pub struct Export<'a> {
    /// The document.
    pub id: DocumentId,
    /// Its revision.
    pub revision: RevisionNumber,
    /// That revision's text.
    pub text: &'a str,
    /// The threads to show, placed in that revision.
    pub threads: &'a [Thread],
    /// The changes to show, advanced up to that revision.
    pub since: Option<&'a Since>,
    /// The person's name.
    pub person: &'a str,
    /// Drawn diagrams, by their [`diagram_key`].
    pub diagrams: &'a HashMap<String, Picture>,
}

/// A diagram's code without the white space that an editor may change.
pub fn diagram_key(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A writer and a time as Word shows them. `person` is the person's name.
pub fn signed(author: Author, name: Option<&str>, person: &str, at: &str) -> Change {
    let role = match author {
        Author::User => person,
        Author::Agent => "Agent",
        Author::External => "Outside",
    };
    Change { author: name.unwrap_or(role).into(), date: at.get(..19).map(|seconds| format!("{seconds}Z").into()) }
}

impl Export<'_> {
    /// The document to write. Its pictures are still to be read.
    pub fn document(&self) -> Document {
        let mut paragraphs = self.read(self.text);
        let suggestions = self.suggestions();
        if !suggestions.is_empty() {
            paragraphs = self.with_suggestions(&paragraphs, &suggestions);
        }
        if let Some(since) = self.since {
            let (hunks, writers) = (diff::words(self.text, since.first_text()), since.writers());
            let earlier = self.read(since.first_text());
            let other = Other { paragraphs: &earlier, hunks: &hunks, is_later: false, writers };
            paragraphs = redline::merge(&paragraphs, &other);
        }
        let origin = Origin {
            document: self.id,
            revision: self.revision,
            since: self.since.map(Since::revision),
            suggestions: suggestions
                .iter()
                .map(|(thread, edit)| (thread.id, edit.range.clone(), signature(&self.writer(thread))))
                .collect(),
            comments: Vec::new(),
        };
        let mut document = Document { paragraphs, origin: Some(origin), ..Document::default() };
        let tracked: HashSet<_> = suggestions.iter().map(|(thread, _)| thread.id).collect();
        comments::add(&mut document, self, &tracked);
        document
    }

    fn read(&self, text: &str) -> Vec<Paragraph> {
        let mut paragraphs = from_markdown::read(text).paragraphs;
        for paragraph in paragraphs.iter_mut().filter(|it| matches!(&it.kind, Kind::Code(it) if it == "mermaid")) {
            let code: String = paragraph.spans.iter().map(|span| span.text().unwrap_or(" ")).collect();
            if let Some(drawn) = self.diagrams.get(&diagram_key(&code)) {
                let picture = Content::Picture(Box::new(drawn.clone()));
                paragraph.spans = vec![Span::new(picture, Format::default(), paragraph.source.clone())];
            }
        }
        paragraphs
    }

    /// The open suggestions that still fit, in order. Of two that overlap, the later one is left to be a comment.
    fn suggestions(&self) -> Vec<(&Thread, Replacement)> {
        let open = self.threads.iter().filter(|thread| thread.status == Status::Open);
        let open: Vec<_> = open.filter_map(|thread| Some((thread, thread.open_suggestion()?))).collect();
        let offsets = Utf16::new(self.text);
        let edits = open.into_iter().filter_map(|(thread, suggestion)| {
            let at = thread.placement.range(self.text, &offsets).filter(|_| suggestion.fits(&thread.placement))?;
            Some((thread, suggestion.apply_at(self.text, at)))
        });
        let mut edits: Vec<_> = edits.collect();
        edits.sort_by_key(|(_, edit)| edit.range.start);
        edits.dedup_by(|(_, next), (_, kept)| next.range.start < kept.range.end);
        edits
    }

    fn writer(&self, thread: &Thread) -> Change {
        thread.comments.first().map(|it| signed(it.author, it.name.as_deref(), self.person, &it.at)).unwrap_or_default()
    }

    fn with_suggestions(&self, paragraphs: &[Paragraph], suggestions: &[(&Thread, Replacement)]) -> Vec<Paragraph> {
        let (mut hunks, mut writers) = (Vec::new(), Writers::default());
        let (mut old_end, mut new_end) = (0, 0);
        for (thread, Replacement { range, text: new }) in suggestions {
            let start = new_end + range.start - old_end;
            (old_end, new_end) = (range.end, start + new.len());
            hunks.extend(diff::words(&self.text[range.clone()], new).into_iter().map(|hunk| Hunk {
                before: range.start + hunk.before.start..range.start + hunk.before.end,
                after: start + hunk.after.start..start + hunk.after.end,
            }));
            let by = self.writer(thread);
            writers.own.push((range.clone(), by.clone()));
            writers.other.push((start..new_end, by));
        }
        let edits: Vec<_> = suggestions.iter().map(|(_, edit)| edit.clone()).collect();
        let proposed = self.read(&edit::apply(self.text, &edits));
        redline::merge(paragraphs, &Other { paragraphs: &proposed, hunks: &hunks, is_later: true, writers })
    }
}

/// A diagram that the page drew, so many CSS pixels wide.
pub fn diagram(png: Arc<[u8]>, width: Option<u32>) -> Picture {
    Picture { address: String::new(), alt: "Diagram".into(), bytes: Some(png), width }
}
