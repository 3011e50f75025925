//! Why a quote of the agent's was not found, with what its next try needs.

use super::Failure;
use super::wording::{quoted, shortened};
use docs_core::text::edit::{BadEdit, Miss};
use docs_core::text::offsets::line_of;
use std::ops::Range;

const NEAREST_UNITS: usize = 400;

/// The refusal's code, which is that of the first bad quote or else the first bad edit, and a paragraph on each.
pub fn of_edits(
    text: &str,
    passage: Option<Range<usize>>,
    earlier: Option<u32>,
    bad: &[BadEdit],
) -> (&'static str, String) {
    let misses: Vec<_> = bad.iter().map(|bad| (bad.index + 1, of_quote(text, &bad.why))).collect();
    let each: String = misses.iter().map(|(number, (_, why))| format!("\nEdit {number}: {why}")).collect();
    let first = misses.iter().map(|(_, (code, _))| *code).min_by_key(|code| !code.starts_with("quote_"));
    let is_missing = bad.iter().any(|bad| matches!(bad.why, Miss::NotFound { .. }));
    let searched = if is_missing { where_searched(text, passage, earlier) } else { String::new() };
    (first.unwrap_or("invalid"), format!("Nothing was changed.{each}{searched}"))
}

/// Words that the agent can see in the document may lie outside what was searched.
fn where_searched(text: &str, passage: Option<Range<usize>>, earlier: Option<u32>) -> String {
    let revision =
        earlier.map(|it| format!("\nQuotes were looked for in revision {it}, which is not the current one."));
    let passage = passage.map(|at| {
        let words = quoted(&shortened(&text[at], NEAREST_UNITS));
        format!(
            "\nWith thread, only its passage is searched:\n{words}To change more, edit without thread, then doc_reply."
        )
    });
    revision.into_iter().chain(passage).collect()
}

pub fn quote_refusal(text: &str, miss: &Miss) -> Failure {
    let (code, why) = of_quote(text, miss);
    Failure::for_agent(code, why)
}

fn of_quote(text: &str, miss: &Miss) -> (&'static str, String) {
    match miss {
        Miss::NotFound { nearest: None } => ("quote_not_found", "The quote is not there.".into()),
        Miss::NotFound { nearest: Some(at) } => {
            let (line, words) = (line_of(text, at.start), quoted(&shortened(&text[at.clone()], NEAREST_UNITS)));
            (
                "quote_not_found",
                format!("The quote is not there. The nearest words, in line {line}:\n{}", words.trim_end()),
            )
        }
        Miss::Ambiguous { lines, count } => {
            let lines = lines.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            (
                "quote_ambiguous",
                format!("The quote stands {count} times (line {lines}). Quote more of the words around it."),
            )
        }
        Miss::Overlaps { other } => {
            ("edits_overlap", format!("It overlaps edit {}. Make one edit of the two.", other + 1))
        }
        Miss::TooLarge => ("too_large", "It would make the document larger than 1 MB.".into()),
    }
}
