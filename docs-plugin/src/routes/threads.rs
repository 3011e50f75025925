//! The person's side of comments.

use super::request::{Call, Loose};
use super::response::{Reply, json, ok};
use crate::service::clients::{ANY_CLIENT, is_client};
use crate::service::{Failure, Service, undelivered};
use crate::wire::{self, Agent, Askable, ChatName, Ping, PingState, Reason, Removed, Threads};
use docs_core::{
    Ask, AskOutcome, Body, CommentId, Delivery, DocumentId, LockedStore, Placement, Speaker, Stage, Thread,
    ThreadError, ThreadId, Verdict, comments, time::Timestamp,
};
use serde::Deserialize;

routes! {
    Get "D/threads" NONE list "Oldest first, on the current text → `Threads`",
    Post "D/threads" FIELDS start "`{base, quote, prefix?, suffix?, start?, body, chat?, key?}` → 201 `Thread`",
    Post "D/ask" FIELDS ask "`{chat}` One wake about every open thread that the person wrote in → `Threads`",
    Delete "T" NONE delete "Takes away a thread that the agent has not written in → `Removed`",
    Post "T/comments" FIELDS reply "`{body, chat?, ask?, key?}` `ask` wakes the agent without an `@agent` → 201 `Thread`",
    Post "T/ask" FIELDS ask_again "`{chat?}` Wakes the agent with what is unsent or unanswered, and reopens the thread → `Thread`",
    Put "T/passage" FIELDS move_passage "`{base, quote, prefix?, suffix?, start?}` Puts the thread on other words → `Thread`",
    Put "T/comments/:comment" FIELDS edit_comment "`{body, draft?, chat?}` → `Thread`",
    Delete "T/comments/:comment" NONE delete_comment "`?draft=1` → `Removed`",
    Post "T/resolve" FIELDS resolve "`{body?}` → `Thread`",
    Post "T/reopen" NONE reopen "→ `Thread`",
    Post "T/seen" NONE seen "The person has read what the agent said → `Thread`",
    Post "T/accept" FIELDS accept "`{replacement?, made?}` Puts a suggestion into the text, unless it is `made` already, and resolves its thread; 409 if it is another by now → `Thread`",
    Post "T/reject" NONE reject "Turns a suggestion down and resolves its thread → `Thread`",
}

trait Change: FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError> {}
impl<F: FnOnce(&mut Thread, Timestamp) -> Result<(), ThreadError>> Change for F {}

/// A locked document, with the chats that can read it.
struct Discussion<'a> {
    service: &'a Service,
    store: LockedStore<'a>,
    id: DocumentId,
    chats: Vec<ChatName>,
    agents: Vec<Agent>,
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
        let mut agents = call.service.clients.listed(Some(&folder.core.path));
        agents.retain(|agent| document.is_open_to(&agent.id));
        Ok(Self { service: call.service, owner: document.chat.clone(), store, id, chats, agents })
    }

    fn recipients(&self, named: Loose) -> Recipients {
        let ids = self.chats.iter().map(|chat| &chat.id).chain(self.agents.iter().map(|agent| &agent.id));
        Recipients { owner: self.owner.clone(), named: named.text(), ids: ids.cloned().collect() }
    }

    async fn change(&mut self, call: &Call<'_>, change: impl Change) -> Result<Thread, Failure> {
        Ok(comments::change(&mut self.store, self.id, thread_id(call)?, change).await?)
    }

    fn show(&self, status: u16, thread: &Thread) -> Reply {
        Ok(json(status, &to_wire(self.service, thread, &self.chats)))
    }

    fn show_removal(&self, thread: &Thread) -> Reply {
        let left = (!thread.comments.is_empty()).then(|| to_wire(self.service, thread, &self.chats));
        ok(&Removed { removed: if left.is_some() { "comment" } else { "thread" }, thread: left })
    }

    async fn show_all(mut self, call: &Call<'_>) -> Reply {
        let revision = self.store.document(self.id)?.revision;
        let threads =
            self.store.threads(self.id).await?.iter().map(|it| to_wire(self.service, it, &self.chats)).collect();
        let ask = Askable {
            chats: self.chats.clone(),
            agents: self.agents,
            own: self.owner.is_some(),
            workspace: &call.folder()?.core.path,
        };
        ok(&Threads { revision, threads, ask })
    }
}

/// The chats and outside agents that an ask can go to.
struct Recipients {
    owner: Option<String>,
    /// The one that the request names.
    named: Option<String>,
    ids: Vec<String>,
}

impl Recipients {
    /// The document's own chat; else the one that made the thread's suggestion or the named one, if it works here;
    /// else any outside agent, if one is connected.
    fn of(&self, thread: Option<&Thread>) -> Option<&str> {
        let suggesting = thread.and_then(|thread| thread.suggestion.as_ref()?.chat.as_deref());
        let find = |id: Option<&str>| self.ids.iter().map(String::as_str).find(|known| Some(*known) == id);
        let any_client = || self.ids.iter().any(|id| is_client(id)).then_some(ANY_CLIENT);
        self.owner.as_deref().or_else(|| find(suggesting)).or_else(|| find(self.named.as_deref())).or_else(any_client)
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
struct Selection {
    base: Loose,
    quote: String,
    // These three only help to choose among equal places, so a bad one is no reason to refuse.
    prefix: Loose,
    suffix: Loose,
    start: Loose,
}

impl Selection {
    fn of(call: &Call) -> Result<Placement, Failure> {
        let Self { base, quote, prefix, suffix, start } = call.id().and_then(|_| call.body())?;
        let revision = base.revision("base")?.0;
        Placement::validate_quote(&quote)?;
        let (prefix, suffix) = (prefix.text().unwrap_or_default(), suffix.text().unwrap_or_default());
        let span = start.number("start", 0).ok().flatten().map(|start| (start as usize, start as usize));
        Ok(Placement { revision, quote, prefix, suffix, span, home: None })
    }
}

#[derive(Deserialize)]
struct Comment {
    body: String,
    chat: Loose,
    draft: Loose,
    ask: Loose,
    /// Makes it safe to send the comment again.
    key: Loose,
}

async fn start(call: &Call<'_>) -> Reply {
    let (id, selected, Comment { body, chat, key, .. }) = (call.id()?, Selection::of(call)?, call.body()?);
    let first = key.text().filter(|key| !key.is_empty()).map(|key| CommentId::from_key(id, &key));
    let body = Body::parse(&body)?.with_id(first);
    let mut discussion = Discussion::open(call).await?;
    let (recipients, store) = (discussion.recipients(chat), &mut discussion.store);
    let person = Speaker::User(recipients.of(None));
    let started =
        store.threads(id).await?.iter().find(|it| it.comments.iter().any(|comment| Some(comment.id) == first));
    let thread = match started.map(|thread| thread.id) {
        Some(thread) => comments::change(store, id, thread, |thread, now| thread.add_reply(person, body, now)).await?,
        None => {
            let placement = comments::place_selection(store, id, &selected).await?;
            comments::start(store, id, placement, person, body).await?
        }
    };
    discussion.show(201, &thread)
}

async fn move_passage(call: &Call<'_>) -> Reply {
    let selected = Selection::of(call)?;
    let mut discussion = Discussion::open(call).await?;
    let placement = comments::place_selection(&mut discussion.store, discussion.id, &selected).await?;
    let place = |thread: &mut Thread, _| {
        thread.placement = placement;
        Ok(())
    };
    let thread = discussion.change(call, place).await?;
    discussion.show(200, &thread)
}

#[derive(Deserialize)]
struct AskChat {
    chat: Loose,
}

async fn ask(call: &Call<'_>) -> Reply {
    let (id, AskChat { chat }) = (call.id()?, call.body()?);
    let mut discussion = Discussion::open(call).await?;
    let recipients = discussion.recipients(chat);
    comments::change_all(&mut discussion.store, id, |thread| thread.ask_together(recipients.of(Some(thread)))).await?;
    discussion.show_all(call).await
}

/// Makes a change that may ask the agent. `change` gets the chat that it would go to.
async fn change_asking(
    call: &Call<'_>,
    status: u16,
    named: Loose,
    change: impl FnOnce(&mut Thread, Option<&str>, Timestamp) -> Result<(), ThreadError>,
) -> Reply {
    let mut discussion = Discussion::open(call).await?;
    let recipients = discussion.recipients(named);
    let thread = discussion.change(call, |thread, now| change(thread, recipients.of(Some(thread)), now)).await?;
    discussion.show(status, &thread)
}

async fn ask_again(call: &Call<'_>) -> Reply {
    let AskChat { chat } = call.id().and_then(|_| call.body())?;
    change_asking(call, 200, chat, |thread, chat, _| thread.ask_again(chat)).await
}

async fn reply(call: &Call<'_>) -> Reply {
    let Comment { body, chat, ask, key, .. } = call.id().and_then(|_| call.body())?;
    let id = key.text().filter(|key| !key.is_empty()).map(|key| CommentId::from_key(call.param("thread"), &key));
    let body = Body::parse(&body)?.with_id(id).asking(ask.flag("ask")?);
    change_asking(call, 201, chat, |thread, chat, now| thread.add_reply(Speaker::User(chat), body, now)).await
}

async fn edit_comment(call: &Call<'_>) -> Reply {
    let Comment { body, chat, draft, .. } = call.id().and_then(|_| call.body())?;
    let (body, stage) = (Body::parse(&body)?, stage(draft.flag("draft")?));
    change_asking(call, 200, chat, |thread, chat, now| {
        thread.edit_comment(Speaker::User(chat), comment_id(call)?, body, stage, now)
    })
    .await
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

#[derive(Deserialize)]
struct Accept {
    /// The one that the person saw.
    replacement: Option<String>,
    made: Option<bool>,
}

async fn accept(call: &Call<'_>) -> Reply {
    let Accept { replacement, made } = call.id().and_then(|_| call.body())?;
    let mut discussion = Discussion::open(call).await?;
    let open = discussion.store.thread(discussion.id, thread_id(call)?).await?.open_suggestion();
    if open.zip(replacement).is_some_and(|(open, seen)| open.replacement != seen) {
        return Err(Failure::new(409, Reason::Conflict, "The agent has changed its suggestion. Nothing was done."));
    }
    let thread = if made == Some(true) {
        discussion.change(call, |thread, now| thread.settle_suggestion(Verdict::Accepted, now)).await?
    } else {
        comments::accept(&mut discussion.store, discussion.id, thread_id(call)?).await?
    };
    discussion.show(200, &thread)
}

async fn reject(call: &Call<'_>) -> Reply {
    change(call, |thread, now| thread.settle_suggestion(Verdict::Rejected, now)).await
}

fn to_wire<'a>(service: &Service, thread: &'a Thread, chats: &'a [ChatName]) -> wire::Thread<'a> {
    let Thread { placement, suggestion, .. } = thread;
    wire::Thread {
        id: thread.id,
        status: thread.status,
        orphaned: placement.span.is_none(),
        quote: &placement.quote,
        original: thread.changed_from(),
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
        ping: thread.asks.last().map(|ask| ping(service, ask, service.ask_outcome(thread), chats)),
        comments: &thread.comments,
        suggestion: suggestion.as_ref().map(|it| wire::Suggestion {
            original: &it.original,
            replacement: &it.replacement,
            state: it.state,
            outdated: it.state == Verdict::Open && !it.fits(placement),
            chat: it.chat.as_deref().filter(|_| thread.writer_name().is_none()),
            name: thread.writer_name(),
        }),
        unsent: Some(&*thread.unsent).filter(|unsent| !unsent.is_empty()),
    }
}

fn ping<'a>(service: &Service, ask: &'a Ask, outcome: Option<AskOutcome>, chats: &'a [ChatName]) -> Ping<'a> {
    let (state, reason) = match ask.delivery {
        Delivery::Waiting | Delivery::WaitingTogether => (PingState::Pending, None),
        Delivery::Sent => (PingState::Sent, None),
        Delivery::Dropped => (PingState::Failed, None),
        Delivery::Failed(reason) => (PingState::Failed, Some(reason)),
    };
    let chat = ask.chat.as_deref().filter(|chat| !is_client(chat));
    let name = ask.chat.as_ref().and_then(|chat| service.library.agents().name(chat));
    let title = chats.iter().find(|it| Some(&*it.id) == chat).map(|it| &*it.title);
    let (sent, error) = (ask.delivery == Delivery::Sent, reason.map(undelivered));
    Ping { id: ask.id, chat, name, comment: ask.comment, sent, title, state, error, reason, outcome }
}
