//! Edits become suggestions, or threads that say what could not be placed.

use std::ops::Range;

use super::inbox::Inbox;
use super::mapping::{Mapped, map};
use super::passages::{nearest_words, with_words};
use crate::strings;
use crate::text::edit::Replacement;
use crate::text::offsets::{cut, cut_end};
use crate::text::passage::Passage;
use crate::word::compare::{Anchor, Edit, narrowed};
use crate::{Author, CommentId, Suggestion, Thread, ThreadError, Verdict};

/// How much of the text around it tells an edit from others of the same words.
const KEY_UNITS: usize = 32;
const IN_SUGGESTION: &str = "This was typed in another suggestion, and can be accepted once that one is.";

pub fn add(inbox: &mut Inbox, exported: &str, suggested: &[Range<usize>], edits: &[Edit]) -> Result<(), ThreadError> {
    let text = inbox.today.text;
    let made: Vec<_> =
        inbox.today.threads.iter().filter_map(|thread| Some((thread, proposal(inbox, thread)?))).collect();
    let (mut placed, mut waiting, mut unplaced) = (Vec::new(), Vec::new(), Vec::new());
    let is_in_suggestion = |Edit { range, anchor, .. }: &Edit| {
        *anchor != Anchor::Nowhere && suggested.iter().any(|at| at.start <= range.end && range.start <= at.end)
    };
    let key = |Edit { range, text, .. }: &Edit| {
        let (head, tail) = (cut_end(&exported[..range.start], KEY_UNITS), cut(&exported[range.end..], KEY_UNITS));
        inbox.key(&[head, &exported[range.clone()], text, tail])
    };
    let keys: Vec<_> = edits.iter().map(key).collect();
    // An insertion that found no word of its own went into the suggestion beside it.
    let has_joined = |edit: &Edit, thread: &Thread, (_, on): &(Replacement, Range<usize>)| {
        (on.start..=on.end).contains(&edit.range.start)
            && strings::is_blank(&text[edit.range.clone()])
            && thread.suggestion.as_ref().is_some_and(|it| it.replacement.contains(edit.text.trim()))
            && keys.contains(&thread.comments[0].id)
    };
    let is_made = |edit: &Edit| made.iter().any(|(it, on)| is_same(text, edit, it, on) || has_joined(edit, it, on));
    for ((edit, &key), mapped) in edits.iter().zip(&keys).zip(map(exported, text, edits)) {
        match mapped {
            _ if inbox.thread_of(key).is_some() => {}
            Mapped::At(now) if is_made(&now) => {}
            Mapped::At(now) => placed.push((now, (key, edit))),
            Mapped::Made => {}
            Mapped::Clash if is_in_suggestion(edit) => waiting.push((edit.clone(), (key, edit))),
            Mapped::Clash => unplaced.push((key, edit)),
        }
    }
    placed.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
    for (basis, edits, is_waiting) in [(text, placed, false), (exported, waiting, true)] {
        for (edit, (key, original)) in with_words(basis, edits) {
            let Some((mut passage, suggestion)) = suggestion(basis, &edit) else {
                unplaced.push((key, original));
                continue;
            };
            let mut words = suggestion.restated();
            if is_waiting {
                // Its passage is found when accepting the other suggestion writes those words.
                (passage.at, words) = (None, format!("{IN_SUGGESTION}\n\n{words}"));
                inbox.counts.unplaced += 1;
            } else {
                inbox.counts.suggestions += 1;
            }
            let thread = inbox.thread(passage, key, edit.by.as_ref(), &words)?;
            inbox.start(Thread { suggestion: Some(suggestion), ..thread })?;
        }
    }
    unplaced.into_iter().try_for_each(|(key, edit)| report(inbox, exported, key, edit))
}

/// Unless Markdown cannot hold the edit, or a passage its words.
fn suggestion(text: &str, edit: &Edit) -> Option<(Passage, Suggestion)> {
    let passage = Passage::at(text, edit.range.clone());
    let replacement = Replacement { range: edit.range.clone(), text: edit.text.clone() };
    (edit.anchor != Anchor::Nowhere && passage.quote == text[edit.range.clone()].trim())
        .then(|| (passage, Suggestion { chat: None, ..Suggestion::of(text, &replacement, "") }))
}

/// What a stored suggestion that is not in the text would change, and the bytes that it is on.
fn proposal(inbox: &Inbox, thread: &Thread) -> Option<(Replacement, Range<usize>)> {
    let suggestion =
        thread.suggestion.as_ref().filter(|it| it.state != Verdict::Accepted && it.fits(&thread.placement))?;
    let at = thread.placement.range(inbox.today.text, &inbox.offsets)?;
    let lead = suggestion.original.len() - suggestion.original.trim_start().len();
    let range = at.start.checked_sub(lead).map(|start| start..start + suggestion.original.len());
    let range = range.filter(|range| inbox.today.text.get(range.clone()) == Some(&suggestion.original)).unwrap_or(at);
    Some((
        narrowed(inbox.today.text, Replacement { range: range.clone(), text: suggestion.replacement.clone() }),
        range,
    ))
}

/// Whether that suggestion says the same, or is the one of the agent's that a file without its record has tracked.
fn is_same(text: &str, edit: &Edit, thread: &Thread, (proposal, on): &(Replacement, Range<usize>)) -> bool {
    if edit.range.start > on.end || edit.range.end < on.start {
        return false;
    }
    let whole = on.start.min(edit.range.start)..on.end.max(edit.range.end);
    let after =
        |range: &Range<usize>, new: &str| [&text[whole.start..range.start], new, &text[range.end..whole.end]].concat();
    let is_agents = thread.comments[0].author == Author::Agent
        && edit.by.as_ref().is_some_and(|by| *by.author == *thread.writer_name().unwrap_or("Agent"));
    is_agents || after(&edit.range, &edit.text) == after(&proposal.range, &proposal.text)
}

fn report(inbox: &mut Inbox, exported: &str, key: CommentId, edit: &Edit) -> Result<(), ThreadError> {
    let quoted = |words: &str| words.trim().lines().map(|line| format!("> {line}\n")).collect::<String>();
    let why = match edit.anchor {
        Anchor::Nowhere => "This change from Word cannot be written into the Markdown here.",
        _ => "This change from Word could not be placed, because its words have changed since.",
    };
    let (old, at) = (&exported[edit.range.clone()], nearest_words(exported, edit.range.clone()));
    let words = match (strings::is_blank(old), strings::is_blank(&edit.text)) {
        (true, false) => {
            format!("{why}\n\nBeside:\n{}\nProposed, to add:\n{}", quoted(&exported[at.clone()]), quoted(&edit.text))
        }
        (true, true) => format!("{why}\n\nProposed: other spacing or breaks beside\n{}", quoted(&exported[at.clone()])),
        (false, true) => format!("{why}\n\nProposed, to delete:\n{}", quoted(old)),
        (false, false) => format!("{why}\n\nOld:\n{}\nProposed:\n{}", quoted(old), quoted(&edit.text)),
    };
    let thread = inbox.thread(Passage { at: None, ..Passage::at(exported, at) }, key, edit.by.as_ref(), &words)?;
    inbox.counts.unplaced += 1;
    inbox.start(thread)
}
