//! Threads as comments on the same words.

use std::collections::HashSet;
use std::ops::Range;

use super::{Export, signed};
use crate::text::offsets::Utf16;
use crate::word::fingerprint;
use crate::word::model::{Comment, Content, Document, Format, Paragraph, Span};
use crate::{Placement, Status, ThreadId};

/// A place between spans or in one: the paragraph, the span, and a byte of its text.
type Place = (usize, usize, usize);

/// The suggestions in `tracked` are tracked changes already, so only their replies are added.
pub fn add(document: &mut Document, export: &Export, tracked: &HashSet<ThreadId>) {
    if export.threads.is_empty() {
        return;
    }
    if document.paragraphs.is_empty() {
        document.paragraphs.push(Paragraph::default());
    }
    let (offsets, index) = (Utf16::new(export.text), Index::new(&document.paragraphs));
    let mut marks = Vec::new();
    for thread in export.threads {
        let resolved = thread.status == Status::Resolved;
        let is_settled = thread.suggestion.is_some() && (resolved || thread.open_suggestion().is_none());
        let said = thread.comments.iter().skip(usize::from(is_settled || tracked.contains(&thread.id)));
        let passage = thread.placement.range(export.text, &offsets);
        let (start, end) = index.places(passage.unwrap_or_else(|| former_place(&thread.placement, export.text)));
        let first = document.comments.len();
        for (comment, number) in said.zip(first..) {
            let by = signed(comment.author, comment.name.as_deref(), export.person, &comment.at);
            let parent = (number > first).then_some(first);
            document.comments.push(Comment { by, body: comment.body.clone(), parent, resolved });
            marks.extend([(start, Content::CommentStart(number)), (end, Content::CommentEnd(number))]);
            if let Some(origin) = &mut document.origin {
                origin.comments.push((thread.id, fingerprint(&comment.body), resolved));
            }
        }
    }
    marks.sort_by_key(|(place, _)| *place);
    for marks in marks.chunk_by(|a, b| a.0.0 == b.0.0) {
        insert(&mut document.paragraphs[marks[0].0.0].spans, marks);
    }
}

/// Where a passage that is gone stood, if the words on one side of it are still there.
fn former_place(placement: &Placement, text: &str) -> Range<usize> {
    let find =
        |words: &str| memchr::memmem::find(text.as_bytes(), words.as_bytes()).filter(|_| !words.trim().is_empty());
    let at = find(&placement.prefix).map(|at| at + placement.prefix.len()).or_else(|| find(&placement.suffix));
    at.unwrap_or(0)..at.unwrap_or(0)
}

/// The spans that have bytes, in the order of the source.
struct Index(Vec<Entry>);

struct Entry {
    source: Range<usize>,
    paragraph: usize,
    span: usize,
    note: Option<usize>,
    is_cuttable: bool,
    /// Where its paragraph's bytes end.
    limit: usize,
}

impl Index {
    fn new(paragraphs: &[Paragraph]) -> Self {
        let mut entries = Vec::new();
        for (paragraph, Paragraph { spans, block, note, .. }) in paragraphs.iter().enumerate() {
            entries.extend(spans.iter().enumerate().filter(|(_, it)| !it.source.is_empty()).map(|(span, it)| {
                let is_cuttable = it.text().is_some_and(|text| text.len() == it.source.len());
                Entry { source: it.source.clone(), paragraph, span, note: *note, is_cuttable, limit: block.end }
            }));
        }
        entries.sort_by_key(|entry| entry.source.start);
        Self(entries)
    }

    /// A passage in markup that Word does not show, such as a link's address, takes the nearest span.
    fn places(&self, passage: Range<usize>) -> (Place, Place) {
        let first = self.0.partition_point(|entry| entry.source.end <= passage.start);
        let inside = &self.0[first..self.0.partition_point(|entry| entry.source.start < passage.end).max(first)];
        let before = self.0[..first].last();
        let nearest = before.filter(|it| passage.start <= it.limit).or(self.0.get(first)).or(before);
        let whole = |it: &Entry| ((it.paragraph, it.span, 0), (it.paragraph, it.span + 1, 0));
        let cut = |it: &Entry, at: usize| {
            (it.is_cuttable && it.source.contains(&at)).then(|| (it.paragraph, it.span, at - it.source.start))
        };
        let Some(first) = inside.first() else { return nearest.map(whole).unwrap_or_default() };
        // In Word, a comment cannot reach into a note or out of one.
        let last = inside.iter().rfind(|it| it.note == first.note).unwrap_or(first);
        (cut(first, passage.start).unwrap_or(whole(first).0), cut(last, passage.end).unwrap_or(whole(last).1))
    }
}

fn insert(spans: &mut Vec<Span>, marks: &[(Place, Content)]) {
    let mut marks = marks.iter().peekable();
    let span_of = |content: &Content| Span::new(content.clone(), Format::default(), 0..0);
    for (index, mut span) in std::mem::take(spans).into_iter().enumerate() {
        let mut done = 0;
        while let Some(((_, _, at), mark)) = marks.next_if(|((_, own, _), _)| *own == index) {
            if let Content::Text(text) = &mut span.content
                && *at > done
            {
                let before = Content::Text(text.drain(..text.floor_char_boundary(at - done)).collect());
                let (format, tracked) = (span.format.clone(), span.tracked.clone());
                spans.push(Span { tracked, ..Span::new(before, format, 0..0) });
                done = *at;
            }
            spans.push(span_of(mark));
        }
        spans.push(span);
    }
    spans.extend(marks.map(|(_, mark)| span_of(mark)));
}
