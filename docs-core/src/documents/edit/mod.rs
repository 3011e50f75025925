//! The agent's edits: made, or proposed as suggestions for the person to accept.

mod across;
mod links;
mod plan;
mod stage;

use self::plan::Plan;
use crate::links::LinkIndex;
use crate::text::edit::{Edit, Operation, Tally};
use crate::transaction::retrying;
use crate::{
    CoreError, CoreResult, DocumentId, DocumentPath, LockedStore, RevisionNumber, ThreadId, Transaction,
    WorkingCopyError,
};

/// What to do if the document has moved on from the revision that the agent read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newer {
    /// Write nothing.
    Refuse,
    /// Merge the edits into the current text, and refuse only a clash.
    Merge,
}

/// The thread that edits answer. They may change only its passage. If it has an open suggestion, they replace that.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The thread, if what named it is an id at all. This and the reply are checked after the revision.
    pub thread: Option<ThreadId>,
    /// What was done.
    pub reply: String,
    /// Whether that settles it.
    pub resolve: bool,
}

/// Quotes and their replacements in one document: the plainest [`EditRequest`].
#[derive(Debug)]
pub struct Edits {
    /// The chat whose agent makes them.
    pub chat: String,
    /// The revision that the quotes are from.
    pub base: u32,
    /// What to do if that is not the current one.
    pub newer: Newer,
    /// Quotes and their replacements.
    pub edits: Vec<Edit>,
    /// The thread that they answer.
    pub answer: Option<Answer>,
    /// Whether to propose them only.
    pub suggest: bool,
}

/// One call's edits. All are made, in every document, or none.
#[derive(Debug)]
pub struct EditRequest {
    /// The chat whose agent makes them.
    pub chat: String,
    /// The revision that the targets are from, if not simply the current one.
    pub base: Option<u32>,
    /// What to do if that is not the current one.
    pub newer: Newer,
    /// The edits.
    pub operations: Vec<Operation>,
    /// The thread that they answer.
    pub answer: Option<Answer>,
    /// Whether they may change the whole paragraph of that thread's passage.
    pub widen: bool,
    /// Whether to propose them only.
    pub suggest: bool,
    /// Whether the links to a heading that they rename are repaired with them.
    pub repairs_links: bool,
}

/// The documents that a request is about.
#[derive(Clone, Debug)]
pub enum EditScope {
    /// This one.
    Document(DocumentId),
    /// The prose of all below this directory that are open to the chat. Each operation is on every occurrence.
    Directory(DocumentPath),
}

/// What the caller knows of the folder's links. Few edits need them, and an index takes a while to make.
pub enum KnownLinks<'a> {
    /// Nothing yet. Edits that rename a heading end in [`EditResult::NeedsLinks`].
    NotYet,
    /// These.
    Index(&'a mut LinkIndex),
    /// They do not matter.
    Ignored,
}

/// How a request ended. Only with the first is anything written.
#[derive(Debug)]
pub enum EditResult {
    /// The edits are made or suggested.
    Done(EditReport),
    /// Ask again, with [`KnownLinks::Index`].
    NeedsLinks,
    /// No document in the directory has the quotes of these operations in its prose.
    NotFound(Vec<(usize, Tally)>),
    /// One of several documents cannot be changed.
    Refused(DocumentPath, CoreError),
}

/// What a request did.
#[derive(Debug, Default)]
pub struct EditReport {
    /// The documents that were edited, by path, and then those in which only links were repaired.
    pub documents: Vec<EditOutcome>,
    /// For each operation on every occurrence, its index and what it met in all documents together.
    pub tallies: Vec<(usize, Tally)>,
    /// The links that no longer lead to their heading, by document and line. After suggestions, those that would not.
    pub broken_links: Vec<BrokenLink>,
}

/// A link to a heading that was renamed or taken out.
#[derive(Debug)]
pub struct BrokenLink {
    /// The document that has it.
    pub path: DocumentPath,
    /// Counted from 1.
    pub line: usize,
    /// As it is written.
    pub address: String,
    /// Whether the heading is still there, under other words.
    pub is_renamed: bool,
}

/// What became of the edits in one document.
#[derive(Debug)]
pub struct EditOutcome {
    /// The document.
    pub id: DocumentId,
    /// The revision that it had.
    pub from: RevisionNumber,
    /// Whether they made a revision.
    pub changed: bool,
    /// The threads that they became, if they were only suggested.
    pub suggested: Option<Vec<ThreadId>>,
    /// They took the place of the answered thread's suggestion, and that thread stays open.
    pub replaced_suggestion: bool,
    /// For each operation on every occurrence, its index and what it met here.
    pub tallies: Vec<(usize, Tally)>,
    /// The headings that have other words now, each with those.
    pub renamed: Vec<(String, String)>,
    /// How many of its links were repaired.
    pub repaired_links: usize,
    /// The words that the person had reverted or rejected, and that these edits bring back.
    pub brought_back: Vec<String>,
}

/// Makes the agent's edits as one revision, or as suggestions where it or the person wants that. The answer to a
/// thread is committed with them.
pub async fn edit(store: &mut LockedStore<'_>, id: DocumentId, edits: &Edits) -> CoreResult<EditOutcome> {
    let request = EditRequest {
        chat: edits.chat.clone(),
        base: Some(edits.base),
        newer: edits.newer,
        operations: edits.edits.iter().map(Operation::from).collect(),
        answer: edits.answer.clone(),
        widen: false,
        suggest: edits.suggest,
        repairs_links: false,
    };
    retrying!(async {
        let (mut plan, mut transaction) = (Plan::of_document(store, id, &request).await?, Transaction::default());
        let staged = plan.stage(store, &mut transaction, &request).await?;
        let committed = transaction.commit(store).await?;
        plan.finish(store, staged, committed.outcome(id)).await
    })
}

/// Like [`edit`], for operations of any kind, in any number of documents. All go into one transaction.
pub async fn edit_in(
    store: &mut LockedStore<'_>,
    scope: &EditScope,
    request: &EditRequest,
    mut links: KnownLinks<'_>,
) -> CoreResult<EditResult> {
    retrying!(attempt(store, scope, request, &mut links))
}

async fn attempt(
    store: &mut LockedStore<'_>,
    scope: &EditScope,
    request: &EditRequest,
    known: &mut KnownLinks<'_>,
) -> CoreResult<EditResult> {
    if let KnownLinks::Index(index) = known {
        if request.repairs_links {
            super::scan(store).await?;
        }
        while !index.advance(store).await? {}
    }
    let mut report = EditReport::default();
    let mut plans = match scope {
        EditScope::Document(id) => {
            let plan = Plan::of_document(store, *id, request).await?;
            report.tallies.clone_from(&plan.resolved.tallies);
            vec![plan]
        }
        EditScope::Directory(directory) => match across::plans(store, directory, request, &mut report.tallies).await? {
            Ok(plans) => plans,
            Err(refused) => return Ok(refused),
        },
    };
    if plans.iter().any(|plan| plan.renames.is_some()) {
        match known {
            KnownLinks::NotYet => return Ok(EditResult::NeedsLinks),
            KnownLinks::Index(index) => report.broken_links = links::follow(store, index, &mut plans, request).await?,
            KnownLinks::Ignored => {}
        }
    }

    let is_named = |plan: &Plan| matches!(scope, EditScope::Document(id) if *id == plan.id);
    let (mut transaction, mut staged) = (Transaction::default(), Vec::new());
    for plan in &mut plans {
        match plan.stage(store, &mut transaction, request).await {
            Err(error) if !is_named(plan) => return refusal(plan.path.clone(), error),
            outcome => staged.push(outcome?),
        }
    }
    let committed = transaction.commit(store).await?;
    let is_alone = plans.len() == 1;
    for (plan, staged) in plans.into_iter().zip(staged) {
        // Another program may have written over one file since, but that does not take back the others.
        let saved = Some(committed.outcome(plan.id)).filter(|saved| is_alone || saved.clone().changed().is_ok());
        report.documents.push(plan.finish(store, staged, saved.unwrap_or(crate::SaveOutcome::Unchanged)).await?);
    }
    Ok(EditResult::Done(report))
}

/// Names the document that is in the way. A file that changed meanwhile only calls for another attempt.
fn refusal(path: DocumentPath, error: CoreError) -> CoreResult<EditResult> {
    match error {
        CoreError::WorkingCopy(WorkingCopyError::Raced) => Err(error),
        error => Ok(EditResult::Refused(path, error)),
    }
}
