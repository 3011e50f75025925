//! The `doc_edit` call that does what a blocked write meant to do.

use super::edit::MOST_EDITS;
use docs_core::text::diff::{self, Hunk};
use docs_core::{DocumentId, RevisionNumber, block_if_large};
use docs_host_api::Change;
use serde_json::{Value, json};
use std::ops::Range;

/// A longer call would be cut off on its way to the agent.
const MOST_BYTES: usize = 6000;
/// The context that a quote starts with on each side, in bytes. It grows until the quote stands once.
const CONTEXT: usize = 12;

/// `text` is that of `base`, the revision that the agent started from.
pub fn write(id: DocumentId, base: RevisionNumber, text: &str, change: &Change) -> String {
    let edits = match change {
        Change::Edit { old, new, all: false } => Some(json!([{ "quote": old, "replacement": new }])),
        Change::Edit { old, new, all: true } => Some(json!([{ "quote": old, "replacement": new, "all": true }])),
        Change::Write { content } => block_if_large(text.len() + content.len(), || edits(text, content)),
    };
    let call =
        |edits: &str| format!(r#"{{"id":"{id}","expected_revision":{base},"allow_newer":true,"edits":{edits}}}"#);
    match edits.map(|edits| edits.to_string()).filter(|edits| edits.len() <= MOST_BYTES) {
        Some(edits) => format!("This call makes your change, and keeps those of others:\ndoc_edit {}", call(&edits)),
        None => format!("Put your changes into this call:\ndoc_edit {}", call("[]")),
    }
}

fn edits(before: &str, after: &str) -> Option<Value> {
    let converted = diff::with_converted_breaks(after, before);
    let after = converted.as_deref().unwrap_or(after);
    let hunks = diff::words(before, after);
    if before.is_empty() || !(1..=MOST_EDITS).contains(&hunks.len()) {
        return None;
    }
    // Each quote, with the first and the last hunk in it.
    let mut quotes: Vec<(Range<usize>, &Hunk, &Hunk)> = Vec::new();
    for hunk in &hunks {
        let (mut quote, mut first) = (unique_around(before, &hunk.before), hunk);
        while let Some((earlier, its_first, _)) = quotes.pop_if(|(earlier, ..)| earlier.end >= quote.start) {
            (quote, first) = (earlier.start.min(quote.start)..earlier.end.max(quote.end), its_first);
        }
        quotes.push((quote, first, hunk));
    }
    let edit = |(quote, first, last): (Range<usize>, &Hunk, &Hunk)| {
        let (lead, trail) = (&before[quote.start..first.before.start], &before[last.before.end..quote.end]);
        let replacement = [lead, &after[first.after.start..last.after.end], trail].concat();
        json!({ "quote": &before[quote], "replacement": replacement })
    };
    Some(quotes.into_iter().map(edit).collect())
}

/// Whole words around `range` that stand once in the text.
fn unique_around(text: &str, range: &Range<usize>) -> Range<usize> {
    let mut context = CONTEXT;
    loop {
        let from = text.floor_char_boundary(range.start.saturating_sub(context));
        let to = text.ceil_char_boundary((range.end + context).min(text.len()));
        let start = text[..from].rfind([' ', '\n']).map_or(0, |space| space + 1);
        let end = text[to..].find([' ', '\r', '\n']).map_or(text.len(), |space| to + space);
        let quote = &text[start..end];
        if text.find(quote) == text.rfind(quote) {
            return start..end;
        }
        context *= 4;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edits_turn_the_text_that_was_read_into_the_one_that_was_written() {
        let same = "The same line, again and again.\n";
        let twins = format!("{same}{same}Über 😀 one.\n{same}{same}");
        for (before, after) in [
            ("One two three.\n".to_owned(), "One 2 three.\nAnd four.\n".to_owned()),
            (twins.clone(), format!("Start.\n{}", twins.replace("one", "two"))),
            (twins.clone(), format!("{same}{same}Über 😀 one.\n{same}The last line, again and again.\n")),
            (twins.clone(), String::new()),
        ] {
            let mut text = before.clone();
            for edit in edits(&before, &after).unwrap().as_array().unwrap() {
                let (quote, replacement) = (edit["quote"].as_str().unwrap(), edit["replacement"].as_str().unwrap());
                assert_eq!(before.matches(quote).count(), 1);
                text = text.replacen(quote, replacement, 1);
            }
            assert_eq!(text, after);
        }
    }
}
