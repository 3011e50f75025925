//! A thread of comments, and what may be done to it.

mod ask;
mod comment;
mod suggestion;

pub use ask::{Ask, AskOutcome, Delivery, Undelivered};
pub use comment::{Body, Comment, Speaker, Stage};
pub use suggestion::{Suggestion, Verdict};

use crate::text::edit::Replacement;
use crate::text::mention::asks_agent;
use crate::time::Timestamp;
use crate::{Author, CommentId, CoreResult, Placement, RevisionNumber, ThreadError, ThreadId, limits};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

type Result<T> = std::result::Result<T, ThreadError>;

/// Whether a thread takes replies.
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
    /// The words that it was written on. In a thread of an earlier release, those that it had when it was next read.
    #[serde(default)]
    pub original: String,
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
    /// Why the agent will not answer the last ask, though it was delivered.
    #[serde(default)]
    pub outcome: Option<AskOutcome>,
    /// The person's comments for the agent whose present words no wake has carried, or is going to.
    #[serde(default)]
    pub unsent: Vec<CommentId>,
    /// The edit that it proposes.
    pub suggestion: Option<Suggestion>,
}

impl Thread {
    pub(crate) fn start(placement: Placement, speaker: Speaker, body: Body, now: Timestamp) -> Result<Self> {
        let mut thread = Self {
            id: ThreadId::random(),
            original: placement.quote.clone(),
            placement,
            status: Status::Open,
            to_agent: false,
            answered: false,
            unseen: speaker.author() == Author::Agent,
            created_at: now.to_string(),
            updated_at: now.to_string(),
            comments: Vec::new(),
            asks: Vec::new(),
            outcome: None,
            unsent: Vec::new(),
            suggestion: None,
        };
        thread.add_reply(speaker, body, now)?;
        thread.answered = false;
        Ok(thread)
    }

    /// The thread in which the agent of `chat` proposes `edit` to the text of `revision`.
    pub(crate) fn suggest(
        text: &str,
        edit: &Replacement,
        chat: &str,
        revision: RevisionNumber,
        now: Timestamp,
    ) -> CoreResult<Self> {
        let edit = suggestion::narrowed(text, edit);
        let (placement, suggestion) =
            (Placement::start(text, edit.range.clone(), revision)?, Suggestion::of(text, &edit, chat));
        let thread = Self::start(placement, Speaker::Agent, Body::parse(&suggestion.restated())?, now)?;
        Ok(Self { suggestion: Some(suggestion), ..thread })
    }

    /// The name of the outside agent or the colleague who started it.
    pub fn writer_name(&self) -> Option<&str> {
        self.comments.first()?.name.as_deref()
    }

    /// The words that it was written on, if its passage has others now. How the lines wrap does not count.
    pub fn changed_from(&self) -> Option<&str> {
        let is_same = self.original.split_whitespace().eq(self.placement.quote.split_whitespace());
        (!is_same && !self.original.is_empty()).then_some(&self.original)
    }

    /// Its suggestion, while that is not decided.
    pub fn open_suggestion(&self) -> Option<&Suggestion> {
        self.suggestion.as_ref().filter(|it| it.state == Verdict::Open)
    }

    /// Its open suggestion, if an agent may replace that. A colleague's words stay theirs.
    pub fn replaceable_suggestion(&self) -> Option<&Suggestion> {
        self.open_suggestion().filter(|_| self.comments[0].author == Author::Agent)
    }

    /// Takes over the suggestion of a thread that [`Thread::suggest`] made. Without one, its own is withdrawn.
    pub(crate) fn replace_suggestion(&mut self, new: Option<Self>, now: Timestamp) {
        let restated = new.as_ref().and_then(|new| new.suggestion.as_ref()).map(Suggestion::restated);
        self.comments[0].body = restated.unwrap_or_else(|| "The suggestion is withdrawn.".into());
        self.comments[0].edited = Some(now.to_string());
        self.suggestion = None;
        if let Some(new) = new {
            (self.placement, self.original, self.suggestion) = (new.placement, new.original, new.suggestion);
        }
    }

    /// Records the verdict on its open suggestion, and resolves it. The text is not touched here.
    pub fn settle_suggestion(&mut self, verdict: Verdict, now: Timestamp) -> Result<()> {
        let open = self.suggestion.as_mut().filter(|it| it.state == Verdict::Open);
        open.ok_or(ThreadError::NoSuggestion)?.state = verdict;
        self.see();
        self.mark_resolved(Speaker::User(None), None, now)
    }

    pub(crate) fn check_open(&self) -> Result<()> {
        if self.status == Status::Open { Ok(()) } else { Err(ThreadError::Resolved) }
    }

    pub(crate) fn check_room(&self) -> Result<()> {
        if self.comments.len() < limits::COMMENTS { Ok(()) } else { Err(ThreadError::Full) }
    }

    /// Adds a comment. The person's asks the agent if it has `@agent`; the agent's answers.
    pub fn add_reply(&mut self, speaker: Speaker, body: Body, now: Timestamp) -> Result<()> {
        if let Some(id) = body.id.filter(|id| self.comments.iter().any(|comment| comment.id == *id)) {
            return self.edit_comment(speaker, id, body, Stage::Sent, now);
        }
        self.check_open()?;
        let asks = body.asks;
        let comment = self.push(speaker, body, now)?;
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
    pub fn mark_resolved(&mut self, speaker: Speaker, body: Option<Body>, now: Timestamp) -> Result<()> {
        if self.status == Status::Resolved {
            return Ok(());
        }
        if let Some(body) = body {
            let asks = body.asks && speaker.author() == Author::User;
            let comment = self.push(speaker, body, now)?;
            self.set_unsent(comment, asks);
        }
        if speaker.author() == Author::User {
            self.mark_waiting_as_unsent();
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
            let is_undecided = |it: &&mut Suggestion| it.state == Verdict::Rejected || it.is_undone(&self.placement);
            if let Some(suggestion) = self.suggestion.as_mut().filter(is_undecided) {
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
    pub fn edit_comment(
        &mut self,
        speaker: Speaker,
        id: CommentId,
        body: Body,
        stage: Stage,
        now: Timestamp,
    ) -> Result<()> {
        let at = self.own_comment(speaker, id, stage)?;
        let is_last = at + 1 == self.comments.len();
        let comment = &mut self.comments[at];
        if comment.author == Author::User && comment.name != body.name {
            return Err(ThreadError::CommentNotYours);
        }
        if comment.body == body.words {
            return Ok(());
        }
        let had_mention = asks_agent(&std::mem::replace(&mut comment.body, body.words));
        if stage == Stage::Sent {
            comment.edited = Some(now.to_string());
        }
        let delivery = self.asks.iter().find(|ask| ask.comment == Some(id)).map(|ask| ask.delivery);
        match speaker {
            Speaker::Agent => self.answered |= is_last,
            Speaker::User(_) if delivery == Some(Delivery::Sent) => self.set_unsent(id, body.asks || !had_mention),
            Speaker::User(_) if !body.asks => {
                if had_mention {
                    self.set_unsent(id, false);
                    self.cancel_ask(id);
                }
            }
            Speaker::User(chat) if is_last && self.status == Status::Open => self.ask(id, chat, Delivery::Waiting),
            Speaker::User(_) => self.set_unsent(id, !delivery.is_some_and(Delivery::is_waiting)),
        }
        Ok(())
    }

    /// Takes away one of the speaker's own comments.
    pub fn delete_comment(&mut self, speaker: Speaker, id: CommentId, stage: Stage) -> Result<()> {
        let at = self.own_comment(speaker, id, stage)?;
        let was_unanswered = self.has_unanswered_ask();
        self.comments.remove(at);
        let was_last = at == self.comments.len();
        let ends_in_answer = at > 1 && self.comments[at - 1].author == Author::Agent;
        match speaker {
            Speaker::User(_) => {
                self.set_unsent(id, false);
                self.cancel_ask(id);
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
    pub fn discard(&mut self) -> Result<()> {
        match self.comments.iter().position(|comment| comment.author == Author::Agent) {
            Some(0) => return Err(ThreadError::NotYours),
            Some(_) => return Err(ThreadError::Answered),
            None => self.comments.clear(),
        }
        self.asks.clear();
        Ok(())
    }

    fn push(&mut self, speaker: Speaker, body: Body, now: Timestamp) -> Result<CommentId> {
        self.check_room()?;
        let id = body.id.unwrap_or_else(CommentId::random);
        self.comments.push(Comment {
            id,
            author: speaker.author(),
            name: body.name,
            body: body.words,
            at: now.to_string(),
            edited: None,
        });
        Ok(id)
    }

    fn own_comment(&self, speaker: Speaker, id: CommentId, stage: Stage) -> Result<usize> {
        if stage == Stage::Draft {
            self.check_open()?;
        }
        let at = self.comments.iter().position(|comment| comment.id == id).ok_or(ThreadError::CommentNotFound)?;
        if self.comments[at].author != speaker.author() {
            return Err(ThreadError::CommentNotYours);
        }
        if stage == Stage::Draft && at + 1 != self.comments.len() {
            return Err(ThreadError::CommentNotLast);
        }
        Ok(at)
    }
}
