//! The person's side of comments.

use super::call::{Call, Fields};
use super::reply::{Reply, json, ok};
use crate::chats::chats_of;
use crate::refusal::Failure;
use crate::wire::{self, Askable, ChatName, Removed, Threads};
use docs_core::{Body, CommentId, DocumentId, Error, Placement, Speaker, Stage, Thread, ThreadId, Verdict, Visit};

/// A document whose threads are worked on, with the chats that can read it.
struct Talk<'a> {
    visit: Visit<'a>,
    id: DocumentId,
    chats: Vec<ChatName>,
    own: bool,
}

impl<'a> Talk<'a> {
    async fn open(call: &'a Call) -> Result<Self, Failure> {
        let id = call.id()?;
        let (visit, chats) = tokio::join!(call.look_at(id), chats_of(&call.app.host, &call.files()?.folder));
        let (visit, mut chats) = (visit?, chats?);
        let document = visit.document(id)?;
        chats.retain(|chat| document.is_open_to(&chat.id));
        Ok(Self { own: document.chat.is_some(), visit, id, chats })
    }

    /// The chat that an `@agent` goes to: the document's own, or else the one that is named if it works here.
    fn asked(&self, named: Option<String>) -> Option<String> {
        match self.visit.document(self.id).ok()?.chat.clone() {
            None => named.filter(|named| self.chats.iter().any(|chat| chat.id == *named)),
            own => own,
        }
    }

    async fn change(
        &mut self,
        call: &Call,
        change: impl FnOnce(&mut Thread) -> docs_core::Result<()>,
    ) -> Result<Thread, Failure> {
        Ok(self.visit.change_thread(self.id, thread_id(call)?, change).await?)
    }

    fn show(&self, status: u16, thread: &Thread) -> Reply {
        Ok(json(status, &wire::Thread::of(thread, &self.chats)))
    }

    fn show_removal(&self, thread: &Thread) -> Reply {
        let left = (!thread.comments.is_empty()).then(|| wire::Thread::of(thread, &self.chats));
        ok(&Removed { removed: if left.is_some() { "comment" } else { "thread" }, thread: left })
    }

    async fn show_all(mut self) -> Reply {
        let (revision, workspace) = (self.visit.document(self.id)?.revision, &self.visit.folder.path);
        let threads = self.visit.threads(self.id).await?.iter().map(|it| wire::Thread::of(it, &self.chats)).collect();
        ok(&Threads { revision, threads, ask: Askable { chats: self.chats.clone(), own: self.own, workspace } })
    }
}

fn thread_id(call: &Call) -> Result<ThreadId, Error> {
    ThreadId::parse(call.param("thread")).ok_or(Error::ThreadNotFound)
}

fn comment_id(call: &Call) -> Result<CommentId, Error> {
    CommentId::parse(call.param("comment")).ok_or(Error::CommentNotFound)
}

fn stage(draft: bool) -> Stage {
    if draft { Stage::Draft } else { Stage::Sent }
}

/// The comment, and the chat that it names.
fn said(fields: &mut Fields) -> Result<(Body, Option<String>), Failure> {
    Ok((Body::new(&fields.text("body")?)?, fields.text("chat").ok()))
}

async fn change(call: &Call, change: impl FnOnce(&mut Thread) -> docs_core::Result<()>) -> Reply {
    let mut talk = Talk::open(call).await?;
    let thread = talk.change(call, change).await?;
    talk.show(200, &thread)
}

pub async fn list(call: &Call) -> Reply {
    Talk::open(call).await?.show_all().await
}

pub async fn start(call: &Call) -> Reply {
    let mut fields = call.document_fields()?;
    let selected = Placement {
        revision: fields.revision("base")?,
        quote: fields.text("quote")?,
        // These three only help to choose among equal places, so a bad one is no reason to refuse.
        prefix: fields.text("prefix").unwrap_or_default(),
        suffix: fields.text("suffix").unwrap_or_default(),
        span: fields.optional_number("start", 0).ok().flatten().map(|start| (start as usize, start as usize)),
        home: None,
    };
    Placement::check_quote(&selected.quote)?;
    let (body, chat) = said(&mut fields)?;
    let mut talk = Talk::open(call).await?;
    let (chat, placement) = (talk.asked(chat), talk.visit.place_selection(talk.id, &selected).await?);
    let thread = talk.visit.start_thread(talk.id, placement, Speaker::User(chat.as_deref()), body).await?;
    talk.show(201, &thread)
}

pub async fn ask(call: &Call) -> Reply {
    let chat = call.document_fields()?.text("chat").ok();
    let mut talk = Talk::open(call).await?;
    let chat = talk.asked(chat);
    talk.visit.change_threads(talk.id, |thread| thread.ask_together(chat.as_deref())).await?;
    talk.show_all().await
}

pub async fn reply(call: &Call) -> Reply {
    let (body, chat) = said(&mut call.document_fields()?)?;
    let mut talk = Talk::open(call).await?;
    let chat = talk.asked(chat);
    let thread = talk.change(call, |thread| thread.reply(Speaker::User(chat.as_deref()), body)).await?;
    talk.show(201, &thread)
}

pub async fn edit_comment(call: &Call) -> Reply {
    let mut fields = call.document_fields()?;
    let ((body, chat), stage) = (said(&mut fields)?, stage(fields.flag("draft")? == Some(true)));
    let mut talk = Talk::open(call).await?;
    let chat = talk.asked(chat);
    let edit = |thread: &mut Thread| thread.edit(Speaker::User(chat.as_deref()), comment_id(call)?, body, stage);
    let thread = talk.change(call, edit).await?;
    talk.show(200, &thread)
}

pub async fn delete_comment(call: &Call) -> Reply {
    let stage = stage(call.query("draft") == Some("1"));
    let mut talk = Talk::open(call).await?;
    let thread = talk.change(call, |thread| thread.delete(Speaker::User(None), comment_id(call)?, stage)).await?;
    talk.show_removal(&thread)
}

pub async fn delete(call: &Call) -> Reply {
    let mut talk = Talk::open(call).await?;
    let thread = talk.change(call, Thread::withdraw).await?;
    talk.show_removal(&thread)
}

pub async fn resolve(call: &Call) -> Reply {
    let body = call.document_fields()?.optional_text("body")?;
    let body = body.as_deref().map(Body::new).transpose()?;
    change(call, |thread| thread.resolve(Speaker::User(None), body)).await
}

pub async fn reopen(call: &Call) -> Reply {
    change(call, |thread| {
        thread.reopen();
        Ok(())
    })
    .await
}

pub async fn seen(call: &Call) -> Reply {
    change(call, |thread| {
        thread.see();
        Ok(())
    })
    .await
}

pub async fn accept(call: &Call) -> Reply {
    let mut talk = Talk::open(call).await?;
    let thread = talk.visit.accept(talk.id, thread_id(call)?).await?;
    talk.show(200, &thread)
}

pub async fn reject(call: &Call) -> Reply {
    change(call, |thread| thread.decide(Verdict::Rejected)).await
}
