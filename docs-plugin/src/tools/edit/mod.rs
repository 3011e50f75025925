//! `doc_edit`

mod arguments;
mod report;

pub use self::arguments::{Edit, MOST_EDITS};
use super::context::Context;
use super::since::changes;
use super::{Outcome, Tool};
use crate::service::imports::{self, Large};
use crate::service::{Failure, indexes};
use docs_core::documents::{self, EditRequest, EditResult, EditScope, KnownLinks};
use docs_core::limits::PASSAGE_UNITS;
use docs_core::{CoreError, CoreResult, DocumentError, DocumentId, LockedStore, Newer, PassageError, RevisionNumber};

/// How much of what changed a refusal shows, in bytes.
pub const CHANGES_IN_REFUSAL: usize = 3000;

impl Tool for Edit {
    const NAME: &str = "doc_edit";
    const LABEL: &str = "Edit a document";
    const DESCRIPTION: &str = "Replace, insert or move text. Each edit has one target: quote, quote with through, section, \
        or none (the whole document, for insert). All edits are found in the text as you read it, may not overlap, and \
        become one revision that the person can review; if one fails, none is made. To append, give only insert: \
        after and replacement, without reading. To delete a section, empty it in one edit and its quoted heading in \
        another.";
    const SNIPPET: &str = "Change documents, or answer a comment with a change";
    const GUIDELINES: &[&str] = &[
        "Change documents (documents/ and all in doc_list) with doc_edit, not write or edit: the person may be typing in \
         them. Pass allow_newer: true, and never repeat text that stays.",
        "To answer a comment with a change, make one doc_edit with thread and reply. Add resolve: true when nothing is \
         left for the person to weigh.",
    ];

    async fn run(self, context: &Context<'_>) -> Outcome {
        let request = self.request(context.chat)?;
        let (mut store, scope) = match self.directory() {
            Some(directory) => {
                let (store, _) = imports::scan(context.service, &context.folder, Large::Wait).await?;
                let directory = context.directory(&store, directory)?;
                if !store.documents().any(|it| it.is_open_to(context.chat) && it.path().is_within(&directory)) {
                    return Err(Failure::for_agent(
                        "not_found",
                        "No document is there. doc_list shows those there are.",
                    ));
                }
                (store, EditScope::Directory(directory))
            }
            None => context.open(self.id()).await.map(|opened| (opened.store, EditScope::Document(opened.id)))?,
        };
        let mut result = documents::edit_in(&mut store, &scope, &request, KnownLinks::NotYet).await;
        if let Ok(EditResult::NeedsLinks) = result {
            // An index is locked before its store.
            drop(store);
            let mut links = None;
            store = match indexes::links(context.service, &context.folder, indexes::Scan::IfDue).await {
                Ok((found, store)) => {
                    links = Some(found);
                    store
                }
                // A folder that cannot be scanned does not stop an edit which would only have named links.
                Err(_) if !request.repairs_links => context.folder.lock().await?,
                Err(error) => return Err(error.into()),
            };
            let known = links.as_mut().map_or(KnownLinks::Ignored, |links| KnownLinks::Index(&mut links.index));
            result = documents::edit_in(&mut store, &scope, &request, known).await;
        }
        match (result, &scope) {
            (Ok(EditResult::Done(done)), _) => {
                for edited in done.documents.iter().filter(|it| it.changed) {
                    context.readings.note_since(context.chat, edited.id, edited.from, edited.from.next());
                }
                report::write(context, &mut store, &scope, &request, &done).await
            }
            (Ok(EditResult::NotFound(missing)), _) => Err(report::not_found(&missing)),
            (Ok(EditResult::Refused(path, error)), _) => {
                let mut refusal = context.service.refusal(Some(&context.folder), explained(error));
                refusal.body.error = format!("No document was changed, because of {path}. {}", refusal.body.error);
                Err(Failure::Refused(refusal))
            }
            (Ok(EditResult::NeedsLinks), _) => Err(Failure::for_agent("refused", "The links could not be read.")),
            (Err(CoreError::Document(DocumentError::RevisionMismatch { current })), EditScope::Document(id)) => {
                Err(mismatch(&mut store, *id, &request, current).await?)
            }
            (Err(error), _) => Err(explained(error)),
        }
    }
}

/// Only a suggestion has a passage, which the agent may not know it is making.
fn explained(error: CoreError) -> Failure {
    match error {
        CoreError::Passage(PassageError::TooLarge) => Failure::for_agent(
            "too_large",
            format!(
                "A suggestion can span at most {PASSAGE_UNITS} characters, and a move spans all that it passes. Suggest \
                 smaller edits, or propose it with doc_comment."
            ),
        ),
        CoreError::Passage(PassageError::Blank) => {
            Failure::invalid("A suggestion needs words to stand on, and the document has none.")
        }
        error => error.into(),
    }
}

async fn mismatch(
    store: &mut LockedStore<'_>,
    id: DocumentId,
    request: &EditRequest,
    current: RevisionNumber,
) -> CoreResult<Failure> {
    let base = request.base.map_or(current, RevisionNumber);
    let mut sentence = format!("The document is at revision {current}, not {base}. Nothing was changed.");
    if base < current {
        let advice = match request.newer {
            Newer::Merge => "Your edit clashes with a later change. Quote the text as it is now.",
            Newer::Refuse => "Try again with allow_newer: true, or quote the text as it is now.",
        };
        sentence = format!("{sentence} {advice}\n{}", changes(store, id, base, CHANGES_IN_REFUSAL).await?.text);
    }
    Ok(Failure::for_agent("revision_mismatch", sentence))
}
