//! How documents and threads are put to the agent. What people wrote is always set off as a quote.

use docs_core::text::offsets::{Utf16, cut, cut_end, line_of};
use docs_core::text::title::paragraph_around;
use docs_core::{Author, Comment, Document, Scope, Status, Thread, Verdict};
use std::fmt::Write;
use std::ops::Range;

/// In UTF-16 units: a passage in a list of threads, and what is shown on each side of one.
const PASSAGE_IN_LIST: usize = 400;
const AROUND_PASSAGE: usize = 350;
/// In a list of threads, beside the first.
const LAST_COMMENTS: usize = 10;

pub fn path(document: &Document) -> String {
    format!("documents/{}", document.name)
}

/// `"Title" (documents/name.md)`
pub fn named(document: &Document) -> String {
    format!("\"{}\" ({})", document.title(), path(document))
}

/// Whose a document is, as the agent that sees it would say.
pub fn whose(document: &Document) -> &'static str {
    if document.scope() == Scope::Chat { "this chat's own" } else { "project" }
}

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub fn shortened(text: &str, units: usize) -> String {
    let kept = cut(text, units);
    if kept.len() == text.len() { kept.to_owned() } else { format!("{kept}…") }
}

/// Every line behind `> `, whatever ends it.
pub fn quoted(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(|line| format!("> {line}\n")).collect()
}

/// How much of a thread is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Brief,
}

pub fn thread(thread: &Thread, text: &str, offsets: &Utf16, extent: Extent) -> String {
    let mut out = heading_and_passage(thread, text, offsets, extent);
    let comments = &thread.comments;
    let left_out = if extent == Extent::Brief { comments.len().saturating_sub(LAST_COMMENTS + 1) } else { 0 };
    for (at, said) in comments.iter().enumerate() {
        match (at, &thread.suggestion) {
            (0, Some(suggestion)) if said.author == Author::Agent => {
                let state = match suggestion.state {
                    Verdict::Open => "not decided yet",
                    Verdict::Accepted => "accepted",
                    Verdict::Rejected => "rejected",
                };
                let words = quoted(&shortened(&suggestion.replacement, PASSAGE_IN_LIST));
                let _ = write!(out, "Your suggestion (comment {}), {state}:\n{words}", said.id);
            }
            (1, _) if left_out > 0 => drop(writeln!(out, "[{} left out]", count(left_out, "comment"))),
            _ if at > 0 && at <= left_out => {}
            _ => out += &comment(said, usize::MAX),
        }
    }
    out
}

pub fn heading_and_passage(thread: &Thread, text: &str, offsets: &Utf16, extent: Extent) -> String {
    let at = thread.placement.range(text, offsets);
    let place = at.as_ref().map_or("its passage is gone".into(), |at| format!("line {}", line_of(text, at.start)));
    let status = if thread.status == Status::Open { "open" } else { "resolved" };
    let asks = if thread.to_agent { ", asks you" } else { "" };
    let passage =
        shortened(&thread.placement.quote, if extent == Extent::Brief { PASSAGE_IN_LIST } else { usize::MAX });
    let mut out = format!("Thread {} ({status}, {place}{asks}), on:\n{}", thread.id, quoted(&passage));
    if let Some(at) = at.filter(|_| extent == Extent::Whole) {
        let paragraph = with_context(text, at.clone(), paragraph_around(text, at), AROUND_PASSAGE);
        if paragraph.trim() != passage {
            let _ = write!(out, "Its paragraph:\n{}", quoted(paragraph.trim_end()));
        }
    }
    out
}

pub fn comment(comment: &Comment, units: usize) -> String {
    let minute = comment.at.get(..16).unwrap_or(&comment.at).replace('T', " ");
    let edited = if comment.edited.is_some() { ", edited" } else { "" };
    let who = if comment.author == Author::Agent { format!("agent (comment {})", comment.id) } else { "person".into() };
    format!("{who}, {minute} UTC{edited}:\n{}", quoted(&shortened(&comment.body, units)))
}

/// The words at `at`, with at most `units` on each side and nothing outside `within`.
pub fn with_context(text: &str, at: Range<usize>, within: Range<usize>, units: usize) -> String {
    let (before, after) = (&text[within.start.min(at.start)..at.start], &text[at.end..within.end.max(at.end)]);
    let lead = cut_end(before, units);
    format!("{}{lead}{}{}", if lead.len() < before.len() { "…" } else { "" }, &text[at], shortened(after, units))
}
