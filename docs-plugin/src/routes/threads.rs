//! The person's side of comments.

use super::request::{Call, Loose};
use super::response::{Reply, json, ok};
use crate::service::{Failure, undelivered};
use crate::wire::{self, Askable, ChatName, Ping, PingState, Removed, Threads};
use docs_core::{
    Ask, Body, CommentId, Delivery, DocumentId, LockedStore, Placement, Speaker, Stage, Thread, ThreadError, ThreadId,
    Verdict, comments, time::Timestamp,
};
use serde::Deserialize;

routes! {
    Get "D/threads" NONE list "Oldest first, on the current text → `Threads`",
    Post "D/threads" FIELDS start "`{base, quote, prefix?, suffix?, start?, body, chat?}` → 201 `Thread`",
    Post "D/ask" FIELDS ask "`{chat}` One wake about every open thread that the person wrote in → `Threads`",
    Delete "T" NONE delete "Takes away a thread that the agent has not written in → `Removed`",
    Post "T/comments" FIELDS reply "`{body, chat?}` → 201 `Thread`",
    Put "T/comments/:comment" FIELDS edit_comment "`{body, draft?, chat?}` → `Thread`",
    Delete "T/comments/:comment" NONE delete_comment "`?draft=1` → `Removed`",
    Post "T/resolve" FIELDS resolve "`{body?}` → `Thread`",
    Post "T/reopen" NONE reopen "→ `Thread`",
    Post "T/seen" NONE seen "The person has read what the agent said → `Thread`",
    Post "T/accept" NONE accept "Puts a suggestion into the text and resolves its thread → `Thread`",
    Post "T/reject" NONE reject "Turns a suggestion down and resolves its thread → `Thread`",
}

trait Change: FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError> {}
impl<F: FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError>> Change for F {}

/// A locked document, with the chats that can read it.
struct Discussion<'a> {
    store: LockedStore<'a>,
    id: DocumentId,
    chats: Vec<ChatName>,
    /// The chat whose own the document is.
    owner: Option<String>,
}

impl<'a> Discussion<'a> {
    async fn open(call: &'a Call<'_>) -> Result<Self, Failure> {
        let (id, folder) = (call.id()?, call.folder()?);
        let (store, chats) = tokio::join!(folder.lock_document(id), call.service.chats_in(folder));
        let (store, mut chats) = (store?, chats?);
        let document = store.document(id)?;
        chats.retain(|chat| document.is_open_to(&chat.id));
        Ok(Self { owner: document.chat.clone(), store, id, chats })
    }

    /// The chat that an `@agent` goes to: the document's own, or else the one that is named if it works here.
    fn recipient(&self, named: Loose) -> Option<String> {
        self.owner.clone().or_else(|| named.text().filter(|named| self.chats.iter().any(|chat| chat.id == *named)))
    }

    async fn change(&mut self, call: &Call<'_>, change: impl Change) -> Result<Thread, Failure> {
        Ok(comments::change(&mut self.store, self.id, thread_id(call)?, change).await?)
    }

    fn show(&self, status: u16, thread: &Thread) -> Reply {
        Ok(json(status, &to_wire(thread, &self.chats)))
    }

    fn show_removal(&self, thread: &Thread) -> Reply {
        let left = (!thread.comments.is_empty()).then(|| to_wire(thread, &self.chats));
        ok(&Removed { removed: if left.is_some() { "comment" } else { "thread" }, thread: left })
    }

    async fn show_all(mut self, call: &Call<'_>) -> Reply {
        let revision = self.store.document(self.id)?.revision;
        let threads = self.store.threads(self.id).await?.iter().map(|it| to_wire(it, &self.chats)).collect();
        let ask =
            Askable { chats: self.chats.clone(), own: self.owner.is_some(), workspace: &call.folder()?.core.path };
        ok(&Threads { revision, threads, ask })
    }
}

fn thread_id(call: &Call) -> Result<ThreadId, ThreadError> {
    ThreadId::parse(call.param("thread")).ok_or(ThreadError::NotFound)
}

fn comment_id(call: &Call) -> Result<CommentId, ThreadError> {
    CommentId::parse(call.param("comment")).ok_or(ThreadError::CommentNotFound)
}

fn stage(draft: bool) -> Stage {
    if draft { Stage::Draft } else { Stage::Sent }
}

async fn change(call: &Call<'_>, change: impl Change) -> Reply {
    let mut discussion = Discussion::open(call).await?;
    let thread = discussion.change(call, change).await?;
    discussion.show(200, &thread)
}

async fn list(call: &Call<'_>) -> Reply {
    Discussion::open(call).await?.show_all(call).await
}

#[derive(Deserialize)]
struct Start {
    base: Loose,
    quote: String,
    // These three only help to choose among equal places, so a bad one is no reason to refuse.
    prefix: Loose,
    suffix: Loose,
    start: Loose,
    body: Loose,
    chat: Loose,
}

async fn start(call: &Call<'_>) -> Reply {
    let (id, Start { base, quote, prefix, suffix, start, body, chat }) = (call.id()?, call.body()?);
    let selected = Placement {
        revision: base.revision("base")?.0,
        quote,
        prefix: prefix.text().unwrap_or_default(),
        suffix: suffix.text().unwrap_or_default(),
        span: start.number("start", 0).ok().flatten().map(|start| (start as usize, start as usize)),
        home: None,
    };
    Placement::validate_quote(&selected.quote)?;
    let body = Body::parse(&body.text().ok_or_else(|| Failure::invalid("body has to be text."))?)?;
    let mut discussion = Discussion::open(call).await?;
    let (chat, placement) =
        (discussion.recipient(chat), comments::place_selection(&mut discussion.store, id, &selected).await?);
    let thread = comments::start(&mut discussion.store, id, placement, Speaker::User(chat.as_deref()), body).await?;
    discussion.show(201, &thread)
}

#[derive(Deserialize)]
struct AskChat {
    chat: Loose,
}

async fn ask(call: &Call<'_>) -> Reply {
    let (id, AskChat { chat }) = (call.id()?, call.body()?);
    let mut discussion = Discussion::open(call).await?;
    let chat = discussion.recipient(chat);
    comments::change_all(&mut discussion.store, id, |thread| thread.ask_together(chat.as_deref())).await?;
    discussion.show_all(call).await
}

#[derive(Deserialize)]
struct Comment {
    body: String,
    chat: Loose,
    draft: Loose,
}

async fn reply(call: &Call<'_>) -> Reply {
    let Comment { body, chat, .. } = call.id().and_then(|_| call.body())?;
    let body = Body::parse(&body)?;
    let mut discussion = Discussion::open(call).await?;
    let chat = discussion.recipient(chat);
    let thread =
        discussion.change(call, |thread, now| thread.add_reply(Speaker::User(chat.as_deref()), body, now)).await?;
    discussion.show(201, &thread)
}

async fn edit_comment(call: &Call<'_>) -> Reply {
    let Comment { body, chat, draft } = call.id().and_then(|_| call.body())?;
    let (body, stage) = (Body::parse(&body)?, stage(draft.flag("draft")?));
    let mut discussion = Discussion::open(call).await?;
    let chat = discussion.recipient(chat);
    let edit = |thread: &mut Thread, now| {
        thread.edit_comment(Speaker::User(chat.as_deref()), comment_id(call)?, body, stage, now)
    };
    let thread = discussion.change(call, edit).await?;
    discussion.show(200, &thread)
}

async fn delete_comment(call: &Call<'_>) -> Reply {
    let stage = stage(call.query("draft") == Some("1"));
    let mut discussion = Discussion::open(call).await?;
    let thread = discussion
        .change(call, |thread, _| thread.delete_comment(Speaker::User(None), comment_id(call)?, stage))
        .await?;
    discussion.show_removal(&thread)
}

async fn delete(call: &Call<'_>) -> Reply {
    let mut discussion = Discussion::open(call).await?;
    let thread = discussion.change(call, |thread, _| thread.discard()).await?;
    discussion.show_removal(&thread)
}

#[derive(Deserialize)]
struct Resolve {
    body: Option<String>,
}

async fn resolve(call: &Call<'_>) -> Reply {
    let Resolve { body } = call.id().and_then(|_| call.body())?;
    let body = body.as_deref().map(Body::parse).transpose()?;
    change(call, |thread, now| thread.mark_resolved(Speaker::User(None), body, now)).await
}

async fn reopen(call: &Call<'_>) -> Reply {
    change(call, |thread, _| {
        thread.reopen();
        Ok(())
    })
    .await
}

async fn seen(call: &Call<'_>) -> Reply {
    change(call, |thread, _| {
        thread.see();
        Ok(())
    })
    .await
}

async fn accept(call: &Call<'_>) -> Reply {
    let mut discussion = Discussion::open(call).await?;
    let thread = comments::accept(&mut discussion.store, discussion.id, thread_id(call)?).await?;
    discussion.show(200, &thread)
}

async fn reject(call: &Call<'_>) -> Reply {
    change(call, |thread, now| thread.settle_suggestion(Verdict::Rejected, now)).await
}

fn to_wire<'a>(thread: &'a Thread, chats: &'a [ChatName]) -> wire::Thread<'a> {
    let Thread { placement, suggestion, .. } = thread;
    wire::Thread {
        id: thread.id,
        status: thread.status,
        orphaned: placement.span.is_none(),
        quote: &placement.quote,
        prefix: &placement.prefix,
        suffix: &placement.suffix,
        start: placement.span.map(|span| span.0),
        end: placement.span.map(|span| span.1),
        revision: placement.revision,
        created_at: &thread.created_at,
        updated_at: &thread.updated_at,
        to_agent: thread.to_agent,
        answered: thread.answered,
        unseen: thread.unseen,
        ping: thread.asks.last().map(|ask| ping(ask, chats)),
        comments: &thread.comments,
        suggestion: suggestion.as_ref().map(|it| wire::Suggestion { replacement: &it.replacement, state: it.state }),
    }
}

fn ping<'a>(ask: &'a Ask, chats: &'a [ChatName]) -> Ping<'a> {
    let (state, reason) = match ask.delivery {
        Delivery::Waiting | Delivery::WaitingTogether => (PingState::Pending, None),
        Delivery::Sent => (PingState::Sent, None),
        Delivery::Dropped => (PingState::Failed, None),
        Delivery::Failed(reason) => (PingState::Failed, Some(reason)),
    };
    let chat = ask.chat.as_deref();
    let title = chats.iter().find(|it| Some(&*it.id) == chat).map(|it| &*it.title);
    let (sent, error) = (ask.delivery == Delivery::Sent, reason.map(undelivered));
    Ping { id: ask.id, chat, comment: ask.comment, sent, title, state, error, reason }
}
