//! Why a quote of the agent's was not found, with what its next try needs.

use super::Failure;
use super::wording::{count, fitting, in_quotes, quoted, shortened};
use docs_core::markdown::outline;
use docs_core::text::edit::{BadEdit, Miss};
use docs_core::text::offsets::{cut_end, line_of};
use std::ops::Range;

const NEAREST_UNITS: usize = 400;
/// What is shown on each side of the place where a quote first differs, and of a heading.
const DIFFERENCE_UNITS: usize = 60;
/// All the headings that a refusal lists, together.
const HEADINGS_UNITS: usize = 3000;
/// Of the headings that have one name.
const CHOICES_SHOWN: usize = 10;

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
    let any = |is: fn(&Miss) -> bool| bad.iter().any(|bad| is(&bad.why));
    let is_missing = any(|why| {
        matches!(
            why,
            Miss::NotFound { .. } | Miss::Differs { .. } | Miss::NoEnd { .. } | Miss::NoSection(_) | Miss::Outside
        )
    });
    let headings = if any(|why| matches!(why, Miss::NoSection(_))) { headings(text) } else { String::new() };
    let searched = if is_missing { where_searched(text, passage, earlier) } else { String::new() };
    (first.unwrap_or("invalid"), format!("Nothing was changed.{each}{headings}{searched}"))
}

fn headings(text: &str) -> String {
    let all = outline(text);
    let lines = all.iter().map(|it| format!("\n> {} {}", "#".repeat(it.level.into()), it.text));
    let lines = fitting(lines, HEADINGS_UNITS);
    let more = (lines.len() < all.len()).then_some("\n[doc_read with outline shows the rest]");
    format!("\nThe document has {}.{}{}", count(all.len(), "heading"), lines.concat(), more.unwrap_or_default())
}

/// Words that the agent can see in the document may lie outside what was searched.
fn where_searched(text: &str, passage: Option<Range<usize>>, earlier: Option<u32>) -> String {
    let revision =
        earlier.map(|it| format!("\nQuotes were looked for in revision {it}, which is not the current one."));
    let passage = passage.map(|at| {
        let words = quoted(&shortened(&text[at], NEAREST_UNITS));
        format!(
            "\nWith thread, only its passage is searched:\n{words}widen: true reaches its whole paragraph. To change more, edit without thread, then doc_reply."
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
        Miss::Differs { nearest, at, rest } => {
            let show = |words: &str| {
                if words.is_empty() { "nothing".into() } else { in_quotes(&shortened(words, DIFFERENCE_UNITS)) }
            };
            let (line, same) = (line_of(text, *at), show(cut_end(&text[..*at], DIFFERENCE_UNITS)));
            let (code, missing) = of_quote(text, &Miss::NotFound { nearest: nearest.clone() });
            let (there, quote) = (show(&text[*at..]), show(rest));
            (
                code,
                format!(
                    "{missing}\nIt first differs in line {line}, after {same}: the document has {there}, the quote {quote}."
                ),
            )
        }
        Miss::NoEnd { start, why } => {
            let (code, why) = of_quote(text, why);
            (code, format!("through has to follow quote, which is in line {}. {why}", line_of(text, *start)))
        }
        Miss::NoSection(name) => {
            ("not_found", format!("There is no heading {}.", in_quotes(&shortened(name, DIFFERENCE_UNITS))))
        }
        Miss::SeveralSections(name, choices) => {
            let choice = |(line, slug): &(usize, String)| format!("\"#{slug}\" (line {line})");
            let listed: Vec<_> = choices.iter().take(CHOICES_SHOWN).map(choice).collect();
            let (name, times) = (in_quotes(&shortened(name, DIFFERENCE_UNITS)), choices.len());
            (
                "invalid",
                format!(
                    "The heading {name} stands {times} times. Name one as {}.",
                    shortened(&listed.join(" or "), NEAREST_UNITS * 2)
                ),
            )
        }
        Miss::IntoItself => ("invalid", "A section cannot be moved into itself. Name a heading outside it.".into()),
        Miss::MovingDestination { other } => {
            ("edits_overlap", format!("Edit {} moves the heading that it goes by. Name one that stays.", other + 1))
        }
        Miss::Outside => ("invalid", "Its target reaches outside the thread's passage.".into()),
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
