//! A thread of comments, and where it stands with the agent. Rules only: nothing here is stored or sent.

use crate::text::mention::asks_agent;
use crate::{Author, CommentId, Error, Result, ThreadId, limits, time};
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

/// What someone said in a thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comment {
    /// Its id.
    pub id: CommentId,
    /// Who wrote it.
    pub author: Author,
    /// Markdown, trimmed.
    pub body: String,
    /// When it was sent.
    pub at: String,
    /// When it was last changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub edited: Option<String>,
}

/// A comment's words: trimmed, not blank and within the limit.
#[derive(Clone, Debug)]
pub struct Body(String);

impl Body {
    /// Checks the words.
    pub fn new(words: &str) -> Result<Self> {
        match words.trim() {
            "" => Err(Error::BlankComment),
            words if words.len() > limits::COMMENT_BYTES => Err(Error::CommentTooLarge { size: words.len() }),
            words => Ok(Self(words.to_owned())),
        }
    }
}

/// Why an ask did not reach the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Undelivered {
    /// No chat of the folder was named.
    NoChat,
    /// The agent does not run in the portal's process.
    NoAgent,
    /// The chat could not be started.
    NotStarted,
    /// The chat took too long to start.
    TooSlow,
    /// The chat started, and did not take the message.
    NotTaken,
    /// The agent could not read the document.
    FileGone,
}

/// How far an ask has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// It will wake the agent.
    Waiting,
    /// It will wake the agent, in one message with the document's other such asks.
    WaitingTogether,
    /// A chat took it.
    Sent,
    /// There was no need any more.
    Dropped,
    /// It did not get there.
    #[serde(untagged)]
    Failed(Undelivered),
}

impl Delivery {
    /// Whether a wake is still to come.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting | Self::WaitingTogether)
    }
}

/// A comment's call for the agent. A comment has at most one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask {
    /// Given when the ask is first stored; 0 until then.
    pub id: i64,
    /// The comment that asks.
    pub comment: Option<CommentId>,
    /// The chat that is asked.
    pub chat: Option<String>,
    /// How far it has come.
    pub delivery: Delivery,
}

/// What became of a suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Not decided.
    Open,
    /// It is in the text.
    Accepted,
    /// It was turned down.
    Rejected,
}

/// An edit that the agent proposes instead of making it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// The words to replace, with any white space around the passage that goes too.
    pub original: String,
    /// What is to stand there.
    pub replacement: String,
    /// What became of it.
    pub state: Verdict,
}

/// Where a thread's passage was in one revision.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The passage's words; its last ones if it is gone.
    pub quote: String,
    /// What stands before them.
    pub prefix: String,
    /// What stands after them.
    pub suffix: String,
    /// Start and end in UTF-16 units, or nothing if the passage is gone.
    pub span: Option<(usize, usize)>,
    /// The revision that all this is about.
    pub revision: u32,
}

/// Who is speaking in a thread.
#[derive(Clone, Copy, Debug)]
pub enum Speaker<'a> {
    /// The person, with the chat that an `@agent` of theirs goes to.
    User(Option<&'a str>),
    /// The agent.
    Agent,
}

impl Speaker<'_> {
    fn author(self) -> Author {
        match self {
            Self::User(_) => Author::User,
            Self::Agent => Author::Agent,
        }
    }
}

/// Whether a comment is still being typed, by a client that saves as it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It is. It must be the last of an open thread, and is not marked as edited.
    Draft,
    /// It was sent.
    Sent,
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

    /// Settles the thread's suggestion and resolves it. The text is not touched here.
    pub fn decide(&mut self, verdict: Verdict) -> Result<()> {
        self.suggestion.as_mut().filter(|it| it.state == Verdict::Open).ok_or(Error::NoSuggestion)?.state = verdict;
        self.see();
        self.resolve(Speaker::User(None), None)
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

    /// Asks the agent about the person's last comment, if the thread is open and has one.
    pub fn ask_together(&mut self, chat: Option<&str>) {
        let last = self.comments.iter().rfind(|comment| comment.author == Author::User);
        if let (Some(comment), Status::Open) = (last, self.status) {
            self.ask(comment.id, chat, Delivery::WaitingTogether);
            for ask in
                self.asks.iter_mut().filter(|ask| ask.delivery == Delivery::Waiting && ask.chat.as_deref() == chat)
            {
                ask.delivery = Delivery::WaitingTogether;
            }
            self.see();
        }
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

    fn ask(&mut self, comment: CommentId, chat: Option<&str>, waiting: Delivery) {
        let delivery = if chat.is_some() { waiting } else { Delivery::Failed(Undelivered::NoChat) };
        self.asks.retain(|ask| ask.comment != Some(comment));
        self.asks.push(Ask { id: 0, comment: Some(comment), chat: chat.map(str::to_owned), delivery });
        self.to_agent = true;
    }

    fn take_back(&mut self, comment: CommentId) {
        let before = self.asks.len();
        self.asks.retain(|ask| ask.comment != Some(comment));
        self.to_agent &= self.asks.len() == before || self.has_unanswered_ask();
    }

    fn stop_asking(&mut self) {
        self.to_agent = false;
        for ask in self.asks.iter_mut().filter(|ask| ask.delivery.is_waiting()) {
            ask.delivery = Delivery::Dropped;
        }
    }

    fn has_unanswered_ask(&self) -> bool {
        let mut since_answer = self.comments.iter().rev().take_while(|comment| comment.author != Author::Agent);
        since_answer.any(|comment| self.asks.iter().any(|ask| ask.comment == Some(comment.id)))
    }
}
