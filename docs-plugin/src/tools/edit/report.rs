//! What `doc_edit` tells the agent, and the chat's card.

use super::arguments::MOST_EDITS;
use crate::service::Failure;
use crate::service::wording::{ITEMS_UNITS, NAME_UNITS, count, fitting, in_quotes, named, shortened};
use crate::tools::Outcome;
use crate::tools::context::Context;
use crate::tools::since::later_revisions;
use docs_core::documents::{BrokenLink, EditOutcome, EditReport, EditRequest, EditScope};
use docs_core::text::edit::{Operation, Tally, Target};
use docs_core::{Answer, Document, LockedStore, RevisionNumber};
use serde_json::{Value, json};

/// In the text, and in the details.
const DOCUMENTS_NAMED: usize = 50;
const DOCUMENTS_IN_DETAILS: usize = 200;
const LINKS_NAMED: usize = 20;
const HEADINGS_NAMED: usize = 5;
const BROUGHT_BACK_NAMED: usize = 5;

pub async fn write(
    context: &Context<'_>,
    store: &mut LockedStore<'_>,
    scope: &EditScope,
    request: &EditRequest,
    report: &EditReport,
) -> Outcome {
    let Some(first) = report.documents.first() else { return Err(not_found(&report.tallies)) };
    let is_across = matches!(scope, EditScope::Directory(_));
    let base = request.base.map_or(first.from, RevisionNumber);
    let others_wrote = first.changed && base < first.from && {
        let later = later_revisions(store, first.id, base).await?;
        later.iter().any(|it| it.chat.as_deref() != Some(context.chat))
    };
    let documents = report.documents.iter().map(|edited| Ok((store.document(edited.id)?, edited)));
    let documents = documents.collect::<Result<Vec<_>, Failure>>()?;

    let mut lines = Vec::new();
    if !is_across {
        lines.push(summary(documents[0].0, request, first, others_wrote.then_some(base)));
    }
    for (index, tally) in &report.tallies {
        let number = if request.operations.len() > 1 { format!("Edit {}: ", index + 1) } else { String::new() };
        let has_it = |it: &&EditOutcome| it.tallies.iter().any(|(at, tally)| at == index && tally.edited > 0);
        let place = if is_across {
            count(report.documents.iter().filter(has_it).count(), "document")
        } else {
            line_list(tally)
        };
        let verb = if matches!(request.operations[*index], Operation::Insert { .. }) { "Inserted" } else { "Replaced" };
        let verb = if documents.iter().all(|(_, it)| it.suggested.is_some()) { "Suggested" } else { verb };
        lines.push(format!("{number}{verb} {} in {place}.{}", count(tally.edited, "time"), remarks(tally, is_across)));
    }
    let listed = &documents[usize::from(!is_across)..];
    let named =
        fitting(listed.iter().take(DOCUMENTS_NAMED).map(|(document, edited)| entry(document, edited)), ITEMS_UNITS / 2);
    let more = listed.len() - named.len();
    lines.extend(named);
    lines.extend((more > 0).then(|| format!("[and {}]", count(more, "more document"))));
    lines.extend(documents.iter().flat_map(|(it, edited)| brought_back(it, edited)).take(BROUGHT_BACK_NAMED));
    lines.extend(headings(request, report));
    lines.extend(broken_links(request, report));

    // A card that knows of one document only shows this one.
    let lead = *documents.iter().find(|(_, it)| is_across && it.changed).unwrap_or(&documents[0]);
    let mut own = details(request, report, lead);
    if let EditScope::Directory(directory) = scope {
        own["directory"] = if directory.is_empty() { "*".into() } else { format!("{directory}/").into() };
    }
    if is_across || documents.len() > 1 {
        own["documents"] =
            documents.iter().take(DOCUMENTS_IN_DETAILS).map(|(it, edited)| card_entry(it, edited)).collect();
        if documents.len() > DOCUMENTS_IN_DETAILS {
            own["more"] = (documents.len() - DOCUMENTS_IN_DETAILS).into();
        }
    }
    Ok((lines.join("\n"), context.about("edit", lead.0, own)))
}

/// The refusal for quotes that no document of a directory has in its prose.
pub fn not_found(missing: &[(usize, Tally)]) -> Failure {
    let line = |(index, tally): &(usize, Tally)| {
        let advice = if tally.verbatim > 0 { " To change those, edit each document by itself." } else { "" };
        format!("\nEdit {}: No document there has the quote in its prose.{}{advice}", index + 1, remarks(tally, true))
    };
    Failure::for_agent(
        "quote_not_found",
        format!("Nothing was changed.{}", missing.iter().map(line).collect::<String>()),
    )
}

/// The line on the one document that was named. `since` is the revision after which others wrote in it.
fn summary(document: &Document, request: &EditRequest, edited: &EditOutcome, since: Option<RevisionNumber>) -> String {
    let (name, revision) = (named(document), document.revision);
    let mut text = match &edited.suggested {
        Some(threads) if edited.replaced_suggestion => match threads.first() {
            Some(thread) => format!(
                "Replaced the suggestion in thread {thread} of {name}. The text is unchanged, at revision {revision}."
            ),
            None => format!("The edits leave {name} as it was, so the suggestion is withdrawn."),
        },
        Some(threads) if !threads.is_empty() => {
            let why = if request.suggest { "" } else { "The person takes suggestions only in this document. " };
            let ids: Vec<_> = threads.iter().take(MOST_EDITS).map(ToString::to_string).collect();
            let made = count(threads.len(), "suggestion");
            format!(
                "{why}Made {made} in {name} (threads {}). The text is unchanged, at revision {revision}.",
                ids.join(", ")
            )
        }
        None if edited.changed => {
            format!("Made {} in {name}. It is at revision {revision}.", count(request.operations.len(), "edit"))
        }
        _ => format!("The edits leave {name} as it was, at revision {revision}."),
    };
    text.extend(since.map(|base| format!(" That includes what others changed since revision {base}.")));
    text + match &request.answer {
        None => "",
        Some(Answer { resolve: true, .. }) if !edited.replaced_suggestion => {
            " Your reply is in the thread, which is resolved."
        }
        Some(_) => " Your reply is in the thread.",
    }
}

/// What an edit with `all` left alone, and what it may have taken by mistake.
fn remarks(tally: &Tally, is_across: bool) -> String {
    let Tally { verbatim, other_case, longer_words, .. } = tally;
    let mut text = match (is_across, verbatim) {
        (true, _) => format!(" Left {verbatim} in code, math or addresses, and {other_case} in another case."),
        (false, 0) => format!(" Left {other_case} in another case."),
        (false, _) => {
            format!(" That includes {verbatim} in code, math or addresses. Left {other_case} in another case.")
        }
    };
    if !longer_words.is_empty() {
        let words: Vec<_> = longer_words.iter().map(|word| short_quote(word)).collect();
        text += &format!(" Some were part of a longer word: {}.", words.join(", "));
    }
    text
}

fn line_list(tally: &Tally) -> String {
    let lines: Vec<_> = tally.lines.iter().map(ToString::to_string).collect();
    let (plural, more) = (if lines.len() == 1 { "" } else { "s" }, if tally.has_more_lines { " and more" } else { "" });
    format!("line{plural} {}{more}", lines.join(", "))
}

/// One of several documents.
fn entry(document: &Document, edited: &EditOutcome) -> String {
    let met = edited.tallies.iter().map(|(_, tally)| tally).filter(|tally| tally.edited > 0);
    let mut parts: Vec<_> = met.map(|tally| format!("{} in {}", tally.edited, line_list(tally))).collect();
    parts.extend((edited.repaired_links > 0).then(|| count(edited.repaired_links, "link")));
    parts.push(match &edited.suggested {
        Some(_) if document.suggestions_only => "as suggestions, since it takes suggestions only".to_owned(),
        Some(_) => "as suggestions".to_owned(),
        None if edited.changed => format!("revision {}", document.revision),
        None => "unchanged".to_owned(),
    });
    format!("{}: {}", document.path(), parts.join("; "))
}

fn brought_back(document: &Document, edited: &EditOutcome) -> impl Iterator<Item = String> {
    edited.brought_back.iter().map(|words| {
        let (path, words) = (document.path(), short_quote(words));
        format!("This brings back what the person reverted or rejected in {path}: {words}. Keep it only if they asked for it.")
    })
}

/// What became of headings where the agent may expect something else.
fn headings(request: &EditRequest, report: &EditReport) -> Vec<String> {
    let replaced = request.operations.iter().filter_map(|operation| match operation {
        Operation::Replace { target: Target::Section(_), text } => Some(text),
        _ => None,
    });
    let mut lines = Vec::new();
    let removes_heading = |operation: &Operation| matches!(operation, Operation::Replace { target: Target::Quote(quote), text } if text.is_empty() && quote.starts_with('#'));
    if replaced.clone().any(|text| text.trim().is_empty()) && !request.operations.iter().any(removes_heading) {
        lines.push(
            "An emptied section keeps its heading. To remove that too, quote it with an empty replacement.".into(),
        );
    }
    let was_replaced = replaced.count() > 0;
    let renamed = report.documents.iter().filter(|it| was_replaced && it.changed).flat_map(|it| &it.renamed);
    let line = |(old, new): &(String, String)| format!("The heading {} is now {}.", short_quote(old), short_quote(new));
    lines.extend(renamed.take(HEADINGS_NAMED).map(line));
    lines
}

fn broken_links(request: &EditRequest, report: &EditReport) -> Vec<String> {
    let (broken, repaired) = (&report.broken_links, repaired_links(report));
    let is_made = report.documents.iter().any(|it| it.changed);
    let verb = if is_made { "Repaired" } else { "Suggested repairs of" };
    let mut lines = Vec::from_iter((repaired > 0).then(|| format!("{verb} {}.", count(repaired, "link"))));
    if broken.is_empty() {
        return lines;
    }
    lines.push(format!("This {} {}:", if is_made { "broke" } else { "would break" }, count(broken.len(), "link")));
    let line = |BrokenLink { path, line, address, is_renamed }: &BrokenLink| {
        let gone = if *is_renamed { "" } else { " (its heading is gone)" };
        format!("{path}, line {line}: {}{gone}", short_quote(address))
    };
    lines.extend(broken.iter().take(LINKS_NAMED).map(line));
    lines.extend((broken.len() > LINKS_NAMED).then(|| format!("[and {} more]", broken.len() - LINKS_NAMED)));
    if !request.repairs_links && broken.iter().any(|link| link.is_renamed) {
        lines.push("Edit those now. With links: true, an edit that renames a heading repairs them itself.".into());
    }
    lines
}

fn repaired_links(report: &EditReport) -> usize {
    report.documents.iter().map(|it| it.repaired_links).sum()
}

fn short_quote(words: &str) -> String {
    in_quotes(&shortened(words, NAME_UNITS))
}

fn details(request: &EditRequest, report: &EditReport, (document, edited): (&Document, &EditOutcome)) -> Value {
    let kind = |operation: &Operation| match operation {
        Operation::Replace { .. } => "replace",
        Operation::Insert { .. } => "insert",
        Operation::Move { .. } => "move",
    };
    let mut own = json!({
        "from": edited.from, "edits": request.operations.len(), "changed": edited.changed,
        "unreviewed": document.unreviewed, "kinds": request.operations.iter().map(kind).collect::<Vec<_>>(),
    });
    if let Some(threads) = &edited.suggested {
        own["suggested"] = threads.len().into();
        own["threads"] = json!(threads);
    }
    if let Some(answer) = &request.answer {
        own["thread"] = json!(answer.thread);
        own["replied"] = true.into();
    }
    let counts = [
        ("replaced", replaced(&report.tallies)),
        ("brokenLinks", report.broken_links.len()),
        ("repairedLinks", repaired_links(report)),
    ];
    with_counts(own, counts)
}

fn card_entry(document: &Document, edited: &EditOutcome) -> Value {
    let own = json!({
        "id": document.id, "path": document.path(), "label": document.label(), "from": edited.from,
        "revision": document.revision, "changed": edited.changed, "unreviewed": document.unreviewed,
    });
    let suggested = edited.suggested.as_ref().map_or(0, Vec::len);
    with_counts(
        own,
        [("replaced", replaced(&edited.tallies)), ("links", edited.repaired_links), ("suggested", suggested)],
    )
}

fn replaced(tallies: &[(usize, Tally)]) -> usize {
    tallies.iter().map(|(_, tally)| tally.edited).sum()
}

/// Adds those that are not 0.
fn with_counts(mut object: Value, counts: [(&str, usize); 3]) -> Value {
    counts.into_iter().filter(|(_, count)| *count > 0).for_each(|(name, count)| object[name] = count.into());
    object
}
