//! `doc_edit`

use super::context::{Context, given, thread_id, without_secret};
use super::since::changes;
use super::{Outcome, Tool};
use crate::service::Failure;
use crate::service::wording::{count, named};
use docs_core::text::edit;
use docs_core::{
    Answer, CoreError, CoreResult, Document, DocumentError, DocumentId, Edits, LockedStore, Newer, RevisionNumber,
    documents::{self, EditOutcome},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

const MOST_EDITS: usize = 50;
/// How much of what changed a refusal shows, in bytes.
pub const CHANGES_IN_REFUSAL: usize = 3000;

#[derive(Deserialize, JsonSchema)]
pub struct Edit {
    /// The document's id or path
    id: String,
    /// The revision that your quotes are from
    expected_revision: u32,
    #[schemars(length(min = 1, max = MOST_EDITS))]
    edits: Vec<Replace>,
    /// If the document has changed since, merge with that. Only a clash is refused
    allow_newer: Option<bool>,
    /// The thread that this answers. Quotes are then looked for in its passage only. Replaces its open suggestion
    thread: Option<String>,
    /// Needed with thread: tell the person what you changed
    reply: Option<String>,
    /// With thread: also resolve it
    resolve: Option<bool>,
    /// Change nothing, and offer each edit for the person to accept or reject
    suggest: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Replace {
    /// Exact Markdown that stands once
    quote: String,
    /// Empty to delete
    replacement: String,
    /// Replace every occurrence
    all: Option<bool>,
}

impl Tool for Edit {
    const NAME: &str = "doc_edit";
    const LABEL: &str = "Edit a document";
    const DESCRIPTION: &str = "Replace quoted passages of a document. All edits are found in the text as you read it, \
        may not overlap, and become one revision that the person can review; if one fails, none is made. To insert, \
        quote the words next to the place and repeat them in the replacement.";
    const SNIPPET: &str = "Change passages of a document, or answer a comment with a change";
    const GUIDELINES: &[&str] = &[
        "Change documents (documents/ and all in doc_list) with doc_edit, not write or edit: the person may be typing in them. Pass allow_newer: \
         true, and quote no more than you need.",
        "To answer a comment with a change, make one doc_edit with thread and reply. Add resolve: true when nothing is \
         left for the person to weigh.",
    ];

    async fn run(self, context: &Context<'_>) -> Outcome {
        let edits = self.checked(context)?;
        let mut opened = context.open(&self.id).await?;
        let edited = match documents::edit(&mut opened.store, opened.id, &edits).await {
            Err(CoreError::Document(DocumentError::RevisionMismatch { current })) => {
                return Err(mismatch(&mut opened.store, opened.id, &edits, current).await?);
            }
            edited => edited?,
        };
        let document = opened.document()?;
        if edited.changed {
            context.readings.note_since(context.chat, opened.id, edited.from, edited.from.next());
        }
        let mut own = json!({
            "from": edited.from, "edits": edits.edits.len(), "changed": edited.changed, "unreviewed": document.unreviewed,
        });
        if let Some(threads) = &edited.suggested {
            own["suggested"] = threads.len().into();
            own["threads"] = json!(threads);
        }
        if let Some(answer) = &edits.answer {
            own["thread"] = json!(answer.thread);
            own["replied"] = true.into();
        }
        Ok((report(document, &edits, edited), context.about("edit", document, own)))
    }
}

impl Edit {
    fn checked(&self, context: &Context<'_>) -> Result<Edits, Failure> {
        if !(1..=MOST_EDITS).contains(&self.edits.len()) {
            return Err(Failure::invalid(format!("edits has to hold 1 to {MOST_EDITS} edits.")));
        }
        if self.expected_revision == 0 {
            return Err(Failure::invalid("Revisions count from 1."));
        }
        if let Some(empty) = self.edits.iter().position(|edit| edit.quote.is_empty()) {
            return Err(Failure::invalid(format!("The quote of edit {} is empty.", empty + 1)));
        }
        let resolve = self.resolve == Some(true);
        let answer = match (given(&self.thread), given(&self.reply)) {
            (Some(thread), Some(reply)) => {
                Some(Answer { reply: without_secret(reply)?.to_owned(), thread: thread_id(thread).ok(), resolve })
            }
            (None, None) if !resolve => None,
            (Some(_), None) => return Err(Failure::invalid("With thread, give a reply that says what you changed.")),
            (None, _) => return Err(Failure::invalid("reply and resolve need a thread.")),
        };
        let edits = self.edits.iter().map(|it| edit::Edit {
            quote: it.quote.clone(),
            replacement: it.replacement.clone(),
            all: it.all == Some(true),
        });
        Ok(Edits {
            chat: context.chat.to_owned(),
            base: self.expected_revision,
            newer: if self.allow_newer == Some(true) { Newer::Merge } else { Newer::Refuse },
            edits: edits.collect(),
            answer,
            suggest: self.suggest == Some(true),
        })
    }
}

async fn mismatch(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    edits: &Edits,
    current: RevisionNumber,
) -> CoreResult<Failure> {
    let mut sentence = format!("The document is at revision {current}, not {}. Nothing was changed.", edits.base);
    let base = RevisionNumber(edits.base);
    if base < current {
        let advice = match edits.newer {
            Newer::Merge => "Your edit clashes with a later change. Quote the text as it is now.",
            Newer::Refuse => "Try again with allow_newer: true, or quote the text as it is now.",
        };
        sentence = format!("{sentence} {advice}\n{}", changes(store, id, base, CHANGES_IN_REFUSAL).await?.text);
    }
    Ok(Failure::for_agent("revision_mismatch", sentence))
}

fn report(document: &Document, edits: &Edits, edited: EditOutcome) -> String {
    let (name, revision) = (named(document), document.revision);
    let mut text = match &edited.suggested {
        Some(threads) if edited.replaced_suggestion => match threads.first() {
            Some(thread) => format!(
                "Replaced the suggestion in thread {thread} of {name}. The text is unchanged, at revision {revision}."
            ),
            None => format!("The edits leave {name} as it was, so the suggestion is withdrawn."),
        },
        Some(threads) if !threads.is_empty() => {
            let why = if edits.suggest { "" } else { "The person takes suggestions only in this document. " };
            let ids: Vec<_> = threads.iter().take(MOST_EDITS).map(ToString::to_string).collect();
            let made = count(threads.len(), "suggestion");
            format!(
                "{why}Made {made} in {name} (threads {}). The text is unchanged, at revision {revision}.",
                ids.join(", ")
            )
        }
        None if edited.changed => {
            format!("Made {} in {name}. It is at revision {revision}.", count(edits.edits.len(), "edit"))
        }
        _ => format!("The edits leave {name} as it was, at revision {revision}."),
    };
    if edited.changed && edited.from.0 != edits.base {
        text += &format!(" That includes what others changed since revision {}.", edits.base);
    }
    text + match &edits.answer {
        None => "",
        Some(Answer { resolve: true, .. }) if !edited.replaced_suggestion => {
            " Your reply is in the thread, which is resolved."
        }
        Some(_) => " Your reply is in the thread.",
    }
}
