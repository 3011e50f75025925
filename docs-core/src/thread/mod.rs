//! A thread of comments, and what may be done to it. Rules only: nothing here is stored or sent.

mod ask;
mod comment;
mod suggestion;

pub use ask::{Ask, Delivery, Undelivered};
pub use comment::{Body, Comment, Speaker, Stage};
pub use suggestion::{Suggestion, Verdict};

use crate::text::mention::asks_agent;
use crate::{Author, CommentId, Error, Placement, Result, ThreadId, limits, time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Whether a thread is still talked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It takes replies.
    Open,
    /// It is put away.
    Resolved,
}

/// Comments on a passage. A thread left without comments is removed when it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    /// Its id.
    pub id: ThreadId,
    /// Its passage.
    pub placement: Placement,
    /// Whether it is open.
    pub status: Status,
    /// An ask awaits the agent's answer.
    pub to_agent: bool,
    /// The agent's answer is news to the person.
    pub answered: bool,
    /// The agent started it, and that is news to the person.
    pub unseen: bool,
    /// When it was started.
    pub created_at: String,
    /// When it last changed.
    pub updated_at: String,
    /// Oldest first.
    pub comments: Vec<Comment>,
    /// Oldest first.
    pub asks: Vec<Ask>,
    /// The edit that it proposes.
    pub suggestion: Option<Suggestion>,
}

impl Thread {
    pub(crate) fn start(placement: Placement, speaker: Speaker, body: Body) -> Result<Self> {
        let now = time::now();
        let mut thread = Self {
            id: ThreadId::random(),
            placement,
            status: Status::Open,
            to_agent: false,
            answered: false,
            unseen: speaker.author() == Author::Agent,
            created_at: now.clone(),
            updated_at: now,
            comments: Vec::new(),
            asks: Vec::new(),
            suggestion: None,
        };
        thread.reply(speaker, body)?;
        thread.answered = false;
        Ok(thread)
    }

    /// Refuses if a reply could not be added.
    pub(crate) fn check_open(&self) -> Result<()> {
        if self.status == Status::Open { Ok(()) } else { Err(Error::ThreadResolved) }
    }

    pub(crate) fn check_room(&self) -> Result<()> {
        if self.comments.len() < limits::COMMENTS { Ok(()) } else { Err(Error::TooManyComments) }
    }

    /// Adds a comment. The person's asks the agent if it has `@agent`; the agent's answers.
    pub fn reply(&mut self, speaker: Speaker, body: Body) -> Result<()> {
        self.check_open()?;
        let asks = asks_agent(&body.0);
        let comment = self.push(speaker, body)?;
        match speaker {
            Speaker::User(chat) => {
                self.see();
                if asks {
                    self.ask(comment, chat, Delivery::Waiting);
                }
            }
            Speaker::Agent => {
                self.stop_asking();
                self.answered = true;
            }
        }
        Ok(())
    }

    /// Closes the thread, with a last word if one is given. A resolved thread stays as it is.
    pub fn resolve(&mut self, speaker: Speaker, body: Option<Body>) -> Result<()> {
        if self.status == Status::Resolved {
            return Ok(());
        }
        if let Some(body) = body {
            self.push(speaker, body)?;
        }
        self.status = Status::Resolved;
        self.stop_asking();
        match speaker {
            Speaker::User(_) => self.see(),
            Speaker::Agent => self.answered = true,
        }
        Ok(())
    }

    /// Opens a resolved thread again, and with it a suggestion that was turned down.
    pub fn reopen(&mut self) {
        if self.status == Status::Resolved {
            self.status = Status::Open;
            self.see();
            if let Some(suggestion) = self.suggestion.as_mut().filter(|it| it.state == Verdict::Rejected) {
                suggestion.state = Verdict::Open;
            }
        }
    }

    /// The person has read what the agent said.
    pub fn see(&mut self) {
        self.answered = false;
        self.unseen = false;
    }

    /// Changes one of the speaker's own comments.
    pub fn edit(&mut self, speaker: Speaker, id: CommentId, body: Body, stage: Stage) -> Result<()> {
        let at = self.own_comment(speaker, id, stage)?;
        let is_last = at + 1 == self.comments.len();
        let comment = &mut self.comments[at];
        if comment.body == body.0 {
            return Ok(());
        }
        let had_mention = asks_agent(&std::mem::replace(&mut comment.body, body.0));
        if stage == Stage::Sent {
            comment.edited = Some(time::now());
        }
        let taken = self.asks.iter().any(|ask| ask.comment == Some(id) && ask.delivery == Delivery::Sent);
        match speaker {
            Speaker::Agent => self.answered |= is_last,
            Speaker::User(_) if taken => {}
            Speaker::User(_) if !asks_agent(&comment.body) => {
                if had_mention {
                    self.take_back(id);
                }
            }
            Speaker::User(chat) if is_last && self.status == Status::Open => self.ask(id, chat, Delivery::Waiting),
            Speaker::User(_) => {}
        }
        Ok(())
    }

    /// Takes away one of the speaker's own comments.
    pub fn delete(&mut self, speaker: Speaker, id: CommentId, stage: Stage) -> Result<()> {
        let at = self.own_comment(speaker, id, stage)?;
        let was_unanswered = self.has_unanswered_ask();
        self.comments.remove(at);
        let was_last = at == self.comments.len();
        let ends_in_answer = at > 1 && self.comments[at - 1].author == Author::Agent;
        match speaker {
            Speaker::User(_) => {
                self.take_back(id);
                self.answered |= was_last && ends_in_answer;
            }
            Speaker::Agent => {
                // A suggestion is its thread's first comment.
                self.suggestion.take_if(|_| at == 0);
                self.to_agent |= self.status == Status::Open && !was_unanswered && self.has_unanswered_ask();
                self.answered &= !was_last || ends_in_answer;
            }
        }
        Ok(())
    }

    /// Takes away the whole thread, which the person may while every comment in it is theirs.
    pub fn withdraw(&mut self) -> Result<()> {
        match self.comments.iter().position(|comment| comment.author == Author::Agent) {
            Some(0) => return Err(Error::ThreadNotYours),
            Some(_) => return Err(Error::ThreadAnswered),
            None => self.comments.clear(),
        }
        self.asks.clear();
        Ok(())
    }

    fn push(&mut self, speaker: Speaker, body: Body) -> Result<CommentId> {
        self.check_room()?;
        let id = CommentId::random();
        self.comments.push(Comment { id, author: speaker.author(), body: body.0, at: time::now(), edited: None });
        Ok(id)
    }

    fn own_comment(&self, speaker: Speaker, id: CommentId, stage: Stage) -> Result<usize> {
        if stage == Stage::Draft {
            self.check_open()?;
        }
        let at = self.comments.iter().position(|comment| comment.id == id).ok_or(Error::CommentNotFound)?;
        if self.comments[at].author != speaker.author() {
            return Err(Error::CommentNotYours);
        }
        if stage == Stage::Draft && at + 1 != self.comments.len() {
            return Err(Error::CommentNotLast);
        }
        Ok(at)
    }
}
