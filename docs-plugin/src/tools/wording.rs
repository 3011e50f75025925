//! How documents and threads are put to the agent. What people wrote is always set off as a quote.

use super::context::path;
use docs_core::text::offsets::{Utf16, cut, cut_end, line_of};
use docs_core::text::title::paragraph_around;
use docs_core::{Ask, Author, Comment, Document, Scope, Status, Thread, Verdict};
use std::fmt::Write;
use std::ops::Range;

/// In UTF-16 units: a passage in a list of threads, a comment in a wake, and what is shown on each side of either.
const PASSAGE_IN_LIST: usize = 400;
const COMMENT_IN_WAKE: usize = 1000;
const AROUND_PASSAGE: usize = 350;
/// In a list of threads, beside the first.
const LAST_COMMENTS: usize = 10;
/// In a wake, from the first one that asks.
const COMMENTS_IN_WAKE: usize = 10;
/// In a wake about many threads, the rest are only named.
const ASKS_IN_FULL: usize = 30;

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

fn heading_and_passage(thread: &Thread, text: &str, offsets: &Utf16, extent: Extent) -> String {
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

fn comment(comment: &Comment, units: usize) -> String {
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

/// What wakes the agent: enough to answer with one call.
pub fn wake(document: &Document, text: &str, asks: &[(&Thread, &Ask)]) -> String {
    let (id, revision, offsets) = (document.id, document.revision, Utf16::new(text));
    let by_thread: Vec<_> = asks.chunk_by(|a, b| a.0.id == b.0.id).collect();
    let mut out = format!("The person asks you about {}, id {id}, revision {revision}.\n", named(document));
    for asks in by_thread.iter().take(ASKS_IN_FULL) {
        let thread = asks[0].0;
        out += "\n";
        out += &heading_and_passage(thread, text, &offsets, Extent::Whole);
        out += &asking_comments(&thread.comments, |said| asks.iter().any(|(_, ask)| ask.comment == Some(said.id)));
    }
    if let Some(rest) = by_thread.get(ASKS_IN_FULL..).filter(|rest| !rest.is_empty()) {
        let rest: Vec<_> = rest.iter().map(|asks| asks[0].0.id.to_string()).collect();
        let _ = writeln!(out, "\nAlso these threads (doc_read with thread): {}", rest.join(", "));
    }
    out + &format!(
        "\nAnswer in the thread. To change its passage: doc_edit with thread, reply, expected_revision {revision}, \
         allow_newer, and resolve if that settles it. Otherwise doc_reply or doc_resolve."
    )
}

/// Each comment that asks, and some that follow the first. What is left out is counted where it stands.
fn asking_comments(comments: &[Comment], is_asking: impl Fn(&Comment) -> bool) -> String {
    let first = comments.iter().position(&is_asking).unwrap_or(0);
    let is_shown = |(at, said): &(usize, &Comment)| (first..first + COMMENTS_IN_WAKE).contains(at) || is_asking(said);
    let left_out = |number: usize, side: &str| {
        (number > 0).then(|| format!("[{} {side} this: doc_read with thread shows all]\n", count(number, "comment")))
    };
    let (mut out, mut next) = (String::new(), 0);
    for (at, said) in comments.iter().enumerate().filter(is_shown) {
        out.extend(left_out(at - next, "before"));
        out += &comment(said, COMMENT_IN_WAKE);
        next = at + 1;
    }
    out.extend(left_out(comments.len() - next, "after"));
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use docs_core::CommentId;

    #[test]
    fn a_wake_holds_every_comment_that_asks_and_counts_those_it_leaves_out() {
        let id = CommentId::parse("0000000000000001").unwrap();
        let said =
            |n: usize| Comment { id, author: Author::User, body: n.to_string(), at: String::new(), edited: None };
        let comments: Vec<_> = (0..20).map(said).collect();
        let shown = asking_comments(&comments, |said| ["2", "15"].contains(&&*said.body));
        let lines = shown.lines().filter(|line| !line.starts_with("person"));
        assert_eq!(
            lines.map(|line| line.split(" this").next().unwrap()).collect::<Vec<_>>().join(" "),
            "[2 comments before > 2 > 3 > 4 > 5 > 6 > 7 > 8 > 9 > 10 > 11 [3 comments before > 15 [4 comments after"
        );
    }
}
