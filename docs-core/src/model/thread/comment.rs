//! One comment: its words, and who says them.

use crate::text::mention::asks_agent;
use crate::{Author, CommentId, ThreadError, limits, writer_name};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What someone said in a thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comment {
    /// Its id.
    pub id: CommentId,
    /// Who wrote it.
    pub author: Author,
    /// The name of an outside agent or a colleague.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub name: Option<String>,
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
pub struct Body {
    pub(super) words: String,
    pub(super) id: Option<CommentId>,
    pub(super) asks: bool,
    pub(super) name: Option<String>,
}

impl Body {
    /// Checks the words.
    pub fn parse(words: &str) -> Result<Self, ThreadError> {
        match words.trim() {
            "" => Err(ThreadError::BlankComment),
            words if words.len() > limits::COMMENT_BYTES => Err(ThreadError::CommentTooLarge { size: words.len() }),
            words => Ok(Self { words: words.to_owned(), id: None, asks: asks_agent(words), name: None }),
        }
    }

    /// Gives the new comment this id. If the thread has that comment already, it gets these words instead.
    pub fn with_id(self, id: Option<CommentId>) -> Self {
        Self { id, ..self }
    }

    /// Makes them the words of a colleague of this name, which never ask the agent.
    pub fn by(self, name: &str) -> Self {
        Self { name: Some(writer_name(name)), asks: false, ..self }
    }

    /// With `asks`, a new comment of the person's asks the agent even without `@agent`.
    pub fn asking(self, asks: bool) -> Self {
        Self { asks: self.asks || asks, ..self }
    }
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
    pub(super) fn author(self) -> Author {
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
