//! The text of a wake.

use crate::service::wording::{
    Extent, ITEMS_UNITS, comment, count, fitting, heading_and_passage, in_quotes, named, shortened, suggestion,
};
use docs_core::text::offsets::{Utf16, utf16_len};
use docs_core::{Ask, Comment, Document, Thread, limits};
use std::fmt::Write;

/// In UTF-16 units.
const COMMENT_IN_WAKE: usize = 1000;
const COMMENT_IN_HEADLINE: usize = 160;
/// Shown before the first one that asks, which may answer them.
const COMMENTS_BEFORE: usize = 2;
/// From the first one that asks.
const COMMENTS_IN_WAKE: usize = 10;
/// In a wake about many threads, the rest are only named.
const ASKS_IN_FULL: usize = 30;
/// Leaves room to name every other thread.
const THREADS_UNITS: usize = ITEMS_UNITS - limits::THREADS * "0123456789abcdef, ".len();
/// Room for two notes on comments that are left out.
const NOTES_UNITS: usize = 150;

/// What wakes the agent: enough to answer with one call.
pub fn write(document: &Document, text: &str, asks: &[(&Thread, &Ask)]) -> String {
    let (id, revision, offsets) = (document.id, document.revision, Utf16::new(text));
    let by_thread: Vec<_> = asks.chunk_by(|a, b| a.0.id == b.0.id).collect();
    let mut out = headline(document, asks, by_thread.len());
    let _ = writeln!(out, "The person asks you about {}, id {id}, revision {revision}.", named(document));
    let blocks = by_thread.iter().take(ASKS_IN_FULL).map(|asks| {
        let thread = asks[0].0;
        let is_asking = |said: &Comment| asks.iter().any(|(_, ask)| ask.comment == Some(said.id));
        let mut block = format!("\n{}", heading_and_passage(thread, text, &offsets, Extent::Whole));
        let suggested = suggestion(thread, Extent::Whole);
        let comments = &thread.comments[usize::from(suggested.is_some())..];
        block.extend(suggested);
        block.extend(thread.replaceable_suggestion().map(|_| "doc_edit with this thread replaces that suggestion.\n"));
        let room = THREADS_UNITS.saturating_sub(utf16_len(&block));
        block + &asking_comments(comments, is_asking, room)
    });
    let blocks = fitting(blocks, THREADS_UNITS);
    let rest: Vec<_> = by_thread[blocks.len()..].iter().map(|asks| asks[0].0.id.to_string()).collect();
    out.extend(blocks);
    if !rest.is_empty() {
        let _ = writeln!(out, "\nAlso these threads (doc_read with thread): {}", rest.join(", "));
    }
    out + &format!(
        "\nAnswer in the thread. To change its passage: doc_edit with thread, reply, expected_revision {revision}, \
         allow_newer, and resolve if that settles it. Otherwise doc_reply or doc_resolve."
    )
}

/// The chat shows a wake as a notice, so it opens with what the person said.
fn headline(document: &Document, asks: &[(&Thread, &Ask)], threads: usize) -> String {
    let title = in_quotes(document.label());
    let asking = asks.first().and_then(|(thread, ask)| {
        thread.comments.iter().find(|said| ask.comment == Some(said.id) && said.name.is_none())
    });
    let Some(said) = asking.filter(|_| threads == 1) else {
        return format!("{} on {title}\n\n", count(threads, "comment"));
    };
    let words: Vec<_> = said.body.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("@agent")).collect();
    format!("Comment on {title}: “{}”\n\n", shortened(&words.join(" "), COMMENT_IN_HEADLINE))
}

/// The first comment, each that asks, and some around the first of those, in `room` units. What is left out is counted
/// where it stands.
fn asking_comments(comments: &[Comment], is_asking: impl Fn(&Comment) -> bool, room: usize) -> String {
    let first = comments.iter().position(&is_asking).unwrap_or(0);
    let around = first.saturating_sub(COMMENTS_BEFORE)..first + COMMENTS_IN_WAKE;
    let is_shown = |(at, said): &(usize, &Comment)| *at == 0 || around.contains(at) || is_asking(said);
    let left_out = |number: usize, side: &str| {
        (number > 0).then(|| format!("[{} {side} this: doc_read with thread shows all]\n", count(number, "comment")))
    };
    let (mut out, mut next) = (String::new(), 0);
    for (at, said) in comments.iter().enumerate().filter(is_shown) {
        let shown = comment(said, COMMENT_IN_WAKE);
        if utf16_len(&out) + utf16_len(&shown) + NOTES_UNITS > room {
            break;
        }
        out.extend(left_out(at - next, "before"));
        out += &shown;
        next = at + 1;
    }
    out.extend(left_out(comments.len() - next, "after"));
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use docs_core::{Author, CommentId};

    #[test]
    fn a_wake_holds_every_comment_that_asks_and_counts_those_it_leaves_out() {
        let id = CommentId::parse("0000000000000001").unwrap();
        let said = |n: usize| Comment {
            id,
            author: Author::User,
            name: None,
            body: n.to_string(),
            at: String::new(),
            edited: None,
        };
        let comments: Vec<_> = (0..20).map(said).collect();
        let shown = asking_comments(&comments, |said| ["5", "17"].contains(&&*said.body), THREADS_UNITS);
        let lines = shown.lines().filter(|line| !line.starts_with("person"));
        assert_eq!(
            lines.map(|line| line.split(" this").next().unwrap()).collect::<Vec<_>>().join(" "),
            "> 0 [2 comments before > 3 > 4 > 5 > 6 > 7 > 8 > 9 > 10 > 11 > 12 > 13 > 14 [2 comments before > 17 [2 comments after"
        );
    }
}
