//! The five tools for comments.

use super::context::{Context, comment, required, thread_id};
use super::{Outcome, Tool};
use crate::service::wording::{count, in_quotes, named, shortened};
use crate::service::{Failure, quote_refusal};
use docs_core::text::edit::find_quote;
use docs_core::{
    CommentId, Document, Placement, Speaker, Stage, Status, Thread, ThreadError, block_if_large, comments,
    time::Timestamp,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

const QUOTE_IN_ANSWER: usize = 80;

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// The document's id or path
    id: String,
    /// Exact Markdown that stands once
    quote: String,
    comment: String,
}

impl Tool for Start {
    const NAME: &str = "doc_comment";
    const LABEL: &str = "Comment on a document";
    const DESCRIPTION: &str =
        "Start a comment thread on a passage, to ask or point out something. The text is not changed.";
    const SNIPPET: &str = "Comment on a passage of a document";

    async fn run(self, context: &Context<'_>) -> Outcome {
        Placement::validate_quote(&self.quote)?;
        let body = comment(&self.comment)?;
        let mut opened = context.open(&self.id).await?;
        let text = opened.content.text();
        let at =
            block_if_large(text.len(), || find_quote(text, &self.quote)).map_err(|miss| quote_refusal(text, &miss))?;
        let placement = comments::place_range(&mut opened.store, opened.id, at).await?;
        let thread = comments::start(&mut opened.store, opened.id, placement, Speaker::Agent, body).await?;
        let (document, words) =
            (opened.document()?, shortened(&thread.placement.quote, QUOTE_IN_ANSWER).replace('\n', " "));
        let text = format!("Commented on {} in {}: thread {}.", in_quotes(&words), named(document), thread.id);
        Ok((text, context.about("comment", document, json!({ "thread": thread.id }))))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    id: String,
    thread: String,
    comment: String,
}

impl Tool for Reply {
    const NAME: &str = "doc_reply";
    const LABEL: &str = "Reply to a comment";
    const DESCRIPTION: &str = "Add your reply to an open thread of document id. Say what you did or found, not only that \
        you read it.";
    const SNIPPET: &str = "Reply in a comment thread";

    async fn run(self, context: &Context<'_>) -> Outcome {
        let body = comment(&self.comment)?;
        let (document, thread) =
            change(context, &self.id, &self.thread, |it, now| it.add_reply(Speaker::Agent, body, now)).await?;
        let comments = count(thread.comments.len(), "comment");
        let text = format!("Replied in thread {} of {}. It has {comments}.", thread.id, named(&document));
        Ok((text, context.about("reply", &document, json!({ "thread": thread.id }))))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct EditComment {
    id: String,
    thread: String,
    /// As doc_read shows it
    comment_id: String,
    /// The new words
    comment: String,
}

impl Tool for EditComment {
    const NAME: &str = "doc_edit_comment";
    const LABEL: &str = "Change a comment";
    const DESCRIPTION: &str =
        "Correct one of your own comments in document id. This is no answer to a thread that asks you.";
    const SNIPPET: &str = "Correct one of your own comments";

    async fn run(self, context: &Context<'_>) -> Outcome {
        let (body, id) = (comment(&self.comment)?, required("comment_id", &self.comment_id)?);
        let edit = |it: &mut Thread, now| it.edit_comment(Speaker::Agent, comment_id(id)?, body, Stage::Sent, now);
        let (document, thread) = change(context, &self.id, &self.thread, edit).await?;
        let text =
            format!("Changed your comment in thread {} of {}.{}", thread.id, named(&document), reminder(&thread));
        Ok((text, context.about("edit_comment", &document, json!({ "thread": thread.id, "comment": id }))))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct DeleteComment {
    id: String,
    thread: String,
    /// As doc_read shows it
    comment_id: String,
}

impl Tool for DeleteComment {
    const NAME: &str = "doc_delete_comment";
    const LABEL: &str = "Delete a comment";
    const DESCRIPTION: &str = "Delete one of your own comments in document id. A thread goes with its only comment.";
    const SNIPPET: &str = "Delete one of your own comments";

    async fn run(self, context: &Context<'_>) -> Outcome {
        let id = required("comment_id", &self.comment_id)?;
        let delete = |it: &mut Thread, _| it.delete_comment(Speaker::Agent, comment_id(id)?, Stage::Sent);
        let (document, thread) = change(context, &self.id, &self.thread, delete).await?;
        let (removed, what) = if thread.comments.is_empty() { ("thread", "and with it") } else { ("comment", "in") };
        let text =
            format!("Deleted your comment {what} thread {} of {}.{}", thread.id, named(&document), reminder(&thread));
        let own = json!({ "thread": thread.id, "comment": id, "removed": removed });
        Ok((text, context.about("delete_comment", &document, own)))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Resolve {
    id: String,
    thread: String,
    /// A last word: what you did about it
    comment: Option<String>,
}

impl Tool for Resolve {
    const NAME: &str = "doc_resolve";
    const LABEL: &str = "Resolve a comment";
    const DESCRIPTION: &str = "Resolve a thread of document id once what it asks is done or answered for good. Leave it \
        open while the person still has to weigh in.";
    const SNIPPET: &str = "Resolve a comment thread";

    async fn run(self, context: &Context<'_>) -> Outcome {
        let body = self.comment.as_deref().filter(|words| !words.is_empty()).map(comment).transpose()?;
        let mut changed = false;
        let resolve = |it: &mut Thread, now| {
            changed = it.status == Status::Open;
            it.mark_resolved(Speaker::Agent, body, now)
        };
        let (document, thread) = change(context, &self.id, &self.thread, resolve).await?;
        let state = if changed { "is resolved" } else { "was resolved already, and nothing was added" };
        let text = format!("Thread {} of {} {state}.", thread.id, named(&document));
        Ok((text, context.about("resolve", &document, json!({ "thread": thread.id, "changed": changed }))))
    }
}

async fn change(
    context: &Context<'_>,
    document: &str,
    thread: &str,
    change: impl FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError>,
) -> Result<(Document, Thread), Failure> {
    required("thread", thread)?;
    let mut opened = context.open(document).await?;
    let thread = comments::change(&mut opened.store, opened.id, thread_id(thread)?, change).await?;
    Ok((opened.document()?.clone(), thread))
}

fn comment_id(id: &str) -> Result<CommentId, ThreadError> {
    CommentId::parse(id.trim()).ok_or(ThreadError::CommentNotFound)
}

fn reminder(thread: &Thread) -> &'static str {
    if thread.to_agent { " The thread still asks you: answer it with doc_reply." } else { "" }
}
