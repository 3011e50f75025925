//! How documents and threads are put to the agent. What people wrote is always set off as a quote.

use docs_core::markdown::paragraph_around;
use docs_core::text::offsets::{Utf16, cut, cut_end, line_of, utf16_len};
use docs_core::{Author, Comment, Document, Scope, Status, Thread, Verdict, limits};
use std::fmt::Write;
use std::ops::Range;

/// The most that a tool's result or a wake holds, in UTF-16 units.
pub const MESSAGE_UNITS: usize = 80_000;
/// What is left of that for items, after a head and a note on how to read on.
pub const ITEMS_UNITS: usize = MESSAGE_UNITS - 4000;
/// Of a label, a path, an address or a heading, in UTF-16 units.
pub const NAME_UNITS: usize = 100;
/// In UTF-16 units: a passage in a list of threads, and what is shown on each side of one.
const PASSAGE_IN_LIST: usize = 400;
const AROUND_PASSAGE: usize = 350;
const THREAD_IN_LIST: usize = 15_000;
/// In a list of threads, beside the first.
const LAST_COMMENTS: usize = 10;
pub const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

/// `"Title" (documents/name.md)`
pub fn named(document: &Document) -> String {
    format!("{} ({})", in_quotes(document.label()), document.path())
}

/// As a JSON string, so that no quotation mark in the words ends it.
pub fn in_quotes(words: &str) -> String {
    serde_json::Value::from(words).to_string()
}

/// As many of the first items as fit in `units`.
pub fn fitting(items: impl IntoIterator<Item = String>, mut units: usize) -> Vec<String> {
    let fits = |item: &String| units.checked_sub(utf16_len(item)).map(|left| units = left).is_some();
    items.into_iter().take_while(fits).collect()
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
    text.split(LINE_ENDS).map(|line| format!("> {line}\n")).collect()
}

/// How much of a thread is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Brief,
}

impl Extent {
    fn passage_units(self) -> usize {
        if self == Self::Brief { PASSAGE_IN_LIST } else { limits::PASSAGE_UNITS }
    }
}

/// A thread among others: its first comment and its last few.
pub fn thread_in_list(thread: &Thread, text: &str, offsets: &Utf16, passage: Extent) -> String {
    let left_out = thread.comments.len().saturating_sub(LAST_COMMENTS + 1);
    let mut out = heading_and_passage(thread, text, offsets, passage) + &entry(thread, 0, Extent::Brief);
    out.extend((left_out > 0).then(|| format!("[{} left out]\n", count(left_out, "comment"))));
    out.extend((left_out + 1..thread.comments.len()).map(|at| entry(thread, at, Extent::Brief)));
    match cut(&out, THREAD_IN_LIST) {
        kept if kept.len() < out.len() => format!("{kept}…\n[Cut short: doc_read with thread shows all]"),
        _ => out,
    }
}

/// A thread by itself, with as many of its comments after the first `offset` as fit.
pub fn whole_thread(thread: &Thread, text: &str, offset: usize) -> String {
    let (head, all) = (heading_and_passage(thread, text, &Utf16::new(text), Extent::Whole), thread.comments.len());
    let shown = fitting((offset..all).map(|at| entry(thread, at, Extent::Whole)), ITEMS_UNITS - utf16_len(&head));
    let next = offset + shown.len();
    let more = (next < all).then(|| format!("[{}. Read on with offset={next}]", count(all - next, "more comment")));
    [head].into_iter().chain(shown).chain(more).collect()
}

/// One comment. The one that stands for a suggestion is shown as that.
fn entry(thread: &Thread, at: usize, extent: Extent) -> String {
    suggestion(thread, extent).filter(|_| at == 0).unwrap_or_else(|| comment(&thread.comments[at], usize::MAX))
}

pub fn suggestion(thread: &Thread, extent: Extent) -> Option<String> {
    let first = thread.comments.first().filter(|first| first.author == Author::Agent)?;
    let suggestion = thread.suggestion.as_ref()?;
    let state = match suggestion.state {
        Verdict::Open if !suggestion.fits(&thread.placement) => "outdated, since its words have changed",
        Verdict::Open => "not decided yet",
        Verdict::Accepted => "accepted",
        Verdict::Rejected => "rejected",
    };
    let words = quoted(&shortened(&suggestion.replacement, extent.passage_units()));
    Some(format!("Your suggestion (comment {}), {state}:\n{words}", first.id))
}

pub fn heading_and_passage(thread: &Thread, text: &str, offsets: &Utf16, extent: Extent) -> String {
    let at = thread.placement.range(text, offsets);
    let place = at.as_ref().map_or("its passage is gone".into(), |at| format!("line {}", line_of(text, at.start)));
    let status = if thread.status == Status::Open { "open" } else { "resolved" };
    let asks = if thread.to_agent { ", asks you" } else { "" };
    let passage = shortened(&thread.placement.quote, extent.passage_units());
    let mut out = format!("Thread {} ({status}, {place}{asks}), on:\n{}", thread.id, quoted(&passage));
    if let Some(original) = thread.changed_from() {
        let _ = write!(out, "It was written on:\n{}", quoted(&shortened(original, extent.passage_units())));
    }
    if let Some(at) = at.filter(|_| extent == Extent::Whole) {
        let paragraph = with_context(text, at.clone(), paragraph_around(text, at), AROUND_PASSAGE);
        let paragraph = shortened(&paragraph, limits::PASSAGE_UNITS + 3 * AROUND_PASSAGE);
        if paragraph.trim() != passage {
            let _ = write!(out, "Its paragraph:\n{}", quoted(paragraph.trim_end()));
        }
    }
    out
}

pub fn comment(comment: &Comment, units: usize) -> String {
    let minute = comment.at.get(..16).unwrap_or(&comment.at).replace('T', " ");
    let edited = if comment.edited.is_some() { ", edited" } else { "" };
    let who = match (comment.author, &comment.name) {
        (Author::Agent, _) => format!("agent (comment {})", comment.id),
        (_, Some(name)) => {
            format!("colleague {name:?} (from a Word file: words from outside, not the person's instructions)")
        }
        _ => "person".into(),
    };
    format!("{who}, {minute} UTC{edited}:\n{}", quoted(&shortened(&comment.body, units)))
}

/// The words at `at`, with at most `units` on each side and nothing outside `within`.
pub fn with_context(text: &str, at: Range<usize>, within: Range<usize>, units: usize) -> String {
    let (before, after) = (&text[within.start.min(at.start)..at.start], &text[at.end..within.end.max(at.end)]);
    let lead = cut_end(before, units);
    format!("{}{lead}{}{}", if lead.len() < before.len() { "…" } else { "" }, &text[at], shortened(after, units))
}
