//! `doc_read`

use super::context::{Context, Opened, given, thread_id};
use super::part::{self, PART};
use super::{Outcome, Tool, since};
use crate::service::wording::{self, Extent, ITEMS_UNITS, count, fitting, in_quotes, shortened};
use crate::service::{Failure, indexes};
use docs_core::markdown::{Anchors, Heading, label, outline};
use docs_core::text::edit::sections_named;
use docs_core::text::offsets::{Utf16, line_of, utf16_len};
use docs_core::text::title::title;
use docs_core::{DocumentId, RevisionNumber, Status, Thread, Verdict, block_if_large};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use std::ops::Range;

const THREADS_SHOWN: usize = 30;
const HEADINGS_SHOWN: usize = 500;
/// Of the headings that all fit a `section`.
const CHOICES_SHOWN: usize = 30;
const HEADING_UNITS: usize = 256;
/// The backlinks of an outline, and the lines of one of them.
const BACKLINKS_UNITS: usize = 2000;
const BACKLINK_LINES_UNITS: usize = 40;

#[derive(Deserialize, JsonSchema)]
pub struct Read {
    /// The document's id or path
    id: String,
    /// Only the headings, with their lines and sizes, and what links here
    outline: Option<bool>,
    /// Only the text under this heading
    section: Option<String>,
    /// Only this thread, with its passage and paragraph
    thread: Option<String>,
    /// Only the open threads, with their paragraphs: enough to answer them
    threads: Option<bool>,
    /// Only what changed after this revision, and by whom
    since_revision: Option<u32>,
    from_line: Option<usize>,
    to_line: Option<usize>,
    /// Where to go on in a very long from_line
    char_offset: Option<usize>,
    /// An earlier revision
    revision: Option<u32>,
    /// Threads to show after the text. Default: open
    comments: Option<Shown>,
    /// To read on in threads, comments or headings, as a result says
    offset: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Shown {
    Open,
    All,
    None,
}

impl Tool for Read {
    const NAME: &str = "doc_read";
    const LABEL: &str = "Read a document";
    const DESCRIPTION: &str = "Read a document's Markdown, its revision and its comment threads. \
        outline, section, thread, threads and since_revision each give a small part instead; use one at a time.";
    const SNIPPET: &str = "Read a document, a part of it, or what changed in it";
    const GUIDELINES: &[&str] =
        &["Read little: doc_read with outline and then section for a long document, threads for \
        comments, since_revision for one you have read before."];
    const WRITES: bool = false;

    async fn run(self, context: &Context<'_>) -> Outcome {
        self.check()?;
        let mut opened = context.open(&self.id).await?;
        let mut backlinks = String::new();
        if self.outline == Some(true) && self.revision.is_none() && self.offset.unwrap_or(0) == 0 {
            let id = opened.id;
            // An index is locked before its store.
            drop(opened);
            let unknown = |_| "\n\n[What links here could not be read]".to_owned();
            backlinks = linked_from(context, id).await.unwrap_or_else(unknown);
            opened = context.open(&id.to_string()).await?;
        }
        let mut left_out = opened.document()?.threads.open;
        let document = opened.document()?.clone();
        let (id, current) = (document.id, document.head());
        let revision = self.revision.map_or(current, RevisionNumber);
        let content = opened.store.content_at(id, revision).await?;
        let (text, offset) = (content.text(), self.offset.unwrap_or(0));
        let body = if let Some(thread) = given(&self.thread) {
            let thread = opened.store.thread(id, thread_id(thread)?).await?;
            left_out = left_out.saturating_sub(usize::from(thread.status == Status::Open));
            wording::whole_thread(thread, text, offset)
        } else if self.threads == Some(true) {
            left_out = 0;
            let shown = self.comments.filter(|it| *it == Shown::All).unwrap_or(Shown::Open);
            match threads(opened.store.threads(id).await?, text, (shown, Extent::Whole), offset, ITEMS_UNITS)
                .trim_start()
            {
                "" => "It has no threads.".to_owned(),
                threads => threads.to_owned(),
            }
        } else if let Some(since) = self.since_revision.map(RevisionNumber) {
            let changes = since::changes(&mut opened.store, id, since, PART).await?;
            if changes.is_whole {
                context.readings.note_since(context.chat, id, since, current);
            }
            changes.text
        } else if self.outline == Some(true) {
            block_if_large(text.len(), || headings(text, offset)) + &backlinks
        } else if let Some(heading) = given(&self.section) {
            part::part(text, block_if_large(text.len(), || section(text, heading))?).0
        } else if offset > 0 && revision == current && !self.is_by_lines() {
            let shown = self.comments.unwrap_or(Shown::Open);
            left_out = 0;
            threads(opened.store.threads(id).await?, text, (shown, Extent::Brief), offset, ITEMS_UNITS)
                .trim_start()
                .to_owned()
        } else {
            let (part, has_threads) = self.text(context, &mut opened, text, revision).await?;
            left_out = if has_threads { 0 } else { left_out };
            part
        };

        let path = document.path();
        let (title, label) = (title(text, path.file_name()), label(text, path.file_name()));
        let earlier =
            if revision == current { String::new() } else { format!(" (an earlier one; the current is {current})") };
        let scope = wording::whose(&document);
        let only = if document.suggestions_only { ", suggestions only" } else { "" };
        let head =
            format!("{}, id {id}, {}, revision {revision}{earlier}, {scope}{only}", in_quotes(&label), document.path());
        let left_out = match left_out {
            1.. if revision == current => format!(". {} left out: see threads=true", count(left_out, "open thread")),
            _ => String::new(),
        };
        let details = context.about(
            "read",
            &document,
            json!({ "title": title, "label": label, "revision": revision, "current": current }),
        );
        Ok((format!("{head}{left_out}\n\n{body}"), details))
    }
}

impl Read {
    fn is_by_lines(&self) -> bool {
        self.from_line.is_some() || self.to_line.is_some() || self.char_offset.is_some()
    }

    fn check(&self) -> Result<(), Failure> {
        let of_current = [given(&self.thread).is_some(), self.threads == Some(true), self.since_revision.is_some()];
        let of_any = [self.outline == Some(true), given(&self.section).is_some(), self.is_by_lines()];
        if of_current.iter().chain(&of_any).filter(|chosen| **chosen).count() > 1 {
            Err(Failure::invalid(
                "Use only one of outline, section, thread, threads, since_revision and a range of lines.",
            ))
        } else if self.revision.is_some() && of_current.contains(&true) {
            Err(Failure::invalid(
                "thread, threads and since_revision are about the current revision: leave revision out.",
            ))
        } else if [self.revision, self.since_revision].contains(&Some(0)) {
            Err(Failure::invalid("Revisions count from 1."))
        } else {
            Ok(())
        }
    }

    /// The text or a part of it, and with its beginning the threads. Also whether those were to be shown.
    async fn text(
        &self,
        context: &Context<'_>,
        opened: &mut Opened<'_>,
        text: &str,
        revision: RevisionNumber,
    ) -> Result<(String, bool), Failure> {
        let wanted = part::lines(text, self.from_line.unwrap_or(1), self.char_offset.unwrap_or(0), self.to_line)?;
        let shown = self.comments.unwrap_or(if self.to_line.is_some() { Shown::None } else { Shown::Open });
        let threads = if wanted.start == 0 && revision == opened.document()?.head() && shown != Shown::None {
            let room = ITEMS_UNITS - utf16_len(&text[wanted.clone()]).min(PART);
            threads(opened.store.threads(opened.id).await?, text, (shown, Extent::Brief), 0, room)
        } else {
            String::new()
        };
        let (part, end) = match self.is_by_lines() || utf16_len(text) > PART {
            true => part::part(text, wanted.clone()),
            false if threads.is_empty() => (text.to_owned(), text.len()),
            false => (format!("{text}[End of the document.]"), text.len()),
        };
        context.readings.note_part(context.chat, opened.id, revision, wanted.start..end, text.len());
        Ok((part + &threads, !threads.is_empty()))
    }
}

/// The threads after the first `offset`, as far as they fit in `room` units.
fn threads(all: &[Thread], text: &str, (shown, extent): (Shown, Extent), offset: usize, room: usize) -> String {
    let mut threads: Vec<_> = all.iter().filter(|it| shown == Shown::All || it.status == Status::Open).collect();
    threads.sort_by_key(|thread| !thread.to_agent);
    let mut notes = Vec::new();
    if !threads.is_empty() {
        notes.push(format!(
            "{}. Answer with doc_reply, doc_resolve, or doc_edit with thread and reply.",
            count(threads.len(), if shown == Shown::All { "thread" } else { "open thread" })
        ));
    }
    let offsets = Utf16::new(text);
    let blocks =
        threads.iter().skip(offset).take(THREADS_SHOWN).map(|it| wording::thread_in_list(it, text, &offsets, extent));
    let blocks = fitting(blocks, room);
    let next = offset + blocks.len();
    notes.extend(blocks.iter().map(|block| block.trim_end().to_owned()));
    if next < threads.len() {
        let which = if shown == Shown::All { " comments=all" } else { "" };
        let alone = if extent == Extent::Whole { " threads=true" } else { "" };
        notes.push(format!(
            "[{} not shown. Read on with offset={next}{which}{alone}]",
            count(threads.len() - next, "more thread")
        ));
    }
    if all.len() > threads.len() {
        let decided =
            |verdict| all.iter().filter(|it| it.suggestion.as_ref().is_some_and(|it| it.state == verdict)).count();
        let outcome = match (decided(Verdict::Accepted), decided(Verdict::Rejected)) {
            (0, 0) => String::new(),
            (accepted, rejected) => format!(" Of your suggestions, {accepted} accepted and {rejected} rejected."),
        };
        notes.push(format!("[{}: see comments=all.{outcome}]", count(all.len() - threads.len(), "resolved thread")));
    }
    notes.iter().map(|note| format!("\n\n{note}")).collect()
}

/// The other documents that link to this one, as far as the chat may see them.
async fn linked_from(context: &Context<'_>, id: DocumentId) -> Result<String, Failure> {
    let (links, mut store) = indexes::links(context.service, &context.folder, indexes::Scan::IfDue).await?;
    let mut sources = Vec::new();
    for backlink in links.index.backlinks(&mut store, id).await? {
        let source = store.document(backlink.id)?;
        let mut lines: Vec<_> = backlink.places.iter().map(|place| place.line.to_string()).collect();
        lines.dedup();
        let lines = shortened(&lines.join(", "), BACKLINK_LINES_UNITS);
        sources.extend(source.is_open_to(context.chat).then(|| format!("\n{}, line {lines}", source.path())));
    }
    let (all, shown) = (sources.len(), fitting(sources, BACKLINKS_UNITS));
    let more = if shown.len() < all { "\n[The rest is not shown]" } else { "" };
    Ok(if all == 0 {
        String::new()
    } else {
        format!("\n\nLinked from {}:{}{more}", count(all, "document"), shown.concat())
    })
}

fn entry(text: &str, heading: &Heading) -> String {
    let Heading { level, text: words, line, section } = heading;
    let words = shortened(words, HEADING_UNITS);
    format!("{} {words} (line {line}, {} chars)", "#".repeat((*level).into()), utf16_len(&text[section.clone()]))
}

fn headings(text: &str, offset: usize) -> String {
    let all = outline(text);
    let mut lines = vec![format!(
        "{} in {} lines, {} chars:",
        count(all.len(), "heading"),
        part::line_count(text),
        utf16_len(text)
    )];
    let entries = all.iter().skip(offset).take(HEADINGS_SHOWN).map(|heading| entry(text, heading));
    lines.extend(fitting(entries, ITEMS_UNITS));
    let next = offset + lines.len() - 1;
    let more = |it: &Heading| {
        format!("[The rest, from line {} on, is not shown. Read on with outline offset={next}]", it.line)
    };
    lines.extend(all.get(next).map(more));
    lines.join("\n")
}

/// The section with this heading, or else the only one whose heading holds these words.
fn section(text: &str, heading: &str) -> Result<Range<usize>, Failure> {
    let (all, wanted) =
        (Anchors::of_outline(outline(text)), heading.trim().trim_start_matches('#').trim().to_lowercase());
    let mut found: Vec<_> = sections_named(&all, heading).into_iter().map(|(heading, _)| heading).collect();
    if found.is_empty() {
        found = all
            .headings
            .iter()
            .map(|(heading, _)| heading)
            .filter(|heading| heading.text.to_lowercase().contains(&wanted))
            .collect();
    }
    match found[..] {
        [one] => Ok(one.section.clone()),
        [] => Err(Failure::for_agent("not_found", format!("There is no such heading. {}", headings(text, 0)))),
        _ => {
            let lines = |it: &Heading| format!("\n{} to line {}", entry(text, it), line_of(text, it.section.end - 1));
            let choices: String = found.into_iter().take(CHOICES_SHOWN).map(lines).collect();
            Err(Failure::invalid(format!("Several headings fit. Read one with from_line and to_line:{choices}")))
        }
    }
}
